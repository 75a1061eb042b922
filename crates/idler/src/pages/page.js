"use strict";
const { title, data } = JSON.parse(document.getElementById("data").textContent);

// Children that are strings become text nodes, so nothing in the data is ever read as markup.
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else node.setAttribute(name, value);
  }
  node.append(...children.flat().filter((child) => child || child === 0));
  return node;
}
const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const swatch = (colour) => html("span", { class: "swatch", style: `background: ${colour}` });
const shorten = (text, length) => (text.length > length ? text.slice(0, Math.max(length - 1, 0)) + "…" : text);
const percent = (part, whole) => `${((100 * part) / (whole || 1)).toFixed(1)}%`;

// Round values to mark an axis with, about `count` of them.
function ticks(from, to, count) {
  const power = 10 ** Math.floor(Math.log10((to - from) / count || 1));
  const step = power * ([1, 2, 5].find((it) => it * power * count >= to - from) ?? 10);
  const first = Math.ceil(from / step);
  return Array.from({ length: Math.floor(to / step) - first + 1 }, (_, index) => +((first + index) * step).toPrecision(12));
}

const tip = html("div", { id: "tip", class: "code" });
function showTip(event, text) {
  tip.textContent = text ?? "";
  tip.style.display = text ? "block" : "none";
  tip.style.left = `${Math.max(0, Math.min(event.clientX + 12, innerWidth - tip.offsetWidth - 24))}px`;
  tip.style.top = `${event.clientY + 16}px`;
}
const withTip = (text) => ({ mousemove: (event) => showTip(event, text), mouseleave: (event) => showTip(event) });

document.title = title;
document.body.append(html("h1", {}, title), tip);
