"""What goes wrong on Windows, macOS and the newest Python, brought about on any system."""

import json
import socket
import sys
from types import SimpleNamespace

import pytest

from tictable.audit._bots import process

pytestmark = pytest.mark.slow


def faults(cli, *arguments):
    return json.loads(cli("audit", "--json", "--sample", 20, *arguments).stdout)["faults"]


def test_a_bot_may_print_an_arrow_where_output_is_cp1252(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252:strict")
    bot = tmp_path / "bot.py"
    bot.write_text("def move(board):\n print('→')\n return board.index('.')", "utf-8")
    assert faults(cli, f"{bot}:move")["crash"] == 0


@pytest.mark.skipif(sys.platform == "win32", reason="The stand-in for taskkill is a shell script.")
@pytest.mark.parametrize("taskkill", ["exit 1", "exec /bin/sleep 100", None])
def test_a_bot_is_stopped_although_taskkill_fails(tmp_path, monkeypatch, taskkill):
    if taskkill:
        (tmp_path / "taskkill").write_text(f"#!/bin/sh\n{taskkill}\n")
        (tmp_path / "taskkill").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(process, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(process, "_SECONDS_TO_DIE", 0.3)
    bot = process.LineProcess([sys.executable, "-c", "import time; time.sleep(100)"])
    bot.stop()
    assert bot.exit_status() == -9


def test_an_unknown_command_that_gives_status_1_is_not_a_crash(cli):
    assert "cannot be started" in cli("audit", "--command", "no-such-bot --fast || exit 1").stderr
    crashes = f'"{sys.executable}" -c "1 / 0"'
    assert faults(cli, "--command", crashes, "--sample", 2)["crash"] == 2


def test_a_name_is_tried_once_and_then_the_address_that_answered(cli, address, monkeypatch):
    asked, look_up = [], socket.getaddrinfo
    monkeypatch.setattr(
        socket, "getaddrinfo", lambda host, *rest: asked.append(host) or look_up(host, *rest)
    )
    url = address.replace("127.0.0.1", "localhost") + "/api/v1/move?board={board}&turn={turn}"
    assert not any(faults(cli, "--url", url).values())
    assert (asked[0], set(asked[1:])) == ("localhost", {"127.0.0.1"})


@pytest.mark.skipif(sys.version_info < (3, 14), reason="Earlier ones evaluate annotations at once.")
@pytest.mark.parametrize("name", [":move", ""])
def test_an_annotation_that_only_a_type_checker_can_see(cli, tmp_path, name):
    (tmp_path / "bot.py").write_text(
        "from typing import TYPE_CHECKING\n"
        "if TYPE_CHECKING:\n from boards import Board\n"
        "def move(board: Board) -> int:\n return board.index('.')"
    )
    assert faults(cli, f"{tmp_path / 'bot.py'}{name}")["crash"] == 0
