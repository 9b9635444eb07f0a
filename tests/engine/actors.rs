//! The object model, as a game of one's own would use it.

use tilebeam::prelude::*;
use tilebeam::{Attachment, Blocking, Event, Level, PathField};

use crate::support::{object, rom, tmx};

const VIEW: Rect = Rect::new(0, 0, 320, 240);

fn level(objects: &str) -> Rom {
    let mut rows = vec![" ".repeat(400); 9];
    rows[8].replace_range(1..2, "@");
    rows[8].replace_range(12..13, "#");
    rows.push("#".repeat(400));
    rom(&tmx(&rows, "", objects))
}

fn world(level: &Level, spare: usize) -> World<()> {
    let mut world =
        World::new(level, spare, |spawn| (spawn.class != "player").then(|| Actor::new(spawn.class, spawn.rect, ())));
    world.begin_tick(level, VIEW);
    world
}

fn turns(world: &mut World<()>, group: Group) -> Vec<Handle> {
    let mut turns = world.turns(group);
    std::iter::from_fn(|| turns.next(world)).collect()
}

fn thing(x: i32, y: i32) -> Actor<()> {
    Actor::new("thing", Rect::new(x, y, 8, 8), ())
}

#[test]
fn the_pool_is_bounded_changes_wait_for_a_fixed_point_and_handles_go_stale() {
    let rom = level("");
    let mut world = world(rom.level(), 1);
    let first = world.spawn(thing(0, 0)).unwrap();
    assert!(world.spawn(thing(0, 0)).is_none());
    assert_eq!((turns(&mut world, Group::Characters), world.iter().count()), (vec![], 1));
    world.remove(first);
    assert!(world.get(first).is_none() && world.spawn(thing(0, 0)).is_none());
    assert_eq!(turns(&mut world, Group::Characters), []);
    let second = world.spawn(thing(5, 5)).unwrap();
    assert_eq!(second.index(), first.index());
    world.remove(first);
    assert!(world.get(first).is_none() && world.get(second).is_some());
}

