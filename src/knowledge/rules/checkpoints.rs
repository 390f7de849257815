use super::prelude::{CHECKPOINTS_DIR, *};

pub(super) const RULE: Rule =
    Rule { slugs: &["checkpoints"], doc: "From iteration 2 there should be a checkpoint to go back to.", check };

fn check(subject: &Subject, report: &mut Report) -> Result<()> {
    let iteration = subject.counts.iteration();
    if iteration >= 2 && subject.folder.markdown_in(CHECKPOINTS_DIR)?.is_empty() {
        let message = format!("checkpoints/ is missing or has no checkpoint at iteration {iteration}");
        report.add(Warning, CHECKPOINTS_DIR, message).hint("Take a checkpoint before the next risky step.");
    }
    Ok(())
}
