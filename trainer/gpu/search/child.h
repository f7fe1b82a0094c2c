// Making a child, and settling it without its moves where that can be done.
#pragma once
#include "searcher.h"

// Plays the node's current move. Returns the child's score or ILLEGAL, or else makes the child the
// node and returns UNSETTLED. The root tries `first_move` first.
DEV int Searcher::visit(const Request& request, Move first_move) {
    Child child = make_child();
    if (child.checkers & lanes_of(child.turn)) return ILLEGAL;
    nodes++;
    child.present = lanes_where(is_there(child.man));
    child.bare_king = judge_bare_king(child.man, child.present);
    if (ply >= 0 && is_draw(child.bare_king, child.key, game_ply + ply + 1, child.clock)) return 0;

    update_accumulators(child);
    child.depth = max(request.depth, 0);
    if (table_cuts(child, request)) return child.stored.score();
    child.evaluation = child.estimate = static_evaluation(child, request);
    if (ply + 2 >= MAX_PLY) return child.evaluation;

    read_table(child);
    child.is_improving =
        !child.checkers && (ply < 1 || child.evaluation > memory.evaluations[ply - 1]);
    if (int score = prune_child(child, request); score != UNSETTLED) return score;

    if (ply < 0 && first_move != NO_MOVE) child.hash_move = first_move;
    descend(child, request);
    return UNSETTLED;
}

DEV Child Searcher::make_child() const {
    Child child = {};
    child.man = man;
    child.turn = (game_ply + ply + 1) & 1;
    child.clock = node.clock;
    if (node.stage == NULL_MOVE) {
        child.man &= ~JUST_ADVANCED;
    } else if (node.stage != ROOT) {
        child.man = after_move(man, node.current & MOVE_BITS, child.change);
        child.clock = child.change.clock_after(node.clock);
    }
    child.key = hash_key(child.man, child.turn);
    // Asked for early, so that it arrives while the network runs.
    child.stored = table_entry(child.key);
    child.occupied = occupancy(child.man);
    child.kings[WHITE] = king_square(child.man, WHITE);
    child.kings[BLACK] = king_square(child.man, BLACK);
    int enemy_king = lane_color() == WHITE ? child.kings[BLACK] : child.kings[WHITE];
    child.checkers = lanes_where(geometry.attacks(child.man, enemy_king, child.occupied));
    return child;
}

// By material, the fifty-move rule or one repetition. Each lane looks at one earlier position.
DEV bool Searcher::is_draw(BareKing bare_king, u32 key, int at_ply, int clock) const {
    if (bare_king == NOBODY_MATES || clock >= 100) return true;
    int back = 4 + 2 * lane();
    int slot = (at_ply - back) & (KEPT_KEYS - 1);
    return clock >= 4 && lanes_where(back <= clock && memory.keys[slot] == key);
}

DEV void Searcher::update_accumulators(Child& child) const {
    const Change& change = child.change;
#pragma unroll
    for (int side = WHITE; side <= BLACK; side++) {
        Accumulator& accumulator = child.accumulators[side];
        Perspective perspective = network.perspective(side, child.kings[side]);
        bool king_moved = moved_to(change.left, 0) == make_man(KING, side, 0);
        bool has_new_perspective =
            king_moved && perspective.bits != network.perspective(side, square(change.left)).bits;
        if (ply < 0 || change.castles || has_new_perspective) {
            Man packed = packed_men(child.man, child.present);
            accumulator.refresh(network, perspective, packed, __popc(child.present));
        } else {
            accumulator = stack.accumulators[ply][side];
            if (node.stage != NULL_MOVE) accumulator.update(network, perspective, change);
        }
    }
}

DEV int Searcher::static_evaluation(const Child& child, const Request& request) const {
    int men = __popc(child.present);
    int total = evaluate(network, child.accumulators, child.man, child.turn, men) >> FRACTION_BITS;
    if (child.bare_king != NOT_DECIDED) {
        int sign = child.turn == WHITE ? child.bare_king : -child.bare_king;
        total = sign * BARE_KING_WIN + all_add(signed_value(child.man, child.turn));
    }
    // Lazy evaluation: the motif layer is left out where it could hardly reach the window.
    int margin = LAZY_MARGIN + LAZY_MARGIN_PER_PLY * child.depth;
    bool matters = ply < 0 || (total > request.alpha - margin && total < request.beta + margin);
    if (matters && !child.checkers && abs(total) < int(DECIDED)) {
        int length = Survey(geometry, child.man, child.turn, child.occupied).write(memory.motifs);
        total +=
            MotifLayer(network, memory.motifs, length, total, men).correction() >> FRACTION_BITS;
    }
    total = max(-MAX_EVALUATION, min(MAX_EVALUATION, total));
    return total * (FADE_PLIES - child.clock) / FADE_PLIES;
}

