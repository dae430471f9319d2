"""The classical methods against python-graphblas, SciPy, NetworKit and igraph."""

from functools import partial

import graphblas as gb
import igraph
import networkit as nk
import numpy as np
import pandas as pd
import scipy.sparse as sp

from harness import Array, Bench, duration, read_adjacency, timed

TOP = 1000


def best(scores: Array) -> Array:
    return -np.sort(np.partition(-scores, TOP)[:TOP])


def inverse_log_degree(adjacency: sp.csr_array) -> Array:
    return np.asarray(1 / np.log(np.maximum(np.diff(adjacency.indptr), 2)))


def graphblas_adamic_adar(adjacency: sp.csr_array) -> tuple[float, Array]:
    links = gb.io.from_scipy_sparse(adjacency.astype(np.float32))

    def work() -> Array:
        shares = gb.Vector.from_dense(inverse_log_degree(adjacency).astype(np.float32)).diag()
        second_steps = gb.semiring.plus_first(shares @ links).new()
        scores = gb.semiring.plus_second(links @ second_steps).new(mask=~links.S)
        upper = gb.select.triu(scores, 1).new()
        return best(upper.to_coo(rows=False, columns=False, sort=False)[2])

    return timed(work, 3)


def scipy_adamic_adar(adjacency: sp.csr_array) -> tuple[float, Array]:
    def work() -> Array:
        paths = sp.triu(adjacency @ sp.diags_array(inverse_log_degree(adjacency)) @ adjacency, 1)
        return best((paths - paths.multiply(adjacency)).data)

    return timed(work)


def networkit_adamic_adar(adjacency: sp.csr_array) -> tuple[float, Array]:
    graph = nk.Graph(adjacency.shape[0])
    graph.addEdges(tuple(ends.astype(np.uint64) for ends in sp.triu(adjacency).nonzero()))

    def work() -> Array:
        pairs = nk.linkprediction.MissingLinksFinder(graph).findAtDistance(2)
        scored = nk.linkprediction.AdamicAdarIndex(graph).runOn(pairs)
        return best(np.fromiter((score for _, score in scored), float))

    return timed(work)


def top_pairs(bench: Bench, network: str, method: str) -> tuple[float, float, list[float]]:
    """Seconds without reading, peak megabytes, and the scores."""
    call = ("predict", bench.network(network), "-m", method, "--top", TOP, "--json")
    runs = [bench.tiecast(*call) for _ in range(3)]
    seconds = min(run.json["seconds"]["fit"] + run.json["seconds"]["score"] for run in runs)
    return seconds, runs[0].peak_mb, [row["score"] for row in runs[0].json["predictions"]]


def adamic_adar(bench: Bench, network: str, adjacency: sp.csr_array) -> float:
    ours, peak, scores = top_pairs(bench, network, "adamic-adar")
    for peer, measure, bar in (
        ("python-graphblas", graphblas_adamic_adar, "25×"),
        ("SciPy", scipy_adamic_adar, ""),
        ("NetworKit", networkit_adamic_adar, ""),
    ):
        theirs, expected = measure(adjacency)
        bench.agree(np.allclose(scores, expected, rtol=1e-5), f"Adamic-Adar, {network}, {peer}")
        bench.compare(f"Top 1,000 by Adamic-Adar, {network}", ours, peer, theirs, bar)
    return peak


def rooted_pagerank(
    bench: Bench,
    network: str,
    adjacency: sp.csr_array,
    labels: Array,
    roots: int,
    bar: int,
    share: float,
) -> float:
    path = bench.scratch / "lists.csv"
    call = ("predict", bench.network(network), "-m", "rooted-pagerank", "--per-author", 10)
    run = bench.tiecast(*call, "-o", path)
    lists = pd.read_csv(path, usecols=["source", "target"]).set_index("source")["target"]
    graph = igraph.Graph(len(labels), np.transpose(sp.triu(adjacency).nonzero()).tolist())
    theirs, found, wanted = 0.0, 0, 0
    for root in np.random.default_rng(1).choice(len(labels), roots, replace=False).tolist():
        seconds, ranks = timed(partial(graph.personalized_pagerank, reset_vertices=root))
        theirs += seconds / roots
        exact = np.array(ranks)
        exact[[root, *graph.neighbors(root)]] = 0
        head = np.sort(exact[exact > 1e-12])[-10:]
        if len(head) > 0:
            listed = np.searchsorted(labels, np.atleast_1d(lists.get(labels[root], [])))
            # Anyone tied with the tenth is as right as the tenth.
            found += int(np.sum(exact[listed] >= head[0] * (1 - 1e-6)))
            wanted += len(head)
    work = f"Every author's top 10 by rooted PageRank, {network}"
    bench.compare(f"{work}, per root", run.seconds / len(labels), "igraph", theirs, f"{bar:,}×")
    figure = f"{found / wanted:.1%} of the exact top 10 ({roots} roots); {duration(run.seconds)}"
    bench.report(f"{work}, whole process", figure, f"{share:.0%}")
    bench.agree(found >= share * wanted, f"rooted PageRank, {network}")
    return run.peak_mb


def run(bench: Bench) -> None:
    nk.setNumberOfThreads(bench.threads)
    adjacency, labels = read_adjacency(bench.network("ca-AstroPh"))
    adamic_adar(bench, "ca-AstroPh", adjacency)
    rooted_pagerank(bench, "ca-AstroPh", adjacency, labels, 200, 200, 0.99)
    for method in ("katz", "graph-distance"):
        seconds, peak, _ = top_pairs(bench, "ca-AstroPh", method)
        bench.report(f"Top 1,000 by `{method}`, ca-AstroPh", f"{duration(seconds)}, {peak:.0f} MB")

    adjacency, labels = read_adjacency(bench.network("com-dblp"))
    peak = max(
        adamic_adar(bench, "com-dblp", adjacency),
        rooted_pagerank(bench, "com-dblp", adjacency, labels, 100, 1000, 0.99),
    )
    bench.report("Peak memory of these on com-dblp", f"{peak:.0f} MB", "300 MB")
