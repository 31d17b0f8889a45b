// Adding a catalogue, and browsing it by mood.

import { remember, runJobs } from "./jobs.js";
import { attempt, call, element, find, gauge, notices, reset, small, table } from "./page.js";

const WORKS_SHOWN = 50;
const COLUMNS = [
  {
    title: "Work",
    show: ({ title, authors }) => element("div", {}, element("cite", {}, title), small(authors)),
  },
  { title: "Chance", className: "number", show: ({ score }) => gauge(score) },
];

async function search(moods) {
  const query = new URLSearchParams([...moods, ["limit", WORKS_SHOWN]]);
  const works = await call(`/api/catalogue/works?${query}`);
  if (!works.length) return [element("p", {}, "No work has these moods. Choose others.")];
  const meaning = "Best first, by the chance that readers would give a work every mood chosen.";
  return [element("p", { className: "small", role: "status" }, meaning), table(COLUMNS, works)];
}

function browse() {
  const moods = [...new FormData(find("#moods"))];
  if (moods.length) attempt("Searching…", () => search(moods), { focus: false });
  else reset();
}

// The server draws the page afresh for the new catalogue; the build's notes wait in history.
function showBuilt({ notes }) {
  remember({ notes });
  location.reload();
  return [];
}

const notes = history.state?.notes;
if (notes) {
  remember(null);
  find(".lead").after(notices(["The catalogue is ready.", ...notes]));
}
if (find("#add")) runJobs(find("#add"), showBuilt);
find("#moods")?.addEventListener("change", browse);
addEventListener("pageshow", () => find("#moods :checked") && browse());
