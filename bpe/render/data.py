"""Tables of data, for a page's grid and for a spreadsheet."""

import csv
import io
from collections.abc import Sequence

import pandas as pd

from bpe.algorithms.merging.run import Run
from bpe.core.readable import SIGNS, label
from bpe.core.records import Token
from bpe.core.unspelled import check_letters
from bpe.inputs.tables import is_formula
from bpe.messages import Message, in_english

_TO_SIGNS = str.maketrans(SIGNS)  # a spreadsheet would show an empty cell
_HEADINGS = {
    "ID": Message("ID", "a token's number"),
    "Text": Message("Text"),
    "Raw form": Message("Raw form"),
    "Rank": Message("Rank"),
    "Left": Message("Left", "the left token of a pair"),
    "Right": Message("Right", "the right token of a pair"),
    "Token": Message("Token"),
}


def headings(data: pd.DataFrame) -> dict[str, str]:
    """The `column_config` that shows `token_table` or `Index.merges` in the current language."""
    return {column: str(_HEADINGS[column]) for column in data.columns}


def token_table(tokens: Sequence[Token]) -> pd.DataFrame:
    """ID, text and raw form."""
    rows = [(token.id, label(token), token.raw) for token in tokens]
    return pd.DataFrame(rows, columns=["ID", "Text", "Raw form"])


def merge_table(run: Run) -> pd.DataFrame:
    """Every merge of a run."""
    check_letters(run.letters(run.last_step))
    rows = []
    for number, merge in enumerate(run.merges):
        row = {
            "merge": number + 1,
            "left": merge.left.translate(_TO_SIGNS),
            "right": merge.right.translate(_TO_SIGNS),
            "token": label(run.piece(run.alphabet_size + number)),
            "count": merge.count,
            "pairs_tied": run.step(number).tie_count,
        }
        rows.append(row if merge.score is None else row | {"score": float(merge.score)})
    return pd.DataFrame(rows) if rows else pd.DataFrame(columns=["merge", "left", "right"])


def csv_bytes(data: pd.DataFrame) -> bytes:
    """CSV that Excel opens with its accents intact, and in which no text is a formula.

    It is the same in every language: a message in a cell is worded in English.

    >>> csv_bytes(pd.DataFrame({"token": ["=1+1", "é"], "n": [-1, 2]})).decode()
    "\\ufefftoken,n\\r\\n'=1+1,-1\\r\\né,2\\r\\n"
    """
    out = io.StringIO()
    rows = data.astype(object).where(data.notna(), "").itertuples(index=False)
    writer = csv.writer(out)
    writer.writerow(map(_inert, data.columns))
    writer.writerows(map(_inert, row) for row in rows)
    return out.getvalue().encode("utf-8-sig")


def _inert(cell: object) -> object:
    if isinstance(cell, Message):
        cell = in_english(cell)
    if isinstance(cell, str) and is_formula(cell):
        return f"'{cell}"
    return cell
