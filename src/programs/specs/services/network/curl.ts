import type { Call } from '../../../call.ts';
import type { Conduct } from '../../../conduct.ts';
import type { ProgramSpec } from '../../../spec.ts';
import { isKnown } from '../../../word.ts';
import { inDirectory } from '../../shared/places.ts';
import { downloadName, fileOfUrl, readAfter } from './urls.ts';

// Certificates, keys and netrc files are the program's own credentials: it uses them and never passes them on.
export const CURL: ProgramSpec = {
  name: 'curl',
  options: `-h --help, -V --version, -s --silent, -S --show-error, -f --fail, -L --location, -k --insecure,
    -v --verbose, -i --show-headers --include, -I --head, -G --get, -g --globoff, -N --no-buffer, -n --netrc,
    -q --disable, -4 --ipv4, -6 --ipv6, -# --progress-bar, -Z --parallel, -a --append, -p --proxytunnel,
    -R --remote-time, --compressed, --ssl, --fail-with-body, --create-dirs, --socks5-gssapi, --ftp-ssl-ccc, --crlf,
    -X --request=, --url=, -H --header=, -A --user-agent=, -e --referer=, -u --user=, -b --cookie=,
    -c --cookie-jar=write, -d --data-ascii --data=, --data-binary=, --data-raw=, --data-urlencode=, --json=,
    --url-query=, --variable=, -F --form=, --form-string=, -T --upload-file=, -o --output=, -O --remote-name,
    --remote-name-all, -J --remote-header-name, --output-dir=, -D --dump-header=write, --trace=write,
    --trace-ascii=write, --stderr=write, --libcurl=write, --etag-save=write, --etag-compare=read, --alt-svc=edit,
    --hsts=edit, -K --config=read, -w --write-out=, -m --max-time=, -x --proxy=, -U --proxy-user=, -E --cert=,
    -C --continue-at=, -r --range=, -z --time-cond=, -Y --speed-limit=, -y --speed-time=, -Q --quote=, -P --ftp-port=,
    -t --telnet-option=, --abstract-unix-socket=, --aws-sigv4=, --cacert=, --capath=, --cert-type=, --ciphers=,
    --connect-timeout=, --connect-to=, --create-file-mode=, --crlfile=, --curves=, --delegation=, --dns-interface=,
    --dns-ipv4-addr=, --dns-ipv6-addr=, --dns-servers=, --doh-url=, --engine=, --expect100-timeout=, --ftp-account=,
    --ftp-method=, --hostpubmd5=, --hostpubsha256=, --interface=, --keepalive-time=, --key=, --key-type=, --krb=,
    --limit-rate=, --local-port=, --login-options=, --mail-auth=, --mail-from=, --mail-rcpt=, --max-filesize=,
    --max-redirs=, --netrc-file=, --noproxy=, --oauth2-bearer=, --parallel-max=, --pass=, --pinnedpubkey=, --preproxy=,
    --proto=, --proto-default=, --proto-redir=, --proxy-cacert=, --proxy-capath=, --proxy-cert=, --proxy-header=,
    --proxy-key=, --proxy-pass=, --pubkey=, --rate=, --request-target=, --resolve=, --retry=, --retry-delay=,
    --retry-max-time=, --service-name=, --socks4=, --socks4a=, --socks5=, --socks5-hostname=, --tls-max=,
    --tls13-ciphers=, --tlspassword=, --tlsuser=, --unix-socket=`,
  effects: ['network'],
  when: {
    '--data|--data-binary|--data-raw|--data-urlencode|--json|--form|--form-string|--upload-file': {
      effects: ['network:send'],
    },
  },
  refine(call, conduct): void {
    readRequestFiles(call, conduct);
    saveResponses(call, conduct);
  },
};

/** What comes before a file's name in each option's value. */
const FILE_MARKERS: Readonly<Record<string, RegExp>> = {
  '--data': /^@/,
  '--data-binary': /^@/,
  '--json': /^@/,
  '--header': /^@/,
  '--data-urlencode': /^[^=@]*@/,
  '--url-query': /^[^=@]*@/,
  '--variable': /^[^=@]*@/,
  '--form': /^[^=]*=[@<]/,
  '--upload-file': /^(?!\.$)/,
};

function readRequestFiles(call: Call, conduct: Conduct): void {
  for (const { name, value } of call.options) {
    const marker = FILE_MARKERS[name];
    if (!marker || value === undefined) continue;
    readAfter(marker, name === '--form' && isKnown(value) ? value.replace(/;.*|"/gs, '') : value, conduct);
    if (isKnown(value) && marker.test(value)) conduct.effects.add('network:send');
  }
}

function saveResponses(call: Call, conduct: Conduct): void {
  const urls = [...call.operands, ...call.values('--url')];
  const files = urls.flatMap((url) => fileOfUrl(url) ?? []);
  for (const file of files) conduct.uses(call.has('--upload-file') ? 'write' : 'read', file);
  if (files.length > 0 && files.length === urls.length) conduct.effects.clear();

  const names = call.has('--remote-name', '--remote-name-all') ? urls.map(downloadName) : [];
  for (const name of [...call.values('--output'), ...names]) {
    if (name !== '-' && name !== '') conduct.uses('write', inDirectory(call.value('--output-dir'), name));
  }
}
