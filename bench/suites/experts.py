"""Questions in words: their speed beside scikit-learn, and how well teams and newcomers do."""

import io
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

import tiecast
from harness import Bench, Run, duration, run_process

# TF-IDF, one sparse product, and the 50 most similar papers summed by author. It starts from the
# papers or from its own pickle, which it writes if it is given a third path.
PEER = """
import pickle, sys
import numpy as np, pandas as pd, scipy.sparse as sp
from sklearn.feature_extraction.text import TfidfVectorizer
source, queries = sys.argv[1], pd.read_csv(sys.argv[2])
if source.endswith(".csv"):
    papers = pd.read_csv(source, usecols=["authors", "title", "abstract"], engine="pyarrow")
    papers = papers.fillna("")
    words = TfidfVectorizer(stop_words="english", sublinear_tf=True, min_df=2, dtype=np.float32)
    by_word = words.fit_transform(papers.title + ". " + papers.abstract).T.tocsr()
    mentions = papers.authors.str.split("; ").explode()
    codes, names = pd.factorize(mentions)
    wrote = sp.csr_array((np.ones(len(codes), np.float32), (mentions.index, codes)))
    for path in sys.argv[3:]:
        pickle.dump((words, by_word, wrote, list(names)), open(path, "wb"))
else:
    words, by_word, wrote, names = pickle.load(open(source, "rb"))
likeness = (words.transform(queries.text) @ by_word).toarray()
best = np.argpartition(-likeness, 50, axis=1)[:, :50]
heads = np.take_along_axis(likeness, best, 1).ravel(), best.ravel(), np.arange(len(best) + 1) * 50
sums = sp.csr_array(heads, shape=likeness.shape) @ wrote
for query, start, end in zip(queries["query"], sums.indptr, sums.indptr[1:]):
    for author in sums.indices[start:end][np.argsort(-sums.data[start:end])[:10]]:
        print(query, names[author], sep="\\t")
"""
MOST_CASES = 500
HORIZON = 3


@dataclass
class Split:
    """A field's papers, and a model of those up to a year."""

    name: str
    year: int
    old: pd.DataFrame
    later: pd.DataFrame
    model: tiecast.Model
    coauthors: dict[str, Counter[str]]


def read_field(bench: Bench, name: str) -> pd.DataFrame:
    papers = pd.read_csv(bench.data / f"fields/{name}.csv.gz", dtype=str, keep_default_na=False)
    papers = papers.drop(columns="author ids", errors="ignore").astype({"year": int})
    return papers.assign(text=papers.title + ". " + papers.abstract)


def split_field(bench: Bench, name: str, year: int) -> Split:
    papers = read_field(bench, name)
    old = papers[papers.year <= year]
    model = tiecast.fit(old.drop(columns="text"), exact_names=True, quiet=True)
    coauthors: dict[str, Counter[str]] = {a: Counter() for a in authors_of(model).index}
    for team in old.authors.str.split("; "):
        for author in coauthors.keys() & team:
            coauthors[author].update(other for other in team if other != author)
    later = papers[papers.year.between(year + 1, year + HORIZON)]
    return Split(name, year, old, later, model, coauthors)


def authors_of(model: tiecast.Model) -> pd.DataFrame:
    return tiecast.authors(model=model, quiet=True).set_index("author")


def recall(wanted: set[str], found: Iterable[str]) -> float:
    return len(wanted.intersection(found)) / len(wanted)


def team_recalls(split: Split, places: int = 5) -> tuple[int, list[float]]:
    """For a team, the text alone and the most frequent co-authors, each with as many places."""
    random = np.random.default_rng(1)
    rows = []
    papers = split.later[(split.later.year == split.year + 1) & (split.later.abstract != "")]
    for paper in papers.sample(frac=1, random_state=1).itertuples():
        known = sorted(split.coauthors.keys() & paper.authors.split("; "))
        if len(known) < 2:
            continue
        given = known[random.integers(len(known))]
        question = {"text": paper.text, "quiet": True}
        team = split.model.team(with_=given, size=places + 1, teams=1, **question).members.author
        experts = split.model.experts(top=places + 1, **question).author
        frequent = [name for name, _ in split.coauthors[given].most_common(places)]
        lists = team, experts[experts != given][:places], frequent
        rows.append([recall(set(known) - {given}, found) for found in lists])
        if len(rows) == MOST_CASES:
            break
    return len(rows), np.mean(rows, axis=0).tolist()


class MostActive:
    """The baselines for a newcomer, by papers in the last three years."""

    def __init__(self, split: Split) -> None:
        recent = split.old[split.old.year > split.year - 3].authors.str.split("; ").explode()
        self.authors = authors_of(split.model).assign(recent=recent.value_counts())
        self.authors = self.authors.sort_values("recent", ascending=False, kind="stable")
        self._staff = self.authors[self.authors.institution != ""].groupby("institution").groups

    def lists(self, left_out: set[str], institution: str) -> list[list[str]]:
        """Overall, and at the institution, which the most active of all fill up."""
        depth = 10 + len(left_out)
        overall = list(self.authors.index[:depth])
        local = dict.fromkeys([*self._staff.get(institution, [])[:depth], *overall])
        return [first_ten(overall, left_out), first_ten(local, left_out)]


def first_ten(names: Iterable[str], left_out: set[str]) -> list[str]:
    return [name for name in names if name not in left_out][:10]


