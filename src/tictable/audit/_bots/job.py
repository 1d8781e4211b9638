"""What a Python bot's process is asked to do, and how messages travel to and from it."""

import pickle
from base64 import b64decode, b64encode
from pathlib import Path
from typing import Any, Literal, NamedTuple

from tictable.audit._adapters.forms import Form
from tictable.audit._scope import Scope


class Job(NamedTuple):
    """``named`` and ``adapter`` then answer questions; ``discover`` only finds the adapter.

    Whatever the user has said here outranks all that the bot's code shows.
    """

    kind: Literal["named", "adapter", "discover"]
    #: A file, a folder or a module; and a function in it, or "".
    script: str
    name: str
    scope: Scope
    form: Form | None
    #: Where the adapter lies, or would lie if it were written.
    adapter_file: Path
    #: The text of an adapter that is not in that file.
    adapter: str = ""
    #: A student's files, which a class's adapter loads in place of those that it names.
    submission: tuple[Path, ...] = ()


def packed(message: object) -> str:
    return b64encode(pickle.dumps(message)).decode()


def unpacked(line: str) -> Any:
    return pickle.loads(b64decode(line))
