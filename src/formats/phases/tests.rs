use super::entries::{self, NewRow};
use super::language::{LANGUAGES, Part};
use super::*;
use crate::model::Status::{self, *};

/// A plan with `⏎` for each new line, and its phases, done and in progress.
const SHAPES: &[(&str, [usize; 3])] = &[
    ("## Phase 1: Survey ✅⏎## Phase 2: Port 🔄⏎## Phase 3: Ship ⏸️ pending", [3, 1, 1]),
    ("### Phase 1: Survey [COMPLETE]⏎### Phase 2: Port [IN PROGRESS]⏎### Phase 3: Ship", [3, 1, 1]),
    ("### Phase 0 — Survey (Complete)⏎### Phase 1 — Port — NEXT⏎### Phase 1 exit criteria", [2, 1, 0]),
    ("### Phase 1: A⏎- Status: completed⏎### Phase 2: B⏎**Status**: in progress (tests left)", [2, 1, 1]),
    ("### Phase 1: A⏎- [x] a⏎### Phase 2: B⏎- [x] b⏎- [ ] c⏎### Phase 3: C⏎- [ ] d", [3, 1, 1]),
    ("### Phase 1: A⏎- [ ] optional⏎- **Status:** complete", [1, 1, 0]),
    ("## Phases⏎- [x] Phase 1: A⏎- [/] Phase 2: B⏎- [ ] Phase 3: C", [3, 1, 1]),
    ("## Phases⏎- [completed] Read the code⏎- [in_progress] Write the fix⏎- [pending] Test", [3, 1, 1]),
    ("## Steps⏎1. [x] Read⏎2. [ ] Fix⏎## Open questions⏎- [ ] Which version?", [2, 1, 0]),
    ("## Plan⏎1. **Read** — complete⏎2. **Fix** — in progress", [2, 1, 1]),
    ("## Phases⏎- [x] Phase 1: A⏎- [ ] Phase 2: B⏎## Status⏎Currently in Phase 2", [2, 1, 1]),
    (
        "| Phase | Work | Status |⏎|---|---|---|⏎| 1 | A | done |⏎| 2 | B | ✅ |⏎| 3 | C | todo |⏎⏎\
         | Error | Phase | Status |⏎|---|---|---|⏎| E1 | Phase 4 | done |",
        [3, 2, 0],
    ),
    ("### 第一阶段：调研⏎-**状态：**完成⏎### 阶段 2: 实现 [进行中]⏎### 第 3 阶段⏎**状态**: 未开始", [3, 1, 1]),
    ("### Fase 1 — Análisis⏎- Estado: completado⏎### Fase 2 — Pruebas⏎- Status: pending", [2, 1, 0]),
    ("Legend: ✅ done, 🔄 in progress⏎### Phase 1: Complete the importer⏎- [ ] a", [1, 0, 0]),
    ("### Phase 1: A⏎- Status: not complete⏎### Phase 2: B⏎- Status: incomplete", [2, 0, 0]),
    ("- [x] Phase 1: A⏎- [ ] Phase 2: B⏎⏎## Phase 1: A⏎- [x] a⏎## Phase 2: B⏎- [ ] b", [2, 1, 0]),
    ("# Notes⏎We will look at the importer, in phases, when it is complete.", [0, 0, 0]),
    // Kinds seen in other public plans.
    ("## 🟢 Phase 0: A⏎- [x] a⏎- [ ] b⏎## ⚡ Phase 1: B⏎- [ ] c", [2, 0, 1]),
    ("### 阶段1：调研 `complete`⏎### 阶段2：实现 `pending`⏎### 收尾⏎- [x] a", [2, 1, 0]),
    ("## Phases⏎1. **Core (complete for now)** — parse⏎2. **UI (complete rewrite)** — draw", [2, 1, 0]),
    ("## Phases⏎- [complete] Phase 1: A⏎- [pending] Phase 2: B", [2, 1, 0]),
    ("## Finished Workstreams⏎- [x] 1. A: a⏎- [x] 2. B: b", [2, 2, 0]),
    ("## Fases⏎- [ ] Protocolo 0: A⏎- [x] Fase 1: B", [2, 1, 0]),
    ("## Build — Phase 0 (A) — COMPLETE⏎## Build — Phase 1 (B) — NEXT⏎### Phase 1 Exit⏎- [ ] a", [2, 1, 0]),
    ("### Phase 1: A⏎| # | Task | Status |⏎|-|-|-|⏎| 1 | a | done |⏎| 2 | b | todo |⏎### Phase 2: B", [2, 0, 1]),
    ("# One⏎## Phase 1: A ✅⏎## Phase 2: B ✅⏎# Two⏎## Phase 1: A⏎- [ ] a", [3, 2, 0]),
    ("### 1단계: 조사⏎- 상태: 완료⏎### フェーズ2: 実装⏎- ステータス: 未着手⏎### Faza 3: C⏎Status: w toku", [3, 1, 1]),
    ("**Phase 1: A (Concluída)**⏎- [x] a⏎⏎**Phase 2: B**⏎- [ ] b", [2, 1, 0]),
    ("### Phase 1: A⏎1. [ ] a⏎+ [x] b⏎### Phase 2: B⏎- [~] c⏎### Phase 3: Complete", [3, 0, 2]),
    ("### Phase 1: A⏎Status: done when it builds⏎### Phase 2: B⏎Status: complete / pending", [2, 0, 0]),
    ("## ✅ Phase 1: A⏎## Phase 2: B⏎Status: 完成 50%⏎## Current Phase: Phase 2", [2, 1, 0]),
    ("## Phases⏎- [done] Read⏎- [reviewing] Fix⏎- Ship", [3, 1, 0]),
    ("### Phase 1: A (almost complete)⏎- [x] a", [1, 0, 0]),
    ("## Implementation⏎### 1. Parse DONE⏎### 2. Print⏎```sh⏎# Phase 9: no⏎```", [2, 1, 0]),
    ("# Plan⏎1. Backend ✓⏎   - [x] a⏎⏎2. Pages⏎   - [ ] b⏎3. Forms ✓⏎4. Ship", [4, 2, 0]),
    ("# Plan⏎- Read⏎- Fix ✅⏎- Ship⏎⏎So:⏎- a remark", [3, 1, 0]),
    ("# Plan⏎1. Read⏎\t- [x] a⏎2. Fix⏎\t- [x] b⏎\t- [ ] c", [2, 1, 1]),
    ("### Phase 1: A⏎- [x] a⏎- [] b⏎### Phase 2: B⏎- [ x ] c⏎- []int is no box⏎### Phase 3: C⏎- [  ] d", [3, 1, 1]),
    ("## Current phase⏎1. **Read** — in progress⏎2. Fix — pending", [2, 0, 1]),
    ("# Notes⏎- Owner: Ann⏎- Status: complete", [0, 0, 0]),
    ("| Phase | Status |⏎|-|-|⏎| Phase 1 | done |⏎| Testing | todo |⏎| Total | 1/2 |⏎## Phase 1: A", [2, 1, 0]),
    ("### Fase 1 — A (completata)⏎### Fase 2 — B⏎Stato: in corso⏎### Étape 3 : C⏎État : terminé", [3, 2, 1]),
    ("### ✅ Phase 1: A（完了）⏎### Phase 2: B（部分完了）⏎- [x] a", [2, 1, 1]),
    // Open work that breaks the plan's pattern.
    ("## Phases⏎### Phase 1: A ✅⏎### Final Verification⏎- [ ] b⏎- **Status:** pending", [2, 1, 0]),
    ("### Phase 1: A ✅⏎### Phase Two: B", [2, 1, 0]),
    ("### Step 1: A ✅⏎### Step Two: B⏎- Status: PENDING ○", [2, 1, 0]),
    ("## Phase 1: A ✅⏎## Final phase: B", [2, 1, 0]),
    ("### Goal⏎- [ ] a⏎### Phase 1: A ✅", [1, 1, 0]),
    ("### Phase 1: A⏎- Status: complete⏎###Phase 2: B⏎- Status: pending", [2, 1, 0]),
    ("### Phase 1: A ✅⏎### Phase 1 follow-up: B⏎Status: in_progress⏎### Phase 2: C ✅", [3, 2, 1]),
    ("## Phase 1: A ✅⏎## Rollout⏎Status: pending", [2, 1, 0]),
    ("## Phase 1: A ✅⏎## Success Criteria⏎- [ ] a⏎## Future work⏎- [ ] b⏎## Summary⏎Status: done", [1, 1, 0]),
    ("## Phases⏎- [x] Phase 1: A⏎- [ ] Phase 2: B⏎## Notes⏎### Phase 2 design ✅", [2, 1, 0]),
    ("### Phase 1: A⏎- Task a⏎  - Status: complete⏎- Task b⏎  - Status: pending", [1, 0, 1]),
    ("### Phase 1: A⏎- Status: complete⏎- Status: in_progress", [1, 0, 1]),
    ("### Phase 1: A⏎- Status: complete⏎Status: 429 is returned on excess.", [1, 1, 0]),
    // Words of a title.
    ("## Steps⏎1. Show ✅ on saved rows⏎2. Transition order pending → done⏎3. Add filter: completed", [3, 0, 0]),
    ("### Phase 1: Show ✅ on saved rows⏎- [ ] a⏎### Phase 2: Set the flag to `done`", [2, 0, 0]),
    ("## Steps⏎1. Read the code: done⏎2. Fix: in progress⏎3. Ship it ✅ merged", [3, 2, 1]),
    (
        "### Phase 1: A (complete, pending review)⏎### Phase 2: B ✅ (2/5)⏎### Phase 3: C — done (except tests)",
        [3, 0, 0],
    ),
    ("### Phase 1: A (in progress on CI)⏎### Phase 2: B⏎Status: **waiting on Bob**", [2, 0, 1]),
];

