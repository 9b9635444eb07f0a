//! Writes a game's pictures as an animated GIF.

use std::io::{self, Write};

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use rustc_hash::FxHashMap;

use crate::math::{Point, Rect};
use crate::pace::TICKS_PER_SECOND;
use crate::ppu::Bitmap;

/// Browsers play anything shorter as a tenth of a second.
const MIN_DELAY_CS: u64 = 2;
/// A little under what the format can say, so that a still picture is written again in time.
const MAX_DELAY_CS: u64 = 60_000;
const MAX_COLORS: usize = 256;
const RGB: u32 = 0xff_ffff;

/// Writes a looping GIF, one tick at a time, keeping only two pictures in memory.
///
/// It plays at true speed. A GIF cannot show 60 pictures a second, so about one in three is left out and its time goes
/// to the one before. Colours are exact while a picture has at most 256. Whatever is transparent is laid over black.
///
/// ```
/// use tilebeam::{Bitmap, Color, Point};
/// use tilebeam::internal::{GifWriter};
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
        let stays = self.waiting.as_ref().is_some_and(|(waiting, since_cs)| {
            now_cs - since_cs < MIN_DELAY_CS || (now_cs - since_cs < MAX_DELAY_CS && waiting == picture)
        });
        if !stays {
            self.write_waiting()?;
            self.waiting = Some((picture.clone(), now_cs));
        }
        self.ticks += 1;
        Ok(())
    }

    /// Ends the file, flushes the writer and gives it back. A GIF with no pictures gets a black one.
    pub fn finish(mut self) -> io::Result<W> {
        if self.ticks == 0 {
            self.push(&Bitmap::new(self.size.x, self.size.y))?;
        }
        self.write_waiting()?;
        let mut writer = self.encoder.into_inner().map_err(io_error)?;
        writer.flush().map(|()| writer)
    }

    /// Rounding the total, and not each delay, is what carries the remainder.
    fn now_cs(&self) -> u64 {
        let rate = u64::from(TICKS_PER_SECOND);
        (self.ticks * 100 + rate / 2) / rate
    }

    fn write_waiting(&mut self) -> io::Result<()> {
        let Some((picture, since_cs)) = self.waiting.take() else { return Ok(()) };
        let area = self.written.as_ref().map_or(picture.bounds(), |written| changed(written, &picture));
        let cut = |bitmap: &Bitmap| -> Vec<u32> {
            let rows = (area.y..area.bottom()).flat_map(|y| &bitmap.row(y)[area.x as usize..area.right() as usize]);
            rows.map(|pixel| pixel & RGB).collect()
        };
        let colors = cut(&picture);
        let (mut palette, mut indices) = exact(&colors).unwrap_or_else(|| quantised(&colors));
        // Runs of one index pack far better than scenery that has not changed.
        let clear = u8::try_from(palette.len()).ok().zip(self.written.as_ref()).map(|(clear, written)| {
            let same = colors.iter().zip(cut(written)).map(|(&new, old)| new == old);
            for (index, _) in indices.iter_mut().zip(same).filter(|(_, same)| *same) {
                *index = clear;
            }
            palette.push([0; 3]);
            clear
        });
        let frame = Frame {
            delay: (self.now_cs() - since_cs).max(MIN_DELAY_CS) as u16,
            dispose: DisposalMethod::Keep,
            transparent: clear,
            left: area.x as u16,
            top: area.y as u16,
            width: area.w as u16,
            height: area.h as u16,
            palette: Some(palette.into_flattened()),
            buffer: indices.into(),
            ..Frame::default()
        };
        self.written = Some(picture);
        self.encoder.write_frame(&frame).map_err(io_error)
    }
}

