//! Runs the steps of a case: control flow, definitions and commands.

use std::collections::BTreeMap;
use std::sync::Mutex;

use plankeep::Output;

use super::parse::{Case, Scope, Step};
use super::variables::{self, Values, Variables};
use super::{Command, Project, REPOSITORY, Result, Tree, join};

const PROGRAMS: [&str; 8] =
    ["git", "plankeep", "bootstrap", "validate-plan", "blast-radius", "scar-scan", "emit-state", "emit-template"];

/// What each fixture made, by its place and arguments. Copying it is much faster than running it again.
static FIXTURES: Mutex<BTreeMap<String, (Tree, Values)>> = Mutex::new(BTreeMap::new());

pub(super) struct Interpreter<'a> {
    pub project: &'a mut dyn Project,
    pub scope: &'a Scope,
    pub variables: Variables,
    pub last_run: Option<Run>,
    /// The folder, environment and input that `with` has set.
    context: Command,
    /// The steps under way, outermost first. A failure leaves them here, for its report.
    trace: Vec<&'a Step>,
}

pub(super) struct Run {
    /// Its place and its words.
    pub description: String,
    pub output: Output,
    pub is_exit_checked: bool,
    /// The folder around the project, as the command found it. Not taken for git.
    pub before: Option<Tree>,
}

pub fn run(case: &Case, project: &mut dyn Project) -> Result {
    let context = Command { cwd: project.root().into(), ..Command::default() };
    let mut variables = Variables { local: variables::named(&case.settings), ..Variables::default() };
    variables.global.insert("REPOSITORY".into(), vec![REPOSITORY.into()]);
    variables.global.insert("ROOT".into(), vec![project.root().into()]);
    let mut it = Interpreter { project, scope: &case.scope, variables, last_run: None, context, trace: Vec::new() };
    let outcome = it.steps(&case.scope.constants).and_then(|()| it.steps(&case.steps)).and_then(|()| it.check_exit());
    outcome.map_err(|error| it.report(&error.to_string()).into())
}

impl<'a> Interpreter<'a> {
    pub fn path(&self, relative: &str) -> String {
        join(self.project.root(), relative)
    }

    fn steps(&mut self, steps: &'a [Step]) -> Result {
        for step in steps {
            self.trace.push(step);
            let words = self.variables.expand(&step.words)?;
            let is_block = self.block(&words, &step.children)?;
            if !is_block {
                self.step(step, &words)?;
            }
            self.trace.pop();
            if !is_block {
                self.steps(&step.children)?;
            }
        }
        Ok(())
    }

