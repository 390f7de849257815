//! Our hooks in a host's JSON settings. Edits are splices, so taking the hooks out leaves the bytes that were there.

use std::ops::Range;

use jsonc_parser::ast::Value;
use jsonc_parser::common::Ranged;
use jsonc_parser::tokens::Token;
use jsonc_parser::{CollectOptions, ParseOptions, ParseResult, parse_to_ast};

use super::CLAUDE_ROOT;
use crate::hooks::Event;
use crate::hooks::hosts::{Extra, Hook, Host, Shape, quoted};

const HOOKS: &str = "hooks";
const VERSION: &str = "version";
/// Stands for the file itself in a list of what was there.
const FILE: &str = "";
pub const NEVER_FAIL: &str = "; exit 0";
const BOM: &str = "\u{FEFF}";

pub struct Settings {
    bom: &'static str,
    text: String,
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

fn parse(text: &str, allow_comments: bool) -> Result<ParseResult<'_>, String> {
    let options = ParseOptions {
        allow_comments,
        allow_loose_object_property_names: false,
        allow_trailing_commas: false,
        allow_missing_commas: false,
        allow_single_quoted_strings: false,
        allow_hexadecimal_numbers: false,
        allow_unary_plus_numbers: false,
        allow_bare_decimal_point_numbers: false,
        allow_non_finite_numbers: false,
        allow_extended_string_escapes: false,
    };
    parse_to_ast(text, &CollectOptions { tokens: true, ..CollectOptions::default() }, &options)
        .map_err(|error| format!("is not valid JSON at line {}", error.line_display()))
}

/// As in `JSON.parse`, the last of two equal keys counts.
fn at<'v>(root: &'v Value<'v>, keys: &[&str]) -> Option<&'v Value<'v>> {
    keys.iter().try_fold(root, |value, key| {
        value.as_object()?.properties.iter().rfind(|field| field.name.as_str() == *key).map(|field| &field.value)
    })
}

fn span(node: &impl Ranged) -> Range<usize> {
    node.start()..node.end()
}

fn members(value: &Value) -> Vec<Range<usize>> {
    match value {
        Value::Object(object) => object.properties.iter().map(span).collect(),
        Value::Array(array) => array.elements.iter().map(span).collect(),
        _ => Vec::new(),
    }
}

fn elements<'v>(value: &'v Value<'v>) -> &'v [Value<'v>] {
    value.as_array().map_or(&[], |array| &array.elements)
}

fn our_command(handler: &Value) -> Option<String> {
    let command = &at(handler, &["command"]).or(at(handler, &["bash"]))?.as_string_lit()?.value;
    (command.contains("plankeep.cjs") && command.contains(" hook --host ")).then(|| command.to_string())
}

