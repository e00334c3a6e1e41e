// What was heard and said, and the box to type in. A typed line is in sight from Send until its fate is known.

import { byId } from "../dom.js";
import { LINE_TYPES, openLog, rowsOf, unheard } from "./log.js";

const MAX_OWN_ROWS = 30;

const byKey = (one, other) => one.key - other.key;

export function mount({ shown, watch, on, send }) {
  const log = openLog(byId("lines"));
  const box = byId("text");
  const lines = () => LINE_TYPES.flatMap(shown.all).sort(byKey);
  // Only this page knows these two.
  let underWay = []; // typed lines, until Mien shows them or answers a later ping
  let ownRows = []; // each under the key of the line that it follows
  let ownCount = 0;
  let earlier = { run: null, waiting: [] };

  function addOwn(row, key = lines().at(-1)?.key ?? 0) {
    ownRows = [...ownRows, { ...row, key, part: `own ${++ownCount}` }].slice(-MAX_OWN_ROWS);
  }

  function draw() {
    const waiting = shown.all("typed");
    if (shown.about.run !== earlier.run) {
      for (const row of ownRows) row.key = 0;
      for (const { text } of earlier.waiting) addOwn(unheard(text, "May not have been heard: Mien has restarted"), 0);
    }
    earlier = { run: shown.about.run, waiting };
    const erasedAt = shown.latest("erased")?.key ?? 0;
    ownRows = ownRows.filter(({ key }) => key >= erasedAt);
    log.show([
      ...[...rowsOf(lines()), ...ownRows].sort(byKey),
      ...waiting.map(({ key, text }) => ({ key, who: "waiting", text, fate: "Waiting its turn" })),
      ...underWay.map(({ key, text }) => ({ key, who: "waiting", text, fate: "Sending…" })),
    ]);
  }

  function settle(text) {
    const line = underWay.find((one) => one.text === text);
    underWay = underWay.filter((one) => one !== line);
  }

  function giveBack(text, fate) {
    ownRows = ownRows.filter((row) => row.text !== text); // a surer fate replaces a doubt
    addOwn(unheard(text, fate));
    box.value ||= text;
  }

  byId("composer").onsubmit = (event) => {
    event.preventDefault();
    const text = box.value.trim();
    if (!text) return;
    box.value = "";
    if (send({ type: "say", text })) underWay.push({ key: `own ${++ownCount}`, text, sentAtMs: Date.now() });
    else giveBack(text, "Not sent: Mien does not answer");
    draw();
    log.follow();
  };

  watch([...LINE_TYPES, "typed"], (message) => {
    if (message.type === "typed") settle(message.text);
    draw();
  });
  on("pong", ({ id }) => {
    if (!underWay.length) return;
    underWay = underWay.filter(({ sentAtMs }) => sentAtMs >= id);
    draw();
  });
  on("contact", ({ alive }) => {
    if (alive) return;
    for (const { text } of underWay.splice(0)) giveBack(text, "May not have arrived");
    draw();
  });
  on("error", ({ message, text }) => {
    if (text === undefined) addOwn({ who: "note", text: message });
    else {
      settle(text);
      giveBack(text, "Not heard: it was held up on its way");
    }
    draw();
  });
}
