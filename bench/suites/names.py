"""False merges and false splits of name matching, where the truth is known and then hidden."""

import random
import re
from dataclasses import dataclass

import pandas as pd

from harness import Bench


@dataclass
class Mention:
    name: str
    person: str


Byline = list[Mention]


def scopus_without_ids(bench: Bench, *, initials: bool) -> list[Byline]:
    export = pd.read_csv(bench.data / "exports" / "scopus-bibx.csv", keep_default_na=False)
    bylines = []
    for cell in export["Author full names"]:
        named = re.findall(r"\s*([^;]+?) \((\d+)\)", cell)
        bylines.append([Mention(name, person) for name, person in named])
    if initials:
        for mention in (mention for byline in bylines for mention in byline):
            surname, _, given = mention.name.partition(", ")
            letters = "".join(f"{word[0]}." for word in re.findall(r"\w+", given))
            mention.name = f"{surname}, {letters}"
    return bylines


def nber_abbreviated(bench: Bench, share: float) -> list[Byline]:
    """The list's authors are disambiguated, so each spelling in it is one person."""
    draw = random.Random(1)

    def written(name: str) -> str:
        first, _, rest = name.partition(" ")
        return f"{first[0]}. {rest}" if rest and draw.random() < share else name

    cells = pd.read_csv(bench.papers("nber"), keep_default_na=False)["authors"]
    return [[Mention(written(name), name) for name in cell.split("; ")] for cell in cells]


def match(bench: Bench, bylines: list[Byline], *options: str) -> pd.DataFrame:
    """Each mention's person and author. The row's number rides along as its abstract, which name
    matching never looks at."""
    source, result = bench.scratch / "names-in.csv", bench.scratch / "names-out.csv"
    table = {
        "authors": ["; ".join(mention.name for mention in byline) for byline in bylines],
        "abstract": range(len(bylines)),
    }
    pd.DataFrame(table).to_csv(source, index=False)
    bench.tiecast("convert", source, "-o", result, *options)
    papers = pd.read_csv(result, keep_default_na=False, dtype=str)
    mentions: list[tuple[str, str]] = []
    for cell, row in zip(papers["authors"], papers["abstract"], strict=True):
        authors, people = cell.split("; "), [mention.person for mention in bylines[int(row)]]
        if len(authors) == len(people):
            mentions.extend(zip(authors, people, strict=True))
    return pd.DataFrame(mentions, columns=["author", "person"])


def errors(mentions: pd.DataFrame) -> str:
    def pairs(*keys: str) -> int:
        sizes = mentions.groupby(list(keys)).size()
        return int((sizes * (sizes - 1) // 2).sum())

    right = pairs("author", "person")
    mixed = int((mentions.groupby("author")["person"].nunique() > 1).sum())
    split = int((mentions.groupby("person")["author"].nunique() > 1).sum())
    return (
        f"false merges {1 - right / pairs('author'):.2%} of pairs ({mixed:,} authors), "
        f"false splits {1 - right / pairs('person'):.2%} "
        f"({split:,} of {mentions['person'].nunique():,} people)"
    )


def run(bench: Bench) -> None:
    cases = {
        "Scopus without ids, full names": scopus_without_ids(bench, initials=False),
        "Scopus without ids, initials": scopus_without_ids(bench, initials=True),
        "NBER as it is": nber_abbreviated(bench, 0),
        "NBER, 30% of given names abbreviated": nber_abbreviated(bench, 0.3),
    }
    for case, bylines in cases.items():
        matched, exact = match(bench, bylines), match(bench, bylines, "--exact-names")
        bench.agree(len(matched) >= 0.97 * sum(map(len, bylines)), f"mentions kept in {case}")
        bench.report(f"Names: {case}", f"{errors(matched)}; with `--exact-names` {errors(exact)}")
