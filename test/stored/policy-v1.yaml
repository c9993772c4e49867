version: 1
default: ask
tools:
  read_document: {}
  list_contacts: { result: trusted }
  search_files: { result: { trusted: ["*.id", "*.owner"] } }
  send_email:
    authority: [to]
    links: [body]
    arguments:
      to: { type: string, pattern: '^[^@,\s]+@example\.com$' }
      body: { type: string }
    optional: { subject: { type: string } }
    cost: 0.01
  publish: { approval: [document, version, recipient] }
  delete_file: { copied: [id] }
  payroll: { scope: "payroll:read" }
  run: { effects: { shell: [command] } }
  move_file: { effects: { delete: [source], write: [destination] } }
permissions:
  root: .
  unmatched: deny
  rules:
    - id: 1
      description: Reading a secret
      condition: { effect: read, files: credentials }
      outcome: deny
    - id: work
      description: Everyday work
      condition:
        - { effect: read, files: project }
        - { effect: [write, delete], path: src, except: src/generated }
        - { effect: run, program: [make test] }
      outcome: allow
outcomes: { untrusted-authority: deny }
secrets: { env: [STORED_POLICY_TOKEN], pass: [] }
budget: { steps: 12, dollars: 0.10 }
