use super::prelude::{LESSONS_SNAPSHOT, *};
use crate::base::markdown::Document;
use crate::base::text::cut;
use crate::formats::shared::PlansFolder;
use crate::knowledge::memory::index;

pub(super) const RULE: Rule = Rule {
    slugs: &["lessons-eviction"],
    doc: "A lesson marked `[I:5]` is never dropped. LESSONS.md is compared with the copy taken when the last plan \
          closed.",
    check,
};

fn check(subject: &Subject, report: &mut Report) -> Result<()> {
    let Some(lessons) = &subject.lessons else { return Ok(()) };
    let no_baseline = "Nothing to do: the next close takes a copy to compare with.";
    let Some((last, _)) = subject.index.as_ref().and_then(|index| index::rows(index).pop()) else {
        report.add_shared(Info, shared::INDEX, "no previous close on record in plans/INDEX.md").hint(no_baseline);
        return Ok(());
    };
    let Some(snapshot) =
        subject.project.workspace.document(&subject.project.plan(last.as_str()).path(LESSONS_SNAPSHOT))?
    else {
        report
            .add_shared(Info, shared::INDEX, format!("the last closed plan, {last}, has no lessons_snapshot.md"))
            .hint(no_baseline);
        return Ok(());
    };
    let (now, before) = (critical(lessons), critical(&snapshot));
    if now.len() < before.len() {
        let mut message =
            format!("plans/LESSONS.md has {} [I:5] line(s), and had {} when {last} closed", now.len(), before.len());
        let lost = before.iter().filter(|line| !now.contains(line)).map(|line| ('-', line));
        let gained = now.iter().filter(|line| !before.contains(line)).map(|line| ('+', line));
        message.extend(lost.chain(gained).take(10).map(|(sign, line)| format!("\n    {sign} {}", cut(line, 120))));
        report
            .add_shared(Warning, shared::LESSONS, message)
            .hint("Put the lost lessons back, unless they were merged into others.");
    }
    Ok(())
}

fn critical(lessons: &Document) -> Vec<&str> {
    lessons.lines().map(|line| line.text.trim()).filter(|line| line.contains("[I:5]")).collect()
}
