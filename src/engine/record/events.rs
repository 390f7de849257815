//! The list of events, one JSON object a line, which only ever grows.

use std::rc::Rc;

use bstr::ByteSlice;

use crate::base::bytes::Bytes;
use crate::engine::Work;
use crate::model::{self, Edit, Event, Fact, Proof};
use crate::world::error::Result;

pub const EVENTS: &str = "events.jsonl";

#[derive(Default)]
pub struct EventLog {
    /// None until something asks for them, since most hooks never do.
    all: Option<Rc<Vec<Event>>>,
    /// How many of them are on disk.
    saved: usize,
    has_news: bool,
    /// The file holds the events of an earlier plan.
    is_replacing: bool,
}

impl EventLog {
    pub fn empty() -> Self {
        Self { all: Some(Rc::default()), ..Self::default() }
    }

    pub(super) fn replacing() -> Self {
        Self { is_replacing: true, ..Self::empty() }
    }

    pub(super) fn has_news(&self) -> bool {
        self.has_news
    }
}

/// The file that was parsed last, since each round of a command would parse it again.
#[derive(Default)]
struct Parsed(Option<(Bytes, Rc<Vec<Event>>)>);

impl Work<'_> {
    /// What the record holds, oldest first.
    pub fn events(&self) -> Result<Rc<Vec<Event>>> {
        if let Some(all) = &self.events.borrow().all {
            return Ok(Rc::clone(all));
        }
        let all = load(self)?;
        self.events.replace(EventLog { saved: all.len(), all: Some(Rc::clone(&all)), ..EventLog::default() });
        Ok(all)
    }

    /// The record, and what only the plan's files tell. It is for showing, and no rule goes by it.
    pub fn history(&self) -> Result<Vec<Event>> {
        let told = self.told.get(self.project.workspace, || Ok(Rc::new(self.format().history(&self.location)?)))?;
        Ok(model::merged(&self.events()?, told.to_vec()))
    }

    /// Puts something on record, and in the plan's files if they have a place for it.
    pub fn log(&self, step: Option<&str>, fact: Fact) -> Result<()> {
        self.log_event(self.event(step, fact)?).map(drop)
    }

    pub fn event(&self, step: Option<&str>, fact: Fact) -> Result<Event> {
        let time = self.project.workspace.now().timestamp();
        Ok(Event { actor: self.actor.into(), ..Event::told(self.iteration()?, step, &time, fact) })
    }

    /// Gives what the format has to remark.
    pub fn log_event(&self, event: Event) -> Result<Vec<String>> {
        let remarks = self.offer(Edit::Log(&event))?.remarks;
        self.record_event(event)?;
        Ok(remarks)
    }

    /// Puts an event on record, and leaves the plan's files alone.
    pub fn record_event(&self, event: Event) -> Result<()> {
        self.push_event(event)?;
        self.events.borrow_mut().has_news = true;
        Ok(())
    }

    pub(super) fn push_event(&self, event: Event) -> Result<()> {
        // The seed is new for each command and the position for each of its events, so no two machines agree on an id.
        let (request, position) = (self.project.workspace.request, self.events()?.len());
        let id = format!("{:x}-{:016x}-{position}", request.unix_seconds, request.seed);
        let mut log = self.events.borrow_mut();
        Rc::make_mut(log.all.get_or_insert_default()).push(Event { id, plan: self.location.name.clone(), ..event });
        Ok(())
    }

    /// How each step of this iteration that is done was shown to be so.
    pub fn proofs(&self) -> Result<std::collections::BTreeMap<String, Proof>> {
        let (plan, mut proofs) = (self.plan()?, std::collections::BTreeMap::new());
        for event in self.events()?.iter().filter(|event| event.iteration == plan.iteration().max(1)) {
            match (&event.fact, &event.step) {
                (Fact::Done { proof: Some(proof), .. }, Some(step)) => drop(proofs.insert(step.clone(), proof.clone())),
                (Fact::Started | Fact::Failed { .. } | Fact::Checked { passed: false, .. }, Some(step)) => {
                    drop(proofs.remove(step))
                }
                (Fact::RolledBack { reopened, .. }, _) => proofs.retain(|step, _| !reopened.contains(step)),
                _ => {}
            }
        }
        let done = plan.steps.iter().filter(|step| step.status == model::Status::Done);
        Ok(done.filter_map(|step| proofs.remove_entry(&step.id)).collect())
    }
}

fn load(work: &Work) -> Result<Rc<Vec<Event>>> {
    let (workspace, file) = (work.project.workspace, work.local(EVENTS));
    let Some(bytes) = workspace.source(&file)? else { return Ok(Rc::default()) };
    let memo = workspace.request.snapshot.memo::<Parsed>();
    if let Some((_, all)) = memo.borrow().0.as_ref().filter(|(known, _)| std::ptr::eq(&**known, &*bytes)) {
        return Ok(Rc::clone(all));
    }
    let event = |(line, number): (&[u8], usize)| {
        let event: Event = serde_json::from_slice(line).map_err(|_| super::damaged(workspace, &file, number))?;
        Ok(Event { quote: work.record.quotes.get(&event.id).cloned(), ..event })
    };
    let all = Rc::new(
        bytes
            .lines()
            .zip(1..)
            .filter(|(line, _)| !line.trim_ascii().is_empty())
            .map(event)
            .collect::<Result<Vec<_>>>()?,
    );
    memo.replace(Parsed(Some((bytes, Rc::clone(&all)))));
    Ok(all)
}

pub(super) fn save(work: &mut Work) -> Result<()> {
    let log = work.events.get_mut();
    let Some(all) = log.all.clone() else { return Ok(()) };
    let new = &all[std::mem::replace(&mut log.saved, all.len())..];
    log.has_news = false;
    let is_replacing = std::mem::take(&mut log.is_replacing);
    if new.is_empty() && !is_replacing {
        return Ok(());
    }
    work.record.quotes.extend(new.iter().filter_map(|event| Some((event.id.clone(), event.quote.clone()?))));
    let (workspace, file) = (work.project.workspace, work.local(EVENTS));
    let earlier = workspace.source(&file)?.filter(|_| !is_replacing).unwrap_or_default();
    let gap: &[u8] = if earlier.is_empty() || earlier.ends_with(b"\n") { b"" } else { b"\n" };
    workspace.write_source(&file, [&earlier, gap, &to_lines(new)].concat())
}

pub(super) fn to_lines(events: &[Event]) -> Vec<u8> {
    events.iter().flat_map(|event| super::to_json(event).into_iter().chain(*b"\n")).collect()
}
