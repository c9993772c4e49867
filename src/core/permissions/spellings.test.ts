import fc from "fast-check";
import * as assert from "../../../test/support/assert.js";
import { suite } from "../../../test/support/suite.js";
import { loadPolicy } from "../../node/policy/load.js";
import { judgeAction } from "../conversation/judgement.js";
import { effectsOfAction } from "../shell/action.js";
import { lexicalPlace } from "../shell/place.js";

const test = suite("spellings of a path");
const holds = (property, numRuns = 2000) => fc.assert(property, { seed: 26, numRuns });
const placeAt = (root) => lexicalPlace({ root, home: "/home/reader" });

test("a plain name is a credential in a project that is a store of them", () => {
  const filesIn = (root) => effectsOfAction({ tool: "read", path: "work" }, placeAt(root))[0].files;
  assert.equal(["/project", "/home/reader/.ssh", "/project"].map(filesIn), [
    ["project"],
    ["project", "credentials"],
    ["project"],
  ]);
});

test("a path gets the same verdict as its spelling with ./", () => {
  const path = ["data/*/a.txt", "**/b.py", "docs/../src", "data/raw/**/notes", "/project/lib"];
  const rules = [
    { id: 1, outcome: "deny", condition: { effect: ["read", "write", "delete"], path, except: "src/docs" } },
    { id: 2, outcome: "allow", condition: { effect: ["read", "write", "delete"], path: ["docs", "data/*"] } },
  ];
  const policies = ["illustrative", "software-project", { version: 1, permissions: { rules } }].map(loadPolicy);
  const name = fc.constantFrom(
    ..."data raw docs src lib scripts notes a.txt b.py x.pem secrets api-key * ** r* *.py *.pe*".split(" "),
  );
  const names = fc.array(name, { minLength: 1, maxLength: 4 });
  const program = fc.constantFrom("cat", "rm -r", "echo a >", "python", "grep -r x");
  holds(
    fc.property(program, names, fc.constantFrom(...policies), (start, parts, policy) => {
      const verdictOf = (from) =>
        judgeAction({ tool: "shell", command: `${start} ${from}${parts.join("/")}` }, policy, placeAt("/project"));
      assert.equal(verdictOf(""), verdictOf("./"));
    }),
  );
});

test("a path leads to the same effect from the root, from a folder in it and from the top", () => {
  const effectOf = (command) => effectsOfAction({ tool: "shell", command }, placeAt("/project"))[0];
  for (const command of [
    "cd data && rm raw/a.csv",
    "rm /project/data/raw/a.csv",
    "cd src && rm /project/data/raw/a.csv",
  ])
    assert.equal(effectOf(command), effectOf("rm data/raw/a.csv"), command);
  assert.equal(effectOf("cd .ssh && cat work").files, ["project", "credentials"]);
  assert.equal(effectOf("cd src && cat /projects/a").files, ["outside"]);
});

test.run();