/// The smallest rectangle with every difference in it. A frame cannot be empty, so it has at least one pixel.
fn changed(old: &Bitmap, new: &Bitmap) -> Rect {
    let rows = (0..new.size().y).filter(|&y| old.row(y) != new.row(y)).filter_map(|y| {
        let differs = || old.row(y).iter().zip(new.row(y)).map(|(old, new)| old != new);
        let left = differs().position(|it| it)?;
        let right = differs().rposition(|it| it)?;
        Some(Rect::new(left as i32, y, (right + 1 - left) as i32, 1))
    });
    rows.reduce(Rect::union).unwrap_or(Rect::new(0, 0, 1, 1))
}

/// A palette, and an index into it for each pixel.
type Indexed = (Vec<[u8; 3]>, Vec<u8>);

fn channels(color: u32) -> [u8; 3] {
    let [r, g, b, _] = color.to_le_bytes();
    [r, g, b]
}

fn exact(colors: &[u32]) -> Option<Indexed> {
    let mut palette = Vec::new();
    let mut indices = Vec::with_capacity(colors.len());
    let mut known = FxHashMap::default();
    for run in colors.chunk_by(|a, b| a == b) {
        let index = *known.entry(run[0]).or_insert_with(|| {
            palette.push(channels(run[0]));
            palette.len() - 1
        });
        indices.resize(indices.len() + run.len(), u8::try_from(index).ok()?);
    }
    Some((palette, indices))
}

/// The pixels whose colours agree in the top five bits of each channel.
#[derive(Clone, Copy, Default)]
struct Bin {
    key: usize,
    count: u64,
    sums: [u64; 3],
}

fn key(color: u32) -> usize {
    channels(color).iter().fold(0, |key, &channel| key << 5 | usize::from(channel >> 3))
}

impl Bin {
    fn mean(&self, channel: usize) -> u64 {
        self.sums[channel] / self.count
    }
}

/// How much is gained by cutting a box of bins, and along which channel.
fn widest(bins: &[Bin]) -> (u64, usize) {
    let span = |channel: usize| {
        let means = || bins.iter().map(|bin| bin.mean(channel));
        means().max().unwrap_or(0) - means().min().unwrap_or(0)
    };
    let count: u64 = bins.iter().map(|bin| bin.count).sum();
    (0..3).map(|channel| (span(channel).pow(2) * count.isqrt(), channel)).max().unwrap_or_default()
}

/// Cuts the colour cube into boxes, the widest first. It works on a histogram, so its cost hardly depends on the picture.
fn quantised(colors: &[u32]) -> Indexed {
    let mut bins = vec![Bin::default(); 1 << 15];
    for &color in colors {
        let bin = &mut bins[key(color)];
        bin.key = key(color);
        bin.count += 1;
        for (sum, channel) in bin.sums.iter_mut().zip(channels(color)) {
            *sum += u64::from(channel);
        }
    }
    bins.retain(|bin| bin.count > 0);
    let mut boxes = vec![(widest(&bins), 0..bins.len())];
    // One index is kept for the pixels that have not changed.
    while boxes.len() < MAX_COLORS - 1
        && let Some(best) = (0..boxes.len()).filter(|&at| boxes[at].0.0 > 0).max_by_key(|&at| boxes[at].0)
    {
        let ((_, channel), range) = boxes.swap_remove(best);
        let part = &mut bins[range.clone()];
        part.sort_by_key(|bin| bin.mean(channel));
        let middle = part[0].mean(channel).midpoint(part[part.len() - 1].mean(channel));
        let cut = range.start + part.partition_point(|bin| bin.mean(channel) <= middle);
        boxes.extend([range.start..cut, cut..range.end].map(|half| (widest(&bins[half.clone()]), half)));
    }
    let mut index_of = vec![0; 1 << 15];
    let palette = boxes.into_iter().zip(0..=u8::MAX).map(|((_, range), index)| {
        let part = &bins[range];
        for bin in part.iter() {
            index_of[bin.key] = index;
        }
        let count: u64 = part.iter().map(|bin| bin.count).sum();
        [0, 1, 2].map(|channel| (part.iter().map(|bin| bin.sums[channel]).sum::<u64>() / count) as u8)
    });
    (palette.collect(), colors.iter().map(|&color| index_of[key(color)]).collect())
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
