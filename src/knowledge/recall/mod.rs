//! Ranked search over all that plans have recorded. See `docs/memory.md`.

pub mod age;
mod cites;
pub mod corrections;
mod entry;
mod light;
mod logs;
mod places;
mod rank;
mod read;
mod renames;
mod repeats;
mod segment;
mod store;
mod terms;
pub mod unasked;
pub mod upkeep;
pub mod why;
mod wording;

pub use entry::Kind;
use rank::{Ranked, Sought};
use repeats::Worded;
use serde::Serialize;
use terms::{Term, label};

use crate::base::path;
use crate::base::text::{one_line, some_of};
use crate::formats::iterative::{
    ATTEMPTS_LOG, CHANGELOG, DECISIONS, FINDINGS, FINDINGS_DIR, STATE, changelog, decisions, findings, is_pivot_phase,
    is_placeholder_text, state,
};
use crate::formats::shared;
use crate::world::error::{Result, usage};
use crate::world::project::Project;

pub const QUERY_LIMIT: usize = 2000;
pub const USUAL_HITS: usize = 8;
pub const MOST_HITS: usize = 100;
const CROWDING: f32 = 0.85;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Search {
    /// May be empty if a filter is given.
    pub words: String,
    /// Any of these; by default all but steps.
    pub kinds: Vec<Kind>,
    /// Any of these, by name or by the end of it.
    pub plans: Vec<String>,
    /// About any of these files or folders, from the project's root.
    pub paths: Vec<String>,
    /// Any of these decisions, each a plan and an id.
    pub decisions: Vec<(String, String)>,
    /// A plan whose entries are left out, unless this is empty.
    pub other_than: String,
    /// The share of the words that a hit must have, from 0 to 1.
    pub least_coverage: f32,
    /// 0 for the usual number.
    pub limit: usize,
}

