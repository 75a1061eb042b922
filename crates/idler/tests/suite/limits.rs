//! Each limit of docs/limits.md, from both sides.

use crate::Outcome;
use crate::sandbox::{Sandbox, ensure};
use libtest_mimic::Trial;

struct Limit {
    name: &'static str,
    /// A program of this size that prints 1.
    program: fn(usize) -> String,
    /// The size that must run, and the one that must be refused.
    sizes: [usize; 2],
    refusal: &'static str,
}

const CPP: &str = "{-# LANGUAGE CPP #-}\n";
const TYPE_LEVEL: &str =
    "{-# LANGUAGE DataKinds, TypeFamilies, UndecidableInstances #-}\nimport Data.Proxy\nimport GHC.TypeLits\n";

/// A line for each number from 1, given the one before it too.
fn chain(count: usize, line: impl Fn(usize, usize) -> String) -> String {
    (1..=count).map(|number| line(number, number - 1) + "\n").collect()
}

const LIMITS: [Limit; 12] = [
    Limit {
        name: "nesting",
        program: |depth| format!("main = print {}1{}", "(".repeat(depth), ")".repeat(depth)),
        sizes: [9_990, 10_001],
        refusal: "nested more than 10000 deep",
    },
    Limit {
        name: "tuple_size",
        program: |size| format!("main = case (1{}) of (x{}) -> print x", ",()".repeat(size - 1), ",_".repeat(size - 1)),
        sizes: [62, 63],
        refusal: "the most is 62",
    },
    Limit {
        name: "exponent",
        program: |exponent| format!("main = print (round (min 1 (1e{exponent} :: Double)))"),
        sizes: [100_000, 100_001],
        refusal: "exponent",
    },
    Limit {
        name: "macro_nesting",
        program: |depth| {
            let macros = chain(depth - 1, |this, last| format!("#define M{this} M{last}"));
            format!("{CPP}#define M0 1\n{macros}main = print M{}", depth - 1)
        },
        sizes: [200, 201],
        refusal: "nested more than 200 deep",
    },
    Limit {
        name: "condition_nesting",
        program: |depth| format!("{CPP}#if {}1{}\nmain = print 1\n#endif\n", "(".repeat(depth), ")".repeat(depth)),
        sizes: [500, 501],
        refusal: "nested more than 500 deep",
    },
    Limit {
        name: "macro_expansion",
        program: |doublings| {
            let macros = chain(doublings, |this, last| format!("#define M{this} M{last} M{last}"));
            format!("{CPP}#define M0 {{-{}-}}\n{macros}main = print 1 M{doublings}", "-".repeat(1000))
        },
        sizes: [13, 15],
        refusal: "expand to more than 16 MB",
    },
    Limit {
        name: "include_depth",
        program: |depth| {
            let steps =
                chain(depth, |this, last| format!("#elif DEPTH == {last}\n#define DEPTH {this}\n#include \"Main.hs\""));
            format!("{CPP}#if 0\n{steps}#else\nmain = print 1\n#endif\n")
        },
        sizes: [50, 51],
        refusal: "nested more than 50 deep",
    },
    Limit {
        name: "instance_depth",
        program: |depth| {
            format!("main = print (fromEnum (mempty /= ({}(){})))", "Just (".repeat(depth), ")".repeat(depth))
        },
        sizes: [195, 205],
        refusal: "does not end in 200 steps",
    },
    Limit {
        name: "family_depth",
        program: |depth| {
            let family = "type family F (n :: Nat) :: Nat where { F 0 = 1; F n = F (n - 1) }";
            format!("{TYPE_LEVEL}{family}\nmain = print (natVal (Proxy :: Proxy (F {depth})))")
        },
        sizes: [1990, 2001],
        refusal: "does not end in 2000 steps",
    },
    Limit {
        name: "family_effort",
        program: |depth| {
            let family = "type family F (n :: Nat) :: Nat where { F 0 = 1; F n = F (n - 1) * F (n - 1) }";
            format!(
                "{{-# LANGUAGE NoStarIsType #-}}{TYPE_LEVEL}{family}\nmain = print (natVal (Proxy :: Proxy (F {depth})))"
            )
        },
        sizes: [14, 60],
        refusal: "the types here grow too large",
    },
    Limit {
        name: "inferred_type_size",
        program: |doublings| {
            let bindings = chain(doublings, |this, last| format!("x{this} = (x{last}, x{last})"));
            format!("x0 = ()\n{bindings}main = x{doublings} `seq` print 1")
        },
        sizes: [14, 60],
        refusal: "the types here grow too large",
    },
    Limit {
        name: "synonym_size",
        program: |doublings| {
            let synonyms = chain(doublings, |this, last| format!("type T{this} = (T{last}, T{last})"));
            format!("type T0 = ()\n{synonyms}main = print (const 1 (undefined :: T{doublings}))")
        },
        sizes: [14, 60],
        refusal: "the types here grow too large",
    },
];

pub fn trials() -> Vec<Trial> {
    let limits = LIMITS.iter().map(|limit| Trial::test(format!("limits::{}", limit.name), move || holds(limit)));
    limits
        .chain(crate::trials![
            source_size,
            inlining_stops_doubling,
            a_file_with_no_end_is_refused,
            includes_cannot_multiply,
            workers_and_nodes,
            descriptions_of_a_project,
        ])
        .collect()
}

