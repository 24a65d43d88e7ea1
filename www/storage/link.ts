// A problem in a URL's fragment: "#p1=", then base64url of its JSON in zlib's format, which has a checksum.
import { type Bytes, fromBase64, toBase64, transform } from "../engine/bytes.ts";
import { SumstepError } from "../engine/error.ts";

const version = 1;
/** Compressed bytes. They make 64,000 characters, which every current browser accepts in an address. */
const packedLimit = 48_000;
const unpackedLimit = 4_000_000;

function refusal(message: string): SumstepError {
  return new SumstepError({ field: "link", message });
}

/** The fragment, with its "#", that holds `json`. */
export async function encodeLink(json: string): Promise<string> {
  const bytes = new TextEncoder().encode(json);
  const packed =
    bytes.length <= unpackedLimit && (await transform(bytes, new CompressionStream("deflate"), packedLimit));
  if (!packed) throw refusal("This problem is too large for a link. Save it as a file, and share that instead.");
  return `#p${version}=${toBase64(packed).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** The JSON in a fragment, with or without its "#". It gives undefined for a fragment that is not Sumstep's. */
export async function decodeLink(fragment: string): Promise<string | undefined> {
  const match = /^#?p([1-9]\d*)=(.*)$/s.exec(fragment);
  if (!match) return undefined;
  if (Number(match[1]) > version) {
    throw refusal("This link was made by a newer version of Sumstep. Open it in the latest version.");
  }
  const bytes = match[2].length <= (packedLimit * 4) / 3 && (await unpack(match[2]));
  if (!bytes) throw refusal("This link holds more than a link may. Ask its sender for the problem as a file.");
  return new TextDecoder().decode(bytes);
}

async function unpack(base64url: string): Promise<Bytes | undefined> {
  try {
    const packed = fromBase64(base64url.replaceAll("-", "+").replaceAll("_", "/"));
    return await transform(packed, new DecompressionStream("deflate"), unpackedLimit);
  } catch {
    throw refusal("This link is damaged or was cut short. Copy the whole of it again, or ask its sender for a file.");
  }
}
