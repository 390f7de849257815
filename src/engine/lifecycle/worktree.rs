//! What a linked worktree has learned is copied to the main one, so that removing the worktree loses nothing.

use std::collections::BTreeSet;

use bstr::ByteSlice;

use crate::base::markdown::Document;
use crate::base::{output, path};
use crate::formats::shared::PlansFolder;
use crate::formats::{Location, shared};
use crate::knowledge::memory::notes;
use crate::world::boundary::{Answer, Bytes};
use crate::world::error::{Result, tolerate};
use crate::world::folder::files_in;
use crate::world::links;
use crate::world::links::{Bounds, Origin};
use crate::world::project::{PLANS, Project};
use crate::world::workspace::{plan_file, stat};

/// Each with its archive. The other shared files only repeat what the plans' folders hold, or are committed.
const NOTES: [[&str; 2]; 2] = [[shared::LESSONS, "LESSONS-archive.md"], [shared::SYSTEM, "SYSTEM-archive.md"]];

/// For a plan whose folder is its own. `quoting` are its files that may quote a check's output.
pub fn copy_to_main(project: &Project, dir: &str, quoting: &[String]) -> Result<()> {
    let Some(main) = Main::of(project)? else { return Ok(()) };
    let workspace = project.workspace;
    let home = path::parent(dir).unwrap_or_default();
    if home != project.plans && main.is_tracked_here(home)? {
        return main.merge_notes();
    }
    let mut names = BTreeSet::from_iter(files_in(workspace, dir)?);
    names.extend(written_in(project, dir));
    let files = names.iter().map(|name| (path::join(dir, name), main.place_of(&path::join(dir, name))));
    main.copy(dir, files.collect(), &|name| quoting.contains(&path::join(dir, name)))?;
    main.merge_notes()
}

/// For a plan that this command has moved to `file`. The main worktree may have another of that name.
pub fn copy_archived_to_main(location: &Location, file: &str) -> Result<()> {
    let (project, has_own_folder) = (&location.project, location.has_folder);
    let Some(main) = Main::of(project)? else { return Ok(()) };
    let dir = path::parent(file).unwrap_or_default();

    let archive = path::parent(dir).filter(|_| has_own_folder).unwrap_or(dir);
    // A plan that quotes a check's output is kept out of git even there.
    let is_private = project.workspace.bytes(file)?.is_some_and(|bytes| without_output(file, &bytes) != bytes);
    if !is_private && main.is_tracked_here(archive)? {
        return main.merge_notes();
    }
    let mut files = Vec::new();
    for number in 1.. {
        let suffix = if number == 1 { String::new() } else { format!("-{number}") };
        let target = |name: &str| match name.strip_suffix(".md") {
            Some(stem) if !has_own_folder => format!("{dir}/{stem}{suffix}.md"),
            _ => format!("{dir}{suffix}/{name}"),
        };
        files =
            written_in(project, dir).iter().map(|name| (path::join(dir, name), main.place_of(&target(name)))).collect();
        files.iter().for_each(|(_, target)| project.workspace.want(stat(target)));
        let is_taken = |found: bool, (_, target): &(String, String)| {
            Ok(found || tolerate(project.workspace.kind(target))?.is_ok_and(|kind| kind.is_some()))
        };
        if !files.iter().try_fold(false, is_taken)? {
            break;
        }
    }
    main.copy(dir, files, &|name| !name.eq_ignore_ascii_case(shared::FINDINGS))?;
    main.merge_notes()
}

pub fn copy_notes_to_main(project: &Project) -> Result<()> {
    Main::of(project)?.map_or(Ok(()), |main| main.merge_notes())
}

/// The main worktree's `plans/`, if what is edited by hand in this one's goes when the worktree does.
pub fn lasting_plans(project: &Project) -> Result<Option<String>> {
    let Some(main) = Main::of(project)? else { return Ok(None) };
    Ok((!main.shares(&project.plans)? && !main.is_tracked_here(&project.shared(shared::SYSTEM))?)
        .then_some(main.there.plans))
}

fn written_in(project: &Project, dir: &str) -> Vec<String> {
    let written = project.workspace.touched_files().into_iter().filter(|(_, _, after)| after.is_some());
    written.filter_map(|(file, ..)| Some(path::below(dir, &file)?.into())).collect()
}

/// The project as the main worktree has it. That may be on another branch, with links and ignore rules of its own.
struct Main<'a, 'w> {
    here: &'a Project<'w>,
    there: Project<'w>,
}

