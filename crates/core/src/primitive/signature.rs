//! Reads representations off the Haskell types in the table of primitives.

use crate::Rep;

/// The representation of an unlifted type of `GHC.Prim`, by its name.
pub fn primitive_type_rep(name: &str) -> Option<Rep> {
    Some(match name {
        "Int#" | "Word#" | "Char#" => Rep::Word,
        "Addr#" => Rep::Address,
        "Float#" => Rep::Float,
        "Double#" => Rep::Double,
        "State#" => Rep::State,
        "Array#" | "MutableArray#" | "ByteArray#" | "MutableByteArray#" | "MutVar#" | "MVar#" | "ThreadId#" => {
            Rep::Value
        }
        "Evaluated#" | "Cache#" => Rep::Value,
        _ => return None,
    })
}

/// The representations of the parameters and of the result.
pub(super) fn reps(signature: &str) -> (Vec<Rep>, Rep) {
    let mut params: Vec<Rep> = split_outside_brackets(signature, "->").into_iter().map(rep).collect();
    let result = params.pop().expect("a split gives at least one part");
    (params, result)
}

fn rep(haskell_type: &str) -> Rep {
    match haskell_type.strip_prefix("(#").and_then(|rest| rest.strip_suffix("#)")) {
        Some(fields) => Rep::Tuple(split_outside_brackets(fields, ",").into_iter().map(rep).collect()),
        None => haskell_type.split(' ').next().and_then(primitive_type_rep).unwrap_or(Rep::Lazy),
    }
}

fn split_outside_brackets<'a>(text: &'a str, separator: &str) -> Vec<&'a str> {
    let (mut parts, mut start, mut depth) = (Vec::new(), 0, 0);
    for (index, character) in text.char_indices() {
        match character {
            '(' => depth += 1,
            ')' => depth -= 1,
            _ if depth == 0 && text[index..].starts_with(separator) => {
                parts.push(text[start..index].trim());
                start = index + separator.len();
            }
            _ => {}
        }
    }
    parts.push(text[start..].trim());
    parts
}

#[cfg(test)]
mod tests {
    use crate::{Primitive, Rep};

    #[test]
    fn function_parameters_are_lazy_pointers() {
        let info = Primitive::Catch.info();
        assert_eq!(info.params, [Rep::Lazy, Rep::Lazy, Rep::State]);
        assert_eq!(info.result, Rep::Tuple([Rep::State, Rep::Lazy].into()));
    }

    #[test]
    fn names_are_distinct() {
        let names: std::collections::BTreeSet<_> = Primitive::all().map(|it| &it.info().name).collect();
        assert_eq!(names.len(), Primitive::all().count());
    }
}
