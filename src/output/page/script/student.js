// The view of one student, which can be printed and handed back: it shows nothing of the rest of the class.

import { drawBoard } from "./board.js";
import { data, figureOf, rows, groupTitle, isAbsent } from "./data.js";
import { addressWith, button, counted, factList, html } from "./dom.js";
import { findings, viewLinks } from "./row.js";

/**
 * @import { Row, Student } from "./data.js"
 * @import { View } from "./row.js"
 */

/**
 * One test that was not passed, with the rows that answer it. There may be none on the page.
 * @type {(id: number, answers: Row[], isMissing: boolean) => HTMLElement}
 */
function failedTest(id, answers, isMissing) {
  const test = data.tests[id];
  const figure = test?.figure ?? answers.map(figureOf).find(Boolean);
  const given = isMissing ? "none: no file has this test's name" : "not on this page, for want of room";
  const unanswered = factList([
    ["Right answer", test?.winner ?? ""],
    ["Given answer", given],
  ]);
  return html(
    "section",
    { class: "test" },
    html("h2", {}, ...(test?.name ?? "").split(/(?<=_)/).flatMap((word) => [word, html("wbr")])),
    figure && drawBoard(figure),
    figure && !test?.figure && html("p", { class: "aside" }, "This is the board as the output shows it."),
    ...(answers.length > 0 ? answers.flatMap(findings) : [unanswered]),
  );
}

/** @type {(student: Student) => View} */
export function studentView(student) {
  const { name, passed, tests, wrong, missing, extra, extraCount } = student;
  const place = data.students.indexOf(student);
  const [previous, next] = [-1, 1].map((by) => data.students[place + by] && addressWith({ student: data.students[place + by].name }));
  const own = rows.filter((row) => row.id !== undefined && row.tags.includes("failed") && row.parts?.[0][0] === name);
  const leftOut = tests - passed - wrong.length - missing.length;
  const moreExtra = extraCount > extra.length ? ` and ${extraCount - extra.length} more` : "";
  const names = missing.map((id) => data.tests[id]?.name).join(", ");
  const content = [
    viewLinks("student", previous, next, button("Print", () => print())),
    html(
      "header",
      {},
      html("h1", { tabindex: -1 }, groupTitle(name)),
      html("p", { class: "basis" }, `${passed.toLocaleString("en")} of ${counted(tests, "test")} passed.`),
      extraCount > 0 && html("p", {}, `Files that answer no test: ${extra.join(", ")}${moreExtra}.`),
    ),
    html(
      "div",
      { class: "tests" },
      ...wrong.map((id) => failedTest(id, own.filter((row) => row.test === id), false)),
      ...(isAbsent(student) ? [] : missing.map((id) => failedTest(id, [], true))),
    ),
    isAbsent(student) && missing.length > 0 && html("section", {}, html("h2", {}, "Every test is missing"), names),
    leftOut > 0 && html("p", { class: "aside" }, `The page has no room for ${counted(leftOut, "more failed test")}.`),
  ];
  return { title: groupTitle(name), content };
}
