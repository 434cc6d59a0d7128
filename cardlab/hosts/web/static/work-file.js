// The file that carries a learner's work to another device.

const FORMAT = "cardlab work";
const LARGEST_MB = 10;

export function download() {
  const { version, everything, parse } = window.cardlabWork.site;
  const whole = Object.entries(everything()).filter(([, text]) => parse(text).trouble !== "damaged");
  const facts = Object.fromEntries(whole.map(([key, text]) => [key, JSON.parse(text)]));
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([JSON.stringify({ format: FORMAT, version, facts })]));
  link.download = `my-cardlab-work-${new Date().toLocaleDateString("sv")}.json`; // 2030-12-31
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** The file's pages replace the same pages here, and the rest stay. Returns why not, or nothing. */
export async function load(file) {
  const { version, everything, parse, replace } = window.cardlabWork.site;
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

  const texts = Object.entries(saved.facts ?? {}).map(([key, fact]) => [key, JSON.stringify(fact)]);
  const isDamaged = ([key, text]) => !key.includes(" ") || parse(text).trouble === "damaged";
  if (saved.version !== version || texts.some(isDamaged)) return "is damaged. Download it again.";
  if (!texts.length) return "has no work in it.";

  const pageOf = ([key]) => key.split(" ")[0];
  const pages = new Set(texts.map(pageOf));
  const here = Object.entries(everything());
  const replaced = new Set(here.map(pageOf).filter((page) => pages.has(page))).size;
  const question = `Replace the work here on ${replaced} page${replaced > 1 ? "s" : ""} with the file’s?`;
  if (replaced && !confirm(question)) return "was not loaded.";
  const staying = here.filter((fact) => !pages.has(pageOf(fact)));
  if (!replace(Object.fromEntries([...staying, ...texts]))) {
    return "cannot be loaded, because this browser’s storage is full or blocked.";
  }
}
