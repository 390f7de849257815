//! The loop over a plan's steps: an agent works, and `step done` judges.

use serde::{Deserialize, Serialize};

use super::agent::{Ending, Line};
use super::guard::{Conduct, Guard};
use super::{Runner, Stage, pause, prompt};
use crate::app::render;
use crate::app::reply::{Reply, say};
use crate::base::text::{clip, shell_word};
use crate::engine::completion::Extras;
use crate::engine::record::{self, RUN_MEMO, TreeId};
use crate::engine::steps::{self, Trial};
use crate::engine::terms::{Task, Terms};
use crate::engine::{Outcome, Refusal, Screen, Work, approval, forbidden_edits, leash, moves};
use crate::model::{self, Approval, State, Status, Step};
use crate::world::boundary::Answer;
use crate::world::error::{Result, Stop, refused, usage};
use crate::world::limits::DEPTH;

/// What a later run needs, if this one is cut short.
#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Memo {
    pub attempt: Option<Attempt>,
    /// A step's id, and how its last try failed.
    failure: Option<(String, String)>,
}

#[derive(Clone, Deserialize, Serialize)]
pub struct Attempt {
    pub step: String,
    title: String,
    /// The project before the agent began.
    tree: TreeId,
    /// Until the agent's dealings with the plan have been judged.
    guard: Option<Guard>,
    /// What the agent said last, once it has finished. Only the check is left then.
    word: Option<String>,
}

