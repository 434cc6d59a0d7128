// The editor's half in the browser: see page.py. It comes with the screen, and runs once.
//
// Each saving of a draft is a new record, which replaces only the one that this tab last had.
// So two tabs on one draft make two drafts, and neither is lost.
if (!window.cardlabEditor) {
  window.cardlabEditor = true;
  const SMALL_PICTURE = 5500; // characters, which leave room for a lesson in a link that email keeps whole
  const shelf = window.cardlabWork?.site.shelf;
  const find = (selector) => document.querySelector(`.cl-screen[data-turn] .cl-editor ${selector}`);
  const tell = (element, detail) => element.dispatchEvent(new CustomEvent("cardlab-visit", { bubbles: true, detail }));
  const make = (tag, more, ...children) => {
    const element = Object.assign(document.createElement(tag), more);
    element.append(...children);
    return element;
  };
  // So that a reload comes back to the draft. The history of a page may not be written at every key.
  const remember = (name) => shelf && window.cardlabWork.site.inStorage(() => sessionStorage.setItem("cardlab draft", name));
  let open = null; // {note, name, wanted, saved}
  let coming = null; // the name of the draft that is being opened
  let saving = Promise.resolve();
  const isReload = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
  let resumes = isReload && window.cardlabWork?.site.inStorage(() => sessionStorage.getItem("cardlab draft"));

  async function save(draft) {
    const { wanted: text, name: old } = draft;
    if (text !== draft.saved) {
      const name = `${Date.now()} ${Math.random()}`;
      if (!(await shelf?.set("draft", name, { name, text, at: Date.now() }))) return draft.note.setAttribute("data-kept", "no");
      Object.assign(draft, { name, saved: text });
      if (old) await shelf.set("draft", old, null);
      if (open === draft) remember(name);
    }
    if (draft.wanted === draft.saved) draft.note.dataset.kept = "yes";
  }

  function keep(note) {
    const pictures = JSON.parse(find("[data-pictures]").dataset.pictures);
    const text = note.dataset.draft.replace(/\]\((picture-\w+)/g, (all, name) => (pictures[name] ? `](${pictures[name]}` : all));
    if (open?.note !== note) {
      [open, coming] = [{ note, name: coming, saved: coming && text }, null];
      remember(open.name);
    }
    // An example that is only looked at is no draft.
    if (text === open.wanted || !(open.name || "isChanged" in note.dataset)) return;
    const draft = Object.assign(open, { wanted: text });
    if (note.dataset.kept !== "no") note.dataset.kept = "saving";
    saving = saving.then(() => save(draft));
  }

  async function list(place) {
    const latest = async (kind) => ((await shelf?.all(kind)) ?? []).sort((one, other) => other.at - one.at);
    await saving;
    const [drafts, sent] = [await latest("draft"), await latest("copy")];
    const opens = ({ name, text }) => {
      coming = name ?? null;
      tell(place, text);
    };
    const resumed = drafts.find(({ name }) => name === resumes);
    resumes = null;
    if (resumed) return opens(resumed);
    const row = (each) => {
      const title = each.text.match(/^# +(.+)/m)?.[1].slice(0, 80) ?? "No title";
      const when = new Date(each.at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
      const opener = make("button", { onclick: () => opens(each) }, make("b", {}, title), when);
      const onclick = async () => {
        if (confirm(`Delete the draft “${title}”? This cannot be undone.`)) await shelf.set("draft", each.name, null);
        list(place);
      };
      const remover = make("button", { className: "cl-button", ariaLabel: `Delete ${title}`, onclick }, "Delete");
      return make("li", {}, opener, each.name ? remover : "");
    };
    const part = (title, about, all) =>
      all.length ? [make("h2", {}, title), make("p", { className: "cl-fine" }, about), make("ul", {}, ...all.map(row))] : [];
    place.list = make(
      "div",
      { className: "cl-lab-stack" },
      ...part("Your drafts", "They are in this browser only, where anyone who uses it can open them. Clearing its data deletes them.", drafts),
      ...part("Sent, or saved as a file", "Hand-ins are marked by these copies. Changing one makes a new draft.", sent),
    );
    place.replaceChildren(place.list);
  }

  function follow(view) {
    if (!view || view.followed === view.dataset.follows) return;
    view.followed = view.dataset.follows;
    const place = Number(view.followed.split(" ")[1]);
    const screen = [...view.querySelectorAll(".cl-whole-step > .cl-lesson-screen")].slice(0, place + 1).pop();
    const top = (element) => element.getBoundingClientRect().top;
    view.scrollTop += place && screen ? top(screen) - top(view) - 160 : -view.scrollTop;
  }

  function drawn() {
    const [note, place] = [find("[data-draft]"), find("[data-drafts]")];
    if (note) keep(note);
    follow(find("[data-follows]"));
    if (!place) return;
    if (place.list && !place.firstChild) place.append(place.list); // a drawing has emptied it
    if (place.isListed) return;
    if (open) remember(null);
    [place.isListed, open] = [true, null];
    list(place);
  }

  /** A drawing is made small enough for a short link. A photograph would be spoilt, so it stays larger. */
  async function shrunk(file) {
    const image = await createImageBitmap(file);
    const at = (most) => {
      const scale = Math.min(1, most / Math.max(image.width, image.height));
      const canvas = make("canvas", { width: Math.ceil(image.width * scale), height: Math.ceil(image.height * scale) });
      const pen = Object.assign(canvas.getContext("2d"), { fillStyle: "#fff", imageSmoothingQuality: "high" });
      pen.fillRect(0, 0, canvas.width, canvas.height);
      pen.drawImage(image, 0, 0, canvas.width, canvas.height);
      const webp = canvas.toDataURL("image/webp", 0.5); // which Safari cannot write
      return webp.startsWith("data:image/webp") ? webp : canvas.toDataURL("image/jpeg", 0.5);
    };
    const sizes = [640, 480, 360].map(at);
    return sizes.find(({ length }) => length <= SMALL_PICTURE) ?? sizes[0];
  }

  const on = (name, selector, act) =>
    document.addEventListener(name, (event) => {
      const element = event.target.closest?.(`.cl-editor ${selector}`);
      if (element) act(element, event);
    });

  on("change", ".cl-shrinks", async (chooser) => {
    if (chooser.files[0]) tell(chooser, await shrunk(chooser.files[0]).catch(() => ""));
    chooser.value = "";
  });
  on("change", "[data-adds]", (menu) => Object.assign(menu, { value: "" }));
  // On a closed menu, some systems take an arrow key for a choice.
  on("keydown", "[data-adds]", (menu, event) => {
    if (!(menu.showPicker && /^(Arrow.*|\S)$/.test(event.key)) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    menu.showPicker();
  });
  on("focusin", ".cl-field input[data-focus]", (box) => box.select());
  on("click", "[data-goes]", ({ dataset: { goes, line } }) => {
    const box = document.getElementById(goes);
    if (line) {
      const lines = box.value.split("\n").slice(0, line);
      const end = lines.join("\n").length;
      box.setSelectionRange(end, end);
      box.focus(); // which scrolls to a caret, but not to a selection
      box.setSelectionRange(end - lines.pop().length, end);
    } else box?.focus();
  });
  for (const name of ["keyup", "click", "focusin"]) {
    on(name, '.cl-writing > [data-kind="text"] textarea', (box) => {
      if (!box.line && box.dataset.focus) {
        box.setSelectionRange(box.value.length, box.value.length); // where a block has been added
        box.scrollTop = box.scrollHeight;
      }
      const line = box.value.slice(0, box.selectionStart).split("\n").length;
      if (line !== box.line) tell(box.closest(".cl-writing"), line);
      box.line = line;
    });
  }
  const askFirst = (event) => {
    const loses = open?.note.dataset.kept === "no" && event.target.closest(".cl-editor [data-leaves]");
    if (loses && !confirm("This browser has not kept your latest changes. Leave them?")) event.stopPropagation();
  };
  document.addEventListener("click", askFirst, true);
  addEventListener("beforeunload", (event) => {
    if (open && (open.note.closest("[data-behind]") || /no|saving/.test(open.note.dataset.kept))) event.preventDefault();
  });
  const changes = { subtree: true, childList: true, attributeFilter: ["data-draft", "data-follows", "data-turn"] };
  new MutationObserver(drawn).observe(document.body, changes);
  drawn();
}
