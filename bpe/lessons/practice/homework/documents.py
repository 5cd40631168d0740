"""What the assignment file and the submission file share: JSON with a format and a version.

Both are promises: every version of each must open in every later release.
"""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from bpe.errors import TokenizerError, quoted
from bpe.inputs.files import File, decode
from bpe.messages import Message

MOST_BYTES = 200_000  # many times the largest that BPE Lab writes
ASSIGNMENT, SUBMISSION = "bpe-lab-assignment", "bpe-lab-submission"
_NEWEST = {ASSIGNMENT: 2, SUBMISSION: 1}


class DamagedError(TokenizerError):
    """A file of the right kind, which cannot be read."""


def written(format: str, version: int, fields: Mapping[str, object]) -> str:
    """A line for each field. It is all ASCII, so saving it in another encoding changes nothing."""
    document = {"format": format, "version": version, **fields}
    lines = (f'  "{name}": {json.dumps(value)}' for name, value in document.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def fields_of(file: File, format: str) -> dict[str, Any]:
    """The fields of a file in a format. A refusal leaves it to the caller to name the file."""
    if not file.data.strip():
        raise DamagedError(Message("It is empty. Ask for a new copy.", "of a file"))
    text = ""
    if len(file.data) <= MOST_BYTES:
        with suppress(TokenizerError):
            text = decode(file, "cp1252")  # as an editor on Windows may have saved it
    if format not in text:
        raise TokenizerError(_wrong_kind(text, format))
    try:
        document = json.loads(text)
    except (ValueError, RecursionError):
        raise DamagedError(
            Message("It was cut short or edited. Ask for a new copy.", "of a file")
        ) from None
    if not isinstance(document, dict) or document.get("format") != format:
        raise TokenizerError(_wrong_kind(text, format))
    if "version" not in document:
        raise DamagedError(
            Message("It has no version, so it was edited. Ask for a new copy.", "of a file")
        )
    for version in range(1, _NEWEST[format] + 1):
        if document["version"] in (version, str(version)):
            return document | {"version": version}
    raise TokenizerError(
        Message(
            "It has version {version}, and the newest that this BPE Lab reads is {newest}. Update "
            "BPE Lab to open it.",
            "of a file",
            version=quoted(str(document["version"])),
            newest=_NEWEST[format],
        )
    )


def _wrong_kind(text: str, wanted: str) -> Message:
    if wanted == SUBMISSION:
        if ASSIGNMENT in text:
            return Message("It is an assignment file, and holds no answers.")
        return Message("It is not a homework file from BPE Lab.")
    if SUBMISSION in text:
        return Message("It holds a student's answers. Use the assignment's own file.", "of a file")
    return Message("It is not an assignment file. Those come from Homework, on the Practice page.")
