//! Text as search terms: stems of words, the parts of identifiers, and pairs of characters where there are no spaces.

use rust_stemmers::{Algorithm, Stemmer};

/// A term is known by its hash alone, so that an index needs no dictionary.
pub type Term = u32;

const STOP_WORDS: &str = "a about after all also an and any are as at be because been before being both but by can \
    could did do does each for from had has have how i if in into is it its just may more must my no not of on one \
    only or other our out over s should so some such t than that the their them then there these they this those to \
    too up us very via was we were what when where whether which while who why will with would you your";
/// What code calls a thing, and what prose does.
const SHORT_FORMS: &str = "arg=argument attr=attribute auth=authentication aux=auxiliary cfg=configuration \
    config=configuration conn=connection ctx=context db=database dep=dependency dim=dimension dir=directory \
    doc=documentation env=environment err=error eval=evaluation fn=function func=function idx=index img=image \
    impl=implementation init=initialize len=length lib=library max=maximum min=minimum msg=message norm=normalize \
    num=number param=parameter pkg=package pos=position prev=previous ptr=pointer ref=reference rel=relative \
    repo=repository req=request seq=sequence spec=specification sync=synchronize tmp=temporary util=utility \
    var=variable";
const NO_TERM: Term = 0;
const SLOTS: usize = 1 << 16;
const FNV_START: u64 = 0xcbf2_9ce4_8422_2325;
const FNV_PRIME: u64 = 0x100_0000_01b3;

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Word,
    /// A whole identifier, after this many words that are its parts.
    Compound(usize),
    /// One character of a longer run that has no spaces.
    Character,
}

/// Remembers recent stems, since stemming costs far more than a look-up.
#[derive(Debug, Default)]
pub struct Analyzer {
    stems: Vec<(u32, Term)>,
    stop_words: Vec<u64>,
    long_forms: Vec<(u64, &'static str)>,
}

fn hash(bytes: &[u8]) -> u64 {
    let (mut hash, mut at) = (FNV_START, 0);
    while at < bytes.len() {
        let lower = bytes[at].to_ascii_lowercase();
        hash = (hash ^ lower as u64).wrapping_mul(FNV_PRIME);
        at += 1;
    }
    hash ^ (hash >> 29)
}

fn term(text: &str) -> Term {
    (hash(text.as_bytes()) as Term).max(NO_TERM + 1)
}

/// A term that no text yields, for a fact about an entry.
pub fn label(field: &str, value: &str) -> Term {
    term(&[field, "=", value].concat())
}

pub fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{3040}'..='\u{30FF}' | '\u{3400}'..='\u{9FFF}' | '\u{AC00}'..='\u{D7AF}' | '\u{20000}'..='\u{3134F}')
}

impl Analyzer {
    pub fn each(&mut self, text: &str, emit: &mut dyn FnMut(Term, Form)) {
        let bytes = text.as_bytes();
        let mut at = 0;
        while at < bytes.len() {
            let (start, mut is_plain) = (at, true);
            while at < bytes.len() {
                match bytes[at] {
                    b'a'..=b'z' => {}
                    b'A'..=b'Z' => is_plain &= at == start,
                    b'0'..=b'9' | b'_' => is_plain = false,
                    0xC0.. => match text[at..].chars().next() {
                        Some(c) if c.is_alphanumeric() && !is_unspaced(c) => at += c.len_utf8() - 1,
                        _ => break,
                    },
                    _ => break,
                }
                at += 1;
            }
            if at == start {
                at += if bytes[at] >= 0xC0 { unspaced(&text[at..], emit).max(1) } else { 1 };
            } else if is_plain {
                self.word(&bytes[start..at], Form::Word, emit);
            } else {
                self.identifier(&bytes[start..at], emit);
            }
        }
    }

    /// The distinct words, sorted by hash.
    pub fn set(&mut self, text: &str) -> Vec<Term> {
        let mut terms = Vec::new();
        self.each(text, &mut |term, form| terms.extend((form == Form::Word).then_some(term)));
        terms.sort_unstable();
        terms.dedup();
        terms
    }

