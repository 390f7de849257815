//! A project in a temporary folder. Its commands run natively, or as the scripts that `PLANKEEP_SCRIPTS` names.

mod driver;
mod processes;
mod queries;

use std::path::Path;
use std::{env, fs, io};

use plankeep::Output;
use tempfile::TempDir;

use crate::support::{Command, Project, REPOSITORY, Result, Tree};

pub struct TempProject {
    /// The folder around the project. It is the commands' home, so that they see none of the user's settings.
    home: String,
    root: String,
    _removed_on_drop: TempDir,
}

impl TempProject {
    pub fn new() -> io::Result<Self> {
        let temp = TempDir::with_prefix("plankeep-")?;
        let home = real_path(temp.path())?;
        let root = format!("{home}/project");
        fs::create_dir(&root)?;
        Ok(Self { home, root, _removed_on_drop: temp })
    }
}

impl Project for TempProject {
    fn root(&self) -> &str {
        &self.root
    }

    fn read(&self, path: &str) -> Result<Vec<u8>> {
        Ok(fs::read(path)?)
    }

    fn write(&mut self, path: &str, bytes: &[u8]) -> Result {
        make_parent(path)?;
        Ok(fs::write(path, bytes)?)
    }

    fn tree(&self, dir: &str, with_git: bool) -> Result<Tree> {
        let mut tree = Tree::new();
        for (name, kind) in walk(dir, "", &|name, _| !with_git && name == ".git")? {
            let path = format!("{dir}/{name}");
            if kind.is_dir() {
                tree.insert(name + "/", Vec::new());
            } else if kind.is_symlink() {
                tree.insert(name, format!("-> {}", fs::read_link(path)?.display()).into());
            } else {
                tree.insert(name, fs::read(path)?);
            }
        }
        Ok(tree)
    }

    fn run(&mut self, command: &Command) -> Result<Output> {
        let mut command = command.clone();
        command.env.splice(..0, processes::isolated_env(&self.home));
        if command.program == "git" {
            return processes::output(&["git"], &command);
        }
        let Some(scripts) = env::var_os("PLANKEEP_SCRIPTS").filter(|dir| !dir.is_empty()) else {
            return driver::run(&command);
        };
        let extension = if command.program == "plankeep" { "cjs" } else { "mjs" };
        let script = Path::new(REPOSITORY).join(scripts).join(format!("{}.{extension}", command.program));
        processes::output(&["node", &script.to_string_lossy()], &command)
    }
}

/// The path with its links resolved, written as the core writes paths.
fn real_path(path: impl AsRef<Path>) -> io::Result<String> {
    let real = fs::canonicalize(path)?.to_string_lossy().into_owned();
    Ok(if cfg!(windows) { real.trim_start_matches(r"\\?\").replace('\\', "/") } else { real })
}

fn make_parent(path: &str) -> io::Result<()> {
    Path::new(path).parent().map_or(Ok(()), fs::create_dir_all)
}

fn sorted_entries(dir: &str) -> io::Result<Vec<(String, fs::FileType)>> {
    let describe = |entry: fs::DirEntry| Ok((entry.file_name().to_string_lossy().into_owned(), entry.file_type()?));
    let mut entries: Vec<_> = fs::read_dir(dir)?.map(|entry| describe(entry?)).collect::<io::Result<_>>()?;
    entries.sort_by(|a, b| a.0.cmp(&b.0));
    Ok(entries)
}

/// Everything under `root/prefix`, with no link followed. `skip` is given each folder's name and relative path.
fn walk(root: &str, prefix: &str, skip: &dyn Fn(&str, &str) -> bool) -> io::Result<Vec<(String, fs::FileType)>> {
    let mut found = Vec::new();
    for (name, kind) in sorted_entries(&format!("{root}/{prefix}"))? {
        let path = format!("{prefix}{name}");
        if !kind.is_dir() {
            found.push((path, kind));
        } else if !skip(&name, &path) {
            found.push((path.clone(), kind));
            found.extend(walk(root, &format!("{path}/"), skip)?);
        }
    }
    Ok(found)
}
