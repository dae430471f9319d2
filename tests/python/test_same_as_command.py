"""Python and the command give the same results."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import tiecast

# Options that make the learned methods quick. Only deepwalk's result depends on the threads.
QUICK = {
    "deepwalk": "deepwalk:dim=8,walks=2",
    "gcn": "gcn:epochs=5",
}
METHODS = [QUICK.get(name, name) for name in tiecast.methods().index]


def records(frame):
    return frame.astype(object).where(frame.notna(), None).to_dict("records")


def timeless(value):
    if isinstance(value, dict):
        return {key: timeless(item) for key, item in value.items() if key != "seconds"}
    return [timeless(item) for item in value] if isinstance(value, list) else value


def as_options(keywords):
    for key, value in keywords.items():
        for item in value if isinstance(value, list) else [value]:
            yield from ["--" + key.replace("_", "-")] + ([] if item is True else [item])


@pytest.mark.parametrize("method", METHODS)
def test_every_method_predicts_alike_from_a_frame_and_a_model(method, command, papers, papers_file):
    links = "repeat" if method in ("recurrence", "team-size") else "new"
    fitting = {"method": method, "threads": 1, "seed": 7}
    question = {"per_author": 3, "links": links}
    expected = command("predict", papers_file, *as_options(fitting | question))["predictions"]
    assert len(expected) > 100
    assert records(tiecast.predict(papers, **fitting, **question)) == expected
    assert records(tiecast.fit(papers, **fitting).predict(**question)) == expected


def test_every_method_is_evaluated_alike(command, papers, papers_file):
    keywords = {"method": METHODS, "links": "repeat", "threads": 1}
    expected = command("evaluate", papers_file, *as_options(keywords))
    assert [result["method"] for result in expected["results"]] == METHODS
    assert timeless(tiecast.evaluate(papers, **keywords).to_dict()) == timeless(expected)


@pytest.mark.parametrize(
    "keywords",
    [
        {},
        {"top": 7, "links": "all", "since": 2005, "until": 2020, "max_team": 4},
        {"per_author": 2, "active_since": 2022, "exact_names": True, "keep_duplicates": True},
    ],
)
def test_predict_options(keywords, command, papers_file):
    expected = command("predict", papers_file, "-m", "jaccard", *as_options(keywords))
    found = tiecast.predict(papers_file, "jaccard", **keywords)
    assert records(found) == expected["predictions"] != []


def test_authors_pairs_and_targets(command, papers, papers_file, tmp_path):
    best = tiecast.predict(papers, "katz", top=30)
    best.iloc[::-1, :2].to_csv(tmp_path / "pairs.csv", index=False)
    (tmp_path / "targets.txt").write_text("\n".join(best.target))
    authors = [best.source[0].upper(), best.source[20]]
    for keywords, options in [
        ({"pairs": best[::-1]}, ["--pairs", tmp_path / "pairs.csv"]),
        ({"pairs": tmp_path / "pairs.csv"}, ["--pairs", tmp_path / "pairs.csv"]),
        ({"author": authors, "top": 3}, as_options({"author": authors, "top": 3})),
        ({"targets": set(best.target)}, ["--targets", tmp_path / "targets.txt"]),
    ]:
        expected = command("predict", papers_file, "-m", "katz", *options)["predictions"]
        assert records(tiecast.predict(papers, "katz", **keywords)) == expected != []


@pytest.mark.parametrize(
    "keywords",
    [
        {"split_year": [2015, 2020], "horizon": 4, "k": [5, 100], "authors": "active"},
        {"holdout": 0.2, "repeats": 2, "negatives": "degree", "confusion": True, "seed": 3},
        {"folds": 3, "sweep": "beta=0.01,0.1", "compare_by": "auc"},
    ],
)
def test_evaluate_options(keywords, command, papers_file):
    keywords = {"method": ["katz", "cosine"], **keywords}
    expected = command("evaluate", papers_file, *as_options(keywords))
    assert timeless(tiecast.evaluate(papers_file, **keywords).to_dict()) == timeless(expected)


def test_a_test_side_and_scores_from_frames(papers):
    by_year = tiecast.evaluate(papers, "katz", split_year=2021, sweep={"beta": [0.01]})
    early, late = papers[papers.year <= 2021], papers[papers.year > 2021]
    theirs = tiecast.predict(early, "katz:beta=0.01", top=10**6)
    found = tiecast.evaluate(early, "katz:beta=0.01", test=late, scores={"theirs": theirs})
    for name in ("katz:beta=0.01", "<theirs>"):
        assert found.metrics.ap[name] == pytest.approx(by_year.metrics.ap.iloc[0], rel=1e-4)


def test_describe(command, papers, papers_file):
    found = tiecast.describe(papers, hubs=3)
    assert found.to_dict() == command("describe", papers_file, "--hubs", 3)
    assert found.summary["papers"] == found.distributions["papers_by_year"].sum() == 500


def test_ergm(command, tmp_path):
    graph = nx.karate_club_graph()
    nx.write_edgelist(graph, tmp_path / "links.txt", data=False)
    pd.Series(dict(graph.nodes(data="club")), name="club").rename_axis("id").to_csv(
        tmp_path / "nodes.csv"
    )
    keywords = {"terms": "edges + gwesp(0.5) + nodematch(club)", "estimator": "mple", "simulate": 4}
    files = [tmp_path / "links.txt", "--nodes", tmp_path / "nodes.csv", "-o", tmp_path / "out.csv"]
    expected = command("ergm", *files, *as_options(keywords))
    found = tiecast.ergm(graph, **keywords)
    assert timeless(found.to_dict()) == timeless(expected)
    assert list(found.coefficients.estimate) == [term["estimate"] for term in expected["terms"]]
    pd.testing.assert_frame_equal(found.networks, pd.read_csv(tmp_path / "out.csv"))


def test_latent(command, tmp_path):
    graph = nx.karate_club_graph()
    nx.write_edgelist(graph, tmp_path / "links.txt", data=False)
    keywords = {"clusters": 2, "effective_size": 50}
    expected = command("latent", tmp_path / "links.txt", *as_options(keywords))
    found = tiecast.latent(graph, distances=tmp_path / "pairs.csv", **keywords)
    pairs = pd.read_csv(tmp_path / "pairs.csv")
    assert len(pairs) == 34 * 33 / 2
    assert pairs.chance.sum() == pytest.approx(len(graph.edges), rel=0.05)
    assert pairs.distance.corr(pairs.chance) < -0.5
    assert timeless(found.to_dict())["terms"] == expected["terms"]
    assert list(found.positions.z1) == [row["z1"] for row in expected["positions"]]
    assert found.positions.cluster[0] != found.positions.cluster[33]
    assert found.draws.intercept.mean() == pytest.approx(found.coefficients.estimate["intercept"])


def test_ergm_over_years_with_a_comparison(command, papers, papers_file):
    terms, other = "edges + gwesp(0.5) + absdiff(career_age)", "edges"
    expected = command(
        "ergm", papers_file, "--terms", terms, "--compare", other, "--temporal", "new"
    )
    found = tiecast.ergm(papers, terms, compare=[other], temporal="new")
    assert list(found.comparison.aic) == [found.aic, expected["compared"][0]["aic"]]
    assert list(found.coefficients.p) == [term["p"] for term in expected["terms"]]
    assert found.estimates.loc["BIC", "model_1"] == f"{expected['bic']:.1f}"


def test_ergm_takes_pair_covariates_in_memory():
    graph = nx.path_graph(6)
    near = pd.DataFrame({"source": [0, 0], "target": [1, 2], "score": 1})
    apart = pd.DataFrame({"source": [0], "target": [5], "score": 1})
    found = tiecast.ergm(
        graph,
        "edges + edgecov(near) + offset(edgecov(apart))",
        edgecov={"near": near, "apart": apart},
        offset_coef=[-np.inf],
    )
    assert list(found.coefficients.estimate[:2]) == pytest.approx([np.log(4 / 8), np.log(2)])


@pytest.mark.parametrize("method", QUICK.values())
def test_embed(method, command, papers, papers_file, tmp_path):
    command("embed", papers_file, "-m", method, "-o", tmp_path / "v.npy", "--threads", 1)
    vectors = tiecast.embed(papers, method, threads=1).vectors
    assert np.array_equal(vectors, np.load(tmp_path / "v.npy"))
    assert list(vectors.index) == list(pd.read_csv(tmp_path / "v.names.csv").author)


@pytest.mark.parametrize("ending", ["csv", "tsv", "graphml"])
def test_output_files(ending, command, papers, papers_file, tmp_path):
    command("predict", papers_file, "-m", "cosine", "-o", tmp_path / f"a.{ending}")
    tiecast.predict(papers, "cosine", output=tmp_path / f"b.{ending}")
    assert (tmp_path / f"a.{ending}").read_bytes() == (tmp_path / f"b.{ending}").read_bytes()


def test_each_opens_the_other_s_model(command, papers, papers_file, tmp_path):
    command("fit", papers_file, "-m", "katz", "-o", tmp_path / "a")
    tiecast.fit(papers, "katz", output=tmp_path / "b")
    expected = command("predict", "--model", tmp_path / "b")["predictions"]
    assert records(tiecast.predict(model=tmp_path / "a")) == expected != []


@pytest.mark.parametrize(
    "name",
    [
        "exports/scopus-bibx.csv",
        "exports/lens.csv",
        "exports/openalex-web-2024.csv",
        "exports/pubmed-summary.csv",
        "exports/zotero.csv",
        "awkward/spellings.csv",
        "awkward/text-stays-text.csv",
    ],
)
def test_an_export_read_by_pandas_is_the_export(name, command, shared_data):
    path = shared_data / name
    frame = pd.read_csv(path, keep_default_na=False, na_values="")
    assert tiecast.describe(frame).to_dict() == command("describe", path)
    expected = command("predict", path, "-m", "katz", "--links", "all")["predictions"]
    assert records(tiecast.predict(frame, "katz", links="all")) == expected
