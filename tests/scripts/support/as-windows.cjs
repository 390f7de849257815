// Preloaded to take the shim and the core down their Windows branches. Node's own modules are loaded first, as they are.
require("node:child_process");
Object.defineProperty(process, "platform", { value: "win32" });
