r"""The patterns of a tokenizer.json, translated from Oniguruma's dialect into that of `regex`.

The two libraries accept much the same spellings, but do not always mean the same by them:

    a{1,3}+   to Oniguruma, any number of a{1,3}; to `regex`, one that is never given back
    a{2}?     to Oniguruma, two letters or none; to `regex`, always two
    (?m)      to Oniguruma, "." matches a line end; to `regex`, "^" and "$" see lines
    \w        to Oniguruma, "²" is part of a word and a zero-width joiner is not

What has no translation here is refused by its name.
"""

import math
import sys
from dataclasses import replace
from functools import cache

import regex

from bpe.core.pipeline.regex_tree import ESCAPE, Term, lexemes, parse
from bpe.errors import TokenizerError, quoted
from bpe.messages import Message

_LARGEST = 20_000  # characters in a pattern, and terms in it with its counted repeats written out

_SET = r"(?P<set>\[\^?+\]?+(?:\\.|(?&set)|[^][])*+\])"  # a set may hold other sets
_COMMENT = r"\(\?#[^)]*\)"
_CHARACTER = rf"(?!\\[dDhHsSwWpP])(?>{ESCAPE}|[^[])"
_MEMBER = regex.compile(
    rf"{_SET}|&&|(?P<first>{_CHARACTER})-(?!&&)(?P<last>{_CHARACTER})|{ESCAPE}|.", regex.DOTALL
)
_REPEAT = regex.compile(r"[*+?][+?]?|\{\d+\}|\{\d*,\d*\}\??")
_FLAGS = regex.compile(r"\(\?(?P<on>[ims]*)(?:-(?P<off>[ims]+))?[:)]")
_PLAIN_GROUP = regex.compile(r"\((\?(<?[=!]|>|<\w+>))?")
_RECURSION = regex.compile(r"\(\?(?:[R&]|P[>&]|[+-]?\d)|\\g<")

_WORD_IN_SET = r"[\w--\p{Join_Control}]"
_WORD = f"[{_WORD_IN_SET}²³¹¼½¾]"  # only outside a set does Oniguruma count these six
_POSIX_CLASSES = {
    **{name: rf"\p{{{name}}}" for name in ("alnum", "alpha", "ascii", "blank", "cntrl", "digit")},
    **{name: rf"\p{{{name}}}" for name in ("graph", "lower", "print", "space", "upper")},
    "punct": r"[\p{P}\p{S}]",
    "word": _WORD_IN_SET,
    "xdigit": "[0-9A-Fa-f]",
}
_CLASS_ESCAPES = {"d": "digit", "h": "xdigit", "s": "space", "w": "word"}
_CASED_PROPERTIES = regex.compile(r"l[ult]|(upper|lower|title)(case)?(letter)?")
_OUTSIDE_SETS = {
    ".": ".",
    "^": r"(?:\A|(?<=\n)(?!\Z))",
    "$": r"(?![^\n])",
    r"\z": r"\Z",
    r"\Z": r"(?=\n?\Z)",
    r"\b": f"(?:(?<={_WORD})(?!{_WORD})|(?<!{_WORD})(?={_WORD}))",
    r"\B": f"(?:(?<={_WORD})(?={_WORD})|(?<!{_WORD})(?!{_WORD}))",
    r"\N": r"[^\n]",
    r"\O": "(?s:.)",
    **{same: same for same in (r"\A", r"\G", r"\K", r"\R", r"\X")},
    **{rf"\{group}": rf"\g<{group}>" for group in range(1, 10)},
}
_CONTROL_ESCAPES = dict(zip("abefnrtv", "\a\b\x1b\f\n\r\t\v", strict=True))


def translate(source: str) -> str:
    """The same pattern for version 1 of `regex`. A refusal does not name the pattern.

    >>> translate("a{1,3}+|(?m:b{2}?.)")
    '(?:a{1,3})+|(?s:(?:b{2})?.)'
    """
    if len(source) > _LARGEST:
        raise _too_large()
    if _RECURSION.search(source):
        raise TokenizerError(Message("It calls itself, and may never finish.", "about a pattern"))
    tree = parse(_parts(source))
    # Compiling writes a{1000} out in full, and cannot be timed out.
    if _size(tree) > _LARGEST:
        raise _too_large()
    return _branches(tree, ignores_case=False)


def _parts(source: str) -> list[str]:
    """The lexemes that mean something. The flag "x" at the start allows spaces and comments."""
    if extended := regex.match(r"\(\?([im]*)x([im]*)\)", source):
        rest = f"(?{extended[1]}{extended[2]}){source[extended.end() :]}"
        parts = lexemes(rest, _SET, _COMMENT, r"#[^\n]*")
        parts = [part for part in parts if part[0] not in "# \t\n\r\f"]
    else:
        parts = lexemes(source, _SET, _COMMENT)
    return _with_flags_as_groups([part for part in parts if not part.startswith("(?#")])


def _with_flags_as_groups(parts: list[str]) -> list[str]:
    """A flag opens a group that ends with the group around it, even across a "|".

    >>> "".join(_with_flags_as_groups(["a", "(?i)", "b", "|", "c"]))
    'a(?i:b|c)'
    """
    grouped: list[str] = []
    flags_open = [0]  # for the whole pattern, and for each group that is open
    for part in parts:
        if part == ")":
            grouped += [")"] * flags_open.pop()
            if not flags_open:
                raise TokenizerError(
                    Message('It is not valid: a ")" closes nothing.', "about a pattern")
                )
        elif part.startswith("(") and part.endswith(")"):
            flags_open[-1] += 1
            part = f"{part[:-1]}:"
        elif part.startswith("("):
            flags_open.append(0)
        grouped.append(part)
    if len(flags_open) > 1:
        raise TokenizerError(Message('It is not valid: a "(" is never closed.', "about a pattern"))
    return grouped + [")"] * flags_open[0]


