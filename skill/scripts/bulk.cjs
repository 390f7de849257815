"use strict";var M=Object.defineProperty;var tt=Object.getOwnPropertyDescriptor;var et=Object.getOwnPropertyNames;var nt=Object.prototype.hasOwnProperty;var rt=(t,e)=>{for(var n in e)M(t,n,{get:e[n],enumerable:!0})},st=(t,e,n,s)=>{if(e&&typeof e=="object"||typeof e=="function")for(let r of et(e))!nt.call(t,r)&&r!==
n&&M(t,r,{get:()=>e[r],enumerable:!(s=tt(e,r))||s.enumerable});return t};var it=t=>st(M({},"__esModule",{value:!0}),t);var ft={};rt(ft,{readBulk:()=>ct});module.exports=it(ft);var c=require("node:fs");var x=require("node:path");function N(t){return t.replaceAll(x.sep,"/")}var v=".plankeep-tmp";function E(t){return t.map(e=>`${e}\0`).join("")}function A(t){let{code:e,syscall:n}=t;return n||/^E[A-Z]+$/.test(e??"")?e:void 0}function B(t,e){try{return e()}catch(n){
if(t.includes(A(n)??""))return;throw n}}function W(t){return B(["ENOENT","ENOTDIR"],t)}function S(t,e,n,s){let r=c.openSync(t,e,s);try{return n(r)}finally{c.closeSync(r)}}function R(t,e){let n=`${t}.${process.pid}${v}`;try{c.writeFileSync(n,e,{flag:"\
wx"}),c.renameSync(n,t)}catch(s){throw c.rmSync(n,{force:!0}),s}}var C=1<<20,U=["EACCES","EPERM","ENOENT","ENOTDIR","ENAMETOOLONG","EINVAL","ELOOP"];function D(t){return c.readdirSync(t,{withFileTypes:!0}).sort((e,n)=>e.name<
n.name?-1:1)}function $(t,e,n=""){return(B(U,()=>D(`${t}/${n}`))??[]).flatMap(s=>{let r=n+s.name;return s.isDirectory()?e.includes(s.name)||e.includes(`/${r}`)?
[]:$(t,e,`${r}/`):s.isFile()?[r]:[]})}function z(t,e,n){let[s,r]=[Buffer.from(e),Buffer.allocUnsafe(C)],f=o=>S(`${t}/${o}`,"r",i=>ot(i,s,r));return $(t,n).filter(
o=>B(U,()=>f(o)))}function ot(t,e,n){for(let s=0;;s+=n.length-e.length){let r=n.subarray(0,c.readSync(t,n,0,n.length,s));if(s===0&&r.subarray(0,8e3).includes(0))
return!1;if(r.includes(e))return!0;if(r.length<n.length)return!1}}function Q(t,e,n){let{createHash:s}=require("node:crypto"),r=Buffer.allocUnsafe(C),f=i=>i?.isFile()===
!1?"other":`file ${(i?.mode??0)&64}`,o=(i,u)=>{let l=c.lstatSync(i,{throwIfNoEntry:!u}),a=s("sha1").update(f(l));return u&&l?.isFile()!==!1?a.update(u).digest("\
hex"):(l?.isSymbolicLink()&&a.update(c.readlinkSync(i)),l?.isFile()&&S(i,"r",d=>{for(let m;(m=c.readSync(d,r))>0;)a.update(r.subarray(0,m))}),a.digest("hex"))};
return e.map(i=>B(U,()=>o(`${t}/${i}`,n.get(i)))??"-")}var I={throwIfNoEntry:!1},T=24;function k(t,e,n){t.setFloat64(e,n?n.size:-1,!0),t.setFloat64(e+8,n?n.mtimeMs:0,!0),t.setFloat64(e+16,n?n.ctimeMs:0,!0)}function G(t){
return t.flatMap(e=>{let n=Buffer.allocUnsafe(4);return n.writeUInt32LE(e.length),[n,e]})}function K(t){return t.split("\0").slice(0,-1)}function V(t,e){let n=K(
e),s=t===N(process.cwd())?"":`${t}/`,r=new DataView(new ArrayBuffer(n.length*T));return n.forEach((f,o)=>{try{k(r,o*T,c.statSync(s+f,I))}catch(i){if(!A(i))throw i;
k(r,o*T,void 0)}}),Buffer.from(r.buffer)}function H(t,e,n,s){let r=[],f=new Map,o=u=>N(c.realpathSync(u)),i=(u,l)=>{let[a,d]=[`${t}/${u}`,new DataView(new ArrayBuffer(
T))],[m,h,F,g]=[a,"",Buffer.of(),[]];k(d,0,void 0);try{let p=c.lstatSync(a,I),w=p?.isSymbolicLink()?c.statSync(a,I):p;if(k(d,0,w),w?.isDirectory()&&l)g=D(a).map(
b=>b.name);else if(w?.isFile()&&w.size<=s){let b=x.posix.dirname(a);f.has(b)||f.set(b,o(b)),m=p===w?`${f.get(b)}/${x.posix.basename(a)}`:o(a),F=c.readFileSync(a)}else
w&&(h=w.isFile()?"EFBIG":"EISDIR")}catch(p){if(!A(p))throw p;h=A(p)==="ENOTDIR"?"":String(A(p))}let O=[u,m===a?"":m,h].map(p=>Buffer.from(p));r.push(new Uint8Array(
d.buffer),...G([...O,F]));for(let p of g)p.endsWith(n)&&i(`${u}/${p}`,!1)};for(let u of K(e))i(u,!u.endsWith(n));return Buffer.concat(r)}function _(t,e){let n=c.
statSync(t,I);return n?.isFile()?S(t,"r",s=>{let r=([f,o])=>{let i=Buffer.allocUnsafe(Math.max(0,Math.min(o,n.size-f)));return i.subarray(0,i.length&&c.readSync(
s,i,0,i.length,f))};return Buffer.concat(G(e.map(r)))}):Buffer.of()}function Y(t){for(let[e,n]of t)c.mkdirSync(x.dirname(e),{recursive:!0}),R(e,n)}var L=4<<20,j=10,P;function J({root:t,suffix:e}){let n=r=>c.readdirSync(`${t}/${r}`,{withFileTypes:!0}).flatMap(f=>{let o=r+f.name;if(f.isDirectory())return n(`${o}\
/`);let i=o.endsWith(e)?W(()=>c.statSync(`${t}/${o}`)):void 0;return i?.isFile()?[[Math.floor(i.mtimeMs),o]]:[]}),s=n("").sort(([r],[f])=>f-r);return["paths",E(
s.map(r=>r.join("	")))]}function X(t){return S(t.path,"r",e=>q(at(e,t),t.limit))}function*at(t,e){P??=Buffer.allocUnsafe(L);let[n,...s]=e.words,r=n?new RegExp(n.
map(l=>l.replace(/\W/g,"\\$&")).join("|"),"g"):/[^\r\n]/g,f=l=>s.every(a=>a.some(d=>l.includes(d)))&&!(e.without&&l.includes(e.without)),o=Math.max(e.from-1,0),
i=!1,u=L>>6;for(let l=Math.min(e.to,c.fstatSync(t).size);l>o;){let a=Math.max(l-u,o),d=P.subarray(0,c.readSync(t,P,0,l-a,a)),m=a===0&&e.from===0?0:d.indexOf(j)+
1||d.length;if(m>=d.length){if(a===o)return;if(u<L){u*=4;continue}!i&&!n&&(yield[a,Buffer.alloc(0)]),i=!0,l=a;continue}let h=d.toString("latin1",0,i?d.lastIndexOf(
j)+1:d.length),F=[];for(r.lastIndex=m;r.test(h);){let g=h.lastIndexOf(`
`,r.lastIndex-1)+1,O=(h.indexOf(`
`,r.lastIndex)+1||h.length+1)-1;F.push([a+g,d.subarray(g,O)]),r.lastIndex=O}for(let g of F.reverse())f(g[1])&&(yield g);i=!1,l=a===o&&m>0?o:a+m}}function Z({path:t,
sql:e,limit:n}){if(!c.existsSync(t))return["absent"];process.removeAllListeners("warning");let r=process.getBuiltinModule?.("node:sqlite");if(!r)return["unreada\
ble","ENOSYS"];function*f(o){let i=new o.DatabaseSync(t,{readOnly:!0});try{let u=i.prepare(e);for(let l of u.iterate()){let[a,d]=Object.values(l);yield[Number(a),
Buffer.from(String(d))]}}finally{i.close()}}try{return q(f(r),n)}catch(o){return["unreadable",o.message]}}function q(t,e){let n=[],s=0;for(let[r,f]of t){let o=Buffer.
concat([Buffer.from(`${r}	`),f,Buffer.of(j)]);if(n.push(o),s+=o.length,s>=e)break}return["file",Buffer.concat(n)]}function ct(t){switch(t.kind){case"scan":return["paths",E(z(t.root,t.word,t.skip))];case"walk":return["paths",E($(t.root,t.skip))];case"digests":return["paths",
E(Q(t.root,t.paths,new Map(t.staged)))];case"recent":return J(t);case"lines":return X(t);case"rows":return Z(t);case"stamps":return["file",V(t.root,t.paths)];case"\
files":return["file",H(t.root,t.paths,t.suffix,t.limit)];case"spans":return["file",_(t.path,t.spans)];case"cache":return Y(t.files),["settled"]}}0&&(module.exports={readBulk});
