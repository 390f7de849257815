var g=[["iterative","plans/.current_plan"],["light",".planning/.active_plan"],["light","plans/.local/selected"],["light","task_plan.md"]];var m={argv:["git","--no-optional-locks","-c","color.ui=never","-c","core.quotePath=false","-c","diff.relative=false","-c","log.diffMerges=separate","-c","log.f\
ollow=false","-c","log.showRoot=true","-c","log.showSignature=false","-c","i18n.commitEncoding=UTF-8","-c","i18n.logOutputEncoding=UTF-8","-c","safe.bareReposit\
ory=explicit","grep","--no-color","--no-column","--no-full-name","--no-recurse-submodules","-zInF","--no-index","--exclude-standard","-e","DECISION","--",":!*/n\
ode_modules/*",":!plans/",":!dist/",":!build/",":!target/",":!vendor/",":!out/",":!node_modules/",":!*.png",":!*.jpg",":!*.jpeg",":!*.gif",":!*.webp",":!*.pdf",
":!*.zip",":!*.gz",":!*.mp4",":!*.woff2",":!*.wasm",":!*.json",":!*.jsonl",":!*.ipynb",":!*.csv"],cwd:"",env:[["GIT_DIR",""],["GIT_WORK_TREE",""],["GIT_COMMON_D\
IR",""],["GIT_INDEX_FILE",""],["GIT_LITERAL_PATHSPECS",""],["GIT_GLOB_PATHSPECS",""],["GIT_NOGLOB_PATHSPECS",""],["GIT_ICASE_PATHSPECS",""],["LANGUAGE","en"]],input:"",
timeoutMs:12e4};var G=process.getBuiltinModule,Le=G?void 0:await import("node:module");function u(e){let t=()=>Le??G?.("node:module");return G?.(e)??t().createRequire(import.meta.
url)(e)}var _=u("node:url").fileURLToPath(import.meta.url),p=u("node:path").dirname(_);var l=u("node:fs");var b=u("node:path");function O(e){return e.replaceAll(b.sep,"/")}function ie(e){return O(b.relative(process.cwd(),e))||"."}var z=".lock",Be=".lock.",Q=".journal",H=".plankeep-tmp";
function ae(e){return e===Q||e===z||e.startsWith(Be)||e.endsWith(H)}var P=class e extends Error{isTrouble=!0;static[Symbol.hasInstance](t){return this===e?Object(t).isTrouble===!0:this.prototype.isPrototypeOf(Object(t))}},Ue=512<<
20,je="the files to read are over the limit of 512 MiB in all. Move the bulk of them out of the plans.";function ce(e){if(e>Ue)throw new P(je)}function J(e){return e.
map(t=>`${t}\0`).join("")}function k(e){let{code:t,syscall:n}=e;return n||/^E[A-Z]+$/.test(t??"")?t:void 0}function x(e,t){try{return t()}catch(n){if(e.includes(
k(n)??""))return;throw n}}function le(e){return x(["ENOENT","ENOTDIR"],e)}function fe(e,t){try{return t()}catch(n){let r=k(n);if(!r)throw n;let s=r==="ENOSPC"||
r==="EDQUOT"?"Free some space":"Check its permissions and its folder's";throw new P(`cannot write ${ie(e)} (${r}). ${s}, then run the command again.`)}}function ue(e){
return process.platform!=="win32"||b.basename(e)!==e?e:(process.env.PATH??"").replaceAll('"',"").split(b.delimiter).filter(b.isAbsolute).map(n=>b.join(n,`${b.basename(
e,".exe")}.exe`)).find(l.existsSync)}function K(e){Atomics.wait(new Int32Array(new SharedArrayBuffer(4)),0,0,e)}function pe(e,t){let n=`${e}.${process.pid}${H}`;try{l.writeFileSync(n,t,{flag:"wx"}),l.renameSync(n,e)}catch(r){throw l.rmSync(n,{force:!0}),r}}function de(e,t){
for(let n=0;n<t.length;){let r=x(["EAGAIN"],()=>l.writeSync(e,t,n));r===void 0&&K(1),n+=r??0}}function we(e,t){let n=process.execArgv.some(a=>/^(-e|-p|-pe|--eval|--print)(=|$)/.test(a)),r=a=>le(()=>l.realpathSync.native(a)),[,s,...o]=process.argv;s&&!n&&
r(s)===r(_)&&Ge(e,o,t(e,o))}async function Ge(e,t,n){let{stdout:r,stderr:s,code:o}=await n.catch(a=>ze(a,e,t));_e(1,r),_e(2,s),process.platform==="win32"?process.
exitCode=o:process.exit(o)}function ze(e,t,n){let r=!(e instanceof P),s=e instanceof Error?e.message:String(e),o=r?`this is a bug in plankeep (${s}). Nothing wa\
s half written. Please report it.`:s,c=t==="plankeep"&&n.includes("--json")?`${JSON.stringify({ok:!1,error:{kind:r?"bug":"system",message:o}})}
`:"",f=t==="validate-plan"&&n.includes("--pre-step");return{stdout:c,stderr:`ERROR: ${o}
`,code:f?2:1}}function _e(e,t){t&&(process.platform==="win32"?(e===1?process.stdout:process.stderr).write(t):x(["EPIPE"],()=>de(e,Buffer.from(t))))}var T=class e{static __wrap(t){let n=Object.create(e.prototype);return n.__wbg_ptr=t,ge.register(n,n.__wbg_ptr,n),n}__destroy_into_raw(){let t=this.__wbg_ptr;return this.
__wbg_ptr=0,ge.unregister(this),t}free(){let t=this.__destroy_into_raw();i.__wbg_answer_free(t,0)}static absent(){let t=i.answer_absent();return e.__wrap(t)}static checked(t,n,r,s){
let o=+(A(t)?Number.MAX_SAFE_INTEGER:t>>0),a=+n,c=+s,f=W(r,i.__wbindgen_malloc),d=w,S=i.answer_checked(o,a,f,d,c);return e.__wrap(S)}static dir(t,n){let r,s,o,a;
try{r=h(t,i.__wbindgen_malloc,i.__wbindgen_realloc),s=w,o=A(n)?0:h(n,i.__wbindgen_malloc,i.__wbindgen_realloc),a=w}catch(f){throw o&&i.__wbindgen_free(o,a*1,1),
r&&i.__wbindgen_free(r,s*1,1),f}let c=i.answer_dir(r,s,o,a);return e.__wrap(c)}static exited(t,n,r,s){let o=+(A(t)?Number.MAX_SAFE_INTEGER:t>>0),a=+n,c,f,d,S;try{
c=W(r,i.__wbindgen_malloc),f=w,d=W(s,i.__wbindgen_malloc),S=w}catch(v){throw d&&i.__wbindgen_free(d,S*1,1),c&&i.__wbindgen_free(c,f*1,1),v}let E=i.answer_exited(
o,a,c,f,d,S);return e.__wrap(E)}static file(t,n){let r,s,o,a;try{r=W(t,i.__wbindgen_malloc),s=w,o=A(n)?0:h(n,i.__wbindgen_malloc,i.__wbindgen_realloc),a=w}catch(f){
throw o&&i.__wbindgen_free(o,a*1,1),r&&i.__wbindgen_free(r,s*1,1),f}let c=i.answer_file(r,s,o,a);return e.__wrap(c)}static paths(t){let n=h(t,i.__wbindgen_malloc,
i.__wbindgen_realloc),r=w,s=i.answer_paths(n,r);return e.__wrap(s)}static running(){let t=i.answer_running();return e.__wrap(t)}static settled(){let t=i.answer_settled();
return e.__wrap(t)}static stat(t,n){let r,s,o,a;try{r=h(t,i.__wbindgen_malloc,i.__wbindgen_realloc),s=w,o=A(n)?0:h(n,i.__wbindgen_malloc,i.__wbindgen_realloc),a=
w}catch(f){throw o&&i.__wbindgen_free(o,a*1,1),r&&i.__wbindgen_free(r,s*1,1),f}let c=i.answer_stat(r,s,o,a);return e.__wrap(c)}static text(t){let n=h(t,i.__wbindgen_malloc,
i.__wbindgen_realloc),r=w,s=i.answer_text(n,r);return e.__wrap(s)}static tooLarge(){let t=i.answer_tooLarge();return e.__wrap(t)}static unreadable(t){let n=h(t,
i.__wbindgen_malloc,i.__wbindgen_realloc),r=w,s=i.answer_unreadable(n,r);return e.__wrap(s)}};Symbol.dispose&&(T.prototype[Symbol.dispose]=T.prototype.free);var R=class{__destroy_into_raw(){
let t=this.__wbg_ptr;return this.__wbg_ptr=0,me.unregister(this),t}free(){let t=this.__destroy_into_raw();i.__wbg_session_free(t,0)}answer(t,n){let r=+t;V(n,T);
var s=n.__destroy_into_raw();i.session_answer(this.__wbg_ptr,r,s)}forget(){i.session_forget(this.__wbg_ptr)}constructor(t,n,r,s,o,a,c){let f=+o,d=+(A(a)?0:a),S=+(A(
c)?0:c),E,v,N,y,F,U,C,j;try{E=h(t,i.__wbindgen_malloc,i.__wbindgen_realloc),v=w,N=h(n,i.__wbindgen_malloc,i.__wbindgen_realloc),y=w,F=h(r,i.__wbindgen_malloc,i.
__wbindgen_realloc),U=w,C=h(s,i.__wbindgen_malloc,i.__wbindgen_realloc),j=w}catch(Ce){throw C&&i.__wbindgen_free(C,j*1,1),F&&i.__wbindgen_free(F,U*1,1),N&&i.__wbindgen_free(
N,y*1,1),E&&i.__wbindgen_free(E,v*1,1),Ce}let Me=i.session_new(E,v,N,y,F,U,C,j,f,!A(a),d,!A(c),S);return this.__wbg_ptr=Me,me.register(this,this.__wbg_ptr,this),
this}resume(t,n,r){let s=+r,o,a,c;try{o=h(t,i.__wbindgen_malloc,i.__wbindgen_realloc),a=w,V(n,T),c=n.__destroy_into_raw()}catch(f){throw c&&i.__wbg_answer_free(
c,1),o&&i.__wbindgen_free(o,a*1,1),f}i.session_resume(this.__wbg_ptr,o,a,c,s)}};Symbol.dispose&&(R.prototype[Symbol.dispose]=R.prototype.free);function ye(e){V(e,R);let t=i.run(e.__wbg_ptr);var n=he(t[0],t[1]).slice();return i.__wbindgen_free(t[0],t[1]*1,1),n}function Qe(){return{__proto__:null,"./plankeep_bg.js":{__proto__:null,__wbg___wbindgen_throw_5fdf39e2e70b75b3:function(t,n){throw new Error(Je(t,n))},__wbg_getRandomValues_2dd18d196cda08aa:function(){
return Ke(function(t,n){globalThis.crypto.getRandomValues(he(t,n))},arguments)},__wbg_now_a59dd7a18b7754ac:function(){return Date.now()},__wbindgen_init_externref_table:function(){
let t=i.__wbindgen_externrefs;t.set(0,void 0),t.set(1024,void 0),t.set(1025,null),t.set(1026,!0),t.set(1027,!1)}}}}var ge={register:()=>{},unregister:()=>{}},me={
register:()=>{},unregister:()=>{}};function He(e){let t=i.__externref_table_alloc();return i.__wbindgen_externrefs.set(t,e),t}function V(e,t){if(!(e instanceof t))
throw new Error(`expected instance of ${t.name}`)}function he(e,t){return e=e>>>0,I().subarray(e/1,e/1+t)}function Je(e,t){if(e=e>>>0,t<=12){let n=I(),r=e+t,s="",
o=e;for(;o+4<=r;o+=4){let a=n[o],c=n[o+1],f=n[o+2],d=n[o+3];if((a|c|f|d)>127)break;s+=String.fromCharCode(a,c,f,d)}for(;o<r&&!(n[o]>127);o++)s+=String.fromCharCode(
n[o]);if(o===r)return s}return Ve(I().subarray(e,e+t))}var $=null;function I(){return($===null||$.byteLength===0)&&($=new Uint8Array(i.memory.buffer)),$}function Ke(e,t){
try{return e.apply(this,t)}catch(n){let r=He(n);return i.__wbindgen_exn_store(r),null}}function A(e){return e==null}function W(e,t){let n=t(e.length*1,1)>>>0;return I().
set(e,n/1),w=e.length,n}function h(e,t,n){if(n===void 0){let c=M.encode(e),f=t(c.length,1)>>>0;return I().subarray(f,f+c.length).set(c),w=c.length,f}let r=e.length,
s=t(r,1)>>>0,o=I(),a=0;for(;a<r;a++){let c=e.charCodeAt(a);if(c>127)break;o[s+a]=c}if(a!==r){a!==0&&(e=e.slice(a)),s=n(s,r,r=a+e.length*3,1)>>>0;let c=I().subarray(
s+a,s+r),f=M.encodeInto(e,c);a+=f.written,s=n(s,r,a,1)>>>0}return w=a,s}var D=new TextDecoder("utf-8",{ignoreBOM:!0});D.decode();var Xe=2146435072,X=0;function Ve(e){
return X+=e.length,X>=Xe&&(D=new TextDecoder("utf-8",{ignoreBOM:!0}),D.decode(),X=e.length),D.decode(e)}var M=new TextEncoder;"encodeInto"in M||(M.encodeInto=function(e,t){
let n=M.encode(e);return t.set(n),{read:e.length,written:n.length}});var w=0,Ye,Ze,i;function qe(e,t){return Ze=e,i=e.exports,Ye=t,$=null,i.__wbindgen_start(),i}function be(e){if(i!==void 0)return i;e!==void 0&&(Object.getPrototypeOf(e)===Object.prototype?{module:e}=e:console.warn("using deprecated parameters for `initS\
ync()`; pass a single object instead"));let t=Qe();e instanceof WebAssembly.Module||(e=new WebAssembly.Module(e));let n=new WebAssembly.Instance(e,t);return qe(
n,e)}var Se=new TextDecoder;function Y(e){let t=ye(e),n=t.indexOf(0);if(n<0)return JSON.parse(Se.decode(t));let r=t.subarray(n),s=(o,a)=>a?.aside?r.subarray(...a.aside):
a;return JSON.parse(Se.decode(t.subarray(0,n)),s)}var et=["status","resume","list","reset-attempts","banner"];function Z(e,t){let n=t.length===1?t[0]??"":"";switch(e){case"emit-state":case"emit-template":return"\
emit";case"bootstrap":return et.includes(n)?"glance":"lifecycle";case"compress-decisions":case"compress-changelog":return"lifecycle";case"validate-plan":return n===
"--pre-step"?"glance":"audit";case"blast-radius":return"audit";default:return e==="hook"||e==="plankeep"&&n==="status"?"hook":"plankeep"}}function xe(e,t){return`\
hints/${Z(e,t)}-${tt(e,t).replace(/[^a-z-]/g,"_")}`}function tt(e,t){let[n="",r]=t;if(e==="plankeep")return n==="go"||n==="step"?`${n}-${r}`:n;if(e!=="hook")return e===
"bootstrap"?n:e;let[s]=g.find(([,o])=>l.existsSync(o))??[];return s?t.some(o=>o.endsWith("Start"))?`${s}-start`:s:"idle"}var nt="--wasm-lazy-validation --wasm-tiering-budget=50000000",rt="--wasm-lazy-compilation",st="--experimental-wasm-compilation-hints --no-wasm-lazy-compilation",
ot="--no-experimental-wasm-compilation-hints --no-wasm-lazy-validation",it={v18:"--no-wasm-lazy-compilation --wasm-tiering-budget=1800000",v20:"--wasm-lazy-comp\
ilation --wasm-tiering-budget=1800000",v22:"--wasm-lazy-compilation --wasm-tiering-budget=13000000"},at=19;function Ee(e,t,n){let r=it[process.version.slice(0,3)],
s=process;if(!r||s.permission)return n();let o=s.noDeprecation;Reflect.set(process,"noDeprecation",!0);let{setFlagsFromString:a}=s.binding("v8");Reflect.set(process,
"noDeprecation",o),a(`${nt} ${ct(e,t())?st:rt}`);try{n()}finally{a(`${ot} ${r}`)}}function ct(e,t){if(!l.existsSync(t))return!1;let n=l.readFileSync(t),r=e.indexOf(
n.subarray(0,at));return r>=0&&n.copy(e,r)>0}function L([e,...t]){return T[e](...t)}var Ae=!1;function lt(e,t,n){let r=l.readFileSync(`${p}/${n?"plankeep":Z(e,t)}.wasm`),s=()=>be({module:r});n?s():Ee(r,()=>`${p}\
/${xe(e,t)}`,s)}function ve(e,t,n=!1,r=process.cwd()){Ae||lt(e,t,n),Ae=!0;let s=J(["node",O(`${p}/plankeep.cjs`)]),o=process.platform==="win32";return new R(e,J(
t),O(r),s,o,Math.random(),Date.now())}function Oe(e,t,n){(e==="validate-plan"?t.length===0:e==="plankeep"&&t[0]==="validate")&&n({...m,cwd:O(process.cwd())})}function Pe(e){if(e.kind!=="write")throw new Error(`a loose change cannot ${e.kind}`);try{fe(e.path,()=>{l.mkdirSync(b.dirname(e.path),{recursive:!0}),pe(e.path,
e.bytes)})}catch(t){if(!(e.optional&&t instanceof P))throw t}}var ft=6,ut=200,q=new Set,B=new Map;function te(e){let t=JSON.stringify(e),n=B.get(t);if(n)return n;let r=[...B.values()].at(-ft),s=r?r.then(()=>Te(e)):Te(e);return B.
set(t,s),s}function ne(){B.clear()}function Te(e,t=!1){let{spawn:n}=u("node:child_process"),[r="",...s]=e.argv,o=ue(r);return o?new Promise(a=>{let c=y=>a(k(y)===
"ENOENT"?["absent"]:["unreadable",String(k(y))]),f={...process.env};for(let[y,F]of e.env)f[y]=F||void 0;let d;try{d=n(o,s,{cwd:e.cwd,env:f,stdio:[e.input?"pipe":
"ignore","pipe","pipe"],windowsHide:!0})}catch(y){return c(y)}q.add(d);let S=[],E=[];d.stdout?.on("data",y=>S.push(y)),d.stderr?.on("data",y=>E.push(y)),d.stdin?.
on("error",()=>{}).end(e.input);let v=!1,N=setTimeout(()=>{v=!0,ee(d)},e.timeoutMs);t&&d.on("exit",()=>setTimeout(()=>setImmediate(ee,d),ut).unref()),d.on("erro\
r",c).on("close",y=>{clearTimeout(N),q.delete(d),a(["exited",y,v,Buffer.concat(S),Buffer.concat(E)])})}):Promise.resolve(["absent"])}function ee(e){e.kill("SIGT\
ERM"),e.stdout?.destroy(),e.stderr?.destroy()}function ke(){q.forEach(ee)}function re(e){return O(process.platform==="linux"?l.realpathSync.native(e):l.realpathSync(e))}function Ie(){let e=new Map;return t=>{let n=t.slice(0,t.lastIndexOf(
"/")+1),r=e.get(n)??re(n).replace(/\/?$/,"/");return e.set(n,r),r+t.slice(n.length)}}var Vn=1<<20;function Re(e){return l.readdirSync(e,{withFileTypes:!0}).sort((t,n)=>t.name<n.name?-1:1)}function se(e=0){let t={placeOf:Ie(),total:e};return n=>pt(n,t)}function pt(e,t){try{switch(e.kind){case"file":case"stat":case"dir":return dt(e,t);case"stdin":return wt(
e.limit);case"env":return["text",process.env[e.name]??""];default:return u(`${p}/bulk.cjs`).readBulk(e)}}catch(n){let r=k(n);if(!r)throw n;return r==="ENOENT"||
r==="ENOTDIR"?["absent"]:["unreadable",r]}}function dt(e,t){let{path:n}=e,r=l.lstatSync(n,{throwIfNoEntry:!1}),s=r?.isSymbolicLink()?l.statSync(n,{throwIfNoEntry:!1}):
r;if(!s)return["absent"];let o=r===s&&s.isFile()?t.placeOf(n):re(n),a=o===n?void 0:o;return e.kind==="stat"?["stat",Ne(s),a]:e.kind==="dir"?["dir",_t(n),a]:s.isFile()?
s.size>e.limit?["tooLarge"]:(ce(t.total+=s.size),["file",l.readFileSync(n),a]):["unreadable","EISDIR"]}function _t(e){let t="";for(let n of Re(e)){if(ae(n.name))
continue;let r=()=>l.statSync(`${e}/${n.name}`),s=n.isSymbolicLink()?x(["ENOENT","ELOOP","EACCES","ENOTDIR"],r):n;t+=`${s?Ne(s):"o"}${n.name}\0`}return t}function Ne(e){
return e.isFile()?"f":e.isDirectory()?"d":"o"}function wt(e){let t=Buffer.allocUnsafe(e+1);for(let n=0;n<=e;){let r=x(["EAGAIN"],()=>x(["EOF"],()=>l.readSync(0,
t,n,e+1-n,null))??0);if(r===0)return["file",t.subarray(0,n)];r===void 0&&K(5),n+=r??0}return["tooLarge"]}function Fe(e,t){let n=(r,s)=>r instanceof Buffer&&s instanceof
Buffer?r.equals(s):r===s;return e.every((r,s)=>n(r,t[s]))}var gt=e=>Promise.reject(new Error(`this script cannot ${e.kind}`));async function $e(e,t,n=gt,r=!1){try{Oe(e,t,te);let s=ve(e,t,r),o=await mt(s,n);return r&&s.
free(),o}finally{ke(),ne()}}async function mt(e,t){let n=new oe(e,t);for(;;){let r=n.advance();if(!(r instanceof Promise))return r;await r}}var oe=class{constructor(t,n){this.session=t;this.act=n}session;act;answers=new Map;held=0;writer;advance(){try{for(;;){let t=Y(this.session);if(t.kind==="need"){
let n=this.answer(t.queries);if(n)return n}else if(!this.write(t))this.forget();else return t.kind==="done"?{...t.output,stderr:t.output.stderr+(this.writer?.warnings??
"")}:(this.writer?.unlock(),this.act(t.action).then(n=>{this.forget(),this.session.resume(t.resume,L(n),Date.now())}))}}finally{this.writer?.unlock()}}answer(t){
let n=t.flatMap((s,o)=>s.kind==="read"?[{position:o,result:te(s.process)}]:[]);if(n.length===t.length)return Promise.all(n.map(async({position:s,result:o})=>this.
session.answer(s,L(await o)))).then();if(t.some(s=>s.kind==="settled"&&this.settle(s.dir))){this.forget();return}let r=se(this.held);t.forEach((s,o)=>{if(s.kind===
"read")return;let a=s.kind==="settled"?["settled"]:r(s);"path"in s&&this.answers.set(s,a),s.kind==="file"&&a[0]==="file"&&(this.held+=a[1].length),this.session.
answer(o,L(a))})}settle(t){return[z,Q].some(n=>l.existsSync(`${t}/${n}`))&&this.loadWriter().settle(t)}write(t){if(t.guard.loose&&t.changes.forEach(Pe),t.guard.
loose||t.changes.length===0)return!0;let n=new Map([...this.answers].map(([s,o])=>[JSON.stringify(s),o])),r=se();return this.loadWriter().write(t,s=>{let o=n.get(
JSON.stringify(s));return o!==void 0&&Fe(o,r(s))})}loadWriter(){return this.writer??=new(u(`${p}/writer.cjs`)).Writer}forget(){this.answers.clear(),this.held=0,
ne(),this.session.forget()}};we("scar-scan",$e);
