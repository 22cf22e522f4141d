// A count is for one item: the next tap must not hand out thirty rifles.
document.addEventListener("submit", ({ target }) => {
  if (target.matches(".hand-out")) setTimeout(() => (target.elements.count.value = ""));
});
