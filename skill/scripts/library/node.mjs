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
var Session = class _Session {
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
   * @param {string} path
   * @param {Uint8Array | number[]} bytes
   */
  addFile(path2, bytes) {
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
    wasm.session_addFile(this.__wbg_ptr, ptr0, len0, ptr1, len1);
  }
  /**
   * Answers that query from the files given to `other`, so that a driver need not lay out a batch itself.
   * @param {number} position
   * @param {Session} other
   */
  answerFrom(position, other) {
    const val2 = +position;
    _assertClass(other, _Session);
    var ptr0 = other.__destroy_into_raw();
    wasm.session_answerFrom(this.__wbg_ptr, val2, ptr0);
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
   * Gives the `page` program its question. A field that is `undefined` counts as left out.
   * @param {Question} question
   */
  ask(question) {
    const ret = wasm.session_ask(this.__wbg_ptr, question);
    if (ret[1]) {
      throw takeFromExternrefTable0(ret[0]);
    }
  }
  /**
   * Declares that the files given with `add_file` are all there is, so that one `run` is enough.
   */
  complete() {
    wasm.session_complete(this.__wbg_ptr);
  }
  /**
   * Drops what was read, since the world has changed.
   */
  forget() {
    wasm.session_forget(this.__wbg_ptr);
  }
  /**
   * Stands in for standard input.
   * @param {Answer} input
   */
  giveInput(input) {
    _assertClass(input, Answer);
    var ptr0 = input.__destroy_into_raw();
    wasm.session_giveInput(this.__wbg_ptr, ptr0);
  }
  /**
   * `now` is in milliseconds since 1970. Without it or `seed`, the JavaScript host's clock or randomness is used.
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
   * Gives the result of the last `act`, for the next round to go on from.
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
  /**
   * Runs one round. Returns the response as JSON, followed by a NUL and the contents of the files that it writes,
   * if any. `js/response.ts` decodes it.
   * @returns {Uint8Array}
   */
  run() {
    const ret = wasm.session_run(this.__wbg_ptr);
    var v1 = getArrayU8FromWasm0(ret[0], ret[1]).slice();
    wasm.__wbindgen_free(ret[0], ret[1] * 1, 1);
    return v1;
  }
  /**
   * What the `library` or `page` program returned when it was done, and null for any other program.
   * @returns {unknown}
   */
  takeValue() {
    const ret = wasm.session_takeValue(this.__wbg_ptr);
    if (ret[2]) {
      throw takeFromExternrefTable0(ret[1]);
    }
    return takeFromExternrefTable0(ret[0]);
  }
};
if (Symbol.dispose) Session.prototype[Symbol.dispose] = Session.prototype.free;
function logPanics() {
  wasm.logPanics();
}
function takePanic() {
  const ret = wasm.takePanic();
  let v1;
  if (ret[0] !== 0) {
    v1 = getStringFromWasm0(ret[0], ret[1]);
    wasm.__wbindgen_free(ret[0], ret[1] * 1, 1);
  }
  return v1;
}
function __wbg_get_imports() {
  const import0 = {
    __proto__: null,
    __wbg_Error_02b8ce375795f720: function(arg0, arg1) {
      const ret = Error(getStringFromWasm0(arg0, arg1));
      return ret;
    },
    __wbg___wbindgen_bigint_get_as_i64_7b5a0b7aef57e519: function(arg0, arg1) {
      const v = arg1;
      const ret = typeof v === "bigint" ? v : void 0;
      getDataViewMemory0().setBigInt64((arg0 >>> 0) + 8 * 1, isLikeNone(ret) ? BigInt(0) : ret, true);
      getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, !isLikeNone(ret), true);
    },
    __wbg___wbindgen_boolean_get_7667a6a5929bff55: function(arg0) {
      const v = arg0;
      const ret = typeof v === "boolean" ? v : void 0;
      return isLikeNone(ret) ? 16777215 : ret ? 1 : 0;
    },
    __wbg___wbindgen_debug_string_ad5ded44070a42e5: function(arg0, arg1) {
      const ret = debugString(arg1);
      const ptr1 = passStringToWasm0(ret, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
      const len1 = WASM_VECTOR_LEN;
      getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 1, len1, true);
      getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, ptr1, true);
    },
    __wbg___wbindgen_in_0106b6095ecd49ed: function(arg0, arg1) {
      const ret = arg0 in arg1;
      return ret;
    },
    __wbg___wbindgen_is_bigint_ea1709d474307aac: function(arg0) {
      const ret = typeof arg0 === "bigint";
      return ret;
    },
    __wbg___wbindgen_is_function_93e4d34929e77742: function(arg0) {
      const ret = typeof arg0 === "function";
      return ret;
    },
    __wbg___wbindgen_is_object_ed9799f5886d009e: function(arg0) {
      const val = arg0;
      const ret = typeof val === "object" && val !== null;
      return ret;
    },
    __wbg___wbindgen_is_string_df954406dca35efb: function(arg0) {
      const ret = typeof arg0 === "string";
      return ret;
    },
    __wbg___wbindgen_jsval_eq_67eb25cbb781e9ab: function(arg0, arg1) {
      const ret = arg0 === arg1;
      return ret;
    },
    __wbg___wbindgen_jsval_loose_eq_8058a41db59058e6: function(arg0, arg1) {
      const ret = arg0 == arg1;
      return ret;
    },
    __wbg___wbindgen_number_get_07fa39051e7de697: function(arg0, arg1) {
      const obj = arg1;
      const ret = typeof obj === "number" ? obj : void 0;
      getDataViewMemory0().setFloat64((arg0 >>> 0) + 8 * 1, isLikeNone(ret) ? 0 : ret, true);
      getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, !isLikeNone(ret), true);
    },
    __wbg___wbindgen_string_get_034cf9622094c65b: function(arg0, arg1) {
      const obj = arg1;
      const ret = typeof obj === "string" ? obj : void 0;
      var ptr1 = isLikeNone(ret) ? 0 : passStringToWasm0(ret, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
      var len1 = WASM_VECTOR_LEN;
      getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 1, len1, true);
      getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, ptr1, true);
    },
    __wbg___wbindgen_throw_5fdf39e2e70b75b3: function(arg0, arg1) {
      throw new Error(getStringFromWasm0(arg0, arg1));
    },
    __wbg_call_4073268fc3103920: function() {
      return handleError(function(arg0, arg1) {
        const ret = arg0.call(arg1);
        return ret;
      }, arguments);
    },
    __wbg_done_21a969b4bf5772fb: function(arg0) {
      const ret = arg0.done;
      return ret;
    },
    __wbg_entries_63e0d256603b0ad6: function(arg0) {
      const ret = Object.entries(arg0);
      return ret;
    },
    __wbg_error_757e9472f8410341: function(arg0, arg1) {
      let deferred0_0;
      let deferred0_1;
      try {
        deferred0_0 = arg0;
        deferred0_1 = arg1;
        console.error(getStringFromWasm0(arg0, arg1));
      } finally {
        wasm.__wbindgen_free(deferred0_0, deferred0_1, 1);
      }
    },
    __wbg_getRandomValues_2dd18d196cda08aa: function() {
      return handleError(function(arg0, arg1) {
        globalThis.crypto.getRandomValues(getArrayU8FromWasm0(arg0, arg1));
      }, arguments);
    },
    __wbg_get_3725b6c1ab262b60: function() {
      return handleError(function(arg0, arg1) {
        const ret = Reflect.get(arg0, arg1);
        return ret;
      }, arguments);
    },
    __wbg_get_3cff25fa59904b7a: function(arg0, arg1) {
      const ret = arg0[arg1 >>> 0];
      return ret;
    },
    __wbg_get_unchecked_c433d9bd21adda30: function(arg0, arg1) {
      const ret = arg0[arg1 >>> 0];
      return ret;
    },
    __wbg_instanceof_ArrayBuffer_401a52be8adfc044: function(arg0) {
      let result;
      try {
        result = arg0 instanceof ArrayBuffer;
      } catch (_) {
        result = false;
      }
      const ret = result;
      return ret;
    },
    __wbg_instanceof_Map_de06b8b9d80efd7e: function(arg0) {
      let result;
      try {
        result = arg0 instanceof Map;
      } catch (_) {
        result = false;
      }
      const ret = result;
      return ret;
    },
    __wbg_instanceof_Uint8Array_12e63a09294277d5: function(arg0) {
      let result;
      try {
        result = arg0 instanceof Uint8Array;
      } catch (_) {
        result = false;
      }
      const ret = result;
      return ret;
    },
    __wbg_isArray_be604e9114d2452d: function(arg0) {
      const ret = Array.isArray(arg0);
      return ret;
    },
    __wbg_isSafeInteger_8b0b3a47d09f29c7: function(arg0) {
      const ret = Number.isSafeInteger(arg0);
      return ret;
    },
    __wbg_iterator_216612e736f8115d: function() {
      const ret = Symbol.iterator;
      return ret;
    },
    __wbg_length_3ab5ad809ab3438d: function(arg0) {
      const ret = arg0.length;
      return ret;
    },
    __wbg_length_6113f018ede03ea4: function(arg0) {
      const ret = arg0.length;
      return ret;
    },
    __wbg_new_5171a2fe04949f0c: function(arg0) {
      const ret = new Uint8Array(arg0);
      return ret;
    },
    __wbg_new_5c129466051b228f: function() {
      const ret = new Object();
      return ret;
    },
    __wbg_new_60348465cee0d6ac: function() {
      const ret = new Array();
      return ret;
    },
    __wbg_new_66f64a9593eec818: function() {
      const ret = /* @__PURE__ */ new Map();
      return ret;
    },
    __wbg_new_bb74001155cb8ca8: function() {
      const ret = new Error();
      return ret;
    },
    __wbg_next_36e14f37bad54402: function() {
      return handleError(function(arg0) {
        const ret = arg0.next();
        return ret;
      }, arguments);
    },
    __wbg_next_dd439279f17ec83f: function(arg0) {
      const ret = arg0.next;
      return ret;
    },
    __wbg_now_a59dd7a18b7754ac: function() {
      const ret = Date.now();
      return ret;
    },
    __wbg_prototypesetcall_b166d12b7c89fd45: function(arg0, arg1, arg2) {
      Uint8Array.prototype.set.call(getArrayU8FromWasm0(arg0, arg1), arg2);
    },
    __wbg_set_8d34fee8070a4c9f: function(arg0, arg1, arg2) {
      arg0[arg1 >>> 0] = arg2;
    },
    __wbg_set_e4b9a833d288759a: function(arg0, arg1, arg2) {
      arg0[arg1] = arg2;
    },
    __wbg_set_fbfeca143af45d8b: function(arg0, arg1, arg2) {
      const ret = arg0.set(arg1, arg2);
      return ret;
    },
    __wbg_stack_575c4e0918581b9c: function(arg0, arg1) {
      const ret = arg1.stack;
      const ptr1 = passStringToWasm0(ret, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
      const len1 = WASM_VECTOR_LEN;
      getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 1, len1, true);
      getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, ptr1, true);
    },
    __wbg_value_f345d42ca4540d36: function(arg0) {
      const ret = arg0.value;
      return ret;
    },
    __wbindgen_generic_0000000000000001: function(arg0) {
      const ret = arg0;
      return ret;
    },
    __wbindgen_generic_0000000000000002: function(arg0) {
      const ret = arg0;
      return ret;
    },
    __wbindgen_generic_0000000000000003: function(arg0, arg1) {
      const ret = getStringFromWasm0(arg0, arg1);
      return ret;
    },
    __wbindgen_generic_0000000000000004: function(arg0) {
      const ret = BigInt.asUintN(64, arg0);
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
function debugString(val) {
  switch (typeof val) {
    // primitive types
    case "number":
    case "boolean":
    case "undefined":
      return `${val}`;
    case "string":
      return JSON.stringify(val);
    case "bigint":
      return `${val}n`;
    case "symbol":
      return val.description !== void 0 ? `Symbol(${val.description})` : "Symbol";
    case "function":
      return typeof val.name === "string" && val.name !== "" ? `Function(${val.name})` : "Function";
    case "object": {
      if (val === null) {
        return "null";
      }
      if (Array.isArray(val)) {
        return "[" + Array.from(val, debugString).join(", ") + "]";
      }
      if (val instanceof Error) {
        return `${val.name}: ${val.message}
${val.stack}`;
      }
      const toStringOutput = toString.call(val);
      const className = /\[object ([^\]]+)\]/.exec(toStringOutput)?.[1];
      if (className === void 0) {
        return toStringOutput;
      }
      if (className === "Object") {
        try {
          return "Object(" + JSON.stringify(val) + ")";
        } catch (_) {
          return "Object";
        }
      }
      return className;
    }
  }
}
function getArrayU8FromWasm0(ptr, len) {
  ptr = ptr >>> 0;
  return getUint8ArrayMemory0().subarray(ptr / 1, ptr / 1 + len);
}
var cachedDataViewMemory0 = null;
function getDataViewMemory0() {
  if (cachedDataViewMemory0 === null || cachedDataViewMemory0.buffer.detached === true || cachedDataViewMemory0.buffer.detached === void 0 && cachedDataViewMemory0.buffer !== wasm.memory.buffer) {
    cachedDataViewMemory0 = new DataView(wasm.memory.buffer);
  }
  return cachedDataViewMemory0;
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
function takeFromExternrefTable0(idx) {
  const value = wasm.__wbindgen_externrefs.get(idx);
  wasm.__externref_table_dealloc(idx);
  return value;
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
  cachedDataViewMemory0 = null;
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
  let bytes;
  try {
    bytes = session.run();
  } catch (trap) {
    const panic = takePanic();
    throw panic ? new Error(panic, { cause: trap }) : trap;
  }
  const end = bytes.indexOf(0);
  if (end < 0) return JSON.parse(decoder.decode(bytes));
  const contents = bytes.subarray(end);
  const withContents = (_, value) => value?.aside ? contents.subarray(...value.aside) : value;
  return JSON.parse(decoder.decode(bytes.subarray(0, end)), withContents);
}
function freeSession(session) {
  try {
    session?.free();
  } catch {
  }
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
    const returned = await this.#runner("plankeep", [name, "--json", ...rest], input);
    if ("ok" in returned) return returned;
    const { stdout, stderr } = returned;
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
    return await this.#runner("library", [name, plan], "");
  }
};
function failed(kind, message, hint) {
  return { ok: false, error: { kind, message, hint } };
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
    session.complete();
    session.giveInput(Answer.file(new TextEncoder().encode(input)));
    for (const [path2, bytes] of files) session.addFile(`${ROOT}/${path2}`, bytes);
    const response = runCore(session);
    if (response.kind !== "done") {
      const hint = "Give --observed in place of a check, or use `openFolder` from plankeep/node.";
      return failed("refused", "a project in memory cannot start a program", hint);
    }
    const returned = session.takeValue() ?? response.output;
    for (const change of response.changes) apply(files, change);
    return returned;
  } catch (error) {
    return failed("bug", String(error), "Nothing was changed. Please report it.");
  } finally {
    freeSession(session);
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
  loading ??= __wbg_init({ module_or_path: options.wasm ?? new URL("../plankeep.wasm", import.meta.url) }).then(logPanics);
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
      return failed("unreadable", error.message, "Give the path of a folder that exists.");
    }
    return call(program, args, { cwd, input });
  });
}
export {
  inMemory2 as inMemory,
  openFolder
};
