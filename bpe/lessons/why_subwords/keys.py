"""The keys of the start page."""

from bpe.course.keys import Key, Scope
from bpe.course.values import OneOf, Text, Whole
from bpe.messages import Message

TEXT = Key("text", Message("the sentence"), Text(), scope=Scope.PAGE_AND_CORPUS)
LEVEL = Key("level", "the number of merges, or `words`", OneOf(), scope=Scope.PAGE_AND_CORPUS)
RELATED = Key("related", Message("some related words"), Text(), scope=Scope.PAGE_AND_CORPUS)
WIDTH = Key("width", "how many numbers a vector has", Whole(1, 100_000), 768)
