// Opening and saving the user's files.
import { type Bytes, concatenate, transform } from "../engine/bytes.ts";
import { SumstepError } from "../engine/error.ts";

const limitMegabytes = 256;
const limit = limitMegabytes * 1024 * 1024;

function refusal(file: File, fault: string): SumstepError {
  return new SumstepError({ field: "file", message: `${file.name} ${fault}` });
}

const tooLarge = `holds more than ${limitMegabytes} MB. Cut it down to the region that you need, and open that.`;

/** A file's text, as UTF-8. A gzip or bgzip file is inflated first. */
export async function readTextFile(file: File): Promise<string> {
  if (file.size > limit) throw refusal(file, tooLarge);
  const buffer = await file.arrayBuffer().catch(() => {
    throw refusal(file, "could not be read. Check that it is a file and has not moved, then choose it again.");
  });
  const bytes = new Uint8Array(buffer);
  const isGzip = bytes[0] === 0x1f && bytes[1] === 0x8b;
  return new TextDecoder().decode(isGzip ? await inflate(file, bytes) : bytes);
}

/** Where the next gzip header after `start` seems to be: the signature, then flags and a level that are valid. */
function nextHeader(bytes: Bytes, start: number): number {
  for (let at = bytes.indexOf(0x1f, start + 1); at >= 0; at = bytes.indexOf(0x1f, at + 1)) {
    if (bytes[at + 1] === 0x8b && bytes[at + 2] === 8 && bytes[at + 3] < 32 && [0, 2, 4].includes(bytes[at + 8])) {
      return at;
    }
  }
  return bytes.length;
}

/** Compressed data looks like a header about once in 10 GB, so a member that fails is tried a little further. */
const falseHeadersAllowed = 3;

/** `DecompressionStream` takes one gzip member, while bgzip and `cat` make files of many. */
async function inflate(file: File, bytes: Bytes): Promise<Bytes> {
  const members: Bytes[] = [];
  let [start, end, room, failures] = [0, 0, limit, 0];
  while (start < bytes.length) {
    end = nextHeader(bytes, end);
    let member: Bytes | undefined;
    try {
      member = await transform(bytes.subarray(start, end), new DecompressionStream("gzip"), room);
    } catch {
      if (end < bytes.length && ++failures <= falseHeadersAllowed) continue;
      throw refusal(file, "is a damaged or incomplete gzip file. Download or compress it again.");
    }
    if (!member) throw refusal(file, tooLarge);
    members.push(member);
    room -= member.length;
    start = end;
  }
  return concatenate(members);
}

/** Offers `blob` to the user as a file. */
export function download(name: string, blob: Blob): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // A browser may read the blob only after asking where to save it.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
