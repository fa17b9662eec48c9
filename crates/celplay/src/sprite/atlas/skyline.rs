//! Rectangle packing: tallest first, each at the lowest place along the top edge of those before it.

use crate::{PixelPoint, Size};
use std::cmp::Reverse;

/// Up to this many rectangles, several page widths are tried. Past it, the choice makes little difference.
const FEW: usize = 256;

pub(super) struct Layout {
    pub pages: Vec<Size>,
    /// The page and corner of each rectangle.
    pub places: Vec<(u32, PixelPoint)>,
    /// The least page width that could give another layout.
    least_new_width: u32,
}

/// A rectangle with a side over `max_side` gets a page of its own.
pub(super) fn lay_out(sizes: &[Size], max_side: u32) -> Layout {
    let mut order: Vec<usize> = (0..sizes.len()).collect();
    order.sort_by_key(|&index| Reverse((sizes[index].h, sizes[index].w)));
    let square_side = sizes.iter().map(|size| size.area()).sum::<u64>().isqrt();
    let widest = sizes.iter().map(|size| size.w).max().unwrap_or(0);
    let percents: &[u64] = if sizes.len() <= FEW { &[100, 104, 108, 113, 119, 126, 135, 150] } else { &[104] };
    let width = |percent: &u64| (square_side * percent / 100).max(widest.into()).min(max_side.into()) as u32;
    // A page is laid out as before unless it is wide enough for some place that was ruled out.
    let mut least_new_width = 0;
    let layouts = percents.iter().map(width).filter_map(|width| {
        let layout = (width >= least_new_width).then(|| lay_out_within(sizes, &order, Size::new(width, max_side)))?;
        least_new_width = layout.least_new_width;
        Some(layout)
    });
    let cost = |layout: &Layout| (layout.pages.len(), layout.pages.iter().map(|page| page.area()).sum::<u64>());
    layouts.min_by_key(cost).unwrap_or(Layout { pages: Vec::new(), places: Vec::new(), least_new_width: 0 })
}

fn lay_out_within(sizes: &[Size], order: &[usize], room: Size) -> Layout {
    let mut layout = Layout { pages: Vec::new(), places: vec![Default::default(); sizes.len()], least_new_width: 0 };
    let mut skyline = Skyline { room, ledges: Vec::with_capacity(16), least_new_width: u32::MAX };
    for &index in order {
        let size = sizes[index];
        let (x, y) = skyline.place(size).unwrap_or_else(|| {
            layout.pages.push(Size::default());
            skyline.ledges.clear();
            skyline.ledges.push(Ledge { x: 0, y: 0 });
            skyline.place(size).unwrap_or_else(|| {
                skyline.ledges.clear();
                (0, 0)
            })
        });
        let page = layout.pages.len() - 1;
        layout.pages[page] = Size::new(layout.pages[page].w.max(x + size.w), layout.pages[page].h.max(y + size.h));
        layout.places[index] = (page as u32, PixelPoint::new(x as i32, y as i32));
    }
    Layout { least_new_width: skyline.least_new_width, ..layout }
}

/// From `x` to the next ledge, the page is filled down to `y`.
#[derive(Clone, Copy)]
struct Ledge {
    x: u32,
    y: u32,
}

struct Skyline {
    room: Size,
    /// By rising `x`. Empty when the page takes no more.
    ledges: Vec<Ledge>,
    least_new_width: u32,
}

impl Skyline {
    fn place(&mut self, size: Size) -> Option<(u32, u32)> {
        let mut best: Option<(u32, usize)> = None;
        for (first, ledge) in self.ledges.iter().enumerate() {
            if ledge.x + size.w > self.room.w {
                self.least_new_width = self.least_new_width.min(ledge.x + size.w);
                break;
            }
            if best.is_none_or(|(y, _)| ledge.y < y) {
                let under = self.ledges[first..].iter().take_while(|other| other.x < ledge.x + size.w);
                let y = under.map(|other| other.y).max()?;
                best = Some(best.map_or((y, first), |best| best.min((y, first))));
            }
        }
        let (y, first) = best.filter(|(y, _)| y + size.h <= self.room.h)?;
        let x = self.ledges[first].x;
        let end = self.ledges.partition_point(|ledge| ledge.x <= x + size.w);
        let beside = Ledge { x: x + size.w, y: self.ledges[end - 1].y };
        self.ledges.drain(first + 1..end);
        self.ledges[first].y = y + size.h;
        self.ledges.insert(first + 1, beside);
        self.ledges.dedup_by_key(|ledge| ledge.y);
        Some((x, y))
    }
}
