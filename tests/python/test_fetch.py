"""`fetch`, against a mock of OpenAlex on loopback."""

import dataclasses
import gzip
import itertools
import json
import os
import signal
import ssl
import subprocess
import threading
import urllib.error
import urllib.request
from pathlib import Path

import openalex_mock as service
import pytest
from openalex_mock import HOME_ROR, INSTITUTIONS, OpenAlex, Reply, authorship, invent_works

import tiecast

EVERYTHING = ["--source", "0138-9130", "--source", "1751-157x"]
HOME = ["--institution", HOME_ROR]


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch, openalex):
    monkeypatch.chdir(tmp_path)


def command_line(mock, *words, output="works.jsonl", rate=1000):
    line = [os.environ["TIECAST_COMMAND"], "fetch", "--base-url", mock.url, *words]
    return list(map(str, line + (["-o", output] if output else []) + ["--rate", rate] * bool(rate)))


def fetch(mock, *words, status=0, **more):
    done = subprocess.run(command_line(mock, *words, **more), capture_output=True, text=True)
    assert done.returncode == status, done.stderr
    return done


def written(path="works.jsonl"):
    return [json.loads(line) for line in Path(path).read_text().splitlines()]


def ids(works):
    return [work["id"] for work in works]


def numbers(work):
    return {int(each["author"]["id"].rpartition("A")[2]) for each in work["authorships"]}


def at_home(work):
    return any(number % 4 < 2 for number in numbers(work))


def on_pages(mock, *changes):
    """Applies one change to each next reply for a page. A change is None, a reply or a function."""
    pending = iter(changes)

    def intercept(request, reply):
        change = next(pending, None) if "cursor" in request.query else None
        return change(reply) if callable(change) else change or reply

    mock.intercept = intercept


def changed(**meta):
    """Keeps the first `keep` results of a page, and changes its "meta"."""

    def change(reply):
        reply.body["results"] = reply.body["results"][: meta.get("keep")]
        reply.body["meta"] |= meta
        return reply

    return change


@pytest.mark.parametrize(("count", "pages"), [(1, 1), (250, 3), (200, 3)])
def test_a_short_last_page_or_a_full_one_and_then_an_empty_one(openalex, count, pages):
    openalex.works = invent_works(count)
    done = fetch(openalex, *EVERYTHING, "--json")
    assert written() == [{k: v for k, v in w.items() if k != "topics"} for w in openalex.works]
    assert len(openalex.pages()) == pages
    assert f"{count} work" in done.stderr.splitlines()[0]
    assert f" {pages} call" in done.stderr.splitlines()[0]
    assert json.loads(done.stdout)["works"] == count
    assert os.listdir() == ["works.jsonl"]
    for later in openalex.pages()[1:]:
        assert set("+/=") < set(later.query["cursor"])


