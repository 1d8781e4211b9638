"""The Python in a bot's file, which may be a notebook."""

import ast
import json
import linecache
import re
from contextlib import suppress
from functools import cache
from pathlib import Path

from tictable.audit._bots.bot import BotError

SUFFIXES = SCRIPT, NOTEBOOK = ".py", ".ipynb"

_ADAPTER_IMPORT = re.compile(rb"^from tictable\.audit import .*\bload_script\b", re.MULTILINE)
_MAGIC = re.compile(r"^([ \t]*)(?:%time +|(?=[%!?]|[\w.]+\?+$|pip install )(.*))", re.MULTILINE)


def is_python(file: Path) -> bool:
    return file.suffix in SUFFIXES and file.is_file()


def is_adapter(file: Path) -> bool:
    return file.is_file() and bool(_ADAPTER_IMPORT.search(file.read_bytes()))


@cache
def tree_of(file: Path) -> ast.Module:
    return ast.parse(code_in(file), str(file))


def code_in(file: Path) -> bytes:
    """A notebook gives its code cells, without what only IPython understands. Raises BotError."""
    if file.suffix != NOTEBOOK:
        return file.read_bytes()
    try:
        cells = json.loads(file.read_bytes())["cells"]
        texts = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise BotError(f"{file.name} is not a Jupyter notebook of version 4.") from None
    code = "\n\n".join(map(_as_python, texts)) + "\n"
    # So that a traceback quotes the code, and not the JSON around it.
    linecache.cache[str(file)] = len(code), None, code.splitlines(keepends=True), str(file)
    return code.encode(errors="replace")


def _as_python(cell: str) -> str:
    with suppress(SyntaxError, ValueError):
        ast.parse(cell)
        return cell  # Then a line that starts with % is arithmetic, or in a string.
    code = _MAGIC.sub(lambda line: f"{line[1]}pass  # {line[2]}" if line[2] else line[1], cell)
    return "" if re.match("%%(bash|sh|html|js|javascript|markdown)", cell) else code
