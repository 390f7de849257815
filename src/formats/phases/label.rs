//! `Phase 2`, in any language.

use super::marks::{folded, starts_with_any};
use crate::base::text::split_digits;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unit {
    Phase,
    Step,
}

impl Unit {
    pub fn words(self) -> &'static str {
        match self {
            Self::Phase => "phase|fase|阶段|階段|المرحلة|stage|faza|etapa|etap|étape|フェーズ|단계|фаза|этап",
            Self::Step => "step|task|milestone|sprint|paso|passo|schritt|krok|步骤|步驟|步|任务|ステップ|шаг",
        }
    }

    fn strip(self, text: &str) -> Option<&str> {
        let key = folded(text);
        self.words().split('|').find(|word| key.starts_with(word)).and_then(|word| text.get(word.len()..))
    }
}

pub struct Label<'a> {
    pub id: String,
    /// The id as it is written.
    pub written: &'a str,
    pub rest: &'a str,
}

impl<'a> Label<'a> {
    /// The label that `text` starts with, past any decoration.
    pub fn leading(text: &'a str, unit: Unit) -> Option<Self> {
        let text = text.trim_start_matches(|c: char| !c.is_alphanumeric());
        if let Some(rest) = unit.strip(text) {
            let glued = text.is_char_boundary(1) && rest.starts_with(char::is_alphabetic);
            let rest = Some(rest.trim_start_matches([' ', '#', '\u{A0}'])).filter(|rest| !glued && !rest.is_empty())?;
            return Self::number(rest).or_else(|| Self::spelled(rest));
        }
        // 第一阶段, 1단계
        let label = Self::number(text.strip_prefix('第').unwrap_or(text).trim_start())?;
        let is_counted =
            text.starts_with('第') || !label.rest.starts_with(' ') && crate::base::text::is_number(label.written);
        let word = Some(label.rest.trim_start()).filter(|word| is_counted && !word.is_char_boundary(1))?;
        Some(Self { rest: unit.strip(word)?, ..label })
    }

    /// Also after a status in brackets, as in `[done] Phase 1`.
    pub fn in_item(text: &'a str, unit: Unit) -> Option<Self> {
        Self::leading(text, unit).or_else(|| Self::leading(text.strip_prefix('[')?.split_once(']')?.1, unit))
    }

    /// Also after a date or a few words, as in `Build steps — Phase 1`.
    pub fn in_heading(title: &'a str, unit: Unit) -> Option<Self> {
        Self::in_item(title, unit).or_else(|| {
            let undated = title.trim_start_matches(|c: char| !c.is_alphabetic());
            let after_dash = || ["—", "–", " - ", ": "].iter().find_map(|dash| title.split_once(dash));
            Self::leading(undated, unit).or_else(|| Self::leading(after_dash()?.1, unit))
        })
    }

    /// The first label anywhere in the start of `text`.
    pub fn within(text: &'a str) -> Option<Self> {
        let starts = text.char_indices().take(40).filter(|(_, c)| c.is_alphanumeric());
        starts.into_iter().find_map(|(at, _)| Self::leading(&text[at..], Unit::Phase))
    }

    /// A bare number that starts a title or fills a cell: `1. Read`, `P2`.
    pub fn ordinal(text: &'a str) -> Option<Self> {
        let text = text.trim_start_matches(['*', '_', '`', '#', ' ']);
        let label = Self::number(text.strip_prefix(['P', 'M', 'S']).unwrap_or(text))?;
        let is_ordinal = label.is_set_off() || label.rest.starts_with([')', '、']) || label.id.contains('.');
        (label.id.starts_with(|c: char| c.is_ascii_digit()) && label.id.len() < 8 && is_ordinal).then_some(label)
    }

    /// `2`, `2.5`, `3b`, `A`, `IV` or `十二`.
    fn number(text: &'a str) -> Option<Self> {
        let han = |c: char| "一二三四五六七八九十".chars().position(|numeral| numeral == c).map(|index| index + 1);
        let numerals = text.len() - text.trim_start_matches(|c| han(c).is_some()).len();
        if (1..=9).contains(&numerals) {
            let add = |sum: usize, digit: usize| if digit == 10 { sum.max(1) * 10 } else { sum + digit };
            let value = text[..numerals].chars().filter_map(han).fold(0, add);
            return Some(Self { id: value.to_string(), written: &text[..numerals], rest: &text[numerals..] });
        }
        let mut rest = text.trim_start_matches(|c: char| c.is_ascii_alphanumeric());
        while let Some(more) = rest.strip_prefix(['.', '-']).filter(|more| !split_digits(more).0.is_empty()) {
            rest = more.trim_start_matches(|c: char| c.is_ascii_alphanumeric());
        }
        let written = &text[..text.len() - rest.len()];
        let letters = written.bytes().filter(u8::is_ascii_alphabetic).count();
        let is_roman = letters == written.len() && written.bytes().all(|byte| b"IVX".contains(&byte));
        let starts_well = written.starts_with(|c: char| c.is_ascii_digit() || c.is_ascii_uppercase());
        (starts_well && (letters <= 1 || is_roman)).then(|| Self { id: written.into(), written, rest })
    }

    /// `Two`, where a title follows.
    fn spelled(text: &'a str) -> Option<Self> {
        let names = "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve".split('|');
        let (rest, number) =
            names.zip(1usize..).find_map(|(name, number)| Some((starts_with_any(text, name)?, number)))?;
        Some(Self { id: number.to_string(), written: &text[..text.len() - rest.len()], rest }).filter(Self::is_set_off)
    }

    /// What stands before the id in `text`, which the label was read from.
    pub fn lead<'t>(&self, text: &'t str) -> &'t str {
        &text[..self.written.as_ptr().addr() - text.as_ptr().addr()]
    }

    /// Whether a title follows, and not more of a sentence as in `Phase 1 exit criteria`.
    pub fn is_set_off(&self) -> bool {
        !self.rest.trim_start().starts_with(char::is_alphanumeric)
    }
}
