// Subscribes this browser to a table's notices.

const subscribe = async ({ serverKey, worker, table }) => {
  // Each table has a scope, and so a subscription, of its own. The worker controls no page.
  const scope = new URL(`${table}/`, new URL(worker, location));
  const registration = await navigator.serviceWorker.register(worker, { scope });
  const arriving = registration.installing ?? registration.waiting;
  while (!registration.active) {
    if (arriving.state === "redundant") throw new Error("the worker did not start");
    await new Promise((changed) => (arriving.onstatechange = changed));
  }
  // An earlier one may be dead, or tied to another server's key.
  await (await registration.pushManager.getSubscription())?.unsubscribe();
  return registration.pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: serverKey });
};

document.addEventListener("click", async ({ target }) => {
  if (!target.matches("#subscribe button")) return;
  const { form } = target;
  const { unable, denied, failed } = form.dataset;
  if (!(navigator.serviceWorker && window.PushManager)) return taps.say(unable);
  if ((await Notification.requestPermission()) !== "granted") return taps.say(denied);
  target.disabled = true;
  try {
    const { endpoint, keys } = (await subscribe(form.dataset)).toJSON();
    form.elements.address.value = endpoint;
    form.elements.public_key.value = keys.p256dh;
    form.elements.auth.value = keys.auth;
    form.requestSubmit();
  } catch {
    taps.say(failed);
  }
  target.disabled = false;
});
