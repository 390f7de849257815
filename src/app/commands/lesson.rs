use super::prelude::*;
use crate::knowledge::memory::lessons;
use crate::knowledge::memory::lessons::{CRITICAL, KINDS, USUAL_IMPORTANCE};

const IMPORTANCE: Flag =
    Flag { name: "importance", value: "1-5", help: "From a one-off to critical, which is never dropped; 3 by default" };
const KIND: Flag = Flag { name: "kind", value: "<kind>", help: "pattern, failure, strategy or gotcha (the default)" };

pub(super) const COMMAND: Command = Command {
    name: "lesson",
    forms: &["lesson \"<text>\""],
    about: "Record something that every later plan should know",
    flags: &[IMPORTANCE, KIND, PLAN],
    effect: Effect::Writes,
    in_run: InRun::Allowed,
    run,
    ..Command::READER
};

fn run(call: &Call) -> Result<Reply> {
    let text = call.text("the lesson")?;
    let importance = call.value(&IMPORTANCE).map_or(Some(USUAL_IMPORTANCE), |value| value.parse().ok());
    let importance =
        importance.filter(|value| (1..=CRITICAL).contains(value)).ok_or_else(|| call.misuse("importance is 1 to 5"))?;
    let kind = call.value(&KIND).unwrap_or("gotcha");
    let section = KINDS.iter().find(|(name, _)| name.eq_ignore_ascii_case(kind));
    let (_, section) = section.ok_or_else(|| call.misuse("the kinds are pattern, failure, strategy and gotcha"))?;

    let project = Project::find(call.workspace)?;
    let plan = call.find_plan(&project)?;
    if !lessons::add(&project, section, &text, importance)? {
        return Ok(Reply::of("plans/LESSONS.md has that lesson already."));
    }
    let mut reply = Reply::of(&format!("Added to plans/LESSONS.md, under {section}."));
    let name = plan.as_ref().map_or("none", |plan| &plan.name);
    lessons::keep_within_caps(&project, name)?.iter().for_each(|notice| reply.line(notice));
    crate::engine::lifecycle::copy_notes_to_main(&project)?;
    let Some(plan) = plan else { return Ok(reply) };
    if !plan.has_id {
        crate::formats::shared::gitignore::ignore_unless_tracked(&project, &["plans/LESSONS.md"])?;
    }
    let work = open::read(plan)?;
    work.log(None, crate::model::Fact::Lesson { text: crate::base::text::one_line(&text) })?;
    render::finish(work, reply)
}
