"""Files that are saved beside a tokenizer, and look like one, but cannot encode a text."""

import re

from bpe.formats.config.files import is_config
from bpe.inputs.files import File
from bpe.messages import Message

_START = 2000  # bytes, which are enough to tell
_SCORED_PIECE = re.compile(r"[^\t]+\t-?\d+(\.\d+)?(e[-+]\d+)?")
_COUNTED_TOKEN = re.compile(r"\S+(?<!==) \d+")  # "AA== 0" is a rank


def why_no_tokenizer(file: File) -> Message | None:
    """If it is such a file, a message that says what to load in its place.

    >>> print(why_no_tokenizer(File("vocab.txt", b"the 90\\nun@@ 7\\n")))
    vocab.txt only counts tokens. Load the BPE codes that were saved with it.
    """
    if is_config(file):
        return Message(
            "{file} is a config, but not a tokenizer. Load it with its vocabulary.", file=file.name
        )
    lines = _first_lines(file)
    if not lines:
        return None
    if lines[0] == r"[\u0000] 0":
        return Message(
            "{file} only shows a minbpe model's tokens. Load the .model file that was saved with "
            "it.",
            file=file.name,
        )
    is_scored = all(map(_SCORED_PIECE.fullmatch, lines))
    if is_scored and any(line.startswith(("<unk>\t", "[UNK]\t", "▁")) for line in lines):
        return Message(
            "{file} only lists a SentencePiece model's pieces. Load the .model file that was "
            "saved with it.",
            file=file.name,
        )
    is_named_so = re.search(r"(vocab|dict)(?!.*\.(bpe|tiktoken)$)", file.name.lower())
    if is_named_so and "codes" not in file.name and all(map(_COUNTED_TOKEN.fullmatch, lines)):
        return Message(
            "{file} only counts tokens. Load the BPE codes that were saved with it.", file=file.name
        )
    return None


def _first_lines(file: File) -> list[str]:
    lines = file.data[:_START].decode("utf-8-sig", errors="ignore").splitlines()
    whole = lines[:-1] if len(file.data) > _START else lines
    return [line for line in whole[:20] if line]
