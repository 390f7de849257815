//! Proof that a success criterion holds, and whether it still does.

use std::collections::{BTreeMap, BTreeSet};

use super::check::{self, CheckResult};
use super::metrics::{self, Round};
use super::ownership::{Owner, Owners};
use super::{Outcome, Screen, Work, approval, branch, planned};
use crate::base::markdown::inline_code;
use crate::base::output;
use crate::base::text::{clip, one_line};
use crate::model::{Criterion, Edit, Event, Evidence, Fact, Method, Results, State};
use crate::world::error::Result;
use crate::world::tree::Tree;

/// Each criterion with its latest evidence in this iteration.
pub fn criteria(work: &Work) -> Result<Vec<Criterion>> {
    let (plan, events) = (work.plan()?, work.events()?);
    let mut latest = BTreeMap::new();
    for event in events.iter().filter(|event| event.iteration == plan.iteration()) {
        if let Fact::Verified(evidence) = &event.fact {
            latest.insert(&evidence.criterion, (event, evidence));
        }
    }
    // Later work does not make a closed plan's evidence stale.
    let is_compared = !work.is_offline && work.state_or_unknown()? != State::Close;
    let (mut found, mut changed_since) = (Vec::new(), BTreeMap::new());
    for (text, number) in plan.criteria.iter().zip(1..) {
        let mut criterion = Criterion { number, text: text.clone(), ..Criterion::default() };
        if let Some((event, evidence)) = latest.get(text) {
            if is_compared && evidence.method != Method::Waived {
                if !changed_since.contains_key(&evidence.tree) {
                    changed_since.insert(&evidence.tree, changed_between(work, &evidence.tree, &work.tree()?)?);
                }
                criterion.changed = changed_since[&evidence.tree].clone();
            }
            criterion.evidence = Some((*evidence).clone());
            (criterion.time, criterion.quote) = (event.time.clone(), event.quote.clone().unwrap_or_default());
        }
        found.push(criterion);
    }
    Ok(found)
}

