() => {
  const faults = [];
  const root = document.querySelector(".stage");
  const frame = root.getBoundingClientRect();
  if (frame.bottom > innerHeight + 1 || frame.right > innerWidth + 1)
    faults.push("the stage overflows the window");
  const within = (box, outer) =>
    box.left >= outer.left - 1 &&
    box.right <= outer.right + 1 &&
    box.top >= outer.top - 2 &&
    box.bottom <= outer.bottom + 2;

  const labels = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const parent = node.parentElement;
    const text = node.textContent.trim();
    if (!text || !parent.checkVisibility() || parent.closest(".settings")) continue; // it scrolls
    const range = document.createRange();
    range.selectNode(node);
    const math = parent.closest("math");
    const holder = parent.closest(".surface, .numbers, .beside, .formula, .card") ?? root;
    for (const box of math ? [parent.getBoundingClientRect()] : range.getClientRects()) {
      if (!within(box, holder.getBoundingClientRect()) || !within(box, frame))
        faults.push(`cut off: ${text}`);
      // A line's box is taller than its letters.
      const slack = parent.closest("[transform^=rotate]")
        ? [box.width * 0.2, 0.5]
        : [0.5, box.height * 0.2];
      if (!math) labels.push({ text, box, slack });
    }
  }
  labels.forEach((a, index) => {
    for (const b of labels.slice(0, index)) {
      const across = Math.min(a.box.right, b.box.right) - Math.max(a.box.left, b.box.left);
      const down = Math.min(a.box.bottom, b.box.bottom) - Math.max(a.box.top, b.box.top);
      if (across > a.slack[0] + b.slack[0] && down > a.slack[1] + b.slack[1])
        faults.push(`overlap: ${a.text} / ${b.text}`);
    }
  });
  const formula = root.querySelector(".formula > span");
  if (parseFloat(formula?.style.fontSize) < 0.8) faults.push("the formula is too long to read");
  return faults;
};
