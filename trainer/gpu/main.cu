// Self-play and training on one GPU. It obeys a command a line from standard input, and answers
// each with one line. docs/reference/gpu.md lists them.
#include <chrono>
#include <iomanip>
#include <iostream>
#include <map>
#include <sstream>

#include "learning/arena.h"
#include "learning/training.h"

// Unless told, the positions take this share of the card's free memory.
constexpr double MEMORY_SHARE = 0.6;
// Beyond this, a shuffle's arithmetic would overflow.
constexpr double MAX_MILLIONS = 4000;

// The words of a command, taken in turn.
class Words {
public:
    explicit Words(const std::string& line) : stream(line) {}

    bool is_at_end() { return (stream >> std::ws).eof(); }

    // A word may be in double quotes, to have spaces.
    std::string text() {
        std::string word;
        if (is_at_end() || !(stream >> std::quoted(word))) fail("a word is missing");
        return word;
    }

    double number(double least, double most) {
        std::string word = text();
        char* end;
        double value = strtod(word.c_str(), &end);
        if (*end == 0 && value >= least && value <= most) return value;
        std::ostringstream cause;
        cause << "'" << word << "' is not a number from " << least << " to " << most;
        fail(cause.str());
    }

private:
    std::istringstream stream;
};

class Stopwatch {
public:
    double seconds() const { return std::chrono::duration<double>(Clock::now() - started).count(); }

private:
    using Clock = std::chrono::steady_clock;
    Clock::time_point started = Clock::now();
};

static void print_games(const Tally& tally, double seconds) {
    u64 games = tally.results[0] + tally.results[1] + tally.results[2];
    double plies = std::max(tally.plies, 1ull);
    printf("%llu games +%llu =%llu -%llu, ", games, tally.results[2], tally.results[1],
           tally.results[0]);
    printf("%.0f plies, depth %.1f, %.0f nodes a move, %.3fM nodes a second",
           plies / std::max(games, 1ull), tally.depths / plies, tally.nodes / plies,
           tally.nodes / seconds / 1e6);
}

// The first network's lead, with its 95% error. A clean sweep has neither.
static void print_elo(const Tally& tally) {
    double drawn = tally.results[1];
    double won = tally.results[2];
    double games = tally.results[0] + drawn + won;
    double score = (won + drawn / 2) / games;
    if (score == 0 || score == 1) return;
    double error = 1.96 * sqrt(((won + drawn / 4) / games - score * score) / games);
    double elo_per_score = 400 / log(10) / score / (1 - score);
    printf(", Elo %+.0f +/- %.0f", 400 * log10(score / (1 - score)), elo_per_score * error);
}

class Session {
public:
    explicit Session(u64 capacity) : store(capacity) {}

    void obey(Words& words) {
        std::string command = words.text();
        if (command == "new" || command == "load" || command == "copy") {
            make_network(command, words);
        } else if (command == "play" || command == "games") {
            play(command, words);
        } else if (command == "match") {
            match(words);
        } else if (command == "train") {
            train(words);
        } else if (command == "restore") {
            store.restore(words.text());
            print_store();
        } else {
            obey_simple(command, words);
            printf("ok");
        }
        printf("\n");
        fflush(stdout);
        if (!words.is_at_end()) fail("there are too many words");
    }

private:
    static constexpr double MAX_NODES = 1e6;
    static constexpr double MAX_GAMES = 1e5;

    Model& model(Words& words) { return model(words.text()); }

    Model& model(const std::string& name) {
        if (!models.count(name)) fail("no network is called " + name);
        return models.at(name);
    }

    void make_network(const std::string& command, Words& words) {
        std::string name = words.text();
        Weights weights = command == "new" ? Weights::random(random())
                          : command == "copy"
                              ? model(words).weights()
                              : Weights::grown_from(NetworkFile::load(words.text()));
        models.erase(name);
        models.emplace(name, weights);
        printf("width %d, %d output and %d king buckets", WIDTH, weights.shape.output_buckets,
               weights.shape.king_buckets);
    }

