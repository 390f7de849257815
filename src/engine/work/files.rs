//! The project's files, as far as a plan is about them.

use super::{ALSO, Work};
use crate::base::path;
use crate::base::text::{backticked, digest};
use crate::engine::record;
use crate::engine::record::TreeId;
use crate::formats::iterative::{plan, state};
use crate::formats::shared::PlanId;
use crate::world::boundary::Bytes;
use crate::world::error::{ErrorKind, Result};
use crate::world::tree::{PathSet, Tree};

impl Work<'_> {
    /// What the plan may change: its list, and what `--also` added.
    pub fn listed(&self) -> Result<PathSet> {
        let mut paths = if self.is_iterative() { plan::files(&*self.plan_file()?) } else { Vec::new() };
        paths.extend(self.also_listed()?);
        Ok(PathSet::of(paths))
    }

    pub fn also_listed(&self) -> Result<Vec<String>> {
        Ok(self.logged(ALSO)?.iter().filter_map(|line| backticked(line).next()).map(String::from).collect())
    }

    /// The part of the project that the plan is about.
    pub fn scope(&self) -> Result<PathSet> {
        let file = self.is_iterative().then(|| self.state_file()).transpose()?;
        let setting = file.as_ref().and_then(|file| file.setting(state::SCOPE));
        let named: Vec<String> = backticked(setting.unwrap_or_default()).map(String::from).collect();
        Ok(PathSet::of(if named.is_empty() { vec![".".into()] } else { named }))
    }

    pub fn tree(&self) -> Result<Tree> {
        self.known.tree.get(self.project.workspace, || self.read_tree())
    }

    fn read_tree(&self) -> Result<Tree> {
        let mut tree = Tree::now(&self.project, &self.listed()?)?;
        // Taking this for a project without git would make every file the step's.
        if !tree.in_git
            && self.project.repository.is_some()
            && self.is_iterative()
            && self.state_file()?.setting(state::BRANCH).is_some()
        {
            let hint = "Run `git status` to see why, mend that, and run this again.";
            return Err(ErrorKind::Unreadable.stop("git cannot read the repository that this plan began in", hint));
        }
        if !self.is_iterative() {
            let own = self.project.relative(&self.plan.file);
            tree.dirty.retain(|file, _| *file != own && !crate::formats::light::owns(file));
            tree.untracked.retain(|file| tree.dirty.contains_key(file));
        }
        Ok(tree)
    }

    /// Whether a check wrote this file, and nobody has claimed it since.
    pub fn is_check_output(&self, file: &str, listed: &PathSet, now: &Tree) -> bool {
        let is_tracked_change = now.in_git && now.dirty.contains_key(file) && !now.untracked.contains(file);
        self.record.check_made.contains(file) && !listed.spells_out(file) && !is_tracked_change
    }

    /// What stands for the plan in its commits.
    pub fn tag(&self) -> String {
        PlanId::parse(&self.plan.name).map_or(self.plan.name.clone(), |id| id.tag())
    }

    pub fn store_tree(&self, tree: &Tree) -> Result<TreeId> {
        let json = record::to_json(tree);
        let id = digest(&json);
        self.store(&path::join("trees", &id), json)?;
        Ok(id)
    }

    /// Writes a file whose name tells its contents, unless it is there.
    pub fn store(&self, name: &str, contents: impl Into<Bytes>) -> Result<()> {
        let location = self.local(name);
        if self.project.workspace.kind(&location)?.is_none() {
            self.project.workspace.overwrite(&location, contents)?;
        }
        Ok(())
    }

    pub fn stored_tree(&self, id: &str) -> Result<Option<Tree>> {
        record::load(self.project.workspace, &self.local(&path::join("trees", path::name(id))))
    }
}
