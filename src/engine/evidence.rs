//! Proof that a success criterion holds, and whether it still does.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::Work;
use super::check::{self, Outcome};
use super::record::TreeId;
use crate::base::markdown::inline_code;
use crate::base::output;
use crate::base::text::{clip, one_line, some_of};
use crate::formats::iterative::{PLAN, plan};
use crate::world::error::Result;
use crate::world::limits;
use crate::world::tree::Tree;

#[derive(Clone, Copy, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Method {
    Run,
    Observed,
    Waived,
}

#[derive(Clone, Deserialize, Serialize)]
pub struct Evidence {
    /// Its whole text, so that a reworded criterion has none.
    pub criterion: String,
    pub method: Method,
    pub passed: bool,
    pub flaky: bool,
    /// The command, what was observed, or the user's reason.
    pub how: String,
    /// How the check ended.
    pub ending: String,
    /// A line of its output; `checks/` beside the record has the tail.
    pub gist: String,
    pub time: String,
    pub tree: TreeId,
}

pub struct Criterion {
    pub number: usize,
    pub text: String,
    pub evidence: Option<Evidence>,
    /// The files that have changed since.
    pub changed: BTreeSet<String>,
}

impl Criterion {
    pub fn is_met(&self) -> bool {
        self.changed.is_empty() && self.evidence.as_ref().is_some_and(|evidence| evidence.passed)
    }

    pub fn has_failed(&self) -> bool {
        self.changed.is_empty() && self.evidence.as_ref().is_some_and(|evidence| !evidence.passed)
    }

    /// What was observed, if that did not meet it.
    fn seen_to_fail(&self) -> Option<&str> {
        let evidence = self.evidence.as_ref()?;
        (evidence.method == Method::Observed && !evidence.passed).then_some(&evidence.how)
    }

    pub fn result(&self) -> &'static str {
        match &self.evidence {
            None => "PENDING",
            Some(_) if !self.changed.is_empty() => "STALE",
            Some(evidence) if evidence.method == Method::Waived => "WAIVED",
            Some(evidence) if evidence.passed => "PASS",
            Some(_) => "FAIL",
        }
    }

    /// Why it does not count as met.
    pub fn obstacle(&self) -> Option<String> {
        let cause = match self.result() {
            "PENDING" => "has not been checked".into(),
            "STALE" => format!("has stale evidence: {} changed since", some_of(&self.changed)),
            "FAIL" => "failed its check".into(),
            _ => return None,
        };
        Some(format!("criterion {} {cause}", self.number))
    }
}

pub fn criteria(work: &Work) -> Result<Vec<Criterion>> {
    compared(work, !work.detached)
}

/// Without `with_tree`, no evidence counts as stale.
pub fn compared(work: &Work, with_tree: bool) -> Result<Vec<Criterion>> {
    let mut found: Vec<Criterion> = Vec::new();
    let texts = plan::criteria(&*work.plan_file()?);
    limits::require_few(texts.len(), "criteria", || work.shown(PLAN))?;
    let mut on_record = BTreeMap::new();
    on_record.extend(work.record.evidence.iter().map(|evidence| (evidence.criterion.as_str(), evidence)));
    for (text, number) in texts.into_iter().zip(1..) {
        let evidence = on_record.get(text.as_str()).copied().cloned();
        let tree_of = |evidence: &Option<Evidence>| {
            evidence.as_ref().filter(|e| e.method != Method::Waived).map(|e| e.tree.clone())
        };
        let changed = match tree_of(&evidence).filter(|_| with_tree) {
            None => BTreeSet::new(),
            Some(tree) => match found.iter().rfind(|earlier| tree_of(&earlier.evidence).as_ref() == Some(&tree)) {
                Some(earlier) => earlier.changed.clone(),
                None => changed_between(work, &tree, &work.tree()?)?,
            },
        };
        found.push(Criterion { number, text, evidence, changed });
    }
    Ok(found)
}

pub fn changed_between(work: &Work, then: &str, now: &Tree) -> Result<BTreeSet<String>> {
    let Some(then) = work.stored_tree(then)? else { return Ok(BTreeSet::from(["the record of the tree".to_string()])) };
    relevant(work, now.differences_from(&work.project, &then)?, &then, now)
}

