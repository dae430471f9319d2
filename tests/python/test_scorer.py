"""Scorers that are written in Python."""

import gc
import threading
import types

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp

import tiecast


def common_neighbors(training):
    linked = (training.adjacency > 0).astype(float)
    return linked @ linked


def by_pairs(training):
    linked = (training.adjacency > 0).astype(float)
    return lambda u, v: linked[u].multiply(linked[v]).sum(axis=1)


def by_rows(training):
    entries = sp.tril(common_neighbors(training), -1).tocoo()
    authors = training.authors
    return zip(authors[entries.row], authors[entries.col], entries.data, strict=True)


FORMS = {
    "sparse": common_neighbors,
    "upper": lambda training: sp.triu(common_neighbors(training)),
    "dense": lambda training: np.tril(common_neighbors(training).toarray()),
    "pairs": by_pairs,
    "rows": by_rows,
    "negative": lambda training: ((u, v, -1 / score) for u, v, score in by_rows(training)),
    "frame": lambda training: pd.DataFrame(
        by_rows(training), columns=["source", "target", "score"]
    ),
    "nested": lambda training: tiecast.predict(
        training.links, "common-neighbors", links="all", top=10**6
    ),
}


def figures(evaluation):
    return evaluation.metrics.drop(columns=["unscored", "fit_s", "score_s"])


@pytest.mark.parametrize(
    "split", [{}, {"links": "all", "authors": "active"}, {"folds": 2, "negatives": "hard"}]
)
def test_every_form_measures_as_the_built_in_method(split, papers):
    found = figures(tiecast.evaluate(papers, ["common-neighbors", FORMS], **split))
    assert list(found.index) == ["common-neighbors", *FORMS, "(chance)"]
    assert found.auc["sparse"] != 0.5
    for name in FORMS:
        assert list(found.loc[name]) == pytest.approx(list(found.iloc[0]), rel=1e-12), name


def test_pairs_in_several_batches_and_functions_of_networkx():
    graph = nx.relabel_nodes(nx.powerlaw_cluster_graph(800, 3, 0.5, seed=1), lambda u: (u, "x"))

    def product(training):
        return lambda u, v: training.degrees[u] * training.degrees[v]

    def from_networkx(training):
        return nx.preferential_attachment(training.to_networkx())

    found = figures(tiecast.evaluate(graph, ["degree-product", product, from_networkx]))
    assert list(found.loc["product"]) == list(found.loc["degree-product"])
    assert list(found.loc["from_networkx"]) == list(found.loc["degree-product"])


def reachable_texts(root):
    seen, texts, pending = {}, set(), [root]
    while pending:
        item = pending.pop()
        if id(item) in seen or isinstance(item, type | types.ModuleType | types.FunctionType):
            continue
        seen[id(item)] = item
        if isinstance(item, str):
            texts.add(item)
        elif isinstance(item, np.ndarray):
            pending += [item.base, *(item.flat if item.dtype == object else [])]
        elif isinstance(item, pd.api.extensions.ExtensionArray):
            pending += list(item)
        else:
            pending += gc.get_referents(item)
    return texts


class Spy:
    """Keeps all that it is shown and asked."""

    def __call__(self, training):
        self.texts = reachable_texts(training)
        self.seen = [
            list(training.authors),
            training.links.to_dict(),
            training.attributes.to_dict(),
            training.papers is None or training.papers.to_dict(),
            (training.seed, training.horizon),
        ]
        return self.score

    def score(self, sources, targets):
        self.seen.append((sources.tolist(), targets.tolist()))
        return np.zeros(len(sources))


@pytest.mark.parametrize("keywords", [{}, {"negatives": "random"}, {"authors": "active"}])
@pytest.mark.parametrize("as_graph", [False, True])
def test_another_future_changes_nothing_that_a_scorer_sees(keywords, as_graph):
    past = [(f"Old {u}", f"Old {v}", 2000) for u, v in nx.cycle_graph(12).edges]
    spies = []
    for future in ([(0, 2), (3, 7), (5, 9)], [(1, 4), (1, 6), (8, 11), (4, 6)]):
        later = [(f"Old {u}", f"Old {v}", 2001) for u, v in future]
        later.append(("Old 0", f"New {len(future)}", 2001))
        links = pd.DataFrame(later + past, columns=["source", "target", "year"])
        nodes = pd.DataFrame({"size": 1}, index=pd.unique(links.iloc[:, :2].values.ravel()))
        data = pd.DataFrame({"authors": links.source + "; " + links.target, "year": links.year})
        if as_graph:
            data = nx.from_pandas_edgelist(links, edge_attr="year")
        spies.append(Spy())
        tiecast.evaluate(data, spies[-1], split_year=2000, nodes=nodes, **keywords)
        assert "Old 5" in spies[-1].texts
        assert not [text for text in spies[-1].texts if "New " in text]
    assert spies[0].seen == spies[1].seen
    assert len(spies[0].seen[-1][0]) == 12 * 11 // 2


def test_a_random_split_shows_no_hidden_link_and_no_paper(papers, tmp_path):
    shown = []
    tiecast.evaluate(papers, lambda t: shown.append(t) or [], holdout=0.3, export_split=tmp_path)

    def pairs(table):
        return set(map(frozenset, zip(table.source, table.target, strict=True)))

    assert pairs(shown[0].links) == pairs(pd.read_csv(tmp_path / "train.csv"))
    assert pairs(shown[0].links).isdisjoint(pairs(pd.read_csv(tmp_path / "test.csv")))
    assert shown[0].papers is None


