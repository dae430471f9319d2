#!/bin/sh
# Makes a wheel of the build in $2, and uses it in a new environment of the interpreter $1.
set -eu
if ! command -v dpkg-query >/dev/null || ! "$1" -c 'import auditwheel'; then
  echo "Making a wheel needs Debian's packages and auditwheel."
  [ -n "${CI:-}" ] && exit 1 || exit 77
fi
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
bash scripts/build-wheel.sh "$1" "$2" "$work/dist"
"$1" -m venv --without-pip "$work/env"
"$1" -m pip --python "$work/env" install --quiet --no-compile "$work"/dist/*.whl
sh tests/package/main_job.sh "$work/env"

site=$(echo "$work"/env/lib/python*/site-packages)
grep -q 'GNU General Public' "$site"/tiecast-*.dist-info/licenses/libigraph*
ldd "$site"/tiecast/_core.*.so >"$work/libraries"
grep -q "=> $site/.*libigraph" "$work/libraries"
# manylinux leaves only these to the system.
if grep -Ev "=> $site/|(linux-vdso|ld-linux.*|lib(c|m|pthread|dl|rt|resolv|z|gcc_s|stdc\+\+))\.so" "$work/libraries"; then
  echo "The wheel does not carry these libraries."
  exit 1
fi
