//! The layout algorithm.
//!
//! Note [The parse-error rule]
//!
//! The Report closes an implicit block at any token that cannot continue it, so layout cannot run
//! before parsing. No braces or semicolons are inserted: the next token reads as `NextItem` or
//! `EndOfBlock` when its column says so, and a block ends when no separator follows an item or no
//! item follows a separator. Whatever encloses the block then looks at the same token again.

use super::{Parse, Parser};
use crate::Extension;
use crate::lexer::{Kind, Token};
use idler_diagnostics::{Diagnostic, Span};

#[derive(Default)]
pub struct Layout {
    blocks: Vec<Block>,
    /// The position of a token whose indentation has been dealt with.
    settled: Option<usize>,
    /// The last block that ended because of a line's indentation, with the position of that line.
    last_ended: Option<(usize, Block)>,
    /// The blocks that the parse-error rule last ended, innermost first, with the position of the token.
    cut_short: Vec<(usize, Block)>,
}

#[derive(Clone, Copy)]
struct Block {
    /// 0 in explicit braces, where indentation means nothing.
    column: u32,
    /// The guards of a multi-way `if` form a block without separators.
    has_items: bool,
    first: Span,
}

#[derive(Clone, Copy)]
pub struct Mark {
    depth: usize,
    settled: Option<usize>,
}

impl Layout {
    pub fn mark(&self) -> Mark {
        Mark { depth: self.blocks.len(), settled: self.settled }
    }

    pub fn restore(&mut self, mark: Mark) {
        self.blocks.truncate(mark.depth);
        self.settled = mark.settled;
    }
}

impl Parser<'_> {
    /// What the next token reads as, if its indentation overrides it.
    pub(super) fn layout_token(&self) -> Option<Kind> {
        let token = self.token();
        if !token.starts_line || token.kind == Kind::End || self.layout.settled == Some(self.position) {
            return None;
        }
        let block = self.layout.blocks.last()?;
        match token.column.cmp(&block.column) {
            std::cmp::Ordering::Less => Some(Kind::EndOfBlock),
            std::cmp::Ordering::Equal if block.has_items => Some(Kind::NextItem),
            _ => None,
        }
    }

    /// The items of a block, each of which begins with a token that `starts` accepts.
    pub(super) fn block<T>(
        &mut self,
        starts: fn(&Self) -> bool,
        mut item: impl FnMut(&mut Self) -> Parse<T>,
    ) -> Parse<Vec<T>> {
        let items = |parser: &mut Self| {
            let mut items = Vec::new();
            parser.skip_separators();
            while starts(parser) {
                items.push(item(parser)?);
                if !parser.skip_separators() {
                    break;
                }
            }
            Ok(items)
        };
        if self.token().kind == Kind::OpenBrace {
            return self.braced(items);
        }
        let enclosing = self.layout.blocks.last().map_or(0, |block| block.column);
        let follows_do = self.position > 0 && matches!(self.tokens[self.position - 1].kind, Kind::Do | Kind::Mdo);
        let may_align = follows_do && self.has(Extension::NondecreasingIndentation);
        if self.token().column + u32::from(may_align) > enclosing { self.indented(true, items) } else { Ok(Vec::new()) }
    }

    /// Parses between explicit braces, of which the first is the next token.
    pub(super) fn braced<T>(&mut self, inside: impl FnOnce(&mut Self) -> Parse<T>) -> Parse<T> {
        let opening = self.advance();
        self.layout.blocks.push(Block { column: 0, has_items: false, first: opening });
        let result = inside(self)?;
        self.close(Kind::CloseBrace, opening)?;
        self.layout.blocks.pop();
        Ok(result)
    }

    /// Parses in a block at the column of the next token.
    pub(super) fn indented<T>(&mut self, has_items: bool, inside: impl FnOnce(&mut Self) -> Parse<T>) -> Parse<T> {
        let block = Block { column: self.token().column, has_items, first: self.here() };
        self.layout.blocks.push(block);
        self.layout.settled = Some(self.position);
        let result = inside(self)?;
        if self.at(Kind::EndOfBlock) {
            self.layout.last_ended = Some((self.position, block));
        } else {
            self.layout.cut_short.retain(|(position, _)| *position == self.position);
            self.layout.cut_short.push((self.position, block));
        }
        self.layout.blocks.pop();
        Ok(result)
    }

    /// Whether the next token ended a block because it could not continue it, and not by its indentation.
    pub(super) fn ended_a_block_early(&self) -> bool {
        self.layout.cut_short.iter().any(|(position, _)| *position == self.position)
    }

    /// Says whether there were any.
    fn skip_separators(&mut self) -> bool {
        let mut skipped = false;
        loop {
            match self.peek() {
                Kind::NextItem => self.layout.settled = Some(self.position),
                Kind::Semicolon => _ = self.advance(),
                _ => return skipped,
            }
            skipped = true;
        }
    }

    /// `then` and `else` may line up with their `if` in a `do` block.
    pub(super) fn skip_separator_before(&mut self, kind: Kind) {
        let distance = usize::from(self.token().kind == Kind::Semicolon);
        if self.ahead(distance).kind == kind {
            self.skip_separators();
        }
    }

    /// After an error in an item of the block that was innermost at `mark`, moves to its next item.
    pub(super) fn skip_to_next_item(&mut self, mark: Mark, item_position: usize) {
        self.layout.restore(mark);
        self.position = self.position.max(item_position + 1).min(self.tokens.len() - 1);
        while !matches!(self.peek(), Kind::NextItem | Kind::End) {
            self.advance();
        }
    }

    /// Adds the indentation rule that applied to the next token, if one did.
    pub(super) fn explain_layout(&self, error: Diagnostic) -> Diagnostic {
        let column = self.token().column;
        let ended = |block: &Block| {
            let note = format!(
                "this line starts in column {column}, so it ends the block whose items start in column {}",
                block.column
            );
            error.clone().with_label(block.first, "the block starts here").with_note(note)
        };
        match (self.peek(), self.layout.blocks.last(), &self.layout.last_ended) {
            (Kind::NextItem, ..) => error.with_note(format!(
                "a line that starts in column {column} begins a new item of its block; to go on with the last, indent it"
            )),
            (Kind::EndOfBlock, Some(block), _) => ended(block),
            (Kind::End, ..) => error,
            (_, _, Some((position, block))) if *position == self.position => ended(block),
            (Kind::Equals | Kind::LeftArrow | Kind::DoubleColon, ..) => self.explain_continuation(error),
            _ => error,
        }
    }

    /// A stray `=` or `<-` usually means that its line was meant to be an item of its own.
    fn explain_continuation(&self, error: Diagnostic) -> Diagnostic {
        let Some(start) = self.tokens[..=self.position].iter().rposition(|token| token.starts_line) else {
            return error;
        };
        let Token { column, span, .. } = self.tokens[start];
        let ended = self.layout.last_ended.iter().filter(|(position, _)| *position == start);
        let cut_short = self.layout.cut_short.iter().filter(|(position, _)| *position == self.position);
        let mut blocks = ended.chain(cut_short).map(|(_, block)| block).chain(self.layout.blocks.last());
        match blocks.find(|block| block.first <= span) {
            Some(block) if block.column > 0 && block.column != column => error
                .with_label(block.first, format!("the items of this block start in column {}", block.column))
                .with_note(format!("this line starts in column {column}, so it continues what comes before it")),
            _ => error,
        }
    }
}
