"""Translations as someone types them: a language, a colon and a sentence on each line."""

import re

from bpe.errors import TokenizerError, quoted
from bpe.inputs.files import unify_line_ends
from bpe.languages.names import find_tag
from bpe.languages.texts import Texts

_LINE = re.compile(r"([^:：]{1,40})[:：](.*)")
_EXAMPLE = '"Portuguese: Bom dia."'


def parse_typed(text: str) -> Texts:
    """An empty line starts a new passage, and so does a language that comes again.

    >>> parse_typed("English: Hello\\npt: Olá\\nEnglish: Bye").passages
    {'en': ['Hello', 'Bye'], 'pt': ['Olá', '']}
    """
    groups: list[dict[str, str]] = [{}]
    notes = {}
    for number, line in enumerate(map(str.strip, unify_line_ends(text).split("\n")), start=1):
        if not line:
            groups.append({})
            continue
        if not (match := _LINE.fullmatch(line)):
            raise TokenizerError(
                f"Line {number}: {quoted(line)} names no language. Write it as in {_EXAMPLE}"
            )
        label = match[1].strip()
        if not (tag := find_tag(label)):
            tag = label
            notes[tag] = f"{quoted(label)} was taken for the name of a language."
        if tag in groups[-1]:
            groups.append({})
        groups[-1][tag] = match[2].strip()
    tags = dict.fromkeys(tag for group in groups for tag in group)
    if len(tags) < 2:
        raise TokenizerError(
            f"A comparison needs two languages. Give each a line, as in {_EXAMPLE}"
        )
    passages = {tag: [group.get(tag, "") for group in groups if group] for tag in tags}
    return Texts(passages, tuple(notes.values()))
