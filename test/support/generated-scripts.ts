import fc from 'fast-check';

type Text = fc.Arbitrary<string>;

/** One of several forms. In a form, `«name»` stands for a text drawn from the arbitrary of that name. */
function forms(tie: (name: string) => Text, list: readonly string[]): Text {
  return fc.oneof(
    ...list.map((form) =>
      fc
        .tuple(...form.split(/«(\w+)»/).map((part, at) => (at % 2 === 0 ? fc.constant(part) : tie(part))))
        .map((parts) => parts.join('')),
    ),
  );
}

const lines = (text: string) =>
  text
    .trim()
    .split(/\s*\n\s*/)
    .map((line) => line.replaceAll('⏎', '\n'));

const ATOMS = lines(String.raw`
  a
  b
  no
  1
  02
  -x
  a.b
  a:b
  =
  'a b'
  ''
  ""
  " a  b "
  ':a::b:'
  '*'
  \*
  *.txt
  [ab]*
  ?.txt
  \ 
  $'a\tb'
  $'\x41\n'
  é
  ~
  ~/a
  {a,b}
  {1..3}
  {,a}
  $«name»
  $«name»
  "$«name»"
  "$«name»"
  $1
  "$2"
  $#
  $?
  $@
  "$@"
  $*
  "$*"
  "$PWD"
`).map((atom) => (atom === '\\' ? '\\ ' : atom));

const EXPANSIONS = lines(`
  «name»:-«word»
  «name»-«word»
  «name»:+«word»
  «name»:=«word»
  «name»#«pattern»
  «name»##«pattern»
  «name»%«pattern»
  «name»%%«pattern»
  «name»/«pattern»/«atom»
  «name»//«pattern»/«atom»
  «name»/#«pattern»/b
  «name»/%«pattern»/b
  «name»:«digit»
  «name»:«digit»:«digit»
  «name»: -«digit»
  «name»^^
  «name»,
  «name»@Q
  #«name»
  !ref
  «name»[«digit»]
  «name»[-1]
  «name»[n]
  «name»[@]
  «name»[*]
  #«name»[@]
  !«name»[@]
  «name»[@]:«digit»:«digit»
  «name»[@]#«pattern»
  «name»[@]:-«word»
  «name»[@]:+«word»
  map[a]
  map[@]
  @:«digit»
  @:«digit»:«digit»
  1:-«word»
`);

const SIMPLE = lines(String.raw`
  «probe» «words»
  «probe» «words»
  «probe» «words»
  «probe» «words»
  $cmd «words»
  «name»=«word»
  «name»=«word»
  «name»+=«word»
  «name»=(«words»)
  «name»+=(«words»)
  «name»[«digit»]=«word»
  map[«digit»]=«word»
  map[a]=«word»
  cmd=«probe»
  cmd="«probe» a"
  ref=«name»
  declare -n link=«name»; link=«word»
  declare «name»=«word»
  declare -g «name»=«word»
  declare -u «name»
  local «name»=«word»
  local «name»
  export «name»=«word»
  export «name»
  unset «name»
  unset '«name»[«digit»]'
  IFS=:
  IFS=
  IFS=' :'
  unset IFS
  set -- «words»
  shift
  set -f
  set +f
  shopt -s nullglob
  shopt -s lastpipe
  ((«sum»))
  let n++
  read «name» «name» <<<«word»
  read -ra «name» <<<«word»
  IFS=: read -r «name» «name» <<<«word»
  mapfile -t «name» <<<«word»
  printf -v «name» '%s-%s' «words»
  echo «words»
  printf '%s\n' «words»
  echo «words» >file
  echo «words» >>file
  read «name» <file
  f «words»
  «name»=«word» f «words»
  «name»=«word» «probe» «words»
  «name»=«word» eval 'p "$«name»"'
  command «probe» «words»
  env «name»=«word» bash -c 'p "$«name»" $1' _ «words»
  sh -c 'q "$«name»" "$@" {a,b}' _ «words»
  eval '«name»=b; r $«name»'
  eval «probe» '"$«name»"'
  trap 'q "$«name»"' EXIT
  trap '«name»=trapped' ERR
  cd sub
  cd ~
  pushd sub; p "$PWD"; popd
  true
  false
  [ «word» = «word» ]
  [ -n «word» ]
  [ "$n" -lt «digit» ]
  [[ «word» == «pattern» ]]
  [[ -z «word» || «word» != «word» ]]
  break
  continue
  return
  return 1
`);

const COMPOUND = lines(String.raw`
  «command» && «command»
  «command» || «command»
  { «list»; } | { «list»; }
  ! { «list»; }
  ( «list» )
  { «list»; } >/dev/null
  { «list»; } <<<«word»
  { «list»; } & wait
  if «command»; then «list»; fi
  if «command»; then «list»; elif «command»; then «list»; else «list»; fi
  for «name» in «words»; do «list»; done
  for ((i = 0; i < «digit» && ++passes < 50; i++)); do «list»; done
  while read -r «name»; do «list»; done <a.txt
  printf '%s\n' «words» | while read «name»; do «list»; done
  case «word» in «pattern») «list»;; «pattern») «list»;& *) «list»;; esac
  «name»=$( «list» )
  «probe» "$( «list» )"
  «probe» $( «list» )
  g() { «list»; }; g «words»
  ( «list»; exit; «list» )
  { cat <<E⏎$«name» a⏎E⏎} | { read «name» «name»; p "$«name»"; }
`);

/** Seeded scripts that start only probes and harmless tools, touch only the scratch directory, and always end. */
export const generatedScript: Text = fc.letrec<Record<string, string>>((tie) => {
  const of = (list: readonly string[]) => forms(tie as (name: string) => Text, list);
  const joined = (name: string, separator: string, minLength: number, maxLength: number) =>
    fc.array(tie(name), { minLength, maxLength }).map((items) => items.join(separator));
  const expansions = EXPANSIONS.flatMap((body) => [`\${${body}}`, `"\${${body}}"`]);
  return {
    name: fc.constantFrom('x', 'y', 'z'),
    probe: fc.constantFrom('p', 'q', 'r'),
    digit: fc.constantFrom('0', '1', '2', '3'),
    pattern: fc.constantFrom('a', '*', 'a*', '*b', '?', '[ab]', '*.*', '"*"', '$x', '"$y"', '*:', "' '"),
    sum: of([
      'n++',
      'n += «digit»',
      'n = n * 2 - «digit»',
      'n < «digit»',
      'n ? n-- : (n = 3)',
      'n % 2 && ++n',
      '-n ** 2 << 1',
    ]),
    atom: of(ATOMS),
    part: fc.oneof(
      { maxDepth: 2 },
      { arbitrary: tie('atom'), weight: 4 },
      { arbitrary: of(expansions), weight: 2 },
      of(['$((«sum»))', '$(echo «words»)', '"$(echo «words»)"']),
    ),
    word: joined('part', '', 1, 2),
    words: joined('word', ' ', 0, 3),
    command: fc.oneof({ maxDepth: 2 }, { arbitrary: of(SIMPLE), weight: 3 }, of(COMPOUND)),
    list: joined('command', '; ', 1, 3),
    body: fc
      .array(of(SIMPLE.filter((form) => !/(^| )f /.test(form))), { minLength: 1, maxLength: 3 })
      .map((items) => items.join('; ')),
    script: of([
      'declare -A map; cmd=p ref=x n=0; f() { «body»; }\nx=«word»; «list»\n«list»\np "$x" $y "${z[@]}" "$@" $n',
    ]),
  };
}).script as Text;
