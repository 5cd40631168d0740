"""The keys of the Bytes page."""

from bpe.course.keys import Key, Scope
from bpe.course.values import Text
from bpe.messages import Message

TEXT = Key("text", Message("the text"), Text(), "Olá, 東京 😀")
WORD = Key("word", Message("the word to try with a space and without"), Text(), "casa")
UNSEEN = Key(
    "unseen", Message("the text for characters against bytes"), Text(), scope=Scope.PAGE_AND_CORPUS
)
