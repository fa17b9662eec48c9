use crate::support::*;
use celplay::{Image, Limits, Size};
use serde_json::{Value, json};
use std::io::Cursor;

fn image(project: &Project, name: &str) -> Image {
    Image::from_png(&project.read(name), &Limits::default()).unwrap()
}

/// How many times it plays, and each frame's milliseconds and pixels.
fn apng(bytes: Vec<u8>) -> (u32, Vec<(u32, Vec<u8>)>) {
    let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().unwrap();
    let control = reader.info().animation_control.unwrap();
    let frame = |_| {
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut pixels).unwrap();
        let timing = reader.info().frame_control.unwrap();
        (1000 * u32::from(timing.delay_num) / u32::from(timing.delay_den), pixels)
    };
    (control.num_plays, (0..control.num_frames).map(frame).collect())
}

fn gif_delays(bytes: &[u8]) -> Vec<u16> {
    gif::Decoder::new(bytes).unwrap().into_iter().map(|frame| frame.unwrap().delay).collect()
}

#[test]
fn an_animated_png_has_the_whole_run_with_exact_times_and_pixels() {
    let project = Project::new();
    project.run("render knight.json --frames frames").ok();
    project.run("render knight.aseprite --clip jump -o jump.png").ok();
    let expected = [(90, 15), (90, 16), (140, 17), (90, 16), (90, 15)]
        .map(|(ms, frame)| (ms, image(&project, &format!("frames/{frame}.png")).rgba().to_vec()));
    assert!(apng(project.read("jump.png")) == (1, expected.to_vec()));
    project.run("render knight.aseprite -o idle.png").ok();
    assert_eq!(apng(project.read("idle.png")).0, 0, "an endless clip loops");
}

#[test]
fn a_gif_does_not_drift_and_has_no_delay_that_browsers_stretch() {
    let project = Project::new();
    let delays_at = |ms: &str| {
        project.write(
            "retimed.json",
            project.text("knight.json").replace("\"duration\": 80", &format!("\"duration\": {ms}")),
        );
        project.run("render retimed.json --clip run -o run.GIF").ok();
        gif_delays(&project.read("run.GIF"))
    };
    assert_eq!(delays_at("33"), [3, 4, 3, 3, 4, 3]);
    assert_eq!(delays_at("12"), [2, 2, 3]);
}

#[test]
fn scale_flip_background_boxes_and_the_contact_sheet_show() {
    let project = Project::new();
    project.run("render knight.json --frames plain").ok();
    project.run("render knight.json --clip attack --contact-sheet --scale 2 --flip --background #102030 --boxes -o sheet.png").ok();
    let (plain, sheet) = (image(&project, "plain/12.png"), image(&project, "sheet.png"));
    let of_step_2 = |x: i32, y: i32| sheet.pixel(2 * 128 + 127 - 2 * x, 2 * y);
    assert_eq!(sheet.size(), Size::new(5 * 128, 96));
    assert_eq!((of_step_2(0, 0), of_step_2(45, 20)), ([16, 32, 48, 255], plain.pixel(45, 20)));
    assert_eq!(of_step_2(35, 30), of_step_2(50, 16), "two edges of the blade have one colour");
    assert_ne!(of_step_2(50, 16), of_step_2(0, 0));
}

#[test]
fn render_refuses_an_input_and_a_preview_past_the_limits() {
    let project = Project::new();
    project.run("render knight.json -o knight.png").fails(1, &["one of the inputs"]);
    project.run("render knight.json --scale 9999 -o large.png").fails(1, &["knight.json", "limit"]);
}

#[test]
fn the_gallery_fails_on_a_damaged_image_and_shows_why() {
    let project = Project::new();
    let pointer = b"version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 5216\n".to_vec();
    let whole = project.read("knight.png");
    for damaged in [Vec::new(), whole[..2000].to_vec(), pointer] {
        project.write("knight.png", damaged);
        project.run("gallery knight.json -o page.html").fails(1, &["error: ", "knight.png"]);
        let entry = &contents(&project, "page.html")[0];
        assert_eq!((&entry["notices"][0]["level"], &entry["clips"]), (&json!("error"), &json!([])));
        assert!(entry["notices"][0]["text"].as_str().unwrap().contains("knight.png"));
        std::fs::remove_file(project.path("page.html")).unwrap();
    }
    std::fs::remove_file(project.path("knight.png")).unwrap();
    project.run("gallery knight.json -o page.html").ok();
    assert_eq!(contents(&project, "page.html")[0]["notices"][0]["level"], "warning", "an absent image is no error");
}

