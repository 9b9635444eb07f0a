// The stock platformer with an actor of our own: a bat that only comes nearer while the hero looks away.

use serde::{Deserialize, Serialize};
use tilebeam::prelude::*;
use tilebeam::{HeroStatus, Role, Rules};

/// Whatever the rules change is part of the game's state, so rewinding and replays work with no more effort.
#[derive(Clone, Default, Serialize, Deserialize)]
struct ShyBats {
    bites: u32,
}

impl Rules for ShyBats {
    fn turn(&mut self, game: &mut Platformer, tick: &mut Tick, actor: Handle) {
        let hero = game.player(0).and_then(|hero| game.world().get(hero));
        let Some((target, looks_left)) = hero.map(|hero| (hero.body.rect.center(), hero.look.flip_x)) else { return };
        let Some(bat) = game.world_mut().get_mut(actor).filter(|actor| actor.class == "shy-bat") else { return };
        let way = target - bat.body.rect.center();
        bat.look.flip_x = way.x < 0;
        if (way.x < 0) == looks_left {
            game.world_mut().move_by(tick.rom().level(), actor, Vec2::from(way).with_length(Fx::ONE));
        }
    }

    fn touch(&mut self, game: &mut Platformer, tick: &mut Tick, actor: Handle, other: Handle) -> bool {
        let bat = game.world().get(actor).filter(|actor| actor.class == "shy-bat").map(|bat| bat.body.rect.center());
        if let Some(bat) = bat.filter(|_| game.player(0) == Some(other)) {
            game.hurt(tick, other, 1, bat);
            game.world_mut().remove(actor);
            self.bites += 1;
        }
        true
    }
}

#[derive(Clone, Serialize, Deserialize)]
struct BatGame {
    platformer: Platformer,
    bats: ShyBats,
}

impl BatGame {
    fn new(rom: &Rom) -> Self {
        let mut platformer = Platformer::new(rom);
        for away in [Point::new(-50, -50), Point::new(140, -70), Point::new(260, -40)] {
            let mut bat = Actor::new(
                "shy-bat",
                Rect::centered_at(rom.level().start() + away, Point::new(12, 12)),
                Role::default(),
            );
            bat.look.picture = rom.picture("flyer");
            platformer.world_mut().spawn(bat);
        }
        Self { platformer, bats: ShyBats::default() }
    }
}

impl Game for BatGame {
    fn update(&mut self, tick: &mut Tick) {
        self.platformer.update_with(tick, &mut self.bats);
        tick.music(self.platformer.music(tick.rom()));
    }

    fn draw(&self, scene: &mut Scene) {
        self.platformer.draw(scene);
        scene.text((4, 20), format_args!("Bites: {}", self.bats.bites)).shadow(Color::BLACK);
    }

    fn hero(&self) -> Option<HeroStatus> {
        self.platformer.hero()
    }
}

fn main() -> tilebeam::Result<()> {
    let rom = tilebeam::starter_rom();
    tilebeam::play(rom.clone(), BatGame::new(&rom))
}
