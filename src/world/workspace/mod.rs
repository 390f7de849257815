//! A command's view of the world: reads from the snapshot, with its own writes laid over them.

mod links;
mod staging;

use std::borrow::Cow;
use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeMap;

use staging::Staged;

use crate::base::clock::Moment;
use crate::base::markdown::{Document, InvalidUtf8};
use crate::base::path;
use crate::world::boundary::{Answer, Bytes, Entry, EntryKind, Guard, Query, Request};
use crate::world::error::{ErrorKind, Result, Stop};
use crate::world::limits;
use crate::world::limits::{PLAN_FILE_LIMIT, SOURCE_FILE_LIMIT};
use crate::world::links::Bounds;
use crate::world::project::Layout;
use crate::world::snapshot::Queries;

pub struct Workspace<'a> {
    pub request: &'a Request,
    pub layout: &'static Layout,
    warnings: RefCell<Vec<String>>,
    pub json: Cell<bool>,
    pub dry_run: Cell<bool>,
    /// Why `undo` must not take this command back, if so.
    pub no_undo_because: Cell<Option<&'static str>>,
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

impl<'a> Workspace<'a> {
    pub fn new(request: &'a Request, layout: &'static Layout) -> Self {
        Self {
            request,
            layout,
            warnings: RefCell::default(),
            json: Cell::default(),
            dry_run: Cell::default(),
            no_undo_because: Cell::default(),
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

    /// Says something on standard error, and stops nothing.
    pub fn warn(&self, text: String) {
        self.warnings.borrow_mut().push(text);
    }

    pub fn take_warnings(&self) -> Vec<String> {
        self.warnings.take()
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
        self.request.snapshot.get(query).ok_or_else(|| self.need(query.clone()))
    }

    /// Returns a large answer, and drops it from the snapshot to save memory.
    pub fn read_bulk(&self, query: Query) -> Result<Answer> {
        self.request.snapshot.take(&query).ok_or_else(|| self.need(query))
    }

    /// Returns a large answer, and keeps it for later rounds.
    /// Bulk reads check no link, nor that the answer still holds at the write.
    pub fn read_bulk_cached(&self, query: Query) -> Result<Answer> {
        self.request.snapshot.kept(&query).ok_or_else(|| self.need(query))
    }

    fn need(&self, query: Query) -> Stop {
        self.needs.borrow_mut().insert(query);
        Stop::Need
    }

    pub fn bytes(&self, path: &str) -> Result<Option<Bytes>> {
        self.file(path, PLAN_FILE_LIMIT)
    }

    pub fn source(&self, path: &str) -> Result<Option<Bytes>> {
        self.file(path, SOURCE_FILE_LIMIT)
    }

    pub fn document(&self, path: &str) -> Result<Option<Document>> {
        self.decoded(path, InvalidUtf8::AllowFew)
    }

    pub fn decoded(&self, path: &str, strays: InvalidUtf8) -> Result<Option<Document>> {
        let document = self.bytes(path)?.map(|bytes| self.request.snapshot.parse(bytes).checked(strays)).transpose();
        document.map_err(|cause| self.unreadable(path, &cause, "Save it as UTF-8."))
    }

    /// What a small file says, without a BOM or the space around it.
    pub fn text(&self, path: &str) -> Result<Option<String>> {
        Ok(self.decoded(path, InvalidUtf8::Refuse)?.map(|file| file.content().trim().into()))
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
}
