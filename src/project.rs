//! Finds the project, its `plans/` and the iterative plans in it.

use crate::boundary::{Answer, Bytes, EntryKind, Query};
use crate::error::{ErrorKind, Result, Stop, refused};
use crate::format::iterative::state::StateFile;
use crate::format::iterative::{PLAN, PlanId, STATE, seeds, shared};
use crate::git::Git;
use crate::links::{self, Bounds, Origin};
use crate::markdown::{Document, Edit, Strays};
use crate::model::Format;
use crate::path;
use crate::text::{fill, shell_word, sort_by_text};
use crate::workspace::{Workspace, listing, plan_file, source_file, stat};

pub const PLANS: &str = "plans";
/// A folder called `plans` that has none of these, and no plan, is the user's own source.
const SIGNS: [&str; 5] = [shared::POINTER, shared::INDEX, shared::ANCHORS, shared::LOCAL_DIR, ".journal"];

#[derive(Clone)]
pub struct Project<'w> {
    pub workspace: &'w Workspace<'w>,
    pub root: String,
    pub plans: String,
    /// The folder that it was looked for from.
    pub start: String,
    /// The top of the git work tree, if there is one.
    pub repository: Option<String>,
    /// Whether git would find a repository above it that is not the project's, as in a home folder.
    pub under_foreign_repository: bool,
}

/// A plan's folder. One given by path need not be named by an id.
#[derive(Clone)]
pub struct Plan<'w> {
    pub workspace: &'w Workspace<'w>,
    pub name: String,
    pub dir: String,
    pub format: Format,
    /// The file that lists its steps.
    pub file: String,
}

impl<'w> Project<'w> {
    pub fn find(workspace: &'w Workspace<'w>) -> Result<Self> {
        Self::find_from(workspace, &workspace.request.cwd)
    }

    pub fn find_from(workspace: &'w Workspace<'w>, start: &str) -> Result<Self> {
        let pinned = workspace.env("PWF_PLAN_ROOT").inspect_err(|_| want_signs(workspace, start))?;
        let Some(pinned) = pinned else { return Self::around(workspace, start) };
        if !workspace.is_dir(&workspace.resolve(&pinned))? {
            return Err(ErrorKind::NoPlan
                .stop(format!("PWF_PLAN_ROOT is \"{pinned}\", which is no folder"), "Correct it, or unset it."));
        }
        Self::around(workspace, &workspace.resolve(&pinned))
    }

    /// The nearest `plans/` at or above `start`, up to the repository's root. Where there is none, it would go there.
    pub fn around(workspace: &'w Workspace<'w>, start: &str) -> Result<Self> {
        Self::nearest(workspace, start).inspect_err(|_| want_signs(workspace, start))?.guarded()
    }

    fn nearest(workspace: &'w Workspace<'w>, start: &str) -> Result<Self> {
        // A home folder is above many projects, and is no part of any, even when it is under git.
        let home = workspace.env(home_variable(workspace))?;
        let home = home.map(|home| workspace.resolve(&home));
        let within_reach = |dir: &&str| *dir == start || (Some(*dir) != home.as_deref() && path::parent(dir).is_some());
        let mut folders: Vec<&str> = path::ancestors(start).take_while(within_reach).collect();

        let mut nearest = None;
        for folder in path::ancestors(start) {
            if matches!(*workspace.ask(stat(&path::join(folder, ".git")))?, Answer::Stat { .. }) {
                nearest = Some(folder);
                break;
            }
        }
        let repository = nearest.filter(|top| folders.contains(top));
        folders.retain(|folder| repository.is_none_or(|top| folder.len() >= top.len()));
        let mut root = repository.unwrap_or(start);
        for (position, folder) in folders.iter().enumerate() {
            let is_last_resort = *folder == root && position + 1 == folders.len();
            let has_light_plans = || Ok(repository.is_none() && crate::light::find::is_home(workspace, folder)?);
            if is_last_resort || holds_plans(workspace, &path::join(folder, PLANS))? || has_light_plans()? {
                root = folder;
                break;
            }
        }
        let (plans, under_foreign_repository) = (path::join(root, PLANS), nearest != repository);
        Ok(Self {
            workspace,
            root: root.into(),
            plans,
            start: start.into(),
            repository: repository.map(String::from),
            under_foreign_repository,
        })
    }

