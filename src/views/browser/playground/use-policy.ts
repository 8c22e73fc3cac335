import { useEffect, useState } from 'preact/hooks';
import { PolicyError } from '../../../policy/formats/policy-error.ts';
import { readLayer } from '../../../policy/formats/read-layer.ts';
import { HOME } from '../../../policy/guards/example-project.ts';
import { combine } from '../../../policy/layers.ts';
import type { Policy } from '../../../policy/policy.ts';
import type { Draft } from './draft.ts';

export interface Fault {
  readonly line: number;
  readonly message: string;
}

/** Reads the text as `--policy` would. A faulty one gives no policy at all, as it does there. */
export function usePolicy(format: Draft['format'], text: string): { policy?: Policy; fault?: Fault } {
  const [result, setResult] = useState<ReturnType<typeof usePolicy>>({});
  useEffect(() => {
    let isCurrent = true;
    readLayer({ path: `policy.${format}`, role: 'given' }, text, HOME)
      .then((layer) => ({ policy: combine([layer]) }))
      .catch((error: Error) => ({ fault: faultOf(error) }))
      .then((next) => isCurrent && setResult(next));
    return (): void => {
      isCurrent = false;
    };
  }, [format, text]);
  return result;
}

function faultOf(error: Error): Fault {
  return error instanceof PolicyError
    ? { line: error.line ?? 1, message: error.problem }
    : { line: 1, message: error.message };
}
