use super::prelude::*;
use crate::lifecycle;

pub(super) const COMMAND: Command =
    Command { name: "list", forms: &["list"], about: "Show every plan", flags: &[], writes: false, run };

fn run(call: &Call) -> Result<Reply> {
    call.no_words()?;
    lifecycle::list(&Project::find(call.workspace)?)
}
