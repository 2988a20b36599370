/**
 * A rough test for plans, used while there is no server to ask. It only has to keep the offer to
 * install away from ordinary Markdown and JSON.
 */

import patterns from "./filePatterns.json";

const PATHS = patterns.planPaths.map((pattern) => new RegExp(pattern));
const TEXTS = patterns.planTexts.map((pattern) => new RegExp(pattern, "m"));

/** `path` has `/` between folders, and is undefined for a document that was never saved. */
export function looksLikePlan(path: string | undefined, text: string): boolean {
  if (PATHS.some((sign) => sign.test(path ?? ""))) return true;
  const canHoldPlan = path === undefined || /\.(?:md|markdown|jsonc?)$/.test(path);
  return canHoldPlan && TEXTS.some((sign) => sign.test(text));
}
