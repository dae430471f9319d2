"""What a Dask worker holds during one call, and the tasks that it runs."""

import hashlib
import os
import threading
from typing import Any

from distributed import Worker, WorkerPlugin, get_worker
from distributed.protocol import pickle

from tiecast import _core
from tiecast._errors import Error, InputError, UsageError
from tiecast._watcher import Watcher


def _digest(path: bytes) -> bytes:
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


class Job(WorkerPlugin):
    """As a plugin, it reaches each worker once, also one that starts or restarts later.

    A worker runs one of its tasks at a time, on all its threads, so memory holds one model.
    """

    def __init__(self, command: str, request: dict[str, Any], files: list[bytes]) -> None:
        for path in files:
            if not os.path.isfile(path):
                raise UsageError(f"workers cannot read {os.fsdecode(path)!r}: it is no plain file.")
        # Unpacked by a task, so that a scorer that a worker cannot import fails the call.
        self._packed = pickle.dumps(request)
        self._command = command
        self._stopped = False
        self._version = _core.__version__
        self._digests = {path: _digest(path) for path in files}
        self._worker: _core.Worker | None = None

    def setup(self, worker: Worker) -> None:
        self._turn = threading.Lock()
        self._threads = [b"%d" % worker.state.nthreads]

    def teardown(self, worker: Worker) -> None:
        self._stopped = True
        self._worker = None

    def check(self) -> None:
        if self._stopped:
            self._worker = None
            raise Error("the call has ended.")
        if self._version != _core.__version__:
            raise UsageError(f"a worker has tiecast {_core.__version__}, not {self._version}.")
        for path, digest in self._digests.items():
            if not os.path.isfile(path) or _digest(path) != digest:
                raise InputError(
                    f"a worker does not see the same {os.fsdecode(path)!r} as this process. "
                    "Put it on a file system that they share."
                )
        self._digests = {}

    def run(self, task: bytes) -> bytes:
        with self._turn:
            self.check()
            if (worker := self._worker) is None:
                request = pickle.loads(self._packed)
                request["arguments"]["threads"] = request["arguments"]["threads"] or self._threads
                worker = self._worker = _core.Worker(self._command, request, _Stopping(self))
            return worker.run(task)


class _Stopping(Watcher):
    def __init__(self, job: Job) -> None:
        super().__init__(quiet=True)
        self._job = job

    def progress(self, task: str, share: float) -> None:
        self._job.check()


def run_task(job: str, task: object) -> Any:  # noqa: ANN401
    """Dask's entry: `job` is the name of a plugin."""
    plugin: Any = get_worker().plugins[job]
    return plugin.run(task)
