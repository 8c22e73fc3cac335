import { parse, TomlError } from 'smol-toml';
import type { Document } from './document.ts';
import { PolicyError } from './policy-error.ts';

export function parseToml(file: string, text: string): Document {
  try {
    // The fast parser keeps no positions, so a second one is loaded when there is an error to place.
    return { value: parse(text), lineOf: async (path) => (await import('./toml-lines.ts')).findLine(text, path) };
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    throw new PolicyError(
      file,
      error.line,
      error.message.replace(/^Invalid TOML document/, 'invalid TOML').split('\n')[0] ?? '',
    );
  }
}
