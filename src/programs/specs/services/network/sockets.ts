import type { Conduct } from '../../../conduct.ts';
import type { ProgramSpec } from '../../../spec.ts';
import { dropLeading, isKnown, leadingText, type Word } from '../../../word.ts';

/** Whatever these programs run has the connection as its standard input. */
const NETCAT: ProgramSpec = {
  name: 'nc|ncat|netcat',
  options: `-h --help, -l --listen, -k --keep-open, -u --udp, -U --unixsock, -v --verbose, -n --nodns, -z, -e --exec=,
    -c --sh-exec=shell, --lua-exec=, -p --source-port=, -s --source=, -w --wait=, -i --idle-timeout=,
    -o --output=write, -q=, -x=, -X=, -I=, -O=, -P=, -T=, -V=, -W=, -M=, -m --max-conns=, -g=, -G=, --proxy=,
    --proxy-type=, --proxy-auth=, --ssl, --ssl-cert=, --ssl-key=, --allow=, --deny=`,
  effects: ['network', 'network:send'],
  when: { '--listen': { effects: ['network:listen'] }, '--lua-exec': { scope: 'open' } },
  refine(call, conduct): void {
    if (call.has('-z')) conduct.effects.delete('network:send');
    for (const command of call.values('--exec')) conduct.runsCommand(splitOnBlanks(command));
  },
};

const SOCAT: ProgramSpec = {
  name: 'socat|socat1',
  options: '-h --help, -u, -U, -v, -x, -d, -b=, -t=, -T=, -L=, -W=, -r=write, -R=write, -lf=edit, -lp=',
  refine(call, conduct): void {
    const [source, sink] = call.has('-U') ? call.operands.toReversed() : call.operands;
    const oneWay = call.has('-u', '-U');
    if (source !== undefined) openAddress(source, oneWay ? 'source' : 'both', conduct);
    if (sink !== undefined) openAddress(sink, oneWay ? 'sink' : 'both', conduct);
  },
};

function openAddress(address: Word, side: 'source' | 'sink' | 'both', conduct: Conduct): void {
  const [prefix = '', keyword = ''] = /^([\w-]+):/.exec(leadingText(address)) ?? [];
  const type = keyword.toUpperCase();
  const rest = dropLeading(address, prefix.length);
  const target = isKnown(rest) ? rest.replace(/(,[\w-]+(=[^,]*)?)+$/, '').replace(/^(["'])(.*)\1$/s, '$2') : rest;
  if (type === 'EXEC') conduct.runsCommand(splitOnBlanks(target));
  else if (type === 'SYSTEM' || type === 'SHELL') conduct.runsShell(target);
  else if (/^(TCP|UDP|SCTP|DCCP|IP|OPENSSL|SSL|DTLS|SOCKS|PROXY|VSOCK)/.test(type)) {
    conduct.effects.add('network').add('network:send');
    if (/-(L|LISTEN|RECV|RECVFROM|SERVER)$/.test(type)) conduct.effects.add('network:listen');
  } else if (/^(FILE|G?OPEN|CREATE?)$/.test(type) || (type === '' && /^[^,]*\//.test(leadingText(address)))) {
    const creates = type.startsWith('CREAT') || /,(creat|trunc|append|wronly)/.test(leadingText(rest));
    conduct.uses(side === 'sink' || creates ? 'write' : 'read', target);
  }
}

function splitOnBlanks(command: Word): Word[] {
  return isKnown(command) ? command.split(/\s+/).filter(Boolean) : [command];
}

export const SOCKET_TOOLS: readonly ProgramSpec[] = [
  NETCAT,
  SOCAT,
  { name: 'telnet|websocat|wscat|grpcurl', effects: ['network', 'network:send'] },
  { name: 'dig|drill', options: '-f=read, -t=, -p=, -x=, -q=, -b=, -c=', effects: ['network'] },
  { name: 'host|nslookup|ping|ping6|traceroute|tracepath|whois|finger|nmap|arping', effects: ['network'] },
  {
    name: 'mail|mailx|s-nail|mutt|sendmail|msmtp|swaks',
    options: '-s --subject=, -a -A --attach=read, -c=, -b=, -r=',
    effects: ['network', 'network:send'],
    scope: 'open',
  },
];
