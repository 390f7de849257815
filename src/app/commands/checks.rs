//! The options of the commands that run a check.

use super::prelude::*;
use crate::engine::check::Check;
use crate::engine::steps::Trial;

pub const OBSERVED: Flag =
    Flag { name: "observed", value: "<text>", help: "Where nothing can be run: what you saw. Labelled as such" };
pub const SHELL: Flag = Flag { name: "shell", value: "<line>", help: "Run this line in a shell, for pipes and &&" };
pub const EXPECT_FAIL: Flag =
    Flag { name: "expect-fail", value: "<text>", help: "Pass only if the check fails with this text in its output" };
pub const BACKGROUND: Flag =
    Flag { name: "background", value: "", help: "Start the check and return; repeat the command to wait for it" };
pub const TIMEOUT: Flag = Flag {
    name: "timeout",
    value: "<seconds>",
    help: "Stop the check after this long: 600 by default, 7200 in the background",
};

/// None if the command line gives no proof at all.
pub fn trial<'a>(call: &'a Call) -> Result<Option<Trial<'a>>> {
    let ways = [!call.check.is_empty(), call.value(&SHELL).is_some(), call.value(&OBSERVED).is_some()];
    match (ways.iter().filter(|given| **given).count(), call.value(&OBSERVED)) {
        (0, _) => return Ok(None),
        (1, Some(text)) => return Ok(Some(Trial::Observed(text))),
        (1, None) => {}
        _ => return Err(call.misuse("give only one of `-- <check>`, --shell and --observed")),
    }
    options(call).map(|check| Some(Trial::Run(check)))
}

/// The check as far as the command line gives it.
pub fn options(call: &Call) -> Result<Check> {
    if call.has(&EXPECT_FAIL) && call.value(&EXPECT_FAIL).is_none() {
        return Err(call.misuse("--expect-fail needs the text that the failure shows"));
    }
    let seconds = |value: &str| value.trim_end_matches('s').parse().ok().filter(|seconds| *seconds > 0);
    let timeout = call
        .value(&TIMEOUT)
        .map(|value| seconds(value).ok_or_else(|| call.misuse("--timeout takes a whole number of seconds")));
    Ok(Check {
        words: call.check.clone(),
        shell_line: call.value(&SHELL).map(String::from),
        expect_fail: call.value(&EXPECT_FAIL).map(String::from),
        timeout_seconds: timeout.transpose()?,
        background: call.has(&BACKGROUND),
        in_root: false,
    })
}
