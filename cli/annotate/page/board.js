// Draws the board. The page knows no rules: every position comes ready made, as a FEN's first field.

const SQUARE = 100;
const FILES = "abcdefgh";
const SQUARES = [..."87654321"].flatMap((rank) => [...FILES].map((file) => file + rank));

const board = {
  isFlipped: false,

  /** The centre of a square. */
  centre(square) {
    const index = this.isFlipped ? 63 - SQUARES.indexOf(square) : SQUARES.indexOf(square);
    return { x: ((index % 8) + 0.5) * SQUARE, y: (Math.floor(index / 8) + 0.5) * SQUARE };
  },

  /** The square under a pointer event. */
  squareAt(event) {
    const box = byId("board").getBoundingClientRect();
    const column = Math.floor((8 * (event.clientX - box.left)) / box.width);
    const row = Math.floor((8 * (event.clientY - box.top)) / box.height);
    if (Math.min(column, row) < 0 || Math.max(column, row) > 7) return undefined;
    return SQUARES[this.isFlipped ? 63 - (8 * row + column) : 8 * row + column];
  },

  /** Shows the position after `move`, with any `overlays` on top. */
  draw(move, overlays = []) {
    const shade = (index) => ((index + (index >> 3)) % 2 ? "dark" : "light");
    const tint = (square, kind) => (square ? [this.square(square, kind)] : []);
    byId("board").replaceChildren(
      ...SQUARES.map((square, index) => this.square(square, shade(index))),
      ...tint(move.from, "moved"),
      ...tint(move.to, "moved"),
      ...tint(move.check, "check"),
      ...this.coordinates(),
      ...this.men(move.board),
      ...overlays,
    );
  },

  square(square, kind) {
    const { x, y } = this.centre(square);
    const corner = { x: x - SQUARE / 2, y: y - SQUARE / 2 };
    return svg("rect", { ...corner, width: SQUARE, height: SQUARE, class: kind, "data-square": square });
  },

  coordinates() {
    const label = (text, x, y) => svg("text", { x, y, class: "coordinate" }, text);
    return [...FILES].flatMap((file, index) => {
      const { x, y } = this.centre(file + (index + 1));
      return [label(file, x + 36, 8 * SQUARE - 5), label(index + 1, 3, y - 32)];
    });
  },

  men(placement) {
    const letters = placement.replaceAll("/", "").replace(/\d/g, (gap) => " ".repeat(gap));
    return [...letters].flatMap((letter, index) => {
      if (letter === " ") return [];
      const { x, y } = this.centre(SQUARES[index]);
      const role = letter.toLowerCase();
      return svg("use", {
        href: `#man-${role}`,
        x: x - SQUARE / 2,
        y: y - SQUARE / 2,
        class: role === letter ? "man black" : "man white",
        "data-man": letter + SQUARES[index],
      });
    });
  },

  arrow(move, kind) {
    const from = this.centre(move.from);
    const to = this.centre(move.to);
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
    return svg("path", {
      d: `M25 -8H${length - 45}v-16L${length - 8} 0L${length - 45} 24v-16H25z`,
      transform: `translate(${from.x} ${from.y}) rotate(${degrees})`,
      class: `arrow ${kind}`,
      "data-move": move.from + move.to,
    });
  },

  /** A mark, in the corner of a square. */
  badge(square, mark) {
    const { x, y } = this.centre(square);
    const disc = svg("circle", { r: 20, fill: mark.color });
    const sign = svg("text", { y: 8, class: "sign" }, mark.sign);
    return svg("g", { transform: `translate(${x + 30} ${y - 30})` }, disc, sign);
  },

  /** A dot on a square that the chosen man can move to. */
  target(square) {
    const { x, y } = this.centre(square);
    return svg("circle", { cx: x, cy: y, r: 15, class: "target" });
  },
};
