// Greets each new result once: with a short motion, a `table:hit` event, and words for a screen reader.
{
  const LENT_MS = 4000;
  const log = document.getElementById("log");
  const steps = () => [...log.querySelectorAll(".log > li[id]")].reverse();
  const versionOf = (step) => Number(step.id.replace("step-", ""));

  const spoken = document.createElement("div");
  spoken.className = "spoken";
  spoken.setAttribute("aria-live", "polite");

  // A phone's fight page lends the field's room to a new card, until the player turns to the form.
  let lentTimer;
  const lendRoom = (lent) => {
    document.querySelector("main").classList.toggle("shows-result", lent);
    clearTimeout(lentTimer);
    if (lent) lentTimer = setTimeout(lendRoom, LENT_MS, false);
  };

  const greet = (action) => {
    const card = action.classList.contains("carded") ? log.querySelector(".result") : null;
    action.classList.add("fresh");
    card?.classList.add("fresh");
    if (card) lendRoom(true);
    for (const name of JSON.parse(action.dataset.hit ?? "[]")) {
      document.dispatchEvent(new CustomEvent("table:hit", { detail: name }));
    }
    const words = document.createElement("p");
    const state = card?.querySelector(".state")?.textContent ?? "";
    words.textContent = action.dataset.told.includes(state) ? action.dataset.told : `${action.dataset.told}. ${state}`;
    return words;
  };

  if (log) {
    // Versions only rise, so neither a new socket nor undo brings a result back as new.
    let seen = Number(document.getElementById("socket").dataset.version);
    // A log in a live region is read out as it is.
    if (!log.closest("[aria-live]")) document.body.append(spoken);
    document.addEventListener("table:changed", () => {
      const fresh = steps().filter((step) => versionOf(step) > seen);
      seen = Math.max(seen, ...fresh.map(versionOf));
      const results = fresh.flatMap((step) => [...step.querySelectorAll("[data-told]")].reverse());
      if (results.length) spoken.replaceChildren(...results.map(greet));
    });
    const noteFolds = () => log.classList.toggle("unfolded", !!log.querySelector("[open]"));
    log.addEventListener("toggle", noteFolds, { capture: true });
    document.addEventListener("table:changed", noteFolds);
    for (const type of ["input", "pointerdown"]) {
      document.getElementById("panel")?.addEventListener(type, () => lendRoom(false));
    }
    // Otherwise the motion would start again whenever the card is given room again.
    log.addEventListener("animationend", ({ target }) => {
      const fresh = target.closest(".fresh");
      if (!fresh?.getAnimations({ subtree: true }).length) fresh?.classList.remove("fresh");
    });
  }
}
