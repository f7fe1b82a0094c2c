// The host's side of playing: it launches the games, and holds the positions that they leave.
#pragma once
#include <climits>

#include "model.h"
#include "selfplay.h"

struct PlayLimits {
    int soft_nodes;
    int games = INT_MAX;  // For each warp.
    double seconds = 1e9;
};

class Arena {
public:
    bool traces = false;

    // It holds the newest `capacity` positions.
    explicit Arena(u64 capacity) : capacity(capacity) {
        std::vector<Geometry> filled(1);
        filled[0].fill();
        geometry.write(filled);
    }

    SampleRing samples() const { return {men.data(), labels.data(), capacity}; }
    u64 kept() const { return tally.read()[0].kept; }

    Tally self_play(const Model& player, const PlayLimits& limits, u64 seed) {
        return play(player, player, limits, seed, false);
    }

    Tally match(const Model& first, const Model& second, const PlayLimits& limits, u64 seed) {
        return play(first, second, limits, seed, true);
    }

private:
    // As many games as fit in a block's shared memory, in pairs for the sake of matches.
    static int warps_that_fit() {
        int warps = MAX_GAME_WARPS;
        while (warps > 2 && play_block_bytes(warps) > block_bytes()) warps -= 2;
        return warps;
    }

    Tally play(const Model& first, const Model& second, const PlayLimits& limits, u64 seed,
               bool is_match) {
        Tally fresh = {};
        fresh.kept = kept();
        tally.write({fresh});
        PlayJob job = {};
        job.geometry = geometry.data();
        job.tables = tables.data();
        job.records = records.data();
        job.samples = samples();
        job.tally = tally.data();
        job.players[0] = first.address();
        job.players[1] = second.address();
        job.seed = seed;
        job.soft_nodes = limits.soft_nodes;
        job.games = limits.games;
        job.duration = limits.seconds * 1e9;
        job.is_match = is_match;
        job.traces = traces;
        launch(play_games, blocks, warps, play_block_bytes(warps), job);
        return tally.read()[0];
    }

    u64 capacity;
    int blocks = multiprocessors();
    int warps = warps_that_fit();
    DeviceArray<Geometry> geometry{1};
    DeviceArray<HashEntry> tables{size_t(blocks) * warps * HASH_ENTRIES};
    DeviceArray<GameRecord> records{size_t(blocks) * warps};
    DeviceArray<u8> men{LANES * capacity};
    DeviceArray<u32> labels{capacity};
    DeviceArray<Tally> tally{1};
};
