// Shows the view that the address names, and brings back the place in the overview after Back.

import { data, rows } from "./data.js";
import { button, collator, currentAddress, html, replaceAddress } from "./dom.js";
import { showList } from "./list.js";
import { rowView, viewLinks } from "./row.js";
import { studentView } from "./student.js";

/** @import { View } from "./row.js" */

const [overview, article, list] = ["overview", "view", "list"].map(
  (id) => /** @type {HTMLElement} */ (document.getElementById(id)),
);
const pageTitle = document.title;

/** @type {View | undefined} */
let view;

/** @type {(address: URLSearchParams) => View | undefined} */
function viewAt(address) {
  const [id, name] = [address.get("row"), address.get("student")];
  if (id === null && name === null) return undefined;
  const row = rows.find((row) => String(row.id) === id && row.id !== undefined);
  const student = data.students.find((student) => student.name === name);
  if (row) return rowView(row);
  if (student) return studentView(student);
  const title = "That is not on this page";
  return { title, content: [viewLinks("row", undefined, undefined), html("h1", { tabindex: -1 }, title)] };
}

/** @type {(isFirst: boolean) => void} */
function show(isFirst) {
  const address = currentAddress();
  view = viewAt(address);
  [overview.hidden, article.hidden] = [view !== undefined, view === undefined];
  article.replaceChildren(html("div", {}, ...(view?.content ?? [])));
  document.title = view?.title ?? pageTitle;
  if (!view) showList(list);

  /** @type {{scroll?: number, link?: string} | null} */
  const left = history.state;
  const heading = view ? article.querySelector("h1") : String(address) ? list.querySelector("h2") : overview.querySelector("h1");
  const link = [...document.links].find((it) => it.offsetParent && it.getAttribute("href") === left?.link);
  if (!isFirst) (link ?? heading)?.focus({ preventScroll: true });
  if (left?.scroll !== undefined) scrollTo(0, left.scroll);
  else if (view || !String(address)) scrollTo(0, 0);
  else list.scrollIntoView();
}

/**
 * Lets a click on a column's heading sort a table of totals, and a second click reverse it.
 * @type {(table: HTMLTableElement) => void}
 */
function makeSortable(table) {
  const [headings, body] = [[...table.rows[0].cells], table.tBodies[0]];
  headings.forEach((heading, column) => {
    /** @type {(row: HTMLTableRowElement) => string} */
    const keyOf = (row) => (row.cells[column].textContent ?? "").replaceAll(",", "").replace(/^½/, "0½");
    const sort = () => {
      const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
      headings.forEach((other) => other.removeAttribute("aria-sort"));
      heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
      body.append(...[...body.rows].sort((a, b) => sign * collator.compare(keyOf(a), keyOf(b))));
    };
    heading.replaceChildren(button(heading.textContent ?? "", sort));
  });
}

history.scrollRestoration = "manual";
addEventListener("hashchange", () => show(false));
addEventListener("click", ({ target }) => {
  const link = target instanceof Element ? target.closest("a[href]")?.getAttribute("href") : undefined;
  // A link to the address that is already there starts no navigation.
  if (link === location.hash) list.scrollIntoView();
  else if (link) replaceAddress(location.hash || "#", { scroll: scrollY, link });
});
addEventListener("keydown", (event) => {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (!event.altKey && !event.ctrlKey && !event.metaKey && view?.onKey?.(key)) event.preventDefault();
});
overview.querySelectorAll("table.totals").forEach((table) => makeSortable(/** @type {HTMLTableElement} */ (table)));
show(true);