#[test]
fn the_old_gallery_stays_when_no_sprite_loads() {
    let project = Project::new();
    project.run("gallery knight.aseprite -o page.html").ok();
    let page = project.read("page.html");
    project.write("knight.aseprite", "not a sprite");
    project.run("gallery knight.aseprite -o page.html").fails(1, &["knight.aseprite"]);
    project.run("gallery knigt.aseprite -o other.html").fails(1, &["knigt.aseprite"]);
    assert!(project.read("page.html") == page && !project.path("other.html").exists());
}

#[test]
fn a_page_replaces_only_its_own_kind_and_never_an_input() {
    let project = Project::new();
    for command in ["gallery knight.json -o", "diff knight.aseprite knight.json --html"] {
        project.write("index.html", "<h1>My game</h1>");
        project.run(&format!("{command} index.html")).fails(1, &["index.html", "--force"]);
        assert_eq!(project.text("index.html"), "<h1>My game</h1>");
        project.run(&format!("{command} index.html --force")).ok();
        project.write("index.html", project.text("index.html") + "\n");
        project.run(&format!("{command} index.html")).ok();
        project.run(&format!("{command} knight.png --force")).fails(1, &["one of the inputs"]);
    }
}

#[test]
fn a_gallery_grows_with_the_sum_of_frames_and_slices() {
    let project = Project::new();
    let bounds = json!({"x": 0, "y": 0, "w": 8, "h": 8});
    let slice = |index| json!({"name": format!("s{index}"), "keys": [{"frame": 0, "bounds": bounds}]});
    let meta = json!({"image": "knight.png", "slices": Vec::from_iter((0..2500).map(slice))});
    let frames = vec![json!({"frame": bounds, "duration": 100}); 2500];
    project.write("many.json", json!({"frames": frames, "meta": meta}).to_string());
    project.run("gallery many.json -o page.html").ok();
    assert!(project.read("page.html").len() < 1 << 20);
}

#[test]
fn two_folders_are_compared_file_by_file() {
    let project = Project::new();
    ["old/", "new/", "old/gone/", "new/fresh/"].iter().for_each(|folder| project.copy_knight(folder, &["json", "png"]));
    project.replace("new/knight.json", "\"idle\"", "\"rest\"");
    let said = project.run("diff old new --html page.html").ok().replace('\\', "/");
    let expected = "diff fresh/knight.json\na new sprite, with 7 clips\ndiff gone/knight.json\nremoved, with its 7 clips\n\
                    diff knight.json\nclip \"rest\": renamed from \"idle\"\n";
    assert_eq!(said, expected);
    let renamed = &contents(&project, "page.html")[1];
    assert_eq!((&renamed["name"], &renamed["clips"][0]["sides"]), (&json!("knight.json"), &json!([0, 0])));
    assert_eq!(project.json("diff old new --json")["changes"][2]["sprite"], "knight.json");
    assert_eq!(project.run("diff old old --exit-code").ok(), "no changes in 2 sprites\n");
    project.run("diff old new --exit-code").fails(1, &["renamed"]);
    project.run("diff old knight.json").fails(2, &["one of each"]);
    project.run("diff older new").fails(1, &["older"]);

    std::fs::create_dir(project.path("empty")).unwrap();
    assert!(project.run("diff empty new").ok().contains("a new sprite"));
    project.run("diff empty empty").fails(1, &["neither folder"]);
    project.write("new/knight.json", "{");
    project.run("diff old new").fails(1, &["error: ", "a new sprite"]);
}

#[test]
fn the_diff_driver_knows_an_absent_side_by_its_mode() {
    let project = Project::new();
    for nothing in ["/dev/null", "nul", "NUL"] {
        let added = project.run(&format!("diff -- a.ase {nothing} . . knight.aseprite 0a1b 100644")).ok();
        let removed = project.run(&format!("diff -- a.ase knight.aseprite 0a1b 100644 {nothing} . .")).ok();
        assert_eq!(added + &removed, "diff a.ase\na new sprite, with 7 clips\ndiff a.ase\nremoved, with its 7 clips\n");
    }
}

/// The sprites that a page lists.
fn contents(project: &Project, page: &str) -> Value {
    let page = project.text(page);
    let json = page.split_once("id=\"contents\">").unwrap().1.split_once("</script>").unwrap().0;
    serde_json::from_str::<Value>(json).unwrap()["entries"].take()
}
