//! Asking git. Each call is independent of the user's display settings and environment, and leaves the index alone.

use bstr::ByteSlice;

use crate::world::boundary::{Answer, Exit, Process, Query};
use crate::world::error::Result;
use crate::world::workspace::Workspace;

/// Long enough for a cold disk and a very large tree.
const TIMEOUT_MS: u32 = 120_000;
/// Git passes over a setting that it does not know, where it would refuse an option. The last is for a repository that
/// holds a bare one among its files, whose settings name programs to run.
const SETTINGS: &str = "color.ui=never core.quotePath=false diff.relative=false log.diffMerges=separate log.follow=false \
                        log.showRoot=true log.showSignature=false i18n.commitEncoding=UTF-8 \
                        i18n.logOutputEncoding=UTF-8 safe.bareRepository=explicit";
/// A git hook is started with the first four, and we mean the repository on disk. The others change what a path means.
const UNSET: &str = "GIT_DIR GIT_WORK_TREE GIT_COMMON_DIR GIT_INDEX_FILE GIT_LITERAL_PATHSPECS GIT_GLOB_PATHSPECS \
                     GIT_NOGLOB_PATHSPECS GIT_ICASE_PATHSPECS";

#[derive(Clone)]
pub struct Git(Process);

impl Git {
    pub fn new(cwd: &str, args: &[&str]) -> Self {
        let mut argv = vec!["git".to_string(), "--no-optional-locks".into()];
        SETTINGS.split(' ').for_each(|setting| argv.extend(["-c".into(), setting.into()]));
        let mut env: Vec<_> = UNSET.split(' ').map(|name| (name.into(), String::new())).collect();
        // Some failures are told apart by their words.
        env.push(("LANGUAGE".into(), "en".into()));
        Self(Process { argv, env, cwd: cwd.into(), timeout_ms: TIMEOUT_MS, ..Process::default() }).args(args)
    }

    /// `git grep` for fixed words in text files, printing `path NUL line NUL text`.
    pub fn grep(cwd: &str, args: &[&str]) -> Self {
        let plain = ["grep", "--no-color", "--no-column", "--no-full-name", "--no-recurse-submodules", "-zInF"];
        Self::new(cwd, &plain).args(args)
    }

    pub fn args(mut self, args: impl IntoIterator<Item = impl ToString>) -> Self {
        self.0.argv.extend(args.into_iter().map(|arg| arg.to_string()));
        self
    }

    pub fn env(mut self, name: &str, value: &str) -> Self {
        self.0.env.push((name.into(), value.into()));
        self
    }

    pub fn input(mut self, input: String) -> Self {
        self.0.input = input;
        self
    }

    /// Names files on standard input, where there is no limit to their number.
    pub fn on_files<'a>(self, files: impl IntoIterator<Item = &'a String>) -> Self {
        let pathspecs = files.into_iter().map(|file| literal(file) + "\0").collect();
        self.args(["--pathspec-from-file=-", "--pathspec-file-nul"]).input(pathspecs)
    }

    pub fn timeout(mut self, milliseconds: u32) -> Self {
        self.0.timeout_ms = milliseconds;
        self
    }

    pub fn into_process(self) -> Process {
        self.0
    }

    /// Lets it run while the core goes on.
    pub fn start(&self, workspace: &Workspace) {
        workspace.want(Query::Read { process: self.0.clone() });
    }

    /// None where git cannot be started.
    pub fn exit(&self, workspace: &Workspace) -> Result<Option<Exit>> {
        Ok(match &*workspace.ask(Query::Read { process: self.0.clone() })? {
            Answer::Exited(exit) => Some(exit.clone()),
            _ => None,
        })
    }

    /// What it printed, if it succeeded.
    pub fn output(&self, workspace: &Workspace) -> Result<Option<String>> {
        Ok(self.exit(workspace)?.filter(|exit| exit.code == Some(0)).map(|exit| text(&exit.stdout)))
    }

    /// What a search printed. Finding nothing is no failure.
    pub fn matches(&self, workspace: &Workspace) -> Result<Option<String>> {
        Ok(self.exit(workspace)?.filter(|exit| matches!(exit.code, Some(0 | 1))).map(|exit| text(&exit.stdout)))
    }
}

fn text(bytes: &[u8]) -> String {
    bytes.to_str_lossy().into_owned()
}

/// A pathspec that means exactly this path.
pub fn literal(path: &str) -> String {
    format!(":(literal){path}")
}

pub struct Hit<'a> {
    pub path: &'a str,
    pub line: usize,
    pub text: &'a str,
}

/// Reads the output of [`Git::grep`].
pub fn hits(mut output: &str) -> impl Iterator<Item = Hit<'_>> {
    let mut field = move |end: u8| {
        let at = memchr::memchr(end, output.as_bytes())?;
        let field = &output[..at];
        output = &output[at + 1..];
        Some(field)
    };
    std::iter::from_fn(move || Some(Hit { path: field(0)?, line: field(0)?.parse().ok()?, text: field(b'\n')? }))
}
