//! What a format supplies. `CONTRIBUTING.md` shows a whole one.

use super::Location;
use super::import::Draft;
use crate::base::markdown::Document;
use crate::model::{Applied, Capabilities, Critique, Diagnostic, Edit, Event, Notes, Plan, Severity, Turn};
use crate::world::boundary::Entry;
use crate::world::error::Result;
use crate::world::project::Project;

/// The first five methods are all that a format needs. Files are given by their absolute paths.
pub trait Format: Sync {
    fn info(&self) -> &Info;

    /// The main file of each of its plans in the project, oldest first.
    /// `with_closed` adds those that closing has moved.
    fn list(&self, project: &Project, with_closed: bool) -> Result<Vec<String>>;

    /// Whether this is the main file of one of its plans.
    fn claims(&self, project: &Project, file: &str) -> Result<bool>;

    fn read(&self, location: &Location) -> Result<Plan>;

    /// None if the format has no place for this edit.
    fn apply(&self, location: &Location, edit: Edit) -> Result<Option<Applied>>;

    /// Whether its plans keep the file at this path from the project's root, which is then no step's work.
    /// `folder` is that of the plan that is being worked on.
    fn owns(&self, path: &str, _folder: &str) -> bool {
        self.info().signs.iter().any(|sign| path == *sign || crate::base::path::below(sign, path).is_some())
    }

    /// Gives a plan another name than its path, or a folder of its own.
    fn refine<'w>(&self, location: Location<'w>) -> Location<'w> {
        location
    }

    /// The plan that a command means when it names none.
    fn active(&self, project: &Project) -> Result<Option<String>> {
        super::locate::only_open(project, self.list(project, false)?)
    }

    /// Writes a new plan and selects it. The format's [`Info::options`] must be set for this to be called.
    fn create(&self, _: &Project, _: &NewPlan) -> Result<Applied> {
        Ok(Applied::default())
    }

    fn files(&self, location: &Location, role: Role) -> Result<Vec<String>> {
        let is_main = matches!(role, Role::Shown | Role::Written | Role::Quoting);
        Ok(Vec::from_iter(is_main.then(|| location.file.clone())))
    }

    /// Asks together for the files that will be read, which saves rounds.
    fn prefetch(&self, _: &Location, _: Depth) {}

    fn notes(&self, _: &Location) -> Result<Notes> {
        Ok(Notes::default())
    }

    /// What the plan lacks before the user can be asked to approve it.
    fn gaps(&self, _: &Location) -> Result<Vec<String>> {
        Ok(Vec::new())
    }

    /// How the plan read when it was last approved, if a copy was kept.
    fn approved_version(&self, _: &Location) -> Result<Option<ApprovedVersion>> {
        Ok(None)
    }

    /// What the plan's files say has happened, oldest first.
    fn history(&self, _: &Location) -> Result<Vec<Event>> {
        Ok(Vec::new())
    }

    /// The checkpoints that the plan's files tell of, as [`crate::model::Fact::Checkpoint`], oldest first.
    fn checkpoints(&self, _: &Location) -> Result<Vec<Event>> {
        Ok(Vec::new())
    }

    fn critique(&self, _: &Location) -> Result<Critique> {
        Ok(Critique::default())
    }

    /// What is wrong with how the files are written. Without `all`, only what changes how far they can be trusted.
    fn problems(&self, _: &Location, _all: bool) -> Result<Vec<Diagnostic>> {
        Ok(Vec::new())
    }

    /// The unclosed plan that a step has been split into.
    fn sub_plan(&self, _: &Location, _step: &str) -> Result<Option<String>> {
        Ok(None)
    }

    /// Whose turn it is, for a plan that agents take turns at writing.
    fn turn(&self, _: &Location) -> Result<Option<Turn>> {
        Ok(None)
    }

    /// Why this session is to be told nothing of the plan.
    fn detachment(&self, _: &Location) -> Result<Option<Detachment>> {
        Ok(None)
    }

    /// Its own fields of `status --json`.
    fn details(&self, _: &Location) -> Result<Vec<(&'static str, serde_json::Value)>> {
        Ok(Vec::new())
    }

    fn page(&self, _: &Location, _: &PageReader) -> Result<Page> {
        Ok(Page::default())
    }

    /// The rows of `list`, where they can be had for less than reading every plan.
    fn quick_rows(&self, _: &Project) -> Result<Option<Vec<Row>>> {
        Ok(None)
    }

    /// What is untidy among the plan's own files, by category.
    fn leftovers(&self, _: &Location, _facts: &TreeFacts) -> Result<Leftovers> {
        Ok(Vec::new())
    }
}

pub struct Info {
    /// For `--format` and `--json`.
    pub name: &'static str,
    /// What the page calls such a plan.
    pub title: &'static str,
    /// What it calls a step.
    pub unit: &'static str,
    pub capabilities: Capabilities,
    /// The files and folders, from a project's root, that such a plan lies in or under.
    pub signs: &'static [&'static str],
    /// The folders where recall finds its plans, and the files of one that lies loose in a folder, the main one first.
    pub shelves: &'static [Shelf],
    pub loose_files: &'static [&'static str],
    /// The options of `new` that it takes. None if `new` cannot make one.
    pub options: Option<&'static [&'static str]>,
    /// How a step begins, for an agent that drafts a plan.
    pub step_shape: &'static str,
    /// How many plans `list` shows, the newest.
    pub most_listed: usize,
    /// Each slug that [`Format::problems`] reports, how bad it is, what it asks for, and the fix.
    pub problems: &'static [(&'static str, Severity, &'static str, &'static str)],
}

