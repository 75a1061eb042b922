//! What the tests need of one page of Markdown.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd, TextMergeStream};
use std::io;
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct Page {
    pub path: PathBuf,
    pub blocks: Vec<Block>,
    pub links: Vec<String>,
    /// The names by which links reach its headings.
    pub anchors: Vec<String>,
    /// The code in the first column of each table.
    pub row_names: Vec<String>,
}

pub struct Block {
    pub language: String,
    pub text: String,
}

impl Page {
    pub fn read(path: &Path) -> io::Result<Self> {
        let source = std::fs::read_to_string(path)?;
        let mut page = Page { path: path.to_path_buf(), ..Page::default() };
        let (mut language, mut text, mut starts_row) = (String::new(), String::new(), false);
        for event in TextMergeStream::new(Parser::new_ext(&source, Options::ENABLE_TABLES)) {
            match event {
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    page.links.push(dest_url.into())
                }
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(name))) => {
                    (language, text) = (name.into(), String::new())
                }
                Event::End(TagEnd::CodeBlock) => {
                    page.blocks.push(Block { language: language.clone(), text: text.clone() })
                }
                Event::Start(Tag::Heading { .. }) => text.clear(),
                Event::End(TagEnd::Heading(_)) => page.anchors.push(text.to_lowercase().replace(' ', "-")),
                Event::Start(Tag::TableRow) => starts_row = true,
                Event::End(TagEnd::TableCell) => starts_row = false,
                Event::Code(code) if starts_row => page.row_names.push(code.into()),
                Event::Text(part) | Event::Code(part) => text.push_str(&part),
                _ => {}
            }
        }
        Ok(page)
    }

    pub fn blocks_in(&self, languages: &[&str]) -> impl Iterator<Item = &Block> {
        self.blocks.iter().filter(|block| languages.contains(&block.language.as_str()))
    }
}
