"""Putting the Flask application together."""

import mimetypes

from flask import Flask, Response, request

from tictable._catalog import Catalog, Folder

from ._api import api_routes
from ._problems import answer_errors_as_problems
from ._requests import MAX_BODY_BYTES

_CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_EVERY_ANSWER = [
    ("Access-Control-Allow-Origin", "*"),
    ("Access-Control-Expose-Headers", "ETag, Content-Range, Accept-Ranges"),
    ("X-Content-Type-Options", "nosniff"),
]


def create_app(tables: Folder | None = None) -> Flask:
    """The application. It keeps no state, so any number of copies may run side by side.

    ``tables`` is searched before the shipped tables, and has the same default as in ``load``.
    """
    # Some Windows registries say text/plain, which browsers refuse for modules.
    mimetypes.add_type("text/javascript", ".js")
    app = Flask(__name__)
    app.url_map.merge_slashes = False
    # Some servers cut a chunked body at this length in silence. One byte more shows the cut.
    app.config["MAX_CONTENT_LENGTH"] = MAX_BODY_BYTES + 1
    app.register_blueprint(api_routes(Catalog(tables)))
    app.add_url_rule("/", "game_page", lambda: app.send_static_file("index.html"))
    app.add_url_rule("/developers", "api_page", lambda: app.send_static_file("developers.html"))
    app.after_request(_add_headers)
    answer_errors_as_problems(app)
    return app


def _add_headers(response: Response) -> Response:
    headers = response.headers
    headers.extend(_EVERY_ANSWER)
    if headers.get("Content-Type", "").startswith(("text/html", "image/svg")):
        headers["Content-Security-Policy"] = _CONTENT_SECURITY_POLICY
    if request.method == "OPTIONS":
        headers["Access-Control-Allow-Methods"] = headers.get("Allow", "GET")
        headers["Access-Control-Allow-Headers"] = (
            "*, Authorization, Content-Type, If-None-Match, Range"
        )
        headers["Access-Control-Max-Age"] = "86400"
    return response
