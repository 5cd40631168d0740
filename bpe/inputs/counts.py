"""Word counts as people write them: typed entries, a dictionary, or the rows of a table."""

import ast
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

import regex

from bpe.errors import TokenizerError, quoted
from bpe.inputs.files import line_at, unify_line_ends
from bpe.inputs.tables import Row, parse_rows
from bpe.limits import WORD_COUNT

_IN_DOUBLE_QUOTES = r'"(?:[^"\\\n]|\\.)*+"'
_IN_SINGLE_QUOTES = r"""'(?:[^'\\\n]|\\[\\'"nrtxuU])*+'"""

# low ×5, low x5, low 5, low: 5. The count is matched loosely, so that a message can quote it whole.
_TYPED_ENTRY = regex.compile(
    rf"""\s*+
    (?: (?P<quoted>{_IN_DOUBLE_QUOTES}) | (?P<bare>[^\s,;]+?|[,;]) )
    (?: \s*+[:×]\s*+ | = | \s++(?:[xX*=]\s*+)? )
    (?P<count> \d (?:[\d.eE+] | [,'’\u00a0\u202f](?=\d))*+ )
    \s*+ (?:[,;]|$)""",
    regex.VERBOSE,
)
_NEEDS_QUOTES = regex.compile(r'^"|[\s,;\0-\x1f\ufeff]')

_DICTIONARY_START = regex.compile(r"\s*+(?:\w++\s*+=\s*+)?(?:Counter\()?\{")
_DICTIONARY_END = regex.compile(r"\s*+\}\)?\s*+\Z")
_DICTIONARY_ENTRY = regex.compile(
    rf"""\s*+
    (?: (?P<quoted>{_IN_DOUBLE_QUOTES}|{_IN_SINGLE_QUOTES}) | (?P<bare>\w++) )
    \s*+ : \s*+
    (?P<count> {_IN_DOUBLE_QUOTES} | (?:[^\s,{{}}] | ,(?=\d{{3}}))++ )
    \s*+ (?:,|(?=\}}))""",
    regex.VERBOSE,
)

# A comma between two digits may belong to a count, so it is no sign of a table.
_TABLE_ROW = regex.compile(r'\S *+\t\s*+\S|(?:;|(?<!\d),) *+"?\d')
_WORD_HEADING = regex.compile(r"(word|token|term|type|text|form|lemma)s?", regex.IGNORECASE)
_COUNT_HEADING = regex.compile(
    r"((word|token|raw|total)[ _]?)?(counts?|freq\.?|frequency|occurrences|n|times)",
    regex.IGNORECASE,
)
_NUMERIC = regex.compile(r"[-−+×x(]?\d[\d\s.,'’eE+]*+\)?")

_SURROGATE = regex.compile(r"\p{Surrogate}")
_AMBIGUOUS_NUMBER = regex.compile(r"[1-9]\d{0,2}\.\d{3}")
_GROUPED_NUMBER = regex.compile(r"([1-9]\d{0,2}([,.'’\s])\d{3}(?:\2\d{3}){0,9})(?:(?!\2)[.,]0+)?")
_PLAIN_NUMBER = regex.compile(r"\d+(?:,0{1,2}|(?:\.\d*)?(?:[eE]\+?\d{1,3})?)")


@dataclass(frozen=True, slots=True)
class _Entry:
    """A word, its count as it was written, and the line where they stand."""

    line: int
    word: str
    count: str


def parse_counts(text: str) -> dict[str, int]:
    """Read word counts that were typed or pasted. Repeated words add up.

    >>> parse_counts('low ×5, lower x2\\nnewest: 1,200\\n" new" 2\\nlow 1')
    {'low': 6, 'lower': 2, 'newest': 1200, ' new': 2}
    >>> parse_counts("{'low': 5, 'nan': 2}") == parse_counts("word\\tcount\\nlow\\t5\\nnan\\t2")
    True
    """
    text = unify_line_ends(text.lstrip("\ufeff"))
    if is_dictionary(text):
        return _add_up(_dictionary_entries(text))
    if not is_table(text):
        return _add_up(_typed_entries(text))
    counts, left_out = count_rows(parse_rows(text))
    if left_out:
        raise TokenizerError(
            f"Line {left_out[0].line}: {left_out[0].quoted()} looks like a heading or a "
            'total. Delete it, or write it as a word and its count, as in "low 5".'
        )
    return counts


def format_counts(counts: Mapping[str, int]) -> str:
    """Write counts so that `parse_counts` reads them back.

    >>> print(format_counts({"low": 5, " new": 2}))
    low ×5
    " new" ×2
    """
    return "\n".join(f"{_spell(word)} ×{count}" for word, count in counts.items())


def _spell(word: str) -> str:
    if _NEEDS_QUOTES.search(word) or _DICTIONARY_START.match(word):
        return json.dumps(word, ensure_ascii=False)
    return word


