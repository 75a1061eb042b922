//! What `cabal.project`, `stack.yaml` and a script's header say of the packages to use.

use crate::condition::Flags;
use crate::dependency::{Dependency, Release};
use crate::outline::{self, Entry, words};
use std::collections::BTreeMap;
use yaml_rust2::{Yaml, YamlLoader};

#[derive(Default)]
pub struct Workspace {
    /// Patterns for the folders or `.cabal` files of local packages.
    pub packages: Vec<String>,
    pub pins: Vec<Release>,
    /// By package.
    pub flags: BTreeMap<String, Flags>,
}

impl Workspace {
    /// Adds what a `cabal.project` file, or its `.freeze` or `.local`, says.
    pub fn read_cabal(&mut self, text: &str) {
        for Entry { name, value, children, .. } in outline::read(text) {
            match name.as_str() {
                "packages" | "optional-packages" => self.packages.extend(words(&value)),
                "constraints" => value.split(',').for_each(|it| self.constrain(it.trim().trim_start_matches("any."))),
                "package" => {
                    self.set_flags(&value, outline::field(&children, "flags").unwrap_or_default().split_whitespace())
                }
                _ => {}
            }
        }
    }

    fn constrain(&mut self, constraint: &str) {
        let Some(Dependency { name, range }) = Dependency::parse(constraint) else { return };
        let settings = constraint[name.len()..].split_whitespace().filter(|word| word.starts_with(['+', '-']));
        self.set_flags(&name, settings);
        self.pins.extend(range.only().map(|version| Release { name, version: version.clone() }));
    }

    /// A flag with no sign is turned on.
    fn set_flags<'a>(&mut self, package: &str, settings: impl Iterator<Item = &'a str>) {
        let setting = |word: &str| (word.trim_start_matches(['+', '-']).to_lowercase(), !word.starts_with('-'));
        self.flags.entry(package.to_string()).or_default().extend(settings.map(setting));
    }

    pub fn read_stack(&mut self, text: &str) -> Result<(), String> {
        let file = read_yaml(text)?;
        self.packages
            .extend(file["packages"].as_vec().map_or_else(|| vec![".".to_string()], |_| strings(&file["packages"])));
        for extra in strings(&file["extra-deps"]) {
            match Release::parse(&extra) {
                Some(release) => self.pins.push(release),
                None => self.packages.push(extra),
            }
        }
        for (package, flags) in members(&file["flags"]) {
            let flags = members(flags).filter_map(|(flag, value)| Some((flag.to_lowercase(), value.as_bool()?)));
            self.flags.entry(package.to_string()).or_default().extend(flags);
        }
        Ok(())
    }

    /// The packages that a single file names, in cabal's `{- cabal: … -}` or in stack's `--package`.
    pub fn script_dependencies(source: &str) -> Vec<Dependency> {
        let comment = |opening: &str, closing: &str| {
            let (before, rest) = source.split_once(opening)?;
            (before.is_empty() || before.ends_with(['\n', '\u{feff}'])).then_some(rest.split_once(closing)?.0)
        };
        if let Some(header) = comment("{- cabal:", "-}") {
            let fields = outline::read(header).into_iter().filter(|entry| entry.name == "build-depends");
            return fields.flat_map(|field| Dependency::list(&field.value)).collect();
        }
        let command = comment("{- stack", "-}").or_else(|| comment("-- stack ", "\n")).unwrap_or_default();
        let options = command.split("--").filter_map(|option| option.strip_prefix("package"));
        options.flat_map(|names| names.split([' ', '\n', ',', '"', '='])).filter_map(Dependency::parse).collect()
    }
}

pub(crate) fn read_yaml(text: &str) -> Result<Yaml, String> {
    Ok(YamlLoader::load_from_str(text).map_err(|error| error.to_string())?.into_iter().next().unwrap_or(Yaml::Null))
}

/// A scalar, or those in a list.
pub(crate) fn strings(value: &Yaml) -> Vec<String> {
    match value {
        Yaml::String(text) | Yaml::Real(text) => vec![text.clone()],
        Yaml::Integer(number) => vec![number.to_string()],
        Yaml::Boolean(truth) => vec![truth.to_string()],
        Yaml::Array(items) => items.iter().flat_map(strings).collect(),
        _ => Vec::new(),
    }
}

pub(crate) fn members(value: &Yaml) -> impl Iterator<Item = (&str, &Yaml)> {
    value.as_hash().into_iter().flatten().filter_map(|(key, value)| Some((key.as_str()?, value)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flag_needs_a_sign_only_in_a_constraint() {
        let mut workspace = Workspace::default();
        workspace.read_cabal("constraints: one installed, one -c\npackage one\n  flags: Loud +fast -debug\n");
        let flags = Vec::from_iter(workspace.flags["one"].iter().map(|(name, value)| (name.as_str(), *value)));
        assert_eq!(flags, [("c", false), ("debug", false), ("fast", true), ("loud", true)]);
    }
}
