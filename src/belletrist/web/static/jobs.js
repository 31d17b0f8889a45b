// Choosing files, sending them, and watching the job that they start.

import {
  UNREACHABLE, attempt, call, find, onSubmit, parse, reset, showProblem, showProgress,
} from "./page.js";

const POLL_MILLISECONDS = 300;
const MOST_FILES = 1000;

async function filesIn(entry) {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) return [await new Promise((done, failed) => entry.file(done, failed))];
  const reader = entry.createReader();
  const files = [];
  while (files.length <= MOST_FILES) {
    const some = await new Promise((done, failed) => reader.readEntries(done, failed));
    if (!some.length) break;
    for (const inner of some) files.push(...(await filesIn(inner)));
  }
  return files;
}

function prepare(zone) {
  const input = zone.querySelector("input");
  const chosen = zone.querySelector(".chosen");
  const invitation = [...chosen.childNodes];

  function describe() {
    const { files } = input;
    const label = files.length > 1 ? `${files.length} files` : files[0]?.name;
    zone.classList.toggle("filled", files.length > 0);
    chosen.replaceChildren(...(label ? [label] : invitation));
  }

  async function take(dropped) {
    const found = [...dropped.items].map((item) => {
      const entry = item.webkitGetAsEntry();
      return entry?.isDirectory ? filesIn(entry) : (item.getAsFile() ?? []);
    });
    const files = (await Promise.all(found)).flat();
    if (!input.multiple && files.length > 1) {
      return showProblem("Drop one file here. For many at once, use the Submissions page.");
    }
    const list = new DataTransfer();
    for (const file of files) list.items.add(file);
    input.files = list.files;
    describe();
  }

  input.addEventListener("change", describe);
  zone.addEventListener("dragenter", () => zone.classList.add("over"));
  zone.addEventListener("dragleave", () => zone.classList.remove("over"));
  zone.addEventListener("drop", (event) => {
    zone.classList.remove("over");
    take(event.dataTransfer).catch(() => showProblem("That could not be read. Choose the files."));
  });
  describe();
}

function check(form) {
  const inputs = [...form.querySelectorAll("input[type=file]")];
  const empty = inputs.find((input) => !input.files.length);
  if (empty) {
    empty.focus();
    throw new Error(`Choose ${empty.labels[0].firstChild.textContent.toLowerCase()} first.`);
  }
  const files = inputs.flatMap((input) => [...input.files]);
  if (files.length > MOST_FILES) throw new Error(`Choose at most ${MOST_FILES} files at a time.`);
  if (files.reduce((size, file) => size + file.size, 0) > form.dataset.limit) {
    const limit = `${form.dataset.limit / 1e6} MB`;
    throw new Error(`This is over the limit of ${limit}. Choose fewer or smaller files.`);
  }
}

// Unlike fetch, XMLHttpRequest tells how much has been sent.
async function upload(path, fields, signal) {
  const request = new XMLHttpRequest();
  await new Promise((done, failed) => {
    request.upload.onprogress = ({ loaded, total }) => showProgress("Sending…", loaded / total);
    request.onload = done;
    request.onerror = request.onabort = () =>
      failed(new Error(`${UNREACHABLE} If a file has changed since you chose it, choose it again.`));
    signal.addEventListener("abort", () => request.abort());
    request.open("POST", path);
    request.send(fields);
  });
  return parse(request.status, request.responseText);
}

async function watch(job, signal) {
  const drop = () => call(`/api/jobs/${job.id}`, undefined, "DELETE").catch(() => {});
  signal.addEventListener("abort", drop);
  find("#cancel").hidden = false;
  try {
    while (job.state === "queued" || job.state === "running") {
      if (job.ahead) showProgress(`Waiting for ${job.ahead} other job${job.ahead > 1 ? "s" : ""}…`);
      else if (job.total) showProgress(`${job.step}…`, job.done / job.total);
      else showProgress(`${job.step}…`);
      await new Promise((done) => setTimeout(done, POLL_MILLISECONDS));
      signal.throwIfAborted();
      job = await call(`/api/jobs/${job.id}`);
      signal.throwIfAborted();
    }
  } finally {
    signal.removeEventListener("abort", drop);
  }
  if (job.error) throw new Error([...job.notes.slice(0, 5), job.error].join(" "));
  return job;
}

// The page's place in history remembers its job, so that reloading or going back loses nothing.
export const remember = (job) => history.replaceState(job, "");

// `show` turns a finished job into the elements of the result.
export function runJobs(form, show) {
  form.querySelectorAll(".drop").forEach(prepare);
  // A file dropped beside the target would otherwise replace the page.
  for (const name of ["dragover", "drop"]) {
    addEventListener(name, (event) => {
      if (event.dataTransfer.types.includes("Files")) event.preventDefault();
    });
  }
  onSubmit(form, (fields, button) =>
    attempt("Sending…", async (signal) => {
      check(form);
      find("#cancel").hidden = false;
      const job = await upload(button?.getAttribute("formaction") ?? form.action, fields, signal);
      remember(job.id);
      return show(await watch(job, signal));
    }),
  );
  find("#cancel").addEventListener("click", () => {
    remember(null);
    reset();
    form.querySelector("button").focus();
  });
  if (history.state) {
    attempt("Fetching your result…", async (signal) =>
      show(await watch(await call(`/api/jobs/${history.state}`), signal)),
    );
  }
}
