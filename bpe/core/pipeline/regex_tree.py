"""A regular expression as a tree, so that it can be translated and reasoned about."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import regex

LOOKAHEADS = ("(?=", "(?!")
LOOKBEHINDS = ("(?<=", "(?<!")
ANCHORS = ("^", "$", r"\A", r"\z", r"\Z", r"\b", r"\B")

ESCAPE = r"\\(?:[pPNx]\{[^}]*\}|[pP].|x\w\w|u\w{4}|U\w{8}|.)"
_OPENING = r"\((?:\?(?:<?[=!]|>|P?<\w+>|[a-zA-Z0-9-]*[:)]|..?)|\*)?"
_REPEAT = r"(?:[*+?]|\{(?:[0-9]+|[0-9]*,[0-9]*)\})[+?]?"


@dataclass(frozen=True)
class Term:
    """One character, set of characters, anchor or group, and how often it is repeated."""

    source: str  # "a", r"\d", "[a-z]" or "$"; of a group, its opening, such as "(?:"
    branches: tuple[tuple["Term", ...], ...] = ()  # a group's alternatives
    repeat: str = ""  # such as "*", "++" or "{1,3}"

    @property
    def is_test(self) -> bool:
        """Whether it only looks at the text, and matches no character itself."""
        return self.source in (*ANCHORS, *LOOKAHEADS, *LOOKBEHINDS)

    @property
    def can_be_empty(self) -> bool:
        is_optional = regex.match(r"[*?]|\{0*[,}]", self.repeat) is not None
        has_empty_branch = any(all(term.can_be_empty for term in b) for b in self.branches)
        return self.is_test or is_optional or has_empty_branch

    def walk(self) -> Iterator["Term"]:
        """This term, and every term inside it."""
        yield self
        for branch in self.branches:
            for term in branch:
                yield from term.walk()


def lexemes(source: str, *others: str) -> list[str]:
    """The smallest meaningful parts. `others` match those in which dialects differ, such as sets.

    >>> lexemes("(?i:a+?|[bc])", r"\\[.*?\\]")
    ['(?i:', 'a', '+?', '|', '[bc]', ')']
    """
    lexeme = "|".join([*others, ESCAPE, _OPENING, _REPEAT, "."])
    return [match[0] for match in regex.finditer(lexeme, source, regex.DOTALL)]


def parse(parts: Iterable[str], opening: str = "(?:") -> Term:
    """The lexemes of a valid pattern as one group.

    >>> [[term.source + term.repeat for term in b] for b in parse("ab+|c").branches]
    [['a', 'b+'], ['c']]
    """
    remaining = iter(parts)
    branches: list[list[Term]] = [[]]
    for part in remaining:
        terms = branches[-1]
        if part == ")":
            break
        if part == "|":
            branches.append([])
        elif part.startswith("(") and not part.endswith(")"):
            terms.append(parse(remaining, part))
        elif terms and regex.fullmatch(_REPEAT, part):
            terms[-1] = replace(terms[-1], repeat=terms[-1].repeat + part)
        else:
            terms.append(Term(part))
    return Term(opening, tuple(map(tuple, branches)))
