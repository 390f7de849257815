"use strict";var I=Object.defineProperty;var nt=Object.getOwnPropertyDescriptor;var rt=Object.getOwnPropertyNames;var st=Object.prototype.hasOwnProperty;var it=(t,e)=>{for(var n in e)I(t,n,{get:e[n],enumerable:!0})},ot=(t,e,n,s)=>{if(e&&typeof e=="object"||typeof e=="function")for(let r of rt(e))!st.call(t,r)&&r!==
n&&I(t,r,{get:()=>e[r],enumerable:!(s=nt(e,r))||s.enumerable});return t};var at=t=>ot(I({},"__esModule",{value:!0}),t);var ht={};it(ht,{readBulk:()=>pt});module.exports=at(ht);var o=require("node:fs");var b=require("node:path");function O(t){return t.replaceAll(b.sep,"/")}var C=".plankeep-tmp";function k(t){return O(process.platform==="linux"?o.realpathSync.native(t):o.realpathSync(t))}function W(){let t=new Map;return e=>{let n=e.slice(0,e.lastIndexOf(
"/")+1),s=t.get(n)??k(n).replace(/\/?$/,"/");return t.set(n,s),s+e.slice(n.length)}}var M=class t extends Error{isTrouble=!0;static[Symbol.hasInstance](e){return this===t?Object(e).isTrouble===!0:this.prototype.isPrototypeOf(Object(e))}},ct=512<<
20,ft="the files to read are over the limit of 512 MiB in all. Move the bulk of them out of the plans.";function j(t){if(t>ct)throw new M(ft)}function x(t){return t.
map(e=>`${e}\0`).join("")}function T(t){let{code:e,syscall:n}=t;return n||/^E[A-Z]+$/.test(e??"")?e:void 0}function E(t,e){try{return e()}catch(n){if(t.includes(
T(n)??""))return;throw n}}function _(t){return E(["ENOENT","ENOTDIR"],t)}function S(t,e,n,s){let r=o.openSync(t,e,s);try{return n(r)}finally{o.closeSync(r)}}function z(t,e){let n=`${t}.${process.pid}${C}`;try{o.writeFileSync(n,e,{flag:"\
wx"}),o.renameSync(n,t)}catch(s){throw o.rmSync(n,{force:!0}),s}}var Q=1<<20,lt=64,N=["EACCES","EPERM","ENOENT","ENOTDIR","ENAMETOOLONG","EINVAL","ELOOP"];function P(t){return o.readdirSync(t,{withFileTypes:!0}).sort((e,n)=>e.
name<n.name?-1:1)}function v(t,e,n=""){return(E(N,()=>P(`${t}/${n}`))??[]).flatMap(s=>{let r=n+s.name;return s.isDirectory()?e.includes(s.name)||e.includes(`/${r}`)?
[]:v(t,e,`${r}/`):s.isFile()?[r]:[]})}function V(t,e,n){let[s,r]=[Buffer.from(e),Buffer.allocUnsafe(Q)],l=i=>S(`${t}/${i}`,"r",c=>ut(c,s,r));return v(t,n).filter(
i=>E(N,()=>l(i)))}function ut(t,e,n){for(let s=0;;s+=n.length-e.length){let r=n.subarray(0,o.readSync(t,n,0,n.length,s));if(s===0&&r.subarray(0,8e3).includes(0))
return!1;if(r.includes(e))return!0;if(r.length<n.length)return!1}}function G({root:t,paths:e,staged:n,prefixes:s}){let{createHash:r}=require("node:crypto"),[l,i]=[
Buffer.allocUnsafe(Q),new Map(n)],c=(p,a)=>{let u=o.lstatSync(p,{throwIfNoEntry:!a}),f=u?.isFile()===!1?"other":(u?.mode??0)&lt?"executable":"file",h=r("sha1").
update(s[f]);return a&&u?.isFile()!==!1?h.update(a).digest("hex"):(u?.isSymbolicLink()&&h.update(o.readlinkSync(p)),u?.isFile()&&S(p,"r",g=>{for(let w;(w=o.readSync(
g,l))>0;)h.update(l.subarray(0,w))}),h.digest("hex"))};return e.map(p=>E(N,()=>c(`${t}/${p}`,i.get(p)))??"")}var A={throwIfNoEntry:!1},F=24;function D(t,e,n){t.setFloat64(e,n?n.size:-1,!0),t.setFloat64(e+8,n?n.mtimeMs:0,!0),t.setFloat64(e+16,n?n.ctimeMs:0,!0)}function H(t){
return t.split("\0").slice(0,-1)}function K(t,e){let n=H(new TextDecoder().decode(e)),s=t===O(process.cwd())?"":`${t}/`,r=new DataView(new ArrayBuffer(n.length*
F));return n.forEach((l,i)=>{try{D(r,i*F,o.statSync(s+l,A))}catch(c){if(!T(c))throw c;D(r,i*F,void 0)}}),Buffer.from(r.buffer)}function X(t,e,n,s){let[r,l]=[new B,
W()],i=(c,p)=>{let[a,u]=[`${t}/${c}`,r.length],[f,h]=[void 0,[]],g=(d,m)=>{r.length=u,r.putStamp(f);for(let $ of[c,d===a?"":d,m])r.putText($)},w=d=>{g(a,d),r.putText(
"")};try{let d=o.lstatSync(a,A);if(f=d?.isSymbolicLink()?o.statSync(a,A):d,f?.isFile()&&f.size<=s){g(d===f?l(a):k(a),"");let{size:m}=f;S(a,"r",$=>r.putSpan($,0,
m))}else f?.isDirectory()&&p?(h=P(a).map(m=>m.name),w("")):w(f?f.isFile()?"EFBIG":"EISDIR":"")}catch(d){let m=T(d);if(!m)throw d;w(m==="ENOTDIR"?"":m)}for(let d of h)
d.endsWith(n)&&i(`${c}/${d}`,!1)};for(let c of H(e))i(c,!c.endsWith(n));return r.written()}var B=class{bytes=Buffer.allocUnsafeSlow(1<<20);view=new DataView(this.
bytes.buffer);length=0;putStamp(e){this.reserve(F),D(this.view,this.length,e),this.length+=F}putText(e){this.reserve(4+3*e.length),this.endField(e?this.bytes.write(
e,this.length+4):0)}putSpan(e,n,s){this.reserve(4+s),this.endField(s&&o.readSync(e,this.bytes,this.length+4,s,n))}written(){return this.bytes.subarray(0,this.length)}endField(e){
this.view.setUint32(this.length,e,!0),this.length+=4+e}reserve(e){if(j(this.length+e),this.length+e<=this.bytes.length)return;let n=Buffer.allocUnsafeSlow(2*(this.
length+e));this.bytes.copy(n,0,0,this.length),[this.bytes,this.view]=[n,new DataView(n.buffer)]}};function J(t,e){let n=o.statSync(t,A);if(!n?.isFile())return Buffer.
of();let s=new B;return S(t,"r",r=>{for(let[l,i]of e)s.putSpan(r,l,Math.max(0,Math.min(i,n.size-l)))}),s.written()}function Y(t){for(let[e,n]of t)o.mkdirSync(b.
dirname(e),{recursive:!0}),z(e,n)}var U=4<<20,R=10,L;function Z({root:t,suffix:e}){let n=r=>o.readdirSync(`${t}/${r}`,{withFileTypes:!0}).flatMap(l=>{let i=r+l.name;if(l.isDirectory())return n(`${i}\
/`);let c=i.endsWith(e)?_(()=>o.statSync(`${t}/${i}`)):void 0;return c?.isFile()?[[Math.floor(c.mtimeMs),i]]:[]}),s=n("").sort(([r],[l])=>l-r);return["paths",x(
s.map(r=>r.join("	")))]}function q(t){return S(t.path,"r",e=>et(dt(e,t),t.limit))}function*dt(t,e){L??=Buffer.allocUnsafe(U);let[n,...s]=e.words,r=n?new RegExp(
n.map(a=>a.replace(/\W/g,"\\$&")).join("|"),"g"):/[^\r\n]/g,l=a=>s.every(u=>u.some(f=>a.includes(f)))&&!(e.without&&a.includes(e.without)),i=Math.max(e.from-1,0),
c=!1,p=U>>6;for(let a=Math.min(e.to,o.fstatSync(t).size);a>i;){let u=Math.max(a-p,i),f=L.subarray(0,o.readSync(t,L,0,a-u,u)),h=u===0&&e.from===0?0:f.indexOf(R)+
1||f.length;if(h>=f.length){if(u===i)return;if(p<U){p*=4;continue}!c&&!n&&(yield[u,Buffer.alloc(0)]),c=!0,a=u;continue}let g=f.toString("latin1",0,c?f.lastIndexOf(
R)+1:f.length),w=[];for(r.lastIndex=h;r.test(g);){let d=g.lastIndexOf(`
`,r.lastIndex-1)+1,m=(g.indexOf(`
`,r.lastIndex)+1||g.length+1)-1;w.push([u+d,f.subarray(d,m)]),r.lastIndex=m}for(let d of w.reverse())l(d[1])&&(yield d);c=!1,a=u===i&&h>0?i:u+h}}function tt({path:t,
sql:e,limit:n}){if(!o.existsSync(t))return["absent"];let r=process.getBuiltinModule?.("node:sqlite");if(!r)return["unreadable","ENOSYS"];function*l(i){let c=new i.
DatabaseSync(t,{readOnly:!0});try{let p=c.prepare(e);for(let a of p.iterate()){let[u,f]=Object.values(a);yield[Number(u),Buffer.from(String(f))]}}finally{c.close()}}
try{return et(l(r),n)}catch(i){return["unreadable",i.message]}}function et(t,e){let n=[],s=0;for(let[r,l]of t){let i=Buffer.concat([Buffer.from(`${r}	`),l,Buffer.
of(R)]);if(n.push(i),s+=i.length,s>=e)break}return["file",Buffer.concat(n)]}function pt(t){switch(t.kind){case"scan":return["paths",x(V(t.root,t.word,t.skip))];case"walk":return["paths",x(v(t.root,t.skip))];case"digests":return["paths",
x(G(t))];case"recent":return Z(t);case"lines":return q(t);case"rows":return tt(t);case"stamps":return["file",K(t.root,t.paths)];case"files":return["file",X(t.root,
t.paths,t.suffix,t.limit)];case"spans":return["file",J(t.path,t.spans)];case"cache":return Y(t.files),["settled"]}}0&&(module.exports={readBulk});
