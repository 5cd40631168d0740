"""The fields of a SentencePiece file that decide its IDs. The file is a protocol buffer.

Such a file holds numbered fields and no names, so its reader must be told what each number means.
"""

from enum import IntEnum
from functools import cache
from typing import Any, NamedTuple

from bpe.errors import TokenizerError
from bpe.formats.refusals import incomplete
from bpe.messages import Message


class PieceKind(IntEnum):
    """What an entry of the vocabulary is for."""

    NORMAL = 1
    UNKNOWN = 2
    CONTROL = 3  # such as "</s>": no text gives it
    USER_DEFINED = 4  # found whole in any text
    UNUSED = 5
    BYTE = 6


class _Field(NamedTuple):
    number: int
    name: str
    type: str  # one of protobuf's, or one of the messages below
    default: str | None = None
    repeated: bool = False


_MESSAGES = {
    "Model": [
        _Field(1, "pieces", "Piece", repeated=True),
        _Field(2, "trainer", "Trainer"),
        _Field(3, "normalizer", "Normalizer"),
        _Field(5, "denormalizer", "Normalizer"),
    ],
    "Piece": [
        _Field(1, "symbol", "bytes"),
        _Field(2, "score", "float"),
        _Field(3, "kind", "int32", default="1"),
    ],
    "Trainer": [
        _Field(3, "model_type", "int32", default="1"),
        _Field(24, "treat_whitespace_as_suffix", "bool"),
        _Field(35, "byte_fallback", "bool"),
    ],
    "Normalizer": [
        _Field(2, "table", "bytes"),
        _Field(3, "add_dummy_prefix", "bool", default="true"),
        _Field(4, "remove_extra_whitespaces", "bool", default="true"),
        _Field(5, "escape_whitespaces", "bool", default="true"),
    ],
}


def parse(data: bytes) -> Any:
    """The file as an object with the fields of "Model"."""
    from google.protobuf.message import DecodeError

    try:
        message = _model_class().FromString(data)
    except DecodeError:
        raise damaged(
            Message("It is cut short, or was changed as if it were text.", "about a file")
        ) from None
    if not message.HasField("normalizer"):  # the settings come after the vocabulary
        raise damaged(Message("It ends before its settings.", "about a file"))
    return message


def damaged(cause: Message) -> TokenizerError:
    return incomplete(Message("This SentencePiece model is damaged."), cause)


@cache
def _model_class() -> Any:
    """protobuf is imported only here, since no other format needs it."""
    from google.protobuf import descriptor_pb2, descriptor_pool, message_factory

    described = descriptor_pb2.FieldDescriptorProto
    schema = descriptor_pb2.FileDescriptorProto(name="sentencepiece")
    for name, fields in _MESSAGES.items():
        message = schema.message_type.add(name=name)
        for field in fields:
            is_message = field.type in _MESSAGES
            message.field.add(
                name=field.name,
                number=field.number,
                label="LABEL_REPEATED" if field.repeated else "LABEL_OPTIONAL",
                type=described.TYPE_MESSAGE if is_message else f"TYPE_{field.type.upper()}",
                type_name=f".{field.type}" if is_message else None,
                default_value=field.default,
            )
    pool = descriptor_pool.DescriptorPool()
    pool.Add(schema)
    return message_factory.GetMessageClass(pool.FindMessageTypeByName("Model"))
