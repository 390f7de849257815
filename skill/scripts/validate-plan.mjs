var m={argv:["git","--no-optional-locks","-c","color.ui=never","-c","core.quotePath=false","-c","diff.relative=false","-c","log.diffMerges=separate","-c","log.f\
ollow=false","-c","log.showRoot=true","-c","log.showSignature=false","-c","i18n.commitEncoding=UTF-8","-c","i18n.logOutputEncoding=UTF-8","-c","safe.bareReposit\
ory=explicit","grep","--no-color","--no-column","--no-full-name","--no-recurse-submodules","-zInF","--no-index","--exclude-standard","-e","DECISION","--",":!*/n\
ode_modules/*",":!plans/",":!dist/",":!build/",":!target/",":!vendor/",":!out/",":!node_modules/",":!*.png",":!*.jpg",":!*.jpeg",":!*.gif",":!*.webp",":!*.pdf",
":!*.zip",":!*.gz",":!*.mp4",":!*.woff2",":!*.wasm",":!*.json",":!*.jsonl",":!*.ipynb",":!*.csv"],cwd:"",env:[["GIT_DIR",""],["GIT_WORK_TREE",""],["GIT_COMMON_D\
IR",""],["GIT_INDEX_FILE",""],["GIT_LITERAL_PATHSPECS",""],["GIT_GLOB_PATHSPECS",""],["GIT_NOGLOB_PATHSPECS",""],["GIT_ICASE_PATHSPECS",""],["LANGUAGE","en"]],input:"",
timeoutMs:12e4};var oe=process.getBuiltinModule,$e=oe?.("node:module")??await import("node:module");function _(t){return oe?.(t)??$e.createRequire(import.meta.url)(t)}var w=_("\
node:url").fileURLToPath(import.meta.url),p=_("node:path").dirname(w);var f=_("node:fs");var y=_("node:path");function O(t){return t.replaceAll(y.sep,"/")}function ie(t){return O(y.relative(process.cwd(),t))||"."}var j=".lock",J=".journal",K=".plankeep-tmp";function ae(t){
return t===J||t===j||t.startsWith(`${j}.`)||t.endsWith(K)}var P=class t extends Error{isTrouble=!0;static[Symbol.hasInstance](e){return this===t?Object(e).isTrouble===!0:this.prototype.isPrototypeOf(Object(e))}};function M(t){
return t.map(e=>`${e}\0`).join("")}function T(t){let{code:e,syscall:n}=t;return n||/^E[A-Z]+$/.test(e??"")?e:void 0}function E(t,e){try{return e()}catch(n){if(t.
includes(T(n)??""))return;throw n}}function ce(t){return E(["ENOENT","ENOTDIR"],t)}function le(t,e){try{return e()}catch(n){let r=T(n);if(!r)throw n;let s=r==="\
ENOSPC"||r==="EDQUOT"?"Free some space":"Check its permissions and its folder's";throw new P(`cannot write ${ie(t)} (${r}). ${s}, then run the command again.`)}}
function fe(t){return process.platform!=="win32"||y.basename(t)!==t?t:(process.env.PATH??"").replaceAll('"',"").split(y.delimiter).filter(y.isAbsolute).map(n=>y.
join(n,`${y.basename(t,".exe")}.exe`)).find(f.existsSync)}function H(t){Atomics.wait(new Int32Array(new SharedArrayBuffer(4)),0,0,t)}function ue(t,e){let n=`${t}.${process.pid}${K}`;try{f.writeFileSync(n,e,{flag:"wx"}),f.renameSync(n,t)}catch(r){throw f.rmSync(n,{force:!0}),r}}function de(t,e){
for(let n=0;n<e.length;){let r=E(["EAGAIN"],()=>f.writeSync(t,e,n));r===void 0&&H(1),n+=r??0}}function pe(t,e){let n=process.execArgv.some(a=>/^(-e|-p|-pe|--eval|--print)(=|$)/.test(a)),r=a=>ce(()=>f.realpathSync.native(a)),[,s,...i]=process.argv;s&&!n&&
r(s)===r(w)&&De(t,i,e(t,i))}async function De(t,e,n){let{stdout:r,stderr:s,code:i}=await n.catch(a=>We(a,t,e));_e(1,r),_e(2,s),process.platform==="win32"?process.
exitCode=i:process.exit(i)}function We(t,e,n){let r=!(t instanceof P),s=t instanceof Error?t.message:String(t),i=r?`this is a bug in plankeep (${s}). Nothing wa\
s half written. Please report it.`:s,c=e==="plankeep"&&n.includes("--json")?`${JSON.stringify({ok:!1,error:{kind:r?"bug":"system",message:i}})}
`:"",l=e==="validate-plan"&&n.includes("--pre-step");return{stdout:c,stderr:`ERROR: ${i}
`,code:l?2:1}}function _e(t,e){e&&(process.platform==="win32"?(t===1?process.stdout:process.stderr).write(e):E(["EPIPE"],()=>de(t,Buffer.from(e))))}var x=class t{static __wrap(e){let n=Object.create(t.prototype);return n.__wbg_ptr=e,we.register(n,n.__wbg_ptr,n),n}__destroy_into_raw(){let e=this.__wbg_ptr;return this.
__wbg_ptr=0,we.unregister(this),e}free(){let e=this.__destroy_into_raw();o.__wbg_answer_free(e,0)}static absent(){let e=o.answer_absent();return t.__wrap(e)}static checked(e,n,r,s){
let i=+(A(e)?Number.MAX_SAFE_INTEGER:e>>0),a=+n,c=+s,l=D(r,o.__wbindgen_malloc),d=u,h=o.answer_checked(i,a,l,d,c);return t.__wrap(h)}static dir(e,n){let r,s,i,a;
try{r=b(e,o.__wbindgen_malloc,o.__wbindgen_realloc),s=u,i=A(n)?0:b(n,o.__wbindgen_malloc,o.__wbindgen_realloc),a=u}catch(l){throw i&&o.__wbindgen_free(i,a*1,1),
r&&o.__wbindgen_free(r,s*1,1),l}let c=o.answer_dir(r,s,i,a);return t.__wrap(c)}static exited(e,n,r,s){let i=+(A(e)?Number.MAX_SAFE_INTEGER:e>>0),a=+n,c,l,d,h;try{
c=D(r,o.__wbindgen_malloc),l=u,d=D(s,o.__wbindgen_malloc),h=u}catch(v){throw d&&o.__wbindgen_free(d,h*1,1),c&&o.__wbindgen_free(c,l*1,1),v}let S=o.answer_exited(
i,a,c,l,d,h);return t.__wrap(S)}static file(e,n){let r,s,i,a;try{r=D(e,o.__wbindgen_malloc),s=u,i=A(n)?0:b(n,o.__wbindgen_malloc,o.__wbindgen_realloc),a=u}catch(l){
throw i&&o.__wbindgen_free(i,a*1,1),r&&o.__wbindgen_free(r,s*1,1),l}let c=o.answer_file(r,s,i,a);return t.__wrap(c)}static paths(e){let n=b(e,o.__wbindgen_malloc,
o.__wbindgen_realloc),r=u,s=o.answer_paths(n,r);return t.__wrap(s)}static running(){let e=o.answer_running();return t.__wrap(e)}static settled(){let e=o.answer_settled();
return t.__wrap(e)}static stat(e,n){let r,s,i,a;try{r=b(e,o.__wbindgen_malloc,o.__wbindgen_realloc),s=u,i=A(n)?0:b(n,o.__wbindgen_malloc,o.__wbindgen_realloc),a=
u}catch(l){throw i&&o.__wbindgen_free(i,a*1,1),r&&o.__wbindgen_free(r,s*1,1),l}let c=o.answer_stat(r,s,i,a);return t.__wrap(c)}static text(e){let n=b(e,o.__wbindgen_malloc,
o.__wbindgen_realloc),r=u,s=o.answer_text(n,r);return t.__wrap(s)}static tooLarge(){let e=o.answer_tooLarge();return t.__wrap(e)}static unreadable(e){let n=b(e,
o.__wbindgen_malloc,o.__wbindgen_realloc),r=u,s=o.answer_unreadable(n,r);return t.__wrap(s)}};Symbol.dispose&&(x.prototype[Symbol.dispose]=x.prototype.free);var F=class t{__destroy_into_raw(){
let e=this.__wbg_ptr;return this.__wbg_ptr=0,ge.unregister(this),e}free(){let e=this.__destroy_into_raw();o.__wbg_session_free(e,0)}addFile(e,n){let r,s,i,a;try{
r=b(e,o.__wbindgen_malloc,o.__wbindgen_realloc),s=u,i=D(n,o.__wbindgen_malloc),a=u}catch(c){throw i&&o.__wbindgen_free(i,a*1,1),r&&o.__wbindgen_free(r,s*1,1),c}
o.session_addFile(this.__wbg_ptr,r,s,i,a)}answerFrom(e,n){let r=+e;C(n,t);var s=n.__destroy_into_raw();o.session_answerFrom(this.__wbg_ptr,r,s)}answer(e,n){let r=+e;
C(n,x);var s=n.__destroy_into_raw();o.session_answer(this.__wbg_ptr,r,s)}complete(){o.session_complete(this.__wbg_ptr)}forget(){o.session_forget(this.__wbg_ptr)}giveInput(e){
C(e,x);var n=e.__destroy_into_raw();o.session_giveInput(this.__wbg_ptr,n)}constructor(e,n,r,s,i,a,c){let l=+i,d=+(A(a)?0:a),h=+(A(c)?0:c),S,v,R,g,N,Q,L,V;try{S=
b(e,o.__wbindgen_malloc,o.__wbindgen_realloc),v=u,R=b(n,o.__wbindgen_malloc,o.__wbindgen_realloc),g=u,N=b(r,o.__wbindgen_malloc,o.__wbindgen_realloc),Q=u,L=b(s,
o.__wbindgen_malloc,o.__wbindgen_realloc),V=u}catch(Me){throw L&&o.__wbindgen_free(L,V*1,1),N&&o.__wbindgen_free(N,Q*1,1),R&&o.__wbindgen_free(R,g*1,1),S&&o.__wbindgen_free(
S,v*1,1),Me}let Ne=o.session_new(S,v,R,g,N,Q,L,V,l,!A(a),d,!A(c),h);return this.__wbg_ptr=Ne,ge.register(this,this.__wbg_ptr,this),this}resume(e,n,r){let s=+r,i,
a,c;try{i=b(e,o.__wbindgen_malloc,o.__wbindgen_realloc),a=u,C(n,x),c=n.__destroy_into_raw()}catch(l){throw c&&o.__wbg_answer_free(c,1),i&&o.__wbindgen_free(i,a*
1,1),l}o.session_resume(this.__wbg_ptr,i,a,c,s)}};Symbol.dispose&&(F.prototype[Symbol.dispose]=F.prototype.free);function Y(t){C(t,F);let e=o.run(t.__wbg_ptr);if(e[2])
throw ye(e[1]);return ye(e[0])}function Le(){return{__proto__:null,"./plankeep_bg.js":{__proto__:null,__wbg_Error_02b8ce375795f720:function(e,n){return Error(B(e,n))},__wbg___wbindgen_throw_5fdf39e2e70b75b3:function(e,n){
throw new Error(B(e,n))},__wbg_error_757e9472f8410341:function(e,n){let r,s;try{r=e,s=n,console.error(B(e,n))}finally{o.__wbindgen_free(r,s,1)}},__wbg_from_f741e2e8467abdf2:function(e){
return Array.from(e)},__wbg_getRandomValues_2dd18d196cda08aa:function(){return Be(function(e,n){globalThis.crypto.getRandomValues(me(e,n))},arguments)},__wbg_new_5171a2fe04949f0c:function(e){
return new Uint8Array(e)},__wbg_new_5c129466051b228f:function(){return new Object},__wbg_new_60348465cee0d6ac:function(){return new Array},__wbg_new_bb74001155cb8ca8:function(){
return new Error},__wbg_now_a59dd7a18b7754ac:function(){return Date.now()},__wbg_set_8d34fee8070a4c9f:function(e,n,r){e[n>>>0]=r},__wbg_set_e4b9a833d288759a:function(e,n,r){
e[n]=r},__wbg_stack_575c4e0918581b9c:function(e,n){let r=n.stack,s=b(r,o.__wbindgen_malloc,o.__wbindgen_realloc),i=u;be().setInt32((e>>>0)+4,i,!0),be().setInt32(
(e>>>0)+0,s,!0)},__wbindgen_generic_0000000000000001:function(e){return e},__wbindgen_generic_0000000000000002:function(e,n){return me(e,n)},__wbindgen_generic_0000000000000003:function(e,n){
return B(e,n)},__wbindgen_generic_0000000000000004:function(e){return BigInt.asUintN(64,e)},__wbindgen_init_externref_table:function(){let e=o.__wbindgen_externrefs;
e.set(0,void 0),e.set(1024,void 0),e.set(1025,null),e.set(1026,!0),e.set(1027,!1)}}}}var we={register:()=>{},unregister:()=>{}},ge={register:()=>{},unregister:()=>{}};
function je(t){let e=o.__externref_table_alloc();return o.__wbindgen_externrefs.set(e,t),e}function C(t,e){if(!(t instanceof e))throw new Error(`expected instan\
ce of ${e.name}`)}function me(t,e){return t=t>>>0,I().subarray(t/1,t/1+e)}var k=null;function be(){return(k===null||k.buffer.detached===!0||k.buffer.detached===
void 0&&k.buffer!==o.memory.buffer)&&(k=new DataView(o.memory.buffer)),k}function B(t,e){if(t=t>>>0,e<=12){let n=I(),r=t+e,s="",i=t;for(;i+4<=r;i+=4){let a=n[i],
c=n[i+1],l=n[i+2],d=n[i+3];if((a|c|l|d)>127)break;s+=String.fromCharCode(a,c,l,d)}for(;i<r&&!(n[i]>127);i++)s+=String.fromCharCode(n[i]);if(i===r)return s}return Ge(
I().subarray(t,t+e))}var $=null;function I(){return($===null||$.byteLength===0)&&($=new Uint8Array(o.memory.buffer)),$}function Be(t,e){try{return t.apply(this,
e)}catch(n){let r=je(n);return o.__wbindgen_exn_store(r),null}}function A(t){return t==null}function D(t,e){let n=e(t.length*1,1)>>>0;return I().set(t,n/1),u=t.
length,n}function b(t,e,n){if(n===void 0){let c=W.encode(t),l=e(c.length,1)>>>0;return I().subarray(l,l+c.length).set(c),u=c.length,l}let r=t.length,s=e(r,1)>>>
0,i=I(),a=0;for(;a<r;a++){let c=t.charCodeAt(a);if(c>127)break;i[s+a]=c}if(a!==r){a!==0&&(t=t.slice(a)),s=n(s,r,r=a+t.length*3,1)>>>0;let c=I().subarray(s+a,s+r),
l=W.encodeInto(t,c);a+=l.written,s=n(s,r,a,1)>>>0}return u=a,s}function ye(t){let e=o.__wbindgen_externrefs.get(t);return o.__externref_table_dealloc(t),e}var U=new TextDecoder(
"utf-8",{ignoreBOM:!0});U.decode();var Ue=2146435072,X=0;function Ge(t){return X+=t.length,X>=Ue&&(U=new TextDecoder("utf-8",{ignoreBOM:!0}),U.decode(),X=t.length),
U.decode(t)}var W=new TextEncoder;"encodeInto"in W||(W.encodeInto=function(t,e){let n=W.encode(t);return e.set(n),{read:t.length,written:n.length}});var u=0,ze,
Qe,o;function Ve(t,e){return Qe=t,o=t.exports,ze=e,k=null,$=null,o.__wbindgen_start(),o}function he(t){if(o!==void 0)return o;t!==void 0&&(Object.getPrototypeOf(t)===Object.prototype?{module:t}=t:console.warn("using deprecated parameters for `initS\
ync()`; pass a single object instead"));let e=Le();t instanceof WebAssembly.Module||(t=new WebAssembly.Module(t));let n=new WebAssembly.Instance(t,e);return Ve(
n,t)}var Je="--wasm-lazy-validation --wasm-lazy-compilation --wasm-tiering-budget=50000000",Ke={v18:"--no-wasm-lazy-validation --no-wasm-lazy-compilation --wasm-tier\
ing-budget=1800000",v20:"--no-wasm-lazy-validation --wasm-tiering-budget=1800000"};function Ee(t){let e=Ke[process.version.slice(0,3)],n=process;if(!e||n.permission)
return t();let r=n.noDeprecation;Reflect.set(process,"noDeprecation",!0);let{setFlagsFromString:s}=n.binding("v8");Reflect.set(process,"noDeprecation",r),s(Je);
try{t()}finally{s(e)}}function G([t,...e]){return x[t](...e)}var He=["status","resume","list","reset-attempts","banner"];function Xe(t,e){let n=e.length===1?e[0]??"":"";switch(t){case"\
emit-state":case"emit-template":return"emit";case"bootstrap":return He.includes(n)?"glance":"lifecycle";case"compress-decisions":case"compress-changelog":return"\
lifecycle";case"validate-plan":return n==="--pre-step"?"glance":"audit";case"blast-radius":return"audit";default:return t==="hook"||t==="plankeep"&&n==="status"?
"hook":"plankeep"}}var Z=!1;function Se(t){he({module:f.readFileSync(`${p}/${t}.wasm`)})}function Ae(t,e,n=!1,r=process.cwd()){!Z&&n?Se("plankeep"):Z||Ee(()=>Se(
Xe(t,e))),Z=!0;let s=M(["node",O(`${p}/plankeep.cjs`)]);return new F(t,M(e),O(r),s,process.platform==="win32",Math.random())}function xe(t,e,n){(t==="validate-plan"?e.length===0:t==="plankeep"&&e[0]==="validate")&&n({...m,cwd:O(process.cwd())})}function ve(t){if(t.kind!=="write")throw new Error(`a loose change cannot ${t.kind}`);try{le(t.path,()=>{f.mkdirSync(y.dirname(t.path),{recursive:!0}),ue(t.path,
t.bytes)})}catch(e){if(!(t.optional&&e instanceof P))throw e}}var Ye=6,Ze=200,q=new Set,z=new Map;function te(t){let e=JSON.stringify(t),n=z.get(e);if(n)return n;let r=[...z.values()].at(-Ye),s=r?r.then(()=>Oe(t)):Oe(t);return z.
set(e,s),s}function ne(){z.clear()}function Oe(t,e=!1){let{spawn:n}=_("node:child_process"),[r="",...s]=t.argv,i=fe(r);return i?new Promise(a=>{let c=g=>a(T(g)===
"ENOENT"?["absent"]:["unreadable",String(T(g))]),l={...process.env};for(let[g,N]of t.env)l[g]=N||void 0;let d;try{d=n(i,s,{cwd:t.cwd,env:l,stdio:[t.input?"pipe":
"ignore","pipe","pipe"],windowsHide:!0})}catch(g){return c(g)}q.add(d);let h=[],S=[];d.stdout?.on("data",g=>h.push(g)),d.stderr?.on("data",g=>S.push(g)),d.stdin?.
on("error",()=>{}).end(t.input);let v=!1,R=setTimeout(()=>{v=!0,ee(d)},t.timeoutMs);e&&d.on("exit",()=>setTimeout(()=>setImmediate(ee,d),Ze).unref()),d.on("erro\
r",c).on("close",g=>{clearTimeout(R),q.delete(d),a(["exited",g,v,Buffer.concat(h),Buffer.concat(S)])})}):Promise.resolve(["absent"])}function ee(t){t.kill("SIGT\
ERM"),t.stdout?.destroy(),t.stderr?.destroy()}function Pe(){q.forEach(ee)}var an=1<<20;function Te(t){return f.readdirSync(t,{withFileTypes:!0}).sort((e,n)=>e.name<n.name?-1:1)}function re(){let t=new Map;return e=>qe(e,t)}function qe(t,e){try{switch(t.kind){case"file":case"stat":case"dir":return et(t,e);case"stdin":return rt(t.limit);case"\
env":return["text",process.env[t.name]??""];default:return _(`${p}/bulk.cjs`).readBulk(t)}}catch(n){let r=T(n);if(!r)throw n;return r==="ENOENT"||r==="ENOTDIR"?
["absent"]:["unreadable",r]}}function et(t,e){let{path:n}=t,r=f.lstatSync(n,{throwIfNoEntry:!1}),s=r?.isSymbolicLink()?f.statSync(n,{throwIfNoEntry:!1}):r;if(!s)
return["absent"];let i=r===s&&s.isFile()?nt(n,e):Ie(n),a=i===n?void 0:i;return t.kind==="stat"?["stat",ke(s),a]:t.kind==="dir"?["dir",tt(n),a]:s.isFile()?s.size>
t.limit?["tooLarge"]:["file",f.readFileSync(n),a]:["unreadable","EISDIR"]}function tt(t){let e=Te(t).filter(({name:n})=>!ae(n)).map(n=>{let r=()=>f.statSync(`${t}\
/${n.name}`),s=n.isSymbolicLink()?E(["ENOENT","ELOOP","EACCES","ENOTDIR"],r):n;return(s?ke(s):"o")+n.name});return M(e)}function ke(t){return t.isFile()?"f":t.isDirectory()?
"d":"o"}function Ie(t){return O(process.platform==="linux"?f.realpathSync.native(t):f.realpathSync(t))}function nt(t,e){let n=t.slice(0,t.lastIndexOf("/")+1),r=e.
get(n)??Ie(n).replace(/\/?$/,"/");return e.set(n,r),r+t.slice(n.length)}function rt(t){let e=Buffer.allocUnsafe(t+1);for(let n=0;n<=t;){let r=E(["EAGAIN"],()=>E(
["EOF"],()=>f.readSync(0,e,n,t+1-n,null))??0);if(r===0)return["file",e.subarray(0,n)];r===void 0&&H(5),n+=r??0}return["tooLarge"]}function Fe(t,e){let n=(r,s)=>r instanceof
Buffer&&s instanceof Buffer?r.equals(s):r===s;return t.every((r,s)=>n(r,e[s]))}var st=t=>Promise.reject(new Error(`this script cannot ${t.kind}`));async function Re(t,e,n=st,r=!1){try{xe(t,e,te);let s=Ae(t,e,r),i=await ot(s,n);return r&&s.
free(),i}finally{Pe(),ne()}}async function ot(t,e){let n=new se(t,e);for(;;){let r=n.advance();if(!(r instanceof Promise))return r;await r}}var se=class{constructor(e,n){this.session=e;this.act=n}session;act;answers=new Map;writer;advance(){try{for(;;){let e=Y(this.session);if(e.kind==="need"){let n=this.
answer(e.queries);if(n)return n}else if(!this.write(e))this.forget();else return e.kind==="done"?{...e.output,stderr:e.output.stderr+(this.writer?.warnings??"")}:
(this.writer?.unlock(),this.act(e.action).then(n=>{this.forget(),this.session.resume(e.resume,G(n),Date.now())}))}}finally{this.writer?.unlock()}}answer(e){let n=e.
flatMap((s,i)=>s.kind==="read"?[{position:i,result:te(s.process)}]:[]);if(n.length===e.length)return Promise.all(n.map(async({position:s,result:i})=>this.session.
answer(s,G(await i)))).then();if(e.some(s=>s.kind==="settled"&&this.settle(s.dir))){this.forget();return}let r=re();e.forEach((s,i)=>{if(s.kind==="read")return;
let a=s.kind==="settled"?["settled"]:r(s);"path"in s&&this.answers.set(s,a),this.session.answer(i,G(a))})}settle(e){return[j,J].some(n=>f.existsSync(`${e}/${n}`))&&
this.loadWriter().settle(e)}write(e){if(e.guard.loose&&e.changes.forEach(ve),e.guard.loose||e.changes.length===0)return!0;let n=new Map([...this.answers].map(([
s,i])=>[JSON.stringify(s),i])),r=re();return this.loadWriter().write(e,s=>{let i=n.get(JSON.stringify(s));return i!==void 0&&Fe(i,r(s))})}loadWriter(){return this.
writer??=new(_(`${p}/writer.cjs`)).Writer}forget(){this.answers.clear(),ne(),this.session.forget()}};pe("validate-plan",Re);
