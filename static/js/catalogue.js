// A browser cannot send a file that was saved again after it was chosen, and reports that as a
// network failure. So the import form checks its file before each request.
{
  async function send(form, submitter) {
    const [file] = form.file.files;
    try {
      await file?.slice(0, 1).arrayBuffer();
    } catch {
      form.file.value = "";
      form.querySelector("#preview").replaceChildren(form.querySelector("template").content.cloneNode(true));
      return;
    }
    form.previewed.value = submitter?.dataset.previewed ?? "";
    if (file) htmx.trigger(form, "readable");
  }

  for (const type of ["change", "submit"]) {
    document.addEventListener(type, (event) => {
      const form = event.target.closest("form.import");
      if (!form) return;
      event.preventDefault();
      send(form, event.submitter);
    });
  }
}
