use super::prelude::{verification, *};

pub(super) const RULE: Rule =
    Rule { slugs: &["close-unverified"], doc: "A plan in CLOSE should have no criterion that failed.", check };

fn check(subject: &Subject, report: &mut Report) -> Result<()> {
    let document = subject.verification.as_ref().filter(|_| subject.is_in(&[State::Close]));
    for row in document.into_iter().flat_map(verification::criteria).filter(|row| row.says("FAIL")) {
        let message = format!("the plan is in CLOSE, but criterion \"{}\" is FAIL", row.criterion);
        report
            .add(Error, VERIFICATION, message)
            .at(row.line)
            .hint("Fix it and check again, or take the criterion to a new plan.");
    }
    Ok(())
}
