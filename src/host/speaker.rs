//! The sound device. A thread of its own opens it, and opens it again whenever it goes away.

use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

use rodio::cpal::{BufferSize, ErrorKind};
use rodio::{DeviceSinkBuilder, MixerDeviceSink, Source};

use crate::apu::{SoundDrain, SoundQueue};

/// How often a missing device is looked for, and how long a working one may take nothing.
const PATIENCE: Duration = Duration::from_secs(1);
/// The device's buffer, in parts of a second.
const BUFFER_PARTS: u32 = 150;

/// A [`SoundDrain`] in the device's own channels, so that rodio has nothing to convert.
struct Feed {
    drain: SoundDrain,
    frame: [f32; 2],
    channel: u16,
    channels: NonZero<u16>,
    rate: NonZero<u32>,
    pulse: Arc<AtomicU32>,
}

impl Iterator for Feed {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.channel == 0 {
            self.frame = self.drain.next()?;
            self.pulse.fetch_add(1, Relaxed);
        }
        let value = match self.channels.get() {
            1 => f32::midpoint(self.frame[0], self.frame[1]),
            _ => self.frame.get(usize::from(self.channel)).copied().unwrap_or(0.0),
        };
        self.channel = (self.channel + 1) % self.channels;
        Some(value)
    }
}

impl Source for Feed {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> NonZero<u16> {
        self.channels
    }

    fn sample_rate(&self) -> NonZero<u32> {
        self.rate
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}

fn open(lost: &Arc<AtomicBool>) -> Option<MixerDeviceSink> {
    let builder = || {
        let lost = lost.clone();
        let on_error = move |error: rodio::cpal::Error| {
            if !matches!(error.kind(), ErrorKind::Xrun | ErrorKind::RealtimeDenied | ErrorKind::DeviceChanged) {
                lost.store(true, Relaxed);
                // A dead device can report without pause.
                std::thread::sleep(Duration::from_millis(20));
            }
        };
        DeviceSinkBuilder::from_default_device().ok().map(|builder| builder.with_error_callback(on_error))
    };
    let short = builder()?.with_buffer_size(BufferSize::Fixed(crate::apu::SAMPLE_RATE / BUFFER_PARTS)).open_stream();
    short.ok().or_else(|| builder()?.open_sink_or_fallback().ok())
}

fn keep_open(queues: &Sender<Option<SoundQueue>>, closing: &Receiver<()>) {
    let waited = || closing.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout);
    let mut warned = false;
    loop {
        // ALSA would otherwise write a screenful to standard error at every try.
        #[cfg(target_os = "linux")]
        let _quiet = alsa::Output::local_error_handler();
        let (lost, pulse) = (Arc::new(AtomicBool::new(false)), Arc::new(AtomicU32::new(0)));
        if let Some(mut sink) = open(&lost) {
            sink.log_on_drop(false);
            let (channels, rate) = (sink.config().channel_count(), sink.config().sample_rate());
            let (queue, drain) = SoundQueue::new(rate.get());
            sink.mixer().add(Feed { drain, frame: [0.0; 2], channel: 0, channels, rate, pulse: pulse.clone() });
            let _ = queues.send(Some(queue));
            // Some devices take seconds to wake.
            let mut silent = 0;
            while silent < 3 && !lost.load(Relaxed) {
                if !waited() {
                    return;
                }
                silent = if pulse.swap(0, Relaxed) == 0 { silent + 1 } else { 0 };
                warned &= silent > 0 || lost.load(Relaxed);
            }
        }
        let _ = queues.send(None);
        if !std::mem::replace(&mut warned, true) {
            eprintln!("warning: there is no sound device; all is silent until there is one");
        }
        if !waited() {
            return;
        }
    }
}

pub(super) struct Speaker {
    queues: Receiver<Option<SoundQueue>>,
    /// Dropping it ends the thread.
    _closing: Sender<()>,
}

impl Speaker {
    pub(super) fn new() -> Self {
        let ((sender, queues), (closing, closed)) = (channel(), channel());
        // With no thread there is no sound, which the game can do without.
        let _ = std::thread::Builder::new().name("sound".into()).spawn(move || keep_open(&sender, &closed));
        Self { queues, _closing: closing }
    }

    /// Waits until the first try to open a device has ended.
    pub(super) fn first_news(&self) -> Option<SoundQueue> {
        self.queues.recv().ok().flatten()
    }

    /// The queue of a device that has come, or `Some(None)` when it has gone.
    pub(super) fn news(&self) -> Option<Option<SoundQueue>> {
        self.queues.try_iter().last()
    }
}
