/** The largest JSON document, or line of JSON Lines, that is read. */
export const MAX_DOCUMENT_BYTES = 256 * 1024 * 1024;

/** The deepest nesting of lists and objects. */
export const MAX_DEPTH = 200;

/** The longest shell command that is judged. */
export const MAX_COMMAND_BYTES = 1024 * 1024;
