"""Runs tiecast and its peers in turn, and prints a Markdown table for each suite."""

import argparse
import importlib
import os
import re
import shutil
import sys
import tempfile
from pathlib import Path


def main() -> None:
    here = Path(__file__).parent
    suites = sorted(path.stem for path in (here / "suites").glob("*.py"))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suites", nargs="*", help=f"any of: {', '.join(suites)} (all)")
    parser.add_argument("--command", type=Path, default=here.parent / "build" / "tiecast")
    parser.add_argument("--threads", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument(
        "--only", type=re.compile, default="", help="a pattern for the rows of wide"
    )
    arguments = parser.parse_args()
    data = Path(os.environ.get("TIECAST_SHARED", here.parent / ".." / "shared")) / "data"
    if not data.is_dir():
        sys.exit(f"{data} is missing. Set TIECAST_SHARED; docs/performance.md has the layout.")

    # tiecast's package is built for this R, and the peers bring another.
    rscript = Path(shutil.which("Rscript") or "Rscript")
    # The peers size their thread pools when they are imported.
    for pool in ("OMP_NUM", "OPENBLAS_NUM", "MKL_NUM", "POLARS_MAX"):
        os.environ[f"{pool}_THREADS"] = str(arguments.threads)
    os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    from harness import Bench

    with tempfile.TemporaryDirectory() as scratch:
        command = arguments.command.resolve()
        bench = Bench(command, data, Path(scratch), arguments.threads, rscript, arguments.only)
        for suite in arguments.suites or suites:
            print(f"\n## {suite}, {bench.threads} threads\n")
            print("| work | measured | bar |\n|---|---|---|", flush=True)
            importlib.import_module(f"suites.{suite}").run(bench)
    if bench.disagreements:
        sys.exit("The answers differ: " + "; ".join(bench.disagreements))


if __name__ == "__main__":
    main()