fn holds(limit: &Limit) -> Outcome {
    let [below, past] = limit.sizes.map(limit.program);
    let sandbox = Sandbox::with(&[("Main.hs", &below)])?;
    sandbox.idler("run Main.hs")?.exits(0)?.prints("1\n")?;
    sandbox.write("Main.hs", past)?;
    let refused = sandbox.idler("run Main.hs")?;
    refused.exits(1)?.says(&[limit.refusal])?;
    ensure(refused.peak_megabytes < 1000, || format!("took {} MB", refused.peak_megabytes))
}

/// The comment is never held here, since a child's peak memory starts from that of this process.
fn source_size() -> Outcome {
    let sandbox = Sandbox::with(&[("Main.hs", "main = print 1\n-- ")])?;
    let file = std::fs::File::options().append(true).open(sandbox.path("Main.hs"))?;
    file.set_len(32 << 20)?;
    sandbox.idler("run Main.hs")?.exits(0)?.prints("1\n")?;
    file.set_len((32 << 20) + 1)?;
    sandbox.idler("run Main.hs")?.exits(1)?.says(&["larger than 32 MB"])
}

fn inlining_stops_doubling() -> Outcome {
    let inlined = |levels| {
        let functions = chain(levels, |this, last| {
            format!("f{this} x = if even x then f{last} (x + 1) else f{last} (x * 3)\n{{-# INLINE f{this} #-}}")
        });
        let main = format!("main = getContents >>= print . signum . abs . f{levels} . length");
        Sandbox::with(&[("Main.hs", &format!("f0 :: Int -> Int\nf0 x = x\n{functions}{main}"))])
    };
    let short = String::from_utf8(inlined(4)?.idler("dump --stage core Main.hs")?.exits(0)?.stdout.clone())?;
    ensure(!short.contains("Main.f"), || format!("a call is left in:\n{short}"))?;
    inlined(30)?.idler("run Main.hs")?.exits(0)?.prints("1\n")
}

fn a_file_with_no_end_is_refused() -> Outcome {
    let sandbox = Sandbox::with(&[("Main.hs", &format!("{CPP}#include \"/dev/zero\"\n"))])?;
    sandbox.idler("check /dev/zero")?.exits(1)?.says(&["larger than 32 MB"])?;
    sandbox.idler("check Main.hs")?.exits(1)?.says(&["expand to more than 16 MB"])
}

fn includes_cannot_multiply() -> Outcome {
    let sandbox = Sandbox::with(&[("Main.hs", &format!("{CPP}#include \"40.h\"\n")), ("0.h", "")])?;
    for level in 1..=40 {
        sandbox.write(&format!("{level}.h"), format!("#include \"{}.h\"\n", level - 1).repeat(2))?;
    }
    sandbox.idler("check Main.hs")?.exits(1)?.says(&["expand to more than 16 MB"])
}

fn workers_and_nodes() -> Outcome {
    let program = "import Control.Concurrent\nimport Control.Distributed\n\
        main = getNumCapabilities >>= print >> nodes >>= print . length";
    let sandbox = Sandbox::with(&[("Main.hs", program)])?;
    sandbox.idler("run -j1024 Main.hs")?.exits(0)?.prints("1024\n1\n")?;
    sandbox.idler("run -j1025 Main.hs")?.exits(2)?.says(&["from 1 to 1024"])?;
    sandbox.idler("run -j1 --nodes 256 --topology hypercube Main.hs")?.exits(0)?.prints("1\n256\n")?;
    sandbox.idler("run --nodes 257 Main.hs")?.exits(2)?.says(&["from 1 to 256"])
}

fn descriptions_of_a_project() -> Outcome {
    const CABAL: &str = "name: a\nversion: 1\nexecutable a\n main-is: Main.hs\n";
    const HPACK: &str = "name: a\nexecutable: {main: Main.hs}\n";
    let nested = |depth, opening: &str, inner, closing: &str| opening.repeat(depth) + inner + &closing.repeat(depth);
    let holds = |file, description: &dyn Fn(usize) -> String, [below, past]: [usize; 2], refusal| {
        let sandbox = Sandbox::with(&[("Main.hs", "main = print 1"), (file, &description(below))])?;
        sandbox.idler("run .")?.exits(0)?.prints("1\n")?;
        sandbox.write(file, description(past))?;
        sandbox.idler("run .")?.exits(1)?.says(&[file, refusal])
    };
    let sections = |depth| format!("{CABAL} {}", nested(depth - 1, "if true {", "", "}"));
    holds("a.cabal", &sections, [200, 201], "more than 200 deep")?;
    let condition = |depth| format!("{CABAL} if {}\n", nested(depth, "(", "true", ")"));
    holds("a.cabal", &condition, [200, 201], "cannot read this condition")?;
    let lists = |depth| format!("{HPACK}notes: {}", nested(depth - 1, "[", "", "]"));
    holds("package.yaml", &lists, [200, 201], "more than 200 deep")?;
    let text = |size| format!("{HPACK}notes: {}", "x".repeat(size));
    holds("package.yaml", &text, [(1 << 20) - 100, 1 << 20], "larger than 1 MB")
}
