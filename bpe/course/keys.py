"""The keys that pages share. A page declares its own in its `keys.py`.

A key's name is in links and lesson files, so it never changes. docs/links.md is written from these.
"""

import sys
from collections.abc import Iterable
from dataclasses import replace
from types import ModuleType
from typing import Any, TypeVar

from bpe import limits
from bpe.catalog.named import CATALOG
from bpe.course.key_types import Key as Key
from bpe.course.key_types import Scope as Scope
from bpe.course.key_types import Setting
from bpe.course.labels import GATED, REPOSITORIES, TOKENIZER_LABELS, UPLOADS
from bpe.course.presets import PASSAGE_LANGUAGES, PRESETS
from bpe.course.values import Files, Flag, OneOf, SomeOf, Stored, Text, Uploads, ValueType, Whole
from bpe.formats.table import WRITABLE
from bpe.inputs import as_read
from bpe.inputs.encodings import ENCODINGS, is_encoding
from bpe.messages import LANGUAGES, Message, Wording

T = TypeVar("T")


def declared(module: ModuleType) -> dict[str, Key[Any]]:
    """The keys of a module by name, those that it keeps in a dict included."""
    found = {}
    for value in vars(module).values():
        for key in value.values() if isinstance(value, dict) else [value]:
            if isinstance(key, Key):
                found[key.name] = key
    return found


def shared() -> dict[str, Key[Any]]:
    return declared(sys.modules[__name__])


class _Encoding(OneOf):
    """The menu has the usual encodings, and a link may name any."""

    def expected(self) -> Message:
        return Message("“auto”, or the name of an encoding, such as cp1252 or koi8-r")

    def parse(self, stored: Stored) -> str:
        return stored if isinstance(stored, str) and is_encoding(stored) else super().parse(stored)


def encoding_key(name: str, of: str, scope: Scope = Scope.PAGE) -> Key[str]:
    options = _Encoding({"auto": Message("Detect it", "a file's encoding"), **ENCODINGS})
    return Key(name, f"the encoding of {of}", options, "auto", scope)


def _of_corpus(name: str, about: Wording, type: ValueType[T], default: T | None = None) -> Key[T]:
    return Key(name, about, type, default, Scope.CORPUS)


def _of_file(setting: Setting[str]) -> Key[str]:
    options = OneOf({"auto": Message("As the file shows"), **setting.options})
    about = f"the {setting.name} of your tokenizer"
    return Key(f"file_{setting.name}", about, options, "auto", Scope.APP)


def _for_each(places: Iterable[str], first: Key[T]) -> dict[str, Key[T]]:
    """A key for each place of a tokenizer. The others' are named after the first's."""
    keys: dict[str, Key[T]] = {}
    for place in places:
        suffix = place.rpartition("-")[2]
        about = Message(
            "{what}, for “{tokenizer}”", what=first.about, tokenizer=TOKENIZER_LABELS[place]
        )
        keys[place] = replace(first, name=f"{first.name}_{suffix}", about=about) if keys else first
    return keys


# Which corpus is shown
_CORPORA: dict[str, Wording] = {
    "own": Message("Type or paste your own…", "a corpus"),
    "file": Message("Upload files…"),
}
_CORPORA |= {name: preset.label for name, preset in PRESETS.items()}
PRESET = Key("preset", "the choice of corpus", OneOf(_CORPORA), scope=Scope.APP)

# A corpus is one value: its text or files, how it is read, its settings and its test sentence.
CORPUS = _of_corpus("corpus", Message("the text of the corpus"), Text())
_CORPUS_FILES = Files(limits.CORPUS_BYTES, as_read.corpus, "encoding")
CORPUS_FILES = _of_corpus("corpus_files", Message("the corpus's files"), _CORPUS_FILES, ())
KIND = _of_corpus(
    "kind", "how it is read", OneOf({"text": Message("Text"), "counts": Message("Word counts")})
)
ENCODING = encoding_key("encoding", "the corpus's files", Scope.CORPUS)
_LANGUAGES = OneOf(dict.fromkeys(PASSAGE_LANGUAGES, ""))
PASSAGE_LANGUAGE = _of_corpus("passage_language", "the language of the passage", _LANGUAGES, "en")
SENTENCE = _of_corpus("sentence", Message("the test sentence"), Text())

