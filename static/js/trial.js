// A trial runs for as long as its request does.
{
  const form = document.getElementById("trial");
  const stop = () => form && htmx.trigger(form, "htmx:abort");

  document.getElementById("stop")?.addEventListener("click", stop);
  addEventListener("pagehide", stop);

  // Figures hold only for the settings that they were played with.
  form?.addEventListener("input", () => {
    stop();
    document.getElementById("results").replaceChildren();
  });
}
