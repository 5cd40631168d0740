"""Merges as Python prints them. The text is parsed, and never run."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bpe import limits
from bpe.core.alphabet import well_formed
from bpe.errors import TokenizerError
from bpe.lessons.practice.check.tokens import Listed, NotPlainData, literal
from bpe.messages import Message, sentences

Written = tuple[str | bytes | int, str | bytes | int]  # a merge, with tokens or with IDs

ITEM = r"""(?:b?"(?:[^"\\]|\\.)*+"|b?'(?:[^'\\]|\\.)*+'|\d++)"""
_TUPLE = re.compile(rf"\(\s*{ITEM}\s*,\s*{ITEM}\s*\)")
_NAME = re.compile(r"\A(?:\s*+(?:#|//).*+\n)*+\s*+(?:[\w.]++[ \t]*+=[ \t]*+(?=[\[({]))?")
# merges.txt can begin with a bracket too, but there a lone symbol follows it.
_OPENING = re.compile(rf"[\[{{]\s*+(?:[(\[]\s*+\S|{ITEM}\s*+[,\]])(?!\s*+[(\[]\s)|\[\]\s*\Z")
_TUPLES = re.compile(rf"\(?\s*{_TUPLE.pattern}[ \t]*,[ \t]*\(")
_WRITE_IT = Message(
    "Write it as in {example}.", "a list of merges", example='[("e", "s"), ("es", "t")]'
)
_HEX = re.compile("(?:(?:0x)?[0-9a-f]{2})+", re.IGNORECASE)
_BYTES = 256


class Entry(NamedTuple):
    pair: Written
    beside: str = ""  # what was written with it, which may hold the ID of its token


class Listing(NamedTuple):
    """The merges as they were read, and how far that reading can be trusted."""

    merges: tuple[Listed, ...]
    notes: tuple[Message, ...] = ()
    is_literal: bool = True  # no numbers were spelled out, and no other text was left out
    is_all: bool = True  # nothing else in the text could be the merges


def is_python(text: str) -> bool:
    """Whether a text is one Python or JSON value.

    >>> is_python("merges = [('a', 'n')]"), is_python("[ ]"), is_python("[ (\\na b")
    (True, False, False)
    """
    value = _NAME.sub("", text)
    two_symbols = re.match(r"\S \S(?:</w>|_)?[ \t]*(?:\n|\Z)", value)
    return not two_symbols and bool(_OPENING.match(value) or _TUPLES.match(value))


def from_python(text: str) -> Listing:
    """A list of pairs, or a dict whose keys are pairs, such as minbpe's."""
    value = _NAME.sub("", text)
    try:
        parsed = literal(value)
    except SyntaxError as error:
        line = text.count("\n") - value.count("\n") + (error.lineno or 1)
        raise TokenizerError(sentences(_not_a_list(line, error), _WRITE_IT)) from None
    if not isinstance(parsed, list | tuple | dict):
        problem = Message("The merges need an order, and a set has none.")
        raise TokenizerError(sentences(problem, _WRITE_IT))
    if isinstance(parsed, dict) and all(_makes(pair, made) for made, pair in parsed.items()):
        parsed = {_pair(pair, n): made for n, (made, pair) in enumerate(parsed.items(), 1)}
    besides = parsed.values() if isinstance(parsed, dict) else map(_beside, parsed)
    pairs = [_pair(item, number) for number, item in enumerate(parsed, 1)]
    return spelled_out([Entry(p, _numbers(b)) for p, b in zip(pairs, besides, strict=True)])


def _not_a_list(line: int, error: SyntaxError) -> Message:
    if isinstance(error, NotPlainData):
        return sentences(
            Message("Line {line}: this is not a Python list.", line=line), error.reason
        )
    return Message(
        "Line {line}: this is not a Python list ({python_error}).",
        line=line,
        python_error=error.msg[:60],
    )


def _beside(item: object) -> object:
    """What an item of a list holds after its pair, such as a count or an ID."""
    match item:
        case dict():
            return list(item.values())
        case [[*_], *rest] | [_, _, *rest]:
            return rest
    return None


def _numbers(value: object) -> str:
    values = value if isinstance(value, list) else [value]
    return " ".join(str(n) for n in values if isinstance(n, int) and n < 10**9)


def _makes(pair: object, made: object) -> bool:
    """Whether an entry of a dict runs from a token to its pair, as in {256: (101, 115)}."""
    match pair:
        case [str(left), str(right)]:
            return made == left + right or isinstance(made, int)
        case [_, _]:
            return isinstance(made, int | bytes)
    return False


