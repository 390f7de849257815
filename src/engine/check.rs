//! Running a check: one from the command line, or one that [`super::planned`] has admitted.

use super::record::Run;
use super::work::Phase;
use super::{NoResult, Outcome, Remark, Work};
use crate::base::output::{gist, readable};
use crate::base::path;
use crate::base::shell::secrets;
use crate::base::text::{clip, digest};
use crate::world::boundary::{Action, Answer, Job, Process};
use crate::world::error::{Result, refused, usage};
use crate::world::tree::Tree;

pub const TIMEOUT_SECONDS: u32 = 600;
pub const BACKGROUND_TIMEOUT_SECONDS: u32 = 7200;
/// Under the two minutes at which hosts end a command.
const BACKGROUND_WAIT_MS: u32 = 90_000;

#[derive(Clone, Default)]
pub struct Check {
    pub words: Vec<String>,
    pub shell_line: Option<String>,
    pub expect_fail: Option<String>,
    pub timeout_seconds: Option<u32>,
    pub background: bool,
    /// It runs in the project's root, and not in the caller's folder.
    pub in_root: bool,
}

pub struct CheckResult {
    pub passed: bool,
    /// How it ended, such as `exit 1`.
    pub ending: String,
    /// The end of its output.
    pub tail: String,
    /// The file that has it, in the plan's local folder.
    pub log: String,
    pub run: Run,
    /// The last failure of the same subject.
    pub failure: Option<Run>,
    /// Whether that was this command, on this tree.
    pub is_repeat: bool,
}

impl Check {
    /// The command as the record shows it. A variable's value may be a secret, so only its name is there.
    pub fn shown(&self) -> String {
        let command = match &self.shell_line {
            Some(line) => secrets::shown_line(line),
            None => secrets::shown_words(&self.words),
        };
        let command = secrets::without_named(&command);
        match &self.expect_fail {
            Some(text) => format!("{command} (must fail with \"{text}\")"),
            None => command,
        }
    }

    fn split(&self) -> (Vec<(String, String)>, &[String]) {
        let setting = |word: &String| secrets::setting(word).map(|(name, value)| (name.into(), value.into()));
        let settings: Vec<_> = self.words.iter().map_while(setting).collect();
        let argv = &self.words[settings.len()..];
        (settings, argv)
    }

    pub fn process(&self, work: &Work) -> Result<Process> {
        let workspace = work.project.workspace;
        let (env, argv) = self.split();
        let argv = match &self.shell_line {
            None if argv.is_empty() => return Err(usage("the check names no program", "Put one after the variables.")),
            None if argv.iter().any(|word| ["&&", "||", "|"].contains(&word.as_str())) => {
                return Err(usage("no shell reads the words after `--`", "Give the whole line as --shell \"<line>\"."));
            }
            None => argv.to_vec(),
            Some(line) => match workspace.env("SHELL")? {
                None if workspace.request.windows && line.contains('|') => {
                    return Err(refused("cmd.exe hides a failure inside a pipe", "Run the check without one."));
                }
                None if workspace.request.windows => {
                    // The shim passes on what follows `/s /c` as it is.
                    vec!["cmd".into(), "/d".into(), "/s".into(), "/c".into(), format!("\"{line}\"")]
                }
                // Other shells cannot be told to fail a whole pipe.
                shell => {
                    let is_able = |shell: &String| ["bash", "zsh", "ksh"].contains(&path::name(shell));
                    let shell =
                        shell.filter(|shell| is_able(shell) && !workspace.request.windows).unwrap_or("bash".into());
                    vec![shell, "-o".into(), "pipefail".into(), "-c".into(), line.clone()]
                }
            },
        };
        let usual = if self.background { BACKGROUND_TIMEOUT_SECONDS } else { TIMEOUT_SECONDS };
        let timeout_ms = self.timeout_seconds.unwrap_or(usual).saturating_mul(1000).min(i32::MAX as u32);
        let cwd = if self.in_root { &work.project.root } else { &workspace.request.cwd };
        Ok(Process { argv, cwd: cwd.clone(), env, input: String::new(), timeout_ms })
    }
}

/// The subject of the check that this run has come back from.
pub fn resumed_subject<'a>(work: &'a Work) -> Option<&'a str> {
    match &work.resumed {
        Some((Phase::Checked { run, .. }, _)) => Some(&run.subject),
        _ => None,
    }
}

