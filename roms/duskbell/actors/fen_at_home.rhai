// Fen appears at the fountain once Pip has rescued him, and has a reward to give.

const SPRITE = "fen";

// His box is wider than he is, so that Pip can talk to him from the side.
const TALKING_WIDTH = 40;

fn on_start(me) {
    me.w = TALKING_WIDTH;
}

fn on_tick(me) {
    me.visible = game.fen_is_home == true;
    me.usable = me.visible;
}

fn on_event(me, name) {
    if name != "use" {
        return;
    }
    if game.fen_has_thanked == true {
        sequence([#{ speaker: "Fen", portrait: "face-fen", text: "From now on I nap with a candle." }]);
    } else {
        sequence([
            #{ speaker: "Fen", portrait: "face-fen", text: "I found this in the fountain. It is braver than mine." },
            || reward(),
            #{ speaker: "", portrait: "heart-vessel", text: "A heart of ruby glass! You have one more heart." },
        ]);
    }
}

fn reward() {
    game.fen_has_thanked = true;
    grant("heart");
    sound("upgrade");
}
