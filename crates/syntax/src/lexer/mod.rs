//! From text to tokens. Layout is left to the parser, for which each token keeps its column.

mod number;
mod quoted;
mod token;

pub use token::{Kind, Token, Tokens};

use crate::ast::{InlinePragma, Literal, Overlap};
use crate::{Extension, Extensions};
use idler_diagnostics::{Diagnostic, Span, next_column};
use unicode_general_category::{GeneralCategory as Category, get_general_category};

type Lex<T> = Result<T, Diagnostic>;

/// If `has_invalid_bytes`, each U+FFFD in `text` is taken to stand for bytes that were not UTF-8.
pub fn tokenize(text: &str, extensions: Extensions, has_invalid_bytes: bool) -> Lex<Tokens> {
    let mut lexer = Lexer { text, offset: 0, extensions, in_pragma: false, qualifier_length: 0, literals: Vec::new() };
    let mut tokens: Vec<Token> = Vec::new();
    let (mut counted, mut column) = (0, 1);
    loop {
        let starts_line = (lexer.skip_blanks()? || tokens.is_empty()) && !lexer.in_pragma;
        let start = lexer.offset;
        let advance = |column, character| if character == '\n' { 1 } else { next_column(column, character) };
        (counted, column) = (start, text[counted..start].chars().fold(column, advance));
        lexer.qualifier_length = 0;
        let kind = lexer.token()?;
        if has_invalid_bytes && let Some(at) = text[start..lexer.offset].find(char::REPLACEMENT_CHARACTER) {
            let span = Span::new(start + at, start + at + char::REPLACEMENT_CHARACTER.len_utf8());
            return Err(Diagnostic::error(span, "these bytes are not UTF-8").with_note("save the file as UTF-8"));
        }
        let is_prefix = !lexer.touches_closing(start) && lexer.touches_opening();
        let span = Span::new(start, lexer.offset);
        tokens.push(Token { kind, span, column, starts_line, is_prefix, qualifier_length: lexer.qualifier_length });
        if kind == Kind::End {
            return Ok(Tokens { tokens, literals: lexer.literals });
        }
    }
}

/// The length of the nested comment that `text` starts with, if it is closed.
pub fn block_comment_length(text: &str) -> Option<usize> {
    let mut rest = text.as_bytes().strip_prefix(b"{-")?;
    let mut depth = 1;
    while depth > 0 {
        (depth, rest) = match rest {
            [b'{', b'-', rest @ ..] => (depth + 1, rest),
            [b'-', b'}', rest @ ..] => (depth - 1, rest),
            [_, rest @ ..] => (depth, rest),
            [] => return None,
        };
    }
    Some(text.len() - rest.len())
}

pub fn is_upper(character: char) -> bool {
    matches!(get_general_category(character), Category::UppercaseLetter | Category::TitlecaseLetter)
}

fn is_lower(character: char) -> bool {
    character == '_' || matches!(get_general_category(character), Category::LowercaseLetter | Category::OtherLetter)
}

fn continues_identifier(character: char) -> bool {
    character.is_alphanumeric()
        || matches!(character, '_' | '\'')
        || !character.is_ascii() && get_general_category(character) == Category::NonspacingMark
}

fn is_symbol(character: char) -> bool {
    if character.is_ascii() {
        return "!#$%&*+./<=>?@\\^|-~:".contains(character);
    }
    matches!(
        get_general_category(character),
        Category::ConnectorPunctuation
            | Category::DashPunctuation
            | Category::OtherPunctuation
            | Category::MathSymbol
            | Category::CurrencySymbol
            | Category::ModifierSymbol
            | Category::OtherSymbol
    )
}

fn prefix_where(text: &str, wanted: impl Fn(char) -> bool) -> &str {
    &text[..text.find(|character| !wanted(character)).unwrap_or(text.len())]
}

struct Lexer<'a> {
    text: &'a str,
    offset: usize,
    extensions: Extensions,
    in_pragma: bool,
    /// Of the token being read.
    qualifier_length: u32,
    literals: Vec<Literal>,
}

