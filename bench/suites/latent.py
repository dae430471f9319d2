"""Latent-space models: beside ergmx, on planted networks, and as a forecaster."""

from functools import partial
from pathlib import Path
from typing import Any

import ergmx
import networkx as nx
import numpy as np
import pandas as pd
from scipy.linalg import orthogonal_procrustes
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import pdist, squareform
from scipy.special import expit

from harness import Array, Bench, timed

SEEDS = range(1, 4)
AUC_BARS = {"GrQc": 0.96, "HepTh": 0.95, "CondMat": 0.98, "HepPh": 0.985, "AstroPh": 0.985}


def run(bench: Bench) -> None:
    shop = pd.read_csv(bench.data / "ergm" / "kapferer.edges.csv")
    for name, graph in (
        ("Kapferer", nx.Graph(shop.iloc[:, :2].to_numpy().tolist())),
        ("Zachary's karate club", nx.karate_club_graph()),
        ("the Florentine families", nx.florentine_families_graph()),
    ):
        beside_ergmx(bench, name, nx.Graph(graph.edges))
    planted(bench, 100, 60)
    planted(bench, 600, 30)
    forecaster(bench)


def write_links(bench: Bench, links: object) -> Path:
    path = bench.scratch / "latent-links.csv"
    pd.DataFrame(links, columns=["source", "target"]).to_csv(path, index=False)
    return path


