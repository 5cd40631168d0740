"""The keys of the Special tokens page."""

from bpe.course.keys import Key
from bpe.course.values import OneOf, Text, Whole

SENTENCES = Key("sentences", "the batch", Text(), "the cat sat on the warm mat\nthe dog ran\nhello")
PADDING = Key("padding", "the side to pad", OneOf({"right": "Right", "left": "Left"}), "right")
LONGEST = Key("longest", "the most tokens in a row", Whole(2, 100))
SOURCE = Key("source", "the sentence to translate", Text(), "the cat sat")
TARGET = Key("target", "its translation", Text(), "le chat s'est assis")
FIRST = Key("first", "the first sentence in a real frame", Text(), "The cat <mask> here.")
SECOND = Key("second", "the second", Text(), "It purrs.")
TYPED = Key("typed", "a text that spells a special token", Text(), "Bye<|endoftext|>Hi")
RARE = Key("rare", "a text with rare characters", Text(), "DNA 🧬 ሰላም")
