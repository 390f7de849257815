//! The `plankeep` commands in a line that an agent gave its shell.

use crate::path;

pub struct ShellCall {
    pub verb: String,
    /// Without a check's words.
    pub arguments: Vec<String>,
}

impl ShellCall {
    /// In their order, without those that only show what they would do.
    pub fn all_in(line: &str) -> Vec<Self> {
        if line.contains("plankeep") { Self::read(line) } else { Vec::new() }
    }

    #[inline(never)]
    fn read(line: &str) -> Vec<Self> {
        let words =
            shlex::split(&line.replace('\\', "/")).unwrap_or_else(|| line.split_whitespace().map(Into::into).collect());
        let is_ours = |word: &String| ["plankeep", "plankeep.cjs", "plankeep.cmd"].contains(&path::name(word));
        let call = |words: &[String]| {
            let mut own = words.iter().take_while(|word| !["--", "&&", "||", "|", ";"].contains(&word.as_str()));
            let bare = |word: &String| word.trim_end_matches([';', '&', '|', ')']).to_string();
            let call = Self { verb: bare(own.next()?), arguments: own.map(bare).collect() };
            (!["--help", "-h", "--dry-run"].iter().any(|flag| call.has(flag))).then_some(call)
        };
        words.split(is_ours).skip(1).filter_map(call).collect()
    }

    pub fn has(&self, word: &str) -> bool {
        self.arguments.iter().any(|argument| argument == word)
    }

    /// What `--plan` names.
    pub fn plan(&self) -> Option<&str> {
        let joined = self.arguments.iter().find_map(|word| word.strip_prefix("--plan="));
        joined.or(self.arguments.windows(2).find(|pair| pair[0] == "--plan").map(|pair| pair[1].as_str()))
    }
}