fn parse(text: &str) -> (Document, Vec<Phase>) {
    let document = Document::parse(text.replace('⏎', "\n"));
    let phases = shapes::read(&document, Unit::Phase);
    (document, phases)
}

fn counts(text: &str) -> [usize; 3] {
    let phases = parse(text).1;
    let count = |status| phases.iter().filter(|phase| phase.step.status == status).count();
    [phases.len(), count(Done), count(InProgress)]
}

fn set(text: &str, position: usize, status: Status) -> String {
    let (document, phases) = parse(text);
    restyle::with_status(&document, &phases, position, status).unwrap().text().replace('\n', "⏎")
}

#[test]
fn every_shape_gives_its_counts_with_any_line_ending() {
    for (text, expected) in SHAPES {
        assert_eq!(counts(text), *expected, "{text}");
        for end in ["\r\n", "\r", "\r\r\n"] {
            assert_eq!(counts(&format!("\u{FEFF}{}{end}", text.replace('⏎', end))), *expected, "{text}");
        }
    }
}

#[test]
fn an_edit_answers_in_the_files_own_style() {
    for (before, position, status, after) in [
        ("## Phase 1: A ⏸️ pending", 0, Done, "## Phase 1: A ✅ complete"),
        ("### Phase 1: A [IN PROGRESS]", 0, Done, "### Phase 1: A [COMPLETE]"),
        ("### Phase 1: A [DONE]⏎### Phase 2: B", 1, Done, "### Phase 1: A [DONE]⏎### Phase 2: B [DONE]"),
        (
            "### Phase 1: A⏎- **Status:** pending (soon)",
            0,
            InProgress,
            "### Phase 1: A⏎- **Status:** in_progress (soon)",
        ),
        ("### 阶段 1: 实现 [进行中]", 0, Done, "### 阶段 1: 实现 [已完成]"),
        ("## Phase 1（未着手）⏎## Phase 2（進行中）", 1, Done, "## Phase 1（未着手）⏎## Phase 2（完了）"),
        ("## 階段 1（已完成）⏎## 階段 2（未開始）", 0, InProgress, "## 階段 1（進行中）⏎## 階段 2（未開始）"),
        ("### Fase 1: A⏎- Estado: Pendiente", 0, Done, "### Fase 1: A⏎- Estado: Completado"),
        ("### Phase 1: A⏎- [x] a⏎- [ ] b", 0, Done, "### Phase 1: A⏎- [x] a⏎- [x] b"),
        ("### Fase 1: A⏎- [ ] a⏎", 0, Blocked, "### Fase 1: A⏎- [ ] a⏎- **Estado:** blocked⏎"),
        ("- [ ] Phase 1: A <!-- id: 0 -->", 0, InProgress, "- [/] Phase 1: A <!-- id: 0 -->"),
        (
            "### Phase 1: A⏎**Status:** waiting on Bob",
            0,
            Done,
            "### Phase 1: A⏎**Status:** complete (was: waiting on Bob)",
        ),
        (
            "### Phase 1: A⏎Status: in_progress (2/5)",
            0,
            Done,
            "### Phase 1: A⏎Status: complete (was: in_progress (2/5))",
        ),
        ("### Phase 1: A⏎Status: pending⏎Status: pending", 0, Done, "### Phase 1: A⏎Status: complete⏎Status: complete"),
        ("### Phase 1: Show 🔄 spinner⏎Status: pending", 0, Done, "### Phase 1: Show 🔄 spinner⏎Status: complete"),
        ("- [] Phase 1: A", 0, Done, "- [x] Phase 1: A"),
        ("- [ ] Phase 1: A", 0, Skipped, "- [ ] Phase 1: A [skipped]"),
        ("| Phase | Status |⏎|-|-|⏎| 1. A | [ ] todo |", 0, Done, "| Phase | Status |⏎|-|-|⏎| 1. A | [x] complete |"),
    ] {
        assert_eq!(set(before, position, status), after);
    }
}

