"""On a real local cluster of two worker processes."""

import os
import signal
import time

import dask
import networkx
import pandas as pd
import pytest
from distributed import Client, LocalCluster, SchedulerPlugin

import tiecast


def local_cluster(folder, **size):
    return LocalCluster(
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        local_directory=str(folder),
        **size,
    )


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    # Dask may wait this long for a killed worker to answer.
    with (
        dask.config.set({"distributed.comm.timeouts.connect": "10s"}),
        local_cluster(
            tmp_path_factory.mktemp("workers"), n_workers=2, threads_per_worker=1
        ) as started,
    ):
        yield started


@pytest.fixture
def client(cluster):
    with Client(cluster) as connected:
        connected.wait_for_workers(2, timeout=60)
        yield connected
        held = connected.run(lambda dask_worker: list(dask_worker.plugins))
        assert not [name for names in held.values() for name in names if "tiecast" in name]


class Finished(SchedulerPlugin):
    """Records who finished each task. With `pids`, it kills the worker that finishes the third."""

    def __init__(self, pids=None):
        self.workers = []
        self.pids = pids

    def transition(self, key, start, finish, *args, worker=None, **kwargs):
        if (start, finish) != ("processing", "memory"):
            return
        self.workers.append(worker)
        if self.pids and len(self.workers) == 3:
            os.kill(self.pids[worker], signal.SIGKILL)


@pytest.fixture(params=["whole", "killed"])
def watched(request, cluster, client):
    """A client whose call must have used both workers, perhaps losing one on the way."""
    pids = client.run(os.getpid)
    plugin = Finished(pids if request.param == "killed" else None)
    cluster.scheduler.add_plugin(plugin, name="finished")
    yield client
    cluster.scheduler.remove_plugin("finished")
    assert len(set(plugin.workers)) >= 2
    assert len(plugin.workers) > 3
    assert (set(pids) <= set(client.nthreads())) == (request.param == "whole")


def assert_same_evaluation(found, expected):
    def untimed(frame):
        return frame.drop(columns=["fit_s", "score_s"], errors="ignore")

    for table in ("details", "comparison", "confusion", "calibration"):
        pd.testing.assert_frame_equal(
            untimed(getattr(found, table)), untimed(getattr(expected, table)), check_exact=True
        )


def test_lists_equal_those_of_one_process(watched, papers_file):
    expected = tiecast.predict(papers_file, per_author=5, seed=3)
    found = tiecast.predict(papers_file, per_author=5, seed=3, client=watched)
    assert {"chance", "reasons"} <= set(found.columns)
    assert found.equals(expected)
    assert found.back_test == expected.back_test
    assert len(set(found.notes)) == len(found.notes)


def test_evaluation_equals_that_of_one_process(watched):
    graph = networkx.powerlaw_cluster_graph(300, 3, 0.5, seed=1)
    methods = ["adamic-adar", "katz", {"own": lambda side: side.adjacency @ side.adjacency}]
    call = {"folds": 3, "sweep": {"steps": [2, 3]}, "confusion": True, "seed": 4}
    assert_same_evaluation(
        tiecast.evaluate(graph, methods, client=watched, **call),
        tiecast.evaluate(graph, methods, **call),
    )


class Joining(Finished):
    """Adds the second worker only when the first task has ended."""

    def __init__(self, cluster):
        super().__init__()
        self.cluster = cluster

    def transition(self, *args, **kwargs):
        super().transition(*args, **kwargs)
        if len(self.workers) == 1:
            self.cluster.scale(2)


