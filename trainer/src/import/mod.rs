//! Takes in the PGN of self-play that was run elsewhere, such as on OpenBench.

mod scale;

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use portcullis_engine::chess::{Color, Move};
use portcullis_engine::notation::pgn::{self, Entry, Item, Outcome, Reader};
use portcullis_engine::search::{MATE, Score};
use scale::{Scale, Scales};

use crate::archive::Appender;
use crate::output::{say, warn};
use crate::record::{MAX_PLIES, NO_SCORE, Record};

/// The `Termination` tags of games whose result was earned on the board.
const FAIR_ENDINGS: [&str; 2] = ["normal", "adjudication"];
/// What fastchess and Cute Chess say in the last comment of a forfeited game.
const FORFEITS: [&str; 5] = ["on time", "timeout", "illegal move", "disconnect", "stall"];
/// In centipawns. Matches adjudicate a win at about twice this.
const CLEAR_LEAD: i16 = 200;

/// Adds the games of PGN files, whose moves have comments such as {+0.31/9}, to a file of games
#[derive(clap::Args)]
pub struct Options {
    /// PGN files of Portcullis playing itself; - is standard input
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The file of games to add to
    #[arg(long)]
    output: PathBuf,
    /// The scale of the scores [default: what each player's scores show it to be]
    #[arg(long, value_enum)]
    scores: Option<Scale>,
}

pub fn run(options: &Options) -> Result<()> {
    // A file that cannot be read must stop the run before it adds anything, or running it again
    // would add games twice.
    for path in &options.files {
        ensure_readable(path).with_context(|| format!("cannot read {}", path.display()))?;
    }
    let mut output = Appender::open(&options.output)?;
    let mut scales = Scales::new(options.scores);
    let mut added = 0;
    let mut skipped = 0;
    for path in &options.files {
        let unreadable = || format!("cannot read {}", path.display());
        let warn_of = |cause: &dyn Display| warn(format_args!("{}: {cause}", path.display()));
        let mut reader = Reader::new(open(path).with_context(unreadable)?);
        let mut number = 0;
        while let Some(entry) = reader.next_entry().with_context(unreadable)? {
            reader.warnings().iter().for_each(|warning| warn_of(warning));
            let converted = match entry {
                Entry::Text(_) => continue,
                Entry::Game(game) => convert(&game, &mut scales),
                Entry::Damaged(damaged) => Err(damaged.into()),
            };
            number += 1;
            match converted {
                Ok(record) => {
                    output.append(&record)?;
                    added += 1;
                }
                Err(cause) => {
                    warn(format_args!("skipped game {number} of {}: {cause}", path.display()));
                    skipped += 1;
                }
            }
        }
        reader.encoding_warning().iter().for_each(|warning| warn_of(warning));
    }
    say(format_args!("added {added} games and skipped {skipped}"));
    ensure!(added > 0, "there was no game to add");
    Ok(())
}

fn open(path: &Path) -> io::Result<Box<dyn BufRead>> {
    if path == "-" {
        return Ok(Box::new(io::stdin().lock()));
    }
    Ok(Box::new(BufReader::new(File::open(path)?)))
}

/// A pipe can be read only once, so it is not tried.
fn ensure_readable(path: &Path) -> io::Result<()> {
    if path == "-" {
        return Ok(());
    }
    let kind = path.metadata()?;
    if kind.is_file() || kind.is_dir() {
        Reader::new(open(path)?).next().transpose()?;
    }
    Ok(())
}

/// A forfeit says nothing of who stood better.
fn ensure_played_out(game: &pgn::Record) -> Result<()> {
    if let Some(ending) = game.tag("Termination") {
        let is_fair = FAIR_ENDINGS.iter().any(|fair| fair.eq_ignore_ascii_case(ending));
        ensure!(is_fair, "it ended by {ending}");
    }
    for item in game.items.iter().rev().take_while(|item| !matches!(item, Item::Move(_))) {
        if let Item::Comment(text) = item {
            ensure!(!FORFEITS.iter().any(|sign| text.contains(sign)), "it was forfeited: {text}");
        }
    }
    Ok(())
}

