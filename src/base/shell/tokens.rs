//! The one tokeniser for shell lines. Its tokens cover the line exactly, and any text is a valid line.

#[derive(Debug, PartialEq)]
pub enum Kind {
    /// Holds the word without its quotes and escapes.
    Word(String),
    /// One of `;`, `&`, `|`, `(`, `)`, a backtick or a newline.
    Separator(char),
    /// An operator such as `>`, `2>&` or `<<-`.
    Redirection,
    /// The word after a redirection, other than `<<`.
    Target,
    /// The word after `<<`. Holds the line that ends the here-document.
    Delimiter(String),
    /// From `#` to the end of the line.
    Comment,
    /// White space, or a backslash that joins two lines.
    Space,
}

#[derive(Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    /// The part of the line that it covers, as written.
    pub span: &'a str,
}

/// A here-document's body is tokenised like any other text, unless the caller skips it.
pub struct Tokens<'a> {
    rest: &'a str,
    has_comments: bool,
    /// The redirection that still lacks its word.
    redirection: Option<&'a str>,
}

const SEPARATORS: &str = ";&|()`\n";
const ARROWS: [char; 2] = ['<', '>'];

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let line = self.rest;
        let (kind, length) = match line.chars().next()? {
            '\\' if line[1..].starts_with('\n') => (Kind::Space, 2),
            '#' if self.has_comments => (Kind::Comment, line.find('\n').unwrap_or(line.len())),
            first if SEPARATORS.contains(first) => (Kind::Separator(first), 1),
            first if first.is_whitespace() => (Kind::Space, first.len_utf8()),
            _ => redirection_length(line).map_or_else(|| self.word(), |length| (Kind::Redirection, length)),
        };
        let span;
        (span, self.rest) = line.split_at(length);
        if kind != Kind::Space {
            self.redirection = (kind == Kind::Redirection).then_some(span);
        }
        Some(Token { kind, span })
    }
}

impl<'a> Tokens<'a> {
    pub fn of(line: &'a str) -> Self {
        Self { rest: line, has_comments: true, redirection: None }
    }

    /// For the text of a comment, in which `#` is an ordinary character.
    pub fn in_comment(text: &'a str) -> Self {
        Self { has_comments: false, ..Self::of(text) }
    }

    /// What follows the last token.
    pub fn rest(&self) -> &'a str {
        self.rest
    }

    /// Passes over the body of a here-document that starts here, and the line that ends it.
    pub fn skip_document(&mut self, delimiter: &str) {
        while !self.rest.is_empty() {
            let line;
            (line, self.rest) = self.rest.split_once('\n').unwrap_or((self.rest, ""));
            if line.trim() == delimiter {
                return;
            }
        }
    }

    fn word(&self) -> (Kind, usize) {
        let (word, length) = unquote(self.rest);
        let kind = match self.redirection.map(|operator| operator.trim_start_matches(|c: char| c.is_ascii_digit())) {
            None => Kind::Word(word),
            Some("<<" | "<<-") => Kind::Delimiter(word),
            Some(_) => Kind::Target,
        };
        (kind, length)
    }
}

fn redirection_length(line: &str) -> Option<usize> {
    let operator = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = operator.strip_prefix("<<-").or_else(|| {
        let rest = operator.strip_prefix(ARROWS)?.trim_start_matches(ARROWS);
        Some(rest.strip_prefix('&').unwrap_or(rest))
    })?;
    Some(line.len() - rest.len())
}

/// The first word without its quotes, and its length as written. A backslash that escapes nothing is taken for a
/// separator in a Windows path, and becomes `/`.
fn unquote(line: &str) -> (String, usize) {
    let ends_word = |c: char| c.is_whitespace() || SEPARATORS.contains(c) || ARROWS.contains(&c);
    let (mut word, mut quote, mut chars) = (String::new(), None, line.char_indices().peekable());
    while let Some((position, c)) = chars.next() {
        match (c, quote) {
            ('\\', None | Some('"')) => {
                let is_escapable = |c: char| "\"'\\ \n;".contains(c) || quote.is_none() && ends_word(c);
                match chars.next_if(|(_, next)| is_escapable(*next)) {
                    Some((_, '\n')) => {}
                    Some((_, escaped)) => word.push(escaped),
                    None => word.push('/'),
                }
            }
            ('\\', _) => word.push('/'),
            ('"' | '\'', None) => quote = Some(c),
            _ if quote == Some(c) => quote = None,
            (_, None) if ends_word(c) => return (word, position),
            _ => word.push(c),
        }
    }
    (word, line.len())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::markdown::properties::for_seeds;
    use crate::base::shell::secrets::shown_line;
    use crate::base::shell::words::{Piece, split};

    const PIECES: &str = " ¦ ¦\n¦\t¦\u{A0}¦'¦\"¦\\¦;¦&¦|¦(¦)¦`¦<¦<<¦>¦-¦2¦#¦$¦=¦A=¦é¦a¦sh -c ¦env ";

    fn random_line(random: &mut fastrand::Rng) -> String {
        let pieces: Vec<&str> = PIECES.split('¦').collect();
        (0..random.usize(..16)).map(|_| pieces[random.usize(..pieces.len())]).collect()
    }

    #[test]
    fn tokens_cover_any_line() {
        for_seeds(|random| {
            let line = random_line(random);
            // The limit turns an empty token into a failure and not a hang.
            let spans: Vec<&str> = Tokens::of(&line).take(line.len() + 1).map(|token| token.span).collect();
            assert!(!spans.contains(&""), "{line:?}");
            assert_eq!(spans.concat(), line);
            let without_settings = line.replace('=', "");
            assert_eq!(shown_line(&without_settings), without_settings);
        });
    }

    #[test]
    fn any_quoted_value_is_one_word_and_is_hidden() {
        for_seeds(|random| {
            let value = random_line(random).replace('\\', "");
            let line = format!("2>&1 A='{}' t", value.replace('\'', "'\\''"));
            let [Piece::Command(words)] = &split(&line)[..] else { panic!("{line:?}") };
            assert_eq!(words, &[format!("A={value}"), "t".into()]);
            assert_eq!(shown_line(&line), "2>&1 A=… t");
        });
    }
}
