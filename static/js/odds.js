// Fills the forms on this screen with their odds. Old figures stay until new ones replace them.
{
  const fill = (figures) => {
    for (const [id, texts] of Object.entries(figures)) {
      const pieces = texts.map((text) => Object.assign(document.createElement("span"), { textContent: `${text} ` }));
      document.getElementById(id)?.replaceChildren(...pieces);
    }
  };

  // `basisOf` names what the region's odds depend on, so that they are asked for only once.
  const watch = (region, basisOf) => {
    let asked, request;
    const update = async () => {
      const form = region.querySelector("form");
      const slot = region.querySelector("[data-ask]");
      const basis = slot && basisOf(form);
      if (form?.dataset.odds) fill(JSON.parse(form.dataset.odds));
      if (basis === asked) return;
      request?.abort();
      if (!(asked = basis)) return;
      const { signal } = (request = new AbortController());
      try {
        const query = new URLSearchParams(form ? new FormData(form) : "");
        fill(await (await fetch(`${slot.dataset.ask}?${query}`, { signal })).json());
      } catch {
        // Odds that fail are simply missing: no notice, and no outdated figures.
        if (signal.aborted) return;
        asked = undefined;
        for (const each of region.querySelectorAll(".odds")) each.replaceChildren();
      }
    };
    for (const name of ["DOMContentLoaded", "htmx:finally:swap", "table:changed"]) document.addEventListener(name, update);
  };
  const version = () => document.getElementById("socket").dataset.version;
  watch(document.getElementById("panel"), (form) => form.dataset.basis);
  watch(document.getElementById("prompts"), version);
}
