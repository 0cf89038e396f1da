function startPrediction(root) {
  const buttons = [...root.querySelector(".controls").children];
  const verdict = root.querySelector(".verdict");
  const truth = buttons[root.dataset.truth];

  function answer(chosen) {
    if (root.dataset.answered) return;
    root.dataset.answered = chosen === truth ? "right" : "wrong";
    verdict.textContent =
      chosen === truth
        ? `Right: ${truth.textContent}.`
        : `You said ${chosen.textContent}, but the answer is ${truth.textContent}.`;
    for (const button of buttons) button.setAttribute("aria-disabled", button !== chosen);
    root.querySelector(".reveal")?.removeAttribute("hidden");
  }

  for (const button of buttons) button.addEventListener("click", () => answer(button));
}

/** Show a lecture one slide at a time, and each slide one fragment at a time. */
function startLecture(presentButton) {
  const mode = document.body.classList;
  const slides = [...document.querySelectorAll(".slide")];
  const cellsOf = (slide) => [...slide.querySelectorAll(":scope > .cell")];
  // A stop is a slide, and how many of its cells are on show.
  const stops = slides.flatMap((slide) =>
    cellsOf(slide)
      .flatMap((cell, i) => (i > 0 && cell.matches(".fragment") ? [i] : []))
      .concat(Infinity)
      .map((shown) => ({ slide, shown })),
  );
  let at = 0;

  function show(wanted) {
    at = Math.max(0, Math.min(wanted, stops.length - 1));
    const { slide, shown } = stops[at];
    for (const other of slides) other.classList.toggle("current", other === slide);
    cellsOf(slide).forEach((cell, i) => cell.classList.toggle("waiting", i >= shown));
    slide.focus({ preventScroll: true });
    scrollTo(0, 0);
    cellsOf(slide).findLast((cell) => cell.matches(".fragment:not(.waiting)"))?.scrollIntoView({ block: "nearest" });
  }

  const actions = {
    PageDown: () => show(at + 1),
    ArrowRight: () => show(at + 1),
    PageUp: () => show(at - 1),
    ArrowLeft: () => show(at - 1),
    s: () => mode.toggle("with-notes"),
    c: () => mode.toggle("with-code"),
    Escape: () => {
      mode.remove("presenting");
      stops[at].slide.scrollIntoView();
    },
  };

  presentButton.addEventListener("click", () => {
    mode.add("presenting");
    show(at);
  });
  for (const link of document.querySelectorAll('.slide a[href^="#"]')) {
    const target = document.getElementById(link.hash.slice(1))?.closest(".slide");
    if (!target) continue;
    link.addEventListener("click", () => {
      if (mode.contains("presenting")) show(stops.findIndex((stop) => stop.slide === target));
    });
  }
  document.addEventListener("keydown", (event) => {
    const action = actions[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    const taken = event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey;
    if (!action || taken || !mode.contains("presenting")) return;
    event.preventDefault();
    action();
  });
}

document.body.classList.add("live");
document.querySelectorAll(".stepper[role=group]").forEach(startStepper);
document.querySelectorAll(".prediction[data-truth]").forEach(startPrediction);
document.querySelectorAll("nav > .present").forEach(startLecture);