@pytest.mark.parametrize(
    ("words", "wanted"),
    [
        (HOME, at_home),
        (["--institution", f"https://ror.org/{HOME_ROR}/"], at_home),
        (["--institution", "i2"], lambda w: any(n % 4 == 1 for n in numbers(w))),
        (["--source", "1751157X"], lambda w: "Glacier" in str(w["primary_location"])),
        (["--source", "S1", "--source", "1751-157X"], lambda w: True),
        (["--topic", "https://openalex.org/T10002"], lambda w: w["title"].startswith("Glaciers")),
        (["--author", "0000-0002-0000-0007", "--author", "A9"], lambda w: numbers(w) & {7, 9}),
        (
            [f"--author=0000-0002-0000-{n:04}" for n in range(1, 102)],
            lambda w: min(numbers(w)) <= 101,
        ),
        (
            ["--search", "tides, & =", "--search", "storms"],
            lambda w: "tides" in w["title"].lower() or "storms" in w["title"].lower(),
        ),
        ([*EVERYTHING, "--since", 2020], lambda w: w["publication_year"] >= 2020),
        ([*EVERYTHING, "--until", 2012], lambda w: w["publication_year"] <= 2012),
        (
            [*HOME, "--search", "fjords", "--since", 2012, "--until", 2015],
            lambda w: (
                at_home(w) and "jords" in w["title"] and 2012 <= w["publication_year"] <= 2015
            ),
        ),
    ],
)
def test_each_selection_gives_its_works_once(openalex, words, wanted):
    fetch(openalex, *words)
    assert sorted(ids(written())) == sorted(ids(filter(wanted, openalex.works))) != []


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ([], "say which works"),
        (["--institution", "Northfield"], "--find-institution Northfield"),
        (["--source", "0138-9130,type:book"], "takes an ISSN"),
        (["--topic", "tides"], "takes an OpenAlex id"),
        (["--author", ""], "takes an ORCID"),
        (["--search", " "], "is empty"),
        ([*HOME, "--since", 2020, "--until", 2019], "lies after"),
        ([*EVERYTHING, "--partners"], "needs --institution"),
        ([*HOME, "--find-institution", "x"], "does not go with"),
        ([*HOME, "--count"], "gives a table"),
    ],
)
def test_a_wrong_call_asks_nothing(openalex, words, complaint):
    assert complaint in fetch(openalex, *words, status=2).stderr
    assert openalex.requests == os.listdir() == []


@pytest.mark.parametrize("output", [None, "works.ris"])
def test_the_works_need_a_file_of_a_known_kind(openalex, output):
    assert "ends in .jsonl" in fetch(openalex, *HOME, output=output, status=2).stderr


def test_no_results(openalex):
    assert 'no works matching "zebra"' in fetch(openalex, "--search", "zebra", status=1).stderr
    assert os.listdir() == []


def test_a_repeated_id_is_written_once(openalex):
    def repeat(reply):
        reply.body["results"] += [openalex.works[0], reply.body["results"][0]]
        return reply

    on_pages(openalex, None, repeat)
    fetch(openalex, *EVERYTHING)
    assert ids(written()) == ids(openalex.works)


def test_a_repeated_id_does_not_make_up_for_a_missing_one(openalex):
    def replace(reply):
        reply.body["results"][5] = openalex.works[0]
        return reply

    Path("works.jsonl").write_text("older")
    on_pages(openalex, None, replace)
    assert "counted 1 work that it did not give" in fetch(openalex, *EVERYTHING, status=1).stderr
    assert Path("works.jsonl").read_text() == "older"
    openalex.requests.clear()
    fetch(openalex, *EVERYTHING)
    assert sorted(ids(written())) == sorted(ids(openalex.works))
    assert len(openalex.pages()) == 2


def test_fewer_rows_than_the_count_are_never_passed_off_as_whole(openalex):
    # A search that times out also counts less.
    timed_out = changed(keep=30, count=90, next_cursor=None)
    on_pages(openalex, None, timed_out, timed_out)
    assert "counted 470 works" in fetch(openalex, *EVERYTHING, status=1).stderr
    (partial,) = os.listdir()
    with pytest.raises(tiecast.InputError, match="download is unfinished"):
        tiecast.describe(partial)
    done = fetch(openalex, *EVERYTHING, "--accept-short", "--json")
    assert "lacks 470" in done.stderr
    assert json.loads(done.stdout)["missing"] == 470
    assert ids(written()) == ids(openalex.works[:130])


@pytest.mark.parametrize(("left", "status"), [(90, 1), (599, 0)])
def test_a_second_run_believes_only_a_count_that_fell_a_little(openalex, left, status):
    short = changed(keep=99, next_cursor=None)
    on_pages(openalex, *[None] * 5, short, short)
    assert "counted 1 work that" in fetch(openalex, *EVERYTHING, status=1).stderr
    openalex.works = openalex.works[:left]
    fetch(openalex, *EVERYTHING, status=status)
    assert os.path.exists("works.jsonl") == (status == 0)


def test_a_cursor_that_never_ends_does_not_hang(openalex):
    openalex.works = invent_works(100)
    on_pages(openalex, *[changed(next_cursor="*")] * 1000)
    fetch(openalex, *EVERYTHING)
    assert len(openalex.pages()) == 1


