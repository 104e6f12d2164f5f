use std::io::Cursor;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, LazyLock, OnceLock, PoisonError, RwLock};

use hullwright_content::{Content, Location, Problem, SourceFile};
use hullwright_core::{Name, NameMap, name};
use image::{ImageDecoder, ImageReader, Rgba, RgbaImage};

use crate::{Picture, Rsi, limits};

/// Values that are each made once, by whichever thread asks first.
#[derive(Debug)]
pub(crate) struct Cache<T>(RwLock<NameMap<Arc<OnceLock<T>>>>);

impl<T> Default for Cache<T> {
    fn default() -> Self {
        Self(RwLock::default())
    }
}

impl<T: Clone> Cache<T> {
    pub(crate) fn get(&self, key: Name, make: impl FnOnce() -> T) -> T {
        let known = self.0.read().unwrap_or_else(PoisonError::into_inner).get(&key).cloned();
        let add = || {
            Arc::clone(
                self.0.write().unwrap_or_else(PoisonError::into_inner).entry(key).or_default(),
            )
        };
        known.unwrap_or_else(add).get_or_init(make).clone()
    }
}

/// The images of some content. Each is read and decoded when it is first drawn, so a bad one costs
/// only what shows it.
#[derive(Debug)]
pub struct Textures {
    content: Arc<Content>,
    rsis: Cache<Result<Arc<Rsi>, Problem>>,
    pictures: Cache<Result<Picture, Problem>>,
    pixels: AtomicU64,
}

impl Textures {
    /// A library with nothing read yet.
    pub fn new(content: Arc<Content>) -> Self {
        Self {
            content,
            rsis: Cache::default(),
            pictures: Cache::default(),
            pixels: AtomicU64::new(0),
        }
    }

    pub(crate) fn content(&self) -> &Arc<Content> {
        &self.content
    }

    /// The RSI at a path as content writes it.
    ///
    /// # Errors
    /// If its `meta.json` is missing or wrong.
    pub fn rsi(&self, path: Name) -> Result<Arc<Rsi>, Problem> {
        self.rsis.get(path, || {
            let folder = Self::resource_path(path.trim_end_matches('/'));
            let (shown, bytes) =
                self.content.resource(&format!("{folder}/meta.json"), limits::META_BYTES)?;
            Rsi::parse(Name::new(&folder), &*SourceFile::decode(&shown, bytes)?).map(Arc::new)
        })
    }

    /// The sheet of one state of an RSI.
    ///
    /// # Errors
    /// If there is no such state, or its image is missing, damaged or of the wrong size.
    pub fn sheet(&self, rsi: &Rsi, state: Name) -> Result<Picture, Problem> {
        let Some(frames) = rsi.state(state) else {
            let problem = Problem::error(format!("there is no state `{state}`"));
            let meta = Location::whole_file(&format!("{}/meta.json", rsi.path));
            return Err(problem.suggesting(&state, rsi.state_names()).at(meta));
        };
        let sheet = frames.sheet.get_or_init(|| {
            let sheet = self.decode(&format!("{}/{state}.png", rsi.path))?;
            let fits = rsi.check_sheet(frames, sheet.image().dimensions());
            fits.map_err(|problem| problem.at(Location::whole_file(&sheet.name()))).map(|()| sheet)
        });
        sheet.clone()
    }

    /// Whether a state's image is there and of the right size. This mostly reads no more than its header.
    ///
    /// # Errors
    /// As [`Textures::sheet`], but damage after the header is not seen.
    pub fn check(&self, rsi: &Rsi, state: Name) -> Result<(), Problem> {
        let header = self.content.resource_start(&format!("{}/{state}.png", rsi.path), 64);
        let size = header
            .and_then(|bytes| imagesize::blob_size(&bytes).ok())
            .map(|size| (size.width as u32, size.height as u32));
        match rsi.state(state).zip(size) {
            Some((frames, size)) => rsi.check_sheet(frames, size),
            None => self.sheet(rsi, state).map(drop),
        }
    }

    /// The path below `Resources` that content means by a path: it is under `Textures` unless it starts with `/`.
    pub fn resource_path(path: &str) -> String {
        path.strip_prefix('/').map_or_else(|| format!("Textures/{path}"), String::from)
    }

    /// A loose image, by its path as content writes it.
    ///
    /// # Errors
    /// If it is missing, damaged or over a [limit](crate::limits).
    pub fn picture(&self, path: Name) -> Result<Picture, Problem> {
        self.pictures.get(path, || self.decode(&Self::resource_path(&path)))
    }

    /// What is drawn in place of something that cannot be: the game engine's image, or ours.
    pub(crate) fn error_picture(&self) -> Picture {
        static CHEQUERS: LazyLock<Picture> = LazyLock::new(|| {
            let colour = |x: u32, y: u32| {
                Rgba(if (x / 8 + y / 8).is_multiple_of(2) {
                    [255, 0, 220, 255]
                } else {
                    [20, 20, 20, 255]
                })
            };
            Picture::new("error", RgbaImage::from_fn(32, 32, colour))
        });
        let engines = self.picture(name!("error.rsi/error.png")).ok();
        engines
            .filter(|picture| picture.image().dimensions() == (32, 32))
            .unwrap_or_else(|| CHEQUERS.clone())
    }

    fn decode(&self, path: &str) -> Result<Picture, Problem> {
        let (shown, bytes) = self.content.resource(path, limits::IMAGE_BYTES)?;
        let fail = |message: String| Problem::error(message).at(Location::whole_file(&shown));
        let damaged =
            |error: &dyn std::error::Error| fail(format!("cannot decode the image: {error}"));
        // The game goes by what a file holds, and some named `.png` are not.
        let reader =
            ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(|e| damaged(&e))?;
        let decoder = reader.into_decoder().map_err(|error| damaged(&error))?;
        let (width, height) = decoder.dimensions();
        check_size(width.into(), height.into()).map_err(fail)?;
        let grow = |total| {
            Some(total + u64::from(width) * u64::from(height)).filter(|&n| n <= limits::ALL_IMAGES)
        };
        self.pixels.fetch_update(Ordering::Relaxed, Ordering::Relaxed, grow).map_err(|_| {
            fail(format!(
                "with this image, all that were read are over the limit of {} pixels",
                limits::ALL_IMAGES
            ))
        })?;
        let image = image::DynamicImage::from_decoder(decoder).map_err(|error| damaged(&error))?;
        Ok(Picture::new(&*shown, image.into_rgba8()))
    }
}

pub(crate) fn check_size(width: f64, height: f64) -> Result<(), String> {
    let (side, area) = (limits::IMAGE_SIDE, limits::IMAGE_AREA);
    if width.max(height) <= side.into() && width * height <= area as f64 {
        return Ok(());
    }
    Err(format!(
        "an image of {width}×{height} is over the limit of {side} pixels a side and {area} in all"
    ))
}
