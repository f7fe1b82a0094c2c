// "Find a better move": a key moment, to be solved on the board by clicking or dragging.

class Exercise {
  /** `error` is the move that was played, and `choices` are all the legal ones. */
  constructor(error, choices, nextMoment) {
    Object.assign(this, { error, choices, nextMoment });
    this.message = `${error.side} played ${nameOf(error)} here. Move a man on the board.`;
    this.chosen = undefined;
    this.candidates = [];
    this.solution = undefined;
  }

  /** The pointer has gone down on a square. */
  press(square) {
    if (this.solution || this.release(square)) return;
    this.chosen = this.choices.some((move) => move.from === square) ? square : undefined;
    render();
  }

  /** Moves the chosen man to a square, if it can go there. Castling may also name the rook's. */
  release(square) {
    const reaches = (move) => square && (move.to === square || move.rook === square);
    const moves = this.choices.filter((move) => move.from === this.chosen && reaches(move));
    if (moves.length === 0) return false;
    this.chosen = undefined;
    if (moves.length === 1) {
      this.attempt(moves[0]);
    } else {
      this.message = "Promote to which piece?";
      this.candidates = moves;
      render();
    }
    return true;
  }

  attempt(move) {
    this.candidates = [];
    if (move.san === this.error.better[0].san) {
      this.solve(move, `Yes. ${this.error.advice}`);
    } else if (move.solves) {
      this.solve(move, `Yes, ${move.san} is good too. ${this.error.advice}`);
    } else if (move.san === this.error.san) {
      this.message = `That is the move of the game. ${this.error.fault ?? ""} Try again.`;
    } else {
      this.message = `${move.san} is not among the best moves that the review found. Try again.`;
    }
    render();
  }

  solve(move, message) {
    Object.assign(this, { solution: move, message, candidates: [], chosen: undefined });
  }

  giveUp() {
    this.solve(this.error.better[0], this.error.advice);
    render();
  }

  drawBoard() {
    if (this.solution) return board.draw(this.solution, [board.arrow(this.solution, "better")]);
    const moves = this.choices.filter((move) => move.from === this.chosen);
    const targets = [...new Set(moves.map((move) => move.to))].map((square) => board.target(square));
    board.draw(this.error.previous, this.chosen ? [board.square(this.chosen, "chosen"), ...targets] : []);
  }

  /** What goes beside the board. */
  remark() {
    const buttons = this.candidates.map((move) => button(move.san, () => this.attempt(move)));
    if (!this.solution) buttons.push(button("Show the answer", () => this.giveUp()));
    if (this.solution && this.nextMoment) buttons.push(button("Next key moment", this.nextMoment));
    buttons.push(button("Back to the game", () => show(this.error)));
    return [
      html("h2", {}, `Find a better move for ${this.error.side}`),
      html("p", {}, this.message),
      html("div", { className: "choices" }, ...buttons),
    ];
  }
}
