// The host's side of playing: it launches the games.
#pragma once
#include <climits>

#include "model.h"
#include "selfplay.h"
#include "store.h"

struct PlayLimits {
    int soft_nodes;
    int games = INT_MAX;  // For each warp.
    double seconds = 1e9;
};

class Arena {
public:
    bool traces = false;

    Tally self_play(const Model& player, const PlayLimits& limits, u64 seed, SampleStore& store) {
        Tally played = play(player, player, limits, seed, &store);
        store.kept = played.kept;
        return played;
    }

    Tally match(const Model& first, const Model& second, const PlayLimits& limits, u64 seed) {
        return play(first, second, limits, seed, nullptr);
    }

private:
    // As many games as fit in a block's shared memory, in pairs for the sake of matches.
    static int warps_that_fit() {
        int warps = MAX_GAME_WARPS;
        while (warps > 2 && play_block_bytes(warps) > block_bytes()) warps -= 2;
        return warps;
    }

    // With no store for the positions, it is a match.
    Tally play(const Model& first, const Model& second, const PlayLimits& limits, u64 seed,
               const SampleStore* store) {
        Tally fresh = {};
        if (store) fresh.kept = store->kept;
        tally.write({fresh});
        PlayJob job = {};
        job.geometry = geometry.data();
        job.tables = tables.data();
        job.records = records.data();
        if (store) job.samples = store->ring();
        job.tally = tally.data();
        job.players[0] = first.address();
        job.players[1] = second.address();
        job.seed = seed;
        job.soft_nodes = limits.soft_nodes;
        job.games = limits.games;
        job.duration = limits.seconds * 1e9;
        job.is_match = !store;
        job.traces = traces;
        launch(play_games, blocks, warps, play_block_bytes(warps), job);
        return tally.read()[0];
    }

    int blocks = multiprocessors();
    int warps = warps_that_fit();
    DeviceArray<Geometry> geometry = geometry_on_card();
    DeviceArray<HashEntry> tables{size_t(blocks) * warps * HASH_ENTRIES};
    DeviceArray<GameRecord> records{size_t(blocks) * warps};
    DeviceArray<Tally> tally{1};
};
