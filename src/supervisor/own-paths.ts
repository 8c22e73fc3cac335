const SELF = /^\/+proc\/+(?:self|thread-self)(?=\/)/;
const DESCRIPTORS = /^\/+dev\/+fd(?=\/)/;
const STREAMS = ['/dev/stdin', '/dev/stdout', '/dev/stderr'];

/** Respells an absolute path that means something different to each process, so that it means what it does to `pid`. */
export function asSeenBy(pid: number, path: string): string {
  if (!/^\/+(proc|dev)\//.test(path)) return path;
  const stream = STREAMS.indexOf(path);
  if (stream >= 0) return `/proc/${pid}/fd/${stream}`;
  return path.replace(SELF, `/proc/${pid}`).replace(DESCRIPTORS, `/proc/${pid}/fd`);
}
