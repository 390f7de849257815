//! Everything that the rules look at, read once.

use std::collections::{BTreeMap, BTreeSet};

use super::prelude::state::StateFile;
use super::prelude::*;
use crate::base::clock::Moment;
use crate::base::markdown::Document;
use crate::base::path;
use crate::formats::shared::PlansFolder;
use crate::formats::{Location, shared};
use crate::knowledge::memory::consolidated::Consolidated;
use crate::knowledge::memory::sources::AnchoredFile;
use crate::knowledge::memory::{anchor_manifest, index, sources};
use crate::model::State;
use crate::model::limits::Counts;
use crate::world::error::Result;
use crate::world::project::Project;
use crate::world::workspace::{listing, plan_file, source_file, stat};

/// Plans begun since then must have their preamble and Anchor-Refs.
const STRICT_SINCE: &str = "2026-05-07T09:00:00Z";
const SHARED: [&str; 6] =
    [shared::FINDINGS, shared::DECISIONS, shared::LESSONS, shared::SYSTEM, shared::INDEX, shared::ANCHORS];

pub struct Subject<'a> {
    pub project: &'a Project<'a>,
    pub folder: &'a Location<'a>,
    pub state_file: Option<StateFile>,
    pub state: Option<State>,
    pub counts: Counts,
    pub strict: bool,
    pub plan: Option<Document>,
    pub decisions: Option<Document>,
    pub findings: Option<Document>,
    pub progress: Option<Document>,
    pub verification: Option<Document>,
    pub summary: Option<Document>,
    pub all_findings: Option<Consolidated>,
    pub all_decisions: Option<Consolidated>,
    pub lessons: Option<Document>,
    pub index: Option<Document>,
    pub anchored: Vec<AnchoredFile>,
    /// The decision ids of each plan that has an anchor, and of this one.
    pub known_ids: BTreeMap<String, BTreeSet<String>>,
}

pub fn want_shared(project: &Project) {
    SHARED.iter().for_each(|name| project.workspace.want(plan_file(&project.shared(name))));
    project.workspace.want(listing(&project.plans));
    project.workspace.want(listing(&project.shared(shared::RETIRED_DIR)));
}

pub fn want_own(folder: &Location) {
    folder.want(&[STATE, PLAN, DECISIONS, FINDINGS, PROGRESS, VERIFICATION, SUMMARY, CHANGELOG]);
    folder.want_listing(FINDINGS_DIR);
    folder.want_listing(CHECKPOINTS_DIR);
}

impl<'a> Subject<'a> {
    /// Asks for all that any rule reads before a rule runs, so that the rules run once. Anchors are not yet in it.
    pub fn load(project: &'a Project<'a>, folder: &'a Location<'a>) -> Result<Self> {
        let workspace = project.workspace;
        want_own(folder);
        want_shared(project);
        sources::start(project);

        let read_shared = |name| workspace.document(&project.shared(name));
        let (decisions, findings, index) =
            (folder.read(DECISIONS)?, folder.read(FINDINGS)?, read_shared(shared::INDEX)?);
        for name in folder.markdown_in(FINDINGS_DIR)? {
            folder.want(&[&path::join(FINDINGS_DIR, &name)]);
        }
        for (_, link) in findings.iter().flat_map(findings::index_links) {
            findings::linked_file(&link.target).inspect(|file| workspace.want(stat(&path::resolve(&folder.dir, file))));
        }
        for (_, file) in decisions.iter().flat_map(decisions::entries).flat_map(|entry| entry.referenced_files()) {
            project.inside(file).inspect(|file| workspace.want(source_file(file)));
        }
        if let Some((last_closed, _)) = index.as_ref().and_then(|index| index::rows(index).pop()) {
            project.plan(last_closed.as_str()).want(&[LESSONS_SNAPSHOT]);
        }

        let state_file = folder.state_file()?;
        let started = state_file.as_ref().and_then(StateFile::started);
        let started = started.or_else(|| PlanId::parse(&folder.name)?.created());
        Ok(Self {
            project,
            folder,
            state: state_file.as_ref().and_then(StateFile::state),
            counts: state_file.as_ref().map(StateFile::counts).unwrap_or_default(),
            strict: started >= Moment::parse(STRICT_SINCE),
            state_file,
            plan: folder.read(PLAN)?,
            decisions,
            findings,
            progress: folder.read(PROGRESS)?,
            verification: folder.read(VERIFICATION)?,
            summary: folder.read(SUMMARY)?,
            all_findings: read_shared(shared::FINDINGS)?.map(Consolidated::new),
            all_decisions: read_shared(shared::DECISIONS)?.map(Consolidated::new),
            lessons: read_shared(shared::LESSONS)?,
            index,
            anchored: Vec::new(),
            known_ids: BTreeMap::new(),
        })
    }

    pub fn load_anchors(&mut self) -> Result<()> {
        let (project, folder) = (self.project, self.folder);
        let anchored = sources::anchored_files(project)?;
        let mut known_ids: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
        let anchors = anchored.iter().flat_map(|file| &file.anchors);
        for name in anchors.map(|anchor| &anchor.prefix).chain([&folder.name]) {
            if !known_ids.contains_key(name) {
                known_ids.insert(name.clone(), BTreeSet::new());
            }
        }
        let others = project.plan_ids()?.into_iter().filter(|id| known_ids.contains_key(id.as_str()));
        let mut folders: Vec<Location> = others.map(|id| project.plan(id.as_str())).collect();
        folders.retain(|other| other.name != folder.name);
        folders.iter().for_each(|other| other.want(&[DECISIONS]));
        project.workspace.ready()?;

        let mut learn = |plan: &str, id: &str| known_ids.get_mut(plan).map(|ids| ids.insert(id.into()));
        for plan in folders.iter().chain([folder]) {
            for entry in plan.read(DECISIONS)?.iter().flat_map(decisions::entries) {
                learn(&plan.name, entry.id.as_str());
            }
        }
        let manifest = project.workspace.document(&project.shared(shared::ANCHORS))?;
        for listed in manifest.iter().flat_map(anchor_manifest::listed) {
            learn(listed.plan, listed.id.as_str());
        }
        for (position, (plan, _)) in self.all_decisions.iter().flat_map(|all| all.starts.iter().enumerate()) {
            if let (Some(ids), Some(all)) = (known_ids.get_mut(plan.as_str()), &self.all_decisions) {
                ids.extend(all.decision_ids(position));
            }
        }
        (self.anchored, self.known_ids) = (anchored, known_ids);
        Ok(())
    }

    pub fn is_in(&self, states: &[State]) -> bool {
        self.state.is_some_and(|state| states.contains(&state))
    }

    pub fn is_late(&self) -> bool {
        self.state.is_some_and(State::is_late)
    }

    pub fn entries(&self) -> Vec<decisions::DecisionEntry<'_>> {
        self.decisions.as_ref().map(decisions::entries).unwrap_or_default()
    }
}
