// This file makes the class `merchant`. Give that class to an object in Tiled, and it keeps a shop.
// Every function is listed in docs/script-reference.md of Tilebeam's manual.

// `grants` is as on an `upgrade`. `item` marks the ware as sold, and is its icon too.
const WARES = [
    #{ item: "lantern", text: "Lantern", about: "It lights far more of the crypt.", price: 5, grants: "lamp", amount: 9 },
    #{ item: "whetstone", text: "Whetstone", about: "Your blows count double.", price: 10, grants: "attack_damage", amount: 1 },
];

// The hero uses a `usable` actor with Up.
fn on_start(me) {
    me.usable = true;
}

fn on_tick(me) {
    me.facing = hero.x - me.x;
}

fn on_event(me, name) {
    if name == "use" {
        // A step that is a map shows a dialogue. `cancel` lets B close it.
        sequence([#{
            speaker: "Mr Tallow",
            portrait: "face-merchant",
            text: "What will it be?",
            choices: WARES.map(|ware| row(ware)) + [#{ text: "Nothing, thank you" }],
            cancel: true,
        }]);
    }
}

// One row of the list. The steps in `then` run if it is chosen.
fn row(ware) {
    let sold = has(ware.item);
    #{
        text: ware.text,
        about: ware.about,
        icon: ware.item,
        note: if sold { "Sold" } else { ware.price },
        enabled: !sold && coins() >= ware.price,
        then: [|| buy(ware), "A fine choice!"],
    }
}

// Coins and whatever is granted go into the saved game.
fn buy(ware) {
    add_coins(-ware.price);
    grant(ware.item);
    grant(ware.grants, ware.amount);
    sound("buy");
}
