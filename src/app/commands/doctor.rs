use super::install::{HOST, host};
use super::prelude::*;
use crate::app::install::doctor;

pub(super) const COMMAND: Command = Command {
    name: "doctor",
    forms: &["doctor"],
    about: "Fire each installed hook, and say what would keep it silent",
    flags: &[HOST],

    run: |call| doctor::examine(&Project::find(call.workspace)?, host(call)?),
    ..Command::READER
};
