//! `recall` on files held in memory, as the library and the viewer run it.

use plankeep::{Request, Response, Snapshot};

#[test]
fn one_call_searches_a_complete_snapshot() {
    let plan = "plans/plan-2020-01-01T120000-0000abcd";
    let files = [("findings.md", "- Herons wait\n"), ("findings/birds.md", "\n- A heron nests in src/reeds.js\n")];
    let files = files.map(|(name, text)| (format!("/project/{plan}/{name}"), text.to_string().into()));
    let args = ["recall", "nesting herons", "--json"].map(String::from).into();
    let request = Request { args, cwd: "/project".into(), snapshot: Snapshot::complete(files), ..Request::default() };
    let Response::Done { changes, output, .. } = plankeep::run(&request) else { panic!("it asked for more") };
    let reply: serde_json::Value = serde_json::from_str(&output.stdout).unwrap();
    assert_eq!(changes, []);
    assert_eq!(reply["hits"][0]["path"], format!("{plan}/findings/birds.md"));
    assert_eq!(reply["hits"][0]["line"], 2);
    assert_eq!(reply["hits"][1]["text"], "Herons wait");
}
