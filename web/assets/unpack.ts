// Writes a module from its packed form, as that arrives. web/cmd/site/slim/pack.go describes the format.

const [WRITE_UNSIGNED, WRITE_SIGNED, WRITE_WORD, COPY_BYTES, SKIP_ZEROS] = [1, 2, 3, 4, 5];
const [MARK, INSERT_SIZE, ADD_ENTRY, INSERT_LIST] = [6, 7, 8, 9];

class Reader {
  at = 0;
  constructor(readonly bytes: Uint8Array) {}

  number(): number {
    let value = 0;
    for (let byte = 0x80; byte & 0x80; ) {
      byte = this.bytes[this.at++] ?? 0;
      value = (value << 7) | (byte & 0x7f);
    }
    return value;
  }

  take(count: number): Uint8Array {
    this.at += count;
    return this.bytes.subarray(this.at - count, this.at);
  }

  list<T>(read: () => T): T[] {
    return Array.from({ length: this.number() }, read);
  }
}

function readStep(from: Reader, streams: Reader[]) {
  return {
    literal: Array.from(from.take(from.number())),
    action: from.number(),
    stream: streams[from.number()] as Reader,
    scale: from.number(),
    from: from.number(),
    add: from.number(),
    to: from.number(),
  };
}

type Step = ReturnType<typeof readStep>;

class Unpacker {
  private readonly out: Uint8Array;
  private readonly templates: Step[][];
  private readonly registers = new Int32Array(32);
  private readonly marks: number[] = [];
  private readonly entries: number[] = [];
  private at = 0;
  private sent = 0;
  private token = 0;

  constructor(head: Reader) {
    this.out = new Uint8Array(head.number());
    const streams = head.list(() => new Reader(head.take(head.number())));
    this.templates = head.list(() => head.list(() => readStep(head, streams)));
  }

  /** Returns the part of the module that these tokens complete. */
  run(tokens: Uint8Array): Uint8Array {
    for (let i = 0; i < tokens.length; i++) {
      this.token += tokens[i] ?? 0;
      if (tokens[i] === 255) continue;
      this.expand(this.templates[this.token] ?? []);
      this.token = 0;
    }
    const start = this.sent;
    this.sent = this.marks[0] ?? this.at;
    return this.out.subarray(start, this.sent);
  }

  private expand(template: Step[]): void {
    const { out, registers } = this;
    for (let k = 0; k < template.length; k++) {
      const { literal, action, stream, scale, from, add, to } = template[k] as Step;
      const { at } = this;
      for (let i = 0; i < literal.length; i++) out[at + i] = literal[i] ?? 0;
      this.at += literal.length;
      const value = (registers[from] ?? 0) + add + (scale && scale * stream.number());
      registers[to] = value;
      if (action === WRITE_UNSIGNED) this.write(value, 0x80);
      else if (action === WRITE_SIGNED) this.write(value, 0x40);
      else if (action) this.act(action, value, stream);
    }
  }

  private act(action: number, value: number, stream: Reader): void {
    switch (action) {
      case WRITE_WORD:
        for (let shift = 0; shift < 32; shift += 8) this.out[this.at++] = value >> shift;
        break;
      case COPY_BYTES:
        this.out.set(stream.take(value), this.at);
        this.at += value;
        break;
      case SKIP_ZEROS:
        this.at += value;
        break;
      case MARK:
        this.marks.push(this.at);
        break;
      case INSERT_SIZE:
        this.insert([this.at - (this.marks.at(-1) ?? 0)]);
        break;
      case ADD_ENTRY:
        this.entries.push(value);
        break;
      case INSERT_LIST:
        this.insert([this.entries.length - 1, ...this.entries.splice(0)]);
    }
  }

  /** Writes LEB128, whose last digit must be under the limit. */
  private write(value: number, limit: number): void {
    let rest = value;
    for (; rest >= limit; rest >>= 7) this.out[this.at++] = rest | 0x80;
    this.out[this.at++] = rest;
  }

  private insert(numbers: number[]): void {
    const [mark, end] = [this.marks.pop() ?? 0, this.at];
    for (const number of numbers) this.write(number, 0x80);
    const inserted = this.out.slice(end, this.at);
    this.out.copyWithin(mark + inserted.length, mark, end).set(inserted, mark);
  }
}

export function unpacked(): TransformStream<Uint8Array, Uint8Array> {
  const sizeLength = 4;
  let [head, filled] = [new Uint8Array(sizeLength), 0];
  let unpacker: Unpacker | undefined;
  return new TransformStream({
    transform(chunk, controller) {
      let rest = chunk;
      while (!unpacker && rest.length > 0) {
        const part = rest.subarray(0, head.length - filled);
        head.set(part, filled);
        [rest, filled] = [rest.subarray(part.length), filled + part.length];
        if (filled < head.length) return;
        if (filled > sizeLength) unpacker = new Unpacker(new Reader(head));
        else [head, filled] = [new Uint8Array(new DataView(head.buffer).getUint32(0, true)), 0];
      }
      if (unpacker) controller.enqueue(unpacker.run(rest));
    },
  });
}
