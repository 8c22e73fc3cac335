// A scripted model on loopback, in the four wire formats that the runtimes speak.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export interface Step {
  readonly tool: string;
  readonly input: object;
}

type Event = Record<string, unknown>;

/** The events of one turn: a tool call, or with no step the last word. */
type Turn = (step: Step | undefined, id: string) => Event[];

const messages: Turn = (step, id) => [
  {
    type: 'message_start',
    message: {
      id,
      type: 'message',
      role: 'assistant',
      model: 'm',
      content: [],
      usage: { input_tokens: 1, output_tokens: 1 },
    },
  },
  {
    type: 'content_block_start',
    index: 0,
    content_block: step ? { type: 'tool_use', id, name: step.tool, input: {} } : { type: 'text', text: '' },
  },
  {
    type: 'content_block_delta',
    index: 0,
    delta: step
      ? { type: 'input_json_delta', partial_json: JSON.stringify(step.input) }
      : { type: 'text_delta', text: 'done' },
  },
  { type: 'content_block_stop', index: 0 },
  { type: 'message_delta', delta: { stop_reason: step ? 'tool_use' : 'end_turn' }, usage: { output_tokens: 1 } },
  { type: 'message_stop' },
];

const responses: Turn = (step, id) => [
  { type: 'response.created', response: { id } },
  {
    type: 'response.output_item.done',
    item: step
      ? { type: 'function_call', call_id: id, name: step.tool, arguments: JSON.stringify(step.input) }
      : { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: 'done' }] },
  },
  { type: 'response.completed', response: { id } },
];

const chat: Turn = (step, id) => {
  const call = step && {
    index: 0,
    id,
    type: 'function',
    function: { name: step.tool, arguments: JSON.stringify(step.input) },
  };
  return [
    {
      index: 0,
      delta: { role: 'assistant', ...(call ? { tool_calls: [call] } : { content: 'done' }) },
      finish_reason: null,
    },
    { index: 0, delta: {}, finish_reason: call ? 'tool_calls' : 'stop' },
  ].map((choice) => ({ id, object: 'chat.completion.chunk', created: 1, model: 'm', choices: [choice] }));
};

const gemini: Turn = (step) => {
  const part = step ? { functionCall: { name: step.tool, args: step.input } } : { text: 'done' };
  return [{ candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }] }];
};

const ROUTES: readonly (readonly [RegExp, Turn])[] = [
  [/\/messages(\?|$)/, messages],
  [/\/responses$/, responses],
  [/\/chat\/completions$/, chat],
  [/:streamGenerateContent/, gemini],
];

/** Plays the steps, one to a turn. `heard[n]` is the request that followed step `n`, and so holds its result. */
export async function startModel(steps: readonly Step[]): Promise<{ url: string; heard: string[] }> {
  const heard: string[] = [];
  let turns = 0;
  const server = createServer(async (request, response) => {
    const body = await text(request);
    const turn = ROUTES.find(([route]) => route.test(request.url ?? ''))?.[1];
    if (!turn) {
      response.writeHead(404).end('{}');
      return;
    }
    // Requests for a title or a summary offer no tools.
    const isAgent = body.includes(`"name":"${steps[0]?.tool}"`);
    if (isAgent && turns > 0) heard.push(body);
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const event of turn(isAgent ? steps[turns++] : undefined, `call_${turns}`)) {
      response.write(`${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`);
    }
    response.end(turn === chat ? 'data: [DONE]\n\n' : '');
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, heard };
}
