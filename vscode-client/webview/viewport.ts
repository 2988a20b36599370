/** The scrolling area around the picture: zoom with buttons, keys or the wheel, and drag to pan. */

import { html } from "./dom";
import { clampScale, initialScale, scaleToFit, type Size } from "./scale";

const STEP = 1.25;
/** The padding around the picture, and room for a scroll bar. */
const INSET = 26;

export class Viewport {
  readonly element = html("main", "");
  readonly controls: HTMLElement;

  private readonly percentage = button("", "Actual size", () => {
    this.zoomTo(1);
  });
  private content: Size = { width: 1, height: 1 };
  private scale = 1;
  private zoomedByUser = false;

  constructor() {
    const zoomOut = button("−", "Zoom out (-)", () => {
      this.zoomTo(this.scale / STEP);
    });
    const zoomIn = button("+", "Zoom in (+)", () => {
      this.zoomTo(this.scale * STEP);
    });
    const fit = button("Fit", "Fit the whole picture (0)", () => {
      this.zoomTo(scaleToFit(this.content, this.space));
    });
    this.controls = html("div", "zoom", zoomOut, this.percentage, zoomIn, fit);
    const keys: Partial<Record<string, HTMLElement>> = {
      "-": zoomOut,
      "+": zoomIn,
      "=": zoomIn,
      "0": fit,
    };
    window.addEventListener("keydown", ({ key, ctrlKey, metaKey, altKey }) => {
      if (!ctrlKey && !metaKey && !altKey) keys[key]?.click();
    });
    this.element.tabIndex = 0;
    this.element.addEventListener("wheel", this.onWheel, { passive: false });
    this.element.addEventListener("pointermove", this.onPointerMove);
  }

  get space(): Size {
    const { offsetWidth, offsetHeight } = this.element;
    return { width: offsetWidth - INSET, height: offsetHeight - INSET };
  }

  /** Forget the user's zoom and position, as for another plan. */
  reset(): void {
    this.zoomedByUser = false;
    this.element.scrollTo(0, 0);
  }

  show(elements: HTMLElement[], size: Size): void {
    this.element.replaceChildren(...elements);
    this.content = size;
    if (!this.zoomedByUser) this.setScale(initialScale(size, this.space));
  }

  /** Zoom, keeping the point (x, y) of the viewport in place. */
  private zoomTo(scale: number, x = this.space.width / 2, y = this.space.height / 2): void {
    const { scrollLeft, scrollTop } = this.element;
    const factor = clampScale(scale) / this.scale;
    this.zoomedByUser = true;
    this.setScale(clampScale(scale));
    this.element.scrollTo((scrollLeft + x) * factor - x, (scrollTop + y) * factor - y);
  }

  private setScale(scale: number): void {
    this.scale = scale;
    this.element.style.setProperty("--zoom", String(scale));
    this.percentage.textContent = `${Math.round(scale * 100)}%`;
  }

  /** A pinch on a touchpad also arrives as the wheel with Ctrl. */
  private readonly onWheel = (event: WheelEvent) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const { left, top } = this.element.getBoundingClientRect();
    const scale = this.scale * STEP ** (-event.deltaY / 100);
    this.zoomTo(scale, event.clientX - left, event.clientY - top);
  };

  private readonly onPointerMove = (event: PointerEvent) => {
    const onCard = event.target instanceof Element && event.target.closest(".card");
    if (event.buttons !== 1 || event.pointerType !== "mouse" || onCard) return;
    this.element.setPointerCapture(event.pointerId);
    this.element.scrollBy(-event.movementX, -event.movementY);
  };
}

function button(text: string, label: string, onClick: () => void): HTMLElement {
  const element = html("button", "", text);
  element.title = element.ariaLabel = label;
  element.addEventListener("click", onClick);
  return element;
}
