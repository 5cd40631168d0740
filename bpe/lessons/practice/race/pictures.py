"""The race against greedy BPE, as a board to click on."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from bpe.core.readable import label
from bpe.lessons.practice.exhibits import Exhibit, Item, Pieces, exhibit, plain, tokens
from bpe.lessons.practice.race.game import Position, greedy
from bpe.messages import Message, number
from bpe.render.nodes import Child, Node, el
from bpe.render.tables import table


def board(start: Position, now: Position, moves: Sequence[int], turns: int) -> Node:
    """Each button sends the whole list of moves, so a click that is repeated does no harm."""
    words = tuple(Item(_pieces(word), f"×{number(count)}") for word, count in now.words.items())
    # The most frequent come first: the game is to see when not to take them.
    ranked = sorted(enumerate(now.pairs.items()), key=lambda entry: -entry[1][1])
    pairs = [
        el(
            "button",
            tokens(_pieces(pair)),
            el("small", " ", number(n)),
            data_send=_spelled([*moves, move]),
        )
        for move, (pair, n) in ranked
    ]
    how = Message(
        "Merge {number} of {merges}: click any pair. Its count is beside it.",
        number=len(moves) + 1,
        merges=turns,
    )
    choose = [
        el("p.title", how),
        el("div.buttons", pairs, role="group", aria_label=Message("Pairs")),
    ]
    back = [
        el("button", Message("Undo"), data_send=_spelled(moves[:-1])),
        el("button", Message("Start again"), data_send=""),
    ]
    title = Message(
        "Your corpus: {count, plural, one {# token} other {# tokens}}", count=now.length
    )
    play = el(
        "div",
        exhibit(Exhibit(title, words)),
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
            Message(
                "✓ You beat greedy BPE by {count, plural, one {# token} other {# tokens}}.",
                count=lead,
            ),
            Message(
                "The most frequent pair can take letters that later merges would have used better."
            ),
        ]
    elif lead < 0:
        lines = [
            Message(
                "✗ Greedy BPE wins by {count, plural, one {# token} other {# tokens}}.", count=-lead
            )
        ]
    else:
        lines = [Message("A draw.", "neither side wins")]
    if shortest and shortest.length < now.length:
        lines.append(
            Message(
                "It can be done in {count, plural, one {# token} other {# tokens}}. Undo, and try "
                "again.",
                count=shortest.length,
            )
        )
    elif shortest:
        lines.append(
            Message(
                "{count, plural, one {No merge does better.} other {No # merges do better.}}",
                "no other choice of that many merges",
                count=turns,
            )
        )
    tone = ".right" if lead > 0 else ".wrong" if lead else ""
    return el(f"div.feedback{tone}", [el("p", line) for line in lines])


def solution(shortest: Position) -> Message:
    """Of a puzzle, which has three merges."""
    first, second, third = (" + ".join(map(label, _pieces(pair))) for pair in shortest.made)
    return Message(
        "{first}, then {second}, then {third}: {count, plural, one {# token} other {# tokens}}.",
        "three merges, and the length of the corpus after them",
        first=first,
        second=second,
        third=third,
        count=shortest.length,
    )


def _scores(start: Position, now: Position, rival: Position) -> Node:
    def played(position: Position) -> list[list[Child | int]]:
        made = zip(position.made, position.lengths, strict=True)
        return [[tokens(_pieces(pair)), length] for pair, length in made]

    before = Message("Start", "a noun: before any merge")
    rows: list[list[Child | int]] = [[before, start.length, before, start.length]]
    for own, other in zip_longest(played(now), played(rival)):
        rows.append([*(own or ["", ""]), *(other or ["", ""])])
    return table(
        [
            Message("You", "a heading: the player"),
            Message("Tokens"),
            Message("Greedy BPE"),
            Message("Tokens"),
        ],
        rows,
        Message("The race so far"),
    )


def _pieces(tokens: Iterable[bytes]) -> Pieces:
    return plain(token.decode() for token in tokens)


def _spelled(moves: Sequence[int]) -> str:
    return ",".join(map(str, moves))
