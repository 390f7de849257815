//! The index of a few plans, laid out so that a search reads only the blocks that it needs.
//!
//! Its body is the entries, then buckets of postings; its head says where those are. Each block is a length, a
//! checksum and its contents.

use bstr::ByteSlice;
use xxhash_rust::xxh64::xxh64;

use super::cites;
use super::entry::{Draft, Kind, Passage};
use super::terms::{Analyzer, Form, Term, label};
use crate::base::text::clip;
use crate::world::boundary::Bytes;

const BUCKET_BITS: u32 = 10;
const BUCKETS: usize = 1 << BUCKET_BITS;
/// Entries start at multiples of this, so that a posting can hold the place of one.
const ALIGNMENT: usize = 32;
const BLOCK_HEADER: usize = 12;
/// No entry's block is longer.
const ENTRY_LIMIT: u32 = 8192;
const SHOWN_BYTES: usize = 320;
const SHOWN_CITES: usize = 4;

/// From the top: the term's bits above its bucket (22), the entry's place (24), its length (10), its kind (3), and
/// how often it has the term (5).
#[derive(Clone, Copy)]
pub struct Posting(u64);

impl Posting {
    pub fn place(self) -> u32 {
        (self.0 >> 18) as u32 & 0xFF_FFFF
    }

    pub fn length(self) -> f32 {
        ((self.0 >> 8) & 0x3FF) as f32
    }

    pub fn kind(self) -> usize {
        (self.0 >> 5) as usize & 7
    }

    pub fn count(self) -> f32 {
        (self.0 & 31) as f32
    }
}

#[derive(Debug, Default)]
pub struct Head {
    /// Ties the blocks to this head.
    seal: u64,
    /// A digest of the watched paths' stamps when they were read.
    pub stamps: u64,
    pub entries: u64,
    pub words: u64,
    /// Where each bucket starts, and where the last ends.
    starts: Vec<u8>,
    /// The place where each plan's entries start, and where the last plan's end.
    pub runs: Vec<u32>,
    /// Each ended by NUL.
    pub watched: Bytes,
}

fn push_block(out: &mut Vec<u8>, seal: u64, contents: &[u8]) {
    let checksum = xxh64(contents, seal ^ out.len() as u64);
    out.extend_from_slice(&(contents.len() as u32).to_le_bytes());
    out.extend_from_slice(&checksum.to_le_bytes());
    out.extend_from_slice(contents);
}

/// The contents of the block that was read from `offset`, unless it is damaged.
fn block(bytes: &[u8], seal: u64, offset: u32) -> Option<&[u8]> {
    let (length, rest) = bytes.split_first_chunk()?;
    let (checksum, rest) = rest.split_first_chunk()?;
    let contents = rest.get(..u32::from_le_bytes(*length) as usize)?;
    (xxh64(contents, seal ^ u64::from(offset)) == u64::from_le_bytes(*checksum)).then_some(contents)
}

impl Head {
    /// `key` stands for the plans that it covers and the code that read them.
    pub fn encode(&self, key: u64) -> Vec<u8> {
        let numbers = [self.seal, self.stamps, self.entries, self.words, self.runs.len() as u64].map(u64::to_le_bytes);
        let runs: Vec<u8> = self.runs.iter().flat_map(|place| place.to_le_bytes()).collect();
        let mut out = Vec::new();
        push_block(&mut out, key, &[numbers.as_flattened(), &self.starts, &runs, &self.watched].concat());
        out
    }

    pub fn decode(bytes: &[u8], key: u64) -> Option<Self> {
        let (numbers, rest) = block(bytes, key, 0)?.split_at_checked(40)?;
        let number = |position: usize| u64::from_le_bytes(numbers.as_chunks().0[position]);
        let (starts, rest) = rest.split_at_checked((BUCKETS + 1) * 4)?;
        let (runs, watched) = rest.split_at_checked(number(4) as usize * 4)?;
        let runs = runs.as_chunks().0.iter().map(|place| u32::from_le_bytes(*place)).collect();
        let (starts, watched) = (starts.to_vec(), watched.to_vec().into());
        Some(Self { seal: number(0), stamps: number(1), entries: number(2), words: number(3), starts, runs, watched })
    }

    /// The offset and length of the block with this term's postings.
    pub fn span_of_term(&self, term: Term) -> (u32, u32) {
        let start = |bucket: usize| u32::from_le_bytes(self.starts.as_chunks().0[bucket]);
        let bucket = term as usize % BUCKETS;
        (start(bucket), start(bucket + 1).saturating_sub(start(bucket)))
    }

    pub fn span_of_entry(place: u32) -> (u32, u32) {
        (place * ALIGNMENT as u32, ENTRY_LIMIT)
    }

    /// In order of place. None if the block is damaged.
    pub fn postings(&self, term: Term, bytes: &[u8]) -> Option<Vec<Posting>> {
        let all = block(bytes, self.seal, self.span_of_term(term).0)?.as_chunks().0;
        let (mut found, mut at) = (Vec::new(), 0);
        while at < all.len() {
            let posting = u64::from_le_bytes(all[at]);
            if posting >> 42 == u64::from(term >> BUCKET_BITS) {
                found.push(Posting(posting));
            }
            at += 1;
        }
        Some(found)
    }

