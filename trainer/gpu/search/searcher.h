// Principal variation search (PVS) for one warp: the engine's, less what pays only at depth.
//
// It is a loop over an explicit stack. Most children are settled as soon as they are made, so a
// node stays in registers until a child needs moves of its own. This file has the state. child.h
// makes a child and tries to settle it, move_loop.h chooses the next move, and driver.h loops.
#pragma once
#include "../network/motif_layer.h"
#include "ordering.h"

constexpr int MAX_PLY = 26;
constexpr int MAX_DEPTH = 20;

constexpr int MAX_EVALUATION = 6000;
constexpr int DECISIVE = 7000;  // Scores from here on are mates.
constexpr int MATE = 8000;
constexpr int INFINITE = 8100;
// These two stand in place of a score.
constexpr int UNSETTLED = 9998;
constexpr int ILLEGAL = 9999;

constexpr int HASH_ENTRIES = 4096;
// More than the hundred plies over which a position can repeat.
constexpr int KEPT_KEYS = 128;

enum Bound { UPPER = 1, LOWER = 2, EXACT = UPPER | LOWER };

// An entry of the transposition table.
struct HashEntry {
    u64 bits;

    static DEV HashEntry of(u32 key, int score, int depth, Bound bound, Move move) {
        return {u64(key) << 32 | (u32(score) << 18 | depth << 13 | bound << 11 | move)};
    }

    DEV u32 key() const { return bits >> 32; }
    DEV int score() const { return int(bits) >> 18; }
    DEV int depth() const { return bits >> 13 & 31; }
    DEV Move move() const { return bits & MOVE_BITS; }
    // Whether its bound shows on which side of `limit` the true score lies.
    DEV bool decides(int limit) const { return bits >> 11 & (score() >= limit ? LOWER : UPPER); }
};

// How the child that is being searched was reached, and how fully it is searched.
enum Stage { ROOT, NULL_MOVE, REDUCED, ZERO_WINDOW, FULL };

enum NodeFlag { PRINCIPAL = 1, IMPROVING = 2, CUT_NODE = 4, RAISED_ALPHA = 8 };

// What a node asks about a child.
struct Request {
    int depth;
    int alpha;
    int beta;
    bool is_cut_node;

    DEV bool is_principal() const { return beta - alpha > 1; }
};

// A node whose moves are being tried. At depth 0, it is in the quiescence search.
struct alignas(16) Node {
    int alpha;
    int beta;
    int best;
    int depth;
    int evaluation;
    int moves_tried;
    int flags;
    int stage;
    u32 key;
    Move best_move;  // At first, the hash move.
    RankedMove current;
    Lanes checkers;
    Bitboard occupied;
    int clock;  // The plies towards the fifty-move draw.

    DEV bool is(NodeFlag flag) const { return flags & flag; }
};

// A position that has just been reached, and may never become a node.
struct Child {
    Man man;
    Change change;
    int turn;
    int clock;
    u32 key;
    HashEntry stored;
    Bitboard occupied;
    int kings[2];
    Lanes checkers;  // Of either king.
    Lanes present;
    BareKing bare_king;
    Accumulator accumulators[2];
    int evaluation;
    int estimate;  // The evaluation, or a better score from the hash table.
    int depth;
    Move hash_move;
    bool is_improving;
};

// A warp's shared memory.
struct alignas(16) WarpMemory {
    Node nodes[MAX_PLY];
    MotifList motifs;
    OrderingMemory ordering;
    u32 keys[KEPT_KEYS];       // By the ply of the game.
    short evaluations[LANES];  // By the ply of the search; -INFINITE in check.
    u16 killers[LANES];
};

// What each lane keeps of its own for every ply.
struct LaneStack {
    struct alignas(16) Frame {
        Man man;
        Picker picker;
        u32 padding;  // Written too, so that one instruction stores the frame.
    };

    Accumulator accumulators[MAX_PLY][2];
    Frame frames[MAX_PLY];
};

// The result of a search. There is no move if the game is over.
struct Choice {
    Move move;
    int score;
    int depth;
};

struct Searcher {
    const Geometry& geometry;
    WarpMemory& memory;
    LaneStack& stack;
    HashEntry* table;
    Network network = {};
    u32 salt = 0;      // Keeps each game's and each player's hash entries apart.
    int game_ply = 0;  // Of the root. White moves at even plies.
    int noise = 0;     // If not zero, each root move's score gets a random bonus below this.
    Random random = {};
    int nodes = 0;

    // The current node. Above the root, `ply` is -1.
    Node node = {};
    Man man = 0;
    Picker picker = {};
    int ply = 0;

    // child.h
    DEV int visit(const Request& request, Move first_move);
    DEV Child make_child() const;
    DEV bool is_draw(BareKing bare_king, u32 key, int at_ply, int clock) const;
    DEV void update_accumulators(Child& child) const;
    DEV int static_evaluation(const Child& child, const Request& request) const;
    DEV bool table_cuts(const Child& child, const Request& request) const;
    DEV void read_table(Child& child) const;
    DEV int prune_child(Child& child, const Request& request) const;
    DEV bool may_try_null_move(const Child& child, const Request& request) const;
    DEV void descend(const Child& child, const Request& request);

    // move_loop.h
    DEV void generate_moves();
    DEV bool next_move(Request& request);
    DEV int base_reduction(RankedMove move) const;
    DEV bool prunes_quiet_moves(RankedMove move, int reduced_depth) const;
    DEV bool is_worth_quiescence(RankedMove move, bool may_prune);
    DEV Request start_move(RankedMove move, int reduction);
    DEV bool needs_research(int score, Request& request);
    DEV void record(int score);
    DEV int conclude();

    // driver.h
    DEV void new_game();
    DEV Choice think(Man root, int clock, int soft_nodes);
    DEV int search(Man root, int clock, Request request, Move first_move, int most_nodes);
    DEV int hand_up(int score, Request& request);
    DEV void ascend();

    DEV HashEntry& table_entry(u32 key) const { return table[(key ^ salt) % HASH_ENTRIES]; }
};
