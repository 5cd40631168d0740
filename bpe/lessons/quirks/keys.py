"""The keys of the page Why models stumble."""

from bpe.course.keys import Key
from bpe.course.values import OneOf, Text
from bpe.lessons.quirks.examples import EXAMPLES

_TITLES = {name: example.title for name, example in EXAMPLES.items()}

EXAMPLE = Key("example", "the example, among those of the section", OneOf(_TITLES))
TEXT = Key("text", "the first text", Text())
OTHER = Key("other", "the second text", Text())
