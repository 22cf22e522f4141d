// Shows a table's notices, and opens the table when one is tapped.

addEventListener("push", (event) => {
  const { title, body, link, tag } = event.data.json();
  event.waitUntil(registration.showNotification(title, { body, tag, renotify: true, data: link }));
});

const show = async (link) => {
  const pages = await clients.matchAll({ type: "window", includeUncontrolled: true });
  await (pages.find((page) => page.url === link)?.focus() ?? clients.openWindow(link));
};

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(show(event.notification.data));
});
