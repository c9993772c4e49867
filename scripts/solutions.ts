// Writes solutions/chNN.md for every chapter, or for those named, from the questions that checkAnswer uses.
import { CHAPTERS, findChapter } from "../src/course/chapters/list.js";
import { solutionsMarkdown } from "../src/course/chapters/solutions.js";
import { writeWhole } from "../src/node/files/write.js";
import { packagePath } from "../src/node/package-path.js";

const named = process.argv.slice(2);
for (const chapter of named.length > 0 ? named.map(findChapter) : CHAPTERS) {
  writeWhole(packagePath("solutions", `ch${chapter.number}.md`), solutionsMarkdown(chapter));
}
