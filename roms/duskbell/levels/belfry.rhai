// The belfry's script has the Queen speak before and after the fight, and starts the fight afresh if Pip falls.

import "arena" as arena;

fn on_event(name) {
    let queen = named("queen");
    if name == "challenge" && queen.exists && level.is_fighting != true {
        level.is_fighting = true;
        named("hatch").send("on");
        sequence(challenge() + [|| named("queen").send("fight")]);
    } else if name == "death" && level.is_fighting == true {
        level.is_fighting = false;
        named("hatch").send("off");
        clear_the_air();
        if queen.exists {
            queen.send("rest");
        }
    } else if name == "queen-beaten" {
        clear_the_air();
        sequence(surrender());
    }
}

fn clear_the_air() {
    for scale in all("scale") {
        scale.remove();
    }
}

// She makes her speech only once.
fn challenge() {
    if game.has_met_queen == true {
        return [];
    }
    game.has_met_queen = true;
    [
        #{ speaker: "The Moth Queen", portrait: "face-queen", text: "Hush, little knight. Look at that sky." },
        #{ text: "All my life it lasted one hour a day. Now it will last for ever. Is it not lovely?", choices: [
            #{ text: "It is. But we are so tired.", then: "Then be tired beautifully." },
            #{ text: "Let go of our bell!", then: "With a needle? How sweet." },
        ] },
    ]
}

fn surrender() {
    let queen = create("prop", level.queen_fell_at, arena::ground() - 2 * tile_size());
    queen.gravity = true;
    music("");
    shake(40);
    sound("crash");
    [
        70,
        #{ speaker: "The Moth Queen", portrait: "face-queen", text: "Enough. I only wanted it not to end." },
        #{ speaker: "Pip", portrait: "face-pip", text: "It comes back every evening. And there is another, at dawn." },
        || queen.sprite = "queen-calm",
        #{ speaker: "The Moth Queen", portrait: "face-queen", text: "Another? I have always slept through it." },
        "Cut the silk, then, and show me. Jump, hold {up} and press {b}.",
        || named("bell").send("unguarded"),
    ]
}
