var z=process.getBuiltinModule,ue=z?void 0:await import("node:module");function d(n){let e=()=>ue??z?.("node:module");return z?.(n)??e().createRequire(import.meta.
url)(n)}var w=d("node:url").fileURLToPath(import.meta.url),b=d("node:path").dirname(w);var v=d("node:fs");var L=d("node:path");function J(n){return n.replaceAll(L.sep,"/")}var k=class n extends Error{isTrouble=!0;static[Symbol.hasInstance](e){return this===n?Object(e).isTrouble===!0:this.prototype.isPrototypeOf(Object(e))}},Le=512<<
20;function V(n){return n.map(e=>`${e}\0`).join("")}function le(n){let{code:e,syscall:t}=n;return t||/^E[A-Z]+$/.test(e??"")?e:void 0}function W(n,e){try{return e()}catch(t){
if(n.includes(le(t)??""))return;throw t}}function K(n){return W(["ENOENT","ENOTDIR"],n)}function de(n){Atomics.wait(new Int32Array(new SharedArrayBuffer(4)),0,0,n)}function H(n,e){for(let t=0;t<e.length;){let r=W(["EAGAIN"],()=>v.writeSync(n,e,t));r===void 0&&de(1),t+=r??0}}function Y(n,e){let t=process.execArgv.some(_=>/^(-e|-p|-pe|--eval|--print)(=|$)/.test(_)),r=_=>K(()=>v.realpathSync.native(_)),[,i,...s]=process.argv;i&&!t&&r(
i)===r(w)&&we(n,s,e(n,s))}async function we(n,e,t){let{stdout:r,stderr:i,code:s}=await t.catch(_=>be(_,n,e));Q(1,r),Q(2,i),process.platform==="win32"?process.exitCode=
s:process.exit(s)}function be(n,e,t){let r=!(n instanceof k),i=n instanceof Error?n.message:String(n),s=r?`this is a bug in plankeep (${i}). Nothing was half wr\
itten. Please report it.`:i,c=e==="plankeep"&&t.includes("--json")?`${JSON.stringify({ok:!1,error:{kind:r?"bug":"system",message:s}})}
`:"",a=e==="validate-plan"&&t.includes("--pre-step");return{stdout:c,stderr:`ERROR: ${s}
`,code:a?2:1}}function Q(n,e){e&&(process.platform==="win32"?(n===1?process.stdout:process.stderr).write(e):W(["EPIPE"],()=>H(n,Buffer.from(e))))}var y=class n{static __wrap(e){let t=Object.create(n.prototype);return t.__wbg_ptr=e,Z.register(t,t.__wbg_ptr,t),t}__destroy_into_raw(){let e=this.__wbg_ptr;return this.
__wbg_ptr=0,Z.unregister(this),e}free(){let e=this.__destroy_into_raw();o.__wbg_answer_free(e,0)}static absent(){let e=o.answer_absent();return n.__wrap(e)}static checked(e,t,r,i){
let s=+(l(e)?Number.MAX_SAFE_INTEGER:e>>0),_=+t,c=+i,a=R(r,o.__wbindgen_malloc),g=f,h=o.answer_checked(s,_,a,g,c);return n.__wrap(h)}static dir(e,t){let r,i,s,_;
try{r=u(e,o.__wbindgen_malloc,o.__wbindgen_realloc),i=f,s=l(t)?0:u(t,o.__wbindgen_malloc,o.__wbindgen_realloc),_=f}catch(a){throw s&&o.__wbindgen_free(s,_*1,1),
r&&o.__wbindgen_free(r,i*1,1),a}let c=o.answer_dir(r,i,s,_);return n.__wrap(c)}static exited(e,t,r,i){let s=+(l(e)?Number.MAX_SAFE_INTEGER:e>>0),_=+t,c,a,g,h;try{
c=R(r,o.__wbindgen_malloc),a=f,g=R(i,o.__wbindgen_malloc),h=f}catch(F){throw g&&o.__wbindgen_free(g,h*1,1),c&&o.__wbindgen_free(c,a*1,1),F}let S=o.answer_exited(
s,_,c,a,g,h);return n.__wrap(S)}static file(e,t){let r,i,s,_;try{r=R(e,o.__wbindgen_malloc),i=f,s=l(t)?0:u(t,o.__wbindgen_malloc,o.__wbindgen_realloc),_=f}catch(a){
throw s&&o.__wbindgen_free(s,_*1,1),r&&o.__wbindgen_free(r,i*1,1),a}let c=o.answer_file(r,i,s,_);return n.__wrap(c)}static paths(e){let t=u(e,o.__wbindgen_malloc,
o.__wbindgen_realloc),r=f,i=o.answer_paths(t,r);return n.__wrap(i)}static running(){let e=o.answer_running();return n.__wrap(e)}static settled(){let e=o.answer_settled();
return n.__wrap(e)}static stat(e,t){let r,i,s,_;try{r=u(e,o.__wbindgen_malloc,o.__wbindgen_realloc),i=f,s=l(t)?0:u(t,o.__wbindgen_malloc,o.__wbindgen_realloc),_=
f}catch(a){throw s&&o.__wbindgen_free(s,_*1,1),r&&o.__wbindgen_free(r,i*1,1),a}let c=o.answer_stat(r,i,s,_);return n.__wrap(c)}static text(e){let t=u(e,o.__wbindgen_malloc,
o.__wbindgen_realloc),r=f,i=o.answer_text(t,r);return n.__wrap(i)}static tooLarge(){let e=o.answer_tooLarge();return n.__wrap(e)}static unreadable(e){let t=u(e,
o.__wbindgen_malloc,o.__wbindgen_realloc),r=f,i=o.answer_unreadable(t,r);return n.__wrap(i)}};Symbol.dispose&&(y.prototype[Symbol.dispose]=y.prototype.free);var E=class n{__destroy_into_raw(){
let e=this.__wbg_ptr;return this.__wbg_ptr=0,ee.unregister(this),e}free(){let e=this.__destroy_into_raw();o.__wbg_session_free(e,0)}addFile(e,t){let r,i,s,_;try{
r=u(e,o.__wbindgen_malloc,o.__wbindgen_realloc),i=f,s=R(t,o.__wbindgen_malloc),_=f}catch(c){throw s&&o.__wbindgen_free(s,_*1,1),r&&o.__wbindgen_free(r,i*1,1),c}
o.session_addFile(this.__wbg_ptr,r,i,s,_)}answerFrom(e,t){let r=+e;$(t,n);var i=t.__destroy_into_raw();o.session_answerFrom(this.__wbg_ptr,r,i)}answer(e,t){let r=+e;
$(t,y);var i=t.__destroy_into_raw();o.session_answer(this.__wbg_ptr,r,i)}ask(e){let t=o.session_ask(this.__wbg_ptr,e);if(t[1])throw q(t[0])}complete(){o.session_complete(
this.__wbg_ptr)}forget(){o.session_forget(this.__wbg_ptr)}giveInput(e){$(e,y);var t=e.__destroy_into_raw();o.session_giveInput(this.__wbg_ptr,t)}constructor(e,t,r,i,s,_,c){
let a=+s,g=+(l(_)?0:_),h=+(l(c)?0:c),S,F,I,U,M,D,j,B;try{S=u(e,o.__wbindgen_malloc,o.__wbindgen_realloc),F=f,I=u(t,o.__wbindgen_malloc,o.__wbindgen_realloc),U=f,
M=u(r,o.__wbindgen_malloc,o.__wbindgen_realloc),D=f,j=u(i,o.__wbindgen_malloc,o.__wbindgen_realloc),B=f}catch(fe){throw j&&o.__wbindgen_free(j,B*1,1),M&&o.__wbindgen_free(
M,D*1,1),I&&o.__wbindgen_free(I,U*1,1),S&&o.__wbindgen_free(S,F*1,1),fe}let ae=o.session_new(S,F,I,U,M,D,j,B,a,!l(_),g,!l(c),h);return this.__wbg_ptr=ae,ee.register(
this,this.__wbg_ptr,this),this}resume(e,t,r){let i=+r,s,_,c;try{s=u(e,o.__wbindgen_malloc,o.__wbindgen_realloc),_=f,$(t,y),c=t.__destroy_into_raw()}catch(a){throw c&&
o.__wbg_answer_free(c,1),s&&o.__wbindgen_free(s,_*1,1),a}o.session_resume(this.__wbg_ptr,s,_,c,i)}run(){let e=o.session_run(this.__wbg_ptr);var t=G(e[0],e[1]).slice();
return o.__wbindgen_free(e[0],e[1]*1,1),t}takeValue(){let e=o.session_takeValue(this.__wbg_ptr);if(e[2])throw q(e[1]);return q(e[0])}};Symbol.dispose&&(E.prototype[Symbol.
dispose]=E.prototype.free);function te(){let n=o.takePanic(),e;return n[0]!==0&&(e=O(n[0],n[1]),o.__wbindgen_free(n[0],n[1]*1,1)),e}function ge(){return{__proto__:null,"./plankeep_bg.js":{__proto__:null,__wbg_Error_02b8ce375795f720:function(e,t){return Error(O(e,t))},__wbg___wbindgen_bigint_get_as_i64_7b5a0b7aef57e519:function(e,t){
let r=t,i=typeof r=="bigint"?r:void 0;p().setBigInt64((e>>>0)+8,l(i)?BigInt(0):i,!0),p().setInt32((e>>>0)+0,!l(i),!0)},__wbg___wbindgen_boolean_get_7667a6a5929bff55:function(e){
let t=e,r=typeof t=="boolean"?t:void 0;return l(r)?16777215:r?1:0},__wbg___wbindgen_debug_string_ad5ded44070a42e5:function(e,t){let r=ne(t),i=u(r,o.__wbindgen_malloc,
o.__wbindgen_realloc),s=f;p().setInt32((e>>>0)+4,s,!0),p().setInt32((e>>>0)+0,i,!0)},__wbg___wbindgen_in_0106b6095ecd49ed:function(e,t){return e in t},__wbg___wbindgen_is_bigint_ea1709d474307aac:function(e){
return typeof e=="bigint"},__wbg___wbindgen_is_function_93e4d34929e77742:function(e){return typeof e=="function"},__wbg___wbindgen_is_object_ed9799f5886d009e:function(e){
let t=e;return typeof t=="object"&&t!==null},__wbg___wbindgen_is_string_df954406dca35efb:function(e){return typeof e=="string"},__wbg___wbindgen_jsval_eq_67eb25cbb781e9ab:function(e,t){
return e===t},__wbg___wbindgen_jsval_loose_eq_8058a41db59058e6:function(e,t){return e==t},__wbg___wbindgen_number_get_07fa39051e7de697:function(e,t){let r=t,i=typeof r==
"number"?r:void 0;p().setFloat64((e>>>0)+8,l(i)?0:i,!0),p().setInt32((e>>>0)+0,!l(i),!0)},__wbg___wbindgen_string_get_034cf9622094c65b:function(e,t){let r=t,i=typeof r==
"string"?r:void 0;var s=l(i)?0:u(i,o.__wbindgen_malloc,o.__wbindgen_realloc),_=f;p().setInt32((e>>>0)+4,_,!0),p().setInt32((e>>>0)+0,s,!0)},__wbg___wbindgen_throw_5fdf39e2e70b75b3:function(e,t){
throw new Error(O(e,t))},__wbg_call_4073268fc3103920:function(){return N(function(e,t){return e.call(t)},arguments)},__wbg_done_21a969b4bf5772fb:function(e){return e.
done},__wbg_entries_63e0d256603b0ad6:function(e){return Object.entries(e)},__wbg_error_757e9472f8410341:function(e,t){let r,i;try{r=e,i=t,console.error(O(e,t))}finally{
o.__wbindgen_free(r,i,1)}},__wbg_getRandomValues_2dd18d196cda08aa:function(){return N(function(e,t){globalThis.crypto.getRandomValues(G(e,t))},arguments)},__wbg_get_3725b6c1ab262b60:function(){
return N(function(e,t){return Reflect.get(e,t)},arguments)},__wbg_get_3cff25fa59904b7a:function(e,t){return e[t>>>0]},__wbg_get_unchecked_c433d9bd21adda30:function(e,t){
return e[t>>>0]},__wbg_instanceof_ArrayBuffer_401a52be8adfc044:function(e){let t;try{t=e instanceof ArrayBuffer}catch{t=!1}return t},__wbg_instanceof_Map_de06b8b9d80efd7e:function(e){
let t;try{t=e instanceof Map}catch{t=!1}return t},__wbg_instanceof_Uint8Array_12e63a09294277d5:function(e){let t;try{t=e instanceof Uint8Array}catch{t=!1}return t},
__wbg_isArray_be604e9114d2452d:function(e){return Array.isArray(e)},__wbg_isSafeInteger_8b0b3a47d09f29c7:function(e){return Number.isSafeInteger(e)},__wbg_iterator_216612e736f8115d:function(){
return Symbol.iterator},__wbg_length_3ab5ad809ab3438d:function(e){return e.length},__wbg_length_6113f018ede03ea4:function(e){return e.length},__wbg_new_5171a2fe04949f0c:function(e){
return new Uint8Array(e)},__wbg_new_5c129466051b228f:function(){return new Object},__wbg_new_60348465cee0d6ac:function(){return new Array},__wbg_new_66f64a9593eec818:function(){
return new Map},__wbg_new_bb74001155cb8ca8:function(){return new Error},__wbg_next_36e14f37bad54402:function(){return N(function(e){return e.next()},arguments)},
__wbg_next_dd439279f17ec83f:function(e){return e.next},__wbg_now_a59dd7a18b7754ac:function(){return Date.now()},__wbg_prototypesetcall_b166d12b7c89fd45:function(e,t,r){
Uint8Array.prototype.set.call(G(e,t),r)},__wbg_set_8d34fee8070a4c9f:function(e,t,r){e[t>>>0]=r},__wbg_set_e4b9a833d288759a:function(e,t,r){e[t]=r},__wbg_set_fbfeca143af45d8b:function(e,t,r){
return e.set(t,r)},__wbg_stack_575c4e0918581b9c:function(e,t){let r=t.stack,i=u(r,o.__wbindgen_malloc,o.__wbindgen_realloc),s=f;p().setInt32((e>>>0)+4,s,!0),p().
setInt32((e>>>0)+0,i,!0)},__wbg_value_f345d42ca4540d36:function(e){return e.value},__wbindgen_generic_0000000000000001:function(e){return e},__wbindgen_generic_0000000000000002:function(e){
return e},__wbindgen_generic_0000000000000003:function(e,t){return O(e,t)},__wbindgen_generic_0000000000000004:function(e){return BigInt.asUintN(64,e)},__wbindgen_init_externref_table:function(){
let e=o.__wbindgen_externrefs;e.set(0,void 0),e.set(1024,void 0),e.set(1025,null),e.set(1026,!0),e.set(1027,!1)}}}}var Z={register:()=>{},unregister:()=>{}},ee={
register:()=>{},unregister:()=>{}};function pe(n){let e=o.__externref_table_alloc();return o.__wbindgen_externrefs.set(e,n),e}function $(n,e){if(!(n instanceof e))
throw new Error(`expected instance of ${e.name}`)}function ne(n){switch(typeof n){case"number":case"boolean":case"undefined":return`${n}`;case"string":return JSON.
stringify(n);case"bigint":return`${n}n`;case"symbol":return n.description!==void 0?`Symbol(${n.description})`:"Symbol";case"function":return typeof n.name=="str\
ing"&&n.name!==""?`Function(${n.name})`:"Function";case"object":{if(n===null)return"null";if(Array.isArray(n))return"["+Array.from(n,ne).join(", ")+"]";if(n instanceof
Error)return`${n.name}: ${n.message}
${n.stack}`;let e=toString.call(n),t=/\[object ([^\]]+)\]/.exec(e)?.[1];if(t===void 0)return e;if(t==="Object")try{return"Object("+JSON.stringify(n)+")"}catch{return"\
Object"}return t}}}function G(n,e){return n=n>>>0,A().subarray(n/1,n/1+e)}var x=null;function p(){return(x===null||x.buffer.detached===!0||x.buffer.detached===void 0&&
x.buffer!==o.memory.buffer)&&(x=new DataView(o.memory.buffer)),x}function O(n,e){if(n=n>>>0,e<=12){let t=A(),r=n+e,i="",s=n;for(;s+4<=r;s+=4){let _=t[s],c=t[s+1],
a=t[s+2],g=t[s+3];if((_|c|a|g)>127)break;i+=String.fromCharCode(_,c,a,g)}for(;s<r&&!(t[s]>127);s++)i+=String.fromCharCode(t[s]);if(s===r)return i}return ye(A().
subarray(n,n+e))}var T=null;function A(){return(T===null||T.byteLength===0)&&(T=new Uint8Array(o.memory.buffer)),T}function N(n,e){try{return n.apply(this,e)}catch(t){
let r=pe(t);return o.__wbindgen_exn_store(r),null}}function l(n){return n==null}function R(n,e){let t=e(n.length*1,1)>>>0;return A().set(n,t/1),f=n.length,t}function u(n,e,t){
if(t===void 0){let c=P.encode(n),a=e(c.length,1)>>>0;return A().subarray(a,a+c.length).set(c),f=c.length,a}let r=n.length,i=e(r,1)>>>0,s=A(),_=0;for(;_<r;_++){let c=n.
charCodeAt(_);if(c>127)break;s[i+_]=c}if(_!==r){_!==0&&(n=n.slice(_)),i=t(i,r,r=_+n.length*3,1)>>>0;let c=A().subarray(i+_,i+r),a=P.encodeInto(n,c);_+=a.written,
i=t(i,r,_,1)>>>0}return f=_,i}function q(n){let e=o.__wbindgen_externrefs.get(n);return o.__externref_table_dealloc(n),e}var C=new TextDecoder("utf-8",{ignoreBOM:!0});
C.decode();var me=2146435072,X=0;function ye(n){return X+=n.length,X>=me&&(C=new TextDecoder("utf-8",{ignoreBOM:!0}),C.decode(),X=n.length),C.decode(n)}var P=new TextEncoder;
"encodeInto"in P||(P.encodeInto=function(n,e){let t=P.encode(n);return e.set(t),{read:n.length,written:t.length}});var f=0,he,xe,o;function Ae(n,e){return xe=n,
o=n.exports,he=e,x=null,T=null,o.__wbindgen_start(),o}function re(n){if(o!==void 0)return o;n!==void 0&&(Object.getPrototypeOf(n)===Object.prototype?{module:n}=n:console.warn("using deprecated parameters for `initS\
ync()`; pass a single object instead"));let e=ge();n instanceof WebAssembly.Module||(n=new WebAssembly.Module(n));let t=new WebAssembly.Instance(n,e);return Ae(
t,n)}var oe=new TextDecoder;function ie(n){let e;try{e=n.run()}catch(s){let _=te();throw _?new Error(_,{cause:s}):s}let t=e.indexOf(0);if(t<0)return JSON.parse(oe.decode(
e));let r=e.subarray(t),i=(s,_)=>_?.aside?r.subarray(..._.aside):_;return JSON.parse(oe.decode(e.subarray(0,t)),i)}var Se="--wasm-lazy-validation --wasm-lazy-compilation --wasm-tiering-budget=50000000",ve={v18:"--no-wasm-lazy-compilation --wasm-tiering-budget=1800000",v20:"-\
-wasm-lazy-compilation --wasm-tiering-budget=1800000",v22:"--wasm-lazy-compilation --wasm-tiering-budget=13000000"};function se(n){let e=ve[process.version.slice(
0,3)],t=process;if(!e||t.permission)return n();let r=t.noDeprecation;Reflect.set(process,"noDeprecation",!0);let{setFlagsFromString:i}=t.binding("v8");Reflect.set(
process,"noDeprecation",r),i(Se);try{n()}finally{i(`--no-wasm-lazy-validation ${e}`)}}var _e=!1;function ke(n){let e=()=>re({module:v.readFileSync(`${b}/plankeep.wasm`)});try{n?e():se(e)}catch(t){throw t instanceof RangeError?new k("Node cannot r\
eserve address space for WebAssembly. Raise `ulimit -v`, or set it to unlimited."):t}}function Ee(n,e,t=!1,r=process.cwd()){_e||ke(t),_e=!0;let i=V(["node",J(`${b}\
/plankeep.cjs`)]),s=process.platform==="win32";return new E(n,V(e),J(r),i,s,Math.random(),Date.now())}async function ce(n,e){let t=ie(Ee(n,e));if(t.kind!=="done")
throw new Error(`${n} asked for a file`);return t.output}Y("emit-state",ce);
