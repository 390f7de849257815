//! Our hooks in a host's JSON settings. Taking them out leaves the bytes that were there.

use std::collections::BTreeSet;
use std::ops::Range;

use jsonc_parser::ast::Value;

use super::json::{Json, at, elements, members, span};
use super::receipt::Receipt;
use super::{CLAUDE_ROOT, SCRIPT, SKILL};
use crate::app::hooks::Event;
use crate::app::hooks::hosts::{Hook, Host, Shape, quoted};
use crate::base::text::{digest, one_line};

const HOOKS: &str = "hooks";
const VERSION: &str = "version";
/// Stands for the file itself in a list of what was there.
const FILE: &str = "";
pub const NEVER_FAIL: &str = "; exit 0";

pub struct Settings {
    host: &'static Host,
    json: Json,
    existed: bool,
    /// The fingerprints of the hooks that the last `install` wrote.
    written: Vec<String>,
}

/// One of our handlers, as it stands in the file.
pub struct Handler {
    pub event: String,
    pub command: String,
    /// Its group's position under the event, and its own in the group.
    pub position: (usize, usize),
    /// What goes with it, on one line.
    pub text: String,
    fingerprint: String,
    /// What goes with it: its group, unless that holds others.
    extent: Range<usize>,
}

impl Handler {
    /// Stands for the user's own hook of this event in a list of what was there.
    fn mark(&self) -> String {
        format!("{} hook", self.event)
    }

    pub fn was_there(&self, present: &[String]) -> bool {
        present.contains(&self.mark())
    }
}

fn our_command(handler: &Value) -> Option<String> {
    let command = &at(handler, &["command"]).or(at(handler, &["bash"]))?.as_string_lit()?.value;
    (command.contains("plankeep.cjs") && command.contains(" hook --host ")).then(|| command.to_string())
}

fn handlers_in<'v>(entry: &'v Value<'v>) -> &'v [Value<'v>] {
    at(entry, &[HOOKS]).map_or(std::slice::from_ref(entry), elements)
}

/// A digest of a handler's fields and its group's. Hosts and formatters change their order and spacing.
fn fingerprint(json: &Json, entry: &Value, handler: &Value) -> String {
    let objects = [entry, handler].into_iter().filter_map(Value::as_object);
    let mut fields = BTreeSet::new();
    for field in objects.flat_map(|object| &object.properties).filter(|field| field.name.as_str() != HOOKS) {
        let value = field.value.as_string_lit().map_or(&json.text()[span(&field.value)], |text| &text.value);
        fields.insert(format!("{}={value}\n", field.name.as_str()));
    }
    digest(String::from_iter(fields).as_bytes())
}

