#!/bin/bash
# Writes to OUT the source archive, and a wheel of the module that BUILD holds. The wheel carries
# the libraries that the module loads, with their licences, which are taken from Debian's packages.
# Usage: build-wheel.sh PYTHON BUILD OUT
set -euo pipefail
python=$(command -v "$1")
out=$3
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
# The environment has patchelf.
PATH=$(dirname "$python"):$PATH

cmake --install "$2" --component python --prefix "$work/module" >/dev/null
module=$(echo "$work"/module/tiecast/_core.*)
SKBUILD_WHEEL_FORCE_INCLUDE="$module=tiecast/${module##*/}" "$python" -m build --quiet \
  --no-isolation --sdist --wheel -C wheel.cmake=false -C wheel.platlib=true -o "$work/plain"
"$python" -m auditwheel repair --zip-compression-level 0 -w "$work/repaired" "$work"/plain/*.whl
"$python" -m wheel unpack -d "$work/unpacked" "$work"/repaired/*.whl >/dev/null
wheel=$(echo "$work"/unpacked/*)

licences=$(echo "$wheel"/*.dist-info)/licenses
# These are compiled into the module.
packages=(libcli11-dev libeigen3-dev nlohmann-json3-dev)
nanobind=$("$python" -c 'import nanobind; print(nanobind.__path__[0])')
cat "$nanobind"-*.dist-info/licenses/LICENSE >"$licences/nanobind"
sed '/\*\//q' "$nanobind/ext/robin_map/include/tsl/robin_map.h" >"$licences/robin-map"

for library in "$wheel"/tiecast.libs/*; do
  # auditwheel puts a hash into the name. Debian lists a file under /lib or under /usr/lib.
  name=$(basename "$library" | sed -E 's/-[0-9a-f]{8}\././')
  origin=$(ldd "$module" | awk '$2 == "=>" { print $3 }' | xargs realpath | grep -F "/$name")
  packages+=("$(dpkg-query -S "*${origin#/usr}" | cut -d: -f1)")
done
for package in "${packages[@]}"; do
  cp "/usr/share/doc/$package/copyright" "$licences/$package"
done
# Debian's notices refer to these for the full texts.
cp -RL /usr/share/common-licenses "$licences/"
{
  echo "This wheel holds libraries under the GPL, version 2 or later and version 3, so as a whole it"
  echo "is under the GPL, version 3. They are Debian's builds, and these commands fetch their sources:"
  dpkg-query -W -f 'apt-get source ${source:Package}=${source:Version}\n' "${packages[@]}" | sort -u
} >"$licences/README"

mkdir -p "$out"
mv "$work"/plain/*.tar.gz "$out/"
"$python" -m wheel pack -d "$out" "$wheel"
