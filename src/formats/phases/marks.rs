//! The words, symbols and boxes that state a status.

use std::ops::Range;

use super::remark;
use crate::base::markdown::Line;
use crate::base::text::{Loose, split_number};
use crate::model::Status::{self, *};

const ORDER: [Status; 6] = [Pending, InProgress, Done, Failed, Blocked, Skipped];

/// A row for each language, in the order of `ORDER`. The first spelling is the one that we write.
const WORDS: [[&str; 6]; 13] = [
    [
        "pending|todo|to do|not started|not complete|not completed|not done|not yet|incomplete|unfinished|planned|\
         next|future|queued|upcoming|waiting|deferred",
        "in progress|inprogress|wip|active|current|ongoing|doing|started|running|underway|partial|partially|mostly|\
         in review",
        "complete|completed|done|finished",
        "failed",
        "blocked|on hold|paused",
        "skipped|cancelled|canceled|dropped",
    ],
    [
        "未开始|待开始|待办|待处理|待执行|未完成|待完成|计划中",
        "进行中|执行中|部分完成",
        "已完成|完成|全部完成",
        "失败",
        "阻塞|已阻塞|暂停",
        "已跳过|跳过|已取消",
    ],
    ["未開始|待開始|待辦|待處理", "進行中|執行中", "已完成", "失敗", "阻塞", "已跳過|跳過"],
    [
        "pendiente|no iniciado|sin empezar",
        "en progreso|en curso|en proceso",
        "completado|completada|completo|completa|hecho|terminado|terminada",
        "fallido",
        "bloqueado|bloqueada",
        "omitido|cancelado",
    ],
    [
        "ausstehend|offen",
        "in arbeit|in bearbeitung|läuft",
        "abgeschlossen|erledigt|fertig",
        "fehlgeschlagen",
        "blockiert",
        "übersprungen",
    ],
    [
        "pendente|a fazer|não iniciado",
        "em andamento|em progresso",
        "concluído|concluída|concluido|feito",
        "falhou",
        "bloqueado",
        "ignorado",
    ],
    [
        "oczekuje|do zrobienia",
        "w toku|w trakcie",
        "ukończone|ukończona|zakończone|zakończona|zrobione|gotowe",
        "nieudane",
        "zablokowane",
        "pominięte",
    ],
    ["未着手|未完了", "進行中|作業中|対応中|部分完了|一部完了", "完了", "失敗", "保留", "スキップ"],
    ["대기|예정|미완료", "진행 중|진행중", "완료|완료됨", "실패", "보류", "건너뜀"],
    [
        "ожидает|не начато",
        "в работе|в процессе",
        "завершено|завершён|завершена|готово|выполнено",
        "ошибка",
        "заблокировано",
        "пропущено",
    ],
    ["in attesa|da fare|non iniziato", "in corso", "completato|completata", "fallito", "bloccato", "saltato"],
    ["à faire|en attente|non commencé", "en cours", "terminé|terminée", "échoué", "bloqué", "ignoré"],
    ["قيد الانتظار|معلق", "قيد التنفيذ", "مكتمل|مكتملة", "فشل", "محظور", "تم التخطي"],
];

/// Coloured symbols, then plain ones.
const SYMBOLS: [[&str; 6]; 2] = [["⬜⏳⏸🔲🔜", "🔄🚧▶", "✅✔☑", "❌", "⛔🚫", "⏭"], ["○☐", "⟳", "✓", "✗", "⊘", "↷"]];
const BOXES: [&str; 6] = [" ", "/", "x", " ", "!", " "];
const LABELS: &str = "status|estado|状态|狀態|状態|الحالة|상태|ステータス|статус|statut|état|stato|stan";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Box,
    /// With its row of the table.
    Symbol(usize),
    Word(usize),
    /// Stands where a status should, and is none that we know.
    Unknown,
}

#[derive(Clone, Debug)]
pub struct Mark {
    pub status: Status,
    pub form: Form,
    pub range: Range<usize>,
}

/// One or more marks side by side, as in `✅ done`.
#[derive(Clone, Debug)]
pub struct Statement {
    pub status: Status,
    pub marks: Vec<Mark>,
    pub line: usize,
    /// What is said about it, after its marks.
    pub remark: Range<usize>,
    /// Whether its marks say "done" and its remark takes that back.
    pub is_doubted: bool,
}

impl Statement {
    pub fn of_box(line: &Line, inside: &str) -> Self {
        let status = match inside {
            "x" | "X" | "✓" | "✔" | "✅" => Done,
            "/" | "~" | ">" => InProgress,
            "!" => Blocked,
            _ => Pending,
        };
        Self::single(line, inside, status, Form::Box)
    }

