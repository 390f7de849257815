//! What crosses between the pure core and whatever drives it. Paths are absolute, with `/` on every platform.

use std::hash::{Hash, Hasher};

use serde::Serialize;
use serde_json::Value;
#[cfg(target_arch = "wasm32")]
use tsify::Tsify;

pub use crate::base::bytes::Bytes;
use crate::world::digest::DigestPrefixes;
use crate::world::snapshot::Snapshot;

#[derive(Default)]
pub struct Request {
    pub program: Program,
    pub args: Vec<String>,
    pub cwd: String,
    /// The words that start `plankeep`, for hints that can be pasted.
    pub invocation: Vec<String>,
    /// The question of a page that runs the core itself. One that came over HTTP is JSON text in `args`.
    pub question: Option<Value>,
    pub windows: bool,
    pub unix_seconds: i64,
    pub seed: u64,
    pub snapshot: Snapshot,
    /// What came of the last [`Response::Act`].
    pub resumed: Option<(Resume, Answer)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Program {
    #[default]
    Plankeep,
    Bootstrap,
    ValidatePlan,
    BlastRadius,
    ScarScan,
    EmitState,
    EmitTemplate,
    CompressDecisions,
    CompressChangelog,
    Library,
    /// Answers the viewer.
    Page,
    /// `plankeep hook`, with the same arguments.
    Hook,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(Tsify))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Response {
    /// Answer these and call again. Programs may be answered later than files: the core asks again for what it lacks.
    Need {
        queries: Vec<Query>,
    },
    /// Write the changes, run the action, forget every answer, and call again with its result and `resume`.
    Act {
        observed: Vec<Observed>,
        changes: Vec<Change>,
        guard: Guard,
        action: Action,
        resume: Resume,
    },
    Done {
        observed: Vec<Observed>,
        changes: Vec<Change>,
        guard: Guard,
        output: Output,
    },
}

/// A query whose answer must still hold when the changes are written.
pub type Observed = Query;

/// Where the core stopped. Opaque to the driver.
pub type Resume = String;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(Tsify))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Query {
    /// A file's bytes, unless there are more than `limit`.
    File {
        path: String,
        limit: u32,
    },
    Stat {
        path: String,
    },
    Dir {
        path: String,
    },
    /// Answered once no interrupted change is left in this guarded folder.
    Settled {
        dir: String,
    },
    /// The text files under `root` that contain `word`, passing over links and folders named in `skip`.
    Scan {
        root: String,
        word: String,
        skip: Vec<String>,
    },
    /// Every file under `root`, passing over folders named in `skip`. A driver may pass over `/name` at the top too.
    Walk {
        root: String,
        skip: Vec<String>,
    },
    /// The digest of each of these paths, in order, as `digest.rs` defines it; an empty text for one that is absent.
    /// A file that is in `staged` is taken to hold those bytes.
    Digests {
        root: String,
        paths: Vec<String>,
        staged: Vec<(String, Bytes)>,
        prefixes: DigestPrefixes,
    },
    /// The files under `root` whose names end in `suffix`, newest first: milliseconds, a tab and the relative path.
    Recent {
        root: String,
        suffix: &'static str,
    },
    /// The lines that start in `from..to` and hold a word of each list in `words`, last first. Each is given after
    /// its offset and a tab, until there are `limit` bytes or more.
    Lines {
        path: String,
        from: u64,
        to: u64,
        words: Vec<Vec<String>>,
        without: &'static str,
        limit: u32,
    },
    /// Two columns from an SQLite database that is opened only to read, given as lines are.
    Rows {
        path: String,
        sql: String,
        limit: u32,
    },
    /// The size and times of each path. Here and in the next two, `batch.rs` has the answer's layout.
    Stamps {
        root: String,
        /// Each ended by NUL. Bytes, since there are thousands, and text would be escaped on its way out.
        paths: Bytes,
    },
    /// Each path's stamp and contents. A folder is followed by its files that end in `suffix`.
    Files {
        root: String,
        paths: String,
        suffix: &'static str,
        limit: u32,
    },
    /// Parts of a file, each an offset and a length.
    Spans {
        path: String,
        spans: Vec<(u32, u32)>,
    },
    /// Stores files that can be made again. A driver may decline; [`Answer::Settled`] says that it did not.
    Cache {
        files: Vec<(String, Bytes)>,
    },
    /// A program that only reads.
    Read {
        process: Process,
    },
    Stdin {
        limit: u32,
    },
    Env {
        name: &'static str,
    },
}

impl Query {
    pub(crate) fn is_cheap(&self) -> bool {
        match self {
            Self::File { limit, .. } => *limit <= crate::world::limits::PLAN_FILE_LIMIT,
            other => matches!(other, Self::Stat { .. } | Self::Env { .. } | Self::Settled { .. }),
        }
    }
}

