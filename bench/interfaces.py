"""Times one job, a command with its keywords, through the command, Python, R or the app."""

import http.client
import json
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import tiecast
from harness import Bench, run_process, timed

LONGEST = 60


@dataclass
class Job:
    name: str
    command: str
    keywords: dict[str, Any]


@dataclass
class Timing:
    """A run that was stopped has LONGEST seconds. Only a whole process has a peak of its own."""

    seconds: float
    peak_mb: float | None = None
    refused: bool = False


class Client:
    def __init__(self, address: str) -> None:
        self.address = urlsplit(address)

    def send(self, name: str, request: object = None) -> tuple[int, Any]:
        connection = http.client.HTTPConnection(self.address.netloc)
        body = None if request is None else json.dumps(request)
        connection.request("GET" if body is None else "POST", self.address.path + name, body)
        with connection.getresponse() as response:
            return response.status, json.load(response)

    def ask(self, command: str, **arguments: str) -> tuple[int, Any]:
        status, answer = self.send("ask", {"command": command, "arguments": arguments})
        while status == 202:
            status, answer = self.send("await", {"job": answer["job"]})
        return status, answer


@contextmanager
def running_app(bench: Bench, papers: Path) -> Iterator[tuple[Client, int]]:
    """A client and the server's process id, once the papers are fitted."""
    words = [bench.command, "app", papers, "--no-browser", "--quiet", "--threads", bench.threads]
    with subprocess.Popen(list(map(str, words)), stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout is not None
        client = Client(server.stdout.readline().strip())
        try:
            while job := client.send("state")[1]["loading"]:
                client.send("await", {"job": job, "of": "load"})
            yield client, server.pid
        finally:
            client.send("quit", {})


def through_command(bench: Bench, jobs: list[Job]) -> dict[str, Timing]:
    timings = {}
    for job in jobs:
        keywords = job.keywords | {"threads": bench.threads}
        words = [
            value if keyword == "data" else f"--{keyword.replace('_', '-')}={value}"
            for keyword, value in keywords.items()
        ]
        call = ("timeout", LONGEST, bench.command, job.command, *words, "--quiet")
        run = run_process(*call, check=False)
        timings[job.name] = Timing(run.seconds, run.peak_mb, run.status not in (0, 124))
    return timings


def through_python(bench: Bench, jobs: list[Job]) -> dict[str, Timing]:
    def answers(job: Job) -> bool:
        try:
            getattr(tiecast, job.command)(**job.keywords, threads=bench.threads, quiet=True)
        except tiecast.Error:
            return False
        return True

    runs = {job.name: timed(partial(answers, job)) for job in jobs}
    return {name: Timing(seconds, refused=not done) for name, (seconds, done) in runs.items()}


def through_r(bench: Bench, jobs: list[Job]) -> dict[str, Timing]:
    path = bench.scratch / "jobs.json"
    path.write_text(json.dumps([vars(job) for job in jobs]))
    script = Path(__file__).with_suffix(".R")
    library = bench.command.parent / "r-library"
    run = run_process(bench.rscript, script, library, path, bench.threads)
    return {job.name: Timing(**timing) for job, timing in zip(jobs, run.json, strict=True)}


def through_app(bench: Bench, jobs: list[Job]) -> dict[str, Timing]:
    """Leaves out what the app does not offer. It asks a model that is fitted already."""
    asked = [job for job in jobs if "data" in job.keywords]
    timings = {}
    if not asked:
        return {}
    with running_app(bench, asked[0].keywords["data"]) as (client, _):
        for job in asked:
            arguments = {
                keyword.replace("_", "-"): str(value)
                for keyword, value in job.keywords.items()
                if keyword != "data"
            }
            seconds, (status, _) = timed(partial(client.ask, job.command, **arguments))
            if status == 200:
                timings[job.name] = Timing(seconds)
    return timings