def effective_size(chains: Array) -> float:
    """Geyer's estimate, from the autocovariances about the mean of all chains."""
    length = chains.shape[1]
    spectrum = np.abs(np.fft.rfft(chains - chains.mean(), 2 * length)) ** 2
    covariance = np.fft.irfft(spectrum).mean(axis=0)[: length // 2 * 2]
    pairs = (covariance / covariance[0]).reshape(-1, 2).sum(axis=1)
    return float(chains.size / max(1, 2 * pairs[np.cumprod(pairs > 0) > 0].sum() - 1))


def beside_ergmx(bench: Bench, name: str, graph: nx.Graph) -> None:
    """tiecast is asked for the effective size that ergmx reaches, by one estimate for both."""
    graph = nx.convert_node_labels_to_integers(graph)
    links, draws = write_links(bench, list(graph.edges)), bench.scratch / "latent-draws.csv"
    pairs = bench.scratch / "latent-distances.csv"
    rows, maps = [], []
    for seed in SEEDS:
        seconds, theirs = timed(partial(ergmx.ergmm, graph, "euclidean(d=2)", seed=seed))
        their_draws = theirs.sample["beta"][:, 0].reshape(4, -1)
        size = effective_size(their_draws)
        call = ("latent", links, "--no-sociality", "--json", "--draws", draws, "--seed", seed)
        ours = bench.tiecast(*call, "--effective-size", size, "--distances", pairs)
        our_draws = pd.read_csv(draws)["intercept"].to_numpy().reshape(4, -1)
        places = positions_of(ours.json)[["z1", "z2"]]
        means, square = pd.read_csv(pairs), np.zeros((len(graph), len(graph)))
        square[means["source"], means["target"]] = means["distance"]
        distances = squareform(square + square.T)
        their_distances = np.mean([pdist(draw) for draw in theirs.sample["Z"]], axis=0)
        maps.append(pdist(theirs.mkl["Z"]))
        rows.append(
            {
                "gap": abs(our_draws.mean() - their_draws.mean()) / their_draws.std(),
                "correlation": np.corrcoef(distances, their_distances)[0, 1],
                "map": np.corrcoef(pdist(places), maps[-1])[0, 1],
                "ours": ours.seconds,
                "theirs": seconds,
                "our_size": effective_size(our_draws),
                "their_size": size,
            }
        )
    table = pd.DataFrame(rows)
    gap, correlation, mean = table["gap"].max(), table["correlation"].min(), table.mean()
    bench.agree(gap < 0.2 and correlation > 0.98, f"latent space, {name}")
    figure = f"intercept within {gap:.2f} sd, mean distances correlated at {correlation:.3f}"
    bench.report(f"{name}, the worst of {len(SEEDS)} seeds", figure, "0.2 and 0.98")
    # Several maps fit about equally well, so neither tool agrees with itself on one.
    figure = f"{table['map'].min():.3f}; between ergmx's own seeds {np.corrcoef(maps).min():.3f}"
    bench.report("The same for the distances on the one map", figure)
    work = f"Its time, for {mean['our_size']:.0f} effective draws against {mean['their_size']:.0f}"
    bench.compare(work, mean["ours"], "ergmx", mean["theirs"], "5×")


def positions_of(fit: dict[str, Any]) -> pd.DataFrame:
    return pd.DataFrame(fit["positions"]).astype({"author": int}).set_index("author").sort_index()


def planted_fit(bench: Bench, authors: int, seed: int) -> dict[str, float]:
    """Three clusters, socialities and one covariate, with about ten links for each author."""
    random = np.random.default_rng(seed)
    cluster, kind = random.integers(3, size=authors), random.integers(2, size=authors)
    angles = 2 * np.pi * cluster / 3
    centres = 2.5 * np.column_stack([np.cos(angles), np.sin(angles)])
    places = np.sqrt(authors / 50) * (centres + random.normal(size=(authors, 2)))
    sociality = random.normal(0, 0.7, authors)
    u, v = np.triu_indices(authors, 1)
    truth = {"intercept": 0.5, "nodematch.kind": 1.0}
    log_odds = 0.5 + (kind[u] == kind[v]) + sociality[u] + sociality[v] - pdist(places)
    links = write_links(bench, np.column_stack([u, v])[random.random(len(u)) < expit(log_odds)])
    nodes = bench.scratch / "latent-nodes.csv"
    pd.DataFrame({"kind": kind}).to_csv(nodes, index_label="id")
    model = ("--clusters", 3, "--covariates", "nodematch(kind)")
    fit = bench.tiecast("latent", links, "--nodes", nodes, *model, "--json").json

    found = positions_of(fit)
    estimate, places = found[["z1", "z2"]].to_numpy(), places - places.mean(axis=0)
    errors = np.linalg.norm(places @ orthogonal_procrustes(places, estimate)[0] - estimate, axis=1)
    overlaps = pd.crosstab(cluster, found["cluster"].to_numpy()).to_numpy()
    terms = {term["name"]: term for term in fit["terms"]}
    return {
        "distances": np.corrcoef(pdist(places), pdist(estimate))[0, 1],
        "clusters": overlaps[linear_sum_assignment(-overlaps)].sum() / authors,
        **{name: terms[name]["low"] < truth[name] < terms[name]["high"] for name in truth},
        "sociality": np.mean(
            (found["sociality_low"] < sociality) & (sociality < found["sociality_high"])
        ),
        "position": np.mean(errors < found["radius"]),
    }


def planted(bench: Bench, authors: int, networks: int) -> None:
    mean = pd.DataFrame([planted_fit(bench, authors, seed) for seed in range(networks)]).mean()
    figure = (
        f"distances correlated at {mean['distances']:.3f}, {mean['clusters']:.1%} in their cluster"
    )
    bench.report(f"{networks} planted networks of {authors} authors", figure)
    covered = mean.drop(["distances", "clusters"])
    figure = ", ".join(f"{name} {share:.0%}" for name, share in covered.items())
    bench.report("Their 95% intervals hold the truth", figure, "about 95%")


def forecaster(bench: Bench) -> None:
    test = (
        "-m",
        "latent-space",
        "--holdout",
        0.1,
        "--negatives",
        "random",
        "--repeats",
        3,
        "--json",
    )
    for name, bar in AUC_BARS.items():
        result = bench.tiecast("evaluate", bench.network(f"ca-{name}"), *test).json["results"][0]
        figure = f"AUC {result['auc']:.3f}, fitted in {result['seconds']['fit']:.1f} s"
        bench.report(f"`latent-space`, ca-{name}", figure, str(bar))
    model = bench.scratch / "latent.tiecast"
    fit = bench.tiecast("fit", bench.network("com-dblp"), "-m", "latent-space", "-o", model)
    bench.report(
        "`latent-space`, com-dblp", f"{fit.seconds:.0f} s, {fit.peak_mb:.0f} MB", "under 2 GB"
    )
