//! Whether more memory can be had. It is better to refuse a large `Hash` than to be killed for it.

use std::path::Path;
use std::{fs, io};

use crate::platform::check_room;

/// What must be left for the rest of the engine: the longest command, the prover's table and the
/// like.
const SPARE_BYTES: usize = 96 << 20;

/// Fails if a container's or a job's limit leaves no room for a table of so many bytes.
pub fn ensure_within_container(bytes: usize) -> io::Result<()> {
    let needed = bytes.saturating_add(bytes.min(SPARE_BYTES));
    if cgroup_limit(Path::new("/")).is_some_and(|limit| needed > limit) {
        return Err(io::Error::new(
            io::ErrorKind::OutOfMemory,
            "the container's limit on memory is too low",
        ));
    }
    Ok(())
}

/// Fails unless so many more bytes could be had, and some to spare. An ordinary allocation that
/// fails ends the process.
pub fn ensure_room(bytes: usize) -> io::Result<()> {
    check_room(bytes.saturating_add(SPARE_BYTES))
}

/// The least memory limit of this process's Linux control group (cgroup) and its ancestors. The
/// system would grant a larger mapping, and kill the process when it is used.
fn cgroup_limit(root: &Path) -> Option<usize> {
    let groups = fs::read_to_string(root.join("proc/self/cgroup")).ok()?;
    groups.lines().filter_map(|line| hierarchy_limit(root, line)).min()
}

/// `line` is `number:controllers:/group`. Version 2 has one hierarchy, and names no controllers.
fn hierarchy_limit(root: &Path, line: &str) -> Option<usize> {
    let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
    let (mount, file) = match controllers {
        "" => ("sys/fs/cgroup", "memory.max"),
        _ if controllers.split(',').any(|name| name == "memory") => {
            ("sys/fs/cgroup/memory", "memory.limit_in_bytes")
        }
        _ => return None,
    };
    let limit_of = |group: &Path| {
        fs::read_to_string(root.join(mount).join(group).join(file)).ok()?.trim().parse().ok()
    };
    Path::new(group).ancestors().filter_map(limit_of).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn limit_among(groups: &str, files: &[(&str, &str)]) -> Option<usize> {
        let root = tempfile::tempdir().unwrap();
        let write = |path: &str, text: &str| {
            let path = root.path().join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, format!("{text}\n")).unwrap();
        };
        write("proc/self/cgroup", groups);
        files.iter().for_each(|(path, text)| write(&format!("sys/fs/cgroup/{path}"), text));
        cgroup_limit(root.path())
    }

    #[test]
    fn the_limit_is_the_least_of_our_group_and_its_ancestors() {
        let files = [
            ("user.slice/memory.max", "9000"),
            ("user.slice/job:1/memory.max", "5000"),
            ("user.slice/job:1/task/memory.max", "max"),
            ("user.slice/other/memory.max", "10"),
        ];
        assert_eq!(limit_among("0::/user.slice/job:1/task", &files), Some(5000));
        assert_eq!(limit_among("0::/user.slice", &files), Some(9000));
        assert_eq!(limit_among("0::/system.slice", &files), None);
    }

    #[test]
    fn version_1_has_a_hierarchy_for_memory() {
        let files = [
            ("memory/memory.limit_in_bytes", "9223372036854771712"),
            ("memory/slurm/memory.limit_in_bytes", "7000"),
            ("memory/other/memory.limit_in_bytes", "10"),
        ];
        assert_eq!(limit_among("5:cpu:/other\n4:memory:/slurm/job\n0::/", &files), Some(7000));
    }

    #[test]
    fn a_container_sees_its_own_group_at_the_root() {
        assert_eq!(limit_among("0::/", &[("memory.max", "3000")]), Some(3000));
        let files = [("memory/memory.limit_in_bytes", "2000")];
        assert_eq!(limit_among("4:memory:/docker/1f", &files), Some(2000));
    }
}
