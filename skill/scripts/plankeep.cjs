#!/usr/bin/env node
"use strict";var __defProp=Object.defineProperty;var __getOwnPropDesc=Object.getOwnPropertyDescriptor;var __getOwnPropNames=Object.getOwnPropertyNames;var __hasOwnProp=Object.prototype.hasOwnProperty;var __export=(target,all)=>{for(var name in all)__defProp(target,name,{get:all[name],enumerable:!0})},__copyProps=(to,from,except,desc)=>{if(from&&typeof from==
"object"||typeof from=="function")for(let key of __getOwnPropNames(from))!__hasOwnProp.call(to,key)&&key!==except&&__defProp(to,key,{get:()=>from[key],enumerable:!(desc=
__getOwnPropDesc(from,key))||desc.enumerable});return to};var __toCommonJS=mod=>__copyProps(__defProp({},"__esModule",{value:!0}),mod);var main_exports={};__export(main_exports,{call:()=>call,compress:()=>compress,runHook:()=>runHook,runIfMain:()=>runIfMain});module.exports=__toCommonJS(main_exports);var define_VALIDATION_HEAD_START_default={argv:["git","--no-optional-locks","-c","color.ui=never","-c","core.quotePath=false","grep","--no-color","--no-column",
"--no-full-name","--no-recurse-submodules","-zInF","--no-index","--exclude-standard","-e","DECISION","--",":!*/node_modules/*",":!plans/",":!dist/",":!build/","\
:!target/",":!vendor/",":!out/",":!node_modules/",":!*.png",":!*.jpg",":!*.jpeg",":!*.gif",":!*.webp",":!*.pdf",":!*.zip",":!*.gz",":!*.mp4",":!*.woff2",":!*.wa\
sm",":!*.json",":!*.jsonl",":!*.ipynb",":!*.csv"],cwd:"",env:[],input:"",timeoutMs:12e4};var node_fs_default=require("node:fs");var node_path_default=require("node:path");var Answer=class _Answer{static __wrap(ptr){let obj=Object.create(_Answer.prototype);return obj.__wbg_ptr=ptr,AnswerFinalization.register(obj,obj.__wbg_ptr,obj),
obj}__destroy_into_raw(){let ptr=this.__wbg_ptr;return this.__wbg_ptr=0,AnswerFinalization.unregister(this),ptr}free(){let ptr=this.__destroy_into_raw();wasm.__wbg_answer_free(
ptr,0)}static absent(){let ret=wasm.answer_absent();return _Answer.__wrap(ret)}static checked(code,timed_out,tail,saw){let val2=+(isLikeNone(code)?Number.MAX_SAFE_INTEGER:
code>>0),val3=+timed_out,val4=+saw,ptr0=passArray8ToWasm0(tail,wasm.__wbindgen_malloc),len0=WASM_VECTOR_LEN,ret=wasm.answer_checked(val2,val3,ptr0,len0,val4);return _Answer.
__wrap(ret)}static dir(entries,real){let ptr0,len0,ptr1,len1;try{ptr0=passStringToWasm0(entries,wasm.__wbindgen_malloc,wasm.__wbindgen_realloc),len0=WASM_VECTOR_LEN,
ptr1=isLikeNone(real)?0:passStringToWasm0(real,wasm.__wbindgen_malloc,wasm.__wbindgen_realloc),len1=WASM_VECTOR_LEN}catch(e){throw ptr1&&wasm.__wbindgen_free(ptr1,
len1*1,1),ptr0&&wasm.__wbindgen_free(ptr0,len0*1,1),e}let ret=wasm.answer_dir(ptr0,len0,ptr1,len1);return _Answer.__wrap(ret)}static exited(code,timed_out,stdout,stderr){
let val3=+(isLikeNone(code)?Number.MAX_SAFE_INTEGER:code>>0),val4=+timed_out,ptr0,len0,ptr1,len1;try{ptr0=passArray8ToWasm0(stdout,wasm.__wbindgen_malloc),len0=
WASM_VECTOR_LEN,ptr1=passArray8ToWasm0(stderr,wasm.__wbindgen_malloc),len1=WASM_VECTOR_LEN}catch(e){throw ptr1&&wasm.__wbindgen_free(ptr1,len1*1,1),ptr0&&wasm.__wbindgen_free(
ptr0,len0*1,1),e}let ret=wasm.answer_exited(val3,val4,ptr0,len0,ptr1,len1);return _Answer.__wrap(ret)}static file(bytes,real){let ptr0,len0,ptr1,len1;try{ptr0=passArray8ToWasm0(
bytes,wasm.__wbindgen_malloc),len0=WASM_VECTOR_LEN,ptr1=isLikeNone(real)?0:passStringToWasm0(real,wasm.__wbindgen_malloc,wasm.__wbindgen_realloc),len1=WASM_VECTOR_LEN}catch(e){
throw ptr1&&wasm.__wbindgen_free(ptr1,len1*1,1),ptr0&&wasm.__wbindgen_free(ptr0,len0*1,1),e}let ret=wasm.answer_file(ptr0,len0,ptr1,len1);return _Answer.__wrap(
ret)}static paths(paths){let ptr0=passStringToWasm0(paths,wasm.__wbindgen_malloc,wasm.__wbindgen_realloc),len0=WASM_VECTOR_LEN,ret=wasm.answer_paths(ptr0,len0);
return _Answer.__wrap(ret)}static running(){let ret=wasm.answer_running();return _Answer.__wrap(ret)}static settled(){let ret=wasm.answer_settled();return _Answer.
__wrap(ret)}static stat(kind,real){let ptr0,len0,ptr1,len1;try{ptr0=passStringToWasm0(kind,wasm.__wbindgen_malloc,wasm.__wbindgen_realloc),len0=WASM_VECTOR_LEN,
ptr1=isLikeNone(real)?0:passStringToWasm0(real,wasm.__wbindgen_malloc,wasm.__wbindgen_realloc),len1=WASM_VECTOR_LEN}catch(e){throw ptr1&&wasm.__wbindgen_free(ptr1,
len1*1,1),ptr0&&wasm.__wbindgen_free(ptr0,len0*1,1),e}let ret=wasm.answer_stat(ptr0,len0,ptr1,len1);return _Answer.__wrap(ret)}static text(text){let ptr0=passStringToWasm0(
text,wasm.__wbindgen_malloc,wasm.__wbindgen_realloc),len0=WASM_VECTOR_LEN,ret=wasm.answer_text(ptr0,len0);return _Answer.__wrap(ret)}static tooLarge(){let ret=wasm.
answer_tooLarge();return _Answer.__wrap(ret)}static unreadable(code){let ptr0=passStringToWasm0(code,wasm.__wbindgen_malloc,wasm.__wbindgen_realloc),len0=WASM_VECTOR_LEN,
ret=wasm.answer_unreadable(ptr0,len0);return _Answer.__wrap(ret)}};Symbol.dispose&&(Answer.prototype[Symbol.dispose]=Answer.prototype.free);var Session=class _Session{__destroy_into_raw(){
let ptr=this.__wbg_ptr;return this.__wbg_ptr=0,SessionFinalization.unregister(this),ptr}free(){let ptr=this.__destroy_into_raw();wasm.__wbg_session_free(ptr,0)}addFile(path,bytes){
let ptr0,len0,ptr1,len1;try{ptr0=passStringToWasm0(path,wasm.__wbindgen_malloc,wasm.__wbindgen_realloc),len0=WASM_VECTOR_LEN,ptr1=passArray8ToWasm0(bytes,wasm.__wbindgen_malloc),
len1=WASM_VECTOR_LEN}catch(e){throw ptr1&&wasm.__wbindgen_free(ptr1,len1*1,1),ptr0&&wasm.__wbindgen_free(ptr0,len0*1,1),e}wasm.session_addFile(this.__wbg_ptr,ptr0,
len0,ptr1,len1)}answerFrom(position,other){let val2=+position;_assertClass(other,_Session);var ptr0=other.__destroy_into_raw();wasm.session_answerFrom(this.__wbg_ptr,
val2,ptr0)}answer(position,answer){let val2=+position;_assertClass(answer,Answer);var ptr0=answer.__destroy_into_raw();wasm.session_answer(this.__wbg_ptr,val2,ptr0)}complete(){
wasm.session_complete(this.__wbg_ptr)}forget(){wasm.session_forget(this.__wbg_ptr)}giveInput(input){_assertClass(input,Answer);var ptr0=input.__destroy_into_raw();
wasm.session_giveInput(this.__wbg_ptr,ptr0)}constructor(program,args,cwd,invocation,windows,seed,now){let val5=+windows,val6=+(isLikeNone(seed)?0:seed),val7=+(isLikeNone(
now)?0:now),ptr0,len0,ptr1,len1,ptr2,len2,ptr3,len3;try{ptr0=passStringToWasm0(program,wasm.__wbindgen_malloc,wasm.__wbindgen_realloc),len0=WASM_VECTOR_LEN,ptr1=
passStringToWasm0(args,wasm.__wbindgen_malloc,wasm.__wbindgen_realloc),len1=WASM_VECTOR_LEN,ptr2=passStringToWasm0(cwd,wasm.__wbindgen_malloc,wasm.__wbindgen_realloc),
len2=WASM_VECTOR_LEN,ptr3=passStringToWasm0(invocation,wasm.__wbindgen_malloc,wasm.__wbindgen_realloc),len3=WASM_VECTOR_LEN}catch(e){throw ptr3&&wasm.__wbindgen_free(
ptr3,len3*1,1),ptr2&&wasm.__wbindgen_free(ptr2,len2*1,1),ptr1&&wasm.__wbindgen_free(ptr1,len1*1,1),ptr0&&wasm.__wbindgen_free(ptr0,len0*1,1),e}let ret=wasm.session_new(
ptr0,len0,ptr1,len1,ptr2,len2,ptr3,len3,val5,!isLikeNone(seed),val6,!isLikeNone(now),val7);return this.__wbg_ptr=ret,SessionFinalization.register(this,this.__wbg_ptr,
this),this}resume(resume,result,now){let val3=+now,ptr0,len0,ptr1;try{ptr0=passStringToWasm0(resume,wasm.__wbindgen_malloc,wasm.__wbindgen_realloc),len0=WASM_VECTOR_LEN,
_assertClass(result,Answer),ptr1=result.__destroy_into_raw()}catch(e){throw ptr1&&wasm.__wbg_answer_free(ptr1,1),ptr0&&wasm.__wbindgen_free(ptr0,len0*1,1),e}wasm.
session_resume(this.__wbg_ptr,ptr0,len0,ptr1,val3)}run(){return wasm.session_run(this.__wbg_ptr)}};Symbol.dispose&&(Session.prototype[Symbol.dispose]=Session.prototype.
free);function __wbg_get_imports(){return{__proto__:null,"./plankeep_bg.js":{__proto__:null,__wbg_Error_02b8ce375795f720:function(arg0,arg1){return Error(getStringFromWasm0(
arg0,arg1))},__wbg___wbindgen_throw_5fdf39e2e70b75b3:function(arg0,arg1){throw new Error(getStringFromWasm0(arg0,arg1))},__wbg_error_757e9472f8410341:function(arg0,arg1){
let deferred0_0,deferred0_1;try{deferred0_0=arg0,deferred0_1=arg1,console.error(getStringFromWasm0(arg0,arg1))}finally{wasm.__wbindgen_free(deferred0_0,deferred0_1,
1)}},__wbg_from_f741e2e8467abdf2:function(arg0){return Array.from(arg0)},__wbg_getRandomValues_2dd18d196cda08aa:function(){return handleError(function(arg0,arg1){
globalThis.crypto.getRandomValues(getArrayU8FromWasm0(arg0,arg1))},arguments)},__wbg_new_5171a2fe04949f0c:function(arg0){return new Uint8Array(arg0)},__wbg_new_5c129466051b228f:function(){
return new Object},__wbg_new_60348465cee0d6ac:function(){return new Array},__wbg_new_bb74001155cb8ca8:function(){return new Error},__wbg_now_a59dd7a18b7754ac:function(){
return Date.now()},__wbg_set_8d34fee8070a4c9f:function(arg0,arg1,arg2){arg0[arg1>>>0]=arg2},__wbg_set_e4b9a833d288759a:function(arg0,arg1,arg2){arg0[arg1]=arg2},
__wbg_stack_575c4e0918581b9c:function(arg0,arg1){let ret=arg1.stack,ptr1=passStringToWasm0(ret,wasm.__wbindgen_malloc,wasm.__wbindgen_realloc),len1=WASM_VECTOR_LEN;
getDataViewMemory0().setInt32((arg0>>>0)+4,len1,!0),getDataViewMemory0().setInt32((arg0>>>0)+0,ptr1,!0)},__wbindgen_generic_0000000000000001:function(arg0){return arg0},
__wbindgen_generic_0000000000000002:function(arg0,arg1){return getArrayU8FromWasm0(arg0,arg1)},__wbindgen_generic_0000000000000003:function(arg0,arg1){return getStringFromWasm0(
arg0,arg1)},__wbindgen_generic_0000000000000004:function(arg0){return BigInt.asUintN(64,arg0)},__wbindgen_init_externref_table:function(){let table=wasm.__wbindgen_externrefs;
table.set(0,void 0),table.set(1024,void 0),table.set(1025,null),table.set(1026,!0),table.set(1027,!1)}}}}var AnswerFinalization={register:()=>{},unregister:()=>{}},
SessionFinalization={register:()=>{},unregister:()=>{}};function addToExternrefTable0(obj){let idx=wasm.__externref_table_alloc();return wasm.__wbindgen_externrefs.
set(idx,obj),idx}function _assertClass(instance,klass){if(!(instance instanceof klass))throw new Error(`expected instance of ${klass.name}`)}function getArrayU8FromWasm0(ptr,len){
return ptr=ptr>>>0,getUint8ArrayMemory0().subarray(ptr/1,ptr/1+len)}var cachedDataViewMemory0=null;function getDataViewMemory0(){return(cachedDataViewMemory0===
null||cachedDataViewMemory0.buffer.detached===!0||cachedDataViewMemory0.buffer.detached===void 0&&cachedDataViewMemory0.buffer!==wasm.memory.buffer)&&(cachedDataViewMemory0=
new DataView(wasm.memory.buffer)),cachedDataViewMemory0}function getStringFromWasm0(ptr,len){if(ptr=ptr>>>0,len<=12){let mem=getUint8ArrayMemory0(),end=ptr+len,
str="",i=ptr;for(;i+4<=end;i+=4){let a=mem[i],b=mem[i+1],c=mem[i+2],d=mem[i+3];if((a|b|c|d)>127)break;str+=String.fromCharCode(a,b,c,d)}for(;i<end&&!(mem[i]>127);i++)
str+=String.fromCharCode(mem[i]);if(i===end)return str}return decodeText(getUint8ArrayMemory0().subarray(ptr,ptr+len))}var cachedUint8ArrayMemory0=null;function getUint8ArrayMemory0(){
return(cachedUint8ArrayMemory0===null||cachedUint8ArrayMemory0.byteLength===0)&&(cachedUint8ArrayMemory0=new Uint8Array(wasm.memory.buffer)),cachedUint8ArrayMemory0}
function handleError(f,args){try{return f.apply(this,args)}catch(e){let idx=addToExternrefTable0(e);return wasm.__wbindgen_exn_store(idx),null}}function isLikeNone(x){
return x==null}function passArray8ToWasm0(arg,malloc){let ptr=malloc(arg.length*1,1)>>>0;return getUint8ArrayMemory0().set(arg,ptr/1),WASM_VECTOR_LEN=arg.length,
ptr}function passStringToWasm0(arg,malloc,realloc){if(realloc===void 0){let buf=cachedTextEncoder.encode(arg),ptr2=malloc(buf.length,1)>>>0;return getUint8ArrayMemory0().
subarray(ptr2,ptr2+buf.length).set(buf),WASM_VECTOR_LEN=buf.length,ptr2}let len=arg.length,ptr=malloc(len,1)>>>0,mem=getUint8ArrayMemory0(),offset=0;for(;offset<
len;offset++){let code=arg.charCodeAt(offset);if(code>127)break;mem[ptr+offset]=code}if(offset!==len){offset!==0&&(arg=arg.slice(offset)),ptr=realloc(ptr,len,len=
offset+arg.length*3,1)>>>0;let view=getUint8ArrayMemory0().subarray(ptr+offset,ptr+len),ret=cachedTextEncoder.encodeInto(arg,view);offset+=ret.written,ptr=realloc(
ptr,len,offset,1)>>>0}return WASM_VECTOR_LEN=offset,ptr}var cachedTextDecoder=new TextDecoder("utf-8",{ignoreBOM:!0});cachedTextDecoder.decode();var MAX_SAFARI_DECODE_BYTES=2146435072,
numBytesDecoded=0;function decodeText(bytes){return numBytesDecoded+=bytes.length,numBytesDecoded>=MAX_SAFARI_DECODE_BYTES&&(cachedTextDecoder=new TextDecoder("\
utf-8",{ignoreBOM:!0}),cachedTextDecoder.decode(),numBytesDecoded=bytes.length),cachedTextDecoder.decode(bytes)}var cachedTextEncoder=new TextEncoder;"encodeInt\
o"in cachedTextEncoder||(cachedTextEncoder.encodeInto=function(arg,view){let buf=cachedTextEncoder.encode(arg);return view.set(buf),{read:arg.length,written:buf.
length}});var WASM_VECTOR_LEN=0,wasmModule,wasmInstance,wasm;function __wbg_finalize_init(instance,module2){return wasmInstance=instance,wasm=instance.exports,wasmModule=
module2,cachedDataViewMemory0=null,cachedUint8ArrayMemory0=null,wasm.__wbindgen_start(),wasm}function initSync(module2){if(wasm!==void 0)return wasm;module2!==void 0&&(Object.getPrototypeOf(module2)===Object.prototype?{module:module2}=module2:console.warn(
"using deprecated parameters for `initSync()`; pass a single object instead"));let imports=__wbg_get_imports();module2 instanceof WebAssembly.Module||(module2=new WebAssembly.
Module(module2));let instance=new WebAssembly.Instance(module2,imports);return __wbg_finalize_init(instance,module2)}function corePath(native){return native.replaceAll(node_path_default.sep,"/")}function shown(file){return corePath(node_path_default.relative(process.cwd(),file))||
"."}var LOCK=".lock",JOURNAL=".journal",TEMP_SUFFIX=".plankeep-tmp";function isHousekeeping(name){return name===JOURNAL||name===LOCK||name.startsWith(`${LOCK}.`)||
name.endsWith(TEMP_SUFFIX)}function toWasm([kind,...values]){return Answer[kind](...values)}function joined(list2){return list2.map(text=>`${text}\0`).join("")}function moduleOf(program,args){
return program==="validate-plan"&&args.includes("--pre-step")?"gate":program==="hook"?"hook":["plankeep","library","page","scar-scan"].includes(program)?"planke\
ep":"drop-in"}var loaded=!1;function startSession(program,args,cwd=process.cwd()){loaded||(initSync({module:node_fs_default.readFileSync(`${__dirname}/${moduleOf(
program,args)}.wasm`)}),loaded=!0);let invocation=joined(["node",corePath(__filename)]);return new Session(program,joined(args),corePath(cwd),invocation,process.
platform==="win32",Math.random())}var Trouble=class extends Error{};function codeOf(error){let{code,syscall}=error;return syscall||/^E[A-Z]+$/.test(code??"")?code:void 0}function unless(codes,action){
try{return action()}catch(error){if(codes.includes(codeOf(error)??""))return;throw error}}function ifPresent(action){return unless(["ENOENT","ENOTDIR"],action)}
function writing(file,action){try{return action()}catch(error){let code=codeOf(error);if(!code)throw error;let fix=code==="ENOSPC"||code==="EDQUOT"?"Free some s\
pace":"Check its permissions and its folder's";throw new Trouble(`cannot write ${shown(file)} (${code}). ${fix}, then run the command again.`)}}function sleep(milliseconds){
Atomics.wait(new Int32Array(new SharedArrayBuffer(4)),0,0,milliseconds)}function withFile(file,flags,use,mode){let fd=node_fs_default.openSync(file,flags,mode);
try{return use(fd)}finally{node_fs_default.closeSync(fd)}}function writeAll(fd,bytes){for(let done=0;done<bytes.length;){let written=unless(["EAGAIN"],()=>node_fs_default.
writeSync(fd,bytes,done));written===void 0&&sleep(1),done+=written??0}}function isWritable(file){return unless(["EACCES","EPERM"],()=>node_fs_default.accessSync(
file,node_fs_default.constants.W_OK)??!0)??!1}var SIDE_BY_SIDE=6,running=new Set,reads=new Map;function startRead(request){let key=JSON.stringify(request),known=reads.get(key);if(known)return known;let ahead=[
...reads.values()].at(-SIDE_BY_SIDE),result=ahead?ahead.then(()=>runProcess(request)):runProcess(request);return reads.set(key,result),result}function forgetReads(){
reads.clear()}function runProcess(request){let{spawn}=require("node:child_process"),[program="",...args]=request.argv;return new Promise(resolve=>{let failed=error=>resolve(
codeOf(error)==="ENOENT"?["absent"]:["unreadable",String(codeOf(error))]),env=request.env.length>0?{...process.env,...Object.fromEntries(request.env)}:void 0,child;
try{child=spawn(program,args,{cwd:request.cwd,env,stdio:[request.input?"pipe":"ignore","pipe","pipe"],windowsHide:!0})}catch(error){return failed(error)}running.
add(child);let stdout=[],stderr=[];child.stdout?.on("data",chunk=>stdout.push(chunk)),child.stderr?.on("data",chunk=>stderr.push(chunk)),child.stdin?.on("error",
()=>{}).end(request.input);let timedOut=!1,timer=setTimeout(()=>{timedOut=!0,stop(child)},request.timeoutMs);child.on("error",failed).on("close",code=>{clearTimeout(
timer),running.delete(child),resolve(["exited",code,timedOut,Buffer.concat(stdout),Buffer.concat(stderr)])})})}function stop(child){child.kill("SIGKILL"),child.
stdout?.destroy(),child.stderr?.destroy()}function stopProcesses(){running.forEach(stop)}var queue=Promise.resolve();function call(program,args,{cwd,input}){let turn=queue.then(async()=>{let session;try{return session=startSession(program,args,cwd),
session.giveInput(toWasm(["file",Buffer.from(input)])),await drive(session,act)}catch(error){let[kind,hint]=error instanceof Trouble?["system","The message says\
 how to go on."]:["bug","Please report it."],message=error instanceof Error?error.message:String(error);return{stdout:JSON.stringify({ok:!1,error:{kind,message,
hint}}),stderr:"",code:1}}finally{stopProcesses(),forgetReads(),session?.free()}});return queue=turn.catch(()=>{}),turn}function act(action){if(action.kind==="s\
erve"||action.kind==="turn")throw new Trouble("the library cannot serve the viewer or run agents. Start the command as a process.");return perform(action)}async function perform(action){if(action.kind==="turn"){let{takeTurn,isTrouble}=require(`${__dirname}/run.cjs`);return takeTurn(action,perform).catch(error=>{throw isTrouble(
error)?new Trouble(error.message):error})}if(action.kind==="agent")throw new Error("an agent runs only in a turn");if(action.kind!=="run")try{return action.kind===
"check"?await require(`${__dirname}/check.cjs`).runCheck(action):await require(`${__dirname}/view.cjs`).view(action,call)}catch(error){let code=codeOf(error);if(!code)
throw error;return["unreadable",code]}let answer=["absent"];for(let request of action.processes)if(answer=await runProcess(request),answer[0]!=="exited"||answer[1]!==
0)break;return answer}var TIERING_BUDGET=1e8;function headStart(program,args,start){let validates=program==="validate-plan"?args.length===0:program==="plankeep"&&args[0]==="validate";
validates&&start({...define_VALIDATION_HEAD_START_default,cwd:corePath(process.cwd())});let startsGit=validates||program==="blast-radius";(startsGit||program===
"plankeep"&&(args[0]==="recall"||args[0]==="new"))&&(startsGit&&require("node:child_process"),require("node:v8").setFlagsFromString(`--wasm-tiering-budget=${TIERING_BUDGET}`))}var DEFAULT_WAIT_MS=1e4,STALE_MS=3e4,GRACE_MS=2e3,REFRESH_MS=250,LockLost=class extends Error{},LockBusy=class extends Trouble{},Lock=class{constructor(dir,waitMs=Number(
process.env.PLANKEEP_LOCK_WAIT_MS??DEFAULT_WAIT_MS)){this.dir=dir;this.file=node_path_default.join(dir,LOCK),this.claim=claimName(this.file,process.pid);let deadline=Date.
now()+waitMs;this.madeDir=writing(dir,()=>node_fs_default.mkdirSync(dir,{recursive:!0}));try{for(;!writing(this.file,()=>this.take()||this.breakIfStale()&&this.
take());){if(!(Date.now()<deadline))throw new LockBusy(this.busyMessage());sleep(2+Math.random()*20)}writing(this.file,()=>this.sweep())}catch(error){throw this.
release(),error}}dir;file;claim;identity;refreshed=0;madeDir;confirm(){if(!this.isOurs())throw new LockLost;Date.now()-this.refreshed>REFRESH_MS&&(this.refreshed=
Date.now(),node_fs_default.utimesSync(this.file,new Date,new Date))}release(){let steps=[()=>node_fs_default.unlinkSync(this.claim),()=>this.isOurs()&&node_fs_default.
unlinkSync(this.file)];this.madeDir&&steps.push(()=>node_fs_default.rmdirSync(this.dir));for(let step of steps)try{step()}catch{}}isOurs(){return this.identity!==
void 0&&statOf(this.file)?.ino===this.identity&&holderOf(this.file)===String(process.pid)}take(){if(statOf(this.file))return!1;node_fs_default.mkdirSync(this.dir,
{recursive:!0}),node_fs_default.writeFileSync(this.claim,String(process.pid));let linked=()=>(node_fs_default.linkSync(this.claim,this.file),!0),created=()=>(node_fs_default.
writeFileSync(this.file,String(process.pid),{flag:"wx"}),!0),noHardLinks=["EPERM","ENOTSUP","ENOSYS","EISDIR"];return unless(["EEXIST","ENOENT"],()=>unless(noHardLinks,
linked)??created())?(this.identity=statOf(this.file)?.ino,this.refreshed=Date.now(),!0):!1}breakIfStale(){if(!isStale(this.file))return!1;let turn=`${this.file}\
.breaking`;if(!unless(["EEXIST"],()=>(node_fs_default.writeFileSync(turn,"",{flag:"wx"}),!0)))return isOlderThan(turn,GRACE_MS)&&node_fs_default.rmSync(turn,{force:!0}),
!1;try{let judged=statOf(this.file),isSame=()=>statOf(this.file)?.ino===judged?.ino&&statOf(this.file)?.mtimeNs===judged?.mtimeNs;isStale(this.file)&&isSame()&&
node_fs_default.rmSync(this.file,{force:!0})}finally{node_fs_default.rmSync(turn,{force:!0})}return!0}sweep(){for(let name of node_fs_default.readdirSync(this.dir).
filter(entry=>entry.startsWith(`${LOCK}.`))){let file=node_path_default.join(this.dir,name),pid=Number(name.split(".").pop());(file===claimName(this.file,pid)&&
!isAlive(pid)||isOlderThan(file,STALE_MS))&&node_fs_default.rmSync(file,{force:!0})}}busyMessage(){return`${`another command is in progress (pid ${holderOf(this.
file)||"unknown"})`}. Run this one again when it ends, or delete ${shown(this.file)} if none is running.`}};function holderOf(file){return unless(["ENOENT","ENO\
TDIR","EACCES"],()=>node_fs_default.readFileSync(file,"latin1"))?.trim()??""}function isStale(file){let stats=node_fs_default.existsSync(file)&&statOf(file);if(!stats)
return!1;if(!stats.isFile())return!0;let holder=holderOf(file),age=Math.abs(Date.now()-Number(stats.mtimeMs));return holder===""?age>GRACE_MS:!/^[1-9]\d*$/.test(
holder)||age>STALE_MS?!0:Number(holder)!==process.pid&&isAlive(Number(holder))?!1:!(stats.nlink>1&&statOf(claimName(file,holder))?.ino!==stats.ino)||age>GRACE_MS}
function statOf(file){return node_fs_default.lstatSync(file,{bigint:!0,throwIfNoEntry:!1})}function isOlderThan(file,milliseconds){return Date.now()-Number(statOf(
file)?.mtimeMs??Date.now())>milliseconds}function claimName(lock,pid){let namespace=unless(["ENOENT","EACCES","EINVAL"],()=>node_fs_default.readlinkSync("/proc/\
self/ns/pid"));return`${lock}.${namespace?.replace(/\D/g,"")??0}.${pid}`}function isAlive(pid){try{return process.kill(pid,0)}catch(error){return error.code==="\
EPERM"}}var NOTHING=new Uint8Array;function stepsFor(changes){let steps=[],known=new Set,add=(kind,file,fields2={})=>{let other=node_path_default.join(node_path_default.
dirname(file),`.${process.pid}-${steps.length}${TEMP_SUFFIX}`);steps.push({kind,path:file,other,detail:0,before:NOTHING,after:NOTHING,...fields2})},needDir=dir=>{
known.has(dir)||(known.add(dir),!node_fs_default.existsSync(dir)&&(needDir(node_path_default.dirname(dir)),add("dir",dir)))};for(let change of changes)writing(change.
path,()=>{if(change.kind==="makeDir")return needDir(change.path);if(change.kind==="move")return needDir(node_path_default.dirname(change.to)),add("move",change.
path,{other:change.to});let stats=node_fs_default.statSync(change.path,{throwIfNoEntry:!1});if(change.kind==="remove")return add("remove",change.path,{before:node_fs_default.
readFileSync(change.path),detail:stats?.mode??438});if(!stats)return needDir(node_path_default.dirname(change.path)),add("create",change.path,{after:change.bytes});
let file=node_fs_default.realpathSync(change.path);if(change.kind==="append"&&isWritable(file))return add("append",file,{after:change.bytes,detail:stats.size});
let before=node_fs_default.readFileSync(file),after=change.kind==="append"?Buffer.concat([before,change.bytes]):change.bytes;add(stats.nlink>1?"overwrite":"repl\
ace",file,{before,after,detail:stats.mode})});return steps}function prepare(step){step.kind==="dir"?node_fs_default.mkdirSync(step.path):step.kind==="create"?writeTemp(
step,step.after):step.kind==="replace"?writeTemp(step,step.after,node_fs_default.statSync(step.path)):step.kind==="overwrite"&&node_fs_default.accessSync(step.path,
node_fs_default.constants.W_OK)}function isCurrent(step){return step.kind==="dir"||step.kind==="move"?!0:step.kind==="create"?!node_fs_default.existsSync(step.path):
step.kind==="append"?node_fs_default.statSync(step.path,{throwIfNoEntry:!1})?.size===step.detail:ifPresent(()=>node_fs_default.readFileSync(step.path))?.equals(
step.before)??!1}function discard(step){step.kind==="dir"?undo(step):step.kind!=="move"&&node_fs_default.rmSync(step.other,{force:!0})}function perform2(step){step.
kind==="create"||step.kind==="replace"?rename(step.other,step.path):step.kind==="overwrite"?overwrite(step.path,step.after):step.kind==="append"?withFile(step.path,
"a",fd=>writeDurably(fd,step.after)):step.kind==="remove"?node_fs_default.unlinkSync(step.path):step.kind==="move"&&rename(step.path,step.other)}function undo(step){
if(step.kind==="dir")return void unless(["ENOENT","ENOTEMPTY","EEXIST"],()=>node_fs_default.rmdirSync(step.path));if(step.kind==="move"){!node_fs_default.existsSync(
step.path)&&node_fs_default.existsSync(step.other)&&rename(step.other,step.path);return}node_fs_default.existsSync(step.other)&&node_fs_default.unlinkSync(step.
other);let now=ifPresent(()=>node_fs_default.readFileSync(step.path));if(!(step.kind==="create"?!now:step.kind!=="append"&&now?.equals(step.before)))if(step.kind===
"create"&&now?.equals(step.after))node_fs_default.unlinkSync(step.path);else if(step.kind==="append"&&now&&now.length>=step.detail&&begins(step.after,now.subarray(
step.detail)))now.length>step.detail&&node_fs_default.truncateSync(step.path,step.detail);else if(step.kind==="overwrite"&&now&&isPartlyWritten(now,step))overwrite(
step.path,step.before);else if(step.kind==="remove"?!now:step.kind==="replace"&&now?.equals(step.after))writeTemp(step,step.before,now?node_fs_default.statSync(
step.path):void 0),rename(step.other,step.path);else throw new Trouble(`${shown(step.path)} was changed after a command was interrupted in writing it.`)}function begins(whole,start){
return start.equals(whole.subarray(0,start.length))}function isPartlyWritten(now,step){return!(now.length<Math.min(step.before.length,step.after.length))&&now.every(
(byte,at)=>byte===step.after[at]||byte===step.before[at])}function writeDurably(fd,bytes){writeAll(fd,bytes),node_fs_default.fsyncSync(fd)}function writeTemp(step,bytes,like){
let fill=fd=>{like&&unless(["EPERM","EINVAL","ENOTSUP"],()=>node_fs_default.fchownSync(fd,like.uid,like.gid)),step.detail&&unless(["EPERM","ENOTSUP"],()=>node_fs_default.
fchmodSync(fd,step.detail)),writeDurably(fd,bytes)};withFile(step.other,"wx",fill)}function overwrite(file,bytes){withFile(file,"r+",fd=>{writeAll(fd,bytes),node_fs_default.
ftruncateSync(fd,bytes.length),node_fs_default.fsyncSync(fd)})}function rename(from,to){for(let tries=process.platform==="win32"?20:0;tries>0;tries--){if(unless(
["EPERM","EBUSY","EACCES"],()=>node_fs_default.renameSync(from,to)??!0))return;sleep(50)}node_fs_default.renameSync(from,to)}function isPending(dir){return node_fs_default.existsSync(node_path_default.join(dir,JOURNAL))}function commit(lock,changes){let journal=node_path_default.join(
lock.dir,JOURNAL),steps=stepsFor(changes);try{if(lock.confirm(),writing(journal,()=>record(journal,steps)),forEachStep(lock,steps,prepare),!steps.every(step=>writing(
step.path,()=>isCurrent(step))))return takeBack(lock,steps,discard),!1;forEachStep(lock,steps,perform2);for(let dir of new Set(steps.map(step=>node_path_default.
dirname(step.path))))writing(dir,()=>syncDir(dir));lock.confirm(),writing(journal,()=>node_fs_default.unlinkSync(journal))}catch(error){if(error instanceof LockLost)
throw error;try{takeBack(lock,steps)}catch{}throw error}return unless(["ENOSPC","EIO"],()=>syncDir(lock.dir)),!0}function forEachStep(lock,steps,action){for(let step of steps)
lock.confirm(),writing(step.path,()=>action(step))}function recover(lock){let journal=node_path_default.join(lock.dir,JOURNAL);if(isPending(lock.dir))try{let steps=writing(
journal,()=>withFile(journal,"r",fd=>load(journal,fd)));takeBack(lock,steps)}catch(error){throw error instanceof Trouble?new Trouble(`${error.message} To keep t\
he files as they are now, delete ${shown(journal)}.`):error}}function takeBack(lock,steps,how=undo){forEachStep(lock,[...steps].reverse(),how);let journal=node_path_default.
join(lock.dir,JOURNAL);writing(journal,()=>node_fs_default.rmSync(journal,{force:!0}))}function originOf(journal,fd){return`${node_fs_default.statSync(node_path_default.
dirname(journal),{bigint:!0}).ino}/${node_fs_default.fstatSync(fd,{bigint:!0}).ino}`}function record(journal,steps){let relative=file=>node_path_default.relative(
node_path_default.dirname(journal),file);withFile(journal,"wx",fd=>{let header={origin:originOf(journal,fd),steps:steps.map(step=>{let lengths={before:step.before.
length,after:step.after.length};return{...step,...lengths,path:relative(step.path),other:relative(step.other)}})},images=steps.flatMap(step=>[step.before,step.after]);
writeAll(fd,Buffer.concat([Buffer.from(`${JSON.stringify(header)}
`),...images])),node_fs_default.fsyncSync(fd)}),syncDir(node_path_default.dirname(journal))}function load(journal,fd){let bytes=node_fs_default.readFileSync(fd),
at=bytes.indexOf(`
`)+1;if(at===0)return[];let start=`{"origin":${JSON.stringify(originOf(journal,fd))},`;if(bytes.toString("utf8",0,start.length)!==start)throw new Trouble(`${shown(
journal)} was not written in this folder, so it is not trusted.`);let header=JSON.parse(bytes.toString("utf8",0,at)),take=length=>bytes.subarray(at,at+=length),
absolute=file=>node_path_default.resolve(node_path_default.dirname(journal),file),steps=header.steps.map(step=>{let images={before:take(step.before),after:take(
step.after)};return{...step,...images,path:absolute(step.path),other:absolute(step.other)}});return at>bytes.length?[]:steps}function syncDir(dir){unless(["EISD\
IR","EPERM","EACCES","EINVAL","ENOTSUP","ENOENT"],()=>withFile(dir,"r",fd=>node_fs_default.fsyncSync(fd)))}function writeLoosely(change){if(change.kind!=="write")throw new Error(`a loose change cannot ${change.kind}`);let temp=`${change.path}.${process.pid}${TEMP_SUFFIX}`;
try{writing(change.path,()=>{node_fs_default.mkdirSync(node_path_default.dirname(change.path),{recursive:!0}),node_fs_default.writeFileSync(temp,change.bytes,{flag:"\
wx"}),node_fs_default.renameSync(temp,change.path)})}catch(error){if(node_fs_default.existsSync(temp)&&node_fs_default.unlinkSync(temp),!(change.optional&&error instanceof
Trouble))throw error}}function prune(folders){for(let folder of[...folders].sort().reverse())unless(["ENOENT","ENOTEMPTY","EEXIST","ENOTDIR","EACCES","EPERM","E\
BUSY"],()=>node_fs_default.rmdirSync(folder))}var CHUNK=1<<20,PASS_OVER=["EACCES","EPERM","ENOENT","ENOTDIR","ENAMETOOLONG","EINVAL","ELOOP"];function sortedEntries(dir){return node_fs_default.readdirSync(dir,
{withFileTypes:!0}).sort((a,b)=>a.name<b.name?-1:1)}function walk(root,skip,prefix=""){return(unless(PASS_OVER,()=>sortedEntries(`${root}/${prefix}`))??[]).flatMap(
entry=>entry.isDirectory()?skip.includes(entry.name)?[]:walk(root,skip,`${prefix}${entry.name}/`):entry.isFile()?[prefix+entry.name]:[])}function scan(root,word,skip){
let[wanted,buffer]=[Buffer.from(word),Buffer.allocUnsafe(CHUNK)],holds=file=>withFile(`${root}/${file}`,"r",fd=>isTextWith(fd,wanted,buffer));return walk(root,skip).
filter(file=>unless(PASS_OVER,()=>holds(file)))}function isTextWith(fd,word,buffer){for(let position=0;;position+=buffer.length-word.length){let chunk=buffer.subarray(
0,node_fs_default.readSync(fd,buffer,0,buffer.length,position));if(position===0&&chunk.subarray(0,8e3).includes(0))return!1;if(chunk.includes(word))return!0;if(chunk.
length<buffer.length)return!1}}function digests(root,files2){let{createHash}=require("node:crypto"),buffer=Buffer.allocUnsafe(CHUNK),digestOf=file=>{let stats=node_fs_default.
lstatSync(file),hash=createHash("sha1").update(stats.isFile()?`file ${stats.mode&64}`:"other");return stats.isSymbolicLink()&&hash.update(node_fs_default.readlinkSync(
file)),stats.isFile()&&withFile(file,"r",fd=>{for(let count;(count=node_fs_default.readSync(fd,buffer))>0;)hash.update(buffer.subarray(0,count))}),hash.digest("\
hex")};return files2.map(file=>unless(PASS_OVER,()=>digestOf(`${root}/${file}`))??"-")}var QUIETLY={throwIfNoEntry:!1},STAMP_BYTES=24;function putStamp(view,at,stats){view.setFloat64(at,stats?stats.size:-1,!0),view.setFloat64(at+8,stats?stats.mtimeMs:
0,!0),view.setFloat64(at+16,stats?stats.ctimeMs:0,!0)}function fields(values){return values.flatMap(value=>{let length=Buffer.allocUnsafe(4);return length.writeUInt32LE(
value.length),[length,value]})}function list(paths){return paths.split("\0").slice(0,-1)}function stamps(root,paths){let names=list(paths),prefix=root===corePath(
process.cwd())?"":`${root}/`,view=new DataView(new ArrayBuffer(names.length*STAMP_BYTES));return names.forEach((name,position)=>{try{putStamp(view,position*STAMP_BYTES,
node_fs_default.statSync(prefix+name,QUIETLY))}catch(error){if(!codeOf(error))throw error;putStamp(view,position*STAMP_BYTES,void 0)}}),Buffer.from(view.buffer)}
function files(root,paths,suffix,limit){let parts=[],realFolders=new Map,realOf=file=>corePath(node_fs_default.realpathSync(file)),add=(name,mayList)=>{let[file,
stamp]=[`${root}/${name}`,new DataView(new ArrayBuffer(STAMP_BYTES))],[real,code,contents,inside]=[file,"",Buffer.of(),[]];putStamp(stamp,0,void 0);try{let own=node_fs_default.
lstatSync(file,QUIETLY),stats=own?.isSymbolicLink()?node_fs_default.statSync(file,QUIETLY):own;if(putStamp(stamp,0,stats),stats?.isDirectory()&&mayList)inside=sortedEntries(
file).map(entry=>entry.name);else if(stats?.isFile()&&stats.size<=limit){let folder=node_path_default.posix.dirname(file);realFolders.has(folder)||realFolders.set(
folder,realOf(folder)),real=own===stats?`${realFolders.get(folder)}/${node_path_default.posix.basename(file)}`:realOf(file),contents=node_fs_default.readFileSync(
file)}else stats&&(code=stats.isFile()?"EFBIG":"EISDIR")}catch(error){if(!codeOf(error))throw error;code=codeOf(error)==="ENOTDIR"?"":String(codeOf(error))}let texts=[
name,real===file?"":real,code].map(text=>Buffer.from(text));parts.push(new Uint8Array(stamp.buffer),...fields([...texts,contents]));for(let inner of inside)inner.
endsWith(suffix)&&add(`${name}/${inner}`,!1)};for(let name of list(paths))add(name,!name.endsWith(suffix));return Buffer.concat(parts)}function spans(file,wanted){
let stats=node_fs_default.statSync(file,QUIETLY);return stats?.isFile()?withFile(file,"r",fd=>{let read2=([offset,length])=>{let buffer=Buffer.allocUnsafe(Math.
max(0,Math.min(length,stats.size-offset)));return buffer.subarray(0,buffer.length&&node_fs_default.readSync(fd,buffer,0,buffer.length,offset))};return Buffer.concat(
fields(wanted.map(read2)))}):Buffer.of()}function cache(contents){for(let[file,bytes]of contents){let temp=`${file}.${process.pid}${TEMP_SUFFIX}`;node_fs_default.
mkdirSync(node_path_default.dirname(file),{recursive:!0});try{node_fs_default.writeFileSync(temp,bytes,{flag:"wx"}),node_fs_default.renameSync(temp,file)}catch(error){
throw node_fs_default.rmSync(temp,{force:!0}),error}}}var WINDOW=4<<20,NEWLINE=10,window;function recentFiles({root,suffix}){let walk2=prefix=>node_fs_default.readdirSync(`${root}/${prefix}`,{withFileTypes:!0}).flatMap(
entry=>{let name=prefix+entry.name;if(entry.isDirectory())return walk2(`${name}/`);let stats=name.endsWith(suffix)?ifPresent(()=>node_fs_default.statSync(`${root}\
/${name}`)):void 0;return stats?.isFile()?[[Math.floor(stats.mtimeMs),name]]:[]}),newestFirst=walk2("").sort(([a],[b])=>b-a);return["paths",joined(newestFirst.map(
file=>file.join("	")))]}function lastLines(search){return withFile(search.path,"r",fd=>page(linesFromEnd(fd,search),search.limit))}function*linesFromEnd(fd,search){
window??=Buffer.allocUnsafe(WINDOW);let[sought,...others]=search.words,pattern=sought?new RegExp(sought.map(word=>word.replace(/\W/g,"\\$&")).join("|"),"g"):/[^\r\n]/g,
fits=line=>others.every(group=>group.some(word=>line.includes(word)))&&!(search.without&&line.includes(search.without)),floor=Math.max(search.from-1,0),isInsideLongLine=!1,
size=WINDOW>>6;for(let end=Math.min(search.to,node_fs_default.fstatSync(fd).size);end>floor;){let start=Math.max(end-size,floor),block=window.subarray(0,node_fs_default.
readSync(fd,window,0,end-start,start)),first=start===0&&search.from===0?0:block.indexOf(NEWLINE)+1||block.length;if(first>=block.length){if(start===floor)return;
if(size<WINDOW){size*=4;continue}!isInsideLongLine&&!sought&&(yield[start,Buffer.alloc(0)]),isInsideLongLine=!0,end=start;continue}let text=block.toString("lati\
n1",0,isInsideLongLine?block.lastIndexOf(NEWLINE)+1:block.length),hits=[];for(pattern.lastIndex=first;pattern.test(text);){let lineStart=text.lastIndexOf(`
`,pattern.lastIndex-1)+1,lineEnd=(text.indexOf(`
`,pattern.lastIndex)+1||text.length+1)-1;hits.push([start+lineStart,block.subarray(lineStart,lineEnd)]),pattern.lastIndex=lineEnd}for(let hit of hits.reverse())
fits(hit[1])&&(yield hit);isInsideLongLine=!1,end=start===floor&&first>0?floor:start+first}}function firstRows({path,sql,limit}){if(!node_fs_default.existsSync(
path))return["absent"];process.removeAllListeners("warning");let sqlite=process.getBuiltinModule?.("node:sqlite");if(!sqlite)return["unreadable","ENOSYS"];function*rows(module2){
let database=new module2.DatabaseSync(path,{readOnly:!0});try{let statement=database.prepare(sql);for(let row of statement.iterate()){let[position,record2]=Object.
values(row);yield[Number(position),Buffer.from(String(record2))]}}finally{database.close()}}try{return page(rows(sqlite),limit)}catch(error){return["unreadable",
error.message]}}function page(records,limit){let lines=[],size=0;for(let[position,record2]of records){let line=Buffer.concat([Buffer.from(`${position}	`),record2,
Buffer.of(NEWLINE)]);if(lines.push(line),size+=line.length,size>=limit)break}return["file",Buffer.concat(lines)]}function read(query){try{switch(query.kind){case"file":return readFile(query.path,query.limit);case"stat":{let stats=node_fs_default.statSync(query.path,{throwIfNoEntry:!1});
return stats?["stat",kindOf(stats),realIfLinked(query.path)]:["absent"]}case"dir":return readDir(query.path);case"scan":return["paths",joined(scan(query.root,query.
word,query.skip))];case"walk":return["paths",joined(walk(query.root,query.skip))];case"digests":return["paths",joined(digests(query.root,query.paths))];case"rec\
ent":return recentFiles(query);case"lines":return lastLines(query);case"rows":return firstRows(query);case"stamps":return["file",stamps(query.root,query.paths)];case"\
files":return["file",files(query.root,query.paths,query.suffix,query.limit)];case"spans":return["file",spans(query.path,query.spans)];case"cache":return cache(query.
files),["settled"];case"stdin":return readInput(query.limit);case"env":return["text",process.env[query.name]??""]}}catch(error){let code=codeOf(error);if(!code)
throw error;return code==="ENOENT"||code==="ENOTDIR"?["absent"]:["unreadable",code]}}function readFile(file,limit){let stats=node_fs_default.statSync(file,{throwIfNoEntry:!1});
return stats?stats.isFile()?stats.size>limit?["tooLarge"]:["file",node_fs_default.readFileSync(file),realIfLinked(file)]:["unreadable","EISDIR"]:["absent"]}function readDir(dir){
if(!node_fs_default.statSync(dir,{throwIfNoEntry:!1}))return["absent"];let entries=sortedEntries(dir).filter(({name})=>!isHousekeeping(name)).map(entry=>{let target=()=>node_fs_default.
statSync(`${dir}/${entry.name}`),followed=entry.isSymbolicLink()?unless(["ENOENT","ELOOP","EACCES","ENOTDIR"],target):entry;return(followed?kindOf(followed):"o")+
entry.name});return["dir",joined(entries),realIfLinked(dir)]}function kindOf(entry){return entry.isFile()?"f":entry.isDirectory()?"d":"o"}function realIfLinked(file){
let real=corePath(process.platform==="linux"?node_fs_default.realpathSync.native(file):node_fs_default.realpathSync(file));return real===file?void 0:real}function readInput(limit){
let buffer=Buffer.allocUnsafe(limit+1);for(let length=0;length<=limit;){let count=unless(["EAGAIN"],()=>unless(["EOF"],()=>node_fs_default.readSync(0,buffer,length,
limit+1-length,null))??0);if(count===0)return["file",buffer.subarray(0,length)];count===void 0&&sleep(5),length+=count??0}return["tooLarge"]}function sameAnswer(a,b){
let isSame=(value,other)=>value instanceof Buffer&&other instanceof Buffer?value.equals(other):value===other;return a.every((value,position)=>isSame(value,b[position]))}async function run(program,args,isHosted=!1){try{headStart(program,args,startRead);let session=startSession(program,args),output=await drive(session,perform);return isHosted&&
session.free(),output}finally{stopProcesses(),forgetReads()}}async function drive(session,act2){let driver=new Driver(session,act2);for(;;){let progress=driver.
advance();if(!(progress instanceof Promise))return progress;await progress}}function runSync(program,args){let session=startSession(program,args),progress=new Driver(
session,perform).advance();if(progress instanceof Promise)throw new Error(`${program} cannot run synchronously`);return session.free(),progress}var Driver=class{constructor(session,act2){
this.session=session;this.act=act2}session;act;answers=new Map;lock;warnings="";advance(){try{for(;;){let response=this.session.run();if(response.kind==="need"){
let waiting=this.answer(response.queries);if(waiting)return waiting}else if(!this.write(response))this.forget();else return response.kind==="done"?(this.unlock(),
response.changes.length>0&&prune(response.guard.prune),{...response.output,stderr:response.output.stderr+this.warnings}):(this.unlock(),this.act(response.action).
then(result=>{this.forget(),this.session.resume(response.resume,toWasm(result),Date.now())}))}}finally{this.unlock()}}answer(queries){let waits=queries.flatMap(
(query,position)=>query.kind==="read"?[{position,result:startRead(query.process)}]:[]);if(waits.length===queries.length)return Promise.all(waits.map(async({position,
result})=>this.session.answer(position,toWasm(await result)))).then();if(queries.some(query=>query.kind==="settled"&&this.settle(query.dir))){this.forget();return}
queries.forEach((query,position)=>{if(query.kind==="read")return;let answer=query.kind==="settled"?["settled"]:read(query);"path"in query&&this.answers.set(JSON.
stringify(query),answer),this.session.answer(position,toWasm(answer))})}settle(dir){return!(!this.lock&&isStale(`${dir}/${LOCK}`)&&isWritable(dir))&&!isPending(
dir)?!1:(this.lockUp(dir),!0)}lockUp(dir){return this.lock?.dir!==dir&&(this.unlock(),this.lock=new Lock(dir)),recover(this.lock),this.lock}unlock(){this.lock?.
release(),this.lock=void 0}write({changes,observed,guard}){if(guard.loose&&changes.forEach(writeLoosely),guard.loose||changes.length===0)return!0;let isOptional=change=>"\
optional"in change&&change.optional;try{let lock=this.lockUp(guard.dir);if(!observed.every(query=>this.stillHolds(query,lock)))return!1;let required=changes.filter(
change=>!isOptional(change));if(!commit(lock,required))return!1;for(let change of changes.filter(isOptional))this.attempt(lock,change);return!0}catch(error){if(error instanceof
LockLost)return this.unlock(),!1;throw error instanceof Trouble&&guard.failure?new Trouble(`${guard.failure}: ${error.message}`):error}}attempt(lock,change){try{
if(!commit(lock,[change]))throw new Trouble(`${shown(change.path)} was being edited, so it is left as it is`)}catch(error){if(!(error instanceof Trouble||error instanceof
LockLost))throw error;this.warnings+=`WARNING: ${error.message.split(". ")[0]||`cannot write ${change.path}`}; the rest is done.
`}}stillHolds(query,lock){let before=this.answers.get(JSON.stringify(query));return query.kind==="stat"&&lock.madeDir&&node_path_default.resolve(query.path)===node_path_default.
resolve(lock.dir)?!0:before!==void 0&&sameAnswer(before,read(query))}forget(){this.answers.clear(),forgetReads(),this.session.forget()}};async function runHook(args,isHosted=!1){let output=await run("hook",args,isHosted).catch(error=>({stdout:"",stderr:error instanceof Error?error.message:String(
error),code:1}));if(output.code===0)return output;let fault=`plankeep: a hook let the action through unchecked: ${output.stderr.replace(/^ERROR: /,"").trim()}`;
return!process.env.PLANKEEP_PROBE&&!isNews(fault)?{stdout:"",stderr:"",code:0}:{stdout:`${JSON.stringify({systemMessage:fault})}
`,stderr:`${fault}
`,code:0}}function isNews(fault){let{createHash}=require("node:crypto"),{tmpdir}=require("node:os");try{let key=createHash("sha1").update([new Date().toDateString(),
process.cwd(),fault].join(`
`));return node_fs_default.writeFileSync(`${tmpdir()}/plankeep-told-${key.digest("hex")}`,"",{flag:"wx"}),!0}catch(error){return error.code!=="EEXIST"}}function compress(program,planDir,{threshold,dryRun}={}){let limit=threshold===void 0?"":String(Math.floor(Math.min(threshold,Number.MAX_SAFE_INTEGER))),{stdout,
stderr,code}=runSync(program,[planDir,limit,dryRun?"dry-run":""]);if(code!==0)throw new Error(stderr.trim());return JSON.parse(stdout)}function runIfMain(program,scriptName){
let evaluates=process.execArgv.some(flag=>/^(-e|-p|-pe|--eval|--print)(=|$)/.test(flag)),real=file=>ifPresent(()=>node_fs_default.realpathSync.native(file)),started=process.
argv[1];started&&!evaluates&&real(started)===real(`${__dirname}/${scriptName}`)&&main(program)}async function main(program){let args=process.argv.slice(2),isHook=program===
"plankeep"&&args[0]==="hook"&&!args.some(word=>/^-(?!-host\b)/.test(word)),{stdout,stderr,code}=await(isHook?runHook(args):run(program,args)).catch(error=>failure(
error,program,args));print(1,stdout),print(2,stderr),process.platform==="win32"?process.exitCode=code:process.exit(code)}function failure(error,program,args){let isOurs=!(error instanceof
Trouble),text=error instanceof Error?error.message:String(error),message=isOurs?`this is a bug in plankeep (${text}). Nothing was half written. Please report it\
.`:text,stdout=program==="plankeep"&&args.includes("--json")?`${JSON.stringify({ok:!1,error:{kind:isOurs?"bug":"system",message}})}
`:"",isGate=program==="validate-plan"&&args.includes("--pre-step");return{stdout,stderr:`ERROR: ${message}
`,code:isGate?2:1}}function print(fd,text){text&&(process.platform==="win32"?(fd===1?process.stdout:process.stderr).write(text):unless(["EPIPE"],()=>writeAll(fd,
Buffer.from(text))))}require.main===module&&main("plankeep");0&&(module.exports={call,compress,runHook,runIfMain});
