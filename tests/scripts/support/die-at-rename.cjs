// Kills the process straight after its first rename: it then holds the lock, and its change is half made.
const fs = require("node:fs");

const { renameSync } = fs;
fs.renameSync = (...args) => {
  renameSync(...args);
  process.kill(process.pid, "SIGKILL");
};
