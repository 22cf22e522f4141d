// Sends each tap once, and runs the dialog and the notice.
{
  const SETTLE_MS = 350;
  const NOTICE_MS = 8000;

  const dialog = document.getElementById("dialog");
  const content = document.getElementById("dialog-content");
  const notice = document.getElementById("notice");
  const newNonce = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
  const isCommand = ({ request }) => request.method === "POST";
  let nonce = newNonce();
  let noticeTimer, settleTimer;

  document.addEventListener("htmx:config:request", (event) => {
    const { ctx } = event.detail;
    if (!isCommand(ctx)) return;
    const question = ctx.request.submitter?.dataset.confirm;
    if (question && !confirm(question)) return event.preventDefault();
    ctx.request.headers["X-CSRFToken"] = document.body.dataset.csrf;
    ctx.request.body.set("nonce", nonce);
    ctx.sentAt = Date.now();
    // The second half of a double tap must not land on the next turn's button.
    document.body.classList.add("settling");
    clearTimeout(settleTimer);
    settleTimer = setTimeout(() => document.body.classList.remove("settling"), SETTLE_MS);
  });

  document.addEventListener("htmx:after:request", ({ detail: { ctx } }) => {
    if (!isCommand(ctx) || ctx.response.status >= 500) return;
    nonce = newNonce();
    document.dispatchEvent(new CustomEvent("table:commanded", { detail: ctx.sentAt }));
    if (ctx.response.status === 200 && !ctx.text) {
      notice.textContent = "";
      if (ctx.target === content || dialog.contains(ctx.request.submitter)) dialog.close();
    }
  });

  document.addEventListener("htmx:error", ({ detail }) => {
    if (detail.ctx) notice.textContent = notice.dataset.unreachable;
  });

  new MutationObserver(() => {
    clearTimeout(noticeTimer);
    if (notice.textContent) noticeTimer = setTimeout(() => (notice.textContent = ""), NOTICE_MS);
  }).observe(notice, { childList: true });

  new MutationObserver(() => {
    if (!content.childElementCount) return;
    if (!dialog.open) dialog.showModal();
    dialog.append(notice); // Everything outside a modal dialog is covered and silent.
    const fields = content.querySelectorAll("input:not([type=hidden]), select, textarea");
    const only = fields.length === 1 && fields[0].matches(".fields *") ? fields[0] : null;
    const first = content.querySelector("[aria-invalid]") ?? only;
    first?.focus();
    first?.select?.();
  }).observe(content, { childList: true });

  dialog.addEventListener("close", () => dialog.open || document.body.append(notice));

  document.addEventListener("click", (event) => {
    const opener = event.target.closest("[data-dialog]");
    if (opener && !event.defaultPrevented) {
      htmx.ajax("GET", opener.dataset.dialog, { source: content, target: content });
    }
    if (event.target === dialog || event.target.closest("[data-close]")) dialog.close();
    if (event.target === notice) notice.textContent = "";
    if (event.target.matches("input.link")) event.target.select();
  });
}