    /// The project as it most likely is, for asking ahead before it has been found.
    pub fn presumed(workspace: &'w Workspace<'w>, root: &str) -> Self {
        Self {
            workspace,
            root: root.into(),
            plans: path::join(root, PLANS),
            start: root.into(),
            repository: Some(root.into()),
            under_foreign_repository: false,
        }
    }

    pub fn want_guard(&self) {
        self.workspace.want(plan_file(&self.shared(shared::POINTER)));
        self.workspace.want(Query::Settled { dir: self.plans.clone() });
    }

    fn guarded(self) -> Result<Self> {
        match &*self.workspace.ask(stat(&self.plans))? {
            Answer::Stat { kind: EntryKind::Dir, real: Some(real) } if self.inside(real).is_none() => {
                self.refuse_cloned_link(PLANS)?;
            }
            Answer::Stat { kind: EntryKind::Dir, .. } => {}
            // To a hook it is one more project with no plan.
            Answer::Stat { .. } if self.workspace.request.program != crate::boundary::Program::Hook => {
                let message = format!("{} is a file, and plans need a folder there", self.workspace.shown(&self.plans));
                return Err(ErrorKind::Unreadable.stop(message, "Rename the file."));
            }
            _ => {}
        }
        self.want_guard();
        let origin = if self.repository.is_some() { Origin::AskGit } else { Origin::User };
        self.workspace
            .guard(&self.plans, Some(Bounds { root: self.root.clone(), plans: self.plans.clone(), origin }))?;
        Ok(self)
    }

    /// Whether git tracks this path, or anything under it.
    pub fn tracks(&self, pathspecs: &[&str]) -> Result<bool> {
        let listing = Git::new(&self.root, &["ls-files", "--recurse-submodules", "--"]).args(pathspecs);
        Ok(self.repository.is_some() && listing.output(self.workspace)?.is_some_and(|files| !files.is_empty()))
    }

    /// The user may link a name to any place. A repository may not do that for them.
    fn refuse_cloned_link(&self, name: &str) -> Result<()> {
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
    pub fn settings_file(&self, name: &str, strays: Strays) -> Result<Option<Document>> {
        let file = path::join(&self.root, name);
        if let Answer::File { real: Some(_), .. } = &*self.workspace.ask(plan_file(&file))? {
            self.refuse_cloned_link(name)?;
        }
        self.workspace.decoded(&file, strays)
    }

    /// Whether git tracks this file or folder in the project, under any name that leads to it.
    fn is_cloned(&self, file: &str) -> Result<bool> {
        let real = match &*self.workspace.ask(stat(file))? {
            Answer::Stat { real: Some(real), .. } => real.clone(),
            Answer::Stat { .. } => return self.tracks(&[&format!(":(icase,literal){}", self.relative(file))]),
            _ => return Ok(false),
        };
        let root = links::real_of(self.workspace, &self.root)?;
        path::below(&root, &real).map_or(Ok(false), |name| self.tracks(&[&format!(":(icase,literal){name}")]))
    }

    /// Evidence, saved copies and the undo record are believed only because this machine wrote them.
    pub fn require_own_local_files(&self) -> Result<()> {
        let local = path::join(PLANS, shared::LOCAL_DIR);
        if self.is_cloned(&self.shared(shared::LOCAL_DIR))? {
            let hint = format!("Remove it with `git rm -rf {local}`; checks then have to be run again.");
            return Err(refused(format!("{local} is committed, so it may not be this machine's"), hint));
        }
        Ok(())
    }

    /// The plan that the file `by` names. The user may take any Markdown file for one; a repository may not.
    pub fn plan_file_named(&self, name: &str, by: &str) -> Result<Option<String>> {
        let Some(file) = self.inside(name).filter(|file| links::is_markdown(file)) else { return Ok(None) };
        let is_usual = self.workspace.bounds().is_some_and(|bounds| bounds.holds(&file));
        Ok((is_usual || !self.is_cloned(by)?).then_some(file))
    }

    /// The path of something directly in `plans/`.
    pub fn shared(&self, name: &str) -> String {
        path::join(&self.plans, name)
    }

    /// The path of something that belongs to this machine, and is never committed.
    pub fn local(&self, name: &str) -> String {
        path::join(&self.shared(shared::LOCAL_DIR), name)
    }

    /// Keeps `plans/.local/` out of git, whatever the project's own rules say.
    pub fn hide_local_files(&self) -> Result<()> {
        let rules = self.local(".gitignore");
        if self.workspace.kind(&rules)?.is_none() {
            self.workspace.overwrite(&rules, "*\n".to_string())
        } else {
            Ok(())
        }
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

    /// A shared file, or its seed if it is missing or empty.
    pub fn shared_document(&self, name: &str) -> Result<Document> {
        let existing = self.workspace.document(&self.shared(name))?.filter(|document| !document.is_blank());
        let seed = || fill(seeds::of(name), &[("date", &self.workspace.now().date())]);
        Ok(existing.unwrap_or_else(|| Document::parse(seed())))
    }

    /// Creates those of the shared files that do not exist.
    pub fn seed_shared_files(&self) -> Result<()> {
        seeds::SHARED_FILES.iter().for_each(|(name, _)| self.workspace.want(stat(&self.shared(name))));
        for (name, seed) in seeds::SHARED_FILES {
            if self.workspace.kind(&self.shared(name))?.is_none() {
                self.workspace.create(&self.shared(name), fill(seed, &[("date", &self.workspace.now().date())]));
            }
        }
        Ok(())
    }

    pub fn plan(&self, name: &str) -> Plan<'w> {
        Plan::at(self.workspace, self.shared(name))
    }

    /// What the pointer file says, valid or not.
    pub fn pointer(&self) -> Result<Option<String>> {
        self.workspace.text(&self.shared(shared::POINTER))
    }

    /// The plan that the pointer names, if that is a whole id with a folder.
    pub fn active(&self) -> Result<Option<Plan<'w>>> {
        let Some(name) = self.pointer()?.filter(|name| PlanId::is_valid(name)) else { return Ok(None) };
        let plan = self.plan(&name);
        plan.want(&[STATE, PLAN]);
        Ok(self.workspace.is_dir(&plan.dir)?.then_some(plan))
    }

