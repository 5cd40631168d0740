"""The keys of the page Why models stumble."""

from bpe.course import keys as shared
from bpe.course.keys import Key
from bpe.course.state import State
from bpe.course.values import OneOf, Text
from bpe.lessons.quirks.examples import EXAMPLES, SECTIONS
from bpe.messages import Message

_TITLES = {name: example.title for name, example in EXAMPLES.items()}

EXAMPLE = Key("example", "the example, among those of the section", OneOf(_TITLES))


def _example_shown(state: State) -> str:
    section = state.get(shared.SECTION, next(iter(SECTIONS)), OneOf(dict.fromkeys(SECTIONS, "")))
    examples = SECTIONS[section].examples
    return state.get(EXAMPLE, next(iter(examples)), OneOf(dict.fromkeys(examples, "")))


# Each example keeps the texts that were typed into it.
TEXT = Key("text", Message("the first text"), Text(), kept_for=_example_shown)
OTHER = Key("other", Message("the second text"), Text(), kept_for=_example_shown)