impl<'a> Lexer<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.offset..]
    }

    fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    fn eat(&mut self, prefix: &str) -> bool {
        let found = self.rest().starts_with(prefix);
        self.offset += if found { prefix.len() } else { 0 };
        found
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let taken = prefix_where(self.rest(), wanted);
        self.offset += taken.len();
        taken
    }

    fn error_from(&self, start: usize, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(Span::new(start, self.offset), message)
    }

    fn touches_closing(&self, start: usize) -> bool {
        let before = &self.text[..start];
        before.ends_with(|last| continues_identifier(last) || ")]}\"".contains(last)) && !before.ends_with("-}")
    }

    fn touches_opening(&self) -> bool {
        self.rest().starts_with(|first| continues_identifier(first) || "([\"".contains(first))
    }

    /// Skips white space and comments, and says whether a line ended outside a nested comment.
    fn skip_blanks(&mut self) -> Lex<bool> {
        let mut new_line = false;
        loop {
            new_line |= self.take_while(char::is_whitespace).contains('\n');
            let rest = self.rest();
            let is_line_comment = rest.starts_with("--") && prefix_where(rest, is_symbol).bytes().all(|b| b == b'-');
            let is_shebang = rest.starts_with("#!") && (self.offset == 0 || self.text[..self.offset].ends_with('\n'));
            if is_line_comment || is_shebang {
                self.take_while(|character| character != '\n');
            } else if rest.starts_with("{-") && pragma_kind(rest).is_none() {
                self.skip_block_comment()?;
            } else {
                return Ok(new_line);
            }
        }
    }

    fn skip_block_comment(&mut self) -> Lex<()> {
        self.offset += block_comment_length(self.rest()).ok_or_else(|| {
            Diagnostic::error(Span::new(self.offset, self.offset + 2), "this comment is never closed")
                .with_note("comments nest, so each `{-` needs a `-}` of its own")
        })?;
        Ok(())
    }

    fn token(&mut self) -> Lex<Kind> {
        let start = self.offset;
        let Some(first) = self.peek() else { return Ok(Kind::End) };
        if let Some(literal) = self.literal(first)? {
            self.literals.push(literal);
            return Ok(Kind::Literal(self.literals.len() as u32 - 1));
        }
        if let Some(kind) = self.pragma()?.or_else(|| self.unboxed_parenthesis()) {
            return Ok(kind);
        }
        if self.quotation()? {
            return Ok(Kind::Quotation);
        }
        if is_upper(first) {
            return Ok(self.qualified_name());
        }
        if is_lower(first) {
            let word = self.identifier();
            return Ok(self.keyword(word).unwrap_or(Kind::Variable));
        }
        if let Some(kind) = self.marked_name(first) {
            return Ok(kind);
        }
        if is_symbol(first) {
            let symbol = self.take_while(is_symbol);
            return Ok(self.reserved_operator(symbol).unwrap_or(operator_kind(symbol)));
        }
        self.offset += first.len_utf8();
        Kind::reserved(&self.text[start..self.offset]).ok_or_else(|| {
            let message = format!("the character {first:?} (U+{:04X}) cannot stand outside quotes", first as u32);
            self.error_from(start, message)
        })
    }

    /// A symbol that an extension joins to the name after it.
    fn marked_name(&mut self, mark: char) -> Option<Kind> {
        let touches = |lexer: &Self| lexer.touches_closing(lexer.offset) || lexer.text[..lexer.offset].ends_with('(');
        let (kind, extension) = match mark {
            '?' => (Kind::ImplicitParameter, Extension::ImplicitParams),
            '#' => (Kind::Label, Extension::OverloadedLabels),
            '.' if touches(self) => (Kind::Selection, Extension::OverloadedRecordDot),
            _ => return None,
        };
        (self.extensions.has(extension) && self.rest()[1..].starts_with(is_lower)).then(|| {
            self.offset += 1;
            self.identifier();
            kind
        })
    }

    fn literal(&mut self, first: char) -> Lex<Option<Literal>> {
        match first {
            '0'..='9' => self.number().map(Some),
            '-' => self.negative_number(),
            '"' => self.string().map(Some),
            '\'' => self.character(),
            _ => Ok(None),
        }
    }

    fn pragma(&mut self) -> Lex<Option<Kind>> {
        if self.in_pragma && self.eat("#-}") {
            self.in_pragma = false;
            return Ok(Some(Kind::ClosePragma));
        }
        let Some(kind) = pragma_kind(self.rest()) else { return Ok(None) };
        if matches!(kind, Kind::InlinePragma(_)) {
            self.in_pragma = true;
            self.take_while(|character| !character.is_alphabetic());
            self.take_while(char::is_alphabetic);
        } else {
            self.skip_block_comment()?;
        }
        Ok(Some(kind))
    }

    fn quotation(&mut self) -> Lex<bool> {
        let opens = |text: &str| ["[|", "[e|", "[d|", "[t|", "[p|"].iter().any(|it| text.starts_with(it));
        if !self.extensions.has(Extension::TemplateHaskellQuotes) || !opens(self.rest()) {
            return Ok(false);
        }
        let (rest, mut depth) = (self.rest(), 0);
        let end = rest.char_indices().map(|(at, _)| at).find(|&at| {
            depth += i32::from(opens(&rest[at..])) - i32::from(rest[at..].starts_with("|]"));
            depth == 0
        });
        self.offset += end.ok_or_else(|| self.error_from(self.offset, "this quotation is never closed"))? + "|]".len();
        Ok(true)
    }

    /// `(#)` and `(#.)` stay operators in parentheses.
    fn unboxed_parenthesis(&mut self) -> Option<Kind> {
        if !self.extensions.has(Extension::UnboxedTuples) {
            return None;
        }
        let opens = self.rest().strip_prefix("(#").is_some_and(|next| !next.starts_with(|c| c == ')' || is_symbol(c)));
        if opens && self.eat("(#") {
            return Some(Kind::OpenUnboxed);
        }
        (!self.text[..self.offset].ends_with('(') && self.eat("#)")).then_some(Kind::CloseUnboxed)
    }

    fn identifier(&mut self) -> &'a str {
        let start = self.offset;
        self.take_while(continues_identifier);
        while self.extensions.has(Extension::MagicHash) && !self.rest().starts_with("#-}") && self.eat("#") {}
        &self.text[start..self.offset]
    }

    fn keyword(&self, word: &str) -> Option<Kind> {
        let is_on = |kind: &Kind| !matches!(kind, Kind::Mdo | Kind::Rec) || self.extensions.has(Extension::RecursiveDo);
        Kind::reserved(word).filter(is_on)
    }

    fn reserved_operator(&self, symbol: &str) -> Option<Kind> {
        match symbol {
            _ if !self.extensions.has(Extension::UnicodeSyntax) => Kind::reserved(symbol),
            "∷" => Some(Kind::DoubleColon),
            "⇒" => Some(Kind::DoubleArrow),
            "→" => Some(Kind::RightArrow),
            "←" => Some(Kind::LeftArrow),
            _ => Kind::reserved(symbol),
        }
    }

    fn qualified_name(&mut self) -> Kind {
        let start = self.offset;
        loop {
            self.identifier();
            let starts_name = |first| is_upper(first) || is_lower(first) || is_symbol(first);
            if !self.rest().strip_prefix('.').is_some_and(|next| next.starts_with(starts_name)) {
                return Kind::Constructor;
            }
            self.eat(".");
            self.qualifier_length = (self.offset - start) as u32;
            if self.rest().starts_with(is_lower) {
                let is_qualified_do = self.identifier() == "do" && self.extensions.has(Extension::QualifiedDo);
                return if is_qualified_do { Kind::Do } else { Kind::Variable };
            }
            if self.rest().starts_with(is_symbol) {
                return operator_kind(self.take_while(is_symbol));
            }
        }
    }

    /// How many `#` follow a literal, up to `most`.
    fn hashes(&mut self, most: usize) -> usize {
        let magic = self.extensions.has(Extension::MagicHash);
        (0..most).take_while(|_| magic && self.eat("#")).count()
    }
}

fn operator_kind(symbol: &str) -> Kind {
    if symbol.starts_with(':') { Kind::ConstructorOperator } else { Kind::Operator }
}

/// The token for the pragma that `text` starts with. Other pragmas are comments.
fn pragma_kind(text: &str) -> Option<Kind> {
    let keyword = prefix_where(text.strip_prefix("{-#")?.trim_start(), continues_identifier);
    Some(match keyword.to_ascii_uppercase().as_str() {
        "INLINE" => Kind::InlinePragma(InlinePragma::Inline),
        "NOINLINE" | "NOTINLINE" | "OPAQUE" => Kind::InlinePragma(InlinePragma::NoInline),
        "SOURCE" => Kind::SourcePragma,
        "OVERLAPPABLE" => Kind::OverlapPragma(Overlap::Overlappable),
        "OVERLAPPING" => Kind::OverlapPragma(Overlap::Overlapping),
        "OVERLAPS" => Kind::OverlapPragma(Overlap::Overlaps),
        "INCOHERENT" => Kind::OverlapPragma(Overlap::Incoherent),
        "SCC" => Kind::CostCentrePragma,
        _ => return None,
    })
}
