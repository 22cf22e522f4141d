// Lets the GM drag a marker. A finger must rest on it first, so that scrolling drags nothing.
{
  const HOLD_MS = 400;
  const SLOP_PX = 6;
  let drag;

  const show = (tick) => {
    drag.track.style.setProperty("--at", tick);
    drag.marker.firstElementChild.textContent = tick;
  };

  const pickUp = () => {
    drag.held = true;
    drag.track.classList.add("dragged");
    drag.track.setAttribute("hx-morph-skip", "");
  };

  const finish = () => {
    clearTimeout(drag.timer);
    drag.track.classList.remove("dragged");
    drag.track.removeAttribute("hx-morph-skip");
    const next = drag.track.closest("[data-next]")?.dataset.next ?? drag.from;
    drag.track.dataset.at = next;
    show(next);
    drag = undefined;
  };

  document.addEventListener("pointerdown", (event) => {
    const marker = event.target.closest("[data-drag]");
    if (!marker || event.button || drag) return;
    const from = Number(marker.parentNode.dataset.at);
    drag = { marker, track: marker.parentNode, from, to: from, x: event.clientX, y: event.clientY };
    drag.byTouch = event.pointerType === "touch";
    if (drag.byTouch) drag.timer = setTimeout(pickUp, HOLD_MS);
  });

  document.addEventListener("pointermove", (event) => {
    if (!drag) return;
    if (!drag.held) {
      if (Math.hypot(event.clientX - drag.x, event.clientY - drag.y) < SLOP_PX) return;
      if (drag.byTouch) return finish();
      pickUp();
    }
    const { now, span } = drag.track.closest(".board").dataset;
    const { left, width } = drag.track.getBoundingClientRect();
    const share = Math.min(1, Math.max(0, (event.clientX - left) / width));
    drag.to = Number(now) + Math.round(share * span);
    show(drag.to);
  });

  document.addEventListener("pointerup", () => {
    if (!drag) return;
    const { held, marker, from, to } = drag;
    finish();
    if (!held) return;
    const swallow = (click) => click.preventDefault();
    addEventListener("click", swallow, true);
    setTimeout(() => removeEventListener("click", swallow, true));
    if (to === from) return;
    const form = document.getElementById("do");
    const command = { do: "set", who: marker.dataset.drag, next: to, was: { next: from } };
    htmx.ajax("POST", form.getAttribute("hx-post"), {
      source: form,
      values: { command: JSON.stringify(command) },
    });
  });

  document.addEventListener("pointercancel", () => drag && finish());
  document.addEventListener("contextmenu", (event) => drag && event.preventDefault());
  document.addEventListener("touchmove", (event) => drag?.held && event.preventDefault(), {
    passive: false,
  });
}
