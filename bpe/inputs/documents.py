"""The text that a document holds. Its ending picks the reader.

Each reader imports its library itself, as they are slow to import and seldom needed.
"""

import io
import threading
import zlib
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from typing import Any

import regex

from bpe.errors import TokenizerError
from bpe.inputs.files import (
    File,
    check_zip,
    decode,
    ending_of,
    refusing_damage,
    unify_line_ends,
)
from bpe.inputs.subtitles import SUBTITLE_ENDINGS, subtitles_in
from bpe.limits import UNPACKED_BYTES, check_unpacked
from bpe.messages import Message

_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_NOT_IN_WORD_TEXT = {
    _WORD + "del",  # a tracked deletion
    _WORD + "moveFrom",
    _WORD + "pPr",  # a paragraph's layout, with its tab stops
    _WORD + "rt",  # the reading above a character
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback",  # a text box's copy
}
_WORD_CHARACTERS = {_WORD + tag for tag in ("t", "tab", "ptab", "br", "cr", "noBreakHyphen")}

_NOT_ON_A_PAGE = {"title", "script", "style", "template", "noscript", "svg", "rt", "rp"}
_BLOCK = regex.compile(
    "address|article|aside|blockquote|br|button|caption|center|d[dlt]|details|dialog|div|fieldset"
    "|figcaption|figure|footer|form|h[1-6r]|header|legend|li|main|nav|[ou]l|option|p|pre|section"
    "|summary|t[dh]|table"
)
_PAGE_END = regex.compile(r"(?i)</(body|html)\s*>")  # a browser reads on after it, but lxml stops
_HTML_SPACES = regex.compile(r"[ \t\n\r\f]+")
_GAP = "\0"  # stands for spaces that a browser would collapse; no parsed page holds it

_PDFIUM = threading.Lock()  # it cannot be used by two threads at once
_NO_LETTER = regex.compile(r"[\0-\x08\x0e-\x1f\p{Private_Use}\ufffd]")
# A PDF holds shapes in the order of drawing. In these scripts, that is not the order of letters.
_RESHAPED = regex.compile(
    r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}\p{Devanagari}\p{Bengali}\p{Gurmukhi}\p{Gujarati}\p{Oriya}"
    r"\p{Tamil}\p{Telugu}\p{Kannada}\p{Malayalam}\p{Sinhala}\p{Thai}\p{Lao}\p{Tibetan}\p{Myanmar}"
    r"\p{Khmer}]"
)


def is_document(name: str) -> bool:
    """Whether a file's text has to be taken out of something else."""
    return ending_of(name) in _READERS


def passages_in(file: File, encoding: str | None = None) -> list[str]:
    """A document's lines or paragraphs, or each subtitle.

    >>> passages_in(File("page.html", b"<h1>Tea</h1><p>It is <b>hot</b>.<script>boil()</script>"))
    ['Tea', 'It is hot.']
    """
    with refusing_damage(file.name):
        passages = _READERS[ending_of(file.name)](file, encoding)
    if not any(map(str.strip, passages)):
        raise TokenizerError(
            Message("{file} holds no text. Choose a file with some text in it.", file=file.name)
        )
    return passages


def _row(cells: Iterable[str]) -> str:
    """A table's row is a line with tabs between its cells, unless a cell has several lines."""
    texts = [cell.strip(_GAP + "\n") for cell in cells]
    separator = "\n" if any("\n" in text for text in texts) else "\t"
    return separator.join(texts) + "\n"


def _word(file: File, _: str | None) -> list[str]:
    import docx
    from docx.oxml.parser import parse_xml

    check_zip(file)
    document = docx.Document(io.BytesIO(file.data))
    parts = [_word_text(document.element.body)]
    for related in document.part.rels.values():
        if related.reltype.endswith(("/footnotes", "/endnotes")):
            parts.append(_word_text(parse_xml(related.target_part.blob)))
    return "\n".join(part.strip("\n") for part in parts).rstrip("\n").split("\n")


