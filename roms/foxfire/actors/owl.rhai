// The Clockwork Owl. Each round of attacks ends in a dive that leaves it dizzy, and only then can it be hit.
// Every attack is shown first, for at least 40 ticks. levels/roost.rhai wakes it and takes over when it is beaten.
//
// Its `damage` is 0 in Tiled, so the kit only handles blows to it, and `on_touch` decides when it hurts.

const EXTENDS = "enemy";
const SPRITE = "owl-perch";

const FLOOR = 208;
const MIDDLE = 216;
const SKY = 62;
const HITS_A_PHASE = 2;
const PHASES = 3;
const RED = 0xe2444d;

fn on_start(me) {
    me.gravity = false;
    me.collides = false;
    me.facing = -1;
    me.phase = 1;
    me.bar = 0;
    pose(me, "perch");
}

// Each pose is a state, with the sprite of that name. The box is well inside the picture, unless it is to be stomped.
fn pose(me, name) {
    me.state = name;
    me.sprite = "owl-" + name;
    me.w = if name == "dizzy" { 40 } else { 20 };
    me.h = switch name { "dizzy" => 18, "dive" => 22, _ => 30 };
}

fn fly_to(me, x, y, speed) {
    me.goal = #{ x: x, y: y, speed: speed };
}

fn arrived(me) {
    abs(me.goal.x - me.x) <= 2 && abs(me.goal.y - me.y) <= 2
}

fn stop(me) {
    me.goal = ();
    me.vx = 0;
    me.vy = 0;
}

fn on_tick(me) {
    let goal = me.goal;
    if goal != () && me.state == "fly" {
        // It slows as it arrives, and bobs there.
        let away = abs(goal.x - me.x) + abs(goal.y - me.y);
        me.aim(goal.x, goal.y + round(2 * sin(me.age * 6)), min(goal.speed, 0.6 + away / 10.0));
        me.facing = hero.x - me.x;
    } else if goal != () {
        me.aim(goal.x, goal.y, goal.speed);
    }
    me.palette = if me.warning != () && me.age % 10 < 6 { 3 } else { 2 };
    if me.awake == true {
        me.bar += sign(me.health * 24 - me.bar) * 2;
    }
}

// The attacks. Each gives its steps, and `fight` strings them together.

fn rise() {
    [
        |me| { pose(me, "fly"); fly_to(me, me.x, SKY, 3.5); },
        wait_for(|me| me.y < SKY + 30),
        |me| { me.harmless = false; },
    ]
}

// A fan of feathers from the far side, with room to stand between them.
fn volley() {
    [
        |me| fly_to(me, if hero.x < MIDDLE { MIDDLE + 90 } else { MIDDLE - 90 }, SKY, 3),
        wait_for(|me| arrived(me)),
        |me| warn(me, "feathers"),
        40,
        |me| {
            let count = if me.phase == PHASES { 5 } else { 3 };
            let middle = angle(hero.x - me.x, hero.y - me.y);
            for i in 0..count {
                let feather = create("feather", me.x, me.y);
                let way = middle + (i - count / 2) * 24;
                feather.vx = 2.1 * cos(way);
                feather.vy = 2.1 * sin(way);
            }
            me.warning = ();
            sound("shoot");
        },
        60,
    ]
}

// Along the floor from wall to wall. Jump it, or stand on a ledge.
fn swoop() {
    [
        |me| { me.side = if hero.x < MIDDLE { 1 } else { -1 }; fly_to(me, MIDDLE + 176 * me.side, SKY + 20, 4); },
        wait_for(|me| arrived(me)),
        |me| { me.harmless = true; warn(me, "swoop"); fly_to(me, me.x, FLOOR - 18, 4); },
        65,
        |me| { me.harmless = false; me.y = FLOOR - 18; lunge(me, MIDDLE - 180 * me.side, FLOOR - 14, 4.5); },
        wait_for(|me| {
            if me.age % 5 == 0 { burst("dust", me.x, FLOOR); }
            arrived(me)
        }),
        |me| { me.harmless = true; },
    ] + rise()
}

// The clock strikes, and each stroke shakes cogs down: one over the hero, and one to either side.
fn midnight() {
    let stroke = [
        |me| {
            sound("bell");
            shake(12);
            for dx in [-72, 0, 72] {
                if abs(hero.x + dx - MIDDLE) < 200 {
                    create("cog", clamp(hero.x + dx, 24, 408), -8).send("drop");
                }
            }
        },
        105,
    ];
    [|me| fly_to(me, MIDDLE, 70, 3), wait_for(|me| arrived(me))] + stroke + stroke + stroke
}

// At the spot where the hero stood when the warning began.
fn dive() {
    [
        |me| fly_to(me, hero.x + if hero.x < MIDDLE { 64 } else { -64 }, SKY, 3.5),
        wait_for(|me| arrived(me)),
        |me| { me.mark = clamp(hero.x, 40, 392); warn(me, "dive"); },
        wait_for(|me| ticks() - me.warned >= 65 - 8 * me.phase),
        |me| lunge(me, me.mark, FLOOR - 11, 4.5 + 0.5 * me.phase),
        wait_for(|me| arrived(me)),
        |me| {
            stop(me);
            me.y = FLOOR - me.h / 2;
            me.harmless = true;
            sound("crash");
            shake(16);
            rumble(1, 50, 12);
            for dx in [-16, 0, 16] { burst("dust", me.x + dx, FLOOR); }
            burst("debris", me.x, FLOOR - 4);
        },
    ]
}

