//! A sentence for each thing that can be wrong with a move.

use std::fmt::{Display, Formatter, Result};

use crate::chances::chances;
use crate::reasons::{Drift, Fault, Flaw};
use crate::standing::Standing;
use crate::strategy::draws::Draw;
use crate::strategy::principles::{Breach, Virtue};
use crate::tactics::{Aside, Route};
use crate::words::sentence;
use portcullis_engine::search::Score;

impl Display for Fault {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let sentences: Vec<_> = (0..self.flaws.len()).map(|index| self.sentence(index)).collect();
        f.write_str(&sentences.join(" "))
    }
}

impl Fault {
    fn sentence(&self, index: usize) -> String {
        use Flaw::*;
        let line = &self.refutation;
        let (us, them) = (!line.attacker(), line.attacker());
        let reply = if line.moves.is_empty() { String::new() } else { line.name(0) };
        match &self.flaws[index] {
            AllowsTactic(tactic) => tactic.as_fault(),
            MissesTactic(tactic) => tactic.as_omission().into(),
            MissesRecapture => "It does not take back.".into(),
            GivesUp(role, None) => format!("It gives up a {role}, and does not get enough for it."),
            GivesUp(role, Some(price)) => {
                format!("It gives up a {role} for a {price}, and does not get enough for it.")
            }
            Aside(aside) => self.aside(aside, &self.flaws[..index]),
            AllowsPawnCapture(pawn) => {
                format!("It lets {them} take the pawn on {pawn}, with {reply}.")
            }
            AllowsPawnHunt(pawn) => {
                format!("It lets {them} go after the pawn on {pawn}, with {reply}.")
            }
            MissesPawnCapture => "It misses a chance to take a pawn.".into(),
            MissesPawnHunt => "It misses a chance to go after a pawn.".into(),

            IgnoresThreat => format!("It does not meet {them}'s threat."),
            LeavesPost(role, square) => format!("The {role} was needed to guard {square}."),
            Trades(trade) => format!("It {trade}."),

            AllowsSacrifice => {
                format!("It allows the sacrifice {reply}, which breaks open the king's shelter.")
            }
            AllowsAttack { loosens_shelter: true } => format!(
                "It loosens the king's shelter, and allows an attack, beginning with {reply}."
            ),
            AllowsAttack { .. } => {
                format!("It allows an attack on the king, beginning with {reply}.")
            }
            AllowsKingHunt => format!("It lets the king be hunted by checks, from {reply} on."),
            MissesAttack => "It misses an attack on the king.".into(),
            LoosensKing => "It loosens the pawns in front of the king.".into(),
            LeavesKingInCentre => "It leaves the king in the centre.".into(),
            CastlesWrongWay => "It castles on the wrong side.".into(),

            AllowsThreat(threat) => format!("It allows {reply}, which {threat}."),
            MissesThreat => "It misses a strong threat.".into(),
            AllowsTempo(role) => format!("Now {reply} drives the {role} away, and gains time."),
            MissesTempo => "It misses a chance to take the initiative.".into(),
            ComesTooSoon => "It comes a move too soon.".into(),

            AllowsDraw(Draw::Stalemate, 0) => "It gives stalemate, which is a draw.".into(),
            AllowsDraw(draw, 0) => format!("It makes a draw by {draw}."),
            AllowsDraw(draw @ (Draw::PerpetualCheck | Draw::FiftyMoves), _) => {
                format!("It allows a draw by {draw}.")
            }
            AllowsDraw(draw, plies) => {
                format!("It allows a draw by {draw}: {}.", line.names(0..*plies))
            }
            MissesDraw(draw) => format!("It misses a draw by {draw}."),
            TradesInto(prospect, ending) => format!("It trades into {prospect} {ending}."),
            AllowsTradeInto(prospect, ending) => {
                format!("It allows a trade into {prospect} {ending}.")
            }
            MissesSimplification => "It misses a chance to simplify.".into(),
            AllowsOpposition => format!("It lets {them} take the opposition, with {reply}."),
            MissesOpposition => "It misses the opposition.".into(),
            AllowsKingIn => format!("It lets {them}'s king in, with {reply}."),
            MisleadsKing => "It takes the king the wrong way.".into(),
            LeavesKingOut => "It leaves the king out of play.".into(),

            AllowsQueening(pawn) => {
                format!("It lets {them}'s {}-pawn through to queen.", pawn.file_letter())
            }
            AllowsRunaway => format!("After {reply}, the pawn cannot be caught."),
            MissesQueening => "It misses a chance to queen a pawn.".into(),
            AllowsPush => format!("It lets {them}'s passed pawn run, with {reply}."),
            MissesPush => "It misses the moment to push a passed pawn.".into(),

            Weakens(it) if it.plies == 1 => format!("Now {it}."),
            Weakens(it) => format!("After {}, {it}.", line.names(0..it.plies - 1)),
            MissesWeakening(weakness) => format!("It misses a chance to {}.", weakness.aim()),
            TakesWithWrongPiece => "It takes with the wrong piece.".into(),
            TradesBadly(trade) => format!("It {trade}, and that trade helps {them}."),
            AllowsTrade(trade) => format!("It allows {reply}, which {trade} on good terms."),
            MissesTrade => "It passes up a good trade.".into(),
            ReleasesTension => "It releases the tension between the pawns too soon.".into(),
            AllowsBreak(pawn) => {
                format!("It allows the break {reply}, against the pawn on {pawn}.")
            }
            MissesBreak => "It misses a pawn break.".into(),
            AllowsAdvance => format!("It lets {them} play {reply}."),
            Retreats(role) => format!("It takes the {role} back to a passive square."),
            IsSlow => "It is too slow.".into(),
            BreaksPrinciple(breach) => principle(*breach),

            Worsens { standings, scores } => self.change(*standings, *scores),
            Drifts(Drift::KingPressure) => format!("{them}'s pieces gather near the king."),
            Drifts(Drift::LessRoom) => format!("{us}'s pieces end up with less room."),
            Drifts(Drift::EnemyActivity) => format!("{them}'s pieces end up more active."),

            Quoted(text) => text.clone(),
        }
    }

