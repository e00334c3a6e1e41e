// A stream's chat: the line being answered, those that wait, and the host's say over them.

import { card, element, line, list, row, setText } from "../dom.js";

export const title = "Chat";

const REFRESH_MS = 500;

export function mount(root, { request }) {
  const [answering, waiting, muted] = [list("Nothing just now."), list("No line waits."), list("Nobody.")];
  const fates = element("p", { className: "muted" });
  const problem = element("p", { className: "muted", role: "status" });
  const queue = card("Waiting", waiting, fates, problem);
  const cards = [card("Answering", answering), card("Muted", muted), queue];
  const shown = new Map();

  for (const one of cards) one.classList.add("wide");
  root.append(cards[0], queue, cards[1]);

  function button(label, measure, target) {
    const onclick = ({ detail }) => {
      if (detail > 1) return; // the second click of a double one would land on the next row
      request({ measure, target }).then(
        () => (setText(problem, ""), setTimeout(refresh, 150, true)),
        (error) => setText(problem, error.message),
      );
    };
    return element("button", { onclick }, label);
  }

  function lineRow({ id, viewer, shown_name: name, text }) {
    const words = element("span", { dir: "auto" }, element("strong", {}, name || "No name"), " ", text);
    const theirs = viewer ? [button("Mute", "mute", viewer), button("Forget", "forget", viewer)] : [];
    return line(words, row(button("Skip", "skip", id), ...theirs));
  }

  const mutedRow = (viewer) => line(element("span", {}, viewer), button("Unmute", "unmute", viewer));

  // Rows stand still under the pointer, so that a click hits the line that it was aimed at.
  function fill(node, items, rowOf, anyway) {
    const content = JSON.stringify(items);
    if (shown.get(node) === content || (!anyway && node.querySelector("button:hover"))) return;
    shown.set(node, content);
    node.replaceChildren(...items.map(rowOf));
  }

  async function refresh(anyway = false) {
    const view = root.offsetParent && (await request({}).catch(() => null));
    if (!view) return;
    fill(answering, view.answering ? [view.answering] : [], lineRow, anyway);
    fill(waiting, view.waiting, lineRow, anyway);
    fill(muted, view.muted, mutedRow, anyway);
    setText(fates, Object.entries(view.fates).map(([fate, count]) => `${count} ${fate}`).join(" · "));
  }

  answering.style.minHeight = "3.5em";
  setInterval(refresh, REFRESH_MS);
  return { shown: refresh };
}
