#!/bin/sh
# Checks the R package with the binding that the build in $1 has compiled, and compares it with that
# build's command.
set -eu
export TIECAST_BUILD="$1" TIECAST_COMMAND="$1/tiecast"
root=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export LC_ALL=C.UTF-8
R CMD build "$root/r"
# The manual would need LaTeX, and the index of CRAN a network.
echo "options(repos = c(CRAN = 'file://$work'))" >profile
mkdir -p src/contrib && touch src/contrib/PACKAGES
R_PROFILE_USER=$work/profile R CMD check --no-manual tiecast_*.tar.gz
if grep -E 'WARNING|ERROR' tiecast.Rcheck/00check.log; then exit 1; fi
R_LIBS=$work/tiecast.Rcheck${R_LIBS:+:$R_LIBS} python3 "$root/tests/python/openalex_mock.py" -- \
  Rscript -e "found <- tinytest::run_test_dir('$root/tests/r', verbose = 1); print(found)" \
  -e "quit(status = !tinytest::all_pass(found))"

# The archive's own copy of the library must be whole, though it is not compiled here.
tar -xf tiecast_*.tar.gz
cmake -S tiecast/tools/library -B unbuilt -G Ninja -DTIECAST_R=ON \
  -DTIECAST_R_SOURCE="$work/tiecast/src" >/dev/null
cd "$root"
sh tests/package/r_install.sh "$work"/tiecast_*.tar.gz
