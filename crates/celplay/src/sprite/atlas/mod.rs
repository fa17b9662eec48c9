//! Puts pictures on pages: trimmed, without duplicates, and apart so that nothing bleeds.

mod skyline;

use super::Map;
use crate::pixels::View;
use crate::{Error, ErrorKind, Frame, Image, Limits, Name, Page, PixelPoint, PixelRect, Result, Size, Source, Sprite};
use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use std::collections::BTreeSet;
use std::collections::hash_map::Entry;

/// A page, and a rectangle on it.
type Place = (u32, PixelRect);
/// A picture, and then the same rectangle of each map. That of a map which its sprite lacks is empty.
type Picture<'a> = SmallVec<[View<'a>; 1]>;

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
    /// Every map that any of the sprites has.
    #[cfg_attr(not(feature = "export"), expect(dead_code))]
    pub(crate) maps: Vec<Map>,
    /// A transparent pixel and its page, if any frame is blank. Other engines cannot draw "nothing".
    #[cfg_attr(not(feature = "export"), expect(dead_code))]
    pub(crate) blank: Option<Place>,
    /// The folders whose sprites these are.
    #[cfg_attr(not(feature = "export"), expect(dead_code))]
    pub(crate) folders: Vec<std::path::PathBuf>,
}

impl Atlas {
    /// Packs the sprites' pictures together. The same sprites always give the same pages.
    pub fn pack(sprites: &[Sprite], packing: Packing) -> Result<Self> {
        let mut pictures = Pictures::default();
        let mut sources = Vec::new();
        let names: BTreeSet<&Name> = sprites.iter().flat_map(|sprite| &sprite.maps).map(|map| &map.name).collect();
        for sprite in sprites {
            let (mut source, known) = (sprite.sheet.source().clone(), pictures.views.len());
            let own = |name: &&Name| sprite.maps.iter().find(|map| map.name == **name).map(|map| &map.pages[..]);
            let maps: Vec<&[Page]> = names.iter().map(|name| own(name).unwrap_or_default()).collect();
            pictures.gather(&mut source, &sprite.pages, &maps, true)?;
            let too_large =
                pictures.views[known..].iter().map(|views| views[0].size()).find(|&size| !packing.holds(size));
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
        let blank = has_blank.then(|| pictures.add([View::new(&[[0; 4]], Size::new(1, 1))].into()));

        let limits = sprites.iter().map(|sprite| sprite.sheet.rules().limits).max_by_key(|limits| limits.pixel_bytes);
        let (pages, maps, places) = pictures.draw_pages(names, packing, &limits.unwrap_or_default())?;
        let repacked = sprites.iter().zip(sources).map(|(sprite, mut source)| {
            move_pieces(&mut source, &places);
            let maps = sprite.maps.iter().filter_map(|own| maps.iter().find(|map| map.name == own.name).cloned());
            let sheet = source.bake_with(sprite.sheet.rules())?;
            Ok(Sprite { sheet, pages: pages.clone(), maps: maps.collect(), ..sprite.clone() })
        });
        Ok(Self {
            sprites: repacked.collect::<Result<_>>()?,
            blank: blank.map(|blank| places[blank as usize]),
            pages,
            maps,
            folders: Vec::new(),
        })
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
pub(crate) fn pack_loose(
    source: &mut Source,
    pages: &[Page],
    maps: &[Map],
    packing: Packing,
    limits: &Limits,
) -> Result<(Vec<Page>, Vec<Map>)> {
    let mut pictures = Pictures::default();
    pictures.gather(source, pages, &Vec::from_iter(maps.iter().map(|map| &map.pages[..])), false)?;
    let (pages, maps, places) = pictures.draw_pages(maps.iter().map(|map| &map.name), packing, limits)?;
    move_pieces(source, &places);
    Ok((pages, maps))
}

/// The distinct pictures, in the order in which they were met.
#[derive(Default)]
struct Pictures<'a> {
    views: Vec<Picture<'a>>,
    /// For each size, its only picture so far, which need not be hashed. Or `None`, once there are several.
    by_size: HashMap<Size, Option<u32>>,
    by_pixels: HashMap<Picture<'a>, u32>,
}

impl<'a> Pictures<'a> {
    fn add(&mut self, picture: Picture<'a>) -> u32 {
        let new = self.views.len() as u32;
        let index = match self.by_size.entry(picture[0].size()) {
            Entry::Vacant(place) => {
                place.insert(Some(new));
                new
            }
            Entry::Occupied(mut place) => {
                self.by_pixels.extend(place.insert(None).map(|only| (self.views[only as usize].clone(), only)));
                *self.by_pixels.entry(picture.clone()).or_insert(new)
            }
        };
        self.views.extend((index == new).then_some(picture));
        index
    }

    /// Takes in a sprite's pictures. Each piece's page becomes its picture's index, until [`move_pieces`].
    fn gather(&mut self, source: &mut Source, pages: &'a [Page], maps: &[&'a [Page]], trim: bool) -> Result<()> {
        let nine_patches: Vec<_> =
            source.slices.iter().filter(|s| s.keys.iter().any(|key| key.center.is_some())).collect();
        let is_panel = |frame: &Frame| {
            let mut keys = nine_patches.iter().filter_map(|slice| slice.key_at(frame.number));
            keys.any(|key| key.bounds == frame.canvas.into())
        };
        let mut seen: HashMap<(u32, PixelRect, bool), Option<(u32, PixelPoint)>> = HashMap::default();
        seen.reserve(source.frames.len());
        // To grow, the table would hash every picture again.
        self.by_pixels.reserve(source.frames.len().saturating_sub(1));
        self.by_size.reserve(source.frames.len());
        self.views.reserve(source.frames.len());
        for frame in &mut source.frames {
            // A panel is stretched as one rectangle, transparent margins and all.
            let trim = trim && !is_panel(frame);
            for mut piece in std::mem::take(&mut frame.pieces) {
                let view = |pages: &&'a [Page]| match pages.get(piece.page as usize) {
                    Some(page) => Ok(page.image()?.view(piece.source)),
                    None => Ok(View::default()),
                };
                let views = [&pages].into_iter().chain(maps).map(view).collect::<Result<Picture<'a>>>()?;
                let kept = *seen.entry((piece.page, piece.source, trim)).or_insert_with(|| {
                    let painted = || views.iter().filter_map(|view| view.painted_bounds()).reduce(PixelRect::union);
                    let bounds = if trim { painted()? } else { views[0].size().into() };
                    let picture = views.iter().map(|view| view.part(bounds)).collect();
                    (!bounds.is_empty()).then(|| (self.add(picture), bounds.corner()))
                });
                if let Some((picture, margin)) = kept {
                    (piece.page, piece.offset) = (picture, piece.offset + margin);
                    frame.pieces.push(piece);
                }
            }
        }
        Ok(())
    }

