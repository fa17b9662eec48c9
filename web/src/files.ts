/** Reading what a caller names: a URL, a path, a `File` or bytes. */

import { refusal } from "./error.js";

/** A URL, a path in Node, a `File` or `Blob`, or bytes. */
export type Source = string | URL | Blob | ArrayBuffer | ArrayBufferView;

/** @internal Throws if a file of this name and size is too large to read. */
export type SizeCheck = (name: string, bytes: number) => void;

// Asked for at run time, so that no bundler has to leave it out.
const fs = globalThis.process?.getBuiltinModule?.("node:fs");

/** @internal The name of a source in messages. Other files are sought beside it, so it has no query. */
export function nameOf(source: Source): string {
  if (typeof source !== "string" && !(source instanceof URL)) return (source as Partial<File> | undefined)?.name ?? "";
  const url = urlOf(source);
  // The module's paths have only forward slashes.
  if (!url) return globalThis.process?.platform === "win32" ? `${source}`.replaceAll("\\", "/") : `${source}`;
  return url.pathname.startsWith("/") ? decoded(url.pathname) : "";
}

/** Unlike `decodeURIComponent`, it throws at nothing. */
function decoded(path: string): string {
  return path.replace(/(%[0-9a-f]{2})+/gi, (escapes) => new URLSearchParams(`text=${escapes}`).get("text") ?? escapes);
}

/** @internal Where a source lies, unless it is a path or lies in memory. */
export function urlOf(source: Source): URL | undefined {
  if (source instanceof URL) return source;
  if (typeof source !== "string") return undefined;
  const page = globalThis.document?.baseURI ?? globalThis.location?.href;
  return page || /^(https?|file|data|blob):/i.test(source) ? new URL(source, page) : undefined;
}

/** @internal The source of the file `name`, which an import asked for after it was given `first`. */
export function beside(first: Source, name: string, files: Iterable<File>): Source | undefined {
  const file = [...files].find((file) => file.name === name.split("/").at(-1));
  if (file || !nameOf(first)) return file;
  const url = urlOf(first);
  if (!url) return typeof first === "string" ? name : undefined;
  const other = new URL(url);
  // Servers differ on whether an escape such as %2B means its character, so folders keep the caller's spelling.
  const given = url.pathname.split("/");
  const spell = (part: string) => given.find((each) => decoded(each) === part) ?? encodeURI(part);
  other.pathname = name.split("/").map(spell).join("/");
  return other;
}

/** @internal The bytes of a source, or why it is not there. Any other failure throws. */
export async function readIfPresent(
  source: Source,
  checkSize: SizeCheck,
  cache?: RequestCache,
): Promise<Uint8Array | Error> {
  const name = nameOf(source);
  const check = (size: number) => checkSize(name, size);
  const unreadable = (cause: Error): never => {
    throw refusal("io", name, `cannot read it: ${cause.message}`);
  };
  const checked = (bytes: Uint8Array) => {
    check(bytes.length);
    return bytes;
  };

  if (ArrayBuffer.isView(source)) return checked(new Uint8Array(source.buffer, source.byteOffset, source.byteLength));
  if (source instanceof ArrayBuffer) return checked(new Uint8Array(source));
  if (source instanceof Blob) {
    check(source.size);
    return new Uint8Array(await source.arrayBuffer().catch(unreadable));
  }
  if (typeof source !== "string" && !(source instanceof URL)) {
    throw new TypeError(`celplay loads a URL, a path, a File or bytes, and not ${String(source)}`);
  }

  const url = urlOf(source);
  if (fs && (!url || url.protocol === "file:")) {
    const file = await fs.promises.stat(url ?? source).catch((cause: NodeJS.ErrnoException) => {
      return cause.code === "ENOENT" || cause.code === "ENOTDIR" ? undefined : unreadable(cause);
    });
    if (!file) return refusal("io", name, "cannot read it: there is no such file");
    if (!file.isFile()) return refusal("io", name, "cannot read it: it is not a file");
    check(file.size);
    return fs.promises.readFile(url ?? source).catch(unreadable);
  }

  const response = await fetch(url ?? source, cache && { cache }).catch(unreadable);
  try {
    const absence = absenceIn(response, name);
    if (absence) return absence;
    check(Number(response.headers.get("content-length")));
    return checked(new Uint8Array(await response.arrayBuffer().catch(unreadable)));
  } finally {
    if (!response.bodyUsed) void response.body?.cancel();
  }
}

function absenceIn({ ok, status, statusText, headers }: Response, name: string): Error | undefined {
  const help = "check the URL, and that the file is among those that are served, such as in Vite's `public` folder";
  if (!ok) {
    const cause = `cannot read it: the server answered ${status} ${statusText}`.trimEnd();
    // Some stores of files, S3 among them, answer 403 for one that is not there.
    if (![403, 404, 410].includes(status)) throw refusal("io", name, cause);
    return refusal("io", name, cause, help);
  }
  if (headers.get("content-type")?.startsWith("text/html")) {
    return refusal(
      "io",
      name,
      "the server sent an HTML page in its place, as a dev server does for a missing file",
      help,
    );
  }
  return undefined;
}

/** @internal The bytes of a source. */
export async function read(source: Source, checkSize: SizeCheck, cache?: RequestCache): Promise<Uint8Array> {
  const bytes = await readIfPresent(source, checkSize, cache);
  if (bytes instanceof Error) throw bytes;
  return bytes;
}
