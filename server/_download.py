"""Sending a table's file, whole or in part."""

from flask import Response, abort, request, send_file

from tictable._analysis.table import Table

from ._responses import MAX_AGE_SECONDS, table_tag


def table_download(table: Table) -> Response:
    stat = table.path.stat()
    # The time is in the tag because a damaged block leaves the header's checksum as it was.
    etag = f"{table_tag(table)}-{stat.st_mtime_ns:x}"
    if request.if_match and etag not in request.if_match:
        abort(412, "The table has changed since the ETag in If-Match.")
    if _wants_whole_file(stat.st_size) or request.if_none_match.contains_weak(etag):
        request.environ.pop("HTTP_RANGE", None)
    return send_file(
        table.path,
        "application/vnd.msgpack",
        as_attachment=True,
        etag=etag,
        max_age=MAX_AGE_SECONDS,
    )


def _wants_whole_file(size: int) -> bool:
    """HTTP lets us ignore ranges that we do not serve. Werkzeug would refuse them."""
    wanted = request.range
    if wanted is None or wanted.units != "bytes" or len(wanted.ranges) != 1:
        return True
    return wanted.ranges[0][0] < -size
