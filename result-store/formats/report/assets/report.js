// The report's controls. The page is complete without them, and every verdict comes from benchrun.
"use strict";
(() => {
  const VERDICTS = ["better", "worse", "lost", "same", "inconclusive", "untested"]; // in BrVerdict's order
  const byId = (id) => document.getElementById(id);
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];

  const cards = all(".card[data-sign]");
  const rows = cards.filter((card) => card.dataset.row);
  const boxes = all("input[name=show]");
  const answers = all("template[data-baseline]");
  if (rows.length === 0) return;

  // As br_word_ratio() has it.
  const ratioText = (ratio) =>
    ratio >= 0.1 && ratio < 2 ? ratio.toFixed(3) : ratio >= 100 ? ratio.toFixed(0) : ratio.toPrecision(3);

  const merit = (card, bar) => bar.dataset.value * card.dataset.sign;

  function changeBaseline() {
    const answer = answers[byId("baseline").value];
    byId("answer").replaceChildren(answer.content.cloneNode(true));
    const digits = answer.dataset.verdicts;
    const verdictOf = (bar, row) => VERDICTS[digits[bar.dataset.id * (digits.length / boxes.length) + Number(row)]];
    const word = (verdict, text) => Object.assign(document.createElement("span"), { className: verdict, textContent: text });
    for (const card of rows.filter((card) => card.dataset.points)) {
      for (const line of all("li", card)) {
        const found = card.dataset.points.split(" ").map((row) => verdictOf(line, row));
        const tally = VERDICTS.map((verdict) => [verdict, found.filter((each) => each === verdict).length]);
        const words = tally.flatMap(([verdict, count]) => (count ? [word(verdict, `${count} ${verdict}`), " "] : []));
        line.querySelector(".verdict").replaceChildren(...words);
      }
    }
    for (const card of rows.filter((card) => !card.dataset.points)) {
      const base = card.querySelector(`li[data-id="${answer.dataset.baseline}"]`);
      for (const bar of all("li", card)) {
        const verdict = verdictOf(bar, card.dataset.row);
        const cell = bar.querySelector(".verdict");
        cell.replaceChildren();
        if (!verdict) continue;
        const ratio = (bar.dataset.value / base.dataset.value) ** card.dataset.sign;
        cell.append(verdict === "lost" ? "" : `${ratioText(ratio)} `, word(verdict, verdict));
      }
    }
  }

  function hideIdentities() {
    const hidden = new Set(boxes.filter((box) => !box.checked).map((box) => box.value));
    for (const element of all("[data-id]")) element.toggleAttribute("hidden", hidden.has(element.dataset.id));
  }

  function filterCards() {
    const words = byId("filter").value.toLowerCase().split(/\s+/);
    for (const card of cards) {
      const text = card.querySelector("figcaption").textContent.toLowerCase();
      const differs = card.dataset.findings || card.querySelector("li:not([hidden]) :is(.better, .worse, .lost)");
      card.hidden = !words.every((word) => text.includes(word)) || (byId("differing").checked && !differs);
    }
    byId("count").value = `${rows.filter((card) => !card.hidden).length} of ${rows.length}`;
  }

  // Moves `elements` into the order of their keys, the least first.
  function arrange(elements, key) {
    const keyed = elements.map((element) => [key(element), element]);
    keyed.sort(([a], [b]) => (a > b) - (a < b));
    for (const [, element] of keyed) element.parentNode.append(element);
  }

  function difference(card) {
    const values = all("li[data-value]:not([hidden])", card).map((bar) => Number(bar.dataset.value));
    return Number(card.dataset.findings ?? card.dataset.ratio) || Math.max(...values) / Math.min(...values) || 0;
  }

  function sort() {
    const keys = {
      run: (card) => Number(card.dataset.row),
      difference: (card) => -difference(card),
      name: (card) => card.querySelector("h3").textContent.toLowerCase(),
    };
    arrange(rows, keys[byId("row-order").value]);
    const bestFirst = byId("bar-order").value === "best";
    for (const card of cards) {
      const rank = (bar) =>
        !bar.dataset.value ? Infinity : bar.querySelector(".doubted") ? Number.MAX_VALUE : -merit(card, bar);
      arrange(all("li", card), bestFirst ? rank : (bar) => Number(bar.dataset.id));
    }
  }

  for (const box of boxes) {
    const chosen = box.hasAttribute("data-baseline");
    byId("baseline").add(new Option(box.parentNode.textContent, box.value, chosen, chosen));
  }
  byId("baseline").parentNode.hidden = answers.length === 0;
  byId("bar-order").parentNode.hidden = byId("identities").hidden = boxes.length === 0;
  byId("differing").parentNode.hidden = boxes.length === 0 && !document.querySelector("[data-findings]");

  const controls = byId("controls");
  controls.hidden = false;
  if (controls.hasAttribute("data-sorted")) byId("bar-order").value = "best";
  controls.addEventListener("submit", (event) => event.preventDefault());
  byId("filter").addEventListener("input", filterCards);
  controls.addEventListener("change", (event) => {
    if (event.target.id === "baseline") changeBaseline();
    hideIdentities();
    filterCards();
    if (event.target.id !== "filter") sort();
  });
  filterCards();
})();