fn fingerprint_of(host: &Host, hook: &Hook, script: &str) -> String {
    let json = Json::read(Some(entry(host, hook, script).as_bytes())).expect("an entry is an object");
    let root = json.root();
    fingerprint(&json, &root, &handlers_in(&root)[0])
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
    pub fn read(host: &'static Host, bytes: Option<&[u8]>) -> Result<Self, String> {
        let json = Json::read(bytes)?;
        let root = json.root();
        if at(&root, &[HOOKS]).is_some_and(|hooks| hooks.as_object().is_none()) {
            return Err("has \"hooks\" that are not an object".into());
        }
        let is_misshapen = |hook: &&Hook| at(&root, &[HOOKS, hook.name]).is_some_and(|list| list.as_array().is_none());
        match host.hooks.iter().find(is_misshapen) {
            Some(hook) => Err(format!("has \"{}\" hooks that are not a list", hook.name)),
            None => Ok(Self { host, json, existed: bytes.is_some(), written: Vec::new() }),
        }
    }

    pub fn with_written(self, receipt: Option<&Receipt>) -> Self {
        Self { written: receipt.map(|receipt| receipt.hooks.clone()).unwrap_or_default(), ..self }
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.json.bytes()
    }

    pub fn handlers(&self) -> Vec<Handler> {
        let root = self.json.root();
        let mut found = Vec::new();
        for event in at(&root, &[HOOKS]).and_then(Value::as_object).iter().flat_map(|hooks| &hooks.properties) {
            for (group, entry) in elements(&event.value).iter().enumerate() {
                let handlers = handlers_in(entry);
                for (position, handler) in handlers.iter().enumerate() {
                    let extent = span(if handlers.len() == 1 { entry } else { handler });
                    found.extend(our_command(handler).map(|command| Handler {
                        event: event.name.as_str().into(),
                        command,
                        position: (group, position),
                        text: one_line(&self.json.text()[extent.clone()]),
                        fingerprint: fingerprint(&self.json, entry, handler),
                        extent,
                    }));
                }
            }
        }
        found
    }

    /// The handlers that the user has changed or written.
    pub fn edited(&self) -> Vec<Handler> {
        self.handlers().into_iter().filter(|handler| !self.is_as_written(handler)).collect()
    }

    /// The skill may have been elsewhere, as in a project that has moved.
    fn is_as_written(&self, handler: &Handler) -> bool {
        let script = handler.command.split('"').nth(1).filter(|script| script.ends_with(&format!("{SKILL}/{SCRIPT}")));
        let hook = self.host.hooks.iter().find(|hook| hook.name == handler.event);
        self.written.contains(&handler.fingerprint)
            || hook
                .zip(script)
                .is_some_and(|(hook, script)| fingerprint_of(self.host, hook, script) == handler.fingerprint)
    }

    /// What `add` would have to make, and finds there already.
    pub fn present(&self) -> Vec<String> {
        let top = self.json.keys(&[]).into_iter().filter(|key| key == HOOKS || key == VERSION);
        let own_hooks = self.edited().into_iter().map(|handler| handler.mark());
        top.chain(self.json.keys(&[HOOKS])).chain(own_hooks).chain(self.existed.then(|| FILE.into())).collect()
    }

    /// Hooks that are right already stay where they are, since Codex approves a hook by its position. An edited one
    /// stays in place of ours. Gives the fingerprints of ours.
    pub fn add(&mut self, script: &str, present: &[String]) -> Vec<String> {
        let host = self.host;
        let (ours, edited): (Vec<_>, Vec<_>) = self.handlers().into_iter().partition(|one| self.is_as_written(one));
        let hooks: Vec<_> = host.hooks.iter().filter(|hook| edited.iter().all(|one| one.event != hook.name)).collect();
        let wanted: Vec<String> = hooks.iter().map(|hook| fingerprint_of(host, hook, script)).collect();
        let is_there = |(hook, wanted): (&&Hook, &String)| {
            ours.iter().any(|one| one.event == hook.name && one.fingerprint == *wanted)
        };
        if ours.len() == hooks.len() && hooks.iter().zip(&wanted).all(is_there) {
            return wanted;
        }
        self.take_out(present, |_| true);
        if !matches!(host.places.shape, Shape::Nested { .. }) {
            self.json.ensure(&[], VERSION, "1");
        }
        self.json.ensure(&[], HOOKS, "{}");
        for hook in hooks {
            self.json.ensure(&[HOOKS], hook.name, "[]");
            self.json.append(&[HOOKS, hook.name], &entry(host, hook, script));
        }
        wanted
    }

    /// Takes out our hooks, and what was made to hold them. False if the file itself was, and now holds nothing.
    pub fn remove(&mut self, present: &[String]) -> bool {
        let had_hooks = !self.handlers().is_empty();
        // An edit of ours would be left to run a script that is gone.
        self.take_out(present, |edited| edited.was_there(present));
        let was_there = |name: &str| present.iter().any(|known| known == name);
        // Hooks that the user has added since may need the version.
        let is_needed = !was_there(HOOKS) && self.json.keys(&[]).iter().any(|key| key == HOOKS);
        if had_hooks && !was_there(VERSION) && !is_needed {
            self.json.cut_field(&[], VERSION);
        }
        !had_hooks || was_there(FILE) || self.json.text().trim() != "{}"
    }

    fn take_out(&mut self, present: &[String], keeps_edited: impl Fn(&Handler) -> bool) {
        while let Some(handler) = self.handlers().into_iter().rfind(|one| self.is_as_written(one) || !keeps_edited(one))
        {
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
    use crate::app::hooks::hosts::{CLAUDE, COPILOT};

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
                settings.add(&format!("/old/{SKILL}/{SCRIPT}"), &present);
                settings.add(&format!("/new/{SKILL}/{SCRIPT}"), &present);
                assert_eq!(settings.handlers().len(), host.hooks.len());
                assert!(!settings.json.text().contains("/old/"));
                assert!(settings.remove(&present));
                assert_eq!(String::from_utf8(settings.bytes()).unwrap(), original);
            }
        }
    }

    #[test]
    fn another_release_s_hook_is_known_by_the_receipt() {
        let text = br#"{"hooks": {"Gone": [{"hooks": [{"command": "node plankeep.cjs hook --host claude Gone"}]}]}}"#;
        let settings = Settings::read(&CLAUDE, Some(text)).unwrap();
        let receipt = Receipt { hooks: vec![settings.edited().remove(0).fingerprint], ..Receipt::default() };
        let mut settings = settings.with_written(Some(&receipt));
        settings.add(SCRIPT, &[]);
        assert!(!settings.json.text().contains("Gone"));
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
