"""gcn against PyTorch Geometric, and skip-gram against gensim.

Both sides train on the same 90% of the links and are scored on the same pairs. tiecast is timed
as a whole process, and a peer for its training alone.
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
import scipy.sparse as sp
from sklearn.metrics import roc_auc_score

from harness import Array, Bench, duration, read_adjacency, timed


@dataclass
class Split:
    adjacency: sp.csr_array
    path: Path
    links: Array
    non_links: Array

    def auc(self, vectors: Array) -> float:
        u, v = np.hstack([self.links, self.non_links])
        labels = np.arange(len(u)) < self.links.shape[1]
        return float(roc_auc_score(labels, (vectors[u] * vectors[v]).sum(axis=1)))


def split_network(bench: Bench, name: str) -> Split:
    whole, _ = read_adjacency(bench.network(name))
    random = np.random.default_rng(1)
    links = random.permutation(np.array(sp.triu(whole).nonzero()), axis=1)
    test, training = np.hsplit(links, [links.shape[1] // 10])
    path = bench.scratch / f"{name}-training.txt"
    np.savetxt(path, training.T, fmt="%d")
    upper = sp.coo_array((np.ones(training.shape[1], np.float32), tuple(training)), whole.shape)
    adjacency = (upper + upper.T).tocsr()

    linked = np.diff(adjacency.indptr) > 0
    test = test[:, linked[test].all(axis=0)]
    drawn = random.choice(np.flatnonzero(linked), (2, 10 * test.shape[1]))
    non_links = drawn[:, (drawn[0] != drawn[1]) & (whole[drawn[0], drawn[1]] == 0)]
    return Split(adjacency, path, test, non_links)


def our_vectors(bench: Bench, split: Split, method: str) -> tuple[float, Array]:
    path = bench.scratch / "vectors.npy"
    seconds = bench.tiecast("embed", split.path, "-m", method, "-o", path).seconds
    rows = np.load(path)
    vectors = np.zeros((split.adjacency.shape[0], rows.shape[1]))
    vectors[pd.read_csv(path.with_suffix(".names.csv"))["author"]] = rows
    return seconds, vectors


def geometric_vectors(adjacency: sp.csr_array, epochs: int) -> tuple[float, Array]:
    import torch
    from torch_geometric.nn import GCNConv
    from torch_geometric.utils import to_torch_csr_tensor

    torch.manual_seed(1)
    count = adjacency.shape[0]
    arcs = torch.tensor(np.array(adjacency.nonzero()), dtype=torch.long)
    csr = to_torch_csr_tensor(arcs, size=(count, count))
    links = arcs[:, arcs[0] < arcs[1]]
    labels = (torch.arange(2 * links.shape[1]) < links.shape[1]).float()
    # The learned inputs are the first layer's weights, so that no one-hot matrix is multiplied.
    inputs = torch.nn.Embedding(count, 64)
    torch.nn.init.xavier_uniform_(inputs.weight)
    first, second = GCNConv(64, 64, cached=True), GCNConv(64, 64, cached=True)
    first.lin = torch.nn.Identity()
    adam = torch.optim.Adam(torch.nn.ModuleList([inputs, first, second]).parameters(), lr=0.01)

    def encode() -> torch.Tensor:
        return second(first(inputs.weight, csr).relu(), csr)

    def train() -> Array:
        for _ in range(epochs):
            adam.zero_grad()
            z = encode()
            u, v = torch.hstack([links, torch.randint(count, links.shape)])
            logits = (z.index_select(0, u) * z.index_select(0, v)).sum(dim=1)
            torch.nn.functional.binary_cross_entropy_with_logits(logits, labels).backward()
            adam.step()
        return np.asarray(encode().detach())

    return timed(train)


def write_walks(adjacency: sp.csr_array, walks: int, length: int, path: Path) -> None:
    random = np.random.default_rng(1)
    degrees = np.diff(adjacency.indptr)
    steps = [np.tile(random.permutation(np.flatnonzero(degrees)), walks)]
    while len(steps) < length:
        at = steps[-1]
        steps.append(adjacency.indices[adjacency.indptr[at] + random.integers(degrees[at])])
    np.savetxt(path, np.array(steps).T, fmt="%d")


def gensim_vectors(bench: Bench, adjacency: sp.csr_array) -> tuple[float, Array]:
    from gensim.models import Word2Vec

    corpus = bench.scratch / "walks.txt"
    write_walks(adjacency, 10, 30, corpus)
    model = Word2Vec(
        vector_size=32, window=10, sg=1, negative=5, min_count=1, sample=0, workers=bench.threads
    )
    model.build_vocab(corpus_file=str(corpus))
    words = model.corpus_total_words
    seconds, _ = timed(lambda: model.train(corpus_file=str(corpus), total_words=words, epochs=5))
    vectors = np.zeros((adjacency.shape[0], 32))
    vectors[np.array(model.wv.index_to_key, dtype=int)] = model.wv.vectors
    return seconds, vectors


def unit_rows(vectors: Array) -> Array:
    lengths: Array = np.linalg.norm(vectors, axis=1, keepdims=True)
    return np.asarray(vectors / np.maximum(lengths, 1e-30))


def compare_gcn(bench: Bench) -> None:
    split = split_network(bench, "ca-AstroPh")
    ours, vectors = our_vectors(bench, split, "gcn:epochs=100")
    theirs, peer_vectors = geometric_vectors(split.adjacency, 100)
    auc, peer_auc = split.auc(vectors), split.auc(peer_vectors)
    work = f"100 GCN epochs, ca-AstroPh (AUC {auc:.3f})"
    peer = f"PyTorch Geometric (AUC {peer_auc:.3f})"
    bench.compare(work, ours, peer, theirs, "25×, at an AUC of 0.97")
    bench.agree(auc >= max(0.97, peer_auc - 0.005) and peer_auc > 0.95, "the GCNs' AUC")


def compare_skip_gram(bench: Bench) -> None:
    split = split_network(bench, "ca-HepTh")
    method = "deepwalk:walks=10,length=30,dim=32,window=10,epochs=5,negatives=5,lr=0.025"
    ours, vectors = our_vectors(bench, split, method)
    theirs, peer_vectors = gensim_vectors(bench, split.adjacency)
    auc, peer_auc = split.auc(unit_rows(vectors)), split.auc(unit_rows(peer_vectors))
    work = f"Skip-gram, ca-HepTh (AUC of the cosine {auc:.3f})"
    bench.compare(work, ours, f"gensim (AUC {peer_auc:.3f})", theirs, "20×")
    bench.agree(abs(auc - peer_auc) < 0.01, "the skip-gram vectors' AUC")


def run(bench: Bench) -> None:
    compare_gcn(bench)
    compare_skip_gram(bench)
    for method in ("gcn", "deepwalk"):
        split = ("--holdout", 0.1, "--repeats", 1, "--negatives", "random")
        done = bench.tiecast("evaluate", bench.network("com-dblp"), "-m", method, *split, "--json")
        auc = done.json["results"][0]["auc"]
        figure = f"{done.peak_mb:,.0f} MB, {duration(done.seconds)}"
        bench.report(f"{method}, com-dblp (AUC {auc:.3f})", figure, "under 1.5 GB")