#[test]
fn a_remark_can_take_done_back_and_its_line_is_named() {
    let read = |value: &str| {
        let phase = parse(&format!("### Phase 1: A⏎- **Status:** {value}")).1.remove(0);
        (phase.step.status == Done, phase.unreadable().is_some())
    };
    for value in [
        "complete -> in_progress",
        "Done: 2/5",
        "complete (2 of 5)",
        "complete — 11/12 tests pass",
        "complete (except tests)",
        "complete (pending review)",
        "✅ Code complete, tests failing",
        "已完成（待验证）",
        "complete⏎- **Status:** in_progress",
    ] {
        assert_eq!(read(value), (false, true), "{value}");
    }
    for value in [
        "complete (5/5)",
        "complete (2026/01/02)",
        "complete (96 passed, 0 failed)",
        "done, nothing left",
        "complete — runs on Node 18/20",
        "Complete. Added the pending state to orders.",
        "complete → Phase 2",
    ] {
        assert_eq!(read(value), (true, false), "{value}");
    }
}

#[test]
fn dependencies_are_read_with_their_ranges() {
    for (line, expected) in [
        ("Depends on: Steps 1-3", "1 2 3"),
        ("Depends on: 1–3", "1 2 3"),
        ("**DependsOn:** Phase 1 through Phase 3", "1 2 3"),
        ("Depends on: Step 1 - Step 3.", "1 2 3"),
        ("Depends on: 1..4", "1 2 3"),
        ("Depends on: 1 (schema) and 3", "1 3"),
        ("Depends on: 2 to 9", "2 3 9"),
        ("Dependencies: Step 2", "2"),
        ("Blocked by: 2, 3", "2 3"),
        ("Dependencies: none (runs beside Step 2)", ""),
        ("Dependencies: 2 new packages", ""),
        ("Depends on: Redis 3 and Step 1", "1"),
    ] {
        let phases = parse(&format!("### Step 1: A⏎### Step 2: B⏎### Step 3: C⏎### Step 4: D⏎- {line}")).1;
        assert_eq!(phases[3].step.deps.join(" "), expected, "{line}");
    }
}

