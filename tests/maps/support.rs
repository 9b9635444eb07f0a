use std::io::{Cursor, Write};
use std::path::PathBuf;

use base64::Engine;
use image::{ImageFormat, Rgba, RgbaImage};
use tilebeam::{Bitmap, Color, LoadOptions, RenderOptions, Rng, Rom};

/// The colours of the four 8×8 tiles of `t.png`, and others, under the letters that [`letters`] gives them.
pub(crate) const COLORS: [(char, Color); 7] = [
    ('R', Color::hex(0xff0000)),
    ('G', Color::hex(0x00ff00)),
    ('B', Color::hex(0x0000ff)),
    ('W', Color::hex(0xffffff)),
    ('M', Color::hex(0xff00ff)),
    ('K', Color::hex(0x000000)),
    ('.', Color::rgba(0, 0, 0, 0)),
];

pub(crate) const TILESET: &str =
    r#"<tileset firstgid="1" name="t" tilewidth="8" tileheight="8"><image source="t.png"/></tileset>"#;
/// Draws as `RG/B.`.
pub(crate) const LAYER: &str =
    r#"<layer name="ground" width="2" height="2"><data encoding="csv">1,2,3,0</data></layer>"#;

/// A 2×2 map of 8×8 tiles, whose `body` starts on line 2.
pub(crate) fn map(body: &str) -> String {
    map_with(r#"orientation="orthogonal" width="2" height="2""#, body)
}

pub(crate) fn map_with(attributes: &str, body: &str) -> String {
    format!("<map version=\"1.10\" {attributes} tilewidth=\"8\" tileheight=\"8\">\n{body}\n</map>")
}

/// [`TILESET`] with more inside it.
pub(crate) fn tileset_with(children: &str) -> String {
    TILESET.replace("</tileset>", &format!("{children}</tileset>"))
}

pub(crate) fn sheet() -> RgbaImage {
    RgbaImage::from_fn(32, 8, |x, _| {
        let Color { r, g, b, a } = COLORS[x as usize / 8].1;
        Rgba([r, g, b, a])
    })
}

pub(crate) fn encoded(image: &RgbaImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image::DynamicImage::from(image.clone()).write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

pub(crate) fn base64(bytes: &[u8]) -> String {
    base64::engine::general_purpose::STANDARD.encode(bytes)
}

pub(crate) fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub(crate) fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.range(0..=choices.len() as i32 - 1) as usize]
}

/// The colour near the middle of each 8×8 cell, with a slash between rows. Any colour without a letter is `?`.
pub(crate) fn letters(picture: &Bitmap) -> String {
    let letter =
        |x, y| COLORS.iter().find(|(_, color)| *color == picture.get(8 * x + 4, 8 * y + 4)).map_or('?', |c| c.0);
    let row = |y| (0..picture.size().x / 8).map(|x| letter(x, y)).collect::<String>();
    (0..picture.size().y / 8).map(row).collect::<Vec<_>>().join("/")
}

/// A scratch folder that holds `t.png`.
pub(crate) struct Folder(tempfile::TempDir);

impl Folder {
    pub(crate) fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("t.png", encoded(&sheet(), ImageFormat::Png));
        folder
    }

    /// Two folders down, since the importer looks for lost files in the folders above a map.
    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join("game/maps").join(name)
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, content).unwrap();
        path
    }

    /// The picture and the warnings.
    pub(crate) fn render(&self, name: &str, content: impl AsRef<[u8]>) -> (Bitmap, Vec<String>) {
        let (picture, warnings) = tilebeam::render(self.write(name, content), &RenderOptions::default())
            .unwrap_or_else(|error| panic!("{error}"));
        (picture, warnings.iter().map(ToString::to_string).collect())
    }

    /// The picture of a map that gives no warning.
    #[track_caller]
    pub(crate) fn draw(&self, content: impl AsRef<[u8]>) -> Bitmap {
        let (picture, warnings) = self.render("map.tmx", content);
        assert_eq!(warnings, [""; 0]);
        picture
    }

    pub(crate) fn load(&self, content: &str) -> Rom {
        LoadOptions::default().load(self.write("map.tmx", content)).unwrap_or_else(|error| panic!("{error}")).0
    }
}
