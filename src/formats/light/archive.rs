//! Closing a light plan: its files move to an archive.

use std::collections::BTreeSet;

use super::LightPlan;
use super::record::FOUND;
use crate::base::markdown::Document;
use crate::base::{output, path};
use crate::formats::phases::mode::{ATTESTATION, GATE_LAST_LEDGER, MODE, NONCE, ROOT_ATTESTATION, STOP_BLOCKS};
use crate::formats::phases::{ARCHIVE, FINDINGS, HOME, PLAN, PROGRESS, Unit, entries, naming};
use crate::formats::shared::gitignore;
use crate::formats::steps;
use crate::world::error::Result;
use crate::world::git::{Git, literal};
use crate::world::workspace::plan_file;

const CLOSED: &str = "Closed: ";

impl LightPlan<'_> {
    /// `reason` goes into its record. Gives the archived plan's file.
    pub fn archive(&self, reason: &str) -> Result<String> {
        let (project, workspace) = (&self.project, self.project.workspace);
        let note = format!("{CLOSED}{reason}");
        let names = self.own_files()?;
        names.iter().for_each(|name| workspace.want(plan_file(&self.beside(name))));
        let mut staying = Vec::new();
        for name in self.users_own(&names)? {
            staying.extend(self.bytes(&self.beside(name))?.map(|contents| (name, contents)));
        }
        self.log("note", "", &note)?;
        let file = self.free_archive_place()?;
        let plan = match self.unit {
            Unit::Step => self.saved(steps::with_note(&self.linking_from(&file), steps::NOTES, &note))?,
            _ => self.reopened()?,
        };

        plan.tell_parent(&file, if plan.is_finished() { steps::overall(&plan.steps) } else { "ABANDONED" })?;
        for name in &names {
            let Some(contents) = self.bytes(&self.beside(name))? else { continue };
            let target = match name.as_str() {
                _ if self.beside(name) == self.file => file.clone(),
                ROOT_ATTESTATION => path::resolve(&file, &format!("../{ATTESTATION}")),
                _ => path::resolve(&file, &format!("../{name}")),
            };
            self.write(&target, contents)?;
            workspace.remove(&self.beside(name))?;
        }
        for (name, contents) in staying {
            self.write(&self.beside(name), contents)?;
        }
        if self.is_named() && !path::ancestors(&workspace.request.cwd).any(|folder| folder == self.dir()) {
            // Moved and not removed, since something may have been added to it.
            let emptied = project.local(&format!("emptied/{:x}", workspace.request.seed));
            workspace.move_dir(self.dir(), &emptied);
            path::ancestors(&emptied).take(2).for_each(|folder| workspace.prune(folder));
        }
        self.forget()?;
        self.deselect()?;
        if let Some((parent, _)) = self.parent()? {
            parent.select()?;
        }
        plan.keep_out_of_git(&file)?;
        Ok(file)
    }

    /// The names of the files that go into the archive.
    fn own_files(&self) -> Result<BTreeSet<String>> {
        let mut names = BTreeSet::new();
        names.insert(path::name(&self.file).to_string());
        if self.is_named() {
            names.extend(crate::world::folder::files_in(self.project.workspace, self.dir())?);
        } else if self.has_companions() {
            names.extend(self.ledgers()?);
            names.extend([MODE, NONCE, STOP_BLOCKS, GATE_LAST_LEDGER, ROOT_ATTESTATION, FINDINGS].map(String::from));
        }
        if self.has_companions() {
            names.extend([PROGRESS, crate::formats::phases::ledger::MAIN].map(String::from));
        }
        let mut parents = vec![self.reopened()?];
        while let Some(parent) = parents.pop() {
            for position in 0..parent.phases.len() {
                parents.extend(parent.sub_plan(position)?.filter(|plan| names.insert(path::name(&plan.file).into())));
            }
        }
        Ok(names)
    }

    /// Those of a root plan's files that are only copied: they were there before it, or git tracks them and not it.
    fn users_own<'a>(&self, names: &'a BTreeSet<String>) -> Result<Vec<&'a String>> {
        if self.is_named() || !self.has_companions() {
            return Ok(Vec::new());
        }
        let listing = Git::new(self.dir(), &["ls-files", "-z", "--"]).args(names.iter().map(|name| literal(name)));
        let tracked = if self.project.repository.is_some() { listing.output(self.project.workspace)? } else { None };
        let tracked = tracked.filter(|files| !files.split('\0').any(|name| name == PLAN)).unwrap_or_default();
        let found = self.text(&self.local(FOUND))?.unwrap_or_default();
        let theirs: BTreeSet<_> = tracked.split('\0').chain(found.lines()).collect();
        Ok(names.iter().filter(|name| theirs.contains(name.as_str())).collect())
    }

    /// The plan, with its links to closed sub-plans as they must read at `place`.
    fn linking_from(&self, place: &str) -> Document {
        let archive = path::parent(place).unwrap_or_default();
        let way = format!("]({}/", path::relative(self.dir(), archive));
        let mut edit = self.document.edit();
        for (line, value) in self.phases.iter().filter_map(|step| steps::field(&self.document, step, steps::SUB_PLAN)) {
            if let Some(at) = value.find(&way) {
                edit.replace(line.range_of(&value[at..at + way.len()]), "](");
            }
        }
        Document::parse(edit.apply())
    }

    /// Where a team commits its archive, a private plan that quotes a check's output stays private.
    fn keep_out_of_git(&self, archived: &str) -> Result<()> {
        let (project, text) = (&self.project, self.document.text());
        let home = if self.has_companions() { ".planning/" } else { "plans/.archive/" };
        gitignore::ignore_unless_tracked(project, &[home])?;
        if output::without_quotes(text) != text
            && project.tracks(&[home])?
            && crate::world::tree::are_private(project, std::slice::from_ref(&self.file))?
        {
            let own = path::parent(archived).filter(|_| self.has_companions()).unwrap_or(archived);
            gitignore::ignore_unless_tracked(project, &[&format!("/{}", project.relative(own))])?;
        }
        Ok(())
    }

    fn free_archive_place(&self) -> Result<String> {
        let workspace = self.project.workspace;
        let home =
            if self.has_companions() { path::join(&self.project.root, HOME) } else { self.project.plans.clone() };
        let home = path::join(&home, ARCHIVE);
        let stem = match path::name(&self.file) {
            _ if self.is_named() => path::name(self.dir()).into(),
            name if steps::is_file_name(name) => path::split_name(name).0.into(),
            _ => format!("{}-{}", workspace.now().date(), naming::slug(self.goal())),
        };
        let mut number = 1;
        loop {
            let name = if number == 1 { stem.clone() } else { format!("{stem}-{number}") };
            let file =
                if self.has_companions() { format!("{home}/{name}/{PLAN}") } else { format!("{home}/{name}.md") };
            if workspace.bytes(&file)?.is_none() {
                return Ok(file);
            }
            number += 1;
        }
    }

    /// What its findings say, a line each. They go on to files that may be committed, so no output is quoted.
    pub fn findings(&self) -> Result<Vec<String>> {
        if !self.has_companions() {
            let notes = self.document.section(steps::NOTES).as_ref().map(entries::listed).unwrap_or_default();
            return Ok(notes
                .iter()
                .filter(|note| !note.starts_with(CLOSED))
                .map(|note| output::before_quote(note).into())
                .collect());
        }
        let findings = self.companion(FINDINGS)?;
        Ok(findings
            .sections()
            .filter(|section| section.heading.level == 2)
            .flat_map(|section| entries::listed(&section))
            .collect())
    }
}
