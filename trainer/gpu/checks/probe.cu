// probe NETWORK POSITIONS GRADIENT: shows check.py what training makes of a dump of positions.
//
// It prints each position's motifs on a line, and then the total loss against the near targets. The
// gradient goes to a file, as floats in the rows of shape.h.
#include <iostream>
#include <numeric>

#include "../learning/model.h"
#include "../learning/store.h"

constexpr u64 MAX_POSITIONS = 1 << 16;

struct ListJob {
    const Geometry* geometry;
    SampleRing samples;
    MotifList* lists;
};

KERNEL(1) list_motifs(ListJob job) {
    Sample sample = job.samples.read(warp_number());
    Survey survey(*job.geometry, sample.man, sample.turn, occupancy(sample.man));
    survey.write(job.lists[warp_number()]);
}

static void print_motifs(const Geometry* geometry, const SampleStore& store) {
    DeviceArray<MotifList> lists(store.held());
    launch(list_motifs, store.held(), 1, 0, ListJob{geometry, store.ring(), lists.data()});
    for (const MotifList& list : lists.read()) {
        for (const u32* row = list.rows; *row != BLANK_MOTIF; row++) printf("%u ", *row);
        printf("\n");
    }
}

static void write_gradient(const Geometry* geometry, const SampleStore& store,
                           const Weights& weights, const char* path) {
    Model model(weights);
    DeviceArray<float> gradient(weights.numbers.size());
    DeviceArray<double> losses(LOSS_SLOTS);
    Shuffle in_order = {0, store.held(), 1};
    GradientJob job = {geometry, model.address(), store.ring(), in_order, 0,
                       0,        gradient.data(), losses.data()};
    launch(add_gradient, store.held(), 1, GRADIENT_BLOCK_BYTES, job);
    std::vector<double> slots = losses.read();
    printf("%.9f\n", std::accumulate(slots.begin(), slots.end(), 0.0));
    std::vector<float> slopes = gradient.read();
    std::ofstream file(path, std::ios::binary);
    for (size_t i = 0; i < slopes.size(); i++) {
        file.write(reinterpret_cast<const char*>(&slopes[gradient_index(i)]), sizeof(float));
    }
    if (!file.flush()) fail(std::string("cannot write ") + path);
}

int main(int count, char** arguments) {
    try {
        if (count != 4) fail("usage: probe NETWORK POSITIONS GRADIENT");
        DeviceArray<Geometry> geometry = geometry_on_card();
        SampleStore store(MAX_POSITIONS);
        store.restore(arguments[2]);
        print_motifs(geometry.data(), store);
        Weights weights = Weights::grown_from(NetworkFile::load(arguments[1]));
        write_gradient(geometry.data(), store, weights, arguments[3]);
    } catch (const std::exception& error) {
        std::cerr << "probe: " << error.what() << "\n";
        return 1;
    }
}
