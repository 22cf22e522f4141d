// Fetches the odds of the forms on this screen. Old figures stay until new ones replace them.
{
  const GATHER_MS = 30; // One push is announced by several events.

  const watch = (region) => {
    let timer;
    const ask = () => {
      clearTimeout(timer);
      timer = setTimeout(() => {
        const slot = region.querySelector(".odds[hx-get]");
        if (slot) htmx.trigger(slot, "odds");
      }, GATHER_MS);
    };
    ask(); // htmx may start before this script or after it.
    region.addEventListener("htmx:after:init", ask);
    document.addEventListener("htmx:after:settle", ({ detail: { task } }) => {
      if (task.target === region || task.target.parentNode === region) ask();
    });
    // A step may change the odds and leave the form alone. A draft is drawn afresh in any case.
    document.addEventListener("table:changed", () => region.querySelector("[data-draft]") || ask());
  };
  watch(document.getElementById("panel"));
  watch(document.getElementById("prompts"));

  // Odds that fail are simply missing: no notice, no error page, and no outdated figures.
  const hush = (event) => {
    const { ctx, error } = event.detail;
    if (!ctx?.sourceElement?.matches?.(".odds") || (!error && ctx.response.status === 200)) return;
    event.preventDefault();
    event.stopPropagation();
    const slots = ctx.sourceElement.closest(".region")?.querySelectorAll(".odds") ?? [];
    for (const slot of slots) slot.replaceChildren();
  };
  addEventListener("htmx:before:response", hush, { capture: true });
  addEventListener("htmx:error", hush, { capture: true });
}
