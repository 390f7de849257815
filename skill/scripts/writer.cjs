"use strict";var $=Object.defineProperty;var le=Object.getOwnPropertyDescriptor;var ue=Object.getOwnPropertyNames;var de=Object.prototype.hasOwnProperty;var he=(e,t)=>{for(var r in t)$(e,r,{get:t[r],enumerable:!0})},pe=(e,t,r,n)=>{if(t&&typeof t=="object"||typeof t=="function")for(let s of ue(t))!de.call(e,s)&&s!==
r&&$(e,s,{get:()=>t[s],enumerable:!(n=le(t,s))||n.enumerable});return e};var me=e=>pe($({},"__esModule",{value:!0}),e);var ve={};he(ve,{Writer:()=>J});module.exports=me(ve);var f=require("node:path");var i=require("node:fs");function Se(e){return e.replaceAll(f.sep,"/")}function m(e){return Se(f.relative(process.cwd(),e))||"."}var T=".lock",K=".lock.",b=".journal",M=".plankeep-tmp";var l=class e extends Error{isTrouble=!0;static[Symbol.hasInstance](t){return this===e?Object(t).isTrouble===!0:this.prototype.isPrototypeOf(Object(t))}},Ue=512<<
20;function Y(e){let{code:t,syscall:r}=e;return r||/^E[A-Z]+$/.test(t??"")?t:void 0}function c(e,t){try{return t()}catch(r){if(e.includes(Y(r)??""))return;throw r}}
function P(e){return c(["ENOENT","ENOTDIR"],e)}function u(e,t){try{return t()}catch(r){let n=Y(r);if(!n)throw r;let s=n==="ENOSPC"||n==="EDQUOT"?"Free some spac\
e":"Check its permissions and its folder's";throw new l(`cannot write ${m(e)} (${n}). ${s}, then run the command again.`)}}function k(e){Atomics.wait(new Int32Array(new SharedArrayBuffer(4)),0,0,e)}function g(e,t,r,n){let s=i.openSync(e,t,n);try{return r(s)}finally{i.closeSync(s)}}function v(e,t){for(let r=0;r<t.length;){let n=c(["EAGAIN"],()=>i.writeSync(e,t,r));n===void 0&&k(1),r+=n??0}}function N(e){return c(["EACCES","EPERM"],()=>i.accessSync(
e,i.constants.W_OK)??!0)??!1}var ye=1e4,Q=3e4,L=2e3,we=250,E=class extends Error{},D=class extends l{},O=class{constructor(t,r=Number(process.env.PLANKEEP_LOCK_WAIT_MS??ye)){this.dir=t;this.
file=f.join(t,T),this.claim=U(this.file,process.pid);let n=Date.now()+r;this.madeDir=u(t,()=>i.mkdirSync(t,{recursive:!0}));try{for(;!u(this.file,()=>this.take()||
this.breakIfStale()&&this.take());){if(!(Date.now()<n))throw new D(this.busyMessage());k(2+Math.random()*20)}u(this.file,()=>this.sweep())}catch(s){throw this.release(),
s}}dir;file;claim;identity;refreshed=0;madeDir;confirm(){if(!this.isOurs())throw new E;this.needsRefresh()&&(this.refreshed=Date.now(),i.utimesSync(this.file,new Date,
new Date))}keepFresh(){this.needsRefresh()&&this.confirm()}needsRefresh(){return Date.now()-this.refreshed>we}release(){let t=[()=>i.unlinkSync(this.claim),()=>this.
isOurs()&&i.unlinkSync(this.file)];this.madeDir&&t.push(()=>i.rmdirSync(this.dir));for(let r of t)try{r()}catch{}}isOurs(){return this.identity!==void 0&&S(this.
file)?.ino===this.identity&&R(this.file)===String(process.pid)}take(){if(S(this.file))return!1;i.mkdirSync(this.dir,{recursive:!0}),S(this.claim)&&x(this.claim),
i.writeFileSync(this.claim,String(process.pid),{flag:"wx"});let t=()=>(i.linkSync(this.claim,this.file),!0),r=()=>(i.writeFileSync(this.file,String(process.pid),
{flag:"wx"}),!0),n=["EPERM","ENOTSUP","ENOSYS","EISDIR"];return c(["EEXIST","ENOENT"],()=>c(n,t)??r())?(this.identity=S(this.file)?.ino,this.refreshed=Date.now(),
!0):!1}breakIfStale(){if(!A(this.file))return!1;let t=`${this.file}.breaking`;if(!c(["EEXIST"],()=>(i.writeFileSync(t,"",{flag:"wx"}),!0)))return G(t,L)&&x(t),!1;
try{let n=S(this.file),s=()=>S(this.file)?.ino===n?.ino&&S(this.file)?.mtimeNs===n?.mtimeNs;A(this.file)&&s()&&x(this.file)}finally{x(t)}return!0}sweep(){for(let t of i.
readdirSync(this.dir).filter(r=>r.startsWith(K))){let r=f.join(this.dir,t),n=Number(t.split(".").pop());(r===U(this.file,n)&&!V(n)||G(r,Q))&&x(r)}}busyMessage(){
return`${`another command is in progress (pid ${R(this.file)||"unknown"})`}. Run this one again when it ends, or delete ${m(this.file)} if none is running.`}};function x(e){
i.rmSync(e,{force:!0,recursive:!0})}function R(e){return c(["ENOENT","ENOTDIR","EACCES"],()=>i.readFileSync(e,"latin1"))?.trim()??""}function A(e){let t=c(["EAC\
CES","ENOTDIR"],()=>S(e));if(!t)return!1;if(!t.isFile())return!0;let r=R(e),n=Math.abs(Date.now()-Number(t.mtimeMs));return r===""?n>L:!/^[1-9]\d*$/.test(r)||n>
Q?!0:Number(r)!==process.pid&&V(Number(r))?!1:!(t.nlink>1&&S(U(e,r))?.ino!==t.ino)||n>L}function S(e){return i.lstatSync(e,{bigint:!0,throwIfNoEntry:!1})}function G(e,t){
return Math.abs(Date.now()-Number(S(e)?.mtimeMs??Date.now()))>t}function U(e,t){let r=c(["ENOENT","EACCES","EINVAL"],()=>i.readlinkSync("/proc/self/ns/pid"));return`${e}\
.${r?.replace(/\D/g,"")??0}.${t}`}function V(e){try{return process.kill(e,0)}catch(t){return t.code==="EPERM"}}var z=new Uint8Array;function Z(e,t){let r=[],n=new Set,s=(o,d,h={})=>{let p=f.join(f.dirname(d),`.${process.pid}-${r.length}${M}`);r.push({kind:o,path:d,other:p,
detail:0,before:z,after:z,...h})},a=o=>{n.has(o)||(n.add(o),!i.existsSync(o)&&(a(f.dirname(o)),s("dir",o,{detail:t.includes(o)?448:511})))};for(let o of e)u(o.path,
()=>{if(o.kind==="makeDir")return a(o.path);if(o.kind==="move")return a(f.dirname(o.to)),s("move",o.path,{other:o.to});let d=i.statSync(o.path,{throwIfNoEntry:!1});
if(o.kind==="remove")return s("remove",o.path,{before:i.readFileSync(o.path),detail:d?.mode??438});if(!d)return a(f.dirname(o.path)),s("create",o.path,{after:o.
bytes});let h=i.realpathSync(o.path);if(o.kind==="append"&&N(h))return s("append",h,{after:o.bytes,detail:d.size});let p=i.readFileSync(h),F=o.kind==="append"?Buffer.
concat([p,o.bytes]):o.bytes;s(d.nlink>1?"overwrite":"replace",h,{before:p,after:F,detail:d.mode})});return r}function ee(e){e.kind==="dir"?i.mkdirSync(e.path,e.
detail):e.kind==="create"?_(e,e.after):e.kind==="replace"?_(e,e.after,i.statSync(e.path)):e.kind==="overwrite"&&i.accessSync(e.path,i.constants.W_OK)}function te(e){
return e.kind==="dir"||e.kind==="move"?!0:e.kind==="create"?!i.existsSync(e.path):e.kind==="append"?i.statSync(e.path,{throwIfNoEntry:!1})?.size===e.detail:P(()=>i.
readFileSync(e.path))?.equals(e.before)??!1}function re(e){e.kind==="dir"?j(e):e.kind!=="move"&&i.rmSync(e.other,{force:!0})}function ne(e){e.kind==="create"||e.
kind==="replace"?C(e.other,e.path):e.kind==="overwrite"?oe(e.path,e.after):e.kind==="append"?g(e.path,"a",t=>ie(t,e.after)):e.kind==="remove"?i.unlinkSync(e.path):
e.kind==="move"&&C(e.path,e.other)}function j(e){if(e.kind==="dir")return void c(["ENOENT","ENOTDIR","ENOTEMPTY","EEXIST"],()=>i.rmdirSync(e.path));if(e.kind===
"move"){!i.existsSync(e.path)&&i.existsSync(e.other)&&C(e.other,e.path);return}i.existsSync(e.other)&&i.unlinkSync(e.other);let t=P(()=>i.readFileSync(e.path));
if(!(e.kind==="create"?!t:e.kind!=="append"&&t?.equals(e.before)))if(e.kind==="create"&&t?.equals(e.after))i.unlinkSync(e.path);else if(e.kind==="append"&&t&&t.
length>=e.detail&&ge(e.after,t.subarray(e.detail)))t.length>e.detail&&i.truncateSync(e.path,e.detail);else if(e.kind==="overwrite"&&t&&Ee(t,e))oe(e.path,e.before);else if(e.
kind==="remove"?!t:e.kind==="replace"&&t?.equals(e.after))_(e,e.before,t?i.statSync(e.path):void 0),C(e.other,e.path);else throw new l(`${m(e.path)} was changed\
 after a command was interrupted in writing it.`)}function ge(e,t){return t.equals(e.subarray(0,t.length))}function Ee(e,t){return!(e.length<Math.min(t.before.length,
t.after.length))&&e.every((n,s)=>n===t.after[s]||n===t.before[s])}function ie(e,t){v(e,t),i.fsyncSync(e)}function _(e,t,r){let n=s=>{r&&c(["EPERM","EINVAL","ENO\
TSUP"],()=>i.fchownSync(s,r.uid,r.gid)),e.detail&&c(["EPERM","ENOTSUP"],()=>i.fchmodSync(s,e.detail)),ie(s,t)};g(e.other,"wx",n)}function oe(e,t){g(e,"r+",r=>{v(
r,t),i.ftruncateSync(r,t.length),i.fsyncSync(r)})}function C(e,t){for(let r=process.platform==="win32"?20:0;r>0;r--){if(c(["EPERM","EBUSY","EACCES"],()=>i.renameSync(
e,t)??!0))return;k(50)}i.renameSync(e,t)}function H(e){return i.existsSync(f.join(e,b))}function I(e,t,r=[]){let n=f.join(e.dir,b),s=Z(t,r);try{e.confirm(),u(n,()=>be(n,s));for(let a of s)e.keepFresh(),
u(a.path,()=>ee(a));if(!s.every(a=>u(a.path,()=>te(a))))return W(e,s,re),!1;se(e,s,ne);for(let a of new Set(s.map(o=>f.dirname(o.path))))u(a,()=>B(a));e.confirm(),
u(n,()=>i.unlinkSync(n))}catch(a){if(a instanceof E)throw a;try{W(e,s)}catch{}throw a}return c(["ENOSPC","EIO"],()=>B(e.dir)),!0}function se(e,t,r){for(let n of t)
e.confirm(),u(n.path,()=>r(n))}function X(e){let t=f.join(e.dir,b);if(H(e.dir))try{if(!i.lstatSync(t).isFile())throw fe(t);let r=u(t,()=>g(t,"r",n=>ke(t,n)));W(
e,r)}catch(r){throw r instanceof l?new l(`${r.message} To keep the files as they are now, delete ${m(t)}.`):r}}function W(e,t,r=j){se(e,[...t].reverse(),r);let n=f.
join(e.dir,b);u(n,()=>i.rmSync(n,{force:!0}))}function ae(e,t){return`${i.statSync(f.dirname(e),{bigint:!0}).ino}/${i.fstatSync(t,{bigint:!0}).ino}`}function be(e,t){
let r=n=>f.relative(f.dirname(e),n);g(e,"wx",n=>{let s={origin:ae(e,n),steps:t.map(o=>{let d={before:o.before.length,after:o.after.length};return{...o,...d,path:r(
o.path),other:r(o.other)}})},a=t.flatMap(o=>[o.before,o.after]);v(n,Buffer.concat([Buffer.from(`${JSON.stringify(s)}
`),...a])),i.fsyncSync(n)}),B(f.dirname(e))}function fe(e){return new l(`${m(e)} was not written in this folder, so it is not trusted.`)}function ke(e,t){let r=i.
readFileSync(t),n=r.indexOf(`
`)+1;if(n===0)return[];let s=`{"origin":${JSON.stringify(ae(e,t))},`;if(r.toString("utf8",0,s.length)!==s)throw fe(e);let a=JSON.parse(r.toString("utf8",0,n)),o=p=>r.
subarray(n,n+=p),d=p=>f.resolve(f.dirname(e),p),h=a.steps.map(p=>{let F={before:o(p.before),after:o(p.after)};return{...p,...F,path:d(p.path),other:d(p.other)}});
return n>r.length?[]:h}function B(e){c(["EISDIR","EPERM","EACCES","EINVAL","ENOTSUP","ENOENT"],()=>g(e,"r",t=>i.fsyncSync(t)))}function ce({sweep:e,prune:t}){let r=["ENOENT","ENOTEMPTY","EEXIST","ENOTDIR","EACCES","EPERM","EBUSY"];for(let n of e)c(r,()=>i.rmSync(n,{recursive:!0}));for(let n of[
...t].sort().reverse())c(r,()=>i.rmdirSync(n))}var q=e=>"optional"in e&&e.optional,J=class{lock;warnings="";settle(t){return!(!this.lock&&A(`${t}/${T}`)&&N(t))&&!H(t)?!1:(this.lockUp(t),!0)}write({kind:t,changes:r,
observed:n,guard:s},a){try{let o=this.lockUp(s.dir),d=h=>h.kind==="stat"&&o.madeDir&&f.resolve(h.path)===f.resolve(o.dir);if(!n.every(h=>d(h)||a(h))||!this.land(
o,r,s.private))return!1}catch(o){if(o instanceof E)return this.unlock(),!1;throw o instanceof l&&s.failure?new l(`${s.failure}: ${o.message}`):o}return this.unlock(),
t==="done"&&ce(s),!0}unlock(){this.lock?.release(),this.lock=void 0}lockUp(t){return this.lock?.dir!==t&&(this.unlock(),this.lock=new O(t)),X(this.lock),this.lock}land(t,r,n){
try{return I(t,r,n)}catch(a){if(!(a instanceof l&&r.some(q)))throw a}X(t);let s=r.filter(a=>!q(a));if(!I(t,s,n))return!1;for(let a of r.filter(q))this.attempt(t,
a);return!0}attempt(t,r){try{if(!I(t,[r]))throw new l(`${m(r.path)} was being edited, so it is left as it is`)}catch(n){if(!(n instanceof l||n instanceof E))throw n;
this.warnings+=`WARNING: ${n.message.split(". ")[0]||`cannot write ${r.path}`}; the rest is done.
`}}};0&&(module.exports={Writer});
