//! `ledger-<agent>.jsonl`: one event a line, never rewritten.

use bstr::ByteSlice;
use serde_json::Value;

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
