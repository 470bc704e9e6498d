// Making and finding elements. The live table's page has the same needs.

export { element, find, resize } from "../../../live/page/dom.js";
