//! A host that keeps everything in memory.
#![allow(dead_code, reason = "each test crate uses its own part of this")]

use std::cell::Cell;
use std::collections::BTreeMap;
use std::io;
use std::ops::ControlFlow;
use std::time::Duration;

use tilebeam::internal::{Export, Frontend, Host, HostEvent, Pacing, Setup, Storage, StorageError, StorageKey};
use tilebeam::{Console, Game, Point, Replay};

#[derive(Clone, Default)]
pub(crate) struct Memory {
    pub stored: BTreeMap<StorageKey, Vec<u8>>,
    pub exported: Vec<Vec<u8>>,
    pub is_full: bool,
}

impl Storage for Memory {
    fn name(&self, _: &StorageKey) -> String {
        "memory".into()
    }

    fn read(&self, key: &StorageKey) -> io::Result<Option<Vec<u8>>> {
        Ok(self.stored.get(key).cloned())
    }

    fn write(&mut self, key: &StorageKey, bytes: &[u8]) -> io::Result<()> {
        if self.is_full {
            return Err(io::Error::other("it is full"));
        }
        self.stored.insert(key.clone(), bytes.into());
        Ok(())
    }

    fn set_aside(&mut self, key: &StorageKey) -> io::Result<String> {
        self.stored.remove(key);
        Ok("elsewhere".into())
    }

    fn export(&mut self, export: Export) -> std::result::Result<(), StorageError> {
        self.exported.push((export.encode)().unwrap());
        Ok(())
    }
}

pub(crate) type PowerOn<G> = Box<dyn Fn(&Replay) -> Console<G>>;

pub(crate) struct TestHost<G> {
    pub storage: Memory,
    pub frame: Vec<u8>,
    pub log: Vec<String>,
    pub has_quit: bool,
    pub frames: u32,
    /// Each look at the clock moves it on by `look`, which stands for the work done in between.
    pub look: Duration,
    pub looked: Cell<Duration>,
    pub power_on: Option<PowerOn<G>>,
    /// If it is there, it is given the hash after each tick.
    pub hashes: Option<Vec<u64>>,
    pub rumbles: usize,
}

impl<G: Game> Host<G> for TestHost<G> {
    type Storage = Memory;

    const STOPWATCH: fn() -> Duration = || Duration::ZERO;

    fn now(&self) -> Duration {
        self.looked.set(self.looked.get() + self.look);
        Duration::from_secs(1) * self.frames / 60 + self.looked.get()
    }

    fn storage(&mut self) -> &mut Self::Storage {
        &mut self.storage
    }

    fn frame_buffer(&mut self, size: Point) -> Option<&mut [u8]> {
        self.frame.resize((size.x * size.y * 4) as usize, 0);
        Some(&mut self.frame)
    }

    fn log(&mut self, line: &str) {
        self.log.push(line.into());
    }

    fn rumble(&mut self, _: usize, _: u8, _: u8) {
        self.rumbles += 1;
    }

    fn after_tick(&mut self, frontend: &mut Frontend<G>) -> ControlFlow<()> {
        if let Some(hashes) = &mut self.hashes {
            hashes.push(frontend.console().hash());
        }
        ControlFlow::Continue(())
    }

    fn quit(&mut self, _: &mut Frontend<G>) {
        self.has_quit = true;
    }

    fn power_on_for(&mut self, replay: &Replay) -> Option<Console<G>> {
        self.power_on.as_ref().map(|power_on| power_on(replay))
    }
}

impl<G: Game> TestHost<G> {
    pub(crate) fn new(storage: Memory) -> Self {
        Self {
            storage,
            frame: Vec::new(),
            log: Vec::new(),
            has_quit: false,
            frames: 0,
            look: Duration::ZERO,
            looked: Cell::default(),
            power_on: None,
            hashes: None,
            rumbles: 0,
        }
    }

    pub(crate) fn connect(console: Console<G>, setup: Setup, storage: Memory) -> (Self, Frontend<G>) {
        let mut host = Self::new(storage);
        let mut frontend = Frontend::with_setup(console, Pacing::Strict, setup);
        frontend.connect(&mut host);
        frontend.announce("", 0);
        (host, frontend)
    }

    pub(crate) fn run_frame(&mut self, frontend: &mut Frontend<G>) {
        self.frames += 1;
        frontend.run_frame(self, Duration::from_secs(1) * self.frames / 60);
    }

    /// Presses a key and lets it go between two frames, and then runs two.
    pub(crate) fn tap(&mut self, frontend: &mut Frontend<G>, key: &str) {
        frontend.handle(HostEvent::KeyDown { key, text: "", repeats: false });
        frontend.handle(HostEvent::KeyUp(key));
        self.run_frame(frontend);
        self.run_frame(frontend);
    }
}
