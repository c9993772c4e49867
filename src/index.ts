export { InputError } from "./input/error.js";
export { readInput } from "./input/read.js";
