"use strict";var I=Object.defineProperty;var ue=Object.getOwnPropertyDescriptor;var de=Object.getOwnPropertyNames;var he=Object.prototype.hasOwnProperty;var me=(e,t)=>{for(var r in t)I(e,r,{get:t[r],enumerable:!0})},pe=(e,t,r,n)=>{if(t&&typeof t=="object"||typeof t=="function")for(let o of de(t))!he.call(e,o)&&o!==
r&&I(e,o,{get:()=>t[o],enumerable:!(n=ue(t,o))||n.enumerable});return e};var Se=e=>pe(I({},"__esModule",{value:!0}),e);var Te={};me(Te,{Writer:()=>X});module.exports=Se(Te);var f=require("node:path");var i=require("node:fs");function ye(e){return e.replaceAll(f.sep,"/")}function p(e){return ye(f.relative(process.cwd(),e))||"."}var x=".lock",J=".lock.",E=".journal",$=".plankeep-tmp";var u=class e extends Error{isTrouble=!0;static[Symbol.hasInstance](t){return this===e?Object(t).isTrouble===!0:this.prototype.isPrototypeOf(Object(t))}},De=512<<
20;function K(e){return e.map(t=>`${t}\0`).join("")}function Y(e){let{code:t,syscall:r}=e;return r||/^E[A-Z]+$/.test(t??"")?t:void 0}function l(e,t){try{return t()}catch(r){
if(e.includes(Y(r)??""))return;throw r}}function L(e){return l(["ENOENT","ENOTDIR"],e)}function d(e,t){try{return t()}catch(r){let n=Y(r);if(!n)throw r;let o=n===
"ENOSPC"||n==="EDQUOT"?"Free some space":"Check its permissions and its folder's";throw new u(`cannot write ${p(e)} (${n}). ${o}, then run the command again.`)}}function b(e){Atomics.wait(new Int32Array(new SharedArrayBuffer(4)),0,0,e)}function w(e,t,r,n){let o=i.openSync(e,t,n);try{return r(o)}finally{i.closeSync(o)}}function k(e,t){for(let r=0;r<t.length;){let n=l(["EAGAIN"],()=>i.writeSync(e,t,r));n===void 0&&b(1),r+=n??0}}function T(e){return l(["EACCES","EPERM"],()=>i.accessSync(
e,i.constants.W_OK)??!0)??!1}var we=1e4,Q=3e4,M=2e3,ge=250,g=class extends Error{},P=class extends u{},N=class{constructor(t,r=Number(process.env.PLANKEEP_LOCK_WAIT_MS??we)){this.dir=t;this.
file=f.join(t,x),this.claim=D(this.file,process.pid);let n=Date.now()+r;for(let o=f.resolve(t);!i.existsSync(o)&&o!==f.dirname(o);o=f.dirname(o))this.madeDirs.push(
o);d(t,()=>i.mkdirSync(t,{recursive:!0}));try{for(;!d(this.file,()=>this.take()||this.breakIfStale()&&this.take());){if(!(Date.now()<n))throw new P(this.busyMessage());
b(2+Math.random()*20)}d(this.file,()=>this.sweep())}catch(o){throw this.release(),o}}dir;file;claim;identity;refreshed=0;madeDirs=[];confirm(){if(!this.isOurs())
throw new g;this.needsRefresh()&&(this.refreshed=Date.now(),i.utimesSync(this.file,new Date,new Date))}keepFresh(){this.needsRefresh()&&this.confirm()}needsRefresh(){
return Date.now()-this.refreshed>ge}release(){let t=[()=>i.unlinkSync(this.claim),()=>this.isOurs()&&i.unlinkSync(this.file)];for(let r of this.madeDirs)t.push(
()=>i.rmdirSync(r));for(let r of t)try{r()}catch{}}isOurs(){return this.identity!==void 0&&S(this.file)?.ino===this.identity&&R(this.file)===String(process.pid)}take(){
if(S(this.file))return!1;i.mkdirSync(this.dir,{recursive:!0}),S(this.claim)&&v(this.claim),i.writeFileSync(this.claim,String(process.pid),{flag:"wx"});let t=()=>(i.
linkSync(this.claim,this.file),!0),r=()=>(i.writeFileSync(this.file,String(process.pid),{flag:"wx"}),!0),n=["EPERM","ENOTSUP","ENOSYS","EISDIR"];return l(["EEXI\
ST","ENOENT"],()=>l(n,t)??r())?(this.identity=S(this.file)?.ino,this.refreshed=Date.now(),!0):!1}breakIfStale(){if(!O(this.file))return!1;let t=`${this.file}.br\
eaking`;if(!l(["EEXIST"],()=>(i.writeFileSync(t,"",{flag:"wx"}),!0)))return G(t,M)&&v(t),!1;try{let n=S(this.file),o=()=>S(this.file)?.ino===n?.ino&&S(this.file)?.
mtimeNs===n?.mtimeNs;O(this.file)&&o()&&v(this.file)}finally{v(t)}return!0}sweep(){for(let t of i.readdirSync(this.dir).filter(r=>r.startsWith(J))){let r=f.join(
this.dir,t),n=Number(t.split(".").pop());(r===D(this.file,n)&&!V(n)||G(r,Q))&&v(r)}}busyMessage(){return`${`another command is in progress (pid ${R(this.file)||
"unknown"})`}. Run this one again when it ends, or delete ${p(this.file)} if none is running.`}};function v(e){i.rmSync(e,{force:!0,recursive:!0})}function R(e){
return l(["ENOENT","ENOTDIR","EACCES"],()=>i.readFileSync(e,"latin1"))?.trim()??""}function O(e){let t=l(["EACCES","ENOTDIR"],()=>S(e));if(!t)return!1;if(!t.isFile())
return!0;let r=R(e),n=Math.abs(Date.now()-Number(t.mtimeMs));return r===""?n>M:!/^[1-9]\d*$/.test(r)||n>Q?!0:Number(r)!==process.pid&&V(Number(r))?!1:!(t.nlink>
1&&S(D(e,r))?.ino!==t.ino)||n>M}function S(e){return i.lstatSync(e,{bigint:!0,throwIfNoEntry:!1})}function G(e,t){return Math.abs(Date.now()-Number(S(e)?.mtimeMs??
Date.now()))>t}function D(e,t){let r=l(["ENOENT","EACCES","EINVAL"],()=>i.readlinkSync("/proc/self/ns/pid"));return`${e}.${r?.replace(/\D/g,"")??0}.${t}`}function V(e){
try{return process.kill(e,0)}catch(t){return t.code==="EPERM"}}var z=new Uint8Array;function Z(e,t){let r=[],n=new Set,o=(s,c,h={})=>{let m=f.join(f.dirname(c),`.${process.pid}-${r.length}${$}`);r.push({kind:s,path:c,other:m,
detail:0,before:z,after:z,...h})},a=s=>{n.has(s)||(n.add(s),!i.existsSync(s)&&(a(f.dirname(s)),o("dir",s,{detail:t.includes(s)?448:511})))};for(let s of e)d(s.path,
()=>{if(s.kind==="makeDir")return a(s.path);if(s.kind==="move")return a(f.dirname(s.to)),o("move",s.path,{other:s.to});let c=i.statSync(s.path,{throwIfNoEntry:!1});
if(s.kind==="remove")return o("remove",s.path,{before:i.readFileSync(s.path),detail:c?.mode??438});if(!c)return a(f.dirname(s.path)),o("create",s.path,{after:s.
bytes});let h=i.realpathSync(s.path);if(s.kind==="append"&&T(h))return o("append",h,{after:s.bytes,detail:c.size});let m=i.readFileSync(h),F=s.kind==="append"?Buffer.
concat([m,s.bytes]):s.bytes;o(c.nlink>1?"overwrite":"replace",h,{before:m,after:F,detail:c.mode})});return r}function ee(e){e.kind==="dir"?i.mkdirSync(e.path,e.
detail):e.kind==="create"?U(e,e.after):e.kind==="replace"?U(e,e.after,i.statSync(e.path)):e.kind==="overwrite"&&i.accessSync(e.path,i.constants.W_OK)}function te(e){
return e.kind==="dir"||e.kind==="move"?!0:e.kind==="create"?!i.existsSync(e.path):e.kind==="append"?i.statSync(e.path,{throwIfNoEntry:!1})?.size===e.detail:L(()=>i.
readFileSync(e.path))?.equals(e.before)??!1}function re(e){e.kind==="dir"?_(e):e.kind!=="move"&&i.rmSync(e.other,{force:!0})}function ne(e){e.kind==="create"||e.
kind==="replace"?A(e.other,e.path):e.kind==="overwrite"?oe(e.path,e.after):e.kind==="append"?w(e.path,"a",t=>ie(t,e.after)):e.kind==="remove"?i.unlinkSync(e.path):
e.kind==="move"&&A(e.path,e.other)}function _(e){if(e.kind==="dir")return void l(["ENOENT","ENOTDIR","ENOTEMPTY","EEXIST"],()=>i.rmdirSync(e.path));if(e.kind===
"move"){!i.existsSync(e.path)&&i.existsSync(e.other)&&A(e.other,e.path);return}i.existsSync(e.other)&&i.unlinkSync(e.other);let t=L(()=>i.readFileSync(e.path));
if(!(e.kind==="create"?!t:e.kind!=="append"&&t?.equals(e.before)))if(e.kind==="create"&&t?.equals(e.after))i.unlinkSync(e.path);else if(e.kind==="append"&&t&&t.
length>=e.detail&&Ee(e.after,t.subarray(e.detail)))t.length>e.detail&&i.truncateSync(e.path,e.detail);else if(e.kind==="overwrite"&&t&&be(t,e))oe(e.path,e.before);else if(e.
kind==="remove"?!t:e.kind==="replace"&&t?.equals(e.after))U(e,e.before,t?i.statSync(e.path):void 0),A(e.other,e.path);else throw new u(`${p(e.path)} was changed\
 after a command was interrupted in writing it.`)}function Ee(e,t){return t.equals(e.subarray(0,t.length))}function be(e,t){return!(e.length<Math.min(t.before.length,
t.after.length))&&e.every((n,o)=>n===t.after[o]||n===t.before[o])}function ie(e,t){k(e,t),i.fsyncSync(e)}function U(e,t,r){let n=o=>{r&&l(["EPERM","EINVAL","ENO\
TSUP"],()=>i.fchownSync(o,r.uid,r.gid)),e.detail&&l(["EPERM","ENOTSUP"],()=>i.fchmodSync(o,e.detail)),ie(o,t)};w(e.other,"wx",n)}function oe(e,t){w(e,"r+",r=>{k(
r,t),i.ftruncateSync(r,t.length),i.fsyncSync(r)})}function A(e,t){for(let r=process.platform==="win32"?20:0;r>0;r--){if(l(["EPERM","EBUSY","EACCES"],()=>i.renameSync(
e,t)??!0))return;b(50)}i.renameSync(e,t)}function W(e){return i.existsSync(f.join(e,E))}function C(e,t,r=[]){let n=f.join(e.dir,E),o=Z(t,r);try{e.confirm(),d(n,()=>ke(n,o));for(let a of o)e.keepFresh(),
d(a.path,()=>ee(a));if(!o.every(a=>d(a.path,()=>te(a))))return j(e,o,re),!1;se(e,o,ne);for(let a of new Set(o.map(s=>f.dirname(s.path))))d(a,()=>B(a));e.confirm(),
d(n,()=>i.unlinkSync(n))}catch(a){if(a instanceof g)throw a;try{j(e,o)}catch{}throw a}return l(["ENOSPC","EIO"],()=>B(e.dir)),!0}function se(e,t,r){for(let n of t)
e.confirm(),d(n.path,()=>r(n))}function q(e){let t=f.join(e.dir,E);if(W(e.dir))try{if(!i.lstatSync(t).isFile())throw fe(t);let r=d(t,()=>w(t,"r",n=>ve(t,n)));j(
e,r)}catch(r){throw r instanceof u?new u(`${r.message} To keep the files as they are now, delete ${p(t)}.`):r}}function j(e,t,r=_){se(e,[...t].reverse(),r);let n=f.
join(e.dir,E);d(n,()=>i.rmSync(n,{force:!0}))}function ae(e,t){return`${i.statSync(f.dirname(e),{bigint:!0}).ino}/${i.fstatSync(t,{bigint:!0}).ino}`}function ke(e,t){
let r=n=>f.relative(f.dirname(e),n);w(e,"wx",n=>{let o={origin:ae(e,n),steps:t.map(s=>{let c={before:s.before.length,after:s.after.length};return{...s,...c,path:r(
s.path),other:r(s.other)}})},a=t.flatMap(s=>[s.before,s.after]);k(n,Buffer.concat([Buffer.from(`${JSON.stringify(o)}
`),...a])),i.fsyncSync(n)}),B(f.dirname(e))}function fe(e){return new u(`${p(e)} was not written in this folder, so it is not trusted.`)}function ve(e,t){let r=i.
readFileSync(t),n=r.indexOf(`
`)+1;if(n===0)return[];let o=`{"origin":${JSON.stringify(ae(e,t))},`;if(r.toString("utf8",0,o.length)!==o)throw fe(e);let a=JSON.parse(r.toString("utf8",0,n)),s=m=>r.
subarray(n,n+=m),c=m=>f.resolve(f.dirname(e),m),h=a.steps.map(m=>{let F={before:s(m.before),after:s(m.after)};return{...m,...F,path:c(m.path),other:c(m.other)}});
return n>r.length?[]:h}function B(e){l(["EISDIR","EPERM","EACCES","EINVAL","ENOTSUP","ENOENT"],()=>w(e,"r",t=>i.fsyncSync(t)))}function ce({sweep:e,prune:t}){let r=["ENOENT","ENOTEMPTY","EEXIST","ENOTDIR","EACCES","EPERM","EBUSY"];for(let n of e)l(r,()=>i.rmSync(n,{recursive:!0}));for(let n of[
...t].sort().reverse())l(r,()=>i.rmdirSync(n))}var H=e=>"optional"in e&&e.optional,X=class{lock;warnings="";settle(t){return!(!this.lock&&O(`${t}/${x}`)&&T(t))&&!W(t)?!1:(this.acquire(t),!0)}write({kind:t,changes:r,
observed:n,guard:o},a){try{let s=this.acquire(o.dir);if(!n.every(c=>xe(c,a(c),s))||!this.commitAll(s,r,o.private))return!1}catch(s){if(s instanceof g)return this.
unlock(),!1;throw s instanceof u&&o.failure?new u(`${o.failure}: ${s.message}`):s}return this.unlock(),t==="done"&&ce(o),!0}unlock(){this.lock?.release(),this.lock=
void 0}acquire(t){return this.lock?.dir!==t&&(this.unlock(),this.lock=new N(t)),q(this.lock),this.lock}commitAll(t,r,n){try{return C(t,r,n)}catch(a){if(!(a instanceof
u&&r.some(H)))throw a}q(t);let o=r.filter(a=>!H(a));if(!C(t,o,n))return!1;for(let a of r.filter(H))this.commitOptional(t,a);return!0}commitOptional(t,r){try{if(!C(
t,[r]))throw new u(`${p(r.path)} was being edited, so it is left as it is`)}catch(n){if(!(n instanceof u||n instanceof g))throw n;this.warnings+=`WARNING: ${n.message.
split(". ")[0]||`cannot write ${r.path}`}; the rest is done.
`}}};function xe(e,[t,r],n){if(!t||!("path"in e))return!1;let[o,a]=[le(t,e.path,n),le(r,e.path,n)],s=(c,h)=>c instanceof Buffer&&h instanceof Buffer?c.equals(h):
c===h;return o.every((c,h)=>s(c,a[h]))}function le(e,t,{madeDirs:r}){let n=(a="")=>r.includes(f.resolve(t,a));if(e[0]==="stat"&&n())return["absent"];if(e[0]!=="\
dir"||r.length===0)return e;let o=e[1].split("\0").filter(a=>a&&!n(a.slice(1)));return o.length===0&&n()?["absent"]:["dir",K(o),e[2]]}0&&(module.exports={Writer});
