//! Random maps, drawn by us and by Tiled's own `tmxrasterizer`. They use only what Tiled 1.8 knows.

use std::process::Command;

use image::{ImageFormat, Rgba, RgbaImage};
use tilebeam::{Point, RenderOptions, Rng};

use crate::support::{Folder, encoded, pick};

const MAPS_OF_EACH_KIND: u64 = 24;
/// Of 255, for blends that round differently.
const CHANNEL_SLACK: u32 = 4;
const TILES: i32 = 6;

struct Maker<'a> {
    rng: Rng,
    folder: &'a Folder,
    orientation: &'a str,
    size: Point,
    infinite: bool,
    tilesets: i32,
}

impl Maker<'_> {
    /// Noise with holes, so that any shift, flip or change of order shows.
    fn image(&mut self, name: &str, width: i32, height: i32) -> String {
        let image = RgbaImage::from_fn(width as u32, height as u32, |_, _| {
            let [r, g, b, kind, ..] = self.rng.next_u64().to_le_bytes();
            Rgba(match kind % 8 {
                0 => [0; 4],
                1 => [255, 0, 255, 255],
                _ => [r, g, b, 255],
            })
        });
        self.folder.write(name, encoded(&image, ImageFormat::Png));
        format!(r#"<image source="{name}" width="{width}" height="{height}"/>"#)
    }

    fn sometimes(&mut self, one_in: u32, text: impl FnOnce(&mut Rng) -> String) -> String {
        if self.rng.one_in(one_in) { text(&mut self.rng) } else { String::new() }
    }

    fn tileset(&mut self, index: i32, grid: Point) -> String {
        let mut side = |grid: i32| grid + pick(&mut self.rng, &[0, 0, 0, -2, 4, 10]);
        let (w, h) = (side(grid.x), side(grid.y));
        let offset =
            self.sometimes(3, |rng| format!(r#"<tileoffset x="{}" y="{}"/>"#, rng.range(-6..=6), rng.range(-6..=6)));
        let alignments = ["unspecified", "unspecified", "topleft", "top", "right", "center", "bottom", "bottomright"];
        let head = format!(
            r#"<tileset firstgid="{}" name="s{index}" tilewidth="{w}" tileheight="{h}" objectalignment="{}""#,
            1 + index * TILES,
            pick(&mut self.rng, &alignments)
        );
        if self.rng.one_in(4) {
            let tile = |id| {
                let image = self.image(&format!("s{index}-{id}.png"), w - id % 2 * 2, h - id % 3 * 2);
                format!(r#"<tile id="{id}">{image}</tile>"#)
            };
            return format!("{head}>{offset}{}</tileset>\n", (0..TILES).map(tile).collect::<String>());
        }
        let (margin, spacing) = (self.rng.range(0..=2), self.rng.range(0..=2));
        let image =
            self.image(&format!("s{index}.png"), 2 * margin + 3 * w + 2 * spacing, 2 * margin + 2 * h + spacing);
        let image = if self.rng.one_in(3) { image.replace("/>", r#" trans="ff00ff"/>"#) } else { image };
        format!("{head} margin=\"{margin}\" spacing=\"{spacing}\">{offset}{image}</tileset>\n")
    }

    fn gid(&mut self, flips: u32) -> u32 {
        self.rng.range(1..=self.tilesets * TILES) as u32 | (self.rng.next_u64() as u32 & flips)
    }

    fn cells(&mut self, count: i32) -> String {
        // On a hexagonal map the third bit turns by 60°, where Qt samples by rules of its own.
        let flips = if self.orientation == "hexagonal" { 0xc000_0000 } else { 0xe000_0000 };
        let cells = (0..count).map(|index| if index > 0 && self.rng.one_in(3) { 0 } else { self.gid(flips) });
        cells.map(|gid| gid.to_string()).collect::<Vec<_>>().join(",")
    }

    fn tile_layer(&mut self, common: &str) -> String {
        let Point { x: w, y: h } = self.size;
        let data = if self.infinite {
            let (x, y) = (16 * self.rng.range(-1..=0), 16 * self.rng.range(-1..=0));
            let chunk = |x| format!(r#"<chunk x="{x}" y="{y}" width="16" height="16">{}</chunk>"#, self.cells(256));
            [x, x + 16].map(chunk).concat()
        } else {
            self.cells(w * h)
        };
        format!(r#"<layer{common} width="{w}" height="{h}"><data encoding="csv">{data}</data></layer>"#)
    }

    fn objects(&mut self, common: &str) -> String {
        let order = pick(&mut self.rng, &["topdown", "index"]);
        let object = |_| {
            // Multiples of four fall on whole pixels in every projection here.
            let (x, y) = (4 * self.rng.range(0..=12), 4 * self.rng.range(0..=12));
            let (gid, rotation) = (self.gid(0xc000_0000), pick(&mut self.rng, &[0, 0, 90, 180, -90]));
            format!(r#"<object gid="{gid}" x="{x}" y="{y}" rotation="{rotation}"/>"#)
        };
        format!(r#"<objectgroup{common} draworder="{order}">{}</objectgroup>"#, (0..5).map(object).collect::<String>())
    }

    fn layer(&mut self, depth: u32) -> String {
        let common = [
            self.sometimes(3, |rng| format!(r#" offsetx="{}" offsety="{}""#, rng.range(-9..=9), rng.range(-9..=9))),
            self.sometimes(4, |rng| format!(r#" opacity="0.{}""#, rng.range(3..=9))),
            self.sometimes(4, |rng| format!(r##" tintcolor="#{:06x}""##, rng.next_u64() & 0xff_ffff)),
            self.sometimes(10, |_| r#" visible="0""#.into()),
        ]
        .concat();
        let layer = match self.rng.range(0..=7) {
            0 if depth < 2 => format!("<group{common}>\n{}{}</group>", self.layer(depth + 1), self.layer(depth + 1)),
            1 => {
                let name = format!("i{}.png", self.rng.next_u64());
                format!("<imagelayer{common}>{}</imagelayer>", self.image(&name, 13, 9))
            }
            2 | 3 => self.objects(&common),
            _ => self.tile_layer(&common),
        };
        layer + "\n"
    }

    fn map(&mut self) -> String {
        let grids: &[_] =
            if self.orientation == "isometric" { &[(16, 8), (8, 8), (24, 12)] } else { &[(8, 8), (16, 8), (12, 16)] };
        let grid = Point::from(pick(&mut self.rng, grids));
        let head = format!(
            r#"<map version="1.8" orientation="{}" renderorder="{}" width="{}" height="{}" tilewidth="{}" tileheight="{}" infinite="{}" staggeraxis="{}" staggerindex="{}" hexsidelength="{}">"#,
            self.orientation,
            pick(&mut self.rng, &["right-down", "right-up", "left-down", "left-up"]),
            self.size.x,
            self.size.y,
            grid.x,
            grid.y,
            u8::from(self.infinite),
            pick(&mut self.rng, &["x", "y"]),
            pick(&mut self.rng, &["odd", "even"]),
            if self.orientation == "hexagonal" { pick(&mut self.rng, &[2, 4, 6]) } else { 0 },
        );
        let tilesets: String = (0..self.tilesets).map(|index| self.tileset(index, grid)).collect();
        let ground = self.tile_layer("");
        let layers: String = (0..self.rng.range(0..=3)).map(|_| self.layer(0)).collect();
        format!("{head}\n{tilesets}{ground}\n{layers}</map>\n")
    }
}

fn rasterizer() -> Command {
    let mut command = Command::new("tmxrasterizer");
    command.env("QT_QPA_PLATFORM", "offscreen");
    command
}

/// How the two pictures of a seed's map differ, if they do.
fn difference(orientation: &str, seed: u64) -> Option<String> {
    let (folder, mut rng) = (Folder::new(), Rng::new(seed));
    let (size, infinite, tilesets) = (Point::new(rng.range(4..=9), rng.range(4..=9)), rng.one_in(5), rng.range(1..=3));
    // Tiled 1.8 frames an infinite isometric map off centre, and cuts part of it off.
    let infinite = infinite && orientation != "isometric";
    let path = folder.write("map.tmx", Maker { rng, folder: &folder, orientation, size, infinite, tilesets }.map());
    let done = rasterizer().arg("--no-smoothing").arg(&path).arg(folder.path("tiled.png")).output().unwrap();
    assert!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr));
    let theirs = image::open(folder.path("tiled.png")).unwrap().into_rgba8();
    let (ours, warnings) = tilebeam::render(&path, &RenderOptions::default()).unwrap();
    assert_eq!(warnings, []);

    let premultiplied = |[r, g, b, a]: [u8; 4]| [r, g, b, 255].map(|channel| u32::from(channel) * u32::from(a) / 255);
    let wrong = theirs.enumerate_pixels().filter(|&(x, y, theirs)| {
        let ours = ours.get(x as i32, y as i32);
        let ours = premultiplied([ours.r, ours.g, ours.b, ours.a]);
        ours.into_iter().zip(premultiplied(theirs.0)).any(|(a, b)| a.abs_diff(b) > CHANNEL_SLACK)
    });
    let (wrong, size) = (wrong.count(), Point::new(theirs.width() as i32, theirs.height() as i32));
    if wrong == 0 && ours.size() == size {
        return None;
    }
    tilebeam::save_png(&ours, folder.path("ours.png")).unwrap();
    // Left on disk, to be looked at.
    std::mem::forget(folder);
    Some(format!("seed {seed}, {}: {wrong} pixels differ; size {:?}, Tiled's {size:?}", path.display(), ours.size()))
}

fn compare(orientation: &str, first_seed: u64) {
    if let Err(error) = rasterizer().arg("--version").output() {
        assert!(std::env::var_os("TILEBEAM_ALL_TESTS").is_none(), "tmxrasterizer cannot be run: {error}");
        eprintln!("skipped: tmxrasterizer, of the `tiled` package, is not installed");
        return;
    }
    let seeds = first_seed..first_seed + MAPS_OF_EACH_KIND;
    let differences: Vec<_> = seeds.filter_map(|seed| difference(orientation, seed)).collect();
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

#[test]
fn orthogonal_maps_look_as_in_tiled() {
    compare("orthogonal", 1000);
}

#[test]
fn isometric_maps_look_as_in_tiled() {
    compare("isometric", 2000);
}

#[test]
fn staggered_maps_look_as_in_tiled() {
    compare("staggered", 3000);
}

#[test]
fn hexagonal_maps_look_as_in_tiled() {
    compare("hexagonal", 4000);
}
