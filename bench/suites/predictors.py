"""The less common predictors against linkpred and networkx, from the same networkx graph."""

import heapq
from collections.abc import Callable
from functools import partial
from itertools import islice
from operator import itemgetter
from typing import Any
from unittest import mock

import community
import networkx as nx
import numpy as np
import pandas as pd
from linkpred import predictors

import tiecast
from harness import Bench, read_adjacency, timed
from suites.python import TOP, Rows, by_linkpred, by_networkx

BY_COMMUNITY = {
    "cn-soundarajan-hopcroft": nx.cn_soundarajan_hopcroft,
    "ra-soundarajan-hopcroft": nx.ra_index_soundarajan_hopcroft,
    "within-inter-cluster": nx.within_inter_cluster,
}
SEARCHES = 200


def run(bench: Bench) -> None:
    small, large = (read_graph(bench, name) for name in ("ca-GrQc", "ca-CondMat"))
    for method, predictor in (("pearson", predictors.Pearson), ("n-measure", predictors.NMeasure)):
        race(bench, large, method, "linkpred", partial(by_linkpred, predictor))
    communities(bench, large)
    centrality(bench, small, large)
    race(bench, small, "simrank", "linkpred", partial(by_linkpred, predictors.SimRank))


def read_graph(bench: Bench, name: str) -> nx.Graph:
    return nx.Graph(
        np.transpose(read_adjacency(bench.network(name))[0].nonzero()).tolist(), name=name
    )


def predict(bench: Bench, graph: nx.Graph, method: str, **keywords: Any) -> pd.DataFrame:  # noqa: ANN401
    return tiecast.predict(graph, method, threads=bench.threads, quiet=True, **keywords)


def check(bench: Bench, graph: nx.Graph, method: str, rows: Rows) -> None:
    """Ties may be cut differently, so the best scores are compared, and then the peer's pairs."""
    for question in ({"top": TOP}, {"pairs": [row[:2] for row in rows]}):
        scores = predict(bench, graph, method, **question)["score"]
        bench.agree(np.allclose(scores, [row[2] for row in rows], rtol=1e-5), method)


def race(
    bench: Bench, graph: nx.Graph, method: str, peer: str, work: Callable[[nx.Graph], Rows]
) -> None:
    ours, found = timed(partial(predict, bench, graph, method, top=TOP), 3)
    theirs, rows = timed(partial(work, graph))
    check(bench, graph, method, rows)
    bench.compare(f"Top 1,000 by `{method}`, {graph.name}", ours, peer, theirs, "50×")
    scoring = found.seconds["fit"] + found.seconds["score"]
    bench.compare("The same, without converting the graph", scoring, peer, theirs, "50×")


def communities(bench: Bench, graph: nx.Graph) -> None:
    """Each side is timed with its own Louvain search, and the scores are checked on the peer's."""
    ours, _ = timed(partial(predict, bench, graph, "community", top=TOP), 3)
    searching, levels = timed(partial(community.generate_dendrogram, graph, random_state=1))
    with mock.patch.object(community, "generate_dendrogram", return_value=levels):
        scoring, rows = timed(partial(by_linkpred, predictors.Community, graph))
    bench.compare(
        f"Top 1,000 by `community`, {graph.name}", ours, "linkpred", searching + scoring, "50×"
    )
    labelled, names = graph.copy(), [f"level{level}" for level in range(len(levels))]
    for level, name in enumerate(names):
        nx.set_node_attributes(labelled, community.partition_at_level(levels, level), name)
    check(bench, labelled, "community:communities=" + "+".join(names), rows)

    labelled = graph.copy()
    nx.set_node_attributes(
        labelled, community.partition_at_level(levels, len(levels) - 1), "community"
    )
    for method, index in BY_COMMUNITY.items():
        race(
            bench,
            labelled,
            f"{method}:communities=community",
            "networkx",
            partial(by_networkx, index),
        )


def centrality(bench: Bench, small: nx.Graph, large: nx.Graph) -> None:
    """networkx holds all distances, which is too much memory on the larger network."""
    method = "common-neighbor-centrality"
    part = nx.Graph(small.subgraph(islice(nx.bfs_tree(small, next(iter(small))), 1200)))
    check(
        bench, part, method, heapq.nlargest(TOP, nx.common_neighbor_centrality(part), itemgetter(2))
    )
    ours, _ = timed(partial(predict, bench, large, method, top=TOP), 3)
    roots = np.random.default_rng(1).choice(list(large), SEARCHES).tolist()
    seconds, _ = timed(lambda: sum(len(nx.shortest_path_length(large, root)) for root in roots))
    peer = f"networkx's distances alone, scaled up from {SEARCHES} authors,"
    bench.compare(
        f"Top 1,000 by `{method}`, {large.name}", ours, peer, seconds * len(large) / SEARCHES, "50×"
    )
