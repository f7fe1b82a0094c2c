// The evaluation graph: the higher the white area reaches, the better White's chances.

/** `course` is the start and each move of the game; `current` is one of them. */
function drawChart(course, current) {
  const chart = byId("chart");
  const { width, height } = chart.getBoundingClientRect();
  const step = width / Math.max(course.length - 1, 1);
  const y = (move) => 4 + (height - 8) * (1 - move.chances / 100);
  const outline = course.map((move, ply) => `L${ply * step} ${y(move)}`).join("");
  const dot = (move, ply) => {
    const mark = markOf(move);
    if (!mark) return [];
    return svg("circle", { cx: ply * step, cy: y(move), r: 4, fill: mark.color }, svg("title", {}, nameOf(move)));
  };
  chart.replaceChildren(
    svg("path", { d: `M0 ${height}${outline}H${width}V${height}z`, class: "area" }),
    svg("path", { d: `M0 ${height / 2}H${width}`, class: "level" }),
    svg("path", { d: `M${course.indexOf(current) * step} 0V${height}`, class: "cursor" }),
    ...course.flatMap(dot),
  );
  chart.onclick = (event) => {
    const ply = Math.round((event.clientX - chart.getBoundingClientRect().left) / step);
    show(course[Math.min(ply, course.length - 1)]);
  };
}
