// A game's lines, linked so that they can be stepped through.

import type { Diagram, Entry, Move } from "./types.ts";

/** A position in the game, in one of its variations, or in one of the coach's lines. */
export class Place {
  next: Place | undefined;
  /** The move of the game that it is, or that it stands in for. */
  anchor: Place = this;
  /** In one of the coach's lines, the error that they are about. */
  owner: Place | undefined;
  /** What the file says here. */
  readonly comments: string[] = [];
  better: Place[] = [];
  refutation: Place[] = [];

  constructor(
    readonly position: Diagram | Move,
    readonly previous?: Place,
  ) {}

  /** The start has none. */
  get move(): Move | undefined {
    return "san" in this.position ? this.position : undefined;
  }

  /** The moves that lead here. */
  path(): string[] {
    const moves = [];
    for (let place: Place | undefined = this; place?.move; place = place.previous) moves.push(place.move.san);
    return moves.reverse();
  }
}

export type Item = Place | { comment: string } | { variation: Item[] };

export class Tree {
  readonly start: Place;
  readonly items: Item[];
  /** The start and each move of the game. */
  readonly mainLine: Place[];
  /** The mainLine and then every other place, so that an index names one for good. */
  readonly places: Place[];
  private readonly asides: Place[] = [];

  constructor(start: Diagram, line: Entry[]) {
    this.start = new Place(start);
    this.items = this.link(line, this.start);
    this.mainLine = [this.start, ...placesOf(this.items)];
    this.places = [...this.mainLine, ...this.asides];
  }

  get end(): Place {
    return this.mainLine.at(-1) ?? this.start;
  }

  /** `anchor` is absent for the game itself. */
  private link(line: Entry[], start: Place, anchor?: Place, owner?: Place): Item[] {
    let last = start;
    const preface = anchor ? [] : start.comments;
    return line.map((entry) => {
      if ("variation" in entry) {
        return { variation: this.link(entry.variation, (last !== start && last.previous) || start, anchor ?? last) };
      }
      if ("comment" in entry) {
        (last === start ? preface : last.comments).push(entry.comment);
        return entry;
      }
      const place = Object.assign(new Place(entry, last), { owner });
      if (last !== start || !anchor) last.next = place;
      else place.comments.push(...preface);
      if (anchor) this.asides.push(Object.assign(place, { anchor }));
      place.better = placesOf(this.link(entry.better ?? [], last, place.anchor, place));
      place.refutation = placesOf(this.link(entry.refutation ?? [], place, place.anchor, place));
      last = place;
      return place;
    });
  }
}

function placesOf(items: Item[]): Place[] {
  return items.filter((item) => item instanceof Place);
}
