"""Reading an edge list and a paper list into a network, against pandas with SciPy."""

from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import scipy.sparse as sp

import tiecast
from harness import Bench, Run, duration, read_adjacency, timed

EXACT = ("--exact-names", "--keep-duplicates")


def reading_seconds(bench: Bench, path: Path, *options: str) -> float:
    """From the file to a network that a method can use; the better of two runs."""
    call = ("predict", path, *options, "-m", "recurrence", "--links", "repeat", "--top", 1)
    return min(float(bench.tiecast(*call, "--json").json["seconds"]["read"]) for _ in range(2))


def counts(bench: Bench, path: Path, *options: str) -> Run:
    return bench.tiecast("convert", path, *options, "--to", "edges", "-o", "/dev/null", "--json")


def project_papers(path: Path) -> sp.csr_array:
    """Co-authorship counts, with names taken as they are written."""
    papers = pd.read_csv(path, keep_default_na=False)
    mentions = papers["authors"].str.split("; ").explode()
    authors, _ = pd.factorize(mentions)
    wrote = sp.csr_array((np.ones(len(authors), np.float32), (mentions.index.to_numpy(), authors)))
    return (wrote.T @ wrote).tocsr()


def edge_list(bench: Bench) -> None:
    path = bench.network("com-dblp")
    theirs, (adjacency, _) = timed(lambda: read_adjacency(path), repeats=2)
    ours = counts(bench, path)
    size = (adjacency.shape[0], adjacency.nnz // 2)
    bench.agree((ours.json["authors"], ours.json["links"]) == size, "reading com-dblp")
    bench.compare("Read com-dblp", reading_seconds(bench, path), "pandas and SciPy", theirs, "1×")
    bench.report("Read com-dblp, peak memory", f"{ours.peak_mb:.0f} MB")


def paper_lists(bench: Bench) -> None:
    small, large = (bench.scratch / f"reading-{size}.csv" for size in ("small", "large"))
    bench.tiecast("generate", "--papers", 100_000, "-o", small)
    bench.tiecast("generate", "--papers", 1_000_000, "-o", large)
    theirs, joint = timed(lambda: project_papers(large))
    ours = counts(bench, large, *EXACT, "--max-team", "100000")
    size = (joint.shape[0], (joint.nnz - joint.shape[0]) // 2)
    bench.agree((ours.json["authors"], ours.json["links"]) == size, "reading a million papers")

    merging = reading_seconds(bench, large)
    for what, seconds in (
        ("names as written", reading_seconds(bench, large, *EXACT)),
        ("merging names and duplicates, which the peer does not", merging),
    ):
        bench.compare(f"Read a million papers, {what}", seconds, "pandas and SciPy", theirs, "1×")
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
