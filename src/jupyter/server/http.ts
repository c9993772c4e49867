import type { Request } from "express";
import { describeValue, isRecord } from "../../core/json/values.js";
import { fileError, InputError, messageOf } from "../../core/text/error.js";

/** A refusal whose message JupyterLab shows in a dialog. */
export class HttpError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

const STATUS_OF_FAULT: Record<string, number> = {
  ENOENT: 404,
  ENOTDIR: 404,
  EACCES: 403,
  EPERM: 403,
  EROFS: 403,
  EISDIR: 400,
  ENAMETOOLONG: 400,
};

/** Anything that was thrown, as a status and a message with no stack. */
export function asHttpError(error: unknown): HttpError {
  if (error instanceof HttpError) return error;
  if (error instanceof InputError) return new HttpError(400, error.message);
  const { code, path, status } = isRecord(error) ? error : ({} as Record<string, unknown>);
  if (typeof code === "string" && typeof path === "string") {
    return new HttpError(STATUS_OF_FAULT[code] ?? 500, fileError(path, error).message);
  }
  // Express and its body parser mark a bad request with a status.
  return new HttpError(typeof status === "number" ? status : 500, messageOf(error));
}

export function bodyOf({ body = {} }: Request): Record<string, unknown> {
  if (isRecord(body)) return body;
  throw new HttpError(400, `the request must be a JSON object, but is ${describeValue(body)}`);
}

export function requiredString(body: Record<string, unknown>, key: string): string {
  const value = body[key];
  if (typeof value === "string") return value;
  throw new HttpError(400, `${key} must be a string, but is ${value === undefined ? "missing" : describeValue(value)}`);
}

export function optionalString(body: Record<string, unknown>, key: string): string | undefined {
  return body[key] === undefined || body[key] === null ? undefined : requiredString(body, key);
}

/** What a route's `{*path}` matched. */
export function pathOf({ params }: { params: { path?: string | string[] } }): string {
  return [params.path ?? []].flat().join("/");
}