# The settings of training, in the order of the side bar. Each corpus works out its own defaults.
MERGES = Setting(
    "merges",
    "the number of merges",
    Whole(0, limits.MERGES),
    argument="merges",
    label=Message("Merges", "how many"),
    algorithms=("bpe", "wordpiece"),
    is_folded=False,
)
TIES = Setting(
    "ties",
    "the tie rule",
    OneOf(
        {
            "first": Message("First met in the corpus", "the pair that wins a tie"),
            "max": Message("Last in alphabetical order", "the pair that wins a tie"),
            "min": Message("First in alphabetical order", "the pair that wins a tie"),
            "ids": Message("Lowest IDs", "the pair that wins a tie"),
        }
    ),
    argument="ties",
    label=Message("A tie goes to", "above a menu of tie rules"),
    algorithms=("bpe", "wordpiece"),
    is_folded=False,
)
ALPHABET = Setting(
    "alphabet",
    "the alphabet",
    OneOf({"chars": Message("Characters"), "bytes": Message("Bytes")}),
    argument="alphabet",
    label=Message("Alphabet"),
    algorithms=("bpe",),
)
SPLIT = Setting(
    "split",
    "the split into words",
    OneOf(
        {
            "whitespace": Message("At spaces, dropping them", "how a text is split into words"),
            "gpt2": Message("GPT-2's rule, keeping spaces"),
            "cl100k": Message("GPT-4's rule (cl100k)"),
            "o200k": Message("GPT-4o's rule (o200k)"),
            "none": Message("No split"),
        }
    ),
    argument="split",
    label=Message("Split into words", "above a menu of rules"),
    algorithms=("bpe",),
)
PATTERN = Setting(
    "pattern",
    Message("a pattern in place of the split"),
    Text(),
    "",
    argument="pattern",
    label=Message("The split's pattern"),
    algorithms=("bpe", "wordpiece"),
    help=Message(
        "A regular expression, as Python's `regex` package reads it. Each match is a word. With a "
        "pattern of your own, any text between two matches is a word too, spaces included."
    ),
)
END_OF_WORD = Setting(
    "end_of_word",
    "the marker",
    OneOf(
        {
            "none": Message("No marker"),
            "separate": Message("</w> as its own symbol"),
            "fused": Message("</w> on the last symbol"),
        }
    ),
    argument="end_of_word",
    label=Message("End of a word"),
    algorithms=("bpe",),
)
MIN_FREQUENCY = Setting(
    "min_frequency",
    "the minimum frequency",
    Whole(1),
    1,
    argument="min_frequency",
    label=Message("Minimum frequency"),
    algorithms=("bpe",),
    help=Message("Training stops when the best pair occurs fewer times than this."),
)
SPECIAL = Setting(
    "special",
    Message("the special tokens"),
    Text(),
    "",
    argument="special_tokens",
    label=Message("Special tokens, with spaces between"),
    algorithms=("bpe", "wordpiece", "unigram"),
    is_list=True,
)
BOUNDARIES = Setting(
    "boundaries",
    "whether special tokens end documents",
    Flag(),
    False,
    argument="match_special",
    label=Message("Special tokens are document boundaries"),
    algorithms=("bpe", "wordpiece", "unigram"),
    help=Message("The corpus is cut at each one, so that no merge crosses it or spells it."),
)
VOCAB_SIZE = Setting(
    "vocab_size",
    "Unigram's vocabulary size",
    Whole(1, 50_000),
    argument="vocab_size",
    label=Message("Vocabulary size"),
    algorithms=("unigram",),
    is_folded=False,
)
BY_HAND = Setting(
    "by_hand",
    "whether Unigram works by hand",
    Flag(),
    argument="by_hand",
    label=Message("By hand", "a simple mode that can be checked on paper"),
    algorithms=("unigram",),
    help=Message(
        "Best paths only, and one piece a round. Off: EM over all paths, as in SentencePiece."
    ),
    is_folded=False,
)
SETTINGS = [key for key in shared().values() if isinstance(key, Setting)]
CHOICES = {setting.argument: setting for setting in SETTINGS if setting.options}

