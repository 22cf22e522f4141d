// Calls a player whose turn it is, and switches sound and theme.
{

  const root = document.documentElement;
  const title = document.title;
  const soundIsOn = () => !document.cookie.includes("sound=off");
  // Safari keeps a script's cookie for a week at most, so the server sets it again.
  const keep = (name, value) => {
    document.cookie = `${name}=${value}; path=/; samesite=lax`;
    const body = new URLSearchParams({ [name]: value });
    const headers = { "X-CSRFToken": document.body.dataset.csrf };
    fetch("/preferences/", { method: "POST", body, headers, keepalive: true }).catch(() => {});
  };
  const tintBrowser = () => {
    const { backgroundColor } = getComputedStyle(document.body);
    document.querySelector("[name=theme-color]").content = backgroundColor;
  };
  const calling = () => document.querySelector("[data-cue]");
  const heard = new Set([calling()?.dataset.cue]);
  let audio;

  const chime = (pitch) => {
    const tone = new OscillatorNode(audio, { frequency: pitch });
    const volume = new GainNode(audio, { gain: 0.2 });
    volume.gain.exponentialRampToValueAtTime(0.001, audio.currentTime + 0.4);
    tone.connect(volume).connect(audio.destination);
    tone.start();
    tone.stop(audio.currentTime + 0.4);
  };

  const announce = () => {
    const call = calling();
    document.title = call ? `● ${call.textContent.trim()} · ${title}` : title;
    if (!call || heard.has(call.dataset.cue)) return;
    heard.clear();
    heard.add(call.dataset.cue);
    const danger = call.classList.contains("danger");
    if (!audio) return; // Browsers allow neither before the first tap.
    navigator.vibrate?.(danger ? [90, 60, 90] : 150);
    if (soundIsOn()) chime(danger ? 330 : 660);
  };


  document.addEventListener("click", ({ target }) => {
    setTimeout(() => (audio ??= new AudioContext()).resume(), 300);
    if (target.matches("[data-sound]")) keep("sound", target.checked ? "on" : "off");
    if (target.closest("[data-switch-theme]")) {
      root.dataset.theme = getComputedStyle(root).colorScheme === "dark" ? "light" : "dark";
      keep("theme", root.dataset.theme);
      tintBrowser();
    }
  });
  document.addEventListener("table:changed", announce);

  announce();
  tintBrowser();
}
