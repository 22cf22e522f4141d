// Choosing the same file again, once it is mended, must count as a change.
document.addEventListener("click", ({ target }) => {
  if (target.matches(".import [type=file]")) target.value = "";
});
