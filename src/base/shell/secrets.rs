//! A check's command as it goes on record. A variable's value may be a secret, so only its name is there.

use super::programs::{is_prefix, is_script_option, is_shell};
use super::tokens::{Kind, Token, Tokens};
use crate::base::text::{is_word_char, shell_word};

const HIDDEN: &str = "=…";
/// How a word in the name of a secret ends.
const SECRETS: [&str; 8] = ["KEY", "TOKEN", "SECRET", "PASS", "PASSWD", "PASSWORD", "CREDENTIALS", "AUTH"];
/// What a secret follows as a word of its own.
const LEADS: [&str; 7] =
    ["bearer ", "authorization: basic ", "authorization: token ", "api-key: ", "--password ", "--token ", "--api-key "];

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

/// Hides each value whose name, option or header tells that it is a secret, and the password in a URL.
pub fn without_named(text: &str) -> String {
    let mut text = without_settings(text);
    let is_end = |c: char| c.is_whitespace() || c == '"' || c == '\'';
    for lead in LEADS.into_iter().chain(["://"]) {
        let (lower, mut shown, mut from) = (text.to_ascii_lowercase(), String::new(), 0);
        while let Some(start) = lower[from..].find(lead).map(|at| from + at + lead.len()) {
            let word = text[start..].split(is_end).next().unwrap_or_default();
            let user = word.split('/').next().and_then(|host| host.rsplit_once('@')).map_or("", |(user, _)| user);
            let secret = if lead == "://" { user } else { word };
            shown.extend([&text[from..start], if secret.is_empty() { "" } else { "…" }]);
            from = start + secret.len();
        }
        text = shown + &text[from..];
    }
    text
}

/// In prose and in arguments most values are worth telling, so the variable's name decides.
fn without_settings(mut text: &str) -> String {
    let mut shown = String::new();
    while let Some((before, after)) = text.split_once('=') {
        let name = before[before.trim_end_matches(is_word_char).len()..].to_ascii_uppercase();
        shown.extend([before, "="]);
        text = after;
        if name.split('_').any(|word| SECRETS.iter().any(|secret| word.ends_with(secret))) && !after.starts_with('=') {
            let quote = after.chars().next().filter(|c| ['"', '\''].contains(c));
            let quoted = quote.and_then(|quote| after[1..].find(quote)).map(|at| at + 2);
            let length = quoted.or_else(|| after.find(char::is_whitespace)).unwrap_or(after.len());
            shown += if length > 0 { "…" } else { "" };
            text = &after[length..];
        }
    }
    shown + text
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
    fn hides_what_is_named_as_a_secret() {
        let line = "t --password=a -e API_KEY=b -H 'Authorization: Bearer c' --token d https://u:e@host/x@y --jobs=2";
        assert_eq!(
            without_named(line),
            "t --password=… -e API_KEY=… -H 'Authorization: Bearer …' --token … https://…@host/x@y --jobs=2"
        );
    }

    #[test]
    fn hides_them_among_words_too() {
        let shown = |words: &[&str]| shown_words(&words.iter().map(|word| word.to_string()).collect::<Vec<_>>());
        assert_eq!(shown(&["A=x", "env", "B=y", "make", "C=z"]), "A=… env B=… make C=z");
        assert_eq!(shown(&["sh", "-c", "cd a; A=x t"]), "sh -c 'cd a; A=… t'");
    }
}
