// The join page's button says who one is about to be.
{
  const caption = () => {
    const form = document.getElementById("newcomer");
    if (!form) return;
    const { named, nameless } = form.querySelector("button").dataset;
    const offered = form.querySelector(":checked")?.dataset.name ?? "";
    const name = form.elements.name.value.trim() || offered;
    form.elements.name.placeholder = offered;
    form.querySelector("button").textContent = name ? named.replace("{name}", () => name) : nameless;
  };

  document.addEventListener("input", caption);
  caption();
}
