"""Every kind of input gives the network that it stands for."""

import datetime
import subprocess
import sys

import igraph
import networkx as nx
import numpy as np
import pandas as pd
import pyarrow
import pytest
import scipy.sparse as sp

import tiecast


def weights(data, **keywords):
    found = tiecast.predict(data, "recurrence:view=weighted", links="repeat", top=10**6, **keywords)
    return {frozenset((u, v)): score for u, v, score in found.iloc[:, :3].itertuples(index=False)}


def pair(*ends):
    return frozenset(ends)


def test_the_first_example():
    found = tiecast.predict(nx.path_graph("abc"), method="common-neighbors", top=1)
    assert isinstance(found, pd.DataFrame)
    assert found[["source", "target", "score"]].values.tolist() == [["a", "c", 1.0]]


@pytest.mark.parametrize(
    "convert",
    [
        nx.DiGraph,
        nx.MultiGraph,
        nx.MultiDiGraph,
        lambda graph: graph.subgraph(graph),
        nx.to_pandas_edgelist,
        lambda graph: nx.to_pandas_edgelist(graph).sample(frac=1, random_state=1),
        nx.to_scipy_sparse_array,
        lambda graph: sp.triu(nx.to_scipy_sparse_array(graph)),
        lambda graph: sp.lil_matrix(nx.to_scipy_sparse_array(graph)),
        igraph.Graph.from_networkx,
        lambda graph: igraph.Graph.from_networkx(graph).as_directed(),
    ],
)
def test_one_network_in_every_form(convert):
    graph = nx.karate_club_graph()
    assert weights(convert(graph)) == {pair(u, v): w for u, v, w in graph.edges(data="weight")}
    pd.testing.assert_frame_equal(
        tiecast.predict(convert(graph), "jaccard", per_author=3),
        tiecast.predict(graph, "jaccard", per_author=3),
    )


def test_scores_equal_those_of_networkx():
    graph = nx.les_miserables_graph()
    expected = {pair(u, v): score for u, v, score in nx.adamic_adar_index(graph) if score > 0}
    found = tiecast.predict(graph, "adamic-adar", top=10**6)
    ends = map(pair, found.source, found.target)
    assert dict(zip(ends, found.score, strict=True)) == pytest.approx(expected, rel=1e-6)


def test_parallel_and_directed_links_add_up_as_in_a_file():
    links = [(0, 1), (1, 0), (1, 2), (2, 1)]
    assert weights(nx.MultiGraph(links)) == {pair(0, 1): 2, pair(1, 2): 2}
    assert weights(igraph.Graph(links)) == {pair(0, 1): 2, pair(1, 2): 2}
    assert weights(nx.DiGraph(links)) == {pair(0, 1): 1, pair(1, 2): 1}
    assert weights(nx.DiGraph(links[:3])) == {pair(0, 1): 2, pair(1, 2): 1}


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
def test_a_view_gives_only_its_own_links(kind):
    graph = kind()
    graph.add_nodes_from(["alone", (2, "b"), 1000, "left out", 0.5])
    graph.add_edges_from([(0.5, (2, "b")), (1000.0, 0.5, {"weight": 3}), (1000, "left out")])
    view = nx.restricted_view(graph, ["left out"], [])
    assert weights(view) == {pair(0.5, (2, "b")): 1, pair(1000, 0.5): 3}


def test_equal_attribute_values_of_other_types_stay_apart():
    graph = nx.star_graph(3)
    nx.set_node_attributes(graph, {0: 0, 1: 1, 2: True, 3: 1}, "team")
    found = tiecast.predict(graph, "jaccard", exclude_same="team")
    assert set(map(pair, found.source, found.target)) == {pair(1, 2), pair(2, 3)}


def test_isolates_self_loops_and_unset_weights():
    graph = nx.Graph([("a", "b", {"n": 3}), ("b", "c"), ("c", "c")])
    graph.add_node("alone")
    assert weights(graph, weight_column="n") == {pair("a", "b"): 3, pair("b", "c"): 1}
    found = tiecast.describe(graph)
    assert (found.summary["authors"], found.summary["isolates"]) == (4, 1)
    assert "Dropped 1 self-loop from <data>." in found.notes


@pytest.mark.parametrize("spell", [int, float, "{}-05-01".format, lambda y: datetime.date(y, 1, 1)])
def test_links_with_years(spell):
    graph = nx.MultiGraph()
    for u, v, year in [(0, 1, 2000), (0, 1, 2001), (1, 2, 2001), (0, 1, 2005), (2, 3, 2005)]:
        graph.add_edge(u, v, when=spell(year))
    for data in (graph, igraph.Graph.from_networkx(graph), nx.to_pandas_edgelist(graph)):
        assert weights(data, year_column="when", until=2001) == {pair(0, 1): 2, pair(1, 2): 1}


