var w=[["iterative","plans/.current_plan"],["light",".planning/.active_plan"],["light","plans/.local/selected"],["light","task_plan.md"]];var g={argv:["git","--no-optional-locks","-c","color.ui=never","-c","core.quotePath=false","-c","diff.relative=false","-c","log.diffMerges=separate","-c","log.f\
ollow=false","-c","log.showRoot=true","-c","log.showSignature=false","-c","i18n.commitEncoding=UTF-8","-c","i18n.logOutputEncoding=UTF-8","-c","safe.bareReposit\
ory=explicit","grep","--no-color","--no-column","--no-full-name","--no-recurse-submodules","-zInF","--no-index","--exclude-standard","-e","DECISION","--",":!*/n\
ode_modules/*",":!plans/",":!dist/",":!build/",":!target/",":!vendor/",":!out/",":!node_modules/",":!*.png",":!*.jpg",":!*.jpeg",":!*.gif",":!*.webp",":!*.pdf",
":!*.zip",":!*.gz",":!*.mp4",":!*.woff2",":!*.wasm",":!*.json",":!*.jsonl",":!*.ipynb",":!*.csv"],cwd:"",env:[["GIT_DIR",""],["GIT_WORK_TREE",""],["GIT_COMMON_D\
IR",""],["GIT_INDEX_FILE",""],["GIT_LITERAL_PATHSPECS",""],["GIT_GLOB_PATHSPECS",""],["GIT_NOGLOB_PATHSPECS",""],["GIT_ICASE_PATHSPECS",""],["LANGUAGE","en"]],input:"",
timeoutMs:12e4};var z=process.getBuiltinModule,je=z?void 0:await import("node:module");function u(e){let t=()=>je??z?.("node:module");return z?.(e)??t().createRequire(import.meta.
url)(e)}var _=u("node:url").fileURLToPath(import.meta.url),p=u("node:path").dirname(_);var l=u("node:fs");var h=u("node:path");function v(e){return e.replaceAll(h.sep,"/")}function ae(e){return v(h.relative(process.cwd(),e))||"."}var Q=".lock",Ge=".lock.",H=".journal",J=".plankeep-tmp";
function ce(e){return e===H||e===Q||e.startsWith(Ge)||e.endsWith(J)}var P=class e extends Error{isTrouble=!0;static[Symbol.hasInstance](t){return this===e?Object(t).isTrouble===!0:this.prototype.isPrototypeOf(Object(t))}},ze=512<<
20,Qe="the files to read are over the limit of 512 MiB in all. Move the bulk of them out of the plans.";function le(e){if(e>ze)throw new P(Qe)}function K(e){return e.
map(t=>`${t}\0`).join("")}function k(e){let{code:t,syscall:n}=e;return n||/^E[A-Z]+$/.test(t??"")?t:void 0}function E(e,t){try{return t()}catch(n){if(e.includes(
k(n)??""))return;throw n}}function fe(e){return E(["ENOENT","ENOTDIR"],e)}function ue(e,t){try{return t()}catch(n){let r=k(n);if(!r)throw n;let s=r==="ENOSPC"||
r==="EDQUOT"?"Free some space":"Check its permissions and its folder's";throw new P(`cannot write ${ae(e)} (${r}). ${s}, then run the command again.`)}}function pe(e){
return process.platform!=="win32"||h.basename(e)!==e?e:(process.env.PATH??"").replaceAll('"',"").split(h.delimiter).filter(h.isAbsolute).map(n=>h.join(n,`${h.basename(
e,".exe")}.exe`)).find(l.existsSync)}function X(e){Atomics.wait(new Int32Array(new SharedArrayBuffer(4)),0,0,e)}function de(e,t){let n=`${e}.${process.pid}${J}`;try{l.writeFileSync(n,t,{flag:"wx"}),l.renameSync(n,e)}catch(r){throw l.rmSync(n,{force:!0}),r}}function _e(e,t){
for(let n=0;n<t.length;){let r=E(["EAGAIN"],()=>l.writeSync(e,t,n));r===void 0&&X(1),n+=r??0}}function we(e,t){let n=process.execArgv.some(a=>/^(-e|-p|-pe|--eval|--print)(=|$)/.test(a)),r=a=>fe(()=>l.realpathSync.native(a)),[,s,...o]=process.argv;s&&!n&&
r(s)===r(_)&&He(e,o,t(e,o))}async function He(e,t,n){let{stdout:r,stderr:s,code:o}=await n.catch(a=>Je(a,e,t));me(1,r),me(2,s),process.platform==="win32"?process.
exitCode=o:process.exit(o)}function Je(e,t,n){let r=!(e instanceof P),s=e instanceof Error?e.message:String(e),o=r?`this is a bug in plankeep (${s}). Nothing wa\
s half written. Please report it.`:s,c=t==="plankeep"&&n.includes("--json")?`${JSON.stringify({ok:!1,error:{kind:r?"bug":"system",message:o}})}
`:"",f=t==="validate-plan"&&n.includes("--pre-step");return{stdout:c,stderr:`ERROR: ${o}
`,code:f?2:1}}function me(e,t){t&&(process.platform==="win32"?(e===1?process.stdout:process.stderr).write(t):E(["EPIPE"],()=>_e(e,Buffer.from(t))))}var T=class e{static __wrap(t){let n=Object.create(e.prototype);return n.__wbg_ptr=t,ge.register(n,n.__wbg_ptr,n),n}__destroy_into_raw(){let t=this.__wbg_ptr;return this.
__wbg_ptr=0,ge.unregister(this),t}free(){let t=this.__destroy_into_raw();i.__wbg_answer_free(t,0)}static absent(){let t=i.answer_absent();return e.__wrap(t)}static checked(t,n,r,s){
let o=+(A(t)?Number.MAX_SAFE_INTEGER:t>>0),a=+n,c=+s,f=D(r,i.__wbindgen_malloc),d=m,S=i.answer_checked(o,a,f,d,c);return e.__wrap(S)}static dir(t,n){let r,s,o,a;
try{r=y(t,i.__wbindgen_malloc,i.__wbindgen_realloc),s=m,o=A(n)?0:y(n,i.__wbindgen_malloc,i.__wbindgen_realloc),a=m}catch(f){throw o&&i.__wbindgen_free(o,a*1,1),
r&&i.__wbindgen_free(r,s*1,1),f}let c=i.answer_dir(r,s,o,a);return e.__wrap(c)}static exited(t,n,r,s){let o=+(A(t)?Number.MAX_SAFE_INTEGER:t>>0),a=+n,c,f,d,S;try{
c=D(r,i.__wbindgen_malloc),f=m,d=D(s,i.__wbindgen_malloc),S=m}catch(O){throw d&&i.__wbindgen_free(d,S*1,1),c&&i.__wbindgen_free(c,f*1,1),O}let x=i.answer_exited(
o,a,c,f,d,S);return e.__wrap(x)}static file(t,n){let r,s,o,a;try{r=D(t,i.__wbindgen_malloc),s=m,o=A(n)?0:y(n,i.__wbindgen_malloc,i.__wbindgen_realloc),a=m}catch(f){
throw o&&i.__wbindgen_free(o,a*1,1),r&&i.__wbindgen_free(r,s*1,1),f}let c=i.answer_file(r,s,o,a);return e.__wrap(c)}static paths(t){let n=y(t,i.__wbindgen_malloc,
i.__wbindgen_realloc),r=m,s=i.answer_paths(n,r);return e.__wrap(s)}static running(){let t=i.answer_running();return e.__wrap(t)}static settled(){let t=i.answer_settled();
return e.__wrap(t)}static stat(t,n){let r,s,o,a;try{r=y(t,i.__wbindgen_malloc,i.__wbindgen_realloc),s=m,o=A(n)?0:y(n,i.__wbindgen_malloc,i.__wbindgen_realloc),a=
m}catch(f){throw o&&i.__wbindgen_free(o,a*1,1),r&&i.__wbindgen_free(r,s*1,1),f}let c=i.answer_stat(r,s,o,a);return e.__wrap(c)}static text(t){let n=y(t,i.__wbindgen_malloc,
i.__wbindgen_realloc),r=m,s=i.answer_text(n,r);return e.__wrap(s)}static tooLarge(){let t=i.answer_tooLarge();return e.__wrap(t)}static unreadable(t){let n=y(t,
i.__wbindgen_malloc,i.__wbindgen_realloc),r=m,s=i.answer_unreadable(n,r);return e.__wrap(s)}};Symbol.dispose&&(T.prototype[Symbol.dispose]=T.prototype.free);var N=class{__destroy_into_raw(){
let t=this.__wbg_ptr;return this.__wbg_ptr=0,be.unregister(this),t}free(){let t=this.__destroy_into_raw();i.__wbg_session_free(t,0)}answer(t,n){let r=+t;Y(n,T);
var s=n.__destroy_into_raw();i.session_answer(this.__wbg_ptr,r,s)}forget(){i.session_forget(this.__wbg_ptr)}constructor(t,n,r,s,o,a,c){let f=+o,d=+(A(a)?0:a),S=+(A(
c)?0:c),x,O,R,b,C,j,$,G;try{x=y(t,i.__wbindgen_malloc,i.__wbindgen_realloc),O=m,R=y(n,i.__wbindgen_malloc,i.__wbindgen_realloc),b=m,C=y(r,i.__wbindgen_malloc,i.
__wbindgen_realloc),j=m,$=y(s,i.__wbindgen_malloc,i.__wbindgen_realloc),G=m}catch(We){throw $&&i.__wbindgen_free($,G*1,1),C&&i.__wbindgen_free(C,j*1,1),R&&i.__wbindgen_free(
R,b*1,1),x&&i.__wbindgen_free(x,O*1,1),We}let Le=i.session_new(x,O,R,b,C,j,$,G,f,!A(a),d,!A(c),S);return this.__wbg_ptr=Le,be.register(this,this.__wbg_ptr,this),
this}resume(t,n,r){let s=+r,o,a,c;try{o=y(t,i.__wbindgen_malloc,i.__wbindgen_realloc),a=m,Y(n,T),c=n.__destroy_into_raw()}catch(f){throw c&&i.__wbg_answer_free(
c,1),o&&i.__wbindgen_free(o,a*1,1),f}i.session_resume(this.__wbg_ptr,o,a,c,s)}};Symbol.dispose&&(N.prototype[Symbol.dispose]=N.prototype.free);function ye(e){Y(e,N);let t=i.run(e.__wbg_ptr);var n=he(t[0],t[1]).slice();return i.__wbindgen_free(t[0],t[1]*1,1),n}function Ke(){return{__proto__:null,"./plankeep_bg.js":{__proto__:null,__wbg___wbindgen_throw_5fdf39e2e70b75b3:function(t,n){throw new Error(Ve(t,n))},__wbg_getRandomValues_2dd18d196cda08aa:function(){
return Ye(function(t,n){globalThis.crypto.getRandomValues(he(t,n))},arguments)},__wbg_now_a59dd7a18b7754ac:function(){return Date.now()},__wbindgen_init_externref_table:function(){
let t=i.__wbindgen_externrefs;t.set(0,void 0),t.set(1024,void 0),t.set(1025,null),t.set(1026,!0),t.set(1027,!1)}}}}var ge={register:()=>{},unregister:()=>{}},be={
register:()=>{},unregister:()=>{}};function Xe(e){let t=i.__externref_table_alloc();return i.__wbindgen_externrefs.set(t,e),t}function Y(e,t){if(!(e instanceof t))
throw new Error(`expected instance of ${t.name}`)}function he(e,t){return e=e>>>0,I().subarray(e/1,e/1+t)}function Ve(e,t){if(e=e>>>0,t<=12){let n=I(),r=e+t,s="",
o=e;for(;o+4<=r;o+=4){let a=n[o],c=n[o+1],f=n[o+2],d=n[o+3];if((a|c|f|d)>127)break;s+=String.fromCharCode(a,c,f,d)}for(;o<r&&!(n[o]>127);o++)s+=String.fromCharCode(
n[o]);if(o===r)return s}return qe(I().subarray(e,e+t))}var F=null;function I(){return(F===null||F.byteLength===0)&&(F=new Uint8Array(i.memory.buffer)),F}function Ye(e,t){
try{return e.apply(this,t)}catch(n){let r=Xe(n);return i.__wbindgen_exn_store(r),null}}function A(e){return e==null}function D(e,t){let n=t(e.length*1,1)>>>0;return I().
set(e,n/1),m=e.length,n}function y(e,t,n){if(n===void 0){let c=M.encode(e),f=t(c.length,1)>>>0;return I().subarray(f,f+c.length).set(c),m=c.length,f}let r=e.length,
s=t(r,1)>>>0,o=I(),a=0;for(;a<r;a++){let c=e.charCodeAt(a);if(c>127)break;o[s+a]=c}if(a!==r){a!==0&&(e=e.slice(a)),s=n(s,r,r=a+e.length*3,1)>>>0;let c=I().subarray(
s+a,s+r),f=M.encodeInto(e,c);a+=f.written,s=n(s,r,a,1)>>>0}return m=a,s}var L=new TextDecoder("utf-8",{ignoreBOM:!0});L.decode();var Ze=2146435072,V=0;function qe(e){
return V+=e.length,V>=Ze&&(L=new TextDecoder("utf-8",{ignoreBOM:!0}),L.decode(),V=e.length),L.decode(e)}var M=new TextEncoder;"encodeInto"in M||(M.encodeInto=function(e,t){
let n=M.encode(e);return t.set(n),{read:e.length,written:n.length}});var m=0,et,tt,i;function nt(e,t){return tt=e,i=e.exports,et=t,F=null,i.__wbindgen_start(),i}function Se(e){if(i!==void 0)return i;e!==void 0&&(Object.getPrototypeOf(e)===Object.prototype?{module:e}=e:console.warn("using deprecated parameters for `initS\
ync()`; pass a single object instead"));let t=Ke();e instanceof WebAssembly.Module||(e=new WebAssembly.Module(e));let n=new WebAssembly.Instance(e,t);return nt(
n,e)}var Ee=new TextDecoder;function Z(e){let t=ye(e),n=t.indexOf(0);if(n<0)return JSON.parse(Ee.decode(t));let r=t.subarray(n),s=(o,a)=>a?.aside?r.subarray(...a.aside):
a;return JSON.parse(Ee.decode(t.subarray(0,n)),s)}var rt=["status","resume","list","reset-attempts","banner"];function q(e,t){let n=t.length===1?t[0]??"":"";switch(e){case"emit-state":case"emit-template":return"\
emit";case"bootstrap":return rt.includes(n)?"glance":"lifecycle";case"compress-decisions":case"compress-changelog":return"lifecycle";case"validate-plan":return n===
"--pre-step"?"glance":"audit";case"blast-radius":return"audit";default:return e==="hook"||e==="plankeep"&&n==="status"?"hook":"plankeep"}}function xe(e,t){return`\
hints/${q(e,t)}-${st(e,t).replace(/[^a-z-]/g,"_")}`}function st(e,t){let[n="",r]=t;if(e==="plankeep")return n==="go"||n==="step"?`${n}-${r}`:n;if(e!=="hook")return e===
"bootstrap"?n:e;let[s]=w.find(([,o])=>l.existsSync(o))??[];return s?t.some(o=>o.endsWith("Start"))?`${s}-start`:s:"idle"}var ot="--wasm-lazy-validation --wasm-tiering-budget=50000000",it="--wasm-lazy-compilation",at="--experimental-wasm-compilation-hints --no-wasm-lazy-compilation",
ct="--no-experimental-wasm-compilation-hints --no-wasm-lazy-validation",lt={v18:"--no-wasm-lazy-compilation --wasm-tiering-budget=1800000",v20:"--wasm-lazy-comp\
ilation --wasm-tiering-budget=1800000",v22:"--wasm-lazy-compilation --wasm-tiering-budget=13000000"},ft=19;function Ae(e,t,n){let r=lt[process.version.slice(0,3)],
s=process;if(!r||s.permission)return n();let o=s.noDeprecation;Reflect.set(process,"noDeprecation",!0);let{setFlagsFromString:a}=s.binding("v8");Reflect.set(process,
"noDeprecation",o),a(`${ot} ${ut(e,t())?at:it}`);try{n()}finally{a(`${ct} ${r}`)}}function ut(e,t){if(!l.existsSync(t))return!1;let n=l.readFileSync(t),r=e.indexOf(
n.subarray(0,ft));return r>=0&&n.copy(e,r)>0}function W([e,...t]){return T[e](...t)}var Oe=!1;function pt(e,t,n){let r=l.readFileSync(`${p}/${n?"plankeep":q(e,t)}.wasm`),s=()=>Se({module:r});n?s():Ae(r,()=>`${p}\
/${xe(e,t)}`,s)}function ee(e,t,n=!1,r=process.cwd()){Oe||pt(e,t,n),Oe=!0;let s=K(["node",v(`${p}/plankeep.cjs`)]),o=process.platform==="win32";return new N(e,K(
t),v(r),s,o,Math.random(),Date.now())}function ve(e,t,n){(e==="validate-plan"?t.length===0:e==="plankeep"&&t[0]==="validate")&&n({...g,cwd:v(process.cwd())})}function Pe(e){if(e.kind!=="write")throw new Error(`a loose change cannot ${e.kind}`);try{ue(e.path,()=>{l.mkdirSync(h.dirname(e.path),{recursive:!0}),de(e.path,
e.bytes)})}catch(t){if(!(e.optional&&t instanceof P))throw t}}var dt=6,_t=200,te=new Set,B=new Map;function re(e){let t=JSON.stringify(e),n=B.get(t);if(n)return n;let r=[...B.values()].at(-dt),s=r?r.then(()=>Te(e)):Te(e);return B.
set(t,s),s}function se(){B.clear()}function Te(e,t=!1){let{spawn:n}=u("node:child_process"),[r="",...s]=e.argv,o=pe(r);return o?new Promise(a=>{let c=b=>a(k(b)===
"ENOENT"?["absent"]:["unreadable",String(k(b))]),f={...process.env};for(let[b,C]of e.env)f[b]=C||void 0;let d;try{d=n(o,s,{cwd:e.cwd,env:f,stdio:[e.input?"pipe":
"ignore","pipe","pipe"],windowsHide:!0})}catch(b){return c(b)}te.add(d);let S=[],x=[];d.stdout?.on("data",b=>S.push(b)),d.stderr?.on("data",b=>x.push(b)),d.stdin?.
on("error",()=>{}).end(e.input);let O=!1,R=setTimeout(()=>{O=!0,ne(d)},e.timeoutMs);t&&d.on("exit",()=>setTimeout(()=>setImmediate(ne,d),_t).unref()),d.on("erro\
r",c).on("close",b=>{clearTimeout(R),te.delete(d),a(["exited",b,O,Buffer.concat(S),Buffer.concat(x)])})}):Promise.resolve(["absent"])}function ne(e){e.kill("SIG\
TERM"),e.stdout?.destroy(),e.stderr?.destroy()}function ke(){te.forEach(ne)}function oe(e){return v(process.platform==="linux"?l.realpathSync.native(e):l.realpathSync(e))}function Ie(){let e=new Map;return t=>{let n=t.slice(0,t.lastIndexOf(
"/")+1),r=e.get(n)??oe(n).replace(/\/?$/,"/");return e.set(n,r),r+t.slice(n.length)}}var Zn=1<<20;function Ne(e){return l.readdirSync(e,{withFileTypes:!0}).sort((t,n)=>t.name<n.name?-1:1)}function ie(e=0){let t={placeOf:Ie(),total:e};return n=>mt(n,t)}function mt(e,t){try{switch(e.kind){case"file":case"stat":case"dir":return wt(e,t);case"stdin":return bt(
e.limit);case"env":return["text",process.env[e.name]??""];default:return u(`${p}/bulk.cjs`).readBulk(e)}}catch(n){let r=k(n);if(!r)throw n;return r==="ENOENT"||
r==="ENOTDIR"?["absent"]:["unreadable",r]}}function wt(e,t){let{path:n}=e,r=l.lstatSync(n,{throwIfNoEntry:!1}),s=r?.isSymbolicLink()?l.statSync(n,{throwIfNoEntry:!1}):
r;if(!s)return["absent"];let o=r===s&&s.isFile()?t.placeOf(n):oe(n),a=o===n?void 0:o;return e.kind==="stat"?["stat",Re(s),a]:e.kind==="dir"?["dir",gt(n),a]:s.isFile()?
s.size>e.limit?["tooLarge"]:(le(t.total+=s.size),["file",l.readFileSync(n),a]):["unreadable","EISDIR"]}function gt(e){let t="";for(let n of Ne(e)){if(ce(n.name))
continue;let r=()=>l.statSync(`${e}/${n.name}`),s=n.isSymbolicLink()?E(["ENOENT","ELOOP","EACCES","ENOTDIR"],r):n;t+=`${s?Re(s):"o"}${n.name}\0`}return t}function Re(e){
return e.isFile()?"f":e.isDirectory()?"d":"o"}function bt(e){let t=Buffer.allocUnsafe(e+1);for(let n=0;n<=e;){let r=E(["EAGAIN"],()=>E(["EOF"],()=>l.readSync(0,
t,n,e+1-n,null))??0);if(r===0)return["file",t.subarray(0,n)];r===void 0&&X(5),n+=r??0}return["tooLarge"]}function Ce(e,t){let n=(r,s)=>r instanceof Buffer&&s instanceof
Buffer?r.equals(s):r===s;return e.every((r,s)=>n(r,t[s]))}var Fe=e=>Promise.reject(new Error(`this script cannot ${e.kind}`));async function Me(e,t,n=Fe,r=!1){try{ve(e,t,re);let s=ee(e,t,r),o=await yt(s,n);return r&&s.
free(),o}finally{ke(),se()}}async function yt(e,t){let n=new U(e,t);for(;;){let r=n.advance();if(!(r instanceof Promise))return r;await r}}function $e(e,t){let n=ee(
e,t),r=new U(n,Fe).advance();if(r instanceof Promise)throw new Error(`${e} cannot run synchronously`);return n.free(),r}var U=class{constructor(t,n){this.session=
t;this.act=n}session;act;answers=new Map;held=0;writer;advance(){try{for(;;){let t=Z(this.session);if(t.kind==="need"){let n=this.answer(t.queries);if(n)return n}else if(!this.
write(t))this.forget();else return t.kind==="done"?{...t.output,stderr:t.output.stderr+(this.writer?.warnings??"")}:(this.writer?.unlock(),this.act(t.action).then(
n=>{this.forget(),this.session.resume(t.resume,W(n),Date.now())}))}}finally{this.writer?.unlock()}}answer(t){let n=t.flatMap((s,o)=>s.kind==="read"?[{position:o,
result:re(s.process)}]:[]);if(n.length===t.length)return Promise.all(n.map(async({position:s,result:o})=>this.session.answer(s,W(await o)))).then();if(t.some(s=>s.
kind==="settled"&&this.settle(s.dir))){this.forget();return}let r=ie(this.held);t.forEach((s,o)=>{if(s.kind==="read")return;let a=s.kind==="settled"?["settled"]:
r(s);"path"in s&&this.answers.set(s,a),s.kind==="file"&&a[0]==="file"&&(this.held+=a[1].length),this.session.answer(o,W(a))})}settle(t){return[Q,H].some(n=>l.existsSync(
`${t}/${n}`))&&this.loadWriter().settle(t)}write(t){if(t.guard.loose&&t.changes.forEach(Pe),t.guard.loose||t.changes.length===0)return!0;let n=new Map([...this.
answers].map(([s,o])=>[JSON.stringify(s),o])),r=ie();return this.loadWriter().write(t,s=>{let o=n.get(JSON.stringify(s));return o!==void 0&&Ce(o,r(s))})}loadWriter(){
return this.writer??=new(u(`${p}/writer.cjs`)).Writer}forget(){this.answers.clear(),this.held=0,se(),this.session.forget()}};function Or(e,t){return De("compress-decisions",e,t)}function vr(e,t){return De("compress-changelog",e,t)}function De(e,t,{threshold:n,dryRun:r}={}){let s=n===void 0?
"":String(Math.floor(Math.min(n,Number.MAX_SAFE_INTEGER))),{stdout:o,stderr:a,code:c}=$e(e,[t,s,r?"dry-run":""]);if(c!==0)throw new Error(a.trim());return JSON.
parse(o)}we("bootstrap",Me);export{vr as maybeCompressChangelog,Or as maybeCompressDecisions};
