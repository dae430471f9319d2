"""ERGMs beside the R package ergm: pseudo-likelihood, the sampler and a likelihood fit.

Also the method `ergm` beside Adamic-Adar.
"""

from pathlib import Path

import numpy as np
import pandas as pd
import scipy.sparse as sp

from harness import Bench, Run, read_adjacency, run_process
from suites.accuracy import SPLITS

CLUSTERED = "edges + gwesp(0.5, fixed=TRUE) + gwdegree(0.5, fixed=TRUE)"
TAILOR_SHOP = "edges + gwesp(0.25, fixed=TRUE) + gwdsp(0.25, fixed=TRUE)"
SEEDS = range(1, 6)


def run(bench: Bench) -> None:
    adjacency, labels = read_adjacency(bench.network("ca-GrQc"))
    upper = sp.triu(adjacency).tocoo()
    links = bench.scratch / "grqc.csv"
    pd.DataFrame({"source": upper.row + 1, "target": upper.col + 1}).to_csv(links, index=False)
    pseudo_likelihood(bench, links, len(labels))
    sampler(bench, links, len(labels))
    likelihood(bench)
    whole_network(bench)
    forecasts(bench)


def statnet(task: str, links: Path, authors: int, formula: str, *settings: object) -> Run:
    arguments = (Path(__file__).with_suffix(".R"), task, links, authors, formula, *settings)
    return run_process("Rscript", *arguments)


def estimates(fit: Run) -> list[float]:
    return [term["estimate"] for term in fit.json["terms"]]


def pseudo_likelihood(bench: Bench, links: Path, authors: int) -> None:
    call = ("ergm", bench.network("ca-GrQc"), "--terms", CLUSTERED, "--estimator", "mple", "--json")
    ours = min((bench.tiecast(*call) for _ in range(3)), key=lambda fit: fit.seconds)
    theirs = statnet("mple", links, authors, CLUSTERED).json
    same = np.allclose(estimates(ours), theirs["estimate"], rtol=0, atol=1e-5)
    bench.agree(bool(same), "ERGM pseudo-likelihood")
    work = "Pseudo-likelihood, ca-GrQc (whole process against R's fit alone)"
    bench.compare(work, ours.seconds, "R ergm", theirs["seconds"], "50×")


def sampler(bench: Bench, links: Path, authors: int) -> None:
    """Tie/no-tie on both sides, from the observed network, for equally many steps per chain."""
    coefficients = (-10.9, 4.5, 1.1)
    draws, spacing, chains = 8, 1_000_000, 4
    ours = bench.tiecast(
        *("ergm", bench.network("ca-GrQc"), "--terms", CLUSTERED, "--proposal", "tnt", "--json"),
        "--coefficients=" + ",".join(map(str, coefficients)),
        *("--simulate", draws * chains, "--spacing", spacing),
        threads=1,
    ).json
    theirs = statnet("simulate", links, authors, CLUSTERED, draws, spacing, *coefficients).json
    means = [row["mean"] for row in ours["gof"]]
    same = np.allclose(means, np.mean(theirs["statistics"], axis=0), rtol=0.03)
    bench.agree(bool(same), "simulated ERGM statistics")
    our_rate = ours["proposals"] / ours["seconds"]["simulate"] / 1e6
    their_rate = draws * spacing / theirs["cpu"] / 1e6
    figure = f"{our_rate:.1f} M; R ergm {their_rate:.2f} M: **{our_rate / their_rate:.1f}×**"
    bench.report("Proposals per core-second, ca-GrQc", figure, "5×")


def likelihood(bench: Bench) -> None:
    links = bench.data / "ergm" / "kapferer.edges.csv"
    call = ("ergm", links, "--terms", TAILOR_SHOP, "--likelihood", "no", "--json")
    ours = [bench.tiecast(*call, "--seed", seed, threads=1) for seed in SEEDS]
    theirs = statnet("mle", links, 39, TAILOR_SHOP, *SEEDS).json
    se = np.mean([fit["se"] for fit in theirs], axis=0)
    our_fits = np.array([estimates(fit) for fit in ours]) / se
    their_fits = np.array([fit["estimate"] for fit in theirs]) / se
    gap = np.abs(our_fits.mean(axis=0) - their_fits.mean(axis=0))
    bench.agree(bool(gap.max() < 0.25), "ERGM likelihood")
    bench.compare(
        f"Likelihood fit, Kapferer, one thread (mean of {len(SEEDS)} seeds)",
        float(np.mean([fit.seconds for fit in ours])),
        "R ergm",
        float(np.mean([fit["seconds"] for fit in theirs])),
        "10×",
    )
    spreads = [np.sqrt(fits.var(axis=0, ddof=1).mean()) for fits in (our_fits, their_fits)]
    figure = f"{spreads[0]:.3f}; R ergm {spreads[1]:.3f}"
    bench.report("Its spread between seeds, in standard errors", figure, "the same")


def whole_network(bench: Bench) -> None:
    terms = "edges + triangle + kstar(4)"
    fit = bench.tiecast(
        "ergm", bench.network("ca-AstroPh"), "--terms", terms, "--estimator", "mple"
    )
    figure = f"{fit.seconds:.2f} s, {fit.peak_mb:.0f} MB"
    bench.report(f"Pseudo-likelihood of {terms}, ca-AstroPh", figure, "under 1 GB")


def forecasts(bench: Bench) -> None:
    for name, year in SPLITS.items():
        call = ("evaluate", bench.papers(name), "--split-year", year, "--horizon", 3, "--json")
        ours, plain = bench.tiecast(*call, "-m", "ergm", "-m", "adamic-adar").json["results"]
        for metric in ("auc", "recall@10"):
            figure = f"{ours[metric]:.3f}; Adamic-Adar {plain[metric]:.3f}"
            bench.report(f"{metric} of `ergm`, {name}", figure, "no lower")
