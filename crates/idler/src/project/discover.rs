//! What the preprocessor `hspec-discover` would write. It is the whole main module of many test suites.

use std::path::Path;

/// The module that runs the `spec` of every `*Spec.hs` in or under the folder of `path`, if `text` asks for it.
pub fn main_module(text: &str, path: &Path) -> Option<String> {
    text.lines().find(|line| line.starts_with("{-#") && line.contains("-pgmF hspec-discover"))?;
    let folder = path.parent()?.join(".").canonicalize().ok()?;
    let files = glob::glob(&format!("{}/**/*Spec.hs", glob::Pattern::escape(folder.to_str()?))).ok()?.flatten();
    let others = files.filter(|file| Some(file.as_path()) != path.canonicalize().ok().as_deref());
    let names = others
        .filter_map(|file| Some(file.strip_prefix(&folder).ok()?.to_str()?.strip_suffix("Spec.hs")?.replace('/', ".")));
    let (imports, specs): (String, String) = names
        .map(|name| (format!("import qualified {name}Spec\n"), format!("  describe \"{name}\" {name}Spec.spec\n")))
        .unzip();
    let module =
        text.split_once("--module-name=").and_then(|(_, rest)| rest.split_whitespace().next()).unwrap_or("Main");
    Some(format!(
        "module {module} where\nimport Test.Hspec\n{imports}main = hspec spec\nspec :: Spec\nspec = do\n{specs}  return ()\n"
    ))
}
