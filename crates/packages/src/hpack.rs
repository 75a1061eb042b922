//! `package.yaml`, which stack projects have in place of a `.cabal` file.

use crate::version::Version;
use crate::yaml::{self, members, strings};
use yaml_rust2::Yaml;

/// Gives the items of a field, as a `.cabal` file writes them.
type Items = fn(&Yaml) -> Vec<String>;

/// Each field's name in `package.yaml` and in a `.cabal` file, what separates its items there, and the items.
const FIELDS: [(&str, &str, &str, Items); 12] = [
    ("main", "main-is", " ", main_file),
    ("source-dirs", "hs-source-dirs", ", ", paths),
    ("include-dirs", "include-dirs", ", ", paths),
    ("c-sources", "c-sources", ", ", paths),
    ("exposed-modules", "exposed-modules", ", ", strings),
    ("reexported-modules", "reexported-modules", ", ", strings),
    ("dependencies", "build-depends", ", ", dependencies),
    ("language", "default-language", " ", strings),
    ("default-extensions", "default-extensions", ", ", strings),
    ("ghc-options", "ghc-options", " ", strings),
    ("cpp-options", "cpp-options", " ", strings),
    ("buildable", "buildable", " ", strings),
];

const SECTIONS: [(&str, &str); 4] = [
    ("internal-libraries", "library"),
    ("executables", "executable"),
    ("tests", "test-suite"),
    ("benchmarks", "benchmark"),
];

/// The text of a `.cabal` file that says the same.
pub fn cabal_from_hpack(text: &str) -> Result<String, String> {
    let file = yaml::read(text)?;
    let field = |name: &str| strings(&file[name]).concat();
    let mut cabal = ["name", "version", "data-dir"].map(|name| format!("{name}: {}\n", field(name))).concat();
    for (name, flag) in members(&file["flags"]) {
        let [default, manual] = ["default", "manual"].map(|key| strings(&flag[key]).concat());
        cabal += &format!("flag {name}\n default: {default}\n manual: {manual}\n");
    }
    let sole =
        [("library".to_string(), &file["library"]), (format!("executable {}", field("name")), &file["executable"])];
    let named = SECTIONS
        .iter()
        .flat_map(|(key, kind)| members(&file[*key]).map(move |(name, it)| (format!("{kind} {name}"), it)));
    for (heading, section) in sole.into_iter().chain(named).filter(|(_, section)| !section.is_badvalue()) {
        cabal += &format!("{heading}\n{}{}", fields(&file, " "), fields(section, " "));
    }
    Ok(cabal)
}

fn fields(section: &Yaml, indentation: &str) -> String {
    let mut text = String::new();
    for (key, name, separator, items) in FIELDS {
        let items = items(&section[key]);
        if !items.is_empty() {
            text += &format!("{indentation}{name}: {}\n", items.join(separator).replace('\n', " "));
        }
    }
    let deeper = format!("{indentation} ");
    for conditional in yaml::items(&section["when"]) {
        if let [condition] = &strings(&conditional["condition"])[..] {
            let (then, otherwise) = (
                fields(conditional, &deeper) + &fields(&conditional["then"], &deeper),
                fields(&conditional["else"], &deeper),
            );
            text += &format!("{indentation}if {condition}\n{then}{indentation}else\n{otherwise}");
        }
    }
    text
}

fn paths(value: &Yaml) -> Vec<String> {
    strings(value).iter().map(|path| format!("\"{path}\"")).collect()
}

/// It may be named by its module, with or without `.main`.
fn main_file(value: &Yaml) -> Vec<String> {
    let file = |name: String| match name.rsplit_once('.') {
        Some((_, "hs" | "lhs")) => format!("\"{name}\""),
        _ => name.trim_end_matches(".main").replace('.', "/") + ".hs",
    };
    strings(value).into_iter().map(file).collect()
}

/// A list holds `name bounds` or `{name, version}`, and a mapping has bounds or `{version}` for each name.
fn dependencies(value: &Yaml) -> Vec<String> {
    let bounded = |name: &str, bounds: &Yaml| {
        let bounds = [strings(bounds), strings(&bounds["version"])].concat().concat();
        format!("{name} {}{bounds}", if Version::parse(&bounds).is_some() { "== " } else { "" })
    };
    let listed = value.as_vec().into_iter().flatten().filter_map(|it| Some((it["name"].as_str()?, it)));
    strings(value).into_iter().chain(listed.chain(members(value)).map(|(name, it)| bounded(name, it))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Component, Flags, Package};

    fn executable(fields: &str) -> Component {
        let cabal = cabal_from_hpack(&format!("name: a\nexecutable: {{{fields}}}")).unwrap();
        Package::parse(&cabal, &|_| Flags::new()).unwrap().components.remove(0)
    }

    #[test]
    fn main_is_a_file_or_a_module() {
        for (main, file) in [("Graphs", "Graphs.hs"), ("A.B.main", "A/B.hs"), ("my main.lhs", "my main.lhs")] {
            assert_eq!(executable(&format!("main: {main}")).main_file.as_deref(), Some(file));
        }
        assert_eq!(executable("source-dirs: [my app, src]").source_folders, ["my app", "src"]);
    }

    #[test]
    fn a_dependency_has_several_forms() {
        for form in ["b == 1.2", "[b == 1.2]", "[{name: b, version: == 1.2}]", "{b: 1.2}", "{b: {version: == 1.2}}"] {
            let found = executable(&format!("dependencies: {form}")).dependencies;
            let found = Vec::from_iter(found.iter().map(|it| (it.name.as_str(), it.range.only().cloned())));
            assert_eq!(found, [("b", Version::parse("1.2"))], "{form}");
        }
    }
}
