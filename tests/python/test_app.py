"""The app's server: its answers are the command's, and its guards hold."""

import io
import json
import os
import shlex
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pandas as pd
import pytest
from running_app import App

from tiecast._declarations import OPTIONS

HOME = "University of Northhaven"
SMALL = b"year,authors\n2020,Ana Adler; Bo Brandt\n2021,Bo Brandt; Cy Chen\n"


@pytest.fixture(scope="module")
def example(command, tmp_path_factory):
    path = tmp_path_factory.mktemp("app") / "example.csv"
    command("generate", "--papers", 600, "--example", "-o", path)
    return path


@pytest.fixture(scope="module")
def app(example):
    """For tests that leave its data as it is."""
    with App(example) as running:
        yield running.ready()


@pytest.fixture
def own_app(example):
    with App(example, "--upload-limit", 1) as running:
        yield running.ready()


def best_pairs(app):
    return app.rows("predictions", "predict", {"top": "5"})


@pytest.mark.parametrize(
    ("name", "table", "arguments", "unit"),
    [
        ("predict", "predictions", {"top": "50"}, "author"),
        ("predict", "predictions", {"fading": "yes"}, "author"),
        (
            "predict",
            "predictions",
            {"home": HOME, "active-since": "2022", "at-most": "1"},
            "author",
        ),
        (
            "predict",
            "predictions",
            {"home-country": "Germany", "exclude-same": "country"},
            "author",
        ),
        ("predict", "predictions", {"author": HOME, "links": "repeat"}, "institution"),
        ("profile", "coauthors", {"author": "United Kingdom"}, "country"),
        ("authors", "authors", {}, "author"),
        ("institutions", "institutions", {}, "author"),
        ("layout", "places", {}, "author"),
    ],
)
def test_its_lists_are_those_of_the_command_that_it_shows(app, name, table, arguments, unit):
    line = app.ask(name, arguments, unit=unit)[1]["command"]
    words = [os.environ["TIECAST_COMMAND"], *shlex.split(line)[1:], "--json", "--quiet"]
    expected = json.loads(subprocess.check_output(words))[table]
    assert app.rows(table, name, arguments, unit=unit) == expected != []


def test_downloads(app, command, tmp_path):
    workbook = pd.read_excel(io.BytesIO(app.ask("predict", {"top": "5"}, download="xlsx")[1]))
    assert list(workbook.target) == [row["target"] for row in best_pairs(app)]
    page = app.ask("predict", {"title": "Our own"}, download="html")[1].decode()
    assert "<h1>Our own</h1>" in page
    assert "Read 600 papers" in page
    assert str(app.folder) not in page
    for kind, start in (("png", b"\x89PNG"), ("pdf", b"%PDF"), ("svg", b"<svg")):
        assert app.ask("predict", figure="neighborhood", download=kind)[1].startswith(start)
    (model := tmp_path / "model.tiecast").write_bytes(app.ask(stored="model")[1])
    assert command("predict", "--model", model, "--top", 5)["predictions"] == best_pairs(app)
    with App("--model", model) as again:
        assert best_pairs(again.ready()) == best_pairs(app)
        assert "saved model" in again.ask("predict", unit="country")[1]["error"]


def test_decisions_change_the_data_and_come_back_as_a_thesaurus(
    own_app, command, example, tmp_path
):
    first, second = (row["author"] for row in own_app.rows("authors", "authors")[:2])
    decisions = [
        {"label": second, "replace by": first, "same": "yes"},
        {"label": "Eastmere University", "replace by": HOME, "same": "yes"},
        {"label": "=1+1", "replace by": "", "same": "replace"},
    ]
    assert own_app.load(decisions=decisions)[0] == 200
    people = own_app.rows("authors", "authors")
    assert len({first, second} & {row["author"] for row in people}) == 1
    assert "Eastmere University" not in {row["institution"] for row in people}
    (path := tmp_path / "thesaurus.csv").write_bytes(own_app.ask(stored="thesaurus")[1])
    assert command("authors", example, "--thesaurus", path)["authors"] == people

    own_app.load(decisions=[])
    own_app.upload("mine.csv", path.read_bytes())
    assert own_app.load(source="thesaurus")[0] == 200
    assert own_app.state()["data"]["decisions"] == decisions


def test_the_track_record_is_that_of_the_apps_own_method(command, example):
    with App(example, "-m", "jaccard") as app:
        found = app.ready().ask("evaluate")[1]["summary"]["results"][0]
    assert found["ap"] == command("evaluate", example, "-m", "jaccard")["results"][0]["ap"]


def test_eight_clients_at_once_get_their_own_answers(app, command, example):
    lists = pd.DataFrame(command("predict", example, "--per-author", 10)["predictions"])
    names = list(lists.source.unique()[:80])
    with ThreadPoolExecutor(8) as pool:
        found = pool.map(lambda name: app.rows("predictions", "predict", {"author": name}), names)
        for name, rows in zip(names, found, strict=True):
            assert [row["target"] for row in rows] == list(lists.target[lists.source == name])