    void emphasise(Words& words) {
        std::string name = words.text();
        Weights weights = model(name).weights();
        weights.emphasise(words.number(0.5, 2));
        models.erase(name);
        models.emplace(name, weights);
    }

    void obey_simple(const std::string& command, Words& words) {
        if (command == "save") {
            NetworkFile file = model(words).weights().quantised();
            file.save(words.text());
        } else if (command == "dump") {
            std::string path = words.text();
            store.dump(path, words.is_at_end() ? store.held() : u64(words.number(0, 1e15)));
        } else if (command == "emphasise") {
            emphasise(words);
        } else if (command == "batch") {
            int batch = words.number(GRADIENT_WARPS, 1 << 20);
            options.batch = batch - batch % GRADIENT_WARPS;
        } else if (command == "decay") {
            options.shared_decay = words.number(0, 100);
            options.own_decay = words.number(0, 100);
        } else if (command == "seed") {
            random.seed(words.number(0, 1e15));
        } else if (command == "trace") {
            arena.traces = true;
        } else {
            fail("there is no such command");
        }
    }

    void play(const std::string& command, Words& words) {
        const Model& player = model(words);
        PlayLimits limits = {int(words.number(1, MAX_NODES))};
        if (command == "games") {
            limits.games = words.number(1, MAX_GAMES);
        } else {
            limits.seconds = words.number(0, 1e6);
        }
        Stopwatch stopwatch;
        Tally tally = arena.self_play(player, limits, random(), store);
        print_games(tally, stopwatch.seconds());
        printf(", ");
        print_store();
    }

    void print_store() const {
        printf("%llu positions kept in all, room for %llu", store.kept, store.capacity);
    }

    void match(Words& words) {
        const Model& first = model(words);
        const Model& second = model(words);
        PlayLimits limits = {int(words.number(1, MAX_NODES))};
        limits.games = words.number(1, MAX_GAMES);
        Stopwatch stopwatch;
        Tally tally = arena.match(first, second, limits, random());
        print_games(tally, stopwatch.seconds());
        print_elo(tally);
    }

    void train(Words& words) {
        Model& pupil = model(words);
        options.passes = words.number(0, 1000);
        options.share = words.number(0, 1);
        options.rate = words.number(0, 1);
        options.far_share = words.number(0, 1);
        Training training(pupil, store, options);
        double held_out_before = training.held_out_loss();
        double trained_before = training.training_loss();
        Stopwatch stopwatch;
        training.run(random);
        double held_out = training.held_out_loss();
        double speed = options.passes * training.positions() / stopwatch.seconds();
        printf("%llu positions, %.0f a second, loss %.6f -> %.6f, held out %.8f -> %.8f",
               training.positions(), speed, trained_before, training.training_loss(),
               held_out_before, held_out);
    }

    Arena arena;
    SampleStore store;
    TrainingOptions options;
    std::map<std::string, Model> models;
    std::mt19937_64 random{std::random_device()()};
};

static u64 capacity_from(int count, char** arguments) {
    if (count > 2) fail("usage: learn [MILLIONS OF POSITIONS TO HOLD] < plan");
    if (count == 2) return Words(arguments[1]).number(0.001, MAX_MILLIONS) * 1e6;
    return std::min(MEMORY_SHARE * free_bytes() / sizeof(SampleStore::Packed), MAX_MILLIONS * 1e6);
}

int main(int count, char** arguments) {
    std::string line;
    try {
        Session session(capacity_from(count, arguments));
        while (getline(std::cin, line)) {
            Words words(line);
            if (!words.is_at_end() && line[0] != '#') session.obey(words);
        }
    } catch (const std::exception& error) {
        std::cerr << "learn: " << (line.empty() ? "" : line + ": ") << error.what() << "\n";
        return 1;
    }
}
