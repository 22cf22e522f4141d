// Keeps the socket alive, and says so when the screen may be out of date.
{
  const NO_SEAT = 4403;
  const SILENCE_MS = 10000; // More than two of the server's heartbeats.
  const GRACE_MS = 1200;

  const socket = document.getElementById("socket");
  const stale = document.getElementById("stale");
  let heardAt = Date.now();
  let staleTimer, overdueTimer, expected;

  const doubt = () => (staleTimer ??= setTimeout(() => (stale.hidden = false), GRACE_MS));

  // A sleeping phone may leave a dead socket open, so a new one is the only safe kind.
  const reconnect = () => {
    heardAt = Date.now();
    doubt();
    htmx.process(socket, true);
    htmx.trigger(socket, "connect");
  };

  // Each push builds on the one before, so after a gap only a new socket's full view will do.
  socket.addEventListener("htmx:ws:after:connection", () => {
    expected = 0;
    taps.hurry();
  });
  socket.addEventListener("htmx:ws:before:message:incoming", (event) => {
    const { number, version } = JSON.parse(event.detail.message.data);
    event.detail.message.version = String(version);
    if (number === expected++) return;
    event.preventDefault();
    reconnect();
  });

  socket.addEventListener("htmx:ws:after:message:incoming", ({ detail: { message } }) => {
    heardAt = Date.now();
    clearTimeout(staleTimer);
    staleTimer = undefined;
    stale.hidden = true;
    if (socket.dataset.version !== message.version) {
      socket.dataset.version = message.version;
      document.dispatchEvent(new Event("table:changed"));
    }
  });

  // The server leaves out the rows of a list that have not changed.
  htmx.registerExtension("abridged", {
    htmx_before_morph_node: (_row, { newNode }) => !newNode.hasAttribute("data-same"),
  });

  // One of their stand-ins is left only where a row had gone missing.
  document.addEventListener("htmx:finally:swap", () => {
    if (document.querySelector("[data-same]")) reconnect();
  });

  socket.addEventListener("htmx:ws:close", ({ detail }) => {
    if (detail.code === NO_SEAT) location.reload();
    else doubt();
  });

  // An answered command is followed by a push. If none comes, the socket is dead.
  document.addEventListener("table:commanded", ({ detail: sentAt }) => {
    clearTimeout(overdueTimer);
    overdueTimer = setTimeout(() => heardAt < sentAt && reconnect(), GRACE_MS);
  });

  setInterval(() => !document.hidden && Date.now() - heardAt > SILENCE_MS && reconnect(), 1000);
  // Not sooner: htmx may start before its extension, or those who listen to pushes, have loaded.
  document.addEventListener("DOMContentLoaded", () => {
    htmx.process(document.body); // htmx itself starts on a timer, which a quick tap can beat.
    reconnect();
  });
  addEventListener("online", reconnect);
  addEventListener("offline", doubt);
  addEventListener("pageshow", (event) => event.persisted && reconnect());
  document.addEventListener("visibilitychange", () => document.hidden || reconnect());
}
