//! What idler knows about packages by name, so that it can say which one is missing.

const BUILT_IN: &str = "array base containers deepseq ghc-prim monad-par mtl parallel random split transformers";

/// Modules that people often import, each with its package. An entry covers the modules below it.
const HOMES: [(&str, &str); 26] = [
    ("Control.Concurrent.Async", "async"),
    ("Control.Concurrent.STM", "stm"),
    ("Control.Lens", "lens"),
    ("Criterion", "criterion"),
    ("Data.Aeson", "aeson"),
    ("Data.Attoparsec", "attoparsec"),
    ("Data.Binary", "binary"),
    ("Data.ByteString", "bytestring"),
    ("Data.Graph.Inductive", "fgl"),
    ("Data.HashMap", "unordered-containers"),
    ("Data.HashSet", "unordered-containers"),
    ("Data.Hashable", "hashable"),
    ("Data.Primitive", "primitive"),
    ("Data.Text", "text"),
    ("Data.Time", "time"),
    ("Data.Vector", "vector"),
    ("Options.Applicative", "optparse-applicative"),
    ("System.Directory", "directory"),
    ("System.FilePath", "filepath"),
    ("System.Process", "process"),
    ("Test.HUnit", "HUnit"),
    ("Test.Hspec", "hspec"),
    ("Test.QuickCheck", "QuickCheck"),
    ("Text.Megaparsec", "megaparsec"),
    ("Text.Parsec", "parsec"),
    ("Text.ParserCombinators.Parsec", "parsec"),
];

/// Whether idler's library stands in for this package.
pub fn is_built_in(package: &str) -> bool {
    BUILT_IN.split(' ').any(|name| name == package)
}

/// The well-known package that `module` belongs to, unless that package is built in.
pub fn home_of(module: &str) -> Option<&'static str> {
    let covers =
        |prefix| module.strip_prefix(prefix).is_some_and(|rest: &str| rest.is_empty() || rest.starts_with('.'));
    HOMES.iter().find(|(prefix, package)| covers(*prefix) && !is_built_in(package)).map(|(_, package)| *package)
}
