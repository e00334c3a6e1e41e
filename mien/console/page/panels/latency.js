// How long each stage of the last reply took.

import { byId, element, spaced } from "../dom.js";

const ORDER = ["hearing", "language_model", "synthesis", "first_sound"];
const SHORTEST_SCALE_MS = 1000;

export function mount({ shown, watch }) {
  watch(["latency"], () => {
    const stages = shown.all("latency").sort((one, other) => ORDER.indexOf(one.stage) - ORDER.indexOf(other.stage));
    const max = Math.max(SHORTEST_SCALE_MS, ...stages.map(({ duration_ms: ms }) => ms));
    const rows = stages.map(({ stage, duration_ms: ms }) => {
      const bar = element("meter", { max, value: ms, ariaHidden: "true" });
      return element("li", {}, element("span", {}, spaced(stage)), element("b", {}, `${Math.round(ms)} ms`), bar);
    });
    byId("stages").replaceChildren(...rows);
  });
}
