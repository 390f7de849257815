//! OpenCode: one SQLite database. All of a project's sessions are read as one.

use std::ops::Range;

use serde_json::Value;

use super::session::Search;
use super::{Event, text};

fn quoted(text: &str) -> String {
    format!("'{}'", text.replace('\'', "''"))
}

/// Selects the folders below `root` that sessions were started in.
pub(super) fn folders_sql(root: &str) -> String {
    let start = quoted(&crate::base::path::join(root, ""));
    format!("SELECT DISTINCT 0, replace(directory, '\\', '/') AS folder FROM session WHERE instr(folder, {start}) = 1")
}

/// Selects each part's time and JSON, newest first. Only the `message` table knows who spoke.
pub(super) fn sql(roots: &[String], search: Search, range: &Range<u64>, has_roles: bool) -> String {
    let roots: Vec<String> = roots.iter().map(|root| quoted(root)).collect();
    let role =
        if has_roles { "(SELECT json_extract(data, '$.role') FROM message WHERE id = p.message_id)" } else { "'user'" };
    let filter = match search {
        Search::Writes(files) => {
            let tests = files.iter().chain(&["plankeep"]).map(|word| format!("instr(p.data, {})", quoted(word)));
            tests.collect::<Vec<_>>().join(" OR ")
        }
        Search::User => format!("{role} = 'user'"),
        Search::All | Search::Start | Search::Result(_) => "1".into(),
    };
    format!(
        "SELECT p.time_created, CASE WHEN json_valid(p.data) THEN \
         json_set(json_remove(p.data, '$.state.output', '$.state.metadata'), '$.role', {role}, \
         '$.folder', s.directory, '$.output', substr(json_extract(p.data, '$.state.output'), 1, 2000), \
         '$.exit', json_extract(p.data, '$.state.metadata.exit')) ELSE '' END \
         FROM part p JOIN session s ON s.id = p.session_id WHERE replace(s.directory, '\\', '/') IN ({}) \
         AND p.time_created >= {} AND p.time_created < {} AND ({filter}) ORDER BY p.time_created DESC, p.id DESC",
        roots.join(", "),
        range.start,
        range.end
    )
}

pub(super) fn events(part: &Value) -> Vec<Event> {
    let (state, id) = (&part["state"], text(&part["callID"]));
    match part["type"].as_str() {
        Some("text") if part["synthetic"] != true => {
            vec![if part["role"] == "user" { Event::User } else { Event::Assistant }(text(&part["text"]))]
        }
        Some("tool") => {
            let (name, input) = (text(&part["tool"]), &state["input"]);
            let writes = ["write", "edit", "patch"].contains(&name.to_ascii_lowercase().as_str());
            let detail = text(if input["filePath"].is_string() { &input["filePath"] } else { &input["command"] });
            let exit = part["exit"].as_i64().filter(|code| *code != 0).map(|code| format!("exit {code}"));
            let failure = (state["status"] == "error").then(|| text(&state["error"])).or(exit);
            let failure = failure.map(|text| Event::Failure { id: id.clone(), text });
            let output =
                (state["status"] == "completed").then(|| Event::Output { id: id.clone(), text: text(&part["output"]) });
            let folder = text(if input["workdir"].is_string() { &input["workdir"] } else { &part["folder"] });
            [Event::Call { id, name, detail, folder, writes }].into_iter().chain(failure.or(output)).collect()
        }
        _ => Vec::new(),
    }
}