impl<'w> Runner<'_, 'w> {
    pub(super) fn next_step(&mut self, root: Work<'w>) -> Result<Reply> {
        self.descend(root)?;

        self.run.stage = Stage::Recording;
        let mut work = self.open()?;
        self.run.memo = record::load(self.project.workspace, &work.local(RUN_MEMO))?.unwrap_or_default();
        if let Some(attempt) = self.run.memo.attempt.clone().filter(|attempt| attempt.guard.is_some()) {
            self.tell("note", &attempt.step, &format!("The last run ended in the middle of step {}.", attempt.step));
            self.enforce(&work)?;
            return self.go_round(work);
        }

        let state = work.require(&[State::Execute, State::Reflect], "a run")?;
        approval::require(&work)?;
        let steps = work.steps()?;
        if !steps.is_empty() && steps.iter().all(Step::is_finished) {
            return self.finish(work, state);
        }
        let Some(step) = work.current_step()?.filter(|_| state != State::Reflect) else {
            return Err(work.refuse(Refusal::NoStepReady));
        };
        let terms = Terms::of(&work)?;
        for task in terms.steps.iter().filter(|task| !task.is_finished()) {
            self.check_of(&work, task)?;
        }
        steps::admit(&mut work, &step, &self.extras(), None)?;
        if self.run.steps_done >= self.options.most_steps {
            return Err(refused(format!("it has done its {} step(s) (--max-steps)", self.options.most_steps), ""));
        }

        let earlier =
            self.run.memo.attempt.take().filter(|earlier| earlier.step == step.id && earlier.title == step.title);
        let failure = self.run.memo.failure.clone().filter(|(id, _)| *id == step.id).map(|(_, text)| text);
        let is_fresh = earlier.is_none() && failure.is_none();
        if step.status == Status::Pending || is_fresh && self.run.agents_started == 0 {
            steps::begin(&mut work, &step)?;
        }
        let mut attempt = match earlier {
            Some(earlier) => earlier,
            None => {
                let tree = work.store_tree(&work.tree()?)?;
                Attempt { step: step.id.clone(), title: step.title.clone(), tree, guard: None, word: None }
            }
        };
        if is_fresh && steps::sub_plan(&work, &step)?.is_some() {
            attempt.word = Some("its sub-plan is finished".into());
        } else if attempt.word.is_some() && !has_changed(&work, &attempt.tree)? {
            attempt.word = None;
        }
        let again = if failure.is_some() { ", again" } else { "" };
        if attempt.word.is_some() {
            self.run.memo.attempt = Some(attempt);
            return self.record(work, &step);
        }

        self.tell("step", &step.id, &format!("Step {} of {}{again}: {}", step.id, steps.len(), clip(&step.title, 200)));
        let terms = Terms::of(&work)?;
        let task = terms.task(&step.id).expect("the terms have each step");
        let check = self.check_of(&work, task)?.map(|line| line.within(0).shown());
        let prompt = prompt::for_step(&work, task, check.as_deref(), failure.as_deref())?;
        attempt.guard = Some(Guard::of(&work, terms)?);
        self.run.memo.attempt = Some(attempt);
        self.run.stage = Stage::Working;
        let launch = self.launch(&work, &self.options.agent, "step", &step.id, prompt)?;
        self.save(work)?;
        Err(launch)
    }

    /// Makes the innermost unfinished sub-plan the target.
    fn descend(&mut self, mut work: Work<'w>) -> Result<()> {
        for _ in 0..DEPTH {
            let Some(step) = work.current_step()? else { return Ok(()) };
            let Some(sub_plan) = steps::open_sub_plan(&work, &step)? else { return Ok(()) };
            work.require(&[], "a run")?;
            approval::require(&work)?;
            steps::require_consent(&work, &step, None)?;
            self.run.target = Some(sub_plan.address());
            work = self.read()?;
        }
        Err(refused(format!("the sub-plans are over {DEPTH} deep, or go round in a circle"), "Mend their links."))
    }

    /// None where the agent's word is taken.
    fn check_of(&self, work: &Work, task: &Task) -> Result<Option<Line>> {
        if let Some(text) = task.check().filter(|_| self.options.plan_checks) {
            if approval::standing(work)? != Approval::Holds || !work.record.approved_checks.contains(text) {
                let approve = format!(
                    "`{}`",
                    work.project.command(&format!("approve --plan {}", shell_word(&work.location.name)))
                );
                return Err(refused(
                    "--plan-checks runs commands only from an approved plan, and only if it was approved on this machine",
                    format!("Read them, then run {approve}."),
                ));
            }
            return Line::parse(self.project.workspace, text, self.options.shell).map(Some);
        }
        if self.options.check.is_none() && !self.options.trust_agent {
            let hint = "Give --check \"<command>\"; or --plan-checks, for a step that has Check: `<command>`; or --trust-agent.";
            return Err(usage(format!("step {} has no check to run", task.id), hint));
        }
        Ok(self.options.check.clone())
    }

    fn extras(&self) -> Extras {
        Extras { commit: self.options.commit, ..Extras::default() }
    }

    /// Judges what the agent did to the plan, once.
    fn enforce(&mut self, work: &Work) -> Result<Conduct> {
        let attempt = self.run.memo.attempt.as_mut().expect("an agent was started");
        let (step, guard) = (attempt.step.clone(), attempt.guard.take().expect("it has not been judged"));
        let mut said = Vec::new();
        let conduct = guard.enforce(work, &step, &mut said)?;
        said.iter().for_each(|text| self.tell("note", &step, &format!("  {text}")));
        if let Conduct::Proposed = conduct {
            self.tell("note", &step, "  The agent has changed the plan for the steps to come.");
            work.note(&format!("step {step}: its agent changed the plan for the steps to come"))?;
        }
        Ok(conduct)
    }

    pub(super) fn judge_work(&mut self, answer: &Answer) -> Result<Reply> {
        let mut work = self.read()?;
        let attempt = self.run.memo.attempt.clone().expect("an agent was started");
        let conduct = self.enforce(&work)?;
        if let Conduct::Overtaken(command) = conduct {
            self.save(work)?;
            return self.stop(&format!("`{command}` changed the plan while the agent worked"), "See `status`.");
        }
        let has_worked = has_changed(&work, &attempt.tree)?;
        let (how, output) = match (self.ending(&self.options.agent, answer, has_worked), conduct) {
            (Ending::Halted { why, hint }, _) => {
                self.save(work)?;
                return self.stop(&why, hint);
            }
            (_, Conduct::Rewrote(what)) => (format!("the agent {what}"), String::new()),
            (Ending::Failed { how, output }, _) => (how, output),
            (Ending::Finished(_), Conduct::Proposed) if !has_worked && approval::standing(&work)?.is_lacking() => {
                return self.go_round(work);
            }
            (Ending::Finished(word), _) if !has_worked => ("the agent changed nothing".into(), format!("| {word}\n")),
            (Ending::Finished(word), _) => {
                self.run.memo.attempt = Some(Attempt { guard: None, word: Some(word), ..attempt });
                return self.go_round(work);
            }
        };
        let step = step_of(&work, &attempt.step)?;
        let mut reply = Reply::of(&format!("Step {} failed: {how}.\n{output}", step.id));
        leash::add_failure(&mut work, &step, &how, None)?;
        render::add_outcomes(&mut work, &mut reply)?;
        self.after_failure(work, &step, reply.text)
    }

    pub(super) fn go_on_recording(&mut self, answer: &Answer) -> Result<Reply> {
        if matches!(answer, Answer::Checked { timed_out: true, .. }) && self.run.is_last_chance {
            return Err(refused(self.out_of_time(), ""));
        }
        let mut work = self.open()?;
        let Some(id) = self.run.memo.attempt.as_ref().map(|attempt| attempt.step.clone()) else {
            return self.after_recording(work, None);
        };
        let step = step_of(&work, &id)?;
        if work.finished_commit {
            return self.after_recording(work, Some(&step));
        }
        approval::require(&work)?;
        steps::admit(&mut work, &step, &self.extras(), None)?;
        self.record(work, &step)
    }

    fn record(&mut self, mut work: Work<'w>, step: &Step) -> Result<Reply> {
        let terms = Terms::of(&work)?;
        let line = self.check_of(&work, terms.task(&step.id).expect("the terms have each step"))?;
        let word = self.run.memo.attempt.as_ref().and_then(|attempt| attempt.word.as_deref());
        let word = format!("the agent's word, with no check (\"{}\")", word.unwrap_or_default());
        let proof = match line {
            None => Trial::Observed(&word),
            Some(line) if work.is_resumed() => Trial::Run(line.within(self.options.try_seconds)),
            Some(line) => {
                let check = line.within(self.allowance()?);
                self.tell("check", &step.id, &format!("  Checking step {}: {}", step.id, clip(&check.shown(), 200)));
                Trial::Run(check)
            }
        };
        steps::prove(&mut work, step, proof, &self.extras(), None)?;
        self.after_recording(work, Some(step))
    }

    fn after_recording(&mut self, mut work: Work<'w>, step: Option<&Step>) -> Result<Reply> {
        let done = work.outcomes.iter().find_map(|outcome| match outcome {
            Outcome::Completed(completion, _) => Some(completion.step.clone()),
            _ => None,
        });
        let has_failed = work.outcomes.iter().any(|outcome| matches!(outcome, Outcome::CheckFailed { .. }));
        let reply = render::outcomes(&mut work)?;
        match (done, step) {
            (Some(id), _) => {
                self.tell("done", &id, &reply.text.replace("[PC-EXECUTE-STEP] ", ""));
                self.run.steps_done += 1;
                self.run.memo = Memo::default();
                self.go_round(work)
            }
            (None, Some(step)) if has_failed => self.after_failure(work, step, reply.text),
            // The check or the commit gave no result. The memo stays, so the agent's work is not done again.
            _ => {
                work.save()?;
                self.stop(reply.stderr.trim_start_matches("ERROR: ").trim_end().trim_end_matches('.'), "")
            }
        }
    }

    fn after_failure(&mut self, mut work: Work<'w>, step: &Step, text: String) -> Result<Reply> {
        self.tell("failed", &step.id, &text);
        self.run.memo = Memo { attempt: None, failure: Some((step.id.clone(), text)) };
        if leash::brake(&work, Some(step))?.is_some() {
            steps::mark_failed(&work, step, "two fixes have failed")?;
            forbidden_edits::watch(&mut work)?;
            let retry =
                format!("step start {} --plan {} --retry -m \"<why>\"", step.id, shell_word(&work.location.name));
            let hint = format!("To allow more, run {}.", format_args!("`{}`", work.project.command(&retry)));
            self.save(work)?;
            return self.stop(&format!("the leash holds: two fixes of step {} have failed", step.id), &hint);
        }
        if step.irreversible {
            self.save(work)?;
            return self.stop(
                &format!("step {} is IRREVERSIBLE, and failed", step.id),
                "See what it did before it runs again.",
            );
        }
        self.go_round(work)
    }

    fn finish(&mut self, mut work: Work<'w>, state: State) -> Result<Reply> {
        let mut reply = Reply::default();
        if state == State::Execute {
            moves::to_reflect(&mut work, None)?;
        } else {
            say!(reply, "{} is in REFLECT: {}.", work.location.name, model::tally(&work.plan()?.steps));
            work.tell(Outcome::Show(Screen::Reflection));
        }
        forbidden_edits::watch(&mut work)?;
        self.end("finished", render::conclude(work, reply)?, "Every step is finished.")
    }

    fn save(&self, mut work: Work) -> Result<()> {
        let (workspace, file, memo) = (self.project.workspace, work.local(RUN_MEMO), &self.run.memo);
        match memo.attempt.is_some() || memo.failure.is_some() {
            true => workspace.write(&file, record::to_json(memo))?,
            false => workspace.remove(&file)?,
        }
        work.save()
    }

    fn go_round(&mut self, work: Work) -> Result<Reply> {
        self.save(work)?;
        self.run.stage = Stage::Choosing;
        Err(pause())
    }
}

fn step_of(work: &Work, id: &str) -> Result<Step> {
    let gone = || -> Stop { refused(format!("step {id} is no longer in the plan"), "See `status`.") };
    work.steps()?.into_iter().find(|step| step.id == id).ok_or_else(gone)
}

/// What a check writes is no work, even when the agent ran it.
fn has_changed(work: &Work, since: &str) -> Result<bool> {
    let changed = work.tree()?.differences_from(&work.project, &work.stored_tree_or_empty(since)?)?;
    Ok(changed.iter().any(|file| !work.record.check_made.contains(file)))
}
