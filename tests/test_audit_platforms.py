"""What goes wrong on Windows, macOS and the newest Python, brought about on any system."""

import json
import shlex
import sys

import pytest

pytestmark = pytest.mark.slow


def faults(cli, *arguments):
    return json.loads(cli("audit", "--json", "--sample", 20, *arguments).stdout)["faults"]


def test_a_bot_may_print_an_arrow_where_output_is_cp1252(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252:strict")
    bot = tmp_path / "bot.py"
    bot.write_text("def move(board):\n print('→')\n return board.index('.')", "utf-8")
    assert faults(cli, f"{bot}:move")["crash"] == 0
