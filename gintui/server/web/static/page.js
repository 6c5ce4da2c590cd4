// Connects the terminal in terminal.js to the game, and keeps it connected.
"use strict";

// A cell of Roboto Mono, as a share of the font's size.
const CELL = { width: 0.6, height: 1.32 };
const SECONDS_BETWEEN_PINGS = 10, SECONDS_TO_ANSWER = 5;
const LONGEST_RETRY_SECONDS = 15, SWIPE_PIXELS = 36, PASTE_AT_ONCE = 2000;
const [game, cover, words, again, invitation] =
  ["game", "cover", "words", "again", "invitation"].map((id) => document.getElementById(id));
const serverName = document.title;

const RealSocket = window.WebSocket;
// terminal.js starts a terminal from this handler, and gives no other way to reach one.
const startTerminal = window.onload;
window.onload = null;

// Under an emulated phone, Chromium misreports a canvas's size in pixels, and xterm.js would draw a quarter of the screen.
const observe = ResizeObserver.prototype.observe;
ResizeObserver.prototype.observe = function (element, options) {
  if (String(options?.box) !== "device-pixel-content-box") observe.call(this, element, options);
};

let terminal = null, size = null, fontSize = 0;
let socket = null, hasEnded = false, failures = 0, retryTimer = 0, answerTimer = 0, wantsText = false;

// Stands in for the socket that terminal.js opens, which would never reconnect.
window.WebSocket = class extends EventTarget {
  constructor(address) {
    super();
    const query = new URL(address, location).searchParams;
    terminal = this;
    this.send(JSON.stringify(["resize", { width: +query.get("width"), height: +query.get("height") }]));
  }

  send(text) {
    const [kind, value] = JSON.parse(text);
    if (this !== terminal) return;
    if (kind === "resize") send(kind, (size = value));
    if (kind === "stdin") sendKeys(value);
  }

  draw(bytes) {
    this.dispatchEvent(new MessageEvent("message", { data: bytes }));
  }
};

function send(...message) {
  if (socket?.readyState === RealSocket.OPEN) socket.send(JSON.stringify(message));
}

function sendKeys(text) {
  const characters = [...text];
  for (let start = 0; start < characters.length; start += PASTE_AT_ONCE) {
    send("stdin", characters.slice(start, start + PASTE_AT_ONCE).join(""));
  }
}

function showCover(text, control) {
  words.textContent = text;
  cover.hidden = false;
  for (const each of [again, invitation]) each.hidden = each !== control;
  (control?.querySelector("input") ?? control)?.focus();
}

function disconnect() {
  clearTimeout(retryTimer);
  clearTimeout(answerTimer);
  if (socket) socket.onmessage = socket.onclose = null;
  socket?.close();
  socket = null;
}

function connect(invited = {}) {
  disconnect();
  hasEnded = false;
  showCover(words.dataset.connecting);
  socket = new RealSocket(new URL("socket", location).href.replace(/^http/, "ws"));
  // A handshake can stall too, and the browser would wait minutes for it.
  answerTimer = setTimeout(wake, 1000 * LONGEST_RETRY_SECONDS);
  socket.binaryType = "arraybuffer";
  socket.onopen = (event) => event.target.send(JSON.stringify({
    ...size,
    ...invited,
    link: location.hash.slice(1, 4000),
    language: navigator.language,
    time_zone: Intl.DateTimeFormat().resolvedOptions().timeZone,
  }));
  socket.onmessage = ({ data }) => {
    clearTimeout(answerTimer);
    if (typeof data === "string") obey(...JSON.parse(data));
    else draw(data);
  };
  socket.onclose = () => {
    socket = null;
    clearTimeout(answerTimer);
    if (hasEnded) return;
    if (cover.hidden) showCover(words.dataset.connecting);
    retryTimer = setTimeout(wake, 1000 * Math.min(0.25 * 2 ** failures++, LONGEST_RETRY_SECONDS));
  };
}

// Only a tab that is being looked at reconnects. A forgotten one would take the game from another device.
function wake() {
  if (hasEnded || document.hidden || !size) return;
  if (socket?.readyState !== RealSocket.OPEN) return connect();
  // After a sleep, a socket can look open and be dead.
  send("ping");
  clearTimeout(answerTimer);
  answerTimer = setTimeout(connect, 1000 * SECONDS_TO_ANSWER);
}

