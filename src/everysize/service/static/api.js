// Talking to the server.

import { askToken } from "./dialogs.js";

export const IMAGES = "image/*,.heic,.heif";
export const FONTS = ".ttf,.otf,.ttc,.otc,.woff,.woff2";

export const adPath = (name, rest = "") => `/ads/${encodeURIComponent(name)}${rest}`;
export const pause = (seconds) => new Promise((resolve) => setTimeout(resolve, 1000 * seconds));

let asking;

/** Throws an error with the server's own message, and its `status`. */
export async function request(path, query = {}, { headers, ...options } = {}) {
  const search = new URLSearchParams(Object.entries(query).filter(([, value]) => value));
  for (let tries = 1; ; tries++) {
    const token = sessionStorage.token && { authorization: `Bearer ${sessionStorage.token}` };
    const response = await fetch(`${path}?${search}`, {
      ...options,
      headers: { ...headers, ...token },
    }).catch(() => Promise.reject(new Error("the server cannot be reached.")));
    if (response.ok) return response;
    if (response.status === 401) {
      sessionStorage.token = await (asking ??= askToken(Boolean(token)));
      asking = null;
    } else if (response.status === 503 && tries < 4) {
      await pause(response.headers.get("retry-after"));
    } else {
      throw Object.assign(new Error((await response.json()).error), { status: response.status });
    }
  }
}

export const json = async (...call) => (await request(...call)).json();

export async function upload(name, file) {
  const options = { method: "POST", body: file };
  return (await json(adPath(name, "/files"), { filename: file.name }, options)).path;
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
