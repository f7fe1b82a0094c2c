// The row of buttons that edit the tree: arrows, a note, promoting and deleting.

import type { Edit, Inspection } from "#types";
import type { Board } from "./board.ts";
import { type Control, controlButton } from "./controls.ts";
import { ask, button, html } from "./dom.ts";
import { nameOf } from "./moves.ts";
import type { Place } from "./tree.ts";

export interface Editable {
  readonly current: Place;
  edit(edit: Edit): void;
  redraw(): void;
}

export class Tools {
  readonly controls: Control[] = [
    { label: "Draw arrows", icon: "arrow", key: "d", action: () => this.switchDrawing() },
    { label: "Write a note", icon: "note", key: "c", action: () => this.writeNote() },
    { label: "Promote the variation", icon: "promote", key: "m", action: () => this.change("promote") },
    { label: "Delete from here", icon: "delete", key: "Delete", action: () => this.change("delete") },
  ];
  private readonly buttons = this.controls.map(controlButton);
  private readonly restore = button("Undo the deletion", () => this.view.edit({ kind: "restore" }), { hidden: "" });
  readonly elements = [...this.buttons, this.restore];
  private allowed = { promote: false, delete: false };

  constructor(
    private readonly view: Editable,
    private readonly board: Board,
  ) {}

  /** With no inspection, nothing can be edited. */
  show(inspection: Inspection | undefined): void {
    const isInTree = Boolean(inspection && this.view.current.node);
    this.allowed = { promote: inspection?.canPromote === true, delete: inspection?.canDelete === true };
    const usable = [Boolean(inspection), isInTree, this.allowed.promote, this.allowed.delete];
    this.buttons.forEach((element, index) => {
      element.disabled = !usable[index];
    });
    this.restore.hidden = !inspection?.canRestore;
    this.board.isDrawing &&= Boolean(inspection);
    this.buttons[0]?.setAttribute("aria-pressed", String(this.board.isDrawing));
  }

  private switchDrawing(): void {
    this.board.isDrawing = !this.board.isDrawing;
    this.view.redraw();
  }

  private change(kind: "promote" | "delete"): void {
    const { node } = this.view.current;
    if (node && this.allowed[kind]) this.view.edit({ kind, node: node.id });
  }

  private writeNote(): void {
    const { current } = this.view;
    const { node } = current;
    if (!node || this.buttons[1]?.disabled) return;
    const text = html("textarea", { rows: 5, "aria-label": "Note" }, node.comment);
    const title = current.step ? `A note on ${nameOf(current)}` : "A note on the start";
    ask(title, [text], "Save", () => this.view.edit({ kind: "comment", node: node.id, text: text.value }));
  }
}
