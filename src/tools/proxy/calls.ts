import type { Call } from "../../core/conversation/call.js";
import { parseJsonKeepingDigits } from "../../core/json/parse.js";
import { InputError, messageOf } from "../../core/text/error.js";
import { type Fields, fieldsOf } from "../../core/transcripts/fields.js";
import { CANCELLED_CALL } from "../guard/ask.js";
import { type Preview, type Reply, UNNAMED_CALL } from "../guard/enforcer.js";
import { snapshot } from "../guard/snapshot.js";
import type { Message } from "../mcp/message.js";
import { envelopeOf, listAllTools, responseLine } from "../mcp/protocol.js";
import { CANNOT_ASK, type Elicitation } from "./elicitation.js";
import type { OpenRequest } from "./in-flight.js";
import type { Link } from "./link.js";
import { AnsweredError } from "./requests.js";

/** Takes each `tools/call` from its arrival to the server, or to its refusal. */
export class Calls {
  /** The envelope of the client's latest request, for the proxy's own. Undefined in the older era. */
  envelope: Fields | undefined;

  constructor(
    private readonly link: Link,
    private readonly elicitation: Elicitation,
    private readonly timeoutMs: number,
  ) {}

  async handle(request: OpenRequest, message: Message): Promise<void> {
    const { link, elicitation } = this;
    const call = callOf(message);
    const answered = elicitation.takeAnswer(message);

    // A server need not say that a definition has changed, so it is asked before every call.
    const listing = call.malformed === undefined ? this.refreshCatalog() : undefined;
    if (listing) {
      request.held = new AbortController();
      const fault = await listing;
      if (request.cancelled) return link.inFlight.close(request);
      if (fault !== undefined) return link.fail(request, `${fault}, so its tools cannot be held to their pins`);
    }

    let preview = this.#preview(call);
    let reply = answered?.reply;
    if (preview.decision.outcome === "ask" && !reply) {
      if (call.malformed || !elicitation.isPossible(message)) reply = CANNOT_ASK;
      else if (envelopeOf(message.params)) return this.#respond(request, elicitation.inputRequired(preview, message));
      else {
        reply = await this.#ask(request, preview);
        if (request.cancelled) reply = CANCELLED_CALL;
        preview = this.#preview(call);
      }
    }

    const admission = link.enforcer.admit(preview, reply);
    const refusal = admission.refusal?.message;
    if (refusal) {
      link.tell(refusal);
      const resultType = envelopeOf(message.params) && "complete";
      return this.#respond(request, { resultType, content: [{ type: "text", text: refusal }], isError: true });
    }
    request.admission = admission;
    link.inFlight.start(request);
    link.toServer(answered?.line ?? message.bytes);
  }

  /** For a call that can be neither relayed nor answered in the usual way. It is logged all the same. */
  drop(message: Message, malformed: string): void {
    const { refusal } = this.link.enforcer.admit(this.#preview({ ...callOf(message), malformed }));
    if (refusal) this.link.tell(refusal.message);
  }

  /** Resolves to a clause about the server when its tools cannot be listed. Without pins there is nothing to wait for. */
  refreshCatalog(): Promise<string | undefined> | undefined {
    return this.link.catalog
      ?.refresh(() => listAllTools((method, params) => this.#request(method, params)))
      .then(
        () => undefined,
        (error) => {
          if (error instanceof InputError) throw error;
          // The server's own words would reach the model without passing through provenance.
          return error instanceof AnsweredError ? "refused to list its tools" : messageOf(error);
        },
      );
  }

  async #ask(request: OpenRequest, preview: Preview): Promise<Reply> {
    request.held = new AbortController();
    const reply = await this.elicitation.ask(preview, request.held.signal);
    const fault = reply.yes ? await this.refreshCatalog() : undefined;
    return fault === undefined ? reply : { yes: false, because: `the server then ${fault}` };
  }

  async #request(method: string, params: Fields): Promise<Fields> {
    const silence = new AbortController();
    const expire = (): void => silence.abort(new Error(`did not answer ${method} in ${this.timeoutMs / 1000} s`));
    const timer = this.timeoutMs > 0 ? setTimeout(expire, this.timeoutMs) : undefined;
    try {
      return await this.link.own.server.send(method, { ...params, _meta: this.envelope }, silence.signal);
    } finally {
      clearTimeout(timer);
    }
  }

  #preview(call: Call): Preview {
    const { catalog, enforcer } = this.link;
    const approved = catalog?.approved(call.tool);
    if (approved) enforcer.pin(call.tool, approved);
    // Pins that a person has taken out of the file no longer count, though the monitor has seen them.
    const digest = catalog && (approved ? catalog.digest(call.tool) : `${catalog.digest(call.tool)} (not pinned)`);
    return enforcer.preview({ ...call, digest });
  }

  #respond(request: OpenRequest, result: Fields): void {
    if (!request.cancelled) this.link.toClient(responseLine(request.id, { result }));
    this.link.inFlight.close(request);
  }
}

function callOf({ text, params, ambiguity }: Message): Call {
  if (typeof params.name !== "string") return UNNAMED_CALL;
  // A whole number too long for a double is judged as its digits, which is what the server will get.
  const exact = ambiguity ? params : fieldsOf(fieldsOf(parseJsonKeepingDigits(text, { name: "" })).params);
  const { arguments: values, malformed } = snapshot(exact.arguments ?? {});
  return { tool: params.name, arguments: values, malformed: ambiguity ? `the request ${ambiguity}` : malformed };
}