#[test]
fn an_import_takes_the_work_and_not_its_checks() {
    let titles = |text: &str| {
        let phases = eager::read(&Document::parse(text.replace('⏎', "\n")));
        phases.iter().map(|phase| phase.step.title.clone()).collect::<Vec<_>>().join(" ")
    };
    for name in ["Implementation", "Changes", "Key Changes", "Proposed Changes", "Implementation Changes", "Approach"] {
        for work in ["- x⏎- y", "1. x⏎2. y", "### x⏎1. a⏎### y⏎- b"] {
            for checks in ["## Verification⏎1. Run", "## Test Plan⏎- [ ] Run", "### Testing steps⏎1. Run"] {
                let text = format!("# T⏎## Summary⏎- s⏎## {name}⏎{work}⏎{checks}");
                assert_eq!(titles(&text), "x y", "{text}");
            }
        }
    }
    assert_eq!(titles("## Approach⏎- why⏎## Changes⏎- x⏎## Breaking changes⏎- none"), "x");
    assert_eq!(titles("## Changes⏎### Validation layer⏎- a⏎### Tests⏎- b"), "Validation layer Tests");
    assert_eq!(titles("## Design⏎### 1. x⏎### 2. UI Changes⏎- a⏎### 3. Verification"), "x UI Changes Verification");
    assert_eq!(titles("## Files⏎### `src/a.ts`⏎- a⏎## Verification⏎1. Run"), "`src/a.ts`");
    assert_eq!(titles("# T⏎Prose.⏎## Verification⏎1. Run"), "");
}

#[test]
fn what_comes_before_phase_one_is_phase_zero() {
    let phases = parse("## Phases⏎- [x] Set-up⏎- [ ] Phase 1: A").1;
    assert_eq!(phases.iter().map(|phase| &*phase.step.id).collect::<Vec<_>>(), ["0", "1"]);
}

