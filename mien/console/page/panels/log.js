// The conversation's rows, from the messages that are kept, and the list that shows them.

import { element, setText, spaced } from "../dom.js";

const UNSPACED_END = /[\u3000-\u9fff\uff00-\uffef]$/; // Chinese and Japanese put no space between clauses
const NEAR_END_PX = 60;

const note = (text) => ({ who: "note", text });
export const unheard = (text, fate) => ({ who: "unheard", text, fate });

const PLAIN_ROWS = {
  heard: ({ text }) => ({ who: "person", text }),
  dropped: ({ text, cause }) => unheard(text, `Not heard: ${cause}`),
  viewer: ({ viewer, text }) => note(`${viewer || "a viewer"}: ${text}`),
  event: ({ kind }) => note(spaced(kind)),
  trip: ({ detail }) => note(`halted: ${detail}`),
  reset: ({ by }) => note(`reset by ${by}`),
  erased: () => note("Something was erased, so the earlier conversation is no longer shown."),
};
export const LINE_TYPES = [...Object.keys(PLAIN_ROWS), "say", "turn"];

// Each row has the `key` of the message that began it.
export function rowsOf(messages) {
  const rows = [];
  const replies = new Map(); // by turn

  function replyTo({ key, turn }) {
    if (turn === null || !replies.has(turn)) replies.set(turn, rows[rows.push({ key, who: "mien", text: "" }) - 1]);
    return replies.get(turn);
  }

  for (const message of messages) {
    const { type, key } = message;
    if (type === "say") {
      const row = replyTo(message);
      row.text += (row.text && !UNSPACED_END.test(row.text) ? " " : "") + message.text;
    } else if (type === "turn") {
      replyTo(message).text = message.reply; // the words that were really played: fewer, after an interruption
      rows.push(...message.recalled.map((memory, at) => ({ key, part: at + 1, ...note(`recalled: ${memory}`) })));
    } else rows.push({ key, ...PLAIN_ROWS[type](message) });
  }
  return rows.filter(({ text }) => text);
}

// It follows the newest row unless the reader has scrolled up. A hidden list has no scroll position to go by.
export function openLog(list) {
  let nodes = new Map();
  let following = true;
  let leftAtPx = 0;
  const isVisible = () => list.clientHeight > 0;

  function noteScrolling() {
    if (!isVisible() || list.scrollTop === leftAtPx) return;
    leftAtPx = list.scrollTop;
    following = list.scrollHeight - list.scrollTop - list.clientHeight < NEAR_END_PX;
  }

  function keepUp() {
    if (!isVisible()) return;
    if (following) list.scrollTop = list.scrollHeight;
    leftAtPx = list.scrollTop;
  }

  // Rows that stay keep their nodes, and with them a selection and a screen reader's place.
  function show(rows) {
    noteScrolling();
    const earlier = nodes;
    nodes = new Map();
    for (const { key, part = 0, who, text, fate } of rows) {
      const node = earlier.get(`${key}.${part}`) ?? element("p", { dir: "auto" });
      node.className = `line ${who}`;
      setText(node, text);
      if (fate) node.dataset.fate = fate;
      else delete node.dataset.fate;
      nodes.set(`${key}.${part}`, node);
    }
    for (const [id, node] of earlier) if (!nodes.has(id)) node.remove();
    [...nodes.values()].forEach((node, at) => list.children[at] === node || list.insertBefore(node, list.children[at] ?? null));
    keepUp();
  }

  list.onscroll = noteScrolling;
  new ResizeObserver(keepUp).observe(list);
  return {
    show,
    follow() {
      following = true;
      keepUp();
    },
  };
}
