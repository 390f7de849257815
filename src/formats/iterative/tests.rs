use super::state::{STEP, StateFile};
use super::steps::{self, CURSOR};
use crate::base::markdown::Document;

/// The file as it is written, for a random line ending, with bytes that a careless writer would change.
fn file(text: &str, variant: usize) -> Vec<u8> {
    let head = [&b""[..], b"\xEF\xBB\xBF", b"caf\xE9  \t\n\n"][variant % 3];
    [head, text.as_bytes()].concat().iter().fold(Vec::new(), |mut bytes, byte| {
        bytes.extend((*byte == b'\n' && variant % 2 == 1).then_some(b'\r'));
        bytes.push(*byte);
        bytes
    })
}

#[test]
fn a_tick_changes_only_its_box_the_cursor_and_the_step_field() {
    let mut random = fastrand::Rng::with_seed(10);
    for _ in 0..300 {
        let (variant, details) = (random.usize(..6), [random.usize(..3), random.usize(..3), random.usize(..3)]);
        let plan = |ticks: [bool; 3], cursor: usize| {
            let step = |at: usize| {
                let detail = ["", "   - [ ] a part \n", "```\n9. [ ] no step\n```\n"][details[at]];
                let (tick, end) = (
                    if ticks[at] { 'x' } else { ' ' },
                    if at == cursor { format!("  {CURSOR}") } else { String::new() },
                );
                format!("{}. [{tick}] Do *it* [deps: 1]{end}\n{detail}", at + 1)
            };
            file(&format!("# Plan\n## Steps\n{}{}{}\n## Notes\n1. [ ] no step", step(0), step(1), step(2)), variant)
        };
        let mut ticks = [random.bool(), random.bool(), random.bool()];
        let (document, ticked, cursor) =
            (Document::parse(plan(ticks, random.usize(..3))), random.usize(..3), random.usize(..3));
        let (found, mut edit) = (steps::parse(&document), document.edit());
        steps::set_mark(&mut edit, document.line(found[ticked].line - 1), "x");
        steps::move_cursor(&document, &mut edit, Some(found[cursor].line));
        ticks[ticked] = true;
        assert_eq!(edit.apply(), plan(ticks, cursor));

        let state = |step: usize| {
            file(&format!("# Current State: EXECUTE\n<!-- x -->\n## {STEP}:  {step} of 3\n- mine "), variant)
        };
        let before = StateFile::new(Document::parse(state(ticked)));
        let mut edit = before.document.edit();
        before.set_field(&mut edit, STEP, &format!("{cursor} of 3"));
        assert_eq!(edit.apply(), state(cursor));
    }
}
