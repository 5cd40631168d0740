"""The same passages in several languages, from tables, records, documents or text files."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import PurePath

from bpe.errors import TokenizerError, quoted
from bpe.inputs.documents import is_document, passages_in
from bpe.inputs.files import File, decode, ending_of, refuse_by_ending
from bpe.inputs.json_lines import JsonRecord, holds_records, records_in
from bpe.inputs.parquet import Parquet, is_parquet
from bpe.inputs.subtitles import SUBTITLE_ENDINGS, Subtitle, subtitles_in
from bpe.inputs.tables import (
    FEW,
    TABLE_SUFFIXES,
    Table,
    check_cells,
    first_few,
    parse_rows,
    read_table,
)
from bpe.languages.names import UNNAMED, find_tag, is_remark
from bpe.languages.sheets import Labelled, names_languages, read_sheet
from bpe.languages.shown_names import shown_language
from bpe.limits import CORPUS_BYTES, check_size
from bpe.messages import Message, listed, sentences

# FLORES-200 takes about 40 MB for the 204 files of one split.
MAX_BYTES = 2 * CORPUS_BYTES

_TEXT_SUFFIXES = re.compile(r"(\.(txt|dev|devtest|test|jsonl?|ndjson))+\Z", re.IGNORECASE)
_XML = (".xml", ".tmx", ".xlf", ".xliff", ".sgm")
_ADVICE = Message("Use a table with a column per language, or a text file for each.")
_FEWEST_BEGUN = 3  # passages


@dataclass(frozen=True)
class Parallel:
    """Passages by language tag, in lists of one length, with "" where a passage is missing."""

    texts: dict[str, list[str]]
    notes: tuple[Message, ...]
    source: str  # the names of the files


@dataclass(frozen=True)
class _Translation:
    """One language's passages, and the name of the file that they came from."""

    source: str
    tag: str
    passages: list[str]
    subtitles: Sequence[Subtitle] = ()  # if the passages are theirs


def read_parallel(
    files: Sequence[File], *, encoding: str | None = None, note_nfc: bool = True
) -> Parallel:
    """Read tables of translations, JSON records, or text files with a line per passage.

    >>> read_parallel([File("hello.csv", "English;PT\\nHello;Olá\\nBye;".encode())]).texts
    {'en': ['Hello', 'Bye'], 'pt': ['Olá', '']}
    """
    check_size(Message("The parallel text"), sum(len(file.data) for file in files), MAX_BYTES)
    translations: list[_Translation] = []
    notes: list[Message] = []
    for file in files:
        if ending_of(file.name) == ".ids":  # OPUS puts one beside each pair of texts
            notes.append(
                Message("{file} holds the numbers of sentences, so it is left out.", file=file.name)
            )
            continue
        found, file_notes = _read_file(file, encoding)
        if not any(any(each.passages) for each in found):
            raise TokenizerError(
                Message("{file} has no passages. Put one on each line or row.", file=file.name)
            )
        translations += found
        notes += file_notes
    _check_languages(translations)
    _check_times([each for each in translations if each.subtitles])
    length = _common_length(translations)
    if note_nfc:
        notes += _decomposed_note(translations)
    texts = {each.tag: each.passages[:length] for each in translations}
    return Parallel(texts, tuple(notes), _source(files))


def _source(files: Sequence[File]) -> str:
    """It goes in a table of results, which is the same in every language."""
    more = f" and {len(files) - FEW:,} more" if len(files) > FEW else ""
    return ", ".join(file.name for file in files[:FEW]) + more


def complete(
    texts: Mapping[str, Sequence[str]], languages: Iterable[str]
) -> tuple[dict[str, list[str]], list[int]]:
    """The passages that all of `languages` have, and the numbers, from 1, of those left out.

    >>> complete({"en": ["Hello", "Bye"], "pt": ["Olá", ""], "de": ["", ""]}, ["en", "pt"])
    ({'en': ['Hello'], 'pt': ['Olá']}, [2])
    """
    kept: dict[str, list[str]] = {tag: [] for tag in languages}
    if missing := [tag for tag in kept if tag not in texts]:
        raise TokenizerError(
            Message(
                "There is no text in {label}. Choose another language.", label=quoted(missing[0])
            )
        )
    if len({len(texts[tag]) for tag in kept}) > 1:
        raise _unequal({tag: len(texts[tag]) for tag in kept})
    left_out = []
    for number, passages in enumerate(zip(*(texts[tag] for tag in kept), strict=True), start=1):
        if all(passage.strip() for passage in passages):
            for tag, passage in zip(kept, passages, strict=True):
                kept[tag].append(passage)
        else:
            left_out.append(number)
    return kept, left_out


