#!/bin/bash
# usage: docker/check.sh IMAGE [RUN-OPTION...]
# Runs guard as PID 1 of either target, with the engine's default seccomp profile and no capability or network.
# ENGINE is podman unless set.
set -euo pipefail

engine=${ENGINE:-podman}
image=${1:?usage: docker/check.sh IMAGE [RUN-OPTION...]}
options=(--network none --cap-drop all --security-opt no-new-privileges --entrypoint /opt/guard/dist/bin/guard "${@:2}")
container=
trap '[[ -z $container ]] || "$engine" rm --force "$container" >/dev/null' EXIT

guard() {
  "$engine" run --rm "${options[@]}" "$@"
}

# usage: expect NAME STATUS OUTPUT-PATTERN COMMAND...
expect() {
  local output status=0
  output=$("${@:4}" 2>&1) || status=$?
  if [[ $status != "$2" || $output != $3 ]]; then
    echo "check: $1: exit $status: $output" >&2
    exit 1
  fi
  echo "ok: $1"
}

# Stops the container once its command is ready, and ends as the container did.
stop_when_ready() {
  for _ in {1..60}; do
    [[ $("$engine" logs "$container") == *ready* ]] && break
    sleep 0.5
  done
  "$engine" stop --time 30 "$container" >/dev/null
  "$engine" logs "$container"
  return "$("$engine" wait "$container")"
}

expect_stop() {
  container=$("$engine" run --detach "${options[@]}" "$image" run -- "$4")
  expect "$1" "$2" "$3" stop_when_ready
  "$engine" rm "$container" >/dev/null
  container=
}

expect 'PID 1, not root, no capability, under a seccomp profile' 0 \
  $'Name:\tguard\nUid:\t10001\t*\nCapEff:\t0000000000000000\nSeccomp:\t2' \
  guard "$image" run -- 'grep -E "^(Name|Uid|CapEff|Seccomp):" /proc/1/status'
expect 'an unpredicted exec is refused' 126 '*guard: refused*Operation not permitted*' \
  guard "$image" run -- '$(rev <<<di)'
expect 'the exit code is passed on' 7 '' guard "$image" run -- 'exit 7'

# A zombie keeps its directory in /proc, so the loop would run into the timeout.
expect 'orphans are reaped' 0 reaped guard "$image" run --timeout 30s -- \
  'pid=$(sleep 0.1 & echo $!); while [ -e /proc/$pid ]; do sleep 0.1; done; echo reaped'
expect_stop 'a stop reaches a trap' 9 $'ready\ntrapped' 'trap "echo trapped; exit 9" TERM; echo ready; sleep 600 & wait'
expect_stop 'a stop ends a command with no trap' 143 ready 'echo ready; sleep 600'

expect 'the report reaches the log from a read-only root' 0 '{"type":"start"*"argv":?"uname"?*Linux*{"type":"end"*' \
  guard --read-only "$image" run --report /dev/stdout -- uname
expect 'any user id will do' 0 4321 guard --user 4321:0 "$image" run -- id -u