def _word_text(element: Any) -> str:
    """python-docx's own `text` would skip text boxes, form fields and tracked insertions."""
    if element.tag in _NOT_IN_WORD_TEXT:
        return ""
    if element.tag in _WORD_CHARACTERS:
        return str(element) if element.tag != _WORD + "br" else "\n"
    texts = [_word_text(child) for child in element]
    if element.tag == _WORD + "tr":
        return _row(filter(None, texts))  # a cell always has a paragraph
    if element.tag == _WORD + "txbxContent":
        return "\n" + "".join(texts)
    return "".join(texts) + ("\n" if element.tag == _WORD + "p" else "")


def _web_page(file: File, encoding: str | None) -> list[str]:
    from lxml import etree

    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    page = etree.fromstring(_PAGE_END.sub("", decode(file, encoding)).encode(), parser)
    lines = [] if page is None else _page_text(page).split("\n")
    shown = (" ".join(filter(None, line.split(_GAP))) for line in lines)
    return unify_line_ends("\n".join(filter(str.strip, shown))).split("\n")


def _page_text(element: Any, *, verbatim: bool = False) -> str:
    """What a browser shows of an element, with a line end on each side of a block."""
    if element.tag in _NOT_ON_A_PAGE or "hidden" in element.attrib:
        return ""
    if element.tag == "tr":
        return "\n" + _row(map(_page_text, element))
    verbatim = verbatim or element.tag == "pre"

    def spaced(text: str | None) -> str:
        # CR keeps the empty lines of <pre> apart from those between blocks, which are dropped.
        return (text or "").replace("\n", "\r") if verbatim else _HTML_SPACES.sub(_GAP, text or "")

    parts = [spaced(element.text)]
    for child in element:
        parts += [_page_text(child, verbatim=verbatim), spaced(child.tail)]
    text = "".join(parts)
    return f"\n{text}\n" if _BLOCK.fullmatch(element.tag) else text


def _pdf(file: File, _: str | None) -> list[str]:
    import pypdfium2

    _check_streams(file)
    pages, size = [], 0
    with _PDFIUM, pypdfium2.PdfDocument(file.data) as document:
        for page in document:
            with closing(page):
                pages.append(page.get_textpage().get_text_bounded())
            size += len(pages[-1].encode())
            check_unpacked(file.name, size)
    with_text = [page for page in pages if page.strip()]
    if 2 * len(with_text) < len(pages):
        raise TokenizerError(
            Message(
                "{file} is a scanned PDF: most of its pages have no text in them. "
                "Run it through text recognition (OCR), or use the document that it was made from.",
                file=file.name,
            )
        )
    text = "\n".join(with_text).replace("\x02", "-\n")  # PDFium's mark for a hyphen at a line end
    if 10 * len(_NO_LETTER.findall(text)) > len(text):
        raise TokenizerError(
            Message(
                "{file} is a PDF whose fonts do not say which letters they draw. "
                "Use the document that it was made from.",
                file=file.name,
            )
        )
    if 10 * len(_RESHAPED.findall(text)) > len(text):
        raise TokenizerError(
            Message(
                "{file} is a PDF in a script that runs from right to left, or one of South or "
                "Southeast Asia, whose letters come out of a PDF in the wrong order. "
                "Use the document that it was made from.",
                file=file.name,
            )
        )
    return unify_line_ends(text).split("\n")


def _check_streams(file: File) -> None:
    """PDFium unpacks a whole page at once, with no limit. It has no need to unpack pictures."""
    size = 0
    for part in file.data.split(b"endstream"):
        before, _, stream = part.partition(b"stream")
        if b"/BitsPerComponent" in before.rpartition(b"endobj")[2]:
            continue
        with suppress(zlib.error):  # it is packed in another way, or not at all
            size += len(zlib.decompressobj().decompress(stream.lstrip(), UNPACKED_BYTES + 1 - size))
        check_unpacked(file.name, size)


def _subtitles(file: File, encoding: str | None) -> list[str]:
    return [subtitle.text for subtitle in subtitles_in(file, encoding)]


_READERS: dict[str, Callable[[File, str | None], list[str]]] = {
    ".docx": _word,
    ".pdf": _pdf,
    **dict.fromkeys((".html", ".htm", ".xhtml"), _web_page),
    **dict.fromkeys(SUBTITLE_ENDINGS, _subtitles),
}
