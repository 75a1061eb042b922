//! What idler knows about packages by name, to give their versions and to say which one is missing.

use crate::version::Version;

/// The packages that idler's library stands in for, each with the version whose behaviour it follows.
const BUILT_IN: &[(&str, &str)] = &[
    ("array", "0.5.4.0"),
    ("async", "2.2.4"),
    ("base", "4.15.1.0"),
    ("base-orphans", "0.8.7"),
    ("binary", "0.8.8.0"),
    ("bytestring", "0.10.12.1"),
    ("clock", "0.8.3"),
    ("containers", "0.6.4.1"),
    ("deepseq", "1.4.5.0"),
    ("directory", "1.3.6.2"),
    ("filepath", "1.4.2.1"),
    ("ghc-bignum", "1.1"),
    ("ghc-prim", "0.7.0"),
    ("hashable", "1.3.5.0"),
    ("integer-gmp", "1.1"),
    ("monad-par", "0.3.5"),
    ("mtl", "2.2.2"),
    ("parallel", "3.2.2.0"),
    ("pretty", "1.1.3.6"),
    ("primitive", "0.7.3.0"),
    ("process", "1.6.13.2"),
    ("random", "1.2.1.1"),
    ("split", "0.2.3.5"),
    ("splitmix", "0.1.0.4"),
    ("stm", "2.5.0.0"),
    ("template-haskell", "2.17.0.0"),
    ("text", "1.2.5.0"),
    ("text-short", "0.1.5"),
    ("time", "1.9.3"),
    ("transformers", "0.5.6.2"),
    ("vector", "0.12.3.1"),
    ("zlib", "0.6.3.0"),
];

/// Packages that come with GHC, and so are not in the snapshot.
const WITH_GHC: &[(&str, &str)] = &[
    ("Cabal", "3.4.1.0"),
    ("exceptions", "0.10.4"),
    ("haskeline", "0.8.2"),
    ("parsec", "3.1.14.0"),
    ("terminfo", "0.4.1.5"),
    ("unix", "2.7.2.2"),
    ("xhtml", "3000.2.2.1"),
];

fn version_in(table: &[(&str, &str)], package: &str) -> Option<Version> {
    Version::parse(table.iter().find(|(name, _)| *name == package)?.1)
}

pub fn built_in_version(package: &str) -> Option<Version> {
    version_in(BUILT_IN, package)
}

pub fn built_in_versions() -> impl Iterator<Item = (&'static str, Version)> {
    BUILT_IN.iter().filter_map(|(name, version)| Some((*name, Version::parse(version)?)))
}

pub fn version_with_ghc(package: &str) -> Option<Version> {
    version_in(WITH_GHC, package)
}

/// Modules that people often import and idler lacks, each with its package. An entry covers the modules below it.
const HOMES: &[(&str, &str)] = &[
    ("Codec.Picture", "JuicyPixels"),
    ("Control.Lens", "lens"),
    ("Criterion", "criterion"),
    ("Data.Aeson", "aeson"),
    ("Control.Monad.Catch", "exceptions"),
    ("Control.Monad.Logic", "logict"),
    ("Control.Monad.Loops", "monad-loops"),
    ("Control.Monad.Random", "MonadRandom"),
    ("Data.Attoparsec", "attoparsec"),
    ("Data.Graph.Inductive", "fgl"),
    ("Data.HashMap", "unordered-containers"),
    ("Data.HashSet", "unordered-containers"),
    ("Data.List.Extra", "extra"),
    ("Data.Matrix", "matrix"),
    ("Data.MemoTrie", "MemoTrie"),
    ("Data.Numbers.Primes", "primes"),
    ("Data.PQueue", "pqueue"),
    ("Data.Vector.Algorithms", "vector-algorithms"),
    ("Options.Applicative", "optparse-applicative"),
    ("Test.HUnit", "HUnit"),
    ("Test.Hspec", "hspec"),
    ("Test.QuickCheck", "QuickCheck"),
    ("Test.Tasty", "tasty"),
    ("Text.Megaparsec", "megaparsec"),
    ("Text.Parsec", "parsec"),
    ("Text.ParserCombinators.Parsec", "parsec"),
];

/// The well-known package that `module` belongs to.
pub fn home_of(module: &str) -> Option<&'static str> {
    let covers =
        |prefix| module.strip_prefix(prefix).is_some_and(|rest: &str| rest.is_empty() || rest.starts_with('.'));
    HOMES.iter().find(|(prefix, _)| covers(*prefix)).map(|(_, package)| *package)
}

/// The macros that Cabal defines for a package, as CPP's `-D` takes them.
pub fn version_macros(package: &str, version: &Version) -> [String; 2] {
    let name = package.replace('-', "_");
    let [x, y, z] = std::array::from_fn(|at| version.parts().get(at).unwrap_or(&0));
    let test = format!("((a) < {x} || (a) == {x} && ((b) < {y} || (b) == {y} && (c) <= {z}))");
    [format!("MIN_VERSION_{name}(a,b,c)={test}"), format!("VERSION_{name}=\"{version}\"")]
}
