//! What to say about a name that is not in scope.

use super::{Namespace, Resolver};
use idler_diagnostics::Diagnostic;
use idler_syntax::ast;

/// Where to look for a name whose import may have been forgotten, the likeliest first.
const EVERYDAY_MODULES: &str = "Data.List Data.Char Data.Maybe Data.Either Control.Monad Data.Ord Data.Function \
    Data.Functor Data.Foldable Data.Traversable Control.Applicative Data.Monoid Data.Bits Data.Int Data.Word Data.Ratio \
    Data.Kind Data.IORef Data.STRef Control.Monad.ST Control.Exception System.IO System.Environment System.Exit \
    Text.Printf Text.Read Control.Parallel Control.DeepSeq Control.Parallel.Strategies Control.Concurrent Data.Array \
    Data.Map Data.Set Control.Monad.State Data.Proxy Data.Coerce GHC.Generics Data.List.NonEmpty \
    Data.Semigroup Data.Bifunctor Data.Tuple Data.Void Data.Functor.Identity Data.Complex Numeric Numeric.Natural \
    Data.String Data.Typeable GHC.TypeLits GHC.Stack Debug.Trace Control.Arrow Control.Monad.Reader \
    Control.Monad.Writer Control.Monad.Except Data.Array.ST Data.Array.Unboxed Data.List.Split System.Random";

/// Modules that are imported under a qualifier.
const CONTAINERS: &str =
    "Data.Map Data.Set Data.IntMap Data.IntSet Data.Sequence Data.Text Data.Vector Data.ByteString";

/// What other languages call things.
const FOREIGN_NAMES: [(&str, &str); 5] =
    [("!=", "/="), ("true", "True"), ("false", "False"), ("len", "length"), ("println", "putStrLn")];

/// Syntax that reads as a name while its extension is off.
const KEYWORDS: [(&str, &str); 3] = [("mdo", "RecursiveDo"), ("rec", "RecursiveDo"), ("pattern", "PatternSynonyms")];

