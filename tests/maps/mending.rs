//! Files as people have them draw as the clean file does, with a warning wherever there was a guess.

use image::ImageFormat;

use crate::support::*;

fn clean() -> String {
    map(&format!("{TILESET}\n{LAYER}"))
}

/// Each of `warnings` is part of one warning, and there are no others.
#[track_caller]
fn assert_mended(folder: &Folder, content: impl AsRef<[u8]>, picture: &str, warnings: &[&str]) {
    let (drawn, given) = folder.render("map.tmx", content);
    assert_eq!(letters(&drawn), picture);
    let all_given = warnings.iter().all(|wanted| given.iter().any(|warning| warning.contains(wanted)));
    assert!(all_given && given.len() == warnings.len(), "wanted {warnings:?}, not {given:#?}");
}

#[test]
fn encodings_and_line_ends_make_no_difference() {
    let folder = Folder::new();
    folder.write("é.png", encoded(&sheet(), ImageFormat::Png));
    let text = clean().replace("t.png", "é.png");
    let latin = |text: &str| text.chars().map(|c| c as u8).collect::<Vec<_>>();
    for bytes in [
        format!("\u{feff}{text}").into_bytes(),
        text.replace('\n', "\r\n").into_bytes(),
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        latin(&format!(r#"<?xml version="1.0" encoding="ISO-8859-1"?>{text}"#)),
        format!(r#"<!DOCTYPE map SYSTEM "map.dtd"><!-- mine -->{text}"#).into_bytes(),
    ] {
        assert_mended(&folder, bytes, "RG/B.", &[]);
    }
    assert_mended(&folder, latin(&text), "RG/B.", &["read as windows-1252"]);
}

#[test]
fn paths_from_another_computer_are_found_near_the_map() {
    let folder = Folder::new();
    folder.write("art/Sheet.png", encoded(&sheet(), ImageFormat::Png));
    let naming = |path| clean().replace("t.png", path);
    assert_mended(&folder, naming(r"art\Sheet.png"), "RG/B.", &[]);
    for path in ["ART/sheet.PNG", r"C:\Users\kim\art\Sheet.png", "../../../Downloads/Sheet.png", "Sheet.png"] {
        assert_mended(&folder, naming(path), "RG/B.", &["Sheet.png instead"]);
    }
}

#[test]
fn stale_sizes_and_counts_give_way_to_the_image() {
    let folder = Folder::new();
    let sized = clean().replace(r#""t.png""#, r#""t.png" width="16" height="16""#);
    assert_mended(&folder, sized, "RG/B.", &["32×8, not 16×16"]);
    let counted = clean().replace(r#"name="t""#, r#"name="t" tilecount="2" columns="2""#);
    assert_mended(&folder, counted, "RG/B.", &["holds 4×1 tiles"]);
}

#[test]
fn cells_may_be_written_as_scripts_write_them() {
    // -2147483646 is tile 2, flipped.
    for cells in ["1,2,3,0,", "1 2\n3 0", "1.0,2.00,3.0,0.0", "1,-2147483646,3,0"] {
        assert_mended(&Folder::new(), clean().replace("1,2,3,0", cells), "RG/B.", &[]);
    }
}

#[test]
fn what_is_not_understood_is_named() {
    let folder = Folder::new();
    for (from, to, warning) in [
        ("<data", "<shader/><data", "map.tmx:3:43: the element `shader` in <layer> is unknown"),
        ("<layer", r#"<layer opactiy="1""#, "did you mean `opacity`?"),
        ("<layer", r#"<layer opacity="NaN""#, "the opacity of layer `ground` is `NaN`"),
        ("<layer", r#"<layer mode="glow""#, "the blend mode `glow`"),
        ("</map>", r#"<layer name="sky"><data encoding="csv"/></layer></map>"#, "layer `sky` has no cells"),
        ("</map>", r#"<objectgroup><object template="no.tx"/></objectgroup></map>"#, "template `no.tx` is missing"),
    ] {
        assert_mended(&folder, clean().replace(from, to), "RG/B.", &[warning]);
    }
}

#[test]
fn what_is_missing_is_named_and_shown_as_a_placeholder() {
    let folder = Folder::new();
    let no_image = clean().replace("t.png", "lost.png");
    assert_mended(&folder, &no_image, "MM/M.", &["the image `lost.png` is missing"]);
    assert_mended(&folder, &no_image, "MM/M.", &[&format!("looked for {}", folder.path("lost.png").display())]);
    let no_tileset = clean().replace(TILESET, r#"<tileset firstgid="1" source="lost.tsx"/>"#);
    assert_mended(&folder, no_tileset, "MM/M.", &["the tileset `lost.tsx` is missing"]);
    assert_mended(&folder, clean().replace("3,0", "3,9"), "RG/BM", &["layer `ground` at 1,1 shows tile 8"]);
}
