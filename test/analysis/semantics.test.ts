import { afterAll, describe, expect, test } from 'vitest';
import { showWord } from '../../src/programs/word.ts';
import { bashOracle } from '../support/bash-oracle.ts';

/** Each script is run by real Bash, and the prediction has to be exactly what ran: no more, no less, nothing unknown. */
const EXACT = {
  words: [
    `p 'a b' "c d" e\\ f $'g\\th' "" a""b`,
    'p {a,b}{1..2} {x} \\{a,b} {01..3} {c..a} a{,b} {1..7..3}',
    'a=1 a_x=2; p {$a,b}_x',
    'p ~/a "~" a=~/b a~',
    'x=" a  b "; p $x "$x" 1$x 1${x}2',
    'IFS=:; x=:a::b:; p $x',
    'IFS=" :"; x="a : b  c"; p $x',
    'set -- "a b" c; p "$@" $@ "$*" "<$@>" $#',
    'set --; p "$@" "$*" ""$@',
    'set -f; p *',
    'p a\\\nb "c\\\nd"',
  ],
  parameters: [
    'x=a.b.c; p ${x#*.} ${x##*.} ${x%.*} ${x%%.*} ${x/./-} ${x//./-} ${x/#a/z} ${x/%c/z}',
    'x=hello; p ${#x} ${x:1:3} ${x: -2} ${x^} ${x^^} ${x@Q}',
    'e=; p ${u:-a b} "${e:-d}" "${e-d}" ${e:+x} ${u:=v} $u',
    'x=y y=z; p ${!x}',
    'a=(x "y z"); a+=(w); a[5]=v; p "${a[@]}" ${#a[@]} ${!a[@]} ${a[-1]} "${a[@]:1:2}"',
    'declare -A m=([k]=v [j]=w); key=j; p ${m[k]} ${m[$key]} ${#m[@]}',
    'a=(1 2 3); unset "a[1]"; p ${a[@]}',
    'declare -n ref=x; ref=1; p $x',
    'declare -i n=2+3; n+=1; declare -u u=ab; p $n $u',
  ],
  arithmetic: [
    'x=1+2; p $((x * 3)) $(($x * 3)) $((0x1f + 010 + 2#11)) $((7 / -2))',
    'i=0; ((i++, i *= 5)); let i+=1; p $i',
    `x='a[$(p hidden >/dev/null)0]'; : $((x))`,
  ],
  builtins: [
    'set -- a b c; shift 2; p "$@"',
    'read a b <<<"1 2 3"; p "$a" "$b"',
    'IFS=, read -ra parts <<<"a,b c"; p "${parts[@]}"',
    'mapfile -t lines <<E\na\nb\nE\np "${lines[@]}"',
    'printf -v x "%s-%d" a 1; p $x "$(printf "%s\\n" a b)"',
    'cd sub; p "${PWD##*/}"; pushd .. >/dev/null; popd >/dev/null; p "$(basename "$(pwd)")"',
    'p() { q; }; command p 1; builtin eval "r 2"',
    'exec p a; q',
    'shopt -s expand_aliases\nalias a="p 1 " b=2\na b',
    'shopt -s expand_aliases; alias p=q; p',
    'p "$(cat <<\'E\'\n$x `y`\nE\n)"',
  ],
  'control flow': [
    'for c in p q; do $c a; done',
    'for ((i = 0; i < 3; i++)); do p $i; done',
    'c=(p q); i=0; while ((i < ${#c[@]})); do ${c[i++]}; done',
    'printf "%s\\n" a b | while read -r x; do p $x </dev/null; done',
    'for x in 1 2 3; do [ $x = 2 ] && continue; [[ $x == 3 ]] && break; p $x; done',
    'case a.c in *.h) p;; *.c) q;& *) r;; esac',
    'f() { local x=in; g; return; p; }; g() { q $x; }; x=out; f; r $x',
    'x=1; (x=2); x=3 | x=4; y=$(x=5); p $x',
    'x=1; x=2 p $x; p $x 2',
    'if false; then x=a; elif true; then x=b; else x=c; fi; p $x',
  ],
  code: [
    'x=p; eval "$x \'a b\'"',
    `x=1; trap 'p $x' EXIT; x=2`,
    `export x=1; y=2; bash -c 'p "$x" "$y" $0 $1' n a`,
    'f() { p "$1"; }; export -f f; bash -c "f a"',
    'bash <<E\np a\nE',
    'echo "p a" | sh',
    `sh -c 'p {a,b}'`,
    'echo "x=1; p \\$1" >lib; . ./lib a; q $x',
    `printf '#!/bin/sh\\np "$1"\\n' >s; chmod +x s; ./s a`,
    'echo p >env; BASH_ENV=./env bash -c q',
    `PS4='$(p)'; set -x; :`,
    `x='$(p)'; : "\${x@P}"`,
    'command_not_found_handle() { p "$@"; }; no-such-program a',
    'coproc p a; wait',
    'cat <(p a) >/dev/null',
  ],
};

const oracle = bashOracle();
afterAll(oracle.dispose);

describe.each(Object.entries(EXACT))('%s', (_, scripts) => {
  test.each(scripts)('%s', (script) => {
    const { analysis, ran } = oracle.trial(script);
    const predicted = analysis.invocations
      .filter(({ kind, program, reach }) => kind === 'program' && /^[pqr]$/.test(program) && reach !== 'never')
      .map(({ program, argv }) => JSON.stringify([program, ...argv.slice(1).map(showWord)]));
    expect(ran).not.toEqual([]);
    expect(new Set(predicted)).toEqual(new Set(ran.map((argv) => JSON.stringify(argv))));
    expect(analysis.findings).toEqual([]);
  });
});

test.each([
  'if q no; then c=p; else c=r; fi; $c a',
  'x=; while [ ${#x} -lt 40 ]; do x=a$x; p $x; done',
  'for f in *.txt; do p "$f" $f; done',
  'hash -p "$(command -v p)" name; name a',
  '$(which p) a; "$(command -v q)" b',
  'd=$(mktemp -d -p .); p "$d/a" $d',
  'enable -n echo; echo() { p; }; echo',
  'x=1; trap "x=2" USR1; kill -USR1 $$; p $x',
  'p {1..5000}',
  'p {1,2}${u-{,a}{a,b}} $(echo ${u:-{a,b}{,a}} $((1 1)))',
  'x=a; y=$((1 / 0)); x=b\np $x',
  'set -- a b; IFS=:; declare x="${@:1}"; p "$x"',
  'export $(q); z[3]=a; p "${z[@]}"',
  'x=1 xa=2; p "${u:-"$x"a}"',
  'shopt -s nullglob; p $(q)[ab]*.none a',
  'f() { if [ $1 -le 1 ]; then echo 1; else p $1 $(f $(($1 - 1))); fi; }; f 9',
  'n=0; f() { local d=$1; ((d > 7)) && return; n=$((n + 1)); f $((d + 1)); p $d $n; }; f 0; q $n',
  'mkdir -p sub/a/b/c/d/e; walk() { for e in "$1"/*; do [ -d "$e" ] && walk "$e" || p "$e"; done; }; walk .',
  'f() { (($# > 8)) || g a "$@"; p "$@"; }; g() { f "$@"; }; f',
  'cd missing; p "$PWD"',
])('covers every way that this can go: %s', (script) => {
  const { analysis, ran, missed } = oracle.trial(script);
  expect(ran).not.toEqual([]);
  expect({ missed, findings: analysis.findings }).toEqual({ missed: [], findings: [] });
});
