use crate::support::*;
use celplay_core::*;

/// The blade frame, with its picture trimmed to 4x5 at 2,3. Its pivot is 3,8.
fn trimmed() -> Sheet {
    let mut source = hero_source();
    source.frames[9].pieces[0] =
        Piece { page: 1, source: PixelRect::new(40, 50, 4, 5), offset: PixelPoint::new(2, 3), part: None };
    source.slices.push(Slice { is_point: true, ..slice("tip", [key(9, [6, 0, 1, 1], None)]) });
    source.bake().unwrap()
}

#[test]
fn picture_boxes_and_points_mirror_together_about_the_pivot() {
    let sheet = trimmed();
    let pose = Pose::new(&sheet, 9);
    assert_eq!((pose.page(), pose.source()), (1, PixelRect::new(40, 50, 4, 5)));
    assert_eq!(pose.pivot_share(), Some(Vec2::new(0.375, 1.0)));
    let shapes = |pose: Pose<'_>| (pose.offset(), pose.hitbox("blade").unwrap(), pose.point("tip").unwrap());
    assert_eq!(shapes(pose), (Vec2::new(-1.0, -5.0), Rect::new(2.0, -6.0, 6.0, 2.0), Vec2::new(3.5, -7.5)));
    assert_eq!(
        shapes(pose.flip_x(true)),
        (Vec2::new(-3.0, -5.0), Rect::new(-8.0, -6.0, 6.0, 2.0), Vec2::new(-3.5, -7.5))
    );
    assert_eq!(shapes(pose.flip_y(true)), (Vec2::new(-1.0, 0.0), Rect::new(2.0, 4.0, 6.0, 2.0), Vec2::new(3.5, 7.5)));
}

#[test]
fn the_origin_is_the_callers_else_the_pivot_else_the_anchor() {
    let (with_pivot, without) = (hero(), timeline(&[100]).bake().unwrap());
    assert_eq!(Pose::new(&with_pivot, 0).with_origin((1.0, 1.0)).origin(), Vec2::new(1.0, 1.0));
    assert_eq!(Pose::new(&with_pivot, 0).with_anchor((0.5, 0.5)).origin(), Vec2::new(3.0, 8.0));
    assert_eq!(Pose::new(&without, 0).with_anchor((0.5, 1.0)).origin(), Vec2::new(4.0, 8.0));
    assert_eq!(Pose::new(&without, 0).origin(), Vec2::default());
}

#[test]
fn a_slices_pivot_is_a_point_too() {
    let sheet = hero();
    assert_eq!(Pose::new(&sheet, 0).at((10.0, 20.0)).point("hitbox"), Some(Vec2::new(10.0, 20.0)));
    assert_eq!(Pose::new(&sheet, 0).primary_box(), Some(Rect::new(-1.0, -7.0, 3.0, 7.0)));
}

#[test]
fn a_hit_depends_on_place_flip_and_scale() {
    let sheet = hero();
    let (blow, target) = (Pose::new(&sheet, 9), |x| Pose::new(&sheet, 0).at((x, 0.0)));
    assert!(blow.hits("blade", &target(8.0), "hitbox"));
    assert!(!blow.hits("blade", &target(9.0), "hitbox"), "boxes that only touch do not hit");
    assert!(blow.scaled((2.0, 1.0)).hits("blade", &target(9.0), "hitbox"));
    assert!(!blow.flip_x(true).hits("blade", &target(8.0), "hitbox"));
    assert!(blow.flip_x(true).hits("blade", &target(-8.0), "hitbox"));
}

#[test]
fn hiding_a_part_hides_those_within_it_for_one_instance_only() {
    let mut source = timeline(&[100]);
    source.parts = vec![
        Part { name: "armour".into(), path: "armour".into(), visible: true, parent: None },
        Part { name: "plume".into(), path: "armour/plume".into(), visible: false, parent: Some(0) },
    ];
    let base = source.frames[0].pieces[0];
    source.frames[0].pieces.extend([0, 1].map(|part| Piece { part: Some(part), ..base }));
    let sheet = source.bake().unwrap();
    let (mut one, other) = (Animator::new(&sheet), Animator::new(&sheet));
    one.show_part("plume", true).unwrap();
    assert_eq!([&one, &other].map(|animator| animator.pose().quads().count()), [3, 2]);
    one.show_part("armour", false).unwrap();
    assert_eq!(one.pose().quads().count(), 1);
    assert!(one.show_part("armor", true).unwrap_err().to_string().contains("did you mean \"armour\""));
}

#[test]
fn among_many_slices_each_frame_has_exactly_its_own_in_order() {
    let comes_and_goes = |index: u32| {
        let keys = [index * 7 % 40, index * 7 % 40 + index % 4, 45].into_iter().zip([2, 0, index as i32 % 5 / 4]);
        slice(&index.to_string(), keys.map(|(frame, side)| key(frame, [0, 0, side, side], None)))
    };
    for count in [3, 17, 32, 100] {
        let sheet = Source { slices: (0..count).map(comes_and_goes).collect(), ..timeline(&[100; 50]) }.bake().unwrap();
        for frame in 0..50 {
            let present = (0..count as usize).filter(|&index| sheet.slices()[index].key_at(frame as u32).is_some());
            assert!(Pose::new(&sheet, frame).boxes().map(|found| found.index).eq(present));
        }
    }
}
