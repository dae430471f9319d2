#!/bin/bash
# Fuzzes the readers under AddressSanitizer and UBSan, one after another.
#   tests/fuzz/run.sh [SECONDS_EACH] [TARGET...]
# Each folder of tests/fuzz/corpus is a target. Findings go to build/fuzz/findings: once one is
# fixed, copy it into its target's folder, where the ordinary tests replay it.
set -euo pipefail
cd "$(dirname "$0")/../.."
seconds=${1:-120}
shift || true
targets=("$@")
[ $# -gt 0 ] || mapfile -t targets < <(ls tests/fuzz/corpus)
out=build/fuzz
mkdir -p "$out/findings" "$out/bin"

[ -n "${SKIP_BUILD:-}" ] || tests/fuzz/build.sh

status=0
for target in "${targets[@]}"; do
  mkdir -p "$out/corpus/$target"
  ln -f "$out/readers" "$out/bin/$target"
  seeds=("tests/fuzz/corpus/$target")
  [ "$target" != any ] || seeds=(tests/fuzz/corpus)
  # The smallest xls file has over 5,000 bytes.
  length=$([ "$target" = xls ] && echo 8192 || echo 4096)
  if "$out/bin/$target" -max_total_time="$seconds" -max_len="$length" -timeout=20 -rss_limit_mb=2048 \
    -artifact_prefix="$out/findings/$target-" "$out/corpus/$target" "${seeds[@]}" 2>"$out/$target.log"; then
    echo "$target: $(tail -n 1 "$out/$target.log")"
  else
    echo "$target: FAILED, see $out/$target.log"
    status=1
  fi
done
exit $status