function obey(kind, text, more) {
  if (kind === "show") {
    document.title = text ? `${text} · ${serverName}` : serverName;
    history.replaceState(null, "", more ? `#${more}` : location.pathname);
    failures = 0;
  } else if (kind === "download") {
    const href = URL.createObjectURL(new Blob([more], { type: "application/json" }));
    Object.assign(document.createElement("a"), { href, download: text }).click();
  } else if (kind === "lost") {
    showCover(text);
  } else if (kind === "end" || kind === "code") {
    hasEnded = true;
    document.title = serverName;
    if (kind === "end") showCover(text || words.dataset.goodbye, again);
    else showCover(text || words.dataset.private, invitation);
  }
}

function draw(bytes) {
  terminal.draw(bytes);
  const cursor = new TextDecoder().decode(bytes).match(/\x1b\[\?25[hl]/g)?.at(-1);
  if (!cover.hidden || (cursor && cursor.endsWith("h") !== wantsText)) {
    cover.hidden = true;
    wantsText = cursor?.endsWith("h") ?? false;
    focusTerminal();
  }
}

// The game shows its cursor only in a field of text, and only then should a phone show its keyboard.
function focusTerminal() {
  const input = game.querySelector("textarea");
  input.inputMode = wantsText ? "text" : "none";
  input.blur();
  input.focus();
}

function fontToFit(columns, rows) {
  return Math.min(innerWidth / columns / CELL.width, innerHeight / rows / CELL.height);
}

function bestFontSize() {
  const roomy = Math.max(fontToFit(104, 30), Math.min(fontToFit(81, 25), 15));
  const best = innerWidth < 600 ? fontToFit(47, 17) : innerHeight < 450 ? fontToFit(81, 21) : roomy;
  // A cell is a whole number of the screen's own pixels.
  const cell = Math.floor(best * CELL.width * devicePixelRatio);
  return (cell + 0.05) / CELL.width / devicePixelRatio;
}

// A terminal's font is fixed when it is made, so a new size needs a new terminal.
function makeTerminal() {
  const element = document.createElement("div");
  element.className = "textual-terminal";
  element.dataset.sessionWebsocketUrl = "socket";
  element.dataset.fontSize = fontSize = bestFontSize();
  game.replaceChildren(element);
  startTerminal();
  // Its cursor would be white, which is lost in a pale field of text.
  terminal.draw(new TextEncoder().encode("\x1b]12;#d7af00\x07"));
  focusTerminal();
}

let resizeTimer = 0;
addEventListener("resize", () => {
  clearTimeout(resizeTimer);
  resizeTimer = setTimeout(() => {
    // A phone's keyboard changes the height too.
    if (!size || wantsText || Math.abs(bestFontSize() / fontSize - 1) < 0.1) return;
    makeTerminal();
    // The modes that the game set in the old one: the mouse, bracketed paste, no wrapping and no cursor.
    terminal.draw(new TextEncoder().encode("\x1b[?1000h\x1b[?1006h\x1b[?2004h\x1b[?7l\x1b[?25l"));
    sendKeys("\f");
  }, 200);
});

// A swipe turns the mouse wheel.
let swipedTo = 0;
game.addEventListener("touchstart", (event) => (swipedTo = event.touches[0].clientY), { passive: true });
game.addEventListener("touchmove", (event) => {
  const moved = event.touches[0].clientY - swipedTo;
  if (event.touches.length > 1 || Math.abs(moved) < SWIPE_PIXELS) return;
  swipedTo += moved;
  sendKeys(`\x1b[<${moved > 0 ? 64 : 65};2;3M`);
}, { passive: true });

again.onclick = () => connect();
invitation.onsubmit = (event) => {
  event.preventDefault();
  connect({ name: invitation.player.value, code: invitation.code.value });
};
document.addEventListener("visibilitychange", wake);
addEventListener("online", wake);
// A connection can also die in silence while the tab is in view.
setInterval(() => socket?.readyState === RealSocket.OPEN && wake(), 1000 * SECONDS_BETWEEN_PINGS);
addEventListener("hashchange", () => connect());

showCover(words.dataset.connecting);
// terminal.js would fetch any address given as ?ping=.
history.replaceState(null, "", location.pathname + location.hash);
document.fonts.load('16px "Roboto Mono"').finally(() => {
  makeTerminal();
  if (!document.hidden) connect();
});
