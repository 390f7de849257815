"use strict";var M=Object.defineProperty;var q=Object.getOwnPropertyDescriptor;var tt=Object.getOwnPropertyNames;var et=Object.prototype.hasOwnProperty;var nt=(t,e)=>{for(var n in e)M(t,n,{get:e[n],enumerable:!0})},rt=(t,e,n,s)=>{if(e&&typeof e=="object"||typeof e=="function")for(let r of tt(e))!et.call(t,r)&&r!==
n&&M(t,r,{get:()=>e[r],enumerable:!(s=q(e,r))||s.enumerable});return t};var st=t=>rt(M({},"__esModule",{value:!0}),t);var ft={};nt(ft,{readBulk:()=>at});module.exports=st(ft);var f=require("node:fs");var S=require("node:path");function N(t){return t.replaceAll(S.sep,"/")}var W=".plankeep-tmp";function E(t){return t.map(e=>`${e}\0`).join("")}function A(t){let{code:e,syscall:n}=t;return n||/^E[A-Z]+$/.test(e??"")?e:void 0}function F(t,e){try{return e()}catch(n){
if(t.includes(A(n)??""))return;throw n}}function v(t){return F(["ENOENT","ENOTDIR"],t)}function x(t,e,n,s){let r=f.openSync(t,e,s);try{return n(r)}finally{f.closeSync(r)}}var R=1<<20,U=["EACCES","EPERM","ENOENT","ENOTDIR","ENAMETOOLONG","EINVAL","ELOOP"];function D(t){return f.readdirSync(t,{withFileTypes:!0}).sort((e,n)=>e.name<
n.name?-1:1)}function $(t,e,n=""){return(F(U,()=>D(`${t}/${n}`))??[]).flatMap(s=>{let r=n+s.name;return s.isDirectory()?e.includes(s.name)||e.includes(`/${r}`)?
[]:$(t,e,`${r}/`):s.isFile()?[r]:[]})}function C(t,e,n){let[s,r]=[Buffer.from(e),Buffer.allocUnsafe(R)],c=o=>x(`${t}/${o}`,"r",i=>it(i,s,r));return $(t,n).filter(
o=>F(U,()=>c(o)))}function it(t,e,n){for(let s=0;;s+=n.length-e.length){let r=n.subarray(0,f.readSync(t,n,0,n.length,s));if(s===0&&r.subarray(0,8e3).includes(0))
return!1;if(r.includes(e))return!0;if(r.length<n.length)return!1}}function z(t,e,n){let{createHash:s}=require("node:crypto"),r=Buffer.allocUnsafe(R),c=i=>i?.isFile()===
!1?"other":`file ${(i?.mode??0)&64}`,o=(i,l)=>{let u=f.lstatSync(i,{throwIfNoEntry:!l}),a=s("sha1").update(c(u));return l&&u?.isFile()!==!1?a.update(l).digest("\
hex"):(u?.isSymbolicLink()&&a.update(f.readlinkSync(i)),u?.isFile()&&x(i,"r",d=>{for(let m;(m=f.readSync(d,r))>0;)a.update(r.subarray(0,m))}),a.digest("hex"))};
return e.map(i=>F(U,()=>o(`${t}/${i}`,n.get(i)))??"-")}var I={throwIfNoEntry:!1},T=24;function k(t,e,n){t.setFloat64(e,n?n.size:-1,!0),t.setFloat64(e+8,n?n.mtimeMs:0,!0),t.setFloat64(e+16,n?n.ctimeMs:0,!0)}function Q(t){
return t.flatMap(e=>{let n=Buffer.allocUnsafe(4);return n.writeUInt32LE(e.length),[n,e]})}function G(t){return t.split("\0").slice(0,-1)}function K(t,e){let n=G(
e),s=t===N(process.cwd())?"":`${t}/`,r=new DataView(new ArrayBuffer(n.length*T));return n.forEach((c,o)=>{try{k(r,o*T,f.statSync(s+c,I))}catch(i){if(!A(i))throw i;
k(r,o*T,void 0)}}),Buffer.from(r.buffer)}function V(t,e,n,s){let r=[],c=new Map,o=l=>N(f.realpathSync(l)),i=(l,u)=>{let[a,d]=[`${t}/${l}`,new DataView(new ArrayBuffer(
T))],[m,h,B,g]=[a,"",Buffer.of(),[]];k(d,0,void 0);try{let p=f.lstatSync(a,I),w=p?.isSymbolicLink()?f.statSync(a,I):p;if(k(d,0,w),w?.isDirectory()&&u)g=D(a).map(
b=>b.name);else if(w?.isFile()&&w.size<=s){let b=S.posix.dirname(a);c.has(b)||c.set(b,o(b)),m=p===w?`${c.get(b)}/${S.posix.basename(a)}`:o(a),B=f.readFileSync(a)}else
w&&(h=w.isFile()?"EFBIG":"EISDIR")}catch(p){if(!A(p))throw p;h=A(p)==="ENOTDIR"?"":String(A(p))}let O=[l,m===a?"":m,h].map(p=>Buffer.from(p));r.push(new Uint8Array(
d.buffer),...Q([...O,B]));for(let p of g)p.endsWith(n)&&i(`${l}/${p}`,!1)};for(let l of G(e))i(l,!l.endsWith(n));return Buffer.concat(r)}function H(t,e){let n=f.
statSync(t,I);return n?.isFile()?x(t,"r",s=>{let r=([c,o])=>{let i=Buffer.allocUnsafe(Math.max(0,Math.min(o,n.size-c)));return i.subarray(0,i.length&&f.readSync(
s,i,0,i.length,c))};return Buffer.concat(Q(e.map(r)))}):Buffer.of()}function _(t){for(let[e,n]of t){let s=`${e}.${process.pid}${W}`;f.mkdirSync(S.dirname(e),{recursive:!0});
try{f.writeFileSync(s,n,{flag:"wx"}),f.renameSync(s,e)}catch(r){throw f.rmSync(s,{force:!0}),r}}}var L=4<<20,j=10,P;function Y({root:t,suffix:e}){let n=r=>f.readdirSync(`${t}/${r}`,{withFileTypes:!0}).flatMap(c=>{let o=r+c.name;if(c.isDirectory())return n(`${o}\
/`);let i=o.endsWith(e)?v(()=>f.statSync(`${t}/${o}`)):void 0;return i?.isFile()?[[Math.floor(i.mtimeMs),o]]:[]}),s=n("").sort(([r],[c])=>c-r);return["paths",E(
s.map(r=>r.join("	")))]}function J(t){return x(t.path,"r",e=>Z(ot(e,t),t.limit))}function*ot(t,e){P??=Buffer.allocUnsafe(L);let[n,...s]=e.words,r=n?new RegExp(n.
map(u=>u.replace(/\W/g,"\\$&")).join("|"),"g"):/[^\r\n]/g,c=u=>s.every(a=>a.some(d=>u.includes(d)))&&!(e.without&&u.includes(e.without)),o=Math.max(e.from-1,0),
i=!1,l=L>>6;for(let u=Math.min(e.to,f.fstatSync(t).size);u>o;){let a=Math.max(u-l,o),d=P.subarray(0,f.readSync(t,P,0,u-a,a)),m=a===0&&e.from===0?0:d.indexOf(j)+
1||d.length;if(m>=d.length){if(a===o)return;if(l<L){l*=4;continue}!i&&!n&&(yield[a,Buffer.alloc(0)]),i=!0,u=a;continue}let h=d.toString("latin1",0,i?d.lastIndexOf(
j)+1:d.length),B=[];for(r.lastIndex=m;r.test(h);){let g=h.lastIndexOf(`
`,r.lastIndex-1)+1,O=(h.indexOf(`
`,r.lastIndex)+1||h.length+1)-1;B.push([a+g,d.subarray(g,O)]),r.lastIndex=O}for(let g of B.reverse())c(g[1])&&(yield g);i=!1,u=a===o&&m>0?o:a+m}}function X({path:t,
sql:e,limit:n}){if(!f.existsSync(t))return["absent"];process.removeAllListeners("warning");let r=process.getBuiltinModule?.("node:sqlite");if(!r)return["unreada\
ble","ENOSYS"];function*c(o){let i=new o.DatabaseSync(t,{readOnly:!0});try{let l=i.prepare(e);for(let u of l.iterate()){let[a,d]=Object.values(u);yield[Number(a),
Buffer.from(String(d))]}}finally{i.close()}}try{return Z(c(r),n)}catch(o){return["unreadable",o.message]}}function Z(t,e){let n=[],s=0;for(let[r,c]of t){let o=Buffer.
concat([Buffer.from(`${r}	`),c,Buffer.of(j)]);if(n.push(o),s+=o.length,s>=e)break}return["file",Buffer.concat(n)]}function at(t){switch(t.kind){case"scan":return["paths",E(C(t.root,t.word,t.skip))];case"walk":return["paths",E($(t.root,t.skip))];case"digests":return["paths",
E(z(t.root,t.paths,new Map(t.staged)))];case"recent":return Y(t);case"lines":return J(t);case"rows":return X(t);case"stamps":return["file",K(t.root,t.paths)];case"\
files":return["file",V(t.root,t.paths,t.suffix,t.limit)];case"spans":return["file",H(t.path,t.spans)];case"cache":return _(t.files),["settled"]}}0&&(module.exports={readBulk});
