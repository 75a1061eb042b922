//! Unicode's general categories and simple case mappings. A Haskell `Char` may be a surrogate, so these take codes.

use unicode_general_category::{GeneralCategory, get_general_category};

/// The position of a character's category in Haskell's `GeneralCategory`.
pub extern "C" fn idler_general_category(code: u32) -> isize {
    use GeneralCategory::*;
    match char::from_u32(code).map_or(Surrogate, get_general_category) {
        UppercaseLetter => 0,
        LowercaseLetter => 1,
        TitlecaseLetter => 2,
        ModifierLetter => 3,
        OtherLetter => 4,
        NonspacingMark => 5,
        SpacingMark => 6,
        EnclosingMark => 7,
        DecimalNumber => 8,
        LetterNumber => 9,
        OtherNumber => 10,
        ConnectorPunctuation => 11,
        DashPunctuation => 12,
        OpenPunctuation => 13,
        ClosePunctuation => 14,
        InitialPunctuation => 15,
        FinalPunctuation => 16,
        OtherPunctuation => 17,
        MathSymbol => 18,
        CurrencySymbol => 19,
        ModifierSymbol => 20,
        OtherSymbol => 21,
        SpaceSeparator => 22,
        LineSeparator => 23,
        ParagraphSeparator => 24,
        Control => 25,
        Format => 26,
        Surrogate => 27,
        PrivateUse => 28,
        _ => 29,
    }
}

/// Rust gives full mappings, which may be several characters. Where the simple one differs, the callers say so.
fn mapped<Full: ExactSizeIterator<Item = char>>(code: u32, mapping: fn(char) -> Full) -> u32 {
    let full = char::from_u32(code).map(mapping).filter(|full| full.len() == 1);
    full.and_then(|mut full| full.next()).map_or(code, u32::from)
}

pub extern "C" fn idler_to_upper(code: u32) -> u32 {
    match code {
        // Greek letters with an iota subscript.
        0x1f80..=0x1faf => code | 8,
        0x1fb3 | 0x1fc3 | 0x1ff3 => code + 9,
        _ => mapped(code, char::to_uppercase),
    }
}

/// The one to three characters of the full mapping, in 21 bits each, the first lowest.
pub extern "C" fn idler_full_upper_case(code: u32) -> u64 {
    let full = char::from_u32(code).into_iter().flat_map(char::to_uppercase);
    full.rev().fold(0, |later, character| later << 21 | u64::from(character))
}

pub extern "C" fn idler_to_lower(code: u32) -> u32 {
    if code == u32::from('İ') { 'i'.into() } else { mapped(code, char::to_lowercase) }
}

pub extern "C" fn idler_to_title(code: u32) -> u32 {
    match code {
        // Digraphs come in threes: upper, title and lower case.
        0x1c4..=0x1cc => code - (code - 0x1c4) % 3 + 1,
        0x1f1..=0x1f3 => 0x1f2,
        // Georgian has capitals but no title case.
        0x10d0..=0x10ff => code,
        _ => idler_to_upper(code),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mappings_are_simple() {
        let upper = |text: &str| text.chars().map(|it| idler_to_upper(it.into())).collect::<Vec<_>>();
        assert_eq!(upper("éßᾀ1"), "Éßᾈ1".chars().map(u32::from).collect::<Vec<_>>());
        assert_eq!(idler_to_title('ǉ'.into()), 'ǈ'.into());
    }

    #[test]
    fn surrogates_are_characters() {
        assert_eq!((idler_general_category(0xd800), idler_to_lower(0xd800)), (27, 0xd800));
    }
}
