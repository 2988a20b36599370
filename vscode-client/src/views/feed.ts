/** Repeats a request, one at a time. All refreshes during one request share the next one. */
export class Feed {
  private timer?: NodeJS.Timeout;
  private stale = false;

  /** Short enough to follow typing, and long enough to leave the server time for diagnostics. */
  static readonly DELAY_MS = 150;

  constructor(
    private readonly fetch: () => Promise<void>,
    private readonly onError: (error: unknown) => void,
  ) {}

  refresh(): void {
    this.stale = true;
    this.timer ??= setTimeout(() => {
      this.run();
    }, Feed.DELAY_MS);
  }

  dispose(): void {
    this.stale = false;
    clearTimeout(this.timer);
  }

  private run(): void {
    this.stale = false;
    void this.fetch()
      .catch(this.onError)
      .then(() => {
        this.timer = undefined;
        if (this.stale) this.refresh();
      });
  }
}
