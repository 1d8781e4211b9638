"""Putting the Flask application together."""

import mimetypes

from flask import Flask

from tictable._analysis.open_tables import OpenTables
from tictable._storage.finding import Folder, Folders

from ._api import api_routes
from ._headers import with_headers
from ._problems import answer_errors_as_problems
from ._requests import MAX_READ_BYTES


def create_app(tables: Folder | None = None) -> Flask:
    """The application. It keeps no state, so any number of copies may run side by side.

    ``tables`` is searched before the shipped tables, and has the same default as in ``load``.
    """
    return application(OpenTables(Folders(tables)))


def application(open_tables: OpenTables) -> Flask:
    # Some Windows registries say text/plain, which browsers refuse for modules.
    mimetypes.add_type("text/javascript", ".js")
    app = Flask(__name__)
    app.url_map.merge_slashes = False
    app.config["MAX_CONTENT_LENGTH"] = MAX_READ_BYTES
    app.register_blueprint(api_routes(open_tables))
    app.add_url_rule("/", "game_page", lambda: app.send_static_file("index.html"))
    app.add_url_rule("/developers", "api_page", lambda: app.send_static_file("developers.html"))
    app.wsgi_app = with_headers(app.wsgi_app)  # type: ignore[method-assign,assignment]
    answer_errors_as_problems(app)
    return app
