use super::checks::{self, BACKGROUND, EXPECT_FAIL, OBSERVED, SHELL, TIMEOUT};
use super::prelude::*;
use crate::base::text::some_of;
use crate::engine::step_done::{require_open, require_ready};
use crate::engine::{Extras, baseline, check, completion, failure, step_done, strays};
use crate::model::{Format, Status, Step};

const ALSO: Flag = Flag {
    name: "also",
    value: "<path>",
    help: "The step needed this file, which the plan does not list; say why with -m",
};
const ADOPT: Flag = Flag {
    name: "adopt",
    value: "<path>",
    help: "Commit this file with its changes from before the step, if they are yours or the user agrees",
};
const SUBJECT: Flag =
    Flag { name: "subject", value: "<text>", help: "The commit's subject, in place of the step's text" };
const COMMIT: Flag =
    Flag { name: "commit", value: "", help: "In a light plan, commit what has changed since its last commit" };
const RETRY: Flag = Flag { name: "retry", value: "", help: "Go on past the leash; give the user's words with -m" };
const CONSENT: Flag = Flag { name: "consent", value: "<words>", help: "The user's yes to an IRREVERSIBLE step" };

pub(super) const COMMAND: Command = Command {
    name: "step",
    forms: &[
        "step done [<n>] -- <check…>",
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
        ADOPT,
        SUBJECT,
        COMMIT,
        RETRY,
        CONSENT,
        PLAN,
    ],
    writes: true,
    run,
};

fn run(call: &Call) -> Result<Reply> {
    let (verb, id) = match &call.words[..] {
        [verb] => (verb, None),
        [verb, id] if id.starts_with(|c: char| c.is_ascii_digit() || c.is_ascii_uppercase() && id.len() < 5) => {
            (verb, Some(id.as_str()))
        }
        [] => return Err(call.misuse("say done, start, fail or skip")),
        _ => return Err(call.misuse("a check goes after `--`")),
    };
    let act: fn(&Call, &mut Work, &Step, &str) -> Result<()> = match verb.as_str() {
        "done" => done,
        "start" => start,
        "fail" => fail,
        "skip" => skip,
        "block" => block,
        _ => return Err(call.misuse(&format!("\"{verb}\" is not done, start, fail or skip"))),
    };
    let mut work = call.work()?;
    // The step that was asked for has just been recorded; going on would credit the next one.
    let mut acted_on = None;
    if !work.finished_commit {
        work.require(&[State::Execute], "a step")?;
        let approval = work.view().require_approval(&work)?;
        let pinned = check::resumed_subject(&work).and_then(|subject| subject.strip_prefix("step "));
        let step = choose(&work, pinned.or(id))?;
        act(call, &mut work, &step, &approval)?;
        acted_on = Some(step.id);
    }
    strays::watch(&mut work)?;
    if verb == "start" || work.reply.code == 0 && work.current_step()?.map(|step| step.id) != acted_on {
        crate::knowledge::recall::unasked::for_step(&mut work, verb == "start")?;
    }
    work.conclude()
}

fn choose(work: &Work, id: Option<&str>) -> Result<Step> {
    let steps = work.steps()?;
    match id {
        Some(id) => steps.iter().find(|step| step.id == id).cloned().ok_or_else(|| {
            refused(
                format!("there is no step {id}"),
                format!("The steps are {}.", some_of(steps.iter().map(|step| &step.id))),
            )
        }),
        None => match work.current_step()? {
            Some(step) => Ok(step),
            None if work.is_iterative() => {
                Err(refused("every step is done", format!("Run {}.", work.command("go reflect"))))
            }
            None => Err(refused("no step is ready", crate::engine::next::of(work)?.text(&work.project))),
        },
    }
}

fn reason<'a>(call: &'a Call, what: &str) -> Result<&'a str> {
    call.value(&MESSAGE).ok_or_else(|| call.misuse(&format!("-m must give {what}")))
}

fn done(call: &Call, work: &mut Work, step: &Step, approval: &str) -> Result<()> {
    if work.plan.format == Format::Review {
        return work.model().set_status(work, step, Status::Done, "");
    }
    let (also, adopt) = (call.paths(&ALSO, &work.project)?, call.paths(&ADOPT, &work.project)?);
    let mut extras = Extras { also, adopt, why: String::new(), commit: call.has(&COMMIT) };
    extras.commit |= !extras.is_empty();
    if !extras.is_empty() {
        extras.why = reason(call, "the reason for --also or --adopt")?.into();
    }
    // With --also, -m is taken; otherwise it is the natural way to word the commit.
    let subject = call.value(&SUBJECT).or(call.value(&MESSAGE).filter(|_| extras.is_empty()));
    if step.is_finished() && !extras.is_empty() {
        baseline::require_own_branch(work)?;
        return completion::complete(work, step, completion::Proof::Earlier, &extras, subject);
    }
    step_done::admit(work, step, &extras, call.value(&CONSENT))?;
    let proof = checks::proof(call)?.ok_or_else(|| call.misuse("the step needs a check, or --observed"))?;
    step_done::prove(work, step, proof, &extras, subject, approval)
}

fn start(call: &Call, work: &mut Work, step: &Step, _: &str) -> Result<()> {
    // A light plan also gets out of the leash by turning to another step.
    if call.has(&RETRY) || work.plan.format.is_light() {
        strays::catch(work)?;
    }
    if call.has(&RETRY) {
        work.model().retry(work, step, reason(call, "the user's words")?)?;
    }
    require_ready(work, step)?;
    failure::require_consent(work, step, call.value(&CONSENT))?;
    work.model().set_status(work, step, Status::InProgress, "")
}

fn fail(call: &Call, work: &mut Work, step: &Step, _: &str) -> Result<()> {
    require_ready(work, step)?;
    let why = reason(call, "what went wrong")?;
    say!(work.reply, "Recorded a failure of step {}.", step.id);
    match work.plan.format {
        // There a failure ends the step, and not one try at it.
        Format::Steps => work.model().set_status(work, step, Status::Failed, why),
        _ => work.model().add_failure(work, step, why),
    }
}

fn skip(call: &Call, work: &mut Work, step: &Step, _: &str) -> Result<()> {
    require_open(work, step)?;
    work.view().require_no_brake(work, step)?;
    say!(work.reply, "Skipped step {}.", step.id);
    work.model().set_status(work, step, Status::Skipped, reason(call, "why the step is not needed")?)
}

fn block(call: &Call, work: &mut Work, step: &Step, _: &str) -> Result<()> {
    require_open(work, step)?;
    strays::catch(work)?;
    say!(work.reply, "Step {} is blocked.", step.id);
    work.model().set_status(work, step, Status::Blocked, reason(call, "what it waits for")?)
}
