use crate::formats::{Location, Role};
use crate::model::{Diagnostic, Severity};
use crate::world::error::{Result, tolerate};

pub const SLUGS: &[&str] = &["conflict-markers"];
pub const DOC: &str =
    "A plan's files hold no conflict that a merge has left unresolved, since either side could be read.";

pub fn check(location: &Location) -> Result<Vec<Diagnostic>> {
    let mut found = Vec::new();
    for file in location.files(Role::Written)? {
        let Ok(Some(document)) = tolerate(location.workspace.document(&file))? else { continue };
        let marker = |start| document.lines().find(|line| !line.fenced && line.raw.starts_with(start));
        if let Some(line) = marker(">>>>>>> ").and(marker("<<<<<<< ")) {
            let at = Diagnostic::new(
                SLUGS[0],
                Severity::Error,
                location.project.relative(&file),
                "a merge has left a conflict here".into(),
            );
            found.push(Diagnostic { line: line.number(), hint: "Keep one side, and remove the markers.".into(), ..at });
        }
    }
    Ok(found)
}
