//! Puts pictures on pages: trimmed, without duplicates, and apart so that nothing bleeds.

mod skyline;

use crate::pixels::View;
use crate::{Error, ErrorKind, Frame, Image, Limits, Page, PixelPoint, PixelRect, Result, Size, Source, Sprite};
use foldhash::HashMap;
use serde::{Deserialize, Serialize};

/// A page, and a rectangle on it.
type Place = (u32, PixelRect);

/// How pictures are laid out on pages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Packing {
    /// Transparent pixels between pictures. Default 1.
    pub padding: u16,
    /// How many times each picture's edge is repeated around it. Default 1.
    pub extrude: u16,
    /// The longest side of a page. What does not fit goes onto further pages. Default 4,096.
    pub max_size: u16,
}

impl Default for Packing {
    fn default() -> Self {
        Self { padding: 1, extrude: 1, max_size: 4096 }
    }
}

/// Sprites that share their pages, so that they draw in one batch. Each keeps its own clips.
#[derive(Clone, Debug)]
pub struct Atlas {
    pub(crate) sprites: Vec<Sprite>,
    pub(crate) pages: Vec<Page>,
    /// A transparent pixel and its page, if any frame is blank. Other engines cannot draw "nothing".
    #[cfg_attr(not(feature = "export"), expect(dead_code))]
    pub(crate) blank: Option<Place>,
}

impl Atlas {
    /// Packs the sprites' pictures together. The same sprites always give the same pages.
    pub fn pack(sprites: &[Sprite], packing: Packing) -> Result<Self> {
        let mut pictures = Pictures::default();
        let mut sources = Vec::new();
        for sprite in sprites {
            let (mut source, known) = (sprite.sheet.source().clone(), pictures.views.len());
            pictures.gather(&mut source, &sprite.pages, true)?;
            let too_large = pictures.views[known..].iter().map(|view| view.size()).find(|&size| !packing.holds(size));
            if let Some(size) = too_large {
                let message = format!("a {size} picture does not fit a page of {} a side", packing.max_size);
                return Err(Error::new(ErrorKind::Limit, message)
                    .help("raise the page size (--max-size), which must hold the extruded edges too")
                    .in_file(sprite.path()));
            }
            sources.push(source);
        }
        let has_blank = sources.iter().flat_map(|source| &source.frames).any(|frame| frame.pieces.is_empty())
            || sprites.iter().any(has_gaps);
        let blank = has_blank.then(|| pictures.add(View::new(&[[0; 4]], Size::new(1, 1))));

        let limits = sprites.iter().map(|sprite| sprite.sheet.rules().limits).max_by_key(|limits| limits.pixel_bytes);
        let (pages, places) = pictures.draw_pages(packing, &limits.unwrap_or_default())?;
        let repacked = sprites.iter().zip(sources).map(|(sprite, mut source)| {
            move_pieces(&mut source, &places);
            Ok(Sprite { sheet: source.bake_with(sprite.sheet.rules())?, pages: pages.clone(), ..sprite.clone() })
        });
        Ok(Self { sprites: repacked.collect::<Result<_>>()?, blank: blank.map(|blank| places[blank as usize]), pages })
    }

    /// The sprites, in the order given. All have the atlas's pages.
    pub fn sprites(&self) -> &[Sprite] {
        &self.sprites
    }

    /// The shared pages.
    pub fn pages(&self) -> &[Page] {
        &self.pages
    }
}

impl Packing {
    fn holds(self, picture: Size) -> bool {
        picture.w.max(picture.h) + 2 * u32::from(self.extrude) <= self.max_size.into()
    }
}

/// Packs pictures that are trimmed already. One that outgrows a page gets a larger page of its own.
pub(crate) fn pack_loose(source: &mut Source, pages: &[Page], packing: Packing, limits: &Limits) -> Result<Vec<Page>> {
    let mut pictures = Pictures::default();
    pictures.gather(source, pages, false)?;
    let (pages, places) = pictures.draw_pages(packing, limits)?;
    move_pieces(source, &places);
    Ok(pages)
}

/// The distinct pictures, in the order in which they were met.
#[derive(Default)]
struct Pictures<'a> {
    views: Vec<View<'a>>,
    known: HashMap<View<'a>, u32>,
}

