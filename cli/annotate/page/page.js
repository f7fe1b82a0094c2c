// The state of the page, and what changes it.

/** The game that is open, the move that is on the board, and the exercise if one is under way. */
let game, current, exercise;

function openGame(index) {
  game = DATA.games[index];
  game.start.anchor = game.start;
  game.course = [game.start, ...game.line.filter((entry) => entry.san)];
  link(game.line, game.start);
  document.title = byId("heading").textContent = game.heading;
  byId("details").textContent = game.details.join(" · ");
  byId("moves").replaceChildren(appendLine(html("div", {}), game.line));
  byId("moments").replaceChildren(...(game.moments.length ? game.moments.map(momentRow) : ["None."]));
  byId("accuracy").replaceChildren(...accuracyRows());
  show(game.start);
}

function momentRow({ ply }, index) {
  const solve = button("Find a better move", () => beginExercise(index), "solve");
  return html("p", {}, moveButton(game.course[ply], true), solve);
}

function accuracyRows() {
  const row = (title, cell) =>
    html("tr", {}, html("td", {}, title), ...game.players.map((player) => html("td", {}, cell(player))));
  const rows = [html("tr", {}, ...["", "White", "Black"].map((side) => html("th", {}, side)))];
  rows.push(row("Accuracy", (player) => player.accuracy ?? "–"));
  DATA.marks.forEach((mark, index) => {
    if (!mark.isError && game.players.every((player) => player.counts[index] === 0)) return;
    const title = html("span", {}, `${mark.meaning} ${mark.sign}`);
    title.style.color = mark.color;
    rows.push(row(title, (player) => player.counts[index]));
  });
  return rows;
}

function show(move) {
  exercise = undefined;
  current = move ?? current;
  render();
}

function beginExercise(index) {
  const { ply, choices } = game.moments[index];
  const next = index + 1 < game.moments.length ? () => beginExercise(index + 1) : undefined;
  exercise = new Exercise(game.course[ply], choices, next);
  current = exercise.error.previous;
  board.isFlipped = exercise.error.side === "Black";
  render();
  byId("table").scrollIntoView({ block: "nearest" });
}

function flip() {
  board.isFlipped = !board.isFlipped;
  render();
}

function render() {
  document.body.classList.toggle("solving", Boolean(exercise && !exercise.solution));
  if (exercise) {
    exercise.drawBoard();
  } else {
    board.draw(current, overlays(current));
  }
  byId("remark").replaceChildren(...(exercise ? exercise.remark() : remark(current.owner ?? current)));
  const [near, far] = board.isFlipped ? [...game.players].reverse() : game.players;
  byId("near-player").replaceChildren(...nameplate(near));
  byId("far-player").replaceChildren(...nameplate(far));
  drawChart(game.course, current.anchor);
  lightMove(current);
}

function overlays(move) {
  const lines = ["better", "refutation"].filter((kind) => move[kind]?.length);
  const arrows = lines.map((kind) => board.arrow(move[kind][0], kind));
  return markOf(move) && move.to ? [...arrows, board.badge(move.to, markOf(move))] : arrows;
}

function nameplate({ name, rating, accuracy }) {
  const title = html("b", {}, rating ? `${name} (${rating})` : name);
  return [title, html("span", { className: "faint" }, accuracy ? `accuracy ${accuracy}` : "")];
}

function remark(move) {
  if (!move.san) {
    const help = "Step through the game with the arrow keys, or click a move or the graph. " +
      "After an error, a green arrow shows the better move and a red one the refutation.";
    return [html("h2", {}, "Start"), html("p", { className: "faint" }, help)];
  }
  const score = html("span", { className: "faint" }, move.evaluation ?? "");
  const parts = [html("h2", {}, nameOf(move), score)];
  parts.push(html("p", {}, move.anchor === move ? (move.remark ?? "") : "A variation from the file."));
  for (const [kind, title] of [["refutation", "Refutation: "], ["better", "Better: "]]) {
    if (!move[kind]?.length) continue;
    parts.push(appendLine(html("p", { className: kind }, html("b", {}, title)), move[kind]));
  }
  return parts;
}

function listGames() {
  const list = byId("games");
  DATA.games.forEach((game, index) => list.append(html("option", {}, `${index + 1}. ${game.heading}`)));
  if (DATA.omitted) list.append(html("option", { disabled: true }, `${DATA.omitted} more are not on this page`));
  list.hidden = DATA.games.length === 1;
  list.onchange = () => openGame(list.selectedIndex);
}

function listen() {
  const controls = [
    { id: "first", keys: ["Home"], action: () => show(game.start) },
    { id: "back", keys: ["ArrowLeft"], action: () => show(current.previous) },
    { id: "forward", keys: ["ArrowRight"], action: () => show(current.next) },
    { id: "last", keys: ["End"], action: () => show(game.course.at(-1)) },
    { id: "flip", keys: ["f", "F"], action: flip },
    { keys: ["Escape"], action: () => show(current.anchor) },
  ];
  for (const { id, action } of controls) if (id) byId(id).onclick = action;
  document.onkeydown = (event) => {
    const control = controls.find(({ keys }) => keys.includes(event.key));
    if (!control || event.ctrlKey || event.altKey || event.metaKey) return;
    event.preventDefault();
    control.action();
  };
  byId("board").onpointerdown = (event) => {
    // Redrawing removes the square that was pressed, so the board itself must keep the pointer.
    byId("board").setPointerCapture(event.pointerId);
    exercise?.press(board.squareAt(event));
  };
  byId("board").onpointerup = (event) => exercise?.release(board.squareAt(event));
  window.onresize = render;
}

listGames();
listen();
openGame(0);
