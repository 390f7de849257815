//! The plan as it was before an agent had its turn, and what to do about what the agent made of it.

use serde::{Deserialize, Serialize};

use crate::app::commands::{self, InRun};
use crate::base::path;
use crate::base::text::digest;
use crate::engine::terms::{Task, Terms};
use crate::engine::{Work, copies, undo};
use crate::formats::Role;
use crate::model::{Edit, Status};
use crate::world::error::{Result, refused, tolerate};
use crate::world::workspace::plan_file;

/// Files that are saved, so that they can be put back.
#[derive(Clone, Default, Deserialize, Serialize)]
pub struct Copies(Vec<(String, Option<String>)>);

impl Copies {
    pub fn of(work: &Work, files: &[String]) -> Result<Self> {
        let workspace = work.project.workspace;
        files.iter().for_each(|file| workspace.want(plan_file(file)));
        let mut copies = Vec::new();
        for file in files {
            workspace.confine(file)?;
            let bytes = workspace.bytes(file)?;
            let id = bytes.as_ref().map(|bytes| digest(bytes));
            if let Some((id, bytes)) = id.as_ref().zip(bytes) {
                copies::store_copy(work, id, bytes)?;
            }
            copies.push((work.project.relative(file), id));
        }
        Ok(Self(copies))
    }

    fn changed(&self, work: &Work) -> Result<Vec<(String, Option<&String>)>> {
        // After a kill the list comes from disk, so it can name nothing but plan files.
        let inside = |name: &str| work.project.inside(name).filter(|file| undo::is_plan_file(&work.project, file));
        let files: Vec<_> = self.0.iter().filter_map(|(name, id)| Some((inside(name)?, id.as_ref()))).collect();
        files.iter().for_each(|(file, _)| work.project.workspace.want(plan_file(file)));
        let mut changed = Vec::new();
        for (file, id) in files {
            work.project.workspace.confine(&file)?;
            if work.project.workspace.bytes(&file)?.map(|bytes| digest(&bytes)).as_ref() != id {
                changed.push((file, id));
            }
        }
        Ok(changed)
    }

    /// Says of each file that had changed where the agent's version is kept.
    pub fn restore(&self, work: &Work) -> Result<Vec<String>> {
        let workspace = work.project.workspace;
        let mut said = Vec::new();
        for (file, id) in self.changed(work)? {
            let mut text = format!("Put {} back", workspace.shown(&file));
            if let Some(theirs) = workspace.bytes(&file)? {
                let name = format!("set-aside/{}-{}", &digest(&theirs)[..8], path::name(&file));
                work.store(&name, theirs)?;
                text += &format!("; the agent's version is {}", workspace.shown(&work.local(&name)));
            }
            match id {
                None => workspace.remove(&file)?,
                Some(id) => {
                    let copy = workspace.bytes(&copies::copy_of(work, id))?;
                    let lost = || {
                        refused(
                            format!("{} has changed, and its copy is gone", workspace.shown(&file)),
                            "Check it by hand.",
                        )
                    };
                    workspace.write(&file, copy.filter(|copy| digest(copy) == *id).ok_or_else(lost)?)?;
                }
            }
            said.push(text + ".");
        }
        Ok(said)
    }
}

#[derive(Clone, Deserialize, Serialize)]
pub struct Guard {
    terms: Terms,
    plan: Copies,
    attestation: Copies,
    /// What only the engine writes, and the plans above and below this one.
    books: Copies,
}

pub enum Conduct {
    Proper,
    /// It changed steps that are still to come, or the list of files.
    Proposed,
    /// It changed what it is judged by, which has been put back.
    Rewrote(&'static str),
    /// Someone else gave this command meanwhile, so the changes are not all the agent's.
    Overtaken(String),
}

impl Guard {
    pub fn of(work: &Work, terms: Terms) -> Result<Self> {
        Ok(Self {
            terms,
            plan: Copies::of(work, std::slice::from_ref(&work.location.file))?,
            attestation: Copies::of(work, &work.location.files(Role::Approval)?)?,
            books: Copies::of(work, &work.location.files(Role::Bookkeeping)?)?,
        })
    }

    /// Takes back what the agent of `step` had no right to change. `said` is told of each such thing.
    pub fn enforce(&self, work: &Work, step: &str, said: &mut Vec<String>) -> Result<Conduct> {
        let mut is_touched = false;
        for copies in [&self.plan, &self.attestation, &self.books] {
            is_touched |= !copies.changed(work)?.is_empty();
        }
        if !is_touched {
            return Ok(Conduct::Proper);
        }
        let is_foreign = |command: &String| {
            command.split(' ').next().and_then(commands::named).is_none_or(|command| command.in_run == InRun::Refused)
        };
        if let Some(command) = undo::last_command(&work.project)?.filter(is_foreign) {
            return Ok(Conduct::Overtaken(command));
        }
        said.extend(self.books.restore(work)?);
        let (before, now) = (&self.terms, tolerate(Terms::of(work))?.ok());
        let is_fixed = |task: &Task| task.id == step || task.is_finished();
        // Lines may be added under a step, as notes are.
        let is_kept = |task: &Task, now: &Terms| {
            now.task(&task.id)
                .is_some_and(|new| task.text.iter().all(|line| new.text.contains(line)) && new.check() == task.check())
        };
        let to_come = |terms: &Terms| -> Vec<String> {
            let open = terms.steps.iter().filter(|task| !before.task(&task.id).is_some_and(is_fixed));
            open.map(|task| format!("{} {}", task.id, task.text.join("\n"))).collect()
        };
        let old_status = |id: &str| before.task(id).map_or(Status::Pending, |task| task.status);
        let conduct = match &now {
            None => Conduct::Rewrote("made the plan unreadable"),
            Some(now) if now.criteria != before.criteria => Conduct::Rewrote("rewrote the plan's goal or criteria"),
            Some(now) if before.steps.iter().any(|task| is_fixed(task) && !is_kept(task, now)) => {
                Conduct::Rewrote("rewrote its own step or a finished one")
            }
            Some(now)
                if to_come(now) != to_come(before) || work.can().lists_files && now.approval != before.approval =>
            {
                said.extend(self.attestation.restore(work)?);
                let moved = now.steps.iter().filter(|task| task.status != old_status(&task.id));
                for task in moved {
                    work.offer(Edit::RestoreStatus { id: &task.id, status: old_status(&task.id) })?;
                }
                return Ok(Conduct::Proposed);
            }
            Some(now)
                if now.approval == before.approval
                    && now.steps.iter().all(|task| task.status == old_status(&task.id)) =>
            {
                return Ok(Conduct::Proper);
            }
            Some(_) => {
                said.push("The agent marked progress in the plan, which only a check can do.".into());
                Conduct::Proper
            }
        };
        said.extend(self.plan.restore(work)?);
        self.attestation.restore(work)?;
        Ok(conduct)
    }
}