fn daze() {
    [
        |me| {
            pose(me, "dizzy");
            if me.phase > 1 {
                for side in [-1, 1] {
                    let cog = create("cog", me.x, FLOOR - 5);
                    cog.vx = 1.4 * side;
                    cog.facing = side;
                    cog.send("roll");
                }
            }
        },
        wait_for(|me| me.state_ticks > 190 - 15 * me.phase),
    ] + rise()
}

fn warn(me, attack) {
    me.warning = attack;
    me.warned = ticks();
    sound("windup");
}

fn lunge(me, x, y, speed) {
    me.warning = ();
    me.facing = x - me.x;
    pose(me, "dive");
    fly_to(me, x, y, speed);
    sound("swoop");
}

fn fight(me) {
    cycle(switch me.phase {
        1 => volley() + dive() + daze(),
        2 => swoop() + volley() + dive() + daze(),
        3 if me.health > 1 => midnight() + dive() + daze(),
        _ => swoop() + volley() + dive() + rise() + dive() + daze(),
    });
}

// Breaks off whatever it was doing, and comes back to the fight after some steps.
fn regroup(me, steps) {
    me.harmless = true;
    me.warning = ();
    sequence(rise() + steps + [|me| fight(me)]);
}

fn enrage() {
    [
        |me| fly_to(me, MIDDLE, 70, 3),
        wait_for(|me| arrived(me)),
        |me| {
            me.warning = "rage";
            sound("hoot");
            shake(40);
            if all("heart").len() == 0 {
                create("heart", if me.phase == 2 { 64 } else { 368 }, 152);
            }
            for heart in all("heart") { heart.palette = 2; }
        },
        80,
        |me| { me.warning = (); },
    ]
}

fn on_event(me, name) {
    switch name {
        "wake" => {
            me.awake = true;
            regroup(me, [20]);
        }
        "hit" => {
            sound("clang");
            shake(10);
            burst("debris", me.x, me.y);
            me.state = "reeling";
            let phase = PHASES - (me.health - 1) / HITS_A_PHASE;
            regroup(me, if phase > me.phase { enrage() } else { [20] });
            me.phase = phase;
        }
        // When the hero falls, the phase starts over.
        "gloat" => {
            me.health = (PHASES + 1 - me.phase) * HITS_A_PHASE;
            sound("hoot");
            regroup(me, [|me| fly_to(me, MIDDLE, 70, 3), 110]);
        }
        "defeat" => {
            level.wreck = create("prop", me.x, FLOOR - 8);
            level.wreck.sprite = "owl-dizzy";
            level.wreck.palette = 2;
            level.wreck.facing = me.facing;
            emit("owl-beaten");
        }
    }
}

fn on_touch(me, other) {
    if other.class == "player" && me.awake == true && !me.harmless {
        other.hurt(1, me);
    }
    me.state == "dizzy"
}

fn on_draw(me) {
    // Palette 3 is its warning flash. Palette 2 keeps it bright when the last phase puts the lights out.
    for pair in [[0xcdeef7, 0xffd9a8], [0x52b4ea, RED], [0x575680, 0x9c2449], [0x7f83a8, RED], [0xaeb6cf, 0xff9aa2]] {
        swap_color(3, pair[0], pair[1]);
    }
    let left = view_x();
    if me.warning == "dive" {
        for i in 2..10 {
            let along = i * 10 + me.age / 2 % 10;
            let x = me.x + (me.mark - me.x) * along / 100 - left;
            let y = me.y + (FLOOR - 16 - me.y) * along / 100;
            fill(x - 2, y - 1, 5, 5, 0x241a33);
            fill(x - 1, y, 3, 3, 0xff9aa2);
        }
        fill(me.mark - left - 18, FLOOR, 36, 2, RED);
        sprite("warning", me.mark - left - 6, FLOOR - 30, #{ palette: 2 });
    } else if me.warning == "swoop" {
        fill(16 - left, FLOOR - 26, 400, 26, sheer(RED, 18));
        for x in range(0, 360, 40) {
            let at = MIDDLE + me.side * (180 - x - me.age * 2 % 40) - left;
            text(at, FLOOR - 19, if me.side > 0 { "◀" } else { "▶" }, #{ color: 0xff9aa2, align: "center" });
        }
    } else if me.state == "dizzy" && me.age % 20 < 14 {
        text(me.x - left, FLOOR - 48, "▼", #{ color: 0xffc93f, shadow: 0x241a33, align: "center" });
    }
    if me.awake == true {
        draw_health(me);
    }
}

fn draw_health(me) {
    let width = PHASES * HITS_A_PHASE * 24;
    let x = 196;
    fill(78, 219, 270, 17, 0xab6647);
    fill(79, 220, 268, 15, 0x241a33);
    text(86, 222, "The Clockwork Owl", #{ color: 0xffc93f });
    fill(x, 224, width, 7, 0x3a3458);
    fill(x, 224, me.bar, 7, 0xfffaf0);
    fill(x, 224, min(me.bar, me.health * 24), 7, RED);
    fill(x, 229, min(me.bar, me.health * 24), 2, 0x9c2449);
    for hit in 1..PHASES * HITS_A_PHASE {
        fill(x + hit * 24 - 1, 224, if hit % HITS_A_PHASE == 0 { 3 } else { 1 }, 7, 0x241a33);
    }
}
