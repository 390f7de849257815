//! Gives each group of plans its segment: from the cache while no file of it has changed, and otherwise built anew.

use xxhash_rust::xxh64::xxh64;

use super::entry::Passage;
use super::places::{self, Group};
use super::read;
use super::segment::{Builder, Head, Posting};
use super::terms::{Analyzer, Term};
use crate::base::markdown::{Document, InvalidUtf8};
use crate::base::path;
use crate::world::batch::Contents;
use crate::world::boundary::{Answer, Bytes, Query};
use crate::world::error::{Result, Stop, tolerate};
use crate::world::limits::PLAN_FILE_LIMIT;
use crate::world::links::{Bounds, Origin};
use crate::world::project::Project;
use crate::world::workspace::stat;
use crate::world::{batch, limits};

const CACHE: &str = "recall";
/// Raised whenever the same files would give another segment.
const FORMAT: u64 = 4;
/// Less text than this is read as fast as its index.
const WORTH_KEEPING: usize = 16 << 10;
/// A file this young could change again and keep its stamp, on a file system with a coarse clock.
const SETTLING_MS: f64 = 2000.0;

#[derive(Debug, Default)]
pub struct Store {
    segments: Option<Vec<Segment>>,
    unlisted: Vec<(String, String)>,
    pub analyzer: Analyzer,
}

#[derive(Debug)]
struct Segment {
    group: Group,
    state: State,
    may_cache: bool,
    /// Whether the cache failed in this run, so that the body must be held on to.
    was_damaged: bool,
    head: Head,
    /// None while it is in the cache.
    body: Option<Bytes>,
    /// Each plan that could not be read, and why.
    skipped: Vec<(String, String)>,
}

#[derive(Debug, PartialEq)]
enum State {
    Unknown,
    /// Its head is read, and its stamps are not yet compared.
    Found,
    Stale,
    Keeping,
    Ready,
}

impl Store {
    /// Goes on from where the last round stopped.
    pub fn open(&mut self, project: &Project) -> Result<()> {
        if self.segments.is_none() {
            let cache = project.local(CACHE);
            let way = [path::parent(&cache).unwrap_or_default(), &cache];
            way.iter().for_each(|folder| project.workspace.want(stat(folder)));
            self.unlisted.clear();
            let groups = places::groups(project, &mut self.unlisted)?;
            // Looking at each folder on the way tells a link that leaves the project.
            let (mut is_usable, mut exists) = (true, true);
            for folder in way {
                let kind = tolerate(project.workspace.kind(folder))?;
                is_usable &= kind.is_ok();
                exists &= kind.is_ok_and(|kind| kind.is_some());
            }
            let segment = |group| Segment::new(group, if exists { State::Unknown } else { State::Stale }, is_usable);
            self.segments = Some(groups.into_iter().map(segment).collect());
        }
        // Large groups are read one a round, so that only one's files are in memory at a time.
        let (mut is_ready, mut may_read) = (true, true);
        for segment in self.segments.iter_mut().flatten() {
            is_ready &= segment.advance(project, &mut self.analyzer, &mut may_read).is_ok();
        }
        if is_ready { Ok(()) } else { Err(Stop::Need) }
    }

    fn all(&self) -> &[Segment] {
        self.segments.as_deref().unwrap_or_default()
    }

    pub fn heads(&self) -> Vec<&Head> {
        self.all().iter().map(|segment| &segment.head).collect()
    }

    /// The plans that have files of their own.
    pub fn plans(&self) -> impl Iterator<Item = &str> {
        self.all().iter().flat_map(|segment| &segment.group.units).map(|unit| unit.plan.as_str())
    }

    pub fn skipped(&self) -> impl Iterator<Item = &(String, String)> {
        self.all().iter().flat_map(|segment| &segment.skipped).chain(&self.unlisted)
    }

    /// For each segment, the postings of each term.
    pub fn postings(&mut self, project: &Project, terms: &[Term]) -> Result<Vec<Vec<Vec<Posting>>>> {
        let spans = |_, head: &Head| terms.iter().map(|term| head.span_of_term(*term)).collect();
        self.fetch(project, &spans, &|_, head, position, bytes| head.postings(terms[position], bytes))
    }

