use super::prelude::*;
use crate::engine::strays;
use crate::formats::light::Approval;

const SHOW: Flag =
    Flag { name: "show", value: "", help: "Compare the stored hash with the plan; exit 1 unless they match" };
const CLEAR: Flag = Flag { name: "clear", value: "", help: "Remove the attestation" };

pub(super) const COMMAND: Command = Command {
    name: "attest",
    forms: &["attest [--show|--clear]"],
    about: "Store the hash of a light plan that the user has approved",
    flags: &[SHOW, CLEAR, PLAN],
    writes: true,
    run,
};

fn run(call: &Call) -> Result<Reply> {
    call.no_words()?;
    let mut work = call.work()?;
    let plan = work.light()?;
    if call.has(&SHOW) {
        let (stored, file) = (plan.attested_hash()?, call.workspace.shown(&plan.attestation_file()));
        say!(work.reply, "{}  {}", plan.hash(), call.workspace.shown(&plan.file));
        say!(work.reply, "{}  {file}", stored.as_deref().unwrap_or("not attested"));
        work.reply.code = u8::from(plan.approval()? != Approval::Holds);
    } else if call.has(&CLEAR) {
        strays::catch(&mut work)?;
        call.workspace.remove(&plan.attestation_file())?;
        strays::watch(&mut work)?;
        say!(work.reply, "The plan is not attested now.");
    } else {
        crate::engine::approval::give(&mut work, None)?;
    }
    let plan = plan.reopened()?;
    work.reply.data["sha256"] = plan.hash().into();
    work.reply.data["attestation"] = plan.approval()?.name().into();
    work.close()
}
