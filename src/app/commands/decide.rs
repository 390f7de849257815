use super::prelude::*;
use crate::base::text::{clip, one_line};
use crate::engine::{Refusal, notes};
use crate::knowledge::memory::{anchors, comment_style};
use crate::model::Decision;

const COST: Flag = Flag { name: "cost", value: "<text>", help: "What the choice gives up" };
const CONTEXT: Flag = Flag { name: "context", value: "<text>", help: "What led to it" };
const ANCHOR: Flag =
    Flag { name: "anchor", value: "<path>", help: "Print the comment that ties code in this file to the decision" };
const SPLIT: Flag =
    Flag { name: "split", value: "<sub-goal>", help: "One part of the goal's decomposition; give two or three" };

pub(super) const COMMAND: Command = Command {
    name: "decide",
    forms: &["decide \"<choice>\" --cost \"<what it costs>\" [-m \"<why>\"]"],
    about: "Log a choice and its cost",
    flags: &[COST, MESSAGE, CONTEXT, ANCHOR, SPLIT, PLAN],
    effect: Effect::Advances,
    in_run: InRun::Allowed,
    run,
    ..Command::READER
};

fn run(call: &Call) -> Result<Reply> {
    let choice = call.text("the choice")?;
    let cost = call.value(&COST).ok_or_else(|| call.misuse("every choice costs something, and --cost is missing"))?;
    let parts: Vec<&str> = call.values(&SPLIT).collect();
    if !matches!(parts.len(), 0 | 2 | 3) {
        return Err(call.misuse("a decomposition has two or three sub-goals, each with its own --split"));
    }
    let mut work = call.open_work()?;
    let (why, context) = (call.value(&MESSAGE), call.value(&CONTEXT));
    let id = notes::add_decision(&mut work, Decision { choice: &choice, cost, why, context, parts: &parts })?;
    let mut reply = render::outcomes(&mut work)?;
    if let Some(file) = call.value(&ANCHOR) {
        let id = id.ok_or_else(|| work.refuse(Refusal::Unsupported("an anchor, which needs a decision's id")))?;
        let style = comment_style::of(file)
            .ok_or_else(|| refused(format!("{file} has no comments that we know of"), "Anchor it in another file."))?;
        let comment =
            style.comment(&format!("{} {}/{id}: {}", anchors::WORD, work.location.name, clip(&one_line(&choice), 160)));
        say!(reply, "Put this above the code in {file}; `step done` records where it is:\n{comment}");
        reply.data["anchor"] = comment.into();
    }
    notes::show_plan_if_decided(&mut work)?;
    render::conclude(work, reply)
}
