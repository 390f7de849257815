use super::prelude::*;
use crate::app::hooks::hosts;
use crate::app::hooks::hosts::Host;
use crate::app::install::{Place, setup};

pub(super) const HOST: Flag =
    Flag { name: "host", value: "<host>", help: "claude, codex, gemini, copilot, cursor, opencode or pi" };
pub(super) const USER: Flag = Flag { name: "user", value: "", help: "For all your projects, and not only this one" };

pub(super) const COMMAND: Command = Command {
    name: "install",
    forms: &["install --host <host>"],
    about: "Add the hooks, the agents and the skill to an agent host",
    flags: &[HOST, USER],
    effect: Effect::Maintains,
    run: |call| setup::install(&place(call)?),
    ..Command::READER
};

pub(super) fn host(call: &Call) -> Result<Option<&'static Host>> {
    call.no_words()?;
    if call.values(&HOST).count() > 1 {
        return Err(call.misuse("it takes one host at a time"));
    }
    call.value(&HOST).map(hosts::named).transpose()
}

pub(super) fn place<'w>(call: &Call<'w>) -> Result<Place<'w>> {
    let host = host(call)?.ok_or_else(|| call.misuse("--host is missing"))?;
    match call.has(&USER) {
        true => Place::of_user(call.workspace, host),
        false => Ok(Place::in_project(&Project::find(call.workspace)?, host)),
    }
}
