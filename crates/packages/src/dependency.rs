//! The names of packages, with bounds or with a version.

use crate::version::{Range, Version};
use std::fmt;

#[derive(Clone, Debug)]
pub struct Dependency {
    pub name: String,
    pub range: Range,
}

/// Names become parts of paths and addresses, so they may hold nothing else.
fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || character == '-'
}

impl Dependency {
    /// Reads `name bounds`, with commas between several. Bounds that cannot be read allow any version.
    pub fn list(text: &str) -> Vec<Self> {
        let mut in_braces = false;
        let separates = |character| {
            in_braces = character == '{' || in_braces && character != '}';
            character == ',' && !in_braces
        };
        text.split(separates).filter_map(Dependency::parse).collect()
    }

    pub(crate) fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let (name, rest) = text.split_at(text.find(|it| !is_in_name(it)).unwrap_or(text.len()));
        // `name:library` and `name:{one, other}` ask for some of the package's libraries.
        let bounds = rest.trim_start_matches(|it| !"<>=^(".contains(it));
        let range = Range::parse(bounds).unwrap_or_else(Range::any);
        name.contains(char::is_alphabetic).then(|| Dependency { name: name.to_string(), range })
    }
}

/// One version of a package.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Release {
    pub name: String,
    pub version: Version,
}

impl Release {
    /// Reads `name-1.2`. What follows an `@` names a revision of its description, and is dropped.
    pub fn parse(text: &str) -> Option<Self> {
        let (name, version) = text.split('@').next()?.rsplit_once('-')?;
        Some(Release {
            name: name.chars().all(is_in_name).then(|| name.to_string())?,
            version: Version::parse(version)?,
        })
    }
}

impl fmt::Display for Release {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}-{}", self.name, self.version)
    }
}
