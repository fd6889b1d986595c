// Makes elements and addresses. Text only ever enters the page as a text node or an attribute's value.

/**
 * @typedef {Node | string | false | undefined} Child
 * @typedef {Record<string, string | number | boolean | undefined>} Attributes
 */

/** @type {<E extends Element>(element: E, attributes: Attributes, children: Child[]) => E} */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  for (const child of children) {
    if (child) element.append(child);
  }
  return element;
}

/** @type {<K extends keyof HTMLElementTagNameMap>(tag: K, attributes?: Attributes, ...children: Child[]) => HTMLElementTagNameMap[K]} */
export const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Attributes, ...children: Child[]) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @type {(label: string, action: () => void, attributes?: Attributes) => HTMLButtonElement} */
export function button(label, action, attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", action);
  return element;
}

/** @type {(facts: [string, string][]) => Child} */
export const factList = (facts) =>
  facts.length > 0 &&
  html("dl", {}, ...facts.map(([name, text]) => html("div", {}, html("dt", {}, name), html("dd", {}, text))));

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(text: string) => string} */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {() => URLSearchParams} */
export const currentAddress = () => new URLSearchParams(location.hash.slice(1));

/**
 * The current address with these `changes`. An empty value removes its name.
 * @type {(changes: Record<string, string | number | undefined>) => string}
 */
export function addressWith(changes) {
  const address = currentAddress();
  for (const [name, value] of Object.entries(changes)) {
    if (value === undefined || value === "") address.delete(name);
    else address.set(name, String(value));
  }
  return `#${address}`;
}

/**
 * Changes the address without a step in the history, so that a reload comes back here and Back goes past.
 * @type {(address: string, state?: unknown) => void}
 */
export function replaceAddress(address, state = history.state) {
  try {
    history.replaceState(state, "", address);
  } catch {
    // Safari refuses too many changes in a row. The next one catches up.
  }
}

/** Sorts as people do, with `game 2` before `game 10`. */
export const collator = new Intl.Collator("en", { numeric: true });
