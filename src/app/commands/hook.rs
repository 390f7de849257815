use super::install::HOST;
use super::prelude::*;

pub(super) const COMMAND: Command = Command {
    name: "hook",
    forms: &["hook --host <host> <the host's event name>"],
    about: "Answer a host's event, given as JSON on standard input",
    flags: &[HOST],
    effect: Effect::Maintains,
    run: |call| crate::app::hooks::run(call.workspace),
    ..Command::READER
};
