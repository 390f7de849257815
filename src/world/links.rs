//! Which links among plan files are followed. A repository can commit one, and must not lead us to other files by it.

use crate::base::path;
use crate::world::boundary::Answer;
use crate::world::error::{ErrorKind, Result, Stop};
use crate::world::git::Git;
use crate::world::project::{LOCAL_DIR, PLANS};
use crate::world::workspace::{Workspace, listing, stat};

const LEAVES: &str = "a link that leaves the project";

/// The project whose plan files a run works on.
#[derive(Clone)]
pub struct Bounds {
    pub root: String,
    pub plans: String,
    pub origin: Origin,
}

/// How to tell who made a link.
#[derive(Clone, Copy)]
pub enum Origin {
    /// There is no repository that could have brought it.
    User,
    AskGit,
    Unknown,
}

impl Bounds {
    /// Whether a plan of any format keeps this file.
    pub fn holds(&self, workspace: &Workspace, file: &str) -> bool {
        path::below(&self.plans, file).is_some() || path::below(&self.root, file).is_some_and(workspace.layout.keeps)
    }

    /// Refuses a plan's file or folder that leads to `real`, unless the user may have meant that.
    pub fn check(&self, workspace: &Workspace, file: &str, real: &str, is_file: bool) -> Result<()> {
        let Some(home) = self.home_of(workspace, file) else { return Ok(()) };
        [&self.root, home].into_iter().for_each(|folder| workspace.want(stat(folder)));
        let (root, real_home) = (real_of(workspace, &self.root)?, real_of(workspace, home)?);
        let rest = path::below(home, file).unwrap_or_default();
        let unlinked = path::join(&real_home, rest);
        let refuse = |what: &str| {
            let message = format!("cannot read {}: it is {what}", workspace.shown(file));
            Err(ErrorKind::Unreadable.stop(message, "Replace the link with a copy, or remove it."))
        };
        // Only `plans/` itself may lie anywhere.
        if home != self.plans && !is_within(&root, &unlinked) {
            return refuse(LEAVES);
        } else if real == unlinked {
            return Ok(());
        }
        let plans = real_of(workspace, &self.plans)?;
        if !is_within(&root, real) && !is_within(&plans, real) {
            return refuse(LEAVES);
        }
        let is_local = |path: &str| path.split('/').any(|part| part.eq_ignore_ascii_case(LOCAL_DIR));
        let is_alike = path::name(file) == path::name(real) || is_markdown(file) && is_markdown(real);
        if is_file && !is_alike || is_local(rest) || path::below(&plans, real).is_some_and(is_local) {
            return refuse("a link to something that is no plan file");
        }
        let is_cloned = match (self.origin, path::below(&root, &unlinked)) {
            (Origin::User, _) | (_, None) => false,
            (Origin::AskGit, Some(name)) => is_committed(workspace, &self.root, name)?.unwrap_or(true),
            (Origin::Unknown, _) => return refuse("a link"),
        };
        if is_cloned { refuse("a committed link") } else { Ok(()) }
    }

    /// The same for something that is to be made, by where the nearest folder above it leads.
    pub fn check_new(&self, workspace: &Workspace, file: &str) -> Result<()> {
        let known = |query| workspace.request.snapshot.get(&query);
        let mut is_known = true;
        for folder in path::ancestors(file).skip(1).take_while(|folder| path::below(&self.root, folder).is_some()) {
            match known(stat(folder)).or_else(|| known(listing(folder))).as_deref() {
                Some(Answer::Stat { real: Some(real), .. } | Answer::Dir { real: Some(real), .. }) if is_known => {
                    return self.check(workspace, file, &[real, &file[folder.len()..]].concat(), true);
                }
                Some(Answer::Stat { .. } | Answer::Dir { .. }) => break,
                Some(_) => {}
                None => {
                    workspace.want(stat(folder));
                    is_known = false;
                }
            }
        }
        if is_known { Ok(()) } else { Err(Stop::Need) }
    }

    /// The folder that holds such plans. It may be a link itself, as `.claude` often is.
    fn home_of<'a>(&'a self, workspace: &Workspace, file: &'a str) -> Option<&'a str> {
        if path::below(&self.plans, file).is_some() {
            return Some(&self.plans);
        }
        path::below(&self.root, file)?;
        let is_home = |folder: &&str| {
            let name = path::below(&self.root, folder).unwrap_or_default();
            path::name(name) == PLANS || (workspace.layout.is_home)(name)
        };
        path::ancestors(file).skip(1).filter(is_home).last().or(path::parent(file))
    }
}

/// Whether git tracks a link at `name`, or on the way to it. None if git cannot say.
pub fn is_committed(workspace: &Workspace, root: &str, name: &str) -> Result<Option<bool>> {
    // Where case does not count, `Plans` is `plans`.
    let name = name.to_lowercase();
    let top = format!(":(icase,literal){}", name.split('/').next().unwrap_or_default());
    let index = Git::new(root, &["ls-files", "-sz", "--", &top]).output(workspace)?;
    Ok(index.map(|index| {
        // A submodule counts as one, since git before 2.36 cannot list the modes inside it.
        let mut links = index
            .split('\0')
            .filter_map(|entry| entry.strip_prefix("120000").or(entry.strip_prefix("160000"))?.split_once('\t'));
        links.any(|(_, link)| link.to_lowercase() == name || path::below(&link.to_lowercase(), &name).is_some())
    }))
}

/// Where a folder leads.
pub fn real_of(workspace: &Workspace, folder: &str) -> Result<String> {
    Ok(match &*workspace.ask(stat(folder))? {
        Answer::Stat { real: Some(real), .. } => real.clone(),
        _ => folder.into(),
    })
}

/// Whether `file` lies in `folder`, and not among git's own files.
pub fn is_within(folder: &str, file: &str) -> bool {
    path::below(folder, file).is_some_and(|rest| !rest.split('/').any(|part| part.eq_ignore_ascii_case(".git")))
}

pub fn is_markdown(file: &str) -> bool {
    path::split_name(file).1.eq_ignore_ascii_case("md")
}
