/** What sort of thing went wrong. */
export type ErrorKind = "io" | "invalid" | "ambiguous" | "limit" | "unknown-name";

/** A refusal. Its message names the file, the cause and, after `help:`, the cure. */
export class CelplayError extends Error {
  override readonly name = "CelplayError";

  constructor(
    readonly kind: ErrorKind,
    message: string,
    /** The file that it is about, if there is one. */
    readonly file?: string,
  ) {
    super(message);
  }
}

/** @internal Words a fault that JavaScript found as the module words its own. */
export function refusal(kind: ErrorKind, file: string, cause: string, help?: string): CelplayError {
  return new CelplayError(
    kind,
    `${file ? `${file}: ` : ""}${cause}${help ? `\nhelp: ${help}` : ""}`,
    file || undefined,
  );
}
