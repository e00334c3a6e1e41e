// The connection, the breaker and its cause, Stop and Reset. Out of contact, the breaker is unknown.

import { byId, setText } from "../dom.js";
import { CONTACT_MS } from "../link.js";

const RESEND_MS = 500;
const PATIENCE_MS = 1000;

const UNKNOWN = "No answer from Mien, so the breaker and the arm are unknown. Reconnecting…";
const UNCONFIRMED =
  "Stop was not confirmed, and the arm may still move. Cut its power, or run “mien stop” on Mien's machine. " +
  "This page keeps trying while it is open.";
const PAUSED = "The arm holds still: Mien heard a word that may be “stop”.";

export function mount({ shown, on, send, sendStop }) {
  const { classList } = document.body;
  let contact = null; // until the first answer, or the lack of one
  let recording = false;
  let latest = null;
  let stop = null; // the last press, until the halt that it caused is over

  const isOwed = () => stop !== null && !stop.arrivedAtMs;
  const isUnconfirmed = () => isOwed() && (stop.overdue || !contact);

  function status(state) {
    if (isOwed() && stop.overdue) return "Unconfirmed";
    if (isOwed() || (stop && state?.breaker === "ok")) return "Stopping…";
    if (!contact) return contact === null ? "Connecting…" : "Unknown";
    if (state?.breaker === "tripped") return "Halted";
    if (state?.arm_paused) return "Arm paused";
    return recording ? "Replay" : state ? "Running" : "Connected";
  }

  function notices(state) {
    return [
      isUnconfirmed() && UNCONFIRMED,
      stop?.arrivedAtMs && "Stop arrived.",
      contact === false && (recording ? "The replay does not answer. Reconnecting…" : UNKNOWN),
      state?.breaker === "tripped" ? `The breaker has tripped (${state.reason}).` : state?.arm_paused && PAUSED,
    ].filter(Boolean);
  }

  function show() {
    const state = contact ? latest : null;
    const tripped = state?.breaker === "tripped";
    classList.toggle("connected", Boolean(contact));
    classList.toggle("recording", recording);
    classList.toggle("tripped", tripped && !isOwed());
    classList.toggle("holding", Boolean(stop || state?.arm_paused));
    byId("reset").disabled = !tripped || isOwed();
    setText(byId("status"), status(state));
    setText(byId("alarm"), notices(state).join("\n"));
    byId("alarm").hidden = !byId("alarm").textContent;
  }

  function pressStop() {
    if (recording) return;
    const press = (stop = { id: crypto.getRandomValues(new Uint32Array(1))[0], overdue: isOwed() && stop.overdue });
    sendStop(press.id);
    show();
    setTimeout(() => {
      press.overdue = true;
      show();
    }, PATIENCE_MS);
  }

  const resend = () => isOwed() && sendStop(stop.id);
  setInterval(resend, RESEND_MS);
  byId("stop").onclick = pressStop;
  byId("reset").onclick = () => send({ type: "reset" });
  addEventListener("keydown", (key) => key.key === "Escape" && !key.isComposing && !key.repeat && pressStop());

  on("snapshot", ({ requests }) => {
    recording = requests.includes("playback");
    latest = shown.latest("state");
    if (recording) stop = null;
    resend();
    show();
  });
  on("contact", ({ alive }) => {
    contact = alive;
    if (!alive && !isOwed()) stop = null; // someone may reset it meanwhile
    show();
  });
  on("stopped", ({ id }) => {
    if (isOwed() && id === stop.id) stop.arrivedAtMs = Date.now();
    show();
  });
  on("state", (state) => {
    // The receipt may overtake states from before the halt, but in contact none is older than CONTACT_MS.
    const over = latest?.breaker === "tripped" || Date.now() - stop?.arrivedAtMs > CONTACT_MS;
    if (contact && stop?.arrivedAtMs && state.breaker === "ok" && over) stop = null;
    latest = state;
    show();
  });
}
