//! Properties of merging and of anchors, on seeded random text.

use bstr::ByteSlice;

use super::consolidated::{Consolidated, Placement};
use super::{anchors, comment_style, digest};
use crate::base::markdown::Document;
use crate::base::markdown::properties::{for_seeds, random_bytes};
use crate::formats::shared::PlanId;

#[test]
fn merging_is_idempotent_and_keeps_every_other_plan() {
    let ids: Vec<PlanId> = (1..=3).filter_map(|day| PlanId::parse(&format!("plan_2026-01-0{day}_0a1b2c3d"))).collect();
    for_seeds(|random| {
        let placement = if random.bool() { Placement::Newest } else { Placement::ByDate };
        let merged = |file: &[u8], id: &PlanId, digest: &[u8]| {
            Consolidated::new(Document::parse(file.to_vec())).merged(id, Some(digest), placement, &ids)
        };
        let mut file = b"# Consolidated Findings\n*Newest first.*\n".to_vec();
        let mut digests = Vec::new();
        for id in &ids {
            let source = [&b"# Findings\n\nFound.\n"[..], &random_bytes(random)].concat();
            let digest = digest::of_findings(&Document::parse(source), id.as_str()).unwrap();
            file = merged(&file, id, &digest);
            digests.push(digest);
        }
        let mark = |bytes: Vec<u8>, ending: &&str| bytes.replace(ending, "⏎");
        let marked = |bytes: &[u8]| ["\r\r\n", "\r\n", "\r", "\n"].iter().fold(bytes.to_vec(), mark);
        for (id, digest) in ids.iter().zip(&digests) {
            assert!(marked(&file).contains_str(marked(digest)), "{:?}", file.as_bstr());
            assert_eq!(merged(&file, id, digest).as_bstr(), file.as_bstr(), "merging {id} again");
        }
        assert_eq!(Consolidated::new(Document::parse(file)).starts.len(), ids.len());
    });
}

/// With git, only the matching lines are read. That must give what reading the file gives.
#[test]
fn a_line_alone_has_the_anchors_that_it_has_in_its_file() {
    let pieces: Vec<&str> =
        "\n¦\r\n¦ ¦# ¦// ¦/* ¦*/¦<!-- ¦-->¦\"¦'¦`¦\\¦é¦🙂¦:¦ [STALE]¦DECISION ¦DECISION D-001¦DECISION p/D-002"
            .split('¦')
            .collect();
    for_seeds(|random| {
        let text: String = (0..random.usize(..20)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        let style = comment_style::of(["a.py", "a.js", "a.md", "a.vue", "a.php"][random.usize(..5)]).unwrap();
        let (document, in_file) = anchors::in_file(text.clone().into(), style);
        let summary = |anchor: &anchors::Anchor| (anchor.name(), anchor.stale);
        for line in document.lines() {
            let Some(alone) = anchors::in_line(line.raw, line.number(), style) else { continue };
            let whole = in_file.iter().filter(|anchor| anchor.line == line.number());
            assert!(alone.iter().map(summary).eq(whole.map(summary)), "{text:?}");
        }
        assert!(in_file.iter().all(|anchor| text[..anchor.end].ends_with(&anchor.id)), "{text:?}");
    });
}
