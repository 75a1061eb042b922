//! What is hard to see from a whole program: places after preprocessing, and bounds on work.

use idler_syntax::ast::{DeclarationKind, Module};
use idler_syntax::{Included, Options, Parsed};

fn parse_as(path: &str, text: &[u8]) -> Parsed {
    let mut include = |_: &str, name: &str| {
        let text = match name {
            "good.h" => "#define ONE 1\nincluded = ONE\n",
            "bad.h" => "\nincluded = )\n",
            "loop.h" => "#include \"loop.h\"\n",
            _ => return None,
        };
        Some(Included { path: name.to_string(), text: text.to_string() })
    };
    idler_syntax::parse(path, text, &Options::default(), &mut include)
}

fn accepted(text: &str) -> Module {
    let Parsed { file, module, .. } = parse_as("A.hs", text.as_bytes());
    module.unwrap_or_else(|errors| panic!("{}", errors[0].render(&file)))
}

/// The first line of each error.
fn errors(path: &str, text: &str) -> Vec<String> {
    let Parsed { file, module, .. } = parse_as(path, text.as_bytes());
    module.unwrap_err().iter().map(|error| format!("{}: {}", file.start(error.span), error.message)).collect()
}

#[test]
fn places_survive_includes_and_macros() {
    let text =
        "{-# LANGUAGE CPP #-}\n#include \"good.h\"\n#define F(a) \\\n a\nx = F(\n 1)\ny = ]\n#include \"bad.h\"\n";
    let expected =
        ["A.hs:7:5: expected an expression, but found `]`", "bad.h:2:12: expected an expression, but found `)`"];
    assert_eq!(errors("A.hs", text), expected);
}

#[test]
fn places_survive_literate_text_and_tabs() {
    assert_eq!(errors("A.lhs", "Prose\r\n\r\n>\tx = ]\r\n"), ["A.lhs:3:13: expected an expression, but found `]`"]);
}

#[test]
fn the_preprocessor_always_stops() {
    let with_cpp = |text: &str| errors("A.hs", &format!("{{-# LANGUAGE CPP #-}}\n{text}")).concat();
    assert!(with_cpp("#include \"loop.h\"").contains("nested more than"));
    let doubling: String = (0..60).map(|level| format!("#define M{level} M{0} M{0}\n", level + 1)).collect();
    assert!(with_cpp(&format!("{doubling}x = M0")).contains("expand to more than 16 MB"));
    let copies = format!("#define A(x) {}\nx = A({})", "x ".repeat(1 << 18), "y".repeat(1 << 18));
    assert!(with_cpp(&copies).contains("expand to more than 16 MB"));
    for opening in ["(", "!", "1?", "0?0:"] {
        assert!(with_cpp(&format!("#if {}\n#endif", opening.repeat(100_000))).contains("nested more than 500"));
    }
}

#[test]
fn speculation_does_not_double_with_nesting() {
    let depth = 40;
    accepted(&format!("{{-# LANGUAGE ViewPatterns #-}}\nx = {}1{}", "do { C (".repeat(depth), ") }".repeat(depth)));
    accepted(&format!("x = {}1{}", "let (a, b) = (".repeat(depth), ") in a".repeat(depth)));
    errors("A.hs", &format!("f {}= 1", "(C ".repeat(depth)));
}

#[test]
fn white_space_tells_a_bang_from_an_operator() {
    let module = accepted("f !x = x\na ! b = a\nc!d = c\n!e = 1\ng ~(h, _) = h");
    let names = module.declarations.iter().map(|declaration| match &declaration.kind {
        DeclarationKind::Function { name, clauses } => format!("{name}/{}", clauses.len()),
        _ => "pattern".to_string(),
    });
    assert_eq!(names.collect::<Vec<_>>(), ["f/1", "!/2", "pattern", "g/1"]);
}

const EXTENDED: &str = r##"{-# LANGUAGE GADTs, TypeFamilies, DataKinds, PatternSynonyms, ViewPatterns, LambdaCase,
  MultiWayIf, BlockArguments, RecordWildCards, RecursiveDo, DefaultSignatures, DerivingVia, MagicHash, UnboxedTuples,
  FunctionalDependencies, ParallelListComp, UnicodeSyntax, CPP #-}
module A.B (type (+), pattern P, T (.., Q), module A.B) where
import "base" Data.List qualified as L hiding (sort)
#if defined(X) || 1 + 2 * 3 == 7
#define ID(x) x
#endif
type V :: * -> Nat -> Type
data V a (n :: Nat) where
  Nil, None :: V a 0
  (:>) :: forall a n. Show a => !a -> V a n -> V a (n + 1)
  Named :: { first, second :: {-# UNPACK #-} !Int } -> V Int 2
  deriving stock Show deriving (Eq) via (W a)
data a :+: b = forall c. Eq c => Maybe a `L` ~c | (:*) { unR :: forall d. d -> b }
type role V nominal _
type family F (a :: k) = (r :: [k]) | r -> a where { F '(a, "s") = '[a, 'Just 1]; F _ = a ': '[] }
data family D a :: Type
newtype instance D Int = D Int deriving newtype Num
class (Eq a, a ~ b) => C a b | a -> b, b -> a where
  type G a :: Type
  type G a = Int
  data H a
  default m :: a
  {-# MINIMAL m #-}
instance {-# OVERLAPPING #-} C [a] b where { type G [a] = a; data H [a] = H; {-# INLINE [~1] m #-} }
deriving via Int instance Eq T
pattern P :: Int -> T
pattern P n <- (f . g -> Just n) where P n = T n
pattern a :| b = (a, b)
{-# COMPLETE P, (:|) #-}
foreign import ccall unsafe "math.h sin" c_sin :: Double# -> (# Double#, (# #) #)
f ∷ ∀ a. a → a
f C {x, M.y = -1.5, ..} all@(!z : _) = when z do
  rec a <- ID(read) @Int "1"
  if | a > 0x1F, Just b <- a -> \case { 'c'# -> (# -1#, 2.0##, "s"# #) }
     | otherwise -> mdo [(, p) q | p <- [1, 3 ..] | q <- r { s = 1 }]
"##;

#[test]
fn parses_the_extensions() {
    assert_eq!(accepted(EXTENDED).declarations.len(), 16);
}

#[test]
fn no_damage_makes_it_panic() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..5000 {
        let mut bytes = EXTENDED.as_bytes().to_vec();
        let (from, to) = (random.usize(..bytes.len()), random.usize(..bytes.len()));
        let end = bytes.len().min(from + random.usize(..12));
        match random.u8(..4) {
            0 => bytes.truncate(from),
            1 => bytes[from] = random.u8(..),
            2 => _ = bytes.drain(from..end),
            _ => _ = bytes.splice(to..to, bytes[from..end].to_vec()),
        }
        let Parsed { file, module, .. } = parse_as("A.hs", &bytes);
        module.err().iter().flatten().for_each(|error| assert!(error.render(&file).contains("error")));
    }
}