def is_dictionary(text: str) -> bool:
    """Whether the text is a JSON object or a Python dict, rather than counts of the word "{"."""
    start = _DICTIONARY_START.match(text)
    if not start:
        return False
    opens_with_a_key = regex.match(r"""\s*["'][^\t]""", text[start.end() : start.end() + 100])
    return bool(opens_with_a_key) or text.rstrip().endswith(("}", "})"))


def is_table(text: str, *, expected: bool = False) -> bool:
    """Whether the first lines look more like rows than typed entries. On a tie, `expected`."""
    rows = typed = 0
    for line in text.lstrip().split("\n", 100)[:100]:
        entry = _TYPED_ENTRY.match(line.strip())
        if entry and "\t" not in entry[0]:
            typed += 1
        elif _TABLE_ROW.search(line):
            rows += 1
    return expected if rows == typed else rows > typed


# Typed entries and dictionaries


def _typed_entries(text: str) -> Iterator[_Entry]:
    for number, padded in enumerate(text.split("\n"), start=1):
        line, position = padded.strip(), 0
        while position < len(line):
            match = _TYPED_ENTRY.match(line, position)
            if not match:
                raise TokenizerError(f"Line {number}: {_typing_mistake(line[position:])}")
            yield _Entry(number, _word(match, number), match["count"])
            position = match.end()


def _typing_mistake(rest: str) -> str:
    entry = regex.split(r"(?<=.)[,;](?!\d)", rest.strip(), maxsplit=1)[0]
    match entry.split():
        case [_]:
            return f'{quoted(entry)} has no count. Write one after it, as in "low 5".'
        case [_, count]:
            return _not_a_count(count)
        case _:
            return (
                f'{quoted(entry)} is not one word and its count. Write "low 5, lower 2", '
                "with double quotes around a word that holds spaces."
            )


def _dictionary_entries(text: str) -> Iterator[_Entry]:
    """Read entry by entry: `json.loads` would keep only the last count of a repeated word."""
    position = text.index("{") + 1
    line = line_at(text, position)
    while match := _DICTIONARY_ENTRY.match(text, position):
        here = line + text.count("\n", position, match.start("count"))
        yield _Entry(here, _word(match, here), match["count"].strip('"'))
        line += match[0].count("\n")
        position = match.end()
    if not _DICTIONARY_END.match(text, position):
        rest = text[position:].lstrip()
        problem = (
            f"{quoted(rest)} is not a word and its count"
            if "}" in rest
            else "the counts are cut short, with no closing }"
        )
        line = line_at(text, len(text) - len(rest))
        raise TokenizerError(f'Line {line}: {problem}. Write them as in {{"low": 5, "lower": 2}}.')


def _word(entry: regex.Match[str], line: int) -> str:
    spelling = entry["quoted"]
    if spelling is None:
        return entry["bare"]
    try:
        is_json = spelling.startswith('"')
        return str(json.loads(spelling, strict=False) if is_json else ast.literal_eval(spelling))
    except (ValueError, SyntaxError):
        raise TokenizerError(
            f"Line {line}: {quoted(spelling[1:-1])} has a backslash that escapes nothing. "
            "Inside quotes, write a backslash as \\\\."
        ) from None


# Tables


def count_rows(rows: Sequence[Row]) -> tuple[dict[str, int], list[Row]]:
    """The counts in a table, and the rows left out on a guess that they are titles or a total.

    >>> count_rows(parse_rows("palavra;vezes\\nbaixo;5"))
    ({'baixo': 5}, [Row(line=1, cells=('palavra', 'vezes'))])
    """
    if header := _find_header(rows):
        titles, body = [], [row for row in rows if row.line > header.line]
    else:
        start = next((i for i, row in enumerate(rows) if _has_number(row)), 0)
        titles, body = list(rows[:start]), list(rows[start:])
    if not body:
        return {}, titles
    word, count = _find_columns(header, body)
    _refuse_stray_cells(header, body, used=(word, count))
    entries = [_Entry(row.line, row.cells[word], row.cells[count]) for row in body]
    if _ends_in_a_total(entries):
        return _add_up(entries[:-1]), [*titles, body[-1]]
    return _add_up(entries), titles


def _has_number(row: Row) -> bool:
    return any(map(_NUMERIC.fullmatch, row.cells)) and sum(map(bool, row.cells)) > 1


def _find_header(rows: Sequence[Row]) -> Row | None:
    """The row that names a column of counts. With a number in it, "count" is just a word."""
    for row in rows[:20]:
        named = any(_COUNT_HEADING.fullmatch(cell.strip()) for cell in row.cells)
        both_named = named and any(_WORD_HEADING.fullmatch(cell.strip()) for cell in row.cells)
        if (both_named or (named and row is rows[0])) and not _has_number(row):
            return row
    return None


