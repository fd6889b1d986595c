//! Making inputs for the binary, and measuring runs of it.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use fourscan::internals::{Rng, random_game};
use fourscan::{Board, Size};

pub fn games(size: Size, count: usize) -> Vec<(Board, Vec<usize>)> {
    let mut rng = Rng::new(1);
    (0..count).map(|_| random_game(size, &mut rng)).collect()
}

/// A new, empty folder under the build's own scratch space.
pub fn scratch(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).expect("the scratch folder can be made");
    folder
}

/// Writes `count` records, drawn at random from `pool`.
pub fn write_records(path: &Path, pool: &[impl AsRef<[u8]>], count: usize) {
    let (mut file, mut rng) =
        (BufWriter::new(File::create(path).expect("the input can be made")), Rng::new(2));
    (0..count)
        .try_for_each(|_| file.write_all(pool[rng.below(pool.len())].as_ref()))
        .and_then(|()| file.flush())
        .expect("the input can be written");
}

pub fn audit(path: &Path, flags: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fourscan"));
    command.args(["audit", "-j2"]).arg(path).args(flags);
    command
}

/// Fails unless auditing `path` finds exactly this many sound boards, so that no figure times an error.
pub fn check_boards(path: &Path, boards: usize) {
    let run = audit(path, &[]).stdout(Stdio::null()).output().expect("the binary runs");
    let summary = String::from_utf8_lossy(&run.stderr);
    assert!(run.status.success() && summary.starts_with(&format!("{boards} board")), "{summary}");
}

/// The median wall time in seconds, or `None` if the program is not installed.
pub fn seconds(command: &mut Command, runs: usize) -> Option<f64> {
    command.stdout(Stdio::null()).stderr(Stdio::null());
    let time = |_| {
        let start = Instant::now();
        command.status().ok().map(|_| start.elapsed().as_secs_f64())
    };
    let mut times = (0..runs).map(time).collect::<Option<Vec<_>>>()?;
    times.sort_by(f64::total_cmp);
    Some(times[runs / 2])
}
