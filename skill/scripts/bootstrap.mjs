var w={argv:["git","--no-optional-locks","-c","color.ui=never","-c","core.quotePath=false","-c","diff.relative=false","-c","log.diffMerges=separate","-c","log.f\
ollow=false","-c","log.showRoot=true","-c","log.showSignature=false","-c","i18n.commitEncoding=UTF-8","-c","i18n.logOutputEncoding=UTF-8","-c","safe.bareReposit\
ory=explicit","grep","--no-color","--no-column","--no-full-name","--no-recurse-submodules","-zInF","--no-index","--exclude-standard","-e","DECISION","--",":!*/n\
ode_modules/*",":!plans/",":!dist/",":!build/",":!target/",":!vendor/",":!out/",":!node_modules/",":!*.png",":!*.jpg",":!*.jpeg",":!*.gif",":!*.webp",":!*.pdf",
":!*.zip",":!*.gz",":!*.mp4",":!*.woff2",":!*.wasm",":!*.json",":!*.jsonl",":!*.ipynb",":!*.csv"],cwd:"",env:[["GIT_DIR",""],["GIT_WORK_TREE",""],["GIT_COMMON_D\
IR",""],["GIT_INDEX_FILE",""],["GIT_LITERAL_PATHSPECS",""],["GIT_GLOB_PATHSPECS",""],["GIT_NOGLOB_PATHSPECS",""],["GIT_ICASE_PATHSPECS",""],["LANGUAGE","en"]],input:"",
timeoutMs:12e4};var H=process.getBuiltinModule,Ge=H?void 0:await import("node:module");function l(n){let e=()=>Ge??H?.("node:module");return H?.(n)??e().createRequire(import.meta.
url)(n)}var g=l("node:url").fileURLToPath(import.meta.url),p=l("node:path").dirname(g);var _=l("node:fs");var h=l("node:path");function T(n){return n.replaceAll(h.sep,"/")}function ue(n){return T(h.relative(process.cwd(),n))||"."}var K=".lock",ze=".lock.",Y=".journal",Z=".plankeep-tmp";
function le(n){return n===Y||n===K||n.startsWith(ze)||n.endsWith(Z)}var E=class n extends Error{isTrouble=!0;static[Symbol.hasInstance](e){return this===n?Object(e).isTrouble===!0:this.prototype.isPrototypeOf(Object(e))}},Qe=512<<
20,Je="the files to read are over the limit of 512 MiB in all. Move the bulk of them out of the plans.";function de(n){if(n>Qe)throw new E(Je)}function M(n){return n.
map(e=>`${e}\0`).join("")}function k(n){let{code:e,syscall:t}=n;return t||/^E[A-Z]+$/.test(e??"")?e:void 0}function x(n,e){try{return e()}catch(t){if(n.includes(
k(t)??""))return;throw t}}function pe(n){return x(["ENOENT","ENOTDIR"],n)}function ge(n,e){try{return e()}catch(t){let r=k(t);if(!r)throw t;let o=r==="ENOSPC"||
r==="EDQUOT"?"Free some space":"Check its permissions and its folder's";throw new E(`cannot write ${ue(n)} (${r}). ${o}, then run the command again.`)}}function we(n){
return process.platform!=="win32"||h.basename(n)!==n?n:(process.env.PATH??"").replaceAll('"',"").split(h.delimiter).filter(h.isAbsolute).map(t=>h.join(t,`${h.basename(
n,".exe")}.exe`)).find(_.existsSync)}function q(n){Atomics.wait(new Int32Array(new SharedArrayBuffer(4)),0,0,n)}function be(n,e){let t=`${n}.${process.pid}${Z}`;try{_.writeFileSync(t,e,{flag:"wx"}),_.renameSync(t,n)}catch(r){throw _.rmSync(t,{force:!0}),r}}function me(n,e){
for(let t=0;t<e.length;){let r=x(["EAGAIN"],()=>_.writeSync(n,e,t));r===void 0&&q(1),t+=r??0}}function he(n,e){let t=process.execArgv.some(a=>/^(-e|-p|-pe|--eval|--print)(=|$)/.test(a)),r=a=>pe(()=>_.realpathSync.native(a)),[,o,...i]=process.argv;o&&!t&&
r(o)===r(g)&&Ve(n,i,e(n,i))}async function Ve(n,e,t){let{stdout:r,stderr:o,code:i}=await t.catch(a=>Xe(a,n,e));ye(1,r),ye(2,o),process.platform==="win32"?process.
exitCode=i:process.exit(i)}function Xe(n,e,t){let r=!(n instanceof E),o=n instanceof Error?n.message:String(n),i=r?`this is a bug in plankeep (${o}). Nothing wa\
s half written. Please report it.`:o,c=e==="plankeep"&&t.includes("--json")?`${JSON.stringify({ok:!1,error:{kind:r?"bug":"system",message:i}})}
`:"",f=e==="validate-plan"&&t.includes("--pre-step");return{stdout:c,stderr:`ERROR: ${i}
`,code:f?2:1}}function ye(n,e){e&&(process.platform==="win32"?(n===1?process.stdout:process.stderr).write(e):x(["EPIPE"],()=>me(n,Buffer.from(e))))}var v=class n{static __wrap(e){let t=Object.create(n.prototype);return t.__wbg_ptr=e,Se.register(t,t.__wbg_ptr,t),t}__destroy_into_raw(){let e=this.__wbg_ptr;return this.
__wbg_ptr=0,Se.unregister(this),e}free(){let e=this.__destroy_into_raw();s.__wbg_answer_free(e,0)}static absent(){let e=s.answer_absent();return n.__wrap(e)}static checked(e,t,r,o){
let i=+(y(e)?Number.MAX_SAFE_INTEGER:e>>0),a=+t,c=+o,f=D(r,s.__wbindgen_malloc),d=u,S=s.answer_checked(i,a,f,d,c);return n.__wrap(S)}static dir(e,t){let r,o,i,a;
try{r=b(e,s.__wbindgen_malloc,s.__wbindgen_realloc),o=u,i=y(t)?0:b(t,s.__wbindgen_malloc,s.__wbindgen_realloc),a=u}catch(f){throw i&&s.__wbindgen_free(i,a*1,1),
r&&s.__wbindgen_free(r,o*1,1),f}let c=s.answer_dir(r,o,i,a);return n.__wrap(c)}static exited(e,t,r,o){let i=+(y(e)?Number.MAX_SAFE_INTEGER:e>>0),a=+t,c,f,d,S;try{
c=D(r,s.__wbindgen_malloc),f=u,d=D(o,s.__wbindgen_malloc),S=u}catch(P){throw d&&s.__wbindgen_free(d,S*1,1),c&&s.__wbindgen_free(c,f*1,1),P}let O=s.answer_exited(
i,a,c,f,d,S);return n.__wrap(O)}static file(e,t){let r,o,i,a;try{r=D(e,s.__wbindgen_malloc),o=u,i=y(t)?0:b(t,s.__wbindgen_malloc,s.__wbindgen_realloc),a=u}catch(f){
throw i&&s.__wbindgen_free(i,a*1,1),r&&s.__wbindgen_free(r,o*1,1),f}let c=s.answer_file(r,o,i,a);return n.__wrap(c)}static paths(e){let t=b(e,s.__wbindgen_malloc,
s.__wbindgen_realloc),r=u,o=s.answer_paths(t,r);return n.__wrap(o)}static running(){let e=s.answer_running();return n.__wrap(e)}static settled(){let e=s.answer_settled();
return n.__wrap(e)}static stat(e,t){let r,o,i,a;try{r=b(e,s.__wbindgen_malloc,s.__wbindgen_realloc),o=u,i=y(t)?0:b(t,s.__wbindgen_malloc,s.__wbindgen_realloc),a=
u}catch(f){throw i&&s.__wbindgen_free(i,a*1,1),r&&s.__wbindgen_free(r,o*1,1),f}let c=s.answer_stat(r,o,i,a);return n.__wrap(c)}static text(e){let t=b(e,s.__wbindgen_malloc,
s.__wbindgen_realloc),r=u,o=s.answer_text(t,r);return n.__wrap(o)}static tooLarge(){let e=s.answer_tooLarge();return n.__wrap(e)}static unreadable(e){let t=b(e,
s.__wbindgen_malloc,s.__wbindgen_realloc),r=u,o=s.answer_unreadable(t,r);return n.__wrap(o)}};Symbol.dispose&&(v.prototype[Symbol.dispose]=v.prototype.free);var N=class n{__destroy_into_raw(){
let e=this.__wbg_ptr;return this.__wbg_ptr=0,Ee.unregister(this),e}free(){let e=this.__destroy_into_raw();s.__wbg_session_free(e,0)}addFile(e,t){let r,o,i,a;try{
r=b(e,s.__wbindgen_malloc,s.__wbindgen_realloc),o=u,i=D(t,s.__wbindgen_malloc),a=u}catch(c){throw i&&s.__wbindgen_free(i,a*1,1),r&&s.__wbindgen_free(r,o*1,1),c}
s.session_addFile(this.__wbg_ptr,r,o,i,a)}answerFrom(e,t){let r=+e;B(t,n);var o=t.__destroy_into_raw();s.session_answerFrom(this.__wbg_ptr,r,o)}answer(e,t){let r=+e;
B(t,v);var o=t.__destroy_into_raw();s.session_answer(this.__wbg_ptr,r,o)}ask(e){let t=s.session_ask(this.__wbg_ptr,e);if(t[1])throw ee(t[0])}complete(){s.session_complete(
this.__wbg_ptr)}forget(){s.session_forget(this.__wbg_ptr)}giveInput(e){B(e,v);var t=e.__destroy_into_raw();s.session_giveInput(this.__wbg_ptr,t)}constructor(e,t,r,o,i,a,c){
let f=+i,d=+(y(a)?0:a),S=+(y(c)?0:c),O,P,F,m,C,V,L,X;try{O=b(e,s.__wbindgen_malloc,s.__wbindgen_realloc),P=u,F=b(t,s.__wbindgen_malloc,s.__wbindgen_realloc),m=u,
C=b(r,s.__wbindgen_malloc,s.__wbindgen_realloc),V=u,L=b(o,s.__wbindgen_malloc,s.__wbindgen_realloc),X=u}catch(Be){throw L&&s.__wbindgen_free(L,X*1,1),C&&s.__wbindgen_free(
C,V*1,1),F&&s.__wbindgen_free(F,m*1,1),O&&s.__wbindgen_free(O,P*1,1),Be}let Le=s.session_new(O,P,F,m,C,V,L,X,f,!y(a),d,!y(c),S);return this.__wbg_ptr=Le,Ee.register(
this,this.__wbg_ptr,this),this}resume(e,t,r){let o=+r,i,a,c;try{i=b(e,s.__wbindgen_malloc,s.__wbindgen_realloc),a=u,B(t,v),c=t.__destroy_into_raw()}catch(f){throw c&&
s.__wbg_answer_free(c,1),i&&s.__wbindgen_free(i,a*1,1),f}s.session_resume(this.__wbg_ptr,i,a,c,o)}run(){let e=s.session_run(this.__wbg_ptr);var t=ne(e[0],e[1]).
slice();return s.__wbindgen_free(e[0],e[1]*1,1),t}takeValue(){let e=s.session_takeValue(this.__wbg_ptr);if(e[2])throw ee(e[1]);return ee(e[0])}};Symbol.dispose&&
(N.prototype[Symbol.dispose]=N.prototype.free);function xe(){let n=s.takePanic(),e;return n[0]!==0&&(e=$(n[0],n[1]),s.__wbindgen_free(n[0],n[1]*1,1)),e}function He(){return{__proto__:null,"./plankeep_bg.js":{__proto__:null,__wbg_Error_02b8ce375795f720:function(e,t){return Error($(e,t))},__wbg___wbindgen_bigint_get_as_i64_7b5a0b7aef57e519:function(e,t){
let r=t,o=typeof r=="bigint"?r:void 0;A().setBigInt64((e>>>0)+8,y(o)?BigInt(0):o,!0),A().setInt32((e>>>0)+0,!y(o),!0)},__wbg___wbindgen_boolean_get_7667a6a5929bff55:function(e){
let t=e,r=typeof t=="boolean"?t:void 0;return y(r)?16777215:r?1:0},__wbg___wbindgen_debug_string_ad5ded44070a42e5:function(e,t){let r=Ae(t),o=b(r,s.__wbindgen_malloc,
s.__wbindgen_realloc),i=u;A().setInt32((e>>>0)+4,i,!0),A().setInt32((e>>>0)+0,o,!0)},__wbg___wbindgen_in_0106b6095ecd49ed:function(e,t){return e in t},__wbg___wbindgen_is_bigint_ea1709d474307aac:function(e){
return typeof e=="bigint"},__wbg___wbindgen_is_function_93e4d34929e77742:function(e){return typeof e=="function"},__wbg___wbindgen_is_object_ed9799f5886d009e:function(e){
let t=e;return typeof t=="object"&&t!==null},__wbg___wbindgen_is_string_df954406dca35efb:function(e){return typeof e=="string"},__wbg___wbindgen_jsval_eq_67eb25cbb781e9ab:function(e,t){
return e===t},__wbg___wbindgen_jsval_loose_eq_8058a41db59058e6:function(e,t){return e==t},__wbg___wbindgen_number_get_07fa39051e7de697:function(e,t){let r=t,o=typeof r==
"number"?r:void 0;A().setFloat64((e>>>0)+8,y(o)?0:o,!0),A().setInt32((e>>>0)+0,!y(o),!0)},__wbg___wbindgen_string_get_034cf9622094c65b:function(e,t){let r=t,o=typeof r==
"string"?r:void 0;var i=y(o)?0:b(o,s.__wbindgen_malloc,s.__wbindgen_realloc),a=u;A().setInt32((e>>>0)+4,a,!0),A().setInt32((e>>>0)+0,i,!0)},__wbg___wbindgen_throw_5fdf39e2e70b75b3:function(e,t){
throw new Error($(e,t))},__wbg_call_4073268fc3103920:function(){return U(function(e,t){return e.call(t)},arguments)},__wbg_done_21a969b4bf5772fb:function(e){return e.
done},__wbg_entries_63e0d256603b0ad6:function(e){return Object.entries(e)},__wbg_error_757e9472f8410341:function(e,t){let r,o;try{r=e,o=t,console.error($(e,t))}finally{
s.__wbindgen_free(r,o,1)}},__wbg_getRandomValues_2dd18d196cda08aa:function(){return U(function(e,t){globalThis.crypto.getRandomValues(ne(e,t))},arguments)},__wbg_get_3725b6c1ab262b60:function(){
return U(function(e,t){return Reflect.get(e,t)},arguments)},__wbg_get_3cff25fa59904b7a:function(e,t){return e[t>>>0]},__wbg_get_unchecked_c433d9bd21adda30:function(e,t){
return e[t>>>0]},__wbg_instanceof_ArrayBuffer_401a52be8adfc044:function(e){let t;try{t=e instanceof ArrayBuffer}catch{t=!1}return t},__wbg_instanceof_Map_de06b8b9d80efd7e:function(e){
let t;try{t=e instanceof Map}catch{t=!1}return t},__wbg_instanceof_Uint8Array_12e63a09294277d5:function(e){let t;try{t=e instanceof Uint8Array}catch{t=!1}return t},
__wbg_isArray_be604e9114d2452d:function(e){return Array.isArray(e)},__wbg_isSafeInteger_8b0b3a47d09f29c7:function(e){return Number.isSafeInteger(e)},__wbg_iterator_216612e736f8115d:function(){
return Symbol.iterator},__wbg_length_3ab5ad809ab3438d:function(e){return e.length},__wbg_length_6113f018ede03ea4:function(e){return e.length},__wbg_new_5171a2fe04949f0c:function(e){
return new Uint8Array(e)},__wbg_new_5c129466051b228f:function(){return new Object},__wbg_new_60348465cee0d6ac:function(){return new Array},__wbg_new_66f64a9593eec818:function(){
return new Map},__wbg_new_bb74001155cb8ca8:function(){return new Error},__wbg_next_36e14f37bad54402:function(){return U(function(e){return e.next()},arguments)},
__wbg_next_dd439279f17ec83f:function(e){return e.next},__wbg_now_a59dd7a18b7754ac:function(){return Date.now()},__wbg_prototypesetcall_b166d12b7c89fd45:function(e,t,r){
Uint8Array.prototype.set.call(ne(e,t),r)},__wbg_set_8d34fee8070a4c9f:function(e,t,r){e[t>>>0]=r},__wbg_set_e4b9a833d288759a:function(e,t,r){e[t]=r},__wbg_set_fbfeca143af45d8b:function(e,t,r){
return e.set(t,r)},__wbg_stack_575c4e0918581b9c:function(e,t){let r=t.stack,o=b(r,s.__wbindgen_malloc,s.__wbindgen_realloc),i=u;A().setInt32((e>>>0)+4,i,!0),A().
setInt32((e>>>0)+0,o,!0)},__wbg_value_f345d42ca4540d36:function(e){return e.value},__wbindgen_generic_0000000000000001:function(e){return e},__wbindgen_generic_0000000000000002:function(e){
return e},__wbindgen_generic_0000000000000003:function(e,t){return $(e,t)},__wbindgen_generic_0000000000000004:function(e){return BigInt.asUintN(64,e)},__wbindgen_init_externref_table:function(){
let e=s.__wbindgen_externrefs;e.set(0,void 0),e.set(1024,void 0),e.set(1025,null),e.set(1026,!0),e.set(1027,!1)}}}}var Se={register:()=>{},unregister:()=>{}},Ee={
register:()=>{},unregister:()=>{}};function Ke(n){let e=s.__externref_table_alloc();return s.__wbindgen_externrefs.set(e,n),e}function B(n,e){if(!(n instanceof e))
throw new Error(`expected instance of ${e.name}`)}function Ae(n){switch(typeof n){case"number":case"boolean":case"undefined":return`${n}`;case"string":return JSON.
stringify(n);case"bigint":return`${n}n`;case"symbol":return n.description!==void 0?`Symbol(${n.description})`:"Symbol";case"function":return typeof n.name=="str\
ing"&&n.name!==""?`Function(${n.name})`:"Function";case"object":{if(n===null)return"null";if(Array.isArray(n))return"["+Array.from(n,Ae).join(", ")+"]";if(n instanceof
Error)return`${n.name}: ${n.message}
${n.stack}`;let e=toString.call(n),t=/\[object ([^\]]+)\]/.exec(e)?.[1];if(t===void 0)return e;if(t==="Object")try{return"Object("+JSON.stringify(n)+")"}catch{return"\
Object"}return t}}}function ne(n,e){return n=n>>>0,R().subarray(n/1,n/1+e)}var I=null;function A(){return(I===null||I.buffer.detached===!0||I.buffer.detached===
void 0&&I.buffer!==s.memory.buffer)&&(I=new DataView(s.memory.buffer)),I}function $(n,e){if(n=n>>>0,e<=12){let t=R(),r=n+e,o="",i=n;for(;i+4<=r;i+=4){let a=t[i],
c=t[i+1],f=t[i+2],d=t[i+3];if((a|c|f|d)>127)break;o+=String.fromCharCode(a,c,f,d)}for(;i<r&&!(t[i]>127);i++)o+=String.fromCharCode(t[i]);if(i===r)return o}return Ze(
R().subarray(n,n+e))}var j=null;function R(){return(j===null||j.byteLength===0)&&(j=new Uint8Array(s.memory.buffer)),j}function U(n,e){try{return n.apply(this,e)}catch(t){
let r=Ke(t);return s.__wbindgen_exn_store(r),null}}function y(n){return n==null}function D(n,e){let t=e(n.length*1,1)>>>0;return R().set(n,t/1),u=n.length,t}function b(n,e,t){
if(t===void 0){let c=W.encode(n),f=e(c.length,1)>>>0;return R().subarray(f,f+c.length).set(c),u=c.length,f}let r=n.length,o=e(r,1)>>>0,i=R(),a=0;for(;a<r;a++){let c=n.
charCodeAt(a);if(c>127)break;i[o+a]=c}if(a!==r){a!==0&&(n=n.slice(a)),o=t(o,r,r=a+n.length*3,1)>>>0;let c=R().subarray(o+a,o+r),f=W.encodeInto(n,c);a+=f.written,
o=t(o,r,a,1)>>>0}return u=a,o}function ee(n){let e=s.__wbindgen_externrefs.get(n);return s.__externref_table_dealloc(n),e}var G=new TextDecoder("utf-8",{ignoreBOM:!0});
G.decode();var Ye=2146435072,te=0;function Ze(n){return te+=n.length,te>=Ye&&(G=new TextDecoder("utf-8",{ignoreBOM:!0}),G.decode(),te=n.length),G.decode(n)}var W=new TextEncoder;
"encodeInto"in W||(W.encodeInto=function(n,e){let t=W.encode(n);return e.set(t),{read:n.length,written:t.length}});var u=0,qe,et,s;function tt(n,e){return et=n,
s=n.exports,qe=e,I=null,j=null,s.__wbindgen_start(),s}function Oe(n){if(s!==void 0)return s;n!==void 0&&(Object.getPrototypeOf(n)===Object.prototype?{module:n}=n:console.warn("using deprecated parameters for `initS\
ync()`; pass a single object instead"));let e=He();n instanceof WebAssembly.Module||(n=new WebAssembly.Module(n));let t=new WebAssembly.Instance(n,e);return tt(
t,n)}var ve=new TextDecoder;function re(n){let e;try{e=n.run()}catch(i){let a=xe();throw a?new Error(a,{cause:i}):i}let t=e.indexOf(0);if(t<0)return JSON.parse(ve.decode(
e));let r=e.subarray(t),o=(i,a)=>a?.aside?r.subarray(...a.aside):a;return JSON.parse(ve.decode(e.subarray(0,t)),o)}var nt="--wasm-lazy-validation --wasm-lazy-compilation --wasm-tiering-budget=50000000",rt={v18:"--no-wasm-lazy-compilation --wasm-tiering-budget=1800000",v20:"-\
-wasm-lazy-compilation --wasm-tiering-budget=1800000",v22:"--wasm-lazy-compilation --wasm-tiering-budget=13000000"};function Pe(n){let e=rt[process.version.slice(
0,3)],t=process;if(!e||t.permission)return n();let r=t.noDeprecation;Reflect.set(process,"noDeprecation",!0);let{setFlagsFromString:o}=t.binding("v8");Reflect.set(
process,"noDeprecation",r),o(nt);try{n()}finally{o(`--no-wasm-lazy-validation ${e}`)}}function z([n,...e]){return v[n](...e)}var Te=!1;function ot(n){let e=()=>Oe({module:_.readFileSync(`${p}/plankeep.wasm`)});try{n?e():Pe(e)}catch(t){throw t instanceof
RangeError?new E("Node cannot reserve address space for WebAssembly. Raise `ulimit -v`, or set it to unlimited."):t}}function oe(n,e,t=!1,r=process.cwd()){Te||ot(
t),Te=!0;let o=M(["node",T(`${p}/plankeep.cjs`)]),i=process.platform==="win32";return new N(n,M(e),T(r),o,i,Math.random(),Date.now())}function ke(n,e,t){(n==="validate-plan"?e.length===0:n==="plankeep"&&e[0]==="validate")&&t({...w,cwd:T(process.cwd())})}function Ie(n){if(n.kind!=="write")throw new Error(`a loose change cannot ${n.kind}`);try{ge(n.path,()=>{_.mkdirSync(h.dirname(n.path),{recursive:!0}),be(n.path,
n.bytes)})}catch(e){if(!(n.optional&&e instanceof E))throw e}}var st=6,it=200,se=new Set,Q=new Map;function ae(n){let e=JSON.stringify(n),t=Q.get(e);if(t)return t;let r=[...Q.values()].at(-st),o=r?r.then(()=>Re(n)):Re(n);return Q.
set(e,o),o}function ce(){Q.clear()}function Re(n,e=!1){let{spawn:t}=l("node:child_process"),[r="",...o]=n.argv,i=we(r);return i?new Promise(a=>{let c=m=>a(k(m)===
"ENOENT"?["absent"]:["unreadable",String(k(m))]),f={...process.env};for(let[m,C]of n.env)f[m]=C||void 0;let d;try{d=t(i,o,{cwd:n.cwd,env:f,stdio:[n.input?"pipe":
"ignore","pipe","pipe"],windowsHide:!0})}catch(m){return c(m)}se.add(d);let S=[],O=[];d.stdout?.on("data",m=>S.push(m)),d.stderr?.on("data",m=>O.push(m)),d.stdin?.
on("error",()=>{}).end(n.input);let P=!1,F=setTimeout(()=>{P=!0,ie(d)},n.timeoutMs);e&&d.on("exit",()=>setTimeout(()=>setImmediate(ie,d),it).unref()),d.on("erro\
r",c).on("close",m=>{clearTimeout(F),se.delete(d),a(["exited",m,P,Buffer.concat(S),Buffer.concat(O)])})}):Promise.resolve(["absent"])}function ie(n){n.kill("SIG\
TERM"),n.stdout?.destroy(),n.stderr?.destroy()}function Fe(){se.forEach(ie)}function fe(n){return T(process.platform==="linux"?_.realpathSync.native(n):_.realpathSync(n))}function Ce(){let n=new Map;return e=>{let t=e.slice(0,e.lastIndexOf(
"/")+1),r=n.get(t)??fe(t).replace(/\/?$/,"/");return n.set(t,r),r+e.slice(t.length)}}var xn=1<<20;function Ne(n){return _.readdirSync(n,{withFileTypes:!0}).sort((e,t)=>e.name<t.name?-1:1)}function _e(n={bytes:0}){let e={realPathOf:Ce(),count:n};return t=>at(t,e)}function at(n,e){try{switch(n.kind){case"file":case"stat":case"dir":return ct(n,e);case"\
stdin":return _t(n.limit);case"env":return["text",process.env[n.name]??""];default:return l(`${p}/bulk.cjs`).readBulk(n)}}catch(t){let r=k(t);if(!r)throw t;return r===
"ENOENT"||r==="ENOTDIR"?["absent"]:["unreadable",r]}}function ct(n,e){let{path:t}=n,r=_.lstatSync(t,{throwIfNoEntry:!1}),o=r?.isSymbolicLink()?_.statSync(t,{throwIfNoEntry:!1}):
r;if(!o)return["absent"];let i=r===o&&o.isFile()?e.realPathOf(t):fe(t),a=i===t?void 0:i;return n.kind==="stat"?["stat",Me(o),a]:n.kind==="dir"?["dir",ft(t),a]:o.
isFile()?o.size>n.limit?["tooLarge"]:(de(e.count.bytes+=o.size),["file",_.readFileSync(t),a]):["unreadable","EISDIR"]}function ft(n){let e=r=>{let o=()=>_.statSync(
`${n}/${r.name}`),i=r.isSymbolicLink()?x(["ENOENT","ELOOP","EACCES","ENOTDIR"],o):r;return`${i?Me(i):"o"}${r.name}`},t=Ne(n).filter(r=>!le(r.name));return M(t.map(
e))}function Me(n){return n.isFile()?"f":n.isDirectory()?"d":"o"}function _t(n){let e=Buffer.allocUnsafe(n+1);for(let t=0;t<=n;){let r=x(["EAGAIN"],()=>x(["EOF"],
()=>_.readSync(0,e,t,n+1-t,null))??0);if(r===0)return["file",e.subarray(0,t)];r===void 0&&q(5),t+=r??0}return["tooLarge"]}var $e=n=>Promise.reject(new Error(`this script cannot ${n.kind}`));async function je(n,e,t=$e,r=!1){try{ke(n,e,ae);let o=oe(n,e,r),i=await ut(o,t);return r&&o.
free(),i}finally{Fe(),ce()}}async function ut(n,e){let t=new J(n,e);for(;;){let r=t.advance();if(!(r instanceof Promise))return r;await r}}function De(n,e){let t=oe(
n,e,!0),r=new J(t,$e).advance();if(r instanceof Promise)throw new Error(`${n} cannot run synchronously`);return t.free(),r}var J=class{constructor(e,t){this.session=
e;this.act=t}session;act;answers=new Map;count={bytes:0};writer;advance(){try{for(;;){let e=re(this.session);if(e.kind==="need"){let t=this.answer(e.queries);if(t)
return t}else if(!this.write(e))this.forget();else return e.kind==="done"?{...e.output,stderr:e.output.stderr+(this.writer?.warnings??"")}:(this.writer?.unlock(),
this.act(e.action).then(t=>{this.forget(),this.session.resume(e.resume,z(t),Date.now())}))}}finally{this.writer?.unlock()}}answer(e){let t=e.flatMap((o,i)=>o.kind===
"read"?[{position:i,result:ae(o.process)}]:[]);if(t.length===e.length)return Promise.all(t.map(async({position:o,result:i})=>this.session.answer(o,z(await i)))).
then();if(e.some(o=>o.kind==="settled"&&this.settle(o.dir))){this.forget();return}let r=_e(this.count);e.forEach((o,i)=>{if(o.kind==="read")return;let a=o.kind===
"settled"?["settled"]:r(o);"path"in o&&this.answers.set(o,a),this.session.answer(i,z(a))})}settle(e){return[K,Y].some(t=>_.existsSync(`${e}/${t}`))&&this.loadWriter().
settle(e)}write(e){if(e.guard.loose&&e.changes.forEach(Ie),e.guard.loose||e.changes.length===0)return!0;let t=new Map([...this.answers].map(([o,i])=>[JSON.stringify(
o),i])),r=_e();return this.loadWriter().write(e,o=>[t.get(JSON.stringify(o)),r(o)])}loadWriter(){return this.writer??=new(l(`${p}/writer.cjs`)).Writer}forget(){
this.answers.clear(),this.count.bytes=0,ce(),this.session.forget()}};function Vn(n,e){return We("compress-decisions",n,e)}function Xn(n,e){return We("compress-changelog",n,e)}function We(n,e,{threshold:t,dryRun:r}={}){let o=t===void 0?
"":String(Math.floor(Math.min(t,Number.MAX_SAFE_INTEGER))),{stdout:i,stderr:a,code:c}=De(n,[e,o,r?"dry-run":""]);if(c!==0)throw new Error(a.trim());return JSON.
parse(i)}he("bootstrap",je);export{Xn as maybeCompressChangelog,Vn as maybeCompressDecisions};