def test_it_listens_on_loopback_only(app):
    listening = [
        fields[1]
        for table in Path("/proc/net").glob("tcp*")
        for fields in map(str.split, table.read_text().splitlines()[1:])
        if fields[3] == "0A" and fields[1].endswith(f":{app.port:04X}")
    ]
    assert listening == [f"0100007F:{app.port:04X}"]


def test_a_second_app_cannot_share_its_port(app):
    words = [os.environ["TIECAST_COMMAND"], "app", "--no-browser", "--port", str(app.port)]
    done = subprocess.run(words, capture_output=True, text=True, timeout=30)
    assert (done.returncode, done.stdout) == (1, "")
    assert "cannot listen" in done.stderr


def test_every_request_needs_the_token(app):
    token = app.root.strip("/")
    assert len(token) == 32
    with App() as other:
        wrong = ["/", "//", f"/{token[:-1]}/", f"/{token}0/", f"/x/{token}/", other.root]
    for root in wrong:
        for name in ("", "state", "app.js", "base.css"):
            assert app.send("GET", root + name)[0] == 403
        for name in ("upload", "load", "ask", "await", "cancel", "quit"):
            assert app.send("POST", root + name, "{}")[0] == 403
    assert app.send("GET", app.root)[0] == 200


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:{}", "Origin": "http://localhost:{}"}, 200),
        ({"Origin": "http://127.0.0.1:{}"}, 200),
        ({"Host": "elsewhere.invalid:{}"}, 403),
        ({"Host": "elsewhere.invalid:{}", "Origin": "http://elsewhere.invalid:{}"}, 403),
        ({"Host": "127.0.0.1"}, 403),
        ({"Origin": "http://elsewhere.invalid"}, 403),
        ({"Origin": "http://127.0.0.1:{}1"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_a_foreign_host_or_origin_is_refused(app, headers, status):
    headers = {key: value.format(app.port) for key, value in headers.items()}
    assert app.send("GET", app.root + "state", headers=headers)[0] == status
    assert app.send("POST", app.root + "ask", '{"stored": "homes"}', headers)[0] == status


def test_every_reply_has_the_strict_policy(app):
    for path in (app.root, app.root + "state", app.root + "absent", "/"):
        headers = app.send("GET", path)[1]
        assert headers["Content-Security-Policy"].startswith("default-src 'none';")
        assert "unsafe" not in headers["Content-Security-Policy"]
        assert (headers["X-Content-Type-Options"], headers["Cache-Control"]) == (
            "nosniff",
            "no-store",
        )


def test_the_browser_can_name_no_path(own_app, tmp_path):
    (mine := tmp_path / "mine.csv").write_bytes(SMALL)
    for name, options in OPTIONS.items():
        for option in options.values():
            if option.kind not in ("input", "output", "folder") and option.name != "method":
                continue
            given = {option.name: str(mine)}
            assert own_app.ask(name, given)[0] == 400, (name, option.name)
            if name == "fit":
                assert own_app.load(settings=given)[0] == 400, option.name
            if name == "fetch":
                assert own_app.load(source="fetch", fetch=given)[0] == 400, option.name
    assert own_app.ask(stored=str(mine))[0] == 400
    assert own_app.ask(stored="papers", index=0)[0] == 400
    assert own_app.ask("predict", unit=f"../../../{mine}")[0] == 400
    assert own_app.ask("predict", download=str(mine), figure="neighborhood")[0] == 400
    assert own_app.send("GET", f"{own_app.root}../../../..{mine}")[0] == 404

    for name in (str(tmp_path / "new.csv"), "../../new.csv", "..\\..\\new.csv"):
        assert own_app.upload(name, SMALL) == (200, {"name": "new.csv", "bytes": len(SMALL)})
        assert len(list(own_app.folder.glob("*/*/new.csv"))) == 1
    assert [path.name for path in tmp_path.iterdir()] == ["mine.csv"]
    assert mine.read_bytes() == SMALL


@pytest.mark.parametrize("ending", ["quit", signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_uploads_are_private_and_removed_at_exit(ending):
    with App() as app:
        app.upload("papers.csv", SMALL)
        assert app.load(source="uploads")[0] == 200
        [private] = app.folder.iterdir()
        assert private.stat().st_mode & 0o777 == 0o700
        assert [path.read_bytes() for path in private.rglob("papers.csv")] == [SMALL]
        assert str(private) not in json.dumps(app.state())
        app.post("quit", {}) if ending == "quit" else app.process.send_signal(ending)
        assert app.process.wait(30) == (0 if ending == "quit" else 130)
        assert list(app.folder.iterdir()) == []


def test_a_request_past_a_limit_leaves_the_last_good_data(own_app):
    before = best_pairs(own_app)
    # The length that is announced is refusal enough.
    assert own_app.upload("big.csv", b"", headers={"Content-Length": "1000001"})[0] == 413
    assert own_app.upload("big.csv", iter([b"x" * 1_000_001]))[0] == 413
    assert own_app.upload("half.csv", b"x" * 600_000)[0] == 200
    assert own_app.upload("more.csv", b"", False, {"Content-Length": "600000"})[0] == 413
    assert [path.name for path in own_app.folder.glob("*/*/*.csv") if "big" in path.name] == []
    ask = own_app.root + "ask"
    assert own_app.send("POST", ask, b"", {"Content-Length": "4000001"})[0] == 413
    assert own_app.send("POST", ask, iter([b" " * 4_000_001]))[0] == 413
    assert "at most 10,000" in own_app.ask("predict", {"top": "10001"})[1]["error"]
    assert best_pairs(own_app) == before


@pytest.mark.parametrize(
    "body",
    ["", "{", "[]", "{}", '{"command": 7}', '{"command": "predict", "arguments": {"top": 5}}']
    + ['{"command": "reproduce"}', '{"a":' + "[" * 100_000 + "]" * 100_000 + "}"],
    ids=range(8),
)
def test_a_malformed_question_is_refused(app, body):
    assert app.send("POST", app.root + "ask", body)[0] == 400
    assert app.send("PUT", app.root + "ask")[0] == 405
    assert app.send("GET", app.root + "state", headers={"Range": "bytes=99999-,5-9"})[0] == 200


@pytest.mark.parametrize("content", [b"", b"\x00\x01\xff" * 99, b"\x1f\x8b\x08 cut", b"{"])
def test_a_bad_file_leaves_the_last_good_data(own_app, content):
    before = best_pairs(own_app)
    own_app.upload("bad.csv", content)
    status, answer = own_app.load(source="uploads")
    assert status == 422
    assert "bad.csv" in answer["error"]
    assert str(own_app.folder) not in answer["error"]
    assert own_app.state()["failure"] == answer["error"]
    assert best_pairs(own_app) == before


def test_a_misread_file_can_be_tried_with_other_settings(own_app):
    own_app.upload("odd.csv", b"a,b,c\nx,Ana Adler; Bo Brandt,y\nx,Bo Brandt; Cy Chen,z\n")
    assert own_app.load(source="uploads", settings={"authors-column": "d"})[0] == 422
    assert own_app.load(source="uploads", settings={"authors-column": "b"})[0] == 200
    assert own_app.state()["data"]["people"] == 3


def held_back(app):
    """Keeps OpenAlex from answering until the event is set."""
    release = threading.Event()
    app.openalex.intercept = lambda _, reply: release.wait(30) and reply
    return release


def test_a_cancelled_job_leaves_the_last_good_data(own_app):
    before, release = best_pairs(own_app), held_back(own_app)
    started = own_app.post("load", {"source": "fetch", "fetch": {"institution": "I1"}})
    assert started[0] == 202
    assert own_app.state()["loading"] == started[1]["job"]
    assert own_app.load(source="example")[0] == 409
    assert best_pairs(own_app) == before
    own_app.post("cancel", {"job": started[1]["job"], "of": "load"})
    release.set()
    assert own_app.finish(started, "load")[0] == 409
    assert (own_app.state()["version"], own_app.state()["loading"]) == (1, 0)
    assert best_pairs(own_app) == before


def test_the_same_question_joins_the_job_that_runs(own_app):
    release = held_back(own_app)
    question = {"command": "fetch", "arguments": {"find-institution": "Northfield"}}
    first, again = own_app.post("ask", question), own_app.post("ask", question)
    assert (first[0], first[1]["job"]) == (202, again[1]["job"])
    release.set()
    assert own_app.finish(again, "question")[0] == 200
    assert len(own_app.openalex.requests) == 1


def test_fetching_goes_only_to_the_apps_own_address(own_app, openalex):
    elsewhere = {"base-url": openalex.url}
    assert own_app.ask("fetch", {"find-institution": "Northfield"} | elsewhere)[0] == 400
    assert own_app.load(source="fetch", fetch={"institution": "I1"} | elsewhere)[0] == 400
    found = own_app.ask("fetch", {"find-institution": "Sudville"})[1]["summary"]["institutions"]
    assert own_app.load(source="fetch", fetch={"institution": found[0]["id"]})[0] == 200
    works = own_app.ask(stored="papers", index=0)[1].splitlines()
    assert own_app.state()["data"]["papers"] == len(works) > 100
    assert openalex.requests == []


def test_the_console_script_runs_it_and_opens_the_browser(tmp_path):
    opener, opened = tmp_path / "xdg-open", tmp_path / "opened"
    opener.write_text(f'#!/bin/sh\necho "$1" > {opened}.part && mv {opened}.part {opened}\n')
    opener.chmod(0o755)
    path = f"{tmp_path}:{os.environ['PATH']}"
    with App(program=[sys.executable, "-m", "tiecast"], browser=True, PATH=path) as app:
        assert app.load(source="example")[0] == 200
        assert len(best_pairs(app)) == 5
        deadline = time.monotonic() + 20
        while not opened.exists() and time.monotonic() < deadline:
            time.sleep(0.02)
        assert opened.read_text() == app.address + "\n"
