"""Word counts as people type them. A pasted dictionary or table goes to its own reader."""

import json
from collections.abc import Iterator, Mapping

import regex

from bpe.errors import quoted
from bpe.inputs.count_dictionaries import count_dictionary, is_dictionary
from bpe.inputs.count_tables import count_rows
from bpe.inputs.entries import CountEntry, add_up, no_count, not_a_count
from bpe.inputs.files import unify_line_ends
from bpe.inputs.places import ProblemAt
from bpe.inputs.tables import Row, check_cells, parse_table, tidy
from bpe.messages import Message

# Those of any table, and the full-width ones of Chinese. On a tie the first wins: "低，1,200".
SEPARATORS = "\t，；;,"

# low ×5, low x5, low 5, low: 5. The count is matched loosely, so that a message can quote it whole.
# A word may hold a full-width comma, but not after a digit, where it ends an entry.
_TYPED_ENTRY = regex.compile(
    r"""\s*+
    (?: (?P<quoted>"(?:[^"\\\n]|\\.)*+") | (?P<bare>(?:[^\s,;，；、]|(?<!\d)[，；、])+?|[,;]) )
    (?! (?<=\D[:：×=，；][1-9]\d{0,2}) [ ]\d{3}\b )  # "low:1 234" is not the word "low:1"
    (?: \s*+[:：×]\s*+ | = | \s++(?:[xX*=]\s*+)? )
    (?P<count> \d (?:[\d.．eE+] | [,，'’\u00a0\u2009\u202f](?=\d))*+ )
    \s*+ (?:[,;，；、]|。?$)""",
    regex.VERBOSE,
)
_SPACED_COUNT = regex.compile(r"(?<![\d,.])[1-9]\d{0,2}(?: \d{3})+$")
_TYPED_MARK = regex.compile(r'\S[:=,;"]\s|\s[:=×]\s|\S：')
_FIELD = regex.compile(r"[^ \t]+")
_NEEDS_QUOTES = regex.compile(r'^"|[\s,;{\0-\x1f\ufeff]|\d[，；、]')

# A comma between two digits may belong to a count, so it is no sign of a table.
_TABLE_ROW = regex.compile(r'\S *+\t\s*+\S|(?:[;；]|(?<!\d)[,，]) *+"?\d')


def parse_counts(text: str) -> dict[str, int]:
    """Read word counts that were typed or pasted. Repeated words add up.

    >>> parse_counts('low ×5, lower x2\\nnewest: 1,200\\n" new" 2\\nlow 1')
    {'low': 6, 'lower': 2, 'newest': 1200, ' new': 2}
    >>> parse_counts("{'low': 5, 'nan': 2}") == parse_counts("word\\tcount\\nlow\\t5\\nnan\\t2")
    True
    """
    text = unify_line_ends(text.lstrip("\ufeff"))
    if is_dictionary(text):
        return count_dictionary(text)
    if not is_table(text):
        return add_up(_typed_entries(text))
    parsed = parse_table(text, SEPARATORS)
    table = count_rows(parsed.rows, parsed.separator)
    # There is nowhere to put a note here, so a row that a file could do without is refused.
    if table.left_out:
        row = table.left_out[0]
        raise ProblemAt(
            row.line,
            Message(
                "{row} looks like a heading or a total. Delete it, or write it as a word and its "
                'count, as in "low 5".',
                row=row.quoted(),
            ),
        )
    return table.counts


def format_counts(counts: Mapping[str, int]) -> str:
    """Write counts so that `parse_counts` reads them back.

    >>> print(format_counts({"low": 5, " new": 2}))
    low ×5
    " new" ×2
    """
    return "\n".join(f"{_spell(word)} ×{count}" for word, count in counts.items())


def _spell(word: str) -> str:
    return json.dumps(word, ensure_ascii=False) if _NEEDS_QUOTES.search(word) else word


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


def is_spaced(text: str) -> bool:
    """Whether the first lines are columns with spaces between, as `uniq -c` prints them.

    >>> is_spaced("  12 the\\n   7 ,"), is_spaced("word count\\nthe 12"), is_spaced("the: 12")
    (True, True, False)
    """
    lines = [line for line in text.split("\n", 100)[:100] if line.strip()]
    if any(_TYPED_MARK.search(line) or _has_spaced_count(line) for line in lines[:1]):
        return False
    rows = [_FIELD.findall(line) for line in lines]
    is_even = {len(row) for row in rows} in ({2}, {3})
    counted = [row for row in rows if row[0].isdecimal() or row[-1].isdecimal()]
    return is_even and len(counted) >= max(1, len(rows) - 1)


def _has_spaced_count(line: str) -> bool:
    """As "low 1 234" has. In "1 66 234" the word may be a number, between its rank and count."""
    return not line.strip()[0].isdecimal() and bool(_SPACED_COUNT.search(line.strip()))


def spaced_rows(text: str) -> list[Row]:
    """The rows of a text that `is_spaced`. A quote or a comma is a word like any other."""
    filled_lines = text.count("\n") - text.count("\n\n")
    check_cells(2 * filled_lines)  # each has a word and a count
    lines = enumerate(text.split("\n"), start=1)
    return tidy(Row(number, tuple(_FIELD.findall(line))) for number, line in lines)


def _typed_entries(text: str) -> Iterator[CountEntry]:
    for number, padded in enumerate(text.split("\n"), start=1):
        line, position = padded.strip(), 0
        while position < len(line):
            match = _TYPED_ENTRY.match(line, position)
            if not match:
                raise ProblemAt(number, _typing_mistake(line[position:]))
            word = match["bare"] or _unquote(match["quoted"], number)
            yield CountEntry(word, match["count"], number)
            position = match.end()


def _typing_mistake(rest: str) -> Message:
    entry = regex.split(r"(?<=.)[,;，；、](?!\d)", rest.strip(), maxsplit=1)[0]
    if (spaced := _SPACED_COUNT.search(entry)) and spaced.start():
        return Message(
            "{number} may be one number or two. Write a count without spaces, and put double "
            "quotes around a word that holds spaces.",
            number=quoted(spaced[0]),
        )
    match entry.replace("：", " ").split():
        case [_]:
            return no_count(entry)
        case [_, count]:
            return not_a_count(count)
        case _:
            return Message(
                '{text} is not one word and its count. Write "low 5, lower 2", with double quotes '
                "around a word that holds spaces.",
                text=quoted(entry),
            )


def _unquote(spelling: str, line: int) -> str:
    try:
        return str(json.loads(spelling, strict=False))
    except ValueError:
        raise ProblemAt(
            line,
            Message(
                "{word} has a backslash that escapes nothing. Inside quotes, write a backslash as "
                "{backslashes}.",
                word=quoted(spelling[1:-1]),
                backslashes="\\\\",
            ),
        ) from None
