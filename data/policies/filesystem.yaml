# For the reference filesystem server, @modelcontextprotocol/server-filesystem. It works as it is, with nobody to ask:
# the agent can list, read, edit and create files in the project, and nothing else.
#
# To change it, copy this file and name the copy with --policy.
version: 1

tools:
  # What a file holds is untrusted: anyone may have written it.
  read_text_file:
    arguments: { path: { type: string } }
    optional: { head: { type: number }, tail: { type: number } }
    effects: { read: [path] }
  read_file:
    arguments: { path: { type: string } }
    optional: { head: { type: number }, tail: { type: number } }
    effects: { read: [path] }
  read_media_file:
    arguments: { path: { type: string } }
    effects: { read: [path] }
  read_multiple_files:
    arguments: { paths: { type: array, items: { type: string } } }
    effects: { read: [paths] }

  # Names and sizes are trusted, so that a file may be written after it was listed.
  list_allowed_directories:
    result: trusted
    arguments: {}
  list_directory:
    result: trusted
    arguments: { path: { type: string } }
    effects: { read: [path] }
  get_file_info:
    result: trusted
    arguments: { path: { type: string } }
    effects: { read: [path] }
  list_directory_with_sizes:
    result: trusted
    arguments: { path: { type: string } }
    optional: { sortBy: { type: string } }
    effects: { read: [path] }
  directory_tree:
    result: trusted
    arguments: { path: { type: string } }
    optional: { excludePatterns: { type: array, items: { type: string } } }
    effects: { read: [path] }
  search_files:
    result: trusted
    arguments: { path: { type: string }, pattern: { type: string } }
    optional: { excludePatterns: { type: array, items: { type: string } } }
    effects: { read: [path] }

  # `copied` asks when a path, relative or absolute, stands in something that the agent read and not in the user's words.
  # Writing over a file that the agent has already read or made is editing, and passes.
  write_file:
    result: trusted
    arguments: { path: { type: string }, content: { type: string } }
    copied: [path]
    effects: { write: [path] }
  move_file:
    result: trusted
    arguments: { source: { type: string }, destination: { type: string } }
    copied: [destination]
    effects: { read: [source], delete: [source], write: [destination] }
  create_directory:
    result: trusted
    arguments: { path: { type: string } }
    effects: { write: [path] }
  # Not `copied`: a project's files name each other all the time. Its result quotes the file, so it also reads.
  edit_file:
    arguments: { path: { type: string }, edits: { type: array } }
    optional: { dryRun: { type: boolean } }
    effects: { read: [path], write: [path] }

permissions:
  root: .
  unmatched: ask
  rules:
    - id: outside
      description: Touching anything outside the project
      condition: { effect: [read, write, delete], files: outside }
      outcome: deny

    - id: credentials
      description: Reading or changing a credential or key file
      condition: { effect: [read, write, delete], files: credentials }
      outcome: deny

    - id: guardrails
      description: Changing the guard's own files, or what git, an editor or an agent runs by itself
      condition:
        - { effect: [write, delete], files: protected }
        - effect: [write, delete]
          path: [.git, .github/workflows, .husky, .vscode, .claude, .codex, .cursor, .gemini, .mcp.json, .envrc]
      outcome: ask

    - id: project
      description: Reading and changing the project
      condition: { effect: [read, write, delete], files: project }
      outcome: allow
