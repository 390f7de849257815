//! Finds a project's sessions, and reads each one backwards in pages.

use std::collections::BTreeSet;
use std::ops::Range;

use bstr::ByteSlice;
use serde_json::Value;

use super::{Event, Subject, claude, codex, opencode};
use crate::base::clock::Moment;
use crate::base::path;
use crate::world::boundary::{Answer, Bytes, EntryKind, Query};
use crate::world::error::{Result, tolerate};
use crate::world::workspace::{Workspace, listing};

/// The core starts again after each page, so they grow. Together they bound the memory that one search takes.
const PAGES: [u32; 4] = [32 << 10, 256 << 10, 1 << 20, 4 << 20];
/// How far into a transcript its folder is looked for.
const HEADS: [u64; 2] = [64 << 10, 2 << 20];
/// How far after a call its result is looked for.
const RESULTS: [u64; 2] = [64 << 10, 8 << 20];
/// Codex files every project's sessions together.
const CODEX_SESSIONS: usize = 200;
/// The largest whole number that JavaScript holds.
const END: u64 = (1 << 53) - 1;

#[derive(Clone, Copy, PartialEq)]
pub enum Host {
    Claude,
    Codex,
    OpenCode,
}

impl Host {
    pub const ALL: [Self; 3] = [Self::Claude, Self::Codex, Self::OpenCode];

    pub fn name(self) -> &'static str {
        ["claude", "codex", "opencode"][self as usize]
    }
}

#[derive(Clone, Copy)]
pub enum Search<'a> {
    /// The records that name the session's folder.
    Start,
    Writes(&'a [&'a str]),
    /// The result of the call with this id.
    Result(&'a str),
    User,
    All,
}

#[derive(Default)]
pub(super) struct Record {
    /// In milliseconds.
    pub time: Option<u64>,
    pub events: Vec<Event>,
}

pub struct Session {
    host: Host,
    path: String,
    /// In milliseconds.
    pub(super) modified: u64,
    /// Whether it counts as the project's if it does not say where it was started.
    is_presumed: bool,
    /// Of OpenCode: where the project's sessions were started, and whether it says who spoke.
    folders: Vec<String>,
    has_roles: bool,
}

