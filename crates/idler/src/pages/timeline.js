const COLOURS = { running: "#3a9e5c", collecting: "#e8871e", idle: "#e6e8ec", steal: "#2457c5", sent: "#8e44ad", received: "#0e8a9a" };
const ACTIVITIES = ["running", "collecting", "idle"];
const [LABEL, AXIS, ROW, BAR] = [150, 24, 44, 24];
const hasNodes = data.lanes.some((lane) => lane.node > 0);
const label = (lane) => (hasNodes ? `node ${lane.node} ${lane.name}` : lane.name);
const end = data.lanes.reduce((latest, lane) => Math.max(latest, lane.spans.at(-1)?.[1] ?? 0), 1);
const duration = (micros) => (micros < 1000 ? `${micros.toFixed(1)} µs` : `${(micros / 1000).toFixed(2)} ms`);
let [from, to] = [0, end];

const canvas = html("canvas", { role: "img", "aria-label": "The timeline" });
const summary = html("table");
fill(document.body, {}, [
  data.notice && html("p", { class: "notice" }, data.notice),
  html("div", { class: "bar" },
    Object.entries(COLOURS).filter(([name]) => hasNodes || !["sent", "received"].includes(name))
      .map(([name, colour]) => html("span", {}, swatch(colour), name)),
    html("span", { class: "faint" }, "Scroll to zoom, and drag to move."),
    html("button", { click: () => show(0, end) }, "Show all")),
  canvas, html("h2", {}, "In the part that is shown"), summary]);

const plotWidth = () => canvas.clientWidth - LABEL;
const timeAt = (x) => from + ((x - LABEL) / plotWidth()) * (to - from);
const columnOf = (time) => ((time - from) / (to - from)) * plotWidth();

// A column of pixels may hold many spans, so each activity gets its share of the column's height.
function drawLane(context, lane, top) {
  const shares = Object.fromEntries(ACTIVITIES.map((name) => [name, new Float32Array(plotWidth() + 1)]));
  const totals = { running: 0, collecting: 0, idle: 0, marks: 0 };
  for (const [start, stop, activity] of lane.spans) {
    if (stop <= from || start >= to) continue;
    totals[activity] += Math.min(stop, to) - Math.max(start, from);
    const [left, right] = [columnOf(Math.max(start, from)), columnOf(Math.min(stop, to))];
    for (let x = Math.floor(left); x < right; x++) shares[activity][x] += Math.min(right, x + 1) - Math.max(left, x);
  }
  for (let x = 0; x < plotWidth(); x++) {
    let y = top + BAR;
    for (const activity of ACTIVITIES) {
      context.fillStyle = COLOURS[activity];
      context.fillRect(LABEL + x, (y -= shares[activity][x] * BAR), 1, shares[activity][x] * BAR);
    }
  }
  for (const [time, kind] of lane.marks) {
    if (time < from || time > to) continue;
    totals.marks++;
    context.fillStyle = COLOURS[kind];
    const [y, height] = { steal: [BAR + 2, 7], sent: [0, BAR / 2], received: [BAR / 2, BAR / 2] }[kind];
    context.fillRect(LABEL + Math.floor(columnOf(time)), top + y, 1, height);
  }
  context.fillStyle = "#1d2330";
  context.fillText(label(lane), 0, top + 16);
  return totals;
}

function show(start, stop) {
  const span = Math.min(end, Math.max(stop - start, 1));
  from = Math.max(0, Math.min(start, end - span));
  to = from + span;
  const height = AXIS + ROW * data.lanes.length;
  [canvas.width, canvas.height, canvas.style.height] = [canvas.clientWidth * devicePixelRatio, height * devicePixelRatio, `${height}px`];
  const context = canvas.getContext("2d");
  context.scale(devicePixelRatio, devicePixelRatio);
  context.font = "12px system-ui, sans-serif";
  context.fillStyle = "#667085";
  for (const tick of ticks(from / 1000, to / 1000, 8)) {
    context.fillRect(LABEL + columnOf(tick * 1000), 4, 1, AXIS - 6);
    context.fillText(`${tick} ms`, LABEL + columnOf(tick * 1000) + 4, 14);
  }
  const row = (tag, first, cells) => html("tr", {}, html(tag, {}, first), cells.map((it) => html(tag, { class: "number" }, it)));
  summary.replaceChildren(row("th", "", [...ACTIVITIES, hasNodes ? "steals or messages" : "steals"]), ...data.lanes.map((lane, index) => {
    const totals = drawLane(context, lane, AXIS + ROW * index);
    return row("td", label(lane), [...ACTIVITIES.map((name) => (lane.spans.length ? percent(totals[name], span) : "")), totals.marks]);
  }));
}

fill(canvas, {
  wheel: (event) => {
    event.preventDefault();
    const [centre, factor] = [timeAt(event.offsetX), event.deltaY > 0 ? 1.3 : 1 / 1.3];
    show(centre - (centre - from) * factor, centre + (to - centre) * factor);
  },
  mousemove: (event) => {
    const [lane, time, pixel] = [data.lanes[Math.floor((event.offsetY - AXIS) / ROW)], timeAt(event.offsetX), (to - from) / plotWidth()];
    if (event.buttons) return show(from - event.movementX * pixel, to - event.movementX * pixel);
    const span = lane?.spans.find(([start, stop]) => start <= time && time < stop);
    const mark = lane?.marks.find(([at]) => Math.abs(at - time) < 2 * pixel);
    const lines = [span && `${span[2]} for ${duration(span[1] - span[0])}, from ${duration(span[0])}`, mark && `${mark[1]}: ${mark[2]}`];
    showTip(event, lines.filter(Boolean).join("\n"));
  },
  mouseleave: (event) => showTip(event),
}, []);
addEventListener("resize", () => show(from, to));
show(0, end);
