import { log } from "../log";

// Often enough to follow typing, and seldom enough to leave the server to the diagnostics.
const PAUSE_MS = 150;

/** Repeats a request, one at a time. Changes that come while it is out share the next. */
export class Feed {
  private timer?: NodeJS.Timeout;
  private stale = false;

  constructor(private readonly fetch: () => Promise<void>) {}

  refresh(): void {
    this.stale = true;
    this.timer ??= setTimeout(() => {
      this.run();
    }, PAUSE_MS);
  }

  dispose(): void {
    this.stale = false;
    clearTimeout(this.timer);
  }

  private run(): void {
    this.stale = false;
    void this.fetch()
      .catch((error: unknown) => {
        log.warn(`The server gave no overview. ${String(error)}`);
      })
      .then(() => {
        this.timer = undefined;
        if (this.stale) this.refresh();
      });
  }
}
