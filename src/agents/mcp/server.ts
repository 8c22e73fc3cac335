import { McpServer } from '@modelcontextprotocol/server';
import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio';
import manifest from '../../../package.json' with { type: 'json' };
import { addBashTool } from './bash-tool.ts';
import { addCheckTool } from './check-tool.ts';
import type { ServerSetting } from './setting.ts';

/** Serves this process's standard streams until the connection closes. */
export function serveMcp(setting: ServerSetting, onerror: (error: Error) => void): Promise<void> {
  const createServer = (): McpServer => {
    const server = new McpServer({ name: 'guard', version: manifest.version });
    addBashTool(server, setting);
    addCheckTool(server, setting);
    return server;
  };
  return new Promise((resolve) => {
    const transport = new StdioServerTransport();
    serveStdio(createServer, { transport, onerror });
    const { onclose } = transport;
    transport.onclose = (): void => {
      onclose?.();
      resolve();
    };
  });
}
