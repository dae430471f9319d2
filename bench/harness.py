"""What the benchmark suites share: running tiecast, timing peers and printing ratios."""

import json
import re
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import pandas as pd
import scipy.sparse as sp

T = TypeVar("T")
Array = np.ndarray[Any, Any]


@dataclass
class Run:
    """One whole process."""

    seconds: float
    peak_mb: float
    stdout: str
    status: int = 0

    @property
    def json(self) -> Any:  # noqa: ANN401
        return json.loads(self.stdout)


@dataclass
class Bench:
    command: Path
    data: Path
    scratch: Path
    threads: int
    rscript: Path
    only: re.Pattern[str]
    disagreements: list[str] = field(default_factory=list)

    def network(self, name: str) -> Path:
        return self.data / "networks" / f"{name}.txt.gz"

    def papers(self, name: str) -> Path:
        return self.data / "papers" / f"{name}.csv.gz"

    def tiecast(self, *arguments: object, threads: int | None = None) -> Run:
        threading = ("--threads", threads or self.threads)
        return run_process(self.command, *arguments, *threading, "--quiet")

    def report(self, work: str, figure: str, bar: str = "") -> None:
        print(f"| {work} | {figure} | {bar} |", flush=True)

    def compare(self, work: str, ours: float, peer: str, theirs: float, bar: str = "") -> None:
        """Reports two times in seconds, and their ratio."""
        figure = f"{duration(ours)}; {peer} {duration(theirs)}: **{theirs / ours:,.1f}×**"
        self.report(work, figure, bar)

    def agree(self, condition: bool, what: str) -> None:
        """A ratio means nothing if the answers differ, so that fails the run."""
        if not condition:
            self.disagreements.append(what)


def run_process(*arguments: object, check: bool = True) -> Run:
    # GNU time, because a child forked from here would inherit this process's peak memory.
    with tempfile.NamedTemporaryFile("r") as peak:
        command = ["/usr/bin/time", "-q", "-f", "%M", "-o", peak.name, *map(str, arguments)]
        seconds, done = timed(lambda: subprocess.run(command, stdout=subprocess.PIPE, check=check))
        return Run(seconds, int(peak.read()) * 1024 / 1e6, done.stdout.decode(), done.returncode)


def timed(work: Callable[[], T], repeats: int = 1) -> tuple[float, T]:
    """The shortest time of `repeats` calls, and the last result."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
    return min(times), result


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.3g} ms" if seconds < 1 else f"{seconds:.3g} s"


def read_adjacency(path: Path) -> tuple[sp.csr_array, Array]:
    """A SNAP edge list as a symmetric 0/1 matrix without self-loops, and each row's label."""
    ends = pd.read_csv(path, sep=r"\s+", comment="#", header=None).to_numpy()
    labels, ids = np.unique(ends, return_inverse=True)
    u, v = ids.reshape(ends.shape).T
    keep = u != v
    size = (len(labels), len(labels))
    arcs = sp.coo_array((np.ones(keep.sum()), (u[keep], v[keep])), shape=size)
    return ((arcs + arcs.T) > 0).astype(np.float64).tocsr(), labels
