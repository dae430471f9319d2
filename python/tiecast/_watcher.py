"""Shows the notes and the progress of one call."""

import atexit
import logging
import re
import sys
import threading
import time
from collections.abc import Callable
from typing import Self

_log = logging.getLogger("tiecast")
_running: set["Watcher"] = set()
_exiting = threading.Event()


@atexit.register
def _stop_calls() -> None:
    """Python ends a daemon thread in a way that would abort the process from within a call."""
    _exiting.set()
    deadline = time.monotonic() + 10
    while _running and time.monotonic() < deadline:
        time.sleep(0.01)


def _printable(text: str) -> str:
    """Spells out control characters, so that a name cannot steer a terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", lambda match: ascii(match[0])[1:-1], text)


def _someone_is_watching() -> bool:
    return sys.stderr is not None and (sys.stderr.isatty() or "ipykernel" in sys.modules)


class Watcher:
    """A context manager. The library calls it on the caller's thread, some times a second."""

    def __init__(
        self, quiet: bool = False, progress: Callable[[str, float], object] | None = None
    ) -> None:
        self.notes: list[str] = []
        self.quiet = quiet
        self._callback = progress
        self._draws = progress is None and not quiet and _someone_is_watching()
        self._task = ""
        self._share = 1.0
        self._started = self._drawn = 0.0
        self._width = 0

    def __enter__(self) -> Self:
        _running.add(self)
        return self

    def __exit__(self, *_: object) -> None:
        _running.discard(self)
        self._erase()

    def note(self, text: str) -> None:
        self.notes.append(text)
        if self.quiet:
            return
        self._erase()
        line = _printable(self.notes[-1])
        if _log.hasHandlers():
            _log.info("%s", line)
        elif sys.stderr is not None:
            print(line, file=sys.stderr)

    def progress(self, task: str, share: float) -> None:
        if _exiting.is_set() and threading.current_thread().daemon:
            raise SystemExit
        if (task, share) == (self._task, self._share):
            return
        now = time.monotonic()
        if task != self._task or share < self._share:
            self._started = now
        self._task, self._share = task, share
        if self._callback is not None:
            self._callback(task, share)
        elif share >= 1:
            self._erase()
        # Short work shows no bar at all.
        elif self._draws and share > 0 and now - self._started > 0.3 and now - self._drawn > 0.1:
            left = (now - self._started) * (1 - share) / share
            line = (
                f"{_printable(task)} [{'#' * int(30 * share):30}] {share:4.0%}  {left:.0f} s left"
            )
            self._width = max(self._width, len(line))
            self._drawn = now
            print(f"\r{line:{self._width}}", end="", file=sys.stderr, flush=True)

    def _erase(self) -> None:
        # With spaces, since notebooks know no terminal codes.
        if self._width:
            print(f"\r{'':{self._width}}\r", end="", file=sys.stderr, flush=True)
        self._width = 0
