"""The keys of the Compare page."""

from bpe.course.keys import Key
from bpe.course.labels import TOKENIZER_LABELS
from bpe.course.values import Flag, OneOf, Text
from bpe.lessons.compare.oddities import ODDITIES

_BY_LABEL = {label: name for name, label in TOKENIZER_LABELS.items()}  # as version 1 wrote them

TEXT = Key("text", "the text", Text(), "O Brasil é gigante pela própria natureza.")
TEMPLATE = Key("template", "whether each model's frame is added", Flag(), False)
TABLE = Key("table", "the tokenizer whose tokens are listed", OneOf(), older=_BY_LABEL)
MESSAGE = Key("message", "the text to decode wrongly", Text(), "The cat sat on the mat.")
WRITER = Key("writer", "the tokenizer that encodes it", OneOf(), older=_BY_LABEL)
READER = Key("reader", "the tokenizer that decodes it", OneOf(), older=_BY_LABEL)
ODD = Key("odd", "the odd case", OneOf({name: odd.title for name, odd in ODDITIES.items()}))
ODD_TEXTS = {
    name: Key(f"odd_{name}", f"the text of the case “{odd.title}”", Text(), odd.text)
    for name, odd in ODDITIES.items()
}
