//! Properties of the outline and of splices, on seeded random text.

use bstr::ByteSlice;
use fastrand::Rng;

use super::{Document, Row, escape_cell, inert, links};

const PIECES: &str = "\n¦\n¦\n¦\n\n¦\r\n¦\r¦```¦````¦~~~¦`¦``¦<!--¦-->¦# ¦## ¦### ¦#¦- ¦1. ¦[x] ¦    ¦ ¦\t¦\u{A0}¦\u{FEFF}¦\
    é¦🙂¦\u{FFFD}¦|¦\\¦|---|¦**¦*¦Goal¦Goal:¦text¦[a](findings/b)";

/// Runs `check` on many generators. A failure prints its seed.
pub fn for_seeds(check: impl Fn(&mut Rng) + std::panic::RefUnwindSafe) {
    for seed in 0..std::env::var("PLANKEEP_SEEDS").map_or(3000, |count| count.parse().unwrap()) {
        assert!(std::panic::catch_unwind(|| check(&mut Rng::with_seed(seed))).is_ok(), "fails with seed {seed}");
    }
}

pub fn random_text(random: &mut Rng) -> String {
    let pieces: Vec<&str> = PIECES.split('¦').collect();
    (0..random.usize(..24)).map(|_| pieces[random.usize(..pieces.len())]).collect()
}

/// Text with stray bytes, some of them inside a character.
pub fn random_bytes(random: &mut Rng) -> Vec<u8> {
    let mut bytes = random_text(random).into_bytes();
    for _ in 0..random.u8(..3) {
        bytes.insert(random.usize(..=bytes.len()), [0xE9, 0xF0, 0x80, 0xFF][random.usize(..4)]);
    }
    bytes
}

#[test]
fn the_outline_covers_any_text() {
    for_seeds(|random| {
        let document = Document::parse(random_bytes(random));
        let text = document.text();
        assert_eq!(document.visible().len(), text.len());
        let lines: String = document.lines().map(|line| &text[line.whole()]).collect();
        assert_eq!(lines, text.strip_prefix('\u{FEFF}').unwrap_or(text));
        for line in document.lines() {
            assert_eq!(document.line_at(line.start).index, line.index);
            let cells = Row::of(line).map(|row| row.cells).unwrap_or_default();
            for part in cells.into_iter().chain(line.field("Goal")).chain(line.item().map(|item| item.text)) {
                assert_eq!(&document.visible()[line.range_of(part)], part);
            }
            assert!(links(line.text).len() <= line.text.matches("](").count());
        }
        for section in document.sections().chain(document.section("Goal")) {
            assert!(!section.heading.line.fenced && section.body().len() < text.len());
            assert!((section.heading.line.number()..=document.line_count()).contains(&section.content_end()));
            assert!(section.rows().iter().all(|row| row.line.index < section.end));
        }
    });
}

#[test]
fn replacing_a_range_keeps_every_other_byte() {
    for_seeds(|random| {
        let bytes = random_bytes(random);
        let document = Document::parse(bytes.clone());
        let in_text = document.text().char_indices().map(|(at, _)| at).chain([document.text().len()]);
        let in_file = bytes.char_indices().map(|(at, ..)| at).chain([bytes.len()]);
        let cuts: Vec<(usize, usize)> = in_text.zip(in_file).collect();
        let first = random.usize(..cuts.len());
        let (start, end) = (cuts[first], cuts[random.usize(first..cuts.len())]);

        assert_eq!(document.edit().apply(), bytes);
        let expected = [&bytes[..start.1], b"a", document.newline.as_bytes(), b"b", &bytes[end.1..]].concat();
        assert_eq!(document.edit().replace(start.0..end.0, "a\nb").apply().as_bstr(), expected.as_bstr());
    });
}

#[test]
fn inserted_lines_leave_the_others_whole() {
    for_seeds(|random| {
        let bytes = random_bytes(random);
        let document = Document::parse(bytes.clone());
        let index = random.usize(..=document.line_count());
        let edited = document.edit().insert_lines(index, "new").append_lines("last").apply();

        let lines = |document: &Document| -> Vec<String> {
            document.lines().map(|line| line.raw.trim_end_matches('\r').into()).collect()
        };
        let mut expected = lines(&document);
        expected.insert(index, "new".into());
        expected.push("last".into());
        assert_eq!(lines(&Document::parse(edited.clone())), expected);
        let added = |word: &str| format!("{word}{}", document.newline);
        let rest = edited.replace(added("new"), "").replace(added("last"), "");
        assert!(rest == bytes || rest == [&bytes, document.newline.as_bytes()].concat(), "{:?}", bytes.as_bstr());
    });
}

#[test]
fn inert_text_leaves_the_outline_around_it() {
    for_seeds(|random| {
        let text = random_text(random);
        let lead = ["", "- ", "**Decision**: "][random.usize(..3)];
        let safe = if lead.is_empty() { inert(&text) } else { inert(&crate::base::text::one_line(&text)) };
        let after = "## B\n```\n## code\n```\n## C\n~~~\n## code\n~~~\n<!--\n## hidden\n-->\n## D\n";
        let document = Document::parse(format!("## A\n{lead}{safe}\n\n{after}"));
        let titles: Vec<&str> = document.headings().map(|heading| heading.title).collect();
        assert_eq!(titles, ["A", "B", "C", "D"], "{text:?} became {safe:?}");
    });
}

#[test]
fn an_escaped_cell_stays_one_cell() {
    for_seeds(|random| {
        let texts = [random_text(random), random_text(random)];
        let [a, b] = texts.each_ref().map(|text| escape_cell(text));
        let document = Document::parse(format!("| {a} | {b} | end |\n"));
        assert_eq!(Row::of(document.line(0)).unwrap().cells, [a.trim(), b.trim(), "end"], "{texts:?}");
    });
}
