// A key presses the first visible control that names it in `data-key`.
document.addEventListener("keydown", (event) => {
  const typing = event.target.matches("input:not([type=radio], [type=checkbox]), select, textarea");
  if (typing || event.repeat || event.altKey || document.querySelector("dialog[open]")) return;
  let key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (event.ctrlKey || event.metaKey) {
    if (key !== "z" && key !== "y") return;
    if (event.shiftKey) key = "y";
  }
  if (key === "Enter" && event.target.matches("a, button, summary")) return;
  // While a die is asked for, a digit is its result or nothing.
  const faces = /^\d$/.test(key) && document.querySelector(".prompt[open] .faces");
  if (faces && faces.childElementCount > 9) return; // The 1 might be the start of a 12.
  const controls = (faces || document).querySelectorAll(`[data-key="${CSS.escape(key)}"]`);
  const control = [...controls].find((each) => !each.closest("form[hidden], details:not([open])"));
  if (!control || getComputedStyle(control).visibility === "hidden") return;
  event.preventDefault();
  control.click();
});
