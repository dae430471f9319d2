"""ERGMs beside ergmx: terms, likelihood fits, log-likelihoods and the model over years."""

import resource
import time
from functools import partial
from typing import Any

import ergmx
import igraph
import numpy as np
import pandas as pd
from ergmx import datasets

from harness import Array, Bench

SCHOOL = (
    "edges + nodematch('Grade') + nodematch('Race') + nodematch('Sex') + gwesp(0.25, fixed=TRUE)"
)
# By network: the seeds without the log-likelihood, and with it.
SEEDS = {"faux.mesa.high": (8, 3), "faux.magnolia.high": (5, 2)}
NEW_TERMS = [
    "edges + nodemix('Sex') + nodefactor('Grade', levels=-c(1,2)) + edgecov('near')",
    "edges + gwdegree(0.5, TRUE, 'Sex') + degree(1:2, 'Sex') + offset(nodematch('Grade'))",
]


def run(bench: Bench) -> None:
    new_terms(bench)
    over_years(bench)
    for name, seeds in SEEDS.items():
        likelihood(bench, name, seeds[0], False)
        likelihood(bench, name, seeds[1], True)


def files_of(bench: Bench, graph: igraph.Graph) -> tuple[object, ...]:
    links, nodes = bench.scratch / "links.csv", bench.scratch / "nodes.csv"
    pd.DataFrame(graph.get_edgelist(), columns=["source", "target"]).to_csv(links, index=False)
    table = pd.DataFrame({name: graph.vs[name] for name in ("Grade", "Race", "Sex")})
    table.to_csv(nodes, index_label="id")
    return (links, "--nodes", nodes)


def column(fit: dict[str, Any], name: str) -> Array:
    return np.array([term[name] for term in fit["terms"]], dtype=float)


def values(by_name: dict[str, float]) -> Array:
    return np.array(list(by_name.values()))


def new_terms(bench: Bench) -> None:
    graph = datasets.load("faux.mesa.high")
    random = np.random.default_rng(1)
    size = (graph.vcount(), graph.vcount())
    near = np.triu(random.normal(size=size) * (random.random(size) < 0.3), 1)
    graph["near"] = near + near.T
    table, (source, target) = bench.scratch / "near.csv", near.nonzero()
    pairs = pd.DataFrame({"source": source, "target": target, "score": near[source, target]})
    pairs.to_csv(table, index=False)
    for formula in NEW_TERMS:
        offset = "offset" in formula
        ours = bench.tiecast(
            *("ergm", *files_of(bench, graph), "--terms", formula, "--edgecov", table, "--json"),
            *("--estimator", "mple", *(("--offset-coef", 2) if offset else ())),
        ).json
        theirs = ergmx.ergm(graph, formula, estimate="MPLE", offset_coef=[2] if offset else None)
        gap = np.abs(column(ours, "estimate") - values(theirs.coef)).max()
        if not offset:
            gap = max(gap, abs(ours["aic"] - theirs.aic), abs(ours["bic"] - theirs.bic))
        bench.agree(bool(gap < 1e-3), f"ERGM terms of {formula}")
        bench.report(f"Largest difference from ergmx, {formula}", f"{gap:.1e}")


def over_years(bench: Bench) -> None:
    """The most prolific authors of nber, since the peer holds every pair of every year."""
    papers = pd.read_csv(bench.papers("nber")).query("2000 <= year <= 2020")
    teams = papers["authors"].str.split("; ").explode()
    teams = teams[teams.isin(teams.value_counts().index[:300])]
    bylines = teams.map(dict(zip(teams.unique(), range(300), strict=True)))
    bylines = ("author" + bylines.astype(str)).groupby(level=0).agg(lambda x: sorted(set(x)))
    years = papers["year"][bylines.index]
    listed = bench.scratch / "papers.csv"
    pd.DataFrame({"year": years, "authors": bylines.str.join("; ")}).to_csv(listed, index=False)
    networks = []
    for _, year in bylines.groupby(years):
        network = igraph.Graph()
        network.add_vertices(sorted(set(year.explode())))
        network.add_edges([(u, v) for team in year for u in team for v in team if u < v])
        networks.append(network.simplify())
    formula = "edges + gwesp(0.5, fixed=TRUE) + gwdegree(0.5, fixed=TRUE) + memory()"
    call = ("ergm", listed, "--exact-names", "--keep-duplicates", "--terms", formula, "--json")
    ours = bench.tiecast(*call, "--temporal", "all")
    start = time.perf_counter()
    theirs = ergmx.btergm(networks, formula, R=1000, seed=1)
    seconds = time.perf_counter() - start
    gap = np.abs(column(ours.json, "estimate") - values(theirs.coef)).max()
    ratio = column(ours.json, "se") / np.std(theirs.boot, axis=0)
    bench.agree(bool(gap < 1e-4 and np.abs(ratio - 1).max() < 0.25), "temporal ERGM")
    figure = f"{gap:.1e}; standard errors {ratio.min():.2f} to {ratio.max():.2f} times its"
    bench.report("Largest difference from ergmx's btergm, 300 authors of nber, 20 years", figure)
    bench.compare("That fit", ours.seconds, "ergmx", seconds)


def likelihood(bench: Bench, name: str, seeds: int, with_likelihood: bool) -> None:
    """In processor time, since the two run different numbers of chains."""
    graph = datasets.load(name)
    call = ("ergm", *files_of(bench, graph), "--terms", SCHOOL, "--json", "--likelihood")
    fit = partial(bench.tiecast, *call, "yes" if with_likelihood else "no")
    start = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    ours = [fit("--seed", seed).json for seed in range(1, seeds + 1)]
    our_time = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - start
    start = time.process_time()
    theirs = [
        ergmx.ergm(graph, SCHOOL, seed=seed, eval_loglik=with_likelihood)
        for seed in range(1, seeds + 1)
    ]
    their_time = time.process_time() - start
    work = f"Likelihood fit, {name}, {'with' if with_likelihood else 'without'} the log-likelihood"
    bench.compare(work, our_time / seeds, "ergmx", their_time / seeds, "5×")

    if with_likelihood:
        value = np.mean([fit["log_likelihood"] for fit in ours])
        error = np.mean([fit["log_likelihood_se"] for fit in ours])
        other, other_error = np.mean([(fit.loglik, fit.loglik_se) for fit in theirs], axis=0)
        allowed = 3 * np.hypot(error, other_error) / np.sqrt(seeds)
        bench.agree(bool(abs(value - other) < allowed), f"log-likelihood of {name}")
        figure = f"{value:.2f} ± {error:.2f}; ergmx {other:.2f} ± {other_error:.2f}"
        bench.report("Its log-likelihood, and the error of one fit", figure, "the same")
        return
    se = column(ours[0], "se")
    our_fits = np.array([column(fit, "estimate") for fit in ours]) / se
    their_fits = np.array([values(fit.coef) for fit in theirs]) / se
    gap = np.abs(our_fits.mean(axis=0) - their_fits.mean(axis=0)).max()
    bench.agree(bool(gap < 0.1), f"ERGM likelihood of {name}")
    spreads = [np.sqrt(fits.var(axis=0, ddof=1).mean()) for fits in (our_fits, their_fits)]
    figure = f"{spreads[0]:.3f}; ergmx {spreads[1]:.3f}"
    bench.report("Its spread between seeds, in standard errors", figure, "the same")
