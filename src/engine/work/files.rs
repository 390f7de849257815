//! The project's files, as far as a plan is about them.

use super::Work;
use crate::base::path;
use crate::base::text::digest;
use crate::engine::record;
use crate::engine::record::TreeId;
use crate::formats::Role;
use crate::formats::shared::PlanId;
use crate::model::Fact;
use crate::world::boundary::Bytes;
use crate::world::error::{ErrorKind, Result};
use crate::world::tree;
use crate::world::tree::{PathSet, Tree};

impl Work<'_> {
    /// What the plan may change: its list, and what `--also` added.
    pub fn listed(&self) -> Result<PathSet> {
        self.listed_with(self.plan()?.files.clone())
    }

    pub fn listed_with(&self, mut files: Vec<String>) -> Result<PathSet> {
        files.extend(self.record.also_listed.iter().cloned());
        files.extend(self.plan()?.logged.iter().filter_map(|event| match &event.fact {
            Fact::Listed { path } => Some(path.clone()),
            _ => None,
        }));
        Ok(PathSet::of(files))
    }

    /// Named like a secret, or written by `install`.
    pub fn is_seldom_work(&self, file: &str) -> bool {
        let (stem, extension) = path::split_name(file);
        let is_example = ["example", "sample", "template"].contains(&extension);
        stem.starts_with(".env") && !is_example
            || ["env", "pem", "key", "p12", "pfx", "jks", "keystore"].contains(&extension)
            || [".netrc", ".pgpass", ".pypirc", "id_rsa", "id_dsa", "id_ecdsa", "id_ed25519"]
                .contains(&path::name(file))
            || (self.frontend.installs)(file)
    }

    /// Whether a line of a check's output may go into the plan. It may hold a secret, so git must ignore those files.
    pub fn may_quote_output(&self) -> Result<bool> {
        if self.project.repository.is_none() && !self.can().commits_steps {
            return Ok(true);
        }
        tree::are_private(&self.project, &self.location.files(Role::Quoting)?)
    }

    /// The part of the project that the plan is about.
    pub fn scope(&self) -> Result<PathSet> {
        let named = self.plan()?.scope.clone();
        Ok(PathSet::of(if named.is_empty() { vec![".".into()] } else { named }))
    }

    pub fn tree(&self) -> Result<Tree> {
        self.tree.get(self.project.workspace, || self.read_tree())
    }

    fn read_tree(&self) -> Result<Tree> {
        let mut tree = Tree::now(&self.project, &self.listed()?)?;
        // Taking this for a project without git would make every file the step's.
        if !tree.in_git && self.project.repository.is_some() && self.plan()?.branch.is_some() {
            let hint = "Run `git status` to see why, mend that, and run this again.";
            return Err(ErrorKind::Unreadable.stop("git cannot read the repository that this plan began in", hint));
        }
        let [own, folder] = [&self.location.file, &self.location.dir].map(|place| self.project.relative(place));
        tree.dirty.retain(|file, _| *file != own && !self.format().owns(file, &folder));
        tree.untracked.retain(|file| tree.dirty.contains_key(file));
        Ok(tree)
    }

    /// Whether a check wrote this file, and nobody has claimed it since.
    pub fn is_check_output(&self, file: &str, listed: &PathSet, now: &Tree) -> bool {
        let is_tracked_change = now.in_git && now.dirty.contains_key(file) && !now.untracked.contains(file);
        self.record.check_made.contains(file) && !listed.spells_out(file) && !is_tracked_change
    }

    /// What stands for the plan in its commits.
    pub fn tag(&self) -> String {
        PlanId::parse(&self.location.name).map_or(self.location.name.clone(), |id| id.tag())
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

    /// The same, where a tree that is lost may count as an empty one.
    pub fn stored_tree_or_empty(&self, id: &str) -> Result<Tree> {
        Ok(self.stored_tree(id)?.unwrap_or_default())
    }

    pub fn baseline(&self) -> Result<Option<Tree>> {
        self.record.baseline.as_ref().map_or(Ok(None), |id| self.stored_tree(id))
    }

    pub fn stored_tree(&self, id: &str) -> Result<Option<Tree>> {
        record::load(self.project.workspace, &self.local(&path::join("trees", path::name(id))))
    }
}
