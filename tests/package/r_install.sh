#!/bin/sh
# Installs the R package from the archive $1, and from a git URL of the working tree, each into a new
# library, and predicts with each. Without TIECAST_BUILD, each compiles the C++ library.
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
git init --quiet --bare "$work/tiecast.git"
in_copy() { git --git-dir="$work/tiecast.git" --work-tree=. "$@"; }
git ls-files -z --cached --others --exclude-standard | in_copy update-index -z --add --remove --stdin
in_copy -c user.name=test -c user.email=test@tiecast.invalid commit --quiet -m "The working tree"

cd "$work"
mkdir from-archive from-git
R CMD INSTALL -l from-archive "$1"
Rscript -e "remotes::install_git('file://$work/tiecast.git', subdir = 'r', lib = 'from-git',
  git = 'external', dependencies = FALSE, upgrade = 'never', force = TRUE)"
for library in from-archive from-git; do
  Rscript -e "library(tiecast, lib.loc = '$library')
    papers <- data.frame(authors = c('Ana Adler; Bo Brandt', 'Bo Brandt; Cy Cole'), year = 2020)
    best <- tc_predict(papers)
    stopifnot(setequal(c(best\$source, best\$target), c('Ana Adler', 'Cy Cole')))"
done
