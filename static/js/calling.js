// What the host's screen and the family caller share: the space bar, the timer and the voice.
function callingControls(form, callNext) {
  const { automatic, every, speak } = form.elements;
  let timer;

  // The wait for an automatic call starts again at every ball, whoever called it. Otherwise two
  // hosts' screens would call at twice the pace.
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
  // A clicked control keeps the focus, and the space bar would press it again. It should call a ball.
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
