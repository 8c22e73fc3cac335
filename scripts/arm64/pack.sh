#!/bin/bash
# usage: scripts/arm64/pack.sh [DIRECTORY]
# Cross-builds the tracked files into DIRECTORY/exec-guard-VERSION-linux-arm64.tgz, and prints that path.
set -euo pipefail

destination=$(realpath "${1:-.}")
checkout=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
install=(npm ci --ignore-scripts --no-audit --no-fund --prefer-offline --loglevel error)

git -C "$checkout" ls-files -z | tar -C "$checkout" --null -T - -c | tar -C "$scratch" -x
cd "$scratch"
"${install[@]}" >&2
CC=${CC:-aarch64-linux-gnu-gcc} npm run --silent build >&2

# The tarball bundles whatever is in node_modules, so that must now hold koffi's arm64 binary.
"${install[@]}" --omit dev --os linux --cpu arm64 >&2
# Packing would build again for this machine. `os` and `cpu` make npm refuse the tarball on any other.
npm pkg delete scripts.prepare
npm pkg set 'os[]=linux' 'cpu[]=arm64'
packed=$(npm pack --silent)
tarball=$destination/${packed%.tgz}-linux-arm64.tgz
mv "$packed" "$tarball"
echo "$tarball"
