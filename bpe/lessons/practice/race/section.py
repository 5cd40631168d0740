"""The race's track, and the student's moves on it."""

from functools import partial

import streamlit as st

from bpe.course.values import Text
from bpe.lessons.practice import keys, widgets
from bpe.lessons.practice.race import game, pictures
from bpe.lessons.practice.race.game import Position
from bpe.messages import Message
from bpe.render.nodes import el
from bpe.ui import cache, controls, save_menu, show
from bpe.ui.visitor import on_screen, state


def race_bpe() -> None:
    show.prose(
        Message(
            "[[BPE]] is [[greedy]]: it takes the most frequent [[pair]], and never looks ahead. "
            "Choose any [[merges|merge]] you like, and try to end with a shorter [[corpus]]."
        )
    )
    start, turns, shortest = _track()
    state().tie_to(repr((start.words, turns)), keys.MOVES, keys.BEST)

    def moves_in(text: str) -> list[int]:
        return [int(move) for move in text.split(",") if move][:turns]

    def are_possible(text: str) -> bool:
        return bool(game.played(start, moves_in(text)))  # or else a ValueError

    moves = moves_in(on_screen(keys.MOVES, among=Text("a list of possible moves", are_possible)))
    now = game.played(start, moves)
    with st.container(border=True):
        marks = save_menu.titled(Message("A race against BPE"), made_with=["BPE"])
        board = el("div.bpe", pictures.board(start, now, moves, turns), **marks)
        widgets.clickable(keys.MOVES, board, pictures.outcome(start, now, turns, shortest))
    if shortest and controls.toggle(keys.BEST, Message("Show the best merges")):
        show.sentence(pictures.solution(shortest))


def _track() -> tuple[Position, int, Position | None]:
    """The start, the number of merges, and the best ending if it is known."""
    with st.container(horizontal=True):
        if (
            controls.choice(
                keys.TRACK,
                Message("Race on", "above a menu: the words that the race is on"),
                width=260,
            )
            == "puzzle"
        ):
            number = controls.number(keys.PUZZLE, Message("Puzzle"), width=150)
            find = partial(game.find_puzzle, number)
            start, shortest = cache.get("puzzle", number, find, shared=True)
            return start, game.PUZZLE_TURNS, shortest
        turns = controls.number(
            keys.TURNS, Message("Merges each", "how many merges each side makes"), width=150
        )
    show.prose(
        Message(
            "Of a large [[corpus]], the {count} most frequent words are taken.",
            count=game.TRACK_WORDS,
        ),
        quiet=True,
    )
    return game.start_of(widgets.pool()), turns, None
