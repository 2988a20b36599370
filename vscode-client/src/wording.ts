/** Words that the view, the picture and the status bar share. */

import type { Part, Problems } from "./protocol";

export function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

export function joined(pieces: (string | null | false)[], separator = " · "): string {
  return pieces.filter(Boolean).join(separator);
}

export function problemsText({ errors, warnings }: Problems): string {
  const pieces = [errors > 0 && count(errors, "error"), warnings > 0 && count(warnings, "warning")];
  return joined(pieces, ", ");
}

export function partName({ id, title }: Part): string {
  return title.startsWith(id) ? title : `${id} ${title}`.trim();
}

export function partTooltip(part: Part): string {
  const facts = joined([part.state, part.detail, problemsText(part.problems)]);
  const after = part.dependsOn.length > 0 && `Depends on ${part.dependsOn.join(", ")}`;
  return joined([partName(part), facts, after], "\n");
}

/** The status bar and quick picks would draw `$(name)` as an icon. */
export function withoutIcons(text: string): string {
  return text.replace(/\$\([\w~-]+\)/g, "\\$&");
}
