/** All that a visitor types, which is also all that a link carries. */
export interface Draft {
  readonly command: string;
  /** An exec to try against the command's prediction. */
  readonly exec: string;
  /** Which of the two policies is in force. */
  readonly format: 'toml' | 'json';
  readonly toml: string;
  readonly json: string;
}

export const FIRST_DRAFT: Draft = {
  command: 'git status --short\nfind . -name "*.log" | xargs gzip\nsudo sh -c \'git reset --hard\'',
  exec: '',
  format: 'toml',
  toml: `# Rules add to the recommended policy.
default = "delegate"

[[rules]]
decision = "deny"
command = "npm publish"
reason = "releases go through CI"

[guards]
# git-hard-reset = "ask"
`,
  json: `{
  "permission": {
    "bash": {
      "*": "ask",
      "git *": "allow",
      "git push *": "deny"
    }
  }
}
`,
};

/** For the URL's fragment, which a browser sends to no server. */
export function toFragment(draft: Draft): string {
  const keys = ['command', 'exec', 'format', draft.format] as const;
  const changed = keys.filter((key) => key === 'command' || draft[key] !== FIRST_DRAFT[key]);
  return `#${new URLSearchParams(changed.map((key) => [key, draft[key]]))}`;
}

export function fromFragment(fragment: string): Draft {
  const given = new URLSearchParams(fragment.slice(1));
  const text = (key: keyof Draft): string => given.get(key) ?? FIRST_DRAFT[key];
  const format = text('format') === 'json' ? 'json' : 'toml';
  return { command: text('command'), exec: text('exec'), format, toml: text('toml'), json: text('json') };
}
