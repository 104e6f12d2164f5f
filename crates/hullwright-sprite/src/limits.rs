//! Bounds on pictures, each far above what real content uses. Past one, that picture alone is refused.

/// Bytes in one image file.
pub const IMAGE_BYTES: u64 = 32 << 20;
/// Bytes in one `meta.json`.
pub const META_BYTES: u64 = 2 << 20;
/// Pixels in all the images of some content that have been read.
pub const ALL_IMAGES: u64 = 1 << 27;
/// Pixels along one side of an image that is read or drawn.
pub const IMAGE_SIDE: u32 = 8192;
/// Pixels in an image that is read or drawn.
pub const IMAGE_AREA: u64 = 1 << 24;
/// Pixels along one side of the picture of a map, which is all that WebP allows.
pub const POSTER_SIDE: u32 = 16_383;
/// Pixels in the picture of a map.
pub const POSTER_PIXELS: u32 = 1 << 27;
