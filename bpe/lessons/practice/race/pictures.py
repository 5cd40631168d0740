"""The race against greedy BPE, as a board to click on."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from bpe.core.readable import counted, label
from bpe.lessons.practice.exhibits import Exhibit, Item, Pieces, exhibit, plain, tokens
from bpe.lessons.practice.race.game import Position, greedy
from bpe.render.nodes import Child, Node, el
from bpe.render.tables import table


def board(start: Position, now: Position, moves: Sequence[int], turns: int) -> Node:
    """Each button sends the whole list of moves, so a click that is repeated does no harm."""
    words = tuple(Item(_pieces(word), f"×{count}") for word, count in now.words.items())
    # The most frequent come first: the game is to see when not to take them.
    ranked = sorted(enumerate(now.pairs.items()), key=lambda entry: -entry[1][1])
    pairs = [
        el(
            "button",
            tokens(_pieces(pair)),
            el("small", f" {n}"),
            data_send=_spelled([*moves, move]),
        )
        for move, (pair, n) in ranked
    ]
    choose = [
        el(
            "p.title", f"Merge {len(moves) + 1} of {turns}: click any pair. Its count is beside it."
        ),
        el("div.buttons", pairs, role="group", aria_label="Pairs"),
    ]
    back = [
        el("button", "Undo", data_send=_spelled(moves[:-1])),
        el("button", "Start again", data_send=""),
    ]
    play = el(
        "div",
        exhibit(Exhibit(f"Your corpus: {counted(now.length, 'token')}", words)),
        None if is_over(now, turns) else choose,
        el("div.buttons.back", back) if moves else None,
    )
    rival = greedy(start, turns if is_over(now, turns) else len(moves))
    return el("div.race", play, _scores(start, now, rival))


def is_over(now: Position, turns: int) -> bool:
    return len(now.made) >= turns or not now.pairs


def outcome(start: Position, now: Position, turns: int, shortest: Position | None) -> Node | None:
    """Who won, once the race is over. For a puzzle, the `shortest` ending is known."""
    if not is_over(now, turns):
        return None
    lead = greedy(start, turns).length - now.length
    if lead > 0:
        lines = [
            f"✓ You beat greedy BPE by {counted(lead, 'token')}.",
            "The most frequent pair can take letters that later merges would have used better.",
        ]
    else:
        lines = [f"✗ Greedy BPE wins by {counted(-lead, 'token')}." if lead else "A draw."]
    if shortest and shortest.length < now.length:
        lines.append(f"It can be done in {counted(shortest.length, 'token')}. Undo, and try again.")
    elif shortest:
        lines.append(f"No {counted(turns, 'merge')} do better.")
    tone = ".right" if lead > 0 else ".wrong" if lead else ""
    return el(f"div.feedback{tone}", [el("p", line) for line in lines])


def solution(shortest: Position) -> str:
    merges = ", then ".join(" + ".join(map(label, _pieces(pair))) for pair in shortest.made)
    return f"{merges}: {counted(shortest.length, 'token')}."


def _scores(start: Position, now: Position, rival: Position) -> Node:
    def played(position: Position) -> list[list[Child | int]]:
        made = zip(position.made, position.lengths, strict=True)
        return [[tokens(_pieces(pair)), length] for pair, length in made]

    rows: list[list[Child | int]] = [["Start", start.length, "Start", start.length]]
    for own, other in zip_longest(played(now), played(rival)):
        rows.append([*(own or ["", ""]), *(other or ["", ""])])
    return table(["You", "Tokens", "Greedy BPE", "Tokens"], rows, "The race so far")


def _pieces(tokens: Iterable[bytes]) -> Pieces:
    return plain(token.decode() for token in tokens)


def _spelled(moves: Sequence[int]) -> str:
    return ",".join(map(str, moves))
