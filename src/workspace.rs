//! A command's view of the world: reads from the snapshot, with its own writes laid over them.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeMap;

use crate::boundary::{Answer, Bytes, Change, Entry, EntryKind, Guard, Query, Request, Response};
use crate::clock::Moment;
use crate::error::{ErrorKind, Result, Stop};
use crate::limits::{self, PLAN_FILE_LIMIT, SOURCE_FILE_LIMIT};
use crate::links::Bounds;
use crate::markdown::{Document, Strays, may_be_garbled};
use crate::path;
use crate::reply::Reply;
use crate::snapshot::Queries;

pub struct Workspace<'a> {
    pub request: &'a Request,
    pub json: Cell<bool>,
    pub dry_run: Cell<bool>,
    /// Why `undo` must not take this command back, if so.
    pub final_because: Cell<Option<&'static str>>,
    /// The root of the project whose plan was opened last, and what a binding calls that plan.
    pub last_plan: Cell<Option<(String, String)>>,
    /// Where the reader of paths is, if not in the working folder.
    reader_dir: OnceCell<String>,
    needs: RefCell<Queries>,
    observed: RefCell<Queries>,
    staged: RefCell<Vec<Staged>>,
    staged_files: RefCell<BTreeMap<String, usize>>,
    writes: Cell<usize>,
    guard: RefCell<Guard>,
    bounds: RefCell<Option<Bounds>>,
}

enum Staged {
    File { path: String, before: Option<Bytes>, after: Option<Bytes>, optional: bool },
    Other(Change),
}

pub fn plan_file(path: &str) -> Query {
    Query::File { path: path.into(), limit: PLAN_FILE_LIMIT }
}

pub fn source_file(path: &str) -> Query {
    Query::File { path: path.into(), limit: SOURCE_FILE_LIMIT }
}

pub fn stat(path: &str) -> Query {
    Query::Stat { path: path.into() }
}

pub fn listing(path: &str) -> Query {
    Query::Dir { path: path.into() }
}

/// Reading.
impl<'a> Workspace<'a> {
    pub fn new(request: &'a Request) -> Self {
        Self {
            request,
            json: Cell::default(),
            dry_run: Cell::default(),
            final_because: Cell::default(),
            last_plan: Cell::default(),
            reader_dir: OnceCell::new(),
            needs: RefCell::default(),
            observed: RefCell::default(),
            staged: RefCell::default(),
            staged_files: RefCell::default(),
            writes: Cell::default(),
            guard: RefCell::default(),
            bounds: RefCell::default(),
        }
    }

    pub fn now(&self) -> Moment {
        Moment::from_unix(self.request.unix_seconds)
    }

    /// An environment variable, unless it is unset or empty.
    pub fn env(&self, name: &'static str) -> Result<Option<String>> {
        Ok(match &*self.ask(Query::Env { name })? {
            Answer::Text(value) if !value.is_empty() => Some(value.clone()),
            _ => None,
        })
    }

    /// Makes a path from the command line absolute.
    pub fn resolve(&self, argument: &str) -> String {
        self.resolve_from(&self.request.cwd, argument)
    }

    pub fn resolve_from(&self, base: &str, written: &str) -> String {
        if self.request.windows { path::resolve_on_windows(base, written) } else { path::resolve(base, written) }
    }

    /// Where a path leads, even if its last parts do not exist yet.
    pub fn real(&self, file: &str) -> Result<String> {
        for part in path::ancestors(file) {
            // Unchecked, since a link that we would not read through still leads somewhere.
            if let Answer::Stat { real, .. } = &*self.answer(&stat(part))? {
                return Ok(real.as_ref().map_or(file.into(), |real| [real, &file[part.len()..]].concat()));
            }
        }
        Ok(file.into())
    }

    /// Asks for something along with whatever else this run turns out to lack.
    pub fn want(&self, query: Query) {
        if self.request.snapshot.get(&query).is_none() {
            self.needs.borrow_mut().insert(query);
        }
    }

    /// The files and folders that have been looked at.
    pub fn observed(&self) -> Vec<Query> {
        self.observed.borrow().iter().cloned().collect()
    }

    /// Stops until all that was wanted is known, so that work after it is done only once.
    pub fn ready(&self) -> Result<()> {
        if self.needs.borrow().is_empty() { Ok(()) } else { Err(Stop::Need) }
    }

