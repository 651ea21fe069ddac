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
  let typed = Promise.resolve();

  async function ask(fields) {
    const body = new FormData(form);
    body.delete("automatic");
    Object.entries(fields).forEach(([name, value]) => body.set(name, value));
    const options = { method: "POST", body, redirect: "error", signal: AbortSignal.timeout(10_000) };
    return (await fetch(form.action, options)).json();
  }

  function callNext(automatic) {
    const box = form.elements.ball;
    if (!box) return busy || send({ automatic });
    // Numbers from a real bag are sent in turn, so the host can type on while one is in flight.
    const ball = box.value.trim();
    box.value = "";
    if (ball) typed = typed.then(() => send({ ball }));
  }

  async function send(fields) {
    if (caller().state !== "open") return;
    busy = true;
    fields.after = Math.max(calls().length, called);
    let reply;
    try {
      reply = await ask(fields);
      if (reply.question) {
        reply = confirm(reply.question) ? await ask({ ...fields, accept: reply.accept }) : { pause: true };
      }
    } catch {
      reply = { told: form.dataset.offline, pause: true };
    }
    called = reply.ball ? fields.after + 1 : 0;
    told.textContent = fields.ball && !reply.ball ? `${fields.ball}? ${reply.told ?? ""}` : (reply.told ?? "");
    if (reply.pause) controls.pause();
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
    if (now.calls < seen.calls) called = 0; // one was taken back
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
