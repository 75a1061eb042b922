//! The profile of time, as a flame graph or as folded stacks.

use super::names::{origin, source_name};
use crate::failure::Failure;
use crate::output::has_extension;
use crate::pages::{self, Page};
use idler_abi::Image;
use idler_runtime::recording::{Frame, MOST_STACKS, Recording};
use serde_json::json;
use std::collections::BTreeMap;
use std::path::Path;

/// The function whose code a frame is in, and then the one that was inlined there.
fn names(image: &Image, frame: Frame) -> Vec<String> {
    match frame {
        Frame::Code { function, origin: number } => {
            let outer = source_name(&image.names[function as usize].1);
            let inner = origin(image, number).map(|origin| source_name(&origin.function));
            // What every program starts in, and the code for calls of unknown functions, would only be in the way.
            let is_plumbing =
                ["GHC.TopHandler.", "GHC.Prim."].iter().any(|it| outer.starts_with(it)) || outer.contains(".$main");
            (!is_plumbing).then_some(outer).into_iter().chain(inner).collect()
        }
        Frame::Omitted => vec!["(deeper frames)".to_owned()],
        Frame::Collector => vec!["(collector)".to_owned()],
        Frame::ForeignCall => vec!["(call of C)".to_owned()],
    }
}

/// A function that is met again stands where it was met first.
fn without_recursion(names: impl Iterator<Item = String>) -> Vec<String> {
    let mut stack: Vec<String> = Vec::new();
    for name in names {
        stack.truncate(stack.iter().position(|outer| *outer == name).unwrap_or(stack.len()));
        stack.push(name);
    }
    if stack.is_empty() { vec!["(runtime)".to_owned()] } else { stack }
}

pub fn write(program: &str, image: &Image, recordings: &[Recording], path: &Path) -> Result<(), Failure> {
    let mut stacks: BTreeMap<Vec<String>, u64> = BTreeMap::new();
    for (frames, count) in recordings.iter().flat_map(|it| &it.profile.stacks) {
        *stacks.entry(without_recursion(frames.iter().flat_map(|&frame| names(image, frame)))).or_default() += count;
    }
    let is_cut = recordings.iter().any(|it| it.profile.is_cut);
    let notice = is_cut
        .then(|| format!("The profile was cut: past {MOST_STACKS} different stacks, only the top frame was kept."));
    notice.iter().for_each(|notice| eprintln!("{notice}"));
    if has_extension(path, &["html", "htm"]) {
        let data = json!({ "stacks": Vec::from_iter(stacks), "notice": notice });
        return pages::write(Page::Flames, &format!("Where {program} spent its time"), &data, path);
    }
    let folded: String = stacks
        .iter()
        .map(|(names, count)| {
            format!("{} {count}\n", names.iter().map(|it| it.replace(';', ",")).collect::<Vec<_>>().join(";"))
        })
        .collect();
    std::fs::write(path, folded).map_err(Failure::cannot("write", path))
}
