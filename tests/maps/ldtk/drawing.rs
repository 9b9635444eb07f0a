//! Each tile is drawn where the file puts it.

use image::{ImageFormat, Rgba, RgbaImage};
use tilebeam::prelude::*;
use tilebeam::{Color, Point, Rng};

use super::*;
use crate::formats::aseprite;
use crate::support::{COLORS, encoded, letters, pick};

#[track_caller]
fn drawn(size: [i32; 2], layers: &[Value]) -> String {
    letters(&Folder::new().draw_ldtk(&one_level(size, layers), |_| {}))
}

/// The colour of each pixel in a row, as a letter.
fn row(picture: &Bitmap, y: i32) -> String {
    let letter = |x| COLORS.iter().find(|(_, color)| *color == picture.get(x, y)).map_or('?', |color| color.0);
    (0..picture.size().x).map(letter).collect()
}

#[test]
fn the_first_layer_and_the_last_tile_are_in_front_and_a_hidden_layer_is_not_drawn() {
    let back = tiles(&[tile(0, 0, 0), tile(0, 8, 0), tile(1, 8, 0), tile(0, 16, 0)]);
    let hidden = with(tiles(&[tile(3, 0, 0)]), json!({"visible": false}));
    assert_eq!(drawn([4, 1], &[hidden, tiles(&[tile(2, 16, 0)]), back]), "RGB.");
}

#[test]
fn an_int_grid_has_its_colours_only_if_it_has_no_tiles() {
    let grid = int_grid(&["#d", "H."]);
    assert_eq!(drawn([2, 2], std::slice::from_ref(&grid)), "RG/B.");
    let ruled = with(grid.clone(), json!({"__tilesetDefUid": TILESET, "autoLayerTiles": [tile(3, 8, 8)]}));
    assert_eq!(drawn([2, 2], &[ruled]), "../.W");
    let old = with(grid, json!({"intGridCsv": null, "intGrid": [{"coordId": 1, "v": 0}, {"coordId": 2, "v": 2}]}));
    assert_eq!(drawn([2, 2], &[old]), ".R/B.");
}

#[test]
fn grids_of_different_sizes_lie_over_one_another() {
    let coarse = with(int_grid(&["d."]), json!({"__gridSize": 24}));
    let fine = with(int_grid(&["...#"]), json!({"__gridSize": 4, "__pxTotalOffsetX": 2}));
    let picture = Folder::new().draw_ldtk(&one_level([4, 1], &[fine, tiles(&[tile(2, 0, 0)]), coarse]), |_| {});
    assert_eq!(row(&picture, 0), "BBBBBBBBGGGGGGRRRRGGGGGG........");
    assert_eq!(row(&picture, 4), "BBBBBBBBGGGGGGGGGGGGGGGG........");
}

#[test]
fn a_tile_that_is_smaller_than_its_cell_keeps_to_the_layers_pivot() {
    let pivot = json!({"__gridSize": 16, "def": {"tilePivotX": 1, "tilePivotY": 1}});
    assert_eq!(drawn([2, 2], &[with(tiles(&[tile(0, 0, 0)]), pivot)]), "../.R");
}

#[test]
fn the_opacities_of_a_tile_and_its_layer_multiply() {
    let faint = with(tiles(&[with(tile(3, 0, 0), json!({"a": 0.5}))]), json!({"__opacity": 0.5}));
    let picture = Folder::new().draw_ldtk(&one_level([1, 1], &[faint, tiles(&[tile(0, 0, 0)])]), |_| {});
    assert_eq!(picture.get(0, 0), Color::rgba(255, 64, 64, 255));
}

#[test]
fn any_tiles_are_drawn_as_they_would_be_one_by_one() {
    let folder = Folder::new();
    let pattern = |x: i32, y: i32| {
        if (x + 2 * y) % 5 == 0 { Color::CLEAR } else { Color::rgba(x as u8 * 8, y as u8 * 32, 9, 255) }
    };
    let image = RgbaImage::from_fn(32, 8, |x, y| {
        let Color { r, g, b, a } = pattern(x as i32, y as i32);
        Rgba([r, g, b, a])
    });
    folder.write("t.png", encoded(&image, ImageFormat::Png));
    for seed in 0..60 {
        let mut rng = Rng::new(seed);
        let (mut layers, mut expected) = (Vec::new(), [[Color::CLEAR; 40]; 24]);
        for _ in 0..3 {
            let (offset, step) = (Point::new(rng.range(-9..=9), rng.range(-9..=9)), pick(&mut rng, &[1, 8]));
            let mut placed = Vec::new();
            for _ in 0..12 {
                let (id, flips) = (rng.range(0..=3), rng.range(0..=3));
                let at = Point::new(rng.range(-12..=44) / step * step, rng.range(-12..=28) / step * step);
                placed.push(with(tile(id, at.x, at.y), json!({"f": flips})));
                for (x, y) in (0..64).map(|index| (index % 8, index / 8)) {
                    let color = pattern(
                        8 * id + if flips & 1 == 1 { 7 - x } else { x },
                        if flips & 2 == 2 { 7 - y } else { y },
                    );
                    let row = expected.get_mut((at.y + offset.y + y) as usize);
                    if let Some(pixel) =
                        row.and_then(|row| row.get_mut((at.x + offset.x + x) as usize)).filter(|_| color.a > 0)
                    {
                        *pixel = color;
                    }
                }
            }
            let grid = pick(&mut rng, &[3, 8, 8, 12]);
            let placing = json!({"__pxTotalOffsetX": offset.x, "__pxTotalOffsetY": offset.y, "__gridSize": grid});
            layers.insert(0, with(tiles(&placed), placing));
        }
        let picture = folder.draw_ldtk(&one_level([5, 3], &layers), |_| {});
        assert!(picture == Bitmap::from_fn(40, 24, |x, y| expected[y as usize][x as usize]), "seed {seed}");
    }
}

