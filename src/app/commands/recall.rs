use super::prelude::*;
use crate::knowledge::recall;
use crate::knowledge::recall::{Kind, MOST_HITS, Search};

const KIND: Flag = Flag {
    name: "kind",
    value: "<kind>",
    help: "Only finding, decision, attempt, pivot, lesson, atlas or summary; may be repeated",
};
const OF_PLAN: Flag = Flag { name: "plan", value: "<id>", help: "Only from this plan" };
const PATH: Flag = Flag { name: "path", value: "<path>", help: "Only about this file or folder" };
const LIMIT: Flag = Flag { name: "limit", value: "<n>", help: "How many hits to show; 8 by default" };

pub(super) const COMMAND: Command = Command {
    name: "recall",
    forms: &["recall \"<words>\""],
    about: "Search what every plan found, decided, tried and learned",
    flags: &[KIND, OF_PLAN, PATH, LIMIT],

    run,
    ..Command::READER
};

fn run(call: &Call) -> Result<Reply> {
    let kind = |word: &str| {
        let is_named = |kind: &Kind| kind.name().eq_ignore_ascii_case(word.trim());
        let kinds = "the kinds are finding, decision, attempt, pivot, lesson, atlas and summary";
        Kind::ALL.into_iter().find(is_named).ok_or_else(|| call.misuse(kinds))
    };
    let limit = |value: &str| {
        let limit = value.parse().ok().filter(|limit| (1..=MOST_HITS).contains(limit));
        limit.ok_or_else(|| call.misuse(&format!("--limit is 1 to {MOST_HITS}")))
    };
    let project = Project::find(call.workspace)?;
    let search = Search {
        words: call.words.join(" "),
        kinds: call.values(&KIND).flat_map(|kinds| kinds.split(',')).map(kind).collect::<Result<_>>()?,
        plans: call.values(&OF_PLAN).map(String::from).collect(),
        paths: call.paths(&PATH, &project)?,
        limit: call.value(&LIMIT).map_or(Ok(0), limit)?,
        ..Search::default()
    };
    let found = recall::search(&project, &search)?;
    let mut reply = Reply::default();
    found.hits.iter().for_each(|hit| reply.line(&hit.shown(&project)));
    if found.hits.is_empty() {
        reply.line("No plan has recorded anything on that.");
    }
    found.skipped.iter().for_each(|why| reply.warn(why));
    if call.workspace.json.get() {
        reply.data = json!(found);
    }
    Ok(reply)
}
