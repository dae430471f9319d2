"""A real sentence encoder. `make test-encoder` installs PyTorch and downloads the model."""

import pandas as pd
import pytest
from sentence_transformers import SentenceTransformer

import tiecast

NAME = "sentence-transformers/all-MiniLM-L6-v2"
PAPERS = pd.DataFrame(
    [
        (2023, "Ana Adler; Bo Berg", "Myocardial infarction among elderly patients"),
        (2024, "Cai Chen; Dev Das", "Glacier retreat across Svalbard"),
        (2024, "Eva Ek; Fay Fox", "Voter turnout under compulsory registration"),
        (2024, "Gil Gray", "Cardiac arrest"),
    ],
    columns=["year", "authors", "title"],
)


@pytest.mark.parametrize("load", [str, SentenceTransformer])
def test_texts_match_papers_with_which_they_share_no_word(load):
    model, encoder = tiecast.fit(PAPERS), load(NAME)
    found = model.experts(text=["melting Arctic ice", "elections"], top=2, encoder=encoder)
    assert found.groupby("query").author.agg(set).tolist() == [
        {"Cai Chen", "Dev Das"},
        {"Eva Ek", "Fay Fox"},
    ]
    team = model.team(text="heart attacks in old people", size=2, teams=1, encoder=encoder)
    assert set(team.members.author) == {"Ana Adler", "Bo Berg"}
    partners = model.predict(author="Gil Gray", top=2, encoder=encoder)
    assert set(partners.target) == {"Ana Adler", "Bo Berg"}
