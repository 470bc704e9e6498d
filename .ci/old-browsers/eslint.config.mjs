// Holds the live table's page to iOS 15.0 and Chromium 100. The `too-new` files prove that the rules bite: each of
// their lines is excused from a rule, and an excuse that is not needed is an error.

import { createRequire } from "node:module";

const OLDEST = { safari_ios: 15, webview_android: 100 };
/** Everything in this year's Baseline is in Safari 15.2 and Chromium 96, which is as near as these plugins get. */
const BASELINE = 2021;

const require = createRequire(process.argv[1]); // npx puts the packages beside ESLint, not beside this file.
const { api, javascript } = require("@mdn/browser-compat-data");
const css = require("@eslint/css").default;
const html = require("@html-eslint/eslint-plugin");

function isSupported({ __compat }) {
  return Object.entries(OLDEST).every(([browser, oldest]) =>
    [__compat.support[browser]].flat().some(({ version_added, flags, prefix, alternative_name }) => {
      const since = Number.parseFloat(String(version_added).replace("≤", ""));
      return since <= oldest && !flags && !prefix && !alternative_name;
    }),
  );
}

const features = (parent) => Object.entries(parent).filter(([, feature]) => feature.__compat);
const tooNew = (named) => named.filter(([, feature]) => !isSupported(feature)).map(([name]) => name);

const globals = [...features(api), ...features(javascript.builtins)];
const classes = globals.filter(([, feature]) => isSupported(feature));
const members = classes.flatMap(([owner, feature]) =>
  features(feature).map(([name, member]) => ({ owner, name: name.replace(/_static$/, ""), old: isSupported(member) })),
);
const oldNames = new Set(members.filter(({ old }) => old).map(({ name }) => name));
const newMembers = members.filter(({ name, old }) => !old && /^[a-z]+$/i.test(name));
/** ESLint knows no types, so a method is caught by its name, if no class has had that name for longer. */
const newMethods = newMembers.map(({ name }) => name).filter((name) => !oldNames.has(name));

const TRANSFORMS = "/^(translate|rotate|scale)$/";
const scriptSyntax = {
  [`CallExpression > MemberExpression.callee > Identifier.property[name=/^(${newMethods.join("|")})$/]`]: "This method",
  StaticBlock: "A static block",
  "AwaitExpression:not(:function *)": "A top-level await",
  "Literal[regex.pattern=/\\(\\?<[=!]/]": "A lookbehind",
  "CallExpression > Literal:first-child[value='dialog']": "<dialog>",
  "Literal[value=/:(has\\(|focus-visible)/], TemplateElement[value.raw=/:(has\\(|focus-visible)/]": "This selector",
  [`MemberExpression[object.property.name='style'][property.name=${TRANSFORMS}]`]: "This property",
  [`CallExpression[callee.property.name='animate'] Property[key.name=${TRANSFORMS}]`]: "This property",
};
const styleSyntax = {
  "Rule Rule": "Nesting",
  FeatureRange: "A range in a media query",
  "Identifier[name='safe']": "Safe alignment",
  "Declaration[property=/^--/] > Raw[value=/\\d([dsl]v|cq)[a-z]+\\b|color-mix\\(/]": "This value",
  // A rule of its own is just skipped, and the browser's focus ring stays.
  "SelectorList[children.length>1] PseudoClassSelector[name='focus-visible']": ":focus-visible in a list",
};
const forbid = (syntax) => [
  "error",
  ...Object.entries(syntax).map(([selector, what]) => ({ selector, message: `${what} is too new.` })),
];

export default [
  { linterOptions: { reportUnusedDisableDirectives: "error" } },
  {
    files: ["**/*.js"],
    languageOptions: { ecmaVersion: 2022 },
    rules: {
      "no-restricted-globals": ["error", ...new Set([...tooNew(globals), ...tooNew(features(api.Window))])],
      "no-restricted-properties": [
        "error",
        ...newMembers.map(({ owner, name }) => ({ object: owner, property: name })),
      ],
      "no-restricted-syntax": forbid(scriptSyntax),
    },
  },
  { files: ["**/{early-socket,fallback}.js"], languageOptions: { ecmaVersion: 5, sourceType: "script" } },
  {
    files: ["**/*.css"],
    language: "css/css",
    plugins: { css },
    rules: {
      "css/use-baseline": [
        "error",
        {
          available: BASELINE,
          // A browser that lacks these, or a part of them, loses only polish.
          allowProperties: ["accent-color", "color-scheme", "outline", "overscroll-behavior", "user-select"],
          allowSelectors: ["focus-visible"],
          allowPropertyValues: { "word-break": ["break-word"] }, // The old spelling of `overflow-wrap: anywhere`.
        },
      ],
      "no-restricted-syntax": forbid(styleSyntax),
    },
  },
  {
    files: ["**/*.html"],
    language: "html/html",
    plugins: { html },
    rules: { "html/use-baseline": ["error", { available: BASELINE }] },
  },
];
