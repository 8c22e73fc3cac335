export const CONSENT_MINUTES = 10;
const CONSENT_MS = CONSENT_MINUTES * 60_000;

/** A person's say-so, which runs out. */
export interface Consent {
  /** Milliseconds since 1970. */
  readonly until: number;
}

export function grantConsent(): Consent {
  return { until: Date.now() + CONSENT_MS };
}

/** One that ends further off than any is granted for was forged, or the clock has been set back. */
export function isCurrent({ until }: Consent): boolean {
  const left = until - Date.now();
  return left > 0 && left <= CONSENT_MS;
}