fn convert(game: &pgn::Record, scales: &mut Scales) -> Result<Record> {
    let winner = match game.result {
        Outcome::Win(winner) => Some(winner),
        Outcome::Draw => None,
        Outcome::Unknown => bail!("it has no result"),
    };
    ensure_played_out(game)?;
    ensure!(game.start.occupied().len() <= 32, "it has more than 32 men");
    let mut moves = Vec::new();
    let mut mover = !game.start.turn();
    for item in &game.items {
        match (item, moves.last_mut()) {
            (Item::Move(mv), _) => {
                moves.push((mv.context("it has a null move")?, NO_SCORE));
                mover = !mover;
            }
            (Item::Comment(text), Some((_, score))) => {
                if let Some(own) = read_score(text) {
                    *score = if mover == Color::White { own } else { -own };
                }
            }
            _ => {}
        }
    }
    ensure!(moves.iter().any(|&(_, score)| score != NO_SCORE), "no move has a score");
    ensure!(moves.len() <= MAX_PLIES, "it is too long");
    make_raw(game, &mut moves, scales);
    let record = Record { start: game.start, moves, winner };
    let is_by_rule = game.game().ending().is_some_and(|ending| ending.winner() == winner);
    ensure!(is_by_rule || fits_last_scores(&record), "its last scores contradict its result");
    Ok(record)
}

/// OpenBench strips the tags and comments that tell of a forfeit. But a game that is adjudicated
/// ends with a clear lead for its winner, or with none if it is drawn.
fn fits_last_scores(record: &Record) -> bool {
    let scores = record.moves.iter().rev().map(|&(_, score)| score);
    scores.filter(|&score| score != NO_SCORE).take(2).any(|whites| match record.winner {
        Some(Color::White) => whites >= CLEAR_LEAD,
        Some(Color::Black) => whites <= -CLEAR_LEAD,
        None => whites.abs() < CLEAR_LEAD,
    })
}

/// Puts the scores of a game's `moves` on the search's own scale, which is what a network learns.
fn make_raw(game: &pgn::Record, moves: &mut [(Move, i16)], scales: &mut Scales) {
    let played = game.game();
    for side in Color::ALL {
        let (shown, places): (Vec<_>, Vec<_>) = (played.history().iter().zip(&mut *moves))
            .filter(|((position, _), (_, score))| position.turn() == side && *score != NO_SCORE)
            .map(|((position, _), (_, score))| ((*position, Score::ZERO + (*score).into()), score))
            .unzip();
        let player = game.tag(&side.to_string()).unwrap_or_default();
        if scales.of(player, &shown) == Scale::Normalized {
            for ((position, score), place) in shown.iter().zip(places) {
                *place = score.denormalized(position).centipawns() as i16;
            }
        }
    }
}

/// Centipawns for the mover, from `+0.31/9` or `-M4/12` and whatever follows.
fn read_score(comment: &str) -> Option<i16> {
    let (text, _) = comment.split_once('/')?;
    let sign = if text.starts_with('-') { -1 } else { 1 };
    let size = text.strip_prefix(['+', '-']).unwrap_or(text);
    let centipawns = match size.strip_prefix('M') {
        Some(distance) => MATE - i32::from(distance.parse::<u8>().ok()?),
        None => {
            let pawns = size.parse::<f64>().ok().filter(|pawns| *pawns >= 0.0)?;
            (pawns * 100.0).round().min(MATE.into()) as i32
        }
    };
    i16::try_from(sign * centipawns).ok()
}

#[cfg(test)]
mod tests {
    use std::fmt::Write;

    use portcullis_engine::chess::Game;
    use portcullis_engine::notation::san;
    use portcullis_engine::search::{Control, Limits, Searcher, Settings};

    use super::*;

    fn import(text: &str) -> Result<Record> {
        import_with(text, &mut Scales::new(Some(Scale::Raw)))
    }

    fn import_with(text: &str, scales: &mut Scales) -> Result<Record> {
        convert(&Reader::new(text.as_bytes()).next().unwrap().unwrap().unwrap(), scales)
    }

