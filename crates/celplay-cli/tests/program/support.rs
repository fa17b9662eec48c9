use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::time::{Duration, Instant};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_celplay");

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

/// A scratch folder that holds the knight, and in which commands run.
pub struct Project(tempfile::TempDir);

pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Self { status: output.status.code().unwrap_or(-1), out: text(&output.stdout), err: text(&output.stderr) }
    }
}

impl Run {
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.status, 0, "{}{}", self.out, self.err);
        self.out
    }

    #[track_caller]
    pub fn fails(self, status: i32, parts: &[&str]) {
        let said = self.out + &self.err;
        assert_eq!(self.status, status, "{said}");
        assert!(parts.iter().all(|part| said.contains(part)), "{parts:?} are not all in: {said}");
    }
}

impl Project {
    pub fn new() -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        project.copy_knight("", &["aseprite", "json", "png"]);
        project
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }

    pub fn replace(&self, name: &str, old: &str, new: &str) {
        assert!(self.text(name).contains(old));
        self.write(name, self.text(name).replace(old, new));
    }

    pub fn copy_knight(&self, folder: &str, kinds: &[&str]) {
        for kind in kinds {
            self.write(
                &format!("{folder}knight.{kind}"),
                std::fs::read(repository(&format!("assets/knight.{kind}"))).unwrap(),
            );
        }
    }

    pub fn copy_folder(&self, from: &Path, to: &str) {
        for entry in std::fs::read_dir(from).unwrap().map(Result::unwrap) {
            let name = format!("{to}{}", entry.file_name().display());
            match std::fs::read(entry.path()) {
                Ok(bytes) => self.write(&name, bytes),
                Err(_) => self.copy_folder(&entry.path(), &format!("{name}/")),
            }
        }
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path());
        command
    }

    /// Runs celplay with these words as its arguments.
    pub fn run(&self, words: &str) -> Run {
        self.command(PROGRAM).args(words.split_whitespace()).output().unwrap().into()
    }

    pub fn json(&self, words: &str) -> serde_json::Value {
        serde_json::from_str(&self.run(words).ok()).unwrap()
    }

    /// An export of the knight's first frame, with this text as its tag's name, its user text and its marker.
    pub fn write_odd_sprite(&self, name: &str, text: &str) {
        let mut entry = serde_json::json!({"frame": {"x": 0, "y": 0, "w": 8, "h": 8}, "duration": 100});
        entry["data"] = text.into();
        let slice = serde_json::json!({"name": text, "keys": [{"frame": 0, "bounds": entry["frame"]}]});
        let meta = serde_json::json!({"image": "knight.png", "frameTags": [{"name": text, "from": 0, "to": 0, "data": text, "properties": {text: 1, "end": 2, "": 3}}], "slices": [slice]});
        self.write(name, serde_json::json!({"frames": [entry], "meta": meta}).to_string());
    }
}

/// The time only bounds a failure.
#[track_caller]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(30), "never: {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// A process that is killed when the test ends, however it ends.
pub struct Stopped(pub std::process::Child);

impl Drop for Stopped {
    fn drop(&mut self) {
        _ = (self.0.kill(), self.0.wait());
    }
}
