//! What the core knows of the world.

use std::any::Any;
use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use crate::base::markdown::Document;
use crate::base::path;
use crate::world::boundary::{Answer, Bytes, Entry, EntryKind, Query};
use crate::world::{batch, digest};

/// In the order of asking.
pub(crate) type Queries = indexmap::IndexSet<Query, rustc_hash::FxBuildHasher>;

/// How many forgotten queries are asked again at once.
const ASKED_AGAIN: usize = 96;
/// How many parsed files are cached.
const PARSED_FILES: usize = 16;

#[derive(Default)]
pub struct Snapshot {
    answered: Queries,
    answers: Vec<Answer>,
    /// Cheap queries whose answers were dropped. The next round asks them all at once, and not one by one.
    pub(crate) forgotten: Vec<Query>,
    /// Every file there is, when the snapshot is complete.
    files: Option<BTreeMap<String, Bytes>>,
    /// Answers too large to hold for a whole run.
    bulky: RefCell<Vec<(Query, Answer)>>,
    /// What the layers above have worked out from the answers, one value of each type.
    memos: RefCell<Vec<Rc<dyn Any>>>,
    /// The files that were parsed last, since each round and each look at a plan would parse them again.
    parsed: RefCell<Vec<Document>>,
}

impl Snapshot {
    /// A world of exactly these files and no programs, so that no query is left open.
    pub fn complete(files: impl IntoIterator<Item = (String, Bytes)>) -> Self {
        let all = BTreeMap::from_iter(files);
        Self { files: Some(all), ..Self::default() }
    }

    /// Adds to a complete snapshot.
    pub fn add_file(&mut self, path: String, bytes: Bytes) {
        self.files.get_or_insert_default().insert(path, bytes);
        self.memos.take();
    }

    /// A file of a complete snapshot. None for any other snapshot.
    pub(crate) fn file_in_memory(&self, path: &str) -> Option<&Bytes> {
        self.files.as_ref()?.get(path)
    }

    pub fn insert(&mut self, query: Query, answer: Answer) {
        match query {
            Query::Files { .. } | Query::Cache { .. } => self.bulky.get_mut().push((query, answer)),
            _ => match self.answered.insert_full(query) {
                (_, true) => self.answers.push(answer),
                (known, false) => self.answers[known] = answer,
            },
        }
    }

    /// Drops every answer but standard input, which can be read only once.
    pub fn forget(&mut self) {
        let known = std::mem::take(self);
        self.files = known.files;
        for (query, answer) in known.answered.into_iter().zip(known.answers) {
            if matches!(query, Query::Stdin { .. }) {
                self.insert(query, answer);
            } else if query.is_cheap() && self.forgotten.len() < ASKED_AGAIN {
                self.forgotten.push(query);
            }
        }
    }

    /// A place for work that later rounds need not repeat. It is emptied when the answers are forgotten.
    pub(crate) fn memo<T: Default + 'static>(&self) -> Rc<RefCell<T>> {
        let mut memos = self.memos.borrow_mut();
        let known = memos.iter().find_map(|memo| Rc::clone(memo).downcast().ok());
        known.unwrap_or_else(|| {
            let memo = Rc::<RefCell<T>>::default();
            memos.push(memo.clone());
            memo
        })
    }

    pub(crate) fn parse(&self, bytes: Bytes) -> Document {
        let mut parsed = self.parsed.borrow_mut();
        if let Some(document) = parsed.iter().find(|document| std::ptr::eq(document.source(), &*bytes)) {
            return document.clone();
        }
        if parsed.len() == PARSED_FILES {
            parsed.remove(0);
        }
        parsed.push(Document::parse(bytes));
        parsed[parsed.len() - 1].clone()
    }

    /// Returns an answer, and drops it if it is a large one. The caller keeps what it works out in a [`Self::memo`].
    pub(crate) fn take(&self, query: &Query) -> Option<Answer> {
        let mut bulky = self.bulky.borrow_mut();
        match bulky.iter().position(|(asked, _)| asked == query) {
            Some(position) => Some(bulky.swap_remove(position).1),
            None => self.get(query).map(Cow::into_owned),
        }
    }

    /// Returns a large answer, and keeps it for later rounds.
    pub(crate) fn kept(&self, query: &Query) -> Option<Answer> {
        let known = self.bulky.borrow().iter().find(|(asked, _)| asked == query).map(|(_, answer)| answer.clone());
        known.or_else(|| self.get(query).map(Cow::into_owned))
    }

    /// None for what is not yet known.
    pub fn get(&self, query: &Query) -> Option<Cow<'_, Answer>> {
        match self.answered.get_index_of(query) {
            Some(known) => Some(Cow::Borrowed(&self.answers[known])),
            None => self.files.as_ref().map(|files| Cow::Owned(answer_from_files(files, query))),
        }
    }
}

fn answer_from_files(files: &BTreeMap<String, Bytes>, query: &Query) -> Answer {
    let below = |dir: &str| {
        let prefix = path::join(dir, "");
        let length = prefix.len();
        files
            .range(prefix.clone()..)
            .take_while(move |(path, _)| path.starts_with(&prefix))
            .map(move |(path, bytes)| (&path[length..], bytes))
    };
    match query {
        Query::File { path, limit } => match files.get(path) {
            Some(bytes) if bytes.len() > *limit as usize => Answer::TooLarge,
            Some(bytes) => Answer::File { bytes: bytes.clone(), real: None },
            None if below(path).next().is_some() => Answer::Unreadable("EISDIR".into()),
            None => Answer::Absent,
        },
        Query::Stat { path } if files.contains_key(path) => Answer::Stat { kind: EntryKind::File, real: None },
        Query::Stat { path } if below(path).next().is_some() => Answer::Stat { kind: EntryKind::Dir, real: None },
        Query::Dir { path } if below(path).next().is_some() => {
            let mut entries: Vec<Entry> = below(path)
                .map(|(relative, _)| match relative.split_once('/') {
                    Some((name, _)) => Entry { name: name.into(), kind: EntryKind::Dir },
                    None => Entry { name: relative.into(), kind: EntryKind::File },
                })
                .collect();
            entries.dedup();
            Answer::Dir { entries, real: None }
        }
        Query::Stamps { root, paths } => batch::stamps_in(files, root, &String::from_utf8_lossy(paths)),
        Query::Files { root, paths, suffix, limit } => batch::files_in(files, root, paths, suffix, *limit),
        Query::Settled { .. } => Answer::Settled,
        Query::Walk { root, skip } => {
            answer_from_files(files, &Query::Scan { root: root.clone(), word: String::new(), skip: skip.clone() })
        }
        Query::Digests { root, paths, staged, .. } => {
            let digest = |file: &String| {
                let staged = staged.iter().find(|(name, _)| name == file).map(|(_, bytes)| bytes);
                let absolute = path::join(root, file);
                match staged.or(files.get(&absolute)) {
                    Some(bytes) => digest::of_file(bytes),
                    None if below(&absolute).next().is_some() => digest::FOLDER.into(),
                    None => String::new(),
                }
            };
            Answer::Paths(paths.iter().map(digest).collect())
        }
        Query::Scan { root, word, skip } => Answer::Paths(
            below(root)
                .filter(|(relative, _)| !path::folders(relative).any(|folder| skip.iter().any(|name| name == folder)))
                .filter(|(_, bytes)| memchr::memmem::find(bytes, word.as_bytes()).is_some())
                .map(|(relative, _)| relative.to_string())
                .collect(),
        ),
        _ => Answer::Absent,
    }
}
