// Refuses a file or a paste that is too large before it is sent, and sends a lone file once chosen.

for (const input of document.querySelectorAll(":is(input, textarea)[data-most]")) {
  input.addEventListener("change", () => {
    const size = (input.files?.[0] ?? new Blob([input.value])).size;
    const limit = `${Math.floor(input.dataset.most / 2 ** 20)} MB`;
    input.setCustomValidity(size > input.dataset.most ? `That is larger than the limit of ${limit}.` : "");
    if (input.files?.length) input.form.requestSubmit();
  });
}

addEventListener("submit", ({ target, submitter }) => {
  if (target.enctype === "multipart/form-data") (submitter ?? target.querySelector("button")).textContent = "Reading…";
});
