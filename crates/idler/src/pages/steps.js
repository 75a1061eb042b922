const COLOURS = {
  thunk: "#ffe3b3", "black hole": "#c9ccd4", constructor: "#cdeccd", function: "#d3e1ff",
  indirection: "#f1f2f5", mutable: "#f7d4e3", frame: "#d3e1ff",
};
const BOX = { width: 210, gapX: 44, gapY: 10, line: 15, characters: 27 };
const last = data.steps.length - 1;
let current = 0;

const slider = html("input", { type: "range", min: 0, max: last, "aria-label": "Step", input: () => go(+slider.value) });
const position = html("span", { class: "number" });
const view = html("div");
document.body.append(
  html("div", { class: "bar" },
    html("button", { click: () => go(current - 1) }, "← Back"),
    html("button", { click: () => go(current + 1) }, "Forward →"), slider, position),
  view);
addEventListener("keydown", (event) => {
  const target = { ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: last }[event.key];
  if (target !== undefined) { event.preventDefault(); go(target); }
});

function wrap(text) {
  const lines = [""];
  for (const piece of text.split(/(?<=,) /)) {
    const joined = lines.at(-1) ? `${lines.at(-1)} ${piece}` : piece;
    if (lines.at(-1) && joined.length > BOX.characters) lines.push(piece);
    else lines[lines.length - 1] = joined;
  }
  return lines.map((line) => shorten(line, BOX.characters));
}

// Each object stands one column to the right of the first that points to it. The roots are column 0.
function drawHeap(roots, objects, earlier) {
  const boxes = new Map(objects.map((entry) => [+entry.name.slice(1), { entry, lines: wrap(entry.text) }]));
  const queue = roots.filter((entry) => entry.edges.length).map((entry) => ({ entry, lines: [], column: 0 }));
  const bottoms = [];
  for (const box of queue) {
    box.width = box.column ? BOX.width : 96;
    box.x = box.column ? 96 + BOX.gapX + (box.column - 1) * (BOX.width + BOX.gapX) : 1;
    box.y = Math.max(bottoms[box.column] ?? 2, box.parentY ?? 0);
    box.height = (box.lines.length + 1) * BOX.line + 8;
    bottoms[box.column] = box.y + box.height + BOX.gapY;
    for (const target of box.entry.edges.map((address) => boxes.get(address))) {
      if (target && !target.column) queue.push(Object.assign(target, { column: box.column + 1, parentY: box.y }));
    }
  }
  const arrows = queue.flatMap((from) => [...new Set(from.entry.edges)].map((it) => boxes.get(it)).filter(Boolean).map((to) => {
    const [x, y, endY] = [from.x + from.width, from.y + from.height / 2, to.y + 11];
    const [endX, bend] = to.column > from.column ? [to.x, -30] : [to.x + to.width, 30];
    const d = `M${x},${y} C${x + 30},${y} ${endX + bend},${endY} ${endX},${endY}`;
    return svg("path", { d, fill: "none", stroke: "#667085", "marker-end": "url(#arrow)" });
  }));
  const nodes = queue.map(({ entry, lines, column, x, y, width, height }) => {
    const changed = column && earlier && !earlier.includes(entry);
    const heading = column ? `${entry.name} ${entry.kind}` : shorten(entry.name || entry.kind, 12);
    return svg("g", { transform: `translate(${x},${y})`, ...withTip(entry.text) },
      svg("rect", { width, height, rx: 4, fill: column ? COLOURS[entry.kind] ?? "#fff" : "#fff",
        stroke: changed ? "#c62828" : "#98a2b3", "stroke-width": changed ? 2 : 1 }),
      svg("text", { x: 6, y: BOX.line, fill: column ? "#475066" : "#1d2330" }, heading),
      lines.map((line, row) => svg("text", { x: 6, y: (row + 2) * BOX.line }, line)));
  });
  const marker = svg("marker", { id: "arrow", viewBox: "0 0 8 8", refX: 8, refY: 4, markerWidth: 7, markerHeight: 7, orient: "auto" },
    svg("path", { d: "M0,0 L8,4 L0,8 z", fill: "#667085" }));
  const width = Math.max(0, ...queue.map((box) => box.x + box.width + 36));
  return svg("svg", { width, height: Math.max(0, ...bottoms), role: "img", "aria-label": "The heap" }, marker, arrows, nodes);
}

function table(entries, isCut, label) {
  const row = (first, second) => html("tr", {}, html("td", { class: "faint" }, first), html("td", { class: "code" }, second));
  return html("table", {}, entries.map((entry) => row(label(entry), entry.text)), isCut && row("…", ""));
}

function go(index) {
  current = Math.max(0, Math.min(last, index));
  const step = data.steps[current];
  const entries = (positions) => positions?.map((at) => data.entries[at]);
  const [locals, stack, heap] = [step.locals, step.stack, step.heap].map(entries);
  slider.value = current;
  position.textContent = `step ${current + 1} of ${last + 1}`;
  history.replaceState(null, "", `#${current + 1}`);
  view.replaceChildren(html("div", {},
    html("p", { class: "rule" }, html("b", {}, step.rule.name), `: ${step.rule.meaning}`,
      step.passedOver > 0 && html("span", { class: "faint" }, ` (after ${step.passedOver} in the library)`)),
    (current === last || data.ending.includes("cut")) && html("p", { class: "notice" }, data.ending),
    html("div", { class: "columns" },
      html("div", {},
        html("h2", {}, "Code"), html("p", { class: "code faint" }, step.place), html("pre", {}, step.code),
        html("h2", {}, "Variables and registers"), table(locals, false, (entry) => entry.name),
        html("h2", {}, "Stack, from the top"), table(stack, step.stackIsCut, (entry) => entry.kind)),
      html("div", {},
        html("h2", {}, "Live heap"),
        html("p", { class: "faint" }, "A red border marks what is new or changed.", step.heapIsCut && " Only the nearest objects are drawn."),
        html("div", { class: "scrolls" }, drawHeap([...locals, ...stack], heap, entries(data.steps[current - 1]?.heap)))))));
}

if (last < 0) view.append(html("p", { class: "notice" }, `There is no step to show. ${data.ending}`));
else go((parseInt(location.hash.slice(1), 10) || 1) - 1);
