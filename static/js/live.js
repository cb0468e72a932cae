// Keep the page current. The socket only says that something changed.

import { refresh } from "./refresh.js";

const GATHER_MS = 200;
// Everyone on a work gets a hint at the same instant, and should not all ask at the same instant.
const SPREAD_MS = 600;
const RECONNECT_MS = 3000;
const POLL_MS = 5000;
const SHUT_OUT = 4403;

let gathering = null;
let missed = false;
function hint() {
  gathering ??= setTimeout(async () => {
    gathering = null;
    if (document.hidden) missed = true;
    else await refresh();
  }, GATHER_MS + Math.random() * SPREAD_MS);
}

document.addEventListener("visibilitychange", () => {
  if (missed && !document.hidden) {
    missed = false;
    refresh();
  }
});

function connect(path) {
  const socket = new WebSocket(new URL(path, location.href.replace(/^http/, "ws")));
  // Whatever happened before the socket opened was missed.
  socket.addEventListener("open", hint);
  socket.addEventListener("message", hint);
  // The page stays, since it may hold typing, and signing in again in another tab revives it.
  const notice = document.getElementById("shut-out");
  socket.addEventListener("open", () => (notice.hidden = true));
  socket.addEventListener("close", ({ code }) => {
    if (code === SHUT_OUT) notice.hidden = false;
    setTimeout(connect, RECONNECT_MS, path);
  });
}

if (document.body.dataset.socket) connect(document.body.dataset.socket);

// A run that a command is working on is in another process, whose events do not reach us.
setInterval(() => {
  if (!document.hidden && document.querySelector("[data-poll]")) refresh();
}, POLL_MS);

setInterval(() => {
  for (const clock of document.querySelectorAll("[data-clock]")) {
    const seconds = ++clock.dataset.clock;
    clock.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  }
}, 1000);
