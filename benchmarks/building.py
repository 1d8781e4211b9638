"""Building tables, and using the largest."""

import json
import random
import urllib.request
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import psutil

import tictable
from benchmarks.measure import TICTABLE, alternate, run, seconds, show
from benchmarks.serving import serving


def usual_games(folder: Path) -> None:
    run(TICTABLE, "build", "4x4")  # Warms Numba's cache.
    _build(folder, "4x4", 5, most_seconds=1.5, most_megabytes=0.13, most_memory=250)
    _build(folder, "4x5", 5, most_seconds=6, most_megabytes=25, most_memory=500)


def beside_openspiel(_folder: Path) -> None:
    import pyspiel
    from open_spiel.python.algorithms.value_iteration import value_iteration

    def compare(game: str, peer: object) -> None:
        ours, theirs = alternate(
            lambda: run(TICTABLE, "build", game)[0],
            lambda: seconds(lambda: value_iteration(peer, -1, 0.01, cyclic_game=True)),
        )
        show(f"{game}: tictable build, the whole command", ours, "s")
        show(f"{game}: OpenSpiel's value_iteration, the call alone", theirs, "s")
        show("ratio", theirs / ours, "times")

    compare("3x3", pyspiel.load_game("tic_tac_toe"))
    compare("3x4", pyspiel.load_game("mnk", {"m": 4, "n": 3, "k": 3}))


def largest_game(folder: Path) -> None:
    run(TICTABLE, "build", "4x4")
    _build(folder, "5x5k4", 1, most_seconds=300, most_megabytes=2400, most_memory=8000)
    show("verify", run(TICTABLE, "verify", "5x5k4")[0], "s")
    show("open", alternate(lambda: seconds(lambda: tictable.load("5x5k4")))[0] * 1e3, "ms")

    dice = random.Random(0)
    table = tictable.load("5x5k4")
    boards: list[str] = []
    while len(boards) < 2000:
        board = _random_board(dice, dice.randint(8, 10))
        (result,) = table.evaluate_many([board])
        boards += [board] * (isinstance(result, tictable.Evaluation) and not result.over)

    def with_no_block_cached(board: str) -> float:
        fresh = tictable.load("5x5k4")
        return seconds(lambda: fresh.evaluate(board))

    times = list(map(with_no_block_cached, boards[:200]))
    show("evaluate at 8 to 10 marks, no block cached: median of 200", median(times) * 1e3, "ms")
    show("the slowest of them", max(times) * 1e3, "ms", most=30)

    with serving("tictable") as server:
        api = f"http://127.0.0.1:{server.port}/api/v1"
        limit = table.batch_limit
        batches = [
            {"game": "5x5k4", "positions": boards[n : n + limit]} for n in range(0, 2000, limit)
        ]
        slowest = max(seconds(partial(_ask, f"{api}/evaluate", batch)) for batch in batches)
        show(f"the slowest full batch of {limit}", slowest, "s")
        for level in ("ruthless", "medium"):
            print(f"  Through the API, ruthless (X) against {level}: {_play(api, level)}")
        show(
            "the server's memory after all that",
            psutil.Process(server.pid).memory_info().rss / 1e6,
            "MB",
            most=300,
        )


def _build(
    folder: Path,
    game: str,
    rounds: int,
    most_seconds: float,
    most_megabytes: float,
    most_memory: float,
) -> None:
    times, peaks = zip(*(run(TICTABLE, "build", game) for _ in range(rounds)), strict=True)
    show(f"{game}: time", median(times), "s", most=most_seconds)
    size = (folder / f"{game}.msgpack").stat().st_size
    show(f"{game}: file", size / 1e3, "KB", most=most_megabytes * 1e3)
    show(f"{game}: peak memory", max(peaks), "MB", most=most_memory)


def _random_board(dice: random.Random, marks: int) -> str:
    return "".join(dice.sample(("XO" * marks)[:marks].ljust(25, "."), 25))


def _ask(url: str, body: object = None) -> dict[str, Any]:
    data = None if body is None else json.dumps(body).encode()
    with urllib.request.urlopen(url, data) as response:
        answer: dict[str, Any] = json.load(response)
    return answer


def _play(api: str, opponent: str) -> str:
    position = _ask(f"{api}/evaluate?game=5x5k4&board={'.' * 25}")
    while not position["over"]:
        level = "ruthless" if position["turn"] == "X" else opponent
        query = f"game=5x5k4&board={position['board']}&level={level}&seed=0"
        position = _ask(f"{api}/move?{query}")["position"]
    return f"{position['board']}, {position['winner'] or 'nobody'} wins"
