// Conveniences on the organiser's screens. Each screen works without them.
(() => {
  for (const button of document.querySelectorAll("[data-copy]")) {
    const words = button.textContent;
    button.addEventListener("click", () => {
      document.getElementById(button.dataset.copy).select();
      // The newer clipboard API needs HTTPS, which an intranet often lacks.
      if (document.execCommand("copy")) button.textContent = button.dataset.done;
      setTimeout(() => (button.textContent = words), 2000);
    });
  }

  const prizeInWords = document.querySelector("[data-if-free]");
  if (prizeInWords) {
    const { price, words } = prizeInWords.closest("form").elements;
    const show = () => (prizeInWords.hidden = /[1-9]/.test(price.value) && !words.value);
    price.addEventListener("input", show);
    show();
  }

  const proposals = document.getElementById("proposed-deadlines");
  if (proposals) {
    const deadlines = JSON.parse(proposals.textContent);
    const { tournament, closes_at: deadline } = proposals.closest("form").elements;
    let proposed = deadlines[tournament.value] ?? "";
    tournament.addEventListener("change", () => {
      const untouched = deadline.value === proposed;
      proposed = deadlines[tournament.value] ?? "";
      if (untouched) deadline.value = proposed;
    });
  }

  document.querySelector(".score.refused input.goals")?.focus();
})();
