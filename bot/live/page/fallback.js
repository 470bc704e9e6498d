// Says why there is no table. It is no module, and is written in ES5, so that it runs where the modules cannot.

(function () {
  var root = document.documentElement;
  var words = JSON.parse(/** @type {HTMLElement} */ (document.getElementById("words")).innerHTML);

  // A guess, until the server names the reader's language. The hash has the user's JSON, percent-encoded twice.
  var user = /language_code(?:%25..|\W)+([a-z]+)/.exec(location.hash);
  var guess = (user ? user[1] : navigator.language).toLowerCase().split("-")[0];
  if (Object.keys(words).indexOf(guess) >= 0) root.lang = guess;

  /**
   * @param {Element} parent
   * @param {string} tag
   * @param {string} [message]
   */
  function add(parent, tag, message) {
    var child = parent.appendChild(document.createElement(tag));
    if (message) child.textContent = words[root.lang].messages[message];
    return child;
  }

  window.showNotice = function (message, canRetry) {
    if (document.getElementById("notice")) return;
    document.body.className = "stopped";
    var notice = add(document.body, "div");
    notice.id = "notice";
    add(notice, "h2", "live-title");
    add(notice, "p", message).setAttribute("role", "alert");
    if (!canRetry) return;
    var retry = add(notice, "button", "live-try-again");
    retry.className = "button primary";
    retry.onclick = function () {
      location.reload();
    };
  };

  document.addEventListener("DOMContentLoaded", function () {
    if (!root.hasAttribute("data-started")) window.showNotice("live-unsupported");
  });
})();
