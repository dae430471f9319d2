#!/bin/sh
# Runs the tests of the pages and the app, with Playwright in a virtual environment below the build folder.
# Usage: browser.sh BUILD
set -eu
here=$(dirname "$0")
environment=$1/browser

CHROMIUM=${CHROMIUM:-$(command -v chromium || command -v chromium-browser || true)}
if [ -z "$CHROMIUM" ]; then
  echo "This test needs Chromium. Install it, or set CHROMIUM to its path."
  [ -n "${CI:-}" ] && exit 1 || exit 77
fi

if ! cmp -s "$here/requirements.txt" "$environment/requirements.txt"; then
  python3 -m venv "$environment"
  "$environment/bin/pip" install --quiet --no-compile -r "$here/requirements.txt"
  cp "$here/requirements.txt" "$environment/"
fi
export CHROMIUM TIECAST_COMMAND="$1/tiecast" PYTHONPATH="$here/../python"
exec "$environment/bin/python" -B -m unittest discover -s "$here" -p '*_test.py'
