//! Running the binary in a folder of its own.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};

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

/// An emulator is some ten times slower, and gets fewer cases.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases: if emulator().is_some() { cases.div_ceil(8) } else { cases },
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

    #[cfg(unix)]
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
        let mut command = binary_in(self.0.path());
        command.args(args.split_whitespace());
        command
    }

    pub fn start(&self, args: &str) -> Child {
        start(&mut self.command(args))
    }

    pub fn run(&self, args: &str) -> Run {
        self.feed(args, "")
    }

    pub fn feed(&self, args: &str, input: impl AsRef<[u8]>) -> Run {
        let mut child = self.start(args);
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
        std::thread::scope(|scope| {
            // The binary may stop reading early.
            scope.spawn(move || stdin.write_all(input).ok());
            child.wait_with_output().unwrap().into()
        })
    }

    pub fn typed(&self, line: &str) -> Run {
        typed_in(self.0.path(), line)
    }

    /// Runs a bash script that has the binary on its path.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Run {
        let folder = Path::new(BINARY).parent().unwrap().display();
        let path = format!("{folder}:{}", std::env::var("PATH").unwrap());
        let emulated = emulator().map(|emulator| {
            format!("fourscan() {{ {emulator} '{BINARY}' \"$@\"; }}; export -f fourscan; ")
        });
        let script = emulated.unwrap_or_default() + script;
        piped("bash", self.0.path())
            .env("PATH", path)
            .args(["-c", &script])
            .output()
            .unwrap()
            .into()
    }
}

/// Runs the binary with arguments that are quoted as for a shell, and may end in `< FILE` or `> FILE`.
pub fn typed_in(folder: &Path, line: &str) -> Run {
    let (mut command, words) = (binary_in(folder), shlex::split(line).unwrap());
    match &words[..] {
        [args @ .., sign, file] if sign == "<" => {
            command.args(args).stdin(File::open(folder.join(file)).unwrap())
        }
        [args @ .., sign, file] if sign == ">" => {
            command.args(args).stdout(File::create(folder.join(file)).unwrap())
        }
        args => command.args(args),
    };
    start(&mut command).wait_with_output().unwrap().into()
}

/// Once in some thousands of times, Wine fails to start a process at all.
fn start(command: &mut Command) -> Child {
    const INTERNAL_ERROR: i32 = 1359;
    match command.spawn() {
        Err(error) if error.raw_os_error() == Some(INTERNAL_ERROR) => command.spawn().unwrap(),
        started => started.unwrap(),
    }
}

/// What cargo runs programs for another processor with. Wine needs no such help with its own children.
pub fn emulator() -> Option<String> {
    let prefix = format!("CARGO_TARGET_{}_", std::env::consts::ARCH.to_uppercase());
    let runner =
        std::env::vars().find(|(name, _)| name.starts_with(&prefix) && name.ends_with("_RUNNER"));
    runner.map(|(_, runner)| runner).filter(|_| cfg!(unix))
}

fn binary_in(folder: &Path) -> Command {
    let Some(emulator) = emulator() else { return piped(BINARY, folder) };
    let mut command = piped(&emulator, folder);
    command.arg(BINARY);
    command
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
