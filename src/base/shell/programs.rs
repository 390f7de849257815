//! The words that decide what the rest of a command means.

use crate::base::path;

const PREFIXES: &str = "! { command cross-env declare do elif else env exec export if local nice nohup readonly set \
                        sudo then time timeout typeset until while";
const SHELLS: [&str; 7] = ["sh", "bash", "zsh", "ksh", "dash", "pwsh", "powershell"];

/// Whether a command, or more variables, may follow this word. A number counts, as in `timeout 30 make`.
pub fn is_prefix(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_digit()) && !word.contains('/')
        || PREFIXES.split(' ').any(|prefix| prefix == path::name(word))
}

pub fn is_shell(program: &str) -> bool {
    SHELLS.contains(&path::name(program))
}

/// Whether a shell takes the word after this option as its script.
pub fn is_script_option(word: &str) -> bool {
    word.starts_with('-') && word.ends_with('c') || word == "-Command"
}
