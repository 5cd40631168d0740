"""Translations as someone types them: a language, a colon and a sentence on each line."""

import re

from bpe.errors import TokenizerError, quoted
from bpe.inputs.files import unify_line_ends
from bpe.inputs.places import ProblemAt
from bpe.languages.names import find_tag, is_remark
from bpe.languages.texts import Texts
from bpe.messages import Message

_LINE = re.compile(r"([^:：]{1,40})[:：](.*)")
_MATCHED_IN_ORDER = Message(
    "The sentences were matched in order, whatever the empty lines between them: "
    "the first in each language, then the second, and so on."
)


def parse_typed(text: str) -> Texts:
    """An empty line starts a new passage, and so does a language that comes again.

    Where that would part sentences that plainly belong together, they are matched in order.

    >>> parse_typed("English: Hello\\npt: Olá\\nEnglish: Bye").passages
    {'en': ['Hello', 'Bye'], 'pt': ['Olá', '']}
    """
    groups, notes = _read_groups(text)
    typed = [tag for group in groups for tag in group]
    tags = list(dict.fromkeys(typed))
    if len(tags) < 2:
        raise TokenizerError(
            Message(
                'A comparison needs two languages. Give each a line, as in "Portuguese: Bom dia."'
            )
        )
    has_gaps = any(len(group) < len(tags) for group in groups)
    if has_gaps and _is_regular(typed, tags):
        passages = {tag: [group[tag] for group in groups if tag in group] for tag in tags}
        return Texts(passages, (*notes, _MATCHED_IN_ORDER))
    if all(len(group) == 1 for group in groups):
        raise TokenizerError(
            Message(
                "An empty line starts a new passage, so no passage here has two languages. "
                "Put a sentence and its translations together, with no empty line between them."
            )
        )
    return Texts({tag: [group.get(tag, "") for group in groups] for tag in tags}, tuple(notes))


def _read_groups(text: str) -> tuple[list[dict[str, str]], list[Message]]:
    """The lines that stand together, by language, and a note on each label that is not known."""
    groups: list[dict[str, str]] = [{}]
    notes = {}
    for number, line in enumerate(map(str.strip, unify_line_ends(text).split("\n")), start=1):
        if not line:
            groups.append({})
            continue
        if not (match := _LINE.fullmatch(line)):
            raise ProblemAt(
                number,
                Message(
                    '{text} names no language. Write it as in "Portuguese: Bom dia."',
                    text=quoted(line),
                ),
            )
        label = match[1].strip()
        if is_remark(label):
            notes[label] = Message(
                "{label} labels a remark, so its lines are left out.", label=quoted(label)
            )
            continue
        if not (tag := find_tag(label)):
            tag = label
            notes[tag] = Message(
                "{label} names no known language, and keeps its name.", label=quoted(label)
            )
        if tag in groups[-1]:
            groups.append({})
        groups[-1][tag] = match[2].strip()
    return [group for group in groups if group], list(notes.values())


def _is_regular(typed: list[str], tags: list[str]) -> bool:
    """Whether the languages take turns (en pt en pt), or come in equal blocks (en en pt pt)."""
    times = len(typed) // len(tags)
    in_turns = tags * times
    in_blocks = [tag for tag in tags for _ in range(times)]
    return typed in (in_turns, in_blocks)
