import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settle } from "node:timers/promises";
import { Feed } from "../src/views/feed";

test("refreshes during a request share one more request, even after a failure", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const requests: ((error: Error) => void)[] = [];
  const errors: unknown[] = [];
  const feed = new Feed(
    () => new Promise((_, reject) => requests.push(reject)),
    (error) => errors.push(error),
  );
  for (let round = 0; round < 3; round++) {
    feed.refresh();
    t.mock.timers.tick(Feed.DELAY_MS);
  }
  assert.equal(requests.length, 1);

  requests[0]?.(new Error("gone"));
  await settle();
  t.mock.timers.tick(Feed.DELAY_MS);
  assert.deepEqual([requests.length, errors.length], [2, 1]);
});
