//! Reads a plan's files into the model.

use super::state::{self, StateFile};
use super::verification::{self, VERDICT_LABELS};
use super::{
    DECISIONS, FINDINGS, FINDINGS_DIR, Glance, PLAN, PROGRESS, STATE, VERIFICATION, approval, decisions, findings,
    is_placeholder_line, plan, progress, steps, story,
};
use crate::base::markdown::Document;
use crate::base::text::{Loose, backticked, clip, split_number, unmarked};
use crate::formats::shared::lists;
use crate::formats::{ApprovedVersion, Location};
use crate::model::limits::{LEASH, failed_fixes};
use crate::model::{self, ApprovalTerms, Critique, LoggedDecision, Notes, Plan, State, Status, Step};
use crate::world::error::Result;

pub fn plan(location: &Location) -> Result<Plan> {
    location.want(&[PROGRESS]);
    let glance = Glance::of(location)?;
    let (headline, state_text) = (glance.headline(), glance.state_file.as_ref().map(|_| glance.state_text().into()));
    let (document, file) =
        (glance.plan.unwrap_or_default(), glance.state_file.unwrap_or_else(|| StateFile::new(Document::default())));
    let (counts, shown) = (file.counts(), location.workspace.shown(&location.path(STATE)));
    let state_fault = match state_text {
        Some(_) => (
            format!("{shown} names no state"),
            "Make its first line `# Current State: ` and one of EXPLORE, PLAN, EXECUTE, REFLECT, PIVOT.".into(),
        ),
        None => (
            format!("cannot read {shown}: it is missing or empty"),
            "Restore it, or close the plan and start another.".into(),
        ),
    };
    Ok(Plan {
        state_fault,
        goal: plan::goal(&document).map(String::from),
        steps: steps(location, &document, &file)?,
        criteria: criteria(&document),
        files: plan::files(&document),
        scope: backticked(file.setting(state::SCOPE).unwrap_or_default()).map(String::from).collect(),
        branch: file.setting(state::BRANCH).map(String::from),
        state: Some(file.state().unwrap_or(State::Unknown)),
        state_text,
        counts: Some(counts),
        headline: Some(headline),
        approval: Some(ApprovalTerms {
            is_required: true,
            digest: approval::hash(&document),
            approved: approval::approved_hash(&file, counts.iteration()),
        }),
        attempts: Some(file.attempts()),
        logged: story::permissions(&file),
        document,
        ..Plan::default()
    })
}

pub fn criteria(document: &Document) -> Vec<String> {
    document.section(plan::CRITERIA).as_ref().map(lists::criteria).unwrap_or_default()
}

/// With the later fixes. The files mark only what is finished; state.md tells how the others stand.
pub fn steps(location: &Location, document: &Document, file: &StateFile) -> Result<Vec<Step>> {
    let mut steps = steps::parse(document);
    for mut fix in
        location.read(PROGRESS)?.iter().flat_map(|progress| progress::sub_steps(progress, file.counts().iteration()))
    {
        fix.deps.retain(|id| steps.iter().any(|step| step.id == *id));
        steps.push(fix);
    }
    let named = file.field(state::STEP).and_then(|value| value.split([' ', '/', ':']).next());
    let named = model::step::open(&steps).find(|step| Some(step.id.as_str()) == named);
    let current = named.or(model::current(&steps)).map(|step| step.id.clone());
    let failed = current.clone().filter(|id| failed_fixes(&file.attempts(), id) >= LEASH);
    let is_executing = file.state() == Some(State::Execute);
    for step in steps.iter_mut().filter(|step| !step.is_finished()) {
        step.status = match Some(&step.id) == current.as_ref() {
            true if failed.is_some() => Status::Failed,
            true if is_executing => Status::InProgress,
            _ if failed.as_ref().is_some_and(|id| step.deps.contains(id)) => Status::Blocked,
            _ => Status::Pending,
        };
    }
    Ok(steps)
}

