"""Parquet, in which data sets come: records of text, or a table like a spreadsheet's."""

import io
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bpe.errors import TokenizerError, quoted
from bpe.inputs.count_tables import is_count_heading
from bpe.inputs.files import File, ending_of, refusing_damage
from bpe.inputs.headings import FREQUENCY, TEXT_FIELDS, TRANSLATION_FIELDS, means
from bpe.inputs.json_lines import JsonRecord, record_of
from bpe.inputs.tables import Row, Table, cell_text, check_cells, tidy
from bpe.limits import check_unpacked
from bpe.messages import Message

_FIELDS = (*TEXT_FIELDS, *TRANSLATION_FIELDS)
_BATCH = 64  # rows; few, since one row may repeat a long text at no cost to the file


def is_parquet(name: str) -> bool:
    return ending_of(name) == ".parquet"


class Parquet:
    """A file in memory, which may unpack only to the limit, or one of any size on a disk."""

    def __init__(self, file: File | Path) -> None:
        import pyarrow.parquet  # slow to import, and seldom needed

        self.name, self._is_limited = file.name, isinstance(file, File)
        with refusing_damage(self.name):
            source = io.BytesIO(file.data) if isinstance(file, File) else file
            self._file = pyarrow.parquet.ParquetFile(source)
            self._types = {field.name: str(field.type) for field in self._file.schema_arrow}
        self._strings = [name for name, type in self._types.items() if "string" in type]
        self.length: int = self._file.metadata.num_rows

    @property
    def size(self) -> int:
        """In bytes, once it is unpacked. Repeated values may make it larger still."""
        metadata = self._file.metadata
        return sum(metadata.row_group(i).total_byte_size for i in range(metadata.num_row_groups))

    @property
    def _fields(self) -> list[str]:
        """The columns that are named as the fields of a JSON record are."""
        return [name for name in self._types if name.strip().lower() in _FIELDS]

    @property
    def holds_records(self) -> bool:
        """Whether it is clear which column has the text."""
        return bool(self._fields) or len(self._strings) == 1

    @property
    def holds_counts(self) -> bool:
        """A data set of texts may have a count too, such as token_count, among other columns."""
        if self._fields:
            return len(self._types) == 2 and any(means(FREQUENCY, name) for name in self._types)
        return any(map(is_count_heading, self._types))

    def records(self) -> Iterator[JsonRecord]:
        """Each row's text or translation. A file's only column of strings may have any name."""
        fields = self._fields
        if not self.holds_records:
            raise TokenizerError(
                Message(
                    '{file} has no "text" or "translation" among its columns, {columns}. Rename '
                    'the one with the text "text".',
                    file=self.name,
                    columns=quoted(", ".join(self._types), limit=80),
                )
            )
        for number, row in enumerate(self._rows(fields or self._strings), start=1):
            named = row if fields else {"text": row[self._strings[0]]}
            yield record_of(
                named, Message("{file}, row {number}", file=self.name, number=str(number))
            )

    def table(self) -> Table:
        """The names of the columns, and then the rows."""
        columns = [name for name in self._types if not name.startswith("__index")]  # from pandas
        check_cells(self.length * len(columns))
        rows = [Row(1, tuple(columns))]
        for line, row in enumerate(self._rows(columns), start=2):
            # Unlike a spreadsheet's, these strings have no padding: " new" is not "new".
            cells = (cell if isinstance(cell, str) else cell_text(cell) for cell in row.values())
            rows.append(Row(line, tuple(cells)))
        return Table(tidy(rows))

    def _rows(self, columns: list[str]) -> Iterator[dict[str, Any]]:
        if self._is_limited:
            self._check(self.size)
        size = 0
        with refusing_damage(self.name):
            for batch in self._file.iter_batches(_BATCH, columns=columns):
                size += batch.nbytes
                if self._is_limited:
                    self._check(size)
                yield from batch.to_pylist(maps_as_pydicts="lossy")

    def _check(self, size: int) -> None:
        check_unpacked(self.name, size)
