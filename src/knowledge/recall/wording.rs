//! Tells a copy of a statement from its opposite. Search terms cannot: they leave out `not`, `before` and the order.

use super::terms::is_unspaced;

const NEGATIONS: [&str; 13] =
    ["not", "no", "never", "cannot", "none", "nor", "neither", "without", "不", "没", "无", "非", "未"];
/// Stands before a text's first word, and after its last.
const EDGE: &str = "";

/// Whether they differ only in case, markup and punctuation, or in where they were cut off.
pub fn is_same(one: &str, other: &str) -> bool {
    let (one, other) = (one.to_lowercase(), other.to_lowercase());
    words(&one).into_iter().zip(words(&other)).all(|(word, its)| word == its)
}

/// For texts that have most words in common, of which one may abridge the other.
pub fn disagree(one: &str, other: &str, have_same_terms: bool) -> bool {
    let (one, other) = (one.to_lowercase(), other.to_lowercase());
    let (one, other) = (words(&one), words(&other));
    let negations = |words: &[&str]| words.iter().filter(|word| is_negation(word)).count();
    have_same_terms && negations(&one) != negations(&other)
        || denies(&one, &other)
        || denies(&other, &one)
        || has_swap(&one, &other)
}

/// Whether `one` has a negation between two words that stand side by side in `other`.
fn denies(one: &[&str], other: &[&str]) -> bool {
    // What `does not try` denies is `tries`.
    let one: Vec<&str> = one.iter().copied().filter(|word| !["do", "does", "did"].contains(word)).collect();
    let has_pair = |words: &[&str], around: &[&str]| {
        words.windows(2).any(|pair| pair[0] == around[0] && pair[1].chars().take(2).eq(around[2].chars().take(2)))
    };
    let is_denial = |around: &&[&str]| is_negation(around[1]) && !has_pair(&one, around);
    one.windows(3).filter(is_denial).any(|around| has_pair(other, around))
}

/// Whether each has a word of its own in the same place, or another number after the same word.
fn has_swap(one: &[&str], other: &[&str]) -> bool {
    let is_number = |word: &str| word.starts_with(|c: char| c.is_ascii_digit());
    let is_own = |around: &[&str], words: &[&str]| match is_number(around[1]) {
        true => words.windows(2).all(|pair| *pair != around[..2]),
        false => !words.contains(&around[1]),
    };
    let is_in_place = |ours: &[&str], its: &[&str]| {
        ours[0] == its[0] && (ours[2] == its[2] || is_number(ours[1]) && is_number(its[1])) && is_own(its, one)
    };
    let mut own = one.windows(3).filter(|ours| is_own(ours, other));
    own.any(|ours| other.windows(3).any(|its| is_in_place(ours, its)))
}

fn is_negation(word: &str) -> bool {
    NEGATIONS.contains(&word) || word.ends_with("n't") || word.ends_with("n’t")
}

/// Between two edges. A text that was cut off has no second edge, and loses its last word, which may be half of one.
fn words(text: &str) -> Vec<&str> {
    let is_part = |c: char| c.is_alphanumeric() || "'’<>=".contains(c);
    let mut words = vec![EDGE];
    for run in text.split(|c| !is_part(c)) {
        words.extend(
            run.split_inclusive(is_unspaced).map(|word| word.trim_matches('\'')).filter(|word| !word.is_empty()),
        );
    }
    if text.ends_with('…') && words.len() > 2 {
        words.pop();
    } else {
        words.push(EDGE);
    }
    words
}