    /// Runs a step that governs those under it. False if it is of another kind.
    fn block(&mut self, words: &[String], body: &'a [Step]) -> Result<bool> {
        match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["if", left, operator @ ("==" | "!="), right] => {
                if (left == right) == (operator == "==") {
                    self.steps(body)?;
                }
            }
            ["for", name, "in", _, ..] => self.for_each(name, words[3..].to_vec(), body)?,
            ["for", name, "from", first, "to", last] => {
                let numbers = first.parse::<u32>()?..=last.parse()?;
                self.for_each(name, numbers.map(|number| number.to_string()).collect(), body)?;
            }
            ["with", ref settings @ ..] => {
                let outer = self.context.clone();
                for setting in settings {
                    match setting.split_once('=').ok_or("expected name=value")? {
                        ("cwd", dir) => self.context.cwd = self.path(dir),
                        ("input", text) => self.context.input = text.into(),
                        (name, value) => self.context.env.push((name.into(), value.into())),
                    }
                }
                self.steps(body)?;
                self.context = outer;
            }
            _ => return Ok(false),
        }
        if body.is_empty() { Err("no steps are indented under it".into()) } else { Ok(true) }
    }

    fn for_each(&mut self, name: &str, items: Vec<String>, body: &'a [Step]) -> Result {
        let outer = self.variables.local.clone();
        for (item, index) in items.into_iter().zip(1..) {
            self.variables.local.extend([(name.into(), vec![item]), ("index".into(), vec![format!("{index}")])]);
            self.steps(body)?;
        }
        self.variables.local = outer;
        Ok(())
    }

    fn step(&mut self, step: &Step, words: &[String]) -> Result {
        let borrowed: Vec<&str> = words.iter().map(String::as_str).collect();
        match borrowed[..] {
            ["set", name, ..] => self.set(name, words[2..].to_vec()),
            ["repeat", name, count, text] => self.set(name, vec![text.repeat(count.parse()?)]),
            [program, ..] if PROGRAMS.contains(&program) => self.command(step, words)?,
            [name, ..] if self.scope.definitions.contains_key(name) => {
                self.call(&self.scope.definitions[name], &words[1..])?;
            }
            _ if self.change_files(&borrowed)? => {}
            _ => self.assert(&borrowed)?,
        }
        Ok(())
    }

    pub fn set(&mut self, name: &str, words: Vec<String>) {
        self.variables.local.remove(name);
        self.variables.global.insert(name.into(), words);
    }

    fn call(&mut self, definition: &'a Step, arguments: &[String]) -> Result {
        let parameters = variables::bind(&definition.words[2..], arguments)?;
        let outer = std::mem::replace(&mut self.variables.local, parameters);
        match definition.words[0].as_str() {
            "fixture" => self.fixture(format!("{} {arguments:?}", definition.place), &definition.children)?,
            _ => self.steps(&definition.children)?,
        }
        self.variables.local = outer;
        Ok(())
    }

    fn fixture(&mut self, key: String, body: &'a [Step]) -> Result {
        let root = self.path(".");
        if !self.project.tree(&root, true)?.is_empty() {
            return Err("a fixture needs an empty project".into());
        }
        let known = FIXTURES.lock()?.get(&key).cloned();
        if let Some((tree, values)) = known {
            for (path, bytes) in tree {
                match path.ends_with('/') {
                    true => std::fs::create_dir_all(self.path(&path))?,
                    false => self.project.write(&self.path(&path), &bytes)?,
                }
            }
            self.variables.global.extend(values);
            return Ok(());
        }
        let before = self.variables.global.clone();
        self.steps(body)?;
        self.check_exit()?;
        // A case must behave the same whether it made the fixture or copied it.
        self.last_run = None;
        let mut values = self.variables.global.clone();
        values.retain(|name, words| before.get(name) != Some(words));
        FIXTURES.lock()?.insert(key, (self.project.tree(&root, true)?, values));
        Ok(())
    }

    fn command(&mut self, step: &Step, words: &[String]) -> Result {
        self.check_exit()?;
        self.last_run = None;
        let command = Command { program: words[0].clone(), args: words[1..].to_vec(), ..self.context.clone() };
        let before = (command.program != "git").then(|| self.project.tree(&self.path(".."), false)).transpose()?;
        let output = self.project.run(&command)?;
        let quoted = shlex::Quoter::new().allow_nul(true).join(words.iter().map(String::as_str))?;
        let description = format!("{}: {quoted}", step.place);
        self.last_run = Some(Run { description, output, is_exit_checked: false, before });
        Ok(())
    }

    /// A command whose exit code no step has stated must have succeeded.
    fn check_exit(&self) -> Result {
        match &self.last_run {
            Some(run) if !run.is_exit_checked && run.output.code != 0 => {
                Err(format!("expected the last command to exit 0, got {}", run.output.code).into())
            }
            _ => Ok(()),
        }
    }

    fn report(&self, error: &str) -> String {
        let mut report: String = self.trace.iter().map(|step| format!("{}: {}\n", step.place, step.source)).collect();
        report += error;
        if let Some(Run { description, output: Output { stdout, stderr, code, .. }, .. }) = &self.last_run {
            report += &format!("\n\nlast command, at {description}\nexit {code}\nstdout:\n{stdout}\nstderr:\n{stderr}");
        }
        report
    }
}
