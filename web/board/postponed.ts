// Work that waits until the board has been painted, so that a move is seen at once however much else it changes.

export class Postponed {
  private work: (() => void) | undefined;

  /** Whatever the user does next must find the work done. */
  constructor() {
    for (const kind of ["keydown", "pointerdown"]) addEventListener(kind, () => this.finish(), { capture: true });
    // A pointer's click on the board only ends the press that made the move, and may come before the frame.
    const endsPress = ({ detail, target }: MouseEvent) => detail > 0 && (target as Element).closest(".board");
    addEventListener("click", (event) => endsPress(event) || this.finish(), { capture: true });
  }

  add(work: () => void): void {
    this.finish();
    this.work = work;
    requestAnimationFrame(() => setTimeout(() => this.work === work && this.finish()));
  }

  finish(): void {
    const { work } = this;
    this.work = undefined;
    work?.();
  }
}
