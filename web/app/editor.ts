// Setting up a position, piece by piece. Rust says whether it can be played.

import type { Side } from "#types";
import { controlButton } from "../board/controls.ts";
import { button, fill, html, row, sentence } from "../board/dom.ts";
import { Layout } from "../board/layout.ts";
import { boardOf, figure, pieceName, piecesOf, SIDES } from "../board/pieces.ts";
import { checkbox, select } from "./inputs.ts";
import { field } from "./parts.ts";

const START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq";
const KINGS = "4k3/8/8/8/8/8/8/4K3 w -";
const CASTLING = { K: "White O-O", Q: "White O-O-O", k: "Black O-O", q: "Black O-O-O" };
const ERASER = " ";

export class Editor {
  private readonly palette = html("div", { class: "palette", role: "group", "aria-label": "Pieces" });
  private readonly fault = html("p", { class: "fault", role: "status" });
  private readonly layout = new Layout(html("section", { class: "card remark setting" }, this.palette, this.fault));
  readonly element = this.layout.element;
  private readonly rights = Object.entries(CASTLING).map(([letter, name]) => ({ letter, ...checkbox(name) }));
  private readonly turn = select(
    "To move",
    SIDES.map((side) => [side, side]),
    "White",
    () => {},
  );
  private pieces = new Map<string, string>();
  /** The piece that a touch puts down. With none, pieces are moved. */
  private brush: string | undefined;

  /** `accept` gets a FEN, and throws if that cannot be played. */
  constructor(accept: (fen: string) => Promise<void>, cancel: () => void) {
    const { controls, pane, flip } = this.layout;
    const done = () => accept(this.fen()).catch((error) => fill(this.fault, sentence(error)));
    fill(controls, button("Done", done, { class: "main" }), button("Cancel", cancel), controlButton(flip));
    const presets = row(
      button("Usual start", () => this.set(START)),
      button("Kings only", () => this.set(KINGS)),
    );
    const help = "Choose a piece and tap its squares. With no piece chosen, drag the pieces on the board.";
    const castling = html(
      "fieldset",
      {},
      html("legend", {}, "May still castle"),
      ...this.rights.map(({ label }) => label),
    );
    fill(
      pane,
      html(
        "div",
        { class: "card stack wide" },
        html("p", { class: "faint" }, help),
        field("To move", this.turn),
        castling,
        presets,
      ),
    );
    const tools = [..."KQRBNP", ERASER, ..."kqrbnp"].map((piece) => {
      const choose = () => {
        this.brush = this.brush === piece ? undefined : piece;
        this.draw();
      };
      const name = piece === ERASER ? "Remove pieces" : pieceName(piece);
      return button(piece === ERASER ? "✕" : figure(piece), choose, { "aria-label": name, title: name, value: piece });
    });
    fill(this.palette, ...tools);
  }

  open(fen: string, side: Side): void {
    this.brush = undefined;
    this.layout.face(side);
    this.set(fen);
  }

  private set(fen: string): void {
    const [board = "", turn, rights = ""] = fen.split(" ");
    this.pieces = piecesOf(board);
    this.turn.value = turn === "b" ? "Black" : "White";
    for (const { letter, box } of this.rights) box.checked = rights.includes(letter);
    this.draw();
  }

  private fen(): string {
    const rights = this.rights.flatMap(({ letter, box }) => (box.checked ? letter : [])).join("");
    return `${boardOf(this.pieces)} ${this.turn.value === "Black" ? "b" : "w"} ${rights || "-"} - 0 1`;
  }

  private put(square: string, piece: string | undefined): void {
    if (piece === undefined || piece === ERASER) this.pieces.delete(square);
    else this.pieces.set(square, piece);
    this.draw();
  }

  private draw(): void {
    const { brush, pieces } = this;
    const drop = (from: string, to: string) => {
      const piece = pieces.get(from);
      pieces.delete(from);
      this.put(to, piece);
    };
    fill(this.fault);
    for (const tool of this.palette.querySelectorAll("button")) tool.ariaPressed = String(tool.value === brush);
    this.layout.board.show({
      position: { board: boardOf(pieces), turn: "White" },
      hand: brush ? undefined : { lifts: () => true, targets: () => [], drop },
      onTouch: (square) => brush && this.put(square, pieces.get(square) === brush ? undefined : brush),
    });
  }
}