impl Info {
    pub const PLAIN: Self = Self {
        name: "",
        title: "",
        unit: "step",
        capabilities: Capabilities::PLAIN,
        signs: &[],
        shelves: &[],
        loose_files: &[],
        options: None,
        step_shape: "",
        most_listed: usize::MAX,
        problems: &[],
    };
}

/// A folder of plans that can be told by their names, so that thousands are listed without opening one.
pub struct Shelf {
    /// From the project's root.
    pub folder: &'static str,
    pub is_plan: fn(&Entry) -> bool,
    /// What is worth recalling in a plan's folder. Empty for all of it, or for a plan that is one file.
    pub files: &'static [&'static str],
}

/// How much of a plan a command is likely to read. Each includes those before it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Depth {
    Steps,
    Notes,
    Close,
}

/// What a plan's file is for. One file can have several roles.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// The page may show it.
    Shown,
    /// Agents write it as they work.
    Written,
    /// A line of a check's output may go into it.
    Quoting,
    /// It holds the approval, and nothing else.
    Approval,
    /// An agent that works on a step has no business in it.
    Bookkeeping,
    /// It tells how the plan ended.
    Summary,
}

#[derive(Default)]
pub struct NewPlan<'a> {
    pub draft: Draft,
    /// The file that it is imported from.
    pub source: Option<Document>,
    /// In the project's root, and not in a folder of its own.
    pub in_root: bool,
    pub language: Option<&'a str>,
    pub template: Option<&'a str>,
    pub is_unattended: bool,
    pub is_gated: bool,
    /// The main file of the plan that it is a sub-plan of, and the step.
    pub parent: Option<(String, &'a str)>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Detachment {
    Disabled,
    NotAttached,
}

pub struct Row {
    pub name: String,
    pub state: String,
    pub goal: String,
    pub is_active: bool,
}

pub type FileTest<'a> = &'a dyn Fn(&str) -> Result<bool>;

/// What the engine knows of the project's files. Each is None without git.
pub struct TreeFacts<'a> {
    pub is_committed: Option<FileTest<'a>>,
    /// In this iteration.
    pub files_added: Option<usize>,
}

/// By category. None for a category that needs what [`TreeFacts`] lacks.
pub type Leftovers = Vec<(&'static str, Option<Vec<Leftover>>)>;

pub struct Leftover {
    pub file: String,
    pub line: usize,
    pub message: String,
}

/// What the page shows of a plan besides the model. All text is Markdown.
#[derive(Default)]
pub struct Page {
    pub findings: Vec<Card>,
    pub decisions: Vec<Card>,
    /// Earlier texts of the plan, oldest first.
    pub versions: Vec<Version>,
    /// Results that were written by hand.
    pub claims: Vec<Claim>,
    /// What to show under each step, in order.
    pub step_texts: Vec<String>,
}

pub struct PageReader<'a> {
    /// Reads a file by its name in the plan's folder, if the page may show it.
    pub read: &'a dyn Fn(&str) -> Result<Option<Document>>,
    /// Takes out what may not be shown. A text is put through it before it is split.
    pub censor: &'a dyn Fn(&str) -> String,
}

#[derive(Default)]
pub struct Card {
    pub id: String,
    pub title: String,
    pub tags: Vec<String>,
    pub body: String,
    pub anchors: Vec<String>,
}

impl Card {
    /// One for each `##` section that says something, or one for the whole file if it has no sections.
    pub fn of_sections(document: &Document, tag: &str) -> Vec<Self> {
        let is_content = |line: crate::base::markdown::Line| {
            line.text.contains(char::is_alphanumeric) && !line.is_note() && !super::shared::is_placeholder_line(&line)
        };
        let level = if document.headings().any(|heading| heading.level == 2) { 2 } else { 1 };
        let sections =
            document.sections().filter(|section| section.heading.level == level && section.lines().any(is_content));
        let card = |section: crate::base::markdown::Section| Self {
            id: format!("{tag}{}", section.heading.line.number()),
            title: section.heading.title.into(),
            tags: Vec::from_iter((!tag.is_empty()).then(|| tag.into())),
            body: section.body().into(),
            ..Self::default()
        };
        sections.map(card).collect()
    }
}

pub struct ApprovedVersion {
    /// The text that an approval covers, as it was then and as it is now.
    pub then: String,
    pub now: String,
    /// The files that it listed then.
    pub files: Vec<String>,
}

pub struct Version {
    pub time: String,
    pub name: String,
    pub text: String,
}

pub struct Claim {
    pub criterion: String,
    /// None if it gives no result.
    pub passed: Option<bool>,
    pub method: String,
    pub evidence: String,
}
