// A scripted model on loopback, in the four wire formats. It keeps every request for the tests to read.
import http from "node:http";

/** How clients ask for a summary of the conversation. */
const SUMMARISE = /create a detailed summary|CONTEXT CHECKPOINT COMPACTION/i;

const event = (type, data) => `event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`;
const chunk = (data) => `data: ${JSON.stringify(data)}\n\n`;

function anthropic({ say, tool, input, tokens }, id) {
  const usage = { input_tokens: tokens, output_tokens: 1 };
  const block = tool ? { type: "tool_use", id: `toolu_${id}`, name: tool, input: {} } : { type: "text", text: "" };
  const delta = tool
    ? { type: "input_json_delta", partial_json: JSON.stringify(input) }
    : { type: "text_delta", text: say };
  return [
    event("message_start", { message: { id, type: "message", role: "assistant", model: "m", content: [], usage } }),
    event("content_block_start", { index: 0, content_block: block }),
    event("content_block_delta", { index: 0, delta }),
    event("content_block_stop", { index: 0 }),
    event("message_delta", { delta: { stop_reason: tool ? "tool_use" : "end_turn" }, usage }),
    event("message_stop"),
  ];
}

function responses({ say, tool, input, tokens }, id) {
  const call =
    typeof input === "string"
      ? { type: "custom_tool_call", input }
      : { type: "function_call", arguments: JSON.stringify(input) };
  const text = { type: "message", role: "assistant", id, content: [{ type: "output_text", text: say }] };
  const usage = { input_tokens: tokens, output_tokens: 1, total_tokens: tokens + 1 };
  return [
    event("response.created", { response: { id } }),
    event("response.output_item.done", { item: tool ? { ...call, call_id: id, name: tool } : text }),
    event("response.completed", { response: { id, usage } }),
  ];
}

function gemini({ say, tool, input }) {
  const part = tool ? { functionCall: { name: tool, args: input } } : { text: say };
  return [chunk({ candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }] })];
}

function chat({ say, tool, input, tokens }, id) {
  const call = { index: 0, id, type: "function", function: { name: tool, arguments: JSON.stringify(input) } };
  const head = { id, object: "chat.completion.chunk", created: 1, model: "m" };
  const usage = { prompt_tokens: tokens, completion_tokens: 1, total_tokens: tokens + 1 };
  const delta = { role: "assistant", ...(tool ? { tool_calls: [call] } : { content: say }) };
  return [
    chunk({ ...head, choices: [{ index: 0, delta }] }),
    chunk({ ...head, choices: [{ index: 0, delta: {}, finish_reason: tool ? "tool_calls" : "stop" }], usage }),
    "data: [DONE]\n\n",
  ];
}

const FORMATS = [
  [/\/v1\/messages(\?|$)/, anthropic],
  [/\/v1\/responses$/, responses],
  [/:streamGenerateContent/, gemini],
  [/\/chat\/completions$/, chat],
];

/** Every text in a request, so that a test need not know its shape or escapes. */
const texts = (value) =>
  typeof value === "string" ? [value] : Object.values(value ?? {}).flatMap((part) => texts(part));

/** A turn may be a function of its request. `play` sets the turns that answer the next requests, and returns the lists in which those requests gather. */
export async function startMock(t) {
  let [turns, seen, count] = [[], { requests: [], summaries: [] }, 0];
  const server = http.createServer(async (request, response) => {
    const parts = [];
    for await (const part of request) parts.push(part);
    const format = FORMATS.find(([path]) => path.test(request.url))?.[1];
    if (!format) return response.writeHead(404).end("{}");
    const body = JSON.parse(Buffer.concat(parts));
    const text = texts(body).join("\n");
    const isAside = !body.tools?.length || SUMMARISE.test(texts((body.messages ?? body.input)?.slice(-2)).join());
    (isAside ? seen.summaries : seen.requests).push(text);
    const scripted = isAside ? { say: "<summary>Some work was done.</summary>" } : (turns.shift() ?? { say: "Done." });
    const turn = typeof scripted === "function" ? scripted(text) : scripted;
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(format({ tokens: 10, ...turn }, `id${++count}`).join(""));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  t.after(() => server.close().closeAllConnections());
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    play(script) {
      [turns, seen] = [[...script], { requests: [], summaries: [] }];
      return seen;
    },
  };
}
