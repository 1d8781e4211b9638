"""Opening a file without keeping others from replacing it."""

import sys
from pathlib import Path
from typing import BinaryIO

if sys.platform == "win32":
    import ctypes
    import msvcrt
    import os
    from ctypes.wintypes import DWORD, HANDLE, LPCWSTR, LPVOID

    _GENERIC_READ = 0x80000000
    _SHARE_READ_WRITE_DELETE = 0b111
    _OPEN_EXISTING = 3

    _create_file = ctypes.WinDLL("kernel32", use_last_error=True).CreateFileW
    _create_file.argtypes = LPCWSTR, DWORD, DWORD, LPVOID, DWORD, DWORD, HANDLE
    _create_file.restype = HANDLE

    def open_shared(path: Path) -> BinaryIO:
        """Python's own ``open`` forbids renaming or deleting the file, and has no way not to."""
        handle = _create_file(
            str(path), _GENERIC_READ, _SHARE_READ_WRITE_DELETE, None, _OPEN_EXISTING, 0, None
        )
        if handle == HANDLE(-1).value:
            raise ctypes.WinError(ctypes.get_last_error())
        return os.fdopen(msvcrt.open_osfhandle(handle, os.O_RDONLY | os.O_NOINHERIT), "rb")

else:

    def open_shared(path: Path) -> BinaryIO:
        return path.open("rb")
