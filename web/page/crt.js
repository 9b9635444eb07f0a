// The CRT look: a dark gap under each line of the picture, and a mask of red, green and blue stripes. They are drawn
// once, on a canvas that multiplies the picture. `src/host/native/crt.rs` explains the numbers.

const GAP = 0.35;
const GAP_DARKNESS = 0.4;
const MASK = 0.85;

/** @param {number} lines */
function gapsAbove(lines) {
  return Math.floor(lines) * GAP + Math.max((lines % 1) - (1 - GAP), 0);
}

/**
 * @param {HTMLCanvasElement} canvas It has one pixel for each of the display's.
 * @param {number} lines The height of the frame under it.
 */
export function drawCrt(canvas, lines) {
  const { width, height } = canvas;
  const image = new ImageData(width, height);
  const linesPerRow = lines / height;
  for (let y = 0; y < height; y++) {
    const gaps = gapsAbove((y + 1) * linesPerRow) - gapsAbove(y * linesPerRow);
    const brightness = 255 * (1 - (GAP_DARKNESS * gaps) / linesPerRow);
    for (let x = 0; x < width; x++) {
      const start = 4 * (y * width + x);
      image.data.fill(brightness * MASK, start, start + 3);
      image.data[start + (x % 3)] = brightness;
      image.data[start + 3] = 255;
    }
  }
  canvas.getContext("2d")?.putImageData(image, 0, 0);
}
