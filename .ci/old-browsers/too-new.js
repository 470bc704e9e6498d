[].at(-1); // eslint-disable-line
[].findLast(Boolean); // eslint-disable-line
[].toSorted(); // eslint-disable-line
Object.hasOwn({}, "key"); // eslint-disable-line
AbortSignal.timeout(1); // eslint-disable-line
reportError(1); // eslint-disable-line
structuredClone(1); // eslint-disable-line
requestIdleCallback(Boolean); // eslint-disable-line
new BroadcastChannel(""); // eslint-disable-line
form.requestSubmit(); // eslint-disable-line
element("dialog"); // eslint-disable-line
document.querySelector("a:has(b)"); // eslint-disable-line
node.style.translate = "1px"; // eslint-disable-line
node.animate([{ rotate: "1deg" }]); // eslint-disable-line
/(?<=a)b/.test(""); // eslint-disable-line
await ready; // eslint-disable-line
class Late { static {} } // eslint-disable-line
