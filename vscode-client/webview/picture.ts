/** The webview: draws the unit that the extension last sent. */

import type { FromPicture, PictureState, ToPicture } from "../src/messages";
import type { Conflict, Unit } from "../src/protocol";
import { joined, problemsText, stateText } from "../src/wording";
import { cardsOf, type Diagram, partsDiagram, unitsDiagram } from "./diagram";
import { html } from "./dom";
import { draw } from "./draw";
import { layOut } from "./layout";
import type { Size } from "./scale";
import { Viewport } from "./viewport";

const MOST_CARDS = 300;
const NO_SIZE = { width: 1, height: 1 };

const editor = acquireVsCodeApi<PictureState>();
const heading = html("div", "heading");
const viewport = new Viewport();
const conflicts = html("ul", "conflicts");

let latest: ToPicture = { neighbours: [], open: [] };
/** Identifies what is drawn or being drawn, so that the same picture is not laid out twice. */
let drawnKey = "";
let markedId: string | undefined;

function send(message: FromPicture): void {
  editor.postMessage(message);
}

async function update(): Promise<void> {
  const { unit, neighbours } = latest;
  // Most keystrokes only move things in the file, which does not change the picture.
  const key = JSON.stringify([unit, neighbours, innerWidth], (name, value: unknown) =>
    name === "location" ? 0 : value,
  );
  if (key !== drawnKey) {
    drawnKey = key;
    heading.replaceChildren(...(unit ? headingOf(unit) : [html("h1", "", "Picture")]));
    conflicts.replaceChildren(...(unit?.conflicts ?? []).map(conflictItem));
    const [elements, size] = await content(latest).catch((error: unknown) =>
      only(`This plan could not be drawn. ${String(error)}`),
    );
    if (key !== drawnKey) return;
    const isNew = unit && unit.id !== editor.getState()?.unitId;
    if (isNew) {
      editor.setState({ unitId: unit.id });
      viewport.reset();
      markedId = undefined;
    }
    viewport.show(elements, size);
    if (isNew) scrollToLiveWork();
  }
  markOpenCard();
}

function headingOf(unit: Unit): HTMLElement[] {
  const state = unit.reason && stateText(unit);
  return [
    html("h1", "", unit.title),
    note(joined([unit.progress, state, problemsText(unit.problems)])),
  ];
}

/** The elements to show, and the size of the main diagram. */
type Content = [HTMLElement[], Size];

async function content({ unit, neighbours }: ToPicture): Promise<Content> {
  if (!unit) return only("Open a plan to see its picture.");
  const [elements, size] = await figure(partsDiagram(unit));
  if (neighbours.length > 1) {
    const [others] = await figure(unitsDiagram(neighbours));
    elements.push(html("h2", "", "Before and after"), ...others);
  }
  return [elements, size];
}

async function figure(diagram: Diagram): Promise<Content> {
  const cards = cardsOf(diagram).length;
  if (cards === 0) return only("There is nothing to draw yet.");
  if (cards > MOST_CARDS) return only(`${cards} parts are too many to draw. See the Plans view.`);
  const layout = await layOut(diagram, viewport.space);
  return [[draw(diagram, layout, send)], layout];
}

function scrollToLiveWork(): void {
  const selector = ".canvas:first-child .card:not(.done, .superseded, .waiting)";
  viewport.element.querySelector(selector)?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/** Outline the card at the editor's cursor, and scroll to it when it changes. */
function markOpenCard(): void {
  for (const card of viewport.element.querySelectorAll<HTMLElement>(".card")) {
    const isOpen = latest.open.includes(card.dataset.id ?? "");
    card.ariaCurrent = String(isOpen);
    if (isOpen && card.dataset.id !== markedId) {
      markedId = card.dataset.id;
      card.scrollIntoView({ block: "nearest", inline: "nearest" });
    }
  }
}

function conflictItem({ ids, paths }: Conflict): HTMLElement {
  const names = html("b", "", new Intl.ListFormat("en").format(ids));
  const files = paths.map((path) => html("code", "", path));
  return html("li", "", names, ` ${ids.length > 2 ? "all" : "both"} write `, ...files);
}

function note(text: string): HTMLElement {
  return html("p", "note", text);
}

function only(text: string): Content {
  return [[note(text)], NO_SIZE];
}

document.body.append(html("header", "", heading, viewport.controls), viewport.element, conflicts);
window.addEventListener("message", (event: MessageEvent<ToPicture>) => {
  latest = event.data;
  void update();
});
let resizing: number | undefined;
window.addEventListener("resize", () => {
  clearTimeout(resizing);
  resizing = setTimeout(() => void update(), 100);
});
send({ kind: "ready" });