/// By what it is about, which tells nearly all queries apart and is much less code than hashing each field.
impl Hash for Query {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let subject = match self {
            Self::File { path, .. } | Self::Stat { path } | Self::Dir { path } | Self::Spans { path, .. } => path,
            Self::Files { paths, .. } => paths,
            Self::Read { process } => process.argv.last().unwrap_or(&process.cwd),
            Self::Env { name } => *name,
            Self::Stamps { paths, .. } => return state.write_usize(paths.len()),
            _ => "",
        };
        state.write(subject.as_bytes());
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    Absent,
    /// An error code such as `EACCES`.
    Unreadable(String),
    TooLarge,
    /// `real` is where the path leads, if it passes through a link.
    File {
        bytes: Bytes,
        real: Option<String>,
    },
    Stat {
        kind: EntryKind,
        real: Option<String>,
    },
    Dir {
        entries: Vec<Entry>,
        real: Option<String>,
    },
    Settled,
    Text(String),
    Paths(Vec<String>),
    Exited(Exit),
    /// A check ended. `tail` is the end of both its streams, and `saw` tells whether they held the watched text.
    Checked {
        code: Option<i32>,
        timed_out: bool,
        tail: Bytes,
        saw: bool,
    },
    /// A check in the background has not ended yet.
    Running,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub name: String,
    pub kind: EntryKind,
}

/// What a path leads to, links followed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EntryKind {
    File,
    Dir,
    Other,
}

/// A program, started without a shell.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Process {
    pub argv: Vec<String>,
    pub cwd: String,
    /// Added to the caller's environment. For git and other programs of our own choosing, an empty value unsets.
    pub env: Vec<(String, String)>,
    /// Standard input; closed when empty.
    pub input: String,
    pub timeout_ms: u32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Exit {
    /// None when a signal ended the program.
    pub code: Option<i32>,
    pub timed_out: bool,
    pub stdout: Bytes,
    pub stderr: Bytes,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(Tsify), tsify(missing_as_null))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Action {
    /// Runs each until one fails, and answers for the last that ran.
    Run { processes: Vec<Process> },
    /// Runs a user's check, and ends its children with it.
    Check { process: Process, watch: String, job: Option<Job> },
    /// Serves the viewer until it is stopped, running [`Program::Page`] in `cwd` for each question.
    /// Prints `announcement` with its address in place of `{url}`.
    Serve { cwd: String, plan: String, port: u16, open: bool, announcement: String },
    /// Writes the viewer to `path`, with this JSON in it.
    Export { path: String, data: String },
    /// Runs an agent as a check is run, and saves its output to `log`.
    Agent { process: Process, log: String },
    /// One turn of an unattended run: prints `progress`, and does `action`. The folder `lease` is locked from the first
    /// turn until the command ends; the answer is [`Answer::Running`] if another run has it.
    Turn { lease: String, progress: String, plain: bool, action: Box<Action> },
}

impl Action {
    pub fn into_processes(self) -> Vec<Process> {
        match self {
            Self::Run { processes } => processes,
            Self::Check { process, .. } | Self::Agent { process, .. } => vec![process],
            Self::Serve { .. } | Self::Export { .. } => Vec::new(),
            Self::Turn { action, .. } => action.into_processes(),
        }
    }
}

/// A check that outlives the command which started it.
#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Job {
    pub dir: String,
    /// A job with this token is started only once, and ends any other in its folder.
    pub token: String,
    pub wait_ms: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(Tsify))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Change {
    /// The failure of an `optional` write is a warning, and stops nothing else.
    Write {
        path: String,
        bytes: Bytes,
        optional: bool,
    },
    Append {
        path: String,
        bytes: Bytes,
        optional: bool,
    },
    Remove {
        path: String,
    },
    MakeDir {
        path: String,
    },
    Move {
        path: String,
        to: String,
    },
}

/// How the changes are protected.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(Tsify))]
pub struct Guard {
    /// The folder that holds the lock and the journal.
    pub dir: String,
    /// What to call it when they cannot be written.
    pub failure: String,
    /// The changes are whole-file writes that may be lost, so they take no lock, journal or sync.
    pub loose: bool,
    /// Folders that only their owner may open, if the changes make them.
    pub private: Vec<String>,
    /// Folders to remove afterwards, if they are empty.
    pub prune: Vec<String>,
    /// Folders to remove afterwards with all that is in them. No harm is done if they stay.
    pub sweep: Vec<String>,
}

#[derive(Debug, Default, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(Tsify))]
pub struct Output {
    pub stdout: String,
    pub stderr: String,
    pub code: u8,
    /// What [`Program::Library`] and [`Program::Page`] return in place of text: `{ok, value}` or `{ok, error}`.
    #[serde(skip)]
    pub value: Option<Value>,
}
