"""JSON Lines, and one JSON document. An object's keys are its columns."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from tictable._errors import BadRequestError, TooLargeError, quote
from tictable._reading.files.cells import REMARKS, Cells
from tictable._reading.files.evidence import SAMPLE_SIZE, most, sampled
from tictable._reading.files.names import BOARD_NAMES, GAME_NAMES, TURN_NAMES, plain_name
from tictable._reading.files.record import Record, Source, as_field, too_long
from tictable._reading.files.text import MAX_LINE, MAX_WHOLE, Line

_OBJECT = re.compile(r"""\s*\{\s*["'][^"']*["']\s*:""")
_SPACE = re.compile(r"\s*")
_DECODER = json.JSONDecoder(parse_constant=lambda _: None)  # Python writes NaN for no value.
#: The column of an item that is no object.
_BARE = "board"


def is_json_lines(written: list[str]) -> bool:
    return any(map(_OBJECT.match, written))


def is_document(head: list[str], is_whole: bool) -> bool:
    """Whether the text starts with a list or an object that is all of it, as far as it is known."""
    text = "".join(map(_without_remark, head)).strip()
    if not text.startswith(("[", "{")):
        return False
    try:
        _DECODER.decode(text)
    except json.JSONDecodeError as error:
        runs_on = not is_whole and error.msg != "Extra data" and "\n" not in text[error.pos :]
        return runs_on or text.partition("\n")[0].strip() in ("[", "{", "[{")
    except (ValueError, RecursionError):
        return False
    return True


def json_lines(lines: Iterable[Line], cells: Cells) -> Source:
    written = (line for line in lines if line[1].strip() and not cells.is_remark(line[1]))
    return _source("JSON Lines", (_line_record(*line) for line in written), "line")


def _line_record(number: int, text: str) -> Record:
    if len(text) > MAX_LINE:
        return too_long(number, text)
    if not _OBJECT.match(text):
        return Record(number, text, [], keyed={_BARE: text})
    try:
        return Record(number, text, [], keyed=_DECODER.decode(text))
    except (ValueError, RecursionError) as error:
        return Record(number, text, [], BadRequestError(f"The line is not JSON: {_why(error)}."))


def document(pieces: Iterable[str], first_number: int, cells: Cells) -> Source:
    values = _values(_whole(pieces), first_number)
    items = _items(values[0], cells) if len(values) == 1 else values
    records = (
        Record(number, as_field(item), [], keyed=item if isinstance(item, dict) else {_BARE: item})
        for number, item in enumerate(items, start=1)
    )
    return _source("a JSON document", records, "item")


def _without_remark(line: str) -> str:
    return "\n" if line.startswith(REMARKS) else line


def _whole(pieces: Iterable[str]) -> str:
    text = bytearray()  # A list of millions of short lines would take far more memory.
    for piece in pieces:
        text += _without_remark(piece).encode(errors="replace")
        if len(text) > MAX_WHOLE:
            raise TooLargeError(
                f"The JSON document is larger than the limit of {MAX_WHOLE >> 20} MiB. "
                "JSON Lines, with one board to a line, has no limit."
            )
    return text.decode().rstrip()


def _values(text: str, first_number: int) -> list[Any]:
    """The document, or several in a row, as jq prints them."""
    values, place = [], 0
    try:
        while (space := _SPACE.match(text, place)) and space.end() < len(text):
            value, place = _DECODER.raw_decode(text, space.end())
            values.append(value)
    except (ValueError, RecursionError) as error:
        line = getattr(error, "lineno", 1) + first_number - 1
        raise BadRequestError(f"The file is not JSON: {_why(error)}, on line {line}.") from None
    return values


def _items(value: Any, cells: Cells) -> list[Any]:
    """The list in a document. The document may also be a single item."""
    if isinstance(value, list):
        return [value] if cells.is_board(value) else value
    names = {plain_name(key): key for key in value}
    if any(name in names and cells.is_board(value[names[name]]) for name in BOARD_NAMES):
        return [value]
    if most(map(cells.has_shape, islice(value, SAMPLE_SIZE))):  # A policy or a table of values.
        return [{_BARE: board, "value": held} for board, held in value.items()]

    lists = {key: held for key, held in value.items() if isinstance(held, list) and held}
    of_objects = {key: held for key, held in lists.items() if isinstance(held[0], dict)}
    of_boards = {key: held for key, held in lists.items() if cells.is_board(held[0])}
    if not of_objects and len(lists) > 1 and len(set(map(len, lists.values()))) == 1:
        items = [dict(zip(lists, row, strict=True)) for row in zip(*lists.values(), strict=True)]
    elif len(found := of_objects | of_boards or lists) > 1:
        raise BadRequestError(
            f"The JSON document holds several lists: {quote(list(found))[1:-1]}. Save one alone."
        )
    elif found:
        (items,) = found.values()
    else:
        inner = [held for held in value.values() if isinstance(held, dict)]
        items = _items(inner[0], cells) if len(inner) == 1 else inner or [value]
    # As in the API's batch, a game or a turn beside the list holds for all of it.
    shared = {
        key: value[key]
        for name, key in names.items()
        if name in GAME_NAMES + TURN_NAMES and isinstance(value[key], str)
    }
    if not shared:
        return items
    return [shared | (item if isinstance(item, dict) else {_BARE: item}) for item in items]


def _source(name: str, keyed: Iterator[Record], unit: str) -> Source:
    sample, records = sampled(keyed)
    header = list(dict.fromkeys(key for record in sample for key in record.keyed or ()))

    def with_fields(record: Record) -> Record:
        number, typed, _, error, values = record
        fields = [as_field(values.get(key)) for key in header] if values is not None else []
        return Record(number, typed, fields, error, values)

    return Source(
        name, list(map(with_fields, sample)), map(with_fields, records), header, unit=unit
    )


def _why(error: Exception) -> str:
    return error.msg if isinstance(error, json.JSONDecodeError) else "it is past a limit"
