"""What the server answers while the user types and points. live.js is the other end."""

from bisect import bisect_left

from bpe import limits
from bpe.core.alphabet import well_formed
from bpe.core.tokenizer import Tokenizer
from bpe.errors import TokenizerError
from bpe.lessons.playground import pictures
from bpe.lessons.playground.excerpt import Blocks, Excerpt, excerpt, in_blocks
from bpe.messages import Message, number, untranslated
from bpe.render.chips import chip_list, in_raw_form
from bpe.render.nodes import Node, Packer, el
from bpe.render.palette import Palette, tokens_in
from bpe.render.player.film import as_json
from bpe.ui.encoding import is_slow


class Answers:
    """For one visitor and tokenizer. A token keeps its colour for as long as it is in the text."""

    def __init__(self, tokenizer: Tokenizer, *, match_special: bool, raw: bool) -> None:
        self.tokenizer, self.match_special, self.raw = tokenizer, match_special, raw
        self._palette = Palette()
        self.of_page: dict[str, Blocks] = {}  # the one text that the page has encoded

    def answer(self, question: object) -> str:
        match question:
            case {"text": str(text), "cursor": int(cursor)}:
                return self._tokens(well_formed(text), cursor)
            case {"id": int(id)}:
                return self._packed(pictures.card(self.tokenizer, id))
        raise TokenizerError(untranslated("Ask about a text, or about an ID."))

    def still_picture(self, text: str) -> Node:
        """The start of the page's text, for a saved lesson."""
        whole = self.of_page[text]
        shown = excerpt(self.tokenizer, text, whole, 0, match_special=self.match_special)
        return _picture(text, whole, shown)

    def _tokens(self, text: str, cursor: int) -> str:
        limits.check_size(Message("The text"), len(text.encode()), limits.TEXT_BYTES)
        whole = self.of_page.get(text)
        if not whole and is_slow([self.tokenizer], text):
            return as_json({"isWaiting": True})  # the page starts a worker when the typing pauses
        whole = whole or in_blocks(self.tokenizer, text, match_special=self.match_special)
        shown = excerpt(self.tokenizer, text, whole, cursor, match_special=self.match_special)
        picture, ids = _picture(text, whole, shown), [token.id for token in shown.tokens]
        self._recolour(picture)
        at_cursor = bisect_left(shown.tokens, cursor - shown.start, key=lambda token: token.end)
        about = {"ids": ids, "words": shown.words, "cursor": at_cursor, "isWhole": shown.is_whole}
        return self._packed(picture, **about)

    def _recolour(self, picture: Node) -> None:
        staying = set(tokens_in(picture)) & self._palette.colours.keys()
        palette = Palette((token, self._palette.colours[token]) for token in staying)
        palette.learn([picture])
        self._palette = palette

    def _packed(self, picture: Node, **about: object) -> str:
        paint = self._palette.paint
        packer = Packer((lambda node: paint(in_raw_form(node))) if self.raw else paint)
        return as_json({"root": packer.pack(picture), "nodes": packer.table, **about})


def _picture(text: str, whole: Blocks, shown: Excerpt) -> Node:
    figures = [Message("{count, plural, one {# character} other {# characters}}", count=len(text))]
    if whole.words:
        figures.append(
            Message("{ratio} tokens per word", ratio=number(len(whole.ids) / whole.words, 2))
        )
    if whole.ids:
        figures.append(pictures.bytes_per_token(len(text.encode()), len(whole.ids)))
    return el(
        "div",
        pictures.count(len(whole.ids), *figures),
        pictures.lines(shown.text, shown.tokens, chip_list(shown.tokens)),
        pictures.remarks(shown),
        pictures.id_list([token.id for token in shown.tokens]),
    )
