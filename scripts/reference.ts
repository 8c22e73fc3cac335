// The files in docs/ that are generated from the source. `npm run docs` writes them, and a test holds them current.
import { toJsonSchema } from '@valibot/to-json-schema';
import { commands } from '../src/cli/commands.ts';
import { policyFile } from '../src/policy/formats/schema.ts';
import type { Guard } from '../src/policy/guards/guard.ts';
import { GUARDS } from '../src/policy/guards/index.ts';

export async function referenceFiles(): Promise<Record<string, string>> {
  return {
    'docs/cli.md': await cliPage(),
    'docs/guards.md': guardsPage(),
    'docs/policy.schema.json': `${JSON.stringify({ title: 'guard policy', ...toJsonSchema(policyFile) }, null, 2)}\n`,
  };
}

async function cliPage(): Promise<string> {
  const rows = Object.entries(commands).flatMap(([name, { summary, load }]) =>
    summary ? { title: `guard ${name}`, summary, load } : [],
  );
  rows.push({ title: 'guard-bash', summary: 'Stand in for Bash', load: () => import('../src/cli/commands/bash.ts') });
  const sections = await Promise.all(
    rows.map(async ({ title, load }) => `\n## ${title}\n\n\`\`\`text\n${(await load()).help.trim()}\n\`\`\`\n`),
  );
  return `# Command reference

<!-- Generated from src/cli/commands by \`npm run docs\`. -->

Each section is what \`guard COMMAND --help\` prints. \`CMD\` as one word is Bash source, and as several words an argument
vector. A usage error exits 2, and a failure of guard itself 125.

| Command | Use it to |
| --- | --- |
${rows.map(({ title, summary }) => `| [\`${title}\`](#${title.replace(' ', '-')}) | ${summary} |`).join('\n')}
${sections.join('')}`;
}

function guardsPage(): string {
  return `# Guards

<!-- Generated from src/policy/guards by \`npm run docs\`. -->

The ${GUARDS.length} guards apply on top of every [policy](policy.md), which can set each to \`deny\`, \`ask\` or \`off\`.
A guard that only may match asks. \`guard guards\` lists the levels in force, and \`guard guards show NAME\` prints one entry.
The examples are tested in a git project at \`/home/dev/project\`.

| Guard | Level | Stops a command that |
| --- | --- | --- |
${GUARDS.map(({ id, level, reason }) => `| [${id}](#${id}) | ${level} | ${reason.replaceAll('|', '\\|')} |`).join('\n')}
${GUARDS.map(section).join('')}`;
}

function section({ id, level, reason, instead, stops, spares }: Guard): string {
  return `
## ${id}

${level === 'deny' ? 'Denies' : 'Asks about'} a command that ${reason}. Instead: ${instead}.

\`\`\`bash
# Stops
${stops.join('\n')}

# Spares
${spares.join('\n')}
\`\`\`
`;
}
