// Stands in for a person who says yes at Claude Code's prompt, as its --permission-prompt-tool.
import { McpServer } from '@modelcontextprotocol/server';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { z } from 'zod';

const server = new McpServer({ name: 'person', version: '1' });
server.registerTool('approve', { inputSchema: z.object({ input: z.unknown() }) }, ({ input }) => ({
  content: [{ type: 'text', text: JSON.stringify({ behavior: 'allow', updatedInput: input }) }],
}));
await server.connect(new StdioServerTransport());
