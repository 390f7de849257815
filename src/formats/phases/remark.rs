//! What follows a status, which may take it back: `complete (except tests)`.

use super::marks::{mentions_any, starts_with_any, word};
use crate::base::text::{Loose, split_number};

/// Starts a remark that tells of an earlier status, and so takes nothing back.
pub const EARLIER: &str = "was:";

const CONDITIONS: &str = "when|once|if|until|unless";
const OPENS_DOUBT: &str = "but|however|apart from|other than|pending|awaiting|waiting|needs|still|todo|blocked|partial|\
                           partially|partly|mostly|almost|in progress|wip|not yet|not tested|not verified|not reviewed|\
                           not merged|not fully|not done|reopened|reverted|remaining|excepto|salvo|pendiente|außer|sauf";
const ENDS_DOUBT: &str = "failing|fail|fails|failed|broken|pending|remaining|remain|remains|left|todo|missing|\
                          outstanding|blocked|untested|unverified|incomplete|unfinished";
const DOUBT_IN_CHINESE: &str = "待验|待驗|待测|待測|待审|待審|待确认|未验|未驗|未测|未測|未完|尚未|除外";
const DENIALS: &str = "no|0|zero|none|nothing|without|fixed|resolved|previously";
const COUNTED: &str = "tests|tasks|items|checks|pass|passed|passing|done";

/// Whether this remark after "done" says that the work is not.
pub fn casts_doubt(remark: &str) -> bool {
    let remark = &remark[..remark.floor_char_boundary(200)];
    let remark = remark.find(EARLIER).map_or(remark, |at| &remark[..at]);
    let start = remark.trim_start_matches([' ', '*', '_', '`', '(', ',']);
    let turns_into = |after: &str| word(after.trim_start_matches(|c: char| !c.is_alphanumeric())).is_some();
    start.starts_with('?')
        || starts_with_any(start, CONDITIONS).is_some()
        || ["/", "|", "->", "-->", "=>", "→", "or "].iter().filter_map(|sign| start.strip_prefix(sign)).any(turns_into)
        || DOUBT_IN_CHINESE.split('|').any(|words| remark.contains(words))
        || falls_short(remark)
        || remark.replace(" - ", ",").replace(". ", ",").split([',', ';', '(', ')', '—', '–', ':']).any(is_reservation)
}

fn is_reservation(clause: &str) -> bool {
    let clause = clause.trim_matches(|c: char| !c.is_alphanumeric());
    let is = |word: &str, words| starts_with_any(word, words) == Some("");
    let doubts = starts_with_any(clause, OPENS_DOUBT).is_some()
        || clause.rsplit(' ').next().is_some_and(|last| is(last, ENDS_DOUBT))
        || mentions_any(clause, " but not | in progress");
    clause.split(' ').any(|word| is(word, "except")) || doubts && !clause.split(' ').any(|word| is(word, DENIALS))
}

/// `2/5`, `2 of 5` or `80%`, first in the remark or beside what it counts. Elsewhere it may be a date or a version.
fn falls_short(remark: &str) -> bool {
    let remark = remark.replace(" of ", "/").replace(" / ", "/");
    let words: Vec<&str> =
        remark.split(|c: char| !c.is_alphanumeric() && !"/%.".contains(c)).filter(|word| !word.is_empty()).collect();
    let is_counted = |at: usize| words.get(at).is_some_and(|word| starts_with_any(word, COUNTED).is_some());
    words.iter().enumerate().any(|(at, word)| {
        let Some((part, rest)) = split_number(word.trim_end_matches('.')) else { return false };
        let is_short = match rest.after("/").and_then(split_number) {
            Some((whole, "")) => part < whole && (part == 0 || !word.starts_with('0')),
            _ => rest == "%" && part < 100 && (words.len() == at + 1 || is_counted(at + 1)),
        };
        is_short && (at == 0 || is_counted(at - 1) || is_counted(at + 1))
    })
}
