#!/bin/bash
# usage: scripts/arm64/test.sh [VITEST-ARGUMENT...]
# Boots Debian's arm64 kernel under qemu-system, with no network, and runs guest.sh on the arm64 tarball.
# Needs root, and the packages that docs/containers.md lists. ARM64_CACHE names a directory that keeps the downloads.
set -euo pipefail
cd "$(dirname "$0")/../.."

# The first release with Node 20.
SUITE=trixie
PACKAGES=base-files,bash,bsdutils,coreutils,dash,findutils,grep,libc-bin,linux-image-cloud-arm64,mount,nodejs,procps,sed,strace,util-linux

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
debian=${ARM64_CACHE:-$scratch}/$SUITE
overlay=$scratch/overlay

# Unpacks the packages and runs none of their scripts, which would take an emulator.
extract_debian() {
  local mirror
  mirror=$(scripts/debian-mirror.sh)
  mmdebstrap --variant=extract --architectures=arm64 --include="$PACKAGES" "$SUITE" "$scratch/debian" "$mirror"
  mv "$scratch/debian" "$debian"
}

# The tests go on top of the unpacked tarball, so they run its launcher and its bundle.
lay_out_guard() {
  local tarball
  tarball=$(scripts/arm64/pack.sh "$scratch")
  mkdir -p "$overlay"/{packed,checkout}
  tar -C "$overlay/packed" --strip-components 1 -xf "$tarball"
  git ls-files -z | tar --null -T - -c | tar -C "$overlay/checkout" -x
  # A dist/ older than the sources would be built again.
  cp -r "$overlay/packed/dist" "$overlay/checkout"
  (cd "$overlay/checkout" && npm ci --ignore-scripts --prefer-offline --loglevel error --os linux --cpu arm64 --libc glibc)
}

compile_fixtures() {
  mkdir "$overlay/fixtures"
  for source in test/supervisor/fixtures/*.c; do
    aarch64-linux-gnu-gcc -static -pthread -w "$source" -o "$overlay/fixtures/$(basename "$source" .c)"
  done
  arm-linux-gnueabihf-gcc -static -pthread -w test/supervisor/fixtures/exec-by.c -o "$overlay/fixtures/exec-by-arm32"
}

# The root file system is an initramfs, so the kernel needs no driver from a module.
archive() {
  (cd "$1" && find . -regex '\./\(boot\|usr/lib/modules\|usr/share/\(doc\|locale\|man\)\|var/cache\|var/lib/apt\)' -prune -o -print0 |
    cpio --null --create --format newc --quiet)
}

[[ -d $debian ]] || extract_debian
lay_out_guard
compile_fixtures
cp scripts/arm64/guest.sh "$overlay/init"
printf '%s\0' "${@:-test/supervisor}" >"$overlay/arguments"
chmod 755 "$overlay"
{ archive "$debian" && archive "$overlay"; } >"$scratch/initramfs"

# With -icount the guest's clock counts instructions, so the tests' timeouts hold however slow the emulation is.
qemu-system-aarch64 -machine virt -cpu cortex-a72 -smp 1 -m 4G -icount shift=0,sleep=off \
  -nic none -display none -monitor none -serial stdio -no-reboot \
  -kernel "$debian"/boot/vmlinuz-* -initrd "$scratch/initramfs" -append 'console=ttyAMA0 quiet panic=-1' \
  </dev/null | tee "$scratch/console"
grep -q '^arm64: passed' "$scratch/console"