def _check_languages(translations: Sequence[_Translation]) -> None:
    if not translations:
        raise TokenizerError(
            sentences(Message("No file given, and a comparison needs two."), _ADVICE)
        )
    if len(translations) == 1:
        problem = Message(
            "{file} holds one language, and a comparison needs two.", file=translations[0].source
        )
        raise TokenizerError(sentences(problem, _ADVICE))
    seen: dict[str, _Translation] = {}
    for each in translations:
        first = seen.setdefault(each.tag, each)
        if first is not each:
            where = listed(dict.fromkeys([first.source, each.source]))
            raise TokenizerError(
                Message(
                    "{label} appears twice, in {files}. Give each language one column, row or "
                    "file, with all its passages. If one file is a newer copy of another, remove "
                    "the older.",
                    label=quoted(each.tag),
                    files=where,
                )
            )


def _check_times(films: Sequence[_Translation]) -> None:
    """Subtitles are paired in order, so one more in a file would shift all that follow."""
    for first, other in pairwise(films):
        pairs = zip(first.subtitles, other.subtitles, strict=False)
        for number, (left, right) in enumerate(pairs, start=1):
            if not left.overlaps(right):
                raise TokenizerError(
                    Message(
                        "Subtitle {number} is shown at different times in {file} and "
                        "{other_file}, so {text} and {other_text} may not mean the same. Use "
                        "subtitles with the same times, or a table.",
                        number=number,
                        file=first.source,
                        other_file=other.source,
                        text=quoted(left.text),
                        other_text=quoted(right.text),
                    )
                )


def _common_length(translations: Sequence[_Translation]) -> int:
    """How many passages there are. Files may differ only in the blank lines at their ends."""
    lengths = {each.source: len(each.passages) for each in translations}
    filled = dict.fromkeys(lengths, 0)
    for each in translations:
        last = max((n for n, passage in enumerate(each.passages, start=1) if passage), default=0)
        filled[each.source] = max(filled[each.source], last)
    if len(set(lengths.values())) > 1 and len(set(filled.values())) > 1:
        raise _unequal(filled)
    return max(filled.values())


def _unequal(lengths: Mapping[str, int]) -> TokenizerError:
    """Name the odd ones out first: among 200 files, they are the ones to mend."""
    names: dict[int, list[str]] = {}
    for name, length in lengths.items():
        names.setdefault(length, []).append(name)
    rarest_first = sorted(names, key=lambda length: len(names[length]))
    groups = [
        Message(
            "{count} in {files}",
            "a number of passages",
            count=length,
            files=first_few(names[length]),
        )
        for length in rarest_first
    ]
    return TokenizerError(
        Message(
            "The numbers of passages differ: {counts}. Give each a line per passage, with an "
            "empty line where one is missing.",
            counts=first_few(groups, semicolons=True),
        )
    )


def _decomposed_note(translations: Sequence[_Translation]) -> list[Message]:
    """An "é" stored as "e" and an accent looks the same, so nobody would notice without a note."""
    names = [
        shown_language(each.tag)
        for each in translations
        if any(len(unicodedata.normalize("NFC", text)) < len(text) for text in each.passages)
    ]
    if not names:
        return []
    return [
        Message(
            "In {languages}, some letters are decomposed: stored apart from their accents. That "
            "can cost extra tokens, unless you normalize to NFC (--nfc on the command line).",
            languages=first_few(names),
        )
    ]


# One file


_Found = tuple[list[_Translation], list[Message]]  # and the notes on them


