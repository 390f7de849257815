use super::prelude::*;
use crate::error::usage;
use crate::rules::RULES;
use crate::text::nearest;

pub(super) const COMMAND: Command = Command {
    name: "explain",
    forms: &["explain [<slug>]"],
    about: "Say what a validator rule asks for; with no slug, every rule",
    flags: &[],
    writes: false,
    run,
};

fn run(call: &Call) -> Result<Reply> {
    let slug = call.optional_word()?.map(|slug| slug.trim_matches(['[', ']']));
    let rules: Vec<_> = RULES.iter().filter(|rule| slug.is_none_or(|slug| rule.slugs.contains(&slug))).collect();
    if let (Some(slug), []) = (slug, &rules[..]) {
        let guess = nearest(slug, RULES.iter().flat_map(|rule| rule.slugs).copied());
        let hint = guess.map_or("`explain` alone lists them.".into(), |guess| format!("Did you mean `{guess}`?"));
        return Err(usage(format!("no rule is called \"{slug}\""), hint));
    }
    let mut reply = Reply::default();
    for rule in &rules {
        say!(reply, "{}: {}", rule.slugs.join(", "), rule.doc);
    }
    if call.workspace.json.get() {
        let rules: Vec<_> = rules.iter().map(|rule| json!({ "slugs": rule.slugs, "doc": rule.doc })).collect();
        reply.data = json!({ "rules": rules });
    }
    Ok(reply)
}