    pub fn entry(&self, place: u32, bytes: &[u8]) -> Option<Passage> {
        let (numbers, texts) = block(bytes, self.seal, Self::span_of_entry(place).0)?.split_first_chunk::<5>()?;
        let [kind, line @ ..] = *numbers;
        let mut texts = texts.split_str("\0").map(|text| text.to_str_lossy().into_owned());
        let mut next = || texts.next();
        let (plan, file, id, text, sequel) = (next()?, next()?, next()?, next()?, next()?);
        let (kind, line) = (*Kind::ALL.get(usize::from(kind))?, u32::from_le_bytes(line) as usize);
        Some(Passage { kind, plan, file, line, id, text, sequel, cites: texts.collect() })
    }
}

pub struct Builder {
    head: Head,
    body: Vec<u8>,
    buckets: Vec<Vec<u64>>,
    block: Vec<u8>,
    plan: String,
}

impl Builder {
    /// `seal` is a digest of all that will be added.
    pub fn new(seal: u64) -> Self {
        let head = Head { seal, ..Head::default() };
        Self { head, body: Vec::new(), buckets: vec![Vec::new(); BUCKETS], block: Vec::new(), plan: String::new() }
    }

    pub fn add(&mut self, analyzer: &mut Analyzer, Draft { entry, more, touches }: &Draft) {
        let place = (self.body.len() / ALIGNMENT) as u64;
        if place == 0 || self.plan != entry.plan {
            self.head.runs.push(place as u32);
            self.plan.clone_from(&entry.plan);
        }
        let mut terms = Vec::with_capacity(256);
        let mut words = 0;
        let mut named = Vec::new();
        for text in [&entry.text, &entry.sequel, more] {
            // A step is found by its file, and the reason that it repeats for each file would drown the rest.
            if entry.kind != Kind::Step {
                analyzer.each(text, &mut |term, form| {
                    terms.push(term);
                    words += u64::from(form == Form::Word);
                });
            }
            named.append(&mut cites::paths(text));
        }
        named.iter().chain(touches).for_each(|file| terms.extend(cites::labels(file)));
        terms.push(label("plan", &entry.plan));
        if !entry.id.is_empty() {
            terms.push(label(&entry.plan, &entry.id));
        }
        let facts = place << 18 | words.min(0x3FF) << 8 | (entry.kind as u64) << 5;
        for term in terms {
            self.post(term, facts);
        }
        self.head.entries += u64::from(entry.kind != Kind::Step);
        self.head.words += words;
        self.store(entry, &named);
    }

    fn post(&mut self, term: Term, facts: u64) {
        let posting = u64::from(term >> BUCKET_BITS) << 42 | facts;
        let bucket = &mut self.buckets[term as usize % BUCKETS];
        // This entry's postings are the last in each bucket.
        let mut at = bucket.len();
        while at > 0 && (bucket[at - 1] ^ posting) << 22 >> 40 == 0 && bucket.len() - at < 64 {
            at -= 1;
            if bucket[at] >> 5 == posting >> 5 {
                bucket[at] += u64::from(bucket[at] & 31 < 31);
                return;
            }
        }
        bucket.push(posting | 1);
    }

    fn store(&mut self, entry: &Passage, named: &[String]) {
        self.block.clear();
        self.block.push(entry.kind as u8);
        self.block.extend_from_slice(&(entry.line as u32).to_le_bytes());
        let cites = if entry.cites.is_empty() { named } else { &entry.cites };
        let cites = cites.iter().filter(|file| !file.starts_with("findings/")).take(SHOWN_CITES);
        let (text, sequel) = (clip(&entry.text, SHOWN_BYTES), clip(&entry.sequel, SHOWN_BYTES));
        for text in [&entry.plan, &entry.file, &entry.id, &text, &sequel].into_iter().chain(cites) {
            self.block.extend_from_slice(text.as_bytes());
            self.block.push(0);
        }
        self.block.truncate((self.block.len() - 1).min(ENTRY_LIMIT as usize - BLOCK_HEADER));
        push_block(&mut self.body, self.head.seal, &self.block);
        self.body.resize(self.body.len().next_multiple_of(ALIGNMENT), 0);
    }

    pub fn finish(mut self) -> (Head, Vec<u8>) {
        self.head.runs.push((self.body.len() / ALIGNMENT) as u32);
        self.body.reserve_exact(self.buckets.iter().map(|bucket| BLOCK_HEADER + bucket.len() * 8).sum());
        for bucket in self.buckets {
            self.head.starts.extend_from_slice(&(self.body.len() as u32).to_le_bytes());
            let bytes: Vec<[u8; 8]> = bucket.into_iter().map(u64::to_le_bytes).collect();
            push_block(&mut self.body, self.head.seal, bytes.as_flattened());
        }
        self.head.starts.extend_from_slice(&(self.body.len() as u32).to_le_bytes());
        (self.head, self.body)
    }
}
