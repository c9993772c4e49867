import type { Plugin } from "virtual:jupyterlab";

/** JupyterLab looks for a link's `#heading` in every open tab, and chapters share their headings. */
export const headingLinks: Plugin = {
  id: "boundary-lab:heading-links",
  autoStart: true,
  activate({ shell }): void {
    function follow(event: MouseEvent): void {
      const link = (event.target as Element).closest('.jp-Notebook .jp-RenderedMarkdown a[href^="#"]');
      const notebook = shell.currentWidget;
      if (!link || !notebook?.node.contains(link)) return;
      event.preventDefault();
      event.stopPropagation();
      notebook.setFragment?.(link.getAttribute("href") ?? "");
    }
    document.addEventListener("click", follow, { capture: true });
  },
};
