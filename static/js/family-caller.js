// A caller with no game behind it. The calls so far stay in this browser.
(() => {
  const squares = [...document.querySelectorAll(".board > li")];
  const controls = callingControls(document.getElementById("controls"), callNext);
  const element = (tag, text) => Object.assign(document.createElement(tag), { textContent: text });
  const ending = document.getElementById("told");
  let calls = (localStorage.getItem("housie-calls") ?? "").split(" ").filter(Boolean).map(Number);
  let calledAt = 0;

  function show() {
    localStorage.setItem("housie-calls", calls.join(" "));
    const last = calls.at(-1);
    const ball = document.querySelector(".caller .ball");
    ball.textContent = last ?? "?";
    ball.className = `ball tens-${last ? Math.floor(last / 10) : "none"}`;
    squares.forEach((square, index) => {
      const number = index + 1;
      square.replaceChildren(calls.includes(number) ? element("mark", number) : number);
      square.classList.toggle("now", number === last);
    });
    document.querySelector(".in-order").replaceChildren(...calls.map((each) => element("li", each)));
    const finished = calls.length === squares.length;
    ending.textContent = finished ? ending.dataset.words : "";
    document.querySelector(".caller").dataset.state = finished ? "decided" : "open";
    if (finished) controls.pause();
  }

  function callNext() {
    const left = squares.map((_, index) => index + 1).filter((each) => !calls.includes(each));
    if (!left.length) return controls.pause();
    if (Date.now() - calledAt > 500) {
      calledAt = Date.now(); // a double click is one ball
      calls.push(left[Math.floor(Math.random() * left.length)]);
      show();
      controls.say(calls.at(-1), ending.textContent);
    }
    controls.restartTimer();
  }

  document.getElementById("restart").addEventListener("click", (event) => {
    if (!confirm(event.target.dataset.question)) return;
    calls = [];
    controls.pause();
    show();
    document.getElementById("next").focus();
  });
  show();
})();
