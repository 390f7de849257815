// The real clients: how each is pointed at the mock, started, and asked by its model to run or write something.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import readline from "node:readline";
import { startMock } from "./mock.mjs";

const KEY = "made-up";
const PLATFORM = `${process.platform}-${process.arch}`;

/** A file of the packages that build.sh has installed. */
export const installed = (file) => path.join(process.env.PLANKEEP_CLIENTS, "node_modules", file);

const CLIENTS = {
  claude: {
    program: [installed(`@anthropic-ai/claude-code-${PLATFORM}/claude`)],
    setUp: (_, url) => ({
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: KEY,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    }),
    args: (prompt) => ["-p", prompt, "--permission-mode", "acceptEdits", "--allowedTools", "Bash"],
    again: (args) => [...args, "--continue"],
    shell: (command) => ({ tool: "Bash", input: { command } }),
    write: (file_path, content) => ({ tool: "Write", input: { file_path, content } }),
  },
  codex: {
    program: [process.execPath, installed("@openai/codex/bin/codex.js")],
    setUp(p, url) {
      const config = `model = "gpt-5.5"\nmodel_provider = "mock"\nmodel_auto_compact_token_limit = 100000
[model_providers.mock]\nname = "mock"\nbase_url = "${url}/v1"\nwire_api = "responses"\nenv_key = "MOCK_KEY"
[projects."${p.root}"]\ntrust_level = "trusted"\n`;
      p.outside.write(".codex/config.toml", config);
      return { MOCK_KEY: KEY };
    },
    args: (prompt) => ["exec", "-s", "workspace-write", prompt],
    again: (args) => [...args.slice(0, -1), "resume", "--last", args.at(-1)],
    shell: (cmd) => ({ tool: "exec_command", input: { cmd, login: false } }),
    write: (file, content) => ({
      tool: "apply_patch",
      input: `*** Begin Patch\n*** Add File: ${file}\n+${content}\n*** End Patch\n`,
    }),
  },
  gemini: {
    program: [process.execPath, installed("@google/gemini-cli/bundle/gemini.js")],
    setUp(p, url) {
      const settings = {
        security: { auth: { selectedType: "gemini-api-key" } },
        privacy: { usageStatisticsEnabled: false },
      };
      p.outside.write(".gemini/settings.json", JSON.stringify(settings));
      p.outside.write(".gemini/trustedFolders.json", JSON.stringify({ [p.root]: "TRUST_FOLDER" }));
      return { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: KEY };
    },
    args: (prompt) => ["-m", "gemini-2.5-flash", "--approval-mode", "yolo", "-p", prompt],
    again: (args) => [...args, "--resume", "latest"],
    shell: (command) => ({ tool: "run_shell_command", input: { command } }),
    write: (file_path, content) => ({ tool: "write_file", input: { file_path, content } }),
  },
  copilot: {
    program: [installed(`@github/copilot-${PLATFORM}/copilot`)],
    setUp: (_, url) => ({
      COPILOT_OFFLINE: "true",
      COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
      COPILOT_PROVIDER_API_KEY: KEY,
      COPILOT_MODEL: "m",
      COPILOT_ALLOW_ALL: "true",
    }),
    args: (prompt) => ["-p", prompt],
    again: (args) => [...args, "--continue"],
    shell: (command) => ({ tool: "bash", input: { command, description: "Run it" } }),
    write: (file, file_text) => ({ tool: "create", input: { path: file, file_text } }),
  },
  opencode: {
    program: [installed(`opencode-${PLATFORM}/bin/opencode`)],
    setUp(p, url) {
      const options = { baseURL: `${url}/v1`, apiKey: KEY };
      const models = { m: { limit: { context: 200_000, output: 1000 } } };
      const provider = { mock: { npm: "@ai-sdk/openai-compatible", options, models } };
      p.outside.write(".config/opencode/opencode.json", JSON.stringify({ model: "mock/m", provider }));
      // It would fetch this package into each of its folders.
      for (const folder of [p.outside.folder(".config/opencode"), p.folder(".opencode")]) {
        for (const file of ["package.json", "package-lock.json"]) {
          folder.write(file, fs.readFileSync(installed(`../${file}`)));
        }
        fs.symlinkSync(installed("."), folder.path("node_modules"));
      }
      return { OPENCODE_DISABLE_MODELS_FETCH: "1", OPENCODE_DISABLE_AUTOUPDATE: "1" };
    },
    args: (prompt) => ["run", prompt],
    again: (args) => [...args, "--continue"],
    shell: (command) => ({ tool: "bash", input: { command, description: "Run it" } }),
    write: (filePath, content) => ({ tool: "write", input: { filePath, content } }),
  },
  pi: {
    program: [process.execPath, installed("@earendil-works/pi-coding-agent/dist/bundle/cli.js")],
    setUp(p, url) {
      const mock = { baseUrl: `${url}/v1`, api: "openai-completions", apiKey: KEY, models: [{ id: "m" }] };
      p.outside.write(".pi/agent/models.json", JSON.stringify({ providers: { mock } }));
      return { PI_OFFLINE: "1" };
    },
    args: (prompt) => ["--provider", "mock", "--model", "m", "--approve", "-p", prompt],
    again: (args) => [...args, "--continue"],
    shell: (command) => ({ tool: "bash", input: { command } }),
    write: (file, content) => ({ tool: "write", input: { path: file, content } }),
  },
};

