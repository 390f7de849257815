//! The only file that knows JavaScript.
//!
//! V8 compiles each wasm function at its first call, so every command pays for the code that it passes through here.
//! To keep that small, inputs are plain arguments, lists are strings joined by NUL, and a response is one byte array.
//! Only the values of the library and the page cross as JavaScript objects, through `serde-wasm-bindgen`.

use std::cell::Cell;
use std::io;

use serde::Serialize;
use serde_json::{Map, Value};
use wasm_bindgen::prelude::*;

use crate::world::boundary::{Answer, Entry, EntryKind, Exit, Program, Query, Request, Response};
use crate::world::snapshot::Snapshot;

/// The default allocator is one large function. V8 starts to optimise it after a few hundred calls, and the process
/// then waits for that at exit.
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
export type Bytes = Uint8Array;
export type Observed = Query;
export type Resume = string;
export type Program = "plankeep" | "bootstrap" | "validate-plan" | "blast-radius" | "emit-state" | "emit-template"
  | "scar-scan" | "compress-decisions" | "compress-changelog" | "library" | "page" | "hook";
"#;

thread_local! {
    static LOGS_PANICS: Cell<bool> = const { Cell::new(false) };
    static LAST_PANIC: Cell<Option<String>> = const { Cell::new(None) };
}

/// The hook returns, and the module then traps. A hook that threw would count as running for ever, and no later panic
/// would reach it.
#[wasm_bindgen(start)]
fn set_panic_hook() {
    std::panic::set_hook(Box::new(|panic| {
        LAST_PANIC.set(Some(panic.to_string()));
        if LOGS_PANICS.get() {
            console_error_panic_hook::hook(panic);
        }
    }));
}

/// Reports every later panic to `console.error`, with its stack. For the library and the page.
#[wasm_bindgen(js_name = logPanics)]
pub fn log_panics() {
    LOGS_PANICS.set(true);
}

/// The message of the panic that has just made a call trap, if it was one.
#[wasm_bindgen(js_name = takePanic)]
pub fn take_panic() -> Option<String> {
    LAST_PANIC.take()
}

/// Keeps a request on this side of the boundary, so that each answer is copied in only once.
#[wasm_bindgen]
pub struct Session {
    request: Request,
    asked: Vec<Query>,
    seed: Option<u64>,
    now: Option<f64>,
    value: Option<Value>,
}

/// An [`Answer`], built by the function of its kind.
#[wasm_bindgen(js_name = Answer)]
pub struct Given(Answer);

fn list(joined: &str) -> impl Iterator<Item = &str> {
    joined.split_terminator('\0')
}

#[wasm_bindgen]
impl Session {
    /// `now` is in milliseconds since 1970. Without it or `seed`, the JavaScript host's clock or randomness is used.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "Program")] program: &str,
        args: &str,
        cwd: String,
        invocation: &str,
        windows: bool,
        seed: Option<f64>,
        now: Option<f64>,
    ) -> Session {
        let program = match program {
            "bootstrap" => Program::Bootstrap,
            "validate-plan" => Program::ValidatePlan,
            "blast-radius" => Program::BlastRadius,
            "scar-scan" => Program::ScarScan,
            "emit-state" => Program::EmitState,
            "emit-template" => Program::EmitTemplate,
            "compress-decisions" => Program::CompressDecisions,
            "compress-changelog" => Program::CompressChangelog,
            "library" => Program::Library,
            "page" => Program::Page,
            "hook" => Program::Hook,
            _ => Program::Plankeep,
        };
        let request = Request {
            program,
            args: list(args).map(String::from).collect(),
            cwd,
            invocation: list(invocation).map(String::from).collect(),
            windows,
            ..Request::default()
        };
        Self { request, asked: Vec::new(), seed: seed.map(f64::to_bits), now, value: None }
    }

    /// Answers the query at this position of the last `need`.
    pub fn answer(&mut self, position: usize, answer: Given) {
        self.request.snapshot.insert(self.asked[position].clone(), answer.0);
    }

    /// Drops what was read, since the world has changed.
    pub fn forget(&mut self) {
        self.request.snapshot.forget();
    }

    /// Gives the result of the last `act`, for the next round to go on from.
    pub fn resume(&mut self, resume: String, result: Given, now: f64) {
        self.request.resumed = Some((resume, result.0));
        self.now = Some(now);
    }

    /// Declares that the files given with `add_file` are all there is, so that one `run` is enough.
    pub fn complete(&mut self) {
        self.request.snapshot = Snapshot::complete([]);
    }

    #[wasm_bindgen(js_name = addFile)]
    pub fn add_file(&mut self, path: String, bytes: Vec<u8>) {
        self.request.snapshot.add_file(path, bytes.into());
    }

    /// Stands in for standard input.
    #[wasm_bindgen(js_name = giveInput)]
    pub fn give_input(&mut self, input: Given) {
        self.request.snapshot.insert(Query::Stdin { limit: crate::world::limits::PLAN_FILE_LIMIT }, input.0);
    }

    /// Answers that query from the files given to `other`, so that a driver need not lay out a batch itself.
    #[wasm_bindgen(js_name = answerFrom)]
    pub fn answer_from(&mut self, position: usize, other: Session) {
        let answer = other.request.snapshot.take(&self.asked[position]);
        self.answer(position, Given(answer.unwrap_or(Answer::Absent)));
    }

    /// Runs one round. Returns the response as JSON, followed by a NUL and the contents of the files that it writes,
    /// if any. `js/response.ts` decodes it.
    pub fn run(&mut self) -> Vec<u8> {
        let random = || getrandom::u64().expect("there is no source of randomness; give a seed");
        self.request.seed = *self.seed.get_or_insert_with(random);
        self.request.unix_seconds = (*self.now.get_or_insert_with(js_sys::Date::now) / 1000.0) as i64;
        let response = crate::run(&self.request);
        let (mut json, mut contents) = (Vec::new(), Vec::new());
        let written = response.serialize(&mut serde_json::Serializer::with_formatter(&mut json, Aside(&mut contents)));
        written.ok().unwrap_throw();
        match response {
            Response::Need { queries } => self.asked = queries,
            Response::Done { output, .. } => self.value = output.value,
            Response::Act { .. } => {}
        }
        json.append(&mut contents);
        json
    }

    /// Gives the `page` program its question. A field that is `undefined` counts as left out.
    pub fn ask(&mut self, #[wasm_bindgen(unchecked_param_type = "Question")] question: JsValue) -> Result<(), JsValue> {
        let mut fields: Map<String, Value> = serde_wasm_bindgen::from_value(question)?;
        fields.retain(|_, field| !field.is_null());
        self.request.question = Some(fields.into());
        Ok(())
    }

    /// What the `library` or `page` program returned when it was done, and null for any other program.
    // This must return a `Result`. Node 20 inlines a call that returns a bare JavaScript value, and crashes if the
    // caller is deoptimised during it.
    #[wasm_bindgen(js_name = takeValue, unchecked_return_type = "unknown")]
    pub fn take_value(&mut self) -> Result<JsValue, JsValue> {
        Ok(self.value.take().serialize(&serde_wasm_bindgen::Serializer::json_compatible())?)
    }
}

