"""The keys of the Compare page."""

from bpe.course.keys import Key
from bpe.course.values import Flag, OneOf, Text
from bpe.lessons.compare.oddities import ODDITIES
from bpe.messages import Message

# Early links named a tokenizer by its label. These are their spellings, whatever the menus now say.
_OLD_VALUES = {
    "Your BPE": "own",
    "Your WordPiece": "own-wordpiece",
    "Your Unigram": "own-unigram",
    "Small English BPE": "english",
    "GPT-2": "gpt2",
    "RoBERTa": "roberta",
    "GPT-1": "gpt1",
    "BERT": "bert",
    "Multilingual BERT": "mbert",
    "T5": "t5",
    "XLM-RoBERTa": "xlm-roberta",
    "SmolLM2": "smollm2",
    "GPT-4 (cl100k)": "cl100k",
    "GPT-4o (o200k)": "o200k",
    "Your file": "file",
    "Your repository": "repository",
}

TEXT = Key("text", Message("the text"), Text(), "O Brasil é gigante pela própria natureza.")
TEMPLATE = Key("template", "whether each model's frame is added", Flag(), False)
TABLE = Key("table", "the tokenizer whose tokens are listed", OneOf(), older=_OLD_VALUES)
MESSAGE = Key("message", Message("the text to decode wrongly"), Text(), "The cat sat on the mat.")
WRITER = Key("writer", "the tokenizer that encodes it", OneOf(), older=_OLD_VALUES)
READER = Key("reader", "the tokenizer that decodes it", OneOf(), older=_OLD_VALUES)
ODD = Key("odd", "the odd case", OneOf({name: odd.title for name, odd in ODDITIES.items()}))
ODD_TEXTS = {
    name: Key(
        f"odd_{name}", Message("the text of the case “{title}”", title=odd.title), Text(), odd.text
    )
    for name, odd in ODDITIES.items()
}
