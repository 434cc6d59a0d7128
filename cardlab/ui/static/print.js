// Prints one part of a screen by itself, in black on white, whatever else is on the page.

const OPENS_WITHIN_MS = 1000;
const ADVICE =
  "If no print window opened, this program does not allow one, as in VS Code. " +
  "Run “cardlab lab” in a terminal, open this notebook there, and print from that.";

export function usePrinting(root) {
  root.addEventListener("click", (event) => {
    const button = event.target.closest("[data-print]");
    if (!button) return;
    root.querySelector(".cl-print-advice")?.remove();
    const printer = printerFor(root.querySelector(button.dataset.print));
    // A page that may not print is given no error: the only sign is that printing never begins.
    const waiting = setTimeout(() => advise(button), OPENS_WITHIN_MS);
    printer.addEventListener("beforeprint", () => clearTimeout(waiting));
    printer.print();
  });
}

function advise(button) {
  if (button.parentElement?.querySelector(".cl-print-advice")) return;
  const advice = document.createElement("p");
  advice.className = "cl-problem cl-print-advice";
  advice.setAttribute("role", "alert");
  advice.textContent = ADVICE;
  button.after(advice);
  advice.scrollIntoView({ block: "nearest" });
}

/** A hidden window that holds only `part`. */
function printerFor(part) {
  document.querySelector("iframe.cl-printer")?.remove();
  const frame = document.body.appendChild(document.createElement("iframe"));
  frame.className = "cl-printer";
  frame.title = "The page being printed";
  frame.inert = true;
  frame.style.cssText = "position:fixed;width:0;height:0;border:0";
  const paper = frame.contentDocument;
  const ours = [...document.querySelectorAll("style")].find((s) => s.textContent.includes(".cl-paper"));
  // A static site links to the styles. They are copied, since printing would not wait for a link.
  const linked = document.querySelector('link[href$="screens.css"]')?.sheet?.cssRules ?? [];
  const style = paper.head.appendChild(paper.createElement("style"));
  style.textContent = ours?.textContent ?? [...linked].map((rule) => rule.cssText).join("\n");
  paper.title = part.querySelector("h3")?.textContent ?? document.title;
  paper.body.className = "cl-screen cl-paper";
  paper.body.append(part.cloneNode(true));
  return frame.contentWindow;
}
