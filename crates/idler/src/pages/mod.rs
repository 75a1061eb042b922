//! Self-contained pages: one template, one script, and the data as JSON.
//!
//! A program's names and strings are only ever in the JSON, and the scripts set them as text.

use crate::failure::Failure;
use serde_json::{Value, json};
use std::path::Path;

pub enum Page {
    Steps,
    Timeline,
    Flames,
    Heap,
}

pub fn write(page: Page, title: &str, data: &Value, path: &Path) -> Result<(), Failure> {
    let script = match page {
        Page::Steps => include_str!("steps.js"),
        Page::Timeline => include_str!("timeline.js"),
        Page::Flames => include_str!("flames.js"),
        Page::Heap => include_str!("heap.js"),
    };
    // With no `<` in it, nothing in the data can end its element.
    let data = json!({ "title": title, "data": data }).to_string().replace('<', "\\u003c");
    let html = format!(
        include_str!("page.html"),
        style = include_str!("page.css"),
        data = data,
        common = include_str!("page.js"),
        script = script
    );
    std::fs::write(path, html).map_err(Failure::cannot("write", path))
}
