// A trial runs for as long as its request does.
{
  const form = document.getElementById("trial");
  const stop = () => form && htmx.trigger(form, "htmx:abort");

  document.getElementById("stop")?.addEventListener("click", stop);
  addEventListener("pagehide", stop);
}