impl Resolver<'_> {
    pub(super) fn not_in_scope(&self, namespace: Namespace, name: &ast::Name) -> Diagnostic {
        let what = match namespace {
            Namespace::Type => "type or class",
            Namespace::Value if name.is_constructor() => "constructor",
            Namespace::Value => "variable",
        };
        let error = Diagnostic::error(name.span, format!("the {what} `{name}` is not in scope"));
        let notes = match self.explanation(namespace, name) {
            Some(note) if name.qualifier.is_none() => vec![note],
            Some(note) => std::iter::once(note).chain(self.forgotten_import(namespace, name)).collect(),
            None => {
                self.forgotten_import(namespace, name).into_iter().chain(self.misspelling(namespace, name)).collect()
            }
        };
        Diagnostic { notes, ..error }
    }

    /// A cause that is certain enough to leave guesses out.
    fn explanation(&self, namespace: Namespace, name: &ast::Name) -> Option<String> {
        let sources = &self.environment.sources;
        let qualifier = name.qualifier.as_deref();
        if let Some(qualifier) = qualifier.filter(|_| !sources.iter().any(|source| source.serves(qualifier))) {
            return Some(format!("no module is imported as `{qualifier}`"));
        }
        for source in sources[1..].iter().filter(|source| source.serves(qualifier)) {
            if (self.find_module)(&source.module)?.find(namespace, &name.text).is_some() {
                return Some(format!("`{}` exports it, but the import leaves it out", source.module));
            }
        }
        if let Some((_, source)) = self.environment.spelt(namespace, &name.text).next() {
            return Some(format!("it is in scope as `{}.{}`", source.qualifier, name.text));
        }
        if namespace == Namespace::Type && self.peek_global(Namespace::Value, name).is_some() {
            return Some("it is a data constructor, and needs the extension DataKinds to stand in a type".into());
        }
        if let Some((_, own)) = FOREIGN_NAMES.iter().find(|(foreign, _)| *foreign == &*name.text) {
            return Some(format!("in Haskell it is `{own}`"));
        }
        if name.is_constructor() && namespace == Namespace::Value && self.peek_global(Namespace::Type, name).is_some() {
            return Some("it names a type here; if the type has such a constructor, import it with `(..)`".into());
        }
        let (_, extension) = KEYWORDS.iter().find(|(keyword, _)| *keyword == &*name.text)?;
        Some(format!("as a keyword it needs the extension {extension}"))
    }

    fn misspelling(&self, namespace: Namespace, name: &ast::Name) -> Option<String> {
        let qualifier = name.qualifier.as_deref();
        let globals = self.environment.all().filter(|it| it.0.namespace == namespace && it.1.serves(qualifier));
        let locals = self.values.names().filter(|_| namespace == Namespace::Value && qualifier.is_none());
        similar(&name.text, globals.map(|(entity, _)| entity.name.spelling()).chain(locals))
    }

    fn forgotten_import(&self, namespace: Namespace, name: &ast::Name) -> Option<String> {
        let exports_it = |module: &&str| {
            (self.interfaces)(module).is_some_and(|it| it.exports().find(namespace, &name.text).is_some())
        };
        let Some(qualifier) = name.qualifier.as_deref() else {
            let module = EVERYDAY_MODULES.split_whitespace().find(exports_it)?;
            return Some(format!("`{module}` exports it: add `import {module}`"));
        };
        let is_meant = |module: &&str| module.rsplit('.').next().is_some_and(|last| last.starts_with(qualifier));
        let mut likely = CONTAINERS.split_whitespace().chain(EVERYDAY_MODULES.split_whitespace()).filter(is_meant);
        match likely.find(exports_it) {
            Some(module) => Some(format!("add `import qualified {module} as {qualifier}`")),
            None => exports_it(&qualifier).then(|| format!("add `import qualified {qualifier}`")),
        }
    }
}

/// A note that offers the few candidates nearest in spelling, if any is near.
pub(super) fn similar<'a>(wanted: &str, candidates: impl Iterator<Item = &'a str>) -> Option<String> {
    let wanted: Vec<char> = wanted.chars().collect();
    let limit = (wanted.len() / 3).min(3);
    let measured = candidates.map(|candidate| (edit_distance(&wanted, candidate), candidate));
    let mut near: Vec<_> = measured.filter(|(distance, _)| *distance <= limit).collect();
    near.sort_unstable();
    near.dedup();
    let nearest = near.first()?.0;
    let best = near.iter().take_while(|(distance, _)| *distance == nearest).take(3);
    Some(format!("did you mean {}?", best.map(|(_, text)| format!("`{text}`")).collect::<Vec<_>>().join(" or ")))
}

/// Counts insertions, deletions, replacements and swaps of neighbours.
fn edit_distance(left: &[char], right: &str) -> usize {
    let right: Vec<char> = right.chars().collect();
    let mut rows: Vec<Vec<usize>> = vec![(0..=right.len()).collect()];
    for i in 0..left.len() {
        let mut row = vec![i + 1];
        for j in 0..right.len() {
            let mut best = (rows[i][j] + usize::from(left[i] != right[j])).min(rows[i][j + 1] + 1).min(row[j] + 1);
            if i > 0 && j > 0 && left[i] == right[j - 1] && left[i - 1] == right[j] {
                best = best.min(rows[i - 1][j - 1] + 1);
            }
            row.push(best);
        }
        rows.push(row);
    }
    rows[left.len()][right.len()]
}

#[cfg(test)]
mod tests {
    use super::similar;

    #[test]
    fn offers_only_the_nearest_names() {
        let names = ["length", "lengths", "lines"];
        assert_eq!(similar("lenght", names.into_iter()).as_deref(), Some("did you mean `length`?"));
        assert_eq!(similar("sum", names.into_iter()), None);
    }
}
