// Keeps what someone has chosen in the action form while pushes arrive, and its buttons true to it.
{
  const BLANK_MS = 200; // A quick answer needs no flicker.

  const region = document.getElementById("panel");
  const scrolledTo = new WeakMap();
  const draft = () => region.querySelector("[data-draft]");
  const refresh = () => draft() && htmx.trigger(region.querySelector(".draft"), "refresh");
  const tabOf = (form) => form?.querySelector("[name=tab]:checked");
  // The buttons are outdated from a choice until the server has drawn the form for it.
  let outdated, blankTimer, heldTap, askedForSpot;

  const blankButtons = (form, label = tabOf(form)?.parentNode.innerText ?? "") => {
    form.querySelector("#act b").textContent = label;
    form.querySelector("#act small").textContent = "…";
    for (const extra of form.querySelectorAll(".go > button:not(#act)")) extra.disabled = true;
  };

  const forgetHeldTap = () => {
    heldTap = undefined;
    document.body.classList.toggle("holding", false);
  };

  const dropHeldTap = () => {
    if (heldTap) taps.say(taps.text("overtaken"));
    forgetHeldTap();
  };

  // A walk was meant for the target that it was chosen with.
  const forgetWalk = ({ target: { form, name } }) => {
    if (name.startsWith("target") && form.elements.to) form.elements.to.value = "";
  };
  region.addEventListener("input", forgetWalk, { capture: true });

  region.addEventListener("input", ({ target: { form, name, dataset } }) => {
    form.dataset.draft = "";
    outdated = true;
    dropHeldTap();
    clearTimeout(blankTimer);
    if (name === "tab" || dataset.says) blankButtons(form, dataset.says);
    else blankTimer = setTimeout(blankButtons, BLANK_MS, form);
  });

  // A tap on an outdated button waits for the new one.
  const holdTap = (event) => {
    const { target: form, submitter } = event;
    if (!outdated || !submitter?.matches(".go > button")) return;
    event.preventDefault();
    event.stopPropagation();
    const selector = submitter.id ? `#${submitter.id}` : `.go > [value="${CSS.escape(submitter.value)}"]`;
    heldTap = { turn: form.dataset.turn, tab: tabOf(form)?.value, selector };
    document.body.classList.add("holding");
    if (!form.querySelector(".draft.htmx-request")) refresh();
  };
  region.addEventListener("submit", holdTap, { capture: true });

  const releaseTap = () => {
    outdated = false;
    clearTimeout(blankTimer);
    if (!heldTap) return;
    const form = region.querySelector(".panel");
    const button = form?.querySelector(`${heldTap.selector}:enabled`);
    const same = form?.dataset.turn === heldTap.turn && tabOf(form)?.value === heldTap.tab;
    if (!button || !same) return dropHeldTap();
    forgetHeldTap();
    form.requestSubmit(button);
  };

  region.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
    if (!ctx.sourceElement.matches(".draft")) return;
    ctx.request.timeout = 0;
    ctx.fetch = async (url, request) => {
      const response = await taps.get(url, request);
      if (!response.ok) forgetHeldTap(); // The notice gives the reason.
      return response;
    };
  });

  region.addEventListener("click", ({ target }) => {
    const shortcut = target.closest("[data-fill]");
    if (!shortcut) return;
    const input = document.getElementById(shortcut.dataset.fill);
    input.value = shortcut.value;
    for (const other of shortcut.parentNode.querySelectorAll("[data-fill]")) other.ariaPressed = other === shortcut;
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
      // Further rows of chips leave the targets less room.
      const { id, elements } = strip.closest("form");
      const choice = [id, elements.length, chip?.querySelector("input").value].join();
      if (!chip || scrolledTo.get(strip) === choice) continue;
      scrolledTo.set(strip, choice);
      requestAnimationFrame(() => {
        // The dock stays put, or a question above the form would go out of sight.
        const { scrollTop } = region.parentNode;
        chip.scrollIntoView({ block: "nearest", inline: "nearest" });
        region.parentNode.scrollTop = scrollTop;
      });
    }
  };
  document.addEventListener("htmx:after:settle", ({ detail: { task } }) => {
    if (task.target !== region && !task.target.matches(".panel")) return;
    showChoices();
    // A grenade needs the field in sight more than the fold from which it was chosen.
    const asksForSpot = !!region.querySelector("[name=spot]");
    if (asksForSpot && !askedForSpot) region.querySelector("details").open = false;
    askedForSpot = asksForSpot;
    htmx.process(region);
    releaseTap();
  });
  showChoices();
}
