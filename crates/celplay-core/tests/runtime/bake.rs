use crate::support::*;
use celplay_core::Direction::*;
use celplay_core::*;

fn order(source: Source) -> Vec<u32> {
    let sheet = source.bake().unwrap();
    sheet.clips().next().unwrap().frames().map(|frame| sheet.frames()[frame].number).collect()
}

fn codes(sheet: &Sheet) -> Vec<&str> {
    sheet.warnings().iter().map(|warning| warning.code).collect()
}

#[test]
fn ping_pong_shows_each_end_once() {
    let ping_pong = |direction, repeat| order(tagged(3, [tag("a", 0..=2).direction(direction).repeat(repeat)]));
    assert_eq!(ping_pong(PingPong, 0), [0, 1, 2, 1]);
    assert_eq!(ping_pong(PingPongReverse, 0), [2, 1, 0, 1]);
    assert_eq!(ping_pong(PingPong, 2), [0, 1, 2, 1, 0]);
    assert_eq!(ping_pong(PingPong, 3), [0, 1, 2, 1, 0, 1, 2]);
}

#[test]
fn an_inner_tag_plays_as_part_of_the_outer_unless_that_is_turned_off() {
    let source = tagged(5, [tag("outer", 0..=4), tag("inner", 1..=2).repeat(2)]);
    assert_eq!(order(source.clone()), [0, 1, 2, 1, 2, 3, 4]);
    let flat = source.bake_with(&Rules { inner_tags: false, ..Rules::default() }).unwrap();
    assert_eq!(flat.clip("outer").unwrap().frames().collect::<Vec<_>>(), [0, 1, 2, 3, 4]);
}

#[test]
fn an_inner_tag_on_the_edge_follows_the_same_rule() {
    let outer = tag("outer", 0..=3).direction(PingPong).repeat(2);
    assert_eq!(order(tagged(4, [outer, tag("inner", 2..=3).repeat(2)])), [0, 1, 2, 3, 2, 3, 2, 3, 2, 1, 0]);
}

#[test]
fn of_two_inner_tags_that_overlap_the_first_counts_with_a_warning() {
    let source = tagged(6, [tag("outer", 0..=5), tag("a", 1..=3).direction(Reverse), tag("b", 3..=4).repeat(2)]);
    assert_eq!(order(source.clone()), [0, 3, 2, 1, 4, 5]);
    assert_eq!(codes(&source.bake().unwrap()), ["inner-tags-overlap"]);
}

#[test]
fn missing_frames_drop_out_after_the_order_is_settled() {
    let without = |missing: usize, repeat| {
        let mut source = tagged(4, [tag("a", 0..=2).direction(PingPong).repeat(repeat)]);
        source.frames.remove(missing);
        order(source)
    };
    assert_eq!(without(2, 0), [0, 1, 1]);
    assert_eq!(without(0, 2), [1, 2, 1]);
    assert_eq!(without(0, 3), [1, 2, 1, 1, 2]);
}

#[test]
fn a_new_name_never_takes_one_that_a_later_tag_has() {
    let sheet = tagged(1, ["a", "a", "a#2", "", ""].map(|name| tag(name, 0..=0))).bake().unwrap();
    assert_eq!(sheet.clips().map(Clip::name).collect::<Vec<_>>(), ["a", "a#3", "a#2", "unnamed", "unnamed#2"]);
    assert_eq!(codes(&sheet), ["duplicate-tag", "unnamed-tag", "unnamed-tag"]);
}

#[test]
fn every_bad_tag_is_reported_at_once() {
    let error = tagged(2, [tag("late", 5..=6), Tag { from: 1, ..tag("backwards", 0..=0) }]).bake().unwrap_err();
    assert_eq!(error.problems().len(), 2);
    assert!(error.to_string().contains("\"late\" needs frames 5-6"), "{error}");
}

#[test]
fn a_wrong_name_lists_the_right_ones_and_the_nearest() {
    assert_eq!(
        hero().clip("atack").unwrap_err().to_string(),
        "no clip is named \"atack\"\nhelp: did you mean \"attack\"? the choices are \"idle\", \"walk\", \"run\", \"attack\""
    );
}

#[test]
fn a_clips_own_repeat_is_counted_and_not_unrolled() {
    let sheet = tagged(1000, [tag("a", 0..=999).repeat(u16::MAX)]).bake().unwrap();
    assert_eq!(sheet.clip("a").unwrap().step_count(), 65_535_000);
}

#[test]
fn inner_repeats_past_the_step_limit_are_refused() {
    let nested = (0..8).map(|level| tag(&level.to_string(), level..=19 - level).repeat(u16::MAX));
    let error = tagged(20, nested).bake().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
    assert!(error.to_string().contains("steps, and the limit is 1000000"), "{error}");
}

#[test]
fn inner_tags_may_nest_to_the_depth_limit_and_no_further() {
    let nested =
        |levels: u32| tagged(600, (0..=levels).map(|level| tag(&level.to_string(), level..=599 - level))).bake();
    assert!(nested(256).is_ok());
    assert!(nested(257).unwrap_err().to_string().contains("levels of groups or inner tags, and the limit is 256"));
}

#[test]
fn the_named_pivot_wins_and_otherwise_only_a_lone_one_counts() {
    let mut source = timeline(&[100; 3]);
    source.slices = vec![
        slice("hand", [key(0, [1, 1, 2, 2], Some([1, 0]))]),
        slice("foot", [key(1, [4, 4, 2, 2], Some([0, 1]))]),
        slice("hitbox", [key(2, [0, 0, 8, 8], Some([7, 7]))]),
    ];
    let sheet = source.bake().unwrap();
    assert_eq!(
        [0, 1, 2].map(|frame| sheet.pivot(frame)),
        [Some(PixelPoint::new(2, 1)), None, Some(PixelPoint::new(7, 7))]
    );
    assert_eq!(codes(&sheet), ["several-pivots"]);
}

#[test]
fn a_grid_allows_for_its_offset_and_border() {
    let grid = Grid::new(Size::new(16, 8), Size::new(40, 30)).offset(2, 3).border(1);
    let corners: Vec<_> = grid.cells(0..=1, 0..=1).unwrap().iter().map(|cell| (cell.x, cell.y)).collect();
    assert_eq!(corners, [(3, 4), (20, 4), (3, 13), (20, 13)]);
    assert!(grid.cell(2, 0).unwrap_err().to_string().contains("column 2, row 0"));
}

#[test]
fn a_clip_made_in_code_needs_one_duration_or_one_for_each_cell() {
    let cells = [PixelRect::new(0, 0, 8, 8); 3];
    let clip = |durations: &[u32]| Source::default().with_clip(Tag::new("a"), cells, durations).and_then(Source::bake);
    assert_eq!(clip(&[10, 20, 30]).unwrap().clip("a").unwrap().duration_ms(), 60);
    assert!(clip(&[10, 20]).unwrap_err().to_string().contains("3 cells and 2 durations"));
    assert!(clip(&[0]).unwrap_err().to_string().contains("0 ms"));
}
