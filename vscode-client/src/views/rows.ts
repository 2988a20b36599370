/** The rows of the Plans view: units, then waves where there are any, then parts. */

import * as vscode from "vscode";
import { byWave } from "../parts";
import type { Part, Unit } from "../protocol";
import { joined, partName, partTooltip, problemsText } from "../wording";
import { badgeUri } from "./badges";
import { stateIcon } from "./icons";

const { Collapsed, Expanded, None } = vscode.TreeItemCollapsibleState;

export interface Row extends Omit<vscode.TreeItem, "id"> {
  id: string;
  unit: Unit;
  part?: Part;
  children: Row[];
}

export function unitRow(unit: Unit): Row {
  const children = partRows(unit, unit.parts, unit.id);
  const facts = joined([unit.state, unit.progress, problemsText(unit.problems)]);
  return {
    id: unit.id,
    unit,
    children,
    label: unit.title,
    description: unit.progress,
    resourceUri: badgeUri(unit.problems),
    tooltip: joined([unit.title, facts, unit.current], "\n"),
    iconPath: stateIcon(unit.state),
    contextValue: "unit",
    collapsibleState: folding(children, !isOver(unit)),
    command: unit.uri ? opening(unit.uri) : undefined,
  };
}

function partRows(unit: Unit, parts: Part[], parent: string): Row[] {
  const rows = (some: Part[]) =>
    // A half-typed plan may repeat an id, and the view refuses rows that do.
    some.map((part) => {
      const repeat = parts.filter(({ id }) => id === part.id).indexOf(part);
      return partRow(unit, part, `${parent}\n${part.id}\n${repeat}`);
    });
  const { waves, loose } = byWave(parts);
  const waveRows = waves.map(([wave, members]) => ({
    id: `${parent}\n${wave}`,
    unit,
    children: rows(members),
    label: `Wave ${wave}`,
    iconPath: new vscode.ThemeIcon("layers"),
    collapsibleState: Expanded,
  }));
  return [...waveRows, ...rows(loose)];
}

function partRow(unit: Unit, part: Part, id: string): Row {
  const children = partRows(unit, part.parts, id);
  return {
    id,
    unit,
    part,
    children,
    label: partName(part),
    description: part.detail,
    resourceUri: badgeUri(part.problems),
    tooltip: partTooltip(part),
    iconPath: stateIcon(part.state),
    contextValue: part.state ? "part" : undefined,
    collapsibleState: folding(children, part.wave === null && !isOver(part)),
    command: opening(part.location.uri, part),
  };
}

function isOver({ state }: Unit | Part): boolean {
  return state === "done" || state === "superseded";
}

function folding(children: Row[], open: boolean): vscode.TreeItemCollapsibleState {
  if (children.length === 0) return None;
  return open ? Expanded : Collapsed;
}

function opening(uri: string, part?: Part): vscode.Command {
  return { command: "planls.reveal", title: "Open", arguments: [uri, part?.location.range.start] };
}
