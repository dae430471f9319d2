"""Every command and method with its defaults, on many shapes of input, at two sizes.

The worst times and the worst growth come first. The command runs on every input. Python, R and the
app add the same work to it whatever the shape, so they run on one real export.
"""

import csv
import io
import subprocess
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import pandas as pd

import tiecast
from harness import Bench, duration
from interfaces import LONGEST, Job, Timing, through_app, through_command, through_python, through_r
from tiecast._declarations import OPTIONS

USUAL = 5000
# Teams of 10 to 100 give as many authorships with a tenth of the papers.
SHAPES = {"usual": USUAL, "biomedical": 500, "physics": USUAL, "hubs": USUAL, "initials": USUAL}
# The longest bibliographies of one person have about this many papers, and a star is one of those.
STAR = 2000
EXPORTS = ("robotics", "archaeology")
# One waits for a remote service, one has data of its own, and one has no work.
UNTIMED = ("fetch", "reproduce", "methods")
TIME_BAR, MEMORY_BAR = 14, 11
WORST = 25


@dataclass
class Row:
    work: str
    small: Timing
    large: Timing

    @property
    def growth(self) -> float:
        return self.large.seconds / self.small.seconds

    @property
    def memory_growth(self) -> float:
        return (self.large.peak_mb or 0) / (self.small.peak_mb or 1)

    def figure(self) -> str:
        text = f"{duration(self.small.seconds)} to {duration(self.large.seconds)}"
        text += f": **{self.growth:.1f}×**"
        if self.large.peak_mb:
            text += f"; {self.large.peak_mb:,.0f} MB: {self.memory_growth:.1f}×"
        return text


def invented(bench: Bench, shape: str, papers: int, times: int = 1) -> str:
    tool = bench.data.parent / "tools" / "invent"
    return subprocess.check_output([sys.executable, tool, shape, str(papers * times)], text=True)


def star(bench: Bench, papers: int) -> str:
    """One author is on every paper, each time with someone new."""
    table = pd.read_csv(io.StringIO(invented(bench, "usual", papers)))
    table["authors"] = [f"Hub Author; Given{paper} Family{paper}" for paper in range(papers)]
    return str(table.drop(columns="institutions").to_csv(index=False))


def export(bench: Bench, name: str, times: int) -> str:
    table = pd.read_csv(bench.data / "fields" / f"{name}.csv.gz", dtype=str, keep_default_na=False)
    return str(table[:: 10 // times].to_csv(index=False))


def inputs(bench: Bench) -> Iterator[tuple[str, Callable[[int], str]]]:
    """Each input's name, and its text at 1 or 10 times the usual size."""
    for shape, papers in SHAPES.items():
        yield shape, partial(invented, bench, shape, papers)
    yield "star", lambda times: star(bench, STAR * times)
    for name in EXPORTS:
        yield name, partial(export, bench, name)


def jobs_for(bench: Bench, path: Path) -> list[Job]:
    with path.open(newline="") as file:
        papers = list(csv.DictReader(file))
    data = {"data": str(path)}
    people = bench.tiecast("authors", path, "--json").json["authors"]
    needed = {
        "ergm": {"terms": "edges + gwesp(0.5)"},
        "experts": {"text": papers[-1]["title"]},
        "team": {"text": papers[-1]["title"]},
        "profile": {"author": people[0]["author"]},
        "generate": {"papers": len(papers)},
    }
    for command, name in (("fit", "model"), ("embed", "v.npy"), ("convert", "papers.csv")):
        needed[command] = {"output": str(bench.scratch / name)}
    jobs = [
        Job(command, command, (data if "data" in options else {}) | needed.get(command, {}))
        for command, options in OPTIONS.items()
        if command not in UNTIMED
    ]
    for command in ("predict", "embed"):
        page = {"report": str(bench.scratch / "report.html")}
        jobs.append(Job(f"{command} --report", command, data | needed.get(command, {}) | page))
    jobs.append(Job("predict --per-author 10", "predict", data | {"per_author": 10}))
    for method in tiecast.methods().index:
        if method == "auto":
            continue
        repeats = {"links": "repeat"} if method in ("recurrence", "team-size") else {}
        keywords = data | {"method": method} | repeats
        name = f"predict -m {method}"
        jobs.append(Job(name, "predict", keywords))
        jobs.append(Job(f"{name} --per-author 10", "predict", keywords | {"per_author": 10}))
    return jobs


def measure(bench: Bench) -> Iterator[Row]:
    adapters = {"Python": through_python, "R": through_r, "app": through_app}
    for name, text in inputs(bench):
        sizes = []
        for times in (1, 10):
            path = bench.scratch / f"wide-{times}.csv"
            path.write_text(text(times))
            sizes.append(jobs_for(bench, path))
        interfaces = {"command": through_command} | (adapters if name == EXPORTS[0] else {})
        # Only a process can be stopped, so the others are spared what the command could not finish.
        endless = set()
        for interface, time_jobs in interfaces.items():
            place = f", {name}, {interface}"
            chosen = [
                [j for j in jobs if bench.only.search(j.name + place) and j.name not in endless]
                for jobs in sizes
            ]
            small, large = (time_jobs(bench, jobs) if jobs else {} for jobs in chosen)
            endless |= {job for job, timing in large.items() if timing.seconds >= LONGEST}
            for job in filter(large.__contains__, small):
                row = Row(f"`{job}`{place}", small[job], large[job])
                print(row.work, row.figure(), file=sys.stderr)
                yield row


def run(bench: Bench) -> None:
    measured = list(measure(bench))
    rows = [row for row in measured if not (row.small.refused or row.large.refused)]
    for title, bar, badness in (
        ("Worst time", "", lambda row: row.large.seconds),
        ("Worst growth", f"{TIME_BAR}×", lambda row: row.growth),
        ("Worst growth of memory", f"{MEMORY_BAR}×", lambda row: row.memory_growth),
    ):
        for row in sorted(rows, key=badness, reverse=True)[:WORST]:
            bench.report(f"{title}: {row.work}", row.figure(), bar)
    over = sum(row.growth > TIME_BAR or row.memory_growth > MEMORY_BAR for row in rows)
    bench.report("Jobs above a bar", f"{over} of {len(rows)}", "none")
    for row in measured:
        if row.small.refused or row.large.refused:
            bench.report(f"Refused: {row.work}", row.figure())
