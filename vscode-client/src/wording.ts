/** Text that the view, the picture and the status bar share. */

import { isStuck, workItems } from "./parts";
import type { Part, Problems, Unit } from "./protocol";

export function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

export function joined(pieces: (string | null | false)[], separator = " · "): string {
  return pieces.filter(Boolean).join(separator);
}

const segmenter = new Intl.Segmenter();

/** At most `length` characters as a reader counts them, so that no emoji is cut in half. */
export function shortened(text: string, length: number): string {
  const letters = Array.from(segmenter.segment(text), ({ segment }) => segment);
  return letters.length > length
    ? `${letters
        .slice(0, length - 1)
        .join("")
        .trimEnd()}…`
    : text;
}

export function problemsText({ errors, warnings }: Problems): string {
  const pieces = [errors > 0 && count(errors, "error"), warnings > 0 && count(warnings, "warning")];
  return joined(pieces, ", ");
}

/** The state with its cause, as in "waiting: needs 03-01". */
export function stateText({ state, reason }: Part | Unit): string {
  return joined([state, reason], ": ");
}

export function partName({ id, title }: Part): string {
  return title.startsWith(id) ? title : `${id} ${title}`.trim();
}

export function partTooltip(part: Part): string {
  const facts = joined([part.detail, problemsText(part.problems)]);
  const dependencies = part.dependsOn.length > 0 && `Depends on ${part.dependsOn.join(", ")}`;
  return joined([partName(part), stateText(part), facts, dependencies], "\n");
}

export function unitTooltip(unit: Unit): string {
  const facts = joined([unit.progress, unit.current, problemsText(unit.problems)]);
  return joined([unit.title, stateText(unit), facts], "\n");
}

/** How much work is in each state, as in "2 ready · 1 stuck · 5 waiting". */
export function workSummary(units: Unit[]): string {
  const live = units.filter((unit) => !unit.finished);
  if (live.length === 0) return units.length > 0 ? "All work is finished." : "";
  const items = live.flatMap((unit) => workItems(unit.parts));
  const states = items.map((part) => (isStuck(part) ? "stuck" : part.state));
  return joined(
    ["ready", "running", "stuck", "waiting"].map((state) => {
      const number = states.filter((each) => each === state).length;
      return number > 0 && `${number} ${state}`;
    }),
  );
}

export function statusBarText(unit: Unit): string {
  const now = unit.current || (unit.reason && stateText(unit));
  return joined([unit.progress, shortened(now, 60)]) || shortened(unit.title, 60);
}

/** Escape `$(name)`, which the status bar and quick picks would draw as an icon. */
export function withoutIcons(text: string): string {
  return text.replace(/\$\([\w~-]+\)/g, "\\$&");
}
