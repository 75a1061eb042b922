//! The packages of a project that are on disk, and the programs in them.

use crate::failure::Failure;
use idler_diagnostics::SourceFile;
use idler_packages::{Component, Kind, Package, Workspace};
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

const HPACK_FILE: &str = "package.yaml";

/// A package's description, and the folder that it is in.
pub struct PackageFolder {
    pub root: PathBuf,
    pub file: SourceFile,
    pub package: Rc<Package>,
}

#[derive(Default)]
pub struct Layout {
    /// Where the lock file goes.
    pub root: PathBuf,
    pub workspace: Workspace,
    /// The first `named` are those that the user named, among which a program is sought.
    pub packages: Vec<PackageFolder>,
    named: usize,
}

pub fn is_project(path: &Path) -> bool {
    path.is_dir() || is_cabal(path) || path.ends_with(HPACK_FILE)
}

fn is_cabal(path: &Path) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case("cabal"))
}

fn read_text(path: &Path) -> std::io::Result<String> {
    Ok(String::from_utf8_lossy(&fs::read(path)?)
        .trim_start_matches('\u{feff}')
        .replace("\r\n", "\n")
        .replace('\r', "\n"))
}

fn same_folder(one: &Path, other: &Path) -> bool {
    one.join(".").canonicalize().ok() == other.join(".").canonicalize().ok()
}

impl Layout {
    /// Takes a package, or a folder with a `cabal.project` or `stack.yaml`. One further up counts if it lists the package.
    pub fn open(path: &Path) -> Result<Self, Failure> {
        let folder = if path.is_dir() { path } else { path.parent().unwrap_or(path) };
        let mut layout = Layout::of_workspace(folder)?.unwrap_or_default();
        if layout.packages.is_empty() {
            let lists_it = |outer: &Layout| outer.packages.iter().any(|it| same_folder(&it.root, folder));
            let absolute = folder.join(".").canonicalize().map_err(Failure::cannot("find", folder))?;
            let outer = absolute.ancestors().skip(1).find_map(|it| Layout::of_workspace(it).ok().flatten());
            layout = outer.filter(lists_it).unwrap_or(Layout { root: folder.to_path_buf(), ..layout });
        }
        if path.is_dir() && !layout.packages.is_empty() && same_folder(&layout.root, folder) {
            layout.packages.sort_by_key(|it| !same_folder(&it.root, folder));
            layout.named = layout.packages.len();
        } else {
            layout.packages.retain(|it| !same_folder(&it.root, folder));
            layout.packages.insert(0, PackageFolder::open(path, &layout.workspace)?);
            layout.named = 1;
        }
        Ok(layout)
    }

    fn of_workspace(folder: &Path) -> Result<Option<Self>, Failure> {
        let (mut workspace, stack) = (Workspace::default(), folder.join("stack.yaml"));
        let paths = ["cabal.project", "cabal.project.freeze", "cabal.project.local"].map(|it| folder.join(it));
        let files = paths.each_ref().map(|path| read_text(path).ok());
        for (path, text) in paths.iter().zip(&files).filter_map(|(path, text)| Some((path, text.as_ref()?))) {
            workspace.read_cabal(text).map_err(Failure::cannot("read", path))?;
        }
        match read_text(&stack) {
            Ok(text) if files[0].is_none() => workspace.read_stack(&text).map_err(Failure::cannot("read", &stack))?,
            _ if files.iter().all(Option::is_none) => return Ok(None),
            _ => {}
        }
        let mut packages: Vec<PackageFolder> = Vec::new();
        for pattern in &workspace.packages {
            let pattern =
                Path::new(&glob::Pattern::escape(&folder.to_string_lossy())).join(pattern.trim_end_matches('/'));
            for path in glob::glob(&pattern.to_string_lossy()).into_iter().flatten().flatten() {
                if is_project(&path) && (path.is_file() || !descriptions_in(&path).is_empty()) {
                    packages.push(PackageFolder::open(&path, &workspace)?);
                }
            }
        }
        Ok(Some(Layout { root: folder.to_path_buf(), workspace, packages, named: 0 }))
    }

