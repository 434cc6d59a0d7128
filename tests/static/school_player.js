// The stand-in school's SCORM 1.2 API. school.py says how it behaves, and gives it `launch`.
{
  const values = { ...launch.values }; // never refreshed, until this page is reloaded
  const committed = { ...values };
  const WRITABLE = {
    "cmi.core.lesson_location": (text) => text.length <= 255,
    "cmi.core.lesson_status": (text) => /^(passed|completed|failed|incomplete|browsed)$/.test(text),
    "cmi.core.exit": (text) => /^(time-out|suspend|logout|)$/.test(text),
    "cmi.core.session_time": (text) => /^\d{2,4}:\d\d:\d\d$/.test(text),
    "cmi.suspend_data": (text) => text.length <= 4096,
  };
  for (const name of ["raw", "min", "max"]) {
    WRITABLE[`cmi.core.score.${name}`] = (text) => /^\d*\.?\d*$/.test(text) && text <= 100;
  }
  let open = false;
  let closing = false;
  addEventListener("beforeunload", () => (closing = true));
  addEventListener("pagehide", () => (closing = true));

  const store = () => {
    const changed = Object.entries(values).filter(([name, value]) => committed[name] !== value);
    Object.assign(committed, values); // whether or not they arrive
    const body = new URLSearchParams(changed);
    if (!closing && !document.hidden) {
      try {
        const request = new XMLHttpRequest();
        request.open("POST", launch.commit, false);
        request.send(body);
        return String(request.responseText === "true");
      } catch {
        // It is tried once more, unheard.
      }
    }
    return String(navigator.sendBeacon(launch.commit, body));
  };
  const must = (rule, call) => {
    if (!rule) reportError(new Error(`SCORM forbids this call: ${call}`));
    return rule;
  };

  window.API = {
    LMSInitialize: () => String(must(!open, "LMSInitialize") && (open = true)),
    LMSGetValue: (name) => (must(open, name) && values[name]) || "",
    LMSSetValue(name, text) {
      if (!must(open && WRITABLE[name]?.(text), `${name} = ${text}`)) return "false";
      values[name] = name.includes("score") ? String(Number(text)) : text;
      return "true";
    },
    LMSCommit: () => (must(open, "LMSCommit") ? store() : "false"),
    LMSFinish() {
      if (!must(open, "LMSFinish")) return "false";
      open = false;
      if (values["cmi.core.lesson_status"] === "not attempted") values["cmi.core.lesson_status"] = "completed";
      return store();
    },
  };
}
