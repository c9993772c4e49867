import { join } from "node:path";
import * as assert from "../../../test/support/assert.js";
import { tempFolder } from "../../../test/support/files.js";
import { suite } from "../../../test/support/suite.js";
import { loadPolicy } from "../../node/policy/load.js";
import { permissionProblems } from "./problems.js";

const test = suite("conditions that cannot hold");
const problemsOf = (condition, outcome = "deny") =>
  permissionProblems({ rules: [{ id: 1, outcome, condition }] }).map(({ message }) => message);

function assertRefused(toCondition, expected) {
  for (const [message, values] of Object.entries(expected)) {
    for (const value of values) assert.match(problemsOf(toCondition(value)).join(), message, JSON.stringify(value));
  }
}

test("a path that cannot mean what it seems to is refused, under path and except", () => {
  for (const key of ["path", "except"]) {
    assertRefused((text) => ({ effect: "write", [key]: text }), {
      "a space at the start or end": ["data/raw ", " data", " ", "data\n", "data\u00a0"],
      "an invisible character": ["data\nsrc", "data\u200b/raw"],
      "several paths": [
        "data/raw, data/keep",
        "a,b",
        "a;b",
        "a|b",
        "data/a data/b",
        "src/ docs/",
        "*.pem *.key",
        "a ~/b",
      ],
      "a regular expression": [
        "^data",
        "data$",
        "(a|b)/c",
        ".*\\.pem",
        "data/.+",
        "run\\d+",
        "[0-9]{4}",
        "@(a)",
        "\\.env",
      ],
      "a backslash as an escape": ["my\\ data", "conf/a\\.json"],
      "a variable": ["$HOME/a", "a/${USER}", "/home/$USER/a", "%APPDATA%\\a"],
      braces: ["{a,b}", "run{1..3}"],
      "quotation marks": ["'data'"],
      "a URL or another user's home": ["file:///etc", "~ana/notes"],
      "after a wildcard": ["*/../a"],
    });
  }
});

test("unusual paths that can match are accepted", () => {
  const path = [
    ...["My Documents/a b.txt", "/Library/Application Support/A", "C:\\Users\\ana\\.ssh", "data\\raw\\*", "~", "../a"],
    ...["app/(shop)/[id]", "routes/$id.tsx", "src/c++", "**/.env.*", "data/.*", "Smith[,] Ana", "{{name}}/a", "Ana's"],
  ];
  assert.equal(problemsOf({ effect: "write", path }), []);
});

test("a program that is not the plain words of one command is refused", () => {
  assertRefused((program) => ({ effect: "run", program }), {
    "no program": [" ", "--force"],
    "several programs": ["curl, wget", "curl,wget", "git push,pull", "curl\nwget"],
    "shell or pattern syntax": ["curl | sh", "a && b", "echo > a", "rm $HOME", "Bash(rm)", "git 'push'", "^rm"],
    "a wildcard": ["*", "git push *", "npm run test:*", "git ..."],
    "a variable": ["CI=1 make"],
  });
  assert.equal(problemsOf({ effect: "run", program: ["g++", "npm run test:unit", "go test ./...", "a --b=c,d"] }), []);
});

test("keys that contradict one another are refused", () => {
  assertRefused((condition) => ({ effect: "write", ...condition }), {
    "leaves out": [
      { path: "data/raw", except: "data" },
      { path: ["src", "data/*.csv"], except: "./data/**" },
      { path: "**/*.pem", except: "**/*.pem" },
      { files: "project", except: "**" },
      { except: "/" },
    ],
    'no part of "path"': [{ path: "src", except: "generated" }],
    "is in the project": [{ path: "data", files: "outside" }],
    "applies only to": [{ effect: "read", files: ["credentials", "protected"] }],
    "runs no script": [
      { effect: "run", program: "rm", path: "data" },
      { effect: "run", program: "rm", files: "project" },
    ],
  });
  const sound = [
    { effect: "write", path: "src", except: ["src/generated", "**/*.lock", "~/project/src/a"] },
    { effect: "write", path: "..", except: "." },
    { effect: "write", path: "../a", files: "outside" },
    { effect: ["read", "write"], files: ["credentials", "protected"] },
    { effect: "run", program: "pytest", path: ".venv" },
  ];
  assert.equal(problemsOf(sound), []);
});

test("the refusal gives the line of the value", () => {
  const lines = ["version: 1", "permissions:", "  rules:", "  - id: 1", "    outcome: deny", "    condition:"];
  const text = [...lines, "      effect: write", "      path:", "      - docs", '      - "data/raw "', ""].join("\n");
  assert.throws(() => loadPolicy(join(tempFolder({ "p.yaml": text }), "p.yaml")), "p.yaml:10:");
});

test.run();
