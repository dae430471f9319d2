import json
import os
import subprocess
from pathlib import Path

import pytest
from openalex_mock import OpenAlex

import tiecast


@pytest.fixture(scope="session")
def command():
    """Runs the native command, and returns its JSON."""

    def run(*arguments):
        line = [os.environ["TIECAST_COMMAND"], *map(str, arguments), "--json", "--quiet"]
        return json.loads(subprocess.run(line, check=True, stdout=subprocess.PIPE).stdout)

    return run


@pytest.fixture(scope="session")
def papers_file(command, tmp_path_factory):
    path = tmp_path_factory.mktemp("field") / "papers.csv"
    command("generate", "--papers", 500, "-o", path)
    return path


@pytest.fixture
def papers():
    return tiecast.generate(500)


@pytest.fixture(scope="session")
def shared_data():
    folder = Path(os.environ.get("TIECAST_SHARED", "../shared")) / "data"
    if not folder.is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{folder} is missing")
    return folder


@pytest.fixture
def openalex(monkeypatch):
    """A running mock of OpenAlex. Give its `url` as the base URL."""
    monkeypatch.delenv("OPENALEX_API_KEY", raising=False)
    monkeypatch.setenv("no_proxy", "*")
    with OpenAlex() as mock:
        yield mock
