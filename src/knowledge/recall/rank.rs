//! BM25 over the postings of all segments.

use super::entry::Kind;
use super::segment::{Head, Posting};
use super::terms::{Analyzer, Form, Term, label};
use super::{Search, cites};
use crate::base::path;

const SATURATION: f32 = 0.9;
const LENGTH_EFFECT: f32 = 0.6;
/// How much an entry gains when the rest of its plan is on the subject too.
const CONTEXT: f32 = 2.0;
/// The places that about twenty entries take.
const USUAL_RUN: f32 = 200.0;
/// A query's words past this many are ignored.
const MOST_TERMS: usize = 96;
/// What every goal says, whatever it is about.
const CHORES: &str = "add build change create fix get implement improve make new remove support update use work";
/// By kind. A decision binds later work, and a summary mostly repeats what is said better elsewhere.
const PRIORS: [f32; 8] = [1.0, 1.25, 1.0, 1.25, 1.1, 1.0, 0.9, 1.0];

pub struct Sought {
    pub term: Term,
    weight: f32,
    /// Below 1 for a part of an identifier, so that one long name does not outweigh the rest of the query.
    emphasis: f32,
    /// Whether it is one of the query's words, and not a form derived from them.
    is_word: bool,
    /// The filter that it satisfies, as a bit.
    filter: u8,
}

impl Sought {
    pub fn filter(term: Term, number: u8) -> Self {
        Self { term, weight: 0.1, emphasis: 1.0, is_word: false, filter: 1 << number }
    }
}

