"""A split pattern written for Python's `regex`, translated into the dialect of tokenizer.json.

That dialect is the Oniguruma library's, which gives some spellings another meaning. To Python,
`a{1,3}+` is up to three letters that are never given back; to Oniguruma it is any number of them.
So each construct is written in a way that both read alike, or else is refused by its name.
"""

import unicodedata
from functools import lru_cache

import regex

from bpe.core.pipeline.patterns import TOO_DEEP, USE_SIMPLER, Pattern, not_valid, unusable
from bpe.core.pipeline.regex_tree import ESCAPE, LOOKAHEADS, LOOKBEHINDS, Term, lexemes, parse
from bpe.core.split import PATTERNS
from bpe.core.unicode import masked
from bpe.errors import TokenizerError, quoted
from bpe.messages import Message, sentences, untranslated

_LONGEST = 5000  # characters
_MOST_REPEATS = 100_000  # Oniguruma's limit
_TWO_PLANES = 0x20000  # every category and script has a character below this

_POSIX_CLASS = r"\[:\^?\w+:\]"
_SET = rf"\[\^?+\]?+(?:{_POSIX_CLASS}|\\.|[^\]])*\]"
# tiktoken's patterns combine sets, as in [\p{L}&&[^\p{Han}]]. By default `regex` would end that
# set at its first "]" and take "&&" for two characters, which is never what was meant.
_OPERATOR = r"&&(?!\])|--(?=\[|\\[pP])"
_INNER_SET = r"(?P<inner>\[(?:\\.|(?&inner)|[^][\\])++\])"
_OPERAND = r"(?:\\.|(?&inner)|[^][\\])"
_COMBINED_SET = rf"(?(DEFINE){_INNER_SET})\[{_OPERAND}+?(?:{_OPERATOR}){_OPERAND}++\]"
_PART_OF_COMBINED = (
    rf"(?P<members>(?:{_POSIX_CLASS}|\\.|(?!{_OPERATOR})[^[])+)|{_OPERATOR}|{_INNER_SET}"
)
_COMMENT = r"\(\?#[^)]*\)"
_VERBOSE_COMMENT = r"#[^\n]*"
_CASED = r"(?i)\\p\{(\w+=)?(L[ultc]|\w*case\w*)\}"

# The two disagree about "²" and the zero-width joiners, so \w is spelled out.
_WORD_MEMBERS = r"\p{Alphabetic}\p{M}\p{Nd}\p{Pc}\p{Join_Control}"
_WORD = f"[{_WORD_MEMBERS}]"
_ANCHORS = {
    "^": r"\A",
    "$": r"(?=\n?\z)",
    r"\A": r"\A",
    r"\Z": r"\z",
    r"\z": r"\z",
    r"\b": f"(?:(?<={_WORD})(?!{_WORD})|(?<!{_WORD})(?={_WORD}))",
    r"\B": f"(?:(?<={_WORD})(?={_WORD})|(?<!{_WORD})(?!{_WORD}))",
}
_LINE_ANCHORS = {"^": r"(?<![^\n])", "$": r"(?![^\n])"}  # with the flag (?m)
_OPENINGS = {
    "(": "(?:",
    "(?s:": "(?m:",
    **{same: same for same in ("(?:", "(?>", "(?i:", *LOOKAHEADS, *LOOKBEHINDS)},
}
_OTHER_PROPERTIES = ("Alphabetic", "White_Space", "Emoji", "Emoji_Presentation")

# The usual spellings of GPT-2's pattern. The rule of that name finds the same words much faster.
_GPT2 = [
    contractions + r"| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+"
    for contractions in ("'s|'t|'re|'ve|'m|'ll|'d", "'(?:[sdmt]|ll|ve|re)")
]


def user_pattern(source: str) -> Pattern:
    r"""Check a pattern written for `regex`, and give it as a tokenizer's file would hold it.

    >>> print(user_pattern(r"(\p{L}+)|\d{1,3}+").source)
    (?:\p{L}+)|(?>\d{1,3})
    """
    if not isinstance(source, str):
        raise TokenizerError(
            untranslated(r'A pattern is a str, such as r"\p{L}+|\d". Pass its text.')
        )
    return _checked(source)


@lru_cache(maxsize=64)
def _checked(source: str) -> Pattern:
    if source in _GPT2:
        return Pattern(PATTERNS["gpt2"], is_regex=True)
    try:
        _check_syntax(source)
        translated = _translated(source)
    except RecursionError:
        raise unusable(source, TOO_DEEP, USE_SIMPLER) from None
    except TokenizerError as problem:
        raise unusable(source, problem.message) from None
    pattern = Pattern(translated, is_regex=True, typed=source)
    pattern.check()
    return pattern


