"use strict";var $=Object.defineProperty;var rt=Object.getOwnPropertyDescriptor;var st=Object.getOwnPropertyNames;var it=Object.prototype.hasOwnProperty;var ot=(t,e)=>{for(var n in e)$(t,n,{get:e[n],enumerable:!0})},at=(t,e,n,s)=>{if(e&&typeof e=="object"||typeof e=="function")for(let r of st(e))!it.call(t,r)&&r!==
n&&$(t,r,{get:()=>e[r],enumerable:!(s=rt(e,r))||s.enumerable});return t};var ct=t=>at($({},"__esModule",{value:!0}),t);var mt={};ot(mt,{readBulk:()=>ht});module.exports=ct(mt);var a=require("node:fs");var E=require("node:path");function O(t){return t.replaceAll(E.sep,"/")}var j=".plankeep-tmp";function I(t){return O(process.platform==="linux"?a.realpathSync.native(t):a.realpathSync(t))}function R(){let t=new Map;return e=>{let n=e.slice(0,e.lastIndexOf(
"/")+1),s=t.get(n)??I(n).replace(/\/?$/,"/");return t.set(n,s),s+e.slice(n.length)}}var M=class t extends Error{isTrouble=!0;static[Symbol.hasInstance](e){return this===t?Object(e).isTrouble===!0:this.prototype.isPrototypeOf(Object(e))}},ft=512<<
20,lt="the files to read are over the limit of 512 MiB in all. Move the bulk of them out of the plans.";function C(t){if(t>ft)throw new M(lt)}function x(t){return t.
map(e=>`${e}\0`).join("")}function T(t){let{code:e,syscall:n}=t;return n||/^E[A-Z]+$/.test(e??"")?e:void 0}function F(t,e){try{return e()}catch(n){if(t.includes(
T(n)??""))return;throw n}}function _(t){return F(["ENOENT","ENOTDIR"],t)}function y(t,e,n,s){let r=a.openSync(t,e,s);try{return n(r)}finally{a.closeSync(r)}}function z(t,e){let n=`${t}.${process.pid}${j}`;try{a.writeFileSync(n,e,{flag:"\
wx"}),a.renameSync(n,t)}catch(s){throw a.rmSync(n,{force:!0}),s}}var Q=1<<20,k=["EACCES","EPERM","ENOENT","ENOTDIR","ENAMETOOLONG","EINVAL","ELOOP"];function U(t){return a.readdirSync(t,{withFileTypes:!0}).sort((e,n)=>e.name<
n.name?-1:1)}function B(t,e,n=""){return(F(k,()=>U(`${t}/${n}`))??[]).flatMap(s=>{let r=n+s.name;return s.isDirectory()?e.includes(s.name)||e.includes(`/${r}`)?
[]:B(t,e,`${r}/`):s.isFile()?[r]:[]})}function V(t,e,n){let[s,r]=[Buffer.from(e),Buffer.allocUnsafe(Q)],l=o=>y(`${t}/${o}`,"r",i=>ut(i,s,r));return B(t,n).filter(
o=>F(k,()=>l(o)))}function ut(t,e,n){for(let s=0;;s+=n.length-e.length){let r=n.subarray(0,a.readSync(t,n,0,n.length,s));if(s===0&&r.subarray(0,8e3).includes(0))
return!1;if(r.includes(e))return!0;if(r.length<n.length)return!1}}function G(t,e,n){let{createHash:s}=require("node:crypto"),r=Buffer.allocUnsafe(Q),l=i=>i?.isFile()===
!1?"other":`file ${(i?.mode??0)&64}`,o=(i,p)=>{let c=a.lstatSync(i,{throwIfNoEntry:!p}),u=s("sha1").update(l(c));return p&&c?.isFile()!==!1?u.update(p).digest("\
hex"):(c?.isSymbolicLink()&&u.update(a.readlinkSync(i)),c?.isFile()&&y(i,"r",f=>{for(let h;(h=a.readSync(f,r))>0;)u.update(r.subarray(0,h))}),u.digest("hex"))};
return e.map(i=>F(k,()=>o(`${t}/${i}`,n.get(i)))??"-")}var v={throwIfNoEntry:!1},A=24;function N(t,e,n){t.setFloat64(e,n?n.size:-1,!0),t.setFloat64(e+8,n?n.mtimeMs:0,!0),t.setFloat64(e+16,n?n.ctimeMs:0,!0)}function dt(t){
return t.flatMap(e=>{let n=Buffer.allocUnsafe(4);return n.writeUInt32LE(e.length),[n,e]})}function H(t){return t.split("\0").slice(0,-1)}function K(t,e){let n=H(
new TextDecoder().decode(e)),s=t===O(process.cwd())?"":`${t}/`,r=new DataView(new ArrayBuffer(n.length*A));return n.forEach((l,o)=>{try{N(r,o*A,a.statSync(s+l,v))}catch(i){
if(!T(i))throw i;N(r,o*A,void 0)}}),Buffer.from(r.buffer)}function X(t,e,n,s){let[r,l]=[new P,R()],o=(i,p)=>{let[c,u]=[`${t}/${i}`,r.length],[f,h]=[void 0,[]],b=(d,m)=>{
r.length=u,r.putStamp(f);for(let nt of[i,d===c?"":d,m])r.putText(nt)},S=d=>{b(c,d),r.putText("")};try{let d=a.lstatSync(c,v);f=d?.isSymbolicLink()?a.statSync(c,
v):d,f?.isFile()&&f.size<=s?(b(d===f?l(c):I(c),""),r.putFile(c,f.size)):f?.isDirectory()&&p?(h=U(c).map(m=>m.name),S("")):S(f?f.isFile()?"EFBIG":"EISDIR":"")}catch(d){
let m=T(d);if(!m)throw d;S(m==="ENOTDIR"?"":m)}for(let d of h)d.endsWith(n)&&o(`${i}/${d}`,!1)};for(let i of H(e))o(i,!i.endsWith(n));return r.bytes.subarray(0,
r.length)}var P=class{bytes=Buffer.allocUnsafeSlow(1<<20);view=new DataView(this.bytes.buffer);length=0;putStamp(e){this.reserve(A),N(this.view,this.length,e),this.
length+=A}putText(e){this.reserve(4+3*e.length),this.endField(e?this.bytes.write(e,this.length+4):0)}putFile(e,n){this.reserve(4+n),this.endField(y(e,"r",s=>a.readSync(
s,this.bytes,this.length+4,n,0)))}endField(e){this.view.setUint32(this.length,e,!0),this.length+=4+e}reserve(e){if(C(this.length+e),this.length+e<=this.bytes.length)
return;let n=Buffer.allocUnsafeSlow(2*(this.length+e));this.bytes.copy(n,0,0,this.length),[this.bytes,this.view]=[n,new DataView(n.buffer)]}};function Y(t,e){let n=a.
statSync(t,v);return n?.isFile()?y(t,"r",s=>{let r=([l,o])=>{let i=Buffer.allocUnsafe(Math.max(0,Math.min(o,n.size-l)));return i.subarray(0,i.length&&a.readSync(
s,i,0,i.length,l))};return Buffer.concat(dt(e.map(r)))}):Buffer.of()}function J(t){for(let[e,n]of t)a.mkdirSync(E.dirname(e),{recursive:!0}),z(e,n)}var D=4<<20,W=10,L;function Z({root:t,suffix:e}){let n=r=>a.readdirSync(`${t}/${r}`,{withFileTypes:!0}).flatMap(l=>{let o=r+l.name;if(l.isDirectory())return n(`${o}\
/`);let i=o.endsWith(e)?_(()=>a.statSync(`${t}/${o}`)):void 0;return i?.isFile()?[[Math.floor(i.mtimeMs),o]]:[]}),s=n("").sort(([r],[l])=>l-r);return["paths",x(
s.map(r=>r.join("	")))]}function q(t){return y(t.path,"r",e=>et(pt(e,t),t.limit))}function*pt(t,e){L??=Buffer.allocUnsafe(D);let[n,...s]=e.words,r=n?new RegExp(
n.map(c=>c.replace(/\W/g,"\\$&")).join("|"),"g"):/[^\r\n]/g,l=c=>s.every(u=>u.some(f=>c.includes(f)))&&!(e.without&&c.includes(e.without)),o=Math.max(e.from-1,0),
i=!1,p=D>>6;for(let c=Math.min(e.to,a.fstatSync(t).size);c>o;){let u=Math.max(c-p,o),f=L.subarray(0,a.readSync(t,L,0,c-u,u)),h=u===0&&e.from===0?0:f.indexOf(W)+
1||f.length;if(h>=f.length){if(u===o)return;if(p<D){p*=4;continue}!i&&!n&&(yield[u,Buffer.alloc(0)]),i=!0,c=u;continue}let b=f.toString("latin1",0,i?f.lastIndexOf(
W)+1:f.length),S=[];for(r.lastIndex=h;r.test(b);){let d=b.lastIndexOf(`
`,r.lastIndex-1)+1,m=(b.indexOf(`
`,r.lastIndex)+1||b.length+1)-1;S.push([u+d,f.subarray(d,m)]),r.lastIndex=m}for(let d of S.reverse())l(d[1])&&(yield d);i=!1,c=u===o&&h>0?o:u+h}}function tt({path:t,
sql:e,limit:n}){if(!a.existsSync(t))return["absent"];process.removeAllListeners("warning");let r=process.getBuiltinModule?.("node:sqlite");if(!r)return["unreada\
ble","ENOSYS"];function*l(o){let i=new o.DatabaseSync(t,{readOnly:!0});try{let p=i.prepare(e);for(let c of p.iterate()){let[u,f]=Object.values(c);yield[Number(u),
Buffer.from(String(f))]}}finally{i.close()}}try{return et(l(r),n)}catch(o){return["unreadable",o.message]}}function et(t,e){let n=[],s=0;for(let[r,l]of t){let o=Buffer.
concat([Buffer.from(`${r}	`),l,Buffer.of(W)]);if(n.push(o),s+=o.length,s>=e)break}return["file",Buffer.concat(n)]}function ht(t){switch(t.kind){case"scan":return["paths",x(V(t.root,t.word,t.skip))];case"walk":return["paths",x(B(t.root,t.skip))];case"digests":return["paths",
x(G(t.root,t.paths,new Map(t.staged)))];case"recent":return Z(t);case"lines":return q(t);case"rows":return tt(t);case"stamps":return["file",K(t.root,t.paths)];case"\
files":return["file",X(t.root,t.paths,t.suffix,t.limit)];case"spans":return["file",Y(t.path,t.spans)];case"cache":return J(t.files),["settled"]}}0&&(module.exports={readBulk});
