//! The end of a plan, verified or not.

use super::{
    CloseObstacle, Outcome, Refusal, Work, approval, evidence, forbidden_edits, lifecycle, metrics, notes, record, tidy,
};
use crate::base::text::{one_line, some_of};
use crate::formats::{Role, locate};
use crate::knowledge::memory::sources::{self, AnchoredFile};
use crate::knowledge::memory::{anchor_refs, lessons};
use crate::knowledge::{recall, rules};
use crate::model::{self, Approval, Closing, Criterion, Diagnostic, Edit, Fact, Method, Severity, State, Verdict};
use crate::world::error::{Result, tolerate};

#[derive(Default)]
pub struct Closed {
    /// How it ended, as its files now say.
    pub reason: String,
    pub is_abandoned: bool,
    /// Such as `2 of 2 criteria verified`.
    pub verified: Option<String>,
    pub summary: Option<String>,
    /// Where its main file has moved to.
    pub archived: Option<String>,
    pub waived: Vec<Criterion>,
    pub unproven_steps: Vec<String>,
    pub uncommitted: Vec<String>,
    /// Whether `.gitignore` has changes that are the user's to commit.
    pub has_new_ignore_rules: bool,
    pub leftovers: Vec<String>,
    /// What the project's memory asks to have edited.
    pub notices: Vec<String>,
    /// The main worktree's `plans/`, if this one's goes when the worktree does.
    pub lasting_plans: Option<String>,
}

/// The verified end. `accepted` is the user's reason to close over an objection.
pub fn close(work: &mut Work, outcome: Option<&str>, accepted: Option<&str>) -> Result<()> {
    if !work.can().changes_project {
        return end(work, outcome);
    }
    work.project.require_own_local_files()?;
    let (changed, criteria) = (tidy::changed_files(work)?, evidence::criteria(work)?);
    let mut closed = Closed::default();
    let mut anchored = Vec::new();
    if work.can().numbers_decisions {
        anchored = sources::anchored_files(&work.project)?;
        anchor_refs::update(&work.project, &work.location, &anchored)?;
        closed.notices = lessons::keep_within_caps(&work.project, &work.location.name)?;
    }
    evidence::write_results(work, false)?;
    let diagnostics = rules::validate(&work.location)?;
    require_no_obstacle(work, &diagnostics, accepted)?;
    if work.iteration()? >= 2 && !work.format().critique(&work.location)?.is_reviewed {
        work.note("closed without an adversarial review")?;
    }

    let sweep = tidy::sweep_with(work, changed, diagnostics)?;
    let (total, was_any_check_run) =
        (criteria.len(), criteria.iter().flat_map(|it| &it.evidence).any(|it| it.method == Method::Run));
    let substitutes = criteria.iter().flat_map(|it| &it.evidence).filter(|it| it.is_substitute).count();
    let substitutes = if substitutes > 0 { format!(", {substitutes} by a substitute") } else { String::new() };
    closed.waived = criteria.into_iter().filter(|criterion| criterion.verdict() == Verdict::Waived).collect();
    closed.verified =
        (total > 0).then(|| format!("{} of {total} criteria verified{substitutes}", total - closed.waived.len()));
    closed.leftovers = sweep.introduced();
    let lesson = |fact| if let Fact::Lesson { text } = fact { Some(text) } else { None };
    work.offer(Edit::Summarize(&Closing {
        outcome,
        verified: closed.verified.as_deref(),
        was_any_check_run,
        issues: notes::issues(work)?,
        files: metrics::totals(work, None)?.files.into_iter().collect(),
        anchors: own_anchors(work, &anchored),
        lessons: work.history()?.into_iter().filter_map(|event| lesson(event.fact)).collect(),
        leftovers: closed.leftovers.clone(),
        hygiene: sweep.markdown(work.iteration()?),
    }))?;
    closed.summary = work.location.files(Role::Summary)?.pop();
    if work.can().commits_steps {
        let (now, listed) = (work.tree()?, work.listed()?);
        let dirty = || now.dirty.keys().filter(|_| now.in_git);
        closed.uncommitted =
            dirty().filter(|file| listed.holds(file) || work.record.carried.contains(*file)).cloned().collect();
        closed.has_new_ignore_rules = dirty().any(|file| file == ".gitignore" && !listed.holds(file));
    } else if has_made_commit(work)? {
        closed.uncommitted = super::uncommitted::by_git(work)?.into_iter().collect();
    }
    if work.can().stores_state {
        closed.reason = format!("{}, after PC-REFLECT", closed.verified.as_deref().unwrap_or_default());
        closed.notices.extend(recall::upkeep::notices(&work.project, &work.location)?);
        closed.lasting_plans = lifecycle::lasting_plans(&work.project)?;
    } else {
        closed.reason = by_steps(work, "finished", closed.verified.as_deref(), outcome)?;
    }
    finish(work, closed)
}

fn has_made_commit(work: &Work) -> Result<bool> {
    let has_commit =
        |fact: &Fact| matches!(fact, Fact::Changed { files, .. } if files.iter().any(|file| file.commit.is_some()));
    Ok(work.events()?.iter().any(|event| has_commit(&event.fact)))
}

