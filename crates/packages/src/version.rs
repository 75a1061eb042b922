//! Versions, and the sets of them that bounds allow.

use crate::scanner::Scanner;
use std::fmt;

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version(Vec<u64>);

impl Version {
    pub fn parse(text: &str) -> Option<Self> {
        text.split('.').map(|part| part.parse().ok()).collect::<Option<_>>().map(Version)
    }

    pub fn parts(&self) -> &[u64] {
        &self.0
    }

    /// The least version above this one.
    fn successor(&self) -> Self {
        Version([&self.0[..], &[0]].concat())
    }

    /// The least version above all that share the first `length` parts of this one.
    fn past_prefix(&self, length: usize) -> Self {
        let part = |at: usize| self.0.get(at).unwrap_or(&0).saturating_add(u64::from(at + 1 == length));
        Version((0..length).map(part).collect())
    }
}

impl fmt::Display for Version {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0.iter().map(u64::to_string).collect::<Vec<_>>().join("."))
    }
}

/// Disjoint intervals in ascending order. Each holds its first version and not its second.
#[derive(Clone, Debug)]
pub struct Range(Vec<(Version, Version)>);

fn infinity() -> Version {
    Version(vec![u64::MAX])
}

impl Range {
    pub fn any() -> Self {
        Range(vec![(Version::default(), infinity())])
    }

    /// Reads bounds such as `>= 1.2 && < 2 || == 2.1.*`. No text allows any version.
    pub fn parse(text: &str) -> Option<Self> {
        if text.trim().is_empty() { Some(Range::any()) } else { Scanner::whole(text, Range::read) }
    }

    pub(crate) fn read(text: &mut Scanner) -> Option<Self> {
        let mut intervals = intersection(text)?.0;
        while text.eat("||") {
            intervals.extend(intersection(text)?.0);
        }
        Some(Range::of(intervals))
    }

    pub fn allows(&self, version: &Version) -> bool {
        self.0.iter().any(|(low, high)| (low..high).contains(&version))
    }

    /// Whether it asks for something newer than `version`.
    pub fn is_above(&self, version: &Version) -> bool {
        self.0.first().is_some_and(|(low, _)| low > version)
    }

    /// The version that it names, if it allows just one.
    pub fn only(&self) -> Option<&Version> {
        if let [(low, high)] = &self.0[..]
            && *high == low.successor()
        {
            Some(low)
        } else {
            None
        }
    }

    fn of(mut intervals: Vec<(Version, Version)>) -> Self {
        intervals.retain(|(low, high)| low < high);
        intervals.sort();
        intervals.dedup_by(|later, earlier| {
            let touches = later.0 <= earlier.1;
            if touches && later.1 > earlier.1 {
                earlier.1 = later.1.clone();
            }
            touches
        });
        Range(intervals)
    }

    fn and(&self, other: &Range) -> Self {
        let pairs = self.0.iter().flat_map(|a| other.0.iter().map(move |b| (a, b)));
        Range::of(pairs.map(|(a, b)| ((&a.0).max(&b.0).clone(), (&a.1).min(&b.1).clone())).collect())
    }
}

fn intersection(text: &mut Scanner) -> Option<Range> {
    let mut range = bound(text)?;
    while text.eat("&&") {
        range = range.and(&bound(text)?);
    }
    Some(range)
}

fn bound(text: &mut Scanner) -> Option<Range> {
    if text.eat("(") {
        return text.nested(Range::read).filter(|_| text.eat(")"));
    }
    let relation = ["-any", "-none", "^>=", ">=", "<=", "==", ">", "<"].into_iter().find(|it| text.eat(it))?;
    if relation.starts_with('-') {
        return Some(if relation == "-any" { Range::any() } else { Range(Vec::new()) });
    }
    let is_set = text.eat("{");
    let mut intervals = vec![interval(text, relation)?];
    while is_set && text.eat(",") {
        intervals.push(interval(text, relation)?);
    }
    (!is_set || text.eat("}")).then(|| Range::of(intervals))
}

fn interval(text: &mut Scanner, relation: &str) -> Option<(Version, Version)> {
    let written = text.take_while(|it| it.is_ascii_digit() || ".*".contains(it));
    let version = Version::parse(written.trim_end_matches(".*"))?;
    Some(match relation {
        "^>=" => (version.clone(), version.past_prefix(2)),
        ">=" => (version, infinity()),
        ">" => (version.successor(), infinity()),
        "<=" => (Version::default(), version.successor()),
        "<" => (Version::default(), version),
        _ if written.ends_with('*') => (version.clone(), version.past_prefix(version.0.len())),
        _ => (version.clone(), version.successor()),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bounds_allow_what_cabal_allows() {
        let allowed = |bounds: &str| {
            let range = Range::parse(bounds).unwrap();
            let versions = ["1", "1.2", "1.2.0", "1.2.9", "1.3", "1.10", "2"].into_iter();
            versions.filter(|it| range.allows(&Version::parse(it).unwrap())).collect::<Vec<_>>().join(" ")
        };
        assert_eq!(allowed("== 1.2"), "1.2");
        assert_eq!(allowed("==1.2.*"), "1.2 1.2.0 1.2.9");
        assert_eq!(allowed("^>= {1.2.1, 2}"), "1.2.9 2");
        assert_eq!(allowed("(>1.2 && <=1.3) || >= 1.10 && < 2"), "1.2.0 1.2.9 1.3 1.10");
        assert_eq!(allowed("-none"), "");
        assert!(Range::parse(">= && 1").is_none());
        assert!(Range::parse(&"(".repeat(1_000_000)).is_none());
    }
}
