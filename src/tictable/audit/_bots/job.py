"""What a Python bot's process is asked to do."""

from typing import Any, Literal, NamedTuple


class Job(NamedTuple):
    """``named`` and ``adapter`` then answer questions; ``discover`` only finds the adapter."""

    kind: Literal["named", "adapter", "discover"]
    #: A file, a folder or a module, perhaps with `:function`.
    target: str
    game: str
    table_file: str
    seed: int
    #: Where the adapter lies, or would lie if it were written.
    adapter_file: str
    #: The text of an adapter that is not in that file.
    adapter: str = ""
    style: str | None = None
    #: Empty, or the one sign for an empty square.
    empty: tuple[Any, ...] = ()
    plays: str | None = None
    starts: str | None = None