/// Runs the check, or collects it. None when there is no result; the reply then says why.
pub fn run(work: &mut Work, subject: &str, check: &Check) -> Result<Option<CheckResult>> {
    let process = check.process(work)?;
    let Some((Phase::Checked { run, terms }, answer)) = work.resumed.clone() else {
        return Err(start(work, subject, check, process)?);
    };
    if terms != work.plan()?.digest_of_terms() {
        return Err(refused("the plan changed while the check ran", "Run the check again."));
    } else if *answer == Answer::Running {
        work.tell(Outcome::CheckRunning);
        return Ok(None);
    }
    work.record.jobs.retain(|job| job.subject != subject);
    let program = process.argv[0].clone();
    let ended = match answer {
        Answer::Checked { code: Some(127), tail, .. } if check.shell_line.is_some() && !tail.is_empty() => {
            Err(NoResult::ShellFoundNoProgram(gist(&readable(tail))))
        }
        Answer::Checked { code, timed_out, tail, saw } => Ok((*code, *timed_out, readable(tail), *saw)),
        Answer::Unreadable(code) if code == "EINTR" => Err(NoResult::Interrupted),
        Answer::Unreadable(code) => Err(NoResult::CannotStart { program, code: code.clone() }),
        _ => Err(NoResult::NoProgram(program)),
    };
    let Ok((code, timed_out, tail, saw)) = ended.map_err(|why| work.tell(Outcome::NoResult(why))) else {
        return Ok(None);
    };
    let changed = changed_meanwhile(work, &run)?;
    if !run.token.is_empty() && !changed.is_empty() {
        work.tell(Outcome::NoResult(NoResult::FilesChanged(changed)));
        return Ok(None);
    }

    let mut ending = match code {
        _ if timed_out => format!("stopped after {} s; --timeout <seconds> allows more", process.timeout_ms / 1000),
        Some(code) => format!("exit {code}"),
        None => "killed by a signal".into(),
    };
    let passed = !timed_out && if check.expect_fail.is_some() { code != Some(0) && saw } else { code == Some(0) };
    if check.expect_fail.is_some() && !passed && !timed_out {
        ending += if code == Some(0) { ", but it should fail" } else { ", without the expected text" };
    }
    let workspace = work.project.workspace;
    // Each run keeps its own output, which its event names.
    let log = format!("{}-{:x}-{}.log", stem(subject), workspace.request.seed, work.events()?.len());
    workspace.overwrite(&work.local(&log), format!("$ {}\n{tail}\n[{ending}]\n", run.command))?;
    CheckResult { passed, ending, tail, log, run, failure: None, is_repeat: false }.for_subject(work, subject).map(Some)
}

/// Notes what the check wrote, and gives the files that bear on its result and have changed since it began.
fn changed_meanwhile(work: &mut Work, run: &Run) -> Result<Vec<String>> {
    let (now, before, listed) = (work.tree()?, work.stored_tree_or_empty(&run.tree)?, work.listed()?);
    let is_work = |file: &String| {
        // In a listed folder, what was there before the check is the step's, and what is new is not.
        listed.spells_out(file)
            || (listed.holds(file) && before.dirty.contains_key(file))
            || work.record.touches.iter().any(|touch| touch.path == *file && !touch.by_user)
    };
    let changed = now.differences_from(&work.project, &before)?;
    let made: Vec<String> =
        changed.iter().filter(|file| now.untracked.contains(*file) && !is_work(file)).cloned().collect();
    let left_out: Vec<String> = made.iter().filter(|file| listed.holds(file)).cloned().collect();
    if !left_out.is_empty() {
        work.tell(Outcome::Remark(Remark::CheckWrote(left_out)));
    }
    work.record.check_made.extend(made);
    Ok(super::evidence::relevant(work, changed, &before, &now)?.into_iter().collect())
}

/// Begins the name of a check's files.
fn stem(subject: &str) -> String {
    // A hundred criteria would make too long a file name.
    let name =
        if subject.len() > 60 { digest(subject.as_bytes()) } else { subject.replace([' ', ',', '/', '\\'], "-") };
    format!("checks/{name}")
}

