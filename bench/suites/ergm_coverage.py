"""How often the 95% intervals of `mple` and `ee` hold the coefficients that made a network."""

import json
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd

from harness import Array, Bench

# Authors, the formula, its coefficients and how many networks.
MODELS = [
    (40, "edges + gwesp(0.25) + gwdsp(0.25)", (-2.6, 0.9, -0.1), 200),
    (200, "edges + nodematch(group) + gwesp(0.25)", (-6.2, 2.0, 1.3), 200),
    (200, "edges + kstar(2) + triangle", (-3.4, -0.1, 0.8), 200),
    (1000, "edges + nodematch(group) + gwesp(0.25) + gwdegree(0.5)", (-8.3, 2.0, 1.9, 0.6), 100),
]


def run(bench: Bench) -> None:
    for authors, formula, truth, count in MODELS:
        nodes = bench.scratch / "nodes.csv"
        ids = np.arange(authors)
        pd.DataFrame({"id": ids, "group": ids % 5}).to_csv(nodes, index=False)
        model = ("--nodes", nodes, "--terms", formula)
        networks = simulate(bench, model, authors, truth, count)
        for estimator in ("mple", "ee"):
            fits = [fit(bench, links, *model, "--estimator", estimator) for links in networks]
            low, high, estimate, se = np.array([f for f in fits if f is not None]).swapaxes(0, 1)
            covered = ((low <= truth) & (truth <= high)).mean(axis=0)
            width = se.mean(axis=0) / estimate.std(axis=0)
            figure = (
                f"{covered.min():.1%} to {covered.max():.1%} of {len(low)} fits; "
                f"{count - len(low)} failed; "
                f"errors are {width.min():.2f} to {width.max():.2f} times the true spread"
            )
            bench.report(f"Coverage of `{estimator}`, {formula}, {authors} authors", figure, "90%")


def simulate(
    bench: Bench, model: tuple[object, ...], authors: int, truth: tuple[float, ...], count: int
) -> list[Path]:
    ring, simulated = bench.scratch / "ring.csv", bench.scratch / "simulated.csv"
    ids = np.arange(authors)
    pd.DataFrame({"source": ids, "target": np.roll(ids, 1)}).to_csv(ring, index=False)
    coefficients = "--coefficients=" + ",".join(map(str, truth))
    draws = ("--simulate", count, "--spacing", 200 * authors)
    bench.tiecast("ergm", ring, *model, coefficients, *draws, "-o", simulated)
    paths = []
    for number, links in pd.read_csv(simulated).groupby("network"):
        paths.append(bench.scratch / f"network-{number}.csv")
        links[["source", "target"]].to_csv(paths[-1], index=False)
    return paths


def fit(bench: Bench, links: Path, *options: object) -> Array | None:
    try:
        done = bench.tiecast("ergm", links, *options, "--likelihood", "no", "--json", threads=1)
    except subprocess.CalledProcessError as failure:
        if json.loads(failure.output)["converged"]:
            raise
        return None
    columns = ("low", "high", "estimate", "se")
    return np.array([[term[column] for term in done.json["terms"]] for column in columns])
