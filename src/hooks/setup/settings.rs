//! Our hooks in a host's JSON settings. Taking them out leaves the bytes that were there.

use std::ops::Range;

use jsonc_parser::ast::Value;

use super::CLAUDE_ROOT;
use super::json::{Json, at, elements, members, span};
use crate::hooks::Event;
use crate::hooks::hosts::{Hook, Host, Shape, quoted};

const HOOKS: &str = "hooks";
const VERSION: &str = "version";
/// Stands for the file itself in a list of what was there.
const FILE: &str = "";
pub const NEVER_FAIL: &str = "; exit 0";

pub struct Settings {
    json: Json,
    existed: bool,
}

/// One of our handlers, as it stands in the file.
pub struct Handler {
    pub event: String,
    pub command: String,
    /// Its group's position under the event, and its own in the group.
    pub position: (usize, usize),
    /// Its entry under the event, without spacing.
    entry: String,
    /// What goes with it: its group, unless that holds others.
    extent: Range<usize>,
}

fn our_command(handler: &Value) -> Option<String> {
    let command = &at(handler, &["command"]).or(at(handler, &["bash"]))?.as_string_lit()?.value;
    (command.contains("plankeep.cjs") && command.contains(" hook --host ")).then(|| command.to_string())
}

fn squeezed(text: &str) -> String {
    text.split_whitespace().collect()
}

