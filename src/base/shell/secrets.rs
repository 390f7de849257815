//! A check's command as it goes on record. A variable's value may be a secret, so only its name is there.

use super::programs::{is_prefix, is_script_option, is_shell};
use super::tokens::{Kind, Token, Tokens};
use crate::base::text::{is_word_char, shell_word};

const HIDDEN: &str = "=…";

/// The name and value in `NAME=value`.
pub fn setting(word: &str) -> Option<(&str, &str)> {
    word.split_once('=').filter(|(name, _)| !name.is_empty() && name.chars().all(is_word_char))
}

pub fn shown_words(words: &[String]) -> String {
    let mut place = Place::Start;
    let shown = |word: &String| match (setting(word), place.advance(word)) {
        (Some((name, _)), Place::Start | Place::AfterOption) => [name, HIDDEN].concat(),
        (_, Place::Script) if word.contains('=') => shell_word(&shown_line(word)),
        _ => shell_word(word),
    };
    words.iter().map(shown).collect::<Vec<_>>().join(" ")
}

pub fn shown_line(line: &str) -> String {
    shown_tokens(Tokens::of(line))
}

/// Comments and here-documents are searched like commands, since they may hold a secret too.
fn shown_tokens(mut tokens: Tokens) -> String {
    let (mut shown, mut place) = (String::new(), Place::Start);
    while let Some(Token { kind, span }) = tokens.next() {
        match kind {
            Kind::Word(word) => shown += &shown_word(span, place.advance(&word), tokens.rest()),
            Kind::Target => shown += &shown_word(span, place, tokens.rest()),
            Kind::Comment => shown.extend(["#", &shown_tokens(Tokens::in_comment(&span[1..]))]),
            Kind::Separator(separator) if separator != ')' => {
                place = Place::Start;
                shown += span;
            }
            _ => shown += span,
        }
    }
    shown
}

fn shown_word(span: &str, place: Place, rest: &str) -> String {
    let quote =
        ["\"", "'"].into_iter().find(|quote| span.len() > 1 && span.starts_with(quote) && span.ends_with(quote));
    let inner = if quote.is_some() { &span[1..span.len() - 1] } else { span };
    match (setting(inner), place, quote) {
        (Some((name, value)), Place::Start | Place::AfterOption, _) if !is_substitution(value, rest) => {
            [name, HIDDEN].concat()
        }
        // Each kind of quote can hold only the other, so this goes two deep at most.
        (_, Place::Script, Some(quote)) if !inner.contains(quote) => [quote, &shown_line(inner), quote].concat(),
        _ => span.into(),
    }
}

/// Whether the value is a command's output. That output is not in the line, and the command is part of the check.
fn is_substitution(value: &str, rest: &str) -> bool {
    value == "$" && rest.starts_with('(') || value.is_empty() && rest.starts_with('`') || value.starts_with("\"$(")
}

/// What a word is, by those before it in its command.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Start,
    /// After an option of a program such as `env`, where the option's value may stand.
    AfterOption,
    Shell,
    /// After a shell's `-c`.
    Script,
    Argument,
}

impl Place {
    /// Moves past a word, and gives the place that it had.
    fn advance(&mut self, word: &str) -> Self {
        let next = match *self {
            Self::Start | Self::AfterOption if setting(word).is_some() => Self::Start,
            Self::Start | Self::AfterOption if is_shell(word) => Self::Shell,
            Self::Start | Self::AfterOption if is_prefix(word) => Self::Start,
            Self::Start | Self::AfterOption if word.starts_with('-') => Self::AfterOption,
            Self::AfterOption => Self::Start,
            Self::Shell if is_script_option(word) => Self::Script,
            Self::Shell => Self::Shell,
            _ => Self::Argument,
        };
        std::mem::replace(self, next)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hides_each_value_that_a_line_sets() {
        for (line, shown) in [
            ("TOKEN=x true", "TOKEN=… true"),
            ("A='x y' B=\"p\\\" q\" C=a\\ b npm test", "A=… B=… C=… npm test"),
            ("cd a && A=x t | B=y u; (C=z v)\nD=w t", "cd a && A=… t | B=… u; (C=… v)\nD=… t"),
            ("export A=x 'B=y'; env -u C D=z t", "export A=… B=…; env -u C D=… t"),
            ("A=x \\\n B=y t", "A=… \\\n B=… t"),
            ("bash -ec 'A=x t'", "bash -ec 'A=… t'"),
            ("out=$(A=x t) && test -n \"$out\"", "out=$(A=… t) && test -n \"$out\""),
            ("A='never closed", "A=…"),
            (">log A=x\\&y timeout 5 env B=y t", ">log A=… timeout 5 env B=… t"),
            ("# it's A\nA=x t # B=y#z u", "# it's A\nA=… t # B=… u"),
            ("cat <<END\nA='x\ny'\nEND", "cat <<END\nA=…\nEND"),
        ] {
            assert_eq!(shown_line(line), shown);
        }
        for line in ["grep a=1 f && make CC=gcc --jobs=2", "echo 'x; A=1' 2>&1", "[ $a = é ]", ""] {
            assert_eq!(shown_line(line), line);
        }
    }

    #[test]
    fn hides_them_among_words_too() {
        let shown = |words: &[&str]| shown_words(&words.iter().map(|word| word.to_string()).collect::<Vec<_>>());
        assert_eq!(shown(&["A=x", "env", "B=y", "make", "C=z"]), "A=… env B=… make C=z");
        assert_eq!(shown(&["sh", "-c", "cd a; A=x t"]), "sh -c 'cd a; A=… t'");
    }
}
