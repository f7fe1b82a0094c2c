// Whole games, one to a warp: for training positions, or as a match between two networks.
#pragma once
#include "../search/driver.h"
#include "game_plan.h"
#include "samples.h"

// A longer game is a draw.
constexpr int MAX_GAME_PLIES = 400;
// A score beyond this says only that the game is over.
constexpr int MAX_LABEL = 3000;
// The lambda of each TD(lambda) target: how much of it comes from the next position's. The near
// target is that of the processor's trainer.
constexpr float NEAR_LOOKAHEAD = 0.7f;
constexpr float FAR_LOOKAHEAD = 0.95f;
// The further weight of the result in the far target.
constexpr float RESULT_WEIGHT = 0.2f;

// The totals of all warps.
struct Tally {
    u64 kept;  // Positions that have gone into the ring, ever.
    u64 plies;
    u64 nodes;
    u64 depths;
    u64 results[3];  // By White's half points, or in a match by the first network's.
};

// A game's positions, until its result gives them their labels.
struct GameRecord {
    u8 men[MAX_GAME_PLIES][LANES];
    short scores[MAX_GAME_PLIES];  // For White.
    bool is_kept[MAX_GAME_PLIES];
};

struct PlayJob {
    const Geometry* geometry;
    HashEntry* tables;    // For each warp.
    GameRecord* records;  // For each warp.
    SampleRing samples;
    Tally* tally;
    NetworkAddress players[2];
    u64 seed;
    int soft_nodes;
    // A warp starts no further game after so many, or after this long.
    int games;
    u64 duration;
    bool is_match;  // A match keeps no positions.
    bool traces;
};

#ifdef __CUDACC__
DEV void trace(const Searcher&, Man, const Choice&) {}
#else
// Prints a ply for check.py. Only a search with noise is sure to have tried every legal move.
inline void trace(const Searcher& searcher, Man man, const Choice& choice) {
    std::string men;
    for (int i = 0; i < LANES; i++) men += " " + std::to_string(from_lane(man, i));
    if (lane() != 0) return;
    printf("ply %d %d %u %d %d %d%s\n", searcher.game_ply,
           searcher.noise ? searcher.node.moves_tried : -1, choice.move, choice.score, choice.depth,
           searcher.memory.evaluations[0], men.c_str());
}
#endif

struct Game {
    const PlayJob& job;
    Searcher& searcher;
    GameRecord& record;
    GamePlan plan;
    int first_players_color;
    Adjudicator adjudicator = {plan.is_played_on};
    Man man = plan.start;
    int ply = 0;
    int clock = 0;
    int kept = 0;
    u64 nodes = 0;
    int depths = 0;

    // Returns whether it got past its opening, and so counts.
    DEV bool play() {
        searcher.new_game();
        while (ply < MAX_GAME_PLIES) {
            if (!play_ply()) break;
        }
        if (lane() == 0) atomicAdd(&job.tally->nodes, nodes);
        if (ply <= plan.opening_plies) return false;
        if (!job.is_match) keep_positions();
        if (lane() == 0) add_to_tally();
        return true;
    }

    // Returns whether the game goes on.
    DEV bool play_ply() {
        int turn = ply & 1;
        BareKing bare_king = judge_bare_king(man, lanes_where(is_there(man)));
        if (searcher.is_draw(bare_king, hash_key(man, turn), ply, clock)) return false;
        Choice choice = think();
        bool is_over = choice.move == NO_MOVE;
        if (ply <= plan.opening_plies && is_over) return false;
        if (ply == plan.opening_plies && abs(choice.score) > plan.lopsided) return false;
        if (job.traces) trace(searcher, man, choice);

        Man before = man;
        Change change = {};
        if (!is_over) {
            man = after_move(man, choice.move, change);
            clock = change.clock_after(clock);
        }
        if (ply >= plan.opening_plies) {
            // The network is asked only about quiet positions that no rule judges.
            bool is_in_check = searcher.memory.evaluations[0] == -INFINITE;
            bool is_quiet = !is_over && !is_in_check && change.is_quiet();
            int score = turn == WHITE ? choice.score : -choice.score;
            note(before, score, is_quiet && bare_king == NOT_DECIDED && abs(score) <= MAX_LABEL);
            depths += choice.depth;
            is_over |= adjudicator.ends_game(score, ply);
        }
        ply++;
        return !is_over;
    }

