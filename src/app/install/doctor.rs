//! Runs each installed hook as its host would, and names whatever would keep it silent. It writes nothing.

use bstr::ByteSlice;
use serde_json::{Value, json};

use super::silencers::{self, Silencer};
use super::survey::{self, Installation, Installed};
use super::{CLAUDE_ROOT, Place};
use crate::app::hooks::hosts::{HOSTS, Host};
use crate::app::hooks::{DISABLED, PROBE, PROBE_FAULT};
use crate::app::reply::{Reply, say};
use crate::base::path;
use crate::base::text::{clip, one_line, some_of};
use crate::world::boundary::{Answer, Process, Query};
use crate::world::error::{Result, tolerate};
use crate::world::project::Project;

const TIMEOUT_MS: u32 = 30_000;

#[derive(Default)]
struct Report {
    reply: Reply,
    checks: Vec<Value>,
}

impl Report {
    fn add(&mut self, level: &str, subject: &str, text: &str) {
        say!(self.reply, "{level:4} {subject}: {text}");
        self.checks.push(json!({ "level": level, "subject": subject, "message": text }));
        self.reply.code |= u8::from(level == "FAIL");
    }
}

/// Without `only`, every host that has our hooks, or that this runs in.
pub fn examine(project: &Project, only: Option<&'static Host>) -> Result<Reply> {
    let workspace = project.workspace;
    let mut report = Report::default();
    for host in HOSTS.into_iter().filter(|host| only.is_none_or(|only| only.name == host.name)) {
        let is_meant = only.is_some() || workspace.env(host.marker)?.is_some();
        let (local, user) = (Place::in_project(project, host), Place::of_user(workspace, host)?);
        if let Err(error) = tolerate(examine_host(&local, &user, is_meant, &mut report))? {
            report.add("FAIL", host.name, &format!("{}. {}", error.message, error.hint));
        }
    }
    if report.checks.is_empty() {
        let text = format!("not installed for any host. Run `{}`.", project.command("install --host <host>"));
        report.add("FAIL", "hooks", &text);
    }
    if workspace.env(DISABLED)?.as_deref() == Some("1") {
        report.add("FAIL", "hooks", &format!("{DISABLED}=1 silences them all. Unset it."));
    }
    report.reply.data["checks"] = report.checks.into();
    Ok(report.reply)
}

fn examine_host(project: &Place, user: &Place, is_meant: bool, report: &mut Report) -> Result<()> {
    let host = project.host;
    let installations = survey::installations(project, user)?;
    let place_of = |installation: &Installation| if installation.is_user { user } else { project };
    if installations.is_empty() {
        if is_meant {
            report.add("FAIL", host.name, &format!("not installed. Run {}.", project.command("install")));
        }
        return Ok(());
    }
    for hook in installations.iter().flat_map(|installation| &installation.hooks) {
        project.workspace.want(probe(project, hook));
    }
    project.workspace.ready()?;
    if let [_, .., last] = &installations[..] {
        let files =
            some_of(installations.iter().map(|one| one.plugin.clone().unwrap_or(place_of(one).shown(&one.file))));
        let spare = installations.iter().find(|one| one.plugin.is_none()).unwrap_or(last);
        let fix = place_of(spare).command("uninstall");
        report.add("FAIL", host.name, &format!("installed twice, so each hook fires twice: {files}. Run {fix}."));
    }
    for installation in &installations {
        let place = place_of(installation);
        report.add("ok", host.name, &format!("installed in {}", place.shown(&installation.file)));
        if installation.is_user && installation.hooks.iter().any(starts_from_project) {
            let text = format!("the hooks of all your projects name a script in one. Run {}.", user.command("install"));
            report.add("FAIL", host.name, &text);
        }
        for hook in host.hooks {
            let fault = match installation.hooks.iter().filter(|installed| installed.event == hook.name).count() {
                0 => "is missing",
                1 => continue,
                _ => "is installed twice",
            };
            report.add("FAIL", host.name, &format!("{} {fault}. Run {}.", hook.name, place.command("install")));
        }
        for hook in &installation.hooks {
            let (level, text) = fire(project, hook)?;
            report.add(level, host.name, &format!("{} {text}", hook.event));
        }
    }
    for silencer in silencers::find(project, user, &installations)? {
        match silencer {
            Silencer::Certain(text) => report.add("FAIL", host.name, &text),
            Silencer::Likely(text) => report.add("WARN", host.name, &text),
        }
    }
    Ok(())
}

fn starts_from_project(hook: &Installed) -> bool {
    hook.line.contains(CLAUDE_ROOT) || hook.argv.get(1).is_some_and(|script| script.starts_with('.'))
}

fn probe(project: &Place, hook: &Installed) -> Query {
    let edit = json!({ "file_path": path::join(&project.base, "a-project-file") });
    let input = json!({ "session_id": "doctor", "cwd": project.base, "tool_name": "Write", "tool_input": edit });
    let process = Process {
        argv: hook.argv.clone(),
        cwd: project.base.clone(),
        env: vec![(PROBE.into(), "1".into())],
        input: input.to_string(),
        timeout_ms: TIMEOUT_MS,
    };
    // Settings may have come with a clone, and the user has not agreed to whatever else they start.
    let is_ours = matches!(&hook.argv[..], [node, script, verb, ..]
        if path::split_name(node).0 == "node" && path::name(script) == "plankeep.cjs" && verb == "hook");
    if is_ours { Query::Read { process } } else { Query::Env { name: PROBE } }
}

fn fire(project: &Place, hook: &Installed) -> Result<(&'static str, String)> {
    let query = probe(project, hook);
    if !matches!(query, Query::Read { .. }) {
        return Ok(("WARN", "was not run, since its command is not the one that `install` writes.".into()));
    }
    let script = path::resolve(&project.base, &hook.argv[1]);
    if project.workspace.kind(&script)?.is_none() {
        return Ok(("FAIL", format!("runs {script}, which is gone. Install the hooks again.")));
    }
    let answer = project.workspace.ask(query)?;
    let Answer::Exited(exit) = &*answer else {
        return Ok(("FAIL", format!("cannot start {}. Put Node on the PATH.", hook.argv[0])));
    };
    let said = one_line(&exit.stderr.to_str_lossy());
    Ok(match said.split_once(&format!("{PROBE} ")).and_then(|(_, rest)| rest.split_once(' ')) {
        _ if exit.timed_out => ("FAIL", "did not answer in time.".into()),
        Some((_, outcome)) if outcome.starts_with(PROBE_FAULT) => ("FAIL", format!("fired, and {outcome}")),
        Some((crate::VERSION, outcome)) => ("ok", format!("fired, and {outcome}")),
        Some((version, _)) => ("WARN", format!("fired, but runs release {version}. Update that skill.")),
        None => ("FAIL", format!("failed: {}", clip(&said, 300))),
    })
}
