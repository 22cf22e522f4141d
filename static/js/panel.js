// Keeps what someone has chosen in the action form while pushes arrive.
{
  const region = document.getElementById("panel");
  const scrolledTo = new WeakMap();
  const draft = () => region.querySelector("[data-draft]");
  const refresh = () => draft() && htmx.trigger(region.querySelector(".draft"), "refresh");

  region.addEventListener("input", ({ target }) => (target.form.dataset.draft = ""));

  region.addEventListener("click", ({ target }) => {
    const shortcut = target.closest("[data-fill]");
    if (!shortcut) return;
    const input = document.getElementById(shortcut.dataset.fill);
    input.value = shortcut.value;
    input.dispatchEvent(new Event("input", { bubbles: true }));
  });

  // While a draft's turn lasts, the pushed form is dropped and the draft is drawn afresh.
  document.addEventListener("htmx:before:swap", ({ detail: { tasks } }) => {
    const index = tasks.findIndex((task) => task.target === region);
    const turns = tasks[index]?.fragment.querySelector("form")?.dataset.turns.split(" ");
    if (turns?.includes(draft()?.dataset.turn)) tasks.splice(index, 1);
  });
  document.addEventListener("table:changed", refresh);

  // Morphing sets attributes, which a control that has been tapped no longer follows.
  const showChoices = () => {
    for (const input of region.querySelectorAll(".chip input")) {
      input.checked = input.defaultChecked;
    }
    for (const strip of region.querySelectorAll(".chips > div")) {
      const chip = strip.querySelector(":checked")?.parentNode;
      const choice = `${strip.closest("form").id} ${chip?.querySelector("input").value}`;
      if (!chip || scrolledTo.get(strip) === choice) continue;
      scrolledTo.set(strip, choice);
      const left = chip.offsetLeft - strip.offsetLeft;
      if (left < strip.scrollLeft || left + chip.offsetWidth > strip.scrollLeft + strip.clientWidth) {
        strip.scrollLeft = left - (strip.clientWidth - chip.offsetWidth) / 2;
      }
    }
  };
  document.addEventListener("htmx:after:settle", ({ detail: { task } }) => {
    if (task.target === region || task.target.matches(".panel")) showChoices();
  });
  showChoices();
}
