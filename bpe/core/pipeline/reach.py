"""Whether a pattern can reach from one character to the next, in any text whatever.

GPT-2's pattern never takes a space after a letter, nor looks at one. So a text can be cut between
the two, and each half gives the matches that it had in the whole.
"""

from functools import lru_cache
from typing import NamedTuple

import regex

from bpe.core.pipeline.patterns import Pattern
from bpe.core.pipeline.regex_tree import LOOKAHEADS, LOOKBEHINDS, Term, lexemes, parse

_NESTED_SET = r"(?<set>\[\^?+\]?+(?:\\.|(?&set)|[^\]])*+\])"
_END_ANCHORS = ("$", r"\z", r"\Z")
_PLAIN_GROUP = r"\((\?([im]*:|[>=!]|<\w+>))?"
_ONE_CHARACTER = r"(?s)[^^(]|\[.+|\\[dDsSwWhHfnrtv\W]|\\[pPxu].+"


class _Reach(NamedTuple):
    """What a term may do with two neighbouring characters. When in doubt, it may."""

    ends_with_left: bool
    begins_with_right: bool  # or looks at it first
    crosses: bool  # having taken the left one, it takes the right one or looks at it


@lru_cache(maxsize=4096)
def may_cross(pattern: Pattern, left: str, right: str) -> bool:
    """Whether the matches on one side of two neighbours may depend on the other side.

    >>> words = Pattern(" ?[a-z]+", is_regex=True)
    >>> may_cross(words, "a", " "), may_cross(words, " ", "a")
    (False, True)
    """
    if not pattern.is_regex:
        return left + right in pattern.source
    return _reach(_tree(pattern.source), left, right).crosses


@lru_cache(maxsize=4096)
def certain_sides(pattern: Pattern, left: str, right: str) -> tuple[bool | None, bool | None]:
    """Of neighbours that it cannot cross: whether each is in a match. None if that depends.

    >>> certain_sides(Pattern("[a-z]+|--", is_regex=True), "a", "-")
    (True, None)
    """
    tree = _tree(pattern.source)
    reach = _reach(tree, left, right)
    looks_behind = any(term.source in LOOKBEHINDS for term in tree.walk())
    looks_around = any(term.is_test for term in tree.walk())

    def side(character: str, may_be_taken: bool, needs_context: bool) -> bool | None:
        if not may_be_taken:
            return False
        return True if not needs_context and (0, 1) in pattern.find(character) else None

    return (
        side(left, reach.ends_with_left, looks_behind),
        side(right, reach.begins_with_right, looks_around),
    )


@lru_cache(maxsize=64)
def _tree(source: str) -> Term:
    return parse(lexemes(source, _NESTED_SET))


def _reach(term: Term, left: str, right: str) -> _Reach:
    if term.branches and regex.fullmatch(_PLAIN_GROUP, term.source):
        branches = [_reach_of_branch(branch, left, right) for branch in term.branches]
        ends, begins, crosses = map(any, zip(*branches, strict=True))
    elif term.source in _END_ANCHORS:
        ends, begins, crosses = False, True, left == "\n"
    elif regex.fullmatch(_ONE_CHARACTER, term.source):
        ends, begins, crosses = _may_match(term.source, left), _may_match(term.source, right), False
    elif term.source in LOOKBEHINDS and _overlooks(term, left):
        ends, begins, crosses = False, False, False
    else:  # such as "^", which would see that the text was cut
        ends, begins, crosses = True, True, True

    if term.source in LOOKAHEADS:
        ends = False  # it gives back all that it took
    comes_again = term.repeat != "" and not term.repeat.startswith("?")
    return _Reach(ends, begins, crosses or (comes_again and ends and begins))


def _overlooks(lookbehind: Term, left: str) -> bool:
    """Whether it looks for one character, and so cannot tell `left` from the start of a text."""
    match lookbehind.branches:
        case [[Term(source, (), "")]] if source not in _END_ANCHORS:
            return bool(regex.fullmatch(_ONE_CHARACTER, source)) and not _may_match(source, left)
    return False


def _reach_of_branch(branch: tuple[Term, ...], left: str, right: str) -> _Reach:
    ends = begins = crosses = False
    at_start = True
    for term in branch:
        reach = _reach(term, left, right)
        crosses = crosses or reach.crosses or (ends and reach.begins_with_right)
        begins = begins or (at_start and reach.begins_with_right)
        ends = reach.ends_with_left or (ends and term.can_be_empty)
        at_start = at_start and term.can_be_empty
    return _Reach(ends, begins, crosses)


@lru_cache(maxsize=4096)
def _may_match(source: str, character: str) -> bool:
    """Under any flags. Where case is ignored, "ß" is also "ss"."""
    if source == ".":
        return True
    either_way = Pattern(f"{source}|(?i:{source})", is_regex=True)
    return bool(either_way.find(character + character.casefold()))
