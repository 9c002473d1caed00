const OPENINGS = ['<think>', '<thinking>', '<thought>'];

/** Takes the reasoning that opens a reply out of its text, however the pieces cut the tags. */
export class ThoughtFilter {
  private held = '';
  /** The tag that will end the thought that is being read. */
  private closing: string | undefined;
  private hasThought = false;
  private answering = false;

  /** Returns the text that is now known to belong to the answer. */
  add(piece: string): string {
    if (this.answering) return piece;
    this.held += piece;
    for (;;) {
      if (this.closing) {
        const end = this.held.indexOf(this.closing);
        this.held = this.held.slice(end < 0 ? -this.closing.length : end + this.closing.length);
        if (end < 0) return '';
        this.closing = undefined;
      }
      const start = this.held.trimStart();
      const opening = OPENINGS.find((tag) => start.startsWith(tag));
      if (!opening) return OPENINGS.some((tag) => tag.startsWith(start)) ? '' : this.flush();
      this.held = start.slice(opening.length);
      this.closing = opening.replace('<', '</');
      this.hasThought = true;
    }
  }

  /** What was held back in case it began a tag. A thought that never ended is no answer. */
  flush(): string {
    const { held } = this;
    this.held = '';
    this.answering = true;
    if (this.closing) return '';
    return this.hasThought ? held.trimStart() : held;
  }
}

/** Some chat templates open the thought in the prompt, so that the reply holds only its end. */
export function afterUnopenedThought(text: string): string {
  // In a sentence about the tag, a quotation mark comes before it, or it stands as a word.
  const end = /(?:(?<![ `'"])<\/think>|(?<= )<\/think>(?![ .,;:!?)]|$))\s*/.exec(text);
  return end && !text.slice(0, end.index).includes('<think>') ? text.slice(end.index + end[0].length) : text;
}
