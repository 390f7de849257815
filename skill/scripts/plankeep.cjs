#!/usr/bin/env node
"use strict";var K=Object.defineProperty;var Le=Object.getOwnPropertyDescriptor;var Be=Object.getOwnPropertyNames;var je=Object.prototype.hasOwnProperty;var Ue=(e,t)=>{for(var n in t)K(e,n,{get:t[n],enumerable:!0})},Ge=(e,t,n,r)=>{if(t&&typeof t=="object"||typeof t=="function")for(let s of Be(t))!je.call(e,s)&&s!==
n&&K(e,s,{get:()=>t[s],enumerable:!(r=Le(t,s))||r.enumerable});return e};var He=e=>Ge(K({},"__esModule",{value:!0}),e);var vt={};Ue(vt,{call:()=>z,runHook:()=>le});module.exports=He(vt);var p=[["iterative","plans/.current_plan"],["light",".planning/.active_plan"],["light","plans/.local/selected"],["light","task_plan.md"]];var d={argv:["git","--no-optional-locks","-c","color.ui=never","-c","core.quotePath=false","-c","diff.relative=false","-c","log.diffMerges=separate","-c","log.f\
ollow=false","-c","log.showRoot=true","-c","log.showSignature=false","-c","i18n.commitEncoding=UTF-8","-c","i18n.logOutputEncoding=UTF-8","-c","safe.bareReposit\
ory=explicit","grep","--no-color","--no-column","--no-full-name","--no-recurse-submodules","-zInF","--no-index","--exclude-standard","-e","DECISION","--",":!*/n\
ode_modules/*",":!plans/",":!dist/",":!build/",":!target/",":!vendor/",":!out/",":!node_modules/",":!*.png",":!*.jpg",":!*.jpeg",":!*.gif",":!*.webp",":!*.pdf",
":!*.zip",":!*.gz",":!*.mp4",":!*.woff2",":!*.wasm",":!*.json",":!*.jsonl",":!*.ipynb",":!*.csv"],cwd:"",env:[["GIT_DIR",""],["GIT_WORK_TREE",""],["GIT_COMMON_D\
IR",""],["GIT_INDEX_FILE",""],["GIT_LITERAL_PATHSPECS",""],["GIT_GLOB_PATHSPECS",""],["GIT_NOGLOB_PATHSPECS",""],["GIT_ICASE_PATHSPECS",""],["LANGUAGE","en"]],input:"",
timeoutMs:12e4};var E=class e{static __wrap(t){let n=Object.create(e.prototype);return n.__wbg_ptr=t,ue.register(n,n.__wbg_ptr,n),n}__destroy_into_raw(){let t=this.__wbg_ptr;return this.
__wbg_ptr=0,ue.unregister(this),t}free(){let t=this.__destroy_into_raw();i.__wbg_answer_free(t,0)}static absent(){let t=i.answer_absent();return e.__wrap(t)}static checked(t,n,r,s){
let o=+(S(t)?Number.MAX_SAFE_INTEGER:t>>0),a=+n,c=+s,f=W(r,i.__wbindgen_malloc),u=_,h=i.answer_checked(o,a,f,u,c);return e.__wrap(h)}static dir(t,n){let r,s,o,a;
try{r=w(t,i.__wbindgen_malloc,i.__wbindgen_realloc),s=_,o=S(n)?0:w(n,i.__wbindgen_malloc,i.__wbindgen_realloc),a=_}catch(f){throw o&&i.__wbindgen_free(o,a*1,1),
r&&i.__wbindgen_free(r,s*1,1),f}let c=i.answer_dir(r,s,o,a);return e.__wrap(c)}static exited(t,n,r,s){let o=+(S(t)?Number.MAX_SAFE_INTEGER:t>>0),a=+n,c,f,u,h;try{
c=W(r,i.__wbindgen_malloc),f=_,u=W(s,i.__wbindgen_malloc),h=_}catch(v){throw u&&i.__wbindgen_free(u,h*1,1),c&&i.__wbindgen_free(c,f*1,1),v}let b=i.answer_exited(
o,a,c,f,u,h);return e.__wrap(b)}static file(t,n){let r,s,o,a;try{r=W(t,i.__wbindgen_malloc),s=_,o=S(n)?0:w(n,i.__wbindgen_malloc,i.__wbindgen_realloc),a=_}catch(f){
throw o&&i.__wbindgen_free(o,a*1,1),r&&i.__wbindgen_free(r,s*1,1),f}let c=i.answer_file(r,s,o,a);return e.__wrap(c)}static paths(t){let n=w(t,i.__wbindgen_malloc,
i.__wbindgen_realloc),r=_,s=i.answer_paths(n,r);return e.__wrap(s)}static running(){let t=i.answer_running();return e.__wrap(t)}static settled(){let t=i.answer_settled();
return e.__wrap(t)}static stat(t,n){let r,s,o,a;try{r=w(t,i.__wbindgen_malloc,i.__wbindgen_realloc),s=_,o=S(n)?0:w(n,i.__wbindgen_malloc,i.__wbindgen_realloc),a=
_}catch(f){throw o&&i.__wbindgen_free(o,a*1,1),r&&i.__wbindgen_free(r,s*1,1),f}let c=i.answer_stat(r,s,o,a);return e.__wrap(c)}static text(t){let n=w(t,i.__wbindgen_malloc,
i.__wbindgen_realloc),r=_,s=i.answer_text(n,r);return e.__wrap(s)}static tooLarge(){let t=i.answer_tooLarge();return e.__wrap(t)}static unreadable(t){let n=w(t,
i.__wbindgen_malloc,i.__wbindgen_realloc),r=_,s=i.answer_unreadable(n,r);return e.__wrap(s)}};Symbol.dispose&&(E.prototype[Symbol.dispose]=E.prototype.free);var k=class{__destroy_into_raw(){
let t=this.__wbg_ptr;return this.__wbg_ptr=0,pe.unregister(this),t}free(){let t=this.__destroy_into_raw();i.__wbg_session_free(t,0)}answer(t,n){let r=+t;F(n,E);
var s=n.__destroy_into_raw();i.session_answer(this.__wbg_ptr,r,s)}forget(){i.session_forget(this.__wbg_ptr)}constructor(t,n,r,s,o,a,c){let f=+o,u=+(S(a)?0:a),h=+(S(
c)?0:c),b,v,T,m,I,Q,D,J;try{b=w(t,i.__wbindgen_malloc,i.__wbindgen_realloc),v=_,T=w(n,i.__wbindgen_malloc,i.__wbindgen_realloc),m=_,I=w(r,i.__wbindgen_malloc,i.
__wbindgen_realloc),Q=_,D=w(s,i.__wbindgen_malloc,i.__wbindgen_realloc),J=_}catch(We){throw D&&i.__wbindgen_free(D,J*1,1),I&&i.__wbindgen_free(I,Q*1,1),T&&i.__wbindgen_free(
T,m*1,1),b&&i.__wbindgen_free(b,v*1,1),We}let De=i.session_new(b,v,T,m,I,Q,D,J,f,!S(a),u,!S(c),h);return this.__wbg_ptr=De,pe.register(this,this.__wbg_ptr,this),
this}resume(t,n,r){let s=+r,o,a,c;try{o=w(t,i.__wbindgen_malloc,i.__wbindgen_realloc),a=_,F(n,E),c=n.__destroy_into_raw()}catch(f){throw c&&i.__wbg_answer_free(
c,1),o&&i.__wbindgen_free(o,a*1,1),f}i.session_resume(this.__wbg_ptr,o,a,c,s)}};Symbol.dispose&&(k.prototype[Symbol.dispose]=k.prototype.free);function de(e,t){F(e,k),F(t,E);var n=t.__destroy_into_raw();i.giveInput(e.__wbg_ptr,n)}function _e(e){F(e,k);let t=i.run(e.__wbg_ptr);var n=me(t[0],t[1]).slice();return i.__wbindgen_free(t[0],t[1]*1,1),n}function Je(){return{__proto__:null,"./plankeep_bg.js":{__proto__:null,__wbg___wbindgen_throw_5fdf39e2e70b75b3:function(t,n){throw new Error(Xe(t,n))},__wbg_getRandomValues_2dd18d196cda08aa:function(){
return Ve(function(t,n){globalThis.crypto.getRandomValues(me(t,n))},arguments)},__wbg_now_a59dd7a18b7754ac:function(){return Date.now()},__wbindgen_init_externref_table:function(){
let t=i.__wbindgen_externrefs;t.set(0,void 0),t.set(1024,void 0),t.set(1025,null),t.set(1026,!0),t.set(1027,!1)}}}}var ue={register:()=>{},unregister:()=>{}},pe={
register:()=>{},unregister:()=>{}};function Ke(e){let t=i.__externref_table_alloc();return i.__wbindgen_externrefs.set(t,e),t}function F(e,t){if(!(e instanceof t))
throw new Error(`expected instance of ${t.name}`)}function me(e,t){return e=e>>>0,P().subarray(e/1,e/1+t)}function Xe(e,t){if(e=e>>>0,t<=12){let n=P(),r=e+t,s="",
o=e;for(;o+4<=r;o+=4){let a=n[o],c=n[o+1],f=n[o+2],u=n[o+3];if((a|c|f|u)>127)break;s+=String.fromCharCode(a,c,f,u)}for(;o<r&&!(n[o]>127);o++)s+=String.fromCharCode(
n[o]);if(o===r)return s}return Ze(P().subarray(e,e+t))}var R=null;function P(){return(R===null||R.byteLength===0)&&(R=new Uint8Array(i.memory.buffer)),R}function Ve(e,t){
try{return e.apply(this,t)}catch(n){let r=Ke(n);return i.__wbindgen_exn_store(r),null}}function S(e){return e==null}function W(e,t){let n=t(e.length*1,1)>>>0;return P().
set(e,n/1),_=e.length,n}function w(e,t,n){if(n===void 0){let c=$.encode(e),f=t(c.length,1)>>>0;return P().subarray(f,f+c.length).set(c),_=c.length,f}let r=e.length,
s=t(r,1)>>>0,o=P(),a=0;for(;a<r;a++){let c=e.charCodeAt(a);if(c>127)break;o[s+a]=c}if(a!==r){a!==0&&(e=e.slice(a)),s=n(s,r,r=a+e.length*3,1)>>>0;let c=P().subarray(
s+a,s+r),f=$.encodeInto(e,c);a+=f.written,s=n(s,r,a,1)>>>0}return _=a,s}var L=new TextDecoder("utf-8",{ignoreBOM:!0});L.decode();var Ye=2146435072,X=0;function Ze(e){
return X+=e.length,X>=Ye&&(L=new TextDecoder("utf-8",{ignoreBOM:!0}),L.decode(),X=e.length),L.decode(e)}var $=new TextEncoder;"encodeInto"in $||($.encodeInto=function(e,t){
let n=$.encode(e);return t.set(n),{read:e.length,written:n.length}});var _=0,qe,et,i;function tt(e,t){return et=e,i=e.exports,qe=t,R=null,i.__wbindgen_start(),i}function we(e){if(i!==void 0)return i;e!==void 0&&(Object.getPrototypeOf(e)===Object.prototype?{module:e}=e:console.warn("using deprecated parameters for `initS\
ync()`; pass a single object instead"));let t=Je();e instanceof WebAssembly.Module||(e=new WebAssembly.Module(e));let n=new WebAssembly.Instance(e,t);return tt(
n,e)}var l=require("node:fs");var ge=new TextDecoder;function V(e){let t=_e(e),n=t.indexOf(0);if(n<0)return JSON.parse(ge.decode(t));let r=t.subarray(n),s=(o,a)=>a?.aside?r.subarray(...a.aside):
a;return JSON.parse(ge.decode(t.subarray(0,n)),s)}var nt=["status","resume","list","reset-attempts","banner"];function Y(e,t){let n=t.length===1?t[0]??"":"";switch(e){case"emit-state":case"emit-template":return"\
emit";case"bootstrap":return nt.includes(n)?"glance":"lifecycle";case"compress-decisions":case"compress-changelog":return"lifecycle";case"validate-plan":return n===
"--pre-step"?"glance":"audit";case"blast-radius":return"audit";default:return e==="hook"||e==="plankeep"&&n==="status"?"hook":"plankeep"}}function ye(e,t){return`\
hints/${Y(e,t)}-${rt(e,t).replace(/[^a-z-]/g,"_")}`}function rt(e,t){let[n="",r]=t;if(e==="plankeep")return n==="go"||n==="step"?`${n}-${r}`:n;if(e!=="hook")return e===
"bootstrap"?n:e;let[s]=p.find(([,o])=>l.existsSync(o))??[];return s?t.some(o=>o.endsWith("Start"))?`${s}-start`:s:"idle"}var g=require("node:path");function O(e){return e.replaceAll(g.sep,"/")}function he(e){return O(g.relative(process.cwd(),e))||"."}var Z=".lock",st=".lock.",q=".journal",ee=".plankeep-tmp";
function be(e){return e===q||e===Z||e.startsWith(st)||e.endsWith(ee)}var y=class e extends Error{isTrouble=!0;static[Symbol.hasInstance](t){return this===e?Object(t).isTrouble===!0:this.prototype.isPrototypeOf(Object(t))}},ot=512<<
20,it="the files to read are over the limit of 512 MiB in all. Move the bulk of them out of the plans.";function Se(e){if(e>ot)throw new y(it)}function te(e){return e.
map(t=>`${t}\0`).join("")}function x(e){let{code:t,syscall:n}=e;return n||/^E[A-Z]+$/.test(t??"")?t:void 0}function A(e,t){try{return t()}catch(n){if(e.includes(
x(n)??""))return;throw n}}function Ee(e,t){try{return t()}catch(n){let r=x(n);if(!r)throw n;let s=r==="ENOSPC"||r==="EDQUOT"?"Free some space":"Check its permissions and its folder's";throw new y(
`cannot write ${he(e)} (${r}). ${s}, then run the command again.`)}}function xe(e){return process.platform!=="win32"||g.basename(e)!==e?e:(process.env.PATH??"").
replaceAll('"',"").split(g.delimiter).filter(g.isAbsolute).map(n=>g.join(n,`${g.basename(e,".exe")}.exe`)).find(l.existsSync)}function ne(e){Atomics.wait(new Int32Array(
new SharedArrayBuffer(4)),0,0,e)}function Ae(e,t){let n=`${e}.${process.pid}${ee}`;try{l.writeFileSync(n,t,{flag:"wx"}),l.renameSync(n,e)}catch(r){throw l.rmSync(n,{force:!0}),r}}function ve(e,t){
for(let n=0;n<t.length;){let r=A(["EAGAIN"],()=>l.writeSync(e,t,n));r===void 0&&ne(1),n+=r??0}}var at="--wasm-lazy-validation --wasm-tiering-budget=50000000",ct="--wasm-lazy-compilation",ft="--experimental-wasm-compilation-hints --no-wasm-lazy-compilation",
lt="--no-experimental-wasm-compilation-hints --no-wasm-lazy-validation",ut={v18:"--no-wasm-lazy-compilation --wasm-tiering-budget=1800000",v20:"--wasm-lazy-comp\
ilation --wasm-tiering-budget=1800000",v22:"--wasm-lazy-compilation --wasm-tiering-budget=13000000"},pt=19;function ke(e,t,n){let r=ut[process.version.slice(0,3)],
s=process;if(!r||s.permission)return n();let o=s.noDeprecation;Reflect.set(process,"noDeprecation",!0);let{setFlagsFromString:a}=s.binding("v8");Reflect.set(process,
"noDeprecation",o),a(`${at} ${dt(e,t())?ft:ct}`);try{n()}finally{a(`${lt} ${r}`)}}function dt(e,t){if(!l.existsSync(t))return!1;let n=l.readFileSync(t),r=e.indexOf(
n.subarray(0,pt));return r>=0&&n.copy(e,r)>0}function N([e,...t]){return E[e](...t)}var Oe=!1;function _t(e,t,n){let r=l.readFileSync(`${__dirname}/${n?"plankeep":Y(e,t)}.wasm`),s=()=>we({module:r});n?s():
ke(r,()=>`${__dirname}/${ye(e,t)}`,s)}function B(e,t,n=!1,r=process.cwd()){Oe||_t(e,t,n),Oe=!0;let s=te(["node",O(`${__dirname}/plankeep.cjs`)]),o=process.platform===
"win32";return new k(e,te(t),O(r),s,o,Math.random(),Date.now())}function Pe(e,t,n){(e==="validate-plan"?t.length===0:e==="plankeep"&&t[0]==="validate")&&n({...d,cwd:O(process.cwd())})}function Te(e){if(e.kind!=="write")throw new Error(`a loose change cannot ${e.kind}`);try{Ee(e.path,()=>{l.mkdirSync(g.dirname(e.path),{recursive:!0}),Ae(e.path,
e.bytes)})}catch(t){if(!(e.optional&&t instanceof y))throw t}}var mt=6,wt=200,re=new Set,j=new Map;function oe(e){let t=JSON.stringify(e),n=j.get(t);if(n)return n;let r=[...j.values()].at(-mt),s=r?r.then(()=>U(e)):U(e);return j.
set(t,s),s}function M(){j.clear()}function U(e,t=!1){let{spawn:n}=require("node:child_process"),[r="",...s]=e.argv,o=xe(r);return o?new Promise(a=>{let c=m=>a(x(
m)==="ENOENT"?["absent"]:["unreadable",String(x(m))]),f={...process.env};for(let[m,I]of e.env)f[m]=I||void 0;let u;try{u=n(o,s,{cwd:e.cwd,env:f,stdio:[e.input?"\
pipe":"ignore","pipe","pipe"],windowsHide:!0})}catch(m){return c(m)}re.add(u);let h=[],b=[];u.stdout?.on("data",m=>h.push(m)),u.stderr?.on("data",m=>b.push(m)),
u.stdin?.on("error",()=>{}).end(e.input);let v=!1,T=setTimeout(()=>{v=!0,se(u)},e.timeoutMs);t&&u.on("exit",()=>setTimeout(()=>setImmediate(se,u),wt).unref()),u.
on("error",c).on("close",m=>{clearTimeout(T),re.delete(u),a(["exited",m,v,Buffer.concat(h),Buffer.concat(b)])})}):Promise.resolve(["absent"])}function se(e){e.kill(
"SIGTERM"),e.stdout?.destroy(),e.stderr?.destroy()}function G(){re.forEach(se)}function ie(e){return O(process.platform==="linux"?l.realpathSync.native(e):l.realpathSync(e))}function Ie(){let e=new Map;return t=>{let n=t.slice(0,t.lastIndexOf(
"/")+1),r=e.get(n)??ie(n).replace(/\/?$/,"/");return e.set(n,r),r+t.slice(n.length)}}var Ln=1<<20;function Ne(e){return l.readdirSync(e,{withFileTypes:!0}).sort((t,n)=>t.name<n.name?-1:1)}function ae(e=0){let t={placeOf:Ie(),total:e};return n=>gt(n,t)}function gt(e,t){try{switch(e.kind){case"file":case"stat":case"dir":return yt(e,t);case"stdin":return bt(
e.limit);case"env":return["text",process.env[e.name]??""];default:return require(`${__dirname}/bulk.cjs`).readBulk(e)}}catch(n){let r=x(n);if(!r)throw n;return r===
"ENOENT"||r==="ENOTDIR"?["absent"]:["unreadable",r]}}function yt(e,t){let{path:n}=e,r=l.lstatSync(n,{throwIfNoEntry:!1}),s=r?.isSymbolicLink()?l.statSync(n,{throwIfNoEntry:!1}):
r;if(!s)return["absent"];let o=r===s&&s.isFile()?t.placeOf(n):ie(n),a=o===n?void 0:o;return e.kind==="stat"?["stat",Re(s),a]:e.kind==="dir"?["dir",ht(n),a]:s.isFile()?
s.size>e.limit?["tooLarge"]:(Se(t.total+=s.size),["file",l.readFileSync(n),a]):["unreadable","EISDIR"]}function ht(e){let t="";for(let n of Ne(e)){if(be(n.name))
continue;let r=()=>l.statSync(`${e}/${n.name}`),s=n.isSymbolicLink()?A(["ENOENT","ELOOP","EACCES","ENOTDIR"],r):n;t+=`${s?Re(s):"o"}${n.name}\0`}return t}function Re(e){
return e.isFile()?"f":e.isDirectory()?"d":"o"}function bt(e){let t=Buffer.allocUnsafe(e+1);for(let n=0;n<=e;){let r=A(["EAGAIN"],()=>A(["EOF"],()=>l.readSync(0,
t,n,e+1-n,null))??0);if(r===0)return["file",t.subarray(0,n)];r===void 0&&ne(5),n+=r??0}return["tooLarge"]}function $e(e,t){let n=(r,s)=>r instanceof Buffer&&s instanceof
Buffer?r.equals(s):r===s;return e.every((r,s)=>n(r,t[s]))}var St=e=>Promise.reject(new Error(`this script cannot ${e.kind}`));async function H(e,t,n=St,r=!1){try{Pe(e,t,oe);let s=B(e,t,r),o=await fe(s,n);return r&&s.free(),
o}finally{G(),M()}}async function fe(e,t){let n=new ce(e,t);for(;;){let r=n.advance();if(!(r instanceof Promise))return r;await r}}var ce=class{constructor(t,n){this.session=t;this.act=n}session;act;answers=new Map;held=0;writer;advance(){try{for(;;){let t=V(this.session);if(t.kind==="need"){
let n=this.answer(t.queries);if(n)return n}else if(!this.write(t))this.forget();else return t.kind==="done"?{...t.output,stderr:t.output.stderr+(this.writer?.warnings??
"")}:(this.writer?.unlock(),this.act(t.action).then(n=>{this.forget(),this.session.resume(t.resume,N(n),Date.now())}))}}finally{this.writer?.unlock()}}answer(t){
let n=t.flatMap((s,o)=>s.kind==="read"?[{position:o,result:oe(s.process)}]:[]);if(n.length===t.length)return Promise.all(n.map(async({position:s,result:o})=>this.
session.answer(s,N(await o)))).then();if(t.some(s=>s.kind==="settled"&&this.settle(s.dir))){this.forget();return}let r=ae(this.held);t.forEach((s,o)=>{if(s.kind===
"read")return;let a=s.kind==="settled"?["settled"]:r(s);"path"in s&&this.answers.set(s,a),s.kind==="file"&&a[0]==="file"&&(this.held+=a[1].length),this.session.
answer(o,N(a))})}settle(t){return[Z,q].some(n=>l.existsSync(`${t}/${n}`))&&this.loadWriter().settle(t)}write(t){if(t.guard.loose&&t.changes.forEach(Te),t.guard.
loose||t.changes.length===0)return!0;let n=new Map([...this.answers].map(([s,o])=>[JSON.stringify(s),o])),r=ae();return this.loadWriter().write(t,s=>{let o=n.get(
JSON.stringify(s));return o!==void 0&&$e(o,r(s))})}loadWriter(){return this.writer??=new(require(`${__dirname}/writer.cjs`)).Writer}forget(){this.answers.clear(),
this.held=0,M(),this.session.forget()}};var Fe=Promise.resolve();function z(e,t,{cwd:n,input:r}){let s=Fe.then(async()=>{let o;try{return o=B(e,t,!0,n),de(o,N(["file",Buffer.from(r)])),await fe(o,Et)}catch(a){
let[c,f]=a instanceof y?["system","The message says how to go on."]:["bug","Please report it."],u=a instanceof Error?a.message:String(a);return{stdout:JSON.stringify(
{ok:!1,error:{kind:c,message:u,hint:f}}),stderr:"",code:1}}finally{G(),M(),o?.free()}});return Fe=s.catch(()=>{}),s}function Et(e){if(e.kind==="serve"||e.kind===
"turn")throw new y("the library cannot serve the viewer or run agents. Start the command as a process.");return C(e)}async function C(e){if(e.kind==="turn")return require(`${__dirname}/run.cjs`).takeTurn(e,C);if(e.kind==="agent")throw new Error("an agent runs only in a turn");
if(e.kind!=="run")try{return e.kind==="check"?await require(`${__dirname}/check.cjs`).runCheck(e):await require(`${__dirname}/view.cjs`).view(e,z)}catch(n){let r=x(
n);if(!r)throw n;return["unreadable",r]}let t=["absent"];for(let n of e.processes)if(t=await U(n,!0),t[0]!=="exited"||t[1]!==0)break;return t}async function Ce(e,t,n){let{stdout:r,stderr:s,code:o}=await n.catch(a=>xt(a,e,t));Me(1,r),Me(2,s),process.platform==="win32"?process.exitCode=o:process.exit(o)}
function xt(e,t,n){let r=!(e instanceof y),s=e instanceof Error?e.message:String(e),o=r?`this is a bug in plankeep (${s}). Nothing was half written. Please repo\
rt it.`:s,c=t==="plankeep"&&n.includes("--json")?`${JSON.stringify({ok:!1,error:{kind:r?"bug":"system",message:o}})}
`:"",f=t==="validate-plan"&&n.includes("--pre-step");return{stdout:c,stderr:`ERROR: ${o}
`,code:f?2:1}}function Me(e,t){t&&(process.platform==="win32"?(e===1?process.stdout:process.stderr).write(t):A(["EPIPE"],()=>ve(e,Buffer.from(t))))}async function le(e,t=!1){let n=await H("hook",e,void 0,t).catch(s=>({stdout:"",stderr:s instanceof Error?s.message:String(s),code:1}));if(n.code===0)return n;let r=`\
plankeep: a hook let the action through unchecked: ${n.stderr.replace(/^ERROR: /,"").trim()}`;return!process.env.PLANKEEP_PROBE&&!At(r)?{stdout:"",stderr:"",code:0}:
{stdout:`${JSON.stringify({systemMessage:r})}
`,stderr:`${r}
`,code:0}}function At(e){let{createHash:t}=require("node:crypto"),{tmpdir:n}=require("node:os");try{let r=t("sha1").update([new Date().toDateString(),process.cwd(),
e].join(`
`));return l.writeFileSync(`${n()}/plankeep-told-${r.digest("hex")}`,"",{flag:"wx"}),!0}catch(r){return r.code!=="EEXIST"}}if(require.main===module){let e=process.argv.slice(2),t=e[0]==="hook"&&!e.some(n=>/^-(?!-host\b)/.test(n));Ce("plankeep",e,t?le(e):H("plankeep",e,C))}0&&(module.exports={call,runHook});
