"""The page and the HTTP API. ``create_app`` is the WSGI factory, and the only public name."""

from ._app import create_app

__all__ = ["create_app"]
