use super::install::{HOST, USER, place};
use super::prelude::*;
use crate::app::install::uninstall::uninstall;

pub(super) const COMMAND: Command = Command {
    name: "uninstall",
    forms: &["uninstall --host <host>"],
    about: "Take out what `install` added",
    flags: &[HOST, USER],
    effect: Effect::Maintains,
    run: |call| uninstall(&place(call)?),
    ..Command::READER
};
