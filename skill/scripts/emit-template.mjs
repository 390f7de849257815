var w=[["iterative","plans/.current_plan"],["light",".planning/.active_plan"],["light","plans/.local/selected"],["light","task_plan.md"]];var j=process.getBuiltinModule,le=j?void 0:await import("node:module");function f(t){let e=()=>le??j?.("node:module");return j?.(t)??e().createRequire(import.meta.
url)(t)}var u=f("node:url").fileURLToPath(import.meta.url),p=f("node:path").dirname(u);var m=f("node:fs");var D=f("node:path");function L(t){return t.replaceAll(D.sep,"/")}var F=class t extends Error{isTrouble=!0;static[Symbol.hasInstance](e){return this===t?Object(e).isTrouble===!0:this.prototype.isPrototypeOf(Object(e))}},et=512<<
20;function U(t){return t.map(e=>`${e}\0`).join("")}function _e(t){let{code:e,syscall:n}=t;return n||/^E[A-Z]+$/.test(e??"")?e:void 0}function $(t,e){try{return e()}catch(n){
if(t.includes(_e(n)??""))return;throw n}}function G(t){return $(["ENOENT","ENOTDIR"],t)}function fe(t){Atomics.wait(new Int32Array(new SharedArrayBuffer(4)),0,0,t)}function J(t,e){for(let n=0;n<e.length;){let i=$(["EAGAIN"],()=>m.writeSync(t,e,n));i===void 0&&fe(1),n+=i??0}}function Q(t,e){let n=process.execArgv.some(a=>/^(-e|-p|-pe|--eval|--print)(=|$)/.test(a)),i=a=>G(()=>m.realpathSync.native(a)),[,o,...s]=process.argv;o&&!n&&i(
o)===i(u)&&pe(t,s,e(t,s))}async function pe(t,e,n){let{stdout:i,stderr:o,code:s}=await n.catch(a=>ue(a,t,e));K(1,i),K(2,o),process.platform==="win32"?process.exitCode=
s:process.exit(s)}function ue(t,e,n){let i=!(t instanceof F),o=t instanceof Error?t.message:String(t),s=i?`this is a bug in plankeep (${o}). Nothing was half wr\
itten. Please report it.`:o,c=e==="plankeep"&&n.includes("--json")?`${JSON.stringify({ok:!1,error:{kind:i?"bug":"system",message:s}})}
`:"",l=e==="validate-plan"&&n.includes("--pre-step");return{stdout:c,stderr:`ERROR: ${s}
`,code:l?2:1}}function K(t,e){e&&(process.platform==="win32"?(t===1?process.stdout:process.stderr).write(e):$(["EPIPE"],()=>J(t,Buffer.from(e))))}var S=class t{static __wrap(e){let n=Object.create(t.prototype);return n.__wbg_ptr=e,X.register(n,n.__wbg_ptr,n),n}__destroy_into_raw(){let e=this.__wbg_ptr;return this.
__wbg_ptr=0,X.unregister(this),e}free(){let e=this.__destroy_into_raw();r.__wbg_answer_free(e,0)}static absent(){let e=r.answer_absent();return t.__wrap(e)}static checked(e,n,i,o){
let s=+(y(e)?Number.MAX_SAFE_INTEGER:e>>0),a=+n,c=+o,l=W(i,r.__wbindgen_malloc),g=_,h=r.answer_checked(s,a,l,g,c);return t.__wrap(h)}static dir(e,n){let i,o,s,a;
try{i=d(e,r.__wbindgen_malloc,r.__wbindgen_realloc),o=_,s=y(n)?0:d(n,r.__wbindgen_malloc,r.__wbindgen_realloc),a=_}catch(l){throw s&&r.__wbindgen_free(s,a*1,1),
i&&r.__wbindgen_free(i,o*1,1),l}let c=r.answer_dir(i,o,s,a);return t.__wrap(c)}static exited(e,n,i,o){let s=+(y(e)?Number.MAX_SAFE_INTEGER:e>>0),a=+n,c,l,g,h;try{
c=W(i,r.__wbindgen_malloc),l=_,g=W(o,r.__wbindgen_malloc),h=_}catch(E){throw g&&r.__wbindgen_free(g,h*1,1),c&&r.__wbindgen_free(c,l*1,1),E}let A=r.answer_exited(
s,a,c,l,g,h);return t.__wrap(A)}static file(e,n){let i,o,s,a;try{i=W(e,r.__wbindgen_malloc),o=_,s=y(n)?0:d(n,r.__wbindgen_malloc,r.__wbindgen_realloc),a=_}catch(l){
throw s&&r.__wbindgen_free(s,a*1,1),i&&r.__wbindgen_free(i,o*1,1),l}let c=r.answer_file(i,o,s,a);return t.__wrap(c)}static paths(e){let n=d(e,r.__wbindgen_malloc,
r.__wbindgen_realloc),i=_,o=r.answer_paths(n,i);return t.__wrap(o)}static running(){let e=r.answer_running();return t.__wrap(e)}static settled(){let e=r.answer_settled();
return t.__wrap(e)}static stat(e,n){let i,o,s,a;try{i=d(e,r.__wbindgen_malloc,r.__wbindgen_realloc),o=_,s=y(n)?0:d(n,r.__wbindgen_malloc,r.__wbindgen_realloc),a=
_}catch(l){throw s&&r.__wbindgen_free(s,a*1,1),i&&r.__wbindgen_free(i,o*1,1),l}let c=r.answer_stat(i,o,s,a);return t.__wrap(c)}static text(e){let n=d(e,r.__wbindgen_malloc,
r.__wbindgen_realloc),i=_,o=r.answer_text(n,i);return t.__wrap(o)}static tooLarge(){let e=r.answer_tooLarge();return t.__wrap(e)}static unreadable(e){let n=d(e,
r.__wbindgen_malloc,r.__wbindgen_realloc),i=_,o=r.answer_unreadable(n,i);return t.__wrap(o)}};Symbol.dispose&&(S.prototype[Symbol.dispose]=S.prototype.free);var v=class{__destroy_into_raw(){
let e=this.__wbg_ptr;return this.__wbg_ptr=0,q.unregister(this),e}free(){let e=this.__destroy_into_raw();r.__wbg_session_free(e,0)}answer(e,n){let i=+e;B(n,S);var o=n.
__destroy_into_raw();r.session_answer(this.__wbg_ptr,i,o)}forget(){r.session_forget(this.__wbg_ptr)}constructor(e,n,i,o,s,a,c){let l=+s,g=+(y(a)?0:a),h=+(y(c)?0:
c),A,E,T,M,P,N,R,C;try{A=d(e,r.__wbindgen_malloc,r.__wbindgen_realloc),E=_,T=d(n,r.__wbindgen_malloc,r.__wbindgen_realloc),M=_,P=d(i,r.__wbindgen_malloc,r.__wbindgen_realloc),
N=_,R=d(o,r.__wbindgen_malloc,r.__wbindgen_realloc),C=_}catch(ae){throw R&&r.__wbindgen_free(R,C*1,1),P&&r.__wbindgen_free(P,N*1,1),T&&r.__wbindgen_free(T,M*1,1),
A&&r.__wbindgen_free(A,E*1,1),ae}let se=r.session_new(A,E,T,M,P,N,R,C,l,!y(a),g,!y(c),h);return this.__wbg_ptr=se,q.register(this,this.__wbg_ptr,this),this}resume(e,n,i){
let o=+i,s,a,c;try{s=d(e,r.__wbindgen_malloc,r.__wbindgen_realloc),a=_,B(n,S),c=n.__destroy_into_raw()}catch(l){throw c&&r.__wbg_answer_free(c,1),s&&r.__wbindgen_free(
s,a*1,1),l}r.session_resume(this.__wbg_ptr,s,a,c,o)}};Symbol.dispose&&(v.prototype[Symbol.dispose]=v.prototype.free);function V(t){B(t,v);let e=r.run(t.__wbg_ptr);var n=Y(e[0],e[1]).slice();return r.__wbindgen_free(e[0],e[1]*1,1),n}function de(){return{__proto__:null,"./plankeep_bg.js":{__proto__:null,__wbg___wbindgen_throw_5fdf39e2e70b75b3:function(e,n){throw new Error(ge(e,n))},__wbg_getRandomValues_2dd18d196cda08aa:function(){
return me(function(e,n){globalThis.crypto.getRandomValues(Y(e,n))},arguments)},__wbg_now_a59dd7a18b7754ac:function(){return Date.now()},__wbindgen_init_externref_table:function(){
let e=r.__wbindgen_externrefs;e.set(0,void 0),e.set(1024,void 0),e.set(1025,null),e.set(1026,!0),e.set(1027,!1)}}}}var X={register:()=>{},unregister:()=>{}},q={
register:()=>{},unregister:()=>{}};function we(t){let e=r.__externref_table_alloc();return r.__wbindgen_externrefs.set(e,t),e}function B(t,e){if(!(t instanceof e))
throw new Error(`expected instance of ${e.name}`)}function Y(t,e){return t=t>>>0,x().subarray(t/1,t/1+e)}function ge(t,e){if(t=t>>>0,e<=12){let n=x(),i=t+e,o="",
s=t;for(;s+4<=i;s+=4){let a=n[s],c=n[s+1],l=n[s+2],g=n[s+3];if((a|c|l|g)>127)break;o+=String.fromCharCode(a,c,l,g)}for(;s<i&&!(n[s]>127);s++)o+=String.fromCharCode(
n[s]);if(s===i)return o}return ye(x().subarray(t,t+e))}var k=null;function x(){return(k===null||k.byteLength===0)&&(k=new Uint8Array(r.memory.buffer)),k}function me(t,e){
try{return t.apply(this,e)}catch(n){let i=we(n);return r.__wbindgen_exn_store(i),null}}function y(t){return t==null}function W(t,e){let n=e(t.length*1,1)>>>0;return x().
set(t,n/1),_=t.length,n}function d(t,e,n){if(n===void 0){let c=O.encode(t),l=e(c.length,1)>>>0;return x().subarray(l,l+c.length).set(c),_=c.length,l}let i=t.length,
o=e(i,1)>>>0,s=x(),a=0;for(;a<i;a++){let c=t.charCodeAt(a);if(c>127)break;s[o+a]=c}if(a!==i){a!==0&&(t=t.slice(a)),o=n(o,i,i=a+t.length*3,1)>>>0;let c=x().subarray(
o+a,o+i),l=O.encodeInto(t,c);a+=l.written,o=n(o,i,a,1)>>>0}return _=a,o}var I=new TextDecoder("utf-8",{ignoreBOM:!0});I.decode();var be=2146435072,z=0;function ye(t){
return z+=t.length,z>=be&&(I=new TextDecoder("utf-8",{ignoreBOM:!0}),I.decode(),z=t.length),I.decode(t)}var O=new TextEncoder;"encodeInto"in O||(O.encodeInto=function(t,e){
let n=O.encode(t);return e.set(n),{read:t.length,written:n.length}});var _=0,he,xe,r;function Se(t,e){return xe=t,r=t.exports,he=e,k=null,r.__wbindgen_start(),r}function Z(t){if(r!==void 0)return r;t!==void 0&&(Object.getPrototypeOf(t)===Object.prototype?{module:t}=t:console.warn("using deprecated parameters for `initSy\
nc()`; pass a single object instead"));let e=de();t instanceof WebAssembly.Module||(t=new WebAssembly.Module(t));let n=new WebAssembly.Instance(t,e);return Se(n,
t)}var ee=new TextDecoder;function te(t){let e=V(t),n=e.indexOf(0);if(n<0)return JSON.parse(ee.decode(e));let i=e.subarray(n),o=(s,a)=>a?.aside?i.subarray(...a.aside):
a;return JSON.parse(ee.decode(e.subarray(0,n)),o)}var ve=["status","resume","list","reset-attempts","banner"];function H(t,e){let n=e.length===1?e[0]??"":"";switch(t){case"emit-state":case"emit-template":return"\
emit";case"bootstrap":return ve.includes(n)?"glance":"lifecycle";case"compress-decisions":case"compress-changelog":return"lifecycle";case"validate-plan":return n===
"--pre-step"?"glance":"audit";case"blast-radius":return"audit";default:return t==="hook"||t==="plankeep"&&n==="status"?"hook":"plankeep"}}function ne(t,e){return`\
hints/${H(t,e)}-${Ae(t,e).replace(/[^a-z-]/g,"_")}`}function Ae(t,e){let[n="",i]=e;if(t==="plankeep")return n==="go"||n==="step"?`${n}-${i}`:n;if(t!=="hook")return t===
"bootstrap"?n:t;let[o]=w.find(([,s])=>m.existsSync(s))??[];return o?e.some(s=>s.endsWith("Start"))?`${o}-start`:o:"idle"}var Ee="--wasm-lazy-validation --wasm-tiering-budget=50000000",ke="--wasm-lazy-compilation",Oe="--experimental-wasm-compilation-hints --no-wasm-lazy-compilation",
Te="--no-experimental-wasm-compilation-hints --no-wasm-lazy-validation",Pe={v18:"--no-wasm-lazy-compilation --wasm-tiering-budget=1800000",v20:"--wasm-lazy-comp\
ilation --wasm-tiering-budget=1800000",v22:"--wasm-lazy-compilation --wasm-tiering-budget=13000000"},Re=19;function re(t,e,n){let i=Pe[process.version.slice(0,3)],
o=process;if(!i||o.permission)return n();let s=o.noDeprecation;Reflect.set(process,"noDeprecation",!0);let{setFlagsFromString:a}=o.binding("v8");Reflect.set(process,
"noDeprecation",s),a(`${Ee} ${Fe(t,e())?Oe:ke}`);try{n()}finally{a(`${Te} ${i}`)}}function Fe(t,e){if(!m.existsSync(e))return!1;let n=m.readFileSync(e),i=t.indexOf(
n.subarray(0,Re));return i>=0&&n.copy(t,i)>0}var ie=!1;function $e(t,e,n){let i=m.readFileSync(`${p}/${n?"plankeep":H(t,e)}.wasm`),o=()=>Z({module:i});n?o():re(i,()=>`${p}/${ne(t,e)}`,o)}function We(t,e,n=!1,i=process.
cwd()){ie||$e(t,e,n),ie=!0;let o=U(["node",L(`${p}/plankeep.cjs`)]),s=process.platform==="win32";return new v(t,U(e),L(i),o,s,Math.random(),Date.now())}async function oe(t,e){
let n=te(We(t,e));if(n.kind!=="done")throw new Error(`${t} asked for a file`);return n.output}Q("emit-template",oe);
