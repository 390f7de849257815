use super::prelude::*;
use crate::engine::brief;

pub(super) const COMMAND: Command = Command {
    name: "next",
    forms: &["next"],
    about: "Say where the plan stands, what has failed, and the exact next command",
    flags: &[PLAN],
    writes: false,
    run,
};

fn run(call: &Call) -> Result<Reply> {
    call.no_words()?;
    with_brief(call, call.work()?, false)
}

pub(super) fn with_brief(call: &Call, mut work: Work, with_context: bool) -> Result<Reply> {
    work.reply.text = crate::base::text::clip(&work.reply.text, brief::LIMIT / 4);
    if work.reply.text.ends_with('…') {
        work.reply.line("");
    }
    let text = brief::write(&work, with_context)?;
    work.reply.line(&text);
    if call.workspace.json.get() {
        work.reply.data = brief::data(&work)?;
    }
    work.close()
}