    /// Moves that the `earlier` sentences have given are not given again.
    fn aside(&self, Aside { theme, route, line, ply }: &Aside, earlier: &[Flaw]) -> String {
        let told = earlier.iter().map(Flaw::told_plies).max().unwrap_or(0);
        let (reply, name) = (self.refutation.name(0), line.name(*ply));
        match (route, ply) {
            (Route::OnTheWay, _) if *ply < told => format!("{name} also {theme}."),
            (Route::OnTheWay, 0) => format!("Now {name} {theme}."),
            (Route::OnTheWay, _) => format!("After {}, {name} {theme}.", line.names(0..*ply)),
            (Route::IfTaken, 0) => {
                format!("{name} {theme}: if {}, then {}.", line.name(1), line.name(2))
            }
            (Route::IfTaken, _) => {
                let offer =
                    if told == 1 { String::new() } else { format!("The point is {reply}. ") };
                format!("{offer}If {}, {name} {theme}.", line.names(1..*ply))
            }
            (Route::Threatened, _) => format!("The idea of {reply} is {name}, which {theme}."),
        }
    }

    /// "White was clearly better, but after Nd4 the game is about level."
    fn change(&self, [before, after]: [Standing; 2], scores: [Score; 2]) -> String {
        let line = &self.refutation;
        let when = if line.moves.is_empty() {
            "now".to_owned()
        } else {
            format!("after {}", line.name(0))
        };
        if before != after {
            return sentence(format!(
                "{}, but {when} {}",
                before.clause(true),
                after.clause(false)
            ));
        }
        let [before, after] = scores.map(chances);
        let us = !line.attacker();
        format!("{us}'s winning chances were {before:.0}%, but {when} they are {after:.0}%.")
    }
}

fn principle(breach: Breach) -> String {
    let sentence = match breach {
        Breach::KingWalk => "It gives up castling, and with it the king's safety.",
        Breach::LooseKing => "It weakens the king's safety, by moving a pawn that shields it.",
        Breach::KnightOnRim => "It puts the knight on the edge, far from the centre.",
        Breach::EarlyQueen => {
            "It brings the queen out early, before the development of the knights and bishops."
        }
        Breach::SecondMove(role) => {
            return format!("It moves the {role} again, while development is unfinished.");
        }
        Breach::FlankPawn(Virtue::TakesCentre) => {
            "It moves a pawn on the flank, and neglects the centre."
        }
        Breach::FlankPawn(_) => "It moves a pawn on the flank, and neglects development.",
        Breach::Neglects(Virtue::Castles) => "It puts off castling, and with it the king's safety.",
        Breach::Neglects(Virtue::Develops(_)) => "It neglects development.",
        Breach::Neglects(Virtue::TakesCentre) => "It neglects the centre.",
    };
    sentence.to_owned()
}
