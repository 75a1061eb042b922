//! How much memory a program may use.

use idler_abi::PAGE;
use std::fs;
use std::path::Path;

#[derive(Clone, Copy)]
pub struct Limits {
    /// What the heap and the stacks may occupy at their peak, which comes during a collection.
    pub memory: usize,
    /// Live bytes.
    pub heap: usize,
    /// For each thread.
    pub stack: usize,
}

impl Limits {
    /// A limit that is asked for may reach into swap space.
    pub fn new(max_heap: Option<usize>, max_stack: Option<usize>) -> Self {
        // SAFETY: `sysconf` only reads a setting.
        let physical = unsafe { libc::sysconf(libc::_SC_PHYS_PAGES) as usize * PAGE };
        let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
        let available = container_limit(&groups, Path::new("/sys/fs/cgroup")).map_or(physical, |it| it.min(physical));
        Limits {
            memory: if max_heap.or(max_stack).is_some() { usize::MAX } else { available / 4 * 3 },
            heap: max_heap.map_or(available, |limit| limit.min(4 * physical)),
            stack: max_stack.map_or(available / 8 * 3, |limit| limit.min(4 * physical)),
        }
    }

    /// The most that may be live, given the bytes of large objects and of stacks, which are never copied.
    /// The rest grows by an eighth at least between major collections, and then needs room for its copy.
    pub fn most_live(&self, large: usize, stacks: usize) -> usize {
        self.heap.min(large.min(self.memory) + self.memory.saturating_sub(large + stacks) / 9 * 4)
    }
}

/// The lowest limit of this process's control groups and those above them, in either version of the interface.
fn container_limit(groups: &str, mounted: &Path) -> Option<usize> {
    let files = groups.lines().filter_map(|line| match line.splitn(3, ':').collect::<Vec<_>>()[..] {
        [_, "", group] => Some(("", group, "memory.max")),
        [_, "memory", group] => Some(("memory", group, "memory.limit_in_bytes")),
        _ => None,
    });
    let limits = files.flat_map(|(hierarchy, group, file)| {
        let ancestors = Path::new(group.trim_start_matches('/')).ancestors();
        ancestors.filter_map(move |it| {
            fs::read_to_string(mounted.join(hierarchy).join(it).join(file)).ok()?.trim().parse().ok()
        })
    });
    limits.min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lowest_limit_above_a_process_counts() {
        let root = tempfile::tempdir().unwrap();
        for (file, text) in
            [("a/b/memory.max", "max\n"), ("a/memory.max", "700\n"), ("memory/memory.limit_in_bytes", "900\n")]
        {
            fs::create_dir_all(root.path().join(file).parent().unwrap()).unwrap();
            fs::write(root.path().join(file), text).unwrap();
        }
        assert_eq!(container_limit("0::/a/b\n", root.path()), Some(700));
        // A container may see its own group as the root, under the host's name for it.
        assert_eq!(container_limit("4:memory:/docker/1f\n1:cpu:/a\n", root.path()), Some(900));
        assert_eq!(container_limit("0::/\n", root.path()), None);
    }

    #[test]
    fn only_what_is_copied_needs_room_twice() {
        let limits = Limits { memory: 900, heap: 1200, stack: 0 };
        assert_eq!([limits.most_live(0, 0), limits.most_live(810, 0), limits.most_live(0, 450)], [400, 850, 200]);
    }
}
