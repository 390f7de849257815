//! The file through which OpenCode or Pi loads the skill's module.

use bstr::ByteSlice;

use super::Place;
use crate::app::hooks::hosts::quoted;
use crate::base::path;
use crate::world::error::Result;

/// It catches every fault, since Pi does not start when an extension fails to load.
pub fn text(place: &Place, skill: &str) -> Result<String> {
    let target = format!("{skill}/scripts/{}.mjs", place.host.name);
    let target = path::resolve(&place.workspace.real(&place.base)?, &path::relative(&place.base, &target));
    let target = quoted(&path::relative(&folder(place)?, &target));
    Ok(format!(
        "// Written by `plankeep install`.
export default (host) =>
  import({target})
    .then((module) => module.default(host))
    .catch((error) => (console.error(`plankeep: the hooks are off: ${{error.message}}`), {{}}));
"
    ))
}

/// The skill that the installed file loads, if there is such a file.
pub fn skill(place: &Place) -> Result<Option<String>> {
    let bytes = place.workspace.bytes(&place.hooks_file())?.unwrap_or_default();
    let Some(target) = bytes.split_str("\"").nth(1) else { return Ok(None) };
    Ok(Some(path::resolve(&folder(place)?, &format!("{}/../..", target.to_str_lossy()))))
}

/// Where the file really is, which is where an import starts from. Settings are often linked from elsewhere.
fn folder(place: &Place) -> Result<String> {
    Ok(path::resolve(&place.workspace.real(&place.hooks_file())?, ".."))
}
