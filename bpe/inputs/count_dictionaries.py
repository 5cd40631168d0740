"""Word counts in a JSON object or a Python dict."""

import ast
import json
from collections.abc import Iterator

import regex

from bpe.errors import TokenizerError, quoted
from bpe.inputs.entries import CountEntry, add_up
from bpe.inputs.other_tables import refuse_numbering
from bpe.inputs.places import ProblemAt
from bpe.limits import MB, check_size
from bpe.messages import Message, sentences

_OPENING = regex.compile(r"\s*+(?:\w++\s*+=\s*+)?(?:Counter\()?\{")  # vocab = Counter({
_PYTHON_BYTES = 4 * MB  # a syntax tree takes a hundred times the memory of its source
_ADVICE = Message("Write the counts as in {example}.", example='{"low": 5, "lower": 2}')


def is_dictionary(text: str) -> bool:
    """Whether the text is a JSON object or a Python dict, rather than counts of the word "{"."""
    opening = _OPENING.match(text)
    if not opening:
        return False
    inside = text[opening.end() :].strip()
    opens_with_a_key = inside.startswith(('"', "'")) and inside[1:2] != "\t"
    return opens_with_a_key or inside.endswith(("}", "})"))


def count_dictionary(text: str) -> dict[str, int]:
    """The counts in a text that `is_dictionary`. A repeated word adds up.

    >>> count_dictionary("vocab = Counter({'low': 2, 'new': '6', 'low': 3,})")
    {'low': 5, 'new': 6}
    """
    opening, brace, rest = text.partition("{")
    blank_lines = "\n" * opening.count("\n")  # so that messages name the right line
    source = blank_lines + brace + rest.rstrip().removesuffix(")")
    try:
        pairs = json.loads(source, object_pairs_hook=list, parse_int=str, parse_float=str)
    except (ValueError, RecursionError):
        entries = list(_python_entries(source))
    else:
        entries = [CountEntry(word, n if isinstance(n, str) else "") for word, n in pairs]
    refuse_numbering(entries)
    return add_up(entries)


def _python_entries(source: str) -> Iterator[CountEntry]:
    """Walk the syntax tree: `ast.literal_eval` would keep only a repeated word's last count."""
    check_size(Message("A dictionary that is not valid JSON"), len(source), _PYTHON_BYTES)
    try:
        tree = ast.parse(source, mode="eval").body
        if not isinstance(tree, ast.Dict):
            problem = Message("this is not a dictionary.", "follows a place and a colon")
            raise ProblemAt(tree.lineno, sentences(problem, _ADVICE))
        for key, value in zip(tree.keys, tree.values, strict=True):
            is_word = isinstance(key, ast.Constant) and isinstance(key.value, str | int)
            if key is None or not (is_word or isinstance(key, ast.Name)):
                problem = Message("{text} is not a word.", text=quoted(ast.unparse(key or value)))
                raise ProblemAt(value.lineno, sentences(problem, _ADVICE))
            yield CountEntry(_as_text(key), _as_text(value), value.lineno)
    except SyntaxError as error:
        raise ProblemAt(error.lineno or 1, sentences(f"{error.msg}.", _ADVICE)) from None
    except TokenizerError:
        raise
    except (ValueError, RecursionError, MemoryError):  # a zero byte, or nesting without end
        raise TokenizerError(
            sentences(Message("The dictionary cannot be read."), _ADVICE)
        ) from None


def _as_text(node: ast.expr) -> str:
    return str(node.value) if isinstance(node, ast.Constant) else ast.unparse(node)
