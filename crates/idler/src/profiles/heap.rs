//! The profile of the heap: live bytes over time, by constructor and by where each closure was made.

use super::names::{origin, source_name};
use crate::failure::Failure;
use crate::pages::{self, Page};
use idler_abi::object::Kind;
use idler_abi::{Image, Origin};
use idler_runtime::recording::{Census, Recording};
use serde::Serialize;
use serde_json::json;
use std::collections::HashMap;
use std::path::Path;

/// The smaller ones are drawn as one.
const MOST_BANDS: usize = 14;

#[derive(Serialize)]
struct Band {
    name: String,
    /// `path:line`, and the text there if the file is at hand.
    place: Option<String>,
    source: Option<String>,
    /// For each census.
    bytes: Vec<u64>,
}

fn describe(image: &Image, layout: usize) -> (String, Option<&Origin>) {
    let (name, number) = &image.layout_names[layout];
    let origin = origin(image, *number);
    let maker = || source_name(origin.map_or(name, |origin| &origin.function));
    match image.layouts[layout].kind {
        Kind::Constructor if name.starts_with(':') => (format!("({name})"), None),
        Kind::Constructor => (name.clone(), None),
        Kind::Thunk => (format!("thunk made by {}", maker()), origin),
        Kind::Function => (format!("function made by {}", maker()), origin),
        Kind::Selector => ("thunk that selects a field".to_owned(), None),
        Kind::Blackhole | Kind::Continuation => ("thunk under evaluation".to_owned(), None),
        Kind::Bytes => ("byte array".to_owned(), None),
        other => (format!("{other:?}"), None),
    }
}

fn source_line(origin: &Origin) -> Option<String> {
    let text = std::fs::read_to_string(&origin.path).ok()?;
    Some(text.lines().nth(origin.line.checked_sub(1)? as usize)?.trim().to_owned())
}

/// The largest at its peak comes first.
fn bands(image: &Image, censuses: &[Census]) -> Vec<Band> {
    let mut series: HashMap<(String, Option<&Origin>), Vec<u64>> = HashMap::new();
    for (position, census) in censuses.iter().enumerate() {
        let objects = census.bytes.iter().map(|&(layout, bytes)| (describe(image, layout as usize), bytes));
        for (key, bytes) in objects.chain([(("stacks".to_owned(), None), census.stack_bytes)]) {
            series.entry(key).or_insert_with(|| vec![0; censuses.len()])[position] += bytes;
        }
    }
    let mut series = Vec::from_iter(series);
    series.sort_by_cached_key(|((name, _), bytes)| (std::cmp::Reverse(bytes.iter().max().copied()), name.clone()));
    let others = series.split_off(series.len().min(MOST_BANDS));
    if !others.is_empty() {
        let bytes = (0..censuses.len()).map(|position| others.iter().map(|other| other.1[position]).sum()).collect();
        series.push(((format!("{} others", others.len()), None), bytes));
    }
    let band = |((name, origin), bytes): ((String, Option<&Origin>), _)| Band {
        name,
        place: origin.map(|it| format!("{}:{}", it.path, it.line)),
        source: origin.and_then(source_line),
        bytes,
    };
    series.into_iter().map(band).collect()
}

pub fn write(program: &str, image: &Image, recordings: &[Recording], path: &Path) -> Result<(), Failure> {
    let node = |Recording { node, censuses, .. }: &Recording| json!({ "node": node, "seconds": Vec::from_iter(censuses.iter().map(|it| it.seconds)), "bands": bands(image, censuses) });
    pages::write(Page::Heap, &format!("What {program} kept in its heap"), &recordings.iter().map(node).collect(), path)
}
