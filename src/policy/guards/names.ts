/** A list written as one string, separated by blanks. */
export function listOf(text: string): string[] {
  return text.trim().split(/\s+/);
}

export function setOf(text: string): ReadonlySet<string> {
  return new Set(listOf(text));
}

/** Places below any user's home directory. */
export function inHomes(text: string): string[] {
  return listOf(text).flatMap((path) => [`~/${path}`, `/root/${path}`, `/home/*/${path}`]);
}