    /// The components of the named packages, each with the position of its package.
    pub fn components(&self) -> impl Iterator<Item = (usize, &Component)> {
        let packages = self.packages[..self.named].iter().enumerate();
        packages
            .flat_map(|(at, it)| it.package.components.iter().map(move |it| (at, it)))
            .filter(|(_, it)| it.buildable)
    }

    /// Without a name: the only executable, or the one named after the first package, or else the library.
    pub fn target(&self, name: Option<&str>) -> Result<(usize, &Component), Failure> {
        let programs = || self.components().filter(|(_, it)| it.kind != Kind::Library);
        let executables: Vec<_> = programs().filter(|(_, it)| it.kind == Kind::Executable).collect();
        let PackageFolder { package, file, .. } = &self.packages[0];
        // Cabal also takes `package:name` and `exe:name`.
        let is_of = |at: usize, name: &str| name.split(':').next() == Some(&self.packages[at].package.name);
        let chosen = match (name, &executables[..]) {
            (Some(name), _) => programs()
                .filter(|(_, it)| name.rsplit(':').next() == Some(&it.name))
                .min_by_key(|(at, _)| !is_of(*at, name)),
            (None, []) => self.components().filter(|(_, it)| it.kind == Kind::Library).min_by_key(|(_, it)| &it.name),
            (None, [only]) => Some(*only),
            (None, several) => several.iter().copied().find(|(_, it)| it.name.trim_end_matches("-exe") == package.name),
        };
        chosen.ok_or_else(|| {
            let names: Vec<&str> = programs().map(|(_, it)| it.name.as_str()).collect();
            Failure::Usage(match (names.as_slice(), name) {
                ([], _) => format!("{} has no executable, test suite or benchmark", file.path()),
                (_, Some(name)) => format!("{} has no program `{name}`, only {}", file.path(), names.join(", ")),
                _ => format!("pick a program of {} with --target: {}", file.path(), names.join(", ")),
            })
        })
    }
}

impl PackageFolder {
    /// Takes a `.cabal` file or a `package.yaml`, or a folder that holds just one.
    pub fn open(path: &Path, workspace: &Workspace) -> Result<Self, Failure> {
        let folder = path.display();
        let path = match &descriptions_in(path)[..] {
            _ if path.exists() && !is_project(path) => {
                return Err(Failure::Usage(format!("{folder} is no package; name a folder with a .cabal file")));
            }
            _ if !path.is_dir() => path.to_path_buf(),
            [only] => only.clone(),
            [] => {
                return Err(Failure::Usage(format!(
                    "{folder} has no .cabal file; to run a loose program, name its file"
                )));
            }
            _ => return Err(Failure::Usage(format!("{folder} has several .cabal files; name one of them"))),
        };
        let mut text = read_text(&path).map_err(Failure::cannot("read", &path))?;
        if path.ends_with(HPACK_FILE) {
            text = idler_packages::cabal_from_hpack(&text).map_err(Failure::cannot("read", &path))?;
        }
        let file = SourceFile::new(&path.display().to_string(), text);
        let flags = |name: &str| workspace.flags.get(name).cloned().unwrap_or_default();
        let package = Package::parse(file.text(), &flags).map_err(|error| Failure::at(&error, &file))?;
        Ok(PackageFolder { root: path.parent().unwrap_or(&path).to_path_buf(), file, package: package.into() })
    }
}

/// The `.cabal` files, or else `package.yaml`.
fn descriptions_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let files: Vec<_> = paths.filter(|path| is_cabal(path) && path.is_file()).collect();
    if files.is_empty() { Vec::from_iter(Some(folder.join(HPACK_FILE)).filter(|it| it.is_file())) } else { files }
}