fn start(work: &mut Work, subject: &str, check: &Check, process: Process) -> Result<crate::world::error::Stop> {
    let workspace = work.project.workspace;
    // A job's result is taken from there, and the output goes there.
    work.project.require_own_local_files()?;
    let tree: Tree = work.tree()?;
    let mut run =
        Run { subject: subject.into(), command: check.shown(), tree: work.store_tree(&tree)?, ..Run::default() };
    let identity =
        digest(format!("{:?}{:?}{}{:?}", process.argv, process.env, process.cwd, check.expect_fail).as_bytes());
    let started =
        work.record.jobs.iter().find(|job| job.subject == subject && job.token.starts_with(&identity)).cloned();
    let wait_ms = if started.is_some() { BACKGROUND_WAIT_MS } else { 0 };
    if let Some(job) = started {
        run = job;
    } else if check.background {
        run.token = format!("{identity}-{:x}", workspace.request.seed);
        work.record.jobs.retain(|job| job.subject != subject);
        work.record.jobs.push(run.clone());
    }
    let dir = work.local(&(stem(subject) + ".job"));
    // Looking refuses a link on the way.
    path::ancestors(&dir).take(4).for_each(|folder| workspace.want(crate::world::workspace::stat(folder)));
    path::ancestors(&dir).take(4).try_for_each(|folder| workspace.kind(folder).map(drop))?;
    let job = (!run.token.is_empty()).then(|| Job { dir, token: path::name(&run.token).into(), wait_ms });
    let action = Action::Check { process, watch: check.expect_fail.clone().unwrap_or_default(), job };
    Ok(work.act(action, Phase::Checked { run, terms: work.plan()?.digest_of_terms() }))
}

impl CheckResult {
    /// The same run, seen as a check of this subject, and set against that subject's last failure.
    pub fn for_subject(&self, work: &Work, subject: &str) -> Result<Self> {
        let failure = work.record.failures.iter().find(|failure| failure.subject == subject).cloned();
        let is_repeat = match failure.as_ref().filter(|failure| failure.command == self.run.command) {
            Some(failure) => {
                let before = work.stored_tree_or_empty(&self.run.tree)?;
                let mut changed = before.differences_from(&work.project, &work.stored_tree_or_empty(&failure.tree)?)?;
                changed.retain(|file| !work.record.check_made.contains(file));
                changed.is_empty()
            }
            None => false,
        };
        let run = Run { subject: subject.into(), ..self.run.clone() };
        Ok(Self {
            passed: self.passed,
            ending: self.ending.clone(),
            tail: self.tail.clone(),
            log: self.log.clone(),
            run,
            failure,
            is_repeat,
        })
    }

    pub fn failure_of(&self, step: Option<&str>) -> Outcome {
        let (ending, output, log) = (self.ending.clone(), self.tail.clone(), self.log.clone());
        Outcome::CheckFailed {
            step: step.map(String::from),
            ending,
            output,
            log,
            is_repeat: self.is_repeat && step.is_some(),
        }
    }

    /// Keeps a failure, so that the next run can be compared with it. Notes a pass that came about oddly.
    pub fn remember(&self, work: &mut Work, lines_added: usize) -> Result<()> {
        if self.passed {
            return forget_failure(work, &self.run.subject, &self.run.command, self.is_repeat);
        }
        work.project.workspace.no_undo_because.set(Some("a failed check stays on record"));
        work.record.failures.retain(|failure| failure.subject != self.run.subject);
        let lines_added = self.failure.as_ref().map_or(lines_added, |first| first.lines_added);
        work.record.failures.push(Run { lines_added, ..self.run.clone() });
        match &self.failure {
            Some(failure) if failure.command != self.run.command => note_swap(work, failure, &self.run.command),
            _ => Ok(()),
        }
    }
}

/// `how` is what has now shown the subject to be right.
pub fn forget_failure(work: &mut Work, subject: &str, how: &str, is_flaky: bool) -> Result<()> {
    let Some(position) = work.record.failures.iter().position(|failure| failure.subject == subject) else {
        return Ok(());
    };
    let failure = work.record.failures.remove(position);
    if is_flaky {
        work.tell(Outcome::Remark(Remark::Flaky));
        work.note(&format!("{subject}: `{how}` is flaky; it failed and then passed with no change"))
    } else if failure.command != how {
        note_swap(work, &failure, how)
    } else {
        Ok(())
    }
}

fn note_swap(work: &Work, failure: &Run, how: &str) -> Result<()> {
    let (old, new) = (clip(&failure.command, 200), clip(how, 200));
    work.note(&format!("{}: the check changed after a failure, from `{old}` to `{new}`", failure.subject))
}
