//! Programs with random element functions, which print the indices at which a kernel differs from a sequential loop.

use fastrand::Rng;

/// One for each function, one for the fold and two for the scan, at the least.
pub const LAUNCHES: u64 = FUNCTIONS + 3;
const FUNCTIONS: u64 = 3;

/// Each `I`, `D`, `F` and `B` after a `$` stands for a further `Int`, `Double`, `Float` or `Bool`.
const INTS: &[&str] = &[
    "$I + $I",
    "$I - $I",
    "$I * $I",
    "xor $I $I",
    "$I .&. $I",
    "$I .|. $I",
    "shiftL $I ($I .&. 127)",
    "shiftR $I 7",
    "$I `div` (($I .&. 1023) + 2)",
    "$I `mod` 37",
    "$I `quot` (-9)",
    "i `rem` width",
    "i `div` width",
    "$I .&. 63",
    "popCount $I",
    "countTrailingZeros $I",
    "countLeadingZeros $I",
    "min $I $I",
    "abs $I",
    "if $B then $I else $I",
    "fromIntegral (fromIntegral $I :: Int8)",
    "fromIntegral (fromIntegral $I `quot` 3 :: Word)",
    "truncate (tame $D)",
    "round (tame $D)",
    "floor (tame $D)",
    "fromIntegral (shorts U.! ((i + 1) `mod` n))",
    "ints U.! ($I `mod` n)",
    "let go k t = if k <= 0 then t else go (k - 1) (t * 31 + $I) in go ($I .&. 3) i",
];
const DOUBLES: &[&str] = &[
    "$D + $D",
    "$D - $D",
    "$D * $D + $D",
    "$D / $D",
    "sqrt (abs $D)",
    "negate $D",
    "max $D $D",
    "fromIntegral $I",
    "float2Double $F",
    "if $B then $D else $D",
    "doubles U.! max 0 (i - 1)",
    "fromIntegral (fromIntegral $I :: Word)",
    "let go k t = if k == width then t else go (k + 1) (t * 0.5 + doubles U.! k) in go 0 $D",
];
const FLOATS: &[&str] = &[
    "$F + $F",
    "$F * $F - $F",
    "$F / $F",
    "sqrt $F",
    "min $F $F",
    "fromIntegral $I",
    "double2Float $D",
    "if $B then $F else $F",
];
const BOOLS: &[&str] =
    &["$I < $I", "$I == $I", "$D <= $D", "$D /= $D", "$F > $F", "$B && $B", "$B || not $B", "even $I", "i >= width"];

fn expression(random: &mut Rng, kind: char, depth: u32) -> String {
    let (leaves, forms): (&[&str], _) = match kind {
        'I' => (&["i", "i", "ints U.! i", "width", "3", "-1", "maxBound"], INTS),
        'D' => (&["doubles U.! i", "doubles U.! i", "fromIntegral i", "0.1", "1e-308"], DOUBLES),
        'F' => (&["floats U.! i", "floats U.! i", "0.3", "1e-38"], FLOATS),
        _ => (&["odd i", "doubles U.! i > 0", "i /= 100"], BOOLS),
    };
    let choices = if depth == 0 { leaves } else { forms };
    let mut parts = choices[random.usize(..choices.len())].split('$');
    let mut text = parts.next().unwrap_or_default().to_string();
    for part in parts {
        let deeper = depth - random.u32(1..=depth.min(2));
        text += &(expression(random, part.as_bytes()[0].into(), deeper) + &part[1..]);
    }
    let name = ["Int", "Double", "Float"].into_iter().find(|name| name.starts_with(kind)).unwrap_or("Bool");
    format!("(({text}) :: {name})")
}

pub fn program(seed: u64) -> String {
    let mut random = Rng::with_seed(seed);
    let length = 5000 + random.u32(..100);
    let mut function = || {
        format!(
            "differences n (\\i -> ({}))",
            ['I', 'D', 'F', 'B'].map(|kind| expression(&mut random, kind, 3)).join(", ")
        )
    };
    let checks: Vec<_> = (0..FUNCTIONS).map(|_| function()).collect();
    include_str!("../../../../tests/kernels/Template.hs")
        .replace("LENGTH", &length.to_string())
        .replace("CHECKS", &checks.join("\n    , "))
}
