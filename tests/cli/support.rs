//! Running the binary in a folder of its own.

use std::collections::HashMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use flate2::write::GzEncoder;
use proptest::test_runner::{Config, RngSeed};
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_fourscan");

pub const RED_WINS: &str = ".......\n.......\n.......\n.......\nGGG....\nRRRR...\n";
pub const GREEN_WINS: &str = ".......\n.......\nG......\nG......\nGR.....\nGRR....\n";
pub const UNFINISHED: &str = ".......\n.......\n.......\n.......\n...G...\n...R...\n";

pub type Row = HashMap<String, String>;

pub fn project() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::default()
    }
}

pub fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes.as_ref()).unwrap();
    encoder.finish().unwrap()
}

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self::new();
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(&name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn link(&self, name: &str, target: &str) {
        std::os::unix::fs::symlink(target, self.path(name)).unwrap();
    }

    pub fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// The binary with `args`, which are split at spaces.
    pub fn command(&self, args: &str) -> Command {
        let mut command = piped(BINARY, self.0.path());
        command.args(args.split_whitespace());
        command
    }

    pub fn run(&self, args: &str) -> Run {
        self.feed(args, "")
    }

    pub fn feed(&self, args: &str, input: impl AsRef<[u8]>) -> Run {
        let mut child = self.command(args).spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
        std::thread::scope(|scope| {
            // The binary may stop reading early.
            scope.spawn(move || stdin.write_all(input).ok());
            child.wait_with_output().unwrap().into()
        })
    }

    pub fn shell(&self, script: &str) -> Run {
        shell_in(self.0.path(), script)
    }
}

/// Runs a bash script that has the binary on its path.
pub fn shell_in(folder: &Path, script: &str) -> Run {
    let path = format!(
        "{}:{}",
        Path::new(BINARY).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    piped("bash", folder).env("PATH", path).args(["-c", script]).output().unwrap().into()
}

fn piped(program: &str, folder: &Path) -> Command {
    let mut command = Command::new(program);
    command.current_dir(folder).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command.env_remove("NO_COLOR").env_remove("CLICOLOR").env_remove("CLICOLOR_FORCE");
    command
}

/// Audits one file.
pub fn audit(bytes: impl AsRef<[u8]>, flags: &str) -> Run {
    let folder = Folder::new();
    folder.write("in", bytes);
    folder.run(&format!("audit in {flags}"))
}

#[derive(Debug)]
pub struct Run {
    /// `None` if a signal ended it.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

impl Run {
    pub fn rows(&self) -> Vec<Row> {
        csv::Reader::from_reader(self.stdout.as_bytes())
            .deserialize()
            .collect::<Result<_, _>>()
            .unwrap()
    }

    /// The named columns of each row, joined by spaces.
    pub fn pick(&self, columns: &str) -> Vec<String> {
        self.rows().iter().map(|row| pick(row, columns)).collect()
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{:.2000}\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "{text:?} is not in {:?}", self.stderr);
        self
    }

    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(self.stdout.contains(text), "{text:?} is not in:\n{:.4000}", self.stdout);
        self
    }

    /// Asserts that the report is one error row, whose message holds `text`.
    #[track_caller]
    pub fn refuses(self, text: &str) {
        assert_eq!(self.pick("status"), ["error"], "{:.2000}", self.stdout);
        assert!(self.rows()[0]["message"].contains(text), "{text:?} is not in {}", self.stdout);
        self.exits(1);
    }
}

pub fn pick(row: &Row, columns: &str) -> String {
    let values: Vec<_> = columns.split(' ').map(|column| row[column].as_str()).collect();
    values.join(" ").trim_end().to_owned()
}
