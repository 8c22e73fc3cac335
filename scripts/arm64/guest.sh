#!/bin/bash
# PID 1 of the virtual machine that test.sh starts.
set -u
(($$ == 1)) || { echo 'guest.sh: run scripts/arm64/test.sh instead' >&2; exit 2; }

export PATH=/usr/bin:/usr/sbin HOME=/root LANG=C.UTF-8 NO_COLOR=1 PREBUILT_FIXTURES=/fixtures
GUARD=/packed/dist/bin/guard
AS_NOBODY=(setpriv --reuid 65534 --regid 65534 --clear-groups)
verdict=passed

mount -t proc proc /proc
mount -t devtmpfs dev /dev
mkdir /dev/pts
mount -t devpts devpts /dev/pts
mount -t tmpfs tmp /tmp
ln -s /proc/self/fd /dev/fd
printf 'root:x:0:0::/root:/bin/bash\nnobody:x:65534:65534::/:/bin/bash\n' >/etc/passwd
echo '127.0.0.1 localhost' >/etc/hosts
ldconfig

# usage: check SCOPE STATUS OUTPUT-PATTERN [WRAPPER...]
# The scope stays set for what follows.
check() {
  local scope=$1 expected=$2 pattern=$3 output status
  shift 3
  echo "$scope" >/proc/sys/kernel/yama/ptrace_scope || verdict=failed
  output=$(cd /tmp && "$@" bash -c 'HOME=$(mktemp -d) exec "$0" run -- "uname -m; \$(rev <<<di)"' "$GUARD" 2>&1)
  status=$?
  echo "Yama scope $scope, uid $("$@" id -u): exit $status: $output"
  [[ $status == "$expected" && $output == $pattern ]] || verdict=failed
}

echo "$(uname -srm), Node $(node --version)"
for guard in "$GUARD" /checkout/dist/bin/guard; do "$guard" --snapshot || verdict=failed; done

SUPERVISED='aarch64*guard: refused*Operation not permitted'
check 1 126 "$SUPERVISED"
check 1 126 "$SUPERVISED" "${AS_NOBODY[@]}"

# Yama lets root through, so an ordinary user runs the tests.
mapfile -d '' arguments </arguments
chown -R 65534 /checkout
(cd /checkout && HOME=/tmp "${AS_NOBODY[@]}" node node_modules/vitest/vitest.mjs run --reporter verbose "${arguments[@]}" | cat; exit "${PIPESTATUS[0]}") ||
  verdict=failed

check 2 125 'guard: *ptrace_scope is 2, and guard needs 0 or 1' "${AS_NOBODY[@]}"
# Last, because the kernel never leaves this scope.
check 3 125 'guard: *ptrace_scope is 3, and guard needs 0 or 1' "${AS_NOBODY[@]}"
check 3 125 'guard: *ptrace_scope is 3, and guard needs 0 or 1'

echo "arm64: $verdict"
echo o >/proc/sysrq-trigger
sleep infinity
