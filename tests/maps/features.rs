//! What `tmxrasterizer` 1.8 cannot vouch for, against values worked out by hand.

use tilebeam::prelude::*;
use tilebeam::{Bitmap, RenderOptions};

use crate::support::*;

/// The box around the pixels of a colour.
fn extent(picture: &Bitmap, color: Color) -> Rect {
    let all = (0..picture.size().y).flat_map(|y| (0..picture.size().x).map(move |x| Rect::new(x, y, 1, 1)));
    all.filter(|at| picture.get(at.x, at.y) == color).fold(Rect::default(), Rect::union)
}

const RED: Color = COLORS[0].1;

#[test]
fn blend_modes_combine_a_layer_with_those_under_it() {
    let under = r#"<layer><data encoding="csv">1,4,4,0</data></layer>"#;
    for (mode, wanted) in [("normal", "BR/WB"), ("add", "MW/WB"), ("multiply", "KR/WB"), ("difference", "M?/KB")] {
        let over = format!(r#"<layer mode="{mode}"><data encoding="csv">3,1,4,3</data></layer>"#);
        assert_eq!(letters(&Folder::new().draw(map(&format!("{TILESET}{under}{over}")))), wanted, "{mode}");
    }
}

#[test]
fn an_oblique_map_moves_each_row_along() {
    let picture = Folder::new()
        .draw(map_with(r#"orientation="oblique" skewx="4" width="2" height="2""#, &format!("{TILESET}{LAYER}")));
    assert_eq!(picture.size(), Point::new(24, 16));
    // A tile stays upright, on the bottom-left corner of its cell.
    assert_eq!(extent(&picture, RED), Rect::new(4, 0, 8, 8));
    assert_eq!(extent(&picture, COLORS[2].1), Rect::new(8, 8, 8, 8));
}

#[test]
fn render_size_and_fill_mode_fit_part_of_an_image_to_the_grid() {
    for (how, wanted) in [
        ("", Rect::new(0, 6, 4, 2)),
        (r#"tilerendersize="grid""#, Rect::new(0, 0, 8, 8)),
        (r#"tilerendersize="grid" fillmode="preserve-aspect-fit""#, Rect::new(0, 2, 8, 4)),
    ] {
        let picture = Folder::new().draw(map(&format!(
            r#"<tileset firstgid="1" {how}><tile id="0" x="4" y="1" width="4" height="2"><image source="t.png"/></tile>
            </tileset><layer><data encoding="csv">1,0,0,0</data></layer>"#
        )));
        assert_eq!(extent(&picture, RED), wanted, "{how}");
    }
}

#[test]
fn a_tile_object_is_scaled_then_turned_about_its_corner() {
    let object = r#"<objectgroup><object gid="1" x="2" y="1" width="12" height="4" rotation="90"/></objectgroup>"#;
    assert_eq!(extent(&Folder::new().draw(map(&format!("{TILESET}{object}"))), RED), Rect::new(2, 1, 4, 12));
}

#[test]
fn an_image_layer_repeats_both_ways_from_its_offset() {
    let folder = Folder::new();
    let layer = r#"<imagelayer offsetx="8" offsety="8" repeatx="1"><image source="t.png"/></imagelayer>"#;
    let mut options = RenderOptions::default();
    options.region = Some(Rect::new(-8, 0, 56, 24));
    let (picture, _) = tilebeam::render(folder.write("map.tmx", map(layer)), &options).unwrap();
    assert_eq!(letters(&picture), "......./BWRGBWR/.......");
}

#[test]
fn text_is_aligned_and_wrapped_in_its_box() {
    let ink = |how: &str, text: &str| {
        let text = format!(r##"<text color="#ff0000" pixelsize="12" {how}>{text}</text>"##);
        let layer = format!(r#"<objectgroup><object width="64" height="64">{text}</object></objectgroup>"#);
        extent(&Folder::new().draw(map_with(r#"width="16" height="8""#, &layer)), RED)
    };
    let (first, last) = (ink("", "Hi"), ink(r#"halign="right" valign="bottom""#, "Hi"));
    assert!(!first.is_empty() && first.right() < 16 && first.bottom() < 16, "{first:?}");
    assert!(last.size() == first.size() && last.x > 48 && last.y > 48 && last.right() <= 64, "{last:?}");
    let (long, wrapped) = (ink("", "HHHHHHH HHHHHHH"), ink(r#"wrap="1""#, "HHHHHHH HHHHHHH"));
    assert!(long.w > 64 && wrapped.w <= 64 && wrapped.h > 2 * long.h, "{long:?} {wrapped:?}");
    assert_eq!(ink("", "HHHHHHH\nHHHHHHH"), wrapped);
}

#[derive(Clone, serde::Serialize, serde::Deserialize)]
struct Viewer;

impl Game for Viewer {
    fn update(&mut self, _: &mut Tick) {}

    fn draw(&self, scene: &mut Scene) {
        scene.level(Point::new(0, 0));
    }
}

#[test]
fn overlapping_animations_each_keep_their_own_time_when_baked() {
    let animation = |id, next, ms| {
        let frames = [id, next].map(|tile| format!(r#"<frame tileid="{tile}" duration="{ms}"/>"#)).concat();
        format!(r#"<tile id="{id}"><animation>{frames}</animation></tile>"#)
    };
    let tileset = tileset_with(&(animation(0, 1, 200) + &*animation(2, 3, 300)));
    let objects = r#"<objectgroup><object gid="1" x="0" y="8"/><object gid="3" x="4" y="8"/></objectgroup>"#;
    let rom = Folder::new().load(&map_with(r#"width="40" height="30""#, &format!("{tileset}{objects}")));
    let mut console = Console::new(rom, Viewer);
    // Every 100 ms from 50 ms on, for longer than the 1200 ms in which the two repeat together.
    for (left, right) in "RRGGRRGGRRGGRRGG".chars().zip("BBBWWWBBBWWWBBBW".chars()) {
        (0..3).for_each(|_| console.step(Input::NONE));
        let screen = console.screenshot();
        let letter = |x| COLORS.iter().find(|(_, color)| *color == screen.get(x, 4)).map(|(letter, _)| *letter);
        assert_eq!([letter(2), letter(6)], [Some(left), Some(right)], "at tick {}", console.ticks());
        (0..3).for_each(|_| console.step(Input::NONE));
    }
}

#[test]
fn parallax_layers_line_up_when_the_view_is_centred_on_their_origin() {
    let corner = |origin: Point| {
        let rom = Folder::new().load(&map_with(
            &format!(r#"width="90" height="90" parallaxoriginx="{}" parallaxoriginy="{}""#, origin.x, origin.y),
            r#"<imagelayer parallaxx="0.5" parallaxy="0.25" offsetx="9" offsety="9"><image source="t.png"/></imagelayer>"#,
        ));
        (extent(&Console::new(rom.clone(), Viewer).screenshot(), RED).corner(), rom.view_size())
    };
    let view = corner(Point::new(0, 0)).1;
    assert_eq!(corner(Point::new(view.x / 2, view.y / 2)).0, Point::new(9, 9));
    // The layer moves by the distance from the origin to the view's centre, times one less its factor.
    assert_eq!(corner(Point::new(view.x / 2 - 40, view.y / 2 - 40)).0, Point::new(29, 39));
}