    // The first network plays the opening for both sides.
    DEV Choice think() {
        bool is_opening = ply < plan.opening_plies;
        int player = job.is_match && !is_opening ? (ply & 1) ^ first_players_color : 0;
        searcher.network = player == 0 ? Network::at(job.players[0]) : Network::at(job.players[1]);
        searcher.salt = plan.salt + player;
        searcher.game_ply = ply;
        searcher.noise = is_opening ? plan.noise : 0;
        Choice choice = searcher.think(man, clock, is_opening ? 1 : job.soft_nodes);
        nodes += searcher.nodes;
        return choice;
    }

    DEV void note(Man position, int score, bool is_kept) {
        record.men[ply][lane()] = pack_man(position);
        record.scores[ply] = score;
        record.is_kept[ply] = is_kept;
        kept += is_kept;
    }

    // Works back from the result to each position's targets, and adds the kept ones to the ring.
    DEV void keep_positions() const {
        u64 end = all_or64(lane() == 0 ? atomicAdd(&job.tally->kept, u64(kept)) + kept : 0);
        float points = adjudicator.result / 2.f;
        float near = points;
        float far = points;
        for (int at = ply - 1; at >= plan.opening_plies; at--) {
            float own = expected_points(record.scores[at]);
            near = own + NEAR_LOOKAHEAD * (near - own);
            far = own + FAR_LOOKAHEAD * (far - own);
            if (!record.is_kept[at]) continue;
            float with_result = far + RESULT_WEIGHT * (points - far);
            int turn = at & 1;
            job.samples.write(--end, record.men[at][lane()], turn, turn == WHITE ? near : 1 - near,
                              turn == WHITE ? with_result : 1 - with_result);
        }
    }

    DEV void add_to_tally() const {
        int result = adjudicator.result;
        atomicAdd(&job.tally->plies, u64(ply - plan.opening_plies));
        atomicAdd(&job.tally->depths, u64(depths));
        atomicAdd(&job.tally->results[first_players_color == WHITE ? result : 2 - result], 1ull);
    }
};

// A block's shared memory holds the Geometry, and then a WarpMemory for each warp.
inline size_t play_block_bytes(int warps) { return sizeof(Geometry) + warps * sizeof(WarpMemory); }

DEV Geometry* share_geometry(const Geometry* source) {
    u64* words = static_cast<u64*>(block_memory());
    for (u32 i = threadIdx.x; i < sizeof(Geometry) / sizeof(u64); i += blockDim.x) {
        words[i] = reinterpret_cast<const u64*>(source)[i];
    }
    __syncthreads();
    return static_cast<Geometry*>(block_memory());
}

KERNEL(MAX_GAME_WARPS) play_games(PlayJob job) {
    Geometry* geometry = share_geometry(job.geometry);
    WarpMemory& memory = reinterpret_cast<WarpMemory*>(geometry + 1)[threadIdx.x / LANES];
    LaneStack stack;
    HashEntry* table = job.tables + size_t(warp_number()) * HASH_ENTRIES;
    Searcher searcher = {*geometry, memory, stack, table};
    // In a match, two warps play each opening with opposite colors.
    u64 series = job.is_match ? warp_number() / 2 : warp_number();
    int first_players_color = job.is_match ? warp_number() & 1 : WHITE;

    u64 started = nanoseconds();
    for (int attempt = 0, finished = 0; finished < job.games; attempt++) {
        // Each lane reads the clock for itself, so they must agree on the answer.
        if (lanes_where(nanoseconds() - started >= job.duration)) break;
        searcher.random.state = (job.seed + (series << 20) + attempt) * 0x9E3779B97F4A7C15ull;
        GamePlan plan = GamePlan::draw(*geometry, searcher.random, job.is_match);
        Game game = {job, searcher, job.records[warp_number()], plan, first_players_color};
        finished += game.play();
    }
}
