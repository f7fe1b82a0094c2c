// The host's side of the positions: their memory on the card, and their files.
#pragma once
#include <fstream>
#include <string_view>

#include "samples.h"

class SampleStore {
public:
    // A file is the signature and then these, oldest first.
    struct Packed {
        u8 men[LANES];
        u32 label;
    };

    // It holds the newest `capacity` of the positions that were ever `kept`.
    const u64 capacity;
    u64 kept = 0;

    explicit SampleStore(u64 capacity) : capacity(capacity) {}

    SampleRing ring() const { return {men.data(), labels.data(), capacity}; }
    u64 held() const { return std::min(kept, capacity); }

    // Writes the newest positions, for a later run or a build of another width to restore.
    void dump(const std::string& path, u64 count) const {
        std::ofstream file(path, std::ios::binary);
        file << SIGNATURE;
        for (u64 next = kept - std::min(count, held()); next < kept && file;) {
            std::vector<Packed> run = fetch(next % capacity, std::min(run_from(next), kept - next));
            file.write(reinterpret_cast<const char*>(run.data()), run.size() * sizeof(Packed));
            next += run.size();
        }
        if (!file.flush()) fail("cannot write " + path);
    }

    // Adds the positions of a dump.
    void restore(const std::string& path) {
        std::ifstream file(path, std::ios::binary);
        if (!file) fail("cannot read " + path + ": " + strerror(errno));
        std::string signature(SIGNATURE.size(), 0);
        file.read(signature.data(), signature.size());
        if (signature != SIGNATURE) fail(path + " is not a dump of positions");
        while (file) {
            std::vector<Packed> run(run_from(kept));
            file.read(reinterpret_cast<char*>(run.data()), run.size() * sizeof(Packed));
            if (file.gcount() % sizeof(Packed) != 0) fail(path + " is cut short");
            run.resize(file.gcount() / sizeof(Packed));
            add(run);
        }
        if (file.bad()) fail("cannot read " + path);
    }

private:
    static constexpr std::string_view SIGNATURE = "PORTGPOS";
    static constexpr u64 LONGEST_RUN = 1 << 18;

    // How many positions to move at once. A run stops at the end of the ring.
    u64 run_from(u64 number) const { return std::min(LONGEST_RUN, capacity - number % capacity); }

    std::vector<Packed> fetch(u64 slot, u64 count) const {
        std::vector<u8> run_men = men.read(LANES * slot, LANES * count);
        std::vector<u32> run_labels = labels.read(slot, count);
        std::vector<Packed> run(count);
        for (u64 i = 0; i < count; i++) {
            memcpy(run[i].men, &run_men[LANES * i], LANES);
            run[i].label = run_labels[i];
        }
        return run;
    }

    void add(const std::vector<Packed>& run) {
        if (run.empty()) return;
        std::vector<u8> run_men;
        std::vector<u32> run_labels;
        for (const Packed& packed : run) {
            run_men.insert(run_men.end(), packed.men, packed.men + LANES);
            run_labels.push_back(packed.label);
        }
        men.write(run_men, LANES * (kept % capacity));
        labels.write(run_labels, kept % capacity);
        kept += run.size();
    }

    DeviceArray<u8> men{LANES * capacity};
    DeviceArray<u32> labels{capacity};
};