def _check_syntax(source: str) -> None:
    if len(source) > _LONGEST:
        raise TokenizerError(
            Message(
                "It has over {limit} characters. Use a shorter one.",
                "about a pattern",
                limit=_LONGEST,
            )
        )
    # Compiling writes a{1000} out in full, and cannot be timed out. Only the syntax matters here,
    # so every count is set to zero.
    without_counts = regex.sub(r"(?<=\{[\s\d]*)\d", "0", source)
    try:
        regex.compile(without_counts, regex.V0)
    except RecursionError:
        raise
    except Exception as error:  # its parser lets out several kinds besides regex.error
        raise TokenizerError(
            sentences(not_valid(error), Message("Correct it.", "about a pattern"))
        ) from None


def _translated(source: str) -> str:
    start = regex.match(r"\s*\(\?([imsux]+)\)", source)
    flags = start[1] if start and ("x" in start[1] or source.startswith("(")) else ""
    body = source.partition(")")[2] if flags else source
    if "x" in flags:
        parts = lexemes(body, _COMBINED_SET, _SET, _COMMENT, _VERBOSE_COMMENT)
        parts = [part for part in parts if not part.isspace() and not part.startswith("#")]
    else:
        parts = lexemes(body, _COMBINED_SET, _SET, _COMMENT)
    tree = parse(part for part in parts if not part.startswith("(?#"))

    text = _branches(tree, _ANCHORS | _LINE_ANCHORS if "m" in flags else _ANCHORS)
    if tree.can_be_empty:
        raise TokenizerError(
            Message(
                "It can match no characters at all, which is no word. Make every alternative "
                'match at least one, as with "+" in place of "*".',
                "about a pattern",
            )
        )
    caseless = [tree] if "i" in flags else [term for term in tree.walk() if term.source == "(?i:"]
    if any(regex.search(_CASED, term.source) for group in caseless for term in group.walk()):
        raise _unsupported(
            Message(
                "a property of case where case is ignored",
                "in a regular expression; case is upper or lower",
            ),
            Message("Use {example} there.", example=r"\p{L}"),
        )
    if "s" in flags:
        text = f"(?m:{text})"
    return f"(?i:{text})" if "i" in flags else text


def _branches(group: Term, anchors: dict[str, str]) -> str:
    for branch in group.branches:
        if any(map(_runs_away, branch[:-1])):
            raise TokenizerError(
                Message(
                    'It repeats a repeat, as "(a+)+" does, and so may never finish. Drop one of '
                    "the two.",
                    "about a pattern",
                )
            )
    return "|".join("".join(_term(term, anchors) for term in b) for b in group.branches)


def _runs_away(group: Term) -> bool:
    """Whether it can share out one run of letters in countless ways, as (a+ ?)+ can."""

    def is_endless(term: Term) -> bool:
        return regex.fullmatch(r"([*+]|\{\d*,\})\??", term.repeat) is not None

    if group.source == "(?>" or not is_endless(group):
        return False
    for branch in group.branches:
        needed = [term for term in branch if not term.can_be_empty]
        if len(needed) <= 1 and any(map(is_endless, needed or branch)):
            return True
    return False


def _term(term: Term, anchors: dict[str, str]) -> str:
    if term.repeat and _may_only_test(term):
        raise _unsupported(
            Message("a repeat of an anchor or a lookaround", "a part of a regular expression")
        )
    if term.source in LOOKBEHINDS and any(t.is_test or t.repeat for t in list(term.walk())[1:]):
        raise _unsupported(
            Message(
                "a repeat, an anchor or a lookaround inside a lookbehind",
                "a part of a regular expression",
            )
        )
    if term.branches:
        text = f"{_opening(term.source)}{_branches(term, anchors)})"
    elif term.source in anchors:
        text = anchors[term.source]
    elif term.source.startswith("["):
        is_combined = regex.fullmatch(_COMBINED_SET, term.source, regex.DOTALL)
        text = _combined_set(term.source) if is_combined else _set(term.source)
    elif term.source.startswith("\\"):
        text = _escape(term.source)
    elif term.source.startswith("("):
        raise _unsupported(
            Message("the flag {part}", "a part of a regular expression", part=term.source),
            Message("Put (?i), (?m), (?s) or (?x) at the start."),
        )
    elif term.source == "{":
        raise _unsupported(
            Message(
                "a {brace} that begins no count",
                "a part of a regular expression",
                brace=quoted("{"),
            ),
            Message("Write {example} for the character itself.", example=r"\{"),
        )
    else:
        text = term.source
    return _repeated(text, term.repeat)


def _may_only_test(term: Term) -> bool:
    return term.is_test or any(len(b) == 1 and _may_only_test(b[0]) for b in term.branches)


def _opening(source: str) -> str:
    """No group needs to capture, since a word is always the whole match."""
    if regex.fullmatch(r"\(\?P?<\w+>", source):
        return "(?:"
    if source not in _OPENINGS:
        raise _unsupported(
            Message(
                "a group that begins {part}", "a part of a regular expression", part=quoted(source)
            )
        )
    return _OPENINGS[source]


