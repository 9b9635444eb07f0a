// The one classic script. It runs where modules cannot be loaded, and so can say why they were not.
{
  /** @param {string} message */
  const refuse = (message) => {
    document.body.dataset.state = "failed";
    document.getElementById("error")?.replaceChildren(message);
  };

  // The web player has a way of its own to try again, and cancels this one.
  document.addEventListener("click", (event) => {
    if (event.target === document.getElementById("again") && !event.defaultPrevented) location.reload();
  });

  if (location.protocol === "file:") {
    refuse(
      "Browsers do not let a page that is opened from a disk read its own files.\n\n" +
        "Upload this folder to any web host, or preview it with `tilebeam export PATH --web --serve`.",
    );
  } else {
    // In a sandbox, this script has no address of its own for a relative one to start from.
    import(new URL(`${document.body.dataset.kind}/main.js`, location.href).href).catch((error) => {
      const advice =
        window.origin === "null"
          ? "This frame's sandbox keeps the page from reading its own files. Add allow-same-origin to it."
          : "The page's scripts could not be loaded. Try again, or check that every file was uploaded.";
      refuse(`${advice}\n\n${error}`);
    });
  }
}
