//! What a command has to say, and how it is printed.

use serde_json::{Value, json};

use crate::world::boundary::{Output, Program};
use crate::world::error::Error;
use crate::world::workspace::Workspace;

#[derive(Debug, Default)]
pub struct Reply {
    pub text: String,
    /// Printed first, as it is, with or without `--json`.
    pub before: String,
    pub stderr: String,
    pub code: u8,
    /// Fields for `--json`, beside `ok` and `message`.
    pub data: Value,
}

/// Adds a formatted line to a [`Reply`].
macro_rules! say {
    ($reply:expr, $($format:tt)*) => {
        $reply.line(&format!($($format)*))
    };
}
pub(crate) use say;

impl Reply {
    pub fn of(text: &str) -> Self {
        let mut reply = Self::default();
        reply.line(text);
        reply
    }

    /// The result of a library call or of a page's question, and the folders to watch for a change in it.
    pub fn of_value(value: Value, watch: Vec<String>) -> Self {
        let mut data = json!({ "ok": true });
        data["value"] = value;
        if !watch.is_empty() {
            data["watch"] = watch.into();
        }
        Self { data, ..Self::default() }
    }

    pub fn line(&mut self, text: &str) {
        self.text.push_str(text.strip_suffix('\n').unwrap_or(text));
        self.text.push('\n');
    }

    pub fn warn(&mut self, text: &str) {
        self.stderr.push_str(&format!("WARNING: {text}\n"));
    }

    /// Makes the command exit with 1. Unlike returning an error, this keeps the changes that it has staged.
    pub fn fail(&mut self, text: &str) {
        self.stderr.push_str(&format!("ERROR: {text}\n"));
        self.data["error"] = json!({ "kind": "refused", "message": text });
        self.code = 1;
    }

    pub fn exit(self, code: u8) -> Self {
        Self { code, ..self }
    }

    pub fn into_output(self, as_json: bool) -> Output {
        let stdout = if as_json {
            let mut data = if self.data.is_object() { self.data } else { json!({}) };
            data["ok"] = (self.code == 0).into();
            data["message"] = self.text.trim_end().into();
            format!("{data}\n")
        } else {
            self.text
        };
        Output {
            stdout: self.before + &printable(stdout),
            stderr: printable(self.stderr),
            code: self.code,
            value: None,
        }
    }
}

impl Error {
    pub fn into_output(self, as_json: bool) -> Output {
        let gap = if self.message.contains('\n') { "\n" } else { ". " };
        let stderr = printable(format!("ERROR: {}{gap}{}\n", self.message, self.hint));
        let stdout = if as_json { format!("{}\n", json!({ "ok": false, "error": self })) } else { String::new() };
        Output { stdout: printable(stdout), stderr, code: 1, value: None }
    }
}

pub fn to_value(value: &impl serde::Serialize) -> Value {
    serde_json::to_value(value).expect("plain data")
}

pub fn json_value(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("plain data")
}

/// Replaces control characters, so that text from a plan cannot drive the terminal.
pub fn printable(text: String) -> String {
    let is_escape = |c: char| c.is_control() && c != '\n' && c != '\t';
    // The byte test is quick; 0xC2 leads the C1 controls.
    let suspect = text.bytes().any(|byte| matches!(byte, 0..=8 | 11..=31 | 127 | 0xC2));
    if suspect { text.replace(is_escape, "\u{FFFD}") } else { text }
}

/// What a program that has ended prints or returns.
pub fn output(workspace: &Workspace, outcome: Result<Reply, Box<Error>>) -> Output {
    let returns_value = matches!(workspace.request.program, Program::Library | Program::Page);
    match outcome {
        Ok(reply) if returns_value => Output { value: Some(reply.data), ..Output::default() },
        Err(error) if returns_value => {
            Output { value: Some(json!({ "ok": false, "error": error })), code: 1, ..Output::default() }
        }
        Ok(mut reply) => {
            workspace.take_warnings().iter().for_each(|text| reply.warn(text));
            reply.into_output(workspace.json.get())
        }
        Err(error) => error.into_output(workspace.json.get()),
    }
}
