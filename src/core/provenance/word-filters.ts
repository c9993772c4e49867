// A Bloom filter is a row of bits that answers "is this key in the set?" with "no" or "perhaps". Adding a key sets a
// few bits, chosen by its hash. If any of them is clear, the key was never added.

const BLOCK_WORDS = 128;
/** A filter has 2¹² bits, which is 4 bytes for each word. */
const POSITION_BITS = 12;
/** Filters are stored side by side, one in each bit of an integer, so that one `&` tests them all. */
const GROUP = 32;

/**
 * The keys are runs of words, so that a phrase of common words still has rare keys. A longer phrase has more keys, so a
 * longer run can set fewer bits. The longest come first, because they rule out the most.
 */
const LONGEST_RUN = 8;
const RUNS = [
  { length: LONGEST_RUN, bits: 2 },
  { length: 4, bits: 4 },
  { length: 2, bits: 5 },
  { length: 1, bits: 7 },
];

interface Key {
  hash: number;
  bits: number;
  /** A phrase starts in the block of its first word. Its other keys may fall in the next. */
  isFirstWord: boolean;
}

/** Counts the words of a stream of text off in blocks, and keeps a Bloom filter for each block. */
export class WordFilters {
  readonly #groups: Int32Array[] = [];
  #wordCount = 0;
  /** A run may start in text that was added earlier. */
  #lastWords: number[] = new Array(LONGEST_RUN).fill(0);

  /** The block that the next word will be in. */
  get openBlock(): number {
    return Math.floor(this.#wordCount / BLOCK_WORDS);
  }

  add(text: string): void {
    const words = this.#lastWords.concat(wordHashes(text));
    for (let last = this.#lastWords.length; last < words.length; last++, this.#wordCount++) {
      const { openBlock } = this;
      if (openBlock === this.#groups.length * GROUP) this.#groups.push(new Int32Array(2 ** POSITION_BITS));
      const filters = this.#groups[this.#groups.length - 1] as Int32Array;
      const mark = 1 << (openBlock % GROUP);
      for (const { length, bits } of RUNS) {
        const hash = runHash(words, last, length);
        for (let n = 0; n < bits; n++) (filters[nthBit(hash, n)] as number) |= mark;
      }
    }
    this.#lastWords = words.slice(-LONGEST_RUN);
  }

  /** The blocks in which the phrase's words may start, in order, from a given one on. They start in no other. */
  *candidates(phrase: string, from: number): Generator<number> {
    // These words reach no further than the block after the one in which they start.
    const words = wordHashes(phrase).slice(0, BLOCK_WORDS);
    const keys = keysOf(words);
    const { openBlock } = this;
    for (let group = Math.floor(from / GROUP); group * GROUP <= openBlock; group++) {
      const starts = this.#possibleStarts(group, keys);
      if (starts === 0) continue;
      for (let block = Math.max(from, group * GROUP); block < (group + 1) * GROUP && block <= openBlock; block++) {
        if (starts & (1 << (block % GROUP))) yield block;
      }
    }
  }

  /** A bit for each block of the group that may hold every key, itself or together with the next block. */
  #possibleStarts(group: number, keys: readonly Key[]): number {
    let starts = ~0;
    for (const key of keys) {
      const blocks = this.#blocksWith(group, key);
      const nextBlocks = (blocks >>> 1) | (this.#blocksWith(group + 1, key) << (GROUP - 1));
      starts &= key.isFirstWord ? blocks : blocks | nextBlocks;
      if (starts === 0) break;
    }
    return starts;
  }

  /** A bit for each block of the group that may hold the key. */
  #blocksWith(group: number, { hash, bits }: Key): number {
    const filters = this.#groups[group];
    let blocks = ~0;
    for (let n = 0; n < bits && blocks !== 0; n++) blocks &= filters?.[nthBit(hash, n)] ?? 0;
    return blocks;
  }
}

function keysOf(words: readonly number[]): Key[] {
  const keys: Key[] = [];
  for (const { length, bits } of RUNS) {
    for (let last = length - 1; last < words.length; last++) {
      keys.push({ hash: runHash(words, last, length), bits, isFirstWord: last === 0 });
    }
  }
  return keys;
}

function runHash(words: readonly number[], last: number, length: number): number {
  let hash = 0;
  for (let back = 0; back < length; back++) hash = mix(hash, words[last - back] as number);
  return hash;
}

/** A link is the same with and without its scheme, so these are not counted as words. */
const [HTTP, HTTPS, MAILTO] = ["http", "https", "mailto"].map((word) =>
  [...word].reduce((hash, letter) => mix(hash, letter.charCodeAt(0)), 0),
);
/** Nor are the spaces beyond Latin-1, or sigma, whose lower case depends on what follows it. */
const IGNORED = /[\u1680\u2028\u2029\ufeffσς]/g;

/**
 * A word is a run of ASCII letters and digits, or one character from À up. Words are much quicker to find than tokens.
 * Two texts with the same tokens have the same words, except where `Tokeniser.hidesWords` says otherwise.
 */
function wordHashes(text: string): number[] {
  const lower = text.toLowerCase().replace(IGNORED, " ");
  const hashes: number[] = [];
  let hash = 0;
  let length = 0;
  for (let at = 0; at <= lower.length; at++) {
    const code = at < lower.length ? lower.charCodeAt(at) : 0;
    if ((code >= 0x61 && code <= 0x7a) || (code >= 0x30 && code <= 0x39)) {
      hash = mix(hash, code);
      length++;
      continue;
    }
    if (length > 0 && hash !== HTTP && hash !== HTTPS && hash !== MAILTO) hashes.push(hash);
    if (code >= 0xc0) hashes.push(mix(0, code));
    hash = 0;
    length = 0;
  }
  return hashes;
}

function mix(hash: number, value: number): number {
  const product = Math.imul(hash ^ value, 0x9e3779b1);
  return product ^ (product >>> 15);
}

function nthBit(hash: number, n: number): number {
  return Math.imul(hash ^ Math.imul(n, 0x85ebca6b), 0x9e3779b1) >>> (32 - POSITION_BITS);
}
