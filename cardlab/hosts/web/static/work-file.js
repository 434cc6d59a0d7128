// The file that carries a learner's work to another device.

import { about, swapFor } from "./set-aside.js";

const FORMAT = "cardlab work";
const LARGEST_MB = 10;
const { version, everything, pages, parse } = window.cardlabWork?.site ?? {};

const mapped = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));

function factsHere() {
  const whole = Object.entries(everything()).filter(([, text]) => parse(text).trouble !== "damaged");
  return mapped(Object.fromEntries(whole), JSON.parse);
}

export function download() {
  window.cardlabWork.id(); // so that the other device shares it
  const text = JSON.stringify({ format: FORMAT, version, facts: factsHere() });
  save(`my-cardlab-work-${new Date().toLocaleDateString("sv")}.json`, text); // 2030-12-31
}

export function save(name, text) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Merge a file with the work here, of which a copy is set aside. Returns why not, or nothing. */
export async function load(file) {
  if (file.size > LARGEST_MB * 1e6) return `is over ${LARGEST_MB} MB, so it is not saved work.`;
  const text = await file.text().catch(() => "");
  let saved;
  try {
    saved = JSON.parse(text);
  } catch {
    if (text.includes(`"${FORMAT}"`)) return "is damaged. Download it again.";
  }
  if (saved?.format !== FORMAT) return "is not a file from “Download my work”.";
  if (saved.version > version) return "is from a newer cardlab. Update this one to load it.";

  const texts = mapped(saved.facts ?? {}, JSON.stringify);
  const isDamaged = ([key, text]) => !key.includes(" ") || parse(text).trouble === "damaged";
  if (!(saved.version >= 1) || Object.entries(texts).some(isDamaged)) {
    return "is damaged. Download it again.";
  }
  if (!Object.keys(texts).length) return "has no work in it.";

  const isAnothers = areOthers(about().name, about(pages(texts)).name);
  const merged = () => mapped(globalThis.cardlabMerge.facts(factsHere(), saved.facts), JSON.stringify);
  if (!(await (isAnothers ? swapFor(texts) : swapFor(merged(), file.name)))) {
    return "cannot be loaded, because this browser’s storage is full or blocked.";
  }
}

/** Two people's work must not be mixed. One person may type "zoe" here and "Zoë Smith" there. */
function areOthers(one, other) {
  const wordsOf = (name) => name.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().match(/\p{L}+/gu) ?? [];
  const isWithin = (some, all) => wordsOf(some).every((word) => wordsOf(all).includes(word));
  return !isWithin(one, other) && !isWithin(other, one);
}
