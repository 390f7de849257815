#!/usr/bin/env node
"use strict";var Y=Object.defineProperty;var Ce=Object.getOwnPropertyDescriptor;var De=Object.getOwnPropertyNames;var We=Object.prototype.hasOwnProperty;var je=(t,e)=>{for(var n in e)Y(t,n,{get:e[n],enumerable:!0})},Le=(t,e,n,r)=>{if(e&&typeof e=="object"||typeof e=="function")for(let s of De(e))!We.call(t,s)&&s!==
n&&Y(t,s,{get:()=>e[s],enumerable:!(r=Ce(e,s))||r.enumerable});return t};var Be=t=>Le(Y({},"__esModule",{value:!0}),t);var dt={};je(dt,{call:()=>K,runHook:()=>ue});module.exports=Be(dt);var p={argv:["git","--no-optional-locks","-c","color.ui=never","-c","core.quotePath=false","-c","diff.relative=false","-c","log.diffMerges=separate","-c","log.f\
ollow=false","-c","log.showRoot=true","-c","log.showSignature=false","-c","i18n.commitEncoding=UTF-8","-c","i18n.logOutputEncoding=UTF-8","-c","safe.bareReposit\
ory=explicit","grep","--no-color","--no-column","--no-full-name","--no-recurse-submodules","-zInF","--no-index","--exclude-standard","-e","DECISION","--",":!*/n\
ode_modules/*",":!plans/",":!dist/",":!build/",":!target/",":!vendor/",":!out/",":!node_modules/",":!*.png",":!*.jpg",":!*.jpeg",":!*.gif",":!*.webp",":!*.pdf",
":!*.zip",":!*.gz",":!*.mp4",":!*.woff2",":!*.wasm",":!*.json",":!*.jsonl",":!*.ipynb",":!*.csv"],cwd:"",env:[["GIT_DIR",""],["GIT_WORK_TREE",""],["GIT_COMMON_D\
IR",""],["GIT_INDEX_FILE",""],["GIT_LITERAL_PATHSPECS",""],["GIT_GLOB_PATHSPECS",""],["GIT_NOGLOB_PATHSPECS",""],["GIT_ICASE_PATHSPECS",""],["LANGUAGE","en"]],input:"",
timeoutMs:12e4};var u=require("node:fs");var E=class t{static __wrap(e){let n=Object.create(t.prototype);return n.__wbg_ptr=e,le.register(n,n.__wbg_ptr,n),n}__destroy_into_raw(){let e=this.__wbg_ptr;return this.
__wbg_ptr=0,le.unregister(this),e}free(){let e=this.__destroy_into_raw();o.__wbg_answer_free(e,0)}static absent(){let e=o.answer_absent();return t.__wrap(e)}static checked(e,n,r,s){
let i=+(h(e)?Number.MAX_SAFE_INTEGER:e>>0),a=+n,c=+s,f=$(r,o.__wbindgen_malloc),l=d,m=o.answer_checked(i,a,f,l,c);return t.__wrap(m)}static dir(e,n){let r,s,i,a;
try{r=w(e,o.__wbindgen_malloc,o.__wbindgen_realloc),s=d,i=h(n)?0:w(n,o.__wbindgen_malloc,o.__wbindgen_realloc),a=d}catch(f){throw i&&o.__wbindgen_free(i,a*1,1),
r&&o.__wbindgen_free(r,s*1,1),f}let c=o.answer_dir(r,s,i,a);return t.__wrap(c)}static exited(e,n,r,s){let i=+(h(e)?Number.MAX_SAFE_INTEGER:e>>0),a=+n,c,f,l,m;try{
c=$(r,o.__wbindgen_malloc),f=d,l=$(s,o.__wbindgen_malloc),m=d}catch(v){throw l&&o.__wbindgen_free(l,m*1,1),c&&o.__wbindgen_free(c,f*1,1),v}let y=o.answer_exited(
i,a,c,f,l,m);return t.__wrap(y)}static file(e,n){let r,s,i,a;try{r=$(e,o.__wbindgen_malloc),s=d,i=h(n)?0:w(n,o.__wbindgen_malloc,o.__wbindgen_realloc),a=d}catch(f){
throw i&&o.__wbindgen_free(i,a*1,1),r&&o.__wbindgen_free(r,s*1,1),f}let c=o.answer_file(r,s,i,a);return t.__wrap(c)}static paths(e){let n=w(e,o.__wbindgen_malloc,
o.__wbindgen_realloc),r=d,s=o.answer_paths(n,r);return t.__wrap(s)}static running(){let e=o.answer_running();return t.__wrap(e)}static settled(){let e=o.answer_settled();
return t.__wrap(e)}static stat(e,n){let r,s,i,a;try{r=w(e,o.__wbindgen_malloc,o.__wbindgen_realloc),s=d,i=h(n)?0:w(n,o.__wbindgen_malloc,o.__wbindgen_realloc),a=
d}catch(f){throw i&&o.__wbindgen_free(i,a*1,1),r&&o.__wbindgen_free(r,s*1,1),f}let c=o.answer_stat(r,s,i,a);return t.__wrap(c)}static text(e){let n=w(e,o.__wbindgen_malloc,
o.__wbindgen_realloc),r=d,s=o.answer_text(n,r);return t.__wrap(s)}static tooLarge(){let e=o.answer_tooLarge();return t.__wrap(e)}static unreadable(e){let n=w(e,
o.__wbindgen_malloc,o.__wbindgen_realloc),r=d,s=o.answer_unreadable(n,r);return t.__wrap(s)}};Symbol.dispose&&(E.prototype[Symbol.dispose]=E.prototype.free);var O=class t{__destroy_into_raw(){
let e=this.__wbg_ptr;return this.__wbg_ptr=0,de.unregister(this),e}free(){let e=this.__destroy_into_raw();o.__wbg_session_free(e,0)}addFile(e,n){let r,s,i,a;try{
r=w(e,o.__wbindgen_malloc,o.__wbindgen_realloc),s=d,i=$(n,o.__wbindgen_malloc),a=d}catch(c){throw i&&o.__wbindgen_free(i,a*1,1),r&&o.__wbindgen_free(r,s*1,1),c}
o.session_addFile(this.__wbg_ptr,r,s,i,a)}answerFrom(e,n){let r=+e;F(n,t);var s=n.__destroy_into_raw();o.session_answerFrom(this.__wbg_ptr,r,s)}answer(e,n){let r=+e;
F(n,E);var s=n.__destroy_into_raw();o.session_answer(this.__wbg_ptr,r,s)}complete(){o.session_complete(this.__wbg_ptr)}forget(){o.session_forget(this.__wbg_ptr)}giveInput(e){
F(e,E);var n=e.__destroy_into_raw();o.session_giveInput(this.__wbg_ptr,n)}constructor(e,n,r,s,i,a,c){let f=+i,l=+(h(a)?0:a),m=+(h(c)?0:c),y,v,T,_,I,V,j,X;try{y=
w(e,o.__wbindgen_malloc,o.__wbindgen_realloc),v=d,T=w(n,o.__wbindgen_malloc,o.__wbindgen_realloc),_=d,I=w(r,o.__wbindgen_malloc,o.__wbindgen_realloc),V=d,j=w(s,
o.__wbindgen_malloc,o.__wbindgen_realloc),X=d}catch(Me){throw j&&o.__wbindgen_free(j,X*1,1),I&&o.__wbindgen_free(I,V*1,1),T&&o.__wbindgen_free(T,_*1,1),y&&o.__wbindgen_free(
y,v*1,1),Me}let $e=o.session_new(y,v,T,_,I,V,j,X,f,!h(a),l,!h(c),m);return this.__wbg_ptr=$e,de.register(this,this.__wbg_ptr,this),this}resume(e,n,r){let s=+r,i,
a,c;try{i=w(e,o.__wbindgen_malloc,o.__wbindgen_realloc),a=d,F(n,E),c=n.__destroy_into_raw()}catch(f){throw c&&o.__wbg_answer_free(c,1),i&&o.__wbindgen_free(i,a*
1,1),f}o.session_resume(this.__wbg_ptr,i,a,c,s)}};Symbol.dispose&&(O.prototype[Symbol.dispose]=O.prototype.free);function q(t){F(t,O);let e=o.run(t.__wbg_ptr);if(e[2])
throw we(e[1]);return we(e[0])}function Ge(){return{__proto__:null,"./plankeep_bg.js":{__proto__:null,__wbg_Error_02b8ce375795f720:function(e,n){return Error(L(e,n))},__wbg___wbindgen_throw_5fdf39e2e70b75b3:function(e,n){
throw new Error(L(e,n))},__wbg_error_757e9472f8410341:function(e,n){let r,s;try{r=e,s=n,console.error(L(e,n))}finally{o.__wbindgen_free(r,s,1)}},__wbg_from_f741e2e8467abdf2:function(e){
return Array.from(e)},__wbg_getRandomValues_2dd18d196cda08aa:function(){return He(function(e,n){globalThis.crypto.getRandomValues(pe(e,n))},arguments)},__wbg_new_5171a2fe04949f0c:function(e){
return new Uint8Array(e)},__wbg_new_5c129466051b228f:function(){return new Object},__wbg_new_60348465cee0d6ac:function(){return new Array},__wbg_new_bb74001155cb8ca8:function(){
return new Error},__wbg_now_a59dd7a18b7754ac:function(){return Date.now()},__wbg_set_8d34fee8070a4c9f:function(e,n,r){e[n>>>0]=r},__wbg_set_e4b9a833d288759a:function(e,n,r){
e[n]=r},__wbg_stack_575c4e0918581b9c:function(e,n){let r=n.stack,s=w(r,o.__wbindgen_malloc,o.__wbindgen_realloc),i=d;_e().setInt32((e>>>0)+4,i,!0),_e().setInt32(
(e>>>0)+0,s,!0)},__wbindgen_generic_0000000000000001:function(e){return e},__wbindgen_generic_0000000000000002:function(e,n){return pe(e,n)},__wbindgen_generic_0000000000000003:function(e,n){
return L(e,n)},__wbindgen_generic_0000000000000004:function(e){return BigInt.asUintN(64,e)},__wbindgen_init_externref_table:function(){let e=o.__wbindgen_externrefs;
e.set(0,void 0),e.set(1024,void 0),e.set(1025,null),e.set(1026,!0),e.set(1027,!1)}}}}var le={register:()=>{},unregister:()=>{}},de={register:()=>{},unregister:()=>{}};
function ze(t){let e=o.__externref_table_alloc();return o.__wbindgen_externrefs.set(e,t),e}function F(t,e){if(!(t instanceof e))throw new Error(`expected instan\
ce of ${e.name}`)}function pe(t,e){return t=t>>>0,P().subarray(t/1,t/1+e)}var k=null;function _e(){return(k===null||k.buffer.detached===!0||k.buffer.detached===
void 0&&k.buffer!==o.memory.buffer)&&(k=new DataView(o.memory.buffer)),k}function L(t,e){if(t=t>>>0,e<=12){let n=P(),r=t+e,s="",i=t;for(;i+4<=r;i+=4){let a=n[i],
c=n[i+1],f=n[i+2],l=n[i+3];if((a|c|f|l)>127)break;s+=String.fromCharCode(a,c,f,l)}for(;i<r&&!(n[i]>127);i++)s+=String.fromCharCode(n[i]);if(i===r)return s}return Je(
P().subarray(t,t+e))}var N=null;function P(){return(N===null||N.byteLength===0)&&(N=new Uint8Array(o.memory.buffer)),N}function He(t,e){try{return t.apply(this,
e)}catch(n){let r=ze(n);return o.__wbindgen_exn_store(r),null}}function h(t){return t==null}function $(t,e){let n=e(t.length*1,1)>>>0;return P().set(t,n/1),d=t.
length,n}function w(t,e,n){if(n===void 0){let c=M.encode(t),f=e(c.length,1)>>>0;return P().subarray(f,f+c.length).set(c),d=c.length,f}let r=t.length,s=e(r,1)>>>
0,i=P(),a=0;for(;a<r;a++){let c=t.charCodeAt(a);if(c>127)break;i[s+a]=c}if(a!==r){a!==0&&(t=t.slice(a)),s=n(s,r,r=a+t.length*3,1)>>>0;let c=P().subarray(s+a,s+r),
f=M.encodeInto(t,c);a+=f.written,s=n(s,r,a,1)>>>0}return d=a,s}function we(t){let e=o.__wbindgen_externrefs.get(t);return o.__externref_table_dealloc(t),e}var B=new TextDecoder(
"utf-8",{ignoreBOM:!0});B.decode();var Qe=2146435072,Z=0;function Je(t){return Z+=t.length,Z>=Qe&&(B=new TextDecoder("utf-8",{ignoreBOM:!0}),B.decode(),Z=t.length),
B.decode(t)}var M=new TextEncoder;"encodeInto"in M||(M.encodeInto=function(t,e){let n=M.encode(t);return e.set(n),{read:t.length,written:n.length}});var d=0,Ke,
Ve,o;function Xe(t,e){return Ve=t,o=t.exports,Ke=e,k=null,N=null,o.__wbindgen_start(),o}function ge(t){if(o!==void 0)return o;t!==void 0&&(Object.getPrototypeOf(t)===Object.prototype?{module:t}=t:console.warn("using deprecated parameters for `initS\
ync()`; pass a single object instead"));let e=Ge();t instanceof WebAssembly.Module||(t=new WebAssembly.Module(t));let n=new WebAssembly.Instance(t,e);return Xe(
n,t)}var g=require("node:path");function x(t){return t.replaceAll(g.sep,"/")}function me(t){return x(g.relative(process.cwd(),t))||"."}var U=".lock",ee=".journal",te=".plankeep-tmp";function be(t){
return t===ee||t===U||t.startsWith(`${U}.`)||t.endsWith(te)}var b=class t extends Error{isTrouble=!0;static[Symbol.hasInstance](e){return this===t?Object(e).isTrouble===!0:this.prototype.isPrototypeOf(Object(e))}};function C(t){
return t.map(e=>`${e}\0`).join("")}function S(t){let{code:e,syscall:n}=t;return n||/^E[A-Z]+$/.test(e??"")?e:void 0}function A(t,e){try{return e()}catch(n){if(t.
includes(S(n)??""))return;throw n}}function ye(t,e){try{return e()}catch(n){let r=S(n);if(!r)throw n;let s=r==="ENOSPC"||r==="EDQUOT"?"Free some space":"Check its permissions and its folder's";throw new b(
`cannot write ${me(t)} (${r}). ${s}, then run the command again.`)}}function he(t){return process.platform!=="win32"||g.basename(t)!==t?t:(process.env.PATH??"").
replaceAll('"',"").split(g.delimiter).filter(g.isAbsolute).map(n=>g.join(n,`${g.basename(t,".exe")}.exe`)).find(u.existsSync)}function ne(t){Atomics.wait(new Int32Array(
new SharedArrayBuffer(4)),0,0,t)}function Ee(t,e){let n=`${t}.${process.pid}${te}`;try{u.writeFileSync(n,e,{flag:"wx"}),u.renameSync(n,t)}catch(r){throw u.rmSync(n,{force:!0}),r}}function Se(t,e){
for(let n=0;n<e.length;){let r=A(["EAGAIN"],()=>u.writeSync(t,e,n));r===void 0&&ne(1),n+=r??0}}var Ye="--wasm-lazy-validation --wasm-lazy-compilation --wasm-tiering-budget=50000000",Ze={v18:"--no-wasm-lazy-validation --no-wasm-lazy-compilation --wasm-tier\
ing-budget=1800000",v20:"--no-wasm-lazy-validation --wasm-tiering-budget=1800000"};function Ae(t){let e=Ze[process.version.slice(0,3)],n=process;if(!e||n.permission)
return t();let r=n.noDeprecation;Reflect.set(process,"noDeprecation",!0);let{setFlagsFromString:s}=n.binding("v8");Reflect.set(process,"noDeprecation",r),s(Ye);
try{t()}finally{s(e)}}function R([t,...e]){return E[t](...e)}var qe=["status","resume","list","reset-attempts","banner"];function et(t,e){let n=e.length===1?e[0]??"":"";switch(t){case"\
emit-state":case"emit-template":return"emit";case"bootstrap":return qe.includes(n)?"glance":"lifecycle";case"compress-decisions":case"compress-changelog":return"\
lifecycle";case"validate-plan":return n==="--pre-step"?"glance":"audit";case"blast-radius":return"audit";default:return t==="hook"||t==="plankeep"&&n==="status"?
"hook":"plankeep"}}var re=!1;function ve(t){ge({module:u.readFileSync(`${__dirname}/${t}.wasm`)})}function G(t,e,n=!1,r=process.cwd()){!re&&n?ve("plankeep"):re||
Ae(()=>ve(et(t,e))),re=!0;let s=C(["node",x(`${__dirname}/plankeep.cjs`)]);return new O(t,C(e),x(r),s,process.platform==="win32",Math.random())}function xe(t,e,n){(t==="validate-plan"?e.length===0:t==="plankeep"&&e[0]==="validate")&&n({...p,cwd:x(process.cwd())})}function ke(t){if(t.kind!=="write")throw new Error(`a loose change cannot ${t.kind}`);try{ye(t.path,()=>{u.mkdirSync(g.dirname(t.path),{recursive:!0}),Ee(t.path,
t.bytes)})}catch(e){if(!(t.optional&&e instanceof b))throw e}}var tt=6,nt=200,se=new Set,z=new Map;function ie(t){let e=JSON.stringify(t),n=z.get(e);if(n)return n;let r=[...z.values()].at(-tt),s=r?r.then(()=>H(t)):H(t);return z.
set(e,s),s}function D(){z.clear()}function H(t,e=!1){let{spawn:n}=require("node:child_process"),[r="",...s]=t.argv,i=he(r);return i?new Promise(a=>{let c=_=>a(S(
_)==="ENOENT"?["absent"]:["unreadable",String(S(_))]),f={...process.env};for(let[_,I]of t.env)f[_]=I||void 0;let l;try{l=n(i,s,{cwd:t.cwd,env:f,stdio:[t.input?"\
pipe":"ignore","pipe","pipe"],windowsHide:!0})}catch(_){return c(_)}se.add(l);let m=[],y=[];l.stdout?.on("data",_=>m.push(_)),l.stderr?.on("data",_=>y.push(_)),
l.stdin?.on("error",()=>{}).end(t.input);let v=!1,T=setTimeout(()=>{v=!0,oe(l)},t.timeoutMs);e&&l.on("exit",()=>setTimeout(()=>setImmediate(oe,l),nt).unref()),l.
on("error",c).on("close",_=>{clearTimeout(T),se.delete(l),a(["exited",_,v,Buffer.concat(m),Buffer.concat(y)])})}):Promise.resolve(["absent"])}function oe(t){t.kill(
"SIGTERM"),t.stdout?.destroy(),t.stderr?.destroy()}function Q(){se.forEach(oe)}var Zt=1<<20;function Pe(t){return u.readdirSync(t,{withFileTypes:!0}).sort((e,n)=>e.name<n.name?-1:1)}function ae(){let t=new Map;return e=>rt(e,t)}function rt(t,e){try{switch(t.kind){case"file":case"stat":case"dir":return st(t,e);case"stdin":return at(t.limit);case"\
env":return["text",process.env[t.name]??""];default:return require(`${__dirname}/bulk.cjs`).readBulk(t)}}catch(n){let r=S(n);if(!r)throw n;return r==="ENOENT"||
r==="ENOTDIR"?["absent"]:["unreadable",r]}}function st(t,e){let{path:n}=t,r=u.lstatSync(n,{throwIfNoEntry:!1}),s=r?.isSymbolicLink()?u.statSync(n,{throwIfNoEntry:!1}):
r;if(!s)return["absent"];let i=r===s&&s.isFile()?it(n,e):Te(n),a=i===n?void 0:i;return t.kind==="stat"?["stat",Oe(s),a]:t.kind==="dir"?["dir",ot(n),a]:s.isFile()?
s.size>t.limit?["tooLarge"]:["file",u.readFileSync(n),a]:["unreadable","EISDIR"]}function ot(t){let e=Pe(t).filter(({name:n})=>!be(n)).map(n=>{let r=()=>u.statSync(
`${t}/${n.name}`),s=n.isSymbolicLink()?A(["ENOENT","ELOOP","EACCES","ENOTDIR"],r):n;return(s?Oe(s):"o")+n.name});return C(e)}function Oe(t){return t.isFile()?"f":
t.isDirectory()?"d":"o"}function Te(t){return x(process.platform==="linux"?u.realpathSync.native(t):u.realpathSync(t))}function it(t,e){let n=t.slice(0,t.lastIndexOf(
"/")+1),r=e.get(n)??Te(n).replace(/\/?$/,"/");return e.set(n,r),r+t.slice(n.length)}function at(t){let e=Buffer.allocUnsafe(t+1);for(let n=0;n<=t;){let r=A(["EA\
GAIN"],()=>A(["EOF"],()=>u.readSync(0,e,n,t+1-n,null))??0);if(r===0)return["file",e.subarray(0,n)];r===void 0&&ne(5),n+=r??0}return["tooLarge"]}function Ie(t,e){
let n=(r,s)=>r instanceof Buffer&&s instanceof Buffer?r.equals(s):r===s;return t.every((r,s)=>n(r,e[s]))}var ct=t=>Promise.reject(new Error(`this script cannot ${t.kind}`));async function J(t,e,n=ct,r=!1){try{xe(t,e,ie);let s=G(t,e,r),i=await fe(s,n);return r&&s.free(),
i}finally{Q(),D()}}async function fe(t,e){let n=new ce(t,e);for(;;){let r=n.advance();if(!(r instanceof Promise))return r;await r}}var ce=class{constructor(e,n){this.session=e;this.act=n}session;act;answers=new Map;writer;advance(){try{for(;;){let e=q(this.session);if(e.kind==="need"){let n=this.
answer(e.queries);if(n)return n}else if(!this.write(e))this.forget();else return e.kind==="done"?{...e.output,stderr:e.output.stderr+(this.writer?.warnings??"")}:
(this.writer?.unlock(),this.act(e.action).then(n=>{this.forget(),this.session.resume(e.resume,R(n),Date.now())}))}}finally{this.writer?.unlock()}}answer(e){let n=e.
flatMap((s,i)=>s.kind==="read"?[{position:i,result:ie(s.process)}]:[]);if(n.length===e.length)return Promise.all(n.map(async({position:s,result:i})=>this.session.
answer(s,R(await i)))).then();if(e.some(s=>s.kind==="settled"&&this.settle(s.dir))){this.forget();return}let r=ae();e.forEach((s,i)=>{if(s.kind==="read")return;
let a=s.kind==="settled"?["settled"]:r(s);"path"in s&&this.answers.set(s,a),this.session.answer(i,R(a))})}settle(e){return[U,ee].some(n=>u.existsSync(`${e}/${n}`))&&
this.loadWriter().settle(e)}write(e){if(e.guard.loose&&e.changes.forEach(ke),e.guard.loose||e.changes.length===0)return!0;let n=new Map([...this.answers].map(([
s,i])=>[JSON.stringify(s),i])),r=ae();return this.loadWriter().write(e,s=>{let i=n.get(JSON.stringify(s));return i!==void 0&&Ie(i,r(s))})}loadWriter(){return this.
writer??=new(require(`${__dirname}/writer.cjs`)).Writer}forget(){this.answers.clear(),D(),this.session.forget()}};var Re=Promise.resolve();function K(t,e,{cwd:n,input:r}){let s=Re.then(async()=>{let i;try{return i=G(t,e,!0,n),i.giveInput(R(["file",Buffer.from(r)])),await fe(
i,ft)}catch(a){let[c,f]=a instanceof b?["system","The message says how to go on."]:["bug","Please report it."],l=a instanceof Error?a.message:String(a);return{stdout:JSON.
stringify({ok:!1,error:{kind:c,message:l,hint:f}}),stderr:"",code:1}}finally{Q(),D(),i?.free()}});return Re=s.catch(()=>{}),s}function ft(t){if(t.kind==="serve"||
t.kind==="turn")throw new b("the library cannot serve the viewer or run agents. Start the command as a process.");return W(t)}async function W(t){if(t.kind==="turn")return require(`${__dirname}/run.cjs`).takeTurn(t,W);if(t.kind==="agent")throw new Error("an agent runs only in a turn");
if(t.kind!=="run")try{return t.kind==="check"?await require(`${__dirname}/check.cjs`).runCheck(t):await require(`${__dirname}/view.cjs`).view(t,K)}catch(n){let r=S(
n);if(!r)throw n;return["unreadable",r]}let e=["absent"];for(let n of t.processes)if(e=await H(n,!0),e[0]!=="exited"||e[1]!==0)break;return e}async function Ne(t,e,n){let{stdout:r,stderr:s,code:i}=await n.catch(a=>ut(a,t,e));Fe(1,r),Fe(2,s),process.platform==="win32"?process.exitCode=i:process.exit(i)}
function ut(t,e,n){let r=!(t instanceof b),s=t instanceof Error?t.message:String(t),i=r?`this is a bug in plankeep (${s}). Nothing was half written. Please repo\
rt it.`:s,c=e==="plankeep"&&n.includes("--json")?`${JSON.stringify({ok:!1,error:{kind:r?"bug":"system",message:i}})}
`:"",f=e==="validate-plan"&&n.includes("--pre-step");return{stdout:c,stderr:`ERROR: ${i}
`,code:f?2:1}}function Fe(t,e){e&&(process.platform==="win32"?(t===1?process.stdout:process.stderr).write(e):A(["EPIPE"],()=>Se(t,Buffer.from(e))))}async function ue(t,e=!1){let n=await J("hook",t,void 0,e).catch(s=>({stdout:"",stderr:s instanceof Error?s.message:String(s),code:1}));if(n.code===0)return n;let r=`\
plankeep: a hook let the action through unchecked: ${n.stderr.replace(/^ERROR: /,"").trim()}`;return!process.env.PLANKEEP_PROBE&&!lt(r)?{stdout:"",stderr:"",code:0}:
{stdout:`${JSON.stringify({systemMessage:r})}
`,stderr:`${r}
`,code:0}}function lt(t){let{createHash:e}=require("node:crypto"),{tmpdir:n}=require("node:os");try{let r=e("sha1").update([new Date().toDateString(),process.cwd(),
t].join(`
`));return u.writeFileSync(`${n()}/plankeep-told-${r.digest("hex")}`,"",{flag:"wx"}),!0}catch(r){return r.code!=="EEXIST"}}if(require.main===module){let t=process.argv.slice(2),e=t[0]==="hook"&&!t.some(n=>/^-(?!-host\b)/.test(n));Ne("plankeep",t,e?ue(t):J("plankeep",t,W))}0&&(module.exports={call,runHook});
