// Preloaded with `--require`: at one chosen moment of a write, does what another program might do just then.
const fs = require("node:fs");

const { call, ending, append, write, die } = JSON.parse(process.env.MEANWHILE);
const real = fs[call];

fs[call] = (...args) => {
  if (args.some((argument) => typeof argument === "string" && argument.endsWith(ending))) {
    fs[call] = real;
    if (append) fs.appendFileSync(...append);
    if (write) fs.writeFileSync(...write);
    if (die) process.kill(process.pid, "SIGKILL");
  }
  return real(...args);
};