def solo_recalls(split: Split) -> tuple[int, list[float]]:
    """For those with only solo papers up to the split, and known co-authors after it."""
    wanted: dict[str, set[str]] = defaultdict(set)
    for team in split.later.authors.str.split("; "):
        known = split.coauthors.keys() & team
        for author in known:
            if not split.coauthors[author] and len(known) > 1:
                wanted[author] |= known - {author}
    active = MostActive(split)
    lists = (
        split.model.predict(author=sorted(wanted), quiet=True).groupby("source").target.agg(list)
    )
    rows = [
        [
            recall(partners, found)
            for found in (
                lists.get(name, []),
                *active.lists({name}, active.authors.institution[name]),
            )
        ]
        for name, partners in wanted.items()
    ]
    return len(rows), np.mean(rows, axis=0).tolist()


def outsider_recalls(split: Split) -> tuple[int, list[float]]:
    """For those with no paper up to the split. Their first paper gives the text and the place.
    Its authors are not told, and no list holds them: only new partners on later papers count."""
    first: dict[str, tuple[str, str, set[str]]] = {}
    wanted: dict[str, set[str]] = defaultdict(set)
    for paper in split.later.sort_values("year", kind="stable").itertuples():
        team, places = paper.authors.split("; "), paper.institutions.split(";")
        known = split.coauthors.keys() & team
        for i, author in enumerate(team):
            if author in first:
                wanted[author] |= known - first[author][2]
            elif author not in known:
                place = places[i].split("|")[0].strip() if len(places) == len(team) else ""
                first[author] = paper.text, place, known
    active = MostActive(split)
    institutions = set(active.authors.institution) - {""}
    names = sorted(name for name in wanted if wanted[name] and first[name][1] in institutions)
    rows = []
    for name in np.random.default_rng(1).permutation(names)[:MOST_CASES]:
        text, place, known = first[name]
        ours = split.model.predict(text=text, institution=place, top=10 + len(known), quiet=True)
        lists = first_ten(ours.target, known), *active.lists(known, place)
        rows.append([recall(wanted[name], found) for found in lists])
    return len(rows), np.mean(rows, axis=0).tolist()


def accuracy(bench: Bench, name: str, year: int) -> None:
    split = split_field(bench, name, year)
    newcomer = "the most active", "those at their institution"
    for work, (cases, (ours, *others)), rivals in (
        ("Recall of a team's five places", team_recalls(split), ("the text", "co-authors")),
        ("recall@10 for solo authors", solo_recalls(split), newcomer),
        ("recall@10 for outsiders", outsider_recalls(split), newcomer),
    ):
        # Robotics has next to no solo authors.
        if cases < 20:
            continue
        theirs = "; ".join(f"{rival} {x:.3f}" for rival, x in zip(rivals, others, strict=True))
        bench.report(f"{work}, {name} ({cases} cases)", f"**{ours:.3f}**; {theirs}", "above both")


def many_queries(bench: Bench) -> None:
    papers, queries = bench.scratch / "archaeology.csv", bench.scratch / "queries.csv"
    table = read_field(bench, "archaeology")
    asked = table[table.abstract != ""].tail(1000)
    asked.text.to_csv(queries, index_label="query")
    table.drop(asked.index).drop(columns="text").to_csv(papers, index=False)
    model, pickled = bench.scratch / "archaeology.tiecast", bench.scratch / "archaeology.pickle"
    as_printed = ["--exact-names", "--keep-duplicates"]
    bench.tiecast("fit", papers, "-m", "jaccard", "-o", model, *as_printed)
    run_process(sys.executable, "-c", PEER, papers, queries, pickled)
    afresh, saved = (run_process(sys.executable, "-c", PEER, x, queries) for x in (papers, pickled))
    sources: dict[str, tuple[list[object], Run]] = {
        "with names as printed": ([papers, *as_printed], afresh),
        "working out who is who, which the peer does not": ([papers], afresh),
        "both from a saved model": (["--model", model], saved),
    }
    for title, (source, theirs) in sources.items():
        runs = [bench.tiecast("experts", *source, "--queries", queries) for _ in range(3)]
        work = f"1,000 queries on archaeology, {title}"
        bench.compare(work, min(run.seconds for run in runs), "scikit-learn", theirs.seconds, "10×")
        # The methods differ, so the lists need only overlap.
        rows = pd.read_csv(io.StringIO(runs[0].stdout), dtype=str)
        shared = set(rows["query"] + "\t" + rows.author) & set(theirs.stdout.splitlines())
        bench.agree(len(shared) > len(rows) / 5, work)


def one_query(bench: Bench) -> None:
    papers, model = bench.scratch / "million.csv", bench.scratch / "million.tiecast"
    bench.tiecast("generate", "--papers", 1_000_000, "-o", papers)
    bench.tiecast("fit", papers, "-m", "resource-allocation", "-o", model)
    text = ". ".join(pd.read_csv(papers, nrows=20).title)
    for command in ("experts", "team", "predict"):
        best = min(
            bench.tiecast(command, "--model", model, "--text", text).seconds for _ in range(3)
        )
        bench.report(f"`{command} --text`, a saved model of a million papers", duration(best))


def run(bench: Bench) -> None:
    many_queries(bench)
    one_query(bench)
    splits = pd.read_csv(bench.data / "fields/splits.tsv", sep="\t", index_col="field").split_year
    for name in ("archaeology", "politics", "robotics"):
        accuracy(bench, name, splits[name])
