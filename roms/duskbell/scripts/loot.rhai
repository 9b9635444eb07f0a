// Enemies and chests leave buttons, which are this game's coins.

const SPREAD = 0.6;
const LEAP = 3.0;

// Throws some buttons up from an actor, in a fan.
fn scatter(from, count) {
    for number in 0..count {
        let button = create("coin", from.x, from.y - 4);
        let place = number - (count - 1) / 2.0;
        button.gravity = true;
        button.vx = SPREAD * place / sqrt(count);
        button.vy = -LEAP - number % 3 * 0.4;
    }
}
