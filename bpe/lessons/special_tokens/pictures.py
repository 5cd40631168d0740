"""Pictures of special tokens at work: a padded batch, a shifted target, and real frames."""

from collections.abc import Iterable, Mapping, Sequence

from bpe.core.readable import label
from bpe.core.records import Token
from bpe.course.toy import EOS, PaddedRow
from bpe.lessons.special_tokens.batches import Shifted, toy_losses
from bpe.messages import Message, Wording, number, sentences
from bpe.render.aligned import Column, named_rows
from bpe.render.chips import chip_list
from bpe.render.nodes import Child, Node, el, text_of
from bpe.render.player.film import Frame
from bpe.render.tables import scrolling

_ROW_NAMES = (Message("Encoder input"), Message("Decoder input"), Message("Decoder target"))


def batch_table(rows: Sequence[PaddedRow]) -> Node:
    bodies = []
    for row, losses in zip(rows, toy_losses(rows), strict=True):
        scored = [
            number(loss, 2) if counts else el("s", number(loss, 2))
            for loss, counts in zip(losses, row.in_loss[1:], strict=True)
        ]
        dropped = Message(
            "{count, plural, one {# word cut} other {# words cut}}", count=row.dropped
        )
        cut = [el("span.quiet", dropped)] if row.dropped else []
        bodies.append(
            el(
                "tbody",
                _line(Message("Token and ID"), [*chip_list(row.tokens, ids=True), *cut]),
                _line(Message("Attention mask"), map(str, row.mask)),
                _line(Message("Loss", "of a model in training"), ["–", *scored]),
            )
        )
    return scrolling(el("table.named-rows.grid", bodies), Message("The batch"))


def frames_table(framed: Mapping[Wording, Sequence[Token]]) -> Node:
    """Each model's tokens, over their segment IDs."""
    pictures = []
    for name, tokens in framed.items():
        columns = []
        for token, chip in zip(tokens, chip_list(tokens, ids=True), strict=True):
            text = "" if token.kind == "special" else token.text
            columns.append(Column(text, [chip, el("span.segment", str(token.segment))]))
        about = Message("The frame of {tokenizer}", tokenizer=name)
        pictures.append(named_rows([name, Message("Segment")], columns, "frame", about))
    return el("div", pictures)


class DecoderFilm:
    """The decoder's positions, one by one, until the target is <EOS>."""

    unit = "step"
    has_beats = False

    def __init__(self, rows: Shifted) -> None:
        self.rows = rows
        self.last = len(rows.decoder_target) - 1

    def frame(self, step: int, /) -> Frame:
        story = el("div.story", self._story(step))
        lines = [_line(_ROW_NAMES[0], chip_list(self.rows.encoder_input))]
        for name, tokens in zip(_ROW_NAMES[1:], self.rows[1:], strict=True):
            hidden = [el("span.box", "?")] * (self.last - step)
            lines.append(_line(name, chip_list(tokens)[: step + 1] + hidden, now=step))
        picture = el(
            "section.fit",
            el("table.named-rows.grid", lines),
            tabindex=0,
            aria_label=Message("The rows"),
        )
        return Frame(el("div.encoding", story, el("div.board", picture)), text_of(story))

    def _story(self, step: int) -> Message:
        seen, target = self.rows.decoder_input[: step + 1], self.rows.decoder_target[step]
        so_far, token = el("bdi", " ".join(map(label, seen[-8:]))), el("bdi", label(target))
        sees = Message(
            "The decoder sees the whole encoder input, and its own input so far: <b>{tokens}</b>.",
            tokens=so_far,
        )
        predicts = Message(
            "It must predict <b>{token}</b>, its next input.", "of the decoder", token=token
        )
        if target == EOS:
            predicts = Message(
                "It must predict <b>{token}</b>. That stops it: the translation is over.",
                "of the decoder",
                token=token,
            )
        return sentences(sees, predicts)


def rows_table(rows: Shifted) -> Node:
    lines = [
        _line(name, chip_list(tokens, ids=True))
        for name, tokens in zip(_ROW_NAMES, rows, strict=True)
    ]
    return scrolling(
        el("table.named-rows.grid", lines),
        Message("The training pair", "a sentence and its translation"),
    )


def _line(name: Message, cells: Iterable[Child], now: int | None = None) -> Node:
    drawn = [el("td.now" if place == now else "td", cell) for place, cell in enumerate(cells)]
    return el("tr", el("th", name, scope="row"), drawn)
