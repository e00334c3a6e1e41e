// Which streams are ignited, and what the last few changes came from.

import { byId, colour, element, signed, spaced, tinted } from "../dom.js";
import { STREAMS } from "./streams.js";

const AXES = ["valence", "arousal", "dominance"];

// The largest step, and any other that is at least half as large.
function mainSteps(ignition) {
  const steps = AXES.map((axis) => [axis, ignition[`${axis}_step`]]).sort((one, other) => Math.abs(other[1]) - Math.abs(one[1]));
  return steps.filter(([, step]) => Math.abs(step) >= Math.abs(steps[0][1]) / 2);
}

function ignitionRow(ignition) {
  const { cause, gradual, streams } = ignition;
  const figure = (text, tint) => tinted(element("b", {}, text), colour(tint));
  const moves = gradual ? [figure("slow drift", "muted")] : mainSteps(ignition).map(([axis, step]) => figure(`${axis} ${signed(step)}`, axis));
  const shares = streams.map((stream) => `${stream.name} ${Math.round(100 * stream.weight)}%`);
  return element(
    "li",
    { title: streams.map((stream) => `${stream.name}: ${stream.evidence}`).join("\n") },
    element("span", {}, spaced(cause)),
    ...moves,
    element("span", { className: "muted" }, shares.join(" · ")),
  );
}

export function mount({ shown, watch }) {
  const chips = Object.entries(STREAMS).map(([name, tint]) => tinted(element("span", { className: "chip" }, name), tint));
  byId("streams").append(...chips);

  watch(["ignition"], () => byId("ignitions").replaceChildren(...shown.all("ignition").reverse().map(ignitionRow)));
  watch(["state"], () => {
    const ignited = shown.latest("state")?.ignited ?? [];
    for (const chip of chips) chip.classList.toggle("lit", ignited.includes(chip.textContent));
  });
}
