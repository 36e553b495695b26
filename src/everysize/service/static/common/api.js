// Talking to the server.

import { askToken } from "./dialogs.js";

export const IMAGES = "image/*,.heic,.heif";
export const FONTS = ".ttf,.otf,.ttc,.otc,.woff,.woff2";
export const DESIGNS = ".psd,.psb,.svg,.svgz,.pdf,.ai";

export const RETRY_SECONDS = 1; // while the server is away

const BUSY = 503;
const MOST_TRIES = 4;

export const isOneOf = (file, suffixes) =>
  suffixes.split(",").some((end) => file.name.toLowerCase().endsWith(end));
/** An SVG or a picture may also be a photo or a logo. */
export const isSurelyDesign = (file) => isOneOf(file, DESIGNS) && !isOneOf(file, ".svg");
export const adPath = (name, rest = "") => `/ads/${encodeURIComponent(name)}${rest}`;
export const pause = (seconds) => new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
export const within = (seconds) => ({ signal: AbortSignal.timeout(1000 * seconds) });

/** Whether the request may never have reached the server, or its answer was lost on the way. */
export const isAway = (error) => [0, 502, BUSY].includes(error.status);
const away = () => Object.assign(new Error("the server cannot be reached."), { status: 0 });

/** The new name of an ad that was not found, if it has been renamed. */
export const renamedTo = (error) => decodeURIComponent(error?.headers?.get("x-renamed-to") ?? "");

let asking;

/** A list in `query` repeats its name, and an empty value is left out. */
export function address(path, query = {}) {
  const pairs = Object.entries(query).flatMap(([name, value]) =>
    [value].flat().flatMap((each) => (each || each === 0 ? [[name, each]] : [])),
  );
  return `${path}?${new URLSearchParams(pairs)}`;
}

/** Throws an error with the server's own message, its `status`, `answer` and `headers`. */
export async function request(path, query, { headers, ...options } = {}) {
  for (let tries = 1; ; tries++) {
    const token = sessionStorage.token && { authorization: `Bearer ${sessionStorage.token}` };
    const response = await fetch(address(path, query), {
      ...options,
      headers: { ...headers, ...token },
    }).catch(() => Promise.reject(away()));
    if (response.ok) return response;
    if (response.status === 401) {
      sessionStorage.token = await (asking ??= askToken(Boolean(token)));
      asking = null;
    } else if (response.status === BUSY && tries < MOST_TRIES) {
      await pause(response.headers.get("retry-after"));
    } else {
      const answer = await response.json().catch(() => null);
      if (!answer?.error) throw away(); // a proxy's page, or half an answer
      const { status, headers } = response;
      throw Object.assign(new Error(answer.error), { status, answer, headers });
    }
  }
}

export const bodyOf = (response) => response.json().catch(() => Promise.reject(away()));
export const json = async (...call) => bodyOf(await request(...call));
export const post = (path, query, options) => json(path, query, { method: "POST", ...options });

export async function upload(name, file) {
  return (await post(adPath(name, "/files"), { filename: file.name }, { body: file })).path;
}

/** A designer's files, end to end. */
export function postFiles(path, files) {
  const [filename, length] = ["name", "size"].map((key) => files.map((file) => file[key]));
  return post(path, { filename, length }, { body: new Blob(files) });
}

/** One call at a time, and one more afterwards if any were asked for meanwhile. */
export function coalesced(work) {
  let running = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    try {
      while (wanted) {
        wanted = false;
        await work();
      }
    } finally {
      running = false;
    }
  };
}