/** One client in the project `p`, with nothing of this machine's but PATH. */
export async function startClient(t, name, p) {
  assert.deepEqual(Object.keys(os.networkInterfaces()), ["lo"], "Run this through build.sh, which cuts the network.");
  const client = CLIENTS[name];
  const mock = await startMock(t);
  p.outside.mkdir("tmp");
  p.outside.write(".gitconfig", "[user]\nname = Test\nemail = test@example.invalid\n");
  const env = { PATH: process.env.PATH, HOME: p.outside.root, TMPDIR: p.outside.path("tmp"), PWD: p.root };
  Object.assign(env, client.setUp(p, mock.url));
  const [program, ...first] = client.program;
  const start = (args) => spawn(program, [...first, ...args], { cwd: p.root, env, timeout: 180_000 });

  async function run(args, input) {
    const child = start(args);
    let output = "";
    for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (output += text));
    child.stdin.end(input);
    const code = await new Promise((resolve, reject) => child.on("error", reject).on("close", resolve));
    assert.equal(code, 0, output);
    return output;
  }

  return {
    run,
    env,
    shell: client.shell,
    write: (file, content = "x") => client.write(p.path(file), content),

    /** One run in which the model plays `turns`. `again` goes on with the last conversation. */
    async talk(turns, { prompt = "hello", again = false, args = client.args(prompt), input } = {}) {
      const seen = mock.play(turns);
      const output = await run(again ? client.again(args) : args, input);
      return { ...seen, output, last: seen.requests.at(-1) };
    },

    /** One run of `plankeep`, which finds this client by its name before any other, while the model plays `turns`. */
    async unattended(turns, ...args) {
      const launcher = `process.exitCode = require("node:child_process").spawnSync(${JSON.stringify(program)},
        [...${JSON.stringify(first)}, ...process.argv.slice(2)], { stdio: "inherit" }).status ?? 1;`;
      p.outside.write(`bin/${name}`, `#!${process.execPath}\n${launcher}`);
      fs.chmodSync(p.outside.path(`bin/${name}`), 0o755);
      const seen = mock.play(turns);
      const script = path.join(p.options.skill, "scripts/plankeep.cjs");
      const PATH = [p.outside.path("bin"), env.PATH].join(path.delimiter);
      const child = spawn(process.execPath, [script, ...args], {
        cwd: p.root,
        env: { ...env, PATH },
        timeout: 600_000,
      });
      const printed = { stdout: "", stderr: "" };
      for (const stream of ["stdout", "stderr"]) child[stream].on("data", (text) => (printed[stream] += text));
      const code = await new Promise((resolve, reject) => child.on("error", reject).on("close", resolve));
      return { ...seen, ...printed, code };
    },

    /** Stores the approval that a user gives with /hooks. Codex itself says what to store. */
    async approveHooks() {
      if (name !== "codex") return;
      const server = start(["app-server"]);
      const closed = new Promise((resolve) => server.on("close", resolve));
      const send = (message) => server.stdin.write(`${JSON.stringify(message)}\n`);
      send({ id: 1, method: "initialize", params: { clientInfo: { name: "test", version: "1" } } });
      for await (const line of readline.createInterface({ input: server.stdout })) {
        const { id, result } = JSON.parse(line);
        if (id === 1) send({ id: 2, method: "hooks/list", params: { cwds: [p.root] } });
        if (id !== 2) continue;
        for (const { key, currentHash } of result.data[0].hooks) {
          // A plugin's hook is approved together with the plugin's files.
          const [hash, content] = currentHash.split("/");
          const fields = `trusted_hash = "${hash}"\n${content ? `trusted_content_hash = "${content}"\n` : ""}`;
          p.outside.append(".codex/config.toml", `[hooks.state."${key}"]\n${fields}`);
        }
        server.stdin.end();
      }
      await closed;
    },
  };
}
