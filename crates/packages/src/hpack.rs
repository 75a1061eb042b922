//! `package.yaml`, which stack projects have in place of a `.cabal` file.

use crate::workspace::{members, read_yaml, strings};
use yaml_rust2::Yaml;

/// Each field's name in `package.yaml` and in a `.cabal` file, and what separates its items there.
const FIELDS: [(&str, &str, &str); 10] = [
    ("main", "main-is", " "),
    ("source-dirs", "hs-source-dirs", ", "),
    ("include-dirs", "include-dirs", ", "),
    ("exposed-modules", "exposed-modules", ", "),
    ("dependencies", "build-depends", ", "),
    ("language", "default-language", " "),
    ("default-extensions", "default-extensions", ", "),
    ("ghc-options", "ghc-options", " "),
    ("cpp-options", "cpp-options", " "),
    ("buildable", "buildable", " "),
];

const SECTIONS: [(&str, &str); 4] = [
    ("internal-libraries", "library"),
    ("executables", "executable"),
    ("tests", "test-suite"),
    ("benchmarks", "benchmark"),
];

/// The text of a `.cabal` file that says the same.
pub fn cabal_from_hpack(text: &str) -> Result<String, String> {
    let file = read_yaml(text)?;
    let field = |name: &str| strings(&file[name]).concat();
    let mut cabal = ["name", "version", "data-dir"].map(|name| format!("{name}: {}\n", field(name))).concat();
    for (name, flag) in members(&file["flags"]) {
        cabal += &format!("flag {name}\n default: {}\n", strings(&flag["default"]).concat());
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
    for (key, name, separator) in FIELDS {
        let mut items = strings(&section[key]);
        items.extend(members(&section[key]).map(|(package, bounds)| format!("{package} {}", strings(bounds).concat())));
        if key == "main"
            && let [module] = &mut items[..]
            && !module.ends_with("hs")
        {
            *module = module.trim_end_matches(".main").replace('.', "/") + ".hs";
        }
        if !items.is_empty() {
            text += &format!("{indentation}{name}: {}\n", items.join(separator).replace('\n', " "));
        }
    }
    let (conditionals, deeper) = (&section["when"], format!("{indentation} "));
    for conditional in conditionals.as_vec().map_or(std::slice::from_ref(conditionals), Vec::as_slice) {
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
