// Play by post: local times, the composer, what is new, copying, and telling the server what is seen.

const REPORT_MS = 500;
const NEAR_MS = 3 * 24 * 60 * 60 * 1000; // Within it, a weekday names the day.
const READABLE_LOG_PX = 320;
const part = (id) => document.getElementById(id);
const { table, report: reportUrl, progress: progressUrl } = part("post-script").dataset;
const reported = {};
// `newAfter` stays while the page is in sight, so that marks do not vanish as they are read.
let newAfter, reportTimer;

const showLocalTimes = () => {
  for (const time of document.querySelectorAll("time[datetime]")) {
    const date = new Date(time.dateTime);
    const day = Math.abs(date - Date.now()) < NEAR_MS ? { weekday: "short" } : { day: "numeric", month: "short" };
    const year = date.getFullYear() === new Date().getFullYear() || day.weekday ? undefined : "numeric";
    const language = document.documentElement.lang;
    const locale = navigator.languages.find((each) => each.startsWith(language)) ?? language;
    const text = date.toLocaleString(locale, { ...day, year, hour: "numeric", minute: "2-digit" });
    if (time.textContent !== text) time.textContent = text;
    time.title = date.toLocaleString(locale, { dateStyle: "full", timeStyle: "long" });
  }
};

const send = async (marks) => {
  const changed = Object.entries(marks).filter(([name, value]) => value && reported[name] !== value);
  if (!changed.length) return;
  const headers = { "X-CSRFToken": document.body.dataset.csrf };
  const request = { method: "POST", body: new URLSearchParams(changed), headers, keepalive: true };
  const response = await fetch(reportUrl, request).catch(() => undefined);
  if (response?.ok) Object.assign(reported, Object.fromEntries(changed));
};

// The draft outlasts the page. Each state of its text has a name, under which it is posted once.
const draft = {
  key: `draft-${table}`,
  load: () => JSON.parse(localStorage.getItem(draft.key)) ?? { text: "", name: "" },
  save(text) {
    const name = crypto.getRandomValues(new Uint32Array(4)).join("-");
    if (text) localStorage.setItem(draft.key, JSON.stringify({ text, name }));
    else localStorage.removeItem(draft.key);
  },
};

const openComposer = (open) => part("compose")?.setAttribute("aria-expanded", open);

const showDraft = () => {
  const { text } = draft.load();
  if (!part("prose") || part("prose").value === text) return;
  part("prose").value = text;
  openComposer(!!text);
};

const bylines = () => [...document.querySelectorAll(".byline[data-time]")];
const timeOf = (byline) => Date.parse(byline.dataset.time);

const markRows = () => {
  const own = [...document.querySelectorAll("[data-own]")].map((each) => each.dataset.own);
  const gm = document.body.classList.contains("gm");
  for (const button of document.querySelectorAll(".byline .edit")) {
    button.classList.toggle("allowed", gm || own.includes(button.dataset.author));
  }
  const isNew = (row) => !!newAfter && timeOf(row) > newAfter.from && timeOf(row) <= newAfter.to;
  for (const row of bylines()) row.classList.toggle("unread", isNew(row));
  if (part("unread")) part("unread").hidden = showsAllNew();
};

// The live log holds only the latest entries, and a phone's fight page has room for one or two.
const showsAllNew = () => {
  if (!part("log") || !document.querySelector(".byline.unread")) return true;
  const hasRoom = part("log").closest(".single") || part("log").clientHeight > READABLE_LOG_PX;
  return !!hasRoom && !bylines().at(-1).matches(".unread");
};

const reportSight = () => {
  if (document.hidden || document.body.classList.contains("screen")) return;
  const matters = part("postal") || document.querySelector("body.gm, [data-cue]");
  const newest = bylines().sort((a, b) => timeOf(b) - timeOf(a))[0];
  const hasRead = newAfter && showsAllNew();
  send({ looked: matters && part("socket").dataset.version, read: hasRead && newest?.dataset.time });
};

const refresh = () => {
  showLocalTimes();
  showDraft();
  markRows();
  reportTimer ??= setTimeout(() => ((reportTimer = undefined), reportSight()), REPORT_MS);
};

const askProgress = async () => {
  const { name } = draft.load();
  const response = await taps.get(`${progressUrl}?draft=${name}`, {}).catch(() => undefined);
  if (!response?.ok) return undefined;
  const progress = await response.json();
  if (progress.posted && draft.load().name === name) draft.save("");
  showDraft();
  return progress;
};

const arrive = async () => {
  newAfter = undefined;
  const progress = !document.hidden && part("postal") && (await askProgress());
  if (progress) newAfter = { from: Date.parse(progress.read ?? progress.now), to: Date.parse(progress.now) };
  refresh();
};

// Plain http has no clipboard API, and every browser still has this.
const copy = () => {
  const text = part("forum-text");
  text.focus();
  text.setSelectionRange(0, text.value.length);
  document.execCommand("copy");
  text.scrollTop = 0;
};

// Also for those who copy the text by hand.
document.addEventListener("copy", () => {
  const text = part("forum-text");
  if (document.activeElement !== text || text.selectionEnd - text.selectionStart < text.value.length) return;
  part("copy-text").textContent = `✓ ${part("copy-text").dataset.copied}`;
  send({ copied: text.dataset.until });
});

document.addEventListener("click", ({ target }) => {
  if (target.id === "copy-text") copy();
  if (!target.closest("#compose")) return;
  const open = part("compose").getAttribute("aria-expanded") !== "true";
  openComposer(open);
  if (open) part("prose").focus();
});

document.addEventListener("input", ({ target }) => target.id === "prose" && draft.save(target.value));

// Every tap carries the draft, and the server takes it if the tap is an action.
const addDraft = ({ detail: { ctx } }) => {
  const { text, name } = draft.load();
  const isComposed = text && part("prose") && ctx.request.method === "POST";
  if (!isComposed || ctx.request.body.has("prose")) return;
  ctx.request.body.set("prose", text);
  ctx.request.body.set("draft", name);
};
document.addEventListener("htmx:config:request", addDraft, { capture: true });
document.addEventListener("table:commanded", () => draft.load().text && askProgress());

// After the dialog has opened. Where the tap no longer counts for copying, the button does it.
new MutationObserver(() => {
  if (part("forum-text")) copy();
  // A dialog selects its only field, where one key would wipe a whole post.
  part("id_prose")?.setSelectionRange(part("id_prose").value.length, part("id_prose").value.length);
}).observe(part("dialog-content"), { childList: true });

document.addEventListener("htmx:finally:swap", refresh);
document.addEventListener("table:changed", refresh);
document.addEventListener("visibilitychange", arrive);
addEventListener("storage", showDraft);
arrive();
