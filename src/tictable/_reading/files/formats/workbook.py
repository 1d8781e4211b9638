"""An .xlsx workbook, through openpyxl."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

import openpyxl

from tictable._errors import BadRequestError, InputError, TooLargeError, quote
from tictable._reading.files.evidence import sampled
from tictable._reading.files.record import Record, Source, as_field
from tictable._reading.files.text import MAX_WHOLE

MAX_UNZIPPED = 256 << 20


def sheets_of(file: IO[bytes], chosen: str | None) -> Iterator[Source]:
    """A source for each sheet that is not hidden, or for the chosen one."""
    data = file.read(MAX_WHOLE + 1)
    with _our_errors():
        _check(data)
        sheets = _opened(data, results=False).worksheets
    titles = [sheet.title for sheet in sheets]
    if chosen is not None and chosen not in titles:
        raise BadRequestError(f"The workbook has no sheet {quote(chosen)}, only {quote(titles)}.")
    for sheet in sheets:
        if sheet.title == chosen or (chosen is None and sheet.sheet_state == "visible"):
            sample, records = sampled(_records(sheet, data))
            # A sheet does not store the empty cells at the end of a row.
            width = max((len(record.fields) for record in sample), default=0)
            yield Source(
                f"sheet {quote(sheet.title)}",
                list(_padded(iter(sample), width)),
                _padded(records, width),
                unit="row",
                is_part=True,
            )


def _check(data: bytes) -> None:
    if len(data) <= MAX_WHOLE:
        members = zipfile.ZipFile(io.BytesIO(data)).infolist()
        if not any(member.filename.startswith("xl/") for member in members):
            raise BadRequestError(
                "The file is an archive, and no .xlsx workbook. Unpack it, or save it as CSV."
            )
        if sum(member.file_size for member in members) <= MAX_UNZIPPED:
            return
    raise TooLargeError(
        f"The workbook is past the limit of {MAX_WHOLE >> 20} MiB, or of {MAX_UNZIPPED >> 20} MiB "
        "unpacked. Save it as CSV, which has no limit."
    )


def _opened(data: bytes, results: bool) -> Any:
    warnings.filterwarnings("ignore", module="openpyxl")  # They are about styles and the like.
    return openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=results)


def _records(sheet: Any, data: bytes) -> Iterator[Record]:
    results = _result_rows(data, sheet.title)  # Opened only if a formula is met.
    with _our_errors():
        sheet.reset_dimensions()  # Some programs state the wrong size.
        for number, row in enumerate(sheet.iter_rows(), start=1):
            values = [cell.value for cell in row]
            if any(cell.data_type == "f" for cell in row):
                saved = next(cells for place, cells in results if place == number)
                # A formula that was never calculated stays as it is, and is no empty square.
                values = [
                    value if cell.value is None and cell.data_type == "n" else cell.value
                    for value, cell in zip(values, saved, strict=True)
                ]
            fields = list(map(as_field, values))
            yield Record(number, ",".join(fields), fields)


def _result_rows(data: bytes, title: str) -> Iterator[tuple[int, Any]]:
    sheet = _opened(data, results=True)[title]
    sheet.reset_dimensions()
    yield from enumerate(sheet.iter_rows(), start=1)


def _padded(records: Iterator[Record], width: int) -> Iterator[Record]:
    for record in records:
        yield record._replace(fields=record.fields + [""] * (width - len(record.fields)))


@contextmanager
def _our_errors() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception as error:  # A damaged workbook makes openpyxl raise almost anything.
        raise BadRequestError(f"The workbook is cut short or damaged: {error}") from None
