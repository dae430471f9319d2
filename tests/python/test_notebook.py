"""Results as a notebook shows them."""

import pickle
from html.parser import HTMLParser

import networkx as nx
import pandas as pd
import pytest
from IPython.core.formatters import DisplayFormatter

import tiecast

HOSTILE = '<script>alert("$x$")</script>&'
GRAPH = nx.relabel_nodes(nx.karate_club_graph(), lambda u: f"{HOSTILE}{u}")
nx.set_node_attributes(GRAPH, {u: HOSTILE + club for u, club in GRAPH.nodes(data="club")}, "club")
CALLS = {
    "predict": lambda **files: tiecast.predict(GRAPH, "katz", **files),
    "evaluate": lambda **files: tiecast.evaluate(GRAPH, ["katz", {HOSTILE: lambda t: []}], **files),
    "describe": lambda **files: tiecast.describe(GRAPH, **files),
    "ergm": lambda **files: tiecast.ergm(GRAPH, "edges + nodefactor(club)", **files),
    "latent": lambda **files: tiecast.latent(GRAPH, covariates="nodefactor(club)", **files),
    "embed": lambda **files: tiecast.embed(GRAPH, "deepwalk:dim=8", threads=1, **files),
}


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)

    def handle_data(self, text):
        self.text += text


def shown(value):
    return DisplayFormatter().format(value)[0]


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_tables_and_figures_show_and_text_stays_text(call):
    result = call()
    forms = shown(result)
    page = Page(forms["text/html"])
    assert page.tags.count("svg") == len(result.figures) > 0
    assert "table" in page.tags
    assert "script" not in page.tags
    assert HOSTILE in page.text
    assert len(forms["text/plain"].splitlines()) > 2
    assert shown(pickle.loads(pickle.dumps(result))) == forms


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_report_and_figures_are_written(call, tmp_path):
    figures = call(report=tmp_path / "page.html", figures=tmp_path / "figures").figures
    page = (tmp_path / "page.html").read_text()
    assert "Read 34 authors" in page
    assert {path.stem for path in (tmp_path / "figures").iterdir()} == figures.keys()
    for name, figure in figures.items():
        assert (tmp_path / "figures" / f"{name}.svg").read_text() == shown(figure)["image/svg+xml"]
        assert figure.svg in page
        assert figure.data.shape == pd.read_csv(tmp_path / "figures" / f"{name}.csv").shape


def test_a_derived_frame_is_plain():
    found = CALLS["predict"]()
    for derived in (found.head(), found[found.score > 0], found.copy(), pd.concat([found] * 2)):
        assert type(derived) is pd.DataFrame


def test_the_smallest_results_show():
    nothing = tiecast.predict(nx.path_graph(2), "katz")
    assert list(nothing) == ["source", "target", "score", "common_coauthors"]
    assert "No pair" in shown(nothing)["text/html"]
    for result in (tiecast.describe(nx.empty_graph(1)), tiecast.embed(nx.path_graph(11))):
        assert "<table" in result._repr_html_()
