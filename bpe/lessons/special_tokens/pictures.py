"""Pictures of special tokens at work: a padded batch, a shifted target, and real frames."""

from collections.abc import Iterable, Mapping, Sequence

from bpe.core.readable import counted, label
from bpe.core.records import Token
from bpe.course.toy import EOS, PaddedRow
from bpe.lessons.special_tokens.batches import Shifted, toy_losses
from bpe.render.aligned import Column, named_rows
from bpe.render.chips import chip_list
from bpe.render.nodes import Child, Node, el, text_of
from bpe.render.player.film import Frame
from bpe.render.tables import scrolling

_ROW_NAMES = ("Encoder input", "Decoder input", "Decoder target")


def batch_table(rows: Sequence[PaddedRow]) -> Node:
    bodies = []
    for row, losses in zip(rows, toy_losses(rows), strict=True):
        scored = [
            f"{loss:.2f}" if counts else el("s", f"{loss:.2f}")
            for loss, counts in zip(losses, row.in_loss[1:], strict=True)
        ]
        cut = [el("span.quiet", f"{counted(row.dropped, 'word')} cut")] if row.dropped else []
        bodies.append(
            el(
                "tbody",
                _line("Token and ID", [*chip_list(row.tokens, ids=True), *cut]),
                _line("Attention mask", map(str, row.mask)),
                _line("Loss", ["–", *scored]),
            )
        )
    return scrolling(el("table.named-rows.grid", bodies), "The batch")


def frames_table(framed: Mapping[str, Sequence[Token]]) -> Node:
    """Each model's tokens, over their segment IDs."""
    pictures = []
    for name, tokens in framed.items():
        columns = []
        for token, chip in zip(tokens, chip_list(tokens, ids=True), strict=True):
            text = "" if token.kind == "special" else token.text
            columns.append(Column(text, [chip, el("span.segment", str(token.segment))]))
        pictures.append(named_rows([name, "Segment"], columns, "frame", f"The frame of {name}"))
    return el("div", pictures)


class DecoderFilm:
    """The decoder's positions, one by one, until the target is <EOS>."""

    unit = "step"
    has_beats = False

    def __init__(self, rows: Shifted) -> None:
        self.rows = rows
        self.last = len(rows.decoder_target) - 1

    def frame(self, number: int) -> Frame:
        seen, target = self.rows.decoder_input[: number + 1], self.rows.decoder_target[number]
        story = el(
            "div.story",
            "The decoder sees the whole encoder input, and its own input so far: ",
            el("b", el("bdi", " ".join(map(label, seen[-8:])))),
            ". It must predict ",
            el("b", el("bdi", label(target))),
            ". That stops it: the translation is over." if target == EOS else ", its next input.",
        )
        lines = [_line(_ROW_NAMES[0], chip_list(self.rows.encoder_input))]
        for name, tokens in zip(_ROW_NAMES[1:], self.rows[1:], strict=True):
            hidden = [el("span.box", "?")] * (self.last - number)
            lines.append(_line(name, chip_list(tokens)[: number + 1] + hidden, now=number))
        picture = el(
            "section.fit", el("table.named-rows.grid", lines), tabindex=0, aria_label="The rows"
        )
        return Frame(el("div.encoding", story, el("div.board", picture)), text_of(story))


def rows_table(rows: Shifted) -> Node:
    lines = [
        _line(name, chip_list(tokens, ids=True))
        for name, tokens in zip(_ROW_NAMES, rows, strict=True)
    ]
    return scrolling(el("table.named-rows.grid", lines), "The training pair")


def _line(name: str, cells: Iterable[Child], now: int | None = None) -> Node:
    drawn = [el("td.now" if place == now else "td", cell) for place, cell in enumerate(cells)]
    return el("tr", el("th", name, scope="row"), drawn)