def tuple_in(line: str) -> Entry | None:
    """The tuple that a line of a program's output starts with.

    >>> tuple_in("(97, 97) -> 256")
    Entry(pair=(97, 97), beside=' -> 256')
    """
    try:
        match = _TUPLE.match(line)
        return Entry(_pair(literal(match[0]), 1), line[match.end() :]) if match else None
    except (SyntaxError, TokenizerError):
        return None


def _pair(item: object, number: int) -> Written:
    if isinstance(item, dict):
        pairs = (value for value in item.values() if isinstance(value, list | tuple))
        item = item.get("pair") or next(pairs, (item.get("left"), item.get("right")))
    if isinstance(item, str):  # tokenizer.json writes "a b"
        item = item.split(" ")
    elif isinstance(item, list | tuple) and item and isinstance(item[0], list | tuple):
        item = item[0]  # a pair, and then its count or its token
    if isinstance(item, list | tuple) and len(item) in (2, 3):
        left, right = (well_formed(t) if isinstance(t, str) else t for t in item[:2])
        if type(left) is type(right) in (str, bytes, int) and not {left, right} & {"", b""}:
            return left, right
    problem = Message("Item {number} of the list is not a pair of tokens.", number=number)
    raise TokenizerError(sentences(problem, _WRITE_IT))


def spelled_out(entries: Sequence[Entry]) -> Listing:
    """The merges, with tokens in place of hex or IDs.

    A first merge joins single symbols, which tells "97 97" and "69 6e" from "9 7".

    >>> spelled_out([Entry(("69", "6e")), Entry(("70", "696e"))]).merges
    ((b'i', b'n'), (b'p', b'in'))
    """
    tokens = [token for entry in entries for token in entry.pair]
    texts = [token.strip("'\"") for token in tokens if isinstance(token, str)]
    if texts and len(texts) == len(tokens) and len(texts[0]) > 1 and len(texts[1]) > 1:
        is_decimal = all(re.fullmatch("[0-9]{1,9}", text) for text in texts)
        if all(map(_HEX.fullmatch, texts)) and not (is_decimal and max(map(len, texts)) == 2):
            data = [bytes.fromhex(text.lower().replace("0x", "")) for text in texts]
            merges = tuple(zip(data[::2], data[1::2], strict=True))
            note = Message("The tokens were read as bytes in hex.")
            return Listing(merges, (note,), is_literal=False)
        if is_decimal:
            tokens = [int(text) for text in texts]
    first = _first_new_id(entries)
    listing = Listing(_from_ids(list(zip(tokens[::2], tokens[1::2], strict=True)), first))
    if any(isinstance(token, int) for token in tokens):
        note = Message(
            "The numbers were read as IDs: bytes, and the merges' tokens from {id} on.",
            id=str(first),
        )
        return Listing(listing.merges, (note,), is_literal=False)
    return listing


def _first_new_id(entries: Sequence[Entry]) -> int:
    """The start of the numbers beside the pairs that go up by one. Without any, it is minbpe's."""
    starts = [
        {int(number) - index for number in re.findall(r"\b[0-9]{3,9}\b", entry.beside)}
        for index, entry in enumerate(entries)
    ]
    shared = set.intersection(*starts) if starts else set()
    return min((start for start in shared if start >= _BYTES), default=_BYTES)


def _from_ids(pairs: Sequence[Written], first: int) -> tuple[Listed, ...]:
    """An ID between the bytes' and the first merge's is a sign of the program's own, as "<256>"."""
    tokens = {byte: bytes([byte]) for byte in range(_BYTES)}
    merges: list[Listed] = []
    size = 0
    for index, pair in enumerate(pairs):
        for id in (token for token in pair if isinstance(token, int) and token not in tokens):
            if not _BYTES <= id < first:
                raise TokenizerError(
                    Message(
                        "Merge {number} uses an ID that is neither a byte (0 to 255) nor made by "
                        'an earlier merge. Write the tokens themselves, as in "e + s".',
                        number=index + 1,
                    )
                )
            tokens[id] = b"<%d>" % id
        left, right = (tokens[token] if isinstance(token, int) else token for token in pair)
        merges.append((left, right))
        if isinstance(left, bytes) and isinstance(right, bytes):
            size += len(left) + len(right)  # with IDs, each line can double it
            limits.check_size(
                Message("The text that these merges spell"), size, limits.CORPUS_BYTES
            )
            tokens[first + index] = left + right
    return tuple(merges)