    pub fn ask(&self, query: Query) -> Result<Cow<'a, Answer>> {
        let answer = self.answer(&query)?;
        if let Query::File { path, .. } | Query::Stat { path } | Query::Dir { path } = &query {
            self.check_link(path, &answer, false)?;
            self.observed.borrow_mut().insert(query);
        }
        Ok(answer)
    }

    fn answer(&self, query: &Query) -> Result<Cow<'a, Answer>> {
        self.request.snapshot.get(query).ok_or_else(|| {
            self.needs.borrow_mut().insert(query.clone());
            Stop::Need
        })
    }

    /// Like `ask`, and lets go of a bulky answer.
    pub fn take(&self, query: Query) -> Result<Answer> {
        self.request.snapshot.take(&query).ok_or_else(|| {
            self.needs.borrow_mut().insert(query);
            Stop::Need
        })
    }

    pub fn bytes(&self, path: &str) -> Result<Option<Bytes>> {
        self.file(path, PLAN_FILE_LIMIT)
    }

    pub fn source(&self, path: &str) -> Result<Option<Bytes>> {
        self.file(path, SOURCE_FILE_LIMIT)
    }

    pub fn document(&self, path: &str) -> Result<Option<Document>> {
        self.decoded(path, Strays::Few)
    }

    pub fn decoded(&self, path: &str, strays: Strays) -> Result<Option<Document>> {
        let document = self.bytes(path)?.map(|bytes| self.request.snapshot.parse(bytes).checked(strays)).transpose();
        document.map_err(|cause| self.unreadable(path, &cause, "Save it as UTF-8."))
    }

    /// What a small file says, without a BOM or the space around it.
    pub fn text(&self, path: &str) -> Result<Option<String>> {
        Ok(self.decoded(path, Strays::None)?.map(|file| file.content().trim().into()))
    }

    pub fn kind(&self, path: &str) -> Result<Option<EntryKind>> {
        if let Some(contents) = self.staged_contents(path) {
            return Ok(contents.map(|_| EntryKind::File));
        }
        match &*self.ask(stat(path))? {
            Answer::Stat { kind, .. } => Ok(Some(*kind)),
            other => self.absent(path, other),
        }
    }

    pub fn is_dir(&self, path: &str) -> Result<bool> {
        Ok(self.kind(path)? == Some(EntryKind::Dir))
    }

    /// A folder's entries as they are on disk, by name.
    pub fn entries(&self, path: &str) -> Result<Option<Vec<Entry>>> {
        match &*self.ask(listing(path))? {
            Answer::Dir { entries, .. } => Ok(Some(entries.clone())),
            other => self.absent(path, other),
        }
    }

    fn file(&self, path: &str, limit: u32) -> Result<Option<Bytes>> {
        if let Some(contents) = self.staged_contents(path) {
            return Ok(contents);
        }
        match &*self.ask(Query::File { path: path.into(), limit })? {
            Answer::File { bytes, .. } => Ok(Some(bytes.clone())),
            Answer::TooLarge => {
                let cause = format!("it is over {}", limits::of_size(limit));
                Err(self.unreadable(path, &cause, "Move the bulk of it to another file."))
            }
            other => self.absent(path, other),
        }
    }

    fn absent<T>(&self, path: &str, answer: &Answer) -> Result<Option<T>> {
        match answer {
            Answer::Unreadable(code) if code == "EISDIR" => {
                Err(self.unreadable(path, "it is not a regular file", "Move it out of the way."))
            }
            Answer::Unreadable(code) => Err(self.unreadable(path, code, "Check its permissions.")),
            _ => Ok(None),
        }
    }

    fn unreadable(&self, path: &str, cause: &str, hint: &str) -> Stop {
        ErrorKind::Unreadable.stop(format!("cannot read {}: {cause}", self.shown(path)), hint)
    }

    /// A path as the caller would type it.
    pub fn shown(&self, path: &str) -> String {
        path::relative(self.reader_dir.get().unwrap_or(&self.request.cwd), path)
    }

    pub fn show_from(&self, dir: &str) {
        self.reader_dir.get_or_init(|| dir.into());
    }

    /// Holds a file that is taken for a plan's to their rules on links, whatever it is called.
    pub fn confine(&self, path: &str) -> Result<()> {
        self.check_link(path, &*self.ask(plan_file(path))?, true)
    }

    pub fn bounds(&self) -> Option<Bounds> {
        self.bounds.borrow().clone()
    }

    fn check_link(&self, path: &str, answer: &Answer, is_plan_file: bool) -> Result<()> {
        let (real, is_file) = match answer {
            Answer::File { real: Some(real), .. } => (real, true),
            Answer::Stat { real: Some(real), kind } => (real, *kind != EntryKind::Dir),
            Answer::Dir { real: Some(real), .. } => (real, false),
            _ => return Ok(()),
        };
        let Some(bounds) = self.bounds() else { return Ok(()) };
        // Light plans are looked for in every project, so only reading one is refused.
        let is_read = matches!(answer, Answer::File { .. }) && (is_plan_file || bounds.holds(path));
        let is_bound = is_read || path::below(&bounds.plans, path).is_some();
        if is_bound { bounds.check(self, path, real, is_file) } else { Ok(()) }
    }

    /// What is absent was read through no link, but may be made through one.
    fn check_new_files(&self) -> Result<()> {
        let Some(bounds) = self.bounds() else { return Ok(()) };
        let check = |staged: &Staged| match staged {
            Staged::File { path, before: None, after: Some(_), .. }
            | Staged::Other(Change::MakeDir { path } | Change::Move { to: path, .. }) => bounds.check_new(self, path),
            _ => Ok(()),
        };
        // Each is tried, so that one round brings all that they lack.
        self.staged.borrow().iter().map(check).fold(Ok(()), Result::and)
    }
}

