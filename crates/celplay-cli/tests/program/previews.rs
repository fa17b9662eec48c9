use crate::support::*;
use celplay::{Image, Limits, Size};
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
