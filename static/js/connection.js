// Keeps the page connected, and says so when the screen may be out of date. Pushes come by a socket
// or, for as long as no socket brings any, by a stream over plain HTTP.
{
  const NO_SEAT = 4403;
  const BROKEN = 1006;
  const SILENCE_MS = 10000; // More than two of the server's heartbeats.
  const GRACE_MS = 1200;
  const SOCKETS_LEAD_MS = 800;
  const CONNECTING_MS = 5000;
  const socket = document.getElementById("socket");
  const stale = document.getElementById("stale");
  let heardAt = Date.now();
  let staleTimer, overdueTimer, streamTimer, expected, line, dialledAt, stream;

  const showOutdated = (is) => stale.toggleAttribute("hidden", !document.body.classList.toggle("outdated", is));
  const doubt = () => (staleTimer ??= setTimeout(showOutdated, GRACE_MS, true));

  const heard = ({ version, figures }) => {
    heardAt = Date.now();
    clearTimeout(staleTimer);
    staleTimer = undefined;
    showOutdated(false);
    if (figures) document.dispatchEvent(new CustomEvent("table:figures", { detail: figures }));
    if (socket.dataset.version === String(version)) return;
    socket.dataset.version = version;
    document.dispatchEvent(new Event("table:changed"));
  };

  const hungUp = (code) => (code === NO_SEAT ? location.reload() : doubt());

  const closeStream = () => {
    clearTimeout(streamTimer);
    stream?.close();
    stream = undefined;
  };

  const openStream = () => {
    if (stream || document.hidden) return;
    const url = socket.getAttribute("hx-ws:connect").replace("/socket/", "/stream/");
    const own = (stream = new EventSource(url));
    let swapped = Promise.resolve();
    own.addEventListener("message", ({ data }) => {
      const push = JSON.parse(data);
      const { number, content: text } = push;
      if (!number) taps.hurry();
      own.works = true;
      line.config.reconnect = false; // The socket gets its next chance when this stream ends.
      const swap = { sourceElement: socket, target: socket, swap: "none", text };
      swapped = swapped.then(() => text && htmx.swap(swap)).then(() => heard(push), reconnect);
    });
    own.addEventListener("close", ({ data }) => (closeStream(), hungUp(Number(data))));
    own.addEventListener("error", () => (own.works ? reconnect() : closeStream()));
  };

  // A sleeping phone may leave a dead connection open, so a new one is the only safe kind. But
  // waking fires several events, and Safari can hang once a socket is closed while it connects.
  const reconnect = () => {
    const streamed = stream?.works;
    heardAt = Date.now();
    doubt();
    if (line?.socket?.readyState !== WebSocket.CONNECTING || heardAt - dialledAt > CONNECTING_MS) {
      closeStream();
      htmx.process(socket, true);
      htmx.trigger(socket, "connect");
    }
    if (streamed) closeStream();
    clearTimeout(streamTimer);
    streamTimer = setTimeout(openStream, streamed ? 0 : SOCKETS_LEAD_MS);
  };

  socket.addEventListener("htmx:ws:before:connection", ({ detail }) => {
    line = detail.connection;
    dialledAt = Date.now();
  });

  // Each push builds on the one before, so after a gap only a new socket's full view will do.
  socket.addEventListener("htmx:ws:after:connection", () => {
    expected = 0;
    taps.hurry();
  });

  socket.addEventListener("htmx:ws:before:message:incoming", (event) => {
    const { number } = (event.detail.message.push = JSON.parse(event.detail.message.data));
    line.config.reconnect = true;
    if (number === expected++) return closeStream();
    event.preventDefault();
    reconnect();
  });

  socket.addEventListener("htmx:ws:after:message:incoming", ({ detail }) => {
    heard(detail.message.push);
  });

  socket.addEventListener("htmx:ws:close", ({ detail: { code } }) => {
    if (!stream?.works) hungUp(code);
    if (code === BROKEN) openStream();
  });

  // The server leaves out the rows of a list that have not changed.
  htmx.registerExtension("abridged", {
    htmx_before_morph_node: (_row, { newNode }) => !newNode.hasAttribute("data-same"),
  });

  // One of their stand-ins is left only where a row had gone missing.
  document.addEventListener("htmx:finally:swap", () => {
    if (document.querySelector("[data-same]")) reconnect();
  });

  // An answered command is followed by a push. If none comes, the connection is dead.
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
  addEventListener("pagehide", closeStream);
  // A browser has only six connections to a host, so a hidden page gives its stream up.
  document.addEventListener("visibilitychange", () => (document.hidden ? closeStream : reconnect)());

  // "Open in browser" passes on nothing but the address, so the address must lead to the seat.
  if (socket.dataset.carry) {
    const address = new URL(location);
    address.searchParams.set("carry", socket.dataset.carry);
    history.replaceState(null, "", address);
  }
}
