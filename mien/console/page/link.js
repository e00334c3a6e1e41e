// The page's line to Mien. Panels `watch` what is `shown`, and listen `on` the link for all else.
// "contact" tells them whether what Mien last said can still be believed.

import { stayConnected } from "../avatar/socket.js";
import { followHistory } from "./shown.js";

const OFFLINE = "Mien is not connected.";
// Contact lasts this long from the sending of a ping that was answered. Messages that merely arrive prove
// nothing: they may have waited in a buffer, and the way back may be dead. operator.py has the same limit.
export const CONTACT_MS = 1600;

export function openLink() {
  const listeners = new Map();
  const { shown, watch, take } = followHistory();
  const awaited = new Map();
  let lastId = 0;
  let inContact = null;
  let provenAtMs = 0;
  let doubtedAtMs = 0;
  let lapse = setTimeout(judgeContact, CONTACT_MS);
  let mienClockS = 0;

  function on(type, listener) {
    listeners.set(type, [...(listeners.get(type) ?? []), listener]);
  }

  function announce(message) {
    for (const listener of [...take(message), ...(listeners.get(message.type) ?? [])]) {
      try {
        listener(message);
      } catch (error) {
        reportError(error); // one panel's fault must not blind the others
      }
    }
  }

  // By the wall clock, since the page's own may stand still while a phone sleeps.
  function judgeContact() {
    const ageMs = Date.now() - provenAtMs;
    const alive = ageMs >= 0 && ageMs < CONTACT_MS;
    clearTimeout(lapse);
    if (alive) lapse = setTimeout(judgeContact, CONTACT_MS - ageMs);
    if (alive !== inContact) announce({ type: "contact", alive: (inContact = alive) });
    return alive;
  }

  function doubt() {
    [provenAtMs, doubtedAtMs] = [0, Date.now()];
    judgeContact();
  }

  const ping = () => sendAnyway({ type: "ping", id: Date.now() });
  const sendAnyway = stayConnected("/console", {
    onMessage: announce,
    onLost: () => announce({ type: "lost" }),
    onBeat: ping,
  });
  // Stop has a second line, on which nothing else can queue.
  const sendAlone = stayConnected("/stop", {
    onMessage: (message) => message.type === "stopped" && announce(message),
    onBeat: () => sendAlone({ type: "ping" }),
  });

  // A socket keeps what it cannot deliver, and delivers it later. The stamp lets Mien refuse it then.
  const send = (command) => judgeContact() && sendAnyway({ ...command, as_of_s: mienClockS });

  function sendStop(id) {
    sendAlone({ type: "stop", id });
    sendAnyway({ type: "stop", id });
  }

  function request(name, body = {}) {
    return new Promise((resolve, reject) => {
      const id = ++lastId;
      if (sendAnyway({ type: "request", id, name, body })) awaited.set(id, { resolve, reject });
      else reject(new Error(OFFLINE));
    });
  }

  on("answer", ({ id, body, error }) => {
    if (error === undefined) awaited.get(id)?.resolve(body);
    else awaited.get(id)?.reject(new Error(error));
    awaited.delete(id);
  });
  on("pong", ({ id: sentAtMs, clock_s: clockS }) => {
    if (sentAtMs >= doubtedAtMs || doubtedAtMs > Date.now()) provenAtMs = sentAtMs;
    mienClockS = Math.max(mienClockS, clockS);
    judgeContact();
  });
  on("stopped", ({ clock_s: clockS }) => (mienClockS = Math.max(mienClockS, clockS)));
  on("lost", () => {
    mienClockS = 0;
    doubt();
    for (const { reject } of awaited.values()) reject(new Error(OFFLINE));
    awaited.clear();
  });

  // A hidden page may be frozen at any moment, and would come back showing what it last drew.
  for (const change of ["visibilitychange", "freeze", "resume"]) {
    document.addEventListener(change, () => {
      doubt();
      ping();
    });
  }

  return { shown, watch, on, send, sendAnyway, sendStop, request, announce };
}
