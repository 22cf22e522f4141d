// Hands the ticks to the style sheet, which places the markers, and draws the ghost marker.
{
  const ghost = document.createElement("span");
  ghost.className = "ghost";
  ghost.ariaHidden = "true";

  const place = () => {
    const board = document.querySelector(".board");
    board.style.setProperty("--now", board.dataset.now);
    board.style.setProperty("--span", board.dataset.span);
    board.style.setProperty("--half", Math.ceil(board.querySelectorAll(".lane").length / 2));
    for (const element of board.querySelectorAll("[data-at]:not(.dragged)")) {
      element.style.setProperty("--at", element.dataset.at);
    }
    // All players get the same board, so each page marks its own lanes.
    for (const { dataset } of document.querySelectorAll("[data-own]")) {
      document.getElementById(`lane-${dataset.own}`)?.classList.add("own");
    }
    const { ghost: lands, ghostFor } = document.querySelector("[data-ghost]")?.dataset ?? {};
    const track = ghostFor && document.querySelector(`#lane-${ghostFor} .track`);
    if (track) {
      ghost.textContent = lands;
      ghost.style.setProperty("--at", lands);
      if (ghost.parentNode !== track) track.append(ghost);
    } else {
      ghost.remove();
    }
  };

  document.addEventListener("htmx:before:swap", () => ghost.remove());
  document.addEventListener("htmx:finally:swap", place);
  place();
  requestAnimationFrame(() => requestAnimationFrame(() => document.body.classList.add("gliding")));
}