    pub(super) fn single(line: &Line, part: &str, status: Status, form: Form) -> Self {
        Self::new(line, status, vec![Mark { status, form, range: line.range_of(part) }])
    }

    fn new(line: &Line, status: Status, marks: Vec<Mark>) -> Self {
        Self { status, marks, line: line.index, remark: 0..0, is_doubted: false }
    }

    /// A place that holds nothing but a status: a cell, or what follows a label.
    pub fn of_value(line: &Line, value: &str) -> Self {
        let Some((mut found, rest)) = Self::leading(line, value) else {
            return Self::single(line, value, Pending, Form::Unknown);
        };
        if !rest.is_empty() {
            found.take_remark(line, rest);
        }
        found
    }

    pub(super) fn take_remark(&mut self, line: &Line, text: &str) {
        self.remark = line.range_of(text);
        if self.status == Done && remark::casts_doubt(text) {
            (self.status, self.is_doubted) = (Pending, true);
        }
    }

    pub fn of_labelled(line: &Line) -> Option<Self> {
        let text = line.text.trim_start_matches(|c: char| !c.is_alphanumeric() && c != '|' && c != '[');
        let rest = starts_with_any(text, LABELS).filter(|_| !line.fenced)?;
        let value = rest.trim_start_matches(['*', '_', ' ']).strip_prefix([':', '：'])?;
        let closes_label = !rest.starts_with(['*', '_']);
        Some(Self::of_value(line, if closes_label { value.trim_start_matches(['*', '_']) } else { value }.trim()))
    }

    /// The status that `text` starts with, past any decoration, and the rest.
    pub fn leading<'a>(line: &Line, text: &'a str) -> Option<(Self, &'a str)> {
        let mut marks = Vec::new();
        let (mut rest, mut after_marks) = (text, text);
        // The bound keeps a line of brackets from being read once for each of them.
        for _ in 0..12 {
            let Some(c) = rest.chars().next().filter(|c| !c.is_alphanumeric() && *c != '~') else { break };
            let (part, after) = rest.split_at(c.len_utf8());
            rest = after;
            if c == '[' && after.as_bytes().get(1) == Some(&b']') {
                marks.extend(Self::of_box(line, &after[..1]).marks);
                (rest, after_marks) = (&after[2..], &after[2..]);
            } else if let Some((status, row)) = symbol(c) {
                rest = after.strip_prefix('\u{FE0F}').unwrap_or(after);
                let start = line.range_of(part).start;
                marks.push(Mark { status, form: Form::Symbol(row), range: start..line.range_of(rest).start });
                after_marks = rest;
            }
        }
        if let Some((status, row, length)) = word(rest) {
            after_marks = &rest[length..];
            let number = split_number(after_marks.trim_start_matches([' ', ':', '(', '~']));
            if status == Done && number.is_some_and(|(percent, unit)| percent < 100 && unit.starts_with('%')) {
                return None;
            }
            marks.push(Mark { status, form: Form::Word(row), range: line.range_of(&rest[..length]) });
        }
        let status = marks.last()?.status;
        // `DONE ✓`
        let next = after_marks.strip_prefix(' ').unwrap_or(after_marks);
        if let Some((c, (said, row))) = next.chars().next().and_then(|c| Some((c, symbol(c)?))) {
            after_marks = next[c.len_utf8()..].strip_prefix('\u{FE0F}').unwrap_or(&next[c.len_utf8()..]);
            let range = line.range_of(&next[..next.len() - after_marks.len()]);
            marks.push(Mark { status: said, form: Form::Symbol(row), range });
        }
        Some((Self::new(line, status, marks), after_marks))
    }

    /// From its first mark to its last.
    pub fn words(&self) -> Range<usize> {
        self.marks[0].range.start..self.marks[self.marks.len() - 1].range.end
    }

    pub fn is_finished(&self) -> bool {
        matches!(self.status, Done | Skipped)
    }

    pub fn is_only_box(&self) -> bool {
        !self.is_doubted && self.marks.iter().all(|mark| mark.form == Form::Box)
    }

    /// An empty place is neither known nor unknown.
    pub fn is_known(&self) -> bool {
        self.marks.iter().all(|mark| mark.form != Form::Unknown)
    }

    pub fn is_unknown(&self) -> bool {
        self.is_doubted || self.marks.iter().any(|mark| mark.form == Form::Unknown && mark.range.len() > 1)
    }
}

