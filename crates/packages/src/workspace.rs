//! What `cabal.project`, `stack.yaml` and a script's header say of the packages to use.

use crate::condition::Flags;
use crate::dependency::{Dependency, Release};
use crate::outline::{self, Entry, words};
use crate::yaml::{self, members, strings};
use std::collections::BTreeMap;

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
    pub fn read_cabal(&mut self, text: &str) -> Result<(), String> {
        for Entry { name, value, children, .. } in outline::read(text).map_err(|error| error.message)? {
            match name.as_str() {
                "packages" | "optional-packages" => self.packages.extend(words(&value)),
                "constraints" => value.split(',').for_each(|it| self.constrain(it)),
                "package" => {
                    self.set_flags(&value, outline::field(&children, "flags").unwrap_or_default().split_whitespace())
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn constrain(&mut self, constraint: &str) {
        let constraint = constraint.trim().trim_start_matches("any.");
        let Some(Dependency { name, range }) = Dependency::parse(constraint) else { return };
        let settings = constraint
            .trim_start()
            .trim_start_matches(&name)
            .split_whitespace()
            .filter(|word| word.starts_with(['+', '-']));
        self.set_flags(&name, settings);
        self.pins.extend(range.only().map(|version| Release { name, version: version.clone() }));
    }

    /// A flag with no sign is turned on.
    fn set_flags<'a>(&mut self, package: &str, settings: impl Iterator<Item = &'a str>) {
        let setting = |word: &str| (word.trim_start_matches(['+', '-']).to_lowercase(), !word.starts_with('-'));
        self.flags.entry(package.to_string()).or_default().extend(settings.map(setting));
    }

    pub fn read_stack(&mut self, text: &str) -> Result<(), String> {
        let file = yaml::read(text)?;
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
    pub fn script_dependencies(source: &str) -> Result<Vec<Dependency>, String> {
        let comment = |opening: &str, closing: &str| {
            let (before, rest) = source.split_once(opening)?;
            (before.is_empty() || before.ends_with(['\n', '\u{feff}'])).then_some(rest.split_once(closing)?.0)
        };
        if let Some(header) = comment("{- cabal:", "-}") {
            let entries = outline::read(header).map_err(|error| error.message)?;
            let fields = entries.iter().filter(|entry| entry.name == "build-depends");
            return Ok(fields.flat_map(|field| Dependency::list(&field.value)).collect());
        }
        let command = comment("{- stack", "-}").or_else(|| comment("-- stack ", "\n")).unwrap_or_default();
        let options = command.split("--").filter_map(|option| option.strip_prefix("package"));
        Ok(options.flat_map(|names| names.split([' ', '\n', ',', '"', '='])).filter_map(Dependency::parse).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flag_needs_a_sign_only_in_a_constraint() {
        let mut workspace = Workspace::default();
        workspace.read_cabal("constraints: one installed, one -c\npackage one\n  flags: Loud +fast -debug\n").unwrap();
        let flags = Vec::from_iter(workspace.flags["one"].iter().map(|(name, value)| (name.as_str(), *value)));
        assert_eq!(flags, [("c", false), ("debug", false), ("fast", true), ("loud", true)]);
    }

    #[test]
    fn a_space_may_come_before_a_constrained_name() {
        let mut workspace = Workspace::default();
        workspace.read_cabal("constraints: any. café+fast").unwrap();
        assert!(workspace.flags["café"]["fast"]);
    }
}
