//! How formats differ. The engine asks these, and never which format a plan has.

#[derive(Clone, Copy)]
pub struct Capabilities {
    /// The state is written down, and only `go` and `approve` move it. Otherwise it follows from the steps.
    pub stores_state: bool,
    /// Its files tell that it is closed. Otherwise this machine keeps a note of that.
    pub stores_closing: bool,
    /// Its steps change the project. Otherwise they are turns at writing a plan, with no check and no commit.
    pub changes_project: bool,
    /// The plan says which files it may change. Otherwise a step owns whatever changed while it ran.
    pub lists_files: bool,
    /// `step done` commits without being asked.
    pub commits_steps: bool,
    /// One step at the end of its leash stops every step.
    pub leash_stops_plan: bool,
    /// A step that is given up is marked as failed, and has to be started again.
    pub marks_failed_steps: bool,
    /// Decisions have ids, so that anchors in the code can name them.
    pub numbers_decisions: bool,
}

impl Capabilities {
    /// Those of a plain list of steps.
    pub const PLAIN: Self = Self {
        stores_state: false,
        stores_closing: false,
        changes_project: true,
        lists_files: false,
        commits_steps: false,
        leash_stops_plan: false,
        marks_failed_steps: false,
        numbers_decisions: false,
    };
}