impl Form {
    /// Of the languages that have `word`, as both Chinese and Japanese have `進行中`, the one with most of `others`.
    pub fn of_word<'a>(word: &str, others: impl Iterator<Item = &'a str> + Clone) -> Self {
        let forms = (0..WORDS.len()).rev().map(Self::Word).filter(|form| form.has(word));
        forms.max_by_key(|form| others.clone().filter(|other| form.has(other)).count()).unwrap_or(Self::Unknown)
    }

    /// Whether `text` is written in this form.
    pub fn has(self, text: &str) -> bool {
        match self {
            Self::Word(row) => WORDS[row].iter().any(|words| starts_with_any(text, words) == Some("")),
            Self::Symbol(row) => text.chars().next().and_then(symbol).is_some_and(|(_, own)| own == row),
            Self::Box | Self::Unknown => false,
        }
    }

    /// How `status` is written in this form. `old` shows the case to use.
    pub fn spell(self, status: Status, old: &str) -> String {
        let column = ORDER.iter().position(|other| *other == status).unwrap_or_default();
        let row = match self {
            Self::Box => return BOXES[column].into(),
            Self::Symbol(row) => return SYMBOLS[row][column].chars().take(1).collect(),
            Self::Word(row) => row,
            Self::Unknown => return Self::Word(0).spell(status, ""),
        };
        let word = WORDS[row][column].split('|').next().unwrap_or_default();
        let is_capital = old.starts_with(char::is_uppercase);
        let joins = row == 0 && (old.contains('_') || !is_capital && !old.contains(' '));
        let word = if joins { word.replace(' ', "_") } else { word.into() };
        let capitals = match old.chars().nth(1) {
            _ if !is_capital => 0,
            Some(second) if second.is_uppercase() => word.len(),
            _ => word.ceil_char_boundary(1),
        };
        word[..capitals].to_uppercase() + &word[capitals..]
    }
}

pub fn is_status_label(text: &str) -> bool {
    starts_with_any(text.trim_start_matches(|c: char| !c.is_alphanumeric()), LABELS).is_some()
}

pub(super) fn symbol(c: char) -> Option<(Status, usize)> {
    if !matches!(c, '\u{2190}'..='\u{2BFF}' | '\u{1F300}'..) {
        return None;
    }
    let column = |row: &[&str; 6]| row.iter().position(|symbols| symbols.contains(c));
    SYMBOLS.iter().enumerate().find_map(|(index, row)| Some((ORDER[column(row)?], index)))
}

/// The status word that `text` starts with, its row and its length.
pub(super) fn word(text: &str) -> Option<(Status, usize, usize)> {
    let key = folded(text);
    for (row, columns) in WORDS.iter().enumerate() {
        for (status, words) in ORDER.into_iter().zip(columns) {
            if let Some(rest) = after_any(text, &key, words) {
                return Some((status, row, text.len() - rest.len()));
            }
        }
    }
    None
}

/// What follows the one of `words`, joined by `|`, that `text` starts with as a whole word and in any case.
pub fn starts_with_any<'a>(text: &'a str, words: &str) -> Option<&'a str> {
    after_any(text, &folded(text), words)
}

fn after_any<'a>(text: &'a str, key: &str, words: &str) -> Option<&'a str> {
    let first = *key.as_bytes().first()?;
    let starts = memchr::memchr_iter(first, words.as_bytes()).filter(|at| *at == 0 || words.as_bytes()[at - 1] == b'|');
    starts.into_iter().find_map(|at| {
        let word = words[at..].split('|').next()?;
        let rest = text.get(word.len()..).filter(|_| key.starts_with(word))?;
        let goes_on = rest.strip_prefix(['-', '_']).unwrap_or(rest).starts_with(char::is_alphabetic);
        (!goes_on).then_some(rest)
    })
}

/// The start of `text` in lower case, with `_` and `-` as spaces, and every character where it was.
pub fn folded(text: &str) -> String {
    let fold = |c: char| match c {
        '_' | '-' => ' ',
        _ if c.is_ascii() => c.to_ascii_lowercase(),
        _ => c.to_lowercase().next().filter(|lower| lower.len_utf8() == c.len_utf8()).unwrap_or(c),
    };
    text[..text.floor_char_boundary(32)].chars().map(fold).collect()
}

/// Whether `text` holds any of `words`, joined by `|`.
pub fn mentions_any(text: &str, words: &str) -> bool {
    let start = &text[..text.floor_char_boundary(80)];
    words.split('|').any(|word| start.mentions(word))
}