/// The sessions that may be the project's, newest first.
pub fn recent(
    workspace: &Workspace,
    subject: &Subject,
    only: Option<Host>,
    notices: &mut Vec<String>,
) -> Result<Vec<Session>> {
    let home = crate::world::project::home_variable(workspace);
    let names = [home, "CLAUDE_CONFIG_DIR", "CODEX_SESSIONS_DIR", "CODEX_HOME", "XDG_DATA_HOME", "OPENCODE_DATA_DIR"];
    names.iter().for_each(|name| workspace.want(Query::Env { name }));
    let place = |choices: &[(&'static str, &str)]| {
        for (variable, rest) in choices {
            if let Some(dir) = workspace.env(variable)? {
                return Ok(Some(workspace.resolve(&path::join(&dir, rest))));
            }
        }
        Ok(None)
    };
    let wanted = |host| only.is_none_or(|only| only == host);
    let mut stores: Vec<(Host, String)> = Vec::new();
    let own_names: Vec<String> = subject.roots().flat_map(claude::folder_names).collect();
    if let Some(dir) =
        place(&[("CLAUDE_CONFIG_DIR", "projects"), (home, ".claude/projects")])?.filter(|_| wanted(Host::Claude))
    {
        let below = tolerate(folders_below(workspace, &dir, &subject.project.root))?.unwrap_or_default();
        let names = own_names.iter().chain(below.iter().filter(|name| !own_names.contains(name)));
        stores.extend(names.map(|name| (Host::Claude, path::join(&dir, name))));
    }
    let rollouts = place(&[("CODEX_SESSIONS_DIR", ""), ("CODEX_HOME", "sessions"), (home, ".codex/sessions")])?;
    stores.extend(rollouts.filter(|_| wanted(Host::Codex)).map(|dir| (Host::Codex, dir)));
    let query = |root: &str| Query::Recent { root: root.into(), suffix: ".jsonl" };
    stores.iter().for_each(|(_, dir)| workspace.want(query(dir)));

    let mut sessions = Vec::new();
    for (host, dir) in &stores {
        let answer = workspace.ask(query(dir))?;
        if let Answer::Unreadable(code) = &*answer {
            notices.push(format!("cannot read {dir} ({code}). Check its permissions."));
        }
        let Answer::Paths(files) = &*answer else { continue };
        let is_session = |(_, file): &(&str, &str)| match host {
            Host::Claude => !file.contains('/') && !file.starts_with("agent-"),
            _ => path::name(file).starts_with("rollout-"),
        };
        for (time, file) in
            files.iter().filter_map(|file| file.split_once('\t')).filter(is_session).take(CODEX_SESSIONS)
        {
            sessions.push(Session {
                host: *host,
                path: path::join(dir, file),
                modified: time.parse().unwrap_or_default(),
                is_presumed: *host == Host::Claude && own_names.iter().any(|name| name == path::name(dir)),
                folders: Vec::new(),
                has_roles: true,
            });
        }
    }
    let data = place(&[("XDG_DATA_HOME", "opencode"), ("OPENCODE_DATA_DIR", ""), (home, ".local/share/opencode")])?;
    if let Some(dir) = data.filter(|_| wanted(Host::OpenCode)) {
        sessions.extend(database(workspace, path::join(&dir, "opencode.db"), subject, notices)?);
    }
    sessions.sort_by_key(|session| std::cmp::Reverse(session.modified));
    Ok(sessions)
}

/// The folders in Claude Code's `store` that may be those of folders in the project.
fn folders_below(workspace: &Workspace, store: &str, root: &str) -> Result<Vec<String>> {
    workspace.want(listing(root));
    let stored = workspace.entries(store)?.unwrap_or_default();
    let mut names = BTreeSet::new();
    for entry in workspace.entries(root)?.unwrap_or_default().iter().filter(|entry| entry.kind == EntryKind::Dir) {
        names.extend(claude::folder_names(&path::join(root, &entry.name)));
    }
    let is_below = |name: &String| {
        name.match_indices('-').map(|(at, _)| at).chain([name.len()]).any(|end| names.contains(&name[..end]))
    };
    Ok(stored.into_iter().map(|entry| entry.name).filter(is_below).collect())
}

fn database(
    workspace: &Workspace,
    path: String,
    subject: &Subject,
    notices: &mut Vec<String>,
) -> Result<Option<Session>> {
    let mut folders: Vec<String> = subject.roots().map(String::from).collect();
    let below = Query::Rows { path: path.clone(), sql: opencode::folders_sql(&subject.project.root), limit: PAGES[0] };
    if let Answer::File { bytes, .. } = &*workspace.ask(below)? {
        let named = records(bytes).map(|(_, folder)| folder.to_str_lossy());
        let inside = named.filter(|folder| path::below(&subject.project.root, folder).is_some());
        // Each is tried, so that one round brings what all of them lack.
        for held in inside.map(|folder| Ok(subject.holds(&folder)?.then_some(folder))).collect::<Vec<Result<_>>>() {
            folders.extend(held?.map(String::from));
        }
    }
    let mut session = Session { host: Host::OpenCode, path, modified: 0, is_presumed: true, folders, has_roles: true };
    loop {
        let notice = match &*workspace.ask(session.query(Search::All, &(0..END), 1))? {
            Answer::File { bytes, .. } => {
                return Ok(records(bytes).next().map(|(modified, _)| Session { modified, ..session }));
            }
            Answer::Unreadable(code) if code == "ENOSYS" => {
                "OpenCode's sessions were not read: that needs Node 22.13 or later.".into()
            }
            Answer::Unreadable(_) if std::mem::take(&mut session.has_roles) => continue,
            Answer::Unreadable(code) => format!("cannot read {} ({code}). Leave it out with --host.", session.path),
            _ => return Ok(None),
        };
        notices.push(notice);
        return Ok(None);
    }
}

fn records(page: &Bytes) -> impl Iterator<Item = (u64, &[u8])> {
    page.lines().filter_map(|line| {
        let (position, record) = line.split_at(memchr::memchr(b'\t', line)?);
        Some((position.to_str().ok()?.parse().ok()?, &record[1..]))
    })
}

fn milliseconds(timestamp: &str) -> Option<u64> {
    let fraction = timestamp.get(19..23).and_then(|part| part.strip_prefix('.')?.parse().ok()).unwrap_or(0);
    Some(u64::try_from(Moment::parse(timestamp)?.unix()).ok()? * 1000 + fraction)
}

impl Session {
    /// It ends with the conversation's id.
    pub fn id(&self) -> &str {
        path::split_name(&self.path).0
    }

    pub fn name(&self) -> String {
        format!("{} session {}", self.host.name(), self.id())
    }

    /// Where it was started, if that is in the project. Folder names can collide, so the transcript's own word decides.
    pub fn start(&self, workspace: &Workspace, subject: &Subject) -> Result<Option<String>> {
        if self.host == Host::OpenCode {
            return Ok(Some(subject.project.root.clone()));
        }
        for head in HEADS {
            let Answer::File { bytes, .. } = &*workspace.ask(self.query(Search::Start, &(0..head), u32::MAX))? else {
                break;
            };
            let Some((_, first)) = records(bytes).last() else { continue };
            // The head may end inside the record, so only this one value is read.
            let first = first.to_str_lossy();
            let value = first
                .split_once("\"cwd\"")
                .and_then(|(_, rest)| rest.trim_start().strip_prefix(':'))
                .unwrap_or_default();
            let end = value.match_indices('"').map(|(at, _)| at + 1).skip(1).take(9);
            let Some(cwd) = end.into_iter().find_map(|end| serde_json::from_str::<Value>(&value[..end]).ok()) else {
                continue;
            };
            let cwd = workspace.resolve(cwd.as_str().unwrap_or_default());
            let is_helper = self.host == Host::Codex && first.contains("\"subagent\":");
            return Ok((!is_helper && subject.holds(&cwd)?).then_some(cwd));
        }
        Ok(self.is_presumed.then(|| subject.project.root.clone()))
    }

    /// The events of the later record that answers the call at `position`.
    pub(super) fn result(&self, workspace: &Workspace, id: &str, position: u64) -> Result<Vec<Event>> {
        // OpenCode keeps a call's result in the call's own record.
        for reach in RESULTS.into_iter().filter(|_| self.host != Host::OpenCode) {
            let query = self.query(Search::Result(id), &(position + 1..position + reach), PAGES[3]);
            let Answer::File { bytes, .. } = &*workspace.ask(query)? else { break };
            if let Some(record) = records(bytes).last().and_then(|(at, record)| self.record(at, record)) {
                return Ok(record.events);
            }
        }
        Ok(Vec::new())
    }

    /// None for a torn one.
    fn record(&self, position: u64, bytes: &[u8]) -> Option<Record> {
        let record: Value = serde_json::from_str(bytes.to_str_lossy().trim_start_matches('\u{FEFF}')).ok()?;
        let time = match self.host {
            Host::OpenCode => Some(position),
            _ => record["timestamp"].as_str().and_then(milliseconds),
        };
        Some(Record { time, events: [claude::events, codex::events, opencode::events][self.host as usize](&record) })
    }

    /// Visits the records in `range`, newest first, until `visit` says no. A torn one is none.
    /// Returns whether it reached the start.
    pub(super) fn each(
        &self,
        workspace: &Workspace,
        search: Search,
        mut range: Range<u64>,
        visit: &mut dyn FnMut(u64, Option<Record>) -> Result<bool>,
    ) -> Result<bool> {
        range.end = range.end.min(END);
        for limit in PAGES {
            let Answer::File { bytes, .. } = &*workspace.ask(self.query(search, &range, limit))? else {
                return visit(range.start, None);
            };
            for (position, record) in records(bytes) {
                if !visit(position, self.record(position, record))? {
                    return Ok(false);
                }
                range.end = position;
            }
            if bytes.len() < limit as usize {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn query(&self, search: Search, range: &Range<u64>, limit: u32) -> Query {
        let path = self.path.clone();
        let list = |words: &[&str]| words.iter().map(|word| word.to_string()).collect::<Vec<_>>();
        let (words, without) = match search {
            _ if self.host == Host::OpenCode => {
                return Query::Rows { path, sql: opencode::sql(&self.folders, search, range, self.has_roles), limit };
            }
            Search::Start => (vec![list(&["\"cwd\""])], ""),
            Search::Writes(files) => {
                let mut names = list(&["plankeep.cjs", "plankeep ", "plankeep@", "plankeep.cmd"]);
                names.extend(files.iter().map(|file| format!("{file}\"")));
                let tools = list(&["\"Write\"", "Edit\"", "\"Bash\"", "patch_apply_end", "\"function_call\""]);
                (vec![names, tools], "\"tool_use_id\"")
            }
            Search::Result(id) => {
                (vec![vec![format!("\"{id}\"")], list(&["\"tool_use_id\"", "\"function_call_output\""])], "")
            }
            Search::User => (vec![list(&["\"user\""])], "\"tool_use_id\""),
            Search::All => (Vec::new(), ""),
        };
        Query::Lines { path, from: range.start, to: range.end, words, without, limit }
    }
}
