// The page: the group's phone beside one for each friend, redrawn from each state the server streams.

import { Phone, post } from "./phone.js";

const STATUS = {
  starting: "Starting the bot…",
  running: "The bot is running",
  restarting: "Restarting the bot…",
  gone: "The demo has ended",
};

const form = document.querySelector("#new-friend");
const restart = document.querySelector("#restart");
const phones = new Map();
let state;
let holder; // The id of the friend as whom the group is seen.

function phoneOf(chat) {
  if (!phones.has(chat)) {
    phones.set(chat, new Phone(chat, state.username));
    document.querySelector("#phones").append(phones.get(chat).root);
  }
  return phones.get(chat);
}

function hold(id) {
  holder = id;
  draw();
}

function showStatus(status) {
  const label = document.querySelector("#status");
  label.textContent = STATUS[status];
  label.className = status;
  restart.disabled = status !== "running";
}

function draw() {
  showStatus(state.status);
  const languages = form.elements.language;
  if (!languages.length) {
    for (const [code, name] of Object.entries(state.languages)) languages.add(new Option(name, code));
  }
  const viewer = state.friends.find((friend) => friend.id === holder) ?? state.friends.at(-1);
  phoneOf(state.group.id).showGroup(state.group, viewer);
  phoneOf(state.group.id).showHolders(state.friends, viewer, hold);
  for (const friend of state.friends) phoneOf(friend.id).showPrivate(friend);
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const friend = await post("/friends", Object.fromEntries(new FormData(form)));
  form.elements.name.value = "";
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
