"""Corpora that are ready to use, each with the settings under which its source gives its merges."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files

from bpe.algorithms.settings import Settings
from bpe.course.examples import Examples, examples_from
from bpe.inputs.corpus import Kind
from bpe.inputs.counts import format_counts
from bpe.messages import Message, Wording

_PARAGRAPH = re.compile(r"[A-Z](?:(?!::=|>>>|---|===|\*\*\*|\|).)*[.:]")
_MARKUP = re.compile(r'["*]')  # around code, and for emphasis


@dataclass(frozen=True)
class Preset:
    label: Wording
    note: Message  # where it comes from, or what to look for
    source: str | Mapping[str, int] | Callable[[], str]
    merges: int
    sentence: str  # something that is not in the corpus, to try the tokenizer on
    settings: Settings = Settings()  # noqa: RUF009 (it is frozen)

    @property
    def corpus(self) -> str | Mapping[str, int]:
        return self.source() if callable(self.source) else self.source

    @property
    def examples(self) -> Examples:
        """Its own sentence, and the longest word of that."""
        return Examples(self.sentence, examples_from(self.sentence).word)

    @property
    def kind(self) -> Kind:
        return "counts" if isinstance(self.source, Mapping) else "text"

    @property
    def text(self) -> str:
        """The corpus as a user would type it."""
        corpus = self.corpus
        return corpus if isinstance(corpus, str) else format_counts(corpus)


@cache
def python_manual() -> str:
    """The paragraphs of Python's help texts: a book's worth of English that needs no download.

    Code, tables and headings are left out, or the first merges would be of indents and borders.
    """
    from pydoc_data.topics import topics

    blocks = "\n\n".join(topics.values()).split("\n\n")
    unwrapped = (" ".join(block.split()) for block in blocks)
    paragraphs = dict.fromkeys(filter(_PARAGRAPH.fullmatch, unwrapped))
    return _MARKUP.sub("", "\n".join(paragraphs))


@cache
def everyday_passage(language: str = "en") -> str:
    return (files("bpe.languages") / "passage" / f"{language}.txt").read_text("utf-8")


PASSAGE_LANGUAGES = (
    *("am", "ar", "bn", "de", "el", "en", "es", "fr", "he", "hi", "id", "it"),
    *("ja", "ko", "my", "pl", "pt", "ru", "sw", "ta", "th", "tr", "vi", "zh"),
)

_LOW = {"low": 5, "lower": 2, "newest": 6, "widest": 3}
_RUNNING_TEXT = Settings(split="gpt2")
_BYTES = Settings(alphabet="bytes", split="gpt2")

# The keys are in links, so they never change.
PRESETS = {
    "banana": Preset(
        "banana, bandana",
        Message("Two words are enough to see the whole algorithm."),
        {"banana": 5, "bandana": 2},
        6,
        "a banana band",
    ),
    "low": Preset(
        "low, lower, newest", Message("The example that most lessons use."), _LOW, 12, "lowest"
    ),
    "hug": Preset(
        "hug, pug, pun",
        Message("From the Hugging Face course, chapter 6."),
        {"hug": 10, "pug": 5, "pun": 12, "bun": 4, "hugs": 5},
        7,
        "bug thug unhug",
    ),
    "home": Preset(
        "घर, home",
        Message("One word in Hindi and in English, as bytes. A Hindi letter takes three."),
        {"घर": 3, "home": 2},
        7,
        "घरों homes",
        Settings(alphabet="bytes"),
    ),
    "passage": Preset(
        Message("An everyday passage"),
        Message("The model-written story of the Languages page."),
        everyday_passage,
        400,
        "She was walking slowly to the tokenizer.",
        _RUNNING_TEXT,
    ),
    "python": Preset(
        Message("Python's manual (large)"),
        Message("The paragraphs of the help texts that come with Python."),
        python_manual,
        3000,
        "The tokenizer returns unbelievable exceptions.",
        _BYTES,
    ),
    "scripts": Preset(
        Message("Hindi, Arabic, Chinese, emoji"),
        Message("Watch bytes join into characters, and characters into words."),
        {"किताब": 4, "किताबें": 2, "كتاب": 4, "كتابة": 2, "图书": 3, "图书馆": 2, "📚📖": 2},
        45,
        "किताबों كتب 书 📚",
        Settings(alphabet="bytes", split="o200k"),  # GPT-2's would cut a vowel sign from its letter
    ),
    "sennrich": Preset(
        Message("Sennrich and others, 2016"),
        Message("Algorithm 1 of the paper that brought BPE to language models."),
        _LOW,
        10,
        "lowest",
        Settings(end_of_word="separate"),
    ),
    "subword-nmt": Preset(
        "subword-nmt",
        Message("The same authors' program, in which the marker is part of the last letter."),
        _LOW,
        10,
        "lowest",
        Settings(end_of_word="fused", ties="max"),
    ),
    "slp-older": Preset(
        Message("Jurafsky and Martin, older", "an older draft of their book"),
        Message(
            "Speech and Language Processing, older drafts. They print the marker as an underscore."
        ),
        {"low": 5, "lowest": 2, "newer": 6, "wider": 3, "new": 2},
        8,
        "lower newest",
        Settings(end_of_word="separate"),
    ),
    "slp-newer": Preset(
        Message("Jurafsky and Martin, newer", "a newer draft of their book"),
        Message(
            "Speech and Language Processing, newer drafts. A space belongs to the word after it."
        ),
        {" new": 2, " renew": 2, "set": 1, " reset": 1},
        8,
        "set renews",
        _RUNNING_TEXT,
    ),
    "wikipedia": Preset(
        Message("Wikipedia"),
        Message("The string from the article on byte pair encoding."),
        "aaabdaaabac",
        3,
        "aaabdaaabac",
        Settings(alphabet="bytes", split="none", ties="min"),
    ),
    "minbpe": Preset(
        "minbpe",
        Message("Wikipedia's string, with minbpe's tie rule: other merges, the same IDs."),
        "aaabdaaabac",
        3,
        "aaabdaaabac",
        Settings(alphabet="bytes", split="none"),
    ),
    "cs336": Preset(
        "Stanford CS336",
        Message("Assignment 1, where a tie goes to the greatest pair."),
        _LOW,
        12,
        "lowest",
        Settings(alphabet="bytes", ties="max"),
    ),
    "overlap": Preset(
        "aaaa, aaa",
        Message("Overlapping pairs all count, but merge from left to right."),
        {"aaaa": 1, "aaa": 2},
        3,
        "aaaaa",
    ),
}

# The menu, in order. Each preset is in one group.
GROUPS = {
    Message("START HERE", "a heading in the menu of corpora"): (
        "banana",
        "low",
        "hug",
        "overlap",
        "home",
    ),
    Message("REAL TEXT", "a heading in the menu of corpora"): ("passage", "python", "scripts"),
    Message("FROM TEXTBOOKS", "a heading in the menu of corpora"): (
        "sennrich",
        "subword-nmt",
        "slp-older",
        "slp-newer",
        "wikipedia",
        "minbpe",
        "cs336",
    ),
}


@cache
def passage_in(language: str) -> Preset:
    """GPT-2's split would cut a vowel sign from its letter, so a translation gets GPT-4o's."""
    if language == "en":
        return PRESETS["passage"]
    text = everyday_passage(language)
    return replace(
        PRESETS["passage"],
        note=Message(
            "The story of the Languages page, model-translated and not reviewed by speakers."
        ),
        source=text,
        sentence=examples_from(text).sentence,
        settings=Settings(split="o200k"),
    )