impl<'a, 'w> Main<'a, 'w> {
    fn of(here: &'a Project<'w>) -> Result<Option<Self>> {
        crate::world::tree::main_worktree(here)?.map_or(Ok(None), |top| Self::at(here, top))
    }

    fn at(here: &'a Project<'w>, top: String) -> Result<Option<Self>> {
        let workspace = here.workspace;
        let root = path::resolve(&top, &path::relative(here.repository.as_deref().unwrap_or(&here.root), &here.root));
        let there = Project { repository: Some(top), ..Project::presumed(workspace, &root) };
        let real = links::real_of(workspace, &there.plans)?;
        let leaves = real != there.plans && !links::is_within(&root, &real);
        let is_planted = leaves && links::is_committed(workspace, &root, PLANS)? != Some(false);
        Ok((!is_planted).then_some(Self { here, there }))
    }

    fn place_of(&self, file: &str) -> String {
        path::resolve(&self.there.root, &self.here.relative(file))
    }

    /// Whether a link makes this folder one and the same in both.
    fn shares(&self, dir: &str) -> Result<bool> {
        Ok(self.here.workspace.real(dir)? == self.here.workspace.real(&self.place_of(dir))?)
    }

    /// What is tracked travels with its branch, and a copy in the main worktree would stop the merge.
    fn is_tracked_here(&self, file: &str) -> Result<bool> {
        self.here.tracks(&[&self.here.relative(file)])
    }

    /// `files` are in `dir`, each with its target. `may_quote` tells by a name whether a check's output goes there.
    fn copy(&self, dir: &str, files: Vec<(String, String)>, may_quote: &dyn Fn(&str) -> bool) -> Result<()> {
        let workspace = self.here.workspace;
        files.iter().flat_map(|(file, target)| [file, target]).for_each(|file| workspace.want(plan_file(file)));
        if self.shares(dir)? {
            return Ok(());
        }
        for (file, target) in &files {
            let Some(mut bytes) = workspace.bytes(file)? else { continue };
            if may_quote(path::name(file)) {
                let unquoted = without_output(file, &bytes);
                if unquoted != bytes && !crate::world::tree::are_private(&self.there, std::slice::from_ref(target))? {
                    bytes = unquoted;
                }
            }
            self.write(target, bytes)?;
        }
        Ok(())
    }

    fn merge_notes(&self) -> Result<()> {
        let workspace = self.here.workspace;
        for name in NOTES.as_flattened() {
            [self.here, &self.there].iter().for_each(|project| workspace.want(plan_file(&project.shared(name))));
        }
        if self.shares(&self.here.plans)? {
            return Ok(());
        }
        // What is wrong with the main worktree's file is for a command there to report.
        NOTES.iter().try_for_each(|names| tolerate(self.merge(names)).map(drop))
    }

    fn merge(&self, names: &[&str; 2]) -> Result<()> {
        let workspace = self.here.workspace;
        let theirs = [self.there.shared_document(names[0])?, self.there.shared_document(names[1])?];
        let seed = Document::parse(shared::seed(names[0]).to_string());
        for (name, target) in names.iter().zip(&theirs) {
            let Some(ours) = workspace.document(&self.here.shared(name))? else { continue };
            if let Some(merged) = notes::merged(target, &ours, &theirs, &seed)
                && !self.is_tracked_here(&self.here.shared(name))?
            {
                self.write(&self.there.shared(name), merged.into())?;
            }
        }
        Ok(())
    }

    fn write(&self, target: &str, bytes: Bytes) -> Result<()> {
        let workspace = self.here.workspace;
        let bounds = Bounds { root: self.there.root.clone(), plans: self.there.plans.clone(), origin: Origin::AskGit };
        match &*workspace.ask(plan_file(target))? {
            Answer::File { real: Some(real), .. } => bounds.check(workspace, target, real, true)?,
            _ => bounds.check_new(workspace, target)?,
        }
        // A sandbox often cannot write there, and that must not keep the plan open.
        workspace.write_optional(target, bytes)
    }
}

/// A ledger's line is no JSON once it is cut, so it goes whole.
fn without_output(file: &str, bytes: &[u8]) -> Bytes {
    let mut kept = Vec::new();
    for line in bytes.lines_with_terminator() {
        let text = line.to_str_lossy();
        match output::without_quotes(&text) {
            unquoted if unquoted == text => kept.extend_from_slice(line),
            unquoted if links::is_markdown(file) => kept.extend_from_slice(unquoted.as_bytes()),
            _ => {}
        }
    }
    kept.into()
}