def _read_file(file: File, encoding: str | None) -> _Found:
    name = file.name
    if is_parquet(name):
        parquet = Parquet(file)
        if parquet.holds_records:
            return _from_records(name, list(parquet.records()))
        return _from_table(name, parquet.table())
    if ending_of(name) in TABLE_SUFFIXES:
        return _from_table(name, read_table(file, encoding, names_languages))
    if ending_of(name) in SUBTITLE_ENDINGS:
        subtitles = subtitles_in(file, encoding)
        passages = [subtitle.text.strip() for subtitle in subtitles]
        return [_Translation(name, tag_in_name(name), passages, subtitles)], []
    if is_document(name):
        return _from_lines(name, passages_in(file, encoding))
    if ending_of(name) in _XML:
        problem = Message("{file} is XML, whose tags would be counted as text.", file=name)
        raise TokenizerError(sentences(problem, _ADVICE))
    refuse_by_ending(name, _ADVICE)
    text = decode(file, encoding)
    if holds_records(name, text):
        return _from_records(name, list(records_in(text, name)))
    return _from_lines(name, text.removesuffix("\n").split("\n"))


def _from_lines(name: str, lines: Sequence[str]) -> _Found:
    """A passage on each line, or a table if most lines have tabs.

    A file that is named after one language is a table only if a first row names several.
    """
    filled = [line for line in lines if line.strip()]
    tabbed = [line for line in filled if "\t" in line.strip()]
    if 2 * len(tabbed) > len(filled):
        has_header = any(map(names_languages, parse_rows(tabbed[0], "\t")))
        if has_header or not find_tag(tag_in_name(name)):
            return _from_table(name, Table(parse_rows("\n".join(lines), "\t")))
    return _in_one_language(name, lines)


def _in_one_language(name: str, passages: Iterable[str]) -> _Found:
    return [_Translation(name, tag_in_name(name), [each.strip() for each in passages])], []


def _from_table(name: str, table: Table) -> _Found:
    labelled, notes = read_sheet(name, table.rows)
    return _identify(name, labelled, [*table.notes, *notes])


def _from_records(name: str, records: Sequence[JsonRecord]) -> _Found:
    if labelled := _by_language(records):
        return _identify(name, labelled, [])
    return _in_one_language(name, (record.text for record in records))


def _by_language(records: Sequence[JsonRecord]) -> Labelled:
    labels = dict.fromkeys(label for record in records for label in record.translation)
    check_cells(len(records) * len(labels))
    return [
        (label.strip(), [record.translation.get(label, "").strip() for record in records])
        for label in labels
    ]


def _identify(name: str, labelled: Labelled, notes: list[Message]) -> _Found:
    """Find each label's tag, and leave out what is no language."""
    known = [label for label, _ in labelled if find_tag(label)]
    translations, remarks, unknown = [], [], []
    for label, passages in labelled:
        tag = find_tag(label)
        if not tag and not UNNAMED.fullmatch(label):
            # Remarks and categories are mostly empty, or the same few again and again.
            says_little = 3 * len(set(passages) - {""}) <= len(passages) and not _is_begun(passages)
            if is_remark(label) or (says_little and len(known) > 1):
                remarks.append(quoted(label))
                continue
            unknown.append(quoted(label))
        translations.append(_Translation(name, tag or label, passages))
    if remarks:
        notes.append(
            Message(
                "{file}: these hold remarks or labels, so are left out: {headings}.",
                file=name,
                headings=first_few(remarks),
            )
        )
    if unknown:
        notes.append(
            Message(
                "{file}: these name no known language, and keep their names: {headings}.",
                file=name,
                headings=first_few(unknown),
            )
        )
    return translations, notes


def _is_begun(passages: Sequence[str]) -> bool:
    """Whether a column is filled as a translation in progress is: from the top, with no repeats."""
    filled = [passage for passage in passages if passage]
    return len(set(filled)) == len(filled) >= _FEWEST_BEGUN and all(passages[: len(filled)])


def tag_in_name(name: str) -> str:
    """The language that a file is named after, or else its name.

    >>> [tag_in_name(name) for name in ("por_Latn.dev", "news.pt", "Greek.txt", "mine.txt")]
    ['por_Latn', 'pt', 'el', 'mine']
    """
    if is_document(name) or is_parquet(name):
        name = PurePath(name).stem
    stem = _TEXT_SUFFIXES.sub("", name) or name
    return next(filter(None, map(find_tag, reversed(stem.split(".")))), stem)
