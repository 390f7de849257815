use super::checks::{self, BACKGROUND, EXPECT_FAIL, OBSERVED, Proof, SHELL, TIMEOUT};
use super::prelude::*;
use crate::model::{Status, Step};
use crate::protocol::{Extras, approval, baseline, check, checkpoint, completion, failure};
use crate::text::some_of;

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
    ],
    about: "Finish a step by running its check, then commit and tick it; or start, fail or skip one",
    flags: &[MESSAGE, SHELL, EXPECT_FAIL, BACKGROUND, TIMEOUT, OBSERVED, ALSO, ADOPT, SUBJECT, RETRY, CONSENT, PLAN],
    writes: true,
    run,
};

fn run(call: &Call) -> Result<Reply> {
    let (verb, id) = match &call.words[..] {
        [verb] => (verb, None),
        [verb, id] if id.starts_with(|c: char| c.is_ascii_digit()) => (verb, Some(id.as_str())),
        [] => return Err(call.misuse("say done, start, fail or skip")),
        _ => return Err(call.misuse("a check goes after `--`")),
    };
    let act: fn(&Call, &mut Work, &Step, &str) -> Result<()> = match verb.as_str() {
        "done" => done,
        "start" => start,
        "fail" => fail,
        "skip" => skip,
        _ => return Err(call.misuse(&format!("\"{verb}\" is not done, start, fail or skip"))),
    };
    let mut work = call.work()?;
    // The step that was asked for has just been recorded; going on would credit the next one.
    if !work.finished_commit {
        work.require(&[State::Execute], "a step")?;
        let approval = approval::require(&work)?;
        let pinned = check::resumed_subject(&work).and_then(|subject| subject.strip_prefix("step "));
        let step = choose(&work, pinned.or(id))?;
        act(call, &mut work, &step, &approval)?;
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
        None => work
            .current_step()?
            .ok_or_else(|| refused("every step is done", format!("Run {}.", work.command("go reflect")))),
    }
}

fn require_open(work: &Work, step: &Step) -> Result<()> {
    if step.is_finished() {
        return Err(refused(format!("step {} is finished already", step.id), format!("See {}.", work.command("next"))));
    }
    Ok(())
}

fn require_ready(work: &Work, step: &Step) -> Result<()> {
    require_open(work, step)?;
    let steps = work.steps()?;
    let awaited = some_of(step.waits_for(&steps).iter().map(|other| &other.id));
    if !awaited.is_empty() {
        return Err(refused(format!("step {} depends on step {awaited}", step.id), "Finish that first."));
    }
    failure::require_no_brake(work)
}

fn reason<'a>(call: &'a Call, what: &str) -> Result<&'a str> {
    call.value(&MESSAGE).ok_or_else(|| call.misuse(&format!("-m must give {what}")))
}

fn done(call: &Call, work: &mut Work, step: &Step, approval: &str) -> Result<()> {
    let (also, adopt) = (call.paths(&ALSO, &work.project)?, call.paths(&ADOPT, &work.project)?);
    let mut extras = Extras { also, adopt, why: String::new() };
    if !extras.is_empty() {
        extras.why = reason(call, "the reason for --also or --adopt")?.into();
    }
    // With --also, -m is taken; otherwise it is the natural way to word the commit.
    let subject = call.value(&SUBJECT).or(call.value(&MESSAGE).filter(|_| extras.is_empty()));
    baseline::require_own_branch(work)?;
    if step.is_finished() && !extras.is_empty() {
        return completion::complete(work, step, completion::Proof::Earlier, &extras, subject);
    }
    require_ready(work, step)?;
    failure::require_consent(work, step, call.value(&CONSENT))?;
    crate::protocol::settings::commits(&work.project)?;
    match checks::proof(call)?.ok_or_else(|| call.misuse("the step needs a check, or --observed"))? {
        Proof::Observed(text) => completion::complete(work, step, completion::Proof::Observed(text), &extras, subject),
        Proof::Run(check) => match check::run(work, &format!("step {}", step.id), &check, approval)? {
            Some(outcome) if outcome.passed => {
                completion::complete(work, step, completion::Proof::Check(&outcome), &extras, subject)
            }
            Some(outcome) => failure::of_check(work, step, &outcome),
            None => Ok(()),
        },
    }
}

fn start(call: &Call, work: &mut Work, step: &Step, _: &str) -> Result<()> {
    if call.has(&RETRY) {
        failure::retry(work, step, reason(call, "the user's words")?)?;
    }
    require_ready(work, step)?;
    failure::require_consent(work, step, call.value(&CONSENT))?;
    baseline::start_step(work)?;
    work.update_steps(|steps| {
        for other in steps.iter_mut().filter(|other| !other.is_finished()) {
            other.status = if other.id == step.id { Status::InProgress } else { Status::Pending };
        }
    })?;
    checkpoint::before_current_step(work)
}

fn fail(call: &Call, work: &mut Work, step: &Step, _: &str) -> Result<()> {
    require_ready(work, step)?;
    say!(work.reply, "Recorded a failure of step {}.", step.id);
    failure::record(work, step, reason(call, "what went wrong")?)
}

fn skip(call: &Call, work: &mut Work, step: &Step, _: &str) -> Result<()> {
    require_open(work, step)?;
    failure::require_no_brake(work)?;
    work.note(&format!("step {} was skipped: {}", step.id, reason(call, "why the step is not needed")?))?;
    say!(work.reply, "Skipped step {}.", step.id);
    work.update_steps(|steps| {
        steps.iter_mut().filter(|other| other.id == step.id).for_each(|step| step.status = Status::Skipped)
    })?;
    checkpoint::before_current_step(work)
}
