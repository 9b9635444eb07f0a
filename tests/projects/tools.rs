//! The console and the viewers reach a game only through `Game::tools`, so they follow it into a user's own game.

use serde::{Deserialize, Serialize};
use tilebeam::internal::{Frontend, HostEvent, Pacing, Settings, Xray};
use tilebeam::{Bitmap, Console, Flow, Game, HeroStatus, Platformer, Progress, Rom, Scene, Tick, Tools};

use crate::support::object;
use crate::{load, project};

/// A user's game that has one of ours inside it.
#[derive(Clone, Serialize, Deserialize)]
struct Wrapper<G> {
    inner: G,
    forwards_tools: bool,
}

impl<G: Game> Game for Wrapper<G> {
    fn update(&mut self, tick: &mut Tick) {
        self.inner.update(tick);
    }

    fn draw(&self, scene: &mut Scene) {
        self.inner.draw(scene);
    }

    fn hero(&self) -> Option<HeroStatus> {
        self.inner.hero()
    }

    fn tools(&self) -> Option<&dyn Tools> {
        if self.forwards_tools { self.inner.tools() } else { None }
    }

    fn tools_mut(&mut self) -> Option<&mut dyn Tools> {
        if self.forwards_tools { self.inner.tools_mut() } else { None }
    }
}

fn forwarding<G>(inner: G) -> Wrapper<G> {
    Wrapper { inner, forwards_tools: true }
}

fn opaque<G>(inner: G) -> Wrapper<G> {
    Wrapper { inner, forwards_tools: false }
}

/// A level with a coin, and a switch that is wired to a gate.
fn wired_level() -> Rom {
    let objects = [
        object(1, "coin", [64, 16, 16, 16], ""),
        object(20, "switch", [48, 48, 16, 16], "target=21"),
        object(21, "gate", [128, 32, 16, 32], ""),
    ];
    load(&project("profile = 'nes'", &objects.concat(), &[]))
}

fn flow(rom: &Rom) -> Flow {
    Flow::in_level(rom, Progress::default())
}

/// A frontend on which the game has run for five ticks.
fn started<G: Game>(rom: &Rom, game: G) -> Frontend<G> {
    let mut frontend = Frontend::new(Console::new(rom.clone(), game), Pacing::Strict);
    frontend.hand_to_player(Settings::default());
    frontend.announce("", 0);
    frontend.handle(HostEvent::WindowSize((640, 360).into()));
    for _ in 0..5 {
        frontend.tick();
    }
    frontend
}

fn xray_picture<G: Game>(rom: &Rom, game: G, viewer: Xray) -> Bitmap {
    let mut frontend = started(rom, game);
    frontend.set_xray(Some(viewer));
    frontend.screenshot()
}

#[test]
fn a_wrapper_that_forwards_to_a_flow_has_its_console() {
    let rom = wired_level();
    let mut wrapped = started(&rom, forwarding(flow(&rom)));
    assert!(wrapped.command("inspect 21").starts_with("gate #21: box 16×32 at 128,32"));
    assert!(wrapped.command("help").ends_with(r#"such as all("coin").len()"#));
    assert_eq!(wrapped.recording().altered(), None);

    let mut bare = started(&rom, flow(&rom));
    for line in ["", "teleport 200 64", "spawn coin", "set speed 15", "set dash maybe", "teleport 1", "hero.x"] {
        assert_eq!(wrapped.command(line), bare.command(line), "{line}");
    }
    assert_eq!(wrapped.command("hero.x"), "200");
    assert_eq!(wrapped.recording().altered(), Some(5));
}

#[test]
fn a_wrapper_that_forwards_to_a_platformer_has_the_commands_that_need_no_scripts() {
    let rom = wired_level();
    let mut frontend = started(&rom, forwarding(Platformer::new(&rom)));
    assert!(frontend.command("inspect 21").starts_with("gate #21: box 16×32 at 128,32"));
    assert!(!frontend.command("help").contains("script"));

    frontend.command("teleport 200 64");
    assert_eq!(frontend.console().game().hero().unwrap().rect.feet(), (200, 64).into());
    assert_eq!(frontend.command("inspect walker"), "there is no actor `walker`");
    assert_eq!(frontend.command("spawn walker 300 40"), "made walker at 300,40");
    assert!(frontend.command("inspect walker").starts_with("walker: box"));
    assert_eq!(frontend.command("spawn wallker"), "there is no class `wallker`; did you mean `walker`?");
    assert_eq!(frontend.command("set speed 15"), "speed is set");
    assert_eq!(frontend.command("hero.x"), "this game has no scripts; type help for its commands");
}

#[test]
fn a_wrapper_that_does_not_forward_has_no_console() {
    let rom = wired_level();
    let mut frontend = started(&rom, opaque(flow(&rom)));
    let hash = frontend.console().hash();
    for line in ["help", "inspect 21", "teleport 200 64"] {
        assert_eq!(frontend.command(line), "this game has no console");
    }
    assert_eq!(frontend.console().hash(), hash);
}

#[test]
fn the_viewers_show_a_wrapped_games_actors_only_if_it_forwards() {
    let rom = wired_level();
    // One of these draws the actors' boxes and wires, and the other lists the sprites by name.
    for viewer in [Xray::Shapes, Xray::Tables] {
        let bare = xray_picture(&rom, flow(&rom), viewer);
        assert!(xray_picture(&rom, forwarding(flow(&rom)), viewer) == bare, "{viewer:?}");
        assert!(xray_picture(&rom, opaque(flow(&rom)), viewer) != bare, "{viewer:?}");

        let bare = xray_picture(&rom, Platformer::new(&rom), viewer);
        assert!(xray_picture(&rom, forwarding(Platformer::new(&rom)), viewer) == bare, "{viewer:?}");
        assert!(xray_picture(&rom, opaque(Platformer::new(&rom)), viewer) != bare, "{viewer:?}");
    }
}
