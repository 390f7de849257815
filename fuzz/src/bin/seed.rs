//! Writes the fuzzer's first inputs: each subject's sample, once for each of its commands.

use std::fs;

fn main() -> std::io::Result<()> {
    let corpus = concat!(env!("CARGO_MANIFEST_DIR"), "/corpus/files");
    fs::create_dir_all(corpus)?;
    for (subject, number) in plankeep_fuzz::subjects().iter().zip(0..=u8::MAX) {
        for command in 0..subject.commands.len() as u8 {
            fs::write(format!("{corpus}/seed-{number}-{command}"), [&[number, command], subject.sample()].concat())?;
        }
    }
    Ok(())
}