/// Writing.
impl Workspace<'_> {
    /// Names the folder whose lock protects this run, and waits until it holds no half-made change.
    pub fn guard(&self, dir: &str, bounds: Option<Bounds>) -> Result<()> {
        self.guard.borrow_mut().dir = dir.into();
        self.bounds.replace(bounds);
        self.ask(Query::Settled { dir: dir.into() }).map(drop)
    }

    pub fn loosen(&self) {
        self.guard.borrow_mut().loose = true;
    }

    pub fn prune(&self, dir: &str) {
        let prune = &mut self.guard.borrow_mut().prune;
        if !prune.iter().any(|known| known == dir) {
            prune.push(dir.into());
        }
    }

    /// Removes a folder of our own with all that is in it, once the changes have landed.
    pub fn sweep(&self, dir: String) {
        self.guard.borrow_mut().sweep.push(dir);
    }

    pub fn name_failure(&self, failure: &str) {
        self.guard.borrow_mut().failure = failure.into();
    }

    pub fn write(&self, path: &str, contents: impl Into<Bytes>) -> Result<()> {
        let contents = contents.into();
        if contents.len() > PLAN_FILE_LIMIT as usize {
            let message = format!("{} would grow past {}", self.shown(path), limits::of_size(PLAN_FILE_LIMIT));
            return Err(ErrorKind::Refused.stop(message, "Move the bulk of it to another file."));
        }
        let before = self.bytes(path)?;
        if before.as_ref().is_some_and(|before| may_be_garbled(before, &contents)) {
            self.decoded(path, Strays::None)?;
        }
        self.stage(path, before, Some(contents), false);
        Ok(())
    }

    pub fn write_source(&self, path: &str, contents: impl Into<Bytes>) -> Result<()> {
        self.stage(path, self.source(path)?, Some(contents.into()), false);
        Ok(())
    }

    pub fn write_optional(&self, path: &str, contents: impl Into<Bytes>) -> Result<()> {
        self.stage(path, self.bytes(path)?, Some(contents.into()), true);
        Ok(())
    }

    /// Writes a file in a folder known not to exist.
    pub fn create(&self, path: &str, contents: impl Into<Bytes>) {
        self.stage(path, None, Some(contents.into()), false);
    }

    /// Replaces a file that is the engine's own, without reading it.
    pub fn overwrite(&self, path: &str, contents: impl Into<Bytes>) -> Result<()> {
        self.overwrite_as(path, contents, false)
    }

    pub fn overwrite_as(&self, path: &str, contents: impl Into<Bytes>, optional: bool) -> Result<()> {
        // Looking at each folder on the way refuses a link that leaves the project.
        let guarded = self.guard.borrow().dir.clone();
        let way: Vec<&str> = path::ancestors(path).take_while(|part| path::below(&guarded, part).is_some()).collect();
        way.iter().for_each(|part| self.want(stat(part)));
        for part in way {
            self.ask(stat(part))?;
        }
        self.stage(path, None, Some(contents.into()), optional);
        Ok(())
    }

    /// The files written or removed so far, each with what it held before, if it was read.
    pub fn touched_files(&self) -> Vec<(String, Option<Bytes>, Option<Bytes>)> {
        let touched = |staged: &Staged| match staged {
            Staged::File { path, before, after, .. } if before != after => {
                Some((path.clone(), before.clone(), after.clone()))
            }
            _ => None,
        };
        self.staged.borrow().iter().filter_map(touched).collect()
    }

    pub fn remove(&self, path: &str) -> Result<()> {
        self.stage(path, self.source(path)?, None, false);
        Ok(())
    }

    /// Grows whenever a file's staged contents change.
    pub fn writes(&self) -> usize {
        self.writes.get()
    }

    /// Drops every change staged so far.
    pub fn discard(&self) {
        self.writes.update(|count| count + 1);
        self.staged.take();
        self.staged_files.take();
    }

    pub fn make_dir(&self, path: &str) {
        self.staged.borrow_mut().push(Staged::Other(Change::MakeDir { path: path.into() }));
    }

    pub fn move_dir(&self, path: &str, to: &str) {
        self.staged.borrow_mut().push(Staged::Other(Change::Move { path: path.into(), to: to.into() }));
    }

    fn staged_contents(&self, path: &str) -> Option<Option<Bytes>> {
        match &self.staged.borrow()[*self.staged_files.borrow().get(path)?] {
            Staged::File { after, .. } => Some(after.clone()),
            Staged::Other(_) => None,
        }
    }

    /// A file's change is ordered by its last write, so that a pointer written last lands last.
    fn stage(&self, path: &str, mut before: Option<Bytes>, after: Option<Bytes>, optional: bool) {
        self.writes.update(|count| count + 1);
        let mut staged = self.staged.borrow_mut();
        if let Some(earlier) = self.staged_files.borrow_mut().insert(path.into(), staged.len())
            && let Staged::File { before: original, after: superseded, .. } = &mut staged[earlier]
        {
            before = original.take();
            *superseded = None;
        }
        staged.push(Staged::File { path: path.into(), before, after, optional });
    }

    #[inline(never)]
    pub fn changes(&self) -> Vec<Change> {
        let change = |staged: &Staged| match staged {
            Staged::Other(change) => Some(change.clone()),
            Staged::File { before, after, .. } if before == after => None,
            Staged::File { path, after: None, .. } => Some(Change::Remove { path: path.clone() }),
            Staged::File { path, before, after: Some(after), optional } => {
                let (path, optional) = (path.clone(), *optional);
                Some(match before.as_ref().and_then(|before| after.strip_prefix(&**before)) {
                    Some(tail) => Change::Append { path, bytes: tail.to_vec().into(), optional },
                    None => Change::Write { path, bytes: after.clone(), optional },
                })
            }
        };
        self.staged.borrow().iter().filter_map(change).collect()
    }

    pub fn respond(self, outcome: Result<Reply>) -> Response {
        let as_json = self.json.get();
        let outcome = match outcome {
            Ok(_) | Err(Stop::Act(_)) if !self.staged.borrow().is_empty() => self.check_new_files().and(outcome),
            other => other,
        };
        let keeps_changes = matches!(outcome, Ok(_) | Err(Stop::Act(_))) && !self.dry_run.get();
        let changes = if keeps_changes { self.changes() } else { Vec::new() };
        let observed = if changes.is_empty() { Vec::new() } else { self.observed.take().into_iter().collect() };
        let guard = self.guard.take();
        match outcome {
            Ok(reply) => Response::Done { observed, changes, guard, output: reply.into_output(as_json) },
            Err(Stop::Fail(error)) => Response::Done { observed, changes, guard, output: error.into_output(as_json) },
            Err(Stop::Act(act)) => Response::Act { observed, changes, guard, action: act.0, resume: act.1 },
            Err(Stop::Need) => {
                self.request.snapshot.forgotten.iter().for_each(|query| self.want(query.clone()));
                Response::Need { queries: self.needs.take().into_iter().collect() }
            }
        }
    }
}