    pub fn require_active(&self, hint: &str) -> Result<Plan<'w>> {
        self.active()?.ok_or_else(|| ErrorKind::NoPlan.stop("No active plan", hint))
    }

    /// The ids of the plan folders, oldest first.
    pub fn plan_ids(&self) -> Result<Vec<PlanId>> {
        let entries = self.workspace.entries(&self.plans)?.unwrap_or_default();
        let folders = entries.iter().filter(|entry| entry.kind == EntryKind::Dir);
        let mut ids: Vec<PlanId> = folders.filter_map(|entry| PlanId::parse(&entry.name)).collect();
        sort_by_text(&mut ids, PlanId::sort_key);
        Ok(ids)
    }

    /// The plan with this id, or the only one whose id ends this way.
    pub fn plan_named(&self, name: &str) -> Result<Plan<'w>> {
        let ids = self.plan_ids()?;
        let matching: Vec<&PlanId> = ids.iter().filter(|id| name.len() >= 8 && id.as_str().ends_with(name)).collect();
        let hint = format!("Take an id from `{}`.", self.command("list"));
        match matching[..] {
            [id] => Ok(self.plan(id.as_str())),
            [] => Err(ErrorKind::NoPlan.stop(format!("no plan is called \"{name}\""), hint)),
            _ => Err(refused(format!("several plans end in \"{name}\""), hint)),
        }
    }

    /// A `plankeep` command line that can be pasted.
    pub fn command(&self, rest: &str) -> String {
        command(self.workspace, rest)
    }

    /// The absolute form of a path that a plan names. Plan text cannot lead outside the project.
    pub fn inside(&self, path: &str) -> Option<String> {
        let top = self.repository.as_ref().unwrap_or(&self.root);
        Some(path::resolve(&self.root, &path.replace('\\', "/"))).filter(|path| links::is_within(top, path))
    }

    /// A path as it is written in plans and reports.
    pub fn relative(&self, path: &str) -> String {
        path::relative(&self.root, path)
    }
}

pub fn command(workspace: &Workspace, rest: &str) -> String {
    let words: Vec<String> = workspace.request.invocation.iter().map(|word| shell_word(word)).collect();
    let program = if words.is_empty() { "plankeep".into() } else { words.join(" ") };
    format!("{program} {rest}")
}

pub fn home_variable(workspace: &Workspace) -> &'static str {
    if workspace.request.windows { "USERPROFILE" } else { "HOME" }
}