    /// The entries at these segments and places, with their files as paths from the project's root.
    pub fn entries(&mut self, project: &Project, wanted: &[(usize, u32)]) -> Result<Vec<Passage>> {
        let places = |number| wanted.iter().filter(move |(segment, _)| *segment == number).map(|(_, place)| *place);
        let spans = |number, _: &Head| places(number).map(Head::span_of_entry).collect();
        let decode = |number, head: &Head, position, bytes: &[u8]| head.entry(places(number).nth(position)?, bytes);
        let mut found = self.fetch(project, &spans, &decode)?;
        let entry = |(number, _): &(usize, u32)| {
            let entry = found[*number].remove(0);
            Passage { file: project.relative(&path::join(&self.all()[*number].group.root, &entry.file)), ..entry }
        };
        Ok(wanted.iter().map(entry).collect())
    }

    fn fetch<T>(&mut self, project: &Project, spans: &Spans<'_>, decode: &Decode<'_, T>) -> Result<Vec<Vec<T>>> {
        loop {
            self.open(project)?;
            let reads = self.all().iter().enumerate().map(|(at, each)| each.read(project, spans(at, &each.head)));
            let blocks = reads.collect::<Vec<_>>().into_iter().collect::<Result<Vec<_>>>()?;
            let mut found = Vec::new();
            for (number, (segment, blocks)) in self.segments.iter_mut().flatten().zip(&blocks).enumerate() {
                let decoded = blocks.iter().enumerate().map(|(at, bytes)| decode(number, &segment.head, at, bytes));
                match decoded.collect() {
                    Some(values) => found.push(values),
                    None if segment.body.is_none() => (segment.state, segment.was_damaged) = (State::Stale, true),
                    None => {
                        return Err(crate::world::error::refused("a plan changed during the search", "Run it again."));
                    }
                }
            }
            if found.len() == blocks.len() {
                return Ok(found);
            }
        }
    }
}

type Spans<'a> = dyn Fn(usize, &Head) -> Vec<(u32, u32)> + 'a;
type Decode<'a, T> = dyn Fn(usize, &Head, usize, &[u8]) -> Option<T> + 'a;

impl Segment {
    fn new(group: Group, state: State, may_cache: bool) -> Self {
        Self { group, state, may_cache, was_damaged: false, head: Head::default(), body: None, skipped: Vec::new() }
    }

    fn file(&self, project: &Project, extension: &str) -> String {
        project.local(&[CACHE, "/", &self.group.name, extension].concat())
    }

    fn key(&self) -> u64 {
        let start = xxh64([crate::VERSION, &self.group.root].concat().as_bytes(), FORMAT);
        self.group.units.iter().fold(start, |key, unit| xxh64(unit.prefix.as_bytes(), key))
    }

    /// A head says which files to watch, so one that left some out would outlast changes to them.
    fn stored_head(&self, bytes: &[u8]) -> Option<Head> {
        Head::decode(bytes, self.key()).filter(|head| self.group.is_covered_by(&head.watched))
    }

    fn advance(&mut self, project: &Project, analyzer: &mut Analyzer, may_read: &mut bool) -> Result<()> {
        let workspace = project.workspace;
        let is_large = self.group.units.len() > 8;
        if self.state == State::Unknown {
            let query = Query::Spans { path: self.file(project, ".head"), spans: vec![(0, PLAN_FILE_LIMIT)] };
            let head = self.stored_head(batch::spans(&batch::bytes(workspace.read_bulk(query)?), 1)[0]);
            self.state = if head.is_some() { State::Found } else { State::Stale };
            self.head = head.unwrap_or_default();
        }
        if self.state == State::Found {
            let query = Query::Stamps { root: self.group.root.clone(), paths: self.head.watched.clone() };
            let holds = xxh64(&batch::bytes(workspace.read_bulk(query)?), 0) == self.head.stamps;
            self.state = if holds { State::Ready } else { State::Stale };
        }
        if self.state == State::Stale {
            if is_large && !*may_read {
                return Err(Stop::Need);
            }
            let built = self.build(project, analyzer);
            *may_read &= built.is_ok() || !is_large;
            built?;
        }
        if self.state == State::Keeping {
            let files = vec![
                (project.local(&path::join(CACHE, ".gitignore")), "*\n".to_string().into()),
                (self.file(project, ".body"), self.body.clone().unwrap_or_default()),
                (self.file(project, ".head"), self.head.encode(self.key()).into()),
            ];
            if workspace.read_bulk(Query::Cache { files })? == Answer::Settled && is_large && !self.was_damaged {
                self.body = None;
            }
            self.state = State::Ready;
        }
        Ok(())
    }

