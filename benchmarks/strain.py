"""Lookups beside batches, abandoned batches and idle connections, against the same ones alone."""

import json
import random
import socket
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, contextmanager
from importlib import import_module
from itertools import cycle
from pathlib import Path
from statistics import median

from benchmarks.client import Load, hammer, post
from benchmarks.measure import ROUNDS, show, unfinished_boards
from benchmarks.serving import ROUND_SECONDS, serving, single_requests

BATCH = 2500
BATCH_CLIENTS = 2
QUITTERS = 8
QUITTERS_PATIENCE_SECONDS = 0.25
IDLE_CONNECTIONS = 1000

_WARM_UP_SECONDS = 0.25


def mixed_load(_folder: Path) -> None:
    import_module("tictable.server._listening").connection_limit()  # We need as many files.
    lookups = single_requests(unfinished_boards())
    alone, strained, batches = [], [], []
    # The other clients have processes of their own, so that they do not delay our stopwatch.
    with serving("tictable") as server, ProcessPoolExecutor(2) as others:
        port, seconds = server.port, ROUND_SECONDS + 2 * _WARM_UP_SECONDS
        hammer(port, lookups, 1, ROUND_SECONDS)
        for number in range(ROUNDS):
            alone.append(hammer(port, lookups, 1, ROUND_SECONDS))
            requests = _full_batches(random.Random(number))
            patient = others.submit(_send_batches, port, requests, seconds)
            quitting = others.submit(_abandon_batches, port, requests, seconds)
            with _connections(port, IDLE_CONNECTIONS):
                time.sleep(_WARM_UP_SECONDS)
                strained.append(hammer(port, lookups, 1, ROUND_SECONDS))
            batches.append(patient.result())
            quitting.result()

    usual, slowed = (median(load.percentile_99 for load in loads) for loads in (alone, strained))
    show("lookups alone, 99th percentile", usual * 1e3, "ms")
    show("beside batches, abandoned ones and idle connections", slowed * 1e3, "ms")
    show("ratio", slowed / usual, "times", most=10)
    show("the slowest of those lookups", max(load.slowest for load in strained) * 1e3, "ms")
    show("failed lookups", sum(load.errors for load in alone + strained), "", most=0)
    show("failed batches", sum(load.errors for load in batches), "", most=0)


def _full_batches(dice: random.Random) -> list[bytes]:
    """Of 4x4 boards, too many different ones for the server to remember."""

    def batch() -> bytes:
        boards = ["".join(dice.sample("XXXOOO" + "." * 10, 16)) for _ in range(BATCH)]
        return post("/api/v1/evaluate", json.dumps({"positions": boards}))

    return [batch() for _ in range(QUITTERS)]


def _send_batches(port: int, requests: list[bytes], seconds: float) -> Load:
    return hammer(port, cycle(requests), BATCH_CLIENTS, seconds)


def _abandon_batches(port: int, requests: list[bytes], seconds: float) -> None:
    for _ in range(round(seconds / QUITTERS_PATIENCE_SECONDS)):
        with _connections(port, QUITTERS) as quitters:
            for quitter, request in zip(quitters, requests, strict=True):
                quitter.sendall(request)
            time.sleep(QUITTERS_PATIENCE_SECONDS)


@contextmanager
def _connections(port: int, count: int) -> Iterator[list[socket.socket]]:
    with ExitStack() as opened:
        address = "127.0.0.1", port
        yield [opened.enter_context(socket.create_connection(address, 30)) for _ in range(count)]
