"""The pages of a graded class."""

import re
from collections import Counter
from itertools import count
from pathlib import Path

from tictable._output_folder import OutputFolder, digest
from tictable._text import counted
from tictable.audit._grading.row import Result, Row
from tictable.audit._grading.worker import ADAPTER
from tictable.audit._reports.page import page

ADAPTERS, EARLIER = "adapters", "earlier"

_MAX_NAME_LENGTH = 80
_INDEX = "index.html"
_RELEASED_PAGE = re.compile(
    rb'<!doctype html>\s+<html lang="en">\s+(<meta [^>]*>\s+){2}<title>(Audits? of [^<]*)</title>'
    rb"\s+<style>:root [^<]*</style>\s+<main><h1>\2</h1>.*</main>\s+</html>\s+",
    re.DOTALL,
)


class Pages:
    def __init__(self, folder: Path, submissions: list[str]) -> None:
        """Raises BadRequestError at once if a page would replace a file of the user's."""
        self._folder = OutputFolder(folder, "grade")
        self._stems = _stems(submissions)
        #: For each row, its page and its closest adapter.
        self._links: dict[Row, tuple[str, str | None]] = {}
        # Without a manifest, a page of ours may have been edited. So a copy of it is kept.
        unlisted = [] if self._folder.has_manifest else folder.glob("*.html")
        found = {path.name: self._folder.read(path.name) or b"" for path in unlisted}
        earlier = {name: data for name, data in found.items() if _RELEASED_PAGE.fullmatch(data)}
        self._folder.adopt({name: digest(data) for name, data in earlier.items()})
        self._folder.check([_INDEX, f"{ADAPTERS}/any-file", *map(self._page, submissions)])
        self._folder.write({f"{EARLIER}/{name}": data for name, data in earlier.items()})

    def add(self, result: Result) -> list[str]:
        """Returns the adapters and scripts that were left as the user has edited them."""
        name = result.row.submission
        place = f"{ADAPTERS}/{self._stems[name]}"
        files = {f"{place}/{file}": data for file, data in result.files.items()}
        self._links[result.row] = self._page(name), f"{place}/{ADAPTER}" if files else None
        return self._folder.write({self._page(name): result.page.encode()} | files, editable=files)

    def write_index(self, title: str) -> None:
        """What needs a person comes first, then the fails."""
        rows = sorted(self._links, key=lambda row: ["undecided", "fail", "pass"].index(row.grade))
        values = {"rows": rows, "links": self._links, "summary": summary(rows)}
        self._folder.write({_INDEX: page("index.html", f"Audits of {title}", **values).encode()})

    def _page(self, submission: str) -> str:
        return f"audit-{self._stems[submission]}.html"


def _stems(submissions: list[str]) -> dict[str, str]:
    """Names that every system allows, and that differ even without their case."""
    stems: dict[str, str] = {}
    for name in submissions:
        stem = re.sub(r"[^\w-]+", "-", name.removesuffix(".py"))[:_MAX_NAME_LENGTH]
        taken = set(map(str.casefold, stems.values()))
        tries = (stem if n == 1 else f"{stem}-{n}" for n in count(1))
        stems[name] = next(each for each in tries if each.casefold() not in taken)
    return stems


def summary(rows: list[Row]) -> str:
    verdicts = Counter(row.verdict.replace("_", " ") for row in rows).most_common()
    counts = ", ".join(f"{n} {name}" for name, n in verdicts)
    return f"{counted(len(rows), 'submission')}: {counts}."
