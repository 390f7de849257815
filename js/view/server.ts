// The live page's server. It carries questions to the core, which alone decides what is told.

import { randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import http from "node:http";
import type { AddressInfo } from "node:net";
import { Watcher } from "./watcher.ts";

/** Takes a question as JSON, and gives the answer. Its `watch` field names the folders that it depends on. */
export type Ask = (question: string) => Promise<object>;

const LOOPBACK = "127.0.0.1";
const BODY_LIMIT = 1 << 20;
const HEADERS = {
  "Cache-Control": "no-store",
  "Content-Security-Policy": "frame-ancestors 'none'",
  "Cross-Origin-Resource-Policy": "same-origin",
  "Referrer-Policy": "same-origin",
  "X-Content-Type-Options": "nosniff",
};

/** Gives the page's address. */
export async function serve(page: string, port: number, ask: Ask): Promise<string> {
  const token = randomBytes(16).toString("hex");
  const listeners = new Set<http.ServerResponse>();
  const watcher = new Watcher(() => listeners.forEach((listener) => listener.write("data: changed\n\n")));

  async function respond(request: http.IncomingMessage, response: http.ServerResponse): Promise<unknown> {
    const start = (status: number, type: string) =>
      response.writeHead(status, { ...HEADERS, "Content-Type": `${type}; charset=utf-8` });
    const refuse = (status: number, why: string) => start(status, "text/plain").end(`${why}\n`);
    const [, given = "", ...rest] = (request.url ?? "").split("/");
    if (!isFromOwnPage(request)) return refuse(403, "This server answers only its own page.");
    if (!isSame(given, token)) return refuse(403, "Open the whole address that `plankeep view` printed.");
    switch (`${request.method} /${rest.join("/")}`) {
      case "GET /":
        if (rest.length === 0) return response.writeHead(308, { ...HEADERS, Location: `/${token}/` }).end();
        return start(200, "text/html").end(page);
      case "GET /changes":
        listeners.add(response.on("close", () => listeners.delete(response)));
        return start(200, "text/event-stream").write("data: changed\n\n");
      case "POST /ask": {
        const question = await bodyOf(request);
        if (question === undefined) return refuse(413, "That is too much text for one comment.");
        const { watch = [], ...answer } = (await ask(question)) as { watch?: string[] };
        start(200, "application/json").end(JSON.stringify(answer));
        return watcher.follow(watch);
      }
      default:
        return refuse(404, "There is nothing here.");
    }
  }

  const server = http.createServer((request, response) => respond(request, response).catch(() => response.destroy()));
  await once(server.listen(port, LOOPBACK), "listening");
  return `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/${token}/`;
}

/** Host stops a site whose name was pointed at this machine, and Origin any other site. A tunnel may change the port. */
function isFromOwnPage({ headers: { host = "", origin }, method }: http.IncomingMessage): boolean {
  const isLocal = [LOOPBACK, "localhost"].includes(host.replace(/:\d+$/, ""));
  return isLocal && (origin === undefined ? method === "GET" : origin === `http://${host}`);
}

function isSame(given: string, token: string): boolean {
  const [a, b] = [Buffer.from(given), Buffer.from(token)];
  return a.length === b.length && timingSafeEqual(a, b);
}

async function bodyOf(request: http.IncomingMessage): Promise<string | undefined> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size <= BODY_LIMIT) chunks.push(chunk);
  }
  return size <= BODY_LIMIT ? Buffer.concat(chunks).toString() : undefined;
}
