// Repeats a request until the server itself has answered it, and says meanwhile that it does.
const taps = (() => {
  const DOUBLE_TAP_MS = 350;
  const OVERDUE_MS = 1200;
  const FIRST_TIMEOUT_MS = 2500;
  const GIVE_UP_MS = 3600000; // The server forgets a tap after a day.
  const SLOWEST_BYTES_PER_MS = 10;
  const NOTICE_MS = 8000;
  const GOOD_NEWS_MS = 3000;

  const underWay = new Set();
  let queue = Promise.resolve();
  let noticeTimer, destination, leftAt;

  const part = (id) => document.getElementById(id);
  const text = (name) => part("notices").dataset[name];
  const overdue = () => [...underWay].some((job) => job.overdue);
  const pending = () => [...underWay].filter((job) => job.body);

  const say = (message, good = false) => {
    part("notice").textContent = message;
    part("notice").classList.toggle("good", good);
    clearTimeout(noticeTimer);
    if (message) noticeTimer = setTimeout(say, good ? GOOD_NEWS_MS : NOTICE_MS, "");
  };

  const show = () => {
    const count = pending().length;
    const words = [text(count ? "sending" : "loading")];
    if (count > 1) words.push(`(${count})`);
    if (pending().some((tap) => tap.tappedAgain)) words.push(text("patience"));
    part("waiting").textContent = overdue() ? words.join(" ") : "";
    document.body.classList.toggle("busy", count > 0 || !!destination);
  };

  const complain = (job) => {
    job.overdue = true;
    show();
  };

  const track = async (job, work) => {
    underWay.add(job);
    const timer = setTimeout(complain, OVERDUE_MS, job);
    show();
    try {
      return await work();
    } finally {
      clearTimeout(timer);
      underWay.delete(job);
      show();
    }
  };

  const whyTurnedAway = (response) => {
    if (response.headers.get("Content-Type")?.startsWith("text/plain")) return response.text();
    return text(response.status === 413 ? "oversize" : "blocked");
  };

  // Rejects with the reason, unless the request was aborted.
  const repeat = async (job, url, request, timeout = FIRST_TIMEOUT_MS) => {
    for (let pause = 250; !request.signal?.aborted; pause = Math.min(2 * pause, 2000)) {
      if (Date.now() - job.began > GIVE_UP_MS) throw text("unknown");
      const attempt = new AbortController();
      const abort = (job.hurry = () => attempt.abort());
      const timer = setTimeout(() => ((timeout *= 2), abort()), timeout);
      request.signal?.addEventListener("abort", abort);
      let response;
      try {
        response = await fetch(url, { ...request, signal: attempt.signal });
        const streams = response.headers.get("Content-Type")?.includes("event-stream");
        // Read to its end, since the line may be cut halfway through.
        job.showsResult = streams || (await response.clone().blob()).size > 0;
      } catch {
        response = undefined;
      }
      clearTimeout(timer);
      if (request.signal?.aborted) break;
      const answer = response?.headers.get("Sns-Answer");
      if (answer && answer !== "pending") return response;
      if (!answer && response?.status < 500) throw await whyTurnedAway(response);
      complain(job);
      await new Promise((resume) => setTimeout((job.hurry = resume), pause));
    }
    throw request.signal.reason;
  };

  // A browser cannot send a file that changed on disk after it was chosen.
  const copy = async (file, input) => {
    try {
      return new File([await file.arrayBuffer()], file.name);
    } catch {
      input.value = ""; // Or choosing the same file again would be no change.
      throw text("unreadable");
    }
  };

  const post = async (tap, url, request) => {
    let body = new URLSearchParams(tap.body);
    let timeout = FIRST_TIMEOUT_MS;
    for (const [name, value] of [...tap.body]) {
      if (!(value instanceof File)) continue;
      (body = tap.body).set(name, await copy(value, tap.source.elements[name]));
      timeout += value.size / SLOWEST_BYTES_PER_MS;
    }
    body.set("nonce", crypto.getRandomValues(new Uint32Array(4)).join("-"));
    const headers = { ...request.headers, "Sns-Tap": "true" };
    return repeat(tap, url, { method: "POST", body, headers, signal: request.signal }, timeout);
  };

  // The page stays until its last tap is answered, and hands its notice on to the next.
  const leave = () => {
    if (!destination || pending().length) return;
    const { textContent, classList } = part("notice");
    sessionStorage.notice = JSON.stringify([textContent, classList.contains("good")]);
    leftAt = Date.now();
    if (destination === true) location.reload();
    else location.assign(destination);
  };

  // Taps go out one after the other. `tap.body` is read when its turn has come.
  const send = (tap, url, request = {}) => {
    const earlier = queue;
    tap.began = Date.now();
    if (!pending().length) say("");
    const answer = track(tap, async () => {
      const response = await earlier.then(() => (tap.prepare?.(), post(tap, url, request)));
      const { ok, headers } = response;
      const needsWord = ok && tap.overdue && !tap.showsResult && !part("notice").textContent;
      if (headers.get("Sns-Answer") === "unknown") say(text("unknown"));
      else if (needsWord) say(text("counted"), true);
      destination = headers.get("HX-Redirect") ?? (headers.has("HX-Refresh") || destination);
      tap.counted = ok;
      return response;
    });
    queue = answer.catch(() => {}).then(leave);
    return answer;
  };

  // Tells a tap that must not be sent now why it was not.
  const refuses = (clashes) => {
    const clash = pending().find(clashes);
    if (Date.now() - clash?.began > DOUBLE_TAP_MS) {
      clash.tappedAgain = true;
      complain(clash);
    }
    if (Date.now() - leftAt > FIRST_TIMEOUT_MS) leave(); // The next page never came.
    return !!(clash || destination);
  };

  const get = (url, request) => {
    const job = { began: Date.now() };
    return track(job, () => repeat(job, url, request));
  };

  // For when the line is known to be back.
  const hurry = () => underWay.forEach((job) => job.overdue && job.hurry?.());

  document.addEventListener("submit", async (event) => {
    const { target: form, submitter } = event;
    if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
    event.preventDefault();
    if (refuses((tap) => tap.source === form)) return;
    if (submitter?.dataset.confirm && !confirm(submitter.dataset.confirm)) return;
    window.stop(); // As a browser's own submission does, so that no timed reload cuts in.
    const body = new FormData(form);
    if (submitter?.name) body.append(submitter.name, submitter.value);
    const url = submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? "";
    const response = await send({ source: form, body }, url).catch(say);
    if (!response || destination) return;
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    document.title = page.title;
    document.body = page.body;
    document.querySelector(".problem, .errorlist")?.scrollIntoView({ block: "center" });
  });

  document.addEventListener("click", ({ target }) => target.id === "notice" && say(""));
  addEventListener("online", hurry);
  addEventListener("beforeunload", (event) => {
    if (pending().some((tap) => tap.overdue)) event.preventDefault();
  });
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted) show((destination = undefined));
    if (sessionStorage.notice) say(...JSON.parse(sessionStorage.notice));
    delete sessionStorage.notice;
  });

  return { DOUBLE_TAP_MS, send, get, refuses, hurry, say, text };
})();
