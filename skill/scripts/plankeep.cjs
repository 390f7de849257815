#!/usr/bin/env node
"use strict";var Z=Object.defineProperty;var Ue=Object.getOwnPropertyDescriptor;var Ge=Object.getOwnPropertyNames;var ze=Object.prototype.hasOwnProperty;var He=(t,e)=>{for(var n in e)Z(t,n,{get:e[n],enumerable:!0})},Qe=(t,e,n,r)=>{if(e&&typeof e=="object"||typeof e=="function")for(let o of Ge(e))!ze.call(t,o)&&o!==
n&&Z(t,o,{get:()=>e[o],enumerable:!(r=Ue(e,o))||r.enumerable});return t};var Je=t=>Qe(Z({},"__esModule",{value:!0}),t);var bt={};He(bt,{call:()=>X,runHook:()=>pe});module.exports=Je(bt);var d={argv:["git","--no-optional-locks","-c","color.ui=never","-c","core.quotePath=false","-c","diff.relative=false","-c","log.diffMerges=separate","-c","log.f\
ollow=false","-c","log.showRoot=true","-c","log.showSignature=false","-c","i18n.commitEncoding=UTF-8","-c","i18n.logOutputEncoding=UTF-8","-c","safe.bareReposit\
ory=explicit","grep","--no-color","--no-column","--no-full-name","--no-recurse-submodules","-zInF","--no-index","--exclude-standard","-e","DECISION","--",":!*/n\
ode_modules/*",":!plans/",":!dist/",":!build/",":!target/",":!vendor/",":!out/",":!node_modules/",":!*.png",":!*.jpg",":!*.jpeg",":!*.gif",":!*.webp",":!*.pdf",
":!*.zip",":!*.gz",":!*.mp4",":!*.woff2",":!*.wasm",":!*.json",":!*.jsonl",":!*.ipynb",":!*.csv"],cwd:"",env:[["GIT_DIR",""],["GIT_WORK_TREE",""],["GIT_COMMON_D\
IR",""],["GIT_INDEX_FILE",""],["GIT_LITERAL_PATHSPECS",""],["GIT_GLOB_PATHSPECS",""],["GIT_NOGLOB_PATHSPECS",""],["GIT_ICASE_PATHSPECS",""],["LANGUAGE","en"]],input:"",
timeoutMs:12e4};var E=class t{static __wrap(e){let n=Object.create(t.prototype);return n.__wbg_ptr=e,ge.register(n,n.__wbg_ptr,n),n}__destroy_into_raw(){let e=this.__wbg_ptr;return this.
__wbg_ptr=0,ge.unregister(this),e}free(){let e=this.__destroy_into_raw();s.__wbg_answer_free(e,0)}static absent(){let e=s.answer_absent();return t.__wrap(e)}static checked(e,n,r,o){
let i=+(w(e)?Number.MAX_SAFE_INTEGER:e>>0),a=+n,c=+o,f=C(r,s.__wbindgen_malloc),l=_,y=s.answer_checked(i,a,f,l,c);return t.__wrap(y)}static dir(e,n){let r,o,i,a;
try{r=p(e,s.__wbindgen_malloc,s.__wbindgen_realloc),o=_,i=w(n)?0:p(n,s.__wbindgen_malloc,s.__wbindgen_realloc),a=_}catch(f){throw i&&s.__wbindgen_free(i,a*1,1),
r&&s.__wbindgen_free(r,o*1,1),f}let c=s.answer_dir(r,o,i,a);return t.__wrap(c)}static exited(e,n,r,o){let i=+(w(e)?Number.MAX_SAFE_INTEGER:e>>0),a=+n,c,f,l,y;try{
c=C(r,s.__wbindgen_malloc),f=_,l=C(o,s.__wbindgen_malloc),y=_}catch(k){throw l&&s.__wbindgen_free(l,y*1,1),c&&s.__wbindgen_free(c,f*1,1),k}let S=s.answer_exited(
i,a,c,f,l,y);return t.__wrap(S)}static file(e,n){let r,o,i,a;try{r=C(e,s.__wbindgen_malloc),o=_,i=w(n)?0:p(n,s.__wbindgen_malloc,s.__wbindgen_realloc),a=_}catch(f){
throw i&&s.__wbindgen_free(i,a*1,1),r&&s.__wbindgen_free(r,o*1,1),f}let c=s.answer_file(r,o,i,a);return t.__wrap(c)}static paths(e){let n=p(e,s.__wbindgen_malloc,
s.__wbindgen_realloc),r=_,o=s.answer_paths(n,r);return t.__wrap(o)}static running(){let e=s.answer_running();return t.__wrap(e)}static settled(){let e=s.answer_settled();
return t.__wrap(e)}static stat(e,n){let r,o,i,a;try{r=p(e,s.__wbindgen_malloc,s.__wbindgen_realloc),o=_,i=w(n)?0:p(n,s.__wbindgen_malloc,s.__wbindgen_realloc),a=
_}catch(f){throw i&&s.__wbindgen_free(i,a*1,1),r&&s.__wbindgen_free(r,o*1,1),f}let c=s.answer_stat(r,o,i,a);return t.__wrap(c)}static text(e){let n=p(e,s.__wbindgen_malloc,
s.__wbindgen_realloc),r=_,o=s.answer_text(n,r);return t.__wrap(o)}static tooLarge(){let e=s.answer_tooLarge();return t.__wrap(e)}static unreadable(e){let n=p(e,
s.__wbindgen_malloc,s.__wbindgen_realloc),r=_,o=s.answer_unreadable(n,r);return t.__wrap(o)}};Symbol.dispose&&(E.prototype[Symbol.dispose]=E.prototype.free);var R=class t{__destroy_into_raw(){
let e=this.__wbg_ptr;return this.__wbg_ptr=0,we.unregister(this),e}free(){let e=this.__destroy_into_raw();s.__wbg_session_free(e,0)}addFile(e,n){let r,o,i,a;try{
r=p(e,s.__wbindgen_malloc,s.__wbindgen_realloc),o=_,i=C(n,s.__wbindgen_malloc),a=_}catch(c){throw i&&s.__wbindgen_free(i,a*1,1),r&&s.__wbindgen_free(r,o*1,1),c}
s.session_addFile(this.__wbg_ptr,r,o,i,a)}answerFrom(e,n){let r=+e;B(n,t);var o=n.__destroy_into_raw();s.session_answerFrom(this.__wbg_ptr,r,o)}answer(e,n){let r=+e;
B(n,E);var o=n.__destroy_into_raw();s.session_answer(this.__wbg_ptr,r,o)}ask(e){let n=s.session_ask(this.__wbg_ptr,e);if(n[1])throw q(n[0])}complete(){s.session_complete(
this.__wbg_ptr)}forget(){s.session_forget(this.__wbg_ptr)}giveInput(e){B(e,E);var n=e.__destroy_into_raw();s.session_giveInput(this.__wbg_ptr,n)}constructor(e,n,r,o,i,a,c){
let f=+i,l=+(w(a)?0:a),y=+(w(c)?0:c),S,k,T,g,I,K,L,Y;try{S=p(e,s.__wbindgen_malloc,s.__wbindgen_realloc),k=_,T=p(n,s.__wbindgen_malloc,s.__wbindgen_realloc),g=_,
I=p(r,s.__wbindgen_malloc,s.__wbindgen_realloc),K=_,L=p(o,s.__wbindgen_malloc,s.__wbindgen_realloc),Y=_}catch(Be){throw L&&s.__wbindgen_free(L,Y*1,1),I&&s.__wbindgen_free(
I,K*1,1),T&&s.__wbindgen_free(T,g*1,1),S&&s.__wbindgen_free(S,k*1,1),Be}let Le=s.session_new(S,k,T,g,I,K,L,Y,f,!w(a),l,!w(c),y);return this.__wbg_ptr=Le,we.register(
this,this.__wbg_ptr,this),this}resume(e,n,r){let o=+r,i,a,c;try{i=p(e,s.__wbindgen_malloc,s.__wbindgen_realloc),a=_,B(n,E),c=n.__destroy_into_raw()}catch(f){throw c&&
s.__wbg_answer_free(c,1),i&&s.__wbindgen_free(i,a*1,1),f}s.session_resume(this.__wbg_ptr,i,a,c,o)}run(){let e=s.session_run(this.__wbg_ptr);var n=te(e[0],e[1]).
slice();return s.__wbindgen_free(e[0],e[1]*1,1),n}takeValue(){let e=s.session_takeValue(this.__wbg_ptr);if(e[2])throw q(e[1]);return q(e[0])}};Symbol.dispose&&(R.
prototype[Symbol.dispose]=R.prototype.free);function me(){s.logPanics()}function be(){let t=s.takePanic(),e;return t[0]!==0&&(e=N(t[0],t[1]),s.__wbindgen_free(t[0],t[1]*1,1)),e}function Xe(){return{__proto__:null,"./plankeep_bg.js":{__proto__:null,__wbg_Error_02b8ce375795f720:function(e,n){return Error(N(e,n))},__wbg___wbindgen_bigint_get_as_i64_7b5a0b7aef57e519:function(e,n){
let r=n,o=typeof r=="bigint"?r:void 0;h().setBigInt64((e>>>0)+8,w(o)?BigInt(0):o,!0),h().setInt32((e>>>0)+0,!w(o),!0)},__wbg___wbindgen_boolean_get_7667a6a5929bff55:function(e){
let n=e,r=typeof n=="boolean"?n:void 0;return w(r)?16777215:r?1:0},__wbg___wbindgen_debug_string_ad5ded44070a42e5:function(e,n){let r=ye(n),o=p(r,s.__wbindgen_malloc,
s.__wbindgen_realloc),i=_;h().setInt32((e>>>0)+4,i,!0),h().setInt32((e>>>0)+0,o,!0)},__wbg___wbindgen_in_0106b6095ecd49ed:function(e,n){return e in n},__wbg___wbindgen_is_bigint_ea1709d474307aac:function(e){
return typeof e=="bigint"},__wbg___wbindgen_is_function_93e4d34929e77742:function(e){return typeof e=="function"},__wbg___wbindgen_is_object_ed9799f5886d009e:function(e){
let n=e;return typeof n=="object"&&n!==null},__wbg___wbindgen_is_string_df954406dca35efb:function(e){return typeof e=="string"},__wbg___wbindgen_jsval_eq_67eb25cbb781e9ab:function(e,n){
return e===n},__wbg___wbindgen_jsval_loose_eq_8058a41db59058e6:function(e,n){return e==n},__wbg___wbindgen_number_get_07fa39051e7de697:function(e,n){let r=n,o=typeof r==
"number"?r:void 0;h().setFloat64((e>>>0)+8,w(o)?0:o,!0),h().setInt32((e>>>0)+0,!w(o),!0)},__wbg___wbindgen_string_get_034cf9622094c65b:function(e,n){let r=n,o=typeof r==
"string"?r:void 0;var i=w(o)?0:p(o,s.__wbindgen_malloc,s.__wbindgen_realloc),a=_;h().setInt32((e>>>0)+4,a,!0),h().setInt32((e>>>0)+0,i,!0)},__wbg___wbindgen_throw_5fdf39e2e70b75b3:function(e,n){
throw new Error(N(e,n))},__wbg_call_4073268fc3103920:function(){return U(function(e,n){return e.call(n)},arguments)},__wbg_done_21a969b4bf5772fb:function(e){return e.
done},__wbg_entries_63e0d256603b0ad6:function(e){return Object.entries(e)},__wbg_error_757e9472f8410341:function(e,n){let r,o;try{r=e,o=n,console.error(N(e,n))}finally{
s.__wbindgen_free(r,o,1)}},__wbg_getRandomValues_2dd18d196cda08aa:function(){return U(function(e,n){globalThis.crypto.getRandomValues(te(e,n))},arguments)},__wbg_get_3725b6c1ab262b60:function(){
return U(function(e,n){return Reflect.get(e,n)},arguments)},__wbg_get_3cff25fa59904b7a:function(e,n){return e[n>>>0]},__wbg_get_unchecked_c433d9bd21adda30:function(e,n){
return e[n>>>0]},__wbg_instanceof_ArrayBuffer_401a52be8adfc044:function(e){let n;try{n=e instanceof ArrayBuffer}catch{n=!1}return n},__wbg_instanceof_Map_de06b8b9d80efd7e:function(e){
let n;try{n=e instanceof Map}catch{n=!1}return n},__wbg_instanceof_Uint8Array_12e63a09294277d5:function(e){let n;try{n=e instanceof Uint8Array}catch{n=!1}return n},
__wbg_isArray_be604e9114d2452d:function(e){return Array.isArray(e)},__wbg_isSafeInteger_8b0b3a47d09f29c7:function(e){return Number.isSafeInteger(e)},__wbg_iterator_216612e736f8115d:function(){
return Symbol.iterator},__wbg_length_3ab5ad809ab3438d:function(e){return e.length},__wbg_length_6113f018ede03ea4:function(e){return e.length},__wbg_new_5171a2fe04949f0c:function(e){
return new Uint8Array(e)},__wbg_new_5c129466051b228f:function(){return new Object},__wbg_new_60348465cee0d6ac:function(){return new Array},__wbg_new_66f64a9593eec818:function(){
return new Map},__wbg_new_bb74001155cb8ca8:function(){return new Error},__wbg_next_36e14f37bad54402:function(){return U(function(e){return e.next()},arguments)},
__wbg_next_dd439279f17ec83f:function(e){return e.next},__wbg_now_a59dd7a18b7754ac:function(){return Date.now()},__wbg_prototypesetcall_b166d12b7c89fd45:function(e,n,r){
Uint8Array.prototype.set.call(te(e,n),r)},__wbg_set_8d34fee8070a4c9f:function(e,n,r){e[n>>>0]=r},__wbg_set_e4b9a833d288759a:function(e,n,r){e[n]=r},__wbg_set_fbfeca143af45d8b:function(e,n,r){
return e.set(n,r)},__wbg_stack_575c4e0918581b9c:function(e,n){let r=n.stack,o=p(r,s.__wbindgen_malloc,s.__wbindgen_realloc),i=_;h().setInt32((e>>>0)+4,i,!0),h().
setInt32((e>>>0)+0,o,!0)},__wbg_value_f345d42ca4540d36:function(e){return e.value},__wbindgen_generic_0000000000000001:function(e){return e},__wbindgen_generic_0000000000000002:function(e){
return e},__wbindgen_generic_0000000000000003:function(e,n){return N(e,n)},__wbindgen_generic_0000000000000004:function(e){return BigInt.asUintN(64,e)},__wbindgen_init_externref_table:function(){
let e=s.__wbindgen_externrefs;e.set(0,void 0),e.set(1024,void 0),e.set(1025,null),e.set(1026,!0),e.set(1027,!1)}}}}var ge={register:()=>{},unregister:()=>{}},we={
register:()=>{},unregister:()=>{}};function Ke(t){let e=s.__externref_table_alloc();return s.__wbindgen_externrefs.set(e,t),e}function B(t,e){if(!(t instanceof e))
throw new Error(`expected instance of ${e.name}`)}function ye(t){switch(typeof t){case"number":case"boolean":case"undefined":return`${t}`;case"string":return JSON.
stringify(t);case"bigint":return`${t}n`;case"symbol":return t.description!==void 0?`Symbol(${t.description})`:"Symbol";case"function":return typeof t.name=="str\
ing"&&t.name!==""?`Function(${t.name})`:"Function";case"object":{if(t===null)return"null";if(Array.isArray(t))return"["+Array.from(t,ye).join(", ")+"]";if(t instanceof
Error)return`${t.name}: ${t.message}
${t.stack}`;let e=toString.call(t),n=/\[object ([^\]]+)\]/.exec(e)?.[1];if(n===void 0)return e;if(n==="Object")try{return"Object("+JSON.stringify(t)+")"}catch{return"\
Object"}return n}}}function te(t,e){return t=t>>>0,O().subarray(t/1,t/1+e)}var v=null;function h(){return(v===null||v.buffer.detached===!0||v.buffer.detached===
void 0&&v.buffer!==s.memory.buffer)&&(v=new DataView(s.memory.buffer)),v}function N(t,e){if(t=t>>>0,e<=12){let n=O(),r=t+e,o="",i=t;for(;i+4<=r;i+=4){let a=n[i],
c=n[i+1],f=n[i+2],l=n[i+3];if((a|c|f|l)>127)break;o+=String.fromCharCode(a,c,f,l)}for(;i<r&&!(n[i]>127);i++)o+=String.fromCharCode(n[i]);if(i===r)return o}return Ze(
O().subarray(t,t+e))}var $=null;function O(){return($===null||$.byteLength===0)&&($=new Uint8Array(s.memory.buffer)),$}function U(t,e){try{return t.apply(this,e)}catch(n){
let r=Ke(n);return s.__wbindgen_exn_store(r),null}}function w(t){return t==null}function C(t,e){let n=e(t.length*1,1)>>>0;return O().set(t,n/1),_=t.length,n}function p(t,e,n){
if(n===void 0){let c=M.encode(t),f=e(c.length,1)>>>0;return O().subarray(f,f+c.length).set(c),_=c.length,f}let r=t.length,o=e(r,1)>>>0,i=O(),a=0;for(;a<r;a++){let c=t.
charCodeAt(a);if(c>127)break;i[o+a]=c}if(a!==r){a!==0&&(t=t.slice(a)),o=n(o,r,r=a+t.length*3,1)>>>0;let c=O().subarray(o+a,o+r),f=M.encodeInto(t,c);a+=f.written,
o=n(o,r,a,1)>>>0}return _=a,o}function q(t){let e=s.__wbindgen_externrefs.get(t);return s.__externref_table_dealloc(t),e}var G=new TextDecoder("utf-8",{ignoreBOM:!0});
G.decode();var Ye=2146435072,ee=0;function Ze(t){return ee+=t.length,ee>=Ye&&(G=new TextDecoder("utf-8",{ignoreBOM:!0}),G.decode(),ee=t.length),G.decode(t)}var M=new TextEncoder;
"encodeInto"in M||(M.encodeInto=function(t,e){let n=M.encode(t);return e.set(n),{read:t.length,written:n.length}});var _=0,qe,et,s;function tt(t,e){return et=t,
s=t.exports,qe=e,v=null,$=null,s.__wbindgen_start(),s}function he(t){if(s!==void 0)return s;t!==void 0&&(Object.getPrototypeOf(t)===Object.prototype?{module:t}=t:console.warn("using deprecated parameters for `initS\
ync()`; pass a single object instead"));let e=Xe();t instanceof WebAssembly.Module||(t=new WebAssembly.Module(t));let n=new WebAssembly.Instance(t,e);return tt(
n,t)}var Se=new TextDecoder;function ne(t){let e;try{e=t.run()}catch(i){let a=be();throw a?new Error(a,{cause:i}):i}let n=e.indexOf(0);if(n<0)return JSON.parse(Se.decode(
e));let r=e.subarray(n),o=(i,a)=>a?.aside?r.subarray(...a.aside):a;return JSON.parse(Se.decode(e.subarray(0,n)),o)}function Ee(t){try{t?.free()}catch{}}var u=require("node:fs");var m=require("node:path");function P(t){return t.replaceAll(m.sep,"/")}function xe(t){return P(m.relative(process.cwd(),t))||"."}var re=".lock",nt=".lock.",oe=".journal",se=".plankeep-tm\
p";function Ae(t){return t===oe||t===re||t.startsWith(nt)||t.endsWith(se)}var b=class t extends Error{isTrouble=!0;static[Symbol.hasInstance](e){return this===t?Object(e).isTrouble===!0:this.prototype.isPrototypeOf(Object(e))}},rt=512<<
20,ot="the files to read are over the limit of 512 MiB in all. Move the bulk of them out of the plans.";function ke(t){if(t>rt)throw new b(ot)}function j(t){return t.
map(e=>`${e}\0`).join("")}function x(t){let{code:e,syscall:n}=t;return n||/^E[A-Z]+$/.test(e??"")?e:void 0}function A(t,e){try{return e()}catch(n){if(t.includes(
x(n)??""))return;throw n}}function Pe(t,e){try{return e()}catch(n){let r=x(n);if(!r)throw n;let o=r==="ENOSPC"||r==="EDQUOT"?"Free some space":"Check its permissions and its folder's";throw new b(
`cannot write ${xe(t)} (${r}). ${o}, then run the command again.`)}}function ve(t){return process.platform!=="win32"||m.basename(t)!==t?t:(process.env.PATH??"").
replaceAll('"',"").split(m.delimiter).filter(m.isAbsolute).map(n=>m.join(n,`${m.basename(t,".exe")}.exe`)).find(u.existsSync)}function ie(t){Atomics.wait(new Int32Array(
new SharedArrayBuffer(4)),0,0,t)}function Oe(t,e){let n=`${t}.${process.pid}${se}`;try{u.writeFileSync(n,e,{flag:"wx"}),u.renameSync(n,t)}catch(r){throw u.rmSync(n,{force:!0}),r}}function Te(t,e){
for(let n=0;n<e.length;){let r=A(["EAGAIN"],()=>u.writeSync(t,e,n));r===void 0&&ie(1),n+=r??0}}var st="--wasm-lazy-validation --wasm-lazy-compilation --wasm-tiering-budget=50000000",it={v18:"--no-wasm-lazy-compilation --wasm-tiering-budget=1800000",v20:"-\
-wasm-lazy-compilation --wasm-tiering-budget=1800000",v22:"--wasm-lazy-compilation --wasm-tiering-budget=13000000"};function Ie(t){let e=it[process.version.slice(
0,3)],n=process;if(!e||n.permission)return t();let r=n.noDeprecation;Reflect.set(process,"noDeprecation",!0);let{setFlagsFromString:o}=n.binding("v8");Reflect.set(
process,"noDeprecation",r),o(st);try{t()}finally{o(`--no-wasm-lazy-validation ${e}`)}}function F([t,...e]){return E[t](...e)}var Re=!1;function at(t){let e=()=>he({module:u.readFileSync(`${__dirname}/plankeep.wasm`)});t?e():Ie(e)}function z(t,e,n=!1,r=process.
cwd()){Re||at(n),Re=!0;let o=j(["node",P(`${__dirname}/plankeep.cjs`)]),i=process.platform==="win32";return new R(t,j(e),P(r),o,i,Math.random(),Date.now())}function Fe(t,e,n){(t==="validate-plan"?e.length===0:t==="plankeep"&&e[0]==="validate")&&n({...d,cwd:P(process.cwd())})}function Ne(t){if(t.kind!=="write")throw new Error(`a loose change cannot ${t.kind}`);try{Pe(t.path,()=>{u.mkdirSync(m.dirname(t.path),{recursive:!0}),Oe(t.path,
t.bytes)})}catch(e){if(!(t.optional&&e instanceof b))throw e}}var ct=6,ft=200,ae=new Set,H=new Map;function fe(t){let e=JSON.stringify(t),n=H.get(e);if(n)return n;let r=[...H.values()].at(-ct),o=r?r.then(()=>Q(t)):Q(t);return H.
set(e,o),o}function D(){H.clear()}function Q(t,e=!1){let{spawn:n}=require("node:child_process"),[r="",...o]=t.argv,i=ve(r);return i?new Promise(a=>{let c=g=>a(x(
g)==="ENOENT"?["absent"]:["unreadable",String(x(g))]),f={...process.env};for(let[g,I]of t.env)f[g]=I||void 0;let l;try{l=n(i,o,{cwd:t.cwd,env:f,stdio:[t.input?"\
pipe":"ignore","pipe","pipe"],windowsHide:!0})}catch(g){return c(g)}ae.add(l);let y=[],S=[];l.stdout?.on("data",g=>y.push(g)),l.stderr?.on("data",g=>S.push(g)),
l.stdin?.on("error",()=>{}).end(t.input);let k=!1,T=setTimeout(()=>{k=!0,ce(l)},t.timeoutMs);e&&l.on("exit",()=>setTimeout(()=>setImmediate(ce,l),ft).unref()),l.
on("error",c).on("close",g=>{clearTimeout(T),ae.delete(l),a(["exited",g,k,Buffer.concat(y),Buffer.concat(S)])})}):Promise.resolve(["absent"])}function ce(t){t.kill(
"SIGTERM"),t.stdout?.destroy(),t.stderr?.destroy()}function J(){ae.forEach(ce)}function ue(t){return P(process.platform==="linux"?u.realpathSync.native(t):u.realpathSync(t))}function $e(){let t=new Map;return e=>{let n=e.slice(0,e.lastIndexOf(
"/")+1),r=t.get(n)??ue(n).replace(/\/?$/,"/");return t.set(n,r),r+e.slice(n.length)}}var dn=1<<20;function Ce(t){return u.readdirSync(t,{withFileTypes:!0}).sort((e,n)=>e.name<n.name?-1:1)}function _e(t={bytes:0}){let e={realPathOf:$e(),count:t};return n=>ut(n,e)}function ut(t,e){try{switch(t.kind){case"file":case"stat":case"dir":return _t(t,e);case"\
stdin":return dt(t.limit);case"env":return["text",process.env[t.name]??""];default:return require(`${__dirname}/bulk.cjs`).readBulk(t)}}catch(n){let r=x(n);if(!r)
throw n;return r==="ENOENT"||r==="ENOTDIR"?["absent"]:["unreadable",r]}}function _t(t,e){let{path:n}=t,r=u.lstatSync(n,{throwIfNoEntry:!1}),o=r?.isSymbolicLink()?
u.statSync(n,{throwIfNoEntry:!1}):r;if(!o)return["absent"];let i=r===o&&o.isFile()?e.realPathOf(n):ue(n),a=i===n?void 0:i;return t.kind==="stat"?["stat",Me(o),a]:
t.kind==="dir"?["dir",lt(n),a]:o.isFile()?o.size>t.limit?["tooLarge"]:(ke(e.count.bytes+=o.size),["file",u.readFileSync(n),a]):["unreadable","EISDIR"]}function lt(t){
let e=r=>{let o=()=>u.statSync(`${t}/${r.name}`),i=r.isSymbolicLink()?A(["ENOENT","ELOOP","EACCES","ENOTDIR"],o):r;return`${i?Me(i):"o"}${r.name}`},n=Ce(t).filter(
r=>!Ae(r.name));return j(n.map(e))}function Me(t){return t.isFile()?"f":t.isDirectory()?"d":"o"}function dt(t){let e=Buffer.allocUnsafe(t+1);for(let n=0;n<=t;){
let r=A(["EAGAIN"],()=>A(["EOF"],()=>u.readSync(0,e,n,t+1-n,null))??0);if(r===0)return["file",e.subarray(0,n)];r===void 0&&ie(5),n+=r??0}return["tooLarge"]}var pt=t=>Promise.reject(new Error(`this script cannot ${t.kind}`));async function V(t,e,n=pt,r=!1){try{Fe(t,e,fe);let o=z(t,e,r),i=await de(o,n);return r&&o.free(),
i}finally{J(),D()}}async function de(t,e){let n=new le(t,e);for(;;){let r=n.advance();if(!(r instanceof Promise))return r;await r}}var le=class{constructor(e,n){this.session=e;this.act=n}session;act;answers=new Map;count={bytes:0};writer;advance(){try{for(;;){let e=ne(this.session);if(e.kind===
"need"){let n=this.answer(e.queries);if(n)return n}else if(!this.write(e))this.forget();else return e.kind==="done"?{...e.output,stderr:e.output.stderr+(this.writer?.
warnings??"")}:(this.writer?.unlock(),this.act(e.action).then(n=>{this.forget(),this.session.resume(e.resume,F(n),Date.now())}))}}finally{this.writer?.unlock()}}answer(e){
let n=e.flatMap((o,i)=>o.kind==="read"?[{position:i,result:fe(o.process)}]:[]);if(n.length===e.length)return Promise.all(n.map(async({position:o,result:i})=>this.
session.answer(o,F(await i)))).then();if(e.some(o=>o.kind==="settled"&&this.settle(o.dir))){this.forget();return}let r=_e(this.count);e.forEach((o,i)=>{if(o.kind===
"read")return;let a=o.kind==="settled"?["settled"]:r(o);"path"in o&&this.answers.set(o,a),this.session.answer(i,F(a))})}settle(e){return[re,oe].some(n=>u.existsSync(
`${e}/${n}`))&&this.loadWriter().settle(e)}write(e){if(e.guard.loose&&e.changes.forEach(Ne),e.guard.loose||e.changes.length===0)return!0;let n=new Map([...this.
answers].map(([o,i])=>[JSON.stringify(o),i])),r=_e();return this.loadWriter().write(e,o=>[n.get(JSON.stringify(o)),r(o)])}loadWriter(){return this.writer??=new(require(
`${__dirname}/writer.cjs`)).Writer}forget(){this.answers.clear(),this.count.bytes=0,D(),this.session.forget()}};var je=Promise.resolve();function X(t,e,{cwd:n,input:r}){let o=je.then(async()=>{let i;try{i=z(t,e,!0,n),me(),i.giveInput(F(["file",Buffer.from(r)]));let a=await de(
i,gt);return i.takeValue()??a}catch(a){let[c,f]=a instanceof b?["system","The message says how to go on."]:["bug","Please report it."],l=a instanceof Error?a.message:
String(a);return{ok:!1,error:{kind:c,message:l,hint:f}}}finally{J(),D(),Ee(i)}});return je=o.catch(()=>{}),o}function gt(t){if(t.kind==="serve"||t.kind==="turn")
throw new b("the library cannot serve the viewer or run agents. Start the command as a process.");return W(t,!0)}async function W(t,e=!1){if(t.kind==="turn")return require(`${__dirname}/run.cjs`).takeTurn(t,W);if(t.kind==="agent")throw new Error("an agent runs only in a tu\
rn");if(t.kind!=="run")try{return t.kind==="check"?await require(`${__dirname}/check.cjs`).runCheck(t,e):await require(`${__dirname}/view.cjs`).view(t,X)}catch(r){
let o=x(r);if(!o)throw r;return["unreadable",o]}let n=["absent"];for(let r of t.processes)if(n=await Q(r,!0),n[0]!=="exited"||n[1]!==0)break;return n}async function We(t,e,n){let{stdout:r,stderr:o,code:i}=await n.catch(a=>wt(a,t,e));De(1,r),De(2,o),process.platform==="win32"?process.exitCode=i:process.exit(i)}
function wt(t,e,n){let r=!(t instanceof b),o=t instanceof Error?t.message:String(t),i=r?`this is a bug in plankeep (${o}). Nothing was half written. Please repo\
rt it.`:o,c=e==="plankeep"&&n.includes("--json")?`${JSON.stringify({ok:!1,error:{kind:r?"bug":"system",message:i}})}
`:"",f=e==="validate-plan"&&n.includes("--pre-step");return{stdout:c,stderr:`ERROR: ${i}
`,code:f?2:1}}function De(t,e){e&&(process.platform==="win32"?(t===1?process.stdout:process.stderr).write(e):A(["EPIPE"],()=>Te(t,Buffer.from(e))))}async function pe(t,e=!1){let n=await V("hook",t,void 0,e).catch(o=>({stdout:"",stderr:o instanceof Error?o.message:String(o),code:1}));if(n.code===0)return n;let r=`\
plankeep: a hook let the action through unchecked: ${n.stderr.replace(/^ERROR: /,"").trim()}`;return!process.env.PLANKEEP_PROBE&&!mt(r)?{stdout:"",stderr:"",code:0}:
{stdout:`${JSON.stringify({systemMessage:r})}
`,stderr:`${r}
`,code:0}}function mt(t){let{createHash:e}=require("node:crypto"),{tmpdir:n}=require("node:os");try{let r=e("sha1").update([new Date().toDateString(),process.cwd(),
t].join(`
`));return u.writeFileSync(`${n()}/plankeep-told-${r.digest("hex")}`,"",{flag:"wx"}),!0}catch(r){return r.code!=="EEXIST"}}if(require.main===module){process.removeAllListeners("warning");let t=process.argv.slice(2),e=t[0]==="hook"&&!t.some(n=>/^-(?!-host\b)/.test(n));We("plankeep",t,
e?pe(t):V("plankeep",t,W))}0&&(module.exports={call,runHook});
