//! A move's features on the board: what it takes, risks, threatens and changes.

use super::survey::{Survey, count};
use super::{flag, squash};
use crate::chess::{Bitboard, Color, Move, MoveKind, Piece, Position, Role, Square, Wing, attacks};
use crate::eval::value;
use crate::human::exchange;

/// A move, with the board before and after it.
pub struct Step<'a> {
    pub mv: Move,
    pub us: Color,
    /// The man that arrives, which after a promotion is not the one that left.
    pub man: Piece,
    pub from: Square,
    /// Where it lands; in castling, the king.
    pub to: Square,
    pub before: &'a Position,
    pub after: Position,
    /// The survey before the move.
    pub was: &'a Survey,
    /// The survey after it.
    pub now: Survey,
    /// What the man attacked from its old square.
    pub old_reach: Bitboard,
    /// What it attacks from the new one.
    pub reach: Bitboard,
}

/// Where the man that makes a move lands; in castling, the king.
pub fn landing(mv: Move, mover: Color) -> Square {
    match mv.kind() {
        MoveKind::Castle => Wing::of(mv.from(), mv.to()).king_target(mover),
        _ => mv.to(),
    }
}

impl<'a> Step<'a> {
    pub fn new(before: &'a Position, was: &'a Survey, mv: Move) -> Self {
        let us = before.turn();
        let after = before.after(mv);
        let to = landing(mv, us);
        let man = Piece::new(us, mv.promotion().unwrap_or(before.mover(mv).role()));
        Self {
            mv,
            us,
            man,
            from: mv.from(),
            to,
            before,
            was,
            now: Survey::new(&after, us),
            old_reach: attacks::of(before.mover(mv), mv.from(), before.occupied()),
            reach: attacks::of(man, to, after.occupied()),
            after,
        }
    }

    /// Captures, promotions, castling and checks, and the exchange that follows.
    pub fn kind(&self) -> [i32; 15] {
        let victim = self.before.victim(self.mv);
        let exchange = victim.map_or(0, value) - self.now.loss(self.to);
        let replies = self.after.count_moves() as i32;
        let is_check = self.after.in_check();
        [
            flag(victim.is_some()),
            flag(victim == Some(Role::Knight)),
            flag(victim == Some(Role::Bishop)),
            flag(victim == Some(Role::Queen)),
            victim.map_or(0, value) / 100,
            self.mv.promotion().map_or(0, |role| if role == Role::Queen { 1 } else { -1 }),
            flag(self.mv.kind() == MoveKind::Castle),
            flag(is_check),
            flag(is_check && !self.reach.contains(self.after.king(!self.us))),
            flag(replies == 0 && is_check),
            flag(replies == 0 && !is_check),
            squash(replies, 8),
            squash(exchange.max(0), 300),
            squash(exchange.min(0), 300),
            flag(victim.is_some() && exchange == 0),
        ]
    }

    /// How far it goes, and towards what.
    pub fn geometry(&self) -> [i32; 7] {
        let their_king = self.before.king(!self.us);
        let passed = self.was.ours.passed | self.was.theirs.passed;
        [
            self.from.distance(self.to).into(),
            self.rank(self.to) - self.rank(self.from),
            self.to.distance(their_king).into(),
            self.approach(their_king.bit()),
            self.to.distance(self.before.king(self.us)).into(),
            self.approach(self.before.pieces(!self.us, Role::Pawn)),
            self.approach(passed & !self.from.bit()),
        ]
    }

    /// Attackers and defenders of the two squares.
    pub fn safety(&self) -> [i32; 13] {
        let Self { us, from, to, before, after, was, now, .. } = self;
        let role = self.man.role();
        let attackers = after.attackers(!*us, *to, after.occupied());
        let cheapest = exchange::cheapest(after, attackers);
        let their_steps =
            after.pieces(!*us, Role::Pawn).offset((!*us).forward()) & !after.occupied();
        [
            count(attackers),
            count(after.attackers(*us, *to, after.occupied())),
            flag(now.theirs.attacks_by[Role::Pawn as usize].contains(*to)),
            flag(now.theirs.attacks_by_less_than(role).contains(*to)),
            flag(now.ours.attacks_by[Role::Pawn as usize].contains(*to)),
            cheapest.map_or(0, |(_, square)| square.distance(*to).into()),
            flag(cheapest.is_some_and(|(by, _)| value(by) == value(role))),
            flag(attacks::pawns(!*us, their_steps).contains(*to)),
            count(before.attackers(!*us, *from, before.occupied())),
            count(before.attackers(*us, *from, before.occupied())),
            flag(was.theirs.attacks_by_less_than(role).contains(*from)),
            squash(was.loss(*from), 300),
            flag(was.ours.pinned.contains(*from)),
        ]
    }

