use super::prelude::*;
use crate::formats::phases::ledger::{EVENTS, Event};
use crate::model;

const AGENT: Flag = Flag { name: "agent", value: "<name>", help: "Whose ledger it goes in: main by default" };
const PHASE: Flag = Flag { name: "phase", value: "<n>", help: "The phase that it is about" };
const FILES: Flag = Flag { name: "files", value: "<a,b>", help: "The files that it is about, stored as given" };

pub(super) const COMMAND: Command = Command {
    name: "ledger",
    forms: &["ledger", "ledger <event> \"<summary>\""],
    about: "Sum up a three-file plan's ledgers, or add an event to one",
    flags: &[AGENT, PHASE, FILES, PLAN],
    writes: true,
    run,
};

fn run(call: &Call) -> Result<Reply> {
    let mut work = call.work()?;
    let plan = work.light()?;
    if !plan.has_companions() {
        return Err(refused(format!("{} is one file, and has no ledger", plan.name), "Use `finding` or `checkpoint`."));
    }
    match &call.words[..] {
        [] => {
            let tally = plan.tally()?;
            say!(
                work.reply,
                "{} event(s), {} torn line(s) skipped; {}.",
                tally.entries,
                tally.torn,
                model::tally(&plan.steps)
            );
            tally.agents.iter().for_each(|(agent, event)| say!(work.reply, "  {agent}: {event}"));
            work.reply.data = json!({ "entries": tally.entries, "torn": tally.torn });
        }
        [kind, summary] if EVENTS.contains(&kind.as_str()) && !summary.trim().is_empty() => {
            work.require_open()?;
            let files = call.values(&FILES).flat_map(|list| list.split(',')).filter(|file| !file.is_empty());
            let files: Vec<String> = files.map(String::from).collect();
            let (agent, phase) = (call.value(&AGENT).unwrap_or_default(), call.value(&PHASE).unwrap_or_default());
            let tick = plan.append(&Event { agent, phase, kind, summary, files: &files })?;
            say!(work.reply, "Logged as tick {tick}.");
            work.reply.data["tick"] = tick.into();
        }
        _ => return Err(call.misuse(&format!("give a summary after one of {}", EVENTS.join(", ")))),
    }
    work.close()
}
