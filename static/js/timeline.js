// The board's lanes are all that the server sends. This places their markers, and draws them
// once more as the strip of tokens that stands in where the lanes have no room.
const stage = (() => {
  const MOST_PHONE_LANES = 9;
  const MOST_IN_STRIP = 42; // Three full rows on a phone.
  const main = document.querySelector("main");
  const painters = [];
  let frame;

  const paint = () => {
    frame = undefined;
    const board = main.querySelector(".board");
    const lanes = [...board.querySelectorAll(".lane")];
    for (const painter of painters) painter(board, lanes);
  };
  const repaint = () => (frame ??= requestAnimationFrame(paint));
  document.addEventListener("htmx:finally:swap", repaint);

  // Keeps an element's size at hand, so that painting never has to wait for a layout.
  const boxes = new Map();
  const observer = new ResizeObserver((entries) => {
    for (const { target, contentRect } of entries) {
      const em = parseFloat(getComputedStyle(target).fontSize);
      Object.assign(boxes.get(target), { width: contentRect.width, height: contentRect.height, em });
    }
    paint();
  });
  const measure = (element) => {
    observer.observe(element);
    return boxes.set(element, { width: 0, height: 0, em: 16 }).get(element);
  };

  const setStyles = (element, values) => {
    for (const [name, value] of Object.entries(values)) element.style.setProperty(`--${name}`, value);
  };

  // Setting an attribute to the value that it has would still cost a restyle.
  const setAttributes = (element, values) => {
    for (const [name, value] of Object.entries(values)) {
      if (element.getAttribute(name) !== `${value}`) element.setAttribute(name, value);
    }
  };

  const moveTo = (element, x, y) => (element.style.transform = `translate(${Math.round(x)}px, ${Math.round(y)}px)`);

  // Keeps a copy of each lane's token in a parent, so that it can glide from place to place.
  const copies = (parent) => {
    const known = new Map();
    return (lanes) => {
      const keys = lanes.map((lane) => lane.id || lane.textContent);
      for (const [key, copy] of known) {
        if (!keys.includes(key)) known.delete(key) && copy.remove();
      }
      return lanes.map((lane, index) => {
        if (!known.has(keys[index])) known.set(keys[index], parent.appendChild(document.createElement("span")));
        const copy = known.get(keys[index]);
        const token = lane.querySelector(".token");
        if (!copy.firstChild?.isEqualNode(token)) copy.replaceChildren(token?.cloneNode(true) ?? "⚑");
        if (copy.classes !== lane.className) copy.className = (copy.classes = lane.className).replace("lane", "piece");
        copy.lane = lane;
        return copy;
      });
    };
  };

  const ghostOf = () => main.querySelector("[data-ghost]")?.dataset ?? {};

  const ghost = Object.assign(document.createElement("span"), { className: "ghost", ariaHidden: "true" });
  document.addEventListener("htmx:before:swap", () => ghost.remove());
  const fold = main.querySelector(".fold");
  const lanesBox = fold && measure(main.querySelector(".scroller"));
  painters.push((board, lanes) => {
    setStyles(board, { count: lanes.length || 1, half: Math.ceil(lanes.length / 2) });
    // All players get the same board, so each page marks its own lanes.
    for (const { dataset } of document.querySelectorAll("[data-own]")) {
      document.getElementById(`lane-${dataset.own}`)?.classList.add("own");
    }
    // A slow phone is spared markers that are out of sight.
    if (!(lanesBox?.height > 1)) return;
    setStyles(board, { now: board.dataset.now, span: board.dataset.span });
    for (const element of board.querySelectorAll("[data-at]:not(.dragged)")) {
      setStyles(element, { at: element.dataset.at });
    }
    const { ghost: lands, ghostFor } = ghostOf();
    const track = ghostFor && document.querySelector(`#lane-${ghostFor} .track`);
    if (!track) return ghost.remove();
    ghost.textContent = lands;
    setStyles(ghost, { at: lands });
    if (ghost.parentNode !== track) track.append(ghost);
  });

  const shortScreen = matchMedia("(max-height: 700px)");
  painters.push((board, lanes) => {
    const fighting = !board.matches(".roster");
    const hasField = fighting && lanes.some((lane) => lane.dataset.place);
    const hasDock = !!main.querySelector(".panel:not([hidden]), .prompt");
    // The GM works in the lanes, and keeps them as long as a few fit.
    const lacksRoom = document.body.matches(".gm")
      ? hasDock && shortScreen.matches
      : hasField || hasDock || lanes.length > MOST_PHONE_LANES;
    const folded = fighting && (sessionStorage.folded ? sessionStorage.folded === "true" : lacksRoom);
    const hasShots = hasDock && !!main.querySelector(".shot");
    const states = { arranged: true, fighting, folded, "has-field": hasField, "has-dock": hasDock, "has-shots": hasShots };
    for (const [name, holds] of Object.entries(states)) main.classList.toggle(name, holds);
    main.classList.toggle("has-some", lanes.length > 9);
    main.classList.toggle("has-many", lanes.length > 20);
    if (fold) setAttributes(fold, { "aria-expanded": !folded });
  });
  const toggleFold = () => {
    sessionStorage.folded = !main.matches(".folded");
    paint();
  };

  const strip = main.querySelector(".strip");
  const stripBox = measure(strip);
  const inStrip = copies(strip);
  const marks = strip.appendChild(document.createElement("div"));
  const landing = strip.appendChild(Object.assign(document.createElement("span"), { className: "ghost" }));
  marks.className = "marks";

  // Each goes into the row that lets it stand nearest to its tick, and none covers another.
  const stack = (wanted, rowCount, step, width) => {
    const rows = Array.from({ length: rowCount }, () => []);
    const most = Math.max(wanted.length / rowCount, width / step);
    for (const each of wanted.sort((one, other) => one.tick - other.tick)) {
      const startIn = (row) => Math.max(each.x, (row.at(-1)?.left ?? -step) + step);
      const open = rows.filter((row) => row.length < most);
      const row = open.reduce((best, next) => (startIn(next) < startIn(best) ? next : best));
      row.push(Object.assign(each, { left: startIn(row), row: rows.indexOf(row) }));
    }
    for (const row of rows) {
      const gap = Math.min(step, width / (row.length - 1));
      row.reduceRight((limit, each) => (each.left = Math.min(each.left, limit)) - gap, width);
    }
  };

  const tickOf = (lane) => lane.querySelector(".track").dataset.at;

  const showActions = (piece) => setAttributes(piece, { "data-actions": "●".repeat(piece.lane.querySelectorAll(".filled").length) });

  // More would only cover each other, and moving them all would take longer than the rest of a step.
  const soonest = (lanes) => {
    const first = new Set([...lanes].sort((one, other) => tickOf(one) - tickOf(other)).slice(0, MOST_IN_STRIP));
    return lanes.filter((lane) => first.has(lane) || lane.matches(".own"));
  };

  painters.push((board, lanes) => {
    const isTimeline = board.matches(".tick");
    strip.classList.toggle("rounds", !isTimeline);
    const standing = lanes.filter((lane) => !lane.matches(".out"));
    const shown = isTimeline ? soonest(standing) : standing;
    const pieces = inStrip(stripBox.width ? shown : []);
    const { ghost: lands } = ghostOf();
    landing.toggleAttribute("hidden", !(lands && isTimeline));
    const size = stripBox.em * (shown.length > 24 ? 1.125 : shown.length > 11 ? 1.375 : 1.625);
    const rowCount = shown.length > 11 ? 3 : 2;
    setStyles(strip, { token: `${size}px`, rows: rowCount });
    if (!isTimeline) return pieces.forEach(showActions);
    const scale = board.querySelector(".marks");
    if (marks.textContent !== scale.textContent) marks.replaceChildren(...scale.cloneNode(true).children);
    const ticks = pieces.map((piece) => [piece, tickOf(piece.lane)]);
    if (lands) ticks.push([landing, (landing.textContent = lands)]);
    const wanted = ticks.map(([element, tick]) => {
      const share = (tick - board.dataset.now) / board.dataset.span;
      return { element, tick, x: Math.min(1, Math.max(0, share)) * stripBox.width };
    });
    stack(wanted, rowCount, size * 1.16, stripBox.width);
    for (const { element, x, left, row } of wanted) {
      moveTo(element, left, row * size * 1.12);
      setStyles(element, { off: `${Math.round(left - x)}px` });
    }
  });

  if (fold) [fold, strip].forEach((element) => element.addEventListener("click", toggleFold));
  document.addEventListener("DOMContentLoaded", () => setTimeout(() => document.body.classList.add("gliding"), 100));
  paint();
  return { painters, paint, measure, copies, setStyles, setAttributes, moveTo };
})();
