//! The fuzz target. An input is a byte for the subject, a byte for the command, and the file's contents.
#![no_main]

use bstr::ByteSlice;
use plankeep_fuzz::{Subject, subjects};

thread_local!(static SUBJECTS: Vec<Subject> = subjects());

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [subject, command, contents @ ..] = input else { return };
    SUBJECTS.with(|subjects| {
        let subject = &subjects[usize::from(*subject) % subjects.len()];
        let command = &subject.commands[usize::from(*command) % subject.commands.len()];
        let mut world = subject.with(contents);
        world.run(command);

        let holds_replacement = |bytes: &[u8]| bytes.contains_str("\u{FFFD}");
        let written = world.files.get(&subject.path).map_or(&[][..], |bytes| bytes);
        assert!(holds_replacement(contents) || !holds_replacement(written), "`{command}` garbles {}", subject.path);
    });
});
