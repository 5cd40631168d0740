"""The Universal Declaration of Human Rights (UDHR), as a text to measure. A passage is an article.

Its translations go by the keys of the UDHR in XML project, since several may share a language tag.
"""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import numpy as np
import regex
from lxml import etree

from bpe.algorithms.settings import Progress
from bpe.catalog import udhr_archive
from bpe.errors import TokenizerError, quoted
from bpe.inputs.headings import folded
from bpe.languages.names import language_name, own_name, translated_names
from bpe.languages.texts import NamedPassages, Texts, Translation
from bpe.messages import Message, untranslated

ARTICLES = 30
ENGLISH = "eng"
SOURCE = f"UDHR in XML, commit {udhr_archive.COMMIT[:12]}"
CREDIT = Message(
    "The Universal Declaration of Human Rights (UDHR) is the work of human translators, published "
    "by the UN Office of the High Commissioner for Human Rights and the UDHR in XML project."
)
# The translation that stands for each language of the built-in passage.
USUAL = {
    **{"am": "amh", "ar": "arb", "bn": "ben", "de": "deu_1996", "el": "ell_monotonic"},
    **{"en": ENGLISH, "es": "spa", "fr": "fra", "he": "heb", "hi": "hin", "id": "ind", "it": "ita"},
    **{"ja": "jpn", "ko": "kor", "my": "mya", "pl": "pol", "pt": "por_BR", "ru": "rus"},
    **{"sw": "swh", "ta": "tam", "th": "tha", "tr": "tur", "vi": "vie", "zh": "cmn_hans"},
}

_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
# A paragraph such as "[Missing 15.2]", "(missing)" or "?".
_PLACEHOLDER = regex.compile(r"\[[^\[\]]*\]|\([^()]*\)|\P{L}+")
_LONGEST_HEADING = 40  # characters


def udhr(languages: Iterable[str] | None = None) -> NamedPassages:
    """Translations for `measure`, with English as their baseline. By default, all of them.

    Each of `languages` is a key ("por_BR"), a tag ("yo") or a name ("Khmer"). One that fits several
    translations gives them all. The first call downloads the UDHR.
    """
    whole = read(udhr_archive.fetch())
    if languages is None:
        return NamedPassages(whole, whole.passages)
    if isinstance(languages, str) or not isinstance(languages, Iterable):
        raise TokenizerError(
            untranslated('udhr takes a list of languages, such as ["yor", "khm"].')
        )
    keys = [key for language in languages for key in _keys_of(whole, str(language))]
    return NamedPassages(whole, [ENGLISH, *keys])


def _keys_of(whole: Texts, language: str) -> list[str]:
    if found := whole.find_all(language):
        return found
    part = folded(language)
    similar = [key for key, name in whole.names.items() if part in folded(f"{key} {name}")]
    listed = "; ".join(f"{key} ({whole.names[key]})" for key in similar[:8])
    advice = f"These are like it: {listed}." if similar else 'Give a name, or a tag such as "yo".'
    raise TokenizerError(
        untranslated(f"The UDHR has no translation called {quoted(language)}. {advice}")
    )


def read(path: Path, progress: Progress | None = None) -> Texts:
    """All the translations in a sound archive, in NFC. An article that one lacks is empty."""
    documents = udhr_archive.documents(path)
    articles, translations = {}, {}
    for key, xml in documents.items():
        root = etree.fromstring(xml)
        articles[key], translations[key] = _articles(root), _described(root)
        if progress:
            progress(len(articles) / len(documents))
    whole = {key: _without_headings(own, articles[ENGLISH]) for key, own in articles.items()}
    passages = {key: own for key, own in whole.items() if any(own)}
    # Where a tag fits several translations and one is wanted, it is the first.
    usual_first = sorted(passages, key=lambda key: key not in USUAL.values())
    known = _kept_apart({key: translations[key] for key in usual_first})
    return Texts(passages, source=SOURCE, translations=known, has_gaps=True)


def _articles(root: etree._Element) -> list[str]:
    """Each article's paragraphs, joined by a space. One with a placeholder is not whole."""
    found = {}
    for article in root.iterfind("{*}article"):
        texts = (para.xpath("normalize-space()") for para in article.iterfind(".//{*}para"))
        paragraphs = [str(text) for text in texts if text]
        if not any(map(_PLACEHOLDER.fullmatch, paragraphs)):
            found[article.get("number")] = unicodedata.normalize("NFC", " ".join(paragraphs))
    return [found.get(str(number), "") for number in range(1, ARTICLES + 1)]


def _without_headings(articles: Sequence[str], english: Sequence[str]) -> list[str]:
    """Some articles hold only a heading: a few words, and under a third of what English predicts.

    >>> _without_headings(["aaaaaaaa", "bbbbbbbb", "3."], ["aaaa", "bbbb", "cccc"])
    ['aaaaaaaa', 'bbbbbbbb', '']
    """
    ratios = [len(own) / max(1, len(base)) for own, base in zip(articles, english, strict=True)]
    # Up to half of a translation may be headings, so its usual ratio is taken above the median.
    usual = np.percentile([ratio for ratio in ratios if ratio] or [0], 75)
    return [
        "" if len(article) <= _LONGEST_HEADING and ratio < usual / 3 else article
        for article, ratio in zip(articles, ratios, strict=True)
    ]


def _described(root: etree._Element) -> Translation:
    tag = root.get(_XML_LANG, "und")
    language = tag.partition("-")[0]
    name = unicodedata.normalize("NFC", root.get("n", tag))
    if language == "und":  # the tag of any language that has none
        return Translation(name)
    usual_name = language_name(language)
    others = (usual_name if usual_name != language else "", own_name(tag))
    tags = (tag, language, root.get("iso639-3", language))
    return Translation(name, tags, tuple(filter(None, others)), tuple(translated_names(language)))


def _kept_apart(translations: Mapping[str, Translation]) -> dict[str, Translation]:
    """Two that have one name also show their keys."""
    uses = Counter(each.name for each in translations.values())
    return {
        key: each._replace(name=f"{each.name} [{key}]") if uses[each.name] > 1 else each
        for key, each in translations.items()
    }