    /// What it leaves hanging, and what it saves.
    pub fn defence(&self) -> [i32; 13] {
        let Self { us, after, was, now, .. } = self;
        let others = now.ours.men & !self.to.bit();
        let attacked = others & now.theirs.attacks;
        [
            squash(now.ours.worst_losses[0], 300),
            squash(now.ours.worst_losses[1], 300),
            squash(now.worst_loss(others & now.ours.hanging & !was.ours.hanging), 300),
            squash(was.worst_loss(others & was.ours.hanging & !now.ours.hanging), 300),
            count(now.ours.men & !now.ours.attacks) - count(was.ours.men & !was.ours.attacks),
            count(attacked) - count(others & was.theirs.attacks),
            count(attacked & self.reach & !self.old_reach),
            count(attacked & self.old_reach & !self.reach),
            count(now.ours.pinned) - count(was.ours.pinned),
            flag(after.has_mate_in_one()),
            count(now.theirs.safe_checks(after, !*us, &now.ours)),
            flag(now.theirs.knight_forks(after, !*us, &now.ours).any()),
            now.theirs.king_pressure - was.theirs.king_pressure,
        ]
    }

    /// What it attacks and threatens.
    pub fn threats(&self) -> [i32; 18] {
        let Self { us, after, was, now, .. } = self;
        let hit = self.reach & now.theirs.men;
        let newly_hanging = now.theirs.hanging & !was.theirs.hanging;
        let price = exchange::price(self.man.role());
        let dearer = (self.reach & after.side(!*us)).into_iter().filter(|&square| {
            after.piece_on(square).is_some_and(|man| exchange::price(man.role()) > price)
        });
        [
            squash(now.theirs.worst_losses[0], 300),
            squash(now.theirs.worst_losses[1], 300),
            squash(now.worst_loss(newly_hanging), 300),
            count(newly_hanging),
            count(hit & after.role(Role::Pawn)),
            count(hit & (after.role(Role::Knight) | after.role(Role::Bishop))),
            count(hit & after.role(Role::Rook)),
            count(hit & after.role(Role::Queen)),
            count(hit & !now.theirs.attacks),
            count(hit & now.ours.attacks_twice & !self.old_reach),
            count(hit & now.theirs.pinned),
            dearer.count() as i32,
            count(now.theirs.men & now.ours.attacks & !was.ours.attacks & !self.reach),
            count(now.theirs.pinned) - count(was.theirs.pinned),
            flag(after.after_pass().is_some_and(|again| again.has_mate_in_one())),
            count(now.ours.safe_checks(after, *us, &now.theirs)),
            flag(now.ours.knight_forks(after, *us, &now.theirs).any()),
            now.ours.king_pressure - was.ours.king_pressure,
        ]
    }

    /// Mobility, x-rays, batteries and the kings' flight squares.
    pub fn activity(&self) -> [i32; 11] {
        let Self { us, before, after, was, now, .. } = self;
        let free = !after.side(*us);
        let their_king = after.king(!*us);
        let behind = attacks::of(self.man, self.to, after.occupied() & !self.reach) & !self.reach;
        let partners = attacks::bishop_rays(self.to) & after.diagonal_sliders()
            | attacks::rook_rays(self.to) & after.straight_sliders();
        [
            count(self.old_reach & !before.side(*us)),
            count(self.reach & free),
            count(self.reach & free & !now.theirs.attacks),
            now.ours.mobility - was.ours.mobility,
            now.theirs.mobility - was.theirs.mobility,
            count(self.reach & attacks::king(their_king)),
            count(attacks::king(their_king) & !after.side(!*us) & !now.ours.attacks),
            count(attacks::king(after.king(*us)) & free & !now.theirs.attacks),
            flag(behind.contains(their_king)),
            count(behind & after.side(!*us) & after.straight_sliders()),
            count(self.reach & partners & after.side(*us)),
        ]
    }

    /// Open files, outposts, passed pawns and weak ones.
    pub fn structure(&self) -> [i32; 11] {
        let Self { us, from, to, after, was, now, .. } = self;
        let our_pawns = after.pieces(*us, Role::Pawn);
        let their_pawns = after.pieces(!*us, Role::Pawn);
        let file = Bitboard::file(to.file());
        [
            count(our_pawns & file),
            count(their_pawns & file),
            count(after.role(Role::Pawn) & Bitboard::file(from.file())),
            flag(now.ours.passed.contains(*to)),
            count(now.ours.passed) - count(was.ours.passed),
            count(now.theirs.passed) - count(was.theirs.passed),
            now.ours.weak_pawns - was.ours.weak_pawns,
            now.theirs.weak_pawns - was.theirs.weak_pawns,
            flag(attacks::pawns(!*us, their_pawns).fill_forward(!*us).contains(*to)),
            flag(our_pawns.offset(us.forward()).contains(*to)),
            count(self.reach & now.theirs.passed.fill_forward(!*us)),
        ]
    }

    /// A square's rank, counted from the mover's end.
    pub fn rank(&self, square: Square) -> i32 {
        self.us.rank(square.rank()).into()
    }

    /// How many steps nearer it comes to the nearest of `targets`.
    fn approach(&self, targets: Bitboard) -> i32 {
        let nearest = |square: Square| {
            targets.into_iter().map(|target| square.distance(target)).min().map_or(0, i32::from)
        };
        nearest(self.from) - nearest(self.to)
    }
}
