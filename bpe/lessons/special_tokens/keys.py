"""The keys of the Special tokens page."""

from bpe.course.keys import Key
from bpe.course.values import OneOf, Text, Whole
from bpe.messages import Message

SENTENCES = Key(
    "sentences", Message("the batch"), Text(), "the cat sat on the warm mat\nthe dog ran\nhello"
)
PADDING = Key(
    "padding",
    "the side to pad",
    OneOf(
        {
            "right": Message("Right", "the side on which rows are padded"),
            "left": Message("Left", "the side on which rows are padded"),
        }
    ),
    "right",
)
LONGEST = Key("longest", "the most tokens in a row", Whole(2, 100))
SOURCE = Key("source", Message("the sentence to translate"), Text(), "the cat sat")
TARGET = Key("target", Message("the translation of the sentence"), Text(), "le chat s'est assis")
FIRST = Key("first", Message("the first sentence in a real frame"), Text(), "The cat <mask> here.")
SECOND = Key("second", Message("the second sentence in a real frame"), Text(), "It purrs.")
TYPED = Key("typed", Message("a text that spells a special token"), Text(), "Bye<|endoftext|>Hi")
RARE = Key("rare", Message("a text with rare characters"), Text(), "DNA 🧬 ሰላም")
