"""The server. Run as a module, this serves tictable or a constant with the same settings."""

import json
import random
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from itertools import cycle, repeat
from pathlib import Path
from typing import NamedTuple

import psutil
from flask import Flask

from benchmarks.client import get, hammer, post
from benchmarks.measure import alternate, show, unfinished_boards

BATCH = 10_000
CONNECTIONS = 8
ROUND_SECONDS = 2


class Server(NamedTuple):
    pid: int
    port: int


@contextmanager
def serving(what: str) -> Iterator[Server]:
    command = [sys.executable, "-m", "benchmarks.serving", what]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout
            yield Server(process.pid, int(process.stdout.readline()))
        finally:
            process.terminate()


def requests_and_batches(_folder: Path) -> None:
    boards = unfinished_boards()
    singles = single_requests(boards)
    body = json.dumps({"positions": random.Random(0).choices(boards, k=BATCH)})
    batches = repeat(post("/api/v1/evaluate", body))

    def rate(server: Server, requests: Iterator[bytes], connections: int) -> float:
        load = hammer(server.port, requests, connections, ROUND_SECONDS)
        assert not load.errors
        return load.per_second

    with serving("tictable") as ours, serving("constant") as bare:
        first = hammer(ours.port, batches, 1, 0).per_second
        show("positions in a fresh server's first batch, nothing cached", first * BATCH, "/s")
        for connections in (1, CONNECTIONS):
            single, constant, batch = alternate(
                partial(rate, ours, singles, connections),
                partial(rate, bare, repeat(get("/")), connections),
                partial(rate, ours, batches, 1),
            )
            show(f"GET evaluate, connections: {connections}", single, "/s")
            show("a constant from a bare Flask application", constant, "/s")
            show("ratio", 100 * single / constant, "%", least=65)
            show("positions in batches of 10,000", batch * BATCH, "/s")
            show("ratio to single requests", batch * BATCH / single, "times", least=20)
        with ThreadPoolExecutor() as pool:
            pool.submit(rate, ours, batches, 1)
            beside = hammer(ours.port, singles, 1, ROUND_SECONDS)
        show("GET evaluate while full batches run", beside.per_second, "/s")
        show("the slowest of those", beside.slowest * 1e3, "ms")


def sustained_load(_folder: Path) -> None:
    singles = single_requests(unfinished_boards())
    with serving("tictable") as server:
        memory, loads = [], []
        for _ in range(6):
            loads.append(hammer(server.port, singles, 200, 10))
            memory.append(psutil.Process(server.pid).memory_info().rss / 1e6)
    show("a minute from 200 connections", sum(load.per_second for load in loads) / 6, "/s")
    show("errors", sum(load.errors for load in loads), "", most=0)
    show("memory after 10 s", memory[0], "MB")
    show("memory after 60 s", memory[-1], "MB", most=round(memory[0] * 1.05))


def single_requests(boards: list[str]) -> Iterator[bytes]:
    shuffled = random.Random(0).sample(boards, len(boards))
    return cycle([get(f"/api/v1/evaluate?board={board}") for board in shuffled])


def _serve(what: str) -> None:
    listening, loop = (import_module(f"tictable.server.{name}") for name in ("_listening", "_loop"))
    if what == "constant":
        app = Flask(__name__)
        app.add_url_rule("/", "constant", lambda: "constant")
    else:
        app = import_module("tictable.server").create_app()
    listener = listening.listen("127.0.0.1", 0)
    print(listener.getsockname()[1], flush=True)
    loop.Loop(app, listener, listening.connection_limit()).run()


if __name__ == "__main__":
    _serve(sys.argv[1])