/// Of these files, the plan's listed and changed ones, and the tracked ones in its scope.
pub fn relevant(work: &Work, mut files: BTreeSet<String>, then: &Tree, now: &Tree) -> Result<BTreeSet<String>> {
    let (listed, scope) = (work.listed()?, work.scope()?);
    let mut ours = BTreeSet::new();
    ours.extend(work.record.touches.iter().filter(|touch| !touch.by_user).map(|touch| touch.path.as_str()));
    ours.extend(work.record.carried.iter().map(String::as_str));
    // Such a file has been deleted, or added to git.
    let was_untracked = |file: &&String| then.untracked.contains(*file) && !now.untracked.contains(*file);
    let fates = crate::world::tree::digests(&work.project, files.iter().filter(was_untracked).cloned().collect())?;
    let is_tracked = |file: &String| {
        now.in_git
            && !now.untracked.contains(file)
            && fates.get(file).is_none_or(|digest| digest != crate::world::tree::ABSENT)
    };
    files.retain(|file| {
        let is_covered = listed.holds(file)
            || ours.contains(file.as_str())
            || (scope.holds(file) && (is_tracked(file) || !now.in_git));
        is_covered && (is_tracked(file) || !work.is_check_output(file, &listed, now))
    });
    Ok(files)
}

pub enum Source<'a> {
    Check(&'a Outcome),
    Observed { text: &'a str, passed: bool },
    Waiver(&'a str),
}

pub fn subject(numbers: &[usize]) -> String {
    format!("criterion {}", numbers.iter().map(usize::to_string).collect::<Vec<_>>().join(","))
}

pub fn record(work: &mut Work, criteria: &[&Criterion], source: Source) -> Result<()> {
    let tree = match &source {
        Source::Check(outcome) => outcome.run.tree.clone(),
        _ => work.store_tree(&work.tree()?)?,
    };
    let mut replaced = BTreeSet::new();
    replaced.extend(criteria.iter().map(|criterion| criterion.text.as_str()));
    work.record.evidence.retain(|evidence| !replaced.contains(evidence.criterion.as_str()));
    for criterion in criteria {
        let name = subject(&[criterion.number]);
        let (method, passed, how) = match &source {
            Source::Check(outcome) => (Method::Run, outcome.passed, outcome.run.command.clone()),
            Source::Observed { text, passed } => (Method::Observed, *passed, one_line(text)),
            Source::Waiver(reason) => {
                (Method::Waived, true, one_line(reason) + &failure_before_waiver(work, criterion))
            }
        };
        if let Some(seen) =
            criterion.seen_to_fail().filter(|_| passed && method != Method::Waived && criterion.has_failed())
        {
            work.note(&format!("{name} passed with no change after it was seen to fail: {seen}"))?;
        }
        let (mut ending, mut gist, mut flaky) = Default::default();
        match &source {
            Source::Check(outcome) => {
                let own = outcome.for_subject(work, &name)?;
                own.remember(work, 0)?;
                (ending, flaky) = (outcome.ending.clone(), own.is_repeat && passed);
                gist = if passed { output::last_line(&outcome.tail) } else { output::gist(&outcome.tail) };
            }
            Source::Observed { passed: true, .. } => check::forget_failure(work, &name, "--observed", false)?,
            Source::Observed { .. } => work.project.workspace.final_because.set(Some("a failed check stays on record")),
            Source::Waiver(_) => work.note(&format!("the user waived {name}: {how}"))?,
        }
        let time = work.project.workspace.now().timestamp();
        let (criterion, tree) = (criterion.text.clone(), tree.clone());
        work.record.evidence.push(Evidence { criterion, method, passed, flaky, how, ending, gist, time, tree });
    }
    super::verification_file::refresh(work, false)
}

/// The failure that a waiver would hide, as a remark to follow its reason.
fn failure_before_waiver(work: &Work, criterion: &Criterion) -> String {
    let name = subject(&[criterion.number]);
    match (criterion.seen_to_fail(), work.record.failures.iter().find(|failure| failure.subject == name)) {
        (Some(seen), _) => format!(" (after it was seen to fail: {})", clip(seen, 200)),
        (_, Some(failure)) => format!(" (after its check {} failed)", inline_code(&clip(&failure.command, 200))),
        _ => String::new(),
    }
}
