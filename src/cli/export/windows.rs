//! What an export for Windows has of its own: the game's icon and name, no console, and a dialog for errors.

use std::error::Error;

use editpe::constants::IMAGE_SUBSYSTEM_WINDOWS_GUI;
use editpe::types::VersionU16;
use editpe::{DataDirectoryType, Image, VersionInfo, VersionStringTable};
use tilebeam::Rom;
use tilebeam::internal::{encode_png, icon_of_side, say};

const ICON_SIDES: [i32; 5] = [256, 64, 48, 32, 16];
/// The strings of the version information are American English, in UTF-16.
const LANGUAGE: VersionU16 = VersionU16 { major: 0x0409, minor: 0x04b0 };

pub(super) fn is_program(bytes: &[u8]) -> bool {
    bytes.starts_with(b"MZ")
}

/// Returns a program with a game's icon and name, which opens no console window beside its own.
pub(super) fn dressed_as(program: &[u8], game: &Rom) -> Result<Vec<u8>, Box<dyn Error>> {
    if needs_visual_cpp(program) {
        say(
            "warning: players will need the Visual C++ runtime; a tilebeam from a release, or built in a checkout, does not",
        );
    }
    let mut image = Image::parse(without_certificate(program)?)?;
    let mut resources = image.resource_directory().cloned().unwrap_or_default();
    resources.remove_main_icon()?;
    resources.set_main_icon(icon_file(game)?)?;

    let names = ["FileDescription", "ProductName"].map(|key| (key.to_owned(), game.title().to_owned()));
    let key = format!("{:04x}{:04x}", { LANGUAGE.major }, { LANGUAGE.minor });
    let strings = vec![VersionStringTable { key, strings: names.into_iter().collect() }];
    resources.set_version_info(&VersionInfo { strings, vars: vec![LANGUAGE], ..VersionInfo::default() })?;
    image.set_resource_directory(resources)?;
    image.set_subsystem(IMAGE_SUBSYSTEM_WINDOWS_GUI);
    Ok(image.data().to_vec())
}

fn needs_visual_cpp(program: &[u8]) -> bool {
    // The name is put together here, or every tilebeam binary would hold it.
    let library = format!("{}.dll", std::hint::black_box("vcruntime140").to_uppercase());
    program.windows(library.len()).any(|text| text == library.as_bytes())
}

/// Takes any signature off a program. It would not hold for the export, and would be in the way of the author's own.
fn without_certificate(program: &[u8]) -> Result<Vec<u8>, Box<dyn Error>> {
    /// The DOS header says here how far into the file the PE header is.
    const PE_POINTER: usize = 0x3c;
    /// The header of a 64-bit program says here where the certificate is and how long, in four bytes each.
    const CERTIFICATE_ENTRY: usize = 168;

    let image = Image::parse(program)?;
    let mut bare = program.to_vec();
    let certificate = image.data_directory(DataDirectoryType::CertificateTable).filter(|table| table.size > 0);
    if let Some(certificate) = certificate {
        let pe_header = u32::from_le_bytes(program[PE_POINTER..][..4].try_into()?) as usize;
        bare.get_mut(pe_header + CERTIFICATE_ENTRY..)
            .and_then(<[u8]>::first_chunk_mut::<8>)
            .ok_or("it is cut short")?
            .fill(0);
        bare.truncate(certificate.virtual_address as usize);
    }
    Ok(bare)
}

/// Makes an `.ico`, which is a directory and then a PNG of each size.
fn icon_file(game: &Rom) -> std::io::Result<Vec<u8>> {
    const HEADER_BYTES: usize = 6;
    const ENTRY_BYTES: usize = 16;

    let mut directory = vec![0, 0, 1, 0, ICON_SIDES.len() as u8, 0];
    let mut images = Vec::new();
    for side in ICON_SIDES {
        let png = encode_png(&icon_of_side(game, side))?;
        let offset = HEADER_BYTES + ICON_SIDES.len() * ENTRY_BYTES + images.len();
        // A side of 256 is written as 0. There is no palette, and there is one plane of 32 bits.
        directory.extend([side as u8, side as u8, 0, 0, 1, 0, 32, 0]);
        directory.extend((png.len() as u32).to_le_bytes());
        directory.extend((offset as u32).to_le_bytes());
        images.extend(png);
    }
    Ok([directory, images].concat())
}

/// Shows an error to a player who has no console to read it in.
#[cfg_attr(not(windows), expect(unused_variables, reason = "elsewhere it goes to standard error alone"))]
pub(super) fn show_error(title: &str, message: &str) {
    #[cfg(windows)]
    if !message.is_empty() {
        // The error is printed too, so there is nothing more to do if even this fails.
        win_msgbox::error::<win_msgbox::Okay>(message).title(title).show().ok();
    }
}
