"""Files that are written: none replaces an input, and any table can be a workbook or Parquet."""

import itertools
import os
import subprocess

import openpyxl
import pandas as pd
import pytest

import tiecast
from tiecast._declarations import OPTIONS

PRECIOUS = "what the user had"
# What a function cannot be called without.
NEEDED = {
    "ergm": {"terms": "edges"},
    "convert": {"output": "converted.csv"},
    "profile": {"author": "Ana Adler"},
}


def of_kind(command, *kinds):
    return [option for option in OPTIONS[command].values() if option.kind in kinds]


def run_command(command, keywords):
    words = [os.environ["TIECAST_COMMAND"], command]
    for keyword, value in keywords.items():
        option = OPTIONS[command][keyword]
        words += [value] if option.positional else [f"--{option.name}", value]
    done = subprocess.run(words, capture_output=True, text=True)
    return done.stderr if done.returncode == 2 else f"status {done.returncode}"


def run_function(command, keywords):
    with pytest.raises(tiecast.UsageError) as caught:
        getattr(tiecast, command)(**keywords)
    return str(caught.value)


def names_in_folder(option):
    return [
        pattern.replace("[-0-9]", "").replace("[0-9]", "").replace("*", "2")
        for pattern in option.words
    ]


def aims(output, path):
    """Each way to point an output at `path`. What it yields is made anew each time."""
    if output.kind == "output":
        os.symlink(path, "soft")
        os.link(path, "hard")
        yield from (path, f"./{path}", os.path.abspath(path), "soft", "hard")
        return
    yield path
    for number, name in enumerate(names_in_folder(output)):
        os.makedirs(os.path.dirname(inside := f"folder{number}/{name}"))
        (os.link if number % 2 else os.symlink)(os.path.abspath(path), inside)
        yield f"folder{number}"


CLASHES = [
    pytest.param(command, source, output, id=f"{command}-{source.name}-{output.name}")
    for command in OPTIONS
    for source in of_kind(command, "input")
    for output in of_kind(command, "output", "folder")
]


