"""Commands with no options that run many methods, beside what they are held to."""

import os
from pathlib import Path

from harness import Bench, duration, run_process
from suites.wide import invented


def run(bench: Bench) -> None:
    path = bench.scratch / "defaults.csv"
    path.write_text(invented(bench, "usual", 50_000))
    lists = bench.tiecast("predict", path, "--per-author", 10).seconds
    test = bench.tiecast("evaluate", path).seconds
    figure = (
        f"{duration(test)}; `predict --per-author 10` {duration(lists)}: **{test / lists:.2f}×**"
    )
    bench.report("`evaluate`, 50,000 invented papers", figure, "at most 2×")

    work, papers = "`hypotheses`, vis-dblp", bench.papers("vis-dblp")
    ours = bench.tiecast("hypotheses", papers).seconds
    if release := os.environ.get("TIECAST_RELEASE"):
        call = ("hypotheses", papers, "--threads", bench.threads, "--quiet")
        bench.compare(work, ours, "release 0.1.0", run_process(Path(release), *call).seconds, "4×")
    else:
        bench.report(work, duration(ours))
