// Refuses a file or a paste that is too large before it is sent, sends a file once it is chosen,
// and shows how far it has got.

for (const input of document.querySelectorAll(":is(input, textarea)[data-most]")) {
  input.addEventListener("change", () => {
    const size = (input.files?.[0] ?? new Blob([input.value])).size;
    const limit = `${Math.floor(input.dataset.most / 2 ** 20)} MB`;
    input.setCustomValidity(size > input.dataset.most ? `That is larger than the limit of ${limit}.` : "");
    if (input.files?.length) input.form.requestSubmit();
  });
}

for (const sending of document.querySelectorAll(".sending")) {
  const form = sending.closest("form");
  const [bar, words] = sending.children;
  const show = (share) => {
    // Reading takes a time that nobody can tell, which a bar with no value shows.
    if (share < 1) bar.value = share;
    else bar.removeAttribute("value");
    words.textContent = share < 1 ? "Sending…" : "Reading…";
    sending.hidden = false;
  };
  form.addEventListener("htmx:beforeSend", ({ detail: { xhr } }) => {
    show(0);
    xhr.upload.addEventListener("progress", ({ loaded, total }) => show(loaded / total));
  });
  form.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
    if (xhr.getResponseHeader("HX-Redirect")) return;
    sending.hidden = true;
    // So that the same file, once mended, counts as a new choice.
    form.reset();
  });
}