def test_attributes_come_from_the_graph_or_from_nodes():
    graph = nx.karate_club_graph()
    nx.set_node_attributes(graph, {u: np.zeros(2) for u in graph}, "position")
    club = dict(graph.nodes(data="club"))
    expected = tiecast.predict(graph, "jaccard", exclude_same="club")
    assert list(expected.source.map(club) != expected.target.map(club)) == [True] * 20
    table = pd.DataFrame({"id": list(club), "club": list(club.values())})
    matrix = nx.to_scipy_sparse_array(graph)
    for data, nodes in [
        (igraph.Graph.from_networkx(graph), None),
        (matrix, table),
        (matrix, pd.Series(club, name="club")),
        (matrix, table[["club", "id"]]),
        (matrix, table.set_index("id")),
    ]:
        found = tiecast.predict(data, "jaccard", exclude_same="club", nodes=nodes)
        pd.testing.assert_frame_equal(found, expected)


def test_two_mode_networks_are_papers():
    incidence = sp.csr_array([[1, 1], [1, 1], [0, 1], [0, 0]])
    graph = nx.bipartite.from_biadjacency_matrix(incidence)
    table = pd.DataFrame(np.transpose(incidence.nonzero()), columns=["source", "target"])
    expected = {pair(0, 1): 2, pair(0, 2): 1, pair(1, 2): 1}
    assert weights(incidence) == expected
    for data in (graph, igraph.Graph.Biadjacency(incidence.toarray().tolist()), table):
        assert weights(data, two_mode=True) == expected
    assert list(tiecast.describe(incidence).summary[["authors", "papers"]]) == [4, 2]


def test_papers_as_lists_and_as_authorships(papers):
    expected = weights(papers)
    lists = papers.assign(authors=papers.authors.str.split("; "))
    rows = lists.explode("authors").rename(columns={"authors": "author"})
    assert weights(lists) == expected
    assert weights(rows) == expected
    assert weights(rows.set_index("paper")[["author"]]) == expected
    assert weights(papers.rename(columns={"authors": 7}), authors_column=7) == expected


def test_every_dtype_of_text_reads_alike(papers):
    expected = weights(papers.iloc[5:].astype(object))
    gaps = papers.assign(venue=papers.venue.mask(papers.year % 2 == 0))
    for dtype in ("string[python]", "string[pyarrow]", pd.ArrowDtype(pyarrow.string())):
        typed = gaps.astype(dict.fromkeys(["authors", "title", "venue"], dtype))
        assert weights(pd.concat([typed.iloc[5:50], typed.iloc[:0], typed.iloc[50:]])) == expected


def test_list_cells_keep_their_items_whole():
    names = ['Al "Ace" O\'Neil', "Li, Bo"]
    table = pd.DataFrame({"authors": [names], "year": [2020.0]})
    assert weights(table) == {pair(*names): 1}


def test_names_in_papers_are_merged_and_corrected():
    teams = [["Müller, Ana", "Bo O'Neil"], ["Ana Muller", 'Cy "C" Dahl'], ("Bob", 'Cy "C" Dahl')]
    table = pd.DataFrame({"authors": teams})
    assert tiecast.describe(table).summary["authors"] == 4
    assert tiecast.describe(table, exact_names=True).summary["authors"] == 5
    found = tiecast.describe(table, thesaurus={"Bob": "Bo O'Neil"})
    assert sorted(found.hubs.degree) == [2, 2, 2]
    assert {"Bo O'Neil", 'Cy "C" Dahl'} < set(found.hubs.author)


def test_several_inputs_of_mixed_kinds(tmp_path):
    (tmp_path / "links.csv").write_text("source,target\n1,x\n")
    table = pd.DataFrame({"from": [1], "to": [2]})
    found = weights([tmp_path / "links.csv", nx.path_graph(3), table])
    assert found == {pair(1, "x"): 1, pair(0, 1): 1, pair(1, 2): 2}


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (nx.Graph(), "<data> is empty"),
        (nx.Graph([("a", "b", {"weight": -1})]), 'from "a" to "b": the weight -1 is negative'),
        (nx.Graph([("a", "b", {"weight": 1e-60})]), "outside the limits"),
        (nx.Graph([("a", "b", {"weight": "many"})]), "a weight is not a number"),
        (nx.Graph([("a", "b", {"year": "once"})]), "'once' holds no year"),
        (sp.csr_array([[0, np.nan], [1, 0]]), "without NaN"),
        (igraph.Graph([(0, 1)], vertex_attrs={"name": ["a", "a"]}), "share a name"),
        (pd.DataFrame([[1, 2], [2, 3]]), "source_column="),
        (pd.DataFrame({"source": [1, None], "target": [2, 3]}), "<data>, row 1: a node's name"),
        (pd.DataFrame({"authors": ["A\nB", "C"], "year": [2000, 123456]}), "<data>, row 1: "),
        (pd.DataFrame({"source": [], "target": []}), "is empty"),
    ],
)
def test_bad_input_names_its_cause(data, message):
    with pytest.raises(tiecast.InputError, match=message):
        tiecast.describe(data)


def test_optional_libraries_are_not_imported():
    script = """
import sys, tiecast
assert "pandas" not in sys.modules
tiecast.evaluate(tiecast.generate(300), ["jaccard", lambda training: []])
assert not {"networkx", "igraph", "scipy", "distributed"} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", script], check=True)