def _size(term: Term) -> int:
    """Repeats multiply where one is inside another, and only add up side by side."""
    inner = sum(_size(each) for branch in term.branches for each in branch)
    counts = regex.findall(r"\{0*(\d{1,9})", term.repeat)
    return max(inner, 1) * math.prod(max(int(count), 1) for count in counts)


def _branches(group: Term, ignores_case: bool) -> str:
    return "|".join("".join(_term(term, ignores_case) for term in b) for b in group.branches)


def _term(term: Term, ignores_case: bool) -> str:
    if "{,}" in term.repeat:
        raise _unsupported("{,}")
    text = _group(term, ignores_case) if term.branches else _single(term.source, ignores_case)
    for place, repeat in enumerate(_REPEAT.findall(term.repeat)):
        text = f"(?:{text}){repeat}" if place > 0 else text + repeat
    return text


def _group(group: Term, ignores_case: bool) -> str:
    if flags := _FLAGS.fullmatch(group.source):
        ignores_case = (ignores_case or "i" in flags["on"]) and "i" not in (flags["off"] or "")
        group = replace(group, source=group.source.replace("m", "s"))
    elif not _PLAIN_GROUP.fullmatch(group.source):
        raise _unsupported(group.source)
    return f"{group.source}{_branches(group, ignores_case)})"


def _single(source: str, ignores_case: bool) -> str:
    """A character, a class, a set or an anchor."""
    if source == "[" or _REPEAT.match(source):
        raise TokenizerError(
            Message(
                "It is not valid: {part} is out of place.", "about a pattern", part=quoted(source)
            )
        )
    if source in _OUTSIDE_SETS:
        return _OUTSIDE_SETS[source]
    if source.startswith("["):
        return _set(source, ignores_case)
    if not (named := _class_of(source)):
        return _character(source)
    members = _WORD if named[0] == "word" else _class(named[0])
    text = f"[^{members}]" if named[1] else members
    return f"(?-i:{text})" if ignores_case else text  # outside a set, a class keeps to its case


def _set(source: str, ignores_case: bool) -> str:
    opening = "[^" if source.startswith("[^") else "["
    members = []
    for member in _MEMBER.finditer(source[len(opening) : -1]):
        if member["first"]:
            members.append(f"{_character(member['first'])}-{_character(member['last'])}")
        else:
            members.append(_member(member[0], ignores_case))
    if "&&" in members[:1] + members[-1:]:
        raise _unsupported(source)
    return f"{opening}{''.join(members)}]"


def _member(source: str, ignores_case: bool) -> str:
    if source == "&&":
        return source
    if named := _class_of(source):
        name, is_negated = named
        if ignores_case and _CASED_PROPERTIES.fullmatch(name):
            return _as_ranges(name, is_negated)
        members = _POSIX_CLASSES[name] if source.startswith("[") else _class(name)
        return f"[^{members}]" if is_negated else members
    return _set(source, ignores_case) if source.startswith("[") else _character(source)


@cache
def _as_ranges(name: str, is_negated: bool) -> str:
    """A property of case, spelled out. Where case is ignored, `regex` would take any letter."""
    characters = "".join(map(chr, range(sys.maxunicode + 1)))
    runs = regex.finditer(rf"\{'P' if is_negated else 'p'}{{{name}}}+", characters)
    return "".join(rf"\U{run.start():08X}-\U{run.end() - 1:08X}" for run in runs)


def _class_of(source: str) -> tuple[str, bool] | None:
    r"""The name of a class of characters, and whether its opposite is meant.

    >>> _class_of(r"\W"), _class_of("[:alpha:]"), _class_of(r"\p{^Lu}"), _class_of("a")
    (('word', True), ('alpha', False), ('lu', True), None)
    """
    if regex.fullmatch(r"\\[dDhHsSwW]", source):
        return _CLASS_ESCAPES[source[1].lower()], source[1].isupper()
    if posix := regex.fullmatch(r"\[:(\^?)(\w+):\]", source):
        if posix[2] not in _POSIX_CLASSES:
            raise _unsupported(source)
        return posix[2], bool(posix[1])
    if braced := regex.fullmatch(r"\\([pP])\{(\^?)(.*)\}", source):
        name = regex.sub("[-_ ]", "", braced[3].lower())
        return name, (braced[1] == "P") != bool(braced[2])
    return None


def _class(name: str) -> str:
    return _POSIX_CLASSES[name] if name in ("word", "xdigit") else rf"\p{{{name}}}"


def _character(source: str) -> str:
    r"""One character, written so that it means only itself. Above \x7F, \xHH is a byte."""
    if code := regex.fullmatch(r"\\(?|x\{(\w{1,6})\}|x([0-7]\w)|u(\w{4}))", source):
        return rf"\U{code[1]:0>8}"
    if not source.startswith("\\"):
        return regex.escape(source)
    letter = source[1:]
    if letter in _CONTROL_ESCAPES:
        return regex.escape(_CONTROL_ESCAPES[letter])
    if len(letter) != 1 or (letter.isascii() and letter.isalnum()):
        raise _unsupported(source)
    return regex.escape(letter)


def _unsupported(construct: str) -> TokenizerError:
    return TokenizerError(
        Message(
            "It has {part}, which BPE Lab cannot follow exactly.",
            "about a pattern",
            part=quoted(construct),
        )
    )


def _too_large() -> TokenizerError:
    return TokenizerError(Message("It is too large.", "about a pattern"))
