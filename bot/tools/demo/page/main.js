// The page: the group's phone, one for each friend and one for two friends' own chat, redrawn from each state.
// A wide window shows them side by side, and a narrow one shows the current one.

import { element, find } from "./dom.js";
import { Phone, post } from "./phone.js";
import { themeSwitch } from "./theme.js";

/** @import { Friend, State } from "./state.js" */

const STATUS = {
  starting: "Starting the bot…",
  running: "The bot is running",
  restarting: "Restarting the bot…",
  gone: "The demo has ended",
};

const newFriend = find(document, "#new-friend", HTMLFormElement);
const others = find(document, "#others", HTMLFormElement);
const restart = find(document, "#restart", HTMLButtonElement);
const crowd = find(document, "#crowd", HTMLButtonElement);
const more = find(document, "#more", HTMLButtonElement);
/** @type {Map<number, { phone: Phone, tab: HTMLButtonElement, read: number }>} `read` is the last message seen. */
const chats = new Map();
/** @type {State} */
let state;
/** @type {number | undefined} The id of the friend as whom the shared chats are seen. */
let holder;
/** @type {number | undefined} */
let current;
/** @type {number | undefined} A chat to go to as soon as it is on the page. */
let expected;

/**
 * @param {number} id
 * @param {string} title
 */
function phoneOf(id, title) {
  let chat = chats.get(id);
  if (!chat) {
    const phone = new Phone(id, state.username, (opened) => reveal(opened)?.history.focusNext(), drawTabs, pickChat);
    const tab = element("button", { onclick: () => reveal(id)?.focus() }, title);
    phone.root.addEventListener("focusin", () => makeCurrent(id));
    chat = { phone, tab, read: 0 };
    chats.set(id, chat);
    find(document, "#phones", HTMLElement).append(phone.root);
    find(document, "#chats", HTMLElement).append(tab);
  }
  return chat.phone;
}

/** @param {number} id */
function makeCurrent(id) {
  current = id;
  drawTabs();
}

/** @param {number} id */
function reveal(id) {
  more.ariaExpanded = "false";
  const phone = chats.get(id)?.phone;
  if (phone) phone.root.hidden = false;
  makeCurrent(id);
  phone?.root.scrollIntoView({ block: "nearest", inline: "nearest" });
  return phone;
}

/** @param {number} id */
function hold(id) {
  holder = id;
  draw();
}

/** @param {number} friend Where Telegram would ask for a chat, it is their one-to-one chat, or else the group. */
function pickChat(friend) {
  hold(friend);
  return reveal(state.friends.slice(0, 2).some(({ id }) => id === friend) ? state.pair.id : state.group.id);
}

/** The friends whose move the visitor has to make. */
function waiting() {
  return state.friends
    .filter(({ id, asked, autoplay }) => (asked || chats.get(id)?.phone.tableAsks) && !autoplay)
    .map(({ id }) => id);
}

/** @param {keyof typeof STATUS} status */
function showStatus(status) {
  const label = find(document, "#status", HTMLElement);
  if (label.className !== status) Object.assign(label, { textContent: STATUS[status], className: status });
  restart.ariaDisabled = String(status !== "running"); // A disabled button would drop the focus.
  crowd.ariaDisabled = String(status !== "running" || state.crowded);
}

function drawTabs() {
  for (const [id, chat] of chats) {
    chat.phone.root.classList.toggle("current", id === current);
    if (chat.phone.root.offsetParent) chat.read = chat.phone.history.lastId;
    const asked = waiting().includes(id);
    const unread = chat.read < chat.phone.history.lastId;
    chat.phone.root.classList.toggle("asked", asked);
    chat.tab.className = asked ? "asked" : unread ? "unread" : "";
    chat.tab.ariaCurrent = String(id === current);
    chat.tab.ariaDescription = asked ? "Your move" : unread ? "New messages" : null;
  }
  document.title = `${waiting().length ? "👉 " : ""}Durak bot demo`;
}

function drawTools() {
  showStatus(state.status);
  const languages = find(newFriend, "select", HTMLSelectElement);
  if (!languages.length) {
    for (const [code, name] of Object.entries(state.languages)) languages.add(new Option(name, code));
  }
  const names = find(others, "select", HTMLSelectElement);
  if (names.length !== state.others.length) {
    names.replaceChildren(...state.others.map(({ id, name }) => new Option(name, String(id))));
  }
  others.hidden = !state.others.length;
  find(document, "#first-steps", HTMLElement).hidden = state.dealt || state.crowded;
  find(document, "#crowd-steps", HTMLElement).hidden = state.dealt || !state.crowded;
  find(document, "#playing-steps", HTMLElement).hidden = !state.dealt;
}

/** @param {Friend} holding Its phone stays off the desk until it is asked for. */
function drawPair(holding) {
  const two = state.friends.slice(0, 2);
  const [viewer, other] = holding === two[0] ? two : [two[1], two[0]];
  const isNew = !chats.has(state.pair.id);
  const phone = phoneOf(state.pair.id, "1:1 chat");
  if (isNew) phone.root.hidden = true;
  phone.showPair(state.pair.messages, viewer, other);
  phone.showHolders(two, viewer, hold);
}

function draw() {
  drawTools();
  const viewer = state.friends.find((friend) => friend.id === holder) ?? state.friends[1];
  const group = phoneOf(state.group.id, state.group.title);
  group.showGroup(state.group, viewer);
  group.showHolders(state.friends, viewer, hold);
  for (const friend of state.friends) phoneOf(friend.id, friend.name).showPrivate(friend);
  drawPair(viewer);
  makeCurrent(current ?? state.group.id);
  if (expected && chats.has(expected)) {
    reveal(expected)?.focus();
    expected = undefined;
  }
}

newFriend.onsubmit = async (event) => {
  event.preventDefault();
  /** @type {{ id: number }} */
  const friend = await post("/friends", Object.fromEntries(new FormData(newFriend)));
  find(newFriend, "input", HTMLInputElement).value = "";
  expected = friend.id;
  hold(friend.id);
};
others.onsubmit = (event) => {
  event.preventDefault();
  expected = Number(new FormData(others).get("friend"));
  post("/phones", { friend: expected });
};
crowd.onclick = () => {
  if (crowd.ariaDisabled === "true") return;
  post("/crowd", {});
  expected = state.group.id;
  hold(state.friends[0].id); // She opened the lobby, so she has a seat and may deal however full it gets.
};
restart.onclick = () => post("/restart", {});
more.onclick = () => (more.ariaExpanded = String(more.ariaExpanded !== "true"));
themeSwitch(find(document, "#theme", HTMLButtonElement));

document.onkeydown = (event) => {
  const typing = event.target instanceof Element && event.target.matches("input:not([type=checkbox]), select");
  if (typing || !state || event.altKey || event.ctrlKey || event.metaKey) return;
  const ids = [...chats.keys()];
  const next = ids.indexOf(current ?? 0) + 1;
  // By its code too, so that it works in a Cyrillic layout.
  const id =
    event.key === "n" || event.code === "KeyN"
      ? [...ids.slice(next), ...ids].find((each) => waiting().includes(each))
      : ids[Number(event.key) - 1];
  if (id) reveal(id)?.focus();
};

const states = new EventSource("/states");
states.onmessage = (event) => {
  state = JSON.parse(event.data);
  draw();
};
states.onerror = () => {
  showStatus("gone");
  states.onopen = () => location.reload(); // Whatever answers next is a new demo, with new people.
};
