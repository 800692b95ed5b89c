/** A mistake that the user can mend. It has no stack, which would only bury the message under Hotpart's own frames. */
export class HotpartError extends Error {
  override readonly name = "HotpartError";

  constructor(message: string) {
    super(message);
    this.stack = `${this.name}: ${message}`;
  }
}
