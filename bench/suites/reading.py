"""Reading an edge list and a paper list into a network, against pandas, polars and pyarrow."""

from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pyarrow.compute as pc
import pyarrow.csv
import scipy.sparse as sp

import tiecast
from harness import Array, Bench, Run, duration, read_adjacency, timed

EXACT = ("--exact-names", "--keep-duplicates")


def reading_seconds(bench: Bench, path: Path, *options: str) -> float:
    """From the file to a network that a method can use; the better of two runs."""
    call = ("predict", path, *options, "-m", "recurrence", "--links", "repeat", "--top", 1)
    return min(float(bench.tiecast(*call, "--json").json["seconds"]["read"]) for _ in range(2))


def counts(bench: Bench, path: Path, *options: str) -> Run:
    return bench.tiecast("convert", path, *options, "--to", "edges", "-o", "/dev/null", "--json")


def joint_papers(papers: Array, authors: Array) -> sp.csr_array:
    wrote = sp.csr_array((np.ones(len(authors), np.float32), (papers, authors)))
    return (wrote.T @ wrote).tocsr()


# Each peer gives co-authorship counts, with names taken as they are written.
def with_pandas(path: Path) -> sp.csr_array:
    mentions = pd.read_csv(path, keep_default_na=False)["authors"].str.split("; ").explode()
    return joint_papers(mentions.index.to_numpy(), pd.factorize(mentions)[0])


def with_polars(path: Path) -> sp.csr_array:
    teams = pl.read_csv(path).select(pl.col("authors").str.split("; "))
    mentions = teams.with_row_index().explode("authors")
    names = pl.Categorical(pl.Categories.random())
    authors = mentions["authors"].cast(names).to_physical()
    return joint_papers(mentions["index"].to_numpy(), authors.to_numpy())


def with_pyarrow(path: Path) -> sp.csr_array:
    teams = pc.split_pattern(pyarrow.csv.read_csv(path)["authors"], "; ")
    authors = pc.dictionary_encode(pc.list_flatten(teams)).combine_chunks().indices
    return joint_papers(pc.list_parent_indices(teams).to_numpy(), authors.to_numpy())


def edge_list(bench: Bench) -> None:
    path = bench.network("com-dblp")
    theirs, (adjacency, _) = timed(lambda: read_adjacency(path), repeats=2)
    ours = counts(bench, path)
    size = (adjacency.shape[0], adjacency.nnz // 2)
    bench.agree((ours.json["authors"], ours.json["links"]) == size, "reading com-dblp")
    bench.compare("Read com-dblp", reading_seconds(bench, path), "pandas and SciPy", theirs, "3×")
    bench.report("Read com-dblp, peak memory", f"{ours.peak_mb:.0f} MB")


def paper_lists(bench: Bench) -> None:
    small, large = (bench.scratch / f"reading-{size}.csv" for size in ("small", "large"))
    bench.tiecast("generate", "--papers", 100_000, "-o", small)
    bench.tiecast("generate", "--papers", 1_000_000, "-o", large)
    ours = counts(bench, large, *EXACT, "--max-team", "100000")
    exact = reading_seconds(bench, large, *EXACT)
    for peer, read in (("pandas", with_pandas), ("polars", with_polars), ("pyarrow", with_pyarrow)):
        theirs, joint = timed(partial(read, large), repeats=2)
        size = (joint.shape[0], (joint.nnz - joint.shape[0]) // 2)
        bench.agree((ours.json["authors"], ours.json["links"]) == size, f"reading, {peer}")
        work = "Read a million papers, names as written"
        bench.compare(work, exact, f"{peer} and SciPy", theirs, "1×")

    merging = reading_seconds(bench, large)
    bench.report("The same, merging names and duplicates", duration(merging))
    tenth = reading_seconds(bench, small)
    growth = f"{duration(tenth)} to {duration(merging)}: **{merging / tenth:.1f}×** the time"
    bench.report("Read ten times as many papers", growth, "about 10×")
    data_frames(bench, large)


def data_frames(bench: Bench, path: Path) -> None:
    def read(data: object) -> object:
        found = tiecast.predict(
            data, "recurrence", links="repeat", top=10, threads=bench.threads, quiet=True
        )
        return found.to_numpy().tolist()

    theirs, expected = timed(partial(read, path), repeats=3)
    for kind, dtype in (("object columns", object), ("Arrow strings", "string[pyarrow]")):
        texts = dict.fromkeys(["paper", "authors", "title", "venue"], dtype)
        frame = pd.read_csv(path, dtype=texts, keep_default_na=False)
        ours, found = timed(partial(read, frame), repeats=3)
        bench.agree(found == expected, f"a DataFrame with {kind}")
        bench.compare(f"Read a DataFrame of a million papers, {kind}", ours, "CSV", theirs, "1×")


def run(bench: Bench) -> None:
    edge_list(bench)
    paper_lists(bench)
