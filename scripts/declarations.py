"""Writes what follows from the commands' declarations: Python's keyword types and docs/options.md.

`make declarations` runs this. With --check, it only says whether the files are out of date.
"""

import sys
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path

from tiecast import _core
from tiecast._declarations import OPTIONS, Option

ROOT = Path(__file__).resolve().parents[1]
# The functions take these by position, and so name them themselves.
BY_POSITION = {"data", "method", "terms", "papers"}
SHARED = [option for option in OPTIONS["predict"].values() if option.shared]

KEYWORDS_HEAD = '''"""The types of the keywords. `make declarations` writes this file."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any, Literal, TypeAlias, TypedDict

from tiecast._paths import FilePath

# A path, a DataFrame, a graph, a sparse matrix, or a list of them. Their libraries are optional.
Data: TypeAlias = Any
# A path, or an object that stands for the file.
Input: TypeAlias = Any
'''

MANUAL_HEAD = """# Options

This page lists every option of every command. `tiecast COMMAND --help` shows the same. In Python an
option is a keyword: `--per-author 5` is `per_author=5`, and one that repeats takes a list.
[Rules for all commands](common.md) explains outputs, notes and exit status.

<!-- `make declarations` writes this page from the commands' declarations. -->
"""


def python_type(option: Option) -> str:
    if option.kind == "flag":
        return "bool"
    if option.kind == "input":
        return "Input"
    if option.kind == "choice":
        one = "Literal[" + ", ".join(f'"{word}"' for word in option.words) + "]"
    else:
        kinds = {"whole": "int", "real": "float", "author": "Hashable", "text": "str"}
        one = kinds.get(option.kind, "FilePath")
    if option.name.endswith("-column"):
        one += " | int"
    if option.kind == "text" and "=" in option.placeholder:
        one = f"Mapping[str, object] | {one}"
        return f"{one} | Iterable[str] | None"
    return f"{one} | Iterable[{one}] | None" if option.many else f"{one} | None"


def typed_dict(name: str, base: str, options: Iterable[Option], before: str = "") -> str:
    fields = [
        f"    {o.keyword}: {python_type(o)}\n" for o in options if o.keyword not in BY_POSITION
    ]
    return f"\n\nclass {name}({base}, total=False):\n{before}{''.join(fields)}"


def keywords_module() -> str:
    described = "\n".join(option.described(" " * 8) for option in SHARED)
    docstring = f'''    """Keywords of every function that reads data.

    Attributes:
        quiet: Show no notes and no progress. Results keep their `notes`.
        progress: Called with a task's name and the share that is done, in place of the bar.
{described}
    """

'''
    watching = "    quiet: bool\n    progress: Callable[[str, float], object] | None\n"
    general = [option for option in SHARED if option.group == "General"]
    text = KEYWORDS_HEAD + typed_dict("RunOptions", "TypedDict", general, watching)
    text += typed_dict("Options", "RunOptions", (o for o in SHARED if o not in general), docstring)
    for command, options in OPTIONS.items():
        own = [option for option in options.values() if not option.shared]
        base = "Options" if "nodes" in options else "RunOptions"
        text += typed_dict(command.title(), base, own)
    return text


def manual_table(options: Iterable[Option]) -> str:
    text = "\n| option | meaning | values | default |\n|---|---|---|---|\n"
    for option in options:
        name = f"{option.letter and f'-{option.letter}, '}--{option.name} "
        usage = ("" if option.positional else name) + option.placeholder
        values = [option.range, "repeatable" if option.many else ""]
        cells = [f"`{usage.strip()}`", option.command_help, "; ".join(filter(None, values))]
        cells.append(option.default)
        text += "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |\n"
    return text


def manual_page() -> str:
    text = MANUAL_HEAD
    for command, (summary, _) in _core.declarations().items():
        text += f"\n## {command}\n\n{summary}{'' if summary.endswith('?') else '.'}\n"
        text += manual_table(o for o in OPTIONS[command].values() if not o.shared)
    text += "\n## Shared options\n\n"
    text += (
        "Every command that reads files takes these, and all take the general ones, `--json` and "
    )
    text += "`--quiet`.\n"
    for heading, options in groupby(SHARED, lambda option: option.group):
        text += f"\n### {heading}\n{manual_table(options)}"
    return text


def main() -> int:
    files = {"python/tiecast/_keywords.py": keywords_module(), "docs/options.md": manual_page()}
    for name, text in files.items():
        if "--check" not in sys.argv:
            (ROOT / name).write_text(text)
        elif (ROOT / name).read_text() != text:
            print(f"{name} is out of date. Run: make declarations")
            return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
