"""Putting the Flask application together."""

from flask import Flask

from tictable._analysis.open_tables import OpenTables
from tictable._storage.finding import Folder, Folders

from ._api import api_routes
from ._bodies import MAX_READ_BYTES
from ._headers import with_headers
from ._page import page_routes
from ._problems import answer_errors_as_problems


def create_app(tables: Folder | None = None) -> Flask:
    """The application. It keeps no state, so any number of copies may run side by side.

    ``tables`` is searched before the shipped tables, and has the same default as in ``load``.
    """
    return application(OpenTables(Folders(tables)))


def application(open_tables: OpenTables) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.url_map.merge_slashes = False
    app.config["MAX_CONTENT_LENGTH"] = MAX_READ_BYTES
    app.register_blueprint(api_routes(open_tables))
    app.register_blueprint(page_routes())
    app.wsgi_app = with_headers(app.wsgi_app)  # type: ignore[method-assign,assignment]
    answer_errors_as_problems(app)
    return app
