# What the shell scripts share. Those that play matches need fastchess on PATH, and read these variables:
#   ENGINE       the Portcullis binary (target/release/portcullis)
#   TC           the time control, in seconds (2+0.02)
#   CONCURRENCY  games at once (one for each core)
#   OPENINGS     an EPD file of starting positions (random ones, made by the engine)
#   PGN          a file that the games are added to, with their scores and clocks (none)
# shellcheck shell=bash
set -euo pipefail

ENGINE=${ENGINE:-$(dirname "${BASH_SOURCE[0]}")/../target/release/portcullis}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Prints the comment at the top of the calling script, and fails.
usage() {
    sed -n '2,/^[^#]/s/^# \{0,1\}//p' "$0" >&2
    exit 2
}

# Sets `opponent` to the fastchess arguments that give an engine a fair clock. Some engines default to a large
# overhead or a least thinking time, which cripple them in fast games, or to a book. All get a time margin.
describe_opponent() {
    local declared setting
    declared=$({ echo uci; sleep 0.5; echo quit; } | "$1")
    opponent=(-engine "cmd=$1" "name=$(basename "$1")" timemargin=1000)
    for setting in "Move Overhead=10" "MoveOverhead=10" "Minimum Thinking Time=0" "OwnBook=false"; do
        if grep -q "^option name ${setting%=*} type" <<<"$declared"; then
            opponent+=("option.$setting")
        fi
    done
}

# Prints the fastchess argument by which a build of Portcullis shows the search's own scores, as older builds always do.
raw_scores() {
    if grep -q '^option name Normalize Score ' <<<"$(echo uci | "$1")"; then
        echo "option.Normalize Score=false"
    fi
}

# Plays so many games, each opening with both colours. The other arguments go to fastchess.
play() {
    local rounds=$((($1 + 1) / 2)) openings=${OPENINGS:-$scratch/openings.epd} arguments=() argument
    # Each engine gets its clock first, since fastchess resets the time margin when it reads one.
    for argument in "${@:2}"; do
        arguments+=("$argument")
        if [[ $argument == -engine ]]; then
            arguments+=("tc=${TC:-2+0.02}")
        fi
    done
    if [[ -z ${OPENINGS:-} ]]; then
        "$ENGINE" "genfens $((rounds < 2000 ? rounds : 2000)) seed $RANDOM book None" quit |
            sed -n 's/^info string genfens //p' >"$openings"
    fi
    if [[ -n ${PGN:-} ]]; then
        arguments+=(-pgnout "file=$PGN" timeleft=true)
    fi
    fastchess "${arguments[@]}" -rounds "$rounds" -repeat -concurrency "${CONCURRENCY:-$(getconf _NPROCESSORS_ONLN)}" \
        -openings "file=$openings" format=epd order=random -autosaveinterval 0 -config "outname=$scratch/state.json"
}

# Ends games whose result both engines agree on. Between two builds of Portcullis, give each its `raw_scores`.
# shellcheck disable=SC2034 # The scripts that source this file use it.
adjudication=(-draw movenumber=30 movecount=6 score=10 -resign movecount=3 score=400 twosided=true)

# Keeps the last rating of a fastchess run, and any sign of trouble.
summarise() {
    awk '/^Elo/ { elo = $0 } /^Games/ { games = $0 } /Error|illegal|disconnect|on time|stall/ { print } END { print elo; print games }'
}
