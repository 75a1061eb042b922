//! The preprocessor. What follows the first zero byte is the text of every included file.

#![no_main]

use idler_syntax::{Included, Options};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (main, header) = text.split_once('\0').unwrap_or((text, ""));
    let mut options = Options::default();
    options.apply_flag("-XCPP").expect("CPP is an extension");
    let mut include = |_: &str, name: &str| Some(Included { path: name.to_string(), text: header.to_string() });
    let parsed = idler_syntax::parse("Main.hs", main.as_bytes(), &options, &mut include);
    parsed.module.err().iter().flatten().for_each(|error| drop(error.render(&parsed.file)));
});
