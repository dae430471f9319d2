#!/bin/sh
# Builds, tests and installs the last commit in a new environment, made by the conda program $1.
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
git clone --quiet . "$work/tiecast"
cd "$work/tiecast"
"$1" env create --yes --quiet -p "$work/env" -f environment.yml
"$1" run -p "$work/env" make test
if ldd build/tiecast | grep -Ev "=> $work/env/|(linux-vdso|ld-linux.*|lib(c|m|pthread|dl|rt|resolv))\.so"; then
  echo "These libraries are not the environment's."
  exit 1
fi
"$1" run -p "$work/env" pip install --quiet --no-build-isolation --no-index -C build-dir=build-pip .
sh tests/package/main_job.sh "$work/env"
