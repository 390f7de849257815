//! Runs each text case as a test, in a folder of its own. `tests/cases/README.md` gives the format.

#[cfg(not(target_arch = "wasm32"))]
mod disk;
#[cfg(not(target_arch = "wasm32"))]
mod support;

#[cfg(not(target_arch = "wasm32"))]
fn main() -> support::Result<std::process::ExitCode> {
    use libtest_mimic::{Arguments, Trial};
    use std::fs;
    use support::{CASES, Case};

    let names = fs::read_dir(CASES)?.flatten().map(|entry| entry.file_name().to_string_lossy().into()).collect();
    let read = |name: &str| fs::read_to_string(format!("{CASES}/{name}")).unwrap_or_else(|why| panic!("{name}: {why}"));
    let trial = |case: Case| {
        let is_skipped = cfg!(windows) && case.has_tag("posix");
        Trial::test(case.name.clone(), move || Ok(support::run(&case, &mut disk::TempProject::new()?)?))
            .with_ignored_flag(is_skipped)
    };
    let trials = support::load(names, read)?.into_iter().map(trial).collect();
    Ok(libtest_mimic::run(&Arguments::from_args(), trials).exit_code())
}

/// `tests/wasm.rs` runs the cases there.
#[cfg(target_arch = "wasm32")]
fn main() {}
