"use strict";
var __create = Object.create;
var __defProp = Object.defineProperty;
var __getOwnPropDesc = Object.getOwnPropertyDescriptor;
var __getOwnPropNames = Object.getOwnPropertyNames;
var __getProtoOf = Object.getPrototypeOf;
var __hasOwnProp = Object.prototype.hasOwnProperty;
var __export = (target, all) => {
  for (var name in all)
    __defProp(target, name, { get: all[name], enumerable: true });
};
var __copyProps = (to, from, except, desc) => {
  if (from && typeof from === "object" || typeof from === "function") {
    for (let key of __getOwnPropNames(from))
      if (!__hasOwnProp.call(to, key) && key !== except)
        __defProp(to, key, { get: () => from[key], enumerable: !(desc = __getOwnPropDesc(from, key)) || desc.enumerable });
  }
  return to;
};
var __toESM = (mod, isNodeMode, target) => (target = mod != null ? __create(__getProtoOf(mod)) : {}, __copyProps(
  // If the importer is in node compatibility mode or this is not an ESM
  // file that has been converted to a CommonJS file using a Babel-
  // compatible transform (i.e. "__esModule" has not been set), then set
  // "default" to the CommonJS "module.exports" for node compatibility.
  isNodeMode || !mod || !mod.__esModule ? __defProp(target, "default", { value: mod, enumerable: true }) : target,
  mod
));
var __toCommonJS = (mod) => __copyProps(__defProp({}, "__esModule", { value: true }), mod);

// js/view/main.ts
var main_exports = {};
__export(main_exports, {
  view: () => view
});
module.exports = __toCommonJS(main_exports);
var import_node_child_process = require("node:child_process");
var import_node_fs3 = __toESM(require("node:fs"), 1);

// js/node/system.ts
var import_node_fs = __toESM(require("node:fs"), 1);
var import_node_path = __toESM(require("node:path"), 1);

// js/node/paths.ts
var LOCK = ".lock";
var CLAIM_PREFIX = ".lock.";
var JOURNAL = ".journal";
var TEMP_SUFFIX = ".plankeep-tmp";
function isHousekeeping(name) {
  return name === JOURNAL || name === LOCK || name.startsWith(CLAIM_PREFIX) || name.endsWith(TEMP_SUFFIX);
}

// js/node/system.ts
var MOST_READ = 512 << 20;
function onPath(program) {
  if (process.platform !== "win32" || import_node_path.default.basename(program) !== program) return program;
  const folders = (process.env.PATH ?? "").replaceAll('"', "").split(import_node_path.default.delimiter).filter(import_node_path.default.isAbsolute);
  return folders.map((folder) => import_node_path.default.join(folder, `${import_node_path.default.basename(program, ".exe")}.exe`)).find(import_node_fs.default.existsSync);
}
function replaceFile(file, contents) {
  const temp = `${file}.${process.pid}${TEMP_SUFFIX}`;
  try {
    import_node_fs.default.writeFileSync(temp, contents, { flag: "wx" });
    import_node_fs.default.renameSync(temp, file);
  } catch (error) {
    import_node_fs.default.rmSync(temp, { force: true });
    throw error;
  }
}

// js/view/server.ts
var import_node_crypto = require("node:crypto");
var import_node_events = require("node:events");
var import_node_http = __toESM(require("node:http"), 1);

// js/view/watcher.ts
var import_node_fs2 = __toESM(require("node:fs"), 1);
var GATHER_MS = 60;
var Watcher = class {
  constructor(onChange) {
    this.onChange = onChange;
  }
  onChange;
  folders = /* @__PURE__ */ new Map();
  stamps = /* @__PURE__ */ new Map();
  timer;
  /** Each folder is watched by itself, since Node 18 on Linux cannot watch a tree. */
  follow(folders) {
    for (const folder of folders) {
      const [stats, known] = [statOf(folder), this.folders.get(folder)];
      if (!stats?.isDirectory() || known?.inode === stats.ino) continue;
      this.drop(folder);
      try {
        const watcher = import_node_fs2.default.watch(folder, (_, name) => this.notice(folder, name ?? ""));
        this.folders.set(folder, { inode: stats.ino, watcher: watcher.on("error", () => this.drop(folder)) });
        this.announce();
      } catch (error) {
        console.error(`WARNING: the page will not follow changes in ${folder}: ${error.message}`);
      }
    }
  }
  drop(folder) {
    this.folders.get(folder)?.watcher.close();
    this.folders.delete(folder);
  }
  notice(folder, name) {
    if (isHousekeeping(name)) return;
    const file = `${folder}/${name}`;
    const stats = statOf(file);
    if (!stats) {
      this.drop(file);
      this.stamps.delete(file);
      return this.announce();
    }
    const stamp = `${stats.ino} ${stats.isDirectory() ? stats.birthtimeMs : `${stats.mtimeMs} ${stats.size} ${stats.mode}`}`;
    if (this.stamps.get(file) === stamp) return;
    if (stats.isDirectory()) this.drop(file);
    this.stamps.set(file, stamp);
    this.announce();
  }
  announce() {
    if (this.timer) return;
    this.timer = setTimeout(() => {
      this.timer = void 0;
      this.onChange();
    }, GATHER_MS);
  }
};
function statOf(file) {
  try {
    return import_node_fs2.default.statSync(file, { throwIfNoEntry: false });
  } catch {
    return void 0;
  }
}