    /// The pages, those of the maps, and each picture's page and rectangle.
    fn draw_pages<'n>(
        &self,
        maps: impl IntoIterator<Item = &'n Name, IntoIter: ExactSizeIterator>,
        packing: Packing,
        limits: &Limits,
    ) -> Result<(Vec<Page>, Vec<Map>, Vec<Place>)> {
        let (maps, extrude, padding) = (maps.into_iter(), u32::from(packing.extrude), u32::from(packing.padding));
        let sizes = self.views.iter().map(|views| views[0].size());
        let cells = sizes.clone().map(|size| Size::new(size.w + 2 * extrude + padding, size.h + 2 * extrude + padding));
        // Padding trails each cell, and is not needed at the page's far edges.
        let layout = skyline::lay_out(&cells.collect::<Vec<_>>(), u32::from(packing.max_size) + padding);
        let page_sizes = layout.pages.iter().map(|size| Size::new(size.w - padding, size.h - padding));
        limits.check_pixels(page_sizes.clone().map(Size::area).sum::<u64>().saturating_mul(1 + maps.len() as u64))?;
        let inset = PixelPoint::new(extrude as i32, extrude as i32);
        let place = |(&(page, corner), size): (&(u32, PixelPoint), Size)| (page, PixelRect::at(corner + inset, size));
        let places: Vec<Place> = layout.places.iter().zip(sizes).map(place).collect();

        let draw = |set: usize| {
            let mut images: Vec<Image> = page_sizes.clone().map(Image::new).collect();
            for (views, &(page, place)) in self.views.iter().zip(&places) {
                images[page as usize].copy(views.get(set).copied().unwrap_or_default(), place.corner());
                extrude_edges(&mut images[page as usize], place, extrude as usize);
            }
            images.iter_mut().for_each(Image::clear_hidden_colours);
            images.into_iter().map(Page::from).collect()
        };
        let maps = maps.zip(1..).map(|(name, set)| Map { name: name.clone(), pages: draw(set) }).collect();
        Ok((draw(0), maps, places))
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
