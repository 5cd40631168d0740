"""The teacher's file: an assignment, and the key without which nothing marks it.

An `Assignment` holds only the key's hash, so nothing that is made from one can give the key away.
The hash decides the questions too, so whoever swaps in a key of their own marks other questions.
"""

import secrets

from bpe.errors import TokenizerError
from bpe.inputs.files import File
from bpe.lessons.practice.homework import documents
from bpe.lessons.practice.homework.assignment import Assignment, hash_of, read_assignment
from bpe.messages import Message

_NOTE = "For the teacher only. Keep this file: nothing else can mark this assignment."


def new_key() -> str:
    return secrets.token_hex(16)


def teachers_file(assignment: Assignment, key: str) -> bytes:
    return assignment.text(note=_NOTE, key=key).encode()


def key_in(file: File) -> str:
    """The key in an assignment's file, if it has one."""
    return str(documents.fields_of(file, documents.ASSIGNMENT).get("key") or "")


def read_for_marking(file: File) -> Assignment:
    """The assignment, if the file holds its key. Version 1 has no key, and needs none."""
    assignment = read_assignment(file)
    if not assignment.key_hash:
        return assignment
    if not (key := key_in(file)):
        raise TokenizerError(
            Message(
                "{file} is a student's copy of assignment {code}, and has no key to mark with. "
                "Use the teacher's file, which was saved when the homework was set.",
                file=file.name,
                code=assignment.code,
            )
        )
    if hash_of(key) != assignment.key_hash:
        raise TokenizerError(
            Message(
                "The key in {file} is not the key of assignment {code}. Use the teacher's file as "
                "it was saved.",
                file=file.name,
                code=assignment.code,
            )
        )
    return assignment
