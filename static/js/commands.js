// Hands htmx's POSTs over to `taps`, and runs the dialog.
{
  const CATCH_UP_MS = 1000;

  const dialog = document.getElementById("dialog");
  const content = document.getElementById("dialog-content");
  const notices = document.getElementById("notices");
  let settleTimer, latest;

  // Undo and Redo name the step that the screen shows. In a quick series the screen lags behind,
  // so a tap after one that counted means the next step, provided that nothing came between.
  const continueSeries = (tap, before) => {
    if (before?.button !== tap.button || tap.began > before.answered + CATCH_UP_MS) return;
    // A screen that shows a later step than that tap's is not lagging, and its button is right.
    if (!before.counted || tap.version > before.version + 1) return;
    tap.body.set("command", tap.button.dataset.again);
    tap.body.set("at_version", (tap.version = before.version + 1));
  };

  document.addEventListener("htmx:config:request", (event) => {
    const { ctx } = event.detail;
    const { request, sourceElement: source } = ctx;
    if (request.method !== "POST") return;
    const button = request.submitter ?? source;
    const values = [...request.body.values()].map((value) => value.lastModified ?? value);
    const key = JSON.stringify([request.action, values]);
    // A form takes one tap at a time, unless it queues them or lets the newer one win.
    const takesMore = /queue all|replace/.test(source.getAttribute("hx-sync"));
    const clashes = (tap) => tap.key === key || (tap.source === source && !takesMore);
    if (taps.refuses((tap) => !button.dataset.again && clashes(tap))) return event.preventDefault();
    const question = ctx.confirm ?? button.dataset.confirm;
    if (question && !confirm(question)) return event.preventDefault();

    const before = latest;
    const version = Number(document.getElementById("socket").dataset.version);
    const tap = (latest = { source, button, key, version, body: request.body });
    if (button.dataset.again) tap.prepare = () => continueSeries(tap, before);
    request.headers["X-CSRFToken"] = document.body.dataset.csrf;
    request.timeout = 0;
    const answer = taps.send(tap, request.action, request);
    const answered = () => (tap.answered = Date.now());
    answer.then(answered, answered);
    Object.assign(ctx, { tap, confirm: null, fetch: () => answer });

    // The second half of a double tap must not land on the next turn's button.
    document.body.classList.add("settling");
    clearTimeout(settleTimer);
    settleTimer = setTimeout(() => document.body.classList.remove("settling"), taps.DOUBLE_TAP_MS);
  });

  document.addEventListener("htmx:before:response", (event) => {
    if (event.detail.ctx.response.headers.has("Sns-Answer")) return;
    event.preventDefault();
    taps.say(taps.text("unreachable"));
  });

  document.addEventListener("htmx:after:request", (event) => {
    const { tap, text, hx, target, response } = event.detail.ctx;
    if (tap) document.dispatchEvent(new CustomEvent("table:commanded", { detail: tap.began }));
    // Its dialog may have made way for another while the tap was under way.
    const orphaned = tap && target === content && !tap.source.isConnected;
    if (hx.retarget === "#notice" || (orphaned && response.status >= 400)) {
      const page = new DOMParser().parseFromString(text, "text/html");
      taps.say((page.querySelector(".problem, .errorlist") ?? page.body).textContent);
    } else if (!tap || (text && !orphaned)) {
      return;
    } else if (content.contains(tap.button)) {
      dialog.close();
      content.replaceChildren();
    }
    event.preventDefault();
  });

  document.addEventListener("htmx:error", ({ detail: { ctx, error } }) => {
    if (!ctx) return;
    taps.say(typeof error === "string" && error !== "timeout" ? error : taps.text("unreachable"));
  });

  new MutationObserver(() => {
    if (!content.childElementCount) return;
    if (!dialog.open) dialog.showModal();
    dialog.append(notices); // Everything outside a modal dialog is covered and silent.
    const fields = content.querySelectorAll("input:not([type=hidden]), select, textarea");
    const only = fields.length === 1 && fields[0].matches(".fields *") ? fields[0] : null;
    const first = content.querySelector("[aria-invalid]") ?? only;
    first?.focus();
    first?.select?.();
  }).observe(content, { childList: true });

  dialog.addEventListener("close", () => dialog.open || document.body.append(notices));
  dialog.addEventListener("click", ({ target }) => target.closest("[data-close]") && taps.say(""));

  document.addEventListener("click", (event) => {
    const opener = event.target.closest("[data-dialog]");
    if (opener && !event.defaultPrevented) {
      const options = { source: content, target: content, fetch: taps.get };
      htmx.ajax("GET", opener.dataset.dialog, options);
    }
    if (event.target === dialog || event.target.closest("[data-close]")) dialog.close();
    if (event.target.matches("input.link")) event.target.select();
  });
}
