// Iterative deepening, and the loop that stands in for recursion.
//
// Everything is inlined, so each large step is called from one place, and is in the kernel once.
#pragma once
#include "child.h"
#include "move_loop.h"

DEV void Searcher::new_game() {
    for (u32 i = lane(); i < GONE; i += LANES) memory.ordering.history[i] = 0;
    memory.killers[lane()] = NO_MOVE;
    __syncwarp();
}

// Deepens, within aspiration windows, until `soft_nodes` are spent.
DEV Choice Searcher::think(Man root, int clock, int soft_nodes) {
    constexpr int WHOLE_RANGE = 2 * INFINITE;
    Choice choice = {NO_MOVE, 0, 1};
    nodes = 0;
    for (int window = INFINITE;;) {
        int alpha = max(choice.score - window, -INFINITE);
        int beta = min(choice.score + window, INFINITE);
        int most_nodes = choice.move == NO_MOVE ? 1 << 30 : NODE_OVERRUN * soft_nodes + NODE_SLACK;
        int score =
            search(root, clock, {choice.depth, alpha, beta, false}, choice.move, most_nodes);
        if (score == UNSETTLED) return choice;
        choice.score = score;
        if (node.moves_tried == 0) return choice;
        if (score > alpha) choice.move = node.best_move;
        if (score <= alpha || score >= beta) {
            window = min(ASPIRATION_GROWTH * window, WHOLE_RANGE);
        } else if (nodes >= soft_nodes || choice.depth >= MAX_DEPTH || abs(score) >= DECISIVE) {
            return choice;
        } else {
            choice.depth++;
            window = choice.depth >= ASPIRATION_DEPTH ? ASPIRATION_WINDOW : WHOLE_RANGE;
        }
    }
}

// One iteration. It leaves the root in `node`, or gives up with UNSETTLED after `most_nodes`.
DEV int Searcher::search(Man root, int clock, Request request, Move first_move, int most_nodes) {
    ply = -1;
    man = root;
    node.stage = ROOT;
    node.clock = clock;
    while (nodes < most_nodes) {
        int score = visit(request, first_move);
        if (score == UNSETTLED && node.stage == NULL_MOVE) {
            int depth = node.depth - NULL_MOVE_REDUCTION - node.depth / NULL_MOVE_DEPTH_PER_PLY;
            request = {depth, -node.beta, 1 - node.beta, !node.is(CUT_NODE)};
            continue;
        }
        score = hand_up(score, request);
        if (score != UNSETTLED) return score;
    }
    return UNSETTLED;
}

// Takes what `visit` returned, and finishes nodes until one has a further request. Returns
// UNSETTLED then, or the root's score if none has.
DEV int Searcher::hand_up(int score, Request& request) {
    for (;; ascend()) {
        bool needs_moves = score == UNSETTLED;
        bool null_move_cuts = false;
        if (score == ILLEGAL) {
            node.moves_tried--;
        } else if (!needs_moves && node.stage == NULL_MOVE) {
            null_move_cuts = -score >= node.beta;
            needs_moves = !null_move_cuts;
        } else if (!needs_moves) {
            if (needs_research(-score, request)) return UNSETTLED;
            record(-score);
        }

        if (null_move_cuts) {
            // A pass proves no mate.
            score = -score >= DECISIVE ? node.beta : -score;
        } else {
            if (needs_moves) generate_moves();
            if (node.best < node.beta && next_move(request)) return UNSETTLED;
            score = conclude();
        }
        if (ply == 0) return score;
    }
}

// Makes the node's parent the node again.
DEV void Searcher::ascend() {
    ply--;
    __syncwarp();
    LaneStack::Frame frame = stack.frames[ply];
    node = memory.nodes[ply];
    man = frame.man;
    picker = frame.picker;
}
