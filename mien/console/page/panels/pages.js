// Further pages. Each is one module in ../tabs, offered when Mien answers requests of the same name.

import { byId, element } from "../dom.js";

export function mount({ shown: history, watch, on, request }) {
  const pages = [];
  const known = new Set();

  function add(title, root, shown) {
    const page = { root, button: element("button", { ariaCurrent: String(!root.hidden) }, title) };
    page.button.onclick = () => {
      for (const other of pages) {
        other.root.hidden = other !== page;
        other.button.ariaCurrent = String(other === page);
      }
      shown?.();
    };
    pages.push(page);
    byId("tabs").append(page.button);
    byId("tabs").hidden = pages.length < 2;
  }

  async function load(name) {
    known.add(name);
    const { title, mount } = await import(`../tabs/${name}.js`);
    const root = element("div", { id: `${name}-page`, className: "page", hidden: true });
    document.querySelector("main").append(root);
    const mounted = mount(root, { history, watch, on, request: (body) => request(name, body) });
    add(title, root, () => mounted?.shown?.());
  }

  add("Live", byId("live"));
  on("snapshot", async ({ tabs }) => {
    for (const name of tabs) if (!known.has(name)) await load(name);
  });
}
