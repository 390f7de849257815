//! What the agent needs to see of a check that did not pass.

use crate::app::reply::{Reply, say};
use crate::base::output::gist;
use crate::base::text::{clip, one_line, some_of};
use crate::engine::NoResult;

const LINES: usize = 25;
const BYTES: usize = 1500;

pub fn no_result(why: &NoResult) -> String {
    let (cause, fix) = match why {
        NoResult::ShellFoundNoProgram(said) => {
            (format!("the shell could not find a program ({said})"), "Correct the line.")
        }
        NoResult::Interrupted => ("the check was interrupted".into(), "Run it again."),
        NoResult::CannotStart { program, code } => {
            (format!("cannot start {program} ({code})"), "Check its permissions.")
        }
        NoResult::NoProgram(name) if name.contains(' ') => {
            (format!("no program is called \"{name}\""), "Leave out the quotes, or use --shell.")
        }
        NoResult::NoProgram(name) => (format!("the program {name} was not found"), "Install it, or correct its name."),
        NoResult::FilesChanged(files) => {
            (format!("{} changed after the check started", some_of(files)), "Run it again.")
        }
    };
    format!("{cause}; that costs no attempt. {fix}")
}

/// The end of the output, after the line that most likely gives the cause. `log` is the file that has more.
pub fn show_failure(output: &str, log: &str, reply: &mut Reply) {
    let lines: Vec<String> =
        output.lines().filter(|line| !line.trim().is_empty()).map(|line| clip(line, 200)).collect();
    let mut size = 0;
    let fits = |line: &&String| {
        size += line.len() + 3;
        size <= BYTES
    };
    let count = lines.iter().rev().take(LINES).take_while(fits).count();
    let (cause, shown) = (gist(output), &lines[lines.len() - count..]);
    if count < lines.len() && !one_line(&shown.join(" ")).contains(cause.trim_end_matches('…')) {
        say!(reply, "| {cause}\n| …");
    }
    shown.iter().for_each(|line| say!(reply, "| {line}"));
    if count < lines.len() {
        say!(reply, "More output: {log}");
    }
}
