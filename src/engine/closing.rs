//! The verified close.

use super::evidence::{self, Method};
use super::{Work, approval, baseline, entries, quoting, summary, verification_file};
use crate::app::reply::say;
use crate::base::path;
use crate::base::text::{Loose, clip, some_of};
use crate::engine::{lifecycle, tidy};
use crate::formats::iterative::verification::VERDICT_LABELS;
use crate::formats::iterative::{DECISIONS, FINDINGS_DIR, VERIFICATION, verification};
use crate::knowledge::memory::compress_changelog::ARCHIVE;
use crate::knowledge::memory::{anchor_refs, lessons, sources};
use crate::knowledge::rules;
use crate::knowledge::rules::Severity;
use crate::model::State;
use crate::world::error::{Result, refused};
use crate::world::workspace::source_file;

/// `accepted` is the user's reason to close over a review, a blocker or a validator error.
pub fn close(work: &mut Work, outcome: Option<&str>, accepted: Option<&str>) -> Result<()> {
    want_ahead(work)?;
    work.project.require_own_local_files()?;
    let changed = tidy::changed_files(work);
    work.project.workspace.ready()?;
    let criteria = evidence::criteria(work)?;
    let mut missing = Vec::new();
    missing.extend(
        approval::of(work)?.obstacle().map(|why| format!("{why}\n  After the user's yes: {}", work.command("approve"))),
    );
    let open = some_of(work.steps()?.iter().filter(|step| !step.is_finished()).map(|step| &step.id));
    missing.extend(
        (!open.is_empty()).then(|| format!("step {open} is not done: `go execute`, then `step done` or `step skip`")),
    );
    missing.extend(criteria.is_empty().then(|| "the plan has no success criterion".into()));
    for criterion in &criteria {
        let way_on = if criterion.has_failed() {
            "go execute -m \"<the fix>\"".into()
        } else {
            format!("verify {} -- <check>", criterion.number)
        };
        missing.extend(criterion.obstacle().map(|why| format!("{why}: `{way_on}`")));
    }

    let anchored = sources::anchored_files(&work.project)?;
    anchor_refs::update(&work.project, &work.plan, &anchored)?;
    let notices = lessons::keep_within_caps(&work.project, &work.plan.name)?;
    verification_file::refresh(work, false)?;
    let diagnostics = rules::validate(&work.project, &work.plan)?;
    let objections = objections(work, &diagnostics, missing.is_empty())?;
    match accepted {
        Some(reason) if !objections.is_empty() => {
            work.note(&format!("closed despite {}: {reason}", some_of(&objections)))?
        }
        _ => missing.extend(
            objections
                .iter()
                .map(|objection| format!("{objection} (mend it, or give the user's reason as --accept \"<why>\")")),
        ),
    }
    if !missing.is_empty() {
        let more = missing.len().saturating_sub(20);
        missing.truncate(20);
        missing.extend((more > 0).then(|| format!("and {more} more")));
        let hint = format!(
            "If a criterion cannot be checked, the user may waive it: {}.",
            work.command("verify <n> --waive \"<their reason>\"")
        );
        return Err(refused(format!("the plan cannot close yet:\n- {}", missing.join("\n- ")), hint));
    }

    let iteration = work.iteration()?;
    if iteration >= 2 && entries::latest_review(work)?.is_none() {
        work.note("closed without an adversarial review")?;
    }
    let sweep = tidy::sweep_with(work, changed?, diagnostics)?;
    let hygiene = hygiene_file(iteration);
    if work.plan.read(&hygiene)?.is_none() {
        work.plan.write(&hygiene, sweep.markdown(iteration).into_bytes())?;
    }
    let introduced = sweep.introduced();
    let (result, details) =
        if introduced.is_empty() { ("CLEAN", "no leftovers found".into()) } else { ("ISSUES", some_of(&introduced)) };
    verification_file::set_additional(work, "Diff review", ["tidy", result, &details])?;
    let is_run = |criterion: &evidence::Criterion| {
        criterion.evidence.as_ref().is_some_and(|evidence| evidence.method == Method::Run)
    };
    let regression = if criteria.iter().any(is_run) {
        ["the criteria's checks", "PASS", "all pass on the final tree"]
    } else {
        ["-", "NOT RUN", "no check was run"]
    };
    verification_file::set_additional(work, "Regression", regression)?;

    let waived = criteria.iter().filter(|criterion| criterion.result() == "WAIVED");
    let waived: Vec<String> = waived
        .map(|c| format!("criterion {} was waived: {}", c.number, c.evidence.as_ref().map_or("", |e| &e.how)))
        .collect();
    let verified = format!("{} of {} criteria verified", criteria.len() - waived.len(), criteria.len());
    summary::draft(work, outcome, &verified, &anchored)?;
    work.move_to(State::Close, &format!("{verified}, after PC-REFLECT"), "")?;
    let changes = baseline::changes(work)?;
    lifecycle::close(&work.project, &work.plan, "")?;

    say!(
        work.reply,
        "Closed {}: {verified}. The summary is {}.",
        work.plan.name,
        work.shown(crate::formats::iterative::SUMMARY)
    );
    waived.iter().chain(&notices).for_each(|line| work.reply.line(line));
    let listed = work.listed()?;
    let is_ours = |file: &&String| listed.holds(file) || work.record.carried.contains(*file);
    let uncommitted = some_of(changes.now.dirty.keys().filter(|_| changes.now.in_git).filter(is_ours));
    if !uncommitted.is_empty() {
        say!(work.reply, "Not committed: {uncommitted}.");
    }
    if changes.now.in_git && changes.now.dirty.contains_key(".gitignore") && !listed.holds(".gitignore") {
        say!(work.reply, "The user should commit .gitignore, which has the rules for plans/, and plans/ANCHORS.md.");
    }
    if !introduced.is_empty() {
        say!(work.reply, "Leftovers: {}.", some_of(&introduced));
    }
    crate::knowledge::recall::upkeep::notices(&work.project, &work.plan)?.iter().for_each(|line| work.reply.line(line));
    if let Some(plans) = lifecycle::lasting_plans(&work.project)? {
        let plans = work.project.workspace.shown(&plans);
        say!(work.reply, "Edit LESSONS.md and SYSTEM.md in {plans}/ from now on, since this worktree's go with it.");
    }
    say!(work.reply, "If this taught something that the next plan should know: `lesson \"<text>\"`.");
    Ok(())
}

