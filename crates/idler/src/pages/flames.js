const ROW = 20;
const newNode = (name, parent) => ({ name, parent, samples: 0, children: new Map() });
const root = newNode("all");
const functions = new Map();
for (const [names, count] of data.stacks) {
  let node = root;
  root.samples += count;
  names.forEach((name, depth) => {
    if (!node.children.has(name)) node.children.set(name, newNode(name, node));
    (node = node.children.get(name)).samples += count;
    if (!functions.has(name)) functions.set(name, { name, own: 0, total: 0 });
    functions.get(name).total += count;
    if (depth === names.length - 1) functions.get(name).own += count;
  });
}

let focus = root;
const search = html("input", { type: "search", placeholder: "Search names", input: () => draw() });
const graph = html("div");
const cell = (tag, text) => html(tag, { class: "number" }, text);
fill(document.body, {}, [
  data.notice && html("p", { class: "notice" }, data.notice),
  root.samples === 0 && html("p", { class: "notice" }, "The program ended before the first sample."),
  html("div", { class: "bar" }, search, html("span", { class: "faint" },
    `${root.samples} samples, about one for each millisecond of each busy worker. Callers stand above what they call. Click to zoom.`)),
  graph,
  html("h2", {}, "Functions, by the time in their own code"),
  html("table", {}, html("tr", {}, cell("th", "own"), cell("th", "with callees"), html("th", {}, "function")),
    [...functions.values()].sort((a, b) => b.own - a.own || b.total - a.total).slice(0, 30).map(({ name, own, total }) =>
      html("tr", {}, cell("td", percent(own, root.samples)), cell("td", percent(total, root.samples)), html("td", { class: "code" }, name))))]);

function colour({ name, parent }) {
  if (search.value && name.includes(search.value)) return "#d6a3f0";
  if (!parent || name.startsWith("(")) return "#d5d9e0";
  const hash = [...name].reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)) % 997, 0);
  return `hsl(${14 + (hash % 36)} 90% ${70 + (hash % 11)}%)`;
}

function draw() {
  const [boxes, above] = [[], []];
  let rows = 0;
  const box = (node, x, width, row) => {
    rows = Math.max(rows, row + 1);
    const tip = `${node.name}\n${node.samples} samples, ${percent(node.samples, root.samples)}`;
    boxes.push(svg("g", { cursor: "pointer", click: () => { focus = node; draw(); }, ...withTip(tip) },
      svg("rect", { x, y: row * ROW, width: Math.max(width - 1, 0.5), height: ROW - 1, rx: 2, fill: colour(node) }),
      width > 30 && svg("text", { x: x + 4, y: row * ROW + 14 }, shorten(node.name, Math.floor((width - 8) / 7.3)))));
  };
  const place = (node, x, width, row) => {
    box(node, x, width, row);
    for (const child of [...node.children.values()].sort((a, b) => b.samples - a.samples)) {
      const part = (width * child.samples) / node.samples;
      if (part >= 1) place(child, x, part, row + 1);
      x += part;
    }
  };
  for (let node = focus.parent; node; node = node.parent) above.unshift(node);
  above.forEach((node, row) => box(node, 0, graph.clientWidth, row));
  place(focus, 0, graph.clientWidth, above.length);
  const picture = svg("svg", { width: graph.clientWidth, height: rows * ROW, role: "img", "aria-label": "The flame graph" }, boxes);
  graph.replaceChildren(picture);
}
addEventListener("resize", draw);
draw();