impl<'a> Pictures<'a> {
    fn add(&mut self, view: View<'a>) -> u32 {
        *self.known.entry(view).or_insert_with(|| {
            self.views.push(view);
            self.views.len() as u32 - 1
        })
    }

    /// Takes in a sprite's pictures. Each piece's page becomes its picture's index, until [`move_pieces`].
    fn gather(&mut self, source: &mut Source, pages: &'a [Page], trim: bool) -> Result<()> {
        let nine_patches: Vec<_> =
            source.slices.iter().filter(|s| s.keys.iter().any(|key| key.center.is_some())).collect();
        let is_panel = |frame: &Frame| {
            let mut keys = nine_patches.iter().filter_map(|slice| slice.key_at(frame.number));
            keys.any(|key| key.bounds == frame.canvas.into())
        };
        let mut seen: HashMap<(u32, PixelRect, bool), Option<(u32, PixelPoint)>> = HashMap::default();
        for frame in &mut source.frames {
            // A panel is stretched as one rectangle, transparent margins and all.
            let trim = trim && !is_panel(frame);
            for mut piece in std::mem::take(&mut frame.pieces) {
                let view = pages[piece.page as usize].image()?.view(piece.source);
                let kept = *seen.entry((piece.page, piece.source, trim)).or_insert_with(|| {
                    let bounds = if trim { view.painted_bounds()? } else { view.size().into() };
                    (!bounds.is_empty()).then(|| (self.add(view.part(bounds)), bounds.corner()))
                });
                if let Some((picture, margin)) = kept {
                    (piece.page, piece.offset) = (picture, piece.offset + margin);
                    frame.pieces.push(piece);
                }
            }
        }
        Ok(())
    }

    /// The pages, and each picture's page and rectangle.
    fn draw_pages(&self, packing: Packing, limits: &Limits) -> Result<(Vec<Page>, Vec<Place>)> {
        let (extrude, padding) = (u32::from(packing.extrude), u32::from(packing.padding));
        let cell =
            |view: &View<'_>| Size::new(view.size().w + 2 * extrude + padding, view.size().h + 2 * extrude + padding);
        // Padding trails each cell, and is not needed at the page's far edges.
        let layout =
            skyline::lay_out(&self.views.iter().map(cell).collect::<Vec<_>>(), u32::from(packing.max_size) + padding);
        let sizes = layout.pages.iter().map(|size| Size::new(size.w - padding, size.h - padding));
        limits.check_pixels(sizes.clone().map(Size::area).sum())?;

        let mut images: Vec<Image> = sizes.map(Image::new).collect();
        let places = self.views.iter().zip(layout.places).map(|(&view, (page, corner))| {
            let place = PixelRect::at(corner + PixelPoint::new(extrude as i32, extrude as i32), view.size());
            images[page as usize].copy(view, place.corner());
            extrude_edges(&mut images[page as usize], place, extrude as usize);
            (page, place)
        });
        let places = places.collect();
        images.iter_mut().for_each(Image::clear_hidden_colours);
        Ok((images.into_iter().map(Page::from).collect(), places))
    }
}

fn move_pieces(source: &mut Source, places: &[Place]) {
    for piece in source.frames.iter_mut().flat_map(|frame| &mut frame.pieces) {
        (piece.page, piece.source) = places[piece.page as usize];
    }
}

fn extrude_edges(page: &mut Image, picture: PixelRect, by: usize) {
    let stride = page.size().w as usize;
    let (left, right) = (picture.x as usize, picture.right() as usize);
    let (top, bottom) = (picture.y as usize, picture.bottom() as usize);
    let pixels = page.pixels_mut();
    for row in pixels.chunks_exact_mut(stride).take(bottom).skip(top) {
        let (first, last) = (row[left], row[right - 1]);
        row[left - by..left].fill(first);
        row[right..right + by].fill(last);
    }
    for (edge, beyond) in (1..=by).flat_map(|step| [(top, top - step), (bottom - 1, bottom - 1 + step)]) {
        pixels.copy_within(edge * stride + left - by..edge * stride + right + by, beyond * stride + left - by);
    }
}

/// Whether an export left out any frame before the end of the last clip.
fn has_gaps(sprite: &Sprite) -> bool {
    let (source, held) = (sprite.sheet.source(), sprite.sheet.frames().len() as u32);
    source.timeline_len() > held || sprite.sheet.clips().any(|clip| clip.tag().to >= held)
}
