"""The names of languages and scripts as a visitor reads them. Links and CSVs keep the English."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import cast

from bpe.inputs.headings import folded
from bpe.languages.names import UNKNOWN_SCRIPT, UNNAMED, language_name, name_in, script_name_in
from bpe.messages import ENGLISH, Message, language, locale, tr


class _Name(Message):
    """A name that CLDR words, and no catalog. Like any message, it can be kept."""

    def parts(self) -> Iterator[object]:
        yield cast(Callable[[object], str], self.values["wording"])(self.values["of"])


def shown_language(tag: str) -> Message:
    """
    >>> from bpe.messages import in_language
    >>> with in_language("es"):
    ...     print(shown_language("por_BR"), shown_language("Elvish"))
    portugués (Brasil) Elvish
    """
    return _Name("", wording=_language, of=tag)


def shown_script(script: str) -> Message:
    """A script that `script_of` has named."""
    return _Name("", wording=_script, of=script)


def _language(tag: str) -> str:
    if unnamed := UNNAMED.fullmatch(tag):
        if unnamed[1] == "Column":
            return tr("Column {number}", number=unnamed[2])
        return tr("Row {number}", number=unnamed[2])
    is_english = language.get() == ENGLISH
    return ("" if is_english else name_in(locale(), tag)) or language_name(tag)


def _script(script: str) -> str:
    if script == UNKNOWN_SCRIPT:
        return tr("Unknown", "the name of a script")
    return script if language.get() == ENGLISH else script_name_in(locale(), script)


@dataclass(frozen=True)
class Names:
    """The languages of one text, by key. No two are shown with the same name.

    >>> from bpe.messages import in_language
    >>> names = Names({"de": "German (1996)", "old": "German (1901)"}, tags={"old": "de"})
    >>> with in_language("pt"):
    ...     print(names["de"], "/", names["old"])
    alemão / alemão [German (1901)]
    """

    english: Mapping[str, str]
    tags: Mapping[str, str] = field(default_factory=dict)  # where a key is not itself the tag
    _by_locale: dict[str, dict[str, str]] = field(default_factory=dict, compare=False, repr=False)

    def __getitem__(self, key: str) -> Message:
        return _Name("", wording=_among, of=(self, key))

    def worded(self) -> Mapping[str, str]:
        """In the current language. It is for the screen, and must not be kept."""
        if language.get() == ENGLISH:
            return self.english
        if locale() not in self._by_locale:
            self._by_locale[locale()] = self._kept_apart()
        return self._by_locale[locale()]

    def _kept_apart(self) -> dict[str, str]:
        """Of several with one name, all but the usual one add their English names."""
        names = {key: self._alone(key) for key in self.english}
        uses = Counter(names.values())
        usual: dict[str, str] = {}
        for key, name in names.items():
            if key == self.tags.get(key, key).partition("-")[0]:
                usual.setdefault(name, key)
        return {
            key: name if uses[name] == 1 or usual.get(name) == key else f"{name} [{english}]"
            for (key, name), english in zip(names.items(), self.english.values(), strict=True)
        }

    def _alone(self, key: str) -> str:
        if UNNAMED.fullmatch(key):
            return _language(key)
        return name_in(locale(), self.tags.get(key, key)) or self.english[key]


def _among(name: tuple[Names, str]) -> str:
    names, key = name
    return names.worded()[key]


def alphabetical(names: Mapping[str, str]) -> dict[str, str]:
    """By name, whatever its accents or brackets. Chinese goes by its sounds.

    >>> list(alphabetical({"en": "英语", "de": "德语", "zu": "zulu", "ar": "árabe"}))
    ['ar', 'zu', 'de', 'en']
    """

    def place(key: str) -> bytes:
        # This encoding has ASCII first, and the common Chinese characters in the order of pinyin.
        return folded(names[key]).lstrip("(").encode("gb18030", "replace")

    return {key: names[key] for key in sorted(names, key=place)}
