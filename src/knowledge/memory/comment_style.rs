//! How comments are written in each kind of file.

use crate::base::path;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct CommentStyle {
    /// What starts a comment that runs to the end of the line.
    pub line: &'static [&'static str],
    /// `/* … */`
    pub block: bool,
    /// `<!-- … -->`
    pub html: bool,
}

const fn style(line: &'static [&'static str], block: bool, html: bool) -> CommentStyle {
    CommentStyle { line, block, html }
}

pub const HASH: CommentStyle = style(&["#"], false, false);
/// For a file that a decision names itself, whose kind we do not know.
pub const ANY: CommentStyle = style(&["#", "//", "--"], true, true);

/// Extensions and whole names, in lower case, the commonest first.
const KINDS: [(CommentStyle, &str); 10] = [
    (
        HASH,
        "py pyi pyx rb rake gemspec sh bash zsh fish yml yaml toml r pl pm ex exs jl nim cr ps1 psm1 cmake mk bzl \
         bazel nix graphql gql cfg conf properties tcl awk gd coffee feature makefile gnumakefile dockerfile \
         containerfile justfile rakefile gemfile vagrantfile procfile cmakelists.txt requirements.txt .gitignore \
         .dockerignore .gitattributes .editorconfig",
    ),
    (
        style(&["//"], true, false),
        "js mjs cjs jsx ts mts cts tsx go rs c h cc cpp cxx hh hpp hxx cu m mm java kt kts swift scala cs fs dart zig \
         groovy gradle proto sol v sv glsl hlsl wgsl scss less jsonc json5 prisma jenkinsfile",
    ),
    (style(&[], false, true), "md markdown mdx html htm xml svg xaml csproj"),
    (style(&["#", "//"], true, false), "php tf tfvars hcl"),
    (style(&["//"], true, true), "vue svelte astro"),
    (style(&[], true, false), "css"),
    (style(&["--"], false, false), "sql lua hs elm ada vhd"),
    (style(&[";"], false, false), "clj cljs cljc el lisp scm rkt asm"),
    (style(&[";", "#"], false, false), "ini"),
    (style(&["%"], false, false), "erl hrl tex"),
];

/// None for a file that has no comments, or that we know nothing of.
pub fn of(path: &str) -> Option<CommentStyle> {
    let name = path::name(path).to_ascii_lowercase();
    let (stem, extension) = path::split_name(&name);
    let find = |key: &str| KINDS.iter().find(|(_, keys)| keys.split(' ').any(|known| known == key));
    let known = find(extension).or_else(|| find(&name)).map(|(style, _)| *style);
    // A script often has no extension, and `Dockerfile.dev` has the wrong one.
    known.or(((extension.is_empty() && !name.starts_with('.')) || stem == "dockerfile").then_some(HASH))
}

impl CommentStyle {
    /// `text` as a comment of one line.
    pub fn comment(&self, text: &str) -> String {
        match self.line.first() {
            Some(marker) => format!("{marker} {text}"),
            None if self.html => format!("<!-- {} -->", text.replace("-->", "›")),
            None => format!("/* {} */", text.replace("*/", "* /")),
        }
    }
}
