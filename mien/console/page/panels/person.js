// The person's state, in words and on a map beside Mien's.

import { byId, colour, dot, element, label, moodText, painter, signed, trace } from "../dom.js";

const KNOWN = 0.05; // with less confidence than this, Mien has no reading to show
const DISAGREEING = 0.35;

function paintMap(context, width, height, state) {
  const place = ({ valence, arousal }) => [width * (0.5 + 0.42 * valence), height * (0.88 - 0.76 * arousal)];
  trace(context, [place({ valence: -1, arousal: 0.2 }), place({ valence: 1, arousal: 0.2 })], colour("edge"), 1);
  trace(context, [place({ valence: 0, arousal: 0 }), place({ valence: 0, arousal: 0.95 })], colour("edge"), 1);
  label(context, "tense", [7, 11]);
  label(context, "lively", [width - 7, 11], "right");
  label(context, "low", [7, height - 10]);
  label(context, "calm", [width - 7, height - 10], "right");
  if (!state) return;
  if (state.person.confidence >= KNOWN) {
    dot(context, place(state.person), 8 + 16 * (1 - state.person.confidence), `${colour("person")}30`);
    dot(context, place(state.person), 5, colour("person"));
  }
  const [x, y] = place(state);
  dot(context, [x, y], 3.5, colour("valence"));
  label(context, "Mien", [x, y + 11], "center", colour("valence"));
}

function inWords({ mood, valence, arousal, confidence, disagreement }) {
  if (confidence < KNOWN) return ["no reading", "Speak, type, or turn on a sense."];
  const figures = [`valence ${signed(valence)}`, `arousal ${arousal.toFixed(2)}`, `${Math.round(100 * confidence)}% sure`];
  return [moodText({ mood, valence }), ...figures, ...(disagreement > DISAGREEING ? ["the senses disagree"] : [])];
}

export function mount({ shown, watch }) {
  const repaint = painter(byId("affect-map"), (...canvas) => paintMap(...canvas, shown.latest("state")));

  watch(["state"], () => {
    const [heading, ...details] = inWords(shown.latest("state")?.person ?? { confidence: 0 });
    const lines = details.map((text) => element("p", { className: "muted" }, text));
    byId("person-state").replaceChildren(element("strong", {}, heading), ...lines);
    repaint();
  });
}
