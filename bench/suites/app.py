"""A person's view in the app, under eight clients at once, and the server's memory."""

import random
import re
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np

from harness import Bench, duration, timed
from interfaces import Client, running_app

CLIENTS = 8
QUESTIONS = 10_000


def person_view(client: Client, name: str) -> tuple[float, bool]:
    """The time of the two questions that the browser puts, and whether both were answered."""
    seconds, statuses = timed(
        lambda: [client.ask(c, author=name)[0] for c in ("profile", "predict")]
    )
    return seconds, statuses == [200, 200]


def own_memory(process: int) -> float:
    """In MB, without the model's file, which is mapped."""
    return (
        int(re.findall(r"RssAnon:\s+(\d+)", Path(f"/proc/{process}/status").read_text())[0])
        * 1024
        / 1e6
    )


def measure(bench: Bench, papers: Path, client: Client, process: int) -> None:
    people = client.ask("authors")[1]["tables"]["authors"]["rows"]
    # People are opened about as often as they publish. Repeats are too rare to find a kept answer.
    names = random.Random(1).choices(
        [row[0] for row in people], [row[1] for row in people], k=QUESTIONS // 2
    )
    expected = bench.tiecast("predict", papers, "--author", people[0][0], "--json").json
    found = client.ask("predict", author=people[0][0])[1]["tables"]["predictions"]["rows"]
    bench.agree(found == [list(row.values()) for row in expected["predictions"]], "the app's list")

    tenth = len(names) // 10
    with ThreadPoolExecutor(CLIENTS) as pool:
        views = list(pool.map(partial(person_view, client), names[:tenth]))
        early = own_memory(process)
        views += pool.map(partial(person_view, client), names[tenth:])
    median, slow = np.percentile([seconds for seconds, _ in views], [50, 95])
    failed = sum(not answered for _, answered in views)
    bench.agree(failed == 0, "the app's requests")
    bench.report(
        f"A person's view, robotics, {CLIENTS} clients at once",
        f"median {duration(median)}, 95th percentile **{duration(slow)}**; {failed} failed",
        "under 100 ms; none fails",
    )
    bench.report(
        f"The server's memory after {QUESTIONS // 10:,} and {QUESTIONS:,} questions",
        f"{early:.0f} MB and {own_memory(process):.0f} MB",
        "flat",
    )
    seconds, (_, drawn) = timed(lambda: client.ask("layout", top="0"))
    bench.report(
        f"Laying out the map of {len(drawn['tables']['places']['rows']):,} people",
        duration(seconds),
    )


def run(bench: Bench) -> None:
    papers = bench.data / "fields" / "robotics.csv.gz"
    with running_app(bench, papers) as (client, process):
        measure(bench, papers, client, process)
