// Show what is done, in the sidebar and on the welcome page.
const SITE = new URL("..", document.currentScript.src);

function showProgress() {
  const everything = Object.values(SETTINGS.pages).flat();
  const countDone = (names) => names.filter((name) => answers.get(name)?.passed).length;
  // Some hosts drop ".html" from the address.
  const pathOf = (address) => new URL(address, SITE).pathname.replace(/\.html$/, "");
  const namesAt = new Map(
    Object.entries(SETTINGS.pages).map(([page, names]) => [pathOf(page), names]),
  );

  const summary = document.getElementById("your-progress");
  const links = [
    ...document.querySelectorAll("nav.bd-links a"),
    ...(summary?.parentNode.querySelectorAll("table a") ?? []),
  ];
  const marks = links.flatMap((link) => {
    const names = namesAt.get(pathOf(link.href));
    if (!names?.length) return [];
    const mark = link.appendChild(document.createElement("span"));
    mark.className = "progress-mark";
    return [{ mark, names }];
  });
  const total = Object.assign(document.createElement("a"), {
    className: "progress-total",
    href: new URL(`${SETTINGS.home}#your-progress`, SITE),
  });
  document.querySelector("nav.bd-links")?.before(total);

  answers.watch(() => {
    for (const { mark, names } of marks) {
      const done = countDone(names);
      mark.hidden = done === 0;
      mark.textContent = done === names.length ? " ✓ done" : ` ${done} of ${names.length}`;
    }
    const done = countDone(everything);
    const begun = everything.some((name) => answers.get(name));
    total.hidden = !begun;
    total.textContent = `${done} of ${everything.length} exercises done`;
    if (!summary) return;
    summary.hidden = false;
    summary.querySelector("p").textContent =
      `You have done ${done} of the ${everything.length} exercises that run on this site.`;
    summary.querySelector("button").hidden = !begun;
  });

  summary?.querySelector("button").addEventListener("click", () => {
    if (confirm("Delete all your answers and ticks from this browser?")) {
      for (const name of everything) answers.set(name, null);
    }
  });
}

showProgress();
