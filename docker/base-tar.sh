#!/bin/bash
# usage: docker/base-tar.sh | podman import - IMAGE
# For where no image registry is in reach: Debian from this machine's mirror, with this machine's Node and npm.
set -euo pipefail

root=$(mktemp -d)
trap 'rm -rf --one-file-system "$root"' EXIT
chmod 755 "$root"
mirror=$("$(dirname "$0")/../scripts/debian-mirror.sh")
mmdebstrap --variant=apt --include=ca-certificates bookworm "$root" "$mirror" >&2

install "$(node --print process.execPath)" "$root/usr/local/bin/node"
mkdir -p "$root"/usr/local/{lib/node_modules,etc}
cp -rL "$(dirname "$(realpath "$(command -v npm)")")/.." "$root/usr/local/lib/node_modules/npm"
for name in npm npx; do ln -s "../lib/node_modules/npm/bin/$name-cli.js" "$root/usr/local/bin/$name"; done

# npm reaches its registry as it does here. No login is carried over.
echo "registry=$(npm config get registry)" >"$root/usr/local/etc/npmrc"
cafile=$(npm config get cafile)
if [[ -f $cafile ]]; then
  cp "$cafile" "$root/usr/local/etc/npm-ca.pem"
  echo cafile=/usr/local/etc/npm-ca.pem >>"$root/usr/local/etc/npmrc"
fi

tar -C "$root" -c .
