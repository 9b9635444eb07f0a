//! Four ways to play one game on two computers. Each gives what the first player sees on every tick.

/// A fox runs this many pixels a tick, within a stretch of this length.
pub(super) const SPEED: i32 = 3;
const STRETCH: i32 = 180;
/// A server sends a snapshot every so many ticks, and a player is shown others this much later still, so that there are
/// two snapshots to move them between.
const TICKS_PER_SNAPSHOT: usize = 3;
const INTERPOLATION_TICKS: usize = 6;
/// Rollback hides this much of the delay by waiting, as the engine's own does.
const ROLLBACK_INPUT_DELAY: usize = 2;

/// Each player's thumb goes round these: a direction, and the ticks for which it is held.
const THUMBS: [&[(i32, usize)]; 2] =
    [&[(1, 50), (0, 20), (-1, 50), (0, 20)], &[(1, 55), (-1, 25), (0, 15), (1, 25), (-1, 55), (0, 15)]];

/// For each player, what `link::newest_arrivals` gives for the packets that come to him.
pub(super) type Links = [Vec<Option<usize>>; 2];

/// Returns what a player holds at a tick of the wall clock.
fn thumb(player: usize, tick: usize) -> i32 {
    let round = THUMBS[player].iter().flat_map(|&(direction, ticks)| std::iter::repeat_n(direction, ticks));
    round.clone().nth(tick % round.count()).unwrap_or(0)
}

fn step(x: i32, direction: i32) -> i32 {
    (x + SPEED * direction).clamp(0, STRETCH)
}

/// Returns where a player's fox is after each tick if nothing is in the way of his presses.
pub(super) fn path(player: usize, ticks: usize) -> Vec<i32> {
    let mut x = 0;
    let mut path = Vec::new();
    for tick in 0..ticks {
        x = step(x, thumb(player, tick));
        path.push(x);
    }
    path
}

/// Returns where a path was some ticks before one.
fn earlier(path: &[i32], tick: usize, by: usize) -> i32 {
    tick.checked_sub(by).map_or(0, |tick| path[tick])
}

/// What the first player sees after one tick of the wall clock.
#[derive(Clone, Copy, Default)]
pub(super) struct Sight {
    /// Where his own fox is, and his friend's.
    pub foxes: [i32; 2],
    /// How many ticks ago he pressed what his fox has last done.
    pub lag: usize,
    /// How many ticks the game has run.
    pub game_ticks: usize,
}

/// One computer of two that wait for each other.
#[derive(Default)]
struct Waiter {
    /// For each of the game's ticks, the tick of the wall clock at which the player's thumb was read for it.
    pressed_at: Vec<Option<usize>>,
    /// For each tick of the wall clock, how many of those had been sent.
    sent: Vec<usize>,
    game_ticks: usize,
}

/// Nobody runs a tick until he has both players' presses for it. Each press is for the tick `input_delay` ahead, and with
/// none, this is plain lockstep.
pub(super) fn wait(links: &Links, input_delay: usize) -> Vec<Sight> {
    let mut computers = [(); 2].map(|()| Waiter { pressed_at: vec![None; input_delay], ..Waiter::default() });
    let mut sight = Sight::default();
    let mut sights = Vec::new();
    for (now, (&to_first, &to_second)) in links[0].iter().zip(&links[1]).enumerate() {
        for own in &mut computers {
            if own.pressed_at.len() <= own.game_ticks + input_delay {
                own.pressed_at.push(Some(now));
            }
            own.sent.push(own.pressed_at.len());
        }
        for (player, newest) in [to_first, to_second].into_iter().enumerate() {
            let received = newest.map_or(input_delay, |sent_at| computers[1 - player].sent[sent_at]);
            if received > computers[player].game_ticks {
                computers[player].game_ticks += 1;
            }
        }
        if computers[0].game_ticks > sight.game_ticks {
            for (player, fox) in sight.foxes.iter_mut().enumerate() {
                *fox = step(*fox, computers[player].pressed_at[sight.game_ticks].map_or(0, |at| thumb(player, at)));
            }
            sight.lag = computers[0].pressed_at[sight.game_ticks].map_or(input_delay, |at| now - at);
            sight.game_ticks += 1;
        }
        sights.push(sight);
    }
    sights
}

/// A server halfway between them runs the game. Each player moves his own fox at once, and sees the other's in the past.
pub(super) fn snapshots(links: &Links, delay: usize) -> Vec<Sight> {
    let [own, friend] = [0, 1].map(|player| path(player, links[0].len()));
    let mut sights = Vec::new();
    for (now, newest) in links[0].iter().enumerate() {
        let newest_snapshot = newest.map(|tick| tick - tick % TICKS_PER_SNAPSHOT);
        let shown = now.checked_sub(delay + INTERPOLATION_TICKS).min(newest_snapshot);
        sights.push(Sight { foxes: [own[now], shown.map_or(0, |tick| friend[tick])], lag: 0, game_ticks: now + 1 });
    }
    sights
}

/// Each player runs on, guessing that the other still holds what he last did, and corrects the game when he learns more.
pub(super) fn rollback(links: &Links) -> Vec<Sight> {
    let [own, friend] = [0, 1].map(|player| path(player, links[0].len()));
    let mut sights = Vec::new();
    for (now, newest) in links[0].iter().enumerate() {
        let mut friend_x = 0;
        if let Some(wanted) = now.checked_sub(ROLLBACK_INPUT_DELAY)
            && let Some(known) = newest.map(|newest| newest.min(wanted))
        {
            let guessed_ticks = (wanted - known) as i32;
            friend_x = step(friend[known], thumb(1, known) * guessed_ticks);
        }
        let foxes = [earlier(&own, now, ROLLBACK_INPUT_DELAY), friend_x];
        sights.push(Sight { foxes, lag: ROLLBACK_INPUT_DELAY, game_ticks: now + 1 });
    }
    sights
}
