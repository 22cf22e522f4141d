// Fills the forms on this screen with their odds. Old figures stay until new ones replace them.
{
  const pushed = {};
  const part = (textContent) => Object.assign(document.createElement("span"), { className: "odds-part", textContent });
  const fill = () => {
    for (const region of document.querySelectorAll("#panel, #prompts")) {
      const own = region.querySelector("[data-odds]")?.dataset.odds;
      const figures = own ? JSON.parse(own) : (pushed[region.id] ?? {});
      for (const slot of region.querySelectorAll(".odds")) {
        const texts = (figures[slot.id] ?? []).map((text) => `${text} `);
        if (slot.textContent === texts.join("")) continue;
        slot.replaceChildren(...texts.map(part));
      }
    }
  };
  document.addEventListener("htmx:finally:swap", fill);
  document.addEventListener("table:figures", ({ detail }) => fill(Object.assign(pushed, detail)));
}
