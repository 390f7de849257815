use super::prelude::*;
use crate::engine::comments;

pub(super) const COMMAND: Command = Command {
    name: "comments",
    forms: &["comments", "comments <n>… -m \"<your answer>\""],
    about: "Show in full what the user wrote in the viewer, or answer it",
    flags: &[MESSAGE, PLAN],
    effect: Effect::Writes,
    run,
    ..Command::READER
};

fn run(call: &Call) -> Result<Reply> {
    let (work, mut reply) = (call.work()?, Reply::default());
    let open = comments::open(&work)?;
    let ids: Vec<&str> = call.words.iter().map(|word| word.trim_start_matches('#')).collect();
    match (call.value(&MESSAGE), ids.is_empty()) {
        (None, true) => {
            open.iter().for_each(|comment| reply.line(&render::comment(comment)));
            let hint = format!(
                "Act on each, then answer: {}.",
                render::command(&work, &render::next::answer_command(open.iter().map(|comment| comment.id)))
            );
            reply.line(if open.is_empty() { "No comment waits for an answer." } else { &hint });
            reply.data["comments"] = json!(open);
            return render::finish(work, reply);
        }
        (Some(answer), false) => {
            if let Some(id) = ids.iter().find(|id| open.iter().all(|comment| comment.id.to_string() != **id)) {
                return Err(refused(
                    format!("no open comment is numbered {id}"),
                    format!("See {}.", render::command(&work, "comments")),
                ));
            }
            let count = comments::answer(&work, answer, &|comment| ids.contains(&comment.id.to_string().as_str()))?;
            say!(reply, "Answered {count} comment(s). The user sees the answer in the viewer.");
        }
        _ => return Err(call.misuse("an answer needs both the comments' numbers and -m")),
    }
    render::conclude(work, reply)
}
