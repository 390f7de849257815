//! The skill's agent definitions, in each host's form.

use crate::app::hooks::hosts::{AgentFile, quoted};

/// The file's name and contents. None for a text that defines no agent.
pub fn convert(form: AgentFile, text: &str) -> Option<(String, String)> {
    let text = text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n");
    let (head, body) = text.strip_prefix("---\n")?.split_once("\n---\n")?;
    let field = |key: &str| head.lines().find_map(|line| line.strip_prefix(key)).map(str::trim);
    let (name, description) = (field("name:")?, quoted(field("description:")?));
    Some(match form {
        AgentFile::AsWritten => (format!("{name}.md"), text.clone()),
        AgentFile::Markdown { suffix, more } => {
            (format!("{name}{suffix}"), format!("---\nname: {name}\ndescription: {description}\n{more}---\n{body}"))
        }
        // A JSON text is a TOML text too.
        AgentFile::Toml => {
            let (title, body) = (quoted(name), quoted(body.trim()));
            let fields = format!("name = {title}\ndescription = {description}\ndeveloper_instructions = {body}\n");
            (format!("{name}.toml"), fields)
        }
    })
}
