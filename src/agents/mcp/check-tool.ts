import type { McpServer } from '@modelcontextprotocol/server';
import * as z from 'zod';
import { hostFileSystem } from '../../host/file-system.ts';
import { check } from '../../policy/check.ts';
import { COMMAND_FIELDS, type ServerSetting, settingOfCall } from './setting.ts';

const DESCRIPTION = `Decides on a Bash command without running it. The decision is one of:
- allow: it is shown to be harmless.
- delegate: nothing objects, and nothing vouches for it.
- ask: it needs a person's approval, unless each reason is settledAtExec, which the bash tool settles as it runs.
- deny: the bash tool will refuse it.
Each reason names the words at fault and what to do instead. Findings are places where what it runs cannot be predicted.`;

export function addCheckTool(server: McpServer, setting: ServerSetting): void {
  server.registerTool(
    'check',
    { description: DESCRIPTION, inputSchema: z.strictObject(COMMAND_FIELDS), annotations: { readOnlyHint: true } },
    async ({ command, cwd: directory }) => {
      const { policy, cwd, env } = await settingOfCall(setting, directory);
      const { decision, reasons, analysis } = check(command, policy, { cwd, env, fs: hostFileSystem() });
      const answer = { decision, reasons, findings: analysis.findings };
      return { content: [{ type: 'text', text: JSON.stringify(answer) }], structuredContent: answer };
    },
  );
}
