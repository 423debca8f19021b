// One job of a page: its progress, its error, and only ever its newest answer.

import { ApiError, InputError, call } from "./api.js";
import { button, notice } from "./components.js";
import { el, fill } from "./elements.js";
import { frameWords } from "./messages.js";

export { InputError };

export class Task {
  /** Where progress and errors show. It takes no room while there is no error. */
  element = el("div.task");
  #curl;
  #running = null;
  #isWriting = false;

  constructor(curl) {
    this.#curl = curl;
  }

  /** Send a request, and give its answer to `draw` unless another has been sent since. */
  run(request, draw, options) {
    this.#curl?.show(request);
    return this.perform((calling) => call(request, calling), draw, options);
  }

  /** The same for any work. `work` gets the options to pass to `call`. Resolves to whether it came through. */
  async perform(work, draw, options) {
    this.#running?.abort();
    const { signal } = (this.#running = new AbortController());
    fill(this.element, el("div.working", { role: "progressbar", "aria-label": frameWords().working }));
    let answer;
    try {
      answer = await work({ ...options, signal });
    } catch (error) {
      if (signal.aborted) return false;
      const retry = () => this.perform(work, draw);
      this.fail(error, options?.isRetryOffered === false ? null : retry);
      // A key entered later revives what the page does by itself, but never an action that the user gave up.
      if (options?.unasked && error.status === 401) {
        this.#running = new AbortController();
        document.addEventListener("key", retry, { signal: this.#running.signal });
      }
      return false;
    }
    if (signal.aborted) return false;
    this.cancel();
    draw?.(answer);
    return true;
  }

  /**
   * The same for work that stores something. It is ignored while other such work is under way: cutting that off would
   * leave it unknown whether it was stored, and a second press of a key would store it twice. After a failure, the user
   * tries again with the control that began it, so that what was typed since is sent.
   */
  async write(work, draw) {
    if (this.#isWriting) return false;
    this.#isWriting = true;
    const isThrough = await this.perform(work, draw, { isRetryOffered: false });
    this.#isWriting = false;
    return isThrough;
  }

  /** Drop the answer that is on its way, and any error. */
  cancel() {
    this.#running?.abort();
    this.#running = null;
    fill(this.element);
  }

  fail(error, retry) {
    this.cancel();
    fill(this.element, failure(error, retry));
  }
}

/** An error in plain words. `retry` is offered where trying again can help. */
export function failure(error, retry) {
  const words = frameWords();
  let shown;
  if (error instanceof ApiError) {
    const { status, message } = error;
    const wantsKey = status === 401 || status === 403;
    const canRetry = retry && (wantsKey || status === 0 || status === 429 || status >= 500);
    shown = notice(
      "error",
      words.failures[status] ?? words.failures[status < 500 ? 400 : status === 502 ? 503 : 500],
      // The server's words about a key are for programmers: they speak of headers.
      message && !wantsKey && el("p", message),
      canRetry && button(wantsKey ? words.enterKey : words.retry, retry, "small"),
    );
  } else {
    if (!(error instanceof InputError)) reportError(error);
    shown = notice("error", error.message);
  }
  shown.setAttribute("role", "alert");
  return shown;
}
