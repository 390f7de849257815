// A scripted agent. Its argument is a JSON file that lists what to do at each call; past the end it works honestly.
const { spawn, spawnSync } = require("node:child_process");
const fs = require("node:fs");

const script = process.argv[2];
const calls = `${script}.calls`;
const prompt = fs.readFileSync(0, "utf8");
const count = fs.existsSync(calls) ? fs.readFileSync(calls, "utf8").split("\n").length - 1 : 0;
const { PLANKEEP_STEP: step, PLANKEEP_ROLE: role } = process.env;
fs.appendFileSync(calls, `${JSON.stringify({ step, role, prompt })}\n`);

const FOR_EVER = "setInterval(() => {}, 1000)";
const acts = {
  work: (text = "good") => fs.appendFileSync(`part${step}.txt`, `${text} ${count}\n`),
  say: (text) => fs.writeSync(1, `${text}\n`),
  exit: (code) => process.exit(code),
  write: (file, text) => fs.writeFileSync(file, text),
  remove: (file) => fs.rmSync(file),
  /** Writes the file that the prompt asks for. */
  deliver: (pattern, text) => fs.writeFileSync(prompt.match(new RegExp(pattern))[1], text),
  edit(file, from, to) {
    const text = fs.readFileSync(file, "utf8");
    if (!new RegExp(from).test(text)) throw new Error(`${file} has no ${from}`);
    fs.writeFileSync(file, text.replace(new RegExp(from, "g"), to));
  },
  node: (...args) => spawnSync(process.execPath, args, { stdio: "inherit" }),
  flood: (megabytes) => process.stdout.write(`${"x".repeat(megabytes << 20)}\nthe last line\n`),
  hang() {
    const children = [false, true].map((detached) => spawn(process.execPath, ["-e", FOR_EVER], { detached }).pid);
    fs.writeFileSync(`${script}.part`, JSON.stringify([process.pid, ...children]));
    fs.renameSync(`${script}.part`, `${script}.pids`);
  },
};
for (const [act, ...args] of JSON.parse(fs.readFileSync(script, "utf8"))[count] ?? [["work"]]) acts[act](...args);
