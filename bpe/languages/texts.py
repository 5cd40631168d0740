"""The texts to measure, and the part of them that one comparison uses."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from hashlib import blake2b
from importlib.resources import files
from typing import NamedTuple

from bpe.core.alphabet import well_formed
from bpe.errors import TokenizerError, quoted
from bpe.inputs.headings import folded
from bpe.inputs.tables import first_few
from bpe.languages.names import (
    find_tag,
    language_name,
    own_name,
    script_of,
    without_variants,
)
from bpe.languages.parallel import complete
from bpe.languages.shown_names import Names
from bpe.messages import Message, Wording, untranslated

Passages = Mapping[str, Sequence[str]]  # by language tag; those at one index mean the same

_OWN_TEXT = Message("your own text", "what a chart measured")
_SCRIPT_SAMPLE = 5000  # characters, which are plenty to tell a script by


class Translation(NamedTuple):
    """What is known of a text whose key is not simply its language's tag."""

    name: str
    tags: tuple[str, ...] = ()
    other_names: tuple[str, ...] = ()  # of its language, such as its own
    translated_names: tuple[str, ...] = ()  # in the languages of the app


@dataclass(frozen=True, eq=False)
class Texts:
    """The same passages in several languages. An empty passage is a missing one."""

    passages: Passages
    notes: tuple[Message, ...] = ()  # on how they were read, and what was left out
    source: Wording = _OWN_TEXT  # as a table of results and a saved chart name it
    translations: Mapping[str, Translation] = field(default_factory=dict)
    # With so many gaps that no passage is in every language, each is compared with the baseline
    # on the passages that those two have.
    has_gaps: bool = False

    @cached_property
    def key(self) -> str:
        """A short name for the contents, to cache by."""
        return blake2b(repr(self.passages).encode()).hexdigest()

    @cached_property
    def size(self) -> int:
        """In characters."""
        return sum(len(passage) for own in self.passages.values() for passage in own)

    @cached_property
    def names(self) -> dict[str, str]:
        """In English, as a table of results has them."""
        known = self.translations
        usual = distinct_names(tag for tag in self.passages if tag not in known)
        return {tag: known[tag].name if tag in known else usual[tag] for tag in self.passages}

    @cached_property
    def shown(self) -> Names:
        """The names for the screen."""
        known = {key: self.translations[key] for key in self.passages if key in self.translations}
        tags = {
            key: without_variants(each.tags[0]) if each.tags else "" for key, each in known.items()
        }
        return Names(self.names, tags)

    @property
    def search_labels(self) -> dict[str, str]:
        """Each language's shown name, and then what else a visitor may type for it.

        That is its English name, its own, and the shown name without accents.

        >>> Texts({"de": ["Hallo"]}).search_labels
        {'de': 'German · Deutsch'}
        """
        labels = {}
        for tag, name in self.shown.worded().items():
            bare = re.split(r" [(\[]", folded(name))[0]
            label = name
            for other in [*self._other_names[tag], bare if bare.isascii() else ""]:
                if other.casefold() not in label.casefold():
                    label += f" · {other}"
            labels[tag] = label
        return labels

    @cached_property
    def _other_names(self) -> dict[str, list[str]]:
        names = {}
        for tag, english in self.names.items():
            known = self.translations.get(tag)
            others = known.other_names if known else [own_name(tag)]
            new = [other for other in others if other.casefold() not in english.casefold()]
            names[tag] = list(dict.fromkeys([english, *new]))
        return names

    @cached_property
    def scripts(self) -> dict[str, str]:
        return {tag: script_of("".join(own)[:_SCRIPT_SAMPLE]) for tag, own in self.passages.items()}

    @cached_property
    def changed_by_nfc(self) -> "Texts":
        """The languages that are not in NFC already, in NFC.

        >>> Texts({"en": ["Hello"], "pt": ["Ola\\u0301"]}).changed_by_nfc.passages
        {'pt': ['Olá']}
        """
        return Texts(
            {
                tag: [unicodedata.normalize("NFC", passage) for passage in own]
                for tag, own in self.passages.items()
                if not all(unicodedata.is_normalized("NFC", passage) for passage in own)
            }
        )

    @cached_property
    def in_nfc(self) -> "Texts":
        if not (changed := self.changed_by_nfc.passages):
            return self
        return replace(
            self,
            passages={**self.passages, **changed},
            source=Message("{text}, in NFC", text=self.source),
        )

    @cached_property
    def _by_label(self) -> dict[str, list[str]]:
        """The translations that each name or tag fits. Its own name fits only one."""
        here = {key: each for key, each in self.translations.items() if key in self.passages}
        by_language: dict[str, list[str]] = {}
        for key, each in here.items():
            for label in set(map(folded, (*each.tags, *each.other_names, *each.translated_names))):
                by_language.setdefault(label, []).append(key)
        return by_language | {folded(each.name): [key] for key, each in here.items()}

    def find_all(self, language: str) -> list[str]:
        """Every translation that a key, a tag or a name stands for."""
        if language in self.passages:
            return [language]
        return self._by_label.get(folded(language), [])

    def find(self, language: str) -> str | None:
        """The tag under which a language is here, however it is spelled.

        >>> texts = Texts({"eng_Latn": ["Hello"], "pt-BR": ["Olá"]})
        >>> texts.find("en"), texts.find("Portuguese"), texts.find("de")
        ('eng_Latn', 'pt-BR', None)
        """
        if known := self.find_all(language):
            return known[0]
        name = language_name(find_tag(language) or language)
        same = [tag for tag in self.passages if language_name(tag) == name]
        varieties = [tag for tag in self.passages if language_name(tag).startswith(f"{name} (")]
        return next(iter(same + varieties), None)


