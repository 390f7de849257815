//! The `plankeep` commands in a line that an agent gave its shell.

use std::rc::Rc;

use crate::app::commands::{self, Effect};
use crate::base::path;
use crate::base::shell::programs::{is_prefix, is_script_option, is_shell};
use crate::base::shell::secrets::setting;
use crate::base::shell::words::{self, Piece};

/// The words with which a JavaScript runtime or a package manager starts a program.
const LAUNCHERS: &str = "bun bunx deno dlx node node.exe npm npx pnpm pnpx run x yarn";
/// How deep a shell within a shell is followed.
const DEPTH: usize = 3;
/// The longest folder path that is kept, so that a long run of `cd`s takes linear time.
const FOLDER_LIMIT: usize = 1024;

pub struct ShellCall {
    pub verb: String,
    pub effect: Effect,
    /// Without a check's words.
    pub arguments: Vec<String>,
    /// Where `cd` has led, from the line's own folder.
    pub folder: Rc<str>,
    /// Whether the line's exit code is this command's.
    pub is_last: bool,
}

impl ShellCall {
    /// In their order, without those that only show something.
    pub fn all_in(line: &str) -> Vec<Self> {
        let mut calls = Vec::new();
        if line.contains("plankeep") {
            Self::read(line, ".".into(), DEPTH, &mut calls);
        }
        calls
    }

    fn read(line: &str, mut folder: Rc<str>, depth: usize, calls: &mut Vec<Self>) {
        let mut outer = Vec::new();
        for piece in words::split(line) {
            let words = match piece {
                Piece::Command(words) => words,
                Piece::Open => {
                    outer.push(Rc::clone(&folder));
                    continue;
                }
                Piece::Close => {
                    folder = outer.pop().unwrap_or(folder);
                    continue;
                }
            };
            calls.last_mut().into_iter().for_each(|call| call.is_last = false);
            let Some((program, rest)) =
                words[words.iter().take_while(|word| precedes_program(word)).count()..].split_first()
            else {
                continue;
            };
            match path::name(program).split('@').next().unwrap_or_default() {
                "cd" | "pushd" => {
                    let to = rest.last().map_or("~", String::as_str);
                    let is_whole = to.starts_with(['/', '~']) || to.get(1..3) == Some(":/");
                    let moved = if is_whole { to.into() } else { path::join(&folder, to) };
                    folder = crate::base::text::cut(&moved, FOLDER_LIMIT).into();
                }
                "plankeep" | "plankeep.cjs" | "plankeep.cmd" => calls.extend(Self::of(rest, &folder)),
                shell if is_shell(shell) && depth > 0 => {
                    if let Some(pair) = rest.windows(2).find(|pair| is_script_option(&pair[0])) {
                        Self::read(&pair[1], folder.clone(), depth - 1, calls);
                    }
                }
                _ => {}
            }
        }
    }

    fn of(words: &[String], folder: &Rc<str>) -> Option<Self> {
        // `npm exec plankeep -- resume`.
        let mut own = words.iter().skip_while(|word| *word == "--").take_while(|word| *word != "--").cloned();
        let mut call = Self {
            verb: own.next()?,
            effect: Effect::Reads,
            arguments: own.collect(),
            folder: Rc::clone(folder),
            is_last: true,
        };
        call.effect = commands::named(&call.verb)?.effect(call.word(), |flag| call.has(flag));
        let only_shows =
            call.effect == Effect::Reads || ["--help", "-h", "--dry-run"].iter().any(|flag| call.has(flag));
        (!only_shows).then_some(call)
    }

    pub fn has(&self, word: &str) -> bool {
        self.arguments.iter().any(|argument| argument == word)
    }

    /// The first argument that is neither an option nor the plan's name.
    pub fn word(&self) -> Option<&str> {
        let plan = self.option_plan();
        self.arguments.iter().map(String::as_str).find(|word| !word.starts_with('-') && Some(*word) != plan)
    }

    /// What `--plan` or `use` names.
    pub fn plan(&self) -> Option<&str> {
        if self.effect == Effect::Selects { self.word() } else { self.option_plan() }
    }

    fn option_plan(&self) -> Option<&str> {
        let joined = self.arguments.iter().find_map(|word| word.strip_prefix("--plan="));
        joined.or(self.arguments.windows(2).find(|pair| pair[0] == "--plan").map(|pair| pair[1].as_str()))
    }
}

/// Whether a line's output holds an error of ours. A pipe hides the exit code.
pub fn shows_refusal(output: &str) -> bool {
    output.lines().any(|line| line.trim_start_matches("Output: ").starts_with("ERROR: "))
}

fn precedes_program(word: &str) -> bool {
    word.starts_with('-') && !word.contains("/plankeep")
        || setting(word).is_some()
        || is_prefix(word)
        || LAUNCHERS.split(' ').any(|launcher| launcher == path::name(word))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(line: &str) -> String {
        let shown = |call: &ShellCall| format!("{} in {}", call.verb, call.folder);
        ShellCall::all_in(line).iter().map(shown).collect::<Vec<_>>().join(", ")
    }

    #[test]
    fn finds_the_program_however_it_is_started() {
        for line in [
            "npx -y plankeep@latest resume",
            "npm exec plankeep -- resume",
            "bash -lc 'node /a/plankeep.cjs resume'",
            "A=1 timeout 30 /usr/bin/node \"/my skills/plankeep.cjs\" \\\n resume 2>&1|tail -3",
            "& node C:\\skills\\plankeep.cjs resume",
            "# it's time\nls;plankeep resume",
            "cat <<-'END' >a\n\tplankeep new it's\n\tEND\nout=$(plankeep resume)",
            "(cd a; ls); plankeep resume <<< x",
        ] {
            assert_eq!(found(line), "resume in .", "{line}");
        }
        assert_eq!(found("cd a && plankeep new x; cd /b\nplankeep go"), "new in ./a, go in /b");
    }

    #[test]
    fn passes_over_mentions_and_looks() {
        for line in [
            "rg plankeep step docs",
            "echo plankeep resume",
            "git commit -m \"a \\\"b\\\"; plankeep new\"",
            "cat > a <<EOF\nplankeep new x\nEOF",
            "ls # ; plankeep new",
            "plankeep ledger --plan a --json 2> err",
            "plankeep attest --show",
        ] {
            assert_eq!(found(line), "", "{line}");
        }
    }
}
