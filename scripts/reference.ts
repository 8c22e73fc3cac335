// The files in docs/ that are generated from the source. `npm run docs` writes them, and a test holds them current.
import { toJsonSchema } from '@valibot/to-json-schema';
import { policyFile } from '../src/policy/formats/schema.ts';
import type { Guard } from '../src/policy/guards/guard.ts';
import { GUARDS } from '../src/policy/guards/index.ts';

export function referenceFiles(): Record<string, string> {
  return {
    'docs/guards.md': guardsPage(),
    'docs/policy.schema.json': `${JSON.stringify({ title: 'guard policy', ...toJsonSchema(policyFile) }, null, 2)}\n`,
  };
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
