// The server's side of the studio.

/** As in the server's Limits. */
export const UPLOAD_LIMIT = 256 * 2 ** 20;

/** @typedef {{fields: Record<string, string>, files: Attachment[]}} Subject what a question is about */

/** @type {WeakMap<File, Promise<string>>} */
const uploads = new WeakMap();

/** The id of the server's copy of each file that it has. @type {WeakMap<File, string>} */
export const copies = new WeakMap();

/** Files of which the page has only the name. @type {WeakSet<File>} */
export const remote = new WeakSet();

/** Stands for a file that was sent before a reload. @param {string} name @param {string} id */
export function remoteFile(name, id) {
  const file = new File([], name);
  uploads.set(file, Promise.resolve(id));
  copies.set(file, id);
  remote.add(file);
  return file;
}

/** The jobs that the server has not answered, with when each was sent. @type {Map<string, number>} */
const jobs = new Map();

/** Sends "change" when a job starts or ends. */
export const activity = new EventTarget();

/** @param {string} path @param {RequestInit} [request] */
export async function call(path, request) {
  const address = new URL(path, location.href);
  address.searchParams.set("token", new URLSearchParams(location.search).get("token") ?? "");
  const response = await fetch(address, request).catch(() => {
    throw new Error("The studio does not answer. Is 'verge serve' still running?");
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/** A file's bytes. If it has changed since it was chosen, some browsers refuse it, and others give another length. @param {File} file */
async function contentOf(file) {
  const bytes = await file.arrayBuffer().catch(() => undefined);
  if (bytes?.byteLength !== file.size) throw new Error(`${file.name} has changed or moved since it was opened. Open it again.`);
  return bytes;
}

/** @param {File} file */
function upload(file) {
  const path = `/api/logs?${new URLSearchParams({ name: file.name })}`;
  const id = uploads.get(file) ?? contentOf(file).then((body) => call(path, { method: "POST", body })).then((it) => it.text());
  uploads.set(file, id);
  id.then((it) => copies.set(file, it), () => uploads.delete(file));
  return id;
}

/**
 * Asks a question. It throws an error with a message for the user if there is no answer.
 * @template {keyof Answers} Q
 * @param {Q} question @param {Subject} subject @param {Record<string, string>} more
 * @returns {Promise<Answers[Q]>}
 */
export async function ask(question, subject, more = {}, retry = true) {
  const job = crypto.randomUUID();
  const body = new URLSearchParams({ ...subject.fields, ...more, ask: question, job });
  for (const role of new Set(subject.files.map((it) => it.role))) {
    const files = subject.files.filter((it) => it.role === role);
    const ids = [];
    for (const { file } of files) ids.push(await upload(file));
    body.set(role, ids.join("\n"));
    body.set(`${role}-name`, files.map((it) => it.file.name).join("\n"));
    body.set(`${role}-bus`, files.map((it) => it.bus).join("\n"));
  }
  jobs.set(job, performance.now());
  activity.dispatchEvent(new Event("change"));
  const answer = await call("/api/ask", { method: "POST", body })
    .then((response) => response.json())
    .finally(() => {
      jobs.delete(job);
      activity.dispatchEvent(new Event("change"));
    });
  if (answer.error === "gone" && retry) {
    // The server keeps only the latest few files.
    const lost = subject.files.flatMap(({ file }) => (remote.has(file) ? [file.name] : []));
    if (lost.length > 0) throw new Error(`Open ${lost.join(" and ")} again: the studio no longer has its copy.`);
    subject.files.forEach(({ file }) => uploads.delete(file));
    return ask(question, subject, more, false);
  }
  if (answer.error) throw new Error(answer.error);
  return answer;
}

/** For how many milliseconds the oldest job has been running; −1 if none is. */
export function busyFor() {
  return jobs.size === 0 ? -1 : performance.now() - Math.min(...jobs.values());
}

/** Cancels every job, the latest first, so that none starts in place of another. */
export async function cancel() {
  for (const job of [...jobs.keys()].reverse()) {
    await call("/api/cancel", { method: "POST", body: new URLSearchParams({ job }) });
  }
}

/** @param {unknown} error */
export function message(error) {
  return error instanceof Error ? error.message : String(error);
}
