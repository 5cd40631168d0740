"""Merges as Python prints them. The text is parsed, and never run."""

import ast
import re
import warnings
from collections.abc import Sequence

from bpe import limits
from bpe.core.alphabet import well_formed
from bpe.errors import TokenizerError

Listed = tuple[str | bytes, str | bytes]  # a merge, with its tokens as the student wrote them
Written = tuple[str | bytes | int, str | bytes | int]  # the same, or with IDs

ITEM = r"""(?:b?"(?:[^"\\]|\\.)*+"|b?'(?:[^'\\]|\\.)*+'|\d++)"""
_TUPLE = re.compile(rf"\(\s*{ITEM}\s*,\s*{ITEM}\s*\)")
_NAME = re.compile(r"\A(?:\s*+(?:#|//).*+\n)*+\s*+(?:[\w.]++[ \t]*+=[ \t]*+(?=[\[({]))?")
# merges.txt can begin with a bracket too, but there a lone symbol follows it.
_OPENING = re.compile(rf"[\[{{]\s*+(?:[(\[]\s*+\S|{ITEM}\s*+[,\]])(?!\s*+[(\[]\s)|\[\]\s*\Z")
_TUPLES = re.compile(rf"\(?\s*{_TUPLE.pattern}[ \t]*,[ \t]*\(")
_EXAMPLE = 'as in [("e", "s"), ("es", "t")]'


def is_python(text: str) -> bool:
    """Whether a text is one Python or JSON value.

    >>> is_python("merges = [('a', 'n')]"), is_python("[ ]"), is_python("[ (\\na b")
    (True, False, False)
    """
    value = _NAME.sub("", text)
    two_symbols = re.match(r"\S \S(?:</w>|_)?[ \t]*(?:\n|\Z)", value)
    return not two_symbols and bool(_OPENING.match(value) or _TUPLES.match(value))


def from_python(text: str) -> list[Listed]:
    """A list of pairs, or a dict whose keys are pairs, such as minbpe's."""
    value = _NAME.sub("", text)
    try:
        parsed = literal(value)
    except SyntaxError as error:
        line = text.count("\n") - value.count("\n") + (error.lineno or 1)
        raise TokenizerError(
            f"Line {line}: this is not a Python list ({error.msg[:60]}). Write it {_EXAMPLE}."
        ) from None
    if not isinstance(parsed, list | tuple | dict):
        raise TokenizerError(f"The merges need an order, and a set has none. Write {_EXAMPLE}.")
    if isinstance(parsed, dict) and all(_makes(pair, made) for made, pair in parsed.items()):
        parsed = {_pair(pair, n): made for n, (made, pair) in enumerate(parsed.items(), 1)}
    pairs = [_pair(item, number) for number, item in enumerate(parsed, 1)]
    return from_ids(pairs, list(parsed.values()) if isinstance(parsed, dict) else ())


def _makes(pair: object, made: object) -> bool:
    """Whether an entry of a dict runs from a token to its pair, as in {256: (101, 115)}."""
    match pair:
        case [str(left), str(right)]:
            return made == left + right or isinstance(made, int)
        case [_, _]:
            return isinstance(made, int | bytes)
    return False


def literal(text: str) -> object:
    """The value that a text spells out. All that is not plain data is a SyntaxError."""
    try:
        with warnings.catch_warnings(action="ignore"):  # about escapes such as "\d"
            return ast.literal_eval(text)
    except (ValueError, TypeError, OverflowError):
        raise SyntaxError("it holds more than plain values, and code is never run") from None
    except (MemoryError, RecursionError):
        raise SyntaxError("it is nested too deeply") from None


def pair_in(line: str) -> Written | None:
    """The tuple that a line of a program's output starts with.

    >>> pair_in("(97, 97) -> 256 (b'aa') had 4 occurrences")
    (97, 97)
    """
    try:
        match = _TUPLE.match(line)
        return _pair(literal(match[0]), 1) if match else None
    except (SyntaxError, TokenizerError):
        return None


def _pair(item: object, number: int) -> Written:
    if isinstance(item, dict):
        item = item.get("pair") or (item.get("left"), item.get("right"))
    if isinstance(item, str):  # tokenizer.json writes "a b"
        item = item.split(" ")
    elif isinstance(item, list | tuple) and item and isinstance(item[0], list | tuple):
        item = item[0]  # a pair, and then its count or its token
    if isinstance(item, list | tuple) and len(item) in (2, 3):
        left, right = (well_formed(t) if isinstance(t, str) else t for t in item[:2])
        if all(type(token) in (str, bytes, int) and token not in ("", b"") for token in item[:2]):
            return left, right
    raise TokenizerError(f"Item {number} of the list is not a pair of tokens. Write {_EXAMPLE}.")


def from_ids(pairs: Sequence[Written], made: Sequence[object] = ()) -> list[Listed]:
    """Spell out IDs. As in minbpe, a byte's is its value, and merges make 256, 257 and so on.

    `made` overrules that numbering, for a vocabulary that has special tokens before the merges.
    """
    pairs = _numbers_as_ids(pairs)
    tokens = {byte: bytes([byte]) for byte in range(256)}
    merges: list[Listed] = []
    size = 0
    for index, pair in enumerate(pairs):
        if any(isinstance(token, int) and token not in tokens for token in pair):
            raise TokenizerError(
                f"Merge {index + 1} uses an ID that is neither a byte (0 to 255) nor made by an "
                'earlier merge. Write the tokens themselves, as in "e + s".'
            )
        left, right = (tokens[token] if isinstance(token, int) else token for token in pair)
        merges.append((left, right))
        if isinstance(left, bytes) and isinstance(right, bytes):
            size += len(left) + len(right)  # with IDs, each line can double it
            limits.check_size("The text that these merges spell", size, limits.CORPUS_BYTES)
            id = made[index] if made else None
            tokens[id if isinstance(id, int) and id >= 256 else 256 + index] = left + right
    return merges


def _numbers_as_ids(pairs: Sequence[Written]) -> Sequence[Written]:
    """Tell "97 97" from "9 7": a first merge joins single symbols, so longer numbers are IDs."""
    numbers = all(
        isinstance(token, str) and re.fullmatch("[0-9]{1,9}", token) for p in pairs for token in p
    )
    if pairs and numbers and all(len(str(token)) > 1 for token in pairs[0]):
        return [(int(left), int(right)) for left, right in pairs]
    return pairs