fn entry(host: &Host, hook: &Hook, script: &str) -> String {
    let mut line = format!("node \"{script}\" hook --host {} {}", host.name, hook.name);
    // Copilot, which also loads a project's hooks for Claude Code, denies the tool when a hook fails, as it would where
    // Node or the skill is missing.
    if host.places.shape == Shape::FlatByShell || hook.event == Event::BeforeTool && script.starts_with(CLAUDE_ROOT) {
        line += NEVER_FAIL;
    }
    let matcher = if hook.tools.is_empty() { String::new() } else { format!("\"matcher\": \"{}\", ", hook.tools) };
    match host.places.shape {
        Shape::Nested { timeout } => {
            let handler = format!(r#"{{ "type": "command", "command": {}, "timeout": {timeout} }}"#, quoted(&line));
            format!(r#"{{ {matcher}"hooks": [{handler}] }}"#)
        }
        Shape::FlatByShell => {
            format!(r#"{{ "type": "command", {matcher}"bash": {0}, "powershell": {0} }}"#, quoted(&line))
        }
        _ => format!(r#"{{ {matcher}"command": {} }}"#, quoted(&line)),
    }
}

impl Settings {
    /// The error says what is wrong with the file.
    pub fn read(host: &Host, bytes: Option<&[u8]>) -> Result<Self, String> {
        let json = Json::read(bytes)?;
        let root = json.root();
        if at(&root, &[HOOKS]).is_some_and(|hooks| hooks.as_object().is_none()) {
            return Err("has \"hooks\" that are not an object".into());
        }
        let is_misshapen = |hook: &&Hook| at(&root, &[HOOKS, hook.name]).is_some_and(|list| list.as_array().is_none());
        match host.hooks.iter().find(is_misshapen) {
            Some(hook) => Err(format!("has \"{}\" hooks that are not a list", hook.name)),
            None => Ok(Self { json, existed: bytes.is_some() }),
        }
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.json.bytes()
    }

    pub fn handlers(&self) -> Vec<Handler> {
        let root = self.json.root();
        let mut found = Vec::new();
        for event in at(&root, &[HOOKS]).and_then(Value::as_object).iter().flat_map(|hooks| &hooks.properties) {
            for (group, entry) in elements(&event.value).iter().enumerate() {
                let handlers = at(entry, &[HOOKS]).map_or(std::slice::from_ref(entry), elements);
                for (position, handler) in handlers.iter().enumerate() {
                    found.extend(our_command(handler).map(|command| Handler {
                        event: event.name.as_str().into(),
                        command,
                        position: (group, position),
                        entry: squeezed(&self.json.text()[span(entry)]),
                        extent: span(if handlers.len() == 1 { entry } else { handler }),
                    }));
                }
            }
        }
        found
    }

    /// What `add` would have to make, and finds there already.
    pub fn present(&self) -> Vec<String> {
        let top = self.json.keys(&[]).into_iter().filter(|key| key == HOOKS || key == VERSION);
        top.chain(self.json.keys(&[HOOKS])).chain(self.existed.then(|| FILE.into())).collect()
    }

    /// Hooks that are right already stay where they are, since Codex approves a hook by its position.
    pub fn add(&mut self, host: &Host, script: &str, present: &[String]) {
        let wanted = |hook: &Hook, handler: &Handler| {
            hook.name == handler.event && squeezed(&entry(host, hook, script)) == handler.entry
        };
        let handlers = self.handlers();
        if handlers.len() == host.hooks.len() && host.hooks.iter().all(|hook| handlers.iter().any(|h| wanted(hook, h)))
        {
            return;
        }
        self.take_out(present);
        if !matches!(host.places.shape, Shape::Nested { .. }) {
            self.json.ensure(&[], VERSION, "1");
        }
        self.json.ensure(&[], HOOKS, "{}");
        for hook in host.hooks {
            self.json.ensure(&[HOOKS], hook.name, "[]");
            self.json.append(&[HOOKS, hook.name], &entry(host, hook, script));
        }
    }

    /// Takes out our hooks, and what was made to hold them. False if the file itself was, and now holds nothing.
    pub fn remove(&mut self, present: &[String]) -> bool {
        let had_hooks = !self.handlers().is_empty();
        self.take_out(present);
        let was_there = |name: &str| present.iter().any(|known| known == name);
        // Hooks that the user has added since may need the version.
        let is_needed = !was_there(HOOKS) && self.json.keys(&[]).iter().any(|key| key == HOOKS);
        if had_hooks && !was_there(VERSION) && !is_needed {
            self.json.cut_field(&[], VERSION);
        }
        !had_hooks || was_there(FILE) || self.json.text().trim() != "{}"
    }

    fn take_out(&mut self, present: &[String]) {
        while let Some(handler) = self.handlers().pop() {
            self.json.cut(handler.extent);
            for (parent, key) in [(&[HOOKS][..], handler.event.as_str()), (&[], HOOKS)] {
                let is_empty = at(&self.json.root(), &[parent, &[key]].concat()).is_some_and(|v| members(v).is_empty());
                if is_empty && !present.iter().any(|known| known == key) {
                    self.json.cut_field(parent, key);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hooks::hosts::{CLAUDE, COPILOT};

    #[test]
    fn removing_gives_back_every_byte() {
        let theirs = r#"{"hooks": [{"type": "command", "command": "lint"}]}"#;
        for original in [
            "{}".into(),
            "{\n}\n".into(),
            "\u{FEFF}{\r\n\t\"z\": 1.0,\r\n\t\"a\": \"\\u00e9\"\r\n}\r\n".into(),
            "{\n  // why\n  \"a\": 1 // and, why\n}".into(),
            "{ // nothing yet\n}".into(),
            r#"{"version": 1, "hooks": {"Stop": [], "agentStop": [ ]}}"#.into(),
            format!(r#"{{"hooks": {{"Stop": [{theirs}], "Other": [{theirs}]}}, "b": []}}"#),
        ] {
            for host in [&CLAUDE, &COPILOT] {
                let mut settings = Settings::read(host, Some(original.as_bytes())).unwrap();
                let present = settings.present();
                settings.add(host, "/old/plankeep.cjs", &present);
                settings.add(host, "/new/plankeep.cjs", &present);
                assert_eq!(settings.handlers().len(), host.hooks.len());
                assert!(!settings.json.text().contains("/old/"));
                assert!(settings.remove(&present));
                assert_eq!(String::from_utf8(settings.bytes()).unwrap(), original);
            }
        }
    }

    #[test]
    fn what_was_put_beside_ours_stays() {
        let ours = r#"{"command": "node plankeep.cjs hook --host claude Stop"}"#;
        let text = format!("{{\"hooks\": {{\"Stop\": [{{\"hooks\": [ // mine\n{ours}, {{\"command\": \"x\"}}]}}]}}}}");
        let mut settings = Settings::read(&CLAUDE, Some(text.as_bytes())).unwrap();
        settings.remove(&[]);
        assert_eq!(settings.json.text(), "{\"hooks\": {\"Stop\": [{\"hooks\": [ // mine\n {\"command\": \"x\"}]}]}}");
    }
}