def _repeated(text: str, repeat: str) -> str:
    if not repeat.startswith("{"):
        return text + repeat
    counts, _, manner = repeat[1:].partition("}")
    if any(int(count) > _MOST_REPEATS for count in counts.split(",") if count):
        raise _unsupported(
            Message("a count above {limit}", "a part of a regular expression", limit=_MOST_REPEATS),
            Message('Write "+" for any number.'),
        )
    counted = f"{text}{{{'0' if counts.startswith(',') else ''}{counts}}}"
    if manner == "+":
        return f"(?>{counted})"
    return counted + manner if "," in counts else counted  # Oniguruma's a{2}? is an optional a{2}


def _set(source: str) -> str:
    """Inside a set, Oniguruma takes "[" and "&&" for operators."""
    opening = "[^" if source.startswith("[^") else "["
    return f"{opening}{_members(source[len(opening) : -1])}]"


def _combined_set(source: str) -> str:
    """Here they are operators to us too."""
    opening = "[^" if source.startswith("[^") else "["
    parts = []
    for match in regex.finditer(_PART_OF_COMBINED, source[len(opening) : -1], regex.DOTALL):
        if match[0] == "--":
            raise _unsupported(
                Message('"--" between two sets', "a part of a regular expression"),
                Message("Write {right} in place of {wrong}.", right="[A&&[^B]]", wrong="[A--B]"),
            )
        if match["members"]:
            parts.append(_members(match[0]))
        else:
            parts.append("&&" if match[0] == "&&" else _combined_set(match[0]))
    return f"{opening}{''.join(parts)}]"


def _members(source: str) -> str:
    character = rf"(?!\\[dDsSwWpP])(?:{ESCAPE}|.)"
    member = rf"{_POSIX_CLASS}|({character})-({character})|{ESCAPE}|."
    members = []
    for match in regex.finditer(member, source, regex.DOTALL):
        is_range = match[1] is not None
        members.append("-".join(map(_member, match.groups())) if is_range else _member(match[0]))
    return "".join(members)


def _member(source: str) -> str:
    if source.startswith("[:"):
        raise _unsupported(
            Message("the POSIX class {part}", "a part of a regular expression", part=source),
            Message("Use a property, such as {example}.", example=r"\p{L}"),
        )
    if source == r"\w":
        return _WORD_MEMBERS
    if source.startswith("\\"):
        return _escape(source)
    return f"\\{source}" if source in "[]&|~-^:" else source


def _escape(source: str) -> str:
    letter, argument = source[1], source[2:].strip("{}")
    if letter in "dDsSafnrtv" or (letter.isascii() and not letter.isalnum()):
        return source
    if not letter.isascii():
        return letter
    if letter in "wW":
        return _WORD if letter == "w" else f"[^{_WORD_MEMBERS}]"
    if letter in "pP":
        return f"\\{letter}{{{_property(argument)}}}"
    if letter in "xuU" or (letter == "N" and argument):
        code = ord(unicodedata.lookup(argument)) if letter == "N" else int(argument, 16)
        if not 0xD800 <= code <= 0xDFFF:  # half of a UTF-16 pair is in no text
            return f"\\x{{{code:X}}}"
    if letter in "123456789g":
        raise _unsupported(
            Message("the backreference {part}", "a part of a regular expression", part=source)
        )
    raise _unsupported(Message("the escape {part}", "a part of a regular expression", part=source))


def _property(source: str) -> str:
    """A general category or a script, by the bare name that Oniguruma wants."""
    kind, _, name = source.rpartition("=")
    if source in _OTHER_PROPERTIES:
        return source
    is_bare = regex.fullmatch(r"[A-Za-z_]+", name) is not None
    is_usual = kind.lower() in ("", "gc", "general_category", "sc", "script")
    if is_bare and is_usual and (_has_members(f"gc={name}") or _has_members(f"sc={name}")):
        return name
    raise _unsupported(
        Message("the property {part}", "a part of a regular expression", part=quoted(source)),
        Message(
            "Use a category or a script, such as {category} or {script}.",
            "Unicode's categories and writing systems",
            category=r"\p{Lu}",
            script=r"\p{Han}",
        ),
    )


@lru_cache(maxsize=64)
def _has_members(property: str) -> bool:
    """A script that is newer than Oniguruma's Unicode has none, and would be an error there."""
    try:
        member = regex.search(rf"\p{{{property}}}", "".join(map(chr, range(_TWO_PLANES))))
    except regex.error:
        return False
    return member is not None and masked(member[0]) == member[0]


def _unsupported(what: Message, advice: Message | None = None) -> TokenizerError:
    problem = Message(
        "It has something that cannot be saved with a tokenizer: {what}.",
        "about a pattern",
        what=what,
    )
    return TokenizerError(sentences(problem, advice or Message("Write it in another way.")))
