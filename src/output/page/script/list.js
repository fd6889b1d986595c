// The list under the totals. What it shows is all in the address: `find`, `who`, `against`, `test`, `show`, `sort` and
// `page`.

import { thumbnail } from "./board.js";
import { data, figureOf, isMistake, keptOf, placeOf, rows, groupTitle } from "./data.js";
import { addressWith, capitalised, collator, counted, currentAddress, html, replaceAddress } from "./dom.js";

/** @import { Row } from "./data.js" */

const PAGE_ROWS = 50;

/** @type {(row: Row) => string} */
const whoOf = (row) =>
  row.players && !row.isChoice
    ? row.players.map(([name]) => name).join(" – ")
    : (row.parts ?? []).map(([group]) => groupTitle(group)).join(", ");

/** @type {(row: Row) => number} */
const movesOf = (row) => row.replay?.moves?.length ?? 0;

/** @type {(row: Row) => number} */
const mistakesOf = (row) => row.replay?.grades?.filter(isMistake).length ?? 0;

/**
 * A row's tags, with those of its groups, or only of the group `who`.
 * @type {(row: Row, who?: string | null) => string[]}
 */
const tagsOf = (row, who) => row.tags.concat(...(row.parts ?? []).map(([group, tags]) => (!who || group === who ? tags : [])));

/** @type {(row: Row) => string[]} */
export function faultTitlesOf(row) {
  const tags = tagsOf(row);
  return data.tags.filter(([tag, , isFault]) => isFault && tags.includes(tag)).map(([, title]) => title);
}

/** @type {(row: Row) => string[]} */
const complaintsOf = (row) => [...(row.replay?.breaches ?? []).map(({ text }) => text), ...(row.faults ?? [])];

/**
 * Each order's title, and what it sorts by. Numbers go from the least up.
 * @type {Map<string, [string, (row: Row) => string | number]>}
 */
const ORDERS = new Map();
ORDERS.set("last", ["Last first", (row) => -(row.id ?? Infinity)]);
if (rows.some(whoOf)) ORDERS.set("who", [`By ${data.group}`, whoOf]);
if (data.students.length > 0) ORDERS.set("test", ["By test", (row) => row.title]);
ORDERS.set("result", ["By result", (row) => row.result]);
ORDERS.set("problem", ["By problem", (row) => faultTitlesOf(row).join() || "\uffff"]);
if (rows.some(movesOf)) {
  ORDERS.set("longest", ["Longest first", (row) => -movesOf(row)]);
  ORDERS.set("shortest", ["Shortest first", (row) => movesOf(row) || Infinity]);
}
if (rows.some(mistakesOf)) ORDERS.set("mistakes", ["Most mistakes first", (row) => -mistakesOf(row)]);

/** @type {Map<Row, string>} */
const searchTexts = new Map();

/** @type {(text: string) => string} */
const folded = (text) => text.normalize("NFD").replace(/\p{Mn}/gu, "").toLowerCase();

/** @type {(row: Row) => string} */
function searchTextOf(row) {
  const groups = (row.parts ?? []).map(([group]) => group);
  const parts = () => [row.title, placeOf(row), whoOf(row), groups, row.result, faultTitlesOf(row), row.tags];
  const text = searchTexts.get(row) ?? folded([...parts(), complaintsOf(row), row.kept, row.notes, row.output].join("\n"));
  searchTexts.set(row, text);
  return text;
}

/** @type {(address: URLSearchParams) => string} */
const shownTag = (address) => address.get("show") ?? (address.get("find") ? null : data.show) ?? "all";

/**
 * The rows that `address` asks for, in its order.
 * @type {(address: URLSearchParams) => Row[]}
 */
export function select(address) {
  const [who, against, test, show] = [address.get("who"), address.get("against"), address.get("test"), shownTag(address)];
  const phrase = folded(address.get("find") ?? "").trim();
  const words = phrase.split(/\s+/).filter(Boolean);
  const selected = rows.filter(
    (row) =>
      [who, against].every((name) => name === null || row.parts?.some(([group]) => group === name)) &&
      (test === null || String(row.test) === test) &&
      (show === "all" || tagsOf(row, who).includes(show)) &&
      words.every((word) => searchTextOf(row).includes(word)),
  );
  // Whatever is called just what was typed, as `game 101` is, comes first.
  /** @type {(row: Row) => number} */
  const byName = (row) => ([row.title, String(row.id), ...(row.kept ?? [])].some((it) => folded(it) === phrase) ? 0 : 1);
  const keyOf = ORDERS.get(address.get("sort") ?? "")?.[1] ?? (phrase ? byName : undefined);
  if (!keyOf) return selected;
  const keyed = selected.map((row) => ({ row, key: keyOf(row) }));
  keyed.sort(({ key: a }, { key: b }) =>
    typeof a === "string" ? collator.compare(a, String(b)) : Number(a > Number(b)) - Number(a < Number(b)),
  );
  return keyed.map(({ row }) => row);
}

/**
 * The address of a row's view, which keeps the list's filter. A row with no file leads to its student.
 * @type {(row: Row) => string}
 */
export const addressOf = (row) =>
  addressWith({ row: row.id, move: "", student: row.id === undefined ? row.parts?.[0][0] : "" });

