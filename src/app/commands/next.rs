use super::prelude::*;
use crate::app::render::brief;
use crate::base::text::clip;

pub(super) const COMMAND: Command = Command {
    name: "next",
    forms: &["next"],
    about: "Say where the plan stands, what has failed, and the exact next command",
    flags: &[PLAN],

    run,
    ..Command::READER
};

fn run(call: &Call) -> Result<Reply> {
    call.no_words()?;
    with_brief(call.work()?, false)
}

pub(super) fn with_brief(mut work: Work, with_context: bool) -> Result<Reply> {
    let mut reply = render::outcomes(&mut work)?;
    reply.text = clip(&reply.text, brief::LIMIT / 4);
    reply.text.extend(reply.text.ends_with('…').then_some('\n'));
    reply.line(&brief::write(&work, with_context, brief::LIMIT - reply.text.len())?);
    if work.project.workspace.json.get() {
        reply.data = brief::data(&work)?;
    }
    render::finish(work, reply)
}
