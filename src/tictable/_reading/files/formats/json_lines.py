"""JSON Lines. An object's keys are its columns."""

import json
import re
from collections.abc import Iterable, Iterator

from tictable._errors import BadRequestError
from tictable._reading.files.cells import Cells
from tictable._reading.files.evidence import sampled
from tictable._reading.files.record import Record, Source, as_field, too_long
from tictable._reading.files.text import MAX_LINE, Line

_OBJECT = re.compile(r"""\s*\{\s*["'][^"']*["']\s*:""")
DECODER = json.JSONDecoder(parse_constant=lambda _: None)  # Python writes NaN for no value.
#: The column of an item that is no object.
BARE = "board"


def is_json_lines(written: list[str]) -> bool:
    return any(map(_OBJECT.match, written))


def source(lines: Iterable[Line], cells: Cells) -> Source:
    written = (line for line in lines if line[1].strip() and not cells.is_remark(line[1]))
    return keyed_source("JSON Lines", (_line_record(*line) for line in written), "line")


def _line_record(number: int, text: str) -> Record:
    if len(text) > MAX_LINE:
        return too_long(number, text)
    if not _OBJECT.match(text):
        return Record(number, text, [], keyed={BARE: text})
    try:
        return Record(number, text, [], keyed=DECODER.decode(text))
    except (ValueError, RecursionError) as error:
        return Record(
            number, text, [], BadRequestError(f"The line is not JSON: {why_not_json(error)}.")
        )


def keyed_source(name: str, keyed: Iterator[Record], unit: str) -> Source:
    """Gives each object a field for each key that the sample has."""
    sample, records = sampled(keyed)
    header = list(dict.fromkeys(key for record in sample for key in record.keyed or ()))

    def with_fields(record: Record) -> Record:
        number, typed, _, error, values = record
        fields = [as_field(values.get(key)) for key in header] if values is not None else []
        return Record(number, typed, fields, error, values)

    return Source(
        name, list(map(with_fields, sample)), map(with_fields, records), header, unit=unit
    )


def why_not_json(error: Exception) -> str:
    return error.msg if isinstance(error, json.JSONDecodeError) else "it is past a limit"
