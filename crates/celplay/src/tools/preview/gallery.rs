//! One HTML page that plays a project's sprites.

use crate::{Error, Page, Pose, Result, Sprite};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use std::path::Path;

/// A self-contained page on which every clip plays and can be stepped through. Collect galleries to join them.
#[derive(Clone, Debug, Default)]
pub struct Gallery {
    /// The JSON of each sprite.
    cards: Vec<String>,
}

impl Gallery {
    /// A gallery of one sprite. One that has no image is shown with its times and boxes, and the cause.
    pub fn of(sprite: &Sprite) -> Self {
        let sheet = sprite.sheet();
        let pages: Result<Vec<String>> = sprite.pages().iter().map(data_url).collect();
        let mut warnings: Vec<String> = sprite.warnings().iter().map(ToString::to_string).collect();
        warnings.extend(pages.as_ref().err().map(ToString::to_string));
        let clips = sheet.clips().map(|clip| {
            json!({
                "name": clip.name(),
                "direction": clip.tag().direction,
                "repeat": clip.tag().repeat,
                "data": clip.user_data().text,
                "cycle": clip.cycle_frames().collect::<Vec<_>>(),
                "steps": clip.step_count(),
                "ms": clip.duration_ms(),
            })
        });
        let card = json!({
            "name": sprite.path().to_string_lossy(),
            "pages": pages.unwrap_or_default(),
            "warnings": warnings,
            "clips": clips.collect::<Vec<_>>(),
            "frames": (0..sheet.frames().len()).map(|index| frame(Pose::new(sheet, index))).collect::<Vec<_>>(),
        });
        Self { cards: vec![card.to_string()] }
    }

    /// A gallery that says why a sprite did not load.
    pub fn of_error(path: &Path, error: &Error) -> Self {
        Self { cards: vec![json!({"name": path.to_string_lossy(), "error": error.to_string()}).to_string()] }
    }

    /// The page.
    pub fn to_html(&self) -> String {
        // With no `<` left in it, nothing in a name can end the script element.
        let data = self.cards.join(",\n").replace('<', "\\u003c");
        let (page, style, script) =
            (include_str!("gallery.html"), include_str!("gallery.css"), include_str!("gallery.js"));
        format!(
            "{page}<style>\n{style}</style>\n<script type=\"application/json\" id=\"sprites\">[{data}]</script>\n\
             <script>\n{script}</script>\n"
        )
    }
}

impl FromIterator<Self> for Gallery {
    fn from_iter<I: IntoIterator<Item = Self>>(galleries: I) -> Self {
        Self { cards: galleries.into_iter().flat_map(|gallery| gallery.cards).collect() }
    }
}

fn data_url(page: &Page) -> Result<String> {
    // Browsers go by the bytes, so an export in another format shows too.
    let encoded = match page.file() {
        Some((_, bytes)) => BASE64_STANDARD.encode(bytes),
        None => BASE64_STANDARD.encode(page.image()?.to_png()?),
    };
    Ok(format!("data:image/png;base64,{encoded}"))
}

fn frame(pose: Pose<'_>) -> Value {
    let pose = pose.with_origin((0.0, 0.0));
    let colour = |rgba| format!("#{:08x}", u32::from_be_bytes(rgba));
    let boxes = pose
        .boxes()
        .map(|found| json!({"name": found.name, "rect": found.key.bounds, "colour": colour(found.debug_color())}));
    let points = pose.points().map(|(name, at)| json!({"name": name, "at": at, "colour": colour(super::POINT_COLOUR)}));
    let pieces = pose.pieces().map(|piece| json!({"page": piece.page, "source": piece.source, "at": piece.offset}));
    json!({
        "ms": pose.sheet().frames()[pose.frame()].duration_ms,
        "canvas": pose.canvas(),
        "pieces": pieces.collect::<Vec<_>>(),
        "boxes": boxes.collect::<Vec<_>>(),
        "points": points.collect::<Vec<_>>(),
        "pivot": pose.pivot(),
        "markers": pose.data(),
    })
}
