// The host's controls. The server decides everything; this page only asks for the next ball.
(() => {
  const form = document.getElementById("controls");
  if (!form) return;
  const told = document.getElementById("told");
  const caller = () => document.querySelector("[data-calls]").dataset;
  const calls = () => caller().calls.split(" ").filter(Boolean);
  const controls = callingControls(form, callNext);
  let seen = { calls: calls().length, wins: caller().wins };
  let called = 0; // by this page, which the stream may not have shown yet
  let busy = false;

  async function ask(fields) {
    const body = new FormData(form);
    body.delete("automatic");
    Object.entries(fields).forEach(([name, value]) => body.set(name, value));
    const options = { method: "POST", body, redirect: "error", signal: AbortSignal.timeout(10_000) };
    return (await fetch(form.action, options)).json();
  }

  async function callNext(automatic) {
    if (busy || caller().state !== "open") return;
    busy = true;
    const fields = { after: Math.max(calls().length, called), automatic };
    try {
      let reply = await ask(fields);
      if (reply.question) {
        reply = confirm(reply.question) ? await ask({ ...fields, accept: reply.accept }) : { pause: true };
      }
      told.textContent = reply.told ?? "";
      called = reply.ball ? fields.after + 1 : 0;
      if (reply.ball && form.elements.ball) form.elements.ball.value = "";
      if (reply.pause) controls.pause();
    } catch {
      told.textContent = form.dataset.offline;
      controls.pause();
    }
    busy = false;
    controls.restartTimer();
  }

  document.addEventListener("htmx:afterSettle", (event) => {
    if (event.detail.target?.id === "checked") {
      const dialog = document.getElementById("check-dialog");
      if (!dialog.open) dialog.showModal();
      controls.pause();
    }
    const now = { calls: calls().length, wins: caller().wins };
    if (now.calls > seen.calls) {
      controls.say(calls().at(-1));
      controls.restartTimer();
    }
    if (Number(now.wins) > Number(seen.wins)) {
      controls.pause();
      document.dispatchEvent(new Event("sweepstake:confetti"));
    }
    seen = now;
  });
  document.getElementById("check-dialog").addEventListener("close", () => {
    document.getElementById("checking").reset();
    (form.elements.ball ?? form.elements.next).focus();
  });
})();
