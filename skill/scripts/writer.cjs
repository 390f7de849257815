"use strict";var C=Object.defineProperty;var fe=Object.getOwnPropertyDescriptor;var ce=Object.getOwnPropertyNames;var le=Object.prototype.hasOwnProperty;var ue=(e,r)=>{for(var t in r)C(e,t,{get:r[t],enumerable:!0})},de=(e,r,t,n)=>{if(r&&typeof r=="object"||typeof r=="function")for(let o of ce(r))!le.call(e,o)&&o!==
t&&C(e,o,{get:()=>r[o],enumerable:!(n=fe(r,o))||n.enumerable});return e};var he=e=>de(C({},"__esModule",{value:!0}),e);var be={};ue(be,{Writer:()=>q});module.exports=he(be);var f=require("node:path");var i=require("node:fs");function pe(e){return e.replaceAll(f.sep,"/")}function m(e){return pe(f.relative(process.cwd(),e))||"."}var E=".lock",b=".journal",F=".plankeep-tmp";var l=class e extends Error{isTrouble=!0;static[Symbol.hasInstance](r){return this===e?Object(r).isTrouble===!0:this.prototype.isPrototypeOf(Object(r))}};function J(e){let{code:r,syscall:t}=e;return t||/^E[A-Z]+$/.test(r??"")?r:void 0}function c(e,r){try{return r()}catch(t){if(e.includes(J(t)??""))return;throw t}}
function I(e){return c(["ENOENT","ENOTDIR"],e)}function u(e,r){try{return r()}catch(t){let n=J(t);if(!n)throw t;let o=n==="ENOSPC"||n==="EDQUOT"?"Free some spac\
e":"Check its permissions and its folder's";throw new l(`cannot write ${m(e)} (${n}). ${o}, then run the command again.`)}}function k(e){Atomics.wait(new Int32Array(new SharedArrayBuffer(4)),0,0,e)}function w(e,r,t,n){let o=i.openSync(e,r,n);try{return t(o)}finally{i.closeSync(o)}}function v(e,r){for(let t=0;t<r.length;){let n=c(["EAGAIN"],()=>i.writeSync(e,r,t));n===void 0&&k(1),t+=n??0}}function T(e){return c(["EACCES","EPERM"],()=>i.accessSync(
e,i.constants.W_OK)??!0)??!1}var me=1e4,X=3e4,P=2e3,Se=250,g=class extends Error{},D=class extends l{},N=class{constructor(r,t=Number(process.env.PLANKEEP_LOCK_WAIT_MS??me)){this.dir=r;this.
file=f.join(r,E),this.claim=M(this.file,process.pid);let n=Date.now()+t;this.madeDir=u(r,()=>i.mkdirSync(r,{recursive:!0}));try{for(;!u(this.file,()=>this.take()||
this.breakIfStale()&&this.take());){if(!(Date.now()<n))throw new D(this.busyMessage());k(2+Math.random()*20)}u(this.file,()=>this.sweep())}catch(o){throw this.release(),
o}}dir;file;claim;identity;refreshed=0;madeDir;confirm(){if(!this.isOurs())throw new g;this.needsRefresh()&&(this.refreshed=Date.now(),i.utimesSync(this.file,new Date,
new Date))}keepFresh(){this.needsRefresh()&&this.confirm()}needsRefresh(){return Date.now()-this.refreshed>Se}release(){let r=[()=>i.unlinkSync(this.claim),()=>this.
isOurs()&&i.unlinkSync(this.file)];this.madeDir&&r.push(()=>i.rmdirSync(this.dir));for(let t of r)try{t()}catch{}}isOurs(){return this.identity!==void 0&&S(this.
file)?.ino===this.identity&&L(this.file)===String(process.pid)}take(){if(S(this.file))return!1;i.mkdirSync(this.dir,{recursive:!0}),S(this.claim)&&x(this.claim),
i.writeFileSync(this.claim,String(process.pid),{flag:"wx"});let r=()=>(i.linkSync(this.claim,this.file),!0),t=()=>(i.writeFileSync(this.file,String(process.pid),
{flag:"wx"}),!0),n=["EPERM","ENOTSUP","ENOSYS","EISDIR"];return c(["EEXIST","ENOENT"],()=>c(n,r)??t())?(this.identity=S(this.file)?.ino,this.refreshed=Date.now(),
!0):!1}breakIfStale(){if(!O(this.file))return!1;let r=`${this.file}.breaking`;if(!c(["EEXIST"],()=>(i.writeFileSync(r,"",{flag:"wx"}),!0)))return K(r,P)&&x(r),!1;
try{let n=S(this.file),o=()=>S(this.file)?.ino===n?.ino&&S(this.file)?.mtimeNs===n?.mtimeNs;O(this.file)&&o()&&x(this.file)}finally{x(r)}return!0}sweep(){for(let r of i.
readdirSync(this.dir).filter(t=>t.startsWith(`${E}.`))){let t=f.join(this.dir,r),n=Number(r.split(".").pop());(t===M(this.file,n)&&!Y(n)||K(t,X))&&x(t)}}busyMessage(){
return`${`another command is in progress (pid ${L(this.file)||"unknown"})`}. Run this one again when it ends, or delete ${m(this.file)} if none is running.`}};function x(e){
i.rmSync(e,{force:!0,recursive:!0})}function L(e){return c(["ENOENT","ENOTDIR","EACCES"],()=>i.readFileSync(e,"latin1"))?.trim()??""}function O(e){let r=c(["EAC\
CES","ENOTDIR"],()=>S(e));if(!r)return!1;if(!r.isFile())return!0;let t=L(e),n=Math.abs(Date.now()-Number(r.mtimeMs));return t===""?n>P:!/^[1-9]\d*$/.test(t)||n>
X?!0:Number(t)!==process.pid&&Y(Number(t))?!1:!(r.nlink>1&&S(M(e,t))?.ino!==r.ino)||n>P}function S(e){return i.lstatSync(e,{bigint:!0,throwIfNoEntry:!1})}function K(e,r){
return Math.abs(Date.now()-Number(S(e)?.mtimeMs??Date.now()))>r}function M(e,r){let t=c(["ENOENT","EACCES","EINVAL"],()=>i.readlinkSync("/proc/self/ns/pid"));return`${e}\
.${t?.replace(/\D/g,"")??0}.${r}`}function Y(e){try{return process.kill(e,0)}catch(r){return r.code==="EPERM"}}var G=new Uint8Array;function Q(e){let r=[],t=new Set,n=(s,a,d={})=>{let h=f.join(f.dirname(a),`.${process.pid}-${r.length}${F}`);r.push({kind:s,path:a,other:h,
detail:0,before:G,after:G,...d})},o=s=>{t.has(s)||(t.add(s),!i.existsSync(s)&&(o(f.dirname(s)),n("dir",s)))};for(let s of e)u(s.path,()=>{if(s.kind==="makeDir")
return o(s.path);if(s.kind==="move")return o(f.dirname(s.to)),n("move",s.path,{other:s.to});let a=i.statSync(s.path,{throwIfNoEntry:!1});if(s.kind==="remove")return n(
"remove",s.path,{before:i.readFileSync(s.path),detail:a?.mode??438});if(!a)return o(f.dirname(s.path)),n("create",s.path,{after:s.bytes});let d=i.realpathSync(s.
path);if(s.kind==="append"&&T(d))return n("append",d,{after:s.bytes,detail:a.size});let h=i.readFileSync(d),p=s.kind==="append"?Buffer.concat([h,s.bytes]):s.bytes;
n(a.nlink>1?"overwrite":"replace",d,{before:h,after:p,detail:a.mode})});return r}function V(e){e.kind==="dir"?i.mkdirSync(e.path):e.kind==="create"?U(e,e.after):
e.kind==="replace"?U(e,e.after,i.statSync(e.path)):e.kind==="overwrite"&&i.accessSync(e.path,i.constants.W_OK)}function z(e){return e.kind==="dir"||e.kind==="mo\
ve"?!0:e.kind==="create"?!i.existsSync(e.path):e.kind==="append"?i.statSync(e.path,{throwIfNoEntry:!1})?.size===e.detail:I(()=>i.readFileSync(e.path))?.equals(e.
before)??!1}function Z(e){e.kind==="dir"?R(e):e.kind!=="move"&&i.rmSync(e.other,{force:!0})}function ee(e){e.kind==="create"||e.kind==="replace"?A(e.other,e.path):
e.kind==="overwrite"?te(e.path,e.after):e.kind==="append"?w(e.path,"a",r=>re(r,e.after)):e.kind==="remove"?i.unlinkSync(e.path):e.kind==="move"&&A(e.path,e.other)}
function R(e){if(e.kind==="dir")return void c(["ENOENT","ENOTEMPTY","EEXIST"],()=>i.rmdirSync(e.path));if(e.kind==="move"){!i.existsSync(e.path)&&i.existsSync(e.
other)&&A(e.other,e.path);return}i.existsSync(e.other)&&i.unlinkSync(e.other);let r=I(()=>i.readFileSync(e.path));if(!(e.kind==="create"?!r:e.kind!=="append"&&r?.
equals(e.before)))if(e.kind==="create"&&r?.equals(e.after))i.unlinkSync(e.path);else if(e.kind==="append"&&r&&r.length>=e.detail&&ye(e.after,r.subarray(e.detail)))
r.length>e.detail&&i.truncateSync(e.path,e.detail);else if(e.kind==="overwrite"&&r&&we(r,e))te(e.path,e.before);else if(e.kind==="remove"?!r:e.kind==="replace"&&
r?.equals(e.after))U(e,e.before,r?i.statSync(e.path):void 0),A(e.other,e.path);else throw new l(`${m(e.path)} was changed after a command was interrupted in wri\
ting it.`)}function ye(e,r){return r.equals(e.subarray(0,r.length))}function we(e,r){return!(e.length<Math.min(r.before.length,r.after.length))&&e.every((n,o)=>n===
r.after[o]||n===r.before[o])}function re(e,r){v(e,r),i.fsyncSync(e)}function U(e,r,t){let n=o=>{t&&c(["EPERM","EINVAL","ENOTSUP"],()=>i.fchownSync(o,t.uid,t.gid)),
e.detail&&c(["EPERM","ENOTSUP"],()=>i.fchmodSync(o,e.detail)),re(o,r)};w(e.other,"wx",n)}function te(e,r){w(e,"r+",t=>{v(t,r),i.ftruncateSync(t,r.length),i.fsyncSync(
t)})}function A(e,r){for(let t=process.platform==="win32"?20:0;t>0;t--){if(c(["EPERM","EBUSY","EACCES"],()=>i.renameSync(e,r)??!0))return;k(50)}i.renameSync(e,r)}function W(e){return i.existsSync(f.join(e,b))}function $(e,r){let t=f.join(e.dir,b),n=Q(r);try{e.confirm(),u(t,()=>ge(t,n));for(let o of n)e.keepFresh(),u(o.path,
()=>V(o));if(!n.every(o=>u(o.path,()=>z(o))))return _(e,n,Z),!1;ne(e,n,ee);for(let o of new Set(n.map(s=>f.dirname(s.path))))u(o,()=>j(o));e.confirm(),u(t,()=>i.
unlinkSync(t))}catch(o){if(o instanceof g)throw o;try{_(e,n)}catch{}throw o}return c(["ENOSPC","EIO"],()=>j(e.dir)),!0}function ne(e,r,t){for(let n of r)e.confirm(),
u(n.path,()=>t(n))}function B(e){let r=f.join(e.dir,b);if(W(e.dir))try{if(!i.lstatSync(r).isFile())throw oe(r);let t=u(r,()=>w(r,"r",n=>Ee(r,n)));_(e,t)}catch(t){
throw t instanceof l?new l(`${t.message} To keep the files as they are now, delete ${m(r)}.`):t}}function _(e,r,t=R){ne(e,[...r].reverse(),t);let n=f.join(e.dir,
b);u(n,()=>i.rmSync(n,{force:!0}))}function ie(e,r){return`${i.statSync(f.dirname(e),{bigint:!0}).ino}/${i.fstatSync(r,{bigint:!0}).ino}`}function ge(e,r){let t=n=>f.
relative(f.dirname(e),n);w(e,"wx",n=>{let o={origin:ie(e,n),steps:r.map(a=>{let d={before:a.before.length,after:a.after.length};return{...a,...d,path:t(a.path),
other:t(a.other)}})},s=r.flatMap(a=>[a.before,a.after]);v(n,Buffer.concat([Buffer.from(`${JSON.stringify(o)}
`),...s])),i.fsyncSync(n)}),j(f.dirname(e))}function oe(e){return new l(`${m(e)} was not written in this folder, so it is not trusted.`)}function Ee(e,r){let t=i.
readFileSync(r),n=t.indexOf(`
`)+1;if(n===0)return[];let o=`{"origin":${JSON.stringify(ie(e,r))},`;if(t.toString("utf8",0,o.length)!==o)throw oe(e);let s=JSON.parse(t.toString("utf8",0,n)),a=p=>t.
subarray(n,n+=p),d=p=>f.resolve(f.dirname(e),p),h=s.steps.map(p=>{let ae={before:a(p.before),after:a(p.after)};return{...p,...ae,path:d(p.path),other:d(p.other)}});
return n>t.length?[]:h}function j(e){c(["EISDIR","EPERM","EACCES","EINVAL","ENOTSUP","ENOENT"],()=>w(e,"r",r=>i.fsyncSync(r)))}function se({sweep:e,prune:r}){let t=["ENOENT","ENOTEMPTY","EEXIST","ENOTDIR","EACCES","EPERM","EBUSY"];for(let n of e)c(t,()=>i.rmSync(n,{recursive:!0}));for(let n of[
...r].sort().reverse())c(t,()=>i.rmdirSync(n))}var H=e=>"optional"in e&&e.optional,q=class{lock;warnings="";settle(r){return!(!this.lock&&O(`${r}/${E}`)&&T(r))&&!W(r)?!1:(this.lockUp(r),!0)}write({kind:r,changes:t,
observed:n,guard:o},s){try{let a=this.lockUp(o.dir),d=h=>h.kind==="stat"&&a.madeDir&&f.resolve(h.path)===f.resolve(a.dir);if(!n.every(h=>d(h)||s(h))||!this.land(
a,t))return!1}catch(a){if(a instanceof g)return this.unlock(),!1;throw a instanceof l&&o.failure?new l(`${o.failure}: ${a.message}`):a}return this.unlock(),r===
"done"&&se(o),!0}unlock(){this.lock?.release(),this.lock=void 0}lockUp(r){return this.lock?.dir!==r&&(this.unlock(),this.lock=new N(r)),B(this.lock),this.lock}land(r,t){
try{return $(r,t)}catch(o){if(!(o instanceof l&&t.some(H)))throw o}B(r);let n=t.filter(o=>!H(o));if(!$(r,n))return!1;for(let o of t.filter(H))this.attempt(r,o);
return!0}attempt(r,t){try{if(!$(r,[t]))throw new l(`${m(t.path)} was being edited, so it is left as it is`)}catch(n){if(!(n instanceof l||n instanceof g))throw n;
this.warnings+=`WARNING: ${n.message.split(". ")[0]||`cannot write ${t.path}`}; the rest is done.
`}}};0&&(module.exports={Writer});
