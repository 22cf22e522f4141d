// Draws the field from the places in the board's lanes, and on it what the action form would do.
const battlefield = (() => {
  const LEAST_SPAN = [14, 7]; // Metres that the picture shows at least.
  const METRES_A_TOKEN = 5; // A token that covers more makes a melee unreadable.
  const GOLDEN_ANGLE = 2.4; // Turning by it, a spiral covers the ground evenly.
  const MOST_FAN_STEPS = 600;
  const LETTER_WIDTH = 0.52; // Of a name's line height. Measuring each would cost a layout.
  const RULER_STEPS = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000];
  const picture = document.querySelector(".battlefield");
  const ground = picture.querySelector(".ground");
  const box = stage.measure(ground);
  const onGround = stage.copies(ground);
  // `pending` is what has been chosen but not yet drawn by the server, and `held` a dragged piece.
  const view = { zoom: 1, pending: {}, held: undefined };
  // The frame has a `middle` in metres and a `scale` in pixels a metre. `size` is a token's.
  let frame, size, fittedTo;

  const pointOf = (text) => text?.split(",").map(Number);
  const between = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);
  // Tokens keep clear of the zoom buttons at the right, though their names need not.
  const width = () => box.width - (picture.lastElementChild === ground ? size * 0.7 : box.em * 2.75);
  const centre = () => [width() / 2 + size * 0.35, box.height / 2 - size * 0.2];
  const room = () => [width() / 2 - size * 0.95, box.height / 2 - size * 0.85].map((half) => Math.max(half, 1));
  const holdsToken = (place) => inside(place, size * 0.55) && place[0] <= width() - size / 2;
  const toScreen = (point) => point.map((at, axis) => centre()[axis] + (at - frame.middle[axis]) * frame.scale);
  const toMetres = ({ clientX, clientY }) => {
    const { left, top } = ground.getBoundingClientRect();
    const pixels = [clientX - left, clientY - top];
    return pixels.map((at, axis) => Math.round(frame.middle[axis] + (at - centre()[axis]) / frame.scale));
  };
  // Above 1 for a point that lies outside the frame.
  const overshoot = (point, { middle, scale }) =>
    Math.max(...point.map((at, axis) => (Math.abs(at - middle[axis]) * scale) / room()[axis]));

  const frameFor = (points) => {
    const ranges = [0, 1].map((axis) => points.map((point) => point[axis]));
    const spans = ranges.map((all, axis) => Math.max(LEAST_SPAN[axis], Math.max(...all) - Math.min(...all)));
    return {
      points,
      middle: ranges.map((all) => (Math.max(...all) + Math.min(...all)) / 2),
      scale: Math.min(...spans.map((span, axis) => (2 * room()[axis]) / span)),
    };
  };

  // Where a few far ones would shrink a melee to a dot, it frames the melee and pins them to its edge.
  const bestFrame = (points) => {
    const whole = frameFor(points);
    if (whole.scale >= size / METRES_A_TOKEN) return whole;
    const median = [0, 1].map((axis) => points.map((point) => point[axis]).sort((a, b) => a - b)[points.length >> 1]);
    const nearestFirst = [...points].sort((a, b) => between(a, median) - between(b, median));
    for (let count = points.length - 1; count > points.length / 2; count--) {
      const cropped = frameFor(nearestFirst.slice(0, count));
      if (cropped.scale >= 2 * whole.scale) return { ...cropped, scale: cropped.scale * 0.85 };
    }
    return whole;
  };

  // The frame stays while it serves, so that the ground does not shift under a finger.
  const refit = (points, focus) => {
    const best = bestFrame(points);
    if (view.zoom !== 1) Object.assign(best, { scale: best.scale * view.zoom, middle: focus ?? best.middle });
    const key = [box.width, box.height, size, view.zoom].join();
    const holds = (point) => overshoot(point, frame) <= 1.02 && holdsToken(toScreen(point));
    const holdsAll = () => view.zoom !== 1 || best.points.every(holds);
    if (key !== fittedTo || !holdsAll() || (view.zoom === 1 && frame.scale < 0.6 * best.scale)) frame = best;
    fittedTo = key;
  };

  const inside = ([x, y], margin) => x >= margin && y >= margin && x <= box.width - margin && y <= box.height - margin;

  // Tokens that would cover each other fan out, each to the nearest free place.
  const fanOut = (fighters) => {
    const taken = [];
    const gap = size * 1.1;
    const isFree = (place) =>
      holdsToken(place) &&
      taken.every((other) => Math.abs(other[0] - place[0]) >= gap || Math.abs(other[1] - place[1]) >= gap);
    for (const fighter of fighters) {
      const [x, y] = (fighter.shown = fighter.pixel);
      for (let step = 1; step < MOST_FAN_STEPS && !isFree(fighter.shown); step++) {
        const [radius, angle] = [Math.sqrt(step) * size * 0.3, step * GOLDEN_ANGLE];
        fighter.shown = [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
      }
      if (!holdsToken(fighter.shown)) fighter.shown = fighter.pixel;
      taken.push(fighter.shown);
    }
  };

  // A name goes to the first side of its token that has room, off the form's `lines` if it can.
  // Without any room, the token must do.
  const placeNames = (fighters, lines) => {
    const line = box.em * 0.85;
    const taken = fighters.map(({ shown }) => [...shown, size / 2, size / 2]);
    const meet = (a, b) => Math.abs(a[0] - b[0]) < a[2] + b[2] && Math.abs(a[1] - b[1]) < a[3] + b[3];
    const dots = lines.flatMap(([from, to]) =>
      Array.from({ length: 21 }, (_, step) => [...from.map((at, axis) => at + ((to[axis] - at) * step) / 20), 1, 1]),
    );
    const place = ({ piece, shown: [x, y] }, label) => {
      const half = [(label.length * line * LETTER_WIDTH) / 2, line / 2];
      const [dx, dy] = half.map((extent) => size / 2 + extent + 1);
      const sides = { below: [x, y + dy], right: [x + dx + 3, y], left: [x - dx - 3, y], above: [x, y - dy] };
      const fits = ([left, top]) =>
        inside([left - half[0], top - half[1]], 0) &&
        inside([left + half[0], top + half[1]], 0) &&
        !taken.some((other) => meet([left, top, ...half], other));
      const free = Object.entries(sides).filter(([, each]) => fits(each));
      const [side = "", middle] = free.find(([, each]) => !dots.some((dot) => meet([...each, ...half], dot))) ?? free[0] ?? [];
      stage.setAttributes(piece, { "data-label": label, "data-side": side });
      return side && taken.push([...middle, ...half]);
    };
    for (const each of fighters.filter(({ away }) => away)) place(each, `${each.label} · ${each.away}`) || place(each, each.away);
    for (const each of fighters.filter(({ away }) => !away)) place(each, each.label);
  };

  const draw = (name, ...shapes) => stage.setAttributes(ground.querySelector(`.${name}`), { d: shapes.filter(Boolean).join("") });
  const line = (from, to) => from && to && `M${from}L${to}`;
  const ring = (at, radius) =>
    at && radius && `M${at[0] - radius},${at[1]}a${radius},${radius} 0 1 0 ${2 * radius},0a${radius},${radius} 0 1 0 ${-2 * radius},0`;

  // Returns the lines that it has drawn.
  const drawSketch = (sketch, actor, fighters) => {
    const [to, spot] = [sketch.to, sketch.spot].map((point) => point && toScreen(point));
    const isMet = ({ id, at, piece }) =>
      sketch.spot ? !piece.matches(".out") && Math.round(between(at, sketch.spot)) <= sketch.blast : sketch.targets?.includes(id);
    for (const fighter of fighters) fighter.piece.classList.toggle("aimed", !!actor && !!isMet(fighter));
    const ends = !actor ? [] : sketch.spot ? [{ at: sketch.spot, shown: spot }] : fighters.filter(isMet);
    const from = to ?? actor?.shown;
    draw("within", ring(actor && toScreen(actor.at), sketch.farthest * frame.scale));
    draw("blast", ring(spot, (sketch.blast + 0.5) * frame.scale));
    draw("way", line(actor?.shown, to));
    draw("stop", ring(to, size * 0.42));
    draw("aim", ...ends.map((end) => line(from, end.shown)));
    // The longer of the way and the shot gets its length.
    const legs = [to && [actor.at, sketch.to, actor.shown, to], ends[0] && [sketch.to ?? actor.at, ends[0].at, from, ends[0].shown]];
    const drawn = legs.filter((each) => each?.[2]).sort((a, b) => between(b[2], b[3]) - between(a[2], a[3]));
    const [leg] = drawn;
    const metres = ground.querySelector(".metres");
    metres.toggleAttribute("hidden", !leg || between(leg[2], leg[3]) < size * 2.5);
    if (!metres.hidden) {
      metres.textContent = `${Math.round(between(leg[0], leg[1]))} m`;
      stage.moveTo(metres, (leg[2][0] + leg[3][0]) / 2, (leg[2][1] + leg[3][1]) / 2);
    }
    return drawn.map((each) => each.slice(2));
  };

  // The page never names the picture in an element, so it is fetched only once the field is in sight.
  const drawBackdrop = (laid) => {
    const image = ground.querySelector(".backdrop");
    if (!laid) return image.removeAttribute("href");
    const [href, ...metres] = laid.split(" ");
    const [x, y] = toScreen(metres.slice(0, 2).map(Number));
    const [width, height] = metres.slice(2).map((length) => length * frame.scale);
    stage.setAttributes(image, { href, x, y, width, height });
  };

  const form = () => document.querySelector(".panel[data-sketch]:not([hidden])");
  const sketch = () => (form() ? { ...JSON.parse(form().dataset.sketch), ...view.pending } : {});

  // Gives each its `pixel`. One beyond the frame is drawn in to its edge, and says how far `away` it is.
  const project = (fighters, focus) => {
    const framed = fighters.filter(({ at }) => overshoot(at, frame) <= 1.25 && holdsToken(toScreen(at)));
    const near = framed.includes(focus) ? [focus] : framed;
    for (const fighter of fighters) {
      const isFar = !framed.includes(fighter);
      const shrink = isFar ? overshoot(fighter.at, frame) : 1;
      const offset = fighter.at.map((at, axis) => (at - frame.middle[axis]) / shrink);
      fighter.pixel = toScreen(offset.map((at, axis) => at + frame.middle[axis]));
      fighter.piece.classList.toggle("far", isFar);
      if (!isFar) continue;
      if (near.length) fighter.away = `${Math.round(Math.min(...near.map(({ at }) => between(at, fighter.at))))} m`;
      stage.setStyles(fighter.piece, { angle: `${Math.atan2(offset[1], offset[0])}rad` });
    }
  };

  const drawScale = () => {
    const step = RULER_STEPS.find((metres) => metres * frame.scale >= box.em * 2.2) ?? 2000;
    const [x, y] = toScreen([0, 0]);
    stage.setAttributes(ground.querySelector(".ruler"), { "data-metres": step });
    const lengths = { token: size, metre: frame.scale, step: step * frame.scale, "origin-x": x, "origin-y": y };
    for (const [name, pixels] of Object.entries(lengths)) stage.setStyles(ground, { [name]: `${pixels}px` });
  };

  stage.painters.push((board, lanes) => {
    const placed = board.matches(".roster") ? [] : lanes.filter((lane) => lane.dataset.place);
    picture.toggleAttribute("hidden", !placed.length);
    if (picture.hidden || !box.height) return;
    const fighters = onGround(placed).map((piece) => {
      const { place, run, fighter: label } = piece.lane.dataset;
      const at = view.held?.piece === piece ? view.held.at : pointOf(place);
      return { piece, label, at, id: piece.lane.id.replace("lane-", ""), run: pointOf(run) };
    });
    // Who stands keeps their true place, and ties go the same way in every picture.
    fighters.sort((a, b) => a.piece.matches(".out") - b.piece.matches(".out") || (a.id < b.id ? -1 : 1));
    const share = Math.sqrt((box.width * box.height) / fighters.length) * 0.4;
    size = Math.round(Math.max(box.em, Math.min(box.em * 1.9, box.height / 4.5, share)));
    const actor = fighters.find(({ id }) => id === form()?.dataset.who);
    const focus = actor ?? fighters.find(({ piece }) => piece.matches(".own"));
    if (!view.held) refit(fighters.map(({ at }) => at), focus?.at);

    project(fighters, focus);
    // Beside a blast, a token that made way would seem to be inside or outside it.
    if (actor && sketch().spot) fighters.forEach((fighter) => (fighter.shown = fighter.pixel));
    else fanOut(fighters);
    for (const { piece, shown } of fighters) stage.moveTo(piece, ...shown);
    draw("ties", ...fighters.map(({ shown, pixel }) => shown !== pixel && line(shown, pixel)));
    draw("runs", ...fighters.map(({ shown, run }) => run && line(shown, toScreen(run))));
    placeNames(fighters, drawSketch(actor ? sketch() : {}, actor, fighters));

    drawBackdrop(board.dataset.backdrop);
    drawScale();
  });

  stage.paint();

  document.addEventListener("table:hit", ({ detail: name }) => {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    for (const piece of document.querySelectorAll(".piece")) {
      if (piece.lane.dataset.fighter !== name) continue;
      piece.firstChild.animate({ rotate: ["0deg", "-16deg", "14deg", "-8deg", "0deg"] }, 350);
    }
  });

  return { picture, ground, view, form, sketch, toMetres, pointOf };
})();
