"""Fields parted by spaces, as NumPy, R and aligned tables have them."""

import re
from collections.abc import Iterable, Iterator

from tictable._reading.board.brackets import unquoted
from tictable._reading.files.formats.delimited import with_lists_whole
from tictable._reading.files.record import Record, too_long
from tictable._reading.files.text import MAX_LINE, Line

_WORD = re.compile(r"""(?:"[^"]*"|'[^']*')(?!\S)|\S+""")
_GROUPING = re.compile(r"""["'\[(]""")


def records(lines: Iterable[Line]) -> Iterator[Record]:
    for number, text in lines:
        if len(text) > MAX_LINE:
            yield too_long(number, text)
        elif _GROUPING.search(text):
            fields = with_lists_whole(_WORD.findall(text), " ")
            yield Record(number, text, list(map(unquoted, fields)))
        else:
            yield Record(number, text, text.split())
