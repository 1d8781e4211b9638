"""Reading parameters strictly, within the stated limits."""

import re
from collections.abc import Collection, Iterable
from typing import Any
from urllib.parse import parse_qsl

from flask import request

from tictable._errors import BadRequestError, quote
from tictable._rules.ids import MAX_SQUARES

_MAX_DIGITS = 1000
_INTEGER = re.compile(rf"\s*[+-]?[0-9]{{1,{_MAX_DIGITS}}}\s*")


def query(required: Collection[str] = (), optional: Collection[str] = ()) -> dict[str, str]:
    """The query's parameters. An optional one left empty, as a form sends it, counts as absent."""
    text = request.query_string.decode(errors="replace")  # request.args fails on stray bytes.
    given = without_repeats(parse_qsl(text, keep_blank_values=True))
    check_names(given, required, optional)
    return {name: value for name, value in given.items() if value or name in required}


def integer(name: str, text: str) -> int:
    if not _INTEGER.fullmatch(text):
        raise BadRequestError(
            f"{name} must be an integer of at most {_MAX_DIGITS} digits, not {quote(text)}."
        )
    return int(text)


def squares(text: str) -> list[int]:
    """The squares in ``4,1,0``. No game is long enough to need any beyond the first few dozen."""
    items = text.strip(" []").replace(",", " , ").split()[: 4 * MAX_SQUARES]
    if ",," in "".join(items) or items[:1] == [","]:
        raise BadRequestError(f"moves has a gap: {quote(text)}. Write squares such as 4,1,0.")
    return [integer("Each of the moves", item) for item in items if item != ","]


def check_names(
    given: Collection[str], required: Collection[str], optional: Collection[str]
) -> None:
    for name in given:
        if name not in required and name not in optional:
            known = ", ".join([*required, *optional]) or "none"
            raise BadRequestError(f"Unknown parameter {quote(name)}. Known here: {known}.")
    for name in required:
        if name not in given:
            raise BadRequestError(f"The parameter {quote(name)} is missing.")


def without_repeats(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    fields = {}
    for name, value in pairs:
        if name in fields:
            raise BadRequestError(f"The parameter {quote(name)} is given more than once.")
        fields[name] = value
    return fields
