//! Unattended runs. The loop goes round the driver: each turn ends in an action, and `resume` carries the run.

mod agent;
mod draft;
mod execution;
mod guard;

mod prompt;
mod rounds;

pub use agent::{Line, refuse_to_agent};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::app::open;
use crate::app::reply::Reply;
use crate::base::path;
use crate::base::text::shell_word;
use crate::engine::Work;
use crate::formats::{Address, Location};
use crate::world::boundary::{Action, Answer};
use crate::world::error::{Result, Stop, refused};
use crate::world::project::Project;

pub const MOST_STEPS: u32 = 20;
pub const TRY_SECONDS: u32 = 1800;
pub const RUN_SECONDS: u32 = 4 * 3600;
/// In `plans/.local/`: the lease, the last run's events, and what each agent was told and said.
const HOME: &str = "run";
const ACTOR: &str = crate::engine::RUNNER;
const EVENTS: &str = "events.jsonl";

pub struct Options {
    /// In a review, the planner.
    pub agent: Line,
    pub reviewer: Line,
    pub check: Option<Line>,
    pub shell: bool,
    pub plan_checks: bool,
    pub trust_agent: bool,
    pub commit: bool,
    pub most_steps: u32,
    pub try_seconds: u32,
    pub run_seconds: u32,
    /// The arguments that continue the run, but for the plan.
    pub again: String,
}

/// All that one turn hands to the next. It is not on disk, where an agent could change it.
#[derive(Default, Deserialize, Serialize)]
struct Run {
    /// The plan that was asked for, and the one being worked on, which may be a sub-plan.
    root: Option<Address>,
    target: Option<Address>,
    stage: Stage,
    deadline: i64,
    /// Whether the run's limit, and not the step's, applies to the process that is out.
    is_last_chance: bool,
    steps_done: u32,
    agents_started: u32,
    events: u32,
    memo: execution::Memo,
}

#[derive(Clone, Default, Deserialize, Serialize)]
enum Stage {
    #[default]
    Starting,
    Choosing,
    Working,
    /// `step done` is under way.
    Recording,
    Drafting(draft::Sitting),
    Reviewing(rounds::Sitting),
}

/// Rides in the same object as what [`Work`] resumes from.
#[derive(Deserialize)]
struct Carried {
    run: Run,
}

struct Runner<'a, 'w> {
    project: Project<'w>,
    options: &'a Options,
    run: Run,
    /// What this turn has to tell.
    events: Vec<Value>,
}

/// How a run finds or makes its plan. It also says whether the plan is new, and so still to be drafted.
pub type Begin<'a, 'w> = &'a dyn Fn(&Project<'w>) -> Result<(Location<'w>, bool)>;

pub fn run<'w>(project: Project<'w>, options: &Options, begin: Begin<'_, 'w>) -> Result<Reply> {
    let workspace = project.workspace;
    workspace.no_undo_because.set(Some("a run's steps stay on record; `rollback` takes work back"));
    let resumed = workspace.request.resumed.as_ref();
    let carried = resumed.map(|(text, _)| serde_json::from_slice::<Carried>(text.as_bytes()).expect("our own text"));
    let deadline = workspace.request.unix_seconds + i64::from(options.run_seconds);
    let run = carried.map_or(Run { deadline, ..Run::default() }, |carried| carried.run);
    let mut runner = Runner { project, options, run, events: Vec::new() };
    let outcome = match resumed.map(|(_, answer)| answer) {
        Some(Answer::Running) => {
            return Err(refused("another run is at work in this project", "Wait for it, or end it with Ctrl-C."));
        }
        Some(answer) => runner.take_turn(answer, begin),
        None if workspace.dry_run.get() => runner.start(begin),
        // Bad input is refused first, and nothing is written until the lease is held.
        None => {
            begin(&runner.project)?;
            workspace.discard();
            Err(pause())
        }
    };
    match outcome {
        Err(Stop::Act(act)) => Err(runner.hand_over(act.0, &act.1)?),
        Err(Stop::Fail(error)) if runner.run.events > 0 => {
            workspace.discard();
            runner.events.clear();
            runner.stop(&error.message, &error.hint)
        }
        other => other,
    }
}

/// The file that holds the events of the project's latest run, one JSON object a line.
pub fn events_file(project: &Project) -> String {
    project.local(&path::join(HOME, EVENTS))
}

/// Ends a turn with no process, so that what it recorded lands whatever the next one meets.
fn pause() -> Stop {
    Stop::Act(Box::new((Action::Run { processes: Vec::new() }, String::new())))
}