# Tokenizers
TOKENIZER = Key("tokenizer", "the tokenizer", OneOf(TOKENIZER_LABELS))
TOKENIZERS = Key("tokenizers", "the tokenizers to compare", SomeOf(TOKENIZER_LABELS))
LEARNED = Key("learned", "the steps that it has learned", Whole(), scope=Scope.PAGE_AND_CORPUS)
_TOKENIZER_FILES = Files(limits.TOKENIZER_FILE_BYTES)
TOKENIZER_FILES = Key(
    "tokenizer_files", Message("your tokenizer's file"), _TOKENIZER_FILES, (), Scope.APP
)
FILE_SPLIT = _of_file(SPLIT)
FILE_PATTERN = Key("file_pattern", Message("the pattern of your tokenizer"), Text(), "", Scope.APP)
FILE_ALPHABET = _of_file(ALPHABET)
REPOSITORY = Key("repository", Message("your repository on Hugging Face"), Text(), "", Scope.APP)
REPOSITORY_SPLIT = replace(FILE_SPLIT, name="repository_split", about="that repository's split")
FILES_OF = _for_each(UPLOADS | GATED, TOKENIZER_FILES)
FILE_SPLIT_OF = _for_each(FILES_OF, FILE_SPLIT)
FILE_PATTERN_OF = _for_each(FILES_OF, FILE_PATTERN)
FILE_ALPHABET_OF = _for_each(FILES_OF, FILE_ALPHABET)
REPOSITORY_OF = _for_each(REPOSITORIES, REPOSITORY)
REPOSITORY_SPLIT_OF = _for_each(REPOSITORIES, REPOSITORY_SPLIT)
MATCH_SPECIAL = Key("match_special", "whether special tokens are matched in a text", Flag(), False)
COPIES: dict[str, Key[Uploads]] = {
    name: Key(
        f"{name}_file",
        Message("your copy of {tokenizer}", tokenizer=entry.label),
        _TOKENIZER_FILES,
        (),
        Scope.APP,
    )
    for name, entry in CATALOG.items()
}
_FORMATS: dict[str, Wording] = {  # a refusal calls a format by its name, so the menu does too
    name: name
    if name == format.label
    else Message("{name}: {description}", name=name, description=format.label)
    for name, format in WRITABLE.items()
}
FORMAT = Key("format", "the format to download", OneOf(_FORMATS), scope=Scope.PAGE_AND_CORPUS)

# What is in view
LANG = Key("lang", "the language of the app", OneOf(LANGUAGES), scope=Scope.PRIVATE)
SECTION = Key("section", "the page's tab", OneOf())
RAW = Key("raw", "whether tokens are in raw form", Flag(), False, Scope.APP)
PROJECTOR = Key("projector", "projector mode", Flag(), False, Scope.APP)
_LESSONS = OneOf(dict.fromkeys(("", "demo", "50", "90", "algorithms", "own"), ""))
TEACH_PAGE = "teach"  # it lists a lesson, and every other page presents one
LESSON = Key(
    "lesson",
    "the lesson that is being presented, or that `/teach` lists",
    _LESSONS,
    "",
    Scope.APP,
    kept_for=lambda state: "listed" if state.page == TEACH_PAGE else "presented",
)
STOP = Key("stop", "the stop in that lesson", Whole(1, limits.STOPS), 1, Scope.APP)
OWN_LESSON = Key(
    "own_lesson",
    Message("your own lesson"),
    Text(Message("the text of a lesson file")),
    "",
    Scope.APP,
)
SAVED_LESSONS = Key("saved_lessons", "the lessons that a file holds", Text(), "", Scope.PRIVATE)
_PARTS_OF_A_STOP = {
    "title": Message("the title of a new stop"),
    "question": Message("the question of a new stop"),
    "answer": Message("the answer of a new stop"),
}
NEW_STOP = {
    part: Key(f"new_{part}", about, Text(), "", Scope.PRIVATE)
    for part, about in _PARTS_OF_A_STOP.items()
}
REVEALED = Key("revealed", "whether the stop's answer is shown", Flag(), False, Scope.APP)
STEP = Key("step", "the player's step", Whole(), 0, Scope.PAGE_AND_CORPUS)
PICK = Key(
    "pick",
    Message("the pair that was clicked, as two IDs"),
    Text(),
    "",
    Scope.PAGE_AND_CORPUS,
    public=r"\d+\+\d+",
)
_BEATS = OneOf(dict.fromkeys(("all", "count", "pick", "merge"), ""))
BEAT = Key("beat", "the part of a merge that is shown", _BEATS, "all", Scope.PAGE_AND_CORPUS)
SLOWLY = Key("slowly", "whether the keys go one part of a merge at a time", Flag(), False)
PREDICT = Key("predict", "whether the winner is hidden", Flag())
