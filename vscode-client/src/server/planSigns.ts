/**
 * A rough test for plans, used while there is no server to ask. It only has to keep the offer to
 * install away from ordinary Markdown and JSON.
 */

const PATHS = [
  /\/\.planning\/.*PLAN\.md$/, // GSD
  /\/\.?ghs\/plans\//, // ghs
  /\/\.paqad\/.*\/plan\.json$/, // paqad
  /\/specs\/[^/]+\/tasks\.md$|\/specs\/\d+-[^/]+\/(?:spec|plan)\.md$|\/\.specify\//, // Spec Kit
  /\/openspec\/(?:changes|specs)\//, // OpenSpec
  /\/\.kiro\/specs\//, // Kiro
];

const TEXTS = [
  /^# (?:☐|❓|⚙|❌|☑|✅)\uFE0F? Plan\b/m, // emoji-status
  /^wave: *["']?\d|^<task type=/m, // GSD
  /"doc_type": *"paqad\.plan|"modules_touched" *:|"new_constructs" *:|"consulted" *:/, // paqad
  /^# Feature Specification:|^- \[[ xX]\] T\d{3}\b/m, // Spec Kit
];

/** `path` has `/` between folders, and is undefined for a document that was never saved. */
export function looksLikePlan(path: string | undefined, text: string): boolean {
  if (path !== undefined && !/\.(?:md|markdown|jsonc?)$/.test(path)) return false;
  return PATHS.some((sign) => sign.test(path ?? "")) || TEXTS.some((sign) => sign.test(text));
}
