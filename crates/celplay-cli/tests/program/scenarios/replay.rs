//! Rust's own replayer: what each call and each answer means.

use super::number;
use crate::support::repository;
use celplay::{Animator, Options, OwnedPlay, Pose, Rect, Sheet, Snapshot, UserData};
use serde_json::{Value, json};

pub struct Replay<'a> {
    header: &'a Value,
    animator: Animator,
    place: [f32; 4],
    snapshot: Option<Snapshot>,
}

pub fn load(path: &Value, header: &Value) -> Sheet {
    let options = Options::from_json(&header["options"].to_string()).unwrap();
    options.load(repository(text(path))).unwrap().sheet().clone()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().unwrap().iter()
}

/// The values before and after, with these numbers between them.
fn row(before: &[Value], numbers: &[f32], after: &[Value]) -> Value {
    let numbers = numbers.iter().map(|&each| number(each));
    before.iter().cloned().chain(numbers).chain(after.iter().cloned()).collect()
}

fn sides(Rect { x, y, w, h }: Rect) -> [f32; 4] {
    [x, y, w, h]
}

fn data_text(data: &UserData) -> Value {
    json!(data.text.as_deref().unwrap_or_default())
}

impl<'a> Replay<'a> {
    pub fn new(header: &'a Value) -> Self {
        let animator = Animator::new(&load(&header["sprite"], header));
        Self { header, animator, place: [0.0, 0.0, 1.0, 1.0], snapshot: None }
    }

    pub fn call(&mut self, call: &Value) {
        let (name, flag) = (|| text(&call[1]), |index: usize| call[index].as_bool().unwrap());
        let float = |index: usize| call[index].as_f64().unwrap();
        let options = || serde_json::from_value::<OwnedPlay>(call[2].clone()).unwrap();
        let animator = &mut self.animator;
        match text(&call[0]) {
            "play" => animator.play(options().as_play().of(name())).unwrap(),
            "set" => animator.set(options().as_play().of(name())).unwrap(),
            "restart" => animator.restart(options().as_play().of(name())).unwrap(),
            "queue" => animator.queue(options().as_play().of(name())).unwrap(),
            "advance" => _ = animator.tick(float(1)),
            "seek_time" => animator.seek_time(float(1)),
            "seek_step" => animator.seek_step(float(1) as u64),
            "freeze" => animator.freeze(float(1)),
            "release" => animator.release(),
            "stop" => animator.stop(),
            "pause" => animator.set_paused(flag(1)),
            "speed" => animator.set_speed(float(1) as f32),
            "flip" => {
                animator.set_flip_x(flag(1));
                animator.set_flip_y(flag(2));
            }
            "show_part" => animator.show_part(name(), flag(2)).unwrap(),
            "place" => self.place = [1, 2, 3, 4].map(|index| float(index) as f32),
            "reload" => _ = animator.reload(&load(&call[1], self.header)),
            "machine" => {
                let machine = celplay::load_machine(repository(name()), animator.sheets()).unwrap();
                animator.set_machine(&machine).unwrap();
            }
            "set_bool" => animator.set_bool(name(), flag(2)).unwrap(),
            "set_number" => animator.set_number(name(), float(2) as f32).unwrap(),
            "trigger" => animator.trigger(name()).unwrap(),
            "snapshot" => self.snapshot = Some(animator.snapshot()),
            "restore" => animator.restore(self.snapshot.as_ref().unwrap()).unwrap(),
            unknown => panic!("no call is named {unknown}"),
        }
    }

    pub fn answer(&self, key: &str) -> Value {
        let (animator, pose) = (&self.animator, self.placed(self.animator.pose()));
        match key {
            "clip" => json!(animator.clip().name()),
            "finished" => json!(animator.is_finished()),
            "frame" if pose.is_visible() => json!(pose.frame()),
            "frame" => json!(-1),
            "time" => number(animator.time().as_secs()),
            "state" => json!(animator.state().unwrap()),
            "events" => animator.events().map(|event| event.to_string()).collect(),
            "boxes" => pose
                .boxes()
                .map(|found| row(&[json!(found.name)], &sides(found.rect), &[data_text(found.data)]))
                .collect(),
            "window" => (animator.hit_boxes().map(|found| found.placed(|pose| self.placed(pose))))
                .map(|found| {
                    row(&[json!(found.name)], &sides(found.rect), &[data_text(found.data), json!(found.swing)])
                })
                .collect(),
            "motion" => row(&[], &[animator.motion().x, animator.motion().y], &[]),
            "tags" => list(&self.header["tags"]).filter(|name| animator.in_tag(text(name))).cloned().collect(),
            "mounts" => list(&self.header["mounts"])
                .filter_map(|names| Some((names[0].clone(), pose.mount(text(&names[0]), text(&names[1]))?)))
                .map(|(name, at)| row(&[name], &[at.position.x, at.position.y, at.angle], &[json!(at.flip_x)]))
                .collect(),
            "points" => list(&self.header["points"])
                .filter_map(|name| pose.point(text(name)).map(|at| json!([name, number(at.x), number(at.y)])))
                .collect(),
            "quads" => pose
                .quads()
                .map(|quad| row(&[], &sides(quad.target), &[quad.flip_x.into(), quad.flip_y.into()]))
                .collect(),
            unknown => panic!("no answer is named {unknown}"),
        }
    }

    fn placed<'p>(&self, pose: Pose<'p>) -> Pose<'p> {
        let [x, y, scale_x, scale_y] = self.place;
        pose.scaled([scale_x, scale_y]).at([x, y])
    }
}