    fn build(&mut self, project: &Project, analyzer: &mut Analyzer) -> Result<()> {
        let (workspace, Group { root, units, .. }) = (project.workspace, &self.group);
        let paths = self.group.paths().flat_map(|(prefix, file)| [prefix, file, "\0"]);
        let origin = workspace.bounds().map_or(Origin::Unknown, |bounds| bounds.origin);
        let bounds = Bounds { root: root.clone(), plans: path::join(root, crate::world::project::PLANS), origin };
        let query = Query::Files { root: root.clone(), paths: paths.collect(), suffix: ".md", limit: PLAN_FILE_LIMIT };
        let answer = batch::bytes(workspace.read_bulk(query)?);
        let files = batch::files(&answer);

        let mut builder = Builder::new(xxh64(&answer, self.key()));
        self.skipped.clear();
        let mut rest = &files[..];
        for unit in units {
            let is_its = |file: &&batch::File| unit.holds(file.path);
            let (own, later) = rest.split_at(rest.iter().take_while(is_its).count());
            rest = later;
            let mut documents = Vec::new();
            for file in own {
                if !file.real.is_empty()
                    && let Err(error) =
                        tolerate(bounds.check(workspace, &path::join(root, file.path), file.real, true))?
                {
                    self.skipped.push((unit.plan.clone(), error.message.replacen("cannot read", "skipped", 1)));
                    continue;
                }
                match document(file) {
                    Ok(document) => documents.extend(document.map(|document| (file.path, document))),
                    Err(cause) => {
                        let shown = workspace.shown(&path::join(root, file.path));
                        self.skipped.push((unit.plan.clone(), format!("skipped {shown}: {cause}")));
                    }
                }
            }
            read::entries(&unit.plan, documents).iter().for_each(|draft| builder.add(analyzer, draft));
        }
        let (mut head, body) = builder.finish();
        head.watched = files.iter().flat_map(|file| [file.path, "\0"]).collect::<String>().into();
        let settled = workspace.request.unix_seconds as f64 * 1000.0 - SETTLING_MS;
        let stamps: Vec<u8> = files.iter().flat_map(|file| file.stamp.to_bytes()).collect();
        head.stamps = xxh64(&stamps, 0);
        // What made a file unreadable may pass without a change to its stamp.
        let lasts = self.skipped.is_empty() && files.iter().all(|file| file.stamp.changed_ms < settled);
        let is_kept = lasts && answer.len() >= WORTH_KEEPING && !workspace.dry_run.get();
        self.state = if is_kept && self.may_cache { State::Keeping } else { State::Ready };
        (self.head, self.body) = (head, Some(body.into()));
        Ok(())
    }

    fn read(&self, project: &Project, spans: Vec<(u32, u32)>) -> Result<Vec<Vec<u8>>> {
        let count = spans.len();
        if let Some(body) = &self.body {
            return Ok(spans.into_iter().map(|span| batch::span(body, span).to_vec()).collect());
        } else if count == 0 {
            return Ok(Vec::new());
        }
        let answer = project.workspace.ask(Query::Spans { path: self.file(project, ".body"), spans })?;
        Ok(batch::spans(&batch::bytes(answer.into_owned()), count).into_iter().map(<[u8]>::to_vec).collect())
    }
}

fn document(file: &batch::File) -> std::result::Result<Option<Document>, String> {
    match file.contents {
        Contents::None => Ok(None),
        Contents::Unreadable("EFBIG") => Err(format!("it is over {}", limits::of_size(PLAN_FILE_LIMIT))),
        Contents::Unreadable(code) => Err(format!("it cannot be read ({code})")),
        Contents::Bytes(bytes) => Document::parse(bytes.to_vec()).checked(InvalidUtf8::AllowFew).map(Some),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_head_counts_only_if_it_watches_every_file_of_its_group() {
        let unit = |plan: &str| places::Unit { plan: plan.into(), prefix: format!("{plan}/"), files: &["f", "d.md"] };
        let group = Group { name: "recent".into(), root: "/project".into(), units: vec![unit("a"), unit("b")] };
        let segment = Segment::new(group, State::Unknown, true);
        let counts = |watched: &str| {
            let (mut head, _) = Builder::new(0).finish();
            head.watched = watched.replace(' ', "\0").into();
            segment.stored_head(&head.encode(segment.key())).is_some()
        };
        assert!(counts("a/f a/d.md b/f b/d.md "));
        assert!(counts("a/f a/f/topic.md a/d.md b/f b/f/d.md b/d.md "));
        for watched in [
            "",
            "a/f a/d.md ",
            "a/f b/f b/d.md ",
            "a/f a/d.md a/f a/d.md ",
            "a/f a/f/d.md b/f b/d.md ",
            "a/f a/d.md b/f b/d.md",
        ] {
            assert!(!counts(watched), "{watched}");
        }
    }
}
