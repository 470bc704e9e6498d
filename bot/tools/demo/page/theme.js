// The theme follows the system until the switch says otherwise. Switching back follows the system again.

const system = matchMedia("(prefers-color-scheme: dark)");

/** @param {HTMLButtonElement} button */
export function themeSwitch(button) {
  const systemTheme = () => (system.matches ? "dark" : "light");
  const theme = () => localStorage.getItem("theme") ?? systemTheme();
  const apply = () => {
    document.documentElement.style.colorScheme = theme();
    button.ariaPressed = String(theme() === "dark");
  };
  button.onclick = () => {
    const other = theme() === "dark" ? "light" : "dark";
    if (other === systemTheme()) localStorage.removeItem("theme");
    else localStorage.setItem("theme", other);
    apply();
  };
  system.onchange = apply;
  apply();
}
