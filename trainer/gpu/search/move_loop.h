// A node's moves: which to search and how deeply, and what to make of their scores.
#pragma once
#include "../chess/exchange.h"
#include "searcher.h"

DEV void Searcher::generate_moves() {
    MoveGenerator board(geometry, man, (game_ply + ply) & 1, node.occupied);
    bool quiet_too = node.depth > 0 || node.checkers;
    picker.fill(board, memory.ordering, node.checkers, quiet_too, node.best_move,
                memory.killers[ply]);
}

// Chooses the next move that is worth searching, if there is one, and what to ask about it.
DEV bool Searcher::next_move(Request& request) {
    bool may_prune = ply > 0 && node.best > -DECISIVE;
    for (RankedMove move; rank_of(move = picker.best()) > 0;) {
        bool is_quiet = !(move & NOISY);
        int reduction = node.depth > 0 ? base_reduction(move) : 0;
        int reduced_depth = max(node.depth - (reduction >> 10), 0);
        if (may_prune && is_quiet && prunes_quiet_moves(move, reduced_depth)) {
            picker.drop_quiet();
            continue;
        }

        // SEE pruning. A capture that was ranked as good on trust is only put off.
        bool is_on_trust = node.depth > 0 && !is_quiet && rank_of(move) >= GOOD_CAPTURE &&
                           rank_of(move) < HASH_MOVE;
        int margin = is_quiet ? QUIET_EXCHANGE_MARGIN * reduced_depth * reduced_depth
                              : NOISY_EXCHANGE_MARGIN * node.depth;
        if (is_on_trust) margin = GOOD_CAPTURE_MARGIN;
        bool is_wanted = node.depth > 0 || is_worth_quiescence(move, may_prune);
        if (is_wanted && (may_prune || is_on_trust) && (move & CONTESTED)) {
            is_wanted = exchange_gains(geometry, man, node.occupied, move & MOVE_BITS,
                                       gain_of(move), -margin);
        }
        if (is_wanted) {
            picker.replace(move, is_quiet && node.depth > 0 ? (move & MOVE_BITS) | SEARCHED : 0);
            request = start_move(move, reduction);
            return true;
        }
        picker.replace(move, is_on_trust ? move - (GOOD_CAPTURE - BAD_CAPTURE) * RANK_UNIT : 0);
    }
    return false;
}

// The part of the late move reduction (LMR) that pruning goes by too.
DEV int Searcher::base_reduction(RankedMove move) const {
    int reduction =
        REDUCTION_BASE + int(REDUCTION_GROWTH * log2f(node.depth) * log2f(node.moves_tried + 1));
    if ((move & NOISY) || rank_of(move) >= KILLER) return reduction;
    return reduction - (int(rank_of(move)) - int(QUIET)) / RANK_PER_REDUCTION;
}

// Late move pruning and futility pruning: whether this quiet move and all after it can go.
DEV bool Searcher::prunes_quiet_moves(RankedMove move, int reduced_depth) const {
    if (node.depth == 0) return true;
    int enough = (LATE_MOVE_COUNT + node.depth * node.depth) >> !node.is(IMPROVING);
    int hope = node.evaluation + FUTILITY_MARGIN + FUTILITY_MARGIN_PER_PLY * reduced_depth;
    bool is_futile = !node.checkers && !(move & CHECKS) && hope <= node.alpha;
    return node.moves_tried >= enough || is_futile;
}

// Delta pruning, and the quiescence search's limit on moves.
DEV bool Searcher::is_worth_quiescence(RankedMove move, bool may_prune) {
    int hope = node.evaluation + gain_of(move) + QUIESCENCE_FUTILITY_MARGIN;
    if (!node.checkers && hope <= node.alpha) {
        node.best = max(node.best, hope);
        return false;
    }
    return !may_prune || node.moves_tried < QUIESCENCE_MOVES;
}

// The first move gets the full window. The others get a zero window, and late ones less depth.
DEV Request Searcher::start_move(RankedMove move, int reduction) {
    bool is_principal = node.is(PRINCIPAL);
    bool is_cut_node = node.is(CUT_NODE);
    int depth = node.depth - 1;
    node.current = move;
    node.moves_tried++;
    node.stage = FULL;
    // Noise may lift any root move to the top, so each needs its true score.
    if (ply == 0 && noise) return {depth, -node.beta, INFINITE, false};
    if (node.depth == 0 || node.moves_tried == 1) {
        return {depth, -node.beta, -node.alpha, !is_principal && !is_cut_node};
    }

    reduction += REDUCTION_CUT_NODE * is_cut_node + REDUCTION_NOT_IMPROVING * !node.is(IMPROVING);
    reduction -= REDUCTION_NOISY * bool(move & NOISY) + REDUCTION_PRINCIPAL * is_principal +
                 REDUCTION_CHECK * bool(move & CHECKS);
    int reduced = max(depth - reduction / 1024, 1);
    bool is_reduced = reduced < depth && node.moves_tried > 1 + is_principal;
    node.stage = is_reduced ? REDUCED : ZERO_WINDOW;
    return {is_reduced ? reduced : depth, -node.alpha - 1, -node.alpha, is_reduced || !is_cut_node};
}

// A move that fails high is searched again: first at full depth, and then with the full window.
DEV bool Searcher::needs_research(int score, Request& request) {
    if (score <= node.alpha) return false;
    if (node.stage == REDUCED) {
        node.stage = ZERO_WINDOW;
        request = {node.depth - 1, -node.alpha - 1, -node.alpha, !node.is(CUT_NODE)};
        return true;
    }
    if (node.stage == ZERO_WINDOW && node.is(PRINCIPAL)) {
        node.stage = FULL;
        request = {node.depth - 1, -node.beta, -node.alpha, false};
        return true;
    }
    return false;
}

// Takes the current move's final score.
DEV void Searcher::record(int score) {
    if (ply == 0 && noise) score = min(score + random.below(noise), MATE);
    node.best = max(node.best, score);
    if (score > node.alpha) {
        node.alpha = score;
        node.best_move = node.current & MOVE_BITS;
        node.flags |= RAISED_ALPHA;
    }
}

// Updates the killer, the history and the hash table from a finished node, and returns its score.
DEV int Searcher::conclude() {
    if (node.moves_tried == 0 && node.best == -INFINITE) return node.checkers ? ply - MATE : 0;
    Bound bound = node.is(RAISED_ALPHA) && node.depth > 0 ? EXACT : UPPER;
    if (node.best >= node.beta) bound = LOWER;
    if (bound == LOWER && node.depth > 0 && !(node.current & NOISY)) {
        int bonus = min(HISTORY_BONUS * node.depth - HISTORY_BONUS_OFFSET, HISTORY_BONUS_LIMIT);
        memory.killers[ply] = node.best_move;
        picker.update_history(memory.ordering, man, node.best_move, bonus);
    }
    if (ply > 0) {
        table_entry(node.key) =
            HashEntry::of(node.key ^ salt, node.best, node.depth, bound, node.best_move);
    }
    return node.best;
}
