//! A plan's state and its history.

use std::rc::Rc;

use super::Work;
use crate::app::reply::say;
use crate::base::markdown::Edit;
use crate::engine::{next, rules_of};
use crate::formats::iterative::state::StateFile;
use crate::formats::iterative::{STATE, state};
use crate::model::State;
use crate::world::error::{Result, refused};

impl Work<'_> {
    pub fn state_file(&self) -> Result<Rc<StateFile>> {
        self.any_state_file()?.ok_or_else(|| self.plan.missing(STATE))
    }

    pub fn any_state_file(&self) -> Result<Option<Rc<StateFile>>> {
        self.known.state_file.get(self.project.workspace, || Ok(self.plan.state_file()?.map(Rc::new)))
    }

    pub fn state(&self) -> Result<State> {
        self.view().state(self)
    }

    pub fn iteration(&self) -> Result<u32> {
        Ok(if self.is_iterative() { self.state_file()?.counts().iteration() } else { 1 })
    }

    pub fn require_open(&self) -> Result<()> {
        match self.view().state_text(self)? == Some(State::Close.name().into()) {
            true => Err(refused(format!("{} is closed", self.plan.name), "Start another with `new`.")),
            false => Ok(()),
        }
    }

    /// Refuses unless the plan is in one of these states, and not paused. Only an iterative plan's states are gates.
    pub fn require(&self, states: &[State], act: &str) -> Result<State> {
        let state = self.state()?;
        if !self.is_iterative() {
            self.require_open()?;
        }
        if (states.contains(&state) || !self.is_iterative()) && !self.record.paused {
            return Ok(state);
        }
        let names: Vec<&str> = states.iter().map(|state| state.name()).collect();
        let message = match self.record.paused {
            true => "the plan is paused".into(),
            false => format!("the plan is in {state}, and {act} belongs to {}", names.join(" or ")),
        };
        Err(refused(message, next::of(self)?.text(&self.project)))
    }

    pub fn edit_state(&self, change: impl FnOnce(&StateFile, &mut Edit)) -> Result<()> {
        let file = self.state_file()?;
        let mut edit = file.document.edit();
        change(&file, &mut edit);
        self.plan.write(STATE, edit.apply())
    }

    /// `details` are further lines of history that belong to the move.
    pub fn move_to(&self, state: State, reason: &str, details: &str) -> Result<()> {
        let reason = format!("({}){details}", state::remark(reason));
        self.edit_state(|file, edit| file.record_move(edit, state, self.project.workspace.now(), &reason))
    }

    /// Records a departure from the straight path, which the REFLECT report then shows.
    pub fn note(&self, text: &str) -> Result<()> {
        self.model().note(self, text)
    }

    pub fn log(&self, word: &str, text: &str) -> Result<()> {
        self.model().log(self, word, text)
    }

    /// What `log` was given with this word, oldest first.
    pub fn logged(&self, word: &str) -> Result<Vec<String>> {
        self.view().logged(self, word)
    }

    pub fn announce(&mut self, state: State) {
        say!(self.reply, "{}", rules_of(state));
    }
}
