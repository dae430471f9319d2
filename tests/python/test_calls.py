"""The GIL, progress, Ctrl-C, notes and errors."""

import io
import logging
import os
import pickle
import pty
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import networkx as nx
import pandas as pd
import pytest

import tiecast

KARATE = nx.karate_club_graph()
# It would run for many minutes, so a test that ends has stopped it.
ENDLESS = "gcn:epochs=100000"


class Enough(Exception):
    pass


@pytest.fixture(scope="module")
def field():
    return tiecast.generate(5000)


@pytest.mark.parametrize("function", ["predict", "evaluate", "embed", "fit"])
def test_ctrl_c_stops_a_call_and_leaves_no_file(function, field, tmp_path):
    started = threading.Event()
    # This thread can send the signal only if the call lets go of the GIL.
    sender = threading.Thread(target=lambda: started.wait() and os.kill(os.getpid(), signal.SIGINT))
    sender.start()
    file = {"curves" if function == "evaluate" else "output": tmp_path / "out.csv"}
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            getattr(tiecast, function)(field, ENDLESS, progress=lambda *_: started.set(), **file)
    finally:
        started.set()
        sender.join()
        signal.signal(signal.SIGINT, previous)
    assert not any(tmp_path.iterdir())
    assert len(tiecast.predict(KARATE, "jaccard")) == 20


def test_the_gil_is_free_while_the_library_works(tmp_path):
    # The library waits for the pipe, which only Python can fill. No callback runs in between.
    os.mkfifo(tmp_path / "pipe")
    with ThreadPoolExecutor(1) as pool:
        found = pool.submit(tiecast.predict, tmp_path / "pipe", "jaccard", quiet=True)
        (tmp_path / "pipe").write_text("source,target\na,b\nb,c\n")
        assert list(found.result().target) == ["c"]


def test_python_can_exit_during_a_call_on_a_daemon_thread():
    script = """
import threading, time, tiecast
started = threading.Event()
keywords = {"method": "gcn:epochs=100000", "progress": lambda *_: started.set(), "quiet": True}
threading.Thread(None, tiecast.embed, None, [tiecast.generate(2000)], keywords, daemon=True).start()
started.wait()

class SlowToFree:
    def __del__(self, sleep=time.sleep):
        sleep(0.2)

slow = SlowToFree()
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")


def test_calls_from_several_threads(papers):
    def work(_):
        return tiecast.predict(papers, "katz"), tiecast.describe(papers).figures["chord"].svg

    expected = work(0)
    with ThreadPoolExecutor(4) as pool:
        for table, figure in pool.map(work, range(8)):
            pd.testing.assert_frame_equal(table, expected[0])
            assert figure == expected[1]


def test_progress_rises_and_can_stop_the_call(field):
    shares = []

    def progress(task, share):
        if share < 1 and "GCN" in task.upper():
            shares.append(share)
        if len(shares) == 2:
            raise Enough

    with pytest.raises(Enough):
        tiecast.embed(field, "gcn:epochs=2000", progress=progress)
    assert 0 < shares[0] < shares[1]


def test_a_terminal_gets_notes_and_a_bar():
    ours, theirs = pty.openpty()
    script = "import tiecast; tiecast.embed(tiecast.generate(5000), 'gcn:epochs=5000')"
    with subprocess.Popen([sys.executable, "-c", script], stderr=theirs) as process:
        os.close(theirs)
        shown = b""
        while b" s left" not in shown:
            shown += os.read(ours, 4096)
        process.kill()
    os.close(ours)
    assert b"\nRead 5,000 papers" in shown


def test_notes_go_to_the_log_and_stay_with_the_result(caplog, capsys):
    caplog.set_level(logging.INFO, "tiecast")
    graph = nx.Graph([("a", "b"), ("b", "b"), ("\x1b[2J", "\x1b[2J")])
    found = tiecast.predict(graph, "jaccard", author="\x1b[2J")
    assert caplog.messages == found.notes
    assert found.notes[:2] == ["Dropped 2 self-loops from <data>.", "Read 3 authors and 1 link."]
    assert "\x1b" not in caplog.text
    caplog.clear()
    assert tiecast.predict(graph, "jaccard", author="\x1b[2J", quiet=True).notes == found.notes
    assert (caplog.messages, capsys.readouterr()) == ([], ("", ""))


@pytest.mark.parametrize(
    ("keywords", "error", "message"),
    [
        ({"method": "jacard"}, tiecast.UsageError, 'Did you mean "jaccard"'),
        ({"method": "recurrence"}, tiecast.UsageError, 'links="repeat"'),
        ({"top": 1, "per_author": 1}, tiecast.UsageError, "give top= or per_author=, not both"),
        ({"top": 0}, ValueError, "top= takes a whole number from 1"),
        ({"top": 2.5}, ValueError, "top= takes a whole number"),
        ({"top": "3"}, TypeError, "top takes a number, not str"),
        ({"method": len}, TypeError, "method takes text"),
        ({"links": "old"}, ValueError, "links= takes new, repeat or all"),
        ({"per_auther": 1}, TypeError, "Did you mean 'per_author'"),
        ({"author": "--top"}, tiecast.InputError, 'no author "--top"'),
        ({"author": []}, tiecast.UsageError, "empty"),
        ({"pairs": [(0, 1), (0, 99)]}, tiecast.InputError, '<pairs>, row 1: .* "99"'),
        ({"pairs": (0, 1)}, TypeError, "each row of pairs"),
        ({"since": 2000}, tiecast.InputError, "since= needs years"),
        ({"weight_column": "w"}, tiecast.InputError, "no link has the attribute 'w'"),
        ({"data": "absent.csv"}, FileNotFoundError, "absent.csv"),
        ({"data": [(0, 1)]}, TypeError, "not tuple"),
        ({"data": io.StringIO("a,b")}, TypeError, "not StringIO"),
        ({"data": None}, TypeError, "not NoneType"),
    ],
)
def test_errors_are_ordinary_exceptions(keywords, error, message):
    with pytest.raises(error, match=message) as caught:
        tiecast.predict(**{"data": KARATE, "method": "katz", **keywords})
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_a_failed_fit_is_an_exception():
    with pytest.raises(tiecast.FitError):
        tiecast.ergm(KARATE, "edges + triangle", estimator="mle", max_proposals=100)


@pytest.mark.parametrize(
    ("function", "keyword"),
    [
        ("predict", "output"),
        ("predict", "report"),
        ("predict", "list_merges"),
        ("evaluate", "curves"),
        ("evaluate", "export_scores"),
        ("embed", "output"),
        ("fit", "output"),
    ],
)
def test_no_output_replaces_an_input(function, keyword, tmp_path):
    path = tmp_path / os.fsdecode(b"caf\xe9.csv")
    path.write_text(text := "source,target\na,b\nb,c\n")
    with pytest.raises(tiecast.UsageError):
        getattr(tiecast, function)(path, "gcn", **{keyword: path})
    assert path.read_text() == text


def test_rows_can_go_to_the_output_alone(papers_file, tmp_path):
    call = {"data": papers_file, "method": "jaccard", "per_author": 2}
    kept = tiecast.predict(**call, output=tmp_path / "kept.csv")
    passed = tiecast.predict(**call, output=tmp_path / "passed.csv", keep_rows=False)
    assert (len(passed), list(passed)) == (0, list(kept))
    assert (tmp_path / "passed.csv").read_bytes() == (tmp_path / "kept.csv").read_bytes()
    with pytest.raises(tiecast.UsageError, match="give an output"):
        tiecast.predict(**call, keep_rows=False)
