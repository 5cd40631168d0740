"""An assignment, its file, and the questions that it gives each student.

All that decides a question is part of its version, and tests/cases pins it. To ask better
questions, add a version. Version 2 adds the hash of a key: see teachers_file.py.

The file is JSON, with the format "bpe-lab-assignment", a version, and the fields of `Assignment`.
Other fields are ignored. Only the teacher's file also has `key`, which is 128 random bits in hex,
and a `note`. `key_hash` is the key's SHA-256. A word has 2 to 12 characters.

Every choice in a question comes from SHA-256 of the assignment, the student's name and the
question's number. So nothing depends on a preset, a download, Python's `random` or the machine's
edition of Unicode.
"""

import json
import re
from dataclasses import asdict, dataclass
from functools import cached_property
from hashlib import sha256
from typing import Any

from bpe.core.alphabet import well_formed
from bpe.errors import TokenizerError
from bpe.inputs.files import File
from bpe.inputs.places import within
from bpe.lessons.practice.homework import documents
from bpe.lessons.practice.homework.names import identity, tidied
from bpe.lessons.practice.material import FAMILIES, LEVELS, LONGEST_WORD, Pool, SmallCorpus
from bpe.lessons.practice.quiz.question import Question
from bpe.lessons.practice.quiz.questions import TOPICS, best_of
from bpe.lessons.practice.quiz.worksheets import MOST_QUESTIONS
from bpe.lessons.practice.rng import Rng, hashed
from bpe.messages import Message

Families = tuple[tuple[str, ...], ...]  # a question takes its words from one family

MOST_WORDS = 100  # in a family; with no more, any corpus fits in a link
LONGEST_TITLE = 80
_DRAWS = 12  # fewer than in practice, as marking a class makes them all again


@dataclass(frozen=True)
class Assignment:
    title: str
    level: str
    topics: tuple[str, ...]  # one for each question
    own_words: bool  # from the teacher's corpus, so that no example of ours is mixed in
    words: Families
    key_hash: str  # of the key that marks it; version 1 has none

    @property
    def code(self) -> str:
        """A short name for all of it. Any change gives another code, and other questions."""
        return self._seed[:8]

    def questions(self, student: str) -> list[Question]:
        asked: list[Question] = []
        for number, topic in enumerate(self.topics, 1):
            rng = hashed(self._seed, identity(student), number)
            asked.append(best_of((self._draw(topic, rng) for _ in range(_DRAWS)), asked))
        return asked

    def text(self, **more: str) -> str:
        """As the class's link and the students' copy hold it."""
        fields = more | asdict(self)
        if self.key_hash:
            return documents.written(documents.ASSIGNMENT, 2, fields)
        del fields["key_hash"]
        return documents.written(documents.ASSIGNMENT, 1, fields)

    @cached_property
    def _seed(self) -> str:
        """Version 2 keeps the whole hash, since a key of one's own could be found for a code."""
        contents = [self.title, self.level, self.topics, self.own_words, self.words]
        if self.key_hash:
            return hash_of(json.dumps([*contents, self.key_hash])).upper()
        return hash_of(json.dumps(contents))[:8].upper()

    def _draw(self, topic: str, rng: Rng) -> Question:
        level, others = LEVELS[self.level], list(rng.pick(self.words))
        words: dict[str, int] = {}
        while others and len(words) < level.words:
            word = others.pop(rng.between(0, len(others) - 1))
            words[word] = rng.between(1, 9)
        material = SmallCorpus(words, tuple(others), generated=not self.own_words, verbatim=True)
        return TOPICS[topic].make(material, rng, level)


def new_assignment(
    title: str, level: str, topics: list[str], length: int, pool: Pool | None = None, *, key: str
) -> Assignment:
    """The topics take turns. Of a corpus, the most frequent words are kept.

    >>> new_assignment("Week 1", "easy", ["count", "bytes"], 3, key="secret").topics
    ('count', 'bytes', 'count')
    """
    if not topics:
        raise TokenizerError(Message("There is no topic to ask about. Choose at least one."))
    words = tuple(tuple(family.split()) for family in FAMILIES)
    if pool:
        words = (tuple(sorted(pool, key=pool.__getitem__, reverse=True)[:MOST_WORDS]),)
    in_turn = tuple(topics[index % len(topics)] for index in range(length))
    title = tidied(title[:LONGEST_TITLE]) or "Homework"
    return Assignment(title, level, in_turn, bool(pool), words, hash_of(key))


def hash_of(text: str) -> str:
    return sha256(well_formed(text).encode()).hexdigest()


def read_assignment(file: File) -> Assignment:
    """What students may see of it. A teacher's key is left behind."""
    with within(file.name):
        return _checked(documents.fields_of(file, documents.ASSIGNMENT))


def file_name(*parts: str) -> str:
    """A name for a download that any system takes.

    >>> file_name("Week 3: BPE", "Ana Silva")
    'Week-3-BPE-Ana-Silva.json'
    """
    words = re.findall(r"""[^\s<>:"/\\|?*.,'#%&]+""", " ".join(part[:30] for part in parts))
    return "-".join(words) + ".json"


def _checked(fields: dict[str, Any]) -> Assignment:
    title, level, topics, own_words, words = map(
        fields.get, ("title", "level", "topics", "own_words", "words")
    )
    if not isinstance(title, str) or not 0 < len(title) <= LONGEST_TITLE or title != tidied(title):
        raise _unreadable("title")
    if not isinstance(level, str) or level not in LEVELS:
        raise _unreadable("level")
    if not isinstance(topics, list) or not 0 < len(topics) <= MOST_QUESTIONS:
        raise _unreadable("topics")
    if not all(isinstance(topic, str) and topic in TOPICS for topic in topics):
        raise _unreadable("topics")
    if not isinstance(own_words, bool):
        raise _unreadable("own_words")
    if not isinstance(words, list) or not words or not all(map(_is_family, words)):
        raise _unreadable("words")
    key_hash = "" if fields["version"] == 1 else str(fields.get("key_hash"))
    if fields["version"] > 1 and not re.fullmatch("[0-9a-f]{64}", key_hash):
        raise _unreadable("key_hash")
    return Assignment(title, level, tuple(topics), own_words, tuple(map(tuple, words)), key_hash)


def _is_family(words: object) -> bool:
    return isinstance(words, list) and 0 < len(words) <= MOST_WORDS and all(map(_is_word, words))


def _is_word(word: object) -> bool:
    return isinstance(word, str) and 2 <= len(word) <= LONGEST_WORD and word == well_formed(word)


def _unreadable(field: str) -> TokenizerError:
    return TokenizerError(
        Message(
            'Its "{field}" is missing or was edited. Use the file as it was saved.',
            "of a file",
            field=field,
        )
    )
