//! The steps that change files. Those that use `fs` directly cannot run in memory.

use std::fs;

use super::interpreter::Interpreter;
use super::{Result, pattern};

impl Interpreter<'_> {
    /// False if the step is of another kind.
    pub fn change_files(&mut self, words: &[&str]) -> Result<bool> {
        match *words {
            ["write", path, text] => self.write(path, text)?,
            ["append", path, text] => self.write(path, &(self.read(path)? + text))?,
            [verb @ ("edit" | "edit-all"), path, from, to] => {
                let mut text = self.read(path)?;
                let mut found = pattern::find_all(&text, from)?;
                if found.is_empty() {
                    return Err(format!("expected {from:?} in:\n{text}").into());
                }
                if verb == "edit" {
                    found.truncate(1);
                }
                found.into_iter().rev().for_each(|range| text.replace_range(range, to));
                self.write(path, &text)?;
            }
            ["include", name] => {
                for part in (self.scope.read)(name).split("\n--- ").skip(1) {
                    let (path, text) = part.split_once('\n').unwrap_or((part, ""));
                    self.write(path, &format!("{}\n", text.trim_end()))?;
                }
            }
            ["remove", path] if fs::metadata(self.path(path))?.is_dir() => fs::remove_dir_all(self.path(path))?,
            ["remove", path] => fs::remove_file(self.path(path))?,
            ["mkdir", path] => fs::create_dir_all(self.path(path))?,
            ["move", path, to] => fs::rename(self.path(path), self.path(to))?,
            #[cfg(unix)]
            ["chmod", mode, path] => {
                let mode = std::os::unix::fs::PermissionsExt::from_mode(u32::from_str_radix(mode, 8)?);
                fs::set_permissions(self.path(path), mode)?;
            }
            #[cfg(unix)]
            ["symlink", path, target] => std::os::unix::fs::symlink(self.path(target), self.path(path))?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    pub fn read(&self, path: &str) -> Result<String> {
        let bytes = self.project.read(&self.path(path)).map_err(|why| format!("cannot read {path}: {why}"))?;
        Ok(String::from_utf8(bytes)?)
    }

    fn write(&mut self, path: &str, text: &str) -> Result {
        self.project.write(&self.path(path), text.as_bytes())
    }
}
