// Lines of moves. A line is a list of moves, of `{ comment }` and of `{ variation }`, as in PGN.

/** The Informator signs of the commoner glyphs (NAGs). */
const SIGNS = {
  7: "□", 10: "=", 13: "∞", 14: "⩲", 15: "⩱", 16: "±", 17: "∓", 18: "+−", 19: "−+", 22: "⨀", 23: "⨀",
  32: "⟳", 33: "⟳", 36: "↑", 37: "↑", 40: "→", 41: "→", 44: "=∞", 45: "=∞", 132: "⇆", 133: "⇆",
  138: "⊕", 139: "⊕", 140: "∆", 146: "N",
};

/**
 * Gives each move of a line its `previous` and `next`, and its `anchor`: the move of the game that it
 * is or that it stands in for. `start` is the position before the line.
 */
function link(line, start, anchor) {
  let last = start;
  for (const entry of line) {
    if (entry.variation) {
      link(entry.variation, last === start ? start : last.previous, anchor ?? last);
    } else if (entry.san) {
      if (last !== start || !anchor) last.next = entry;
      Object.assign(entry, { previous: last, anchor: anchor ?? entry });
      for (const move of [...(entry.better ?? []), ...(entry.refutation ?? [])]) move.owner = entry;
      link(entry.better ?? [], last, entry);
      link(entry.refutation ?? [], entry, entry);
      last = entry;
    }
  }
}

function markOf(move) {
  return MARKS.get(move.glyphs?.find((glyph) => MARKS.has(glyph)));
}

/** "21. Ra3??". A move of Black's goes without its number unless that is asked for. */
function nameOf(move, withNumber = true) {
  const number = withNumber || move.side === "White" ? `${move.number} ` : "";
  const sign = (glyph) => MARKS.get(glyph)?.sign ?? ` ${SIGNS[glyph] ?? `$${glyph}`}`;
  return number + move.san + (move.glyphs ?? []).map(sign).join("");
}

function moveButton(move, withNumber) {
  const mark = markOf(move);
  const element = button(nameOf(move, withNumber), () => show(move), mark ? "move marked" : "move");
  if (mark) element.style.color = mark.color;
  return element;
}

/** Appends a line to `parent`. Each move keeps its `button`, to be lit when it is on the board. */
function appendLine(parent, line) {
  let needsNumber = true;
  for (const entry of line) {
    if (entry.variation) {
      parent.append(appendLine(html("div", { className: "variation" }), entry.variation));
    } else if (entry.comment) {
      parent.append(html("span", { className: "comment" }, entry.comment), " ");
    } else {
      entry.button = moveButton(entry, needsNumber);
      parent.append(entry.button, " ");
    }
    needsNumber = !entry.san;
  }
  return parent;
}

/** Lights a move, and scrolls the list to it without scrolling the page. */
function lightMove(move) {
  for (const lit of document.querySelectorAll(".move.current")) lit.classList.remove("current");
  move.button?.classList.add("current");
  const list = byId("moves");
  const listed = (move.owner ?? move).button;
  const offset = (listed?.offsetTop ?? 0) - list.scrollTop;
  if (offset < 0 || offset > list.clientHeight - 30) list.scrollTop += offset - list.clientHeight / 3;
}
