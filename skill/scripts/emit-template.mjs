var Q=process.getBuiltinModule,ce=Q?.("node:module")??await import("node:module");function u(t){return Q?.(t)??ce.createRequire(import.meta.url)(t)}var p=u("nod\
e:url").fileURLToPath(import.meta.url),w=u("node:path").dirname(p);var S=u("node:fs");var U=u("node:path");function z(t){return t.replaceAll(U.sep,"/")}var I=class t extends Error{isTrouble=!0;static[Symbol.hasInstance](e){return this===t?Object(e).isTrouble===!0:this.prototype.isPrototypeOf(Object(e))}};function L(t){
return t.map(e=>`${e}\0`).join("")}function _e(t){let{code:e,syscall:n}=t;return n||/^E[A-Z]+$/.test(e??"")?e:void 0}function M(t,e){try{return e()}catch(n){if(t.
includes(_e(n)??""))return;throw n}}function V(t){return M(["ENOENT","ENOTDIR"],t)}function le(t){Atomics.wait(new Int32Array(new SharedArrayBuffer(4)),0,0,t)}function G(t,e){for(let n=0;n<e.length;){let s=M(["EAGAIN"],()=>S.writeSync(t,e,n));s===void 0&&le(1),n+=s??0}}function X(t,e){let n=process.execArgv.some(a=>/^(-e|-p|-pe|--eval|--print)(=|$)/.test(a)),s=a=>V(()=>S.realpathSync.native(a)),[,i,...o]=process.argv;i&&!n&&s(
i)===s(p)&&fe(t,o,e(t,o))}async function fe(t,e,n){let{stdout:s,stderr:i,code:o}=await n.catch(a=>ue(a,t,e));J(1,s),J(2,i),process.platform==="win32"?process.exitCode=
o:process.exit(o)}function ue(t,e,n){let s=!(t instanceof I),i=t instanceof Error?t.message:String(t),o=s?`this is a bug in plankeep (${i}). Nothing was half wr\
itten. Please report it.`:i,c=e==="plankeep"&&n.includes("--json")?`${JSON.stringify({ok:!1,error:{kind:s?"bug":"system",message:o}})}
`:"",_=e==="validate-plan"&&n.includes("--pre-step");return{stdout:c,stderr:`ERROR: ${o}
`,code:_?2:1}}function J(t,e){e&&(process.platform==="win32"?(t===1?process.stdout:process.stderr).write(e):M(["EPIPE"],()=>G(t,Buffer.from(e))))}var m=class t{static __wrap(e){let n=Object.create(t.prototype);return n.__wbg_ptr=e,q.register(n,n.__wbg_ptr,n),n}__destroy_into_raw(){let e=this.__wbg_ptr;return this.
__wbg_ptr=0,q.unregister(this),e}free(){let e=this.__destroy_into_raw();r.__wbg_answer_free(e,0)}static absent(){let e=r.answer_absent();return t.__wrap(e)}static checked(e,n,s,i){
let o=+(g(e)?Number.MAX_SAFE_INTEGER:e>>0),a=+n,c=+i,_=F(s,r.__wbindgen_malloc),d=l,y=r.answer_checked(o,a,_,d,c);return t.__wrap(y)}static dir(e,n){let s,i,o,a;
try{s=f(e,r.__wbindgen_malloc,r.__wbindgen_realloc),i=l,o=g(n)?0:f(n,r.__wbindgen_malloc,r.__wbindgen_realloc),a=l}catch(_){throw o&&r.__wbindgen_free(o,a*1,1),
s&&r.__wbindgen_free(s,i*1,1),_}let c=r.answer_dir(s,i,o,a);return t.__wrap(c)}static exited(e,n,s,i){let o=+(g(e)?Number.MAX_SAFE_INTEGER:e>>0),a=+n,c,_,d,y;try{
c=F(s,r.__wbindgen_malloc),_=l,d=F(i,r.__wbindgen_malloc),y=l}catch(E){throw d&&r.__wbindgen_free(d,y*1,1),c&&r.__wbindgen_free(c,_*1,1),E}let A=r.answer_exited(
o,a,c,_,d,y);return t.__wrap(A)}static file(e,n){let s,i,o,a;try{s=F(e,r.__wbindgen_malloc),i=l,o=g(n)?0:f(n,r.__wbindgen_malloc,r.__wbindgen_realloc),a=l}catch(_){
throw o&&r.__wbindgen_free(o,a*1,1),s&&r.__wbindgen_free(s,i*1,1),_}let c=r.answer_file(s,i,o,a);return t.__wrap(c)}static paths(e){let n=f(e,r.__wbindgen_malloc,
r.__wbindgen_realloc),s=l,i=r.answer_paths(n,s);return t.__wrap(i)}static running(){let e=r.answer_running();return t.__wrap(e)}static settled(){let e=r.answer_settled();
return t.__wrap(e)}static stat(e,n){let s,i,o,a;try{s=f(e,r.__wbindgen_malloc,r.__wbindgen_realloc),i=l,o=g(n)?0:f(n,r.__wbindgen_malloc,r.__wbindgen_realloc),a=
l}catch(_){throw o&&r.__wbindgen_free(o,a*1,1),s&&r.__wbindgen_free(s,i*1,1),_}let c=r.answer_stat(s,i,o,a);return t.__wrap(c)}static text(e){let n=f(e,r.__wbindgen_malloc,
r.__wbindgen_realloc),s=l,i=r.answer_text(n,s);return t.__wrap(i)}static tooLarge(){let e=r.answer_tooLarge();return t.__wrap(e)}static unreadable(e){let n=f(e,
r.__wbindgen_malloc,r.__wbindgen_realloc),s=l,i=r.answer_unreadable(n,s);return t.__wrap(i)}};Symbol.dispose&&(m.prototype[Symbol.dispose]=m.prototype.free);var v=class t{__destroy_into_raw(){
let e=this.__wbg_ptr;return this.__wbg_ptr=0,H.unregister(this),e}free(){let e=this.__destroy_into_raw();r.__wbg_session_free(e,0)}addFile(e,n){let s,i,o,a;try{
s=f(e,r.__wbindgen_malloc,r.__wbindgen_realloc),i=l,o=F(n,r.__wbindgen_malloc),a=l}catch(c){throw o&&r.__wbindgen_free(o,a*1,1),s&&r.__wbindgen_free(s,i*1,1),c}
r.session_addFile(this.__wbg_ptr,s,i,o,a)}answerFrom(e,n){let s=+e;k(n,t);var i=n.__destroy_into_raw();r.session_answerFrom(this.__wbg_ptr,s,i)}answer(e,n){let s=+e;
k(n,m);var i=n.__destroy_into_raw();r.session_answer(this.__wbg_ptr,s,i)}complete(){r.session_complete(this.__wbg_ptr)}forget(){r.session_forget(this.__wbg_ptr)}giveInput(e){
k(e,m);var n=e.__destroy_into_raw();r.session_giveInput(this.__wbg_ptr,n)}constructor(e,n,s,i,o,a,c){let _=+o,d=+(g(a)?0:a),y=+(g(c)?0:c),A,E,P,C,R,D,W,N;try{A=
f(e,r.__wbindgen_malloc,r.__wbindgen_realloc),E=l,P=f(n,r.__wbindgen_malloc,r.__wbindgen_realloc),C=l,R=f(s,r.__wbindgen_malloc,r.__wbindgen_realloc),D=l,W=f(i,
r.__wbindgen_malloc,r.__wbindgen_realloc),N=l}catch(ae){throw W&&r.__wbindgen_free(W,N*1,1),R&&r.__wbindgen_free(R,D*1,1),P&&r.__wbindgen_free(P,C*1,1),A&&r.__wbindgen_free(
A,E*1,1),ae}let oe=r.session_new(A,E,P,C,R,D,W,N,_,!g(a),d,!g(c),y);return this.__wbg_ptr=oe,H.register(this,this.__wbg_ptr,this),this}resume(e,n,s){let i=+s,o,
a,c;try{o=f(e,r.__wbindgen_malloc,r.__wbindgen_realloc),a=l,k(n,m),c=n.__destroy_into_raw()}catch(_){throw c&&r.__wbg_answer_free(c,1),o&&r.__wbindgen_free(o,a*
1,1),_}r.session_resume(this.__wbg_ptr,o,a,c,i)}};Symbol.dispose&&(v.prototype[Symbol.dispose]=v.prototype.free);function te(t){k(t,v);let e=r.run(t.__wbg_ptr);
if(e[2])throw ee(e[1]);return ee(e[0])}function de(){return{__proto__:null,"./plankeep_bg.js":{__proto__:null,__wbg_Error_02b8ce375795f720:function(e,n){return Error($(e,n))},__wbg___wbindgen_throw_5fdf39e2e70b75b3:function(e,n){
throw new Error($(e,n))},__wbg_error_757e9472f8410341:function(e,n){let s,i;try{s=e,i=n,console.error($(e,n))}finally{r.__wbindgen_free(s,i,1)}},__wbg_from_f741e2e8467abdf2:function(e){
return Array.from(e)},__wbg_getRandomValues_2dd18d196cda08aa:function(){return we(function(e,n){globalThis.crypto.getRandomValues(Y(e,n))},arguments)},__wbg_new_5171a2fe04949f0c:function(e){
return new Uint8Array(e)},__wbg_new_5c129466051b228f:function(){return new Object},__wbg_new_60348465cee0d6ac:function(){return new Array},__wbg_new_bb74001155cb8ca8:function(){
return new Error},__wbg_now_a59dd7a18b7754ac:function(){return Date.now()},__wbg_set_8d34fee8070a4c9f:function(e,n,s){e[n>>>0]=s},__wbg_set_e4b9a833d288759a:function(e,n,s){
e[n]=s},__wbg_stack_575c4e0918581b9c:function(e,n){let s=n.stack,i=f(s,r.__wbindgen_malloc,r.__wbindgen_realloc),o=l;Z().setInt32((e>>>0)+4,o,!0),Z().setInt32((e>>>
0)+0,i,!0)},__wbindgen_generic_0000000000000001:function(e){return e},__wbindgen_generic_0000000000000002:function(e,n){return Y(e,n)},__wbindgen_generic_0000000000000003:function(e,n){
return $(e,n)},__wbindgen_generic_0000000000000004:function(e){return BigInt.asUintN(64,e)},__wbindgen_init_externref_table:function(){let e=r.__wbindgen_externrefs;
e.set(0,void 0),e.set(1024,void 0),e.set(1025,null),e.set(1026,!0),e.set(1027,!1)}}}}var q={register:()=>{},unregister:()=>{}},H={register:()=>{},unregister:()=>{}};
function pe(t){let e=r.__externref_table_alloc();return r.__wbindgen_externrefs.set(e,t),e}function k(t,e){if(!(t instanceof e))throw new Error(`expected instan\
ce of ${e.name}`)}function Y(t,e){return t=t>>>0,x().subarray(t/1,t/1+e)}var h=null;function Z(){return(h===null||h.buffer.detached===!0||h.buffer.detached===void 0&&
h.buffer!==r.memory.buffer)&&(h=new DataView(r.memory.buffer)),h}function $(t,e){if(t=t>>>0,e<=12){let n=x(),s=t+e,i="",o=t;for(;o+4<=s;o+=4){let a=n[o],c=n[o+1],
_=n[o+2],d=n[o+3];if((a|c|_|d)>127)break;i+=String.fromCharCode(a,c,_,d)}for(;o<s&&!(n[o]>127);o++)i+=String.fromCharCode(n[o]);if(o===s)return i}return be(x().
subarray(t,t+e))}var T=null;function x(){return(T===null||T.byteLength===0)&&(T=new Uint8Array(r.memory.buffer)),T}function we(t,e){try{return t.apply(this,e)}catch(n){
let s=pe(n);return r.__wbindgen_exn_store(s),null}}function g(t){return t==null}function F(t,e){let n=e(t.length*1,1)>>>0;return x().set(t,n/1),l=t.length,n}function f(t,e,n){
if(n===void 0){let c=O.encode(t),_=e(c.length,1)>>>0;return x().subarray(_,_+c.length).set(c),l=c.length,_}let s=t.length,i=e(s,1)>>>0,o=x(),a=0;for(;a<s;a++){let c=t.
charCodeAt(a);if(c>127)break;o[i+a]=c}if(a!==s){a!==0&&(t=t.slice(a)),i=n(i,s,s=a+t.length*3,1)>>>0;let c=x().subarray(i+a,i+s),_=O.encodeInto(t,c);a+=_.written,
i=n(i,s,a,1)>>>0}return l=a,i}function ee(t){let e=r.__wbindgen_externrefs.get(t);return r.__externref_table_dealloc(t),e}var j=new TextDecoder("utf-8",{ignoreBOM:!0});
j.decode();var ge=2146435072,B=0;function be(t){return B+=t.length,B>=ge&&(j=new TextDecoder("utf-8",{ignoreBOM:!0}),j.decode(),B=t.length),j.decode(t)}var O=new TextEncoder;
"encodeInto"in O||(O.encodeInto=function(t,e){let n=O.encode(t);return e.set(n),{read:t.length,written:n.length}});var l=0,me,ye,r;function he(t,e){return ye=t,
r=t.exports,me=e,h=null,T=null,r.__wbindgen_start(),r}function ne(t){if(r!==void 0)return r;t!==void 0&&(Object.getPrototypeOf(t)===Object.prototype?{module:t}=t:console.warn("using deprecated parameters for `initS\
ync()`; pass a single object instead"));let e=de();t instanceof WebAssembly.Module||(t=new WebAssembly.Module(t));let n=new WebAssembly.Instance(t,e);return he(
n,t)}var xe="--wasm-lazy-validation --wasm-lazy-compilation --wasm-tiering-budget=50000000",ve={v18:"--no-wasm-lazy-validation --no-wasm-lazy-compilation --wasm-tier\
ing-budget=1800000",v20:"--no-wasm-lazy-validation --wasm-tiering-budget=1800000"};function re(t){let e=ve[process.version.slice(0,3)],n=process;if(!e||n.permission)
return t();let s=n.noDeprecation;Reflect.set(process,"noDeprecation",!0);let{setFlagsFromString:i}=n.binding("v8");Reflect.set(process,"noDeprecation",s),i(xe);
try{t()}finally{i(e)}}var Ae=["status","resume","list","reset-attempts","banner"];function Se(t,e){let n=e.length===1?e[0]??"":"";switch(t){case"emit-state":case"emit-template":return"\
emit";case"bootstrap":return Ae.includes(n)?"glance":"lifecycle";case"compress-decisions":case"compress-changelog":return"lifecycle";case"validate-plan":return n===
"--pre-step"?"glance":"audit";case"blast-radius":return"audit";default:return t==="hook"||t==="plankeep"&&n==="status"?"hook":"plankeep"}}var K=!1;function se(t){
ne({module:S.readFileSync(`${w}/${t}.wasm`)})}function Ee(t,e,n=!1,s=process.cwd()){!K&&n?se("plankeep"):K||re(()=>se(Se(t,e))),K=!0;let i=L(["node",z(`${w}/pla\
nkeep.cjs`)]);return new v(t,L(e),z(s),i,process.platform==="win32",Math.random())}async function ie(t,e){let n=te(Ee(t,e));if(n.kind!=="done")throw new Error(`${t}\
 asked for a file`);return n.output}X("emit-template",ie);
