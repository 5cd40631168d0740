"""The keys of the WordPiece page."""

from bpe.course.keys import Key, Scope
from bpe.course.values import Text
from bpe.messages import Message

TEXT = Key("text", Message("the text for longest match"), Text(), scope=Scope.PAGE_AND_CORPUS)
