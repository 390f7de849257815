//! `ledger-<agent>.jsonl`: one event a line, never rewritten.

use bstr::ByteSlice;
use serde_json::Value;

use crate::model::{self, Fact, Status};

pub const EVENTS: [&str; 6] = ["progress", "phase_complete", "error", "gate_block", "attest", "note"];
pub const MAIN: &str = "ledger-main.jsonl";
const SUMMARY_LIMIT: usize = 200;

pub struct Event<'a> {
    pub agent: &'a str,
    pub phase: &'a str,
    pub kind: &'a str,
    pub summary: &'a str,
    pub files: &'a [String],
}

/// What all of a plan's ledgers hold.
#[derive(Default)]
pub struct Tally {
    pub entries: usize,
    pub torn: usize,
    pub tick: u64,
    /// Each agent and its last event.
    pub agents: Vec<(String, String)>,
}

pub fn agent_of(file: &str) -> Option<&str> {
    file.strip_prefix("ledger-")?.strip_suffix(".jsonl")
}

impl Tally {
    pub fn add(&mut self, agent: &str, ledger: &[u8]) {
        let mut last = "none".to_string();
        let text = ledger.to_str_lossy();
        for line in
            crate::base::markdown::lines(text.trim_start_matches('\u{FEFF}')).filter(|line| !line.trim().is_empty())
        {
            let entry: Value = serde_json::from_str(line).unwrap_or_default();
            match entry["tick"].as_u64() {
                Some(tick) => {
                    (self.entries, self.tick) = (self.entries + 1, self.tick.max(tick));
                    last = entry["event"].as_str().unwrap_or("none").into();
                }
                None => self.torn += 1,
            }
        }
        self.agents.push((agent.into(), last));
    }
}

impl Event<'_> {
    fn agent(&self) -> String {
        let name = self.agent.replace(|c: char| !c.is_ascii_alphanumeric() && c != '_' && c != '-', "");
        if name.is_empty() { "main".into() } else { name }
    }

    pub fn file(&self) -> String {
        format!("ledger-{}.jsonl", self.agent())
    }

    /// `ledger` with this event at its end, on a line of its own even after a torn one.
    pub fn appended(&self, ledger: &[u8], tick: u64, timestamp: &str) -> Vec<u8> {
        let summary = self.summary[..self.summary.floor_char_boundary(SUMMARY_LIMIT)].replace(char::is_control, " ");
        let [agent, phase, kind, summary] = [&self.agent(), self.phase, self.kind, &summary].map(Value::from);
        let files = Value::from(self.files);
        let gap = if ledger.is_empty() || ledger.ends_with(b"\n") { "" } else { "\n" };
        // The peer's scripts match keys in this order.
        let line = format!(
            "{gap}{{\"tick\":{tick},\"ts\":\"{timestamp}\",\"agent\":{agent},\"phase\":{phase},\"event\":{kind},\
             \"summary\":{summary},\"files\":{files}}}\n"
        );
        [ledger, line.as_bytes()].concat()
    }
}

/// The kind of event for a step's new status, and the word that its summary starts with.
pub fn of_status(status: Status) -> (&'static str, &'static str) {
    match status {
        Status::Done => ("phase_complete", "done"),
        Status::InProgress => ("progress", "started"),
        Status::Skipped => ("progress", "skipped"),
        Status::Pending => ("note", "pending again"),
        Status::Failed => ("error", "failed"),
        Status::Blocked => ("error", "blocked"),
    }
}

/// What a ledger says has happened.
pub fn events(ledger: &[u8]) -> Vec<model::Event> {
    let event = |entry: Value| {
        let [kind, phase, summary, time] =
            ["event", "phase", "summary", "ts"].map(|key| entry[key].as_str().unwrap_or_default());
        let (word, rest) = summary.split_once(": ").unwrap_or((summary, ""));
        let fact = match (kind, word) {
            ("phase_complete", _) => Fact::Done { subject: summary.into(), proof: None },
            ("progress", "started") => Fact::Started,
            ("progress", "skipped") => Fact::Skipped { why: rest.into() },
            ("error", "blocked") => Fact::Blocked { why: rest.into() },
            ("error", _) => Fact::Failed { text: summary.into(), tries: 0, fixes: 0 },
            ("attest", _) => Fact::Approved { digest: String::new(), words: Some(rest.into()) },
            ("note", "Closed") => Fact::Closed { why: rest.into() },
            _ => Fact::Remark { text: summary.into() },
        };
        model::Event::told(1, Some(phase).filter(|id| !id.is_empty()), time, fact)
    };
    ledger.lines().filter_map(|line| serde_json::from_slice(line).ok()).map(event).collect()
}