// js/view/server.ts
var LOOPBACK = "127.0.0.1";
var BODY_LIMIT = 1 << 20;
var HEADERS = {
  "Cache-Control": "no-store",
  "Content-Security-Policy": "frame-ancestors 'none'",
  "Cross-Origin-Resource-Policy": "same-origin",
  "Referrer-Policy": "same-origin",
  "X-Content-Type-Options": "nosniff"
};
async function serve(page2, port, ask) {
  const token = (0, import_node_crypto.randomBytes)(16).toString("hex");
  const listeners = /* @__PURE__ */ new Set();
  const watcher = new Watcher(() => listeners.forEach((listener) => listener.write("data: changed\n\n")));
  async function respond(request, response) {
    const start = (status, type) => response.writeHead(status, { ...HEADERS, "Content-Type": `${type}; charset=utf-8` });
    const refuse = (status, why) => start(status, "text/plain").end(`${why}
`);
    const [, given = "", ...rest] = (request.url ?? "").split("/");
    if (!isFromOwnPage(request)) return refuse(403, "This server answers only its own page.");
    if (!isSame(given, token)) return refuse(403, "Open the whole address that `plankeep view` printed.");
    switch (`${request.method} /${rest.join("/")}`) {
      case "GET /":
        if (rest.length === 0) return response.writeHead(308, { ...HEADERS, Location: `/${token}/` }).end();
        return start(200, "text/html").end(page2);
      case "GET /changes":
        listeners.add(response.on("close", () => listeners.delete(response)));
        return start(200, "text/event-stream").write("data: changed\n\n");
      case "POST /ask": {
        const question = await bodyOf(request);
        if (question === void 0) return refuse(413, "That is too much text for one comment.");
        const { watch = [], ...answer } = await ask(question);
        start(200, "application/json").end(JSON.stringify(answer));
        return watcher.follow(watch);
      }
      default:
        return refuse(404, "There is nothing here.");
    }
  }
  const server = import_node_http.default.createServer((request, response) => respond(request, response).catch(() => response.destroy()));
  await (0, import_node_events.once)(server.listen(port, LOOPBACK), "listening");
  return `http://${LOOPBACK}:${server.address().port}/${token}/`;
}
function isFromOwnPage({ headers: { host = "", origin }, method }) {
  const isLocal = [LOOPBACK, "localhost"].includes(host.replace(/:\d+$/, ""));
  return isLocal && (origin === void 0 ? method === "GET" : origin === `http://${host}`);
}
function isSame(given, token) {
  const [a, b] = [Buffer.from(given), Buffer.from(token)];
  return a.length === b.length && (0, import_node_crypto.timingSafeEqual)(a, b);
}
async function bodyOf(request) {
  const chunks = [];
  let size = 0;
  for await (const chunk of request) {
    size += chunk.length;
    if (size <= BODY_LIMIT) chunks.push(chunk);
  }
  return size <= BODY_LIMIT ? Buffer.concat(chunks).toString() : void 0;
}

// js/view/main.ts
var ENGINE = /(?<=<script id="engine" type="text\/plain">)[^<]*/;
var DATA = /(?<=<script id="data" type="application\/json">)[^<]*/;
function page(json) {
  const template = import_node_fs3.default.readFileSync(`${__dirname}/viewer.html`, "utf8");
  return template.replace(ENGINE, "").replace(DATA, () => json.replaceAll("<", "\\u003c"));
}
async function view(action, engine) {
  if (action.kind === "export") {
    replaceFile(action.path, page(action.data));
    return ["settled"];
  }
  const ask = (question) => engine("page", [question, action.plan, ""], { cwd: action.cwd, input: "" });
  const url = await serve(page('"live"'), action.port, ask);
  console.log(action.announcement.replace("{url}", url));
  if (action.open) openBrowser(url);
  return new Promise(() => {
  });
}
function openBrowser(url) {
  const openers = { darwin: ["open"], win32: ["rundll32", "url.dll,FileProtocolHandler"] };
  const [program = "xdg-open", ...args] = openers[process.platform] ?? [];
  (0, import_node_child_process.spawn)(onPath(program) ?? program, [...args, url], { stdio: "ignore", detached: true }).on("error", () => console.error(`WARNING: cannot start ${program}. Open the address yourself.`)).unref();
}
// Annotate the CommonJS export names for ESM import in node:
0 && (module.exports = {
  view
});
