//! The sound device. A thread of its own opens it, and opens it again whenever it goes away.

use std::num::NonZero;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

use rodio::cpal::{BufferSize, ErrorKind};
use rodio::{DeviceSinkBuilder, MixerDeviceSink, Source};

use crate::apu::{SAMPLE_RATE, SoundDrain, SoundQueue};
use crate::files::say;

/// How often a missing device is looked for, and a working one is checked.
const CHECK_INTERVAL: Duration = Duration::from_secs(1);
/// A device that takes no sound for this many checks is gone. Some take seconds to wake.
const MAX_IDLE_CHECKS: u32 = 3;
/// The size that the device's buffer is asked to have, which is under 7 ms of sound.
const BUFFER_FRAMES: u32 = SAMPLE_RATE / 150;

/// What has happened to the sound device.
pub(super) enum DeviceChange {
    /// One has been opened, and plays what is pushed into this queue.
    Opened(SoundQueue),
    /// There is none any more.
    Lost,
}

/// What the audio thread tells the thread that watches over it.
#[derive(Default)]
struct Health {
    has_failed: AtomicBool,
    has_played: AtomicBool,
}

/// A [`SoundDrain`] in the device's own channels, so that rodio has nothing to convert.
struct Feed {
    drain: SoundDrain,
    /// The left and the right sample that are being handed out.
    frame: [f32; 2],
    /// The channel whose sample comes next.
    channel: u16,
    channels: NonZero<u16>,
    rate: NonZero<u32>,
    health: Arc<Health>,
}

impl Iterator for Feed {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.channel == 0 {
            self.frame = self.drain.next()?;
            self.health.has_played.store(true, Relaxed);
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

fn open_device(health: &Arc<Health>) -> Option<MixerDeviceSink> {
    let builder = || {
        let health = health.clone();
        let on_error = move |error: rodio::cpal::Error| {
            let is_harmless =
                matches!(error.kind(), ErrorKind::Xrun | ErrorKind::RealtimeDenied | ErrorKind::DeviceChanged);
            if !is_harmless {
                health.has_failed.store(true, Relaxed);
                // A dead device can report without pause.
                std::thread::sleep(Duration::from_millis(20));
            }
        };
        Some(DeviceSinkBuilder::from_default_device().ok()?.with_error_callback(on_error))
    };
    match builder()?.with_buffer_size(BufferSize::Fixed(BUFFER_FRAMES)).open_stream() {
        Ok(sink) => Some(sink),
        // Not every device takes so short a buffer.
        Err(_) => builder()?.open_sink_or_fallback().ok(),
    }
}

/// The thread's side of a [`Speaker`].
struct DeviceThread {
    changes: Sender<DeviceChange>,
    closing: Receiver<()>,
    /// Whether the player has been told of the present silence.
    has_warned: bool,
}

impl DeviceThread {
    fn run(mut self) -> ControlFlow<()> {
        loop {
            // ALSA would otherwise write a screenful to standard error at every try.
            #[cfg(target_os = "linux")]
            let _quiet = alsa::Output::local_error_handler();
            let health = Arc::new(Health::default());
            if let Some(sink) = open_device(&health) {
                self.play_until_lost(sink, &health)?;
            }
            self.report(DeviceChange::Lost);
            if !self.has_warned {
                say("warning: there is no sound device; all is silent until there is one");
                self.has_warned = true;
            }
            self.wait()?;
        }
    }

    fn play_until_lost(&mut self, mut sink: MixerDeviceSink, health: &Arc<Health>) -> ControlFlow<()> {
        sink.log_on_drop(false);
        let channels = sink.config().channel_count();
        let rate = sink.config().sample_rate();
        let (queue, drain) = SoundQueue::new(rate.get());
        sink.mixer().add(Feed { drain, frame: [0.0; 2], channel: 0, channels, rate, health: health.clone() });
        self.report(DeviceChange::Opened(queue));

        let mut idle_checks = 0;
        while idle_checks < MAX_IDLE_CHECKS {
            self.wait()?;
            if health.has_failed.load(Relaxed) {
                break;
            }
            if health.has_played.swap(false, Relaxed) {
                idle_checks = 0;
                self.has_warned = false;
            } else {
                idle_checks += 1;
            }
        }
        ControlFlow::Continue(())
    }

    fn report(&self, change: DeviceChange) {
        // If nobody listens any more, the next wait ends the thread.
        let _ = self.changes.send(change);
    }

    /// Sleeps until the next check. It breaks if the speaker has been dropped.
    fn wait(&self) -> ControlFlow<()> {
        match self.closing.recv_timeout(CHECK_INTERVAL) {
            Err(RecvTimeoutError::Timeout) => ControlFlow::Continue(()),
            _ => ControlFlow::Break(()),
        }
    }
}

pub(super) struct Speaker {
    changes: Receiver<DeviceChange>,
    /// Dropping it ends the thread.
    _closing: Sender<()>,
}

impl Speaker {
    pub(super) fn new() -> Self {
        let (sender, changes) = channel();
        let (closing, closed) = channel();
        let thread = DeviceThread { changes: sender, closing: closed, has_warned: false };
        // With no thread there is no sound, which the game can do without.
        let _ = std::thread::Builder::new().name("sound".into()).spawn(move || thread.run());
        Self { changes, _closing: closing }
    }

    /// Waits until the first try to open a device has ended, and gives the device's queue if there is one.
    pub(super) fn wait_for_device(&self) -> Option<SoundQueue> {
        match self.changes.recv() {
            Ok(DeviceChange::Opened(queue)) => Some(queue),
            _ => None,
        }
    }

    /// The latest change since this was last asked, if there has been one. It never waits.
    pub(super) fn poll(&self) -> Option<DeviceChange> {
        self.changes.try_iter().last()
    }
}
