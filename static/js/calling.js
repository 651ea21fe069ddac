// What the host's screen and the family caller share: the space bar, the timer and the voice.
function callingControls(form, callNext) {
  const { automatic, every, speak } = form.elements;
  let timer;

  // Timed from the last ball, whoever called it, so that two hosts do not double the pace.
  function restartTimer() {
    clearTimeout(timer);
    if (automatic?.checked) timer = setTimeout(() => callNext(true), every.value * 1000);
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    callNext(false);
  });
  every?.addEventListener("change", restartTimer);
  every?.addEventListener("pointerdown", () => every.addEventListener("change", () => every.blur(), { once: true }));
  automatic?.addEventListener("change", () => (automatic.checked ? callNext(false) : restartTimer()));
  // After a mouse click the space bar should call a ball, not work that control again.
  form.addEventListener("click", (event) => event.detail && event.target.type === "checkbox" && event.target.blur());
  document.addEventListener("keydown", (event) => {
    const hasOwnUse = event.target.closest("input, select, button:not(#next), dialog");
    if (event.code !== "Space" || hasOwnUse || !automatic) return;
    event.preventDefault();
    if (!event.repeat) callNext(false);
  });
  document.getElementById("speak").hidden = !window.speechSynthesis;

  return {
    restartTimer,
    pause() {
      if (automatic) automatic.checked = false;
      restartTimer();
    },
    say(ball, more = "") {
      if (!speak.checked || !window.speechSynthesis) return;
      const digits = ball > 9 ? `${[...String(ball)].join(", ")}. ` : "";
      const speech = new SpeechSynthesisUtterance(`${digits}${ball}${more && `. ${more}`}`);
      speech.lang = document.documentElement.lang;
      speechSynthesis.cancel();
      speechSynthesis.speak(speech);
    },
  };
}
