// The page: the group's phone beside one for each friend, redrawn from each state the server streams.

import { find } from "./dom.js";
import { Phone, post } from "./phone.js";

/** @import { State } from "./state.js" */

const STATUS = {
  starting: "Starting the bot…",
  running: "The bot is running",
  restarting: "Restarting the bot…",
  gone: "The demo has ended",
};

const form = find(document, "#new-friend", HTMLFormElement);
const restart = find(document, "#restart", HTMLButtonElement);
/** @type {Map<number, Phone>} */
const phones = new Map();
/** @type {State} */
let state;
/** @type {number | undefined} The id of the friend as whom the group is seen. */
let holder;

/** @param {number} chat */
function phoneOf(chat) {
  let phone = phones.get(chat);
  if (!phone) {
    phone = new Phone(chat, state.username);
    phones.set(chat, phone);
    find(document, "#phones", HTMLElement).append(phone.root);
  }
  return phone;
}

/** @param {number} id */
function hold(id) {
  holder = id;
  draw();
}

/** @param {keyof typeof STATUS} status */
function showStatus(status) {
  const label = find(document, "#status", HTMLElement);
  label.textContent = STATUS[status];
  label.className = status;
  restart.disabled = status !== "running";
}

function draw() {
  showStatus(state.status);
  const languages = find(form, "select", HTMLSelectElement);
  if (!languages.length) {
    for (const [code, name] of Object.entries(state.languages)) languages.add(new Option(name, code));
  }
  const viewer = state.friends.find((friend) => friend.id === holder) ?? state.friends[state.friends.length - 1];
  phoneOf(state.group.id).showGroup(state.group, viewer);
  phoneOf(state.group.id).showHolders(state.friends, viewer, hold);
  for (const friend of state.friends) phoneOf(friend.id).showPrivate(friend);
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  /** @type {{ id: number }} */
  const friend = await post("/friends", Object.fromEntries(new FormData(form)));
  find(form, "input", HTMLInputElement).value = "";
  hold(friend.id);
  phoneOf(friend.id).root.scrollIntoView({ block: "nearest", inline: "end" });
});
restart.addEventListener("click", () => post("/restart", {}));

const states = new EventSource("/states");
states.onmessage = (event) => {
  state = JSON.parse(event.data);
  draw();
};
states.onerror = () => {
  showStatus("gone");
  states.onopen = () => location.reload(); // Whatever answers next is a new demo, with new people.
};
