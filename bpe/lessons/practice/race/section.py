"""The race's track, and the student's moves on it."""

import streamlit as st

from bpe.lessons.practice import widgets
from bpe.lessons.practice.race import game, pictures
from bpe.lessons.practice.race.game import Position
from bpe.ui import controls, show, state, work

_TRACKS = {"puzzle": "A puzzle that greedy loses", "corpus": "The side bar's corpus"}
_MOST_PUZZLES = 999


def race_bpe() -> None:
    st.write(
        "BPE is greedy: it takes the most frequent pair, and never looks ahead. Choose any merges "
        "you like, and try to end with a shorter corpus."
    )
    start, turns, shortest = _track()
    state.afresh((tuple(start.words.items()), turns), "moves", "best")

    def parse(value: str) -> list[int]:
        moves = [int(move) for move in value.split(",") if move][:turns]
        game.played(start, moves)
        return moves

    moves = state.read("moves", "", parse, "a list of possible moves")
    now = game.played(start, moves)
    with st.container(border=True):
        board = pictures.board(start, now, moves, turns)
        widgets.clickable("moves", board, pictures.outcome(start, now, turns, shortest))
    if shortest and controls.toggle("best", "Show the best merges"):
        show.sentence(pictures.solution(shortest))


def _track() -> tuple[Position, int, Position | None]:
    """The start, the number of merges, and the best ending if it is known."""
    with st.container(horizontal=True):
        if controls.choice("track", "Race on", _TRACKS, width=260) == "puzzle":
            number = controls.number("puzzle", "Puzzle", 1, 1, _MOST_PUZZLES, width=150)
            start, shortest = work.shared(("puzzle", number), lambda: game.find_puzzle(number))
            return start, game.PUZZLE_TURNS, shortest
        turns = controls.number("turns", "Merges each", 3, 1, game.MOST_TURNS, width=150)
    st.caption(f"Of a large corpus, the {game.TRACK_WORDS} most frequent words are taken.")
    return game.start_of(widgets.pool()), turns, None
