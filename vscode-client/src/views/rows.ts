/** The rows of the Plans view, as plain data. Live work comes first and finished work is folded. */

import { byWave, isFinished, isStuck, workItems } from "../parts";
import type { Part, Unit } from "../protocol";
import { joined, partTooltip, shortened, stateText, unitTooltip } from "../wording";

/** About as many rows as a laptop's screen shows. Units that would not fit start collapsed. */
const FIRST_SCREEN = 32;
/** A longer label would push a unit's progress out of a side bar of the default width. */
const LONGEST_UNIT_LABEL = 20;
const SHORTEST_UNIT_LABEL = 9;
/** About as many characters as a unit's row shows in that side bar. */
const ROW_LENGTH = 32;

export interface Row {
  /** VS Code remembers by this id whether the user has expanded the row. */
  id: string;
  kind: "unit" | "part" | "wave" | "waiting" | "finished";
  label: string;
  description?: string;
  tooltip?: string;
  expanded: boolean;
  unit?: Unit;
  part?: Part;
  children: Row[];
}

export function topRows(units: Unit[]): Row[] {
  const live = units.filter((unit) => !unit.finished).sort((a, b) => rank(a) - rank(b));
  const finished = units.filter((unit) => unit.finished);
  let room = FIRST_SCREEN - live.length;
  const active = live.filter((unit, index) => index === 0 || unit.state !== "waiting");
  const compact = visibleRows(active.flatMap((unit) => unitChildren(unit))) > room;
  const rows = live.map((unit, index) => {
    const children = unitChildren(unit, compact);
    const height = visibleRows(children);
    const expanded = index === 0 || (active.includes(unit) && height <= room);
    if (expanded) room -= height;
    return unitRow(unit, children, expanded);
  });
  if (finished.length === 0) return rows;
  const history = finished.map((unit) => unitRow(unit, unitChildren(unit), false));
  return [...rows, foldedRow("finished", "", history, live.length === 0)];
}

/** `compact` saves room: no waves, one row for all that waits, and later groups collapsed. */
export function unitChildren(unit: Unit, compact = false): Row[] {
  return partRows(unit.parts, unit.id, compact);
}

/** Lower comes first: work under way, stuck work, work that can start, then the rest. */
function rank(unit: Unit): number {
  if (unit.state === "running") return 0;
  if (isStuck(unit) || workItems(unit.parts).some(isStuck)) return 1;
  return unit.state === "ready" ? 2 : unit.state === "waiting" ? 3 : 4;
}

function visibleRows(rows: Row[]): number {
  return rows.reduce((sum, row) => sum + 1 + (row.expanded ? visibleRows(row.children) : 0), 0);
}

function unitRow(unit: Unit, children: Row[], expanded: boolean): Row {
  // A unit that cannot go on shows the cause first. "2/2 done" needs no second "done".
  const state = unit.state !== "done" && stateText(unit);
  const causeFirst = unit.reason && !unit.finished && (unit.state === "waiting" || isStuck(unit));
  // The label gives up some of its room if that lets the whole cause be seen.
  const room = causeFirst && state ? ROW_LENGTH - state.length : 0;
  const length = Math.min(LONGEST_UNIT_LABEL, room >= SHORTEST_UNIT_LABEL ? room : Infinity);
  return {
    // A new id makes VS Code apply `expanded` again when a unit becomes ready or finished.
    id: `${unit.id}\n${expanded ? "expanded" : "collapsed"}`,
    kind: "unit",
    label: shortened(unit.title, length),
    description: joined(causeFirst ? [state, unit.progress] : [unit.progress, state]),
    tooltip: unitTooltip(unit),
    expanded,
    unit,
    children,
  };
}

function foldedRow(
  kind: "waiting" | "finished",
  parentId: string,
  children: Row[],
  expanded = false,
): Row {
  const id = `${parentId}\n${kind}\n${String(expanded)}`;
  const label = kind === "waiting" ? "Waiting" : "Finished";
  return { id, kind, label, description: String(children.length), expanded, children };
}

function partRows(parts: Part[], parentId: string, compact: boolean): Row[] {
  // A half-typed plan may repeat an id, and VS Code rejects rows with the same id.
  const repeats = new Map<string, number>();
  const next = parts.find((part) => part.state === "ready" || part.state === "running");
  const isExpanded = (part: Part) =>
    compact ? part === next || part.state === "running" || isStuck(part) : !isFinished(part);
  const rowOf = (part: Part) => {
    const repeat = repeats.get(part.id) ?? 0;
    repeats.set(part.id, repeat + 1);
    return partRow(part, `${parentId}\n${part.id}\n${repeat}`, isExpanded(part), compact);
  };
  const foldable = (some: Part[]) => (some.length > 1 && some.length < parts.length ? some : []);
  const finished = foldable(parts.filter(isFinished));
  const waiting = foldable(parts.filter(({ state }) => compact && state === "waiting"));
  const folded = new Set([...finished, ...waiting]);
  const shown = parts.filter((part) => !folded.has(part));
  const { waves, loose } = compact ? { waves: [], loose: shown } : byWave(shown);
  return [
    ...waves.map(([wave, members]): Row => ({
      id: `${parentId}\n${wave}`,
      kind: "wave",
      label: `Wave ${wave}`,
      expanded: true,
      children: members.map(rowOf),
    })),
    ...loose.map(rowOf),
    ...(waiting.length > 0 ? [foldedRow("waiting", parentId, waiting.map(rowOf))] : []),
    ...(finished.length > 0 ? [foldedRow("finished", parentId, finished.map(rowOf))] : []),
  ];
}

function partRow(part: Part, id: string, expanded: boolean, compact: boolean): Row {
  return {
    id,
    kind: "part",
    // The short id is the label, so that a long title cannot push the state out of sight.
    label: part.state ? part.id : part.title || part.id,
    description: part.state ? joined([stateText(part), part.title]) : part.detail,
    tooltip: partTooltip(part),
    expanded: expanded && part.parts.some(({ state }) => state),
    part,
    children: partRows(part.parts, id, compact),
  };
}
