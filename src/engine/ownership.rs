//! Whose change is it? A step commits what is known to be its work, and the rest is asked about before its check.

use std::collections::BTreeSet;

use super::baseline::{self, Changes};
use super::completion::Extras;
use super::{RUNNER, Refusal, Work, started};
use crate::base::path;
use crate::model::Step;
use crate::world::error::Result;
use crate::world::tree::PathSet;

/// Each lockfile, and the manifest that it follows.
const LOCKFILES: [(&str, &str); 15] = [
    ("package-lock.json", "package.json"),
    ("npm-shrinkwrap.json", "package.json"),
    ("yarn.lock", "package.json"),
    ("pnpm-lock.yaml", "package.json"),
    ("bun.lock", "package.json"),
    ("Cargo.lock", "Cargo.toml"),
    ("uv.lock", "pyproject.toml"),
    ("poetry.lock", "pyproject.toml"),
    ("pdm.lock", "pyproject.toml"),
    ("Pipfile.lock", "Pipfile"),
    ("go.sum", "go.mod"),
    ("Gemfile.lock", "Gemfile"),
    ("composer.lock", "composer.json"),
    ("mix.lock", "mix.exs"),
    ("flake.lock", "flake.nix"),
];
/// What tools install or cache, and people often forget to ignore.
const TOOL_FOLDERS: [&str; 6] = ["venv", "site-packages", ".pytest_cache", ".mypy_cache", ".ruff_cache", ".gradle"];

#[derive(Clone, Copy, PartialEq)]
pub enum Owner {
    Step,
    /// `--leave` has said that it is not the step's.
    SomeoneElse,
    /// It may be a secret, or a tool's. It is left and named, with no question.
    Nobody,
    Unknown,
}

pub struct Owners<'a> {
    work: &'a Work<'a>,
    step: Option<&'a Step>,
    listed: PathSet,
    left: PathSet,
    takes_all: bool,
}

impl<'a> Owners<'a> {
    pub fn of(work: &'a Work<'a>, step: Option<&'a Step>) -> Result<Self> {
        // In a run, nobody else is at work, and nobody can be asked.
        let takes_all = work.actor == RUNNER || work.plan()?.files.is_empty();
        Ok(Self { work, step, listed: work.listed()?, left: PathSet::of(work.record.left.iter().cloned()), takes_all })
    }

    pub fn of_file(&self, file: &str) -> Owner {
        if self.is_left(file) {
            Owner::SomeoneElse
        } else if self.listed.spells_out(file) {
            Owner::Step
        } else if self.work.is_seldom_work(file) || self.is_in_tool_folder(file) {
            Owner::Nobody
        } else if self.takes_all
            || self.listed.holds(file)
            || self.step.is_some_and(|step| step.names(file))
            || self.follows_manifest(file)
        {
            Owner::Step
        } else {
            Owner::Unknown
        }
    }

    /// The nearer word counts, so that `--leave .` leaves only the rest.
    fn is_left(&self, file: &str) -> bool {
        let is_named = || self.step.is_some_and(|step| step.names(file)) || self.follows_manifest(file);
        let nearness = self.left.nearness(file);
        nearness.is_some() && nearness >= self.listed.nearness(file) && (self.left.spells_out(file) || !is_named())
    }

    fn is_in_tool_folder(&self, file: &str) -> bool {
        let is_listed = |folder: &str| self.listed.names().any(|name| name.split('/').any(|part| part == folder));
        path::folders(file).any(|folder| TOOL_FOLDERS.contains(&folder) && !is_listed(folder))
    }

    fn follows_manifest(&self, file: &str) -> bool {
        let name = path::name(file);
        let manifest = LOCKFILES.iter().find(|(lockfile, _)| *lockfile == name);
        manifest.is_some_and(|(_, manifest)| self.listed.holds(&[&file[..file.len() - name.len()], manifest].concat()))
    }
}

/// Records the answers that were given, and refuses while a changed file has none.
pub fn settle(work: &mut Work, step: &Step, extras: &Extras) -> Result<()> {
    extras.list(work, &step.id)?;
    work.record.left.retain(|file| !extras.also.contains(file) && !extras.adopt.contains(file));
    work.record.left.extend(extras.leave.iter().cloned());
    if work.actor == RUNNER {
        return Ok(());
    }
    let changes = baseline::changes(work)?;
    let (held, mut owners) = (started::held_by_others(work, step, &changes)?, Owners::of(work, Some(step))?);
    owners.takes_all &= !steps_name_files(work, &changes.ours)?;
    let Changes { now, mut ours, .. } = changes;
    // A commit on request also takes what earlier steps left uncommitted.
    if !work.can().commits_steps {
        let plan = work.plan()?;
        ours.extend(work.record.carried.iter().filter(|file| !plan.steps.iter().any(|step| step.names(file))).cloned());
    }
    let is_open = |file: &String| {
        now.in_git && now.dirty.contains_key(file) && !held.contains_key(file) && owners.of_file(file) == Owner::Unknown
    };
    let files: Vec<String> = ours.into_iter().filter(is_open).collect();
    if files.is_empty() { Ok(()) } else { Err(work.refuse(Refusal::Unlisted { step: step.id.clone(), files })) }
}

/// Whether the steps' titles stand in for a list of files: they name one of these, or one that a step has changed.
pub fn steps_name_files(work: &Work, changed: &BTreeSet<String>) -> Result<bool> {
    let plan = work.plan()?;
    let words: BTreeSet<&str> = plan.steps.iter().flat_map(Step::paths_in_title).collect();
    let earlier = work.record.touches.iter().filter(|touch| !touch.by_user).map(|touch| &touch.path);
    Ok(plan.files.is_empty()
        && changed.iter().chain(earlier).any(|file| path::endings(file).any(|end| words.contains(end))))
}
