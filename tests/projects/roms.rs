//! `.tbrom` files.

use std::io::{Cursor, Write};
use std::path::Path;

use tempfile::TempDir;
use tilebeam::internal::Target;
use tilebeam::{LoadOptions, Report, Rom};

use crate::support::{folder, inputs, repository, write};
use crate::{FLAT, in_level};

fn open(bytes: &[u8]) -> Result<(Rom, Report), String> {
    let files = folder(&[]);
    write(&files.path().join("a.tbrom"), bytes);
    LoadOptions::default().load(files.path().join("a.tbrom")).map_err(|error| error.to_string())
}

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn level(tileset: &Path) -> String {
    crate::support::tmx(&FLAT, "", "")
        .replace(repository("maps/art/terrain.tsx").to_str().unwrap(), tileset.to_str().unwrap())
}

/// A project in `game` whose tileset lies beside that folder.
fn sprawling() -> TempDir {
    let files = folder(&[
        ("game/tilebeam.toml", "levels = ['one.tmx']"),
        ("game/one.tmx", &level(Path::new("../art/terrain.tsx"))),
        ("game/actors/bat.rhai", ""),
        ("game/notes.txt", "private"),
    ]);
    for name in ["terrain.tsx", "terrain.png", "sky.png"] {
        write(&files.path().join("art").join(name), std::fs::read(repository("maps/art").join(name)).unwrap());
    }
    files
}

fn packed(files: &TempDir) -> Vec<u8> {
    tilebeam::internal::pack(files.path().join("game"), Target::Native, None).unwrap().0
}

#[test]
fn a_rom_holds_exactly_what_is_used_and_is_the_same_wherever_it_is_made() {
    let bytes = packed(&sprawling());
    let mut zip = zip::ZipArchive::new(Cursor::new(&bytes)).unwrap();
    let names: Vec<_> = (0..zip.len())
        .map(|index| String::from_utf8_lossy(zip.by_index(index).unwrap().name_raw()).into_owned())
        .collect();
    let art = ["_outside/1/art/terrain.png", "_outside/1/art/terrain.tsx"];
    assert_eq!(names, ["tbrom.json", art[0], art[1], "actors/bat.rhai", "one.tmx", "tilebeam.toml"]);
    assert!(bytes == packed(&sprawling()));
}

#[test]
fn a_rom_plays_tick_for_tick_as_its_folder_does() {
    for path in ["roms/template", "roms/nebula", "maps/showcase/journey.world"].map(repository) {
        let mut options = tilebeam::LoadOptions::default();
        options.bare_map_rules = tilebeam::RulesVersion::NEWEST;
        let roms = [
            options.load(&path).unwrap().0,
            open(&tilebeam::internal::pack(&path, Target::Native, None).unwrap().0).unwrap().0,
        ];
        let [mut loose, mut packed] = roms.each_ref().map(in_level);
        for input in inputs("60 right, 20 right+a, 1 start, 1 -, 1 a, 200 right") {
            loose.step(input);
            packed.step(input);
            assert!(loose.hash() == packed.hash() && loose.samples() == packed.samples(), "{}", path.display());
        }
        assert!(loose.screenshot() == packed.screenshot());
    }
}

#[test]
fn a_rom_reads_nothing_outside_itself() {
    let real = repository("maps/art/terrain.tsx");
    for reference in [real.clone(), Path::new(&"../".repeat(20)).join(real.strip_prefix("/").unwrap_or(&real))] {
        let header = br#"{"version":1,"entry":"one.tmx"}"#;
        let (_, report) = open(&zipped(&[("tbrom.json", header), ("one.tmx", level(&reference).as_bytes())])).unwrap();
        assert!(report.warnings.iter().any(|warning| warning.message.contains("terrain.tsx")), "{:?}", report.warnings);
    }
    let header = serde_json::json!({"version": 1, "entry": repository("maps/meadow.tmx")}).to_string();
    assert!(open(&zipped(&[("tbrom.json", header.as_bytes())])).unwrap_err().contains("does not hold"));
}

