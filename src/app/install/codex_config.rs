//! Codex's own settings, where it keeps trust, approvals and plugins.

use bstr::ByteSlice;

use crate::base::path;
use crate::world::error::Result;
use crate::world::workspace::Workspace;

/// The tables of `config.toml`, in the plain form in which Codex writes them. Names and values have no quotes.
pub struct CodexConfig {
    tables: Vec<(String, Vec<(String, String)>)>,
    /// Tables are named by paths, which Windows spells in any case.
    ignores_case: bool,
}

impl CodexConfig {
    pub fn read(workspace: &Workspace, dir: &str) -> Result<Self> {
        let bytes = workspace.bytes(&path::join(dir, "config.toml"))?.unwrap_or_default();
        let plain = |text: &str| text.replace(['"', '\''], "").replace("\\\\", "/").replace('\\', "/").trim().into();
        let mut tables: Vec<(String, Vec<_>)> = Vec::new();
        for line in bytes.to_str_lossy().lines().map(|line| line.trim_start_matches('\u{FEFF}').trim()) {
            if let Some((name, _)) = line.strip_prefix('[').and_then(|rest| rest.rsplit_once(']')) {
                tables.push((plain(name), Vec::new()));
            } else if let (Some((key, value)), Some((_, fields))) = (line.split_once('='), tables.last_mut()) {
                fields.push((plain(key), plain(value.split('#').next().unwrap_or_default())));
            }
        }
        Ok(Self { tables, ignores_case: workspace.request.windows })
    }

    pub fn tables(&self) -> impl Iterator<Item = &str> {
        self.tables.iter().map(|(name, _)| name.as_str())
    }

    pub fn value(&self, table: &str, key: &str) -> Option<&str> {
        let (_, fields) = self
            .tables
            .iter()
            .find(|(name, _)| name == table || self.ignores_case && name.eq_ignore_ascii_case(table))?;
        fields.iter().find(|(name, _)| name == key).map(|(_, value)| value.as_str())
    }
}
