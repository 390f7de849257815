use super::checks::{self, BACKGROUND, EXPECT_FAIL, OBSERVED, SHELL, TIMEOUT};
use super::prelude::*;
use crate::engine::completion::Extras;
use crate::engine::{forbidden_edits, planned, steps};
use crate::knowledge::recall::unasked;
use crate::model::{Step, Turn};

const ALSO: Flag = Flag {
    name: "also",
    value: "<path>",
    help: "The step needed this file, which the plan does not list; say why with -m",
};
const LEAVE: Flag = Flag { name: "leave", value: "<path>", help: "This changed file or folder is not the step's work" };
const ADOPT: Flag = Flag {
    name: "adopt",
    value: "<path>",
    help: "Commit this file with its changes from before the step, if they are yours or the user agrees",
};
const SUBJECT: Flag =
    Flag { name: "subject", value: "<text>", help: "The commit's subject, in place of the step's text" };
const COMMIT: Flag = Flag {
    name: "commit",
    value: "",
    help: "Where steps are not committed by themselves: commit the work since the last commit",
};
const RETRY: Flag =
    Flag { name: "retry", value: "", help: "With start: go on past the leash; give the user's words with -m" };
const CONSENT: Flag = Flag { name: "consent", value: "<words>", help: "The user's yes to an IRREVERSIBLE step" };

pub(super) const COMMAND: Command = Command {
    name: "step",
    forms: &[
        "step done [<n>] [-- <check…>]",
        "step done [<n>] --observed \"<text>\"",
        "step start [<n>]",
        "step fail [<n>] -m \"<why>\"",
        "step skip [<n>] -m \"<why>\"",
        "step block [<n>] -m \"<why>\"",
    ],
    about: "Finish a step by running its check, then commit and tick it; or start, fail or skip one",
    flags: &[
        MESSAGE,
        SHELL,
        EXPECT_FAIL,
        BACKGROUND,
        TIMEOUT,
        OBSERVED,
        ALSO,
        LEAVE,
        ADOPT,
        SUBJECT,
        COMMIT,
        RETRY,
        CONSENT,
        PLAN,
    ],
    effect: Effect::Advances,
    has_verbs: true,
    takes_check: true,
    run,
    ..Command::READER
};

fn run(call: &Call) -> Result<Reply> {
    let (verb, id) = match &call.words[..] {
        [verb] => (verb.as_str(), None),
        [verb, id] if id.starts_with(|c: char| c.is_ascii_digit() || c.is_ascii_uppercase() && id.len() < 5) => {
            (verb.as_str(), Some(id.as_str()))
        }
        [] => return Err(call.misuse("say done, start, fail or skip")),
        _ => return Err(call.misuse("a check goes after `--`")),
    };
    let act: fn(&Call, &mut Work, &Step) -> Result<()> = match verb {
        "done" => done,
        "start" => |call, work, step| {
            let retry = call.has(&RETRY).then(|| reason(call, "the user's words")).transpose()?;
            steps::start(work, step, retry, call.value(&CONSENT))
        },
        "fail" => |call, work, step| steps::fail(work, step, reason(call, "what went wrong")?),
        "skip" => |call, work, step| steps::skip(work, step, reason(call, "why the step is not needed")?),
        "block" => |call, work, step| steps::block(work, step, reason(call, "what it waits for")?),
        _ => return Err(call.misuse(&format!("\"{verb}\" is not done, start, fail or skip"))),
    };
    let (mut work, mut acted_on) = (call.work()?, None);
    // The step that was asked for has just been recorded; going on would credit the next one.
    if !work.finished_commit {
        let step = steps::choose(&work, id)?;
        act(call, &mut work, &step)?;
        acted_on = Some(step.id);
    }
    forbidden_edits::watch(&mut work)?;
    let mut reply = render::outcomes(&mut work)?;
    reply.code |= code_of_turn(&work)?;
    if verb == "start" || reply.code == 0 && work.current_step()?.map(|step| step.id) != acted_on {
        reply.text += &recalled(&work, verb == "start")?;
    }
    render::conclude(work, reply)
}

/// What earlier plans know of the current step's files. See [`unasked::for_step`].
pub fn recalled(work: &Work, or_all: bool) -> Result<String> {
    work.current_step()?
        .map_or(Ok(String::new()), |step| unasked::for_step(&work.location, &step, &work.listed()?, or_all))
}

/// A turn that ends with no clear verdict is a failure.
pub(super) fn code_of_turn(work: &Work) -> Result<u8> {
    Ok(u8::from(matches!(work.format().turn(&work.location)?, Some(Turn::NoVerdict(_)))))
}

fn reason<'a>(call: &'a Call, what: &str) -> Result<&'a str> {
    call.value(&MESSAGE).ok_or_else(|| call.misuse(&format!("-m must give {what}")))
}

fn done(call: &Call, work: &mut Work, step: &Step) -> Result<()> {
    if !work.can().changes_project {
        return steps::end_turn(work, step);
    }
    let (also, adopt) = (call.paths(&ALSO, &work.project)?, call.paths(&ADOPT, &work.project)?);
    let mut extras = Extras {
        also,
        adopt,
        leave: call.paths(&LEAVE, &work.project)?,
        why: String::new(),
        commit: call.has(&COMMIT),
    };
    if !extras.is_empty() {
        (extras.why, extras.commit) = (reason(call, "the reason for --also or --adopt")?.into(), true);
    }
    // With --also, -m is taken; otherwise it is the natural way to word the commit.
    let subject = call.value(&SUBJECT).or(call.value(&MESSAGE).filter(|_| extras.is_empty()));
    if step.is_finished() && !extras.is_empty() {
        return steps::add_files(work, step, &extras, subject);
    }
    steps::admit(work, step, &extras, call.value(&CONSENT))?;
    let trial = match (checks::trial(call)?, planned::of_step(work, step)?) {
        (Some(steps::Trial::Observed(text)), _) if call.words.len() == 1 => {
            steps::require_no_repeat(work, step, text)?;
            steps::Trial::Observed(text)
        }
        (Some(trial), _) => trial,
        (None, Some(text)) => steps::Trial::Run(planned::approved(work, &text, checks::options(call)?)?),
        (None, None) => return Err(call.misuse("the step needs a check, or --observed")),
    };
    steps::prove(work, step, trial, &extras, subject)
}
