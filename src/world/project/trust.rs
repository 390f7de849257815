//! Tells the user's own files and links from those that a cloned repository may have planted.

use super::{LOCAL_DIR, PLANS, Project};
use crate::base::markdown::{Document, InvalidUtf8};
use crate::base::path;
use crate::world::boundary::{Answer, Bytes, Query};
use crate::world::error::{ErrorKind, Result, refused};
use crate::world::git::Git;
use crate::world::links;
use crate::world::workspace::{plan_file, source_file, stat};

impl Project<'_> {
    /// Whether git says that it tracks this path, or anything under it.
    pub fn tracks(&self, pathspecs: &[&str]) -> Result<bool> {
        Ok(self.ask_if_tracked(pathspecs)? == Some(true))
    }

    /// None if git cannot say.
    fn ask_if_tracked(&self, pathspecs: &[&str]) -> Result<Option<bool>> {
        if self.repository.is_none() {
            return Ok(Some(false));
        }
        let listing = Git::new(&self.root, &["ls-files", "--recurse-submodules", "--"]).args(pathspecs);
        Ok(listing.output(self.workspace)?.map(|files| !files.is_empty()))
    }

    /// The user may link a name to any place. A repository may not do that for them.
    pub(super) fn refuse_cloned_link(&self, name: &str) -> Result<()> {
        if self.repository.is_none() {
            return Ok(());
        }
        let (what, hint) = match links::is_committed(self.workspace, &self.root, name)? {
            Some(false) => return Ok(()),
            Some(true) => ("a committed link", "Remove the link."),
            None => {
                ("a link, and git cannot say whether it is committed", "Run `git status`, and mend what it reports.")
            }
        };
        Err(ErrorKind::Unreadable.stop(format!("{name} is {what}"), hint))
    }

    /// A file of settings in the project's root.
    pub fn settings_file(&self, name: &str, strays: InvalidUtf8) -> Result<Option<Document>> {
        let file = path::join(&self.root, name);
        if let Answer::File { real: Some(_), .. } = &*self.workspace.ask(plan_file(&file))? {
            self.refuse_cloned_link(name)?;
        }
        self.workspace.decoded(&file, strays)
    }

    /// Whether git tracks this file or folder in the project, under any name that leads to it.
    fn is_cloned(&self, file: &str) -> Result<bool> {
        let name = match &*self.workspace.ask(stat(file))? {
            Answer::Stat { real: Some(real), .. } => {
                path::below(&links::real_of(self.workspace, &self.root)?, real).map(String::from)
            }
            Answer::Stat { .. } => Some(self.relative(file)),
            _ => None,
        };
        let Some(name) = name else { return Ok(false) };
        match self.ask_if_tracked(&[&format!(":(icase,literal){name}")])? {
            Some(is_tracked) => Ok(is_tracked),
            None => crate::world::tree::index_holds(self, &name)?.ok_or_else(|| {
                let message = format!("git cannot say whether {name} is committed, and its index cannot be read");
                ErrorKind::Unreadable.stop(message, "Run `git status`, and mend what it reports.")
            }),
        }
    }

    /// Evidence, saved copies and the undo record are believed only because this machine wrote them.
    pub fn require_own_local_files(&self) -> Result<()> {
        let local = path::join(PLANS, LOCAL_DIR);
        if self.is_cloned(&self.shared(LOCAL_DIR))? {
            let hint = format!("Remove it with `git rm -rf {local}`; checks then have to be run again.");
            return Err(refused(format!("{local} is committed, so it may not be this machine's"), hint));
        }
        Ok(())
    }

    /// The plan that the file `by` names. The user may take any Markdown file for one; a repository may not.
    pub fn plan_file_named(&self, name: &str, by: &str) -> Result<Option<String>> {
        let Some(file) = self.inside(name).filter(|file| links::is_markdown(file)) else { return Ok(None) };
        let is_usual = self.workspace.bounds().is_some_and(|bounds| bounds.holds(self.workspace, &file));
        Ok((is_usual || !self.is_cloned(by)?).then_some(file))
    }

    /// A file of the project, up to the size of a plan file. What a link leads to is not the project's to copy.
    pub fn own_file(&self, file: &str) -> Result<Option<Bytes>> {
        self.unlinked(file, plan_file)?;
        self.workspace.bytes(&path::join(&self.root, file))
    }

    /// The same, of any size.
    pub fn own_source(&self, file: &str) -> Result<Option<Bytes>> {
        self.unlinked(file, source_file)?;
        self.workspace.source(&path::join(&self.root, file))
    }

    fn unlinked(&self, file: &str, query: fn(&str) -> Query) -> Result<()> {
        match *self.workspace.ask(query(&path::join(&self.root, file)))? {
            Answer::File { real: Some(_), .. } => Err(refused(format!("{file} is a link"), "Change it by hand.")),
            _ => Ok(()),
        }
    }
}
