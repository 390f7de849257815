use super::prelude::*;

pub(super) const RULE: Rule = Rule {
    slugs: &["anchor-orphan", "anchor-unknown-plan", "anchor-unqualified", "anchor-badprefix"],
    doc: "An anchor, `DECISION <plan-id>/D-NNN` in a comment, must name a decision that can be found: in that \
          plan's decisions.md, in its section of DECISIONS.md, or in ANCHORS.md. One marked `[STALE]` only warns. A \
          bare `D-NNN` is taken for this plan's, and a commit tag is not a plan id.",
    check,
};

fn check(subject: &Subject, report: &mut Report) -> Result<()> {
    let plan = &subject.folder.name;
    for file in &subject.anchored {
        for anchor in &file.anchors {
            let mut fault = |slug, severity, message: String, hint: &str| {
                let found = report.add_in_project(severity, file.path.clone(), message).slug(slug);
                found.line = anchor.line;
                found.lead([&file.path, ":", &anchor.line.to_string(), " "].concat()).hint(hint);
            };
            if anchor.has_bad_prefix() {
                let message =
                    format!("anchor prefix \"{}\" is not a plan id; a commit tag is shorter than one", anchor.prefix);
                fault("anchor-badprefix", Warning, message, "Use the name of the plan's folder.");
                continue;
            }
            let is_bare = anchor.prefix.is_empty();
            if is_bare {
                let message = format!("bare anchor {0}; write it as {plan}/{0}", anchor.id);
                fault(
                    "anchor-unqualified",
                    Warning,
                    message,
                    "Put the id of the plan that made the decision before it.",
                );
            }
            let known = &subject.known_ids[if is_bare { plan } else { &anchor.prefix }];
            if known.contains(&anchor.id) {
                continue;
            }
            let (severity, stale) = if anchor.stale { (Warning, " [STALE]") } else { (Error, "") };
            let hint = "Log the decision or list it in plans/ANCHORS.md. If it no longer holds, remove the comment.";
            if known.is_empty() && !is_bare {
                fault(
                    "anchor-unknown-plan",
                    severity,
                    ["anchor names an unknown plan: ", &anchor.name(), stale].concat(),
                    hint,
                );
            } else {
                fault(
                    "anchor-orphan",
                    severity,
                    ["orphan anchor ", &anchor.name(), stale, " has no such decision"].concat(),
                    hint,
                );
            }
        }
    }
    Ok(())
}
