// The view of one row: a game to step through, or a board with what is wrong with it.

import { chip, drawBoard } from "./board.js";
import { data, figureOf, groupTitle, keptOf, placeOf } from "./data.js";
import { addressWith, capitalised, currentAddress, factList, html } from "./dom.js";
import { addressOf, select } from "./list.js";
import { replayer } from "./replay.js";

/**
 * @import { Child } from "./dom.js"
 * @import { Row } from "./data.js"
 * @typedef {{title: string, content: Child[], onKey?: (key: string) => boolean}} View
 */

/**
 * The links back to the overview, and to the views before and after this one.
 * @type {(noun: string, previous: string | undefined, next: string | undefined, ...more: Child[]) => HTMLElement}
 */
export function viewLinks(noun, previous, next, ...more) {
  return html(
    "nav",
    { "aria-label": "Views" },
    html("a", { href: addressWith({ row: "", move: "", student: "" }), class: "up" }, "‹ Overview"),
    ...more,
    html("a", { href: previous, "aria-label": `Previous ${noun}` }, "Previous"),
    html("a", { href: next, "aria-label": `Next ${noun}` }, "Next"),
  );
}

/**
 * What is wrong with a row, its other facts, and what a program printed.
 * @type {(row: Row) => Child[]}
 */
export function findings(row) {
  const { faults = [], notes = [], output } = row;
  return [
    faults.length > 0 && html("div", {}, ...faults.map((text) => html("p", { class: "complaint" }, capitalised(text)))),
    factList([...notes, ...keptOf(row)]),
    output !== undefined && html("pre", { "aria-label": "Output", role: "group" }, output || "(The output is empty.)"),
  ];
}

/** @type {(row: Row) => View} */
export function rowView(row) {
  const listed = select(currentAddress()).filter(({ id }) => id !== undefined);
  const place = listed.indexOf(row);
  const [previous, next] = [-1, 1].map((by) => (place >= 0 && listed[place + by] ? addressOf(listed[place + by]) : undefined));
  const figure = figureOf(row);
  const replay = figure && row.replay && replayer(row, figure, row.replay);
  const players = row.isChoice ? undefined : row.players;
  const seats = players?.map(([name, disc]) => html("span", {}, figure && chip(figure.discs[disc]), name));
  const student = data.students.find(({ name }) => name === row.parts?.[0][0]);
  // A test's notes have the right answer beside the one that was given.
  const result = row.test !== undefined && row.notes ? "" : row.result;
  const content = [
    viewLinks("row", previous, next),
    html(
      "header",
      {},
      html("p", { class: "source" }, seats ? `${row.title} · ${placeOf(row)}` : placeOf(row)),
      html("h1", { tabindex: -1 }, ...(seats ? [seats[0], html("small", {}, " against "), seats[1]] : [row.title])),
      student && html("p", {}, html("a", { href: addressWith({ row: "", move: "", student: student.name }) }, groupTitle(student.name))),
      result && html("p", { class: "basis" }, `${result}.`),
    ),
    html(
      "section",
      { class: "beside" },
      replay ? replay.board : figure && drawBoard(figure),
      html("div", {}, ...findings(row), ...(replay ? replay.beside : [])),
    ),
  ];
  return { title: row.title, content, onKey: replay?.onKey };
}
