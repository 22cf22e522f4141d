// What taps, drags and arrow keys on the field do, and the GM's drag of a marker on the timeline.
{
  const HOLD_MS = 400;
  const SLOP_PX = 6;
  const { picture, ground, view, form, sketch, toMetres, pointOf } = battlefield;
  const isGm = document.body.matches(".gm");

  const give = (command) => {
    const source = document.getElementById("do");
    const values = { command: JSON.stringify(command) };
    return htmx.ajax("POST", source.getAttribute("hx-post"), { source, values });
  };

  const pointInput = () => document.getElementById(sketch().picks);
  const showPoint = (point) => {
    view.pending = { [pointInput().name]: point };
    stage.paint();
  };
  const choosePoint = (point) => {
    const input = pointInput();
    if (!input) return;
    input.value = point?.join(", ") ?? "";
    input.dispatchEvent(new Event("input", { bubbles: true }));
    showPoint(point);
  };

  const idOf = (piece) => piece.lane.id.replace("lane-", "");
  const chooseFighter = (piece) => {
    const id = idOf(piece);
    const control = ["[name^=target][value", "[data-about"].map((start) => form()?.querySelector(`${start}="${id}"]`)).find(Boolean);
    if (control && pointInput()?.name !== "spot") control.click();
    else if (id === form()?.dataset.who) choosePoint(undefined);
    else if (pointInput()) choosePoint(pointOf(piece.lane.dataset.place));
    else piece.lane.querySelector("button.who")?.click();
  };

  picture.addEventListener("click", (event) => {
    if (event.defaultPrevented) return;
    const { zoom } = event.target.dataset;
    const piece = event.target.closest(".piece");
    if (zoom) {
      view.zoom = Math.min(40, Math.max(0.05, Math.round(view.zoom * zoom * 1000) / 1000));
      stage.paint();
    } else if (piece) chooseFighter(piece);
    else choosePoint(toMetres(event));
  });

  // The arrow keys move the chosen point by a metre.
  const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  ground.tabIndex = 0;
  ground.addEventListener("keydown", (event) => {
    if (!ARROWS[event.key] || !pointInput()) return;
    event.preventDefault();
    const own = pointOf(document.getElementById(`lane-${form().dataset.who}`).dataset.place);
    choosePoint((sketch()[pointInput().name] ?? own).map((at, axis) => at + ARROWS[event.key][axis]));
  });

  // A new target shows at once. Whatever is pending gives way to the form that the server draws.
  let turn;
  document.getElementById("panel").addEventListener("input", ({ target }) => {
    if (!target.matches("[type=radio][name^=target]")) return;
    view.pending = { targets: [target.value], to: undefined };
    stage.paint();
  });
  document.addEventListener("htmx:after:settle", ({ detail: { task } }) => {
    if (!task.target.matches("#panel, .panel")) return;
    view.pending = {};
    if (turn !== (turn = form()?.dataset.turn)) view.zoom = 1;
  });

  // Each of these begins a drag, and returns what to do as it moves and as it ends.
  const dragMarker = (marker) => {
    const track = marker.parentNode;
    const from = Number(track.dataset.at);
    let to = from;
    const show = (tick) => {
      stage.setStyles(track, { at: tick });
      marker.firstElementChild.textContent = tick;
    };
    track.classList.add("dragged");
    track.setAttribute("hx-morph-skip", "");
    return {
      move({ clientX }) {
        const { now, span } = track.closest(".board").dataset;
        const { left, width } = track.getBoundingClientRect();
        show((to = Number(now) + Math.round(Math.min(1, Math.max(0, (clientX - left) / width)) * span)));
      },
      end(dropped) {
        track.classList.remove("dragged");
        track.removeAttribute("hx-morph-skip");
        show((track.dataset.at = track.closest("[data-next]")?.dataset.next ?? from));
        if (dropped && to !== from) give({ do: "set", who: marker.dataset.drag, next: to, was: { next: from } });
      },
    };
  };

  const dragFighter = (piece) => {
    const held = (view.held = { piece, at: pointOf(piece.lane.dataset.place) });
    const release = () => {
      if (view.held === held) view.held = undefined;
      stage.paint();
    };
    picture.classList.add("dragged");
    return {
      move(event) {
        held.at = toMetres(event);
        stage.paint();
      },
      end(dropped) {
        picture.classList.remove("dragged");
        if (!dropped || held.at.join() === piece.lane.dataset.place) return release();
        give({ do: "set", who: idOf(piece), at: held.at }).finally(release);
      },
    };
  };

  const dragPoint = () => {
    let point;
    return {
      move: (event) => pointInput() && showPoint((point = toMetres(event))),
      end(dropped) {
        if (dropped && point) return choosePoint(point);
        view.pending = {};
        stage.paint();
      },
    };
  };

  const dragOf = (target) => {
    const [marker, piece] = [target.closest("[data-drag]"), target.closest(".ground .piece")];
    if (marker) return () => dragMarker(marker);
    if (piece && isGm) return () => dragFighter(piece);
    return ground.contains(target) && pointInput() && dragPoint;
  };

  // A finger must rest first, so that scrolling drags nothing.
  let press;
  const finish = (dropped) => {
    clearTimeout(press?.timer);
    press?.drag?.end(dropped);
    press = undefined;
  };
  const pickUp = () => (press.drag = press.begin());
  document.addEventListener("pointerdown", (event) => {
    const begin = !event.button && !press && dragOf(event.target);
    if (!begin) return;
    press = { begin, x: event.clientX, y: event.clientY };
    if (event.pointerType === "touch") press.timer = setTimeout(pickUp, HOLD_MS);
  });
  document.addEventListener("pointermove", (event) => {
    if (!press) return;
    press.moved ||= Math.hypot(event.clientX - press.x, event.clientY - press.y) >= SLOP_PX;
    if (!press.moved) return;
    if (!press.drag && press.timer) return finish(false);
    (press.drag ?? pickUp()).move(event);
  });
  document.addEventListener("pointerup", () => {
    if (press?.moved) {
      const swallow = (click) => click.preventDefault();
      addEventListener("click", swallow, true);
      setTimeout(() => removeEventListener("click", swallow, true));
    }
    finish(true);
  });
  document.addEventListener("pointercancel", () => finish(false));
  document.addEventListener("contextmenu", (event) => press && event.preventDefault());
  document.addEventListener("touchmove", (event) => press?.drag && event.preventDefault(), { passive: false });
}
