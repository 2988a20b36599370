/** The arithmetic of zooming. */

export interface Size {
  width: number;
  height: number;
}

/** At this scale a card's text is 11 pixels high. Only the user zooms out further. */
export const SMALLEST_READABLE = 11 / 12;

export function clampScale(scale: number): number {
  return Math.min(3, Math.max(0.1, scale));
}

/** The largest scale, up to 1, at which all of the content is visible. */
export function scaleToFit(content: Size, space: Size): number {
  return clampScale(Math.min(1, space.width / content.width, space.height / content.height));
}

/** The scale before the user has zoomed: as wide as the space, as long as it stays readable. */
export function initialScale(content: Size, space: Size): number {
  return Math.max(SMALLEST_READABLE, scaleToFit(content, { ...space, height: Infinity }));
}