pub fn sought(analyzer: &mut Analyzer, words: &str) -> Vec<Sought> {
    let mut found: Vec<Sought> = Vec::new();
    let mut add = |term, weight, emphasis: f32, is_word| match found.iter().position(|sought| sought.term == term) {
        Some(known) => found[known].emphasis = emphasis.max(found[known].emphasis),
        None if found.len() < MOST_TERMS => found.push(Sought { term, weight, emphasis, is_word, filter: 0 }),
        None => {}
    };
    let mut terms: Vec<(Term, Form, f32)> = Vec::new();
    analyzer.each(words, &mut |term, form| {
        if let Form::Compound(parts) = form {
            terms.iter_mut().rev().take(parts).for_each(|part| part.2 /= (parts as f32).sqrt());
        }
        terms.push((term, form, 1.0));
    });
    let chores = if words.is_empty() { Vec::new() } else { analyzer.set(CHORES) };
    for (term, form, emphasis) in terms {
        match form {
            Form::Word if chores.contains(&term) => add(term, 0.3, emphasis, false),
            Form::Word | Form::Compound(_) => add(term, 1.0, emphasis, true),
            Form::Character => add(term, 0.2, emphasis, false),
        }
    }
    for file in cites::paths(words) {
        add(label("file", &file), 1.0, 1.0, false);
        add(label("name", path::name(&file)), 0.5, 1.0, false);
    }
    // `tax rates` may be written `taxRates`.
    let plain: Vec<&str> = words.split([' ', '-', '\n']).filter(|word| !word.is_empty()).take(MOST_TERMS).collect();
    for pair in plain.windows(2).map(|pair| pair.join("_")).filter(|pair| pair.is_ascii()) {
        analyzer.each(&pair, &mut |term, form| {
            if matches!(form, Form::Compound(_)) {
                add(term, 0.3, 1.0, false);
            }
        });
    }
    found
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Ranked {
    pub segment: usize,
    pub place: u32,
    pub score: f32,
    /// The share of the query's words that it has, the rare ones counting for more.
    pub coverage: f32,
    /// How far its plan as a whole is about the query, from 0 to 1.
    pub context: f32,
    /// How rare the words that it has are together. Chance alone brings some entry to about 1.
    pub surprise: f32,
    /// How many of the query's words it has.
    pub words: u8,
    filters: u8,
}

/// The best `limit`, best first.
pub fn best(
    sought: &[Sought],
    postings: &[Vec<Vec<Posting>>],
    heads: &[&Head],
    search: &Search,
    limit: usize,
) -> Vec<Ranked> {
    let kinds = bits(&search.kinds);
    let totals = heads.iter().fold((0, 0), |sum, head| (sum.0 + head.entries, sum.1 + head.words));
    let entries = totals.0.max(1) as f32;
    let usual_length = (totals.1 as f32 / entries).max(1.0);
    let rarity = |position: usize| {
        let holders = (postings.iter().map(|lists| lists[position].len()).sum::<usize>() as f32).clamp(1.0, entries);
        (1.0 + (entries - holders + 0.5) / (holders + 0.5)).ln()
    };
    let rarities: Vec<f32> = (0..sought.len()).map(rarity).collect();
    // Steeper than BM25's, since a query's one rare word says more than several that the whole project uses.
    let worth = |(sought, rarity): (&Sought, &f32)| rarity * rarity.sqrt().sqrt() * sought.weight * sought.emphasis;
    let worths: Vec<f32> = sought.iter().zip(&rarities).map(worth).collect();
    // The root keeps one unknown word from outweighing all the known ones.
    let share = |rarity: f32| rarity.max(0.7).sqrt();
    let words = sought.iter().zip(&rarities).filter(|(sought, _)| sought.is_word);
    // A long goal is about several things, and an entry need only be about one of them.
    let whole = words.map(|(_, rarity)| share(*rarity)).sum::<f32>().min(10.0 * share((1.0 + entries / 1.5).ln()));
    let chance = (1.5 * entries.ln() - 1.5).max(f32::EPSILON);
    let required = sought.iter().fold(0, |all, sought| all | sought.filter);
    let has_words = sought.iter().any(|sought| sought.is_word);

    let mut top: Vec<Ranked> = Vec::new();
    let (mut slots, mut found) = (Vec::<u32>::new(), Vec::<Ranked>::new());
    for (segment, lists) in postings.iter().enumerate() {
        for (((list, sought), rarity), worth) in lists.iter().zip(sought).zip(&rarities).zip(&worths) {
            let (share, surprise) = if sought.is_word { (share(*rarity) / whole, rarity / chance) } else { (0.0, 0.0) };
            slots.resize(slots.len().max(list.last().map_or(0, |last| last.place() as usize + 1)), 0);
            for posting in list.iter().filter(|posting| kinds >> posting.kind() & 1 == 1) {
                let slot = &mut slots[posting.place() as usize];
                if *slot == 0 {
                    found.push(Ranked { segment, place: posting.place(), ..Ranked::default() });
                    *slot = found.len() as u32;
                }
                let damping = SATURATION * (1.0 - LENGTH_EFFECT + LENGTH_EFFECT * posting.length() / usual_length);
                let ranked = &mut found[*slot as usize - 1];
                ranked.score += worth * PRIORS[posting.kind()] * posting.count() / (posting.count() + damping);
                ranked.surprise += surprise;
                ranked.words = ranked.words.saturating_add(sought.is_word.into());
                ranked.coverage += share;
                ranked.filters |= sought.filter;
            }
        }
        let runs = &heads[segment].runs;
        let context = if has_words { by_plan(lists, &worths, runs) } else { vec![0.0; runs.len()] };
        for mut ranked in found.drain(..) {
            if ranked.filters == required
                && ranked.score * (1.0 + CONTEXT) >= top.get(limit - 1).map_or(0.0, |last| last.score)
            {
                ranked.context = context[runs.partition_point(|start| *start <= ranked.place).saturating_sub(1)];
                ranked.score *= 1.0 + CONTEXT * ranked.context;
            }
            slots[ranked.place as usize] = 0;
            let is_beaten_by = |other: &Ranked| {
                other.score > ranked.score
                    || (other.score == ranked.score && (other.segment, other.place) < (segment, ranked.place))
            };
            let fits = ranked.filters == required
                && (ranked.coverage > search.least_coverage || !has_words && search.least_coverage == 0.0);
            if fits && (top.len() < limit || !top.last().is_some_and(is_beaten_by)) {
                top.insert(top.partition_point(is_beaten_by), ranked);
                top.truncate(limit);
            }
        }
    }
    top
}

/// For each plan of a segment, how far the plan as a whole is about the query, from 0 to 1.
fn by_plan(lists: &[Vec<Posting>], worths: &[f32], runs: &[u32]) -> Vec<f32> {
    let mut scores = vec![0.0; runs.len()];
    let whole: f32 = worths.iter().sum();
    for (list, worth) in lists.iter().zip(worths) {
        let mut at = 0;
        for (score, run) in scores.iter_mut().zip(runs.windows(2)) {
            let start = at;
            while at < list.len() && list[at].place() < run[1] {
                at += 1;
            }
            let (count, length) = ((at - start) as f32, (run[1] - run[0]) as f32 / USUAL_RUN);
            *score += worth / whole * count / (count + SATURATION * (1.0 - LENGTH_EFFECT + LENGTH_EFFECT * length));
        }
    }
    scores
}

fn bits(kinds: &[Kind]) -> u8 {
    let given = kinds.iter().fold(0, |bits, kind| bits | 1 << *kind as u8);
    if given == 0 { !(1 << Kind::Step as u8) } else { given }
}
