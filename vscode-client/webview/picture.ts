/** The webview: draws the unit that the extension last sent. */

import type { FromPicture, ToPicture } from "../src/messages";
import type { Conflict } from "../src/protocol";
import { joined, problemsText } from "../src/wording";
import { cardsOf, type Diagram, partsDiagram, unitsDiagram } from "./diagram";
import { html } from "./dom";
import { draw, fit } from "./draw";
import { layOut } from "./layout";

const MOST_CARDS = 300;

const editor = acquireVsCodeApi();
const main = document.querySelector("main") ?? document.body;
let newest = "";

function send(message: FromPicture): void {
  editor.postMessage(message);
}

async function update(message: ToPicture): Promise<void> {
  // Most keystrokes only move things in the file, which changes nothing here.
  const content = JSON.stringify(message, (key, value: unknown) =>
    key === "location" ? 0 : value,
  );
  if (content === newest) return;
  newest = content;
  const elements = await page(message).catch((error: unknown) => [
    note(`This plan could not be drawn. ${String(error)}`),
  ]);
  if (content !== newest) return;
  main.replaceChildren(...elements);
  fitAll();
}

async function page({ unit, neighbours }: ToPicture): Promise<HTMLElement[]> {
  if (!unit) return [note("Open a plan to see its picture.")];
  const elements = [
    html("h1", "", unit.title),
    note(joined([unit.progress, problemsText(unit.problems)])),
    await figure(partsDiagram(unit)),
    html("ul", "conflicts", ...unit.conflicts.map(conflictItem)),
  ];
  if (neighbours.length > 1) {
    elements.push(html("h2", "", "Before and after"), await figure(unitsDiagram(neighbours)));
  }
  return elements;
}

async function figure(diagram: Diagram): Promise<HTMLElement> {
  const cards = cardsOf(diagram).length;
  if (cards === 0) return note("There is nothing to draw yet.");
  if (cards > MOST_CARDS) return note(`${cards} parts are too many to draw. See the Plans view.`);
  return draw(diagram, await layOut(diagram), send);
}

function conflictItem({ ids, paths }: Conflict): HTMLElement {
  const parties = html("b", "", new Intl.ListFormat("en").format(ids));
  const files = paths.map((path) => html("code", "", path));
  return html("li", "", parties, ` ${ids.length > 2 ? "all" : "both"} write `, ...files);
}

function note(text: string): HTMLElement {
  return html("p", "note", text);
}

function fitAll(): void {
  main.querySelectorAll<HTMLElement>(".canvas").forEach((canvas) => {
    fit(canvas, main.clientWidth);
  });
}

window.addEventListener("message", (event: MessageEvent<ToPicture>) => void update(event.data));
window.addEventListener("resize", fitAll);
send({ kind: "ready" });
