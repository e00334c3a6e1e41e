// Small helpers for the panels. Nothing here parses HTML, so what people say stays text.

export const byId = (id) => document.getElementById(id);
export const spaced = (name) => name.replaceAll("_", " ");
export const signed = (value) => (value <= -0.005 ? "−" : "+") + Math.abs(value).toFixed(2);
export const clamp = (value, low = 0, high = 1) => Math.min(high, Math.max(low, value));

// A mood's name alone would overstate a small change.
export function moodText({ mood, valence }) {
  const slight = Math.abs(valence) < 0.25 && !["neutral", "sleepy", "alert"].includes(mood);
  return slight ? `a little ${mood}` : mood;
}

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const card = (heading, ...children) =>
  element("section", { className: "card" }, element("h2", {}, heading), ...children);
export const row = (...children) => element("div", { className: "row" }, ...children);
export const muted = (text) => element("span", { className: "muted" }, text);

export function list(whenEmpty = "") {
  const made = element("ul", { className: "list" });
  made.dataset.empty = whenEmpty;
  return made;
}

// A row of a list: words, then what goes with them.
export function line(words, ...controls) {
  words.classList.add("grow");
  return element("li", { className: "row" }, words, ...controls);
}

// The Enter that picks a candidate in a Chinese input method is not meant for the page.
export function onEnter(input, act) {
  input.onkeydown = ({ key, isComposing }) => void (key === "Enter" && !isComposing && act());
}

export function tinted(node, colour) {
  node.style.setProperty("--tint", colour);
  return node;
}

// Writing the same text again would make a screen reader repeat it.
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

const theme = getComputedStyle(document.documentElement);
export const colour = (name) => theme.getPropertyValue(`--${name}`);

// Returns a function that asks for a repaint. `paint` gets a clean, sharp canvas and its size in CSS pixels.
export function painter(canvas, paint) {
  let queued = false;

  function repaint() {
    queued = false;
    const { clientWidth: width, clientHeight: height } = canvas;
    if (!width || !height) return;
    Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    const context = canvas.getContext("2d");
    context.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(context, { lineCap: "round", lineJoin: "round", font: "10px system-ui", textBaseline: "middle" });
    paint(context, width, height);
  }

  function ask() {
    if (!queued) requestAnimationFrame(repaint);
    queued = true;
  }

  new ResizeObserver(ask).observe(canvas);
  return ask;
}

// A null among the points leaves a gap in the line.
export function trace(context, points, strokeStyle, lineWidth, dashes = []) {
  Object.assign(context, { strokeStyle, lineWidth }).setLineDash(dashes);
  context.beginPath();
  points.forEach((point, at) => point && (points[at - 1] ? context.lineTo(...point) : context.moveTo(...point)));
  context.stroke();
}

export function dot(context, [x, y], radius, fillStyle) {
  context.fillStyle = fillStyle;
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fill();
}

export function label(context, text, [x, y], textAlign = "left", fillStyle = colour("muted")) {
  Object.assign(context, { textAlign, fillStyle }).fillText(text, x, y);
}

// Of the relationship.
export const STAGES = {
  S0: "S0, a tool",
  S1: "S1, acquainted",
  S2: "S2, partners",
  S3: "S3, mutual influence",
  REPAIR: "Repair, after a mistake",
  DORMANT: "Dormant, after a long absence",
};
