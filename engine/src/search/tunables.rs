//! The margins, depths and weights that steer the search, each declared once: its meaning, its
//! value and the range worth trying.
//!
//! Each is a function. Normally it returns a constant; with the `tune` feature it can be changed at
//! run time. Margins are in centipawns, depths in plies, and reductions in 1/1024 of a ply.
//! Prospects are in points that have a meaning only against each other.

macro_rules! tunables {
    ($($(#[$doc:meta])+ $name:ident = $default:literal, $range:expr;)+) => {
        $(
            $(#[$doc])+
            #[inline(always)]
            pub(super) fn $name() -> i32 {
                #[cfg(feature = "tune")]
                return TUNABLES[Index::$name as usize].get();
                #[cfg(not(feature = "tune"))]
                return $default;
            }
        )+

        #[cfg(feature = "tune")]
        #[expect(non_camel_case_types, reason = "each is named after its function")]
        enum Index { $($name),+ }

        /// All the tunables.
        #[cfg(feature = "tune")]
        pub static TUNABLES: [Tunable; [$($default),+].len()] = [$(Tunable {
            name: stringify!($name),
            default: $default,
            range: $range,
            value: AtomicI32::new($default),
        }),+];
    };
}

tunables! {
    // Aspiration windows

    /// The first iteration to have one. Those before are too erratic to predict the next one's
    /// score.
    aspiration_depth = 4, 2..=8;
    /// Half the width of the first window around the expected score.
    aspiration_window = 15, 8..=40;
    /// It grows by the square of that score, divided by this.
    aspiration_swing = 12_000, 4000..=40_000;
    /// It shrinks by one for each iteration that the best move has stood, up to this many.
    aspiration_calm = 4, 0..=6;
    /// A window that has had to grow this wide is opened fully on the side that fails.
    aspiration_widest = 800, 200..=1600;
    /// The most that the root's depth is cut by repeated fail highs.
    fail_high_reduction = 3, 0..=5;

    // Pruning of nodes

    /// Per ply, how far the evaluation must clear beta before we trust it unsearched.
    reverse_futility_margin = 34, 10..=80;
    /// What that margin starts from.
    reverse_futility_base = -115, -200..=60;
    /// More when our position is not improving.
    reverse_futility_not_improving = 100, 0..=180;
    /// More where no cutoff is expected.
    reverse_futility_surprise = 125, 0..=250;
    /// More for each of our pieces that could be won, up to two.
    reverse_futility_endangered = 85, 0..=200;
    /// Less if a search of one ply fewer has reached beta. A shallower one earns a part of this.
    reverse_futility_confirmed = 200, 0..=400;
    /// Less for each man on the board beyond the usual number, since endings are misjudged by more.
    reverse_futility_per_man = 5, 0..=10;
    /// That number.
    usual_men = 18, 10..=26;
    /// In percent, how much is added of what the opponent's last move gained, up to a pawn.
    reverse_futility_their_gain = 60, 0..=120;
    /// In percent, how much of the evaluation's correction is added.
    reverse_futility_complexity = 110, 0..=250;
    /// In percent, how much is added of beta's distance from a draw, since large scores swing more.
    reverse_futility_swing = 45, 0..=100;
    /// The least that the whole margin can be.
    reverse_futility_floor = 20, 0..=50;
    /// The deepest node whose evaluation is trusted so.
    reverse_futility_depth = 10, 4..=14;
    /// The shallowest node that may pass.
    null_move_depth = 3, 1..=5;
    /// How far the evaluation must clear beta for a pass, at the horizon.
    null_move_margin = 90, 0..=250;
    /// And how much less for each ply.
    null_move_margin_per_ply = 12, 0..=30;
    /// The lead over beta that a pass needs while a piece of ours could be won.
    null_move_endangered = 200, 0..=500;
    /// The least reduction of the search after a pass.
    null_move_reduction = 5, 2..=7;
    /// The depth that earns one more ply of it.
    null_move_divisor = 3, 2..=6;
    /// The lead over beta that earns one more ply of it.
    null_move_lead = 240, 80..=320;
    /// The most plies that a lead can earn.
    null_move_lead_limit = 3, 1..=6;
    /// From here on a pass must be confirmed by a search of real moves, in case of zugzwang.
    null_move_verified_depth = 14, 8..=20;

    // Pruning of moves

    /// The prospects that every quiet move starts with. One that ends below zero is dropped.
    prospects_base = 2300, -3000..=5000;
    /// More for each ply of depth.
    prospects_per_ply = 1400, 500..=2200;
    /// More with only king and pawns, when the moves are few and one king's step may save the game.
    prospects_no_pieces = 10_000, 0..=20_000;
    /// More when our position is improving.
    prospects_improving = 700, 0..=3000;
    /// More for each man on the board beyond the usual number.
    prospects_per_man = 50, 0..=150;
    /// Less where a cutoff is expected, and so should have come by now.
    prospects_cut_node = 800, 0..=2500;
    /// Less for each unit of ln(move number).
    prospects_lateness = 3500, 1500..=5000;
    /// More for each centipawn that the evaluation is above alpha, and less below, while it is near.
    prospects_per_near_centipawn = 66, 15..=90;
    /// The centipawns that count as near.
    prospects_near = 92, 50..=200;
    /// Less for each further centipawn below.
    prospects_per_far_centipawn = 22, 5..=40;
    /// The most such centipawns that count, so that a deep enough search sees any sacrifice.
    prospects_far = 400, 200..=800;
    /// More for each 1024 points of history.
    prospects_history = 230, 40..=260;
    /// What history and the policy are taken to add, for the best of the moves still to come.
    prospects_good_history = 1350, -1500..=3500;
    /// More for each centipawn that the policy expects a move to gain.
    prospects_gain = 33, 0..=80;
    /// The gain that counts for nothing. A move hands over the tempo, so most lose a little.
    prospects_usual_gain = -30, -70..=0;
    /// In percent, how much is left out of the gain that all of a position's moves share.
    prospects_shared_discount = 50, 0..=100;
    /// More again for each centipawn that comes of attacking and defending.
    prospects_attacks = 30, 0..=100;
    /// More for a threat.
    prospects_threat = 1900, 0..=7000;
    /// The most that a pruned quiet move is thought to gain at the horizon, for the node's bound.
    futility_margin = 100, 30..=240;
    /// And how much more for each ply.
    futility_margin_per_ply = 95, 30..=180;
    /// Per ply, the most that a capture which loses material is thought to gain.
    losing_capture_margin = 100, 40..=240;
    /// In percent, how much of the evaluation's correction is added to it when moves are pruned.
    futility_complexity = 49, 0..=150;
    /// Per ply squared, the material that a quiet move may hang.
    quiet_exchange_margin = 30, 20..=120;
    /// Per ply, the material that a capture may lose.
    noisy_exchange_margin = 120, 40..=160;
    /// And how much more for each 1024 points of its history.
    noisy_exchange_history = 25, 0..=60;
    /// The most that a capture is thought to gain, beyond its victim, in the quiescence search.
    quiescence_futility_margin = 118, 50..=300;
    /// And the most beyond what its exchange wins.
    quiescence_exchange_margin = 50, 10..=150;
    /// The captures that it tries, after which only a recapture or a check will do.
    quiescence_moves = 2, 1..=6;
    /// The ways out of check that it tries, after which only a capture will do.
    quiescence_evasions = 2, 1..=4;

    // Extensions

    /// The shallowest node at which the hash move is tested for being the only good one.
    singular_depth = 5, 4..=10;
    /// How much shallower than the node its stored score may be.
    singular_slack = 3, 1..=5;
    /// In sixteenths of a centipawn per ply, how far the other moves must fall short of it.
    singular_margin = 18, 8..=64;
    /// How much further they must fall short for a second ply of extension.
    double_extension_margin = 12, 5..=64;
    /// And for a third.
    triple_extension_margin = 70, 40..=280;
    /// And for a second on the principal variation.
    principal_double_extension_margin = 190, 80..=320;
    /// How much less will do for any of those if the hash move is a capture or promotion.
    noisy_extension_allowance = 12, 0..=50;
    /// How far below alpha the evaluation must be for a hash move to be extended with no test.
    surprise_margin = 20, 0..=80;

    // Reductions

    /// The reduction of every late move.
    reduction_base = 1650, 700..=2800;
    /// The further reduction for each unit of ln(depth) * ln(move number).
    reduction_growth = 490, 280..=640;
    /// More for each ply that the node lies beyond the usual distance from the root, and less for
    /// each that it is nearer.
    reduction_per_ply = 175, 0..=350;
    /// That distance. No node counts as more than twice as far.
    usual_ply = 4, 2..=8;
    /// Less for a capture or promotion.
    reduction_noisy = 1550, 0..=3072;
    /// Less for a way out of check.
    reduction_evasion = 1500, 0..=3072;
    /// Less at a node that is or was on the principal variation.
    reduction_principal = 2200, 0..=3072;
    /// Less again if its stored score is above alpha.
    reduction_promising_principal = 900, 0..=2048;
    /// Less for a quiet check from a safe square.
    reduction_safe_check = 2800, 0..=4096;
    /// Less for a threat.
    reduction_threat = 1500, 0..=3072;
    /// Less for each centipawn, up to a pawn, that the evaluation is above alpha; and more below.
    reduction_lead = 6, 0..=20;
    /// Less at a node of the principal variation whose window is wide.
    reduction_wide_window = 1130, 0..=2048;
    /// The width of such a window.
    wide_window = 16, 4..=60;
    /// Less for the killer move.
    reduction_killer = 1050, 0..=2048;
    /// The correction of the evaluation that is worth one ply less.
    reduction_complexity = 109, 60..=400;
    /// More once a move has raised alpha.
    reduction_alpha_raised = 560, 0..=2048;
    /// More when many of the children have failed high.
    reduction_many_cutoffs = 1110, 0..=2048;
    /// "Many" is more than this.
    many_cutoffs = 2, 1..=5;
    /// More where a cutoff is expected.
    reduction_cut_node = 1790, 0..=2560;
    /// More when our position is not improving.
    reduction_not_improving = 950, 0..=2048;
    /// More for a quiet move when the hash move is a capture.
    reduction_noisy_hash_move = 430, 0..=2048;
    /// The history score that is worth one ply less.
    reduction_history = 8000, 4000..=24_000;
    /// In plies, the least reduction of which one is given back if the move raised the evaluation.
    hindsight_reduction = 2, 1..=5;
    /// A ply is also given back if the move's evaluation beats its target by more than this.
    hindsight_surprise = 30, 0..=100;
    /// The fall in the evaluation for which a reduced move loses another ply.
    hindsight_loss = 66, 20..=150;
    /// How far a reduced search must beat the best score to be repeated a ply deeper than usual.
    deeper_margin = 22, 20..=120;

    // Move ordering, in points of history

    /// Per ply, the reward for a node's best move, and the penalty for one that was tried in vain.
    history_bonus = 680, 200..=1200;
    /// The most that one node can give or take.
    history_bonus_limit = 2000, 1000..=4000;
    /// In percent, how much a move's total history damps a further change in that direction.
    history_expectation = 55, 0..=100;
    /// Before each search, the main history loses one part in so many.
    history_ageing = 4, 2..=16;
    /// The reward for each centipawn that a quiet move adds to the evaluation.
    history_gain_weight = 9, 0..=16;
    /// The centipawns added to that gain, for the tempo that the move hands over.
    history_gain_offset = 24, 0..=60;
    /// The most that a move can earn or lose that way.
    history_gain_limit = 700, 200..=2000;
    /// What a capture gets for each centipawn of its victim.
    victim_weight = 16, 8..=48;
    /// The history for which a capture may lose one centipawn and still come early.
    history_per_centipawn = 58, 24..=160;
    /// What a quiet move gets for giving check from a safe square.
    check_bonus = 6500, 0..=20_000;
    /// What it gets for each centipawn that the policy expects it to gain.
    order_gain = 270, 50..=500;
    /// And how much more if that comes of attacking and defending.
    order_attacks = 140, 0..=300;

    // Transposition table

    /// A result replaces one of the same position that is up to this much deeper.
    table_replacement_slack = 3, 0..=6;
    /// The depth that an entry's worth loses with each later search.
    table_depth_per_age = 4, 1..=8;
    /// The deepest node that refuses a cutoff which goes against what is expected of it.
    table_surprise_depth = 4, 0..=8;
    /// The shallowest node that is stored as principal for failing low after one that is.
    inherited_principal_depth = 4, 1..=8;
    /// The halfmove clock from which a stored score may hide a fifty-move draw, and is not used.
    table_clock_limit = 90, 80..=100;
    /// A tablebase probe is stored as if searched this much deeper, to save repeating it.
    tablebase_depth_bonus = 6, 0..=10;
    /// The shallowest node that is searched a ply less for having no hash move.
    unguided_depth = 3, 2..=8;

    // Static evaluation; scales are in 1/1024

    /// The scale with only kings and pawns on the board.
    scale_without_pieces = 788, 615..=983;
    /// The scale with every piece on the board.
    scale_with_all_pieces = 830, 689..=1032;
    /// How much of the evaluation fades with each ply of the halfmove clock.
    fade_per_ply = 4, 0..=8;
    /// The halfmove clock beyond which play looks like shuffling.
    shuffle_plies = 20, 8..=60;
    /// How much more fades with each ply of shuffling.
    shuffle_fade_per_ply = 7, 0..=12;
    /// In percent, how much of each correction table's average error is added to the evaluation.
    correction_weight = 42, 10..=100;
    /// The greatest average error.
    correction_limit = 110, 64..=250;
    /// A search of one ply moves an average by about its error divided by this.
    correction_inertia = 20, 8..=80;

    // The mate prover's share of a search with no clock

    /// The nodes after which it begins.
    prover_start = 30_000, 0..=1_000_000;
    /// In percent, its share of the nodes.
    prover_share = 4, 0..=20;
    /// The score from which a mate is likely, and the exact score matters little.
    prover_lead = 300, 0..=1000;
    /// Its share then.
    prover_share_when_ahead = 50, 0..=100;
    /// Its share with two knights against pawns, where the search has little to find.
    prover_share_with_two_knights = 90, 0..=100;
    /// The longest mate that it looks for, in moves.
    prover_moves = 5, 1..=10;

    // Threads

    /// In the vote, the weight of the thread with the lowest score. Each centipawn adds one.
    vote_base = 12, 1..=50;

    // Time management; shares and factors are in percent

    /// Plies of search beyond a mate's length after which no quicker one is expected.
    mate_certainty = 12, 4..=24;
    /// The number of moves that the clock is spread over at first. It falls by three in four moves.
    clock_early_horizon = 58, 32..=80;
    /// The least that it falls to.
    clock_late_horizon = 18, 12..=30;
    /// How much of the increment is spent at once.
    clock_increment_share = 75, 40..=100;
    /// The hard limit: the most of the clock that one move may take.
    clock_hard_limit = 50, 30..=75;
    /// How many times the move overhead is kept for a late move, while the clock has twice that.
    clock_reserve = 3, 0..=10;
    /// The factor on the allowance if the best move took none of the nodes.
    clock_no_effort = 280, 240..=340;
    /// How much less it is if it took them all.
    clock_per_effort = 220, 130..=235;
    /// The factor when the best move is new.
    clock_new_move = 120, 100..=160;
    /// How much less for each iteration that it has stood.
    clock_per_stable_iteration = 5, 0..=9;
    /// How much more for each new best move within the last iteration.
    clock_per_change = 20, 0..=50;
    /// The most that those can make the factor.
    clock_most_changes = 170, 100..=220;
    /// The factor when the score has just moved.
    clock_new_score = 115, 100..=140;
    /// How much less for each iteration that it has been calm.
    clock_per_calm_iteration = 5, 0..=8;
    /// The centipawns that a calm score may move.
    clock_calm_margin = 12, 4..=30;
    /// The most stable or calm iterations that count.
    clock_streak = 7, 3..=10;
    /// The least factor for a rising score, at one percent for each centipawn.
    clock_least_trouble = 80, 60..=100;
    /// The greatest for a falling one.
    clock_most_trouble = 150, 100..=200;
}

#[cfg(feature = "tune")]
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

/// A number that a tuner may change.
#[cfg(feature = "tune")]
pub struct Tunable {
    /// Its name.
    pub name: &'static str,
    /// The value in a normal build.
    pub default: i32,
    /// The values worth trying.
    pub range: std::ops::RangeInclusive<i32>,
    value: AtomicI32,
}

#[cfg(feature = "tune")]
impl Tunable {
    /// Changes it for every search in the process, to the nearest value in its range.
    pub fn set(&self, value: i32) {
        self.value.store(value.clamp(*self.range.start(), *self.range.end()), Relaxed);
    }

    #[inline(always)]
    fn get(&self) -> i32 {
        self.value.load(Relaxed)
    }
}
