// Lists what is wrong with the layout of the elements that these selectors name.
({ whole, apart, unclipped }) => {
  const flaws = [];
  const named = (element) => `${element.className || element.tagName} "${element.textContent.trim().slice(0, 30)}"`;
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
  const overlap = (one, other) =>
    Math.min(one.right, other.right) - Math.max(one.left, other.left) > 1 &&
    Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > 1;

  for (const selector of whole) {
    if (!shown(selector).length) flaws.push(`missing: ${selector}`);
    for (const element of shown(selector)) {
      const { left, top, width, height } = element.getBoundingClientRect();
      const points = [[width / 2, 2], [width / 2, height - 2], [2, height / 2], [width - 2, height / 2]];
      // A token's number may lap over its neighbour's corner.
      const isOnTop = ([x, y]) => {
        const found = document.elementFromPoint(left + x, top + y);
        return element.contains(found) || (element.matches(".piece") && found?.closest(".piece"));
      };
      if (!points.every(isOnTop)) flaws.push(`not whole: ${named(element)}`);
    }
  }
  for (const selector of apart) {
    const elements = shown(selector);
    for (const [index, one] of elements.entries()) {
      const other = elements.slice(index + 1).find((each) => overlap(one.getBoundingClientRect(), each.getBoundingClientRect()));
      if (other) flaws.push(`overlap: ${named(one)} and ${named(other)}`);
    }
  }
  for (const element of unclipped.flatMap(shown)) {
    const isCut = element.scrollWidth > element.clientWidth + 1 || element.scrollHeight > element.clientHeight + 3;
    if (element.clientWidth && isCut) flaws.push(`clipped: ${named(element)}`);
  }
  return flaws;
}