#[test]
fn foreign_damaged_oversized_and_newer_roms_are_refused() {
    let whole = packed(&sprawling());
    let mut flipped = whole.clone();
    flipped[whole.len() / 3] ^= 1;
    let mut swollen = zipped(&[("tbrom.json", b"{}")]);
    // The unpacked size, in the zip's directory.
    let entry = swollen.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap();
    swollen[entry + 27] = 0xf0;
    let cases = [
        (b"NES\x1a".to_vec(), "not a Tilebeam ROM"),
        (zipped(&[("a.txt", b"")]), "not a Tilebeam ROM"),
        (whole[..whole.len() / 2].to_vec(), "damaged"),
        (flipped, "damaged"),
        (swollen, "too large"),
        (zipped(&[("tbrom.json", br#"{"version":3}"#)]), "newer Tilebeam"),
    ];
    for (bytes, cause) in cases {
        let error = open(&bytes).unwrap_err();
        assert!(error.contains("a.tbrom") && error.contains(cause), "{error}");
    }
}

#[test]
fn a_rom_for_the_web_has_only_usual_formats_and_looks_and_sounds_alike() {
    let text = "// Grüße\nfn on_start() { music(\"song\"); } fn on_draw() { sprite(\"a\", 9, 9); sprite(\"b\", 30, 9); text(9, 40, \"é\"); }";
    let files = folder(&[
        ("tilebeam.toml", "script = 'a.rhai'\nsprites = { a = 'a.jpg', b = 'b.svg' }\nmusic.song = 'tone.xm'"),
        (
            "b.svg",
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle cx="4" cy="4" r="4" fill="#3c9"/></svg>"##,
        ),
    ]);
    write(&files.path().join("a.rhai"), text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    write(&files.path().join("tone.xm"), std::fs::read(repository("tests/sound/files/tone.xm")).unwrap());
    image::RgbImage::from_fn(16, 16, |x, y| [16 * x as u8, 16 * y as u8, 0].into())
        .save(files.path().join("a.jpg"))
        .unwrap();
    let bytes = tilebeam::internal::pack(files.path(), Target::Web, None).unwrap().0;
    let mut zip = zip::ZipArchive::new(Cursor::new(&bytes)).unwrap();
    for (name, start) in
        [("a.jpg", &b"\x89PNG"[..]), ("b.svg", b"\x89PNG"), ("tone.xm", b"RIFF"), ("a.rhai", text.as_bytes())]
    {
        let mut content = Vec::new();
        std::io::copy(&mut zip.by_name(name).unwrap(), &mut content).unwrap();
        assert!(content.starts_with(start), "{name}");
    }
    let [mut plain, mut web] = [crate::load(&files), open(&bytes).unwrap().0].each_ref().map(in_level);
    // Past the end of the module, at 7.68 s.
    for tick in 0..480 {
        [&mut plain, &mut web].into_iter().for_each(|console| console.step(tilebeam::Input::NONE));
        let loudest = |samples: &[[i16; 2]]| samples.iter().map(|frame| frame[0]).max().unwrap();
        let [plain, web] = [plain.samples(), web.samples()].map(|samples| loudest(samples));
        assert!(plain > 500 && plain.abs_diff(web) < plain.unsigned_abs() / 5, "{tick}: {plain} and {web}");
    }
    assert!(plain.screenshot() == web.screenshot());
}

#[test]
fn an_embedded_image_must_be_a_png_for_the_web() {
    use base64::prelude::{BASE64_STANDARD, Engine};

    let [png, bmp] = [image::ImageFormat::Png, image::ImageFormat::Bmp].map(|format| {
        let mut bytes = Cursor::new(Vec::new());
        image::RgbImage::new(16, 16).write_to(&mut bytes, format).unwrap();
        let data = BASE64_STANDARD.encode(bytes.into_inner());
        let layer = format!(
            "\n<imagelayer><image format='png'><data encoding='base64'>{data}</data></image></imagelayer></map>"
        );
        let files = folder(&[(
            "a.tmx",
            &format!("<map orientation='orthogonal' width='1' height='1' tilewidth='16' tileheight='16'>{layer}"),
        )]);
        tilebeam::internal::pack(files.path().join("a.tmx"), Target::Web, None)
            .map(drop)
            .map_err(|error| error.to_string())
    });
    assert!(png.is_ok() && bmp.as_ref().is_err_and(|error| error.contains("a.tmx: line 2")), "{png:?} {bmp:?}");
}
