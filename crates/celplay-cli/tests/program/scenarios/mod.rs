//! Makes `tests/scenarios`, which every language replays. Its README gives the format.

mod list;
mod random;
mod replay;

use crate::support::repository;
use list::Scenario;
use replay::Replay;
use serde_json::{Map, Value, json};

impl Scenario {
    /// The file: its calls, one to a line, with the answers after each that gives new ones.
    fn text(&self) -> String {
        let (mut replay, mut known, mut lines) = (Replay::new(&self.header), Map::new(), Vec::new());
        for call in &self.calls {
            replay.call(call);
            lines.push(call.to_string());
            if call[0] == "advance" || call[0] == "restore" {
                let answers = self.answers.split(' ').map(|key| (key.to_owned(), replay.answer(key)));
                let changed: Map<_, _> = answers.filter(|(key, value)| known.get(key) != Some(value)).collect();
                known.extend(changed.clone());
                lines.push(json!(["expect", changed]).to_string());
            }
        }
        let fields = ["sprite", "options", "needs", "points", "tags", "mounts"];
        let header: String = fields.map(|key| format!("{key:?}: {}, ", self.header[key])).concat();
        format!("{{{header}\"calls\": [\n{}\n]}}\n", lines.join(",\n"))
    }
}

/// To four decimals, so that no system's last bit shows, and without a fraction where it has none.
fn number(value: impl Into<f64>) -> Value {
    let value = (value.into() * 1e4).round() / 1e4;
    if value.fract() == 0.0 { json!(value as i64) } else { json!(value) }
}

#[test]
fn the_stored_scenarios_hold_the_answers_that_rust_gives() {
    let (folder, scenarios) = (repository("tests/scenarios"), list::all());
    for scenario in &scenarios {
        let (file, text) = (folder.join(scenario.name).with_extension("json"), scenario.text());
        if std::env::var_os("CELPLAY_WRITE_SCENARIOS").is_some() {
            std::fs::write(&file, &text).unwrap();
        }
        let stored = std::fs::read_to_string(&file).unwrap();
        for (line, (stored, now)) in (1..).zip(stored.lines().zip(text.lines())) {
            assert_eq!(stored, now, "{}.json:{line} is out of date: see tests/scenarios/README.md", scenario.name);
        }
    }
    let files = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let stored = files.filter(|file| file.extension().is_some_and(|extension| extension == "json"));
    assert_eq!(stored.count(), scenarios.len(), "tests/scenarios holds a file that nothing makes");
}
