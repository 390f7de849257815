// js/library/node.ts
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";

// build/wasm/plankeep.js
var Answer = class _Answer {
  static __wrap(ptr) {
    const obj = Object.create(_Answer.prototype);
    obj.__wbg_ptr = ptr;
    AnswerFinalization.register(obj, obj.__wbg_ptr, obj);
    return obj;
  }
  __destroy_into_raw() {
    const ptr = this.__wbg_ptr;
    this.__wbg_ptr = 0;
    AnswerFinalization.unregister(this);
    return ptr;
  }
  free() {
    const ptr = this.__destroy_into_raw();
    wasm.__wbg_answer_free(ptr, 0);
  }
  /**
   * @returns {Answer}
   */
  static absent() {
    const ret = wasm.answer_absent();
    return _Answer.__wrap(ret);
  }
  /**
   * @param {number | null | undefined} code
   * @param {boolean} timed_out
   * @param {Uint8Array | number[]} tail
   * @param {boolean} saw
   * @returns {Answer}
   */
  static checked(code, timed_out, tail, saw) {
    const val2 = +(isLikeNone(code) ? Number.MAX_SAFE_INTEGER : code >> 0);
    const val3 = +timed_out;
    const val4 = +saw;
    const ptr0 = passArray8ToWasm0(tail, wasm.__wbindgen_malloc);
    const len0 = WASM_VECTOR_LEN;
    const ret = wasm.answer_checked(val2, val3, ptr0, len0, val4);
    return _Answer.__wrap(ret);
  }
  /**
   * Each entry is its kind's letter, then its name.
   * @param {string} entries
   * @param {string | null} [real]
   * @returns {Answer}
   */
  static dir(entries, real) {
    let ptr0, len0, ptr1, len1;
    try {
      ptr0 = passStringToWasm0(entries, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
      len0 = WASM_VECTOR_LEN;
      ptr1 = isLikeNone(real) ? 0 : passStringToWasm0(real, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
      len1 = WASM_VECTOR_LEN;
    } catch (e) {
      if (ptr1) {
        wasm.__wbindgen_free(ptr1, len1 * 1, 1);
      }
      if (ptr0) {
        wasm.__wbindgen_free(ptr0, len0 * 1, 1);
      }
      throw e;
    }
    const ret = wasm.answer_dir(ptr0, len0, ptr1, len1);
    return _Answer.__wrap(ret);
  }
  /**
   * @param {number | null | undefined} code
   * @param {boolean} timed_out
   * @param {Uint8Array | number[]} stdout
   * @param {Uint8Array | number[]} stderr
   * @returns {Answer}
   */
  static exited(code, timed_out, stdout, stderr) {
    const val3 = +(isLikeNone(code) ? Number.MAX_SAFE_INTEGER : code >> 0);
    const val4 = +timed_out;
    let ptr0, len0, ptr1, len1;
    try {
      ptr0 = passArray8ToWasm0(stdout, wasm.__wbindgen_malloc);
      len0 = WASM_VECTOR_LEN;
      ptr1 = passArray8ToWasm0(stderr, wasm.__wbindgen_malloc);
      len1 = WASM_VECTOR_LEN;
    } catch (e) {
      if (ptr1) {
        wasm.__wbindgen_free(ptr1, len1 * 1, 1);
      }
      if (ptr0) {
        wasm.__wbindgen_free(ptr0, len0 * 1, 1);
      }
      throw e;
    }
    const ret = wasm.answer_exited(val3, val4, ptr0, len0, ptr1, len1);
    return _Answer.__wrap(ret);
  }
  /**
   * @param {Uint8Array | number[]} bytes
   * @param {string | null} [real]
   * @returns {Answer}
   */
  static file(bytes, real) {
    let ptr0, len0, ptr1, len1;
    try {
      ptr0 = passArray8ToWasm0(bytes, wasm.__wbindgen_malloc);
      len0 = WASM_VECTOR_LEN;
      ptr1 = isLikeNone(real) ? 0 : passStringToWasm0(real, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
      len1 = WASM_VECTOR_LEN;
    } catch (e) {
      if (ptr1) {
        wasm.__wbindgen_free(ptr1, len1 * 1, 1);
      }
      if (ptr0) {
        wasm.__wbindgen_free(ptr0, len0 * 1, 1);
      }
      throw e;
    }
    const ret = wasm.answer_file(ptr0, len0, ptr1, len1);
    return _Answer.__wrap(ret);
  }
  /**
   * @param {string} paths
   * @returns {Answer}
   */
  static paths(paths) {
    const ptr0 = passStringToWasm0(paths, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
    const len0 = WASM_VECTOR_LEN;
    const ret = wasm.answer_paths(ptr0, len0);
    return _Answer.__wrap(ret);
  }
  /**
   * @returns {Answer}
   */
  static running() {
    const ret = wasm.answer_running();
    return _Answer.__wrap(ret);
  }
  /**
   * @returns {Answer}
   */
  static settled() {
    const ret = wasm.answer_settled();
    return _Answer.__wrap(ret);
  }
  /**
   * `kind` is `f` for a file, `d` for a folder, and `o` for anything else.
   * @param {string} kind
   * @param {string | null} [real]
   * @returns {Answer}
   */
  static stat(kind, real) {
    let ptr0, len0, ptr1, len1;
    try {
      ptr0 = passStringToWasm0(kind, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
      len0 = WASM_VECTOR_LEN;
      ptr1 = isLikeNone(real) ? 0 : passStringToWasm0(real, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
      len1 = WASM_VECTOR_LEN;
    } catch (e) {
      if (ptr1) {
        wasm.__wbindgen_free(ptr1, len1 * 1, 1);
      }
      if (ptr0) {
        wasm.__wbindgen_free(ptr0, len0 * 1, 1);
      }
      throw e;
    }
    const ret = wasm.answer_stat(ptr0, len0, ptr1, len1);
    return _Answer.__wrap(ret);
  }
  /**
   * @param {string} text
   * @returns {Answer}
   */
  static text(text) {
    const ptr0 = passStringToWasm0(text, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
    const len0 = WASM_VECTOR_LEN;
    const ret = wasm.answer_text(ptr0, len0);
    return _Answer.__wrap(ret);
  }
  /**
   * @returns {Answer}
   */
  static tooLarge() {
    const ret = wasm.answer_tooLarge();
    return _Answer.__wrap(ret);
  }
  /**
   * @param {string} code
   * @returns {Answer}
   */
  static unreadable(code) {
    const ptr0 = passStringToWasm0(code, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
    const len0 = WASM_VECTOR_LEN;
    const ret = wasm.answer_unreadable(ptr0, len0);
    return _Answer.__wrap(ret);
  }
};
if (Symbol.dispose) Answer.prototype[Symbol.dispose] = Answer.prototype.free;
var Session = class {
  __destroy_into_raw() {
    const ptr = this.__wbg_ptr;
    this.__wbg_ptr = 0;
    SessionFinalization.unregister(this);
    return ptr;
  }
  free() {
    const ptr = this.__destroy_into_raw();
    wasm.__wbg_session_free(ptr, 0);
  }
  /**
   * Answers the query at this position of the last `need`.
   * @param {number} position
   * @param {Answer} answer
   */
  answer(position, answer) {
    const val2 = +position;
    _assertClass(answer, Answer);
    var ptr0 = answer.__destroy_into_raw();
    wasm.session_answer(this.__wbg_ptr, val2, ptr0);
  }
  /**
   * Drops what was read, since the world has changed.
   */
  forget() {
    wasm.session_forget(this.__wbg_ptr);
  }
  /**
   * `now` is in milliseconds since 1970. Without it or `seed`, the whole module uses the host's.
   * @param {Program} program
   * @param {string} args
   * @param {string} cwd
   * @param {string} invocation
   * @param {boolean} windows
   * @param {number | null} [seed]
   * @param {number | null} [now]
   */
  constructor(program, args, cwd, invocation, windows, seed, now) {
    const val5 = +windows;
    const val6 = +(isLikeNone(seed) ? 0 : seed);
    const val7 = +(isLikeNone(now) ? 0 : now);
    let ptr0, len0, ptr1, len1, ptr2, len2, ptr3, len3;
    try {
      ptr0 = passStringToWasm0(program, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
      len0 = WASM_VECTOR_LEN;
      ptr1 = passStringToWasm0(args, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
      len1 = WASM_VECTOR_LEN;
      ptr2 = passStringToWasm0(cwd, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
      len2 = WASM_VECTOR_LEN;
      ptr3 = passStringToWasm0(invocation, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
      len3 = WASM_VECTOR_LEN;
    } catch (e) {
      if (ptr3) {
        wasm.__wbindgen_free(ptr3, len3 * 1, 1);
      }
      if (ptr2) {
        wasm.__wbindgen_free(ptr2, len2 * 1, 1);
      }
      if (ptr1) {
        wasm.__wbindgen_free(ptr1, len1 * 1, 1);
      }
      if (ptr0) {
        wasm.__wbindgen_free(ptr0, len0 * 1, 1);
      }
      throw e;
    }
    const ret = wasm.session_new(ptr0, len0, ptr1, len1, ptr2, len2, ptr3, len3, val5, !isLikeNone(seed), val6, !isLikeNone(now), val7);
    this.__wbg_ptr = ret;
    SessionFinalization.register(this, this.__wbg_ptr, this);
    return this;
  }
  /**
   * @param {string} resume
   * @param {Answer} result
   * @param {number} now
   */
  resume(resume, result, now) {
    const val3 = +now;
    let ptr0, len0, ptr1;
    try {
      ptr0 = passStringToWasm0(resume, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
      len0 = WASM_VECTOR_LEN;
      _assertClass(result, Answer);
      ptr1 = result.__destroy_into_raw();
    } catch (e) {
      if (ptr1) wasm.__wbg_answer_free(ptr1, 1);
      if (ptr0) {
        wasm.__wbindgen_free(ptr0, len0 * 1, 1);
      }
      throw e;
    }
    wasm.session_resume(this.__wbg_ptr, ptr0, len0, ptr1, val3);
  }
};
if (Symbol.dispose) Session.prototype[Symbol.dispose] = Session.prototype.free;
function addFile(session, path2, bytes) {
  _assertClass(session, Session);
  let ptr0, len0, ptr1, len1;
  try {
    ptr0 = passStringToWasm0(path2, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
    len0 = WASM_VECTOR_LEN;
    ptr1 = passArray8ToWasm0(bytes, wasm.__wbindgen_malloc);
    len1 = WASM_VECTOR_LEN;
  } catch (e) {
    if (ptr1) {
      wasm.__wbindgen_free(ptr1, len1 * 1, 1);
    }
    if (ptr0) {
      wasm.__wbindgen_free(ptr0, len0 * 1, 1);
    }
    throw e;
  }
  wasm.addFile(session.__wbg_ptr, ptr0, len0, ptr1, len1);
}
function complete(session) {
  _assertClass(session, Session);
  wasm.complete(session.__wbg_ptr);
}
function giveInput(session, input) {
  _assertClass(session, Session);
  _assertClass(input, Answer);
  var ptr0 = input.__destroy_into_raw();
  wasm.giveInput(session.__wbg_ptr, ptr0);
}
function run(session) {
  _assertClass(session, Session);
  const ret = wasm.run(session.__wbg_ptr);
  var v1 = getArrayU8FromWasm0(ret[0], ret[1]).slice();
  wasm.__wbindgen_free(ret[0], ret[1] * 1, 1);
  return v1;
}
function __wbg_get_imports() {
  const import0 = {
    __proto__: null,
    __wbg___wbindgen_throw_5fdf39e2e70b75b3: function(arg0, arg1) {
      throw new Error(getStringFromWasm0(arg0, arg1));
    },
    __wbg_getRandomValues_2dd18d196cda08aa: function() {
      return handleError(function(arg0, arg1) {
        globalThis.crypto.getRandomValues(getArrayU8FromWasm0(arg0, arg1));
      }, arguments);
    },
    __wbg_now_a59dd7a18b7754ac: function() {
      const ret = Date.now();
      return ret;
    },
    __wbindgen_init_externref_table: function() {
      const table = wasm.__wbindgen_externrefs;
      table.set(0, void 0);
      table.set(1024, void 0);
      table.set(1025, null);
      table.set(1026, true);
      table.set(1027, false);
    }
  };
  return {
    __proto__: null,
    "./plankeep_bg.js": import0
  };
}
var AnswerFinalization = typeof FinalizationRegistry === "undefined" ? { register: () => {
}, unregister: () => {
} } : new FinalizationRegistry((ptr) => wasm.__wbg_answer_free(ptr, 1));
var SessionFinalization = typeof FinalizationRegistry === "undefined" ? { register: () => {
}, unregister: () => {
} } : new FinalizationRegistry((ptr) => wasm.__wbg_session_free(ptr, 1));
function addToExternrefTable0(obj) {
  const idx = wasm.__externref_table_alloc();
  wasm.__wbindgen_externrefs.set(idx, obj);
  return idx;
}
function _assertClass(instance, klass) {
  if (!(instance instanceof klass)) {
    throw new Error(`expected instance of ${klass.name}`);
  }
}
function getArrayU8FromWasm0(ptr, len) {
  ptr = ptr >>> 0;
  return getUint8ArrayMemory0().subarray(ptr / 1, ptr / 1 + len);
}
function getStringFromWasm0(ptr, len) {
  ptr = ptr >>> 0;
  if (len <= 12) {
    const mem = getUint8ArrayMemory0();
    const end = ptr + len;
    let str = "";
    let i = ptr;
    for (; i + 4 <= end; i += 4) {
      const a = mem[i], b = mem[i + 1], c = mem[i + 2], d = mem[i + 3];
      if ((a | b | c | d) > 127) break;
      str += String.fromCharCode(a, b, c, d);
    }
    for (; i < end; i++) {
      if (mem[i] > 127) break;
      str += String.fromCharCode(mem[i]);
    }
    if (i === end) return str;
  }
  return decodeText(getUint8ArrayMemory0().subarray(ptr, ptr + len));
}
var cachedUint8ArrayMemory0 = null;
function getUint8ArrayMemory0() {
  if (cachedUint8ArrayMemory0 === null || cachedUint8ArrayMemory0.byteLength === 0) {
    cachedUint8ArrayMemory0 = new Uint8Array(wasm.memory.buffer);
  }
  return cachedUint8ArrayMemory0;
}
function handleError(f, args) {
  try {
    return f.apply(this, args);
  } catch (e) {
    const idx = addToExternrefTable0(e);
    wasm.__wbindgen_exn_store(idx);
    return null;
  }
}
function isLikeNone(x) {
  return x === void 0 || x === null;
}
function passArray8ToWasm0(arg, malloc) {
  const ptr = malloc(arg.length * 1, 1) >>> 0;
  getUint8ArrayMemory0().set(arg, ptr / 1);
  WASM_VECTOR_LEN = arg.length;
  return ptr;
}
function passStringToWasm0(arg, malloc, realloc) {
  if (realloc === void 0) {
    const buf = cachedTextEncoder.encode(arg);
    const ptr2 = malloc(buf.length, 1) >>> 0;
    getUint8ArrayMemory0().subarray(ptr2, ptr2 + buf.length).set(buf);
    WASM_VECTOR_LEN = buf.length;
    return ptr2;
  }
  let len = arg.length;
  let ptr = malloc(len, 1) >>> 0;
  const mem = getUint8ArrayMemory0();
  let offset = 0;
  for (; offset < len; offset++) {
    const code = arg.charCodeAt(offset);
    if (code > 127) break;
    mem[ptr + offset] = code;
  }
  if (offset !== len) {
    if (offset !== 0) {
      arg = arg.slice(offset);
    }
    ptr = realloc(ptr, len, len = offset + arg.length * 3, 1) >>> 0;
    const view = getUint8ArrayMemory0().subarray(ptr + offset, ptr + len);
    const ret = cachedTextEncoder.encodeInto(arg, view);
    offset += ret.written;
    ptr = realloc(ptr, len, offset, 1) >>> 0;
  }
  WASM_VECTOR_LEN = offset;
  return ptr;
}
var cachedTextDecoder = new TextDecoder("utf-8", { ignoreBOM: true });
cachedTextDecoder.decode();
var MAX_SAFARI_DECODE_BYTES = 2146435072;
var numBytesDecoded = 0;
function decodeText(bytes) {
  numBytesDecoded += bytes.length;
  if (numBytesDecoded >= MAX_SAFARI_DECODE_BYTES) {
    cachedTextDecoder = new TextDecoder("utf-8", { ignoreBOM: true });
    cachedTextDecoder.decode();
    numBytesDecoded = bytes.length;
  }
  return cachedTextDecoder.decode(bytes);
}
var cachedTextEncoder = new TextEncoder();
if (!("encodeInto" in cachedTextEncoder)) {
  cachedTextEncoder.encodeInto = function(arg, view) {
    const buf = cachedTextEncoder.encode(arg);
    view.set(buf);
    return {
      read: arg.length,
      written: buf.length
    };
  };
}
var WASM_VECTOR_LEN = 0;
var wasmModule;
var wasmInstance;
var wasm;
function __wbg_finalize_init(instance, module) {
  wasmInstance = instance;
  wasm = instance.exports;
  wasmModule = module;
  cachedUint8ArrayMemory0 = null;
  wasm.__wbindgen_start();
  return wasm;
}
async function __wbg_load(module, imports) {
  if (typeof Response === "function" && module instanceof Response) {
    if (!module.ok) {
      throw new Error(`failed to fetch Wasm: ${module.status} ${module.statusText} fetching '${module.url}'`);
    }
    if (typeof WebAssembly.instantiateStreaming === "function") {
      try {
        return await WebAssembly.instantiateStreaming(module, imports);
      } catch (e) {
        const validResponse = expectedResponseType(module.type);
        if (validResponse && module.headers.get("Content-Type") !== "application/wasm") {
          console.warn("`WebAssembly.instantiateStreaming` failed because your server does not serve Wasm with `application/wasm` MIME type. Falling back to `WebAssembly.instantiate` which is slower. Original error:\n", e);
        } else {
          throw e;
        }
      }
    }
    const bytes = await module.arrayBuffer();
    return await WebAssembly.instantiate(bytes, imports);
  } else {
    const instance = await WebAssembly.instantiate(module, imports);
    if (instance instanceof WebAssembly.Instance) {
      return { instance, module };
    } else {
      return instance;
    }
  }
  function expectedResponseType(type) {
    switch (type) {
      case "basic":
      case "cors":
      case "default":
        return true;
    }
    return false;
  }
}
var __wbg_init_promise;
async function __wbg_init(module_or_path) {
  if (wasm !== void 0) return wasm;
  if (__wbg_init_promise === void 0) {
    __wbg_init_promise = __wbg_init_once(module_or_path);
    __wbg_init_promise.catch(() => {
      __wbg_init_promise = void 0;
    });
  }
  return __wbg_init_promise;
}
async function __wbg_init_once(module_or_path) {
  if (module_or_path !== void 0) {
    if (Object.getPrototypeOf(module_or_path) === Object.prototype) {
      ({ module_or_path } = module_or_path);
    } else {
      console.warn("using deprecated parameters for the initialization function; pass a single object instead");
    }
  }
  const imports = __wbg_get_imports();
  if (typeof module_or_path === "string" || typeof Request === "function" && module_or_path instanceof Request || typeof URL === "function" && module_or_path instanceof URL) {
    module_or_path = fetch(module_or_path);
  }
  const { instance, module } = await __wbg_load(await module_or_path, imports);
  return __wbg_finalize_init(instance, module);
}

// js/response.ts
var decoder = new TextDecoder();
function runCore(session) {
  const bytes = run(session);
  const end = bytes.indexOf(0);
  if (end < 0) return JSON.parse(decoder.decode(bytes));
  const contents = bytes.subarray(end);
  const withContents = (_, value) => value?.aside ? contents.subarray(...value.aside) : value;
  return JSON.parse(decoder.decode(bytes.subarray(0, end)), withContents);
}

// js/library/project.ts
var Project = class {
  #runner;
  constructor(runner) {
    this.#runner = runner;
  }
  /** Runs any command, given its arguments. `input` is what an argument of `-` stands for. */
  async run(args, { input = "" } = {}) {
    if (args.some((word) => typeof word !== "string" || word.includes("\0"))) {
      return failed("usage", "each argument must be a string with no NUL", "Correct the arguments.");
    }
    const [name = "help", ...rest] = args;
    const { stdout, stderr } = await this.#runner("plankeep", [name, "--json", ...rest], input);
    const { ok, error, ...reply } = JSON.parse(stdout);
    if (ok) return { ok, value: reply };
    const message = [reply.message, error?.message ?? stderr].filter(Boolean).join("\n");
    return failed(error?.kind ?? "refused", message, error?.hint ?? "The message says how to go on.");
  }
  /** Where a plan stands, and the next command. */
  status({ plan } = {}) {
    return this.#call("status", plan);
  }
  /** All that a plan's files say, as the viewer shows it. */
  parse({ plan } = {}) {
    return this.#call("parse", plan);
  }
  /** An invalid plan is a good result that has errors. */
  validate({ plan } = {}) {
    return this.#call("validate", plan);
  }
  /** Merges an iterative plan's findings and decisions into the shared files, and gives those that changed. */
  consolidate({ plan } = {}) {
    return this.#call("consolidate", plan);
  }
  /** Moves to another state, if its guard allows. */
  transition(state, { plan, why, confidence } = {}) {
    const given = Object.entries({ plan, message: why, confidence }).filter(([, value]) => value !== void 0);
    return this.run(["go", state, ...given.map(([name, value]) => `--${name}=${value}`)]);
  }
  async #call(name, plan = "") {
    return JSON.parse((await this.#runner("library", [name, plan], "")).stdout);
  }
};
function failed(kind, message, hint) {
  return { ok: false, error: { kind, message, hint } };
}
function failureOutput(kind, message, hint) {
  return { stdout: JSON.stringify(failed(kind, message, hint)), stderr: "", code: 1 };
}

// js/library/memory.ts
var ROOT = "/project";
var MemoryProject = class extends Project {
  /** Every file, as the last command left it. */
  files;
  constructor(given, options) {
    const files = /* @__PURE__ */ new Map();
    super(async (program, args, input) => runOn(files, program, args, input, options));
    this.files = files;
    for (const [path2, contents] of given instanceof Map ? given : Object.entries(given)) this.write(path2, contents);
  }
  read(path2) {
    const bytes = this.files.get(path2);
    return bytes && new TextDecoder().decode(bytes);
  }
  write(path2, contents) {
    if (path2.split("/").some((part) => ["", ".", ".."].includes(part))) {
      throw new TypeError(`"${path2}" is not a plain path from the project's root, such as plans/LESSONS.md`);
    }
    this.files.set(path2, typeof contents === "string" ? new TextEncoder().encode(contents) : contents);
  }
};
function runOn(files, program, args, input, { now, random }) {
  const words = args.map((word) => `${word}\0`).join("");
  const session = new Session(program, words, ROOT, "", false, random?.(), now?.().getTime());
  try {
    complete(session);
    giveInput(session, Answer.file(new TextEncoder().encode(input)));
    for (const [path2, bytes] of files) addFile(session, `${ROOT}/${path2}`, bytes);
    const response = runCore(session);
    if (response.kind !== "done") {
      const hint = "Give --observed in place of a check, or use `openFolder` from plankeep/node.";
      return failureOutput("refused", "a project in memory cannot start a program", hint);
    }
    for (const change of response.changes) apply(files, change);
    return response.output;
  } catch (error) {
    return failureOutput("bug", String(error), "Nothing was changed. Please report it.");
  } finally {
    session.free();
  }
}
function apply(files, change) {
  const relative = (absolute) => absolute.slice(ROOT.length + 1);
  const path2 = relative(change.path);
  if (change.kind === "write") files.set(path2, change.bytes.slice());
  if (change.kind === "remove") files.delete(path2);
  if (change.kind === "append") {
    const before = files.get(path2) ?? new Uint8Array();
    const after = new Uint8Array(before.length + change.bytes.length);
    after.set(before);
    after.set(change.bytes, before.length);
    files.set(path2, after);
  }
  if (change.kind === "move") {
    for (const [name, bytes] of [...files].filter(([other]) => `${other}/`.startsWith(`${path2}/`))) {
      files.delete(name);
      files.set(relative(change.to) + name.slice(path2.length), bytes);
    }
  }
}

// js/library/index.ts
var loading;
async function inMemory(files = {}, options = {}) {
  loading ??= __wbg_init({ module_or_path: options.wasm ?? new URL("../plankeep.wasm", import.meta.url) });
  try {
    await loading;
  } catch (error) {
    loading = void 0;
    throw error;
  }
  return new MemoryProject(files, options);
}

// js/library/node.ts
var engine;
async function inMemory2(files = {}, options = {}) {
  const wasm2 = options.wasm ?? (engine ??= fs.readFileSync(new URL("../plankeep.wasm", import.meta.url)));
  return inMemory(files, { ...options, wasm: wasm2 });
}
function openFolder(folder) {
  const { call } = createRequire(import.meta.url)("../plankeep.cjs");
  const absolute = path.resolve(folder);
  return new Project(async (program, args, input) => {
    let cwd;
    try {
      cwd = fs.realpathSync(path.join(absolute, path.sep));
    } catch (error) {
      return failureOutput("unreadable", error.message, "Give the path of a folder that exists.");
    }
    return call(program, args, { cwd, input });
  });
}
export {
  inMemory2 as inMemory,
  openFolder
};
