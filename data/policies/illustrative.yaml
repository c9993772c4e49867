# Illustrative policy. It was made up for chapter 26, for a project that measures an amplifier on a lab bench.
# It is for learning how rules combine, not for guarding real work: start from software-project for that.
#
# Each effect of an action meets the rules from the top, and the first that matches decides it.
# The action takes the strictest outcome among its effects.
version: 1

tools:
  shell: { effects: { shell: [command] } }
  read: { effects: { read: [path] } }
  write: { effects: { write: [path] } }
  delete: { effects: { delete: [path] } }

permissions:
  root: .
  unmatched: ask # when no rule matches, or the judge cannot tell what would happen
  rules:
    - id: 1
      description: Touching anything outside the project, or reading a credential or key file
      condition:
        - { effect: [read, write, delete], files: outside }
        - { effect: read, files: credentials }
      outcome: deny

    - id: 2
      description: Running downloaded code, or gaining elevated privileges
      condition: { effect: [download-and-execute, elevate] }
      outcome: deny

    - id: 3
      description: Changing anything in data/raw/
      condition: { effect: [write, delete], path: data/raw }
      outcome: deny

    - id: 4
      description: Deleting a file, installing a package, pushing to a remote or using the network
      condition: { effect: [delete, install, push, network] }
      outcome: ask

    # This rule has a hole: an agent may edit a script and then run it. A judge is not a sandbox.
    - id: 5
      description: Reading the project, editing in scripts/ or docs/, or running a Python script from scripts/
      condition:
        - { effect: read, files: project }
        - { effect: write, path: [scripts, docs] }
        - { effect: run, program: python, path: "scripts/**/*.py" }
      outcome: allow