fn indent_of(line: &str) -> String {
    line[..line.len() - line.trim_start().len()].into()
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
        let whole = str::from_utf8(bytes.unwrap_or(b"{}\n")).map_err(|_| "is not UTF-8 text")?;
        let (bom, text) = whole.strip_prefix(BOM).map_or(("", whole), |text| (BOM, text));
        let text = if text.trim().is_empty() { format!("{{}}{text}") } else { text.into() };
        let root = parse(&text, true)?.value.filter(|root| root.as_object().is_some()).ok_or("is not a JSON object")?;
        if at(&root, &[HOOKS]).is_some_and(|hooks| hooks.as_object().is_none()) {
            return Err("has \"hooks\" that are not an object".into());
        }
        let is_misshapen = |hook: &&Hook| at(&root, &[HOOKS, hook.name]).is_some_and(|list| list.as_array().is_none());
        match host.hooks.iter().find(is_misshapen) {
            Some(hook) => Err(format!("has \"{}\" hooks that are not a list", hook.name)),
            None => Ok(Self { bom, text, existed: bytes.is_some() }),
        }
    }

    fn root(&self) -> Value<'_> {
        parse(&self.text, true).ok().and_then(|parsed| parsed.value).expect("a splice keeps JSON valid")
    }

    pub fn bytes(&self) -> Vec<u8> {
        [self.bom, &self.text].concat().into_bytes()
    }

    pub fn has(&self, extra: Extra) -> bool {
        match extra {
            Extra::ByteOrderMark => !self.bom.is_empty(),
            Extra::Comment => parse(&self.text, false).is_err(),
        }
    }

    pub fn flag(&self, keys: &[&str]) -> Option<bool> {
        Some(at(&self.root(), keys)?.as_boolean_lit()?.value)
    }

    /// The keys of the object at this place.
    pub fn keys(&self, keys: &[&str]) -> Vec<String> {
        let root = self.root();
        let fields = at(&root, keys).and_then(Value::as_object).into_iter().flat_map(|object| &object.properties);
        fields.map(|field| field.name.as_str().into()).collect()
    }

    /// The texts in the list at this place, or the one text there.
    pub fn texts(&self, keys: &[&str]) -> Vec<String> {
        let root = self.root();
        let values = at(&root, keys).into_iter().flat_map(|value| elements(value).iter().chain([value]));
        values.filter_map(|value| Some(value.as_string_lit()?.value.to_string())).collect()
    }

    pub fn handlers(&self) -> Vec<Handler> {
        let root = self.root();
        let mut found = Vec::new();
        for event in at(&root, &[HOOKS]).and_then(Value::as_object).iter().flat_map(|hooks| &hooks.properties) {
            for (group, entry) in elements(&event.value).iter().enumerate() {
                let handlers = at(entry, &[HOOKS]).map_or(std::slice::from_ref(entry), elements);
                for (position, handler) in handlers.iter().enumerate() {
                    found.extend(our_command(handler).map(|command| Handler {
                        event: event.name.as_str().into(),
                        command,
                        position: (group, position),
                        entry: squeezed(&self.text[span(entry)]),
                        extent: span(if handlers.len() == 1 { entry } else { handler }),
                    }));
                }
            }
        }
        found
    }

    /// What `add` would have to make, and finds there already.
    pub fn present(&self) -> Vec<String> {
        let top = self.keys(&[]).into_iter().filter(|key| key == HOOKS || key == VERSION);
        top.chain(self.keys(&[HOOKS])).chain(self.existed.then(|| FILE.into())).collect()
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
            self.ensure(&[], VERSION, "1");
        }
        self.ensure(&[], HOOKS, "{}");
        for hook in host.hooks {
            self.ensure(&[HOOKS], hook.name, "[]");
            self.append(&[HOOKS, hook.name], &entry(host, hook, script));
        }
    }

    /// Takes out our hooks, and what was made to hold them. False if the file itself was, and now holds nothing.
    pub fn remove(&mut self, present: &[String]) -> bool {
        let had_hooks = !self.handlers().is_empty();
        self.take_out(present);
        let was_there = |name: &str| present.iter().any(|known| known == name);
        // Hooks that the user has added since may need the version.
        let is_needed = !was_there(HOOKS) && self.keys(&[]).iter().any(|key| key == HOOKS);
        if had_hooks && !was_there(VERSION) && !is_needed {
            self.cut_field(&[], VERSION);
        }
        !had_hooks || was_there(FILE) || self.text.trim() != "{}"
    }

    fn take_out(&mut self, present: &[String]) {
        while let Some(handler) = self.handlers().pop() {
            self.cut(handler.extent);
            for (parent, key) in [(&[HOOKS][..], handler.event.as_str()), (&[], HOOKS)] {
                let is_empty = at(&self.root(), &[parent, &[key]].concat()).is_some_and(|v| members(v).is_empty());
                if is_empty && !present.iter().any(|known| known == key) {
                    self.cut_field(parent, key);
                }
            }
        }
    }

    fn ensure(&mut self, parent: &[&str], key: &str, value: &str) {
        if !self.keys(parent).iter().any(|known| known == key) {
            self.append(parent, &format!("\"{key}\": {value}"));
        }
    }

    fn indent_at(&self, offset: usize) -> String {
        indent_of(self.text[..offset].rsplit('\n').next().unwrap_or_default())
    }

    fn append(&mut self, keys: &[&str], member: &str) {
        let newline = if self.text.contains("\r\n") { "\r\n" } else { "\n" };
        let root = self.root();
        let container = at(&root, keys).expect("it was made first");
        let (offset, addition) = match members(container).pop() {
            Some(last) => (last.end, format!(",{newline}{}{member}", self.indent_at(last.start))),
            None => {
                let step = self.text.lines().map(indent_of).find(|indent| !indent.is_empty()).unwrap_or("  ".into());
                let outer = self.indent_at(container.start());
                (container.start() + 1, format!("{newline}{outer}{step}{member}{newline}{outer}"))
            }
        };
        self.text.insert_str(offset, &addition);
    }

    fn cut_field(&mut self, parent: &[&str], key: &str) {
        let root = self.root();
        let fields = at(&root, parent).and_then(Value::as_object).map_or(&[][..], |object| &object.properties);
        if let Some(extent) = fields.iter().rfind(|field| field.name.as_str() == key).map(span) {
            self.cut(extent);
        }
    }

    /// The reverse of `append`. Comments around the member stay.
    fn cut(&mut self, member: Range<usize>) {
        let tokens = parse(&self.text, true).ok().and_then(|parsed| parsed.tokens).unwrap_or_default();
        let before = tokens.iter().rfind(|token| token.end() <= member.start);
        let after = tokens.iter().find(|token| token.start() >= member.end);
        let comma = [before, after].into_iter().flatten().find(|mark| mark.token == Token::Comma).map(span);
        // The line end after a comment is part of it.
        let follows_comment = before.is_some_and(|mark| !self.text[mark.end()..member.start].trim().is_empty());
        let start = if follows_comment { member.start } else { self.text[..member.start].trim_end().len() };
        let rest = &self.text[member.end..];
        let closing_line = rest.strip_prefix("\r\n").or(rest.strip_prefix('\n')).filter(|_| comma.is_none());
        let outer = self.indent_at(before.map_or(0, Ranged::start));
        let end = self.text.len() - closing_line.and_then(|line| line.strip_prefix(&outer)).unwrap_or(rest).len();
        let (first, second) = match comma {
            Some(comma) if comma.start < start => (comma, start..end),
            comma => (start..end, comma.unwrap_or(end..end)),
        };
        self.text.replace_range(second, "");
        self.text.replace_range(first, "");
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
                assert!(!settings.text.contains("/old/"));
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
        assert_eq!(settings.text, "{\"hooks\": {\"Stop\": [{\"hooks\": [ // mine\n {\"command\": \"x\"}]}]}}");
    }
}
