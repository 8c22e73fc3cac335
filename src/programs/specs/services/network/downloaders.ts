import type { Call } from '../../../call.ts';
import type { Conduct } from '../../../conduct.ts';
import type { ProgramSpec } from '../../../spec.ts';
import { ANY_NAME, showWord, unknownWord, type Word } from '../../../word.ts';
import { inDirectory } from '../../shared/places.ts';
import { downloadName, readAfter } from './urls.ts';

const WGET: ProgramSpec = {
  name: 'wget|wget2',
  options: `-h --help, -V --version, -q --quiet, -v --verbose, -nv --no-verbose, -nc --no-clobber,
    -nd --no-directories, -nH --no-host-directories, -np --no-parent, -c --continue, -N --timestamping,
    -S --server-response, -r --recursive, -m --mirror, -p --page-requisites, -k --convert-links, -b --background,
    --spider, --no-check-certificate, -O --output-document=write, -o --output-file=write, -a --append-output=edit,
    -P --directory-prefix=, -i --input-file=read, -e --execute=, -t --tries=, -T --timeout=, -w --wait=, -Q --quota=,
    -U --user-agent=, -l --level=, -A --accept=, -R --reject=, -D --domains=, -I --include-directories=,
    -X --exclude-directories=, -B --base=, --header=, --method=, --post-data=, --post-file=read, --body-data=,
    --body-file=read, --user=, --password=, --http-user=, --http-password=, --referer=, --load-cookies=,
    --save-cookies=write, --config=, --certificate=, --private-key=, --ca-certificate=, --progress=, --limit-rate=,
    --waitretry=, --cut-dirs=, --connect-timeout=, --read-timeout=, --dns-timeout=, --secure-protocol=,
    --max-redirect=, --use-askpass=program`,
  effects: ['network'],
  when: { '--post-data|--post-file|--body-data|--body-file|--input-file': { effects: ['network:send'] } },
  refine(call, conduct): void {
    if (!call.has('--output-document', '--spider')) saveUnderOwnNames(call, conduct, call.value('--directory-prefix'));
  },
};

const ARIA2: ProgramSpec = {
  name: 'aria2c',
  options: `-h --help, -d --dir=, -o --out=, -i --input-file=read, -l --log=edit, -x --max-connection-per-server=,
    -s --split=, -j --max-concurrent-downloads=, -k --min-split-size=, -U --user-agent=, --header=,
    --on-download-complete=program, --on-download-start=program, --on-download-error=program,
    --on-download-stop=program, --on-download-pause=program, --on-bt-download-complete=program`,
  effects: ['network'],
  refine(call, conduct): void {
    const name = call.value('--out');
    if (name === undefined) saveUnderOwnNames(call, conduct, call.value('--dir'));
    else conduct.uses('write', inDirectory(call.value('--dir'), name));
  },
};

const HTTPIE: ProgramSpec = {
  name: 'http|https|httpie|xh|xhs',
  options: `-o --output=write, -d --download, -a --auth=, -A --auth-type=, -p --print=, -s --style=, -f --form,
    -j --json, --raw=, --session=, --pretty=, --proxy=, --timeout=, --verify=, --cert=, --cert-key=, --offline`,
  // It sends its standard input as the body, and loads plugins.
  effects: ['network', 'network:send'],
  scope: 'open',
  refine(call, conduct): void {
    for (const item of call.operands) readAfter(/^[^=:@/]*(:?=|==|:)?@/, item, conduct);
    const url = call.operands.find((word) => !/^[A-Z]+$/.test(showWord(word)));
    if (url && call.has('--download') && !call.has('--output')) conduct.uses('write', downloadName(url) || 'index');
  },
};

function saveUnderOwnNames(call: Call, conduct: Conduct, directory: Word | undefined): void {
  const names = call.operands.map((url) => downloadName(url) || 'index.html');
  if (call.has('--input-file')) names.push(unknownWord('program', [], ANY_NAME));
  for (const name of names) conduct.uses('write', inDirectory(directory, name));
}

export const DOWNLOADERS: readonly ProgramSpec[] = [WGET, ARIA2, HTTPIE];