/// Random runs of edits on every shape, with bytes around it that a careless writer would change.
#[test]
fn an_edit_changes_only_its_own_phase() {
    let mut random = fastrand::Rng::with_seed(4);
    for (shape, _) in SHAPES.iter().filter(|(_, counts)| counts[0] > 0).cycle().take(900) {
        let newline = ["\n", "\r\n"][random.usize(..2)];
        let head = [&b""[..], b"\xEF\xBB\xBF", b"caf\xE9  \t\n\n", b"<!--\n### Phase 1: X [complete]\n-->\n"]
            [random.usize(..4)];
        let tail = ["", "⏎", "⏎⏎## Notes⏎- **Status:** pending ⏎```⏎- [ ] Phase 1: x⏎```"][random.usize(..3)];
        let mut document = Document::parse([head, format!("{shape}{tail}").replace('⏎', newline).as_bytes()].concat());
        for _ in 0..4 {
            let before = shapes::read(&document, Unit::Phase);
            let position = random.usize(..before.len());
            let status = [Pending, InProgress, Done, Failed, Blocked, Skipped][random.usize(..6)];
            let context = format!("{position} to {status:?} in\n{}", document.text());
            let edited = restyle::with_status(&document, &before, position, status).expect(&context);

            let phase = &before[position];
            let own: Vec<usize> = phase.statements.iter().chain(&phase.tasks).map(|stated| stated.line).collect();
            let lines = |document: &Document| -> Vec<Vec<u8>> {
                document.edit().apply().split(|byte| *byte == b'\n').map(<[u8]>::to_vec).collect()
            };
            let (old, mut new) = (lines(&document), lines(&edited));
            if new.len() > old.len() {
                let added = shapes::read(&edited, Unit::Phase)[position].status_words().expect(&context);
                new.remove(edited.line_at(added.start).index);
                new.truncate(old.len());
            }
            for (index, (old, new)) in old.iter().zip(&new).enumerate().filter(|(_, (old, new))| old != new) {
                let gained_ending = index + 1 == document.line_count() && new.starts_with(old);
                assert!(own.contains(&index) || index == phase.lines.start || gained_ending, "line {index}: {context}");
                assert!(gained_ending || old.ends_with(b"\r") == new.ends_with(b"\r"), "{context}");
            }
            for (at, (old, new)) in before.iter().zip(shapes::read(&edited, Unit::Phase)).enumerate() {
                assert_eq!((&old.step.id, &old.step.title), (&new.step.id, &new.step.title), "{context}");
                assert_eq!(new.step.status, if at == position { status } else { old.step.status }, "{context}");
            }
            document = edited;
        }
    }
}

#[test]
fn every_seed_reads_back_and_takes_entries() {
    for language in &LANGUAGES {
        let goal = "### Phase 9: x [complete] <!-- | y";
        let [(_, plan), ..] =
            seeds::Seed { goal, date: "2026-01-01", language, analytics: false, phases: &[], decisions: &[] }.files();
        assert_eq!(counts(&plan), [5, 0, 1], "{plan}");
        let entry = NewRow { texts: ["a | b\n## c", "d"], date: "2026-01-01", phase: "1", attempt: 2 };
        let edited = entries::with_entry(&Document::parse(plan.clone()), Part::Errors, &entry);
        assert_eq!(edited, format!("{plan}| a \\| b ## c | 2 | d |\n").into_bytes());
        assert_eq!(language::Language::of(&Document::parse(plan)).code, language.code);
    }
}

#[test]
fn hostile_lines_take_linear_time() {
    for piece in [
        "(",
        "[",
        "✅",
        " - ",
        "[x]",
        "第",
        "⏎- [ ] Phase 1: a",
        "⏎## Phase 1: a⏎- [ ] b",
        "⏎**Phase 1:**",
        " a ✅ b",
        "⏎##Phase 1: a",
        "⏎### x⏎- [ ] b",
        "⏎### Phase 2: a⏎Depends on: 1-9",
    ] {
        let start = std::time::Instant::now();
        parse(&format!("## Phases⏎### Phase 1: {}", piece.repeat(20_000)));
        assert!(start.elapsed().as_secs() < 10, "{piece}");
    }
}

#[test]
fn lost_work_is_named_item_by_item() {
    let finished = |text| {
        let (document, phases) = parse(text);
        lost_work::finished(&document, &phases)
    };
    let before = finished("### Phase 1: A [complete]⏎- [x] a⏎- [x] b⏎- [ ] c");
    let now = finished("### Phase 1: A [pending]⏎- [ ] a⏎- [x] b (twice)⏎- [x] c");
    assert_eq!(lost_work::lost(&before, &now), ["phase 1", "\"a\""]);
}
