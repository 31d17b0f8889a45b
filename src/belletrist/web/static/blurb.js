// A blurb's moods.

import { attempt, call, element, find, gauge, notices, onSubmit, small, table } from "./page.js";

const COLUMNS = [
  {
    title: "Mood and its words",
    show: ({ mood, words }) => element("div", {}, element("b", {}, mood), small(words.join(", "))),
  },
  { title: "Chance", className: "number", show: ({ probability }) => gauge(probability) },
];

onSubmit(find("form"), (fields) =>
  attempt("Reading the blurb…", async () => {
    const { mood, moods, notes } = await call("/api/mood", { text: fields.get("text") });
    return [
      element("h2", {}, `Its likeliest mood is “${mood}”`),
      element("p", {}, "The chance that readers would tag a book with this blurb with each mood."),
      notices(notes),
      table(COLUMNS, moods),
    ];
  }),
);