fn require_no_obstacle(work: &Work, diagnostics: &[Diagnostic], accepted: Option<&str>) -> Result<()> {
    let (plan, criteria) = (work.plan()?, evidence::criteria(work)?);
    let open: Vec<String> = model::step::open(&plan.steps).map(|step| step.id.clone()).collect();
    let mut obstacles = Vec::from_iter(approval::standing(work)?.is_lacking().then_some(CloseObstacle::NotApproved));
    obstacles.extend((!open.is_empty()).then_some(CloseObstacle::OpenSteps(open)));
    obstacles.extend((criteria.is_empty() && work.can().stores_state).then_some(CloseObstacle::NoCriterion));
    let is_substitute =
        |it: &&Criterion| it.is_met() && it.evidence.as_ref().is_some_and(|evidence| evidence.is_substitute);
    let substitute = |it: &Criterion| {
        format!("criterion {0} passed on a substitute for its own check, which `verify {0}` runs", it.number)
    };
    let mut objections: Vec<String> = criteria.iter().filter(is_substitute).map(substitute).collect();
    obstacles.extend(
        criteria.into_iter().filter(|criterion| !criterion.is_met()).map(|it| CloseObstacle::Unmet(Box::new(it))),
    );

    // Another plan's anchors are not this plan's to answer for, and a verdict of "not met" has been named above.
    let own_folder = work.project.relative(&work.location.dir);
    let is_ours = |found: &&Diagnostic| match found.slug {
        "verdict" => obstacles.is_empty(),
        slug => {
            !slug.starts_with("anchor-")
                || found.file.starts_with(&own_folder)
                || found.message.contains(&work.location.name)
        }
    };
    let errors = diagnostics.iter().filter(|found| found.severity == Severity::Error).filter(is_ours);
    objections.extend(work.format().critique(&work.location)?.objections);
    objections.extend(errors.map(|found| format!("{}:{}: {}. {}", found.file, found.line, found.message, found.hint)));
    match accepted {
        Some(reason) if !objections.is_empty() => {
            work.note(&format!("closed despite {}: {reason}", some_of(&objections)))?
        }
        _ => obstacles.extend(objections.into_iter().map(CloseObstacle::Objection)),
    }
    if obstacles.is_empty() { Ok(()) } else { Err(work.refuse(Refusal::CannotClose(obstacles))) }
}

fn own_anchors(work: &Work, anchored: &[AnchoredFile]) -> Vec<(String, String)> {
    let all = anchored.iter().flat_map(|file| file.anchors.iter().map(move |anchor| (file, anchor)));
    let own = all.filter(|(_, anchor)| anchor.prefix == work.location.name);
    own.map(|(file, anchor)| (format!("{}:{}", file.path, anchor.line), anchor.name())).collect()
}

/// Ends the plan from any state, with nothing verified.
pub fn end(work: &mut Work, why: Option<&str>) -> Result<()> {
    let (state, mut closed) = (work.state_or_unknown()?, Closed::default());
    if !work.can().changes_project {
        closed.reason = why.map_or_else(|| work.project.workspace.now().timestamp(), String::from);
    } else if work.can().stores_state {
        closed.reason = format!("abandoned, not verified{}", why.map(|why| format!(": {why}")).unwrap_or_default());
        // Otherwise this only finishes a close that was interrupted.
        closed.is_abandoned = state != State::Close;
        if closed.is_abandoned {
            work.offer(Edit::Summarize(&Closing { outcome: Some(&closed.reason), ..Closing::default() }))?;
        }
    } else {
        work.require_open()?;
        forbidden_edits::record(work)?;
        let how = match state {
            State::Reflect => "finished",
            _ if approval::standing(work)? == Approval::Void => "abandoned, and changed since its approval",
            _ => "abandoned",
        };
        closed.reason = by_steps(work, how, (!work.plan()?.criteria.is_empty()).then_some("not verified"), why)?;
    }
    finish(work, closed)
}

/// How a plan ended whose state follows from its steps.
fn by_steps(work: &Work, how: &str, verified: Option<&str>, why: Option<&str>) -> Result<String> {
    let parts = [how.into(), model::tally(&work.plan()?.steps)].into_iter().chain(verified.map(String::from));
    Ok(parts.collect::<Vec<_>>().join(", ") + &why.map(|why| format!(": {}", one_line(why))).unwrap_or_default())
}

fn finish(work: &mut Work, mut closed: Closed) -> Result<()> {
    let fact = match work.state_or_unknown()? {
        from if work.can().stores_state => {
            Fact::Moved { from, to: State::Close, why: closed.reason.clone(), confidence: None }
        }
        _ => {
            closed.unproven_steps = notes::unproven_steps(work)?;
            Fact::Closed { why: closed.reason.clone() }
        }
    };
    // A plan can be abandoned even when its record is damaged, and that record is left as it is.
    if let Err(error) = tolerate(work.record_event(work.event(None, fact)?))? {
        work.project.workspace.warn(format!("{}; it is left as it is", error.message));
        work.has_record = false;
    }
    closed.archived = lifecycle::close(&work.location, &closed.reason)?;
    match &closed.archived {
        _ if !work.has_record => {}
        Some(file) => record::move_to(work, &locate::of_file(&work.project, file)?)?,
        None => work.save()?,
    }
    work.tell(Outcome::Closed(Box::new(closed)));
    Ok(())
}
