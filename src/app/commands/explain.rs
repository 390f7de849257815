use super::prelude::*;
use crate::base::text::nearest;
use crate::knowledge::rules;
use crate::world::error::usage;

pub(super) const COMMAND: Command = Command {
    name: "explain",
    forms: &["explain [<slug>]"],
    about: "Say what a validator rule asks for; with no slug, every rule",
    flags: &[],

    run,
    ..Command::READER
};

fn run(call: &Call) -> Result<Reply> {
    let slug = call.optional_word()?.map(|slug| slug.trim_matches(['[', ']']));
    let all = rules::documented().into_iter();
    let rules: Vec<_> = all.clone().filter(|(slugs, _)| slug.is_none_or(|slug| slugs.contains(&slug))).collect();
    if let (Some(slug), []) = (slug, &rules[..]) {
        let guess = nearest(slug, all.flat_map(|(slugs, _)| slugs).copied());
        let hint = guess.map_or("`explain` alone lists them.".into(), |guess| format!("Did you mean `{guess}`?"));
        return Err(usage(format!("no rule is called \"{slug}\""), hint));
    }
    let mut reply = Reply::default();
    for (slugs, doc) in &rules {
        say!(reply, "{}: {}", slugs.join(", "), doc);
    }
    if call.workspace.json.get() {
        let rules: Vec<_> = rules.iter().map(|(slugs, doc)| json!({ "slugs": slugs, "doc": doc })).collect();
        reply.data = json!({ "rules": rules });
    }
    Ok(reply)
}
