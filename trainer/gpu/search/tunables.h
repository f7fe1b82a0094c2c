// Every number that steers the search. It searches a few hundred nodes a move, so they need not be
// the engine's. Margins are in centipawns, depths in plies, and reductions in 1/1024 of a ply.
#pragma once

// Half the width of the aspiration window, the depth from which it is used, and its growth.
constexpr int ASPIRATION_WINDOW = 24;
constexpr int ASPIRATION_DEPTH = 4;
constexpr int ASPIRATION_GROWTH = 3;
// An iteration is abandoned at this many times the nodes asked for, plus the slack.
constexpr int NODE_OVERRUN = 6;
constexpr int NODE_SLACK = 2000;

// Per ply, how far the evaluation must clear beta to be trusted unsearched; and up to what depth.
constexpr int REVERSE_FUTILITY_MARGIN = 70;
constexpr int REVERSE_FUTILITY_DEPTH = 8;
// Per ply, how far below alpha it must be for captures to be the only hope; and up to what depth.
constexpr int RAZOR_MARGIN = 260;
constexpr int RAZOR_DEPTH = 2;
// The least depth for a null move, its least reduction, and the depth that adds a ply to that.
constexpr int NULL_MOVE_DEPTH = 3;
constexpr int NULL_MOVE_REDUCTION = 4;
constexpr int NULL_MOVE_DEPTH_PER_PLY = 3;
// The least depth at which a node with no hash move loses a ply.
constexpr int INTERNAL_REDUCTION_DEPTH = 4;

// Quiet moves that are tried, beyond the square of the depth, before the rest are dropped.
constexpr int LATE_MOVE_COUNT = 3;
// The most that a quiet move is thought to gain at the horizon, and how much more for each ply.
constexpr int FUTILITY_MARGIN = 110;
constexpr int FUTILITY_MARGIN_PER_PLY = 90;
// The material that a quiet move may hang per ply squared, and that a capture may lose per ply.
constexpr int QUIET_EXCHANGE_MARGIN = 22;
constexpr int NOISY_EXCHANGE_MARGIN = 95;
// A capture that loses more than this is tried after the quiet moves.
constexpr int GOOD_CAPTURE_MARGIN = 20;
// In the quiescence search: the most that a capture gains beyond its victim, and the moves tried.
constexpr int QUIESCENCE_FUTILITY_MARGIN = 150;
constexpr int QUIESCENCE_MOVES = 3;

// The reduction of every late move, and more for each unit of log2(depth) * log2(move number).
constexpr int REDUCTION_BASE = 900;
constexpr int REDUCTION_GROWTH = 211;
// Less for a capture or promotion, on the principal variation, and for a check.
constexpr int REDUCTION_NOISY = 1000;
constexpr int REDUCTION_PRINCIPAL = 1000;
constexpr int REDUCTION_CHECK = 900;
// More where a cutoff is expected, and when our position is not improving.
constexpr int REDUCTION_CUT_NODE = 1400;
constexpr int REDUCTION_NOT_IMPROVING = 600;
// The points of a quiet move's rank that take one unit off its reduction.
constexpr int RANK_PER_REDUCTION = 10;

// The history bonus is so much per ply, less the offset, up to the limit.
constexpr int HISTORY_BONUS = 300;
constexpr int HISTORY_BONUS_OFFSET = 120;
constexpr int HISTORY_BONUS_LIMIT = 2200;
constexpr int HISTORY_LIMIT = 16384;
// What a quiet move's rank gains by leaving a lesser man's attack or by a safe check, and loses by
// going where any man attacks.
constexpr int ESCAPE_BONUS = 12000;
constexpr int SAFE_CHECK_BONUS = 9000;
constexpr int CONTESTED_PENALTY = 1500;

// How far outside the window an evaluation does without the motif layer, and how much more per ply.
constexpr int LAZY_MARGIN = 220;
constexpr int LAZY_MARGIN_PER_PLY = 70;
// What a sure mate of a bare king is worth beyond the material.
constexpr int BARE_KING_WIN = 1700;
// The evaluation fades as the fifty-move draw nears, and would be nothing after this many plies.
constexpr int FADE_PLIES = 220;
// From this many plies of the fifty-move count, the hash table's scores are not trusted.
constexpr int HASH_CLOCK_LIMIT = 90;
