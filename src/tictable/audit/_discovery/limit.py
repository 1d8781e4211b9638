"""A limit on processor time, for probes that may loop for ever on a form they do not expect."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from tictable.audit._bots.threaded import raise_in
from tictable.audit._scripts.stand_ins import TooLongError


@contextmanager
def limited(seconds: float) -> Iterator[None]:
    """Raises TooLongError within. Processor time does not depend on how busy the machine is."""
    done, probing = threading.Event(), threading.current_thread()
    deadline = time.process_time() + seconds

    def watch() -> None:
        while not done.wait(0.1):
            if time.process_time() > deadline:
                raise_in(probing, TooLongError)

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        done.set()
        watcher.join()
