"""How much input is accepted. Each limit is checked before the work that it guards."""

from bpe.errors import TokenizerError
from bpe.messages import Message, Wording, number

MB = 2**20

CORPUS_BYTES = 32 * MB
UNPACKED_BYTES = 64 * MB  # of one workbook, Word document, PDF or Parquet file
DISTINCT_WORD_CHARACTERS = 32 * MB  # in all, of a corpus that is read as a stream
UNCUT_CHARACTERS = 2_000_000  # that wait for a safe place to cut, while a stream is encoded
MERGES = 100_000
VOCABULARY_LETTERS = 16_000_000  # in all the tokens of a run that is saved or listed
TEXT_BYTES = 2 * MB  # of text to encode in the app; the Python interface has no such limit
FIELD_BYTES = 11 * MB  # in a page's fields. They may be sent twice, and Streamlit allows 25 MB
SPECIAL_TOKENS_LENGTH = 50_000  # characters, as typed in the app
TOKENIZER_FILE_BYTES = 64 * MB
LESSON_FILE_BYTES = 192 * MB  # the largest corpus and tokenizer together, in base64
STOPS = 99  # in one lesson
WEB_PAGE_BYTES = 20 * MB  # of a saved lesson; course sites often take no larger file
LINK_LENGTH = 16_000  # characters; servers refuse much longer addresses
WORD_COUNT = 10**12  # so that a corpus's length stays exact in 64 bits


def check_size(what: Wording, size: int, limit: int) -> None:
    """Refuse `size` bytes when that is past `limit`. `what` is the name of a file or a text."""
    if size <= limit:
        return
    if round(size / MB, 1) == limit // MB:  # rounded, it would seem to be within the limit
        message = Message(
            "{what} is more than {limit} MB, and the limit is {limit} MB. Use a smaller one.",
            what=what,
            limit=limit // MB,
        )
    else:
        message = Message(
            "{what} is {size} MB, and the limit is {limit} MB. Use a smaller one.",
            what=what,
            size=number(size / MB, 1),
            limit=limit // MB,
        )
    raise TokenizerError(message)


def check_unpacked(what: Wording, size: int) -> None:
    if size > UNPACKED_BYTES:
        raise TokenizerError(
            Message(
                "{what} is more than {limit} MB once unpacked, which is the limit. Use a smaller "
                "one.",
                what=what,
                limit=UNPACKED_BYTES // MB,
            )
        )
