// What every page needs: chiefly, times in the viewer's own zone.
(() => {
  document.documentElement.classList.add("scripted");

  // The server reads typed times in this zone (sweepstake/middleware.py).
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  document.cookie = `sweepstake_zone=${zone}; path=/; max-age=31536000; samesite=lax`;

  const clock = { hour: "2-digit", minute: "2-digit" };
  const format = (options) => new Intl.DateTimeFormat(document.documentElement.lang, options);
  const styles = {
    day: format({ day: "numeric", month: "long" }),
    kickoff: format({ weekday: "short", day: "numeric", month: "short", ...clock }),
    full: format({ day: "numeric", month: "short", year: "numeric", ...clock }),
  };

  function localise() {
    for (const time of document.querySelectorAll("time[data-style]")) {
      time.textContent = styles[time.dataset.style].format(new Date(time.dateTime));
      delete time.dataset.style;
    }
  }

  document.querySelector("[data-print]")?.addEventListener("click", () => print());
  localise();
  document.addEventListener("htmx:afterSettle", localise);
})();