def at_once(reply):
    return dataclasses.replace(reply, headers={"Retry-After": 0})


PASSING = {
    "500": at_once(service.error(500, "Internal error", "")),
    "503": at_once(service.error(503, "Unavailable", "Search is under load.")),
    "504": at_once(Reply(504, {"error": "Timeout", "message": "", "reason": "query_timeout"})),
    "cut off": lambda reply: dataclasses.replace(at_once(reply), cut_off=True),
    "cut JSON": lambda reply: at_once(Reply(200, json.dumps(reply.body).encode()[:-9])),
    "no JSON": at_once(Reply(200, b"<html>Please sign in</html>")),
    "no envelope": at_once(Reply(200, {"results": []})),
    "timed out": lambda reply: at_once(changed(keep=3, timed_out=True)(reply)),
}


@pytest.mark.parametrize(
    "fault",
    [*PASSING.values(), changed(keep=3, next_cursor=None)],
    ids=[*PASSING, "short page"],
)
def test_a_passing_fault_is_tried_again(openalex, fault):
    on_pages(openalex, None, fault)
    fetch(openalex, *EVERYTHING)
    assert ids(written()) == ids(openalex.works)
    assert openalex.pages()[1].query == openalex.pages()[2].query


@pytest.mark.parametrize("fault", PASSING.values(), ids=PASSING)
def test_a_lasting_fault_leaves_a_download_to_resume(openalex, fault):
    on_pages(openalex, None, None, *[fault] * 5)
    assert "in 5 tries" in fetch(openalex, *EVERYTHING, status=1).stderr
    assert not os.path.exists("works.jsonl")
    assert "Resuming after 200 works" in fetch(openalex, *EVERYTHING).stderr
    assert ids(written()) == ids(openalex.works)
    assert len(openalex.pages()) == 7 + 5


def test_too_fast_waits_as_told_and_other_waits_grow(openalex):
    on_pages(openalex, service.TOO_FAST, Reply(500, b""))
    fetch(openalex, *EVERYTHING)
    first, second, third, *_ = (request.time for request in openalex.pages())
    assert second - first >= 1
    assert third - second >= 2


def test_the_default_rate_is_under_ten_calls_a_second(openalex):
    openalex.works = invent_works(1500)
    fetch(openalex, *EVERYTHING, rate=None)
    times = [request.time for request in openalex.requests]
    assert (len(times) - 1) / (times[-1] - times[0]) < 10


def test_a_spent_budget_stops_at_once_and_resumes(openalex):
    openalex.credits = 4
    said = fetch(openalex, *EVERYTHING, status=1).stderr
    assert "7 credits. Today's budget has 3 left" in said
    assert "budget at OpenAlex is spent" in said
    assert "300 works are kept" in said
    assert len(openalex.pages()) == 4
    openalex.credits = 4
    assert "remaining 300 works" in fetch(openalex, *EVERYTHING).stderr
    assert ids(written()) == ids(openalex.works)
    assert os.listdir() == ["works.jsonl"]


def test_another_request_neither_resumes_nor_ruins_a_download(openalex):
    on_pages(openalex, None, service.BUDGET_SPENT)
    fetch(openalex, *EVERYTHING, status=1)
    fetch(openalex, *HOME)
    assert ids(written()) == ids(filter(at_home, openalex.works))
    assert "Resuming after 100" in fetch(openalex, *EVERYTHING).stderr


@pytest.mark.parametrize(
    ("reply", "complaint"),
    [
        (service.PAID_PLAN, "only on a paid plan"),
        (service.error(400, "Invalid query parameters error.", "No such field."), "No such field."),
        (service.error(403, "Forbidden", "No access."), "status 403"),
        (service.NOT_FOUND, "--base-url"),
    ],
)
def test_a_refusal_is_not_tried_again(openalex, reply, complaint):
    on_pages(openalex, reply)
    assert complaint in fetch(openalex, *EVERYTHING, status=1).stderr
    assert len(openalex.pages()) == 1
    assert os.listdir() == []


