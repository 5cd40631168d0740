"""The keys of the Encode page."""

from bpe.course.keys import Key
from bpe.course.values import OneOf, Text, Whole
from bpe.messages import Message

WINDOW = Key("window", "where the part of a long text that is drawn begins", Whole(), 0)
WORD = Key("word", "the word whose merge tree is drawn", OneOf(), public="")
IDS = Key("ids", Message("the IDs to decode"), Text(), "")