def test_a_scorer_gets_papers_and_attributes_on_the_caller_s_thread(papers):
    shown = []

    def look(training):
        shown.append((training, threading.current_thread()))
        training.adjacency.data[:] = 0
        return []

    found = tiecast.evaluate(papers, [look, "jaccard"], split_year=2018, horizon=5)
    alone = tiecast.evaluate(papers, "jaccard", split_year=2018, horizon=5)
    assert found.metrics.ap["jaccard"] == alone.metrics.ap["jaccard"]
    training, thread = shown.pop()
    assert (thread, training.horizon) == (threading.current_thread(), 5)
    early = papers[papers.year <= 2018]
    teams = training.papers.authors.str.join("; ")
    assert sorted(zip(training.papers.title, teams, strict=True)) == sorted(
        zip(early.title, early.authors, strict=True)
    )
    tiecast.evaluate(nx.karate_club_graph(), look)
    attributes = shown.pop()[0].attributes
    assert (list(attributes), attributes.club[33]) == (["club"], "Officer")


@pytest.mark.parametrize("as_table", [False, True])
def test_a_scorer_gets_attributes_as_they_were_given(as_table):
    given = {
        "flag": [True, False] * 17,
        "code": ["01", "1.10"] * 17,
        "word": ["1e3", "inf"] * 17,
        "large": [2**70 + u for u in range(34)],
        "share": [0.1, None] * 17,
        "long": pd.Series([2**60 + 1, None] * 17, dtype=object),
        "own": list(range(34)),
    }
    graph = nx.Graph(nx.karate_club_graph().edges)
    expected = pd.DataFrame(given).rename_axis("author")
    for title, values in {} if as_table else given.items():
        nx.set_node_attributes(graph, dict(enumerate(values)), title)
    shown = []
    tiecast.evaluate(
        graph, lambda side: shown.append(side) or [], nodes=expected if as_table else None
    )
    found = shown[0].attributes
    pd.testing.assert_frame_equal(found[list(given)], expected.loc[found.index], check_names=False)


def test_a_scorer_cannot_change_the_caller_s_attributes():
    tags = pd.Series([["a"] for _ in range(34)], name="tags")
    tiecast.evaluate(
        nx.karate_club_graph(), lambda side: side.attributes.tags[0].clear() or [], nodes=tags
    )
    assert tags[0] == ["a"]


def test_scorers_get_names_of_their_own():
    scorers = {"jaccard": common_neighbors, "(chance)": common_neighbors}
    found = tiecast.evaluate(nx.karate_club_graph(), [scorers, "jaccard"])
    assert list(found.metrics.index) == ["jaccard'", "(chance)'", "jaccard", "(chance)"]


def test_its_exceptions_come_through():
    failure = KeyError("mine")

    def fail(*_):
        raise failure

    for scorer in (fail, lambda training: fail):
        with pytest.raises(KeyError) as caught:
            tiecast.evaluate(nx.karate_club_graph(), ["katz", scorer], confusion=True)
        assert caught.value is failure
        assert caught.traceback[-1].name == "fail"


@pytest.mark.parametrize(
    ("result", "message"),
    [
        (None, "returned NoneType"),
        (np.zeros((3, 3)), r"shape \(3, 3\)"),
        (sp.identity(3), r"shape \(3, 3\)"),
        (lambda u, v: 1.0, r"shape \(\)"),
        (lambda u, v: np.where(v == 2, np.nan, 0), "gave nan for 0 and 2"),
        ([(0, 1, np.inf)], "gave inf for 0 and 1"),
        ({(0, 1): 2.0}, "returned dict"),
        ([[0.0] * 34] * 34, r"returned the row \[0.0"),
        ([(0, 1, "high")], "returned the row"),
        (pd.DataFrame(np.ones((34, 34))), "without the columns"),
        ([(0, "0", 1)], "'0', who is no training author"),
    ],
)
def test_wrong_scores_are_refused(result, message):
    with pytest.raises((tiecast.UsageError, TypeError), match=message):
        tiecast.evaluate(nx.karate_club_graph(), lambda training: result)


def test_too_many_pairs_are_refused_before_any_is_scored():
    ring = sp.diags([1.0, 1.0], offsets=[1, 2], shape=(40_000, 40_000))
    with pytest.raises(tiecast.UsageError, match="above the limit"):
        tiecast.evaluate(ring, lambda training: lambda u, v: 1 / 0)
    assert tiecast.evaluate(ring, common_neighbors).metrics.auc.iloc[0] > 0.9


def test_a_scorer_gets_every_field_of_the_papers():
    first = {
        "keywords": ["tides", "reefs"],
        "addresses": [["North University, Norway", "South Institute, Chile"], [], []],
        "abstract": "Tides rise at Tromsø.",
        "references": ["10.1/a", "Wu 1990"],
    }
    later = {"authors": ["Al Ek", "Di Ng"], "year": 2001}
    rows = [{"authors": ["Al Ek", "Bo Li", "Cy Wu"], "year": 2000, **first}, later]
    rows.insert(1, {"authors": ["Cy Wu", "Di Ng"], "year": 2000})
    seen = []
    tiecast.evaluate(pd.DataFrame(rows), [lambda training: seen.append(training.papers) or []])
    assert seen[0].iloc[0][list(first)].to_dict() == first
    assert seen[0].iloc[0]["countries"] == [["Norway", "Chile"], [], []]
