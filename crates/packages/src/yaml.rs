//! YAML as stack and hpack read it.

use crate::DEEPEST_NESTING;
use yaml_rust2::parser::{Event, Parser};
use yaml_rust2::{Yaml, YamlLoader};

/// In values and bytes of text. Each alias is copied, so a few lines can stand for more than memory holds.
const LARGEST_SIZE: usize = 1 << 20;

pub fn read(text: &str) -> Result<Yaml, String> {
    check_size(text)?;
    let documents = YamlLoader::load_from_str(text).map_err(|error| error.to_string())?;
    Ok(documents.into_iter().next().map_or(Yaml::Null, merged))
}

fn check_size(text: &str) -> Result<(), String> {
    let (mut parser, mut anchored) = (Parser::new_from_str(text), std::collections::BTreeMap::new());
    // Each list or mapping that is open has its anchor, and the size when it began.
    let (mut size, mut open) = (0, Vec::new());
    while size <= LARGEST_SIZE && open.len() <= DEEPEST_NESTING {
        match parser.next_token().map_err(|error| error.to_string())?.0 {
            Event::StreamEnd => return Ok(()),
            Event::Alias(anchor) => size += anchored.get(&anchor).unwrap_or(&1),
            Event::Scalar(text, _, anchor, _) => {
                anchored.insert(anchor, 1 + text.len());
                size += 1 + text.len();
            }
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                open.push((anchor, size));
                size += 1;
            }
            Event::SequenceEnd | Event::MappingEnd => {
                anchored.extend(open.pop().map(|(anchor, start)| (anchor, size - start)));
            }
            _ => {}
        }
    }
    Err(match size > LARGEST_SIZE {
        true => format!("it is larger than {} MB, with its aliases written out", LARGEST_SIZE >> 20),
        false => format!("it is nested more than {DEEPEST_NESTING} deep"),
    })
}

/// Works in each `<<`, which gives a mapping the keys of others that it lacks itself.
fn merged(value: Yaml) -> Yaml {
    match value {
        Yaml::Array(items) => Yaml::Array(items.into_iter().map(merged).collect()),
        Yaml::Hash(mut own) => {
            let others = own.remove(&Yaml::String("<<".to_string())).map_or(Yaml::Null, merged);
            own = own.into_iter().map(|(key, value)| (key, merged(value))).collect();
            for (key, value) in items(&others).iter().filter_map(Yaml::as_hash).flatten() {
                if !own.contains_key(key) {
                    own.insert(key.clone(), value.clone());
                }
            }
            Yaml::Hash(own)
        }
        other => other,
    }
}

/// Where a list is expected, one item may stand by itself.
pub fn items(value: &Yaml) -> &[Yaml] {
    value.as_vec().map_or(std::slice::from_ref(value), Vec::as_slice)
}

/// A scalar, or those in a list.
pub fn strings(value: &Yaml) -> Vec<String> {
    match value {
        Yaml::String(text) | Yaml::Real(text) => vec![text.clone()],
        Yaml::Integer(number) => vec![number.to_string()],
        Yaml::Boolean(truth) => vec![truth.to_string()],
        Yaml::Array(items) => items.iter().flat_map(strings).collect(),
        _ => Vec::new(),
    }
}

pub fn members(value: &Yaml) -> impl Iterator<Item = (&str, &Yaml)> {
    value.as_hash().into_iter().flatten().filter_map(|(key, value)| Some((key.as_str()?, value)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mapping_keeps_its_own_keys_and_then_the_first_that_are_merged() {
        let file = read("a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc:\n  <<: [*a, *b]\n  x: 3\n").unwrap();
        assert_eq!(["x", "y", "z"].map(|key| file["c"][key].as_i64()), [3, 1, 2].map(Some));
    }

    #[test]
    fn refuses_what_would_fill_memory_or_the_stack() {
        let doubling = (1..60).map(|level| format!("- &a{level} [*a{0}, *a{0}]\n", level - 1));
        assert!(read(&format!("- &a0 x\n{}", String::from_iter(doubling))).unwrap_err().contains("larger than 1 MB"));
        assert!(read(&"- ".repeat(100_000)).unwrap_err().contains("more than 200 deep"));
    }
}
