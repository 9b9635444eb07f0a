// Mr Tallow's shop. To sell something more, add it to WARES.

const WARES = [
    #{ text: "Lamp", icon: "lamp", price: 12, grants: "lamp", amount: 7,
       about: "No crypt is complete without one." },
    #{ text: "Strawberry", icon: "heart", price: 8, grants: "strawberry", amount: 1,
       about: "It keeps in your bag until you need your hearts filled." },
    #{ text: "Ruby heart", icon: "heart-vessel", price: 50, grants: "heart", amount: 1,
       about: "One more heart. Its last owner hardly used it." },
    #{ text: "Whetstone", icon: "whetstone", price: 80, grants: "attack_damage", amount: 1,
       about: "Your needle will bite twice as deep." },
];

// His box is wider than he is, so that Pip can talk to him from the side.
const TALKING_WIDTH = 52;

fn on_start(me) {
    me.facing = -1;
    me.usable = true;
    me.w = TALKING_WIDTH;
}

fn on_event(me, name) {
    if name == "use" {
        let rows = WARES.filter(|ware| is_in_stock(ware)).map(|ware| row(ware));
        rows.push(#{ text: "Nothing today", about: "Take your time. I always do." });
        sequence([
            #{ speaker: "Mr Tallow", portrait: "face-tallow", text: "Good evening. Still. Do browse my shell." },
            #{ text: "What will it be?", choices: rows, cancel: true },
        ]);
    }
}

// Pip finds hearts in other places too, so `has` cannot tell whether this one has been sold.
fn is_in_stock(ware) {
    if ware.grants == "heart" { game.bought_heart != true } else { !has(ware.grants) }
}

fn row(ware) {
    #{
        text: ware.text,
        icon: ware.icon,
        about: ware.about,
        note: ware.price,
        enabled: coins() >= ware.price,
        then: [|| sell(ware), "A pleasure. Do hurry back. I cannot."],
    }
}

fn sell(ware) {
    add_coins(-ware.price);
    grant(ware.grants, ware.amount);
    sound("buy");
    if ware.grants == "heart" {
        game.bought_heart = true;
    }
}
