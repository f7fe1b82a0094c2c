// How a game begins and when it is adjudicated.
#pragma once
#include "../chess/starts.h"
#include "../search/searcher.h"

// A game opens with a search of one ply, whose scores have noise added. Of a hundred games:
constexpr int CHESS960_GAMES = 9;  // start from Chess960, with moves that are nearly random;
constexpr int WILD_GAMES = 21;     // open as randomly from the usual start;
constexpr int ENDING_GAMES = 15;   // start from a few scattered men, unless in a match;
// and the rest open for longer, with less noise.
constexpr int WILD_NOISE = 1000;

// An opening is thrown away if its first search gives either side more than this.
constexpr int LOPSIDED = 450;
constexpr int LOPSIDED_ENDING = 900;
constexpr int LOPSIDED_IN_MATCH = 200;

// One game in this many is played on further, so that the data has endings too.
constexpr int PLAYED_ON_EVERY = 10;
// A game is won once the score has been this great for so many plies.
constexpr int WIN_SCORE = 1000;
constexpr int PLAYED_ON_WIN_SCORE = 1800;
constexpr int WIN_PLIES = 4;
// A game is drawn once the score has been this small for so many plies, if it is long enough.
constexpr int DRAW_SCORE = 8;
constexpr int DRAW_PLIES = 10;
constexpr int DRAW_FROM_PLY = 70;

// White's half points.
enum Result { BLACK_WON, DRAWN, WHITE_WON };

struct GamePlan {
    Man start;
    int opening_plies;
    int noise;
    int lopsided;
    u32 salt;  // For the hash keys. Each player adds its number.
    bool is_played_on;

    static DEV GamePlan draw(const Geometry& geometry, Random& random, bool is_match) {
        int style = random.below(100);
        bool is_chess960 = style < CHESS960_GAMES;
        bool is_wild = style < CHESS960_GAMES + WILD_GAMES;
        bool is_ending = style >= 100 - ENDING_GAMES && !is_match;
        GamePlan plan;
        plan.is_played_on = random.below(PLAYED_ON_EVERY) == 0;
        plan.opening_plies = is_ending     ? 2 + random.below(2)
                             : is_chess960 ? 3 + random.below(4)
                             : is_wild     ? 7 + random.below(4)
                                           : 10 + random.below(14);
        plan.noise = is_wild ? WILD_NOISE : 80 + random.below(170);
        plan.salt = 4u * random.below(1 << 30);
        plan.lopsided = is_match ? LOPSIDED_IN_MATCH : is_ending ? LOPSIDED_ENDING : LOPSIDED;
        plan.start = is_ending     ? ending_start(geometry, random)
                     : is_chess960 ? chess960_start(random)
                                   : start_with(STANDARD_BACK_RANK);
        return plan;
    }
};

struct Adjudicator {
    bool is_played_on;
    int winning_plies = 0;  // Negative while Black is winning.
    int drawing_plies = 0;
    Result result = DRAWN;

    // Takes White's score at each ply, and says whether the game has its `result`.
    DEV bool ends_game(int score, int ply) {
        int win_score = is_played_on ? PLAYED_ON_WIN_SCORE : WIN_SCORE;
        int sign = (score >= win_score) - (score <= -win_score);
        winning_plies = sign * winning_plies > 0 ? winning_plies + sign : sign;
        drawing_plies = abs(score) <= DRAW_SCORE && !is_played_on ? drawing_plies + 1 : 0;
        if (abs(winning_plies) >= WIN_PLIES || abs(score) >= DECISIVE) {
            result = sign > 0 ? WHITE_WON : BLACK_WON;
            return true;
        }
        return drawing_plies >= DRAW_PLIES && ply >= DRAW_FROM_PLY;
    }
};