impl<'w> Runner<'_, 'w> {
    fn take_turn(&mut self, answer: &Answer, begin: Begin<'_, 'w>) -> Result<Reply> {
        match self.run.stage.clone() {
            Stage::Starting => self.start(begin),
            Stage::Choosing => self.choose(),
            Stage::Working => self.judge_work(answer),
            Stage::Recording => self.go_on_recording(answer),
            Stage::Drafting(sitting) => self.judge_draft(sitting, answer),
            Stage::Reviewing(sitting) => self.judge_turn(&sitting, answer),
        }
    }

    fn start(&mut self, begin: Begin<'_, 'w>) -> Result<Reply> {
        self.project.require_own_local_files()?;
        let (plan, is_new) = begin(&self.project)?;
        self.run.root = Some(plan.address());
        self.run.target = self.run.root.clone();
        if is_new {
            draft::mark(&mut open::read(plan)?)?;
            // What `new` wrote, such as .gitignore, is on disk before the project is noted.
            self.run.stage = Stage::Choosing;
            return Err(pause());
        }
        self.choose()
    }

    fn choose(&mut self) -> Result<Reply> {
        self.run.target = self.run.root.clone();
        let work = self.read()?;
        match work.can().changes_project {
            false => self.next_turn(work),
            _ if draft::is_wanted(&work)? => self.draft(work, 0, ""),
            _ => self.next_step(work),
        }
    }

    fn plan(&self) -> Location<'w> {
        self.run.target.as_ref().expect("the run has started").in_project(&self.project)
    }

    fn name_of(&self, plan: &Option<Address>) -> Option<String> {
        plan.as_ref().map(|plan| plan.in_project(&self.project).name)
    }

    /// Opens the plan, which may finish a commit that a kill interrupted.
    fn open(&self) -> Result<Work<'w>> {
        open::for_acting(&self.project, ACTOR, || Ok(self.plan()))
    }

    fn read(&self) -> Result<Work<'w>> {
        let mut work = open::read(self.plan())?;
        work.actor = ACTOR;
        Ok(work)
    }

    fn local(&self, name: &str) -> String {
        self.project.local(&path::join(HOME, name))
    }

    /// The time that the next process may take. Refuses when the run has none left.
    fn allowance(&mut self) -> Result<u32> {
        let left = u32::try_from(self.run.deadline - self.project.workspace.request.unix_seconds).unwrap_or(0);
        if left == 0 {
            return Err(refused(self.out_of_time(), ""));
        }
        self.run.is_last_chance = left < self.options.try_seconds;
        Ok(left.min(self.options.try_seconds))
    }

    fn out_of_time(&self) -> String {
        format!("the run has used its {} s (--run-timeout), which costs no attempt", self.options.run_seconds)
    }

    /// `subject` is a step's id, or a round's.
    fn tell(&mut self, event: &str, subject: &str, text: &str) {
        let plan = self.name_of(&self.run.target);
        let time = self.project.workspace.now().timestamp();
        let step = Some(subject).filter(|id| !id.is_empty());
        self.events
            .push(json!({ "event": event, "time": time, "plan": plan, "step": step, "message": text.trim_end() }));
    }

    /// Adds this turn's events to the file that the viewer follows.
    fn keep_events(&mut self) -> Result<()> {
        if self.events.is_empty() {
            return Ok(());
        }
        let (workspace, file) = (self.project.workspace, events_file(&self.project));
        let earlier = workspace.bytes(&file)?.filter(|_| self.run.events > 0).unwrap_or_default();
        let lines: String = self.events.iter().map(|event| format!("{event}\n")).collect();
        self.run.events += self.events.len() as u32;
        self.project.hide_local_files()?;
        workspace.write(&file, [&earlier, lines.as_bytes()].concat())
    }

    fn progress(&self) -> String {
        let line = |event: &Value| match self.project.workspace.json.get() {
            true => format!("{event}\n"),
            false => format!("{}\n", event["message"].as_str().unwrap_or_default()),
        };
        crate::app::reply::printable(self.events.iter().map(line).collect())
    }

    /// `resume` is that of the command whose action this is, if it has one.
    fn hand_over(mut self, mut action: Action, resume: &str) -> Result<Stop> {
        self.keep_events()?;
        if let (Action::Check { process, .. }, Some(attempt)) = (&mut action, &self.run.memo.attempt) {
            process.env.push((agent::STEP.into(), attempt.step.clone()));
        }
        let lease = self.project.local(HOME);
        // Looking refuses a link that leaves the project.
        self.project.workspace.kind(&self.project.shared(crate::formats::shared::LOCAL_DIR))?;
        self.project.workspace.kind(&lease)?;

        let plain = !self.project.workspace.json.get();
        let turn = Action::Turn { lease, progress: self.progress(), plain, action: Box::new(action) };
        let mut resume: Value = serde_json::from_slice(resume.as_bytes()).unwrap_or_default();
        resume["run"] = serde_json::from_slice(&crate::engine::record::to_json(&self.run)).expect("plain data");
        Ok(Stop::Act(Box::new((turn, resume.to_string()))))
    }

    /// The command that continues the run.
    fn again(&self) -> String {
        let plan = self.name_of(&self.run.root).map(|name| format!(" --plan {}", shell_word(&name)));
        self.project.command(&format!("{}{}", self.options.again, plan.unwrap_or_default()))
    }

    /// Ends the run short of its goal, and keeps what this turn has recorded.
    fn stop(&mut self, why: &str, hint: &str) -> Result<Reply> {
        let gap = if why.contains('\n') { "\n" } else { ". " };
        let text =
            format!("{}\nTo continue:\n  {}", format!("the run stopped: {why}{gap}{hint}").trim_end(), self.again());
        let mut reply = self.end("stopped", Reply::default(), &text)?;
        reply.fail(&text);
        reply.data["continue"] = self.again().into();
        Ok(reply)
    }

    /// The reply is the last event, and the others of this turn go before it.
    fn end(&mut self, event: &str, mut reply: Reply, summary: &str) -> Result<Reply> {
        reply.before = self.progress();
        self.tell(event, "", summary);
        self.keep_events()?;
        reply.data["event"] = event.into();
        reply.data["plan"] = self.name_of(&self.run.root).into();
        reply.data["stepsDone"] = self.run.steps_done.into();
        Ok(reply)
    }
}
