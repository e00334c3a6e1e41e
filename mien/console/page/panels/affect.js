// Affect over time, with a lane under it for each stream that shows when it was ignited.

import { byId, colour, dot, element, label, painter, setText, signed, tinted, trace } from "../dom.js";
import { STREAMS } from "./streams.js";

const SHORTEST_SPAN_S = 30;
const DIMENSIONS = ["valence", "arousal", "dominance"];
const LEFT = 30;
const LANE_HEIGHT = 4;

function paintChart(context, width, height, rows) {
  if (!rows.length) return;
  const endS = rows.at(-1).t;
  const spanS = Math.max(endS - rows[0].t, SHORTEST_SPAN_S);
  const lanesTop = height - 16 - LANE_HEIGHT * Object.keys(STREAMS).length;
  // The scale grows in steps as it needs to, so that everyday changes are easy to see.
  const values = rows.flatMap((row) => DIMENSIONS.map((name) => row[name]));
  const [low, high] = [Math.floor(4 * Math.min(-0.25, ...values)) / 4, Math.ceil(4 * Math.max(0.5, ...values)) / 4];
  const x = (t) => LEFT + (width - LEFT - 6) * (1 - (endS - t) / spanS);
  const y = (value) => 6 + ((lanesTop - 14) * (high - value)) / (high - low);

  for (let value = low; value <= high; value += 0.25) {
    trace(context, [[LEFT, y(value)], [width, y(value)]], colour(value ? "raised" : "edge"), value ? 1 : 1.5);
    if (value % 0.5 === 0) label(context, value.toFixed(1), [LEFT - 6, y(value)], "right");
  }
  label(context, `${Math.round(spanS)} s ago`, [LEFT, height - 5]);
  label(context, "now", [width, height - 5], "right");

  Object.entries(STREAMS).forEach(([stream, tint], lane) => {
    const lit = rows.map(({ t, ignited }) => (ignited.includes(stream) ? [x(t), lanesTop + lane * LANE_HEIGHT] : null));
    trace(context, lit, tint, LANE_HEIGHT - 1.5);
  });
  for (const name of DIMENSIONS.toReversed()) {
    const points = rows.map((row) => [x(row.t), y(row[name])]);
    trace(context, points, colour(name), name === "valence" ? 2.5 : 1.75);
    dot(context, points.at(-1), 3.5, colour(name));
  }
}

function rowsOf(shown) {
  const past = shown.chart.map(([t, valence, arousal, dominance, ignited]) => ({ t, valence, arousal, dominance, ignited }));
  return [...past, ...shown.all("state")];
}

export function mount({ shown, watch }) {
  const repaint = painter(byId("chart"), (...canvas) => paintChart(...canvas, rowsOf(shown)));
  const figures = DIMENSIONS.map((name) => tinted(element("b", { id: name }), colour(name)));
  byId("readings").append(...figures.map((figure) => element("span", {}, figure.id, figure)));

  watch(["state"], () => {
    const state = shown.latest("state");
    for (const figure of figures) {
      setText(figure, !state ? "–" : figure.id === "valence" ? signed(state.valence) : state[figure.id].toFixed(2));
    }
    repaint();
  });
}
