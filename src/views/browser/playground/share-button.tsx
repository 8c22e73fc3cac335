import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { type Draft, toFragment } from './draft.ts';

/** The address changes only on request, so what is typed does not end up in the browser's history. */
export function ShareButton({ draft }: { draft: Draft }): VNode {
  const [shared, setShared] = useState<{ draft: Draft; message: string } | undefined>(undefined);
  const share = async (): Promise<void> => {
    history.replaceState(null, '', toFragment(draft));
    try {
      await navigator.clipboard.writeText(location.href);
      setShared({ draft, message: 'Link copied' });
    } catch {
      setShared({ draft, message: 'The link is in the address bar' });
    }
  };
  return (
    <button type="button" class="push" aria-live="polite" onClick={share}>
      {shared?.draft === draft ? shared.message : 'Copy link'}
    </button>
  );
}
