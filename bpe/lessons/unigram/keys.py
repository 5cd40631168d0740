"""The keys of the Unigram page."""

from bpe.course.keys import Key, Scope
from bpe.course.values import Text, Whole
from bpe.messages import Message

TEXT = Key("text", Message("the word of the lattice"), Text(), scope=Scope.PAGE_AND_CORPUS)
SIZE = Key("size", "the size at which all three compare", Whole(1), scope=Scope.PAGE_AND_CORPUS)
