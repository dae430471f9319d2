#!/bin/bash
# Builds build/fuzz/readers with libFuzzer, AddressSanitizer and UBSan.
set -euo pipefail
cd "$(dirname "$0")/../.."
out=build/fuzz
mkdir -p "$out"

packages=(fmt freexl tbb icu-uc libarchive libxml-2.0 zlib)
read -ra includes <<<"$(pkg-config --cflags "${packages[@]}")"
read -ra libraries <<<"$(pkg-config --libs "${packages[@]}") -lsimdjson"
compile=("${CXX:-clang++-19}" -std=c++20 -O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS -I. -Isrc
  "-fsanitize=fuzzer,address,undefined" -fno-sanitize-recover=all "${includes[@]}")

# One unit per folder, compiled again only when one of its files has changed.
objects=()
for folder in src/tiecast/{base,files,table,graph,formats,identity,input} src/tiecast/formats/*/ \
  tests/fuzz/targets; do
  unit=$out/$(basename "$folder")
  find "$folder" -maxdepth 1 -name '*.cpp' ! -name '*_simd.cpp' -printf '#include "%p"\n' >"$unit.cpp"
  stamp=$("${compile[@]}" -E "$unit.cpp" | cksum)
  if [ "$stamp" != "$(cat "$unit.stamp" 2>/dev/null)" ]; then
    "${compile[@]}" -ffunction-sections -c "$unit.cpp" -o "$unit.o"
    echo "$stamp" >"$unit.stamp"
  fi
  objects+=("$unit.o")
done
"${compile[@]}" "${objects[@]}" "${libraries[@]}" -Wl,--gc-sections -o "$out/readers"