#[derive(Clone, Debug, Serialize)]
pub struct Hit {
    /// Empty for lessons and the atlas.
    pub plan: String,
    pub kind: Kind,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub id: String,
    pub text: String,
    /// Where it is written, from the project's root.
    pub path: String,
    pub line: usize,
    /// A finding's correction, the fix of an attempt, or what a pivot taught.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub then: String,
    /// The cited files that have changed since.
    pub changed: Vec<String>,
    pub gone: Vec<String>,
    #[serde(skip)]
    cites: Vec<String>,
    #[serde(skip)]
    rank: Ranked,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Found {
    pub hits: Vec<Hit>,
    /// Each file that could not be read, and why.
    pub skipped: Vec<String>,
}

/// What earlier rounds of a run worked out from the snapshot. It changes no answer, and saves doing that again.
#[derive(Debug, Default)]
struct Memo {
    store: store::Store,
    ranked: Vec<(Search, Vec<Ranked>)>,
    found: Vec<(Search, Found)>,
}

/// The best hits, each marked if what it cites has changed.
pub fn search(project: &Project, search: &Search) -> Result<Found> {
    let has_filter = !(search.plans.is_empty() && search.paths.is_empty() && search.decisions.is_empty());
    if search.words.len() > QUERY_LIMIT {
        let message = format!("the query has {} bytes, and the limit is {QUERY_LIMIT}", search.words.len());
        return Err(usage(message, "Give the few words that matter."));
    } else if !has_filter && !search.words.contains(char::is_alphanumeric) {
        return Err(usage("the query has no words", "Say what to look for, as in `recall \"retry timeout\"`."));
    }
    let paths = renames::with_earlier_names(project, search.paths.clone(), 0)?;
    let mut found = unmarked(project, &Search { paths, ..search.clone() })?;
    age::mark(project, &mut found.hits)?;
    Ok(found)
}

fn unmarked(project: &Project, search: &Search) -> Result<Found> {
    let memo = project.workspace.request.snapshot.memo::<Memo>();
    let memo = &mut *memo.borrow_mut();
    if let Some((_, found)) = memo.found.iter().find(|(known, _)| known == search) {
        return Ok(found.clone());
    }
    let store = &mut memo.store;
    store.open(project)?;
    let limit = if search.limit == 0 { USUAL_HITS } else { search.limit.min(MOST_HITS) };
    if memo.ranked.iter().all(|(known, _)| known != search) {
        let ranked = ranked(project, store, search, limit)?;
        memo.ranked.push((search.clone(), ranked));
    }
    let ranked = memo.ranked.iter().find(|(known, _)| known == search).map_or(&[][..], |(_, ranked)| ranked);

    let mut hits: Vec<Worded> = Vec::new();
    for batch in ranked.chunks(3 * limit.max(2 * USUAL_HITS)) {
        let places: Vec<(usize, u32)> = batch.iter().map(|ranked| (ranked.segment, ranked.place)).collect();
        let mut candidates: Vec<_> = store.entries(project, &places)?.into_iter().zip(batch).collect();
        while hits.len() < limit
            && let Some(position) = next_best(&candidates, &hits)
        {
            let (entry, rank) = candidates.remove(position);
            // The plan's own files are the truth, where they can be read.
            let is_copy = [shared::FINDINGS, shared::DECISIONS].contains(&path::name(&entry.file));
            let has_own = || store.plans().any(|plan| plan == entry.plan);
            let is_whole = || store.skipped().all(|(plan, _)| *plan != entry.plan);
            let is_left_out = !entry.plan.is_empty() && entry.plan == search.other_than;
            let is_superseded = is_copy && !entry.plan.is_empty() && has_own() && is_whole();
            if !is_left_out && !is_superseded {
                repeats::add(&mut hits, Hit::new(entry, *rank), &mut store.analyzer);
            }
        }
        if hits.len() == limit {
            break;
        }
    }
    let skipped = store.skipped().map(|(_, why)| why.clone()).collect();
    let found = Found { hits: hits.into_iter().map(|(hit, _)| hit).collect(), skipped };
    memo.found.push((search.clone(), found.clone()));
    Ok(found)
}

/// Each hit from a plan makes its next one count for less, so that one plan does not crowd out the others.
fn next_best(candidates: &[(entry::Passage, &Ranked)], hits: &[Worded]) -> Option<usize> {
    let worth = |(entry, rank): &(entry::Passage, &Ranked)| {
        let same_plan = hits.iter().filter(|(hit, _)| hit.plan == entry.plan && !hit.plan.is_empty());
        same_plan.fold(rank.score, |score, _| score * CROWDING)
    };
    candidates.iter().map(worth).enumerate().rev().max_by(|a, b| a.1.total_cmp(&b.1)).map(|(position, _)| position)
}

fn ranked(project: &Project, store: &mut store::Store, search: &Search, limit: usize) -> Result<Vec<Ranked>> {
    let mut sought = rank::sought(&mut store.analyzer, &search.words);
    if store.heads().iter().all(|head| head.runs.len() < 2) || sought.is_empty() && !search.words.trim().is_empty() {
        return Ok(Vec::new());
    }
    for name in &search.plans {
        let whole = store.plans().filter(|plan| name.len() >= 8 && plan.ends_with(name));
        sought.extend(whole.chain([name.as_str()]).map(|plan| Sought::filter(label("plan", plan), 0)));
    }
    for target in &search.paths {
        let by_name = (!target.contains('/')).then(|| label("name", target));
        let in_full = ["file", "in"].map(|field| label(field, &path::join(cites::as_cited(&project.root), target)));
        sought.extend(
            cites::sought(target).into_iter().chain(by_name).chain(in_full).map(|term| Sought::filter(term, 1)),
        );
    }
    sought.extend(search.decisions.iter().map(|(plan, id)| Sought::filter(label(plan, id), 2)));
    let terms: Vec<Term> = sought.iter().map(|sought| sought.term).collect();
    let postings = store.postings(project, &terms)?;
    // Repeats are dropped later, so more are ranked than will be shown.
    Ok(rank::best(&sought, &postings, &store.heads(), search, 12 * limit))
}

impl Hit {
    fn new(entry: entry::Passage, rank: Ranked) -> Self {
        let entry::Passage { kind, plan, file, line, id, text, sequel, cites } = entry;
        let plain = |text: &str| one_line(&text.replace("**", ""));
        let (text, then) = (plain(&text), plain(&sequel));
        Self { plan, kind, id, text, path: file, line, then, changed: Vec::new(), gone: Vec::new(), cites, rank }
    }

    /// A list item, with its source as the caller would type it.
    pub fn shown(&self, project: &Project) -> String {
        let id =
            if self.id.is_empty() || self.text.starts_with(&self.id) { String::new() } else { format!(" {}", self.id) };
        let source = project.workspace.shown(&path::resolve(&project.root, &self.path));
        let plan = if self.path.contains(&self.plan) { String::new() } else { format!("{}, ", self.plan) };
        let mut text = format!("- {}{id}: {} ({plan}{source}:{})", self.kind.name(), self.text, self.line);
        let lead = match self.kind {
            Kind::Finding => "CORRECTED",
            Kind::Pivot => "Learned",
            _ => "Fixed by",
        };
        for (lead, said) in
            [(lead, self.then.clone()), ("Changed since", some_of(&self.changed)), ("Gone since", some_of(&self.gone))]
        {
            text.extend((!said.is_empty()).then(|| format!("\n  {lead}: {said}")));
        }
        text
    }
}
