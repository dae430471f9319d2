// Requests to the app's server. Addresses are relative, so each carries the token.

/**
 * @param {string} address
 * @param {RequestInit} [options]
 */
async function send(address, options) {
  try {
    return await fetch(address, options);
  } catch (error) {
    if (options?.signal?.aborted) throw error;
    throw new Error(
      "The app is no longer running. Start it again, and use the page that it opens.",
    );
  }
}

/**
 * @param {string} name
 * @param {object} request
 */
export function post(name, request) {
  return send(name, { method: "POST", body: JSON.stringify(request) });
}

/** @param {Response} response */
async function accepted(response) {
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}

/**
 * Follows a job to its end.
 * @param {Response} first
 * @param {string} of
 * @param {Watch} [watch]
 */
export async function outcome(first, of, watch) {
  let response = first;
  let stopped = false;
  while (response.status === 202) {
    const { job, task, share } = await response.json();
    if (watch?.signal.aborted && !stopped) stopped = (await post("cancel", { job, of })).ok;
    watch?.progress(task, share);
    response = await post("await", { job, of });
  }
  return response;
}

/**
 * @param {Question} question
 * @param {Watch} [watch]
 */
async function put(question, watch) {
  const attempt = async () => outcome(await post("ask", question), "question", watch);
  const response = await attempt();
  // Two views may wait for one job, and only the other has cancelled it.
  return accepted(response.status === 409 && !watch?.signal.aborted ? await attempt() : response);
}

/**
 * @param {Question} question
 * @param {Watch} [watch]
 * @returns {Promise<Answer>}
 */
export async function ask(question, watch) {
  return (await put(question, watch)).json();
}

/**
 * @param {Question} question
 * @param {Watch} watch
 */
export async function askForFile(question, watch) {
  return (await put(question, watch)).blob();
}

/** @returns {Promise<State>} */
export async function askForState() {
  return (await accepted(await send("state"))).json();
}

/**
 * @param {File[]} files
 * @param {Watch} watch
 */
export async function upload(files, watch) {
  for (const [i, file] of files.entries()) {
    watch.progress(`Taking ${file.name}`, i / files.length);
    const query = new URLSearchParams({ name: file.name, ...(i === 0 && { first: "yes" }) });
    await accepted(
      await send(`upload?${query}`, {
        method: "POST",
        body: file,
        signal: watch.signal,
        headers: { "Content-Type": "application/octet-stream" },
      }),
    );
  }
}

/**
 * Starts a reading of new data or, given its number, follows one.
 * @param {object | number} request
 * @param {Watch} watch
 */
export async function load(request, watch) {
  const first = await (typeof request === "number"
    ? post("await", { job: request, of: "load" })
    : post("load", request));
  await accepted(await outcome(first, "load", watch));
}
