//! A command's writes, which are staged in memory and leave in its response.

use super::{Workspace, stat};
use crate::base::markdown::{InvalidUtf8, may_be_garbled};
use crate::base::path;
use crate::world::boundary::{Bytes, Change, Output, Query, Response};
use crate::world::error::{Error, ErrorKind, Result, Stop};
use crate::world::limits;
use crate::world::limits::PLAN_FILE_LIMIT;
use crate::world::links::Bounds;

pub(super) enum Staged {
    File { path: String, before: Option<Bytes>, after: Option<Bytes>, optional: bool },
    Other(Change),
}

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

    /// For a folder that takes copies of project files, which others may not have been able to read.
    pub fn make_private(&self, dir: String) {
        self.guard.borrow_mut().private.push(dir);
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
            self.decoded(path, InvalidUtf8::Refuse)?;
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
        // Nothing that a command works out depends on such a file.
        let writes = self.writes.get();
        self.stage(path, None, Some(contents.into()), optional);
        self.writes.set(writes);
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

    /// Grows whenever the staged contents of a file that was read change.
    pub fn writes(&self) -> usize {
        self.writes.get()
    }

    pub fn has_staged_any(&self) -> bool {
        !self.staged.borrow().is_empty()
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

    pub(super) fn staged_contents(&self, path: &str) -> Option<Option<Bytes>> {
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

    /// `render` makes the output of a command that has ended, well or badly.
    pub fn respond<T>(
        self,
        outcome: Result<T>,
        render: impl FnOnce(&Self, std::result::Result<T, Box<Error>>) -> Output,
    ) -> Response {
        let outcome = match outcome {
            Ok(_) | Err(Stop::Act(_)) if !self.staged.borrow().is_empty() => self.check_new_files().and(outcome),
            other => other,
        };
        let keeps_changes = matches!(outcome, Ok(_) | Err(Stop::Act(_))) && !self.dry_run.get();
        let changes = if keeps_changes { self.changes() } else { Vec::new() };
        let observed = if changes.is_empty() { Vec::new() } else { self.observed.take().into_iter().collect() };
        let guard = self.guard.take();
        match outcome {
            Ok(value) => Response::Done { observed, changes, guard, output: render(&self, Ok(value)) },
            Err(Stop::Fail(error)) => Response::Done { observed, changes, guard, output: render(&self, Err(error)) },
            Err(Stop::Act(act)) => Response::Act { observed, changes, guard, action: act.0, resume: act.1 },
            Err(Stop::Need) => {
                self.request.snapshot.forgotten.iter().for_each(|query| self.want(query.clone()));
                Response::Need { queries: self.needs.take().into_iter().collect() }
            }
        }
    }
}