class NamedPassages(dict[str, list[str]]):
    """Some of a text's languages as a plain dict, which remembers their names and their source."""

    def __init__(self, whole: Texts, tags: Iterable[str]) -> None:
        super().__init__({tag: list(whole.passages[tag]) for tag in tags})
        self.about = replace(whole, passages={})


@dataclass(frozen=True, eq=False)
class Sample:
    """The passages that every chosen language has, or in a text with gaps, all of them."""

    texts: Texts
    passages: Passages
    baseline: str
    left_out: tuple[int, ...]  # numbered from 1

    @property
    def size(self) -> int:
        return len(self.passages[self.baseline])

    @property
    def gaps(self) -> dict[str, list[int]]:
        """For each language that lacks passages, their numbers."""
        lacking = {
            tag: [number for number, passage in enumerate(own, start=1) if not passage.strip()]
            for tag, own in self.passages.items()
        }
        return {tag: numbers for tag, numbers in lacking.items() if numbers}

    @property
    def notes(self) -> tuple[Message, ...]:
        """What was left out, and for the sake of which languages."""
        texts = self.texts
        if gaps := self.gaps:
            counts = [
                Message(
                    "{count} in {language}",
                    "a number of passages",
                    count=len(numbers),
                    language=texts.shown[tag],
                )
                for tag, numbers in gaps.items()
            ]
            return (
                Message(
                    "Passages that a translation lacks are left out on both sides of its "
                    "comparison: {counts}.",
                    counts=first_few(counts, semicolons=True),
                ),
            )
        if not self.left_out:
            return ()
        lacking = [tag for tag in self.passages if not all(map(str.strip, texts.passages[tag]))]
        note = Message(
            "Left out: {count, plural, one {# passage ({numbers}), missing} other {# passages "
            "({numbers}), missing}} in {languages}.",
            count=len(self.left_out),
            numbers=first_few([str(number) for number in self.left_out]),
            languages=first_few([texts.shown[tag] for tag in lacking]),
        )
        return (note,)


def sample(texts: Texts, languages: Iterable[str], baseline: str) -> Sample:
    """What can be compared among some languages and the baseline.

    >>> sample(Texts({"en": ["Hello", "Bye"], "pt": ["Olá", ""]}), ["pt"], "en").notes
    (Message('Left out: 1 passage (2), missing in Portuguese.'),)
    """
    if (tag := texts.find(str(baseline))) is None:
        raise TokenizerError(
            untranslated(
                f"There is no text in {quoted(str(baseline))} to be the baseline. "
                f"Choose from {first_few([quoted(tag) for tag in texts.passages])}."
            )
        )
    if texts.has_gaps:
        return _in_pairs(texts, [*languages, tag], tag)
    kept, left_out = complete(texts.passages, [*languages, tag])
    if not kept[tag]:
        raise TokenizerError(
            Message(
                "No passage is present in every chosen language. Fill the gaps, or choose fewer."
            )
        )
    return Sample(texts, kept, tag, tuple(left_out))


def _in_pairs(texts: Texts, tags: Sequence[str], baseline: str) -> Sample:
    if len({len(texts.passages[tag]) for tag in tags}) > 1:
        raise TokenizerError(
            untranslated('Give each language equally many passages, with "" for a missing one.')
        )
    return Sample(texts, {tag: texts.passages[tag] for tag in tags}, baseline, ())


@cache
def built_in() -> Texts:
    """An everyday story, a sentence to a passage. It is model-translated from the English."""
    paths = sorted((files("bpe.languages") / "passage").iterdir(), key=lambda path: path.name)
    passages = {p.name.removesuffix(".txt"): p.read_text("utf-8").splitlines() for p in paths}
    return Texts(
        passages, source=Message("built-in passage, model-translated", "what a chart measured")
    )


def checked_texts(texts: Passages | None) -> Texts:
    """What a caller of the Python interface gave, or else the built-in passage."""
    if texts is None:
        return built_in()
    example = '{"en": ["Hello."], "pt": ["Olá."]}'
    if not isinstance(texts, Mapping) or not texts:
        raise TokenizerError(
            untranslated(f"texts must give each language its passages, as in {example}.")
        )
    passages = {}
    for tag, own in texts.items():
        listed = list(own) if isinstance(own, Iterable) and not isinstance(own, str) else [None]
        if not all(isinstance(item, str) for item in [tag, *listed]):
            raise TokenizerError(
                untranslated(
                    f"{quoted(str(tag))} must be a tag with a list of strings, as in {example}."
                )
            )
        passages[tag] = [well_formed(str(passage)) for passage in listed]
    if isinstance(texts, NamedPassages):
        return replace(texts.about, passages=passages)
    return Texts(passages)


def distinct_names(tags: Iterable[str]) -> dict[str, str]:
    """Each language's name, with its tag where two would otherwise read the same.

    >>> distinct_names(["en", "pt", "por"])
    {'en': 'English', 'pt': 'Portuguese [pt]', 'por': 'Portuguese [por]'}
    """
    names = {tag: language_name(tag) for tag in tags}
    uses = Counter(names.values())
    return {tag: name if uses[name] == 1 else f"{name} [{tag}]" for tag, name in names.items()}