    fn identifier(&mut self, name: &[u8], emit: &mut dyn FnMut(Term, Form)) {
        let (mut start, mut parts, mut words, mut at) = (0, 0, 0, 0);
        while at <= name.len() {
            let is_gap = at == name.len() || name[at] == b'_';
            let is_hump = !is_gap && at > start && {
                // The last capital of `HTTPServer` starts a word; that of `URLs` does not.
                let starts_word = at + 2 < name.len() && matches!((name[at + 1], name[at + 2]), (b'a'.., b'a'..));
                match (name[at - 1], name[at]) {
                    (b'A'..=b'Z', b'A'..=b'Z') => starts_word,
                    (_, b'A'..=b'Z') => true,
                    (before, b'0'..=b'9') => before > b'9' && at - start > 2,
                    _ => false,
                }
            };
            if is_gap || is_hump {
                if at > start {
                    words += usize::from(self.word(&name[start..at], Form::Word, emit));
                    parts += 1;
                }
                start = at + usize::from(is_gap);
            }
            at += 1;
        }
        if parts > 1 {
            let mut whole = name.to_vec();
            whole.retain(|byte| *byte != b'_');
            self.word(&whole, Form::Compound(words), emit);
        }
    }

    /// Whether it is a term.
    fn word(&mut self, word: &[u8], form: Form, emit: &mut dyn FnMut(Term, Form)) -> bool {
        if self.stems.is_empty() {
            self.stems = vec![(0, NO_TERM); SLOTS];
            self.stop_words = STOP_WORDS.split(' ').map(|word| hash(word.as_bytes())).collect();
            let pairs = SHORT_FORMS.split(' ').filter_map(|pair| pair.split_once('='));
            self.long_forms = pairs.map(|(short, long)| (hash(short.as_bytes()), long)).collect();
        }
        let key = hash(word);
        let (slot, tag) = (key as usize % SLOTS, (key >> 32) as u32 | 1);
        if self.stems[slot].0 != tag {
            self.stems[slot] = (tag, if self.stop_words.contains(&key) { NO_TERM } else { stem(self.in_full(word)) });
        }
        let term = self.stems[slot].1;
        if term != NO_TERM {
            emit(term, form);
        }
        term != NO_TERM
    }

    fn in_full<'a>(&self, word: &'a [u8]) -> &'a [u8] {
        if word.len() > "configs".len() {
            return word;
        }
        let keys = [hash(word), hash(word.strip_suffix(b"s").unwrap_or(word))];
        let known = self.long_forms.iter().find(|(short, _)| *short == keys[0] || *short == keys[1]);
        known.map_or(word, |(_, long)| long.as_bytes())
    }
}

fn stem(word: &[u8]) -> Term {
    let mut word = String::from_utf8_lossy(word).to_lowercase();
    // `optimiser` is `optimizer`, and `raise` is too short to be such a word.
    let is_british = |at: &usize| *at >= 5 && ["e", "ed", "es", "er", "ers", "ing", "ation"].contains(&&word[at + 2..]);
    if let Some(at) = word.rfind("is").filter(is_british) {
        word.replace_range(at..at + 2, "iz");
    }
    let is_english = word.len() <= 40 && word.bytes().all(|byte| byte.is_ascii_lowercase());
    if is_english { term(&Stemmer::create(Algorithm::English).stem(&word)) } else { term(&word) }
}

/// Emits the run of Chinese, Japanese or Korean that `text` starts with, and returns its length.
fn unspaced(text: &str, emit: &mut dyn FnMut(Term, Form)) -> usize {
    let run = &text[..text.find(|c| !is_unspaced(c)).unwrap_or(text.len())];
    let mut previous = None;
    for (at, c) in run.char_indices() {
        let end = at + c.len_utf8();
        emit(term(&run[at..end]), if c.len_utf8() == run.len() { Form::Word } else { Form::Character });
        if let Some(start) = previous.replace(at) {
            emit(term(&run[start..end]), Form::Word);
        }
    }
    run.len()
}

/// How many terms two sets share.
pub fn shared(a: &[Term], b: &[Term]) -> usize {
    a.iter().filter(|term| b.binary_search(term).is_ok()).count()
}
