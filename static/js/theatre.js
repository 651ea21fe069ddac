// Fills the big screen for a few seconds when a team goes out or someone wins, then clears it.
(() => {
  const SECONDS = 7;
  const wings = document.getElementById("live-theatre");
  const teamsOut = () => [...wings.querySelectorAll("[data-team]")].map((each) => each.dataset.team);
  const winners = () => wings.querySelector("[data-winners]")?.dataset.winners;
  const queue = [];
  let seen = { teams: teamsOut(), winners: winners() };

  function playNext() {
    if (!queue.length || document.querySelector(".act.playing")) return;
    const act = wings.parentElement.appendChild(queue.shift());
    act.classList.add("playing");
    if (act.dataset.winners) document.dispatchEvent(new Event("sweepstake:confetti"));
    setTimeout(() => {
      act.remove();
      playNext();
    }, SECONDS * 1000);
  }

  document.addEventListener("htmx:afterSettle", () => {
    const now = { teams: teamsOut(), winners: winners() };
    if (now.teams.some((team) => !seen.teams.includes(team))) {
      const act = wings.querySelector("[data-act=out]").cloneNode(true);
      for (const team of act.querySelectorAll("[data-team]")) {
        if (seen.teams.includes(team.dataset.team)) team.remove();
      }
      queue.push(act);
    }
    if (now.winners && now.winners !== seen.winners) {
      queue.push(wings.querySelector("[data-act=win]").cloneNode(true));
    }
    queue.splice(0, queue.length - 2); // after a burst of results, show only the last
    seen = now;
    playNext();
  });
})();
