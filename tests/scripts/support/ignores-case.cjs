// Preloaded to read the disk as macOS does: a name opens in any case, and a real path keeps the case it was given in.
const fs = require("node:fs");
const path = require("node:path");

const real = { ...fs };

function onDisk(file) {
  if (typeof file !== "string" || real.existsSync(file)) return file;
  const [folder, name] = [onDisk(path.dirname(file)), path.basename(file)];
  const names = real.existsSync(`${folder}/.`) ? real.readdirSync(folder) : [];
  return path.join(folder, names.find((other) => other.toLowerCase() === name.toLowerCase()) ?? name);
}

for (const name of ["lstatSync", "statSync", "readdirSync", "readFileSync"]) {
  fs[name] = (file, ...rest) => real[name](onDisk(file), ...rest);
}
fs.realpathSync = (file) => {
  const found = real.realpathSync.native(onDisk(file));
  return found.toLowerCase() === path.resolve(file).toLowerCase() ? path.resolve(file) : found;
};
fs.realpathSync.native = fs.realpathSync;