@pytest.mark.parametrize(
    "query",
    [
        "filter=topics.id:" + "|".join(f"T{n}" for n in range(101)),
        "select=authorships.author",
        "cursor=++//MDAwMDAxMDA=",
        "cursor=null",
        "per_page=201",
        "limit=5",
    ],
)
def test_the_mock_refuses_what_openalex_does(openalex, query):
    with pytest.raises(urllib.error.HTTPError, match="400"):
        urllib.request.urlopen(f"{openalex.url}/works?{query}")


def test_the_key_goes_only_into_a_header(openalex, monkeypatch):
    monkeypatch.setenv("OPENALEX_API_KEY", openalex.key + "\n")
    on_pages(openalex, None, service.error(403, "Forbidden", f"The key {openalex.key} is barred."))
    done = fetch(openalex, *HOME, status=1)
    (partial,) = os.listdir()
    assert openalex.key not in done.stdout + done.stderr + Path(partial).read_text()
    for request in openalex.requests:
        assert request.headers["authorization"] == f"Bearer {openalex.key}"
        assert openalex.key not in request.path + str(request.query)


@pytest.mark.parametrize(("key", "status"), [("wrong-key", 1), ("wrong\r\nX-More: 1", 2)])
def test_a_wrong_key(openalex, monkeypatch, key, status):
    monkeypatch.setenv("OPENALEX_API_KEY", key)
    said = fetch(openalex, *HOME, status=status).stderr
    assert "OPENALEX_API_KEY" in said
    assert "wrong" not in said
    assert len(openalex.requests) == (status == 1)


def test_the_key_does_not_follow_a_redirect_to_another_server(openalex, monkeypatch):
    monkeypatch.setenv("OPENALEX_API_KEY", openalex.key)
    with OpenAlex() as other:
        moved = Reply(301, {}, {"Location": f"{other.url}/institutions/I1"})
        openalex.intercept = lambda request, reply: reply if request.path == "/works" else moved
        fetch(openalex, *HOME)
    assert ["authorization" in request.headers for request in other.requests] == [False]
    assert all("authorization" in request.headers for request in openalex.requests)


def test_certificates_are_checked(monkeypatch):
    make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem"
    make += " -out own.pem -subj /CN=mock -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(make.split(), check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain("own.pem", "key.pem")
    with OpenAlex(tls=tls) as secure:
        assert "could not be verified" in fetch(secure, *HOME, status=1).stderr
        assert secure.requests == []
        monkeypatch.setenv("SSL_CERT_FILE", "own.pem")
        fetch(secure, *HOME)


def test_a_merged_id_is_followed_and_a_lost_one_is_named(openalex):
    openalex.merged = {"A9000": "A7"}
    fetch(openalex, "--author", "A9000")
    assert ids(written()) == ids(work for work in openalex.works if 7 in numbers(work)) != []
    assert "no author A9001" in fetch(openalex, "--author", "A9001", status=1).stderr


def test_author_lists_that_are_cut_at_100_are_completed(openalex):
    sizes = [250, 100, 99, 130, 140]
    for work, size in zip(openalex.works, sizes, strict=False):
        work["authorships"] = [authorship(number) for number in range(1, size + 1)]
    openalex.merged = {"W4": "W5"}
    fetch(openalex, *EVERYTHING)
    assert [len(work["authorships"]) for work in written()[:5]] == [250, 100, 99, 140, 140]
    assert ids(written()) == ids(openalex.works)
    assert "OpenAlex cut" not in str(tiecast.describe("works.jsonl").notes)

    openalex.intercept = lambda asked, r: service.NOT_FOUND if asked.path == "/works/W1" else r
    fetch(openalex, *EVERYTHING)
    assert "OpenAlex cut 1 paper" in str(tiecast.describe("works.jsonl").notes)


