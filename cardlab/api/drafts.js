// Fills the menu that is just before this script with the drafts that the editor keeps.
{
  const place = document.currentScript.previousElementSibling;
  const menu = place.querySelector("select");
  const fill = async () => {
    const drafts = (await window.cardlabWork.site.shelf.all("draft")) ?? [];
    const option = ({ text, at }) => {
      const when = new Date(at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
      return new Option(`${text.match(/^# +(.+)/m)?.[1].slice(0, 60) ?? "No title"} (${when})`, text);
    };
    drafts.sort((one, other) => other.at - one.at);
    menu.replaceChildren(new Option("Add one of your drafts", ""), ...drafts.map(option));
    place.hidden = !drafts.length;
  };
  addEventListener("focus", fill); // the editor may be in another tab
  menu.addEventListener("blur", fill);
  fill();
}