#[test]
fn far_actors_sleep_but_can_be_found_and_woken() {
    let rom = level(
        &[
            object(1, "bat", [50, 50, 8, 8], ""),
            object(2, "Bat", [5000, 50, 8, 8], "").replace("<object ", r#"<object name="Bob" "#),
            object(3, "fog", [900, 0, 4000, 90], ""),
        ]
        .concat(),
    );
    let (level, mut world) = (rom.level(), world(rom.level(), 0));
    let [near, far, fog] = [1, 2, 3].map(|id| world.by_id(level, 0, id).unwrap());
    let handles =
        |found: &mut dyn Iterator<Item = (Handle, &Actor<()>)>| found.map(|(handle, _)| handle).collect::<Vec<_>>();
    assert_eq!(turns(&mut world, Group::Characters), [near]);
    assert_eq!(handles(&mut world.by_class("bat")), [near, far]);
    assert_eq!(handles(&mut world.by_name(level, "Bob")), [far]);
    assert_eq!(handles(&mut world.in_area(Rect::new(4890, 0, 120, 60))), [far, fog]);
    assert_eq!(world.in_area(Rect::new(-1 << 28, -1 << 28, 1 << 29, 1 << 29)).count(), 3);
    world.begin_tick(level, VIEW.moved(4800, 0));
    assert_eq!(turns(&mut world, Group::Characters), [fog, far]);
    world.get_mut(near).unwrap().body.rect.x = 4900;
    world.begin_tick(level, VIEW.moved(4800, 0));
    assert_eq!(turns(&mut world, Group::Characters).len(), 3);
}

#[test]
fn an_attached_actor_follows_its_parent_and_goes_with_it_and_the_last_tick_stays_readable() {
    let rom = level("");
    let (level, mut world) = (rom.level(), world(rom.level(), 2));
    let parent = world.spawn(thing(10, 10)).unwrap();
    let mut hat = thing(0, 0);
    (hat.group, hat.attachment) = (Group::Attached, Some(Attachment::new(parent, Point::new(0, -8))));
    let hat = world.spawn(hat).unwrap();
    world.begin_tick(level, VIEW);
    world.move_by(level, parent, Vec2::new(5, 0));
    assert_eq!(turns(&mut world, Group::Attached), [hat]);
    assert_eq!(
        (world.get(hat).unwrap().body.rect, world.get(parent).unwrap().last().rect),
        (Rect::new(15, 2, 8, 8), Rect::new(10, 10, 8, 8))
    );
    world.remove(parent);
    assert!(turns(&mut world, Group::Attached).is_empty() && world.get(hat).is_none());
}

#[test]
fn timers_ring_on_time_and_replies_wait_for_the_next_delivery() {
    let rom = level("");
    let (level, mut world) = (rom.level(), world(rom.level(), 1));
    let mut actor = thing(0, 0);
    actor.timers.start("ring", 3);
    actor.state.enter("waiting");
    let (handle, mut heard) = (world.spawn(actor).unwrap(), Vec::new());
    for tick in 1..=5 {
        world.begin_tick(level, VIEW);
        let mut mail = world.mail();
        while let Some(event) = mail.next(&mut world) {
            heard.push(format!("{tick} {}", event.name));
            world.send(handle, Some(handle), "echo");
        }
    }
    assert_eq!(heard, ["3 ring", "4 echo", "5 echo"]);
    assert_eq!(world.get(handle).unwrap().state.ticks(), 5);
}

#[test]
fn fractions_carry_over_and_no_speed_tunnels() {
    let rom = level("");
    let (level, mut world) = (rom.level(), world(rom.level(), 1));
    let mut actor = thing(0, 136);
    actor.body.collides = true;
    let handle = world.spawn(actor).unwrap();
    (0..40).for_each(|_| _ = world.move_by(level, handle, Vec2::new(Fx::ratio(1, 4), 0)));
    assert_eq!(world.get(handle).unwrap().body.rect.x, 10);
    assert_eq!(world.move_by(level, handle, Vec2::new(3000, 3000)).wall, 1);
    assert_eq!(world.get(handle).unwrap().body.rect, Rect::new(184, 136, 8, 8));
}

#[test]
fn a_moving_solid_carries_pushes_and_crushes() {
    let rom = level("");
    let (level, mut world) = (rom.level(), world(rom.level(), 3));
    let [block, rider, victim] =
        [Actor::new("block", Rect::new(100, 120, 32, 24), ()), thing(110, 112), thing(150, 136)].map(|mut actor| {
            (actor.body.collides, actor.body.blocking) =
                (actor.class != "block", (actor.class == "block").then_some(Blocking::Solid));
            world.spawn(actor).unwrap()
        });
    world.begin_tick(level, VIEW);
    world.move_by(level, block, Vec2::new(52, 0));
    assert_eq!([rider, victim].map(|handle| world.get(handle).unwrap().body.rect.x), [162, 184]);
    assert!(world.mail().next(&mut world).is_none());
    world.move_by(level, block, Vec2::new(1, 0));
    assert_eq!(world.mail().next(&mut world).map(|event| (event.to, event.name)), Some((victim, Event::CRUSHED)));
}

#[test]
fn a_ray_stops_at_the_first_pixel() {
    let rom = level("");
    let cast = |from: (i32, i32), to: (i32, i32)| {
        world(rom.level(), 0).cast(rom.level(), from.into(), to.into(), Matter::SOLID).map(|hit| (hit.at.x, hit.at.y))
    };
    assert_eq!(
        [cast((5, 130), (999, 130)), cast((999, 130), (5, 130)), cast((20, 44), (220, 244))],
        [Some((192, 130)), Some((207, 130)), Some((120, 144))]
    );
    assert_eq!(cast((5, 127), (6000, 127)), None);
}

#[test]
fn the_path_search_keeps_to_its_budget_and_goes_round_a_wall() {
    let rom = rom(&tmx(&["#######", "#@ #  #", "#  #  #", "#     #", "#######"], "view=top", ""));
    let (level, world, mut paths) = (rom.level(), world(rom.level(), 0), PathField::default());
    let middle = |x: i32, y: i32| Point::new(16 * x + 8, 16 * y + 8);
    // Thirteen tiles are free, so at four a tick the answer comes on the fourth.
    for _ in 0..4 {
        assert_eq!(paths.direction(level, middle(4, 1)), None);
        paths.search(&world, level, middle(2, 1), None, 4);
    }
    let steps = std::iter::successors(Some(middle(4, 1)), |&at| {
        paths.direction(level, at).filter(|&way| way != Point::ZERO).map(|way| at + way * 16)
    });
    assert_eq!(
        steps.collect::<Vec<_>>(),
        [(4, 1), (4, 2), (4, 3), (3, 3), (2, 3), (2, 2), (2, 1)].map(|(x, y)| middle(x, y))
    );
}
