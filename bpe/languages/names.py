"""The names of languages and scripts, from Unicode's CLDR as Babel ships it."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache

import regex
from babel import Locale, UnknownLocaleError
from babel.core import get_global
from babel.languages import get_official_languages

from bpe.inputs.headings import REMARK, ROLE, folded, means
from bpe.messages import ENGLISH, LANGUAGES

UNKNOWN_SCRIPT = "Unknown"
UNNAMED = regex.compile(r"(Column|Row) (\d+)")  # stands for a tag, where a table has no heading

# A heading may name its language in any of these, or of the app's: "German", "Deutsch", "alemão".
_NAMING_LANGUAGES = ("en", "es", "pt", "fr", "de", "it", "nl", "tr", "ru", "ar", "zh", "ja", "ko")
_EVERYDAY_NAMES = {  # which CLDR does not have
    "es": ("castellano", "castelhano", "西语"),
    "pt": ("葡语",),
    "zh": ("汉语", "普通话", "mandarim", "mandarín"),
}

_TAG = regex.compile(
    r"([a-z]{2,3})(?:[-_]([a-z]{4}))?(?:[-_]([a-z]{2}|[0-9]{3}))?", regex.IGNORECASE | regex.ASCII
)
# These are tags of Sardinian and Kanuri, but people who write them mean "source" and Korea.
_NOT_MEANT_AS_TAGS = ("src", "kr")


@dataclass(frozen=True)
class _Tag:
    """The parts of a tag such as `zh-Hant-TW`. The last two may be empty."""

    language: str
    script: str
    region: str


def language_name(tag: str) -> str:
    """A language's English name, with its script if unusual and its region if given.

    >>> [language_name(tag) for tag in ("pt", "por_Latn", "por_BR", "zho_Hant", "Column 1")]
    ['Portuguese', 'Portuguese', 'Portuguese (Brazil)', 'Chinese (Traditional)', 'Column 1']
    """
    return name_in("en", tag) or tag


def name_in(locale: str, tag: str) -> str:
    """A language's name in another, or "" if CLDR has none.

    >>> name_in("pt", "deu"), name_in("zh", "pt-BR"), name_in("pt", "Elvish")
    ('alemão', '葡萄牙语 (巴西)', '')
    """
    parts, names, english = _parse(tag), _locale(locale), _locale("en")
    if parts is None or parts.language not in names.languages:
        return ""
    details = []
    if parts.script and parts.script != _usual_script(parts.language):
        details.append(names.scripts.get(parts.script, english.scripts[parts.script]))
    if parts.region:
        details.append(names.territories.get(parts.region, english.territories[parts.region]))
    name: str = names.languages[parts.language]
    return f"{name} ({', '.join(details)})" if details else name


def translated_names(tag: str) -> list[str]:
    """What the app's other languages call a language.

    >>> translated_names("de")[:3]
    ['alemão', 'alemán', '德语']
    """
    names = (name_in(locale, tag) for code, locale in LANGUAGES.items() if code != ENGLISH)
    return [name.partition(" (")[0] for name in names if name]


def without_variants(tag: str) -> str:
    """As much of a tag as CLDR has names for.

    >>> without_variants("de-1996"), without_variants("pt-BR"), without_variants("mcf")
    ('de', 'pt-BR', '')
    """
    while tag and not _parse(tag):
        tag = tag.rpartition("-")[0]
    return tag


def script_name_in(locale: str, script: str) -> str:
    """A script that `script_of` has named, in another language if CLDR has it there."""
    return str(_locale(locale).scripts.get(_script_codes().get(script, ""), script))


@lru_cache(maxsize=1024)
def own_name(tag: str) -> str:
    """What a language calls itself, if CLDR knows.

    >>> own_name("de-1996"), own_name("sr-Latn"), own_name("mcf")
    ('Deutsch', 'srpski', '')
    """
    language, *details = tag.split("-")
    for locale in ("_".join([language, *details[:1]]), language):
        with suppress(UnknownLocaleError, ValueError):
            return str(
                Locale.parse(locale, resolve_likely_subtags=False).languages.get(language, "")
            )
    return ""


def find_tag(label: str) -> str | None:
    """The tag that a heading or a file name stands for, if it is a tag or a language's name.

    >>> [find_tag(label) for label in ("PT-br", "POR_LATN", "english", "Português", "notes")]
    ['pt-BR', 'por_Latn', 'en', 'pt', None]
    """
    parts = _parse(label)
    if parts is None:
        return _tags_by_name().get(label.casefold()) or _tags_by_name().get(folded(label))
    separator = "-" if "-" in label else "_"
    code = label.replace("-", "_").partition("_")[0].lower()
    return separator.join(filter(None, (code, parts.script, parts.region)))


def is_remark(label: str) -> bool:
    """Whether a heading stands over remarks on the passages, rather than over a language.

    >>> is_remark("Notes"), is_remark("Translator's comment"), is_remark("Elvish")
    (True, True, False)
    """
    return means(REMARK, label)


def is_heading(label: str) -> bool:
    """Whether a cell heads passages without naming their language.

    >>> is_heading("src"), is_heading("Target text"), is_heading("BR"), is_heading("Hello")
    (True, True, True, False)
    """
    return means(ROLE, label) or label in _locale("en").territories


def find_english(tags: Iterable[str]) -> str | None:
    """The first tag that means English.

    >>> find_english(["por_Latn", "eng_Latn"])
    'eng_Latn'
    """
    return next((tag for tag in tags if language_name(tag).split(" (")[0] == "English"), None)


def script_of(text: str) -> str:
    """The script that most of a text's letters belong to.

    >>> [script_of(text) for text in ("Olá!", "你好, Ana, 再见", "日本語を話す", "123")]
    ['Latin', 'Han', 'Japanese', 'Unknown']
    """
    scripts: Counter[str] = Counter()
    for character, count in Counter(text).items():
        if character.isalpha() and (match := _script_pattern().match(character, concurrent=False)):
            scripts[str(match.lastgroup)] += count
    # Japanese mixes Han with kana, while Chinese has kana only where it quotes Japanese.
    if 10 * (scripts["Hira"] + scripts["Kana"]) > scripts["Hani"]:
        scripts["Jpan"] = sum(scripts.pop(code, 0) for code in ("Hira", "Kana", "Hani"))
    return str(_locale("en").scripts[scripts.most_common(1)[0][0]]) if scripts else UNKNOWN_SCRIPT


def _parse(tag: str) -> _Tag | None:
    match = _TAG.fullmatch(tag)
    if not match or tag.lower() in _NOT_MEANT_AS_TAGS:
        return None
    code, script, region = match.groups(default="")
    code, script, region = code.lower(), script.title(), region.upper()
    english = _locale("en")
    if (script and script not in english.scripts) or (region and region not in english.territories):
        return None
    # CLDR names a language under its shortest code, and lists "por" as an alias of "pt".
    alias = get_global("language_aliases").get(code, "")
    for language in (code, alias, alias.partition("_")[0]):
        if language in english.languages:
            parts = _Tag(language, script, region)
            return None if _means_otherwise(tag, parts) else parts
    return None


def _means_otherwise(written: str, parts: _Tag) -> bool:
    """Whether what has the form of a tag is a country (BR) or two languages (en-fr)."""
    if written in _locale("en").territories:  # as FR and AR are, which do mean languages
        return not any(parts.language in _languages_of(each) for each in _locale("en").territories)
    has_case_of_a_tag = written[:2].islower() and written.endswith(parts.region)
    if parts.region.lower() in _locale("en").languages and not has_case_of_a_tag:
        return parts.language not in _languages_of(parts.region)
    return False


@cache
def _languages_of(region: str) -> set[str]:
    """The official ones."""
    return {tag.partition("_")[0] for tag in get_official_languages(region, de_facto=True)}


def _usual_script(language: str) -> str:
    likely = _TAG.fullmatch(get_global("likely_subtags").get(language.partition("_")[0], ""))
    script = likely[2] if likely else ""
    return "Hang" if script == "Kore" else script  # Korean is tagged either way


@cache
def _locale(name: str) -> Locale:
    return Locale.parse(name)


@cache
def _tags_by_name() -> dict[str, str]:
    """Each name in lower case. Those in the app's own languages are also here without accents."""
    tags = {name: tag for tag, names in _EVERYDAY_NAMES.items() for name in names}
    ours = [locale for code, locale in LANGUAGES.items() if code != ENGLISH]
    for locale in ours:
        tags |= {name: tag for tag, name in _locale(locale).languages.items()}
    # Chinese calls a written language 英文 as often as 英语.
    tags |= {f"{name[:-1]}文": tag for name, tag in tags.items() if name.endswith("语")}
    tags = {folded(name): tag for name, tag in tags.items()}
    for locale in reversed(_NAMING_LANGUAGES):  # so that English has the last word
        tags |= {name.casefold(): tag for tag, name in _locale(locale).languages.items()}
    return {name: tag.replace("_", "-") for name, tag in tags.items()}


@cache
def _script_codes() -> dict[str, str]:
    return {name: code for code, name in _locale("en").scripts.items()}


@cache
def _script_pattern() -> regex.Pattern[str]:
    """Match a letter in a group named after its script's code, such as Latn."""
    groups = []
    for code in _locale("en").scripts:
        group = rf"(?P<{code}>\p{{Script={code}}})"
        try:
            regex.compile(group)
        except regex.error:
            continue  # a mix of scripts, such as Jpan, or one that Unicode does not encode
        groups.append(group)
    return regex.compile("|".join(groups))
