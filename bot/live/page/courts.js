// The jacks, queens and kings, each made into one background image. As elements in the page a figure has some sixty
// parts, and a slow phone would drop frames to restyle them whenever its card joins or leaves the hand.

const RANKS = ["J", "Q", "K"];
/** The colours of a robe and of its trimming. */
const DRESSES = {
  ".suit-s": ["#27406e", "#c7352e"],
  ".suit-h": ["#c22b33", "#27406e"],
  ".suit-d": ["#d2452a", "#1f7a5a"],
  ".suit-c": ["#2c3a44", "#c7352e"],
  ".four-colours .suit-s": ["#2c3340", "#c7352e"],
  ".four-colours .suit-d": ["#2464c4", "#c7352e"],
  ".four-colours .suit-c": ["#1b7d43", "#c7352e"],
};

/** Gives every `data-rank` of the court its figure from `faces.svg`. */
export function dressCourts() {
  const parts = [...document.querySelectorAll("#faces defs > *")];
  for (const rank of RANKS) {
    const needed = parts.filter(({ id }) => id === rank || !RANKS.includes(id)).map((node) => node.outerHTML);
    const start = encodeURIComponent(
      `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 140"><defs>${needed.join("")}</defs>`,
    );
    for (const [selector, [robe, trim]] of Object.entries(DRESSES)) {
      const end = encodeURIComponent(`<use href="#${rank}" x="61" color="${robe}" fill="${trim}"/></svg>`);
      const image = `url("data:image/svg+xml,${start}${end}")`;
      document.styleSheets[0].insertRule(`${selector}[data-rank="${rank}"] { background-image: ${image}; }`);
    }
  }
}