def test_a_late_worker_gets_its_share(tmp_path):
    def slow(side):
        time.sleep(0.3)
        return side.adjacency @ side.adjacency

    graph = networkx.karate_club_graph()
    # With this many threads, Dask by itself would start every task on the first worker.
    with (
        local_cluster(
            tmp_path, n_workers=1, threads_per_worker=32, processes=False, protocol="tcp"
        ) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        cluster.scheduler.add_plugin(plugin := Joining(cluster))
        found = tiecast.evaluate(graph, slow, folds=10, client=client, threads=1)
    assert len(set(plugin.workers)) == 2
    assert found.metrics.ap["slow"] > found.metrics.ap["(chance)"]


def test_a_call_outlives_all_its_workers(tmp_path):
    graph = networkx.karate_club_graph()
    with local_cluster(tmp_path, n_workers=1) as cluster, Client(cluster) as client:
        cluster.scheduler.add_plugin(plugin := Finished(client.run(os.getpid)))
        found = tiecast.evaluate(graph, "jaccard", folds=6, client=client)
    assert len(set(plugin.workers)) == 2
    assert_same_evaluation(found, tiecast.evaluate(graph, "jaccard", folds=6))
    with pytest.raises(tiecast.UsageError, match="closed"):
        tiecast.evaluate(graph, "jaccard", client=client)


def test_years_and_relative_paths(client, papers_file, monkeypatch):
    monkeypatch.chdir(papers_file.parent)
    call = {"methods": ["auto", "jaccard"], "split_year": [2019, 2021]}
    found = tiecast.evaluate(papers_file.name, client=client, **call)
    expected = tiecast.evaluate(papers_file.name, **call)
    assert_same_evaluation(found, expected)
    assert sorted(found.notes) == sorted(expected.notes)


@pytest.mark.parametrize(
    "question",
    [
        {"top": 50},
        {"author": [(0, 0), (3, 3)]},
        {"per_author": 2, "targets": [(1, 1), (2, 2), (4, 5)]},
        {"pairs": [((0, 0), (i, j)) for i in range(1, 8) for j in range(8)]},
    ],
)
def test_each_question_to_a_saved_model(client, question):
    model = tiecast.fit(networkx.grid_2d_graph(8, 8), "resource-allocation")
    found = model.predict(client=client, **question)
    assert len(found) > 0
    assert found.equals(model.predict(**question))


def test_each_worker_loads_the_model_once(client, papers_file):
    def count_loads():
        ranker, loads = tiecast._core.Worker, []
        tiecast._core.Worker = lambda *given: loads.append(1) or ranker(*given)
        tiecast._core.restore = lambda: setattr(tiecast._core, "Worker", ranker) or len(loads)

    client.run(count_loads)
    tiecast.predict(papers_file, "jaccard", per_author=3, client=client)
    assert list(client.run(lambda: tiecast._core.restore()).values()) == [1, 1]


def test_a_model_that_workers_do_not_see_is_refused(client, tmp_path):
    model = tiecast.fit(networkx.path_graph(9), "jaccard", output=tmp_path / "model")
    tiecast.fit(networkx.cycle_graph(9), "jaccard", output=tmp_path / "model")
    with pytest.raises(tiecast.InputError, match="file system that they share"):
        model.predict(client=client)
    model.path.unlink()
    with pytest.raises(tiecast.InputError, match="file system that they share"):
        model.predict(client=client)


def test_errors_of_workers_and_wrong_calls(client, tmp_path):
    graph = networkx.karate_club_graph()
    with pytest.raises(ZeroDivisionError):
        tiecast.evaluate(graph, lambda side: 1 / 0, client=client)
    with pytest.raises(tiecast.FitError, match="diverges"):
        tiecast.evaluate(graph, "katz:steps=inf,beta=0.9", client=client)
    with pytest.raises(tiecast.UsageError, match="cluster"):
        tiecast.evaluate(graph, "jaccard", export_scores=tmp_path / "scores.csv", client=client)
    with pytest.raises(TypeError, match="Client"):
        tiecast.predict(graph, client="localhost")


def test_an_interrupted_call_frees_the_workers(client):
    def interrupt(task, share):
        if task == "Evaluating":
            raise KeyboardInterrupt

    graph = networkx.powerlaw_cluster_graph(1000, 3, 0.5, seed=1)
    endless = "deepwalk:epochs=1000,walks=1000"
    with pytest.raises(KeyboardInterrupt):
        tiecast.evaluate(graph, [endless, "jaccard"], client=client, progress=interrupt)
    for worker in client.nthreads():
        assert client.submit(time.time, workers=[worker], pure=False).result(timeout=60) > 0
