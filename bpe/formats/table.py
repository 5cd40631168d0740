"""The table of formats, which serves loading, saving, the command and the menus."""

from bpe.formats import bpe_lab, gpt2, minbpe, subword_nmt, tiktoken, vocab_txt
from bpe.formats.sentencepiece import model_file as sentencepiece
from bpe.formats.tokenizer_json import document as tokenizer_json
from bpe.messages import listed

# In the order of the menus. The last two take almost any lines, so a new format goes above them.
_TABLE = (
    tokenizer_json.FORMAT,
    gpt2.FORMAT,
    tiktoken.FORMAT,
    bpe_lab.FORMAT,
    sentencepiece.FORMAT,
    minbpe.FORMAT,
    vocab_txt.FORMAT,
    subword_nmt.FORMAT,
)
FORMATS = {format.name: format for format in _TABLE}
WRITABLE = {format.name: format for format in _TABLE if format.write}
# Where files of several formats lie together, one that leaves nothing to assume is the best.
# SentencePiece's comes last, since a model that has a second vocabulary takes its IDs from that.
BEST_FIRST = sorted(_TABLE, key=lambda format: (format.binary, not format.records_split))

READABLE = listed([format.listed_as or format.label for format in _TABLE], "or")


def format_for(path: str) -> str:
    """The writable format that a file's name suggests. The longest ending that fits decides.

    >>> format_for("mine.tiktoken"), format_for("mine.bpe-lab.json"), format_for("mine")
    ('tiktoken', 'bpe-lab', 'tokenizer.json')
    """
    names = {ending: name for name, format in WRITABLE.items() for ending in format.endings}
    fitting = [ending for ending in names if path.endswith(ending)]
    return names[max(fitting, key=len)] if fitting else "tokenizer.json"
