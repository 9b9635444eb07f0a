//! Writes a game's pictures as an animated GIF.
//!
//! A GIF counts time in centiseconds, written `cs` here. Each frame holds only the rectangle that has changed, and
//! states how long it stays, so it cannot be written until the next different picture has come.

use std::io::{self, Write};

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

use super::palette::Indexed;
use crate::math::{Point, Rect};
use crate::pace::TICKS_PER_SECOND;
use crate::ppu::Bitmap;

/// Browsers play anything shorter as a tenth of a second.
const MIN_DELAY_CS: u64 = 2;
/// This is a little under what the format can say, so that a still picture is written again in time.
const MAX_DELAY_CS: u64 = 60_000;
const RGB_MASK: u32 = 0xff_ffff;

/// Writes a looping GIF, one tick at a time, keeping only two pictures in memory.
///
/// It plays at true speed. A GIF cannot show 60 pictures a second, so about one in three is left out and its time goes
/// to the one before. Colours are exact while a picture has at most 256. Whatever is transparent is laid over black.
///
/// ```
/// use tilebeam::{Bitmap, Color, Point};
/// use tilebeam::internal::GifWriter;
///
/// let mut gif = GifWriter::new(Vec::new(), Point::new(60, 8))?;
/// for tick in 0..60 {
///     gif.push(&Bitmap::from_fn(60, 8, |x, _| if x < tick { Color::WHITE } else { Color::BLACK }))?;
/// }
/// assert!(gif.finish()?.starts_with(b"GIF89a"));
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct GifWriter<W: Write> {
    encoder: Encoder<W>,
    size: Point,
    ticks: u64,
    /// What a viewer shows after the frames written so far.
    written: Option<Bitmap>,
    /// The picture whose delay is not known yet, and when it appears.
    waiting: Option<(Bitmap, u64)>,
}

fn io_error(error: EncodingError) -> io::Error {
    match error {
        EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}

fn invalid(message: String) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, message)
}

impl<W: Write> GifWriter<W> {
    /// Starts a GIF whose pictures have this size, from 1 to 65,535 pixels each way. Give it a buffered writer.
    pub fn new(writer: W, size: Point) -> io::Result<Self> {
        let (Ok(width @ 1..), Ok(height @ 1..)) = (u16::try_from(size.x), u16::try_from(size.y)) else {
            return Err(invalid(format!("a GIF cannot be {}×{} pixels", size.x, size.y)));
        };
        let mut encoder = Encoder::new(writer, width, height, &[]).map_err(io_error)?;
        encoder.set_repeat(Repeat::Infinite).map_err(io_error)?;
        Ok(Self { encoder, size, ticks: 0, written: None, waiting: None })
    }

    /// Adds the picture of one tick, a sixtieth of a second. It must have the GIF's size.
    pub fn push(&mut self, picture: &Bitmap) -> io::Result<()> {
        if picture.size() != self.size {
            let Point { x, y } = picture.size();
            let Point { x: width, y: height } = self.size;
            return Err(invalid(format!("a picture of {x}×{y} does not fit a GIF of {width}×{height}")));
        }
        let now_cs = self.now_cs();
        if self.starts_new_frame(picture, now_cs) {
            self.write_waiting()?;
            self.waiting = Some((picture.clone(), now_cs));
        }
        self.ticks += 1;
        Ok(())
    }

    fn starts_new_frame(&self, picture: &Bitmap, now_cs: u64) -> bool {
        let Some((waiting, since_cs)) = &self.waiting else { return true };
        let delay_cs = now_cs - since_cs;
        if delay_cs < MIN_DELAY_CS {
            return false;
        }
        delay_cs >= MAX_DELAY_CS || waiting != picture
    }

    /// Ends the file, flushes the writer and gives it back. A GIF with no pictures gets a black one.
    pub fn finish(mut self) -> io::Result<W> {
        if self.ticks == 0 {
            self.push(&Bitmap::new(self.size.x, self.size.y))?;
        }
        self.write_waiting()?;
        let mut writer = self.encoder.into_inner().map_err(io_error)?;
        writer.flush()?;
        Ok(writer)
    }

    /// Returns the time so far. Rounding this total, and not each delay, keeps the errors from adding up.
    fn now_cs(&self) -> u64 {
        let rate = u64::from(TICKS_PER_SECOND);
        (self.ticks * 100 + rate / 2) / rate
    }

    fn write_waiting(&mut self) -> io::Result<()> {
        let Some((picture, since_cs)) = self.waiting.take() else { return Ok(()) };
        let area = match &self.written {
            Some(written) => changed_area(written, &picture),
            None => picture.bounds(),
        };
        let colors = colors_in(&picture, area);
        let mut image = Indexed::new(&colors);
        let transparent = match &self.written {
            Some(written) => make_unchanged_transparent(&mut image, &colors, &colors_in(written, area)),
            None => None,
        };
        let frame = Frame {
            delay: (self.now_cs() - since_cs).max(MIN_DELAY_CS) as u16,
            dispose: DisposalMethod::Keep,
            transparent,
            left: area.x as u16,
            top: area.y as u16,
            width: area.w as u16,
            height: area.h as u16,
            palette: Some(image.palette.into_flattened()),
            buffer: image.indices.into(),
            ..Frame::default()
        };
        self.written = Some(picture);
        self.encoder.write_frame(&frame).map_err(io_error)
    }
}

