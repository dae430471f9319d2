"""Figures as files, labels for methods, and the map."""

import re
import struct

import pytest

import tiecast


@pytest.fixture(scope="module")
def example():
    return tiecast.generate(800, example=True)


def test_a_figure_is_saved_in_the_format_of_its_ending(example, tmp_path):
    result = tiecast.describe(example, figures=tmp_path / "all", figure_format="png")
    figure = result.figures["degrees"]
    for name in ("a.svg", "a.PDF", "a.png"):
        figure.save(tmp_path / name)
    assert (tmp_path / "a.svg").read_text() == figure.svg
    assert (tmp_path / "a.PDF").read_bytes().startswith(b"%PDF")
    image = (tmp_path / "a.png").read_bytes()
    assert image == (tmp_path / "all" / "degrees.png").read_bytes()
    width = int(re.search(r'width="(\d+)"', figure.svg)[1])
    assert struct.unpack(">I", image[16:20])[0] == pytest.approx(width * 300 / 96, abs=1)
    with pytest.raises(tiecast.UsageError, match="svg, pdf or png"):
        figure.save(tmp_path / "a.jpg")


def test_without_the_converter_an_old_figure_stays(example, tmp_path, monkeypatch):
    (path := tmp_path / "a.pdf").write_text("old")
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(tiecast.InputError, match="librsvg2-bin"):
        tiecast.describe(example).figures["degrees"].save(path)
    assert path.read_text() == "old"


def test_methods_carry_their_labels(example):
    plain = tiecast.evaluate(example, ["katz", "jaccard"])
    named = tiecast.evaluate(example, [{"Katz index: β=1": "katz"}, "jaccard"])
    assert list(named.metrics.index) == ["Katz index: β=1", "jaccard", "(chance)"]
    assert list(named.metrics.ap) == list(plain.metrics.ap)
    assert "Katz index: β=1" in named.figures["roc"].svg
    swept = tiecast.evaluate(example, {"Katz": "katz"}, sweep={"beta": [0.01, 0.1]})
    assert list(swept.metrics.index[:2]) == ["Katz, beta=0.01", "Katz, beta=0.1"]
    assert ">Katz<" in swept.figures["sweep-beta"].svg
    with pytest.raises(tiecast.UsageError, match="two methods"):
        tiecast.evaluate(example, [{"jaccard": "katz"}, "jaccard"])


def test_both_maps_name_their_communities_by_topic(example):
    keywords = {word for cell in example.keywords for word in cell.split("; ")}
    for result in (tiecast.layout(example), tiecast.embed(example, "deepwalk:dim=8,walks=2")):
        figure = result.figures["map"]
        largest = figure.data.community_name[figure.data.community == 1].iloc[0].split("; ")
        assert set(largest) <= keywords
        assert f">{largest[0]}, {largest[1]}<" in figure.svg


def test_a_layout_keeps_partners_close_on_any_number_of_threads(example):
    result = tiecast.layout(example, top=7, threads=1)
    places = result.tables["places"]
    assert places.equals(tiecast.layout(example, top=0, threads=3).tables["places"])
    assert result.tables["predictions"].equals(tiecast.predict(example, top=7).copy())
    points = (places.x + 1j * places.y).to_numpy()
    linked = [abs(points[u] - points[v]) for u, v in result.to_dict()["links"]]
    assert sum(linked) / len(linked) < 0.5 * abs(points[:, None] - points).mean()