pub enum Verification<'a> {
    Run(check::Check),
    Observed { text: &'a str, passed: bool },
    Waiver(&'a str),
}

/// Refuses unless criteria may be verified now.
pub fn admit(work: &Work) -> Result<Vec<Criterion>> {
    if !work.can().changes_project {
        return Err(work.refuse(super::Refusal::Unsupported("criteria")));
    }
    work.require(&[State::Reflect], "verifying")?;
    approval::require(work)?;
    branch::require_own(work)?;
    criteria(work)
}

/// `remark` is put on record with the result.
pub fn verify(work: &mut Work, chosen: &[&Criterion], how: Verification, remark: Option<&str>) -> Result<()> {
    let numbers: BTreeSet<usize> = chosen.iter().map(|criterion| criterion.number).collect();
    let name = subject(numbers.iter().copied());
    let result = match &how {
        Verification::Run(check) => match check::run(work, &name, check)? {
            None => return Ok(()),
            result => result,
        },
        _ => None,
    };
    let tree = result.as_ref().map_or_else(|| work.store_tree(&work.tree()?), |result| Ok(result.run.tree.clone()))?;
    for criterion in chosen {
        record(work, criterion, &how, result.as_ref(), &tree)?;
    }
    write_results(work, false)?;
    work.outcomes.extend(
        result.map(|it| if it.passed { Outcome::CheckPassed { output: it.tail } } else { it.failure_of(None) }),
    );
    remark.map_or(Ok(()), |remark| work.note(&format!("{name}: {remark}")))?;
    let mut all = criteria(work)?;
    let is_complete = all.iter().all(Criterion::is_checked);
    all.retain(|criterion| numbers.contains(&criterion.number));
    work.tell(Outcome::Verified(all));
    work.outcomes.extend(is_complete.then_some(Outcome::Show(Screen::Reflection)));
    Ok(())
}

/// Runs the check that each criterion gives, each command once, until one fails.
pub fn verify_as_planned(
    work: &mut Work,
    chosen: &[&Criterion],
    options: &check::Check,
    remark: Option<&str>,
) -> Result<()> {
    let mut groups: Vec<(&str, Vec<&Criterion>)> = Vec::new();
    for (command, criterion) in chosen.iter().filter_map(|it| Some((planned::in_text(&it.text)?, *it))) {
        match groups.iter_mut().find(|(known, _)| *known == command) {
            Some((_, group)) => group.push(criterion),
            None => groups.push((command, vec![criterion])),
        }
    }
    let checks = groups
        .iter()
        .map(|(command, _)| planned::approved(work, command, options.clone()))
        .collect::<Result<Vec<_>>>()?;
    // The command runs from the top after each check, and goes on from the one that has just ended.
    let has_ended = |(_, group): &(&str, Vec<&Criterion>)| {
        check::resumed_subject(work) == Some(&subject(group.iter().map(|it| it.number)))
    };
    let first = groups.iter().position(has_ended).unwrap_or(0);
    for ((_, group), check) in groups.iter().zip(checks).skip(first) {
        verify(work, group, Verification::Run(check), remark)?;
        work.resumed = None;
        if !work.outcomes.iter().any(|outcome| matches!(outcome, Outcome::CheckPassed { .. })) {
            break;
        }
    }
    let mut all = criteria(work)?;
    all.retain(|criterion| chosen.iter().any(|it| it.number == criterion.number));
    if let Some(Outcome::Verified(shown)) = work.outcomes.iter_mut().find(|it| matches!(it, Outcome::Verified(_))) {
        *shown = all;
    }
    Ok(())
}

fn subject(numbers: impl IntoIterator<Item = usize>) -> String {
    format!("criterion {}", numbers.into_iter().map(|number| number.to_string()).collect::<Vec<_>>().join(","))
}

fn record(
    work: &mut Work,
    criterion: &Criterion,
    how: &Verification,
    result: Option<&CheckResult>,
    tree: &str,
) -> Result<()> {
    let name = subject([criterion.number]);
    let (method, passed, said) = match how {
        Verification::Run(check) => (Method::Run, result.is_some_and(|result| result.passed), check.shown()),
        Verification::Observed { text, passed } => (Method::Observed, *passed, one_line(text)),
        Verification::Waiver(reason) => {
            (Method::Waived, true, one_line(reason) + &failure_before_waiver(work, criterion))
        }
    };
    if let Some(seen) = seen_to_fail(criterion).filter(|_| passed && method != Method::Waived && criterion.has_failed())
    {
        work.note(&format!("{name} passed with no change after it was seen to fail: {seen}"))?;
    }
    let (mut ending, mut log, mut flaky, mut quote) = Default::default();
    match result {
        Some(result) => {
            let own = result.for_subject(work, &name)?;
            own.remember(work, 0)?;
            quote = Some(if passed { output::last_line(&own.tail) } else { output::gist(&own.tail) });
            (ending, log, flaky) = (own.ending, own.log, own.is_repeat && passed);
        }
        None if method == Method::Waived => work.note(&format!("the user waived {name}: {said}"))?,
        None if passed => check::forget_failure(work, &name, "--observed", false)?,
        None => work.project.workspace.no_undo_because.set(Some("a failed check stays on record")),
    }
    let is_substitute = planned::in_text(&criterion.text).is_some_and(|command| match how {
        Verification::Run(check) => planned::differs(work, command, check),
        Verification::Observed { .. } => true,
        Verification::Waiver(_) => false,
    });
    let evidence = Evidence {
        is_substitute,
        criterion: criterion.text.clone(),
        method,
        passed,
        flaky,
        how: said,
        ending,
        tree: tree.into(),
        log,
    };
    work.record_event(Event { quote, ..work.event(None, Fact::Verified(evidence))? })
}

/// What was observed, if that did not meet the criterion.
fn seen_to_fail(criterion: &Criterion) -> Option<&str> {
    let evidence = criterion.evidence.as_ref()?;
    (evidence.method == Method::Observed && !evidence.passed).then_some(&evidence.how)
}

/// Shows the evidence in the plan's files, where they keep a table of it.
pub fn write_results(work: &Work, is_new_iteration: bool) -> Result<()> {
    if !work.can().stores_state {
        return Ok(());
    }
    let criteria = criteria(work)?;
    let round = Round::now(work, &criteria)?;
    let previous = metrics::previous(work, &round);
    let results = Results {
        criteria: &criteria,
        is_new_iteration,
        may_quote: criteria.iter().any(|criterion| criterion.evidence.is_some()) && work.may_quote_output()?,
        drift: metrics::drift(work)?,
        regressions: previous.map(|previous| previous.regressions(&criteria)).unwrap_or_default(),
        convergence: previous.map(|previous| round.table(previous).into()).unwrap_or_default(),
        recommendation: metrics::recommendation(work, &round),
    };
    work.offer(Edit::SetResults(&results)).map(drop)
}

pub fn changed_between(work: &Work, then: &str, now: &Tree) -> Result<BTreeSet<String>> {
    let Some(then) = work.stored_tree(then)? else { return Ok(BTreeSet::from(["the record of the tree".to_string()])) };
    relevant(work, now.differences_from(&work.project, &then)?, &then, now)
}

/// Of these files, the plan's listed and changed ones, and the tracked ones in its scope.
pub fn relevant(work: &Work, mut files: BTreeSet<String>, then: &Tree, now: &Tree) -> Result<BTreeSet<String>> {
    let (listed, scope, owners) = (work.listed()?, work.scope()?, Owners::of(work, None)?);
    let mut ours: BTreeSet<_> =
        work.record.touches.iter().filter(|touch| !touch.by_user).map(|touch| touch.path.as_str()).collect();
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
            || then.dirty.contains_key(file) && owners.of_file(file) == Owner::Step
            || ours.contains(file.as_str())
            || (scope.holds(file) && (is_tracked(file) || !now.in_git));
        is_covered && (is_tracked(file) || !work.is_check_output(file, &listed, now))
    });
    Ok(files)
}

/// The failure that a waiver would hide, as a remark to follow its reason.
fn failure_before_waiver(work: &Work, criterion: &Criterion) -> String {
    let name = subject([criterion.number]);
    match (seen_to_fail(criterion), work.record.failures.iter().find(|failure| failure.subject == name)) {
        (Some(seen), _) => format!(" (after it was seen to fail: {})", clip(seen, 200)),
        (_, Some(failure)) => format!(" (after its check {} failed)", inline_code(&clip(&failure.command, 200))),
        _ => String::new(),
    }
}
