"""The keys of the playground."""

from bpe import limits
from bpe.course.keys import Key, encoding_key
from bpe.course.values import Files, Flag, Text
from bpe.inputs import as_read
from bpe.messages import Message

_EXAMPLE = """\
Tokenization is unbelievably fiddly: 12345 + 678 = 13023.

def greet(name):
    if name:
        return f"Olá, {name}! 你好 👋"
"""
_EXCHANGES = 4

TEXT = Key("text", Message("the text"), Text(), _EXAMPLE)

SYSTEM = Key("system", Message("the system message"), Text(), "Be brief.")
TURNS = {
    (role, number): Key(
        f"{role}_{number}",
        Message("the user's message number {number}", number=number)
        if role == "user"
        else Message("the assistant's message number {number}", number=number),
        Text(),
        "Hi!" if (role, number) == ("user", 1) else "",
    )
    for number in range(1, _EXCHANGES + 1)
    for role in ("user", "assistant")
}
CUE = Key("cue", "whether the chat ends with the assistant's cue", Flag())

ENCODING = encoding_key("documents_encoding", "your documents")
_DOCUMENTS = Files(limits.CORPUS_BYTES, as_read.documents, ENCODING.name)
DOCUMENTS = Key("documents", Message("your documents"), _DOCUMENTS, ())