def _find_columns(header: Row | None, body: Sequence[Row]) -> tuple[int, int]:
    """Which column holds the words and which the counts: by heading, or else by content."""
    columns = [[row.cells[i] for row in body[:100]] for i in range(len(body[0].cells))]
    filled = [i for i, cells in enumerate(columns) if 2 * sum(map(bool, cells)) >= len(cells)]
    if len(filled) > 2:
        filled = [i for i in filled if i != filled[0] or not _is_numbering(columns[i])]
    numeric = [i for i in filled if _is_numeric(columns[i])]
    if len(filled) == 2 and len(numeric) != 1:
        numeric = filled[1:]  # when the content does not tell, the word comes first
    counts = _headed(header, _COUNT_HEADING) or numeric
    words = _headed(header, _WORD_HEADING) or [i for i in filled if i not in counts]
    if len(words) != 1 or len(counts) != 1:
        raise TokenizerError(
            f"Line {body[0].line}: it is not clear where the word and the count are in "
            f'{body[0].quoted()}. Head one column "word" and another "count".'
        )
    return words[0], counts[0]


def _headed(header: Row | None, heading: regex.Pattern[str]) -> list[int]:
    cells = header.cells if header else ()
    return [i for i, cell in enumerate(cells) if heading.fullmatch(cell.strip())]


def _is_numeric(cells: Sequence[str]) -> bool:
    return 2 * sum(bool(_NUMERIC.fullmatch(cell)) for cell in cells) > len(cells)


def _is_numbering(cells: Sequence[str]) -> bool:
    return any(all(cell == str(i) for i, cell in enumerate(cells, first)) for first in (0, 1))


def _refuse_stray_cells(header: Row | None, body: Sequence[Row], used: tuple[int, int]) -> None:
    """Catch a comma that cut a cell in two, as in `low,1,200`, and a quote left open."""
    beyond = range(max(used) + 1, len(body[0].cells))
    unnamed = [i for i in beyond if not (header and header.cells[i])]
    for row in body:
        if any(row.cells[i] for i in unnamed) or "\n" in row.cells[used[0]].strip():
            raise TokenizerError(
                f"Line {row.line}: {row.quoted()} is more than a word and its count. "
                'Put double quotes around a cell that holds a comma, and write a quote as """".'
            )


def _ends_in_a_total(entries: Sequence[_Entry]) -> bool:
    *others, last = entries
    is_named = last.word.lower().rstrip(":") in ("total", "grand total", "sum", "")
    return is_named and len(others) > 1 and _count(last) == sum(map(_count, others))


# Counts


def _add_up(entries: Iterable[_Entry]) -> dict[str, int]:
    counts: dict[str, int] = {}
    for entry in entries:
        _check_word(entry)
        counts[entry.word] = counts.get(entry.word, 0) + _count(entry)
        if counts[entry.word] > WORD_COUNT:
            raise TokenizerError(
                f"Line {entry.line}: the count of {quoted(entry.word)} is past the limit of "
                f"{WORD_COUNT:,}. Use a smaller one."
            )
    return counts


def _check_word(entry: _Entry) -> None:
    if not entry.word:
        raise TokenizerError(f"Line {entry.line}: the word is missing. Add it, or delete the line.")
    if _SURROGATE.search(entry.word):
        raise TokenizerError(
            f"Line {entry.line}: {quoted(entry.word)} holds half a character. Type it again."
        )


def _count(entry: _Entry) -> int:
    written = entry.count.strip().lstrip("×x")
    number = _number(written)
    if not written:
        problem = f'{quoted(entry.word)} has no count. Write one after it, as in "low 5".'
    elif _AMBIGUOUS_NUMBER.fullmatch(written):
        problem = f"{quoted(written)} may be thousands or a decimal. Write it without the point."
    elif number is None or number != number.to_integral_value():
        problem = _not_a_count(entry.count)
    elif number == 0:
        problem = f"the count of {quoted(entry.word)} is 0. Write 1 or more, or delete the word."
    else:
        return int(min(number, Decimal(WORD_COUNT + 1)))  # a million digits are slow to convert
    raise TokenizerError(f"Line {entry.line}: {problem}")


def _number(written: str) -> Decimal | None:
    """A number in the ways that spreadsheets show it.

    >>> [int(_number(written)) for written in ("1,200", "1 200", "1.2E+03", "5.0", "5,0")]
    [1200, 1200, 1200, 5, 5]
    """
    if grouped := _GROUPED_NUMBER.fullmatch(written):
        return Decimal(grouped[1].replace(grouped[2], ""))
    if _PLAIN_NUMBER.fullmatch(written):
        return Decimal(written.replace(",", "."))
    return None


def _not_a_count(written: str) -> str:
    return f'{quoted(written)} is not a count. Write a whole number, as in "low 5".'
