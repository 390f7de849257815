#!/usr/bin/env node
"use strict";var Z=Object.defineProperty;var Ue=Object.getOwnPropertyDescriptor;var Ge=Object.getOwnPropertyNames;var ze=Object.prototype.hasOwnProperty;var He=(n,e)=>{for(var t in e)Z(n,t,{get:e[t],enumerable:!0})},Qe=(n,e,t,r)=>{if(e&&typeof e=="object"||typeof e=="function")for(let o of Ge(e))!ze.call(n,o)&&o!==
t&&Z(n,o,{get:()=>e[o],enumerable:!(r=Ue(e,o))||r.enumerable});return n};var Je=n=>Qe(Z({},"__esModule",{value:!0}),n);var bt={};He(bt,{call:()=>X,runHook:()=>pe});module.exports=Je(bt);var d={argv:["git","--no-optional-locks","-c","color.ui=never","-c","core.quotePath=false","-c","diff.relative=false","-c","log.diffMerges=separate","-c","log.f\
ollow=false","-c","log.showRoot=true","-c","log.showSignature=false","-c","i18n.commitEncoding=UTF-8","-c","i18n.logOutputEncoding=UTF-8","-c","safe.bareReposit\
ory=explicit","grep","--no-color","--no-column","--no-full-name","--no-recurse-submodules","-zInF","--no-index","--exclude-standard","-e","DECISION","--",":!*/n\
ode_modules/*",":!plans/",":!dist/",":!build/",":!target/",":!vendor/",":!out/",":!node_modules/",":!*.png",":!*.jpg",":!*.jpeg",":!*.gif",":!*.webp",":!*.pdf",
":!*.zip",":!*.gz",":!*.mp4",":!*.woff2",":!*.wasm",":!*.json",":!*.jsonl",":!*.ipynb",":!*.csv"],cwd:"",env:[["GIT_DIR",""],["GIT_WORK_TREE",""],["GIT_COMMON_D\
IR",""],["GIT_INDEX_FILE",""],["GIT_LITERAL_PATHSPECS",""],["GIT_GLOB_PATHSPECS",""],["GIT_NOGLOB_PATHSPECS",""],["GIT_ICASE_PATHSPECS",""],["LANGUAGE","en"]],input:"",
timeoutMs:12e4};var E=class n{static __wrap(e){let t=Object.create(n.prototype);return t.__wbg_ptr=e,ge.register(t,t.__wbg_ptr,t),t}__destroy_into_raw(){let e=this.__wbg_ptr;return this.
__wbg_ptr=0,ge.unregister(this),e}free(){let e=this.__destroy_into_raw();s.__wbg_answer_free(e,0)}static absent(){let e=s.answer_absent();return n.__wrap(e)}static checked(e,t,r,o){
let i=+(w(e)?Number.MAX_SAFE_INTEGER:e>>0),a=+t,c=+o,f=C(r,s.__wbindgen_malloc),l=_,y=s.answer_checked(i,a,f,l,c);return n.__wrap(y)}static dir(e,t){let r,o,i,a;
try{r=p(e,s.__wbindgen_malloc,s.__wbindgen_realloc),o=_,i=w(t)?0:p(t,s.__wbindgen_malloc,s.__wbindgen_realloc),a=_}catch(f){throw i&&s.__wbindgen_free(i,a*1,1),
r&&s.__wbindgen_free(r,o*1,1),f}let c=s.answer_dir(r,o,i,a);return n.__wrap(c)}static exited(e,t,r,o){let i=+(w(e)?Number.MAX_SAFE_INTEGER:e>>0),a=+t,c,f,l,y;try{
c=C(r,s.__wbindgen_malloc),f=_,l=C(o,s.__wbindgen_malloc),y=_}catch(k){throw l&&s.__wbindgen_free(l,y*1,1),c&&s.__wbindgen_free(c,f*1,1),k}let S=s.answer_exited(
i,a,c,f,l,y);return n.__wrap(S)}static file(e,t){let r,o,i,a;try{r=C(e,s.__wbindgen_malloc),o=_,i=w(t)?0:p(t,s.__wbindgen_malloc,s.__wbindgen_realloc),a=_}catch(f){
throw i&&s.__wbindgen_free(i,a*1,1),r&&s.__wbindgen_free(r,o*1,1),f}let c=s.answer_file(r,o,i,a);return n.__wrap(c)}static paths(e){let t=p(e,s.__wbindgen_malloc,
s.__wbindgen_realloc),r=_,o=s.answer_paths(t,r);return n.__wrap(o)}static running(){let e=s.answer_running();return n.__wrap(e)}static settled(){let e=s.answer_settled();
return n.__wrap(e)}static stat(e,t){let r,o,i,a;try{r=p(e,s.__wbindgen_malloc,s.__wbindgen_realloc),o=_,i=w(t)?0:p(t,s.__wbindgen_malloc,s.__wbindgen_realloc),a=
_}catch(f){throw i&&s.__wbindgen_free(i,a*1,1),r&&s.__wbindgen_free(r,o*1,1),f}let c=s.answer_stat(r,o,i,a);return n.__wrap(c)}static text(e){let t=p(e,s.__wbindgen_malloc,
s.__wbindgen_realloc),r=_,o=s.answer_text(t,r);return n.__wrap(o)}static tooLarge(){let e=s.answer_tooLarge();return n.__wrap(e)}static unreadable(e){let t=p(e,
s.__wbindgen_malloc,s.__wbindgen_realloc),r=_,o=s.answer_unreadable(t,r);return n.__wrap(o)}};Symbol.dispose&&(E.prototype[Symbol.dispose]=E.prototype.free);var I=class n{__destroy_into_raw(){
let e=this.__wbg_ptr;return this.__wbg_ptr=0,we.unregister(this),e}free(){let e=this.__destroy_into_raw();s.__wbg_session_free(e,0)}addFile(e,t){let r,o,i,a;try{
r=p(e,s.__wbindgen_malloc,s.__wbindgen_realloc),o=_,i=C(t,s.__wbindgen_malloc),a=_}catch(c){throw i&&s.__wbindgen_free(i,a*1,1),r&&s.__wbindgen_free(r,o*1,1),c}
s.session_addFile(this.__wbg_ptr,r,o,i,a)}answerFrom(e,t){let r=+e;B(t,n);var o=t.__destroy_into_raw();s.session_answerFrom(this.__wbg_ptr,r,o)}answer(e,t){let r=+e;
B(t,E);var o=t.__destroy_into_raw();s.session_answer(this.__wbg_ptr,r,o)}ask(e){let t=s.session_ask(this.__wbg_ptr,e);if(t[1])throw q(t[0])}complete(){s.session_complete(
this.__wbg_ptr)}forget(){s.session_forget(this.__wbg_ptr)}giveInput(e){B(e,E);var t=e.__destroy_into_raw();s.session_giveInput(this.__wbg_ptr,t)}constructor(e,t,r,o,i,a,c){
let f=+i,l=+(w(a)?0:a),y=+(w(c)?0:c),S,k,T,g,R,K,L,Y;try{S=p(e,s.__wbindgen_malloc,s.__wbindgen_realloc),k=_,T=p(t,s.__wbindgen_malloc,s.__wbindgen_realloc),g=_,
R=p(r,s.__wbindgen_malloc,s.__wbindgen_realloc),K=_,L=p(o,s.__wbindgen_malloc,s.__wbindgen_realloc),Y=_}catch(Be){throw L&&s.__wbindgen_free(L,Y*1,1),R&&s.__wbindgen_free(
R,K*1,1),T&&s.__wbindgen_free(T,g*1,1),S&&s.__wbindgen_free(S,k*1,1),Be}let Le=s.session_new(S,k,T,g,R,K,L,Y,f,!w(a),l,!w(c),y);return this.__wbg_ptr=Le,we.register(
this,this.__wbg_ptr,this),this}resume(e,t,r){let o=+r,i,a,c;try{i=p(e,s.__wbindgen_malloc,s.__wbindgen_realloc),a=_,B(t,E),c=t.__destroy_into_raw()}catch(f){throw c&&
s.__wbg_answer_free(c,1),i&&s.__wbindgen_free(i,a*1,1),f}s.session_resume(this.__wbg_ptr,i,a,c,o)}run(){let e=s.session_run(this.__wbg_ptr);var t=te(e[0],e[1]).
slice();return s.__wbindgen_free(e[0],e[1]*1,1),t}takeValue(){let e=s.session_takeValue(this.__wbg_ptr);if(e[2])throw q(e[1]);return q(e[0])}};Symbol.dispose&&(I.
prototype[Symbol.dispose]=I.prototype.free);function me(){s.logPanics()}function be(){let n=s.takePanic(),e;return n[0]!==0&&(e=N(n[0],n[1]),s.__wbindgen_free(n[0],n[1]*1,1)),e}function Xe(){return{__proto__:null,"./plankeep_bg.js":{__proto__:null,__wbg_Error_02b8ce375795f720:function(e,t){return Error(N(e,t))},__wbg___wbindgen_bigint_get_as_i64_7b5a0b7aef57e519:function(e,t){
let r=t,o=typeof r=="bigint"?r:void 0;h().setBigInt64((e>>>0)+8,w(o)?BigInt(0):o,!0),h().setInt32((e>>>0)+0,!w(o),!0)},__wbg___wbindgen_boolean_get_7667a6a5929bff55:function(e){
let t=e,r=typeof t=="boolean"?t:void 0;return w(r)?16777215:r?1:0},__wbg___wbindgen_debug_string_ad5ded44070a42e5:function(e,t){let r=ye(t),o=p(r,s.__wbindgen_malloc,
s.__wbindgen_realloc),i=_;h().setInt32((e>>>0)+4,i,!0),h().setInt32((e>>>0)+0,o,!0)},__wbg___wbindgen_in_0106b6095ecd49ed:function(e,t){return e in t},__wbg___wbindgen_is_bigint_ea1709d474307aac:function(e){
return typeof e=="bigint"},__wbg___wbindgen_is_function_93e4d34929e77742:function(e){return typeof e=="function"},__wbg___wbindgen_is_object_ed9799f5886d009e:function(e){
let t=e;return typeof t=="object"&&t!==null},__wbg___wbindgen_is_string_df954406dca35efb:function(e){return typeof e=="string"},__wbg___wbindgen_jsval_eq_67eb25cbb781e9ab:function(e,t){
return e===t},__wbg___wbindgen_jsval_loose_eq_8058a41db59058e6:function(e,t){return e==t},__wbg___wbindgen_number_get_07fa39051e7de697:function(e,t){let r=t,o=typeof r==
"number"?r:void 0;h().setFloat64((e>>>0)+8,w(o)?0:o,!0),h().setInt32((e>>>0)+0,!w(o),!0)},__wbg___wbindgen_string_get_034cf9622094c65b:function(e,t){let r=t,o=typeof r==
"string"?r:void 0;var i=w(o)?0:p(o,s.__wbindgen_malloc,s.__wbindgen_realloc),a=_;h().setInt32((e>>>0)+4,a,!0),h().setInt32((e>>>0)+0,i,!0)},__wbg___wbindgen_throw_5fdf39e2e70b75b3:function(e,t){
throw new Error(N(e,t))},__wbg_call_4073268fc3103920:function(){return U(function(e,t){return e.call(t)},arguments)},__wbg_done_21a969b4bf5772fb:function(e){return e.
done},__wbg_entries_63e0d256603b0ad6:function(e){return Object.entries(e)},__wbg_error_757e9472f8410341:function(e,t){let r,o;try{r=e,o=t,console.error(N(e,t))}finally{
s.__wbindgen_free(r,o,1)}},__wbg_getRandomValues_2dd18d196cda08aa:function(){return U(function(e,t){globalThis.crypto.getRandomValues(te(e,t))},arguments)},__wbg_get_3725b6c1ab262b60:function(){
return U(function(e,t){return Reflect.get(e,t)},arguments)},__wbg_get_3cff25fa59904b7a:function(e,t){return e[t>>>0]},__wbg_get_unchecked_c433d9bd21adda30:function(e,t){
return e[t>>>0]},__wbg_instanceof_ArrayBuffer_401a52be8adfc044:function(e){let t;try{t=e instanceof ArrayBuffer}catch{t=!1}return t},__wbg_instanceof_Map_de06b8b9d80efd7e:function(e){
let t;try{t=e instanceof Map}catch{t=!1}return t},__wbg_instanceof_Uint8Array_12e63a09294277d5:function(e){let t;try{t=e instanceof Uint8Array}catch{t=!1}return t},
__wbg_isArray_be604e9114d2452d:function(e){return Array.isArray(e)},__wbg_isSafeInteger_8b0b3a47d09f29c7:function(e){return Number.isSafeInteger(e)},__wbg_iterator_216612e736f8115d:function(){
return Symbol.iterator},__wbg_length_3ab5ad809ab3438d:function(e){return e.length},__wbg_length_6113f018ede03ea4:function(e){return e.length},__wbg_new_5171a2fe04949f0c:function(e){
return new Uint8Array(e)},__wbg_new_5c129466051b228f:function(){return new Object},__wbg_new_60348465cee0d6ac:function(){return new Array},__wbg_new_66f64a9593eec818:function(){
return new Map},__wbg_new_bb74001155cb8ca8:function(){return new Error},__wbg_next_36e14f37bad54402:function(){return U(function(e){return e.next()},arguments)},
__wbg_next_dd439279f17ec83f:function(e){return e.next},__wbg_now_a59dd7a18b7754ac:function(){return Date.now()},__wbg_prototypesetcall_b166d12b7c89fd45:function(e,t,r){
Uint8Array.prototype.set.call(te(e,t),r)},__wbg_set_8d34fee8070a4c9f:function(e,t,r){e[t>>>0]=r},__wbg_set_e4b9a833d288759a:function(e,t,r){e[t]=r},__wbg_set_fbfeca143af45d8b:function(e,t,r){
return e.set(t,r)},__wbg_stack_575c4e0918581b9c:function(e,t){let r=t.stack,o=p(r,s.__wbindgen_malloc,s.__wbindgen_realloc),i=_;h().setInt32((e>>>0)+4,i,!0),h().
setInt32((e>>>0)+0,o,!0)},__wbg_value_f345d42ca4540d36:function(e){return e.value},__wbindgen_generic_0000000000000001:function(e){return e},__wbindgen_generic_0000000000000002:function(e){
return e},__wbindgen_generic_0000000000000003:function(e,t){return N(e,t)},__wbindgen_generic_0000000000000004:function(e){return BigInt.asUintN(64,e)},__wbindgen_init_externref_table:function(){
let e=s.__wbindgen_externrefs;e.set(0,void 0),e.set(1024,void 0),e.set(1025,null),e.set(1026,!0),e.set(1027,!1)}}}}var ge={register:()=>{},unregister:()=>{}},we={
register:()=>{},unregister:()=>{}};function Ke(n){let e=s.__externref_table_alloc();return s.__wbindgen_externrefs.set(e,n),e}function B(n,e){if(!(n instanceof e))
throw new Error(`expected instance of ${e.name}`)}function ye(n){switch(typeof n){case"number":case"boolean":case"undefined":return`${n}`;case"string":return JSON.
stringify(n);case"bigint":return`${n}n`;case"symbol":return n.description!==void 0?`Symbol(${n.description})`:"Symbol";case"function":return typeof n.name=="str\
ing"&&n.name!==""?`Function(${n.name})`:"Function";case"object":{if(n===null)return"null";if(Array.isArray(n))return"["+Array.from(n,ye).join(", ")+"]";if(n instanceof
Error)return`${n.name}: ${n.message}
${n.stack}`;let e=toString.call(n),t=/\[object ([^\]]+)\]/.exec(e)?.[1];if(t===void 0)return e;if(t==="Object")try{return"Object("+JSON.stringify(n)+")"}catch{return"\
Object"}return t}}}function te(n,e){return n=n>>>0,O().subarray(n/1,n/1+e)}var P=null;function h(){return(P===null||P.buffer.detached===!0||P.buffer.detached===
void 0&&P.buffer!==s.memory.buffer)&&(P=new DataView(s.memory.buffer)),P}function N(n,e){if(n=n>>>0,e<=12){let t=O(),r=n+e,o="",i=n;for(;i+4<=r;i+=4){let a=t[i],
c=t[i+1],f=t[i+2],l=t[i+3];if((a|c|f|l)>127)break;o+=String.fromCharCode(a,c,f,l)}for(;i<r&&!(t[i]>127);i++)o+=String.fromCharCode(t[i]);if(i===r)return o}return Ze(
O().subarray(n,n+e))}var $=null;function O(){return($===null||$.byteLength===0)&&($=new Uint8Array(s.memory.buffer)),$}function U(n,e){try{return n.apply(this,e)}catch(t){
let r=Ke(t);return s.__wbindgen_exn_store(r),null}}function w(n){return n==null}function C(n,e){let t=e(n.length*1,1)>>>0;return O().set(n,t/1),_=n.length,t}function p(n,e,t){
if(t===void 0){let c=M.encode(n),f=e(c.length,1)>>>0;return O().subarray(f,f+c.length).set(c),_=c.length,f}let r=n.length,o=e(r,1)>>>0,i=O(),a=0;for(;a<r;a++){let c=n.
charCodeAt(a);if(c>127)break;i[o+a]=c}if(a!==r){a!==0&&(n=n.slice(a)),o=t(o,r,r=a+n.length*3,1)>>>0;let c=O().subarray(o+a,o+r),f=M.encodeInto(n,c);a+=f.written,
o=t(o,r,a,1)>>>0}return _=a,o}function q(n){let e=s.__wbindgen_externrefs.get(n);return s.__externref_table_dealloc(n),e}var G=new TextDecoder("utf-8",{ignoreBOM:!0});
G.decode();var Ye=2146435072,ee=0;function Ze(n){return ee+=n.length,ee>=Ye&&(G=new TextDecoder("utf-8",{ignoreBOM:!0}),G.decode(),ee=n.length),G.decode(n)}var M=new TextEncoder;
"encodeInto"in M||(M.encodeInto=function(n,e){let t=M.encode(n);return e.set(t),{read:n.length,written:t.length}});var _=0,qe,et,s;function tt(n,e){return et=n,
s=n.exports,qe=e,P=null,$=null,s.__wbindgen_start(),s}function he(n){if(s!==void 0)return s;n!==void 0&&(Object.getPrototypeOf(n)===Object.prototype?{module:n}=n:console.warn("using deprecated parameters for `initS\
ync()`; pass a single object instead"));let e=Xe();n instanceof WebAssembly.Module||(n=new WebAssembly.Module(n));let t=new WebAssembly.Instance(n,e);return tt(
t,n)}var Se=new TextDecoder;function ne(n){let e;try{e=n.run()}catch(i){let a=be();throw a?new Error(a,{cause:i}):i}let t=e.indexOf(0);if(t<0)return JSON.parse(Se.decode(
e));let r=e.subarray(t),o=(i,a)=>a?.aside?r.subarray(...a.aside):a;return JSON.parse(Se.decode(e.subarray(0,t)),o)}function Ee(n){try{n?.free()}catch{}}var u=require("node:fs");var b=require("node:path");function v(n){return n.replaceAll(b.sep,"/")}function xe(n){return v(b.relative(process.cwd(),n))||"."}var re=".lock",nt=".lock.",oe=".journal",se=".plankeep-tm\
p";function Ae(n){return n===oe||n===re||n.startsWith(nt)||n.endsWith(se)}var m=class n extends Error{isTrouble=!0;static[Symbol.hasInstance](e){return this===n?Object(e).isTrouble===!0:this.prototype.isPrototypeOf(Object(e))}},rt=512<<
20,ot="the files to read are over the limit of 512 MiB in all. Move the bulk of them out of the plans.";function ke(n){if(n>rt)throw new m(ot)}function j(n){return n.
map(e=>`${e}\0`).join("")}function x(n){let{code:e,syscall:t}=n;return t||/^E[A-Z]+$/.test(e??"")?e:void 0}function A(n,e){try{return e()}catch(t){if(n.includes(
x(t)??""))return;throw t}}function ve(n,e){try{return e()}catch(t){let r=x(t);if(!r)throw t;let o=r==="ENOSPC"||r==="EDQUOT"?"Free some space":"Check its permissions and its folder's";throw new m(
`cannot write ${xe(n)} (${r}). ${o}, then run the command again.`)}}function Pe(n){return process.platform!=="win32"||b.basename(n)!==n?n:(process.env.PATH??"").
replaceAll('"',"").split(b.delimiter).filter(b.isAbsolute).map(t=>b.join(t,`${b.basename(n,".exe")}.exe`)).find(u.existsSync)}function ie(n){Atomics.wait(new Int32Array(
new SharedArrayBuffer(4)),0,0,n)}function Oe(n,e){let t=`${n}.${process.pid}${se}`;try{u.writeFileSync(t,e,{flag:"wx"}),u.renameSync(t,n)}catch(r){throw u.rmSync(t,{force:!0}),r}}function Te(n,e){
for(let t=0;t<e.length;){let r=A(["EAGAIN"],()=>u.writeSync(n,e,t));r===void 0&&ie(1),t+=r??0}}var st="--wasm-lazy-validation --wasm-lazy-compilation --wasm-tiering-budget=50000000",it={v18:"--no-wasm-lazy-compilation --wasm-tiering-budget=1800000",v20:"-\
-wasm-lazy-compilation --wasm-tiering-budget=1800000",v22:"--wasm-lazy-compilation --wasm-tiering-budget=13000000"};function Re(n){let e=it[process.version.slice(
0,3)],t=process;if(!e||t.permission)return n();let r=t.noDeprecation;Reflect.set(process,"noDeprecation",!0);let{setFlagsFromString:o}=t.binding("v8");Reflect.set(
process,"noDeprecation",r),o(st);try{n()}finally{o(`--no-wasm-lazy-validation ${e}`)}}function F([n,...e]){return E[n](...e)}var Ie=!1;function at(n){let e=()=>he({module:u.readFileSync(`${__dirname}/plankeep.wasm`)});try{n?e():Re(e)}catch(t){throw t instanceof
RangeError?new m("Node cannot reserve address space for WebAssembly. Raise `ulimit -v`, or set it to unlimited."):t}}function z(n,e,t=!1,r=process.cwd()){Ie||at(
t),Ie=!0;let o=j(["node",v(`${__dirname}/plankeep.cjs`)]),i=process.platform==="win32";return new I(n,j(e),v(r),o,i,Math.random(),Date.now())}function Fe(n,e,t){(n==="validate-plan"?e.length===0:n==="plankeep"&&e[0]==="validate")&&t({...d,cwd:v(process.cwd())})}function Ne(n){if(n.kind!=="write")throw new Error(`a loose change cannot ${n.kind}`);try{ve(n.path,()=>{u.mkdirSync(b.dirname(n.path),{recursive:!0}),Oe(n.path,
n.bytes)})}catch(e){if(!(n.optional&&e instanceof m))throw e}}var ct=6,ft=200,ae=new Set,H=new Map;function fe(n){let e=JSON.stringify(n),t=H.get(e);if(t)return t;let r=[...H.values()].at(-ct),o=r?r.then(()=>Q(n)):Q(n);return H.
set(e,o),o}function D(){H.clear()}function Q(n,e=!1){let{spawn:t}=require("node:child_process"),[r="",...o]=n.argv,i=Pe(r);return i?new Promise(a=>{let c=g=>a(x(
g)==="ENOENT"?["absent"]:["unreadable",String(x(g))]),f={...process.env};for(let[g,R]of n.env)f[g]=R||void 0;let l;try{l=t(i,o,{cwd:n.cwd,env:f,stdio:[n.input?"\
pipe":"ignore","pipe","pipe"],windowsHide:!0})}catch(g){return c(g)}ae.add(l);let y=[],S=[];l.stdout?.on("data",g=>y.push(g)),l.stderr?.on("data",g=>S.push(g)),
l.stdin?.on("error",()=>{}).end(n.input);let k=!1,T=setTimeout(()=>{k=!0,ce(l)},n.timeoutMs);e&&l.on("exit",()=>setTimeout(()=>setImmediate(ce,l),ft).unref()),l.
on("error",c).on("close",g=>{clearTimeout(T),ae.delete(l),a(["exited",g,k,Buffer.concat(y),Buffer.concat(S)])})}):Promise.resolve(["absent"])}function ce(n){n.kill(
"SIGTERM"),n.stdout?.destroy(),n.stderr?.destroy()}function J(){ae.forEach(ce)}function ue(n){return v(process.platform==="linux"?u.realpathSync.native(n):u.realpathSync(n))}function $e(){let n=new Map;return e=>{let t=e.slice(0,e.lastIndexOf(
"/")+1),r=n.get(t)??ue(t).replace(/\/?$/,"/");return n.set(t,r),r+e.slice(t.length)}}var dn=1<<20;function Ce(n){return u.readdirSync(n,{withFileTypes:!0}).sort((e,t)=>e.name<t.name?-1:1)}function _e(n={bytes:0}){let e={realPathOf:$e(),count:n};return t=>ut(t,e)}function ut(n,e){try{switch(n.kind){case"file":case"stat":case"dir":return _t(n,e);case"\
stdin":return dt(n.limit);case"env":return["text",process.env[n.name]??""];default:return require(`${__dirname}/bulk.cjs`).readBulk(n)}}catch(t){let r=x(t);if(!r)
throw t;return r==="ENOENT"||r==="ENOTDIR"?["absent"]:["unreadable",r]}}function _t(n,e){let{path:t}=n,r=u.lstatSync(t,{throwIfNoEntry:!1}),o=r?.isSymbolicLink()?
u.statSync(t,{throwIfNoEntry:!1}):r;if(!o)return["absent"];let i=r===o&&o.isFile()?e.realPathOf(t):ue(t),a=i===t?void 0:i;return n.kind==="stat"?["stat",Me(o),a]:
n.kind==="dir"?["dir",lt(t),a]:o.isFile()?o.size>n.limit?["tooLarge"]:(ke(e.count.bytes+=o.size),["file",u.readFileSync(t),a]):["unreadable","EISDIR"]}function lt(n){
let e=r=>{let o=()=>u.statSync(`${n}/${r.name}`),i=r.isSymbolicLink()?A(["ENOENT","ELOOP","EACCES","ENOTDIR"],o):r;return`${i?Me(i):"o"}${r.name}`},t=Ce(n).filter(
r=>!Ae(r.name));return j(t.map(e))}function Me(n){return n.isFile()?"f":n.isDirectory()?"d":"o"}function dt(n){let e=Buffer.allocUnsafe(n+1);for(let t=0;t<=n;){
let r=A(["EAGAIN"],()=>A(["EOF"],()=>u.readSync(0,e,t,n+1-t,null))??0);if(r===0)return["file",e.subarray(0,t)];r===void 0&&ie(5),t+=r??0}return["tooLarge"]}var pt=n=>Promise.reject(new Error(`this script cannot ${n.kind}`));async function V(n,e,t=pt,r=!1){try{Fe(n,e,fe);let o=z(n,e,r),i=await de(o,t);return r&&o.free(),
i}finally{J(),D()}}async function de(n,e){let t=new le(n,e);for(;;){let r=t.advance();if(!(r instanceof Promise))return r;await r}}var le=class{constructor(e,t){this.session=e;this.act=t}session;act;answers=new Map;count={bytes:0};writer;advance(){try{for(;;){let e=ne(this.session);if(e.kind===
"need"){let t=this.answer(e.queries);if(t)return t}else if(!this.write(e))this.forget();else return e.kind==="done"?{...e.output,stderr:e.output.stderr+(this.writer?.
warnings??"")}:(this.writer?.unlock(),this.act(e.action).then(t=>{this.forget(),this.session.resume(e.resume,F(t),Date.now())}))}}finally{this.writer?.unlock()}}answer(e){
let t=e.flatMap((o,i)=>o.kind==="read"?[{position:i,result:fe(o.process)}]:[]);if(t.length===e.length)return Promise.all(t.map(async({position:o,result:i})=>this.
session.answer(o,F(await i)))).then();if(e.some(o=>o.kind==="settled"&&this.settle(o.dir))){this.forget();return}let r=_e(this.count);e.forEach((o,i)=>{if(o.kind===
"read")return;let a=o.kind==="settled"?["settled"]:r(o);"path"in o&&this.answers.set(o,a),this.session.answer(i,F(a))})}settle(e){return[re,oe].some(t=>u.existsSync(
`${e}/${t}`))&&this.loadWriter().settle(e)}write(e){if(e.guard.loose&&e.changes.forEach(Ne),e.guard.loose||e.changes.length===0)return!0;let t=new Map([...this.
answers].map(([o,i])=>[JSON.stringify(o),i])),r=_e();return this.loadWriter().write(e,o=>[t.get(JSON.stringify(o)),r(o)])}loadWriter(){return this.writer??=new(require(
`${__dirname}/writer.cjs`)).Writer}forget(){this.answers.clear(),this.count.bytes=0,D(),this.session.forget()}};var je=Promise.resolve();function X(n,e,{cwd:t,input:r}){let o=je.then(async()=>{let i;try{i=z(n,e,!0,t),me(),i.giveInput(F(["file",Buffer.from(r)]));let a=await de(
i,gt);return i.takeValue()??a}catch(a){let[c,f]=a instanceof m?["system","The message says how to go on."]:["bug","Please report it."],l=a instanceof Error?a.message:
String(a);return{ok:!1,error:{kind:c,message:l,hint:f}}}finally{J(),D(),Ee(i)}});return je=o.catch(()=>{}),o}function gt(n){if(n.kind==="serve"||n.kind==="turn")
throw new m("the library cannot serve the viewer or run agents. Start the command as a process.");return W(n,!0)}async function W(n,e=!1){if(n.kind==="turn")return require(`${__dirname}/run.cjs`).takeTurn(n,W);if(n.kind==="agent")throw new Error("an agent runs only in a tu\
rn");if(n.kind!=="run")try{return n.kind==="check"?await require(`${__dirname}/check.cjs`).runCheck(n,e):await require(`${__dirname}/view.cjs`).view(n,X)}catch(r){
let o=x(r);if(!o)throw r;return["unreadable",o]}let t=["absent"];for(let r of n.processes)if(t=await Q(r,!0),t[0]!=="exited"||t[1]!==0)break;return t}async function We(n,e,t){let{stdout:r,stderr:o,code:i}=await t.catch(a=>wt(a,n,e));De(1,r),De(2,o),process.platform==="win32"?process.exitCode=i:process.exit(i)}
function wt(n,e,t){let r=!(n instanceof m),o=n instanceof Error?n.message:String(n),i=r?`this is a bug in plankeep (${o}). Nothing was half written. Please repo\
rt it.`:o,c=e==="plankeep"&&t.includes("--json")?`${JSON.stringify({ok:!1,error:{kind:r?"bug":"system",message:i}})}
`:"",f=e==="validate-plan"&&t.includes("--pre-step");return{stdout:c,stderr:`ERROR: ${i}
`,code:f?2:1}}function De(n,e){e&&(process.platform==="win32"?(n===1?process.stdout:process.stderr).write(e):A(["EPIPE"],()=>Te(n,Buffer.from(e))))}async function pe(n,e=!1){let t=await V("hook",n,void 0,e).catch(o=>({stdout:"",stderr:o instanceof Error?o.message:String(o),code:1}));if(t.code===0)return t;let r=`\
plankeep: a hook let the action through unchecked: ${t.stderr.replace(/^ERROR: /,"").trim()}`;return!process.env.PLANKEEP_PROBE&&!mt(r)?{stdout:"",stderr:"",code:0}:
{stdout:`${JSON.stringify({systemMessage:r})}
`,stderr:`${r}
`,code:0}}function mt(n){let{createHash:e}=require("node:crypto"),{tmpdir:t}=require("node:os");try{let r=e("sha1").update([new Date().toDateString(),process.cwd(),
n].join(`
`));return u.writeFileSync(`${t()}/plankeep-told-${r.digest("hex")}`,"",{flag:"wx"}),!0}catch(r){return r.code!=="EEXIST"}}if(require.main===module){process.removeAllListeners("warning");let n=process.argv.slice(2),e=n[0]==="hook"&&!n.some(t=>/^-(?!-host\b)/.test(t));We("plankeep",n,
e?pe(n):V("plankeep",n,W))}0&&(module.exports={call,runHook});
