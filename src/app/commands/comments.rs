use super::prelude::*;
use crate::engine::comments;

pub(super) const COMMAND: Command = Command {
    name: "comments",
    forms: &["comments", "comments <n>… -m \"<your answer>\""],
    about: "Show in full what the user wrote in the viewer, or answer it",
    flags: &[MESSAGE, PLAN],
    writes: true,
    run,
};

fn run(call: &Call) -> Result<Reply> {
    let mut work = call.work()?;
    let open = comments::open(&work)?;
    let ids: Vec<&str> = call.words.iter().map(|word| word.trim_start_matches('#')).collect();
    match (call.value(&MESSAGE), ids.is_empty()) {
        (None, true) => {
            open.iter().for_each(|comment| work.reply.line(&comment.line()));
            let hint = format!("Act on each, then answer: {}.", work.command(&comments::answer_command(&open)));
            work.reply.line(if open.is_empty() { "No comment waits for an answer." } else { &hint });
            work.reply.data["comments"] = json!(open);
            return work.close();
        }
        (Some(reply), false) => {
            if let Some(id) = ids.iter().find(|id| open.iter().all(|comment| comment.id.to_string() != **id)) {
                return Err(refused(
                    format!("no open comment is numbered {id}"),
                    format!("See {}.", work.command("comments")),
                ));
            }
            let count = comments::answer(&work, reply, &|comment| ids.contains(&comment.id.to_string().as_str()))?;
            say!(work.reply, "Answered {count} comment(s). The user sees the answer in the viewer.");
        }
        _ => return Err(call.misuse("an answer needs both the comments' numbers and -m")),
    }
    work.conclude()
}
