/** Bytes in an ordinary buffer, as the web's interfaces want them. */
export type Bytes = Uint8Array<ArrayBuffer>;

/** Decodes base64. */
export function fromBase64(text: string): Bytes {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

/** Encodes base64. */
export function toBase64(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

// One piece of input is inflated whole, to at most a thousand times its size, before a limit can be checked.
const pieceLength = 16_384;

/** Compresses or inflates `input`. It stops, and gives undefined, as soon as the output passes `limit` bytes. */
export async function transform(
  input: Bytes,
  codec: GenericTransformStream,
  limit: number,
): Promise<Bytes | undefined> {
  let offset = 0;
  const pieces = new ReadableStream<Bytes>({
    pull(controller) {
      if (offset < input.length) controller.enqueue(input.subarray(offset, (offset += pieceLength)));
      else controller.close();
    },
  });
  const reader = pieces.pipeThrough<Bytes>(codec).getReader();
  const chunks: Bytes[] = [];
  let length = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    length += next.value.length;
    if (length > limit) {
      await reader.cancel();
      return undefined;
    }
    chunks.push(next.value);
  }
  return concatenate(chunks);
}

/** Joins runs of bytes. */
export function concatenate(chunks: Bytes[]): Bytes {
  if (chunks.length === 1) return chunks[0];
  const whole = new Uint8Array(chunks.reduce((length, chunk) => length + chunk.length, 0));
  let offset = 0;
  for (const chunk of chunks) {
    whole.set(chunk, offset);
    offset += chunk.length;
  }
  return whole;
}