/** @type {(row: Row) => HTMLElement} */
function listItem(row) {
  const figure = figureOf(row);
  const [moves, mistakes] = [movesOf(row), mistakesOf(row)];
  const kept = keptOf(row).slice(0, 3).map((field) => field.join(" "));
  const length = moves > 0 && !row.isChoice ? [counted(moves, "move")] : [];
  const titles = faultTitlesOf(row).map((title) => (title === "Mistake" && mistakes > 1 ? `${mistakes} mistakes` : title));
  const link = html(
    "a",
    { href: addressOf(row) },
    figure ? thumbnail(figure) : html("span", { class: "thumbnail" }),
    html(
      "span",
      { class: "what" },
      html("b", {}, row.title),
      " ",
      html("span", {}, row.isChoice && row.result.startsWith(whoOf(row)) ? "" : whoOf(row)),
      html("small", {}, [...kept, ...length, placeOf(row)].filter(Boolean).join(" · ")),
    ),
    html("span", { class: "result" }, row.result, html("small", {}, capitalised(complaintsOf(row)[0] ?? ""))),
    html("span", { class: "badges" }, ...titles.map((title) => html("span", { class: "badge" }, title))),
  );
  return html("li", {}, link);
}

/** @type {(name: string, label: string, choices: [value: string, title: string][]) => HTMLElement | undefined} */
function menu(name, label, choices) {
  if (choices.length < 2) return undefined;
  const options = choices.map(([value, title]) => html("option", { value }, title));
  const element = html("select", { name });
  options.forEach((option) => element.append(option));
  return html("label", {}, html("span", {}, label), element);
}

/** @type {() => HTMLFormElement} */
function makeControls() {
  const groups = [...new Set(rows.flatMap((row) => (row.parts ?? []).map(([group]) => group)))].sort(collator.compare);
  const used = new Set(rows.flatMap((row) => tagsOf(row)));
  const tests = data.students.length > 0 ? Object.entries(data.tests) : [];
  /** @type {<T>(items: T[], choice: (item: T) => [string, string]) => [string, string][]} */
  const choices = (items, choice) => items.map(choice);
  const form = html(
    "form",
    { role: "search" },
    html("label", { class: "find" }, html("span", {}, "Search"), html("input", { type: "search", name: "find" })),
    menu("who", capitalised(data.group), [["", "All"], ...choices(groups, (group) => [group, groupTitle(group)])]),
    menu("test", "Test", [["", "All"], ...choices(tests, ([id, test]) => [id, test?.name ?? ""])]),
    menu("show", "Show", [["all", "All"], ...choices(data.tags.filter(([tag]) => used.has(tag)), ([tag, title]) => [tag, title])]),
    menu("sort", "Order", [["", "As read"], ...choices([...ORDERS], ([name, [title]]) => [name, title])]),
  );
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", ({ target }) => {
    const { name, value } = /** @type {HTMLInputElement} */ (target);
    const address = addressWith({ [name]: value, page: "", ...(name === "who" && { against: "" }) });
    // Back undoes a choice from a menu, but not each letter of a search.
    if (name === "find") replaceAddress(address);
    else history.pushState({ scroll: scrollY }, "", address);
    form.show.value = shownTag(currentAddress());
    drawResults();
  });
  return form;
}

const noun = data.students.length > 0 ? "answer" : rows[0]?.isChoice ? "position" : data.hasGames ? "game" : "board";
const controls = makeControls();
const status = html("p", { class: "aside", role: "status" });
const results = html("div");

/** @type {(page: number, pages: number) => HTMLElement} */
function pager(page, pages) {
  /** @type {(label: string, to: number) => HTMLElement} */
  const link = (label, to) => html("a", { href: to !== page && to >= 1 && to <= pages && addressWith({ page: to }) }, label);
  const links = [link("First", 1), link("Previous", page - 1), link("Next", page + 1), link("Last", pages)];
  return html("nav", { "aria-label": "Pages" }, ...links.slice(0, 2), html("span", {}, `Page ${page} of ${pages}`), ...links.slice(2));
}

/** @type {() => void} */
function drawResults() {
  const address = currentAddress();
  const selected = select(address);
  const pages = Math.max(1, Math.ceil(selected.length / PAGE_ROWS));
  const page = Math.min(Math.max(1, Math.trunc(Number(address.get("page")) || 1)), pages);
  const against = address.get("against");
  const isFiltered = selected.length < rows.length;
  status.replaceChildren(
    `${isFiltered ? `${selected.length.toLocaleString("en")} of ` : ""}${counted(rows.length, data.students.length > 0 ? "row" : noun)}`,
    against === null ? ". " : `, against ${against}. `,
    isFiltered ? html("a", { href: "#show=all" }, "Show all") : "",
  );
  const items = selected.slice((page - 1) * PAGE_ROWS, page * PAGE_ROWS).map(listItem);
  results.replaceChildren(html("ol", { class: "rows" }, ...items), pages > 1 ? pager(page, pages) : "");
}

/**
 * Draws the list for the current address into `section`.
 * @type {(section: HTMLElement) => void}
 */
export function showList(section) {
  if (rows.length === 0) return;
  if (section.hidden) {
    section.append(html("h2", { tabindex: -1 }, `${capitalised(noun)}s`), controls, status, results);
    section.hidden = false;
  }
  const address = currentAddress();
  for (const field of /** @type {HTMLInputElement[]} */ ([...controls.elements])) {
    field.value = field.name === "show" ? shownTag(address) : (address.get(field.name) ?? "");
  }
  drawResults();
}
