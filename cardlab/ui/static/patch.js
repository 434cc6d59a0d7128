// Makes the page match a description, keeping every element that it can.

const SPACES = { svg: "http://www.w3.org/2000/svg", math: "http://www.w3.org/1998/Math/MathML" };
const described = new WeakMap(); // element -> the node that it was last made to match

export function patchChildren(parent, nodes, art) {
  const spare = new Map();
  for (const child of parent.childNodes) {
    const kind = kindOf(described.get(child));
    if (!spare.has(kind)) spare.set(kind, []);
    spare.get(kind).push(child);
  }
  const wanted = nodes.map((node) => {
    const child = spare.get(kindOf(node))?.shift() ?? create(parent, node);
    update(child, node, art);
    return child;
  });
  // Removing first means that the rest stay put, and an element that stays put keeps the focus.
  for (const child of [...spare.values()].flat()) child.remove();
  let next = parent.firstChild;
  for (const child of wanted) {
    if (child === next) next = next.nextSibling;
    else parent.insertBefore(child, next);
  }
}

function kindOf(node) {
  return typeof node === "object" ? `${node.tag} ${node.key ?? ""}` : typeof node;
}

function create(parent, node) {
  if (typeof node === "string") return document.createTextNode("");
  return document.createElementNS(SPACES[node.tag] ?? parent.namespaceURI, node.tag);
}

function attributesOf(node) {
  const all = { ...node.attributes };
  if (node.key) all["data-key"] = node.key;
  if (node.on) all["data-on"] = node.on.join(" ");
  return all;
}

function update(element, node, art) {
  const old = described.get(element) ?? {};
  if (old === node) return; // it was not even sent again
  described.set(element, node);
  if (typeof node === "string") {
    if (element.data !== node) element.data = node;
    return;
  }
  // Compared with the last description, not the page, so a panel that the user opened stays open.
  const [before, after] = [attributesOf(old), attributesOf(node)];
  for (const name in before) if (!(name in after)) element.removeAttribute(name);
  for (const name in after) if (after[name] !== before[name]) element.setAttribute(name, after[name]);

  if (!node.art) patchChildren(element, node.children ?? [], art);
  else if (node.art !== old.art) element.innerHTML = art[node.art];

  const isChecked = "checked" in after;
  if (element.type === "radio" && isChecked !== "checked" in before) element.checked = isChecked;

  // What someone is typing is newer than any description of it.
  const typing = element.tagName === "INPUT" && element === document.activeElement;
  if ("value" in after && after.value !== before.value && !typing) element.value = after.value;
}
