//! The stock platformer with an actor of our own: a bee that only comes nearer while the hero looks away.

use serde::{Deserialize, Serialize};
use tilebeam::prelude::*;
use tilebeam::{HeroStatus, Role, Rules};

/// Whatever the rules change is part of the game's state, so rewinding and replays work with no more effort.
#[derive(Clone, Default, Serialize, Deserialize)]
struct ShyBees {
    stings: u32,
}

impl Rules for ShyBees {
    fn turn(&mut self, game: &mut Platformer, tick: &mut Tick, actor: Handle) {
        let hero = game.player(0).and_then(|hero| game.world().get(hero));
        let Some((target, looks_left)) = hero.map(|hero| (hero.body.rect.center(), hero.look.flip_x)) else { return };
        let Some(bee) = game.world_mut().get_mut(actor).filter(|actor| actor.class == "shy-bee") else { return };
        let way = target - bee.body.rect.center();
        bee.look.flip_x = way.x < 0;
        if (way.x < 0) == looks_left {
            game.world_mut().move_by(tick.rom().level(), actor, Vec2::from(way).with_length(Fx::ONE));
        }
    }

    fn touch(&mut self, game: &mut Platformer, tick: &mut Tick, actor: Handle, other: Handle) -> bool {
        let bee = game.world().get(actor).filter(|actor| actor.class == "shy-bee").map(|bee| bee.body.rect.center());
        if let Some(bee) = bee.filter(|_| game.player(0) == Some(other)) {
            game.hurt(tick, other, 1, bee);
            game.world_mut().remove(actor);
            self.stings += 1;
        }
        true
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct BeeGame {
    platformer: Platformer,
    bees: ShyBees,
}

impl BeeGame {
    pub(crate) fn new(rom: &Rom) -> Self {
        let mut platformer = Platformer::new(rom);
        for away in [Point::new(-50, -50), Point::new(140, -70), Point::new(260, -40)] {
            let mut bee = Actor::new(
                "shy-bee",
                Rect::centered_at(rom.level().start() + away, Point::new(12, 12)),
                Role::default(),
            );
            bee.look.picture = rom.picture("flyer");
            platformer.world_mut().spawn(bee);
        }
        Self { platformer, bees: ShyBees::default() }
    }
}

impl Game for BeeGame {
    fn update(&mut self, tick: &mut Tick) {
        self.platformer.update_with(tick, &mut self.bees);
        tick.music(self.platformer.music(tick.rom()));
    }

    fn draw(&self, scene: &mut Scene) {
        self.platformer.draw(scene);
        scene.text((4, 20), format_args!("Stings: {}", self.bees.stings)).shadow(Color::BLACK);
    }

    fn hero(&self) -> Option<HeroStatus> {
        self.platformer.hero()
    }
}

fn main() -> tilebeam::Result<()> {
    let rom = tilebeam::starter_rom();
    tilebeam::play(rom.clone(), BeeGame::new(&rom))
}
