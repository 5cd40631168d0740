"""The file itself. Each stop is a template, and saved_lesson.js shows one at a time."""

from collections.abc import Sequence
from typing import NamedTuple

from bpe.course.lesson import Stop
from bpe.messages import Message, Wording
from bpe.render.assets import asset, script
from bpe.render.nodes import Node, document, el, html

_FIXED = Message("This is a saved page from BPE Lab, so its texts are fixed.")
_NO_SCRIPTS = Message("This lesson needs JavaScript. Download it, and open it in a browser.")


class SavedStop(NamedTuple):
    stop: Stop
    about: str  # its page and its tokenizers
    figures: str  # their HTML
    link: str  # to the live screen, if there is one


def page(title: Wording, stops: Sequence[SavedStop], css: str) -> bytes:
    options = [el("option", f"{n}. {saved.stop.title}") for n, saved in enumerate(stops, 1)]
    header = el(
        "header",
        el("h1", title),
        el("select", options, aria_label=Message("Stop", "a noun: one screen of a lesson")),
    )
    templates = [_template(saved, number, len(stops)) for number, saved in enumerate(stops, 1)]
    body = [
        f'<body class="in-lesson">{html(header)}<main></main>',
        html(el("noscript", _NO_SCRIPTS)),
        *templates,
        f'<script type="module">{script("render/saved_lesson/saved_lesson.js")}</script></body>',
    ]
    css += asset("render/saved_lesson/saved_lesson.css")
    return document(title, css, "\n".join(body)).encode()


def _template(saved: SavedStop, number: int, count: int) -> str:
    stop = saved.stop
    live = (
        el("a", Message("Open the live screen"), href=saved.link, target="_blank")
        if saved.link
        else None
    )
    above = el("div.bpe", el("p.about", el("b", saved.about), " · ", _FIXED, " ", live))
    until = "Infinity" if stop.until is None else stop.until
    return (
        f'<template><section data-stop="{number}" data-from="{stop.first_step}" data-to="{until}">'
        f'<div class="screen">{html(above)}<div class="drawn">{saved.figures}</div></div>'
        f"{html(_bar(stop, number, count))}</section></template>"
    )


def _bar(stop: Stop, number: int, count: int) -> Node:
    answer = el("p.answer", stop.answer, hidden="", dir="auto") if stop.answer else None
    actions = {
        "back": Message("Back", "to the previous stop of a lesson"),
        "answer": Message("Show the answer"),
        "next": Message("Next", "to the next stop of a lesson"),
    }
    buttons = [
        el("button", label, type="button", data_action=action)
        for action, label in actions.items()
        if answer or action != "answer"
    ]
    bar = el(
        "div.presenter",
        el("div.where", el("b", f"{number} / {count}"), el("span", stop.title)),
        el("div.said", el("p.question", stop.question, dir="auto"), answer, aria_live="polite"),
        el("div.buttons", buttons),
    )
    return el("div.bpe", bar)