// Whether the transposition table's score settles the child.
DEV bool Searcher::table_cuts(const Child& child, const Request& request) const {
    HashEntry stored = child.stored;
    bool may_cut = !request.is_principal() && child.clock < HASH_CLOCK_LIMIT;
    return may_cut && stored.key() == (child.key ^ salt) && stored.depth() >= child.depth &&
           stored.decides(request.beta);
}

// Short of that, the table may still give a move and a better estimate.
DEV void Searcher::read_table(Child& child) const {
    HashEntry stored = child.stored;
    if (stored.key() != (child.key ^ salt)) return;
    child.hash_move = stored.move();
    if (stored.decides(child.evaluation) && abs(stored.score()) < DECISIVE) {
        child.estimate = stored.score();
    }
}

// Standing pat and reverse futility pruning give a score; razoring drops to the quiescence search.
DEV int Searcher::prune_child(Child& child, const Request& request) const {
    if (child.checkers) return UNSETTLED;
    int depth = child.depth;
    if (depth == 0) return child.estimate >= request.beta ? child.estimate : UNSETTLED;
    if (request.is_principal() || abs(request.beta) >= DECISIVE) return UNSETTLED;

    int margin = REVERSE_FUTILITY_MARGIN * (depth - child.is_improving);
    if (depth <= REVERSE_FUTILITY_DEPTH && child.estimate - margin >= request.beta) {
        return (child.estimate + request.beta) / 2;
    }
    if (depth <= RAZOR_DEPTH && child.estimate + RAZOR_MARGIN * depth <= request.alpha) {
        child.depth = 0;
    }
    return UNSETTLED;
}

// Null move pruning bets that some move beats passing. With only pawns, that fails too often.
DEV bool Searcher::may_try_null_move(const Child& child, const Request& request) const {
    if (child.depth < NULL_MOVE_DEPTH || request.is_principal() || child.checkers) return false;
    if (node.stage == NULL_MOVE || abs(request.beta) >= DECISIVE) return false;
    if (min(child.estimate, child.evaluation) < request.beta) return false;
    return lanes_where(role(child.man) != PAWN && role(child.man) < KING) & lanes_of(child.turn);
}

// Pushes the node on the stack, and makes the child the node.
DEV void Searcher::descend(const Child& child, const Request& request) {
    Stage stage = may_try_null_move(child, request) ? NULL_MOVE : FULL;
    if (ply >= 0) {
        memory.nodes[ply] = node;
        stack.frames[ply] = {man, picker, 0};
    }
    ply++;
    man = child.man;
    stack.accumulators[ply][WHITE] = child.accumulators[WHITE];
    stack.accumulators[ply][BLACK] = child.accumulators[BLACK];
    memory.keys[(game_ply + ply) & (KEPT_KEYS - 1)] = child.key;
    memory.evaluations[ply] = child.checkers ? -INFINITE : child.evaluation;
    memory.killers[ply + 1] = NO_MOVE;

    // Internal iterative reduction: a node that should have a hash move and has none matters less.
    bool is_reduced = child.depth >= INTERNAL_REDUCTION_DEPTH && child.hash_move == NO_MOVE &&
                      (request.is_principal() || request.is_cut_node);
    node.depth = child.depth - is_reduced;
    node.best = node.depth == 0 && !child.checkers ? child.estimate : -INFINITE;
    node.alpha = max(request.alpha, node.best);
    node.beta = request.beta;
    node.evaluation = child.evaluation;
    node.moves_tried = 0;
    node.flags = request.is_principal() * PRINCIPAL | child.is_improving * IMPROVING |
                 request.is_cut_node * CUT_NODE;
    node.stage = stage;
    node.key = child.key;
    node.best_move = child.hash_move;
    node.current = 0;
    node.checkers = child.checkers;
    node.occupied = child.occupied;
    node.clock = child.clock;
}
