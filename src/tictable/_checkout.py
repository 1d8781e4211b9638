"""Where builder/, data/ and server/ are: in this package once installed, or atop a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent

HOME = _PACKAGE if (_PACKAGE / "data").is_dir() else _PACKAGE.parent.parent
