"""ARFF, the format of Weka and OpenML."""

import csv
import re
from collections.abc import Iterator

from tictable._errors import BadRequestError
from tictable._reading.board.brackets import unquoted
from tictable._reading.files.evidence import sampled
from tictable._reading.files.record import Record, Source, too_long
from tictable._reading.files.text import MAX_LINE, Line

_ATTRIBUTE = re.compile(r"""\s*@attribute\s+("[^"]*"|'[^']*'|[^\s{]+)(.*)""", re.IGNORECASE)
#: What ``?`` becomes unless it is declared: there it is an unknown value, not an empty square.
_UNKNOWN = "unknown"


def is_arff(sample: list[Line], is_whole: bool) -> bool:
    """Whether it starts with a relation, or with more of ARFF's comments than the sample holds."""
    written = [text.strip().lower() for _, text in sample if text.strip()]
    first = next((text for text in written if not text.startswith("%")), None)
    if first is None:
        return bool(written) and not is_whole
    return first.startswith(("@relation", "@attribute"))


def source(lines: Iterator[Line]) -> Source:
    header, types = [], []
    for _, text in lines:
        if attribute := _ATTRIBUTE.match(text):
            header.append(unquoted(attribute[1]))
            types.append(attribute[2])
        elif text.strip().lower().startswith("@data"):
            return Source("ARFF", *sampled(_records(lines, types)), header, shows_gaps=False)
    raise BadRequestError("The ARFF file has no @data line.")


def _records(lines: Iterator[Line], types: list[str]) -> Iterator[Record]:
    declared = {column for column, values in enumerate(types) if "?" in values}
    for number, text in lines:
        row = text.strip()
        if len(text) > MAX_LINE:
            yield too_long(number, text)
        elif row.startswith("{"):
            error = BadRequestError("The row is in sparse ARFF. Save the file in the full form.")
            yield Record(number, text, [], error)
        elif row and not row.startswith("%"):
            fields = _fields(row)
            if "?" in row:
                fields = [
                    _UNKNOWN if field == "?" and column not in declared else field
                    for column, field in enumerate(fields)
                ]
            yield Record(number, text, fields)


def _fields(row: str) -> list[str]:
    quote = (
        next((sign for sign in row if sign in "'\""), None) if "'" in row or '"' in row else None
    )
    delimiter = "," if "," in row else "\t" if "\t" in row else " "
    if quote is None:
        return [field.strip() for field in row.partition("%")[0].strip().split(delimiter)]
    csv.field_size_limit(MAX_LINE)
    reader = csv.reader(
        [row], delimiter=delimiter, quotechar=quote, escapechar="\\", skipinitialspace=True
    )
    return list(map(unquoted, next(reader)))
