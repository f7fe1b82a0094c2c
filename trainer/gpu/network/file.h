// The network's file, in versions 1 to 4, which docs/reference/network.md lays out.
#pragma once
#include <unistd.h>

#include <array>
#include <filesystem>
#include <fstream>
#include <string_view>

#include "shape.h"

using KingMap = std::array<u8, KING_PLACES>;

// A network of any shape, as its file has it.
struct NetworkFile {
    u32 width = 0;
    u32 output_buckets = 0;
    u32 king_buckets = 1;
    KingMap king_map = {};
    std::vector<int16_t> input;
    std::vector<int16_t> hidden_bias;
    std::vector<int16_t> output;
    std::vector<int32_t> output_bias;
    std::vector<int8_t> motif_layer;  // The rows of version 4, or none.

    static NetworkFile load(const std::string& path) {
        try {
            return read(path);
        } catch (const std::runtime_error& error) {
            fail("cannot load " + path + ": " + error.what());
        }
    }

    // Writes version 4. Whenever the machine stops, the file is either all old or all new.
    void save(const std::string& path) const {
        std::string bytes(SIGNATURE);
        append(bytes, std::array{4u, width, output_buckets, king_buckets});
        append(bytes, king_map);
        append(bytes, input);
        append(bytes, hidden_bias);
        append(bytes, output);
        append(bytes, output_bias);
        append(bytes, motif_layer);
        append(bytes, std::array{checksum(bytes)});
        std::string draft = path + ".tmp";
        FILE* file = fopen(draft.c_str(), "wb");
        bool is_written = file && fwrite(bytes.data(), bytes.size(), 1, file) == 1 &&
                          fflush(file) == 0 && fsync(fileno(file)) == 0 && fclose(file) == 0;
        if (!is_written) fail("cannot write " + path + ": " + strerror(errno));
        std::filesystem::rename(draft, path);
    }

private:
    static constexpr std::string_view SIGNATURE = "PORTNNUE";

    // Reads numbers, and keeps their bytes for the checksum.
    struct Reader {
        std::ifstream file;
        std::string bytes;

        template <class T>
        std::vector<T> take(size_t count) {
            std::vector<T> numbers(count);
            char* place = reinterpret_cast<char*>(numbers.data());
            if (!file.read(place, count * sizeof(T))) fail("it is too short");
            append(bytes, numbers);
            return numbers;
        }
    };

    static NetworkFile read(const std::string& path) {
        Reader reader = {std::ifstream(path, std::ios::binary), ""};
        if (!reader.file) fail(strerror(errno));
        NetworkFile network;
        u32 version = network.read_header(reader);
        network.input = reader.take<int16_t>(network.king_buckets * INPUTS * network.width);
        network.hidden_bias = reader.take<int16_t>(network.width);
        network.output = reader.take<int16_t>(2 * network.output_buckets * network.width);
        network.output_bias = reader.take<int32_t>(network.output_buckets);
        if (version == 3) network.motif_layer = read_layer_of_version_3(reader);
        if (version == 4) network.motif_layer = reader.take<int8_t>(MOTIF_WEIGHTS);
        u64 expected = checksum(reader.bytes);
        if (reader.take<u64>(1)[0] != expected) fail("it is damaged: the checksum does not match");
        return network;
    }

    // The rows that it lacks are zero.
    static std::vector<int8_t> read_layer_of_version_3(Reader& reader) {
        std::vector<int8_t> layer(MOTIF_WEIGHTS);
        auto read = [&](int first_row, int rows) {
            std::vector<int8_t> weights = reader.take<int8_t>(rows * MOTIF_WIDTH);
            std::copy(weights.begin(), weights.end(), &layer[first_row * MOTIF_WIDTH]);
        };
        read(0, SIDE_MOTIFS_IN_VERSION_3);
        read(SIDE_MOTIFS, SIDE_MOTIFS_IN_VERSION_3);
        read(MOTIF_BIAS, FIRST_DEEP - MOTIF_BIAS);
        read(FIRST_MOTIF_OUTPUT, MAX_OUTPUT_BUCKETS);
        return layer;
    }

    // Returns the version.
    u32 read_header(Reader& reader) {
        reader.take<char>(SIGNATURE.size());
        if (reader.bytes != SIGNATURE) fail("it is not a Portcullis network");
        u32 version = reader.take<u32>(1)[0];
        if (version < 1 || version > 4) fail("it has format version " + std::to_string(version));
        width = reader.take<u32>(1)[0];
        output_buckets = reader.take<u32>(1)[0];
        if (version >= 2) {
            king_buckets = reader.take<u32>(1)[0];
            std::copy_n(reader.take<u8>(KING_PLACES).begin(), KING_PLACES, king_map.begin());
        }
        if (width > WIDTH) fail("it is wider than this build's " + std::to_string(WIDTH));
        bool map_fits = *std::max_element(king_map.begin(), king_map.end()) < king_buckets;
        bool buckets_fit = output_buckets >= 1 && output_buckets <= MAX_OUTPUT_BUCKETS;
        if (width == 0 || !buckets_fit || !map_fits || king_buckets > KING_PLACES) {
            fail("its shape is not allowed");
        }
        return version;
    }

    // The file is little-endian, as is every host of CUDA.
    template <class Numbers>
    static void append(std::string& bytes, const Numbers& numbers) {
        const char* first = reinterpret_cast<const char*>(numbers.data());
        bytes.append(first, numbers.size() * sizeof numbers[0]);
    }

    // 64-bit FNV-1a.
    static u64 checksum(const std::string& bytes) {
        u64 hash = 0xcbf29ce484222325;
        for (u8 byte : bytes) hash = (hash ^ byte) * 0x100000001b3;
        return hash;
    }
};
