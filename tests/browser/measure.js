// Measures what is on the screen, and gives a line for each thing too small, out of view or covered.
() => {
  /** What must be in view, and uncovered, with no scrolling. On the analysis board the table is only shown. */
  const ESSENTIAL =
    ".held, .rival .hand, .deck .stack, .baize .button, .guess, .topbar button, .stepper button, .answer";
  /** What must not lie on each other, unless a panel is open over the table. */
  const APART =
    ".plate, .held, .rival .hand, .discards .row, .total, .deck .stack, .pile .stack, .baize .label, " +
    ".under ol, .aside .card, .caption > *, .readout, .actions .button, .topbar > *";
  const layer = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const faults = [];
  const named = (element) =>
    `<${element.localName} class="${element.getAttribute("class") ?? ""}"> ${element.textContent.slice(0, 30)}`;
  const shown = (element) => {
    for (let box = element; box; box = box.parentElement) {
      if (getComputedStyle(box).clipPath !== "none") return false;
    }
    return element.checkVisibility({ visibilityProperty: true });
  };
  const outside = ({ left, top, right, bottom }) =>
    left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1;

  const wordsOf = (element) => {
    const words = document.createRange();
    words.selectNodeContents(element);
    return words.getBoundingClientRect();
  };

  for (const element of [document.documentElement, layer, ...layer.querySelectorAll("*")].filter(shown)) {
    const style = getComputedStyle(element);
    const box = element.getBoundingClientRect();
    const texts = [...element.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
    const hasWords = texts.length > 0;
    if (hasWords && parseFloat(style.fontSize) < 11.95)
      faults.push(`text of ${style.fontSize}: ${named(element)}`);
    if (hasWords && (box.left < -1 || box.right > innerWidth + 1))
      faults.push(`text off the side: ${named(element)}`);

    if (hasWords && element.matches("h2, h3:not(.remark *)") && element.scrollWidth > element.clientWidth + 1)
      faults.push(`clipped: ${named(element)}`);
    const cell = hasWords && style.overflowX === "visible" && element.closest("button, th, td");
    if (cell && texts.some((text) => wordsOf(text).right > cell.getBoundingClientRect().right + 3))
      faults.push(`words spill: ${named(element)}`);
    const scrolls = element === document.documentElement || style.overflowX === "auto";
    if (scrolls && element.scrollWidth > element.clientWidth + 1)
      faults.push(`scrolls sideways: ${named(element)}`);

    if (element.matches("button:enabled, a, select, label:has(input)")) {
      const size = Math.round(Math.min(box.width, box.height));
      if (size < 44) faults.push(`target of ${size} px: ${named(element)}`);
    }

    if (element.matches(ESSENTIAL) && !element.closest(".board-page .table")) {
      const front = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
      if (outside(box)) faults.push(`out of view: ${named(element)}`);
      else if (!(element.closest(".seat") ?? element).contains(front))
        faults.push(`covered: ${named(element)}`);
    }

    // A badge may lie over the foot of a card in the hand, but not over what the card says.
    for (const card of element.matches(".own .badge") ? layer.querySelectorAll(".held") : []) {
      const { left, right, bottom, height } = card.getBoundingClientRect();
      if (box.left < right && box.right > left && box.top < bottom - height / 8)
        faults.push(`over a card's words: ${named(element)}`);
    }

    for (const card of element.matches(".hint-panel .panel") ? layer.querySelectorAll(".held") : []) {
      const { left, top } = card.getBoundingClientRect();
      if (top < box.bottom - 1 && left < box.right - 1) faults.push("the hint covers the hand");
    }

    if (element.matches(".baize .panel") && element.scrollHeight > element.clientHeight + 1) {
      faults.push(`spills: ${named(element)}`);
    }
  }
  const inked = (part) => (part.matches("p, small, .row") ? wordsOf(part) : part.getBoundingClientRect());
  const parts = [...layer.querySelectorAll(APART)].filter(shown).filter((part) => !part.closest(".board-page"));
  for (const [place, one] of layer.querySelector(".baize .panel:not([hidden] *)") ? [] : parts.entries()) {
    for (const other of parts.slice(place + 1)) {
      const [a, b] = [one, other].map(inked);
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (across > 3 && down > 3 && !(one.closest(".caption") && other.closest(".caption"))) faults.push(`overlap: ${named(one)} and ${named(other)}`);
    }
  }
  return [...new Set(faults)];
};
