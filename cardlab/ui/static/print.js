// Prints one part of a screen by itself, in black on white, whatever else is on the page.

export function usePrinting(root) {
  root.addEventListener("click", (event) => {
    const wanted = event.target.closest("[data-print]")?.dataset.print;
    if (wanted) print(root.querySelector(wanted));
  });
}

function print(part) {
  document.querySelector("iframe.cl-printer")?.remove();
  const frame = document.body.appendChild(document.createElement("iframe"));
  frame.className = "cl-printer";
  frame.title = "The page being printed";
  frame.inert = true;
  frame.style.cssText = "position:fixed;width:0;height:0;border:0";
  const paper = frame.contentDocument;
  const ours = [...document.querySelectorAll("style")].find((s) => s.textContent.includes(".cl-paper"));
  paper.head.append(ours.cloneNode(true));
  paper.title = part.querySelector("h3")?.textContent ?? document.title;
  paper.body.className = "cl-screen cl-paper";
  paper.body.append(part.cloneNode(true));
  frame.contentWindow.print();
}
