"""JSON answers, with the caching that suits each."""

import zlib

from flask import Response, request

from tictable._analysis.table import Table
from tictable._version import VERSION

#: Finite, so that caches catch up with a replaced table or a new release.
MAX_AGE_SECONDS = 3600


def table_tag(table: Table) -> str:
    return f"{VERSION}-{table.checksum}"


def cacheable(body: str, tag: str = VERSION, max_age: int = MAX_AGE_SECONDS) -> Response:
    """An answer that depends only on the request and on what ``tag`` stands for."""
    data = body.encode()
    etag = f"{tag}-{zlib.crc32(data):08x}"
    unchanged = "HTTP_IF_NONE_MATCH" in request.environ and request.if_none_match.contains_weak(
        etag
    )
    response = _json(b"", 304) if unchanged else _json(data, 200)
    response.headers.add("ETag", f'"{etag}"')
    response.headers.add("Cache-Control", f"public, max-age={max_age}")
    return response


def uncacheable(body: str) -> Response:
    response = _json(body.encode(), 200)
    response.headers.add("Cache-Control", "no-store")
    return response


def _json(data: bytes, status: int) -> Response:
    return Response(data, status, content_type="application/json")
