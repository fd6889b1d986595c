// @ts-check
"use strict";

/**
 * Makes one game's controls step through its moves.
 * @param {HTMLElement} game
 * @returns {void}
 */
function makeSteppable(game) {
  const slider = /** @type {HTMLInputElement} */ (game.querySelector("input"));
  const moves = /** @type {HTMLElement[]} */ ([...game.querySelectorAll(".moves li")]);
  const graph = game.querySelector("svg");
  const cursor = /** @type {SVGElement | null} */ (game.querySelector(".cursor"));

  /** @type {(wanted: number) => void} */
  const show = (wanted) => {
    const step = Math.max(0, Math.min(moves.length, wanted));
    slider.valueAsNumber = step;
    for (const cell of game.querySelectorAll("td[data-step]")) {
      const own = Number(cell.getAttribute("data-step"));
      cell.classList.toggle("later", own > step);
      cell.classList.toggle("fault", own === step && moves[step - 1].classList.contains("flagged"));
      cell.classList.toggle("line", own === step);
    }
    moves.forEach((move, index) => move.classList.toggle("now", index === step - 1));
    const best = moves[step - 1]?.dataset.best?.split(" ") ?? [];
    game.querySelectorAll(".best th").forEach((star, column) => star.classList.toggle("now", best.includes(String(column))));
    cursor?.setAttribute("transform", `translate(${(Number(cursor.dataset.width) * step) / moves.length})`);
  };

  slider.addEventListener("input", () => show(slider.valueAsNumber));
  game.querySelector(".back")?.addEventListener("click", () => show(slider.valueAsNumber - 1));
  game.querySelector(".forth")?.addEventListener("click", () => show(slider.valueAsNumber + 1));
  graph?.addEventListener("click", (event) => {
    const x = new DOMPoint(event.clientX, event.clientY).matrixTransform(graph.getScreenCTM()?.inverse()).x;
    show(Math.round((x / Number(cursor?.dataset.width)) * moves.length));
  });
  game.addEventListener("keydown", (event) => {
    const now = slider.valueAsNumber;
    const step = { ArrowLeft: now - 1, ArrowRight: now + 1, Home: 0, End: moves.length }[event.key];
    if (step !== undefined) {
      event.preventDefault();
      show(step);
    }
  });
  game.tabIndex = 0;
  game.classList.add("live");
  show(slider.valueAsNumber);
}

document.querySelectorAll("article.game").forEach((game) => makeSteppable(/** @type {HTMLElement} */ (game)));
