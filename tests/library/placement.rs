//! Exports of random timelines under many key patterns. Each reads right, or is refused: none is misread.

use crate::keys::{export, tags};
use celplay::*;
use serde_json::Value;

const NAMES: [&str; 5] = ["idle", "run", "attack1", "attack2", "die"];

/// The pattern, and whether it says enough to survive Ignore Empty.
const PATTERNS: [(&str, bool); 18] = [
    ("{title} {frame}.aseprite", true),
    ("{title} {frame}.gif", true),
    ("{title} {frame}.", true),
    ("{frame}", true),
    ("{title}{frame}.ase", true),
    ("{title}_{frame00}.png", true),
    ("{title}-{frame}-{duration}", true),
    ("{tag}:{frame}", true),
    ("{frame}_{tag}", true),
    ("{frame1}-{tag}", false),
    ("{title}_{tag}_{frame}", true),
    ("{tag}/{tagframe}", true),
    ("{title} {tag} {tagframe}.png", true),
    ("{title} #{tag} {frame}.ase", true),
    ("{title}_{frame1}.png", false),
    ("{title} {frame01}.ase", false),
    ("{tag}_{tagframe1}", false),
    ("{title}-{tag}-{frame1}", false),
];

/// Tags side by side, as a name, a first frame and a last.
fn timeline(random: &mut fastrand::Rng) -> Vec<(&'static str, u32, u32)> {
    let mut next = 0;
    let tag = |&name: &&'static str| {
        let from = next;
        next += random.u32(2..8);
        (name, from, next - 1)
    };
    NAMES.iter().map(tag).collect()
}

fn key(pattern: &str, title: &str, (tag, from, _): (&str, u32, u32), frame: u32) -> String {
    let fields = [
        ("{title}", title.to_owned()),
        ("{tag}", tag.to_owned()),
        ("{frame}", frame.to_string()),
        ("{frame00}", format!("{frame:02}")),
        ("{frame1}", (frame + 1).to_string()),
        ("{frame01}", format!("{:02}", frame + 1)),
        ("{tagframe}", (frame - from).to_string()),
        ("{tagframe1}", (frame - from + 1).to_string()),
        ("{duration}", (frame * 70 % 300 + 20).to_string()),
    ];
    fields.iter().fold(pattern.to_owned(), |key, (field, value)| key.replace(field, value))
}

/// The entries that each clip shows.
fn read(keys: &[String], meta: Value, is_sorted: bool) -> Result<Vec<Vec<i32>>> {
    let mut document = export(&Vec::from_iter(keys.iter().map(String::as_str)), meta);
    if is_sorted {
        document["frames"] = keys.iter().cloned().zip(document["frames"].as_array().unwrap().clone()).collect();
    }
    let sprite = from_str(&document.to_string())?;
    let entries = |clip: Clip<'_>| clip.frames().map(|frame| Pose::new(sprite.sheet(), frame).source().x).collect();
    Ok(sprite.sheet().clips().map(entries).collect())
}

#[test]
fn one_sprite_with_or_without_its_empty_frames() {
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..200 {
        let (timeline, has_gaps) = (timeline(&mut random), round % 4 > 0);
        // Each tag keeps its first frame, and loses others only at random.
        let kept = |tag: &(_, u32, u32)| {
            Vec::from_iter((tag.1..=tag.2).filter(|&n| n == tag.1 || !has_gaps || random.u8(..4) > 0))
        };
        let frames: Vec<Vec<u32>> = timeline.iter().map(kept).collect();
        let mut entries = 0..;
        let expected: Vec<Vec<i32>> = frames.iter().map(|own| entries.by_ref().take(own.len()).collect()).collect();
        for ((pattern, says_enough), is_sorted) in PATTERNS.into_iter().flat_map(|each| [(each, false), (each, true)]) {
            let keys = timeline
                .iter()
                .zip(&frames)
                .flat_map(|(&tag, own)| own.iter().map(move |&n| key(pattern, "hero", tag, n)));
            let keys: Vec<String> = keys.collect();
            match read(&keys, tags(&timeline), is_sorted) {
                Ok(clips) => assert_eq!(clips, expected, "{keys:?} {timeline:?} {is_sorted}"),
                Err(error) => assert!(has_gaps && !says_enough, "{keys:?} {timeline:?} {is_sorted}: {error}"),
            }
        }
    }
}

#[test]
fn several_sprites_whose_tags_bear_their_titles_or_do_not() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..50 {
        let sprites = ["hero", "bat", "bat_king"].map(|title| (title, timeline(&mut random)));
        let all = || sprites.iter().flat_map(|(title, timeline)| timeline.iter().map(move |&tag| (*title, tag)));
        let mut entries = 0..;
        let expected = all().map(|(_, (_, from, to))| entries.by_ref().take((to - from + 1) as usize).collect());
        let expected: Vec<Vec<i32>> = expected.collect();
        for pattern in ["{title} {frame}.aseprite", "{title} {frame}.png", "{title}-{frame}", "{title}/{frame01}.png"] {
            let keys = all().flat_map(|(title, tag)| (tag.1..=tag.2).map(move |frame| key(pattern, title, tag, frame)));
            let keys: Vec<String> = keys.collect();
            for (naming, is_sorted) in [("{title}/{tag}", false), ("{tag}_{title}", true), ("{tag}", false)] {
                let names: Vec<String> = all().map(|(title, tag)| key(naming, title, tag, tag.1)).collect();
                let named = names.iter().zip(all()).map(|(name, (_, (_, from, to)))| (name.as_str(), from, to));
                let clips = read(&keys, tags(&named.collect::<Vec<_>>()), is_sorted).map_err(|error| error.kind());
                let expected = if naming == "{tag}" { Err(ErrorKind::Ambiguous) } else { Ok(expected.clone()) };
                assert_eq!(clips, expected, "{keys:?} {names:?}");
            }
        }
    }
}
