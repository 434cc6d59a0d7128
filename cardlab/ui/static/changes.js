// Puts a description back together from the last one and what has changed. See ui/changes.py.

export function withChanges(old, changes) {
  const [root, art] = [restored(old.root, changes.root), { ...old.art, ...changes.art }];
  return { kept: old.kept, ...changes, root, art };
}

function restored(old, node) {
  if (node === 0) return old;
  if (!node.children) return node;
  const before = old?.children ?? [];
  const children = node.children.map((child, n) =>
    typeof child === "number" ? before[n - child] : restored(before[n], child),
  );
  return { ...node, children };
}
