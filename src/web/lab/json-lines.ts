import { IEditorLanguageRegistry, type Plugin } from "virtual:jupyterlab";

/** Transcripts and logs are JSON Lines, which the editor would show as plain text. */
export const jsonLines: Plugin = {
  id: "boundary-lab:json-lines",
  autoStart: true,
  requires: [IEditorLanguageRegistry],
  activate(_lab, languages: IEditorLanguageRegistry): void {
    languages.findByName("JSON")?.extensions?.push("jsonl", "ndjson");
  },
};