/// Returns the smallest rectangle with every difference in it. A frame cannot be empty, so it has at least one pixel.
fn changed_area(old: &Bitmap, new: &Bitmap) -> Rect {
    let mut area = Rect::default();
    for y in 0..new.size().y {
        // Comparing whole rows is much quicker than searching them, and most are the same.
        if old.row(y) == new.row(y) {
            continue;
        }
        let pairs = old.row(y).iter().zip(new.row(y));
        if let Some(first) = pairs.clone().position(|(old, new)| old != new)
            && let Some(last) = pairs.clone().rposition(|(old, new)| old != new)
        {
            area = area.union(Rect::new(first as i32, y, (last + 1 - first) as i32, 1));
        }
    }
    if area.is_empty() { Rect::new(0, 0, 1, 1) } else { area }
}

/// Returns the pixels of an area, row by row, without their alpha.
fn colors_in(bitmap: &Bitmap, area: Rect) -> Vec<u32> {
    let mut colors = Vec::with_capacity(area.area() as usize);
    for y in area.y..area.bottom() {
        let row = &bitmap.row(y)[area.x as usize..area.right() as usize];
        colors.extend(row.iter().map(|pixel| pixel & RGB_MASK));
    }
    colors
}

/// Lets the last frame show through wherever a pixel is the same, since runs of one index pack far better than scenery.
/// Returns the transparent index, or `None` if the palette has no room for one.
fn make_unchanged_transparent(image: &mut Indexed, new: &[u32], old: &[u32]) -> Option<u8> {
    let transparent = u8::try_from(image.palette.len()).ok()?;
    image.palette.push([0; 3]);
    for (index, (new, old)) in image.indices.iter_mut().zip(new.iter().zip(old)) {
        if new == old {
            *index = transparent;
        }
    }
    Some(transparent)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ppu::Color;

    struct Shown {
        area: Rect,
        delay_cs: u32,
        rgba: Vec<u8>,
    }

    fn play(pictures: impl IntoIterator<Item = Bitmap>, size: Point) -> Vec<Shown> {
        let mut writer = GifWriter::new(Vec::new(), size).unwrap();
        for picture in pictures {
            writer.push(&picture).unwrap();
        }
        let bytes = writer.finish().unwrap();
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let mut decoder = options.read_info(&bytes[..]).unwrap();
        let mut canvas = vec![[0; 4]; (size.x * size.y) as usize];
        let mut shown = Vec::new();
        while let Some(frame) = decoder.read_next_frame().unwrap() {
            let area = Rect::new(frame.left.into(), frame.top.into(), frame.width.into(), frame.height.into());
            let opaque = area.points().zip(frame.buffer.as_chunks::<4>().0).filter(|(_, pixel)| pixel[3] > 0);
            for (at, pixel) in opaque {
                canvas[(at.y * size.x + at.x) as usize] = *pixel;
            }
            shown.push(Shown { area, delay_cs: frame.delay.into(), rgba: canvas.concat() });
        }
        assert_eq!(decoder.repeat(), Repeat::Infinite);
        shown
    }

    fn dot(tick: i32) -> Bitmap {
        Bitmap::from_fn(200, 4, |x, y| if (x, y) == (tick, 2) { Color::WHITE } else { Color::hex(0x241a33) })
    }

    #[test]
    fn three_seconds_last_three_seconds_and_each_picture_comes_at_its_time() {
        let mut now_cs = 0;
        for frame in play((0..180).map(dot), Point::new(200, 4)) {
            assert!((2..=3).contains(&frame.delay_cs));
            assert_eq!(frame.rgba, dot((now_cs * 6 + 5) / 10).to_rgba(), "at {now_cs} cs");
            now_cs += frame.delay_cs as i32;
        }
        assert_eq!(now_cs, 300);
    }

    #[test]
    fn only_what_changed_is_written_and_a_still_picture_once() {
        let frames = play((0..60).map(|tick| dot(if tick < 30 { 10 } else { 14 })), Point::new(200, 4));
        let written: Vec<_> = frames.iter().map(|frame| (frame.area, frame.delay_cs)).collect();
        assert_eq!(written, [(Rect::new(0, 0, 200, 4), 50), (Rect::new(10, 2, 5, 1), 50)]);
    }

    #[test]
    fn a_picture_can_stay_for_longer_than_one_delay_can_say() {
        let frames = play(std::iter::repeat_n(Bitmap::new(1, 1), 60 * 700), Point::new(1, 1));
        assert_eq!(frames.iter().map(|frame| frame.delay_cs).sum::<u32>(), 70_000);
    }

    #[test]
    fn up_to_256_colours_are_exact_and_more_are_close() {
        let few = |blue| Bitmap::from_fn(16, 16, |x, y| Color::rgba(x as u8, y as u8, blue, 255));
        let frames = play([few(1), few(2)], Point::new(16, 16));
        assert_eq!([&frames[0].rgba, &frames[1].rgba], [&few(1).to_rgba(), &few(2).to_rgba()]);

        let many = Bitmap::from_fn(256, 256, |x, y| Color::rgba(x as u8, y as u8, 90, 255));
        let frames = play([many.clone()], many.size());
        let worst = frames[0].rgba.iter().zip(many.to_rgba()).map(|(got, wanted)| got.abs_diff(wanted)).max();
        assert!(worst <= Some(16), "{worst:?}");
    }

    #[test]
    fn wrong_sizes_and_a_full_disk_are_errors_and_no_pictures_is_still_a_gif() {
        assert!([(0, 4), (4, -1), (65_536, 4)].iter().all(|&size| GifWriter::new(Vec::new(), size.into()).is_err()));
        assert!(GifWriter::new(Vec::new(), Point::new(4, 4)).unwrap().push(&dot(0)).is_err());
        let mut room = [0; 48];
        let mut cramped = GifWriter::new(&mut room[..], Point::new(200, 4)).unwrap();
        assert!(cramped.push(&dot(0)).and_then(|()| cramped.finish()).is_err());
        assert_eq!(play([], Point::new(1, 1))[0].rgba, [0, 0, 0, 255]);
    }
}
