const COLOURS = ["#e4572e", "#4f86c6", "#f2b134", "#59a96a", "#9b6bcc", "#3fb8af", "#e07aa6", "#8c6d4f",
  "#a3c14a", "#33508f", "#f29e7c", "#2f7355", "#c7b3e6", "#99631a", "#b8bec9"];
const [WIDTH, HEIGHT, LEFT, BOTTOM] = [1100, 340, 70, 24];
const MEGABYTE = 1 << 20;
const size = (bytes) => (bytes < MEGABYTE ? `${(bytes / 1024).toFixed(1)} KB` : `${(bytes / MEGABYTE).toFixed(1)} MB`);

function chart(seconds, bands, totals) {
  const [last, peak] = [seconds.at(-1), Math.max(...totals, 1)];
  const x = (time) => LEFT + (time / last) * (WIDTH - LEFT - 30);
  const y = (bytes) => HEIGHT - BOTTOM - (bytes / peak) * (HEIGHT - BOTTOM - 10);
  const outline = (heights) => [`${x(0)},${y(0)}`, ...heights.map((bytes, at) => `${x(seconds[at])},${y(bytes)}`)];
  let floor = seconds.map(() => 0);
  const areas = bands.map((band, index) => {
    const [below, above] = [floor, floor.map((bytes, at) => bytes + band.bytes[at])];
    floor = above;
    const points = [...outline(above), ...outline(below).reverse()].join(" ");
    return svg("polygon", { points, fill: COLOURS[index], ...withTip([band.name, band.place].filter(Boolean).join("\n")) });
  });
  const [unit, unitName] = peak < MEGABYTE ? [1024, "KB"] : [MEGABYTE, "MB"];
  const levels = ticks(0, peak / unit, 6).map((level) => svg("g", {},
    svg("line", { x1: LEFT, x2: x(last), y1: y(level * unit), y2: y(level * unit), stroke: "#e6e8ec" }),
    svg("text", { x: LEFT - 6, y: y(level * unit) + 4, "text-anchor": "end", fill: "#667085" }, `${level} ${unitName}`)));
  const times = ticks(0, last, 8).map((time) => svg("text", { x: x(time), y: HEIGHT - 6, "text-anchor": "middle", fill: "#667085" }, `${time} s`));
  return svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, style: `max-width: ${WIDTH}px`, role: "img", "aria-label": "Live bytes over time" },
    levels, areas, times);
}

for (const { node, seconds, bands } of data) {
  if (data.length > 1) document.body.append(html("h2", {}, `Node ${node}`));
  if (seconds.length === 0) {
    document.body.append(html("p", { class: "notice" }, "Too little was allocated to need a collection, so the heap stayed under a megabyte or so."));
    continue;
  }
  const totals = seconds.map((_, at) => bands.reduce((sum, band) => sum + band.bytes[at], 0));
  const peak = Math.max(...totals);
  const stacks = bands.find((band) => band.name === "stacks");
  const peakOfObjects = Math.max(...totals.map((total, at) => total - (stacks?.bytes[at] ?? 0)));
  const suspect = bands.find((band) => band.name.startsWith("thunk made") && Math.max(...band.bytes) > Math.max(peakOfObjects / 5, MEGABYTE));
  fill(document.body, {}, [
    html("p", { class: "faint" }, `At most ${size(peak)} were live, in ${seconds.length} censuses. The time that those took is left out.`),
    suspect && html("p", { class: "notice" }, "Unevaluated thunks pile up, as with a lazy accumulator: ",
      html("b", {}, suspect.place ?? suspect.name), suspect.source && html("span", { class: "code" }, `\u2003${suspect.source}`)),
    chart(seconds, bands, totals),
    html("table", {}, html("tr", {}, html("th", {}, "what"), html("th", { class: "number" }, "at its peak"), html("th", {}, "where"), html("th")),
      bands.map((band, index) => html("tr", {},
        html("td", { class: "code" }, swatch(COLOURS[index]), band.name), html("td", { class: "number" }, size(Math.max(...band.bytes))),
        html("td", { class: "code" }, band.place), html("td", { class: "code faint" }, shorten(band.source ?? "", 90)))))]);
}