def test_a_list_of_authors_that_never_comes_can_be_left_cut(openalex):
    openalex.works[150]["authorships"] = [authorship(number) for number in range(1, 131)]
    openalex.intercept = lambda asked, r: PASSING["504"] if asked.path == "/works/W151" else r
    assert "authors of W151. --accept-short" in fetch(openalex, *EVERYTHING, status=1).stderr
    fetch(openalex, *EVERYTHING, "--accept-short")
    assert ids(written()) == ids(openalex.works)
    assert "OpenAlex cut 1 paper" in str(tiecast.describe("works.jsonl").notes)


def test_nulls_and_odd_text_stay_readable(openalex):
    first, second, third = openalex.works[:3]
    unknown = {"author": {"id": None, "display_name": None}, "raw_author_name": "Zoë Unmatched"}
    first["authorships"] = [authorship(4), unknown]
    first |= {"primary_location": {"source": None}, "publication_year": None, "title": None}
    second |= {"authorships": [authorship(4)], "title": 'A "line"\nbreak\0', "keywords": None}
    third |= {"authorships": [authorship(4)], "primary_location": None, "doi": None}
    fetch(openalex, *HOME)
    assert written()[1]["title"] == second["title"]
    assert tiecast.describe("works.jsonl").summary["papers"] == len(written())
    assert any("Zoë" in name for name in tiecast.authors("works.jsonl").author)


def test_partners_are_offered_and_fetched(openalex):
    openalex.works = works = invent_works(900, authors=400)
    # One paper from elsewhere does not make a member a partner.
    works[0]["authorships"] = [authorship(4, INSTITUTIONS[2]), authorship(8)]
    own = list(filter(at_home, works))
    outside = [n for work in own for n in numbers(work) if n % 4 >= 2]
    close = {number for number in outside if outside.count(number) >= 2}
    said = fetch(openalex, *HOME).stderr
    assert f"only part of the work of {len(set(outside))} co-authors" in said
    assert f"--partners also fetches the other papers of the {len(close)} " in said

    wanted = [work for work in works if at_home(work) or numbers(work) & close]
    summary = json.loads(fetch(openalex, *HOME, "--partners", "--json").stdout)
    assert sorted(ids(written())) == sorted(ids(wanted))
    assert len(own) < len(wanted) < len(works)
    assert (summary["partners"], summary["partner_works"]) == (len(close), len(wanted) - len(own))
    for _ in range(20):
        openalex.credits = 3
        if subprocess.run(command_line(openalex, *HOME, "--partners", output="b.jsonl")).returncode:
            continue
        break
    assert written("b.jsonl") == written()


def test_other_endings(openalex, command):
    for name in ("works.jsonl", "works.json.gz", "papers.csv"):
        fetch(openalex, *HOME, output=name)
    assert sorted(os.listdir()) == ["papers.csv", "works.json.gz", "works.jsonl"]
    assert gzip.decompress(Path("works.json.gz").read_bytes()) == Path("works.jsonl").read_bytes()
    command("convert", "works.jsonl", "-o", "converted.csv")
    assert Path("papers.csv").read_text() == Path("converted.csv").read_text()


def test_a_paper_list_says_when_it_has_fewer_rows_than_works(openalex):
    assert "works make" not in fetch(openalex, *EVERYTHING, output="papers.csv").stderr
    openalex.works[0]["authorships"] = []
    assert "600 works make 599 papers" in fetch(openalex, *EVERYTHING, output="papers.csv").stderr
    assert len(Path("papers.csv").read_text().splitlines()) == 1 + 599


def test_finding_an_institution_and_counting(openalex):
    own = sum(map(at_home, openalex.works))
    rows = fetch(openalex, "--find-institution", "northfield", output=None).stdout.splitlines()
    assert rows[0] == "institution,ror,country,works,id"
    assert rows[1] == f"Northfield University,{HOME_ROR},NO,{own},I1"
    assert len(rows) == 3
    (found,) = json.loads(
        fetch(openalex, "--find-institution", "Eastport", "--json", output=None).stdout
    )["institutions"]
    assert (found["ror"], found["country"], found["id"]) == (None, None, "I4")
    assert "No institution" in fetch(openalex, "--find-institution", "x", output=None).stderr
    counted = json.loads(fetch(openalex, *HOME, "--count", "--json", output=None).stdout)
    calls = own // 100 + 1
    assert counted == {"works": own, "calls": calls, "credits": calls, "credits_left": 969}
    assert openalex.pages() == os.listdir() == []


