use super::prelude::*;
use crate::engine::approval;
use crate::formats::Role;
use crate::model::Approval;

const SHOW: Flag =
    Flag { name: "show", value: "", help: "Compare the stored hash with the plan; exit 1 unless they match" };
const CLEAR: Flag = Flag { name: "clear", value: "", help: "Remove the attestation" };

pub(super) const COMMAND: Command = Command {
    name: "attest",
    forms: &["attest [--show|--clear]"],
    about: "Store the hash of a light plan that the user has approved",
    flags: &[SHOW, CLEAR, PLAN],
    effect: Effect::Advances,
    exceptions: &[("--show", Effect::Reads)],
    run,
    ..Command::READER
};

fn run(call: &Call) -> Result<Reply> {
    call.no_words()?;
    let mut work = call.work()?;
    let Some(file) = work.location.files(Role::Approval)?.pop() else {
        let hint = format!("An approval is recorded with {}.", render::command(&work, "approve"));
        return Err(refused(format!("{} keeps no attestation", work.location.name), hint));
    };
    let mut reply = Reply::default();
    if call.has(&SHOW) {
        let terms = approval::terms(&work)?;
        say!(reply, "{}  {}", terms.digest, call.workspace.shown(&work.location.file));
        say!(reply, "{}  {}", terms.approved.as_deref().unwrap_or("not attested"), call.workspace.shown(&file));
        reply.code = u8::from(terms.standing() != Approval::Holds);
    } else if call.has(&CLEAR) {
        approval::clear(&mut work)?;
        render::add_outcomes(&mut work, &mut reply)?;
        say!(reply, "The plan is not attested now.");
    } else {
        approval::give(&mut work, None)?;
    }
    let terms = approval::terms(&work)?;
    reply.data = json!({ "sha256": terms.digest, "attestation": terms.standing().name() });
    render::finish(work, reply)
}
