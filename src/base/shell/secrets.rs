//! A check's command as it goes on record. A variable's value may be a secret, so only its name is there.

use crate::base::path;
use crate::base::text::{is_word_char, shell_word};

/// Words after which a command, or more variables, may follow.
const LEADS: &str = "! { command declare do elif else env exec export if local nohup readonly sudo then time typeset \
                     until while cross-env set";
const SHELLS: [&str; 5] = ["sh", "bash", "zsh", "ksh", "dash"];
const HIDDEN: &str = "=…";

/// The name and value in `NAME=value`.
pub fn setting(word: &str) -> Option<(&str, &str)> {
    word.split_once('=').filter(|(name, _)| !name.is_empty() && name.chars().all(is_word_char))
}

pub fn shown_words(words: &[String]) -> String {
    let mut place = Place::Start;
    let shown = |word: &String| match (setting(word), place.pass(word)) {
        (Some((name, _)), Place::Start | Place::Setter) => [name, HIDDEN].concat(),
        (_, Place::Script) if word.contains('=') => shell_word(&shown_line(word)),
        _ => shell_word(word),
    };
    words.iter().map(shown).collect::<Vec<_>>().join(" ")
}

pub fn shown_line(mut line: &str) -> String {
    let (mut shown, mut place) = (String::new(), Place::Start);
    while let Some(first) = line.chars().next() {
        let mut length = first.len_utf8();
        if ";&|(`\n".contains(first) {
            place = Place::Start;
        }
        if line.starts_with("\\\n") {
            length = 2;
            shown += &line[..length];
        } else if ends_word(first) {
            shown.push(first);
        } else {
            length = word_length(line);
            let word = &line[..length];
            let quote = ['"', '\'']
                .into_iter()
                .find(|quote| word.len() > 1 && word.starts_with(*quote) && word.ends_with(*quote));
            let inner = if quote.is_some() { &word[1..length - 1] } else { word };
            match (setting(inner), place.pass(inner)) {
                // What a command prints is not in the line, and the command is part of the check.
                (Some((_, value)), Place::Start | Place::Setter) if !is_output(value, &line[length..]) => {
                    shown.extend([inner.split('=').next().unwrap_or_default(), HIDDEN]);
                }
                // Each kind of quote can hold only the other, so this goes two deep at most.
                (_, Place::Script) if quote.is_some_and(|quote| !inner.contains(quote)) => {
                    shown.extend([&word[..1], &shown_line(inner), &word[..1]]);
                }
                _ => shown += word,
            }
        }
        line = &line[length..];
    }
    shown
}

fn is_output(value: &str, rest: &str) -> bool {
    value == "$" && rest.starts_with('(') || value.is_empty() && rest.starts_with('`') || value.starts_with("\"$(")
}

fn ends_word(c: char) -> bool {
    c.is_whitespace() || ";&|()<>`".contains(c)
}

fn word_length(line: &str) -> usize {
    let (mut quote, mut is_escaped) = (None, false);
    let is_end = |c: char| {
        match (c, quote) {
            _ if std::mem::take(&mut is_escaped) => {}
            ('\\', None | Some('"')) => is_escaped = true,
            ('"' | '\'', None) => quote = Some(c),
            (_, Some(open)) => quote = quote.filter(|_| c != open),
            (_, None) => return ends_word(c),
        }
        false
    };
    line.find(is_end).unwrap_or(line.len())
}

/// What a word is, by those before it in its command.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Start,
    /// After an option of a program such as `env`, where the option's value may stand.
    Setter,
    Shell,
    /// After a shell's `-c`.
    Script,
    Argument,
}

impl Place {
    /// Moves past a word, and gives the place that it had.
    fn pass(&mut self, word: &str) -> Self {
        let next = match *self {
            Self::Start | Self::Setter if setting(word).is_some() => Self::Start,
            Self::Start | Self::Setter if SHELLS.contains(&path::name(word)) => Self::Shell,
            Self::Start | Self::Setter if LEADS.split(' ').any(|lead| lead == path::name(word)) => Self::Start,
            Self::Start | Self::Setter if word.starts_with('-') => Self::Setter,
            Self::Setter => Self::Start,
            Self::Shell if word.starts_with('-') && word.ends_with('c') => Self::Script,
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
