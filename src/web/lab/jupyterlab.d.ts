// The little of JupyterLab that the lab calls; scripts/lab/bundle.ts supplies it. Its own types would slow every check.
declare module "virtual:jupyterlab" {
  export interface Plugin {
    id: string;
    autoStart?: boolean;
    /** Tokens, whose services `activate` receives. */
    requires?: unknown[];
    activate(app: JupyterLab, ...services: never[]): unknown;
  }

  export class PluginRegistry {
    registerPlugins(plugins: Plugin[]): void;
    resolveRequiredService(token: unknown): Promise<unknown>;
  }

  export class JupyterLab {
    constructor(options: { pluginRegistry: PluginRegistry; serviceManager: unknown });
    readonly shell: {
      readonly currentWidget: { node: HTMLElement; setFragment?(fragment: string): void } | null;
      collapseRight(): void;
    };
    readonly docRegistry: {
      defaultWidgetFactory(path?: string): unknown;
      defaultRenderedWidgetFactory(path?: string): unknown;
      getWidgetFactory(name: string): unknown;
    };
    start(): Promise<void>;
  }

  export interface IEditorLanguageRegistry {
    findByName(name: string): { extensions?: string[] } | null;
  }

  export const IEditorLanguageRegistry: unknown;
  export const IServiceManager: unknown;

  /** Every plugin of the bundled extensions. */
  export const stockPlugins: Plugin[];
}
