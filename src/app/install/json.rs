//! A JSON object in a file of the user's. Edits are splices, so order, spacing and comments stay.

use std::ops::Range;

use jsonc_parser::ast::Value;
use jsonc_parser::common::Ranged;
use jsonc_parser::tokens::Token;
use jsonc_parser::{CollectOptions, ParseOptions, ParseResult, parse_to_ast};

use crate::app::hooks::hosts::Extra;

const BOM: &str = "\u{FEFF}";

pub struct Json {
    bom: &'static str,
    text: String,
}

impl Json {
    /// A missing or blank file is an empty object. The error says what is wrong with the file.
    pub fn read(bytes: Option<&[u8]>) -> Result<Self, String> {
        let whole = str::from_utf8(bytes.unwrap_or(b"{}\n")).map_err(|_| "is not UTF-8 text")?;
        let (bom, text) = whole.strip_prefix(BOM).map_or(("", whole), |text| (BOM, text));
        let text = if text.trim().is_empty() { format!("{{}}{text}") } else { text.into() };
        parse(&text, true)?.value.filter(|root| root.as_object().is_some()).ok_or("is not a JSON object")?;
        Ok(Self { bom, text })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn root(&self) -> Value<'_> {
        parse(&self.text, true).ok().and_then(|parsed| parsed.value).expect("a splice keeps JSON valid")
    }

    pub fn bytes(&self) -> Vec<u8> {
        [self.bom, &self.text].concat().into_bytes()
    }

    pub fn has(&self, extra: Extra) -> bool {
        match extra {
            Extra::ByteOrderMark => !self.bom.is_empty(),
            Extra::Comment => parse(&self.text, false).is_err(),
        }
    }

    pub fn flag(&self, keys: &[&str]) -> Option<bool> {
        Some(at(&self.root(), keys)?.as_boolean_lit()?.value)
    }

    /// The keys of the object at this place.
    pub fn keys(&self, keys: &[&str]) -> Vec<String> {
        let root = self.root();
        let fields = at(&root, keys).and_then(Value::as_object).into_iter().flat_map(|object| &object.properties);
        fields.map(|field| field.name.as_str().into()).collect()
    }

    /// The texts in the list at this place, or the one text there.
    pub fn texts(&self, keys: &[&str]) -> Vec<String> {
        let root = self.root();
        let values = at(&root, keys).into_iter().flat_map(|value| elements(value).iter().chain([value]));
        values.filter_map(|value| Some(value.as_string_lit()?.value.to_string())).collect()
    }

    pub fn ensure(&mut self, parent: &[&str], key: &str, value: &str) {
        if !self.keys(parent).iter().any(|known| known == key) {
            self.append(parent, &format!("\"{key}\": {value}"));
        }
    }

    fn indent_at(&self, offset: usize) -> String {
        indent_of(self.text[..offset].rsplit('\n').next().unwrap_or_default())
    }

    pub fn append(&mut self, keys: &[&str], member: &str) {
        let newline = if self.text.contains("\r\n") { "\r\n" } else { "\n" };
        let root = self.root();
        let container = at(&root, keys).expect("it was made first");
        let (offset, addition) = match members(container).pop() {
            Some(last) => (last.end, format!(",{newline}{}{member}", self.indent_at(last.start))),
            None => {
                let step = self.text.lines().map(indent_of).find(|indent| !indent.is_empty()).unwrap_or("  ".into());
                let outer = self.indent_at(container.start());
                (container.start() + 1, format!("{newline}{outer}{step}{member}{newline}{outer}"))
            }
        };
        self.text.insert_str(offset, &addition);
    }

    pub fn cut_field(&mut self, parent: &[&str], key: &str) {
        let root = self.root();
        let fields = at(&root, parent).and_then(Value::as_object).map_or(&[][..], |object| &object.properties);
        if let Some(extent) = fields.iter().rfind(|field| field.name.as_str() == key).map(span) {
            self.cut(extent);
        }
    }

    /// The reverse of `append`. Comments around the member stay.
    pub fn cut(&mut self, member: Range<usize>) {
        let tokens = parse(&self.text, true).ok().and_then(|parsed| parsed.tokens).unwrap_or_default();
        let before = tokens.iter().rfind(|token| token.end() <= member.start);
        let after = tokens.iter().find(|token| token.start() >= member.end);
        let comma = [before, after].into_iter().flatten().find(|mark| mark.token == Token::Comma).map(span);
        // The line end after a comment is part of it.
        let follows_comment = before.is_some_and(|mark| !self.text[mark.end()..member.start].trim().is_empty());
        let start = if follows_comment { member.start } else { self.text[..member.start].trim_end().len() };
        let rest = &self.text[member.end..];
        let closing_line = rest.strip_prefix("\r\n").or(rest.strip_prefix('\n')).filter(|_| comma.is_none());
        let outer = self.indent_at(before.map_or(0, Ranged::start));
        let end = self.text.len() - closing_line.and_then(|line| line.strip_prefix(&outer)).unwrap_or(rest).len();
        let (first, second) = match comma {
            Some(comma) if comma.start < start => (comma, start..end),
            comma => (start..end, comma.unwrap_or(end..end)),
        };
        self.text.replace_range(second, "");
        self.text.replace_range(first, "");
    }
}

fn parse(text: &str, allow_comments: bool) -> Result<ParseResult<'_>, String> {
    let options = ParseOptions {
        allow_comments,
        allow_loose_object_property_names: false,
        allow_trailing_commas: false,
        allow_missing_commas: false,
        allow_single_quoted_strings: false,
        allow_hexadecimal_numbers: false,
        allow_unary_plus_numbers: false,
        allow_bare_decimal_point_numbers: false,
        allow_non_finite_numbers: false,
        allow_extended_string_escapes: false,
    };
    parse_to_ast(text, &CollectOptions { tokens: true, ..CollectOptions::default() }, &options)
        .map_err(|error| format!("is not valid JSON at line {}", error.line_display()))
}

/// As in `JSON.parse`, the last of two equal keys counts.
pub fn at<'v>(root: &'v Value<'v>, keys: &[&str]) -> Option<&'v Value<'v>> {
    keys.iter().try_fold(root, |value, key| {
        value.as_object()?.properties.iter().rfind(|field| field.name.as_str() == *key).map(|field| &field.value)
    })
}

pub fn span(node: &impl Ranged) -> Range<usize> {
    node.start()..node.end()
}

pub fn members(value: &Value) -> Vec<Range<usize>> {
    match value {
        Value::Object(object) => object.properties.iter().map(span).collect(),
        Value::Array(array) => array.elements.iter().map(span).collect(),
        _ => Vec::new(),
    }
}

pub fn elements<'v>(value: &'v Value<'v>) -> &'v [Value<'v>] {
    value.as_array().map_or(&[], |array| &array.elements)
}

fn indent_of(line: &str) -> String {
    line[..line.len() - line.trim_start().len()].into()
}