/// A round late in the close repeats the validation and the sweep, so all that is known to be needed is asked at once.
fn want_ahead(work: &Work) -> Result<()> {
    rules::start(&work.project);
    rules::want_own(&work.plan);
    lifecycle::want_for_close(&work.project, &work.plan);
    work.plan.want(&[ARCHIVE, &hygiene_file(work.iteration()?)]);
    crate::world::tree::start(&work.project);
    crate::world::tree::start_ignored(&work.project, &work.listed()?);
    // Whatever fails here fails again in its turn.
    drop(quoting::is_allowed(work));
    drop(rules::gather(&work.project, &work.plan));
    let (workspace, conversations) = (work.project.workspace, crate::app::hooks::binding::folder(&work.project.root));
    for entry in workspace.entries(&conversations).ok().flatten().unwrap_or_default() {
        workspace.want(source_file(&path::join(&conversations, &entry.name)));
    }
    Ok(())
}

fn hygiene_file(iteration: u32) -> String {
    format!("{FINDINGS_DIR}/hygiene-iter-{iteration}.md")
}

/// What speaks against closing, and which the user may overrule.
fn objections(work: &Work, diagnostics: &[rules::Diagnostic], validate: bool) -> Result<Vec<String>> {
    let mut objections = Vec::new();
    let review = entries::latest_review(work)?;
    let verdict =
        review.as_ref().map(|review| review.section("Verdict").map_or("no verdict", |section| section.body()));
    if let Some(verdict) = verdict.filter(|verdict| !crate::base::text::unmarked(verdict).begins(entries::VERDICTS[0]))
    {
        objections.push(format!("the review says {}", clip(verdict, 60)));
    }
    let document = work.plan.read_or_seed(VERIFICATION)?;
    for field in verification::verdict(&document).unwrap_or_default().iter().filter(|field| field.is_objection()) {
        objections.push(format!(
            "verification.md has {}: {}",
            VERDICT_LABELS[field.position][0],
            clip(field.value, 100)
        ));
    }
    // Another plan's anchors are not this plan's to answer for.
    let is_ours = |found: &&rules::Diagnostic| {
        !found.slug.starts_with("anchor-") || found.file.ends_with(DECISIONS) || found.message.contains(&work.plan.name)
    };
    let errors = diagnostics
        .iter()
        .filter(|found| found.severity == Severity::Error && (validate || found.slug != "verdict"))
        .filter(is_ours);
    objections.extend(errors.map(|found| format!("{}:{}: {}. {}", found.file, found.line, found.message, found.hint)));
    Ok(objections)
}
