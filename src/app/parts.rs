//! Parts of [`crate::run`], each of which `modules/` links into a small wasm module, since V8 validates all of a module
//! before it runs any. `moduleOf` in js/node/modules.ts says which command lines go to each.

use crate::app::drop_in::{blast_radius, bootstrap, compress, emit, validate_plan};
use crate::app::{commands, hooks};
use crate::respond;
use crate::world::boundary::{Program, Request, Response};

pub fn emit(request: &Request) -> Response {
    respond(request, if request.program == Program::EmitState { emit::state } else { emit::template })
}

pub fn glance(request: &Request) -> Response {
    respond(request, |workspace| match workspace.request.program {
        Program::Bootstrap => bootstrap::glance(workspace, &workspace.request.args[0]),
        _ => validate_plan::gate(workspace, None),
    })
}

pub fn lifecycle(request: &Request) -> Response {
    let program = match request.program {
        Program::CompressDecisions => compress::decisions,
        Program::CompressChangelog => compress::changelog,
        _ => bootstrap::run,
    };
    respond(request, program)
}

pub fn audit(request: &Request) -> Response {
    respond(request, if request.program == Program::BlastRadius { blast_radius::run } else { validate_plan::run })
}

pub fn hook(request: &Request) -> Response {
    respond(request, if request.program == Program::Hook { hooks::run } else { commands::plain_status })
}
