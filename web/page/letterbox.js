/** @typedef {{ width: number, height: number }} Size */

/**
 * Where the picture goes in the room that there is. Where not even its own size fits, it is shrunk.
 * @param {Size} frame
 * @param {Size} room
 * @param {string} scaling `whole`, `fit` or `stretch`.
 * @param {number} pixelShape The width of one of the frame's pixels over its height.
 * @returns {Size & { x: number, y: number }}
 */
export function letterbox(frame, room, scaling, pixelShape = 1) {
  if (scaling === "stretch") return { x: 0, y: 0, ...room };
  const most = Math.min(room.width / (frame.width * pixelShape), room.height / frame.height);
  const scale = scaling === "fit" || most < 1 ? most : Math.floor(most);
  const width = Math.max(Math.round(frame.width * pixelShape * scale), 1);
  const height = Math.max(Math.round(frame.height * scale), 1);
  return { x: Math.floor((room.width - width) / 2), y: Math.floor((room.height - height) / 2), width, height };
}