fn want_signs(workspace: &Workspace, start: &str) {
    [home_variable(workspace), "PLAN_ID"].into_iter().for_each(|name| workspace.want(Query::Env { name }));
    for folder in path::ancestors(start) {
        workspace.want(stat(&path::join(folder, ".git")));
        workspace.want(stat(&path::join(folder, PLANS)));
    }
}

fn holds_plans(workspace: &Workspace, plans: &str) -> Result<bool> {
    if !matches!(*workspace.ask(stat(plans))?, Answer::Stat { kind: EntryKind::Dir, .. }) {
        return Ok(false);
    }
    SIGNS.iter().for_each(|sign| workspace.want(stat(&path::join(plans, sign))));
    for sign in SIGNS {
        if workspace.kind(&path::join(plans, sign))?.is_some() {
            return Ok(true);
        }
    }
    Ok(workspace
        .entries(plans)?
        .unwrap_or_default()
        .iter()
        .any(|entry| PlanId::is_valid(&entry.name) || crate::format::steps::is_file_name(&entry.name)))
}

impl<'w> Plan<'w> {
    pub fn at(workspace: &'w Workspace<'w>, dir: String) -> Self {
        Self { workspace, name: path::name(&dir).into(), format: Format::Iterative, file: path::join(&dir, PLAN), dir }
    }

    pub fn path(&self, file: &str) -> String {
        path::join(&self.dir, file)
    }

    /// The name of its folder in `plans/.local/`.
    pub fn key(&self) -> String {
        if self.format == Format::Iterative { self.name.clone() } else { crate::light::key_of(&self.name) }
    }

    /// Refuses what only the iterative format has.
    pub fn require_iterative(&self) -> Result<()> {
        if self.format == Format::Iterative {
            return Ok(());
        }
        let message = format!("that is for iterative plans, and {} has the {} format", self.name, self.format.name());
        Err(refused(message, "See `next`; `promote` or `import` makes an iterative plan of it."))
    }

    /// Asks for these files together.
    pub fn want(&self, files: &[&str]) {
        files.iter().for_each(|file| self.workspace.want(plan_file(&self.path(file))));
    }

    pub fn want_listing(&self, folder: &str) {
        self.workspace.want(listing(&self.path(folder)));
    }

    /// A file of the plan. An empty one counts as missing.
    pub fn read(&self, file: &str) -> Result<Option<Document>> {
        self.require_iterative()?;
        Ok(self.workspace.document(&self.path(file))?.filter(|document| !document.text().is_empty()))
    }

    pub fn write(&self, file: &str, contents: Vec<u8>) -> Result<()> {
        self.require_iterative()?;
        self.workspace.write(&self.path(file), contents)
    }

    /// Changes a file of the plan, starting from its seed if it is missing.
    pub fn edit(&self, file: &str, change: impl FnOnce(&Document, &mut Edit)) -> Result<()> {
        let document = self.read_or_seed(file)?;
        let mut edit = document.edit();
        change(&document, &mut edit);
        self.write(file, edit.apply())
    }

    pub fn read_or_seed(&self, file: &str) -> Result<Document> {
        let values = [("id", self.name.as_str()), ("version", crate::VERSION), ("note", "")];
        match self.read(file)? {
            Some(document) => Ok(document),
            // Nothing can stand in for these two.
            None if file == STATE || file == PLAN => Err(self.missing(file)),
            None => Ok(Document::parse(fill(seeds::of(file), &values))),
        }
    }

    pub fn state_file(&self) -> Result<Option<StateFile>> {
        Ok(self.read(STATE)?.map(StateFile::new))
    }

    pub fn missing(&self, file: &str) -> Stop {
        let message = format!("cannot read {}: it is missing or empty", self.workspace.shown(&self.path(file)));
        ErrorKind::Unreadable.stop(message, "Restore it, or close the plan and start another.")
    }

    /// The names of the Markdown files directly in one of its folders, sorted.
    pub fn markdown_in(&self, folder: &str) -> Result<Vec<String>> {
        let entries = self.workspace.entries(&self.path(folder))?.unwrap_or_default();
        let files = entries.into_iter().filter(|entry| entry.kind == EntryKind::File && entry.name.ends_with(".md"));
        Ok(files.map(|entry| entry.name).collect())
    }
}
