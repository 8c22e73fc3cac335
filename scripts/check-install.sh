#!/bin/bash
# Installs the committed tree outside the checkout in each way that a user might, and runs the main job from there.
set -euo pipefail

checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
quiet=(--silent --no-audit --no-fund --prefer-offline)
node_directory=$(dirname "$(command -v node)")

fail() {
  echo "check-install: $*" >&2
  exit 1
}

isolated() {
  env -i HOME="$scratch/home" PATH="/usr/bin:/bin:$node_directory" "$@"
}

check_cli() {
  local output status=0
  output=$(cd "$scratch/home" && isolated "$2" run -- 'uname | cat; $(rev <<<di)' 2>&1) || status=$?
  [[ $status == 126 && $output == Linux*'guard: refused'*'Operation not permitted' ]] || fail "$1: exit $status: $output"
  [[ $(isolated "$2-bash" -c uname) == Linux ]] || fail "$1: guard-bash"
  isolated "$2" mcp </dev/null || fail "$1: guard mcp"
  echo "ok: $1"
}

check_library() {
  isolated node --input-type=module -e "
    import assert from 'node:assert';
    import { analyze } from 'exec-guard';
    import { run } from 'exec-guard/run';
    const { stderr } = await run('ls; cat secret', { analysis: analyze('ls') });
    assert.match(stderr, /cat: Operation not permitted$/);"
  [[ -f node_modules/exec-guard/dist/types/run/index.d.ts ]] || fail "$1: no type declarations"
}

install_both_ways() {
  local name=$1 project
  shift
  project=$(mktemp -d -p "$scratch")
  cd "$project"
  echo '{}' >package.json
  npm install "${quiet[@]}" "$@"
  check_library "$name"
  check_cli "$name" "$project/node_modules/.bin/guard"
  npm install "${quiet[@]}" --global --prefix "$project/global" "$@"
  check_cli "$name, global" "$project/global/bin/guard"
}

mkdir "$scratch/home"
git clone --quiet "$checkout" "$scratch/clone"
install_both_ways 'git URL' "git+file://$scratch/clone"

cd "$scratch/clone"
npm pack --silent --pack-destination "$scratch" >/dev/null
cd "$scratch"
rm -rf clone
npx "${quiet[@]}" --yes publint@0.3.25 run exec-guard-*.tgz --strict
npx "${quiet[@]}" --yes @arethetypeswrong/cli@0.18.5 exec-guard-*.tgz --profile esm-only --quiet ||
  fail 'the type declarations do not resolve'
CC=false install_both_ways 'tarball without scripts' --ignore-scripts "$scratch"/exec-guard-*.tgz
