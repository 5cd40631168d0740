"""The keys of the Vocabulary page."""

from bpe.course.keys import Key
from bpe.course.values import OneOf, Text, Whole
from bpe.messages import Message

QUERY = Key("query", Message("what to search for"), Text(), "token")
TOKEN = Key("token", "the ID of the token to look closer at", OneOf())
FIRST = Key("first", "the rank from which merges are listed", Whole(1), 1)