def test_python_fetches_as_the_command_does(openalex):
    at = {"base_url": openalex.url, "rate": 1000}
    found = tiecast.fetch(find_institution="Université", **at)
    assert found.institution.tolist() == ["Université de Sudville"]
    fetch(openalex, "--institution", found.ror[0])
    on_pages(openalex, None, service.BUDGET_SPENT)
    with pytest.raises(tiecast.InputError, match="100 works are kept"):
        tiecast.fetch(institution=found.ror[0], output="b.jsonl", **at)
    shares = []
    done = tiecast.fetch(
        institution=found.ror[0], output="b.jsonl", progress=lambda _, s: shares.append(s), **at
    )
    assert done.works.tolist() == found.works.tolist()
    assert shares[-1] == 1
    assert written("b.jsonl") == written()
    assert len(tiecast.predict("b.jsonl", top=5)) == 5


def stopped_at_page(mock, line, page, stop):
    """Runs the command, and calls `stop` with its process while it waits for that page."""
    reached, stopped, count = threading.Event(), threading.Event(), itertools.count(1)

    def hold(request, reply):
        if "cursor" in request.query and next(count) == page:
            reached.set()
            stopped.wait()
        return reply

    mock.intercept = hold
    with subprocess.Popen(line, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert reached.wait(120)
            stop(process)
        finally:
            stopped.set()
        return process.wait(), process.stderr.read()


def test_ctrl_c_leaves_a_download_to_resume(openalex):
    line = command_line(openalex, *EVERYTHING)
    status, said = stopped_at_page(openalex, line, 3, lambda p: p.send_signal(signal.SIGINT))
    assert status == 130
    assert [name.rpartition(".")[2] for name in os.listdir()] == ["partial"]
    assert "Resuming after" in fetch(openalex, *EVERYTHING).stderr
    assert ids(written()) == ids(openalex.works)


def test_two_runs_do_not_share_a_download(openalex):
    def run_second(_):
        assert "another run" in fetch(openalex, *EVERYTHING, status=1).stderr

    assert stopped_at_page(openalex, command_line(openalex, *EVERYTHING), 2, run_second)[0] == 0
    assert ids(written()) == ids(openalex.works)


def test_50000_works_killed_twice_equal_an_unbroken_fetch_in_flat_memory(openalex):
    openalex.works, openalex.credits = invent_works(50_000), 10_000
    peaks = []

    def note_peak(process):
        status = Path(f"/proc/{process.pid}/status").read_text()
        peaks.append(int(status.partition("VmHWM:")[2].split()[0]) * 1024)

    def kill(process):
        note_peak(process)
        process.kill()

    unbroken = command_line(openalex, *EVERYTHING, output="unbroken.jsonl")
    assert stopped_at_page(openalex, unbroken, 501, note_peak)[0] == 0
    for page in (50, 300):
        line = command_line(openalex, *EVERYTHING)
        assert stopped_at_page(openalex, line, page, kill)[0] == -signal.SIGKILL
        assert not os.path.exists("works.jsonl")
        # As if the kill had come in the middle of a write.
        (partial,) = Path().glob("*.partial")
        os.truncate(partial, partial.stat().st_size - 12_345)
    fetch(openalex, *EVERYTHING)
    whole = Path("works.jsonl").read_bytes()
    assert whole == Path("unbroken.jsonl").read_bytes()
    assert whole.count(b"\n") == 50_000
    assert len(openalex.pages()) == 2 * 501 + 4
    # Ten times the works add only their ids.
    assert max(peaks) - peaks[1] < len(whole) / 10, peaks
