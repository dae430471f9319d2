"""The tutorial runs, and the docs and the stubs match the package."""

import ast
import doctest
import graphlib
import inspect
import keyword
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import tiecast
from tiecast._declarations import OPTIONS

DOCS = Path(__file__).parents[2] / "docs"


def test_the_tutorial(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = (DOCS / "tutorial.md").read_text()
    names = {}
    for block in re.findall(r"```python\n(.*?)```", text, re.DOTALL):
        exec(compile(block, "tutorial.md", "exec"), names)
    # What the text says of the results.
    ap = names["evaluation"].metrics.ap
    assert ap["adamic-adar"] > 5 * ap["(chance)"]
    assert names["mine"].metrics.ap["paths_of_three"] > 5 * ap["(chance)"]
    assert set(names["suggestions"].source) == {names["hub"]}
    assert names["suggestions"][["chance", "reasons"]].notna().values.all()
    assert names["again"].equals(names["suggestions"])
    assert names["fitted"].coefficients.low.iloc[-1] > 0


def test_the_example_in_the_docstring():
    assert doctest.testmod(tiecast) == (0, 2)


def test_all_that_is_public_has_a_docstring():
    assert [name for name in dir(tiecast) if not getattr(tiecast, name).__doc__] == []


@pytest.mark.parametrize("name", OPTIONS)
def test_each_option_of_the_command_is_a_documented_keyword(name):
    function = getattr(tiecast, name)
    usage = subprocess.check_output([os.environ["TIECAST_COMMAND"], name, "--help"], text=True)
    options = re.findall(r"^ +(?:-\w,\s*)?--([a-z-]+)", usage, re.MULTILINE)
    own = inspect.signature(function).parameters.keys()
    options = [f"{option}_" if keyword.iskeyword(option) else option for option in options]
    missing = {option.replace("-", "_") for option in options} - own
    assert missing - tiecast.Options.__optional_keys__ == {"help", "json"}
    assert [key for key in own if f"{key}:" not in function.__doc__] == []


def test_the_keyword_types_and_the_option_tables_are_up_to_date():
    script = DOCS.parent / "scripts" / "declarations.py"
    done = subprocess.run([sys.executable, script, "--check"], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_no_module_imports_itself_by_way_of_others():
    imports = {}
    for path in (DOCS.parent / "python" / "tiecast").glob("*.py"):
        found = imports.setdefault(path.stem, set())
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import) and "tiecast" in [each.name for each in node.names]:
                found.add("__init__")
            elif isinstance(node, ast.ImportFrom) and node.module == "tiecast":
                found.update(
                    each.name if each.name[0] == "_" else "__init__" for each in node.names
                )
            elif isinstance(node, ast.ImportFrom) and node.module.startswith("tiecast."):
                found.add(node.module.removeprefix("tiecast."))
    order = list(graphlib.TopologicalSorter(imports).static_order())
    assert order.index("_predict") < order.index("_model")


def test_the_local_cluster(tmp_path):
    block = re.search(r"```python\n(.*?)```", (DOCS / "clusters.md").read_text(), re.DOTALL)[1]
    script = tmp_path / "script.py"
    script.write_text(f"{block}        print(len(lists), len(test.metrics))\n")
    rows, methods = map(int, subprocess.check_output([sys.executable, script]).split())
    assert rows > 1000
    assert methods == 3
