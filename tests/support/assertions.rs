//! The steps that look at a command's result or at files. Most are a subject, which gives a text, and a test of it.

use std::collections::BTreeSet;

use serde_json::Value;

use super::interpreter::{Interpreter, Run};
use super::{Result, pattern};

impl Interpreter<'_> {
    pub fn assert(&mut self, words: &[&str]) -> Result {
        match *words {
            ["exit", expected] => {
                let run = self.last_run.as_mut().ok_or("no command has run")?;
                run.is_exit_checked = true;
                let code = run.output.code.to_string();
                ensure(expected == "any" || expected == code, &format!("exit {expected}"), &code)
            }
            ["exists", path] => ensure(self.exists(path), "a file or folder", "none"),
            ["missing", path] => ensure(!self.exists(path), "no file or folder", "one"),
            ["unchanged"] => same_items(self.changes(".")?, &[]),
            ["unchanged", dir] if !self.exists(dir) => Err(format!("there is no folder {dir}").into()),
            ["unchanged", dir] => same_items(self.changes(dir)?, &[]),
            ["changed", ref paths @ ..] => {
                let mut changes = self.changes(".")?;
                changes.retain(|path| !path.ends_with('/') && !path.starts_with("plans/.local/"));
                same_items(changes, paths)
            }
            _ => {
                let (text, test) = self.subject(words)?;
                self.test(&text, test)
            }
        }
    }

    /// The text that the first words name, and the words after them.
    fn subject<'w>(&self, words: &'w [&'w str]) -> Result<(String, &'w [&'w str])> {
        let output = || self.run().map(|run| &run.output);
        Ok(match words {
            ["stderr", test @ ..] => (output()?.stderr.clone(), test),
            ["output", test @ ..] => (format!("{}{}", output()?.stdout, output()?.stderr), test),
            ["json", path, test @ ..] => (select(&output()?.stdout, path)?, test),
            ["file", path, test @ ..] => (self.read(path)?, test),
            ["value", text, test @ ..] => (text.to_string(), test),
            ["tree", dir, test @ ..] => {
                let files = self.project.tree(&self.path(dir), false)?.into_iter();
                (files.map(|(path, bytes)| format!("--- {path}\n{}", String::from_utf8_lossy(&bytes))).collect(), test)
            }
            ["folder", dir, test @ ..] => {
                let tree = self.project.tree(&self.path(dir), true)?;
                let names: BTreeSet<&str> = tree.keys().filter_map(|path| path.split('/').next()).collect();
                (names.into_iter().map(|name| format!("{name}\n")).collect(), test)
            }
            #[cfg(unix)]
            ["mode", path, test @ ..] => {
                let mode = std::os::unix::fs::MetadataExt::mode(&std::fs::metadata(self.path(path))?);
                (format!("{:03o}", mode & 0o777), test)
            }
            ["stdout", test @ ..] | test => (output()?.stdout.clone(), test),
        })
    }

    fn test(&mut self, text: &str, words: &[&str]) -> Result {
        match *words {
            ["is", ref lines @ ..] => {
                let expected = lines.join("\n");
                ensure(pattern::fits(text, &expected), &format!("exactly:\n{expected}"), text)?;
            }
            [verb @ ("has" | "lacks"), _, ..] => {
                for part in &words[1..] {
                    let is_found = !pattern::find_all(text, part)?.is_empty();
                    ensure(is_found == (verb == "has"), &format!("a text that {verb} {part:?}"), text)?;
                }
            }
            ["count", expected, part] => {
                let count = pattern::find_all(text, part)?.len();
                ensure(count == expected.parse::<usize>()?, &format!("{expected} of {part:?}, not {count}"), text)?;
            }
            ["lines", ref expected @ ..] => {
                let separator = if text.contains('\0') { '\0' } else { '\n' };
                same_items(text.split_terminator(separator).map(String::from).collect(), expected)?;
            }
            ["max-bytes", limit] => {
                ensure(text.len() <= limit.parse()?, &format!("at most {limit} bytes"), &text.len().to_string())?;
            }
            ["save", name] => self.set(name, vec![text.into()]),
            ["capture", name, part] => {
                let found = pattern::find_all(text, part)?;
                ensure(!found.is_empty(), &format!("a text that has {part:?}"), text)?;
                self.set(name, found.into_iter().map(|range| text[range].into()).collect());
            }
            _ => return Err(format!("unknown step, or wrong arguments: {words:?}").into()),
        }
        Ok(())
    }

    fn run(&self) -> Result<&Run> {
        Ok(self.last_run.as_ref().ok_or("unknown step, or no command has run")?)
    }

    fn exists(&self, path: &str) -> bool {
        let path = self.path(path);
        self.project.read(&path).is_ok() || std::path::Path::new(&path).exists()
    }

    /// What is different under `dir` since the last command began.
    fn changes(&self, dir: &str) -> Result<Vec<String>> {
        let before = self.run()?.before.as_ref().ok_or("the last command was git")?;
        let outside = self.path("..");
        let after = self.project.tree(&outside, false)?;
        let prefix = format!("{}/", self.path(dir));
        let paths: BTreeSet<&String> = before.keys().chain(after.keys()).collect();
        let changed = paths.into_iter().filter(|path| before.get(*path) != after.get(*path));
        Ok(changed.filter_map(|path| Some(format!("{outside}/{path}").strip_prefix(&prefix)?.into())).collect())
    }
}

/// The values at a dotted path, one on each line. Strings lose their quotes.
fn select(json: &str, path: &str) -> Result<String> {
    let mut values: Vec<Value> = vec![serde_json::from_str(json)?];
    for key in path.split('.') {
        let children = |value: &Value| match (key, value) {
            ("*", Value::Array(items)) => Some(items.clone()),
            ("@keys", Value::Object(fields)) => Some(fields.keys().map(|name| name.as_str().into()).collect()),
            _ => value.pointer(&format!("/{key}")).map(|child| vec![child.clone()]),
        };
        let found: Option<Vec<_>> = values.iter().map(children).collect();
        values = found.ok_or_else(|| format!("the JSON has no `{key}`"))?.concat();
    }
    let show = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
    Ok(values.iter().map(show).collect::<Vec<_>>().join("\n"))
}

fn same_items(mut actual: Vec<String>, expected: &[&str]) -> Result {
    let mut expected = expected.to_vec();
    expected.sort();
    actual.sort();
    ensure(actual == expected, &format!("{expected:?}"), &format!("{actual:?}"))
}

fn ensure(holds: bool, expected: &str, actual: &str) -> Result {
    if holds { Ok(()) } else { Err(format!("expected {expected}\ngot:\n{actual}").into()) }
}
