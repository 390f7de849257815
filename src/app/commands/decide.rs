use super::prelude::*;
use crate::base::text::{clip, one_line};
use crate::engine::model::Decision;
use crate::engine::{contracts, readiness};
use crate::knowledge::memory::{anchors, comment_style};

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
    writes: true,
    run,
};

fn run(call: &Call) -> Result<Reply> {
    let choice = call.text("the choice")?;
    let cost = call.value(&COST).ok_or_else(|| call.misuse("every choice costs something, and --cost is missing"))?;
    let parts: Vec<&str> = call.values(&SPLIT).collect();
    if !matches!(parts.len(), 0 | 2 | 3) {
        return Err(call.misuse("a decomposition has two or three sub-goals, each with its own --split"));
    }
    let mut work = call.open_work()?;
    let state = work.state()?;
    let (why, context) = (call.value(&MESSAGE), call.value(&CONTEXT));
    let Some(id) =
        work.model().add_decision(&mut work, &Decision { choice: &choice, cost, why, context, parts: &parts })?
    else {
        call.value(&ANCHOR).map(|_| work.plan.require_iterative()).transpose()?;
        say!(work.reply, "Logged.");
        return work.conclude();
    };
    say!(work.reply, "Logged {id}.");
    work.reply.data["decision"] = id.as_str().into();

    if let Some(file) = call.value(&ANCHOR) {
        let style = comment_style::of(file)
            .ok_or_else(|| refused(format!("{file} has no comments that we know of"), "Anchor it in another file."))?;
        let comment =
            style.comment(&format!("{} {}/{id}: {}", anchors::WORD, work.plan.name, clip(&one_line(&choice), 160)));
        say!(work.reply, "Put this above the code in {file}; `step done` records where it is:\n{comment}");
        work.reply.data["anchor"] = comment.into();
    }
    // This is usually the last act before approval, so the plan is shown without another call.
    if state == State::Plan
        && work.plan_file()?.section("Steps").is_some_and(|steps| !crate::formats::iterative::is_placeholder(&steps))
    {
        let is_decided = readiness::missing_decision(&work, work.iteration()? + 1)?.is_none();
        if is_decided {
            contracts::plan(&mut work)?;
        }
    }
    work.conclude()
}
