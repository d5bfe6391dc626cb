// Measures what is on the screen, and gives a line for each thing too small, out of view or covered.
() => {
  /** The controls for which space forbids 44 px, and which must have 32. */
  const TIGHT = [
    ".count, .log-toggle, .invitation button, .hint-panel button",
    ".moves button, .stepper .round, .side :is(button, select)",
  ].join();
  /** What must be in view, and uncovered, with no scrolling. On the analysis board the table is only shown. */
  const ESSENTIAL =
    ".held, .rival .hand, .deck .stack, .baize .button, .guess, .topbar button, .stepper button, .answer";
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

  for (const element of [document.documentElement, layer, ...layer.querySelectorAll("*")].filter(shown)) {
    const style = getComputedStyle(element);
    const box = element.getBoundingClientRect();
    const hasWords = [...element.childNodes].some(
      (node) => node.nodeType === Node.TEXT_NODE && node.data.trim(),
    );
    if (hasWords && parseFloat(style.fontSize) < 11.95)
      faults.push(`text of ${style.fontSize}: ${named(element)}`);
    if (hasWords && (box.left < -1 || box.right > innerWidth + 1))
      faults.push(`text off the side: ${named(element)}`);

    const scrolls = element === document.documentElement || style.overflowX === "auto";
    if (scrolls && element.scrollWidth > element.clientWidth + 1)
      faults.push(`scrolls sideways: ${named(element)}`);

    if (element.matches("button:enabled, a, select, label:has(input)")) {
      const least = element.matches(TIGHT) ? 32 : 44;
      const size = Math.round(Math.min(box.width, box.height));
      if (size < least) faults.push(`target of ${size} px: ${named(element)}`);
    }

    if (element.matches(ESSENTIAL) && !element.closest(".board-page .table")) {
      const front = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
      if (outside(box)) faults.push(`out of view: ${named(element)}`);
      else if (!(element.closest(".seat") ?? element).contains(front))
        faults.push(`covered: ${named(element)}`);
    }

    // A badge may lie over the foot of a card in the hand, but not over what the card says.
    for (const card of element.matches(".own .badge") ? document.querySelectorAll(".held") : []) {
      const { left, right, bottom, height } = card.getBoundingClientRect();
      if (box.left < right && box.right > left && box.top < bottom - height / 8)
        faults.push(`over a card's words: ${named(element)}`);
    }

    if (element.matches(".baize .panel") && element.scrollHeight > element.clientHeight + 1) {
      faults.push(`spills: ${named(element)}`);
    }
  }
  return [...new Set(faults)];
};
