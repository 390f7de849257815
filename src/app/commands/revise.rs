use super::prelude::*;
use crate::engine::revise::{self, Revision};

const AFTER: Flag = Flag { name: "after", value: "<n>", help: "Where the new step goes: after the last by default" };
const NEEDS: Flag = Flag { name: "needs", value: "<n>", help: "A step that the new one depends on; may be repeated" };

pub(super) const COMMAND: Command = Command {
    name: "revise",
    forms: &["revise add \"<title>\"", "revise edit <n> \"<title>\"", "revise remove <n>"],
    about: "Change the pending steps; an approved plan then needs approval again",
    flags: &[AFTER, NEEDS, PLAN],
    effect: Effect::Advances,
    in_run: InRun::Allowed,
    run,
    ..Command::READER
};

fn run(call: &Call) -> Result<Reply> {
    let mut work = call.open_work()?;
    let words: Vec<&str> = call.words.iter().map(|word| word.trim()).filter(|word| !word.is_empty()).collect();
    let needs: Vec<&str> = call.values(&NEEDS).flat_map(|list| list.split(',')).map(str::trim).collect();
    let revision = match words[..] {
        ["add", title] => Revision::Add { title, after: call.value(&AFTER), needs: &needs },
        ["edit", id, title] => Revision::Rename { id, title },
        ["remove", id] => Revision::Remove(id),
        _ => return Err(call.misuse("say add, edit or remove, with a quoted title")),
    };
    revise::apply(&mut work, revision)?;
    render::conclude(work, Reply::default())
}