@pytest.mark.parametrize("run", [run_command, run_function])
@pytest.mark.parametrize(("command", "source", "output"), CLASHES)
def test_no_output_replaces_an_input(run, command, source, output, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # No input here can be read, so any other error would show that the work had begun.
    (tmp_path / "other.csv").write_text(PRECIOUS)
    os.mkdir("data")
    path = "data/nber.csv"
    (tmp_path / path).write_text(PRECIOUS)
    if source.content == "model":
        tiecast.fit(tiecast.generate(20), "jaccard", output=path)
    before = (tmp_path / path).read_bytes()

    def expect_refusal(given, target):
        keywords = {"data": "other.csv", **NEEDED.get(command, {})}
        keywords |= {source.keyword: given, output.keyword: target}
        assert "would replace an input" in run(command, keywords), keywords

    reads_folder = source.positional and not source.content
    for target in aims(output, path):
        expect_refusal("data" if reads_folder else path, target)
    for name in names_in_folder(output) if output.kind == "folder" and not reads_folder else []:
        os.makedirs(os.path.dirname(inside := f"own/{name}"), exist_ok=True)
        (tmp_path / inside).write_bytes(before)
        expect_refusal(inside, "own")
        assert (tmp_path / inside).read_bytes() == before
    assert (tmp_path / path).read_bytes() == before


@pytest.mark.parametrize("run", [run_command, run_function])
@pytest.mark.parametrize("command", [name for name in OPTIONS if "nodes" in OPTIONS[name]])
def test_no_output_replaces_another(run, command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in.csv").write_text(PRECIOUS)
    os.symlink(".", "here")
    outputs = of_kind(command, "output")
    for first, second in itertools.product(outputs, outputs + of_kind(command, "folder")):
        name = names_in_folder(second)[0] if second.kind == "folder" else "x.csv"
        keywords = {"data": "in.csv", **NEEDED.get(command, {}), first.keyword: name}
        keywords[second.keyword] = "here" if second.kind == "folder" else "here/x.csv"
        assert first == second or "written twice" in run(command, keywords), keywords
    assert sorted(os.listdir()) == ["here", "in.csv"]


def test_a_folder_may_hold_an_input_of_another_name(papers_file, tmp_path):
    source = tmp_path / "papers.csv"
    source.write_bytes(papers_file.read_bytes())
    tiecast.evaluate(source, "jaccard", export_split=tmp_path, figures=tmp_path)
    assert {"train.csv", "roc.svg"} < set(os.listdir(tmp_path))
    assert source.read_bytes() == papers_file.read_bytes()


def test_a_failed_call_writes_nothing(papers_file, tmp_path):
    outputs = {key: tmp_path / key for key in ("list_merges", "export_split", "export_scores")}
    with pytest.raises(tiecast.FitError):
        tiecast.evaluate(papers_file, "katz:steps=inf,beta=0.9", holdout=0.1, **outputs)
    assert os.listdir(tmp_path) == []


TABLES = [
    (command, option.keyword)
    for command in OPTIONS
    for option in of_kind(command, "output")
    if option.name != "report" and (command, option.name) != ("fit", "output")
]
QUICK = {
    "predict": {"method": "jaccard"},
    "evaluate": {"method": "jaccard", "negatives": "random"},
    "ergm": {"terms": "edges"},
    "latent": {"effective_size": 20},
    "embed": {"method": "gcn:epochs=1,width=2"},
    "fit": {"method": "jaccard"},
    "fetch": {"source": "0138-9130"},
    "generate": {"papers": 20},
    "layout": {"method": "jaccard"},
}


@pytest.mark.parametrize(("command", "keyword"), TABLES)
def test_every_table_can_be_a_workbook_or_parquet(command, keyword, request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    papers = tiecast.generate(150)
    papers.loc[0, "authors"] += "; Ana Adler; " + papers.authors[1].upper()
    papers = tiecast.generate(150, example=True) if command == "institutions" else papers
    keywords = NEEDED.get(command, {}) | QUICK.get(command, {})
    keywords |= {"data": papers} if "data" in OPTIONS[command] else {}
    keywords |= {"text": papers.title[0]} if command in ("experts", "team") else {}
    if "base_url" in OPTIONS[command]:
        keywords["base_url"] = request.getfixturevalue("openalex").url
    for name in ("t.xlsx", "t.parquet"):
        getattr(tiecast, command)(**{**keywords, keyword: name})
    sheet, table = pd.read_excel("t.xlsx", dtype=object), pd.read_parquet("t.parquet")
    assert len(table) > 0
    assert list(sheet) == list(table)
    for title in table.columns.difference(["fit_s", "score_s"]):
        expected = table[title].astype(object).mask(table[title] == "")
        assert sheet[title].tolist() == pytest.approx(expected.tolist(), nan_ok=True), title


def test_a_workbook_has_numbers_a_frozen_header_and_text_that_stays_text(command, tmp_path):
    names = ["=1+1", "007", "<b>&amp;", "@SUM(A1)", "Müller 李", "1e5"]
    pd.DataFrame({"source": "hub", "target": names}).to_csv(tmp_path / "in.csv", index=False)
    found = command("predict", tmp_path / "in.csv", "-m", "adamic-adar", "-o", tmp_path / "a.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "a.xlsx")["predictions"]
    assert sheet.freeze_panes == "A2"
    header, *rows = sheet.iter_rows()
    assert [{h.value: c.value for h, c in zip(header, row, strict=True)} for row in rows] == found[
        "predictions"
    ]
    assert {cell.value for row in rows for cell in row[:2]} == set(names)
    assert {tuple(cell.data_type for cell in row) for row in rows} == {("s", "s", "n", "s")}


def test_a_workbook_gets_each_table_as_a_sheet(papers_file, tmp_path):
    found = tiecast.describe(papers_file, output=tmp_path / "a.xlsx")
    assert openpyxl.load_workbook(tmp_path / "a.xlsx").sheetnames == list(found.tables)


def test_a_cell_that_excel_would_cut_is_refused(tmp_path):
    papers = pd.DataFrame({"authors": ["Ana Adler; Bo Brandt"], "title": ["long " * 7000]})
    with pytest.raises(tiecast.InputError, match='32,767 characters, and "title" in row 2'):
        tiecast.convert(papers, output=tmp_path / "a.xlsx")
    assert os.listdir(tmp_path) == []


def test_parquet_is_written_in_batches_and_read_back(tmp_path):
    papers = tiecast.generate(70_000, output=tmp_path / "papers.parquet")
    pd.testing.assert_frame_equal(pd.read_parquet(tmp_path / "papers.parquet"), papers)
    papers.head(300).to_parquet(path := tmp_path / "few.parquet")
    assert tiecast.predict(path, "jaccard").equals(tiecast.predict(papers.head(300), "jaccard"))
    with pytest.raises(tiecast.UsageError, match="replace an input"):
        tiecast.predict(path, output=path)
    assert "pyarrow" in run_command("generate", {"output": str(tmp_path / "new.parquet")})
