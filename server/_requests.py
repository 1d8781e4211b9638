"""Reading parameters and bodies strictly, within the stated limits."""

import json
import re
from collections.abc import Collection, Iterable
from typing import Any, NoReturn
from urllib.parse import parse_qsl

from flask import request

from tictable._errors import BadRequestError, TooLargeError, quote
from tictable._rules.ids import MAX_SQUARES

MAX_BODY_BYTES = 4 << 20
#: A longer body than allowed is still read this far. If we hung up on a client or a proxy that is
#: still sending, it could miss the refusal.
MAX_READ_BYTES = 8 * MAX_BODY_BYTES
MAX_JSON_DEPTH = 16
BODY_TOO_LARGE = f"The body is longer than the limit of {MAX_BODY_BYTES:,} bytes (4 MiB)."

_MAX_DIGITS = 1000
_INTEGER = re.compile(rf"\s*[+-]?[0-9]{{1,{_MAX_DIGITS}}}\s*")


def query(required: Collection[str] = (), optional: Collection[str] = ()) -> dict[str, str]:
    """The query's parameters. An optional one left empty, as a form sends it, counts as absent."""
    text = request.query_string.decode(errors="replace")  # request.args fails on stray bytes.
    given = _without_repeats(parse_qsl(text, keep_blank_values=True))
    _check_names(given, required, optional)
    return {name: value for name, value in given.items() if value or name in required}


def json_body(required: Collection[str], optional: Collection[str]) -> dict[str, Any]:
    """The body's fields. The content type is ignored, since `curl -d` sends a wrong one."""
    data = request.get_data(cache=False)
    if len(data) > MAX_BODY_BYTES:
        raise TooLargeError(BODY_TOO_LARGE)
    too_deep = BadRequestError(f"The JSON is nested deeper than the limit of {MAX_JSON_DEPTH}.")
    try:
        body = json.loads(data, object_pairs_hook=_without_repeats, parse_constant=_no_constant)
    except RecursionError:
        raise too_deep from None
    except BadRequestError:
        raise
    except (json.JSONDecodeError, UnicodeError) as error:
        raise BadRequestError(f"The body is not JSON: {error}.") from None
    except ValueError:
        raise BadRequestError("The body holds a number with thousands of digits.") from None
    if _is_deeper(body, MAX_JSON_DEPTH):
        raise too_deep
    if not isinstance(body, dict):
        raise BadRequestError('The body must be an object, such as {"positions": ["XO......."]}.')
    _check_names(body, required, optional)
    return body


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


def _check_names(
    given: Collection[str], required: Collection[str], optional: Collection[str]
) -> None:
    for name in given:
        if name not in required and name not in optional:
            known = ", ".join([*required, *optional]) or "none"
            raise BadRequestError(f"Unknown parameter {quote(name)}. Known here: {known}.")
    for name in required:
        if name not in given:
            raise BadRequestError(f"The parameter {quote(name)} is missing.")


def _without_repeats(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    fields = {}
    for name, value in pairs:
        if name in fields:
            raise BadRequestError(f"The parameter {quote(name)} is given more than once.")
        fields[name] = value
    return fields


def _no_constant(name: str) -> NoReturn:
    raise BadRequestError(f"The body is not JSON: it holds {name}.")


def _is_deeper(value: Any, limit: int) -> bool:
    level = [value]
    for _ in range(limit + 1):
        containers = [item for item in level if isinstance(item, list | dict)]
        if not containers:
            return False
        level = []
        for container in containers:
            level += container.values() if isinstance(container, dict) else container
    return True
