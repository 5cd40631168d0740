"""The sections of the recap."""

from collections.abc import Sequence

import streamlit as st

from bpe.catalog.named import CATALOG
from bpe.course import steps
from bpe.course.chapters import chapter_at
from bpe.course.exercises import FIRST_SENTENCE, Option
from bpe.course.steps import STEPS
from bpe.messages import Message
from bpe.render.nodes import Node, el
from bpe.ui import layout, listing, show, tokenizers
from bpe.ui.steps import exercise
from bpe.ui.visitor import state


def ideas() -> None:
    answers = {address: _tried(address) for address in STEPS}
    right = sum(any(option.is_right for option in tried) for tried in answers.values())
    at_once = sum(map(_is_right_at_once, answers.values()))
    show.numbers(
        {
            Message("Answered right"): Message("{count} of {total}", count=right, total=len(STEPS)),
            Message("At the first try"): Message(
                "{count} of {total}", count=at_once, total=len(STEPS)
            ),
        }
    )
    for number, (address, tried) in enumerate(answers.items(), 1):
        with st.container(gap=None):
            idea = el("p", el("b", f"{number}. ", STEPS[address].in_short))
            show.picture(el("div.recap", idea, _answers(address, tried)))
            if not _is_right_at_once(tried):
                layout.link(address, Message("↩ Back to {page}", page=chapter_at(address).title))


def _tried(address: str) -> list[Option]:
    """A step that was not answered needs no question, and so no tokenizer."""
    if not steps.is_answered(state(), address):
        return []
    return steps.tried(state(), address, exercise(address).question)


def _is_right_at_once(tried: Sequence[Option]) -> bool:
    return bool(tried) and tried[0].is_right


def _answers(address: str, tried: Sequence[Option]) -> list[Node]:
    if not tried:
        return [el("p.quiet", Message("You have not answered this question yet."))]
    wrong = [_answer("✗", option) for option in steps.misses(tried)]
    right = [_answer("✓", option) for option in tried if option.is_right]
    return [el("p.quiet", exercise(address).question.text), *wrong, *right]


def _answer(mark: str, option: Option) -> Node:
    return el("p", f"{mark} ", Message("You answered: {answer}", answer=option.text))


def in_code() -> None:
    show.heading(Message("All of it in one file"))
    show.prose(
        Message("`textbook.py` trains, encodes and decodes. You can read it, run it and change it.")
    )
    listing.textbook()

    show.heading(Message("The same IDs, in your own program"))
    show.prose(
        Message(
            "The Python library `transformers` loads the [[tokenizers|tokenizer]] of real models."
        )
    )
    lines = [
        "from transformers import AutoTokenizer",
        f'tokenizer = AutoTokenizer.from_pretrained("{CATALOG["gpt2"].repository}")',
        f'print(tokenizer.encode("{FIRST_SENTENCE}"))',
    ]
    if tokenizers.can_be_had("gpt2"):
        lines.append(f"# {tokenizers.built_in('gpt2').encode(FIRST_SENTENCE)}")
    show.code("\n".join(lines), Message("GPT-2's IDs, from transformers"))
