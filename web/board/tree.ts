// The page's copy of a tree of variations, linked so that it can be stepped through with no call to Rust.

import type { Badge, Diagram, Drawing, NodeId, Step, TreeNode, TreeView, Verdict } from "#types";

/** A position in the tree, or in a line that is only shown. */
export class Place {
  /** Outside the tree there is none. */
  node: TreeNode | undefined;
  /** The main one first. */
  children: Place[] = [];
  verdict: Verdict | undefined;
  /** In a line that is only shown, the place whose remark has the line. */
  owner: Place | undefined;
  /** With these it is a diagram for that remark, on which no piece can be moved. */
  drawings: Drawing[] | undefined;
  /** A mark that the coach has given it in a game. */
  mark: Badge | undefined;

  constructor(
    readonly position: Diagram | Step,
    readonly previous?: Place,
  ) {}

  /** The start has none. */
  get step(): Step | undefined {
    return "san" in this.position ? this.position : undefined;
  }

  get badge(): Badge | undefined {
    return this.node?.mark ?? this.verdict?.mark ?? this.mark;
  }

  /** The places that lead here, from the start or from `base`, which is left out. */
  trail(base?: Place): Place[] {
    const places = [];
    for (let place: Place = this; place.previous && place !== base; place = place.previous) places.push(place);
    return places.reverse();
  }

  /** The names of the moves that lead here. */
  path(base?: Place): string[] {
    return this.trail(base).map((place) => place.step?.san ?? "--");
  }

  /** The nearest place on the way here that is in the tree. */
  get base(): Place {
    return this.node || !this.previous ? this : this.previous.base;
  }

  /** Places for moves from here, outside the tree. */
  aside(steps: Step[]): Place[] {
    let last: Place = this;
    return steps.map((step) => {
      const place = new Place(step, last);
      if (last !== this) last.children = [place];
      last = place;
      return place;
    });
  }
}

export class Tree {
  readonly fen: string;
  readonly start: Place;
  /** The start, and each move of the main line. */
  mainLine: Place[] = [];
  /** Deleted places stay, since a deletion can be undone. */
  private readonly places = new Map<NodeId, Place>();

  constructor(view: TreeView) {
    this.fen = view.fen;
    this.start = new Place(view.start);
    this.update(view);
  }

  get end(): Place {
    return this.mainLine.at(-1) ?? this.start;
  }

  at(id: NodeId): Place {
    return this.places.get(id) ?? this.start;
  }

  /** Takes the tree as it is after an edit. Each place stays the same object. */
  update({ nodes, end }: TreeView): void {
    const parents = new Map(nodes.flatMap((node) => node.children.map((child) => [child, node.id] as const)));
    for (const node of nodes) {
      const make = () => (node.step ? new Place(node.step, this.at(parents.get(node.id) ?? -1)) : this.start);
      this.places.set(node.id, Object.assign(this.places.get(node.id) ?? make(), { node }));
    }
    for (const node of nodes) this.at(node.id).children = node.children.map((child) => this.at(child));
    this.mainLine = [this.start, ...this.at(end).trail()];
  }

  /** Whether no edit has cut a place off. */
  has(place: Place): boolean {
    return place.base.trail().every((step) => step.previous?.children.includes(step));
  }

  isMain(place: Place): boolean {
    return this.mainLine.includes(place);
  }

  /** The move of the main line that a place is, or that its variation stands in for. */
  anchor(place: Place): Place {
    if (place.owner) return this.anchor(place.owner);
    const ply = place.trail().findIndex((step, index) => step !== this.mainLine[index + 1]);
    return ply < 0 ? place : (this.mainLine[ply + 1] ?? this.end);
  }

  /** As far as some moves lead from the start. */
  find(path: string[]): Place {
    let place = this.start;
    for (const san of path) {
      const next = place.children.find((child) => child.step?.san === san);
      if (!next) break;
      place = next;
    }
    return place;
  }
}
