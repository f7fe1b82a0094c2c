// What the Play screen says and draws of the events in a game.

import type { Drawing, News, Side, Status } from "#types";
import { button, type Child, html } from "../board/dom.ts";
import type { GameView } from "../board/game-view.ts";
import { SIDES } from "../board/pieces.ts";
import { Place } from "../board/tree.ts";

/** Two people have no one side. */
export function usersSide({ seats }: Status): Side | undefined {
  return seats.some((seat) => seat.level) ? SIDES[seats.findIndex((seat) => !seat.level)] : undefined;
}

export function headline(status: Status, turn: Side): string {
  const [user, winner] = [usersSide(status), status.result?.winner];
  const result = !winner ? "A draw" : !user ? `${winner} won` : winner === user ? "You won" : "You lost";
  return {
    Move: user ? "Your move" : `${turn} to move`,
    Engine: user && user !== turn ? "Portcullis is thinking…" : "The coach is looking…",
    TakeBack: "Take it back?",
    DrawAnswer: "A draw?",
    Attempt: `Find a better move for ${turn}`,
    Nothing: result,
  }[status.awaiting];
}

/** The position that some news is about, or if it judges a move, the one after that. */
export function placeOf(view: GameView, { ply, judged }: News): Place {
  const { mainLine, end } = view.tree;
  const [before = end, next] = mainLine.slice(ply);
  if (!judged) return before;
  return next?.step?.san === judged.san ? next : new Place(judged, before);
}

/** The board lights a move itself, so only one that has been asked about needs an arrow too. */
export function drawingsOf({ event, explanation, judged }: News): Drawing[] {
  const isOwn = ({ kind, from }: Drawing) => kind === "note" && from === judged?.from && event.kind === "blunder";
  return explanation?.drawings.filter((drawing) => !isOwn(drawing)) ?? [];
}

export function illustrate(view: GameView, news: News): void {
  view.illustrate(placeOf(view, news), drawingsOf(news), news.mark ?? undefined);
}

/** Of the verdicts on several moves, an error's is the one to draw. */
export function mainOf(news: News[]): News | undefined {
  const drawn = news.filter(({ explanation }) => explanation?.drawings.length);
  return drawn.find(({ explanation }) => explanation?.lines.some(({ kind }) => kind === "refutation")) ?? drawn.at(-1);
}

export function tell(view: GameView, all: News[]): Child[] {
  const isOneOfSeveral = all.filter(({ judged }) => judged).length > 1;
  return all.flatMap((news) => {
    const { event, text, explanation, ply, judged } = news;
    const [, ...lines] = explanation ? view.explain(view.tree.mainLine[ply] ?? view.tree.end, explanation) : [];
    const show =
      judged && isOneOfSeveral && button(`Show ${judged.san}`, () => illustrate(view, news), { class: "link" });
    return [html("p", { class: `news ${event.kind}` }, explanation?.text ?? text, show), ...lines];
  });
}
