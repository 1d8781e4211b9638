"""Whose files are whose, in a class's folder or zip."""

import re
import zipfile
from collections import Counter
from contextlib import suppress
from pathlib import Path
from shutil import copy, copytree, ignore_patterns
from typing import NamedTuple

from tictable.audit._grading.unpacking import CLUTTER, Unpacker, is_clutter

#: Megabytes and files, once unpacked.
_CLASS_LIMITS, _SUBMISSION_LIMITS = (2000, 100_000), (200, 5000)

#: Ada Lovelace_7_assignsubmission_file is a folder, or goes on with _bot.py.
_MOODLE = re.compile(r"(?P<student>.+?)(_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<file>.*)")
#: lovelaceada_LATE_7_123_bot.py, where 123 is the upload's own id. Or anon_a1B2c_123_bot.py.
_CANVAS = re.compile(
    r"((?=(LATE_)?anon_)|(?P<student>[^\s.]+?)_)(?P<late>(?i:LATE)_)?(?P<id>[1-9]\d*|anon_\w{5})_"
    r"((?P<upload>[1-9]\d*)_(?P<file>.+)|(text|link)\.html)"
)
#: Canvas makes bot-1.py of a second bot.py, and in the end uses a UUID.
_RESUBMITTED = re.compile(r"-(\d\d?|[0-9a-f-]{36})(?=(\.\w+)+$|$)")
_DOCUMENT = re.compile(
    r"readme|licen[cs]e|.*\.(pdf|docx?|odt|rtf|pages|txt|md|html?|[ct]sv|xlsx?|ods|pptx?|json|xml"
    r"|log|png|jpe?g|gif|svg|heic|mp4|mov)",
    re.IGNORECASE,
)


class Submission(NamedTuple):
    name: str
    #: Its files and folders in the download, each with the name that the student gave it.
    parts: dict[Path, str]
    student: str = ""
    id: str = ""
    late: bool | None = None


def _is_document(path: Path) -> bool:
    return path.is_file() and bool(_DOCUMENT.fullmatch(path.name))


def submissions_in(
    download: Path, scratch: Path, own: list[Path]
) -> tuple[list[Submission], list[Path]]:
    """And the stray files. ``own`` are the teacher's. A zip is unpacked into ``scratch``."""
    is_packed = download.is_file()
    if is_packed:
        Unpacker(*_CLASS_LIMITS).unpack(download, scratch)
    folder, skipped = scratch if is_packed else download.absolute(), set(map(Path.resolve, own))
    entries = [path for path in _entries(folder) if path.resolve() not in skipped]
    names = _platform_names(entries)
    strays = [path for path in entries if path not in names and _is_document(path)]
    rest = [path for path in entries if path not in strays]
    if not names and len(rest) == 1 and (_is_class(rest[0]) or (is_packed and rest[0].is_dir())):
        return submissions_in(rest[0], scratch / ".inner", own)
    strays += [path for path in rest if path not in names and _is_class(path)]

    groups: dict[object, list[Path]] = {}
    for path in (path for path in entries if path not in strays):
        owner = names[path].group("student", "id") if path in names else path
        groups.setdefault(owner, []).append(path)
    return [_submission(paths, names) for paths in groups.values()], strays


def _entries(folder: Path) -> list[Path]:
    paths = (path for path in folder.iterdir() if not is_clutter(path.name))
    return sorted(paths, key=lambda path: (path.name.casefold(), path.name))


def _platform_names(paths: list[Path]) -> dict[Path, re.Match[str]]:
    """Uploads never share an id, so hw_1_2_ada.py and hw_1_2_ben.py are not Canvas's."""
    canvas = {path: name for path in paths if (name := _CANVAS.fullmatch(path.name))}
    files = {(name["id"], name["upload"], path.stem) for path, name in canvas.items()}
    uploads = Counter(file[:2] for file in files)
    names = {path: name for path, name in canvas.items() if uploads[name["id"], name["upload"]] < 2}
    return names | {path: name for path in paths if (name := _MOODLE.fullmatch(path.name))}


def _is_class(path: Path) -> bool:
    """Whether a folder or a zip is itself a platform's download."""
    with suppress(OSError, ValueError, NotImplementedError, zipfile.BadZipFile):
        inside = (path if path.is_dir() else zipfile.Path(path)).iterdir()
        names = _platform_names([Path(each.name) for each in inside])
        return len({name["id"] for name in names.values()}) > 1
    return False


def _submission(paths: list[Path], names: dict[Path, re.Match[str]]) -> Submission:
    first = paths[0]
    if not (name := names.get(first)):
        return Submission(first.name, {first: first.name})
    parts, late = {path: names[path]["file"] or "" for path in paths}, None
    if name.re is _CANVAS:
        late = bool(name["late"])
        uploads = sorted(paths, key=lambda path: int(names[path]["upload"] or 0))
        newest = {_RESUBMITTED.sub("", parts[path]): path for path in uploads}
        if len(newest) == len(paths) or newest.keys() & parts.values():  # Not part-1 and part-2.
            parts = {path: file for file, path in newest.items()}
    shared = first.name[: max(name.end("student"), name.end("id"))]
    title = first.name if len(paths) == 1 or first.is_dir() else shared
    return Submission(title, parts, name["student"] or "", name["id"] or "", late)


def gather(submission: Submission, scratch: Path, mentioned: list[str]) -> Path:
    """Put a student's files together, and return the folder in which they start.

    A folder that only wraps the rest is entered, unless the teacher has ``mentioned`` it.
    """
    folder = scratch / re.sub(r"\.\w+$", "", submission.name)
    folder.mkdir(parents=True)
    junk = ignore_patterns(*CLUTTER)
    for path, name in submission.parts.items():
        if path.is_dir():
            copytree(path, folder, ignore=junk, ignore_dangling_symlinks=True, dirs_exist_ok=True)
        else:
            copy(path, folder / (name or path.name))
    unpacker, done = Unpacker(*_SUBMISSION_LIMITS), set()
    while True:
        left = [path for path in _entries(folder) if path not in done and not _is_document(path)]
        if zips := [path for path in left if path.suffix.lower() == ".zip" and path.is_file()]:
            unpacker.unpack(zips[0], folder)
            done.add(zips[0])
        elif len(left) == 1 and left[0].is_dir() and left[0].name not in mentioned:
            folder = left[0]
        else:
            return folder