/// A JSON formatter that moves each byte array to a side buffer, and writes its range in that buffer instead.
struct Aside<'a>(&'a mut Vec<u8>);

impl serde_json::ser::Formatter for Aside<'_> {
    fn write_byte_array<W: ?Sized + io::Write>(&mut self, json: &mut W, bytes: &[u8]) -> io::Result<()> {
        if self.0.is_empty() {
            self.0.push(0);
        }
        let start = self.0.len();
        self.0.extend_from_slice(bytes);
        json.write_all(format!("{{\"aside\":[{start},{}]}}", self.0.len()).as_bytes())
    }
}

/// The process that validation will ask for, as JSON. The build copies it into the shim, which can then start it
/// before the module has loaded.
#[wasm_bindgen(js_name = validationHeadStart)]
pub fn validation_head_start() -> String {
    serde_json::to_string(&crate::validation_head_start("")).unwrap_throw()
}

fn entry_kind(letter: &str) -> EntryKind {
    match letter {
        "f" => EntryKind::File,
        "d" => EntryKind::Dir,
        _ => EntryKind::Other,
    }
}

#[wasm_bindgen(js_class = Answer)]
impl Given {
    pub fn absent() -> Self {
        Self(Answer::Absent)
    }

    pub fn unreadable(code: String) -> Self {
        Self(Answer::Unreadable(code))
    }

    #[wasm_bindgen(js_name = tooLarge)]
    pub fn too_large() -> Self {
        Self(Answer::TooLarge)
    }

    pub fn file(bytes: Vec<u8>, real: Option<String>) -> Self {
        Self(Answer::File { bytes: bytes.into(), real })
    }

    /// `kind` is `f` for a file, `d` for a folder, and `o` for anything else.
    pub fn stat(kind: &str, real: Option<String>) -> Self {
        Self(Answer::Stat { kind: entry_kind(kind), real })
    }

    /// Each entry is its kind's letter, then its name.
    pub fn dir(entries: &str, real: Option<String>) -> Self {
        let entry = |text: &str| Entry { kind: entry_kind(&text[..1]), name: text[1..].into() };
        Self(Answer::Dir { entries: list(entries).map(entry).collect(), real })
    }

    pub fn settled() -> Self {
        Self(Answer::Settled)
    }

    pub fn text(text: String) -> Self {
        Self(Answer::Text(text))
    }

    pub fn paths(paths: &str) -> Self {
        Self(Answer::Paths(list(paths).map(String::from).collect()))
    }

    pub fn checked(code: Option<i32>, timed_out: bool, tail: Vec<u8>, saw: bool) -> Self {
        Self(Answer::Checked { code, timed_out, tail: tail.into(), saw })
    }

    pub fn running() -> Self {
        Self(Answer::Running)
    }

    pub fn exited(code: Option<i32>, timed_out: bool, stdout: Vec<u8>, stderr: Vec<u8>) -> Self {
        Self(Answer::Exited(Exit { code, timed_out, stdout: stdout.into(), stderr: stderr.into() }))
    }
}
