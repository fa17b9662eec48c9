//! Hot reload, on real files. The waits only bound a failure: no test depends on how quick a reload is.

use crate::art::*;
use crate::support::*;
use celplay::*;
use std::time::{Duration, Instant};

fn art(ms: u16) -> Vec<u8> {
    Art::new(1, 1).frame(ms).bytes()
}

fn last_ms(sprite: &Sprite) -> u32 {
    sprite.sheet().frames()[1].duration_ms
}

/// Every reload until one that is `wanted`, or else all within the time.
fn reloads(watcher: &mut Watcher, within: Duration, wanted: impl Fn(&Result<Sprite>) -> bool) -> Vec<Result<Sprite>> {
    let (start, mut seen) = (Instant::now(), Vec::new());
    while start.elapsed() < within && !seen.last().is_some_and(&wanted) {
        seen.extend(watcher.poll().into_iter().map(|reload| reload.sprite));
        std::thread::sleep(Duration::from_millis(2));
    }
    seen
}

#[track_caller]
fn wait_for(watcher: &mut Watcher, wanted: impl Fn(&Result<Sprite>) -> bool) -> Result<Sprite> {
    reloads(watcher, Duration::from_secs(20), &wanted).pop().filter(wanted).expect("the reload never came")
}

#[track_caller]
fn assert_quiet(watcher: &mut Watcher) {
    assert_eq!(reloads(watcher, Duration::from_secs(1), |_| true).len(), 0);
}

fn watching(path: std::path::PathBuf) -> (Watcher, Sprite) {
    let mut watcher = Watcher::new().unwrap();
    let sprite = watcher.load(path, &Options::new()).unwrap();
    (watcher, sprite)
}

#[test]
fn an_instance_keeps_its_clip_and_time_through_saves_by_rename() {
    let folder = Folder::new();
    let (mut watcher, sprite) = watching(folder.write("a.aseprite", art(100)));
    let mut hero = Animator::new(sprite.sheet());
    hero.play("default").unwrap();
    hero.advance(0.15);
    for ms in [200, 300] {
        std::fs::rename(folder.write("a.tmp", art(ms)), folder.path("a.aseprite")).unwrap();
        hero.reload(wait_for(&mut watcher, Result::is_ok).unwrap().sheet()).unwrap();
        assert_eq!((hero.time(), hero.time_left()), (Ticks::from_ms(150), Ticks::from_ms(u64::from(ms) - 50)));
    }
}

#[test]
fn the_last_of_several_quick_saves_wins_and_an_unchanged_save_is_no_reload() {
    let folder = Folder::new();
    let (mut watcher, _) = watching(folder.write("a.aseprite", art(100)));
    (1..=9).for_each(|ms| _ = folder.write("a.aseprite", art(ms)));
    assert_eq!(last_ms(&wait_for(&mut watcher, Result::is_ok).unwrap()), 9);
    folder.write("a.aseprite", art(9));
    assert_quiet(&mut watcher);
}

#[test]
fn a_broken_file_is_reported_once_and_recovers_when_mended() {
    let folder = Folder::new();
    let (mut watcher, _) = watching(folder.write("a.aseprite", art(100)));
    folder.write("a.aseprite", &art(200)[..140]);
    assert_mentions(wait_for(&mut watcher, |_| true).unwrap_err(), &["a.aseprite", "cut off"]);
    assert_quiet(&mut watcher);
    folder.write("a.aseprite", art(200));
    assert_eq!(last_ms(&wait_for(&mut watcher, |_| true).unwrap()), 200);
}

#[test]
fn a_folder_that_is_replaced_is_still_watched() {
    let folder = Folder::new();
    let (mut watcher, _) = watching(folder.write("art/a.aseprite", art(100)));
    std::fs::remove_dir_all(folder.path("art")).unwrap();
    wait_for(&mut watcher, Result::is_err).unwrap_err();
    for ms in [200, 300] {
        folder.write("art/a.aseprite", art(ms));
        assert_eq!(last_ms(&wait_for(&mut watcher, Result::is_ok).unwrap()), u32::from(ms));
    }
}

#[test]
fn an_exports_image_and_json_may_arrive_in_either_order() {
    for order in [["json", "png"], ["png", "json"]] {
        let folder = Folder::new();
        let save =
            |from: &str, kind: &str| _ = folder.copy(case(&format!("knight/{from}.{kind}")), &format!("a.{kind}"));
        order.iter().for_each(|kind| save("trim", kind));
        let (mut watcher, _) = watching(folder.path("a.json"));
        save("padded", order[0]);
        assert!(
            reloads(&mut watcher, Duration::from_millis(100), |_| false).iter().all(Result::is_err),
            "half an export is no sprite"
        );
        save("padded", order[1]);
        let sprite = wait_for(&mut watcher, Result::is_ok).unwrap();
        assert_same(&sprite, &knight());
        assert_eq!(sprite.pages()[0].size(), load(case("knight/padded.json")).unwrap().pages()[0].size());
    }
}

#[test]
fn a_half_written_image_keeps_the_old_sprite() {
    let folder = Folder::with_export();
    let (mut watcher, _) = watching(folder.path("knight.json"));
    folder.write("knight.png", &std::fs::read("assets/knight.png").unwrap()[..900]);
    assert_mentions(wait_for(&mut watcher, |_| true).unwrap_err(), &["knight.png", "not a whole PNG"]);
}