    /// The PGN of a short game in which each side shows its scores on its own scale, and the raw
    /// scores for White.
    fn self_play(scales: [Scale; 2]) -> (String, Vec<i32>) {
        let (mut game, mut searcher) = (Game::default(), Searcher::new(1).unwrap());
        let (settings, limits) = (Settings::default(), Limits::to_depth(4));
        let mut text = String::from("[White \"one\"]\n[Black \"two\"]\n\n");
        let mut raw = Vec::new();
        while raw.len() < 60 && game.ending().is_none() {
            let found =
                searcher.search(&game, &settings, &limits, &Control::default(), &mut |_| {});
            let (position, mv) = (*game.position(), found.best_move().unwrap());
            let shown = match scales[position.turn() as usize] {
                Scale::Normalized => found.score().normalized(&position),
                Scale::Raw => found.score(),
            };
            let pawns = f64::from(shown.centipawns()) / 100.0;
            write!(text, "{} {{{pawns:+.2}/4}} ", san::write(&position, mv)).unwrap();
            raw.push(found.score().centipawns() * [1, -1][position.turn() as usize]);
            game.play(mv);
        }
        let result = match raw[raw.len() - 1] {
            lead if lead.abs() < CLEAR_LEAD.into() => "1/2-1/2",
            0.. => "1-0",
            _ => "0-1",
        };
        (text + result, raw)
    }

    #[test]
    fn scores_come_out_raw_whether_or_not_they_were_normalized() {
        use Scale::{Normalized, Raw};
        for scales in [[Raw, Raw], [Normalized, Normalized], [Raw, Normalized]] {
            let (text, raw) = self_play(scales);
            let record = import_with(&text, &mut Scales::new(None)).unwrap();
            assert_eq!(record.moves.len(), raw.len());
            for (&(_, imported), raw) in record.moves.iter().zip(raw) {
                assert!((i32::from(imported) - raw).abs() <= 2, "{imported} for {raw}, {scales:?}");
            }
        }
    }

    #[test]
    fn a_game_that_tells_nothing_has_the_scale_of_its_players_last() {
        let mut scales = Scales::new(None);
        let short = "[White \"one\"]\n\ne4 {+7.00/9} 1-0";
        assert!(import_with(short, &mut scales).unwrap().moves[0].1 > 1000);
        import_with(&self_play([Scale::Raw; 2]).0, &mut scales).unwrap();
        assert_eq!(import_with(short, &mut scales).unwrap().moves[0].1, 700);
    }

    #[test]
    fn scores_are_turned_to_whites_side_and_unscored_moves_are_kept() {
        let text = "[FEN \"rnbqkbnr/pppppppp/8/8/8/5P2/PPPPP1PP/RNBQKBNR b KQkq - 0 1\"]\n\n\
            e5 {book} a3 {-0.31/9} a6 {+0.57/9 0.004s, n=5120, sd=14} h3 {unknown} \
            Qh4+ {+M4/12} g3 {-M2/3} 0-1";
        let record = import(text).unwrap();
        let scores: Vec<_> = record.moves.iter().map(|&(_, score)| score).collect();
        assert_eq!(scores, [NO_SCORE, -31, -57, NO_SCORE, -31_996, -31_998]);
        assert_eq!(record.winner, Some(Color::Black));
    }

    #[test]
    fn an_unmarked_forfeit_is_known_by_its_last_scores() {
        let is_taken = |white, black, result| {
            import(&format!("e4 {{{white}/9}} e5 {{{black}/9}} {result}")).is_ok()
        };
        assert!(is_taken("+4.1", "-4.0", "1-0") && is_taken("-M3", "+M2", "0-1"));
        assert!(is_taken("+0.1", "-0.1", "1/2-1/2"));
        assert!(!is_taken("+4.1", "-4.0", "0-1") && !is_taken("+0.3", "-0.2", "1-0"));
        assert!(!is_taken("+4.1", "-4.0", "1/2-1/2"));
        assert!(import("f3 {-0.5/1} e5 {+0.6/1} g4 {-0.9/1} Qh4# 0-1").is_ok(), "a mate is a mate");
    }

    #[test]
    fn a_forfeit_is_no_result() {
        let tagged = |tag| import(&format!("[Termination \"{tag}\"]\n\ne4 {{+5.3/9}} 1-0"));
        assert!(tagged("Normal").is_ok() && tagged("adjudication").is_ok());
        for tag in ["time forfeit", "abandoned", "illegal move", "stalled connection"] {
            assert!(tagged(tag).unwrap_err().to_string().contains(tag));
        }
        let commented = |words| import(&format!("e4 {{+5.3/9 0.1s, {words}}} 1-0"));
        assert!(commented("White wins by adjudication").is_ok());
        for words in ["Black loses on time (4ms overrun)", "Black disconnects"] {
            assert!(commented(words).unwrap_err().to_string().contains(words));
        }
    }
}
