use std::hint::black_box;
use std::time::{Duration, Instant};

/// One result. Times are nanoseconds.
pub struct Row {
    pub case: String,
    pub ours: f64,
    pub peer: Option<(&'static str, f64)>,
    pub note: String,
}

impl Row {
    pub fn new(case: impl Into<String>, ours: f64, note: impl Into<String>) -> Self {
        Self { case: case.into(), ours, peer: None, note: note.into() }
    }

    pub fn against(self, name: &'static str, time: f64) -> Self {
        Self { peer: Some((name, time)), ..self }
    }

    pub fn ratio(&self) -> Option<f64> {
        Some(self.peer?.1 / self.ours)
    }

    pub fn to_json(&self) -> String {
        let (peer_name, peer) = self.peer.unzip();
        let Self { case, ours, note, .. } = self;
        serde_json::json!({"case": case, "ours": ours, "peer": peer, "peer_name": peer_name, "ratio": self.ratio(), "unit": "ns", "note": note})
            .to_string()
    }
}

impl std::fmt::Display for Row {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:<26} {:>10}", self.case, readable(self.ours))?;
        if let Some(((name, time), ratio)) = self.peer.zip(self.ratio()) {
            write!(f, "  {:>10}  {ratio:>6.2}x  {name}", readable(time))?;
        }
        write!(f, "  ({})", self.note)
    }
}

pub fn readable(ns: f64) -> String {
    let (unit, name) =
        [(1e9, "s"), (1e6, "ms"), (1e3, "µs")].into_iter().find(|&(unit, _)| ns >= unit).unwrap_or((1.0, "ns"));
    format!("{:.2} {name}", ns / unit)
}

/// Runs the contestants in turn, round after round, and gives the median time of one call of each.
pub fn race<const N: usize>(rounds: usize, mut contestants: [&mut dyn FnMut(); N]) -> [f64; N] {
    /// Quick calls are repeated until a batch takes about this long.
    const BATCH: Duration = Duration::from_millis(1);
    let time = |calls: u32, contestant: &mut dyn FnMut()| {
        let start = Instant::now();
        (0..calls).for_each(|_| contestant());
        nanos_since(start) / f64::from(calls)
    };
    let calls = contestants.each_mut().map(|contestant| (BATCH.as_nanos() as f64 / time(2, contestant)).ceil() as u32);
    medians(rounds, || std::array::from_fn(|index| time(calls[index], contestants[index])))
}

/// The median of each of the times that a round gives.
pub fn medians<const N: usize>(rounds: usize, round: impl FnMut() -> [f64; N]) -> [f64; N] {
    let rounds: Vec<[f64; N]> = std::iter::repeat_with(round).take(rounds).collect();
    std::array::from_fn(|index| median(rounds.iter().map(|times| times[index]).collect()))
}

/// The time of one call of something that has no peer.
pub fn alone<T>(mut work: impl FnMut() -> T) -> f64 {
    race(5, [&mut || drop(black_box(work()))])[0]
}

pub fn nanos_since(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1e9
}

pub fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

pub fn geometric_mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value.ln(), count + 1.0));
    f64::exp(sum / count)
}
