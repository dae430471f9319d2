"""Hands a command's tasks to a Dask cluster."""

import contextlib
import os
import queue
import tempfile
import uuid
from collections.abc import Iterator
from typing import Any

from distributed import Client, Future

from tiecast._declarations import OPTIONS
from tiecast._errors import UsageError
from tiecast._workers import Job, run_task

# Enough for even loads, and for workers that are still in a queue.
_LEAST_SHARDS = 32
_SHARDS_PER_WORKER = 4


class _Tasks:
    """The tasks of one call, which the library starts and collects."""

    def __init__(self, client: Client, job: Job, model_path: bytes) -> None:
        self.least = _enough_shards(_worker_count(client))
        self.model_path = model_path
        self._client = client
        self._job: Job | None = job
        self._name = f"tiecast-{uuid.uuid4().hex}"
        # Each with its position.
        self._running: dict[Future[Any], int] = {}
        self._ended: queue.SimpleQueue[Future[Any]] = queue.SimpleQueue()

    def start(self, tasks: list[bytes], streamed: bool) -> None:
        job, self._job = self._job, None
        # A worker that dies just now cannot be told, and its successor gets the job anyway.
        with contextlib.suppress(OSError):
            if job is not None:
                self._client.register_plugin(job, self._name)
        self.next = self._results(tasks, streamed).__next__

    def close(self) -> None:
        """Whatever fails here must not cost the result, or hide the first error."""
        with contextlib.suppress(Exception):
            self._client.cancel(list(self._running))
        with contextlib.suppress(Exception):
            if self._job is None:
                self._client.unregister_worker_plugin(self._name)

    def _results(self, tasks: list[bytes], streamed: bool) -> Iterator[bytes]:
        """In order. Tasks wait here until a worker is free, or none would be left for late ones."""
        # A second task keeps a worker busy while this process writes.
        per_worker = 2 if streamed else 1
        done: dict[int, bytes] = {}
        submitted = 0
        for index in range(len(tasks)):
            while index not in done:
                workers = _worker_count(self._client)
                end = min(len(tasks), index + _enough_shards(workers)) if streamed else len(tasks)
                while submitted < end and len(self._running) < per_worker * max(workers, 1):
                    self._submit(tasks[submitted], submitted)
                    submitted += 1
                for future in self._finished():
                    done[self._running[future]] = future.result()
                    del self._running[future]
            yield done.pop(index)

    def _submit(self, task: object, index: int) -> None:
        future = self._client.submit(run_task, self._name, task, pure=False)
        self._running[future] = index
        future.add_done_callback(self._ended.put)

    def _finished(self) -> Iterator[Future[Any]]:
        """Waits only briefly, since a new worker may come first."""
        with contextlib.suppress(queue.Empty):
            yield self._ended.get(timeout=1)
            while True:
                yield self._ended.get_nowait()


def _worker_count(client: Client) -> int:
    if client.status in ("closing", "closed"):
        raise UsageError("the client is closed.")
    return len(client.nthreads())


def _enough_shards(workers: int) -> int:
    return max(_LEAST_SHARDS, _SHARDS_PER_WORKER * workers)


def _job_for(command: str, request: dict[str, Any]) -> Job:
    """With only what workers need. Paths become absolute, since each has its own working folder."""
    plain = {key: request[key] for key in ("ids", "exact_lookup", "methods")}
    plain.update(arguments={}, tables={}, networks={})
    files = []

    def passed_on(source: bytes) -> bytes:
        for kind in ("tables", "networks"):
            if source in request[kind]:
                plain[kind][source] = request[kind][source]
                return source
        files.append(path := os.path.abspath(source))
        return path

    for option in OPTIONS[command].values():
        if option.for_workers and option.kind not in ("output", "folder"):
            texts = request["arguments"].get(option.name, [])
            passed = list(map(passed_on, texts)) if option.kind == "input" else texts
            plain["arguments"][option.name] = passed
    return Job(command, plain, files)


@contextlib.contextmanager
def tasks_on(client: object, command: str, request: dict[str, Any]) -> Iterator[_Tasks]:
    """On leaving, the cluster forgets the tasks and the job."""
    if not isinstance(client, Client):
        raise TypeError(f"client takes a distributed.Client, not {type(client).__name__}.")
    if client.asynchronous:
        raise UsageError("client takes a Client that is not asynchronous.")
    with tempfile.TemporaryDirectory(prefix="tiecast-", ignore_cleanup_errors=True) as folder:
        model_path = os.fsencode(os.path.join(folder, "model.tiecast"))
        with contextlib.closing(_Tasks(client, _job_for(command, request), model_path)) as tasks:
            yield tasks
