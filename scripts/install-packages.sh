#!/bin/sh
# Installs the Debian packages that the jobs need and that are missing.
# Usage: install-packages.sh build|python|r|test|lint|bench...
set -eu

packages=
for job; do
  case $job in
    build) needs="g++ cmake ninja-build pkgconf libarchive-dev libfreexl-dev zlib1g-dev libcli11-dev
      libeigen3-dev libfmt-dev libhwy-dev libicu-dev libigraph-dev libsimdjson-dev libtbb-dev
      libxml2-dev nlohmann-json3-dev libcurl4-openssl-dev ca-certificates
      libcpp-httplib-dev librsvg2-bin fonts-liberation" ;;
    python) needs="python3-dev python3-venv git" ;;
    r) needs="r-base-dev r-cran-jsonlite r-cran-matrix" ;;
    test) needs="libgtest-dev libgmock-dev chromium openssl r-cran-igraph
      r-cran-knitr r-cran-network r-cran-remotes r-cran-rmarkdown r-cran-tinytest" ;;
    lint) needs="clang-19 clang-format-19 clang-tidy-19 libclang-rt-19-dev r-cran-lintr eslint
      node-chalk node-strip-ansi node-text-table node-typescript" ;;
    bench) needs="time" ;;
    *) echo "There is no job called $job." >&2 && exit 2 ;;
  esac
  packages="$packages $needs"
done

# Elsewhere, CMake says which library it cannot find.
[ "${INSTALL_PACKAGES:-yes}" = yes ] && command -v apt-get >/dev/null || exit 0

missing=
for package in $packages; do
  dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' ||
    missing="$missing $package"
done
[ -n "$missing" ] || exit 0

echo "Installing:$missing (INSTALL_PACKAGES=no skips this)"
sudo=
[ "$(id -u)" = 0 ] || sudo=sudo
$sudo apt-get update -qq
# shellcheck disable=SC2086
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
