//! A module's header, exports and imports.

use super::binding::group_clauses;
use super::name::built_in;
use super::{Parse, Parser, fail};
use crate::Extension;
use crate::ast::{Export, Import, ImportList, Item, Members, Module, ModuleName, Name};
use crate::lexer::Kind;
use idler_diagnostics::Span;

/// After so many errors, more are unlikely to help.
const MAX_ERRORS: usize = 10;

impl Parser<'_> {
    pub(super) fn module(&mut self) -> Parse<Module> {
        let (name, exports) = self.header()?;
        let mut module =
            Module { name, extensions: self.extensions, exports, imports: Vec::new(), declarations: Vec::new() };
        let starts = |parser: &Self| !matches!(parser.peek(), Kind::End | Kind::EndOfBlock | Kind::CloseBrace);
        self.block(starts, |parser| {
            let (mark, position) = (parser.layout.mark(), parser.position);
            match parser.top_level_item(&mut module) {
                Err(error) if parser.errors.len() + 1 < MAX_ERRORS => parser.errors.push(*error),
                outcome => return outcome,
            }
            parser.skip_to_next_item(mark, position);
            Ok(())
        })?;
        if !self.at(Kind::End) {
            return self.expected("the end of the file");
        }
        module.declarations = group_clauses(module.declarations)?;
        Ok(module)
    }

    fn header(&mut self) -> Parse<(ModuleName, Option<Vec<Export>>)> {
        if !self.eat(Kind::Module) {
            let main = Export::Item(Item::Value(built_in("main", Span::default())));
            return Ok((ModuleName { text: "Main".into(), span: Span::default() }, Some(vec![main])));
        }
        let name = self.module_name()?;
        let exports = self.at(Kind::OpenParen).then(|| self.entries(Self::export)).transpose()?;
        self.expect(Kind::Where)?;
        Ok((name, exports))
    }

    fn top_level_item(&mut self, module: &mut Module) -> Parse<()> {
        if !self.at(Kind::Import) {
            module.declarations.extend(self.top_level_declaration()?);
        } else if module.declarations.is_empty() {
            module.imports.push(self.import()?);
        } else {
            return fail(self.here(), "imports must come before all declarations");
        }
        match self.peek() {
            Kind::NextItem | Kind::Semicolon | Kind::CloseBrace | Kind::End => Ok(()),
            _ => self.expected("the end of the declaration"),
        }
    }

    fn import(&mut self) -> Parse<Import> {
        let start = self.advance();
        let boot = self.eat(Kind::SourcePragma);
        self.eat_word("safe");
        let mut qualified = self.eat_word("qualified");
        let package = self.string();
        let module = self.module_name()?;
        qualified |= self.eat_word("qualified");
        let alias = self.eat_word("as").then(|| self.module_name()).transpose()?;
        let hiding = self.eat_word("hiding");
        let items = (hiding || self.at(Kind::OpenParen)).then(|| self.entries(Self::item)).transpose()?;
        let list = items.map(|items| ImportList { hiding, items });
        Ok(Import { module, boot, package, qualified, alias, list, span: self.since(start) })
    }

    /// A list in parentheses, in which spare commas are allowed.
    fn entries<T>(&mut self, entry: fn(&mut Self) -> Parse<T>) -> Parse<Vec<T>> {
        let opening = self.expect(Kind::OpenParen)?;
        let entries = self.separated(Kind::Comma, |parser| {
            (!matches!(parser.peek(), Kind::Comma | Kind::CloseParen)).then(|| entry(parser)).transpose()
        })?;
        self.close(Kind::CloseParen, opening)?;
        Ok(entries.into_iter().flatten().collect())
    }

    fn export(&mut self) -> Parse<Export> {
        if self.eat(Kind::Module) { self.module_name().map(Export::Module) } else { self.item().map(Export::Item) }
    }

    fn item(&mut self) -> Parse<Item> {
        if self.at_word("pattern") && matches!(self.ahead(1).kind, Kind::Constructor | Kind::OpenParen) {
            self.require(Extension::PatternSynonyms, self.here(), "naming a pattern here")?;
            self.advance();
            return self.prefix_name().map(Item::Pattern);
        }
        let is_type = self.eat(Kind::Type) || self.at_constructor();
        let name = self.prefix_name()?;
        if !is_type && !self.at(Kind::OpenParen) {
            return Ok(Item::Value(name));
        }
        let entries = self.at(Kind::OpenParen).then(|| self.entries(Self::member)).transpose()?;
        let members = entries
            .map(|entries| Members { all: entries.contains(&None), names: entries.into_iter().flatten().collect() });
        Ok(Item::Type { name, members })
    }

    /// Gives `None` for `..`
    fn member(&mut self) -> Parse<Option<Name>> {
        self.eat(Kind::Type);
        (!self.eat(Kind::DotDot)).then(|| self.prefix_name()).transpose()
    }
}