#[test]
fn a_background_is_cropped_scaled_and_repeated_as_its_level_says() {
    let background = |members: Value| {
        let level = with(with(level("One", [5, 1], &[]), json!({"bgRelPath": "t.png"})), members);
        letters(&Folder::new().draw_ldtk(&project("Free", &[level]), |_| {}))
    };
    assert_eq!(
        background(json!({"__bgPos": {"cropRect": [0, 0, 32, 8], "scale": [1, 1], "topLeftPx": [8, 0]}})),
        ".RGBW"
    );
    assert_eq!(
        background(json!({"__bgPos": {"cropRect": [8, 0, 20, 4], "scale": [2, 2], "topLeftPx": [0, 0]}})),
        "GGBBW"
    );
    assert_eq!(background(json!({"bgPos": "Repeat", "bgPivotX": 1})), "WRGBW");
}

#[test]
fn an_entitys_picture_is_fitted_to_its_box_in_each_way() {
    // The picture is red, green and blue. The box has its pivot at the bottom right of a level of 6×2 cells.
    for (mode, [width, height], expected) in [
        ("Stretch", [48, 8], "....../RRGGBB"),
        ("FitInside", [40, 8], "....../...RGB"),
        ("Cover", [32, 16], "..GGBB/..GGBB"),
        ("Repeat", [40, 16], ".RGBRG/.RGBRG"),
        ("FullSizeCropped", [16, 16], "....../....RG"),
        ("FullSizeUncropped", [8, 8], "....../...RGB"),
        ("NineSlice", [40, 8], "....../.RGGGB"),
    ] {
        let members = json!({
            "px": [48, 16], "__pivot": [1, 1], "width": width, "height": height,
            "__tile": {"tilesetUid": TILESET, "x": 0, "y": 0, "w": 24, "h": 8},
            "def": {"tileRenderMode": mode, "nineSliceBorders": [0, 8, 0, 8]},
        });
        let project = one_level([6, 2], &[entities(&[with(entity("Thing", [0, 0], &[]), members)])]);
        assert_eq!(letters(&Folder::new().draw_ldtk(&project, |_| {})), expected, "{mode}");
        let bare = Folder::new().draw_ldtk(&project, |options| options.no_objects = true);
        assert_eq!(letters(&bare), "....../......");
    }
}

#[test]
fn a_tileset_may_be_an_aseprite_file() {
    let folder = Folder::new();
    let as_tiled_draws_it = folder.write("t.aseprite", aseprite(true)).with_file_name("map.tmx");
    let layer = r#"<imagelayer><image source="t.aseprite"/></imagelayer>"#;
    let (image, _) = folder.render(as_tiled_draws_it.to_str().unwrap(), crate::support::map(layer));
    let mut project = one_level([1, 1], &[tiles(&[tile(0, 0, 0)])]);
    project["defs"]["tilesets"][0] =
        json!({"uid": TILESET, "identifier": "t", "relPath": "t.aseprite", "tileGridSize": 8});
    let picture = folder.draw_ldtk(&project, |_| {});
    assert!(picture.get(4, 4).a > 0 && picture == Bitmap::from_fn(8, 8, |x, y| image.get(x, y)));
}

#[test]
fn a_world_is_drawn_whole_or_one_level_at_a_time() {
    let second = with(level("Two", [1, 1], &[tiles(&[tile(1, 0, 0)])]), json!({"worldX": 16, "worldY": 8}));
    let levels = [level("One", [2, 1], &[tiles(&[tile(0, 0, 0)])]), second];
    let draw = |layout: &str, name: Option<&str>| {
        letters(&Folder::new().draw_ldtk(&project(layout, &levels), |options| options.level = name.map(Into::into)))
    };
    assert_eq!(draw("Free", None), "R../..G");
    assert_eq!(draw("Free", Some("two")), "G");
    assert_eq!(draw("LinearVertical", None), "R.....G");
}

#[test]
fn a_layer_with_parallax_lags_behind_the_camera_and_may_be_scaled() {
    // Returns where a blue tile in the middle of a wide level begins and ends on the screen, with the hero at a column.
    let blue_at = |column: i32, is_scaled: bool| {
        let parallax = json!({"def": {"parallaxFactorX": 0.5, "parallaxScaling": is_scaled}});
        let rows = [".".repeat(200), ".".repeat(200), "#".repeat(200)];
        let ground = int_grid(&rows.each_ref().map(String::as_str));
        let layers =
            [entities(&[entity("player", [column, 1], &[])]), ground, with(tiles(&[tile(2, 800, 0)]), parallax)];
        let (rom, _) = open(&one_level([200, 3], &layers));
        let mut console = Console::new(rom.clone(), Platformer::new(&rom));
        console.step(Input::default());
        let screen = console.screenshot();
        let row = (0..screen.size().y).map(|y| row(&screen, y)).find(|row| row.contains("BB")).unwrap();
        (row.find('B').unwrap() as i32, row.matches('B').count())
    };
    let (start, width) = blue_at(100, false);
    assert_eq!((blue_at(110, false), width), ((start - 40, 8), 8));
    let (scaled_start, scaled_width) = blue_at(100, true);
    assert_eq!((scaled_start, scaled_width), (start, 4));
}
