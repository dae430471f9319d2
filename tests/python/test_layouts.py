"""Frames in other layouts, and graphs that went through a file."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import tiecast


def links(data: object, **keywords: Any) -> dict[frozenset[object], float]:
    found = tiecast.predict(data, "recurrence:view=weighted", links="repeat", top=999, **keywords)
    return {frozenset((u, v)): score for u, v, score in found.iloc[:, :3].itertuples(index=False)}


def write_node_link(graph: nx.Graph, path: Path) -> None:
    path.write_text(json.dumps(nx.node_link_data(graph, edges="edges")))


WRITERS = [nx.write_graphml, nx.write_gml, nx.write_gexf, write_node_link]
Writer = Callable[[nx.Graph, Path], None]


@pytest.mark.parametrize("write", [*WRITERS, nx.write_edgelist])
def test_a_file_gives_what_its_graph_gives(write: Writer, tmp_path: Path) -> None:
    graph = nx.MultiGraph()
    graph.add_edge("Al", "Jörg", weight=2, year=2019)
    graph.add_edge("Al", "Jörg", weight=2.5, year=2021)
    graph.add_edge("Jörg", "Cy", year=2020)
    write(graph, tmp_path / "graph")
    for data in (graph, tmp_path / "graph"):
        assert links(data) == {frozenset(("Al", "Jörg")): 4.5, frozenset(("Jörg", "Cy")): 1}
        assert links(data, since=2021) == {frozenset(("Al", "Jörg")): 2.5}


@pytest.mark.parametrize("write", WRITERS)
def test_two_modes_with_dated_papers(write: Writer, tmp_path: Path) -> None:
    graph = nx.Graph([("Al", "P"), ("P", "Bo"), ("Bo", "Q"), ("Cy", "Q")])
    nx.set_node_attributes(graph, {node: int(node in "PQ") for node in graph}, "bipartite")
    nx.set_node_attributes(graph, {"P": 2019, "Q": 2020}, "year")
    write(graph, tmp_path / "graph")
    for data in (graph, tmp_path / "graph"):
        assert links(data, two_mode=True, since=2020) == {frozenset(("Bo", "Cy")): 1}


def test_an_adjacency_frame(tmp_path: Path) -> None:
    graph = nx.Graph([("Al", "Bo", {"weight": 2.5}), ("Bo", "Cy")])
    graph.add_node("Di")
    frame = nx.to_pandas_adjacency(graph)
    frame.to_csv(tmp_path / "matrix.csv")
    for data in (frame, tmp_path / "matrix.csv"):
        assert links(data) == links(graph)
        assert "Read 4 authors and 2 links." in tiecast.describe(data).notes


@pytest.mark.parametrize("container", [list, np.array])
def test_cells_with_lists_of_dictionaries(container: Callable[[list[Any]], object]) -> None:
    al = {"authorId": np.int64(1), "name": "Al O'Ek", "affiliations": np.array(["a, b"])}
    bo = {"given": "Bo", "family": "Lï", "ORCID": pd.NA}
    cy = {"author": {"id": None, "display_name": "Cy Wu"}, "score": float("nan")}
    frame = pd.DataFrame({"authors": [container([al, bo]), container([bo, cy]), None]})
    assert links(frame) == {
        frozenset(("Al O'Ek", "Lï, Bo")): 1,
        frozenset(("Lï, Bo", "Cy Wu")): 1,
    }


def test_labels_in_every_column_of_authors() -> None:
    frame = pd.DataFrame({"First author": [1], "Co-author 1": [2], "Co-author 2": [3]})
    assert set(links(frame)) == {frozenset(pair) for pair in ((1, 2), (1, 3), (2, 3))}
