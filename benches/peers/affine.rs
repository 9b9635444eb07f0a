//! One repeating layer, rotated and scaled over the whole screen, against pixman with its nearest filter.

use pixman::{Filter, Fixed, FormatCode, Image, Operation, Repeat, Transform};
use tilebeam::{Bitmap, Color, Fx, Point, Profile, RomBuilder};

use crate::ours::{difference, painter};
use crate::scenes::{Data, MAP_SIDE, SPECS};
use crate::support::race;
use crate::{FRAMES, ROUNDS};

/// The layer goes once round, and zooms from a half to twice its size.
fn turns_and_scale(frame: usize) -> (Fx, Fx) {
    (Fx::ratio(frame as i32, FRAMES as i32), Fx::ratio(32 + 3 * frame as i32 / 2, 64))
}

/// Returns our time and pixman's. pixman gets the layer as one image, since it knows nothing of tiles.
pub(crate) fn race_pixman() -> [f64; 2] {
    let data = Data::new(SPECS[2], false);
    let (width, height, tile) = (data.spec.width, data.spec.height, data.spec.tile);
    let tile_at = |column: i32, row: i32| data.layers[0][(row * MAP_SIDE + column) as usize].unwrap().tile;
    let color =
        |tile_number: usize, x: i32, y: i32| Color::hex(data.tiles[tile_number][(y * tile + x) as usize].unwrap());

    let mut rom = RomBuilder::new(Profile::WIDE);
    let pictures =
        Vec::from_iter((0..64).map(|number| rom.add(&Bitmap::from_fn(tile, tile, |x, y| color(number, x, y)))));
    rom.tile_map("map", Point::new(tile, tile), Point::new(MAP_SIDE, MAP_SIDE), |x, y| Some(pictures[tile_at(x, y)]));
    let mut ours = painter(rom, |scene, frame| {
        let (turns, scale) = turns_and_scale(frame);
        let layer = scene.layer("map");
        (layer.wrap_x, layer.wrap_y) = (true, true);
        layer.turn(Point::ZERO, turns, scale);
    });

    let side = MAP_SIDE * tile;
    let whole = Bitmap::from_fn(side, side, |x, y| color(tile_at(x / tile, y / tile), x % tile, y % tile)).to_rgba();
    let mut pixels = Vec::from_iter(whole.as_chunks().0.iter().map(|&bytes| u32::from_le_bytes(bytes)));
    let side = side as usize;
    let mut source = Image::from_slice_mut(FormatCode::A8R8G8B8, side, side, &mut pixels, 4 * side, false).unwrap();
    source.set_repeat(Repeat::Normal);
    source.set_filter(Filter::Nearest, &[]).unwrap();
    let mut theirs = |screen: &mut [u32], frame: usize| {
        let (turns, scale) = turns_and_scale(frame);
        let [cos, sin] = [turns + Fx::ratio(1, 4), turns].map(|turns| (turns.sin_turns() / scale).to_f64());
        let matrix = [[cos, sin, 0.0], [-sin, cos, 0.0], [0.0, 0.0, 1.0]];
        source.set_transform(Transform::new(matrix.map(|row| row.map(Fixed::from)))).unwrap();
        let (columns, rows) = (width as usize, height as usize);
        let mut screen =
            Image::from_slice_mut(FormatCode::A8R8G8B8, columns, rows, screen, 4 * columns, false).unwrap();
        screen.composite32(Operation::Src, &source, None, (0, 0), (0, 0), (0, 0), (width, height));
    };

    let (mut frame, mut screen) = (vec![0; (width * height * 4) as usize], vec![0; (width * height) as usize]);
    for number in 0..FRAMES {
        ours(&mut frame);
        theirs(&mut screen, number);
        // Where a pixel's middle falls exactly on an edge, the two round different ways.
        let is_on_edges = number % 8 == 0;
        assert!(is_on_edges || difference(&frame, bytemuck::cast_slice(&screen)) < 0.01, "frame {number}");
    }
    race(FRAMES, ROUNDS, [&mut |_| ours(&mut frame), &mut |number| theirs(&mut screen, number)])
}
