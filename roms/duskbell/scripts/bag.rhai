// Pip's bag lists what he carries. A strawberry can be eaten from it.

// Each thing is listed if the hero has the ability or the item that `needs` names.
const THINGS = [
    #{ needs: "attack", icon: "needle", text: "Needle", about: "{b} strikes. Hold {up} or {down} to aim." },
    #{ needs: "lamp", icon: "lamp", text: "Lamp", about: "It lights the crypt." },
    #{ needs: "ledge_grab", icon: "claws", text: "Sir Teasel's Claws", about: "Press towards a ledge to hang on." },
    #{ needs: "double_jump", icon: "wings", text: "Paper Wings", about: "Press {a} in the air to jump again." },
    #{ needs: "dash", icon: "feather", text: "Swift's Feather", about: "{x} dashes, even upwards." },
    #{ needs: "attack_damage", icon: "whetstone", text: "Whetstone", about: "Your needle bites twice as deep." },
    #{ needs: "strawberry", icon: "heart", text: "Strawberry", about: "Eat it to fill your hearts." },
];

fn dialogue() {
    let rows = THINGS.filter(|thing| has(thing.needs)).map(|thing| row(thing));
    #{ speaker: "Pip", portrait: "face-pip", text: "Let me see...", choices: rows, cancel: true }
}

fn row(thing) {
    #{ text: thing.text, about: thing.about, icon: thing.icon, then: || take_out(thing.needs) }
}

fn take_out(item) {
    if item == "strawberry" && hero.health < hero.max_health {
        hero.health = hero.max_health;
        revoke("strawberry");
        sound("heart");
    }
}
