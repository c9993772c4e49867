import type { Plugin } from "virtual:jupyterlab";

/** Markdown opens rendered. An exercise's written part is there to be filled in, so it opens in the editor. */
export const exerciseEditor: Plugin = {
  id: "boundary-lab:exercise-editor",
  autoStart: true,
  activate({ docRegistry }): void {
    // The file browser asks the first, and a link asks the second. Neither can be configured by folder.
    for (const method of ["defaultWidgetFactory", "defaultRenderedWidgetFactory"] as const) {
      const usual = docRegistry[method].bind(docRegistry);
      docRegistry[method] = (path) =>
        /^exercises\/.*\.md$/.test(path ?? "") ? docRegistry.getWidgetFactory("Editor") : usual(path);
    }
  },
};