pub fn notes(location: &Location) -> Result<Notes> {
    location.want(&[FINDINGS, DECISIONS]);
    let (index, log, state) =
        (location.read_or_seed(FINDINGS)?, location.read_or_seed(DECISIONS)?, location.state_file()?);
    let decision = |entry: decisions::DecisionEntry| {
        let of_pivot = |label| entry.is_pivot().then(|| entry.field(label)).flatten();
        LoggedDecision {
            id: Some(entry.id.as_str().into()),
            choice: entry.field("Decision").unwrap_or_default(),
            trade_off: entry.field(decisions::TRADE_OFF),
            is_pivot: entry.is_pivot(),
            what_failed: of_pivot("What Failed"),
            direction: of_pivot(decisions::DIRECTION).map(|direction| direction.to_lowercase()),
        }
    };
    let ratings =
        state.iter().flat_map(|file| file.document.lines()).filter_map(|line| line.item()?.text.after("confidence:"));
    Ok(Notes {
        findings: findings::indexed(&index).iter().map(findings::without_link).collect(),
        constraints: plan::bullets(&index, findings::CONSTRAINTS),
        corrections: plan::bullets(&index, findings::CORRECTIONS),
        decisions: decisions::entries(&log).into_iter().map(decision).collect(),
        confidence: ratings.last().map(|rated| rated.trim().into()),
        has_decomposition: log.visible().mentions(decisions::DECOMPOSITION),
        findings_file: Some(index),
        ..Notes::default()
    })
}

pub fn critique(location: &Location) -> Result<Critique> {
    location.want(&[VERIFICATION]);
    let mut critique = Critique::default();
    if let Some(review) = latest_review(location)? {
        critique.is_reviewed = true;
        let sections = ["Concerns", "Blind Spots", "Verdict"].into_iter().filter_map(|name| review.section(name));
        let lines = sections.flat_map(|section| section.lines()).map(|line| line.text.trim());
        let said = lines.filter(|line| !line.is_empty() && *line != "(none)" && !line.contains("[NOTE]"));
        critique.concerns.extend(said.map(|line| format!("review: {line}")));
        let verdict = review.section("Verdict").map_or("no verdict", |section| section.body());
        critique.objections.extend(
            (!unmarked(verdict).begins(Critique::VERDICTS[0]))
                .then(|| format!("the review says {}", clip(verdict, 60))),
        );
    }
    let results = location.read_or_seed(VERIFICATION)?;
    let concerns = results.section("Concerns").into_iter().flat_map(|section| section.lines());
    critique.concerns.extend(
        concerns
            .filter(|line| !is_placeholder_line(line))
            .filter_map(|line| Some(format!("concern: {}", line.item()?.text))),
    );
    for field in verification::verdict(&results).unwrap_or_default().iter().filter(|field| field.is_objection()) {
        critique.objections.push(format!(
            "{VERIFICATION} has {}: {}",
            VERDICT_LABELS[field.position][0],
            clip(field.value, 100)
        ));
    }
    Ok(critique)
}

pub fn approved_version(location: &Location) -> Result<Option<ApprovedVersion>> {
    let hash = location.state_file()?.and_then(|file| approval::approved_hash(&file, file.counts().iteration()));
    let Some(old) = hash.map(|hash| location.read(&approval::version_file(&hash))).transpose()?.flatten() else {
        return Ok(None);
    };
    let [then, now] =
        [&old, &location.read(PLAN)?.unwrap_or_default()].map(|text| approval::terms(text).join("\n") + "\n");
    Ok(Some(ApprovedVersion { then, now, files: plan::files(&old) }))
}

/// The latest review of this iteration.
fn latest_review(location: &Location) -> Result<Option<Document>> {
    let stem = format!("review-iter-{}", location.iteration()?);
    let pass = |name: &String| match name.strip_prefix(&stem)? {
        ".md" => Some(1),
        rest => Some(split_number(rest.strip_prefix("-pass")?)?.0),
    };
    let latest = location.markdown_in(FINDINGS_DIR)?.into_iter().filter(|name| pass(name).is_some()).max_by_key(pass);
    Ok(latest.map(|name| location.read(&format!("{FINDINGS_DIR}/{name}"))).transpose()?.flatten())
}
