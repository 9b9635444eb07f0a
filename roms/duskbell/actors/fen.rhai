// Fen is lost in the crypt. Once every lantern is lit he runs home, where fen_at_home.rhai takes over.

// His box is wider than he is, so that Pip can talk to him from the side.
const TALKING_WIDTH = 40;

fn on_start(me) {
    me.facing = -1;
    me.usable = true;
    me.w = TALKING_WIDTH;
    me.light = 32;
}

fn on_event(me, name) {
    if name != "use" {
        return;
    }
    let dark = all("lantern").filter(|lantern| lantern.is_lit != true).len();
    if dark == 0 {
        sequence(farewell());
    } else if me.has_asked == true {
        let count = tr("Lanterns still dark: {n}. Not that I am counting.", #{ n: dark });
        sequence([#{ speaker: "Fen", portrait: "face-fen", text: count }]);
    } else {
        sequence(plea());
    }
}

fn plea() {
    [
        #{ speaker: "Fen", portrait: "face-fen", text: "Eek! Oh, it's you. I only wanted somewhere dark to nap." },
        #{ text: "But this is TOO dark. Would you light the three lanterns in this cave?", choices: [
            #{ text: "Of course.", then: [|me| me.has_asked = true, "Thank you! I shall stay here and tremble."] },
            #{ text: "Not now.", then: "That's all right. I am not going anywhere." },
        ] },
    ]
}

fn farewell() {
    [
        #{ speaker: "Fen", portrait: "face-fen", text: "I can see the ladder! It was there all along!" },
        "Come and find me at the fountain. I have something for you.",
        |me| run_home(me),
    ]
}

fn run_home(me) {
    game.fen_is_home = true;
    burst("puff", me.x, me.y);
    me.remove();
}
