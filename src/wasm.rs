//! The only file that knows JavaScript.
//!
//! Inputs are plain arguments, and lists are texts joined by NUL: deserialising objects would add a tenth to a
//! command's time, all of it in compiling.

use wasm_bindgen::prelude::*;

use crate::{Answer, Entry, EntryKind, Exit, Program, Query, Request, Response, Snapshot};

/// The default allocator is one large function, which V8 optimises after a few hundred calls and waits for at exit.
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

/// Keeps a request on this side of the boundary, so that each answer is copied in only once.
#[wasm_bindgen]
pub struct Session {
    request: Request,
    asked: Vec<Query>,
}

/// An [`Answer`], built by the function of its kind.
#[wasm_bindgen(js_name = Answer)]
pub struct Given(Answer);

fn list(joined: &str) -> impl Iterator<Item = &str> {
    joined.split_terminator('\0')
}

#[wasm_bindgen]
impl Session {
    /// `now` is in milliseconds since 1970. Without it or `seed`, the host's clock and randomness are used.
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
        console_error_panic_hook::set_once();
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
            unix_seconds: (now.unwrap_or_else(js_sys::Date::now) / 1000.0) as i64,
            seed: seed.map_or_else(random_seed, f64::to_bits),
            ..Request::default()
        };
        Self { request, asked: Vec::new() }
    }

    /// Declares that the files given with `addFile` are all there is, so that one `run` is enough.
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
        self.request.snapshot.insert(Query::Stdin { limit: crate::limits::PLAN_FILE_LIMIT }, input.0);
    }

    /// Answers the query at this position of the last `need`.
    pub fn answer(&mut self, position: usize, answer: Given) {
        self.request.snapshot.insert(self.asked[position].clone(), answer.0);
    }

    /// Answers that query from the files given to `other`, so that a driver need not lay out a batch itself.
    #[wasm_bindgen(js_name = answerFrom)]
    pub fn answer_from(&mut self, position: usize, other: Session) {
        let answer = other.request.snapshot.take(&self.asked[position]);
        self.answer(position, Given(answer.unwrap_or(Answer::Absent)));
    }

    /// Drops what was read, since the world has changed.
    pub fn forget(&mut self) {
        self.request.snapshot.forget();
    }

    pub fn resume(&mut self, resume: String, result: Given, now: f64) {
        self.request.resumed = Some((resume, result.0));
        self.request.unix_seconds = (now / 1000.0) as i64;
    }
}

impl Session {
    pub fn run(&mut self, entry: fn(&Request) -> Response) -> JsValue {
        let response = entry(&self.request);
        let value = serde_wasm_bindgen::to_value(&response).unwrap_throw();
        if let Response::Need { queries } = response {
            self.asked = queries;
        }
        value
    }
}

/// Makes a wasm module whose `run` calls this entry. The linker drops all that the entry does not reach.
#[macro_export]
macro_rules! export_run {
    ($entry:path) => {
        // A `Result`, since Node 20 inlines a call that returns a lone object, and crashes if it has to undo that.
        #[wasm_bindgen::prelude::wasm_bindgen(unchecked_return_type = "Response")]
        pub fn run(session: &mut $crate::wasm::Session) -> Result<wasm_bindgen::JsValue, wasm_bindgen::JsValue> {
            Ok(session.run($entry))
        }
    };
}

/// Read at build time, so that the shim can start this process before it loads the module.
#[wasm_bindgen(js_name = validationHeadStart, unchecked_return_type = "Process")]
pub fn validation_head_start() -> JsValue {
    serde_wasm_bindgen::to_value(&crate::validation_head_start("")).unwrap_throw()
}

#[inline(never)]
fn random_seed() -> u64 {
    getrandom::u64().expect_throw("there is no source of randomness; give a seed")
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
