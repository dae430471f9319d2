"""Questions that start from a text."""

import numpy as np
import pandas as pd
import pytest

import tiecast

PAPERS = pd.DataFrame(
    [
        (2023, [1, 2], "Glacier melt in Svalbard"),
        (2024, [2, 3], "Glacier surges"),
        (2024, [4, 5], "Honey bees in winter"),
        (2022, [3, 5], "Bees on a glacier"),
        (2024, [6], "Apis mellifera"),
    ],
    columns=["year", "authors", "title"],
)


class Meanings:
    """It knows synonyms that no paper shows."""

    def __init__(self):
        self.seen = []

    def encode(self, texts):
        self.seen += texts
        senses = [("glacier", "ice"), ("bee", "apis", "pollinator")]
        return [[any(word in text.lower() for word in words) for words in senses] for text in texts]


def test_python_and_the_command_answer_alike(command, papers, papers_file):
    text, someone = papers.title.iloc[-1], tiecast.authors(papers).author[0]
    model = tiecast.fit(papers)

    def records(frame):
        return frame.astype(object).where(frame.notna(), None).to_dict("records")

    expected = command("experts", papers_file, "--text", text, "--conflicts-with", someone)
    found = model.experts(text=text, conflicts_with=someone)
    assert len(found) == 10
    assert records(found) == expected["experts"]
    assert records(found.conflicts) == expected["conflicts"]
    expected = command("team", papers_file, "--text", text, "--with", someone)
    teams = model.team(text=text, with_=someone)
    assert len(teams.members) == 12
    for name in ("members", "ties", "topics"):
        assert records(getattr(teams, name)) == expected[name]
    expected = command("predict", papers_file, "--text", text, "--coauthor", someone)
    assert records(model.predict(text=text, coauthor=someone)) == expected["predictions"]


@pytest.mark.parametrize(
    "queries",
    [
        ["honey", "surges"],
        {1: "honey", 2: "surges"},
        pd.Series(["honey", "surges"], [1, 2]),
        pd.DataFrame({"query": [1, 2], "text": ["honey", "surges"]}),
        pd.DataFrame({"title": ["honey", None], "abstract": [None, "surges"]}),
    ],
)
def test_texts_come_in_any_container_and_authors_keep_their_labels(queries):
    found = tiecast.experts(PAPERS, queries=queries, conflicts_with=[])
    assert found.groupby("query").author.agg(set).to_dict() == {"1": {4, 5}, "2": {2, 3}}


def test_an_encoder_matches_by_meaning_and_a_model_keeps_its_papers_vectors():
    with pytest.raises(tiecast.InputError, match="no word"):
        tiecast.experts(PAPERS, text="pollinators")
    model, encoder = tiecast.fit(PAPERS), Meanings()
    assert set(model.experts(text="pollinators", encoder=encoder).author) == {3, 4, 5, 6}
    assert set(model.team(text="ice", size=2, teams=1, encoder=encoder).members.author) < {1, 2, 3}
    assert model.predict(text="ice", encoder=encoder).target[0] == 2
    assert model.predict(author=6).empty
    assert set(model.predict(author=6, encoder=encoder).target) == {3, 4, 5}
    assert encoder.seen.count("Glacier surges") == 1
    assert tiecast.experts(PAPERS, text="ice", encoder=encoder.encode).author[0] == 2


@pytest.mark.parametrize(
    ("encoder", "error", "cause"),
    [
        (lambda texts: np.ones((1, 3)), tiecast.InputError, "a row for each"),
        (lambda texts: np.ones(len(texts)), tiecast.InputError, "a row for each"),
        (lambda texts: np.full((len(texts), 3), np.nan), tiecast.InputError, "not finite"),
        (lambda texts: np.eye(len(texts)), tiecast.InputError, "5 numbers for a paper and 1"),
        (lambda texts: 1 / 0, ZeroDivisionError, "division"),
        (3, TypeError, "encoder takes"),
    ],
)
def test_a_faulty_encoder_is_named(encoder, error, cause):
    with pytest.raises(error, match=cause):
        tiecast.experts(PAPERS, text="ice", encoder=encoder)
