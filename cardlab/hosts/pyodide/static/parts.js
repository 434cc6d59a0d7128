// Python's files come in parts, as publish/static/parts.py divides them. A page starts with those
// that it needs at first. page.js hands over the others, unless Python opens one of them sooner.

export const LIBRARY = "/lib/python3.14";
const RETRY_MS = 1500;
const FILE_MODE = 0o100644;

export const isZip = (buffer) => new TextDecoder().decode(buffer.slice(0, 2)) === "PK";

/** An idle worker collects no garbage, so give the buffer to a port that nobody listens to. */
export function free(buffer) {
  const { port1, port2 } = new MessageChannel();
  port2.close();
  port1.postMessage(null, [buffer]);
  port1.close();
}

/** Each entry's path and bytes, as they are stored. */
function entriesOf(zip) {
  const [view, decoder, entries] = [new DataView(zip.buffer, zip.byteOffset), new TextDecoder(), []];
  for (let at = 0; view.getUint32(at, true) === 0x04034b50; ) {
    const start = at + 30 + view.getUint16(at + 26, true);
    const end = start + view.getUint32(at + 18, true);
    entries.push([decoder.decode(zip.subarray(at + 30, start)), zip.subarray(start, end)]);
    at = end;
  }
  return entries;
}

export function unzipped(zip) {
  const inflated = async ([path, bytes]) => {
    const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("deflate-raw"));
    return [path, new Uint8Array(await new Response(stream).arrayBuffer())];
  };
  return Promise.all(entriesOf(new Uint8Array(zip)).map(inflated));
}

export const filesIn = async (part) => entriesOf((await unzipped(part))[0][1]);

/** A file with no bytes holds the place of one that is to come. */
export function writeAll(system, files, top = LIBRARY) {
  const folders = new Map();
  for (const [path, bytes] of files) {
    const cut = path.lastIndexOf("/") + 1;
    const [folder, name] = [`${top}/${path.slice(0, cut)}`, path.slice(cut)];
    if (!folders.has(folder)) {
      system.mkdirTree(folder);
      folders.set(folder, system.lookupPath(folder).node);
    }
    // Python's start waits for a thousand of these, and writeFile takes several times as long.
    const parent = folders.get(folder);
    const node = Object.hasOwn(parent.contents, name) ? parent.contents[name] : parent.node_ops.mknod(parent, name, FILE_MODE, 0);
    if (bytes) Object.assign(node, { contents: bytes, usedBytes: bytes.length });
  }
}

function sleep(ms) {
  const until = performance.now() + ms;
  try {
    Atomics.wait(new Int32Array(new WebAssembly.Memory({ initial: 1, maximum: 1, shared: true }).buffer), 0, 0, ms);
  } catch {
    while (performance.now() < until); // some browsers share no memory
  }
}

/**
 * An import cannot wait for a promise, but a worker may simply stop until it is done. It never
 * gives up, since code that met an error here might take it for a bad saved game, and drop that.
 */
function fetchNow(url) {
  postMessage({ stage: "Getting the next part…" });
  for (let tries = 1; ; tries++) {
    const request = new XMLHttpRequest();
    request.open("GET", url, false);
    request.responseType = "arraybuffer";
    try {
      request.send();
      if (request.status === 200 && isZip(request.response)) return request.response;
    } catch {
      // There is no line.
    }
    if (tries === 1) postMessage({ stage: "Part of this page has not arrived. Check your connection. Still trying…" });
    sleep(RETRY_MS);
  }
}

/** `arrived` has the bytes of each zip by its address, or null once it is unpacked. */
export function fetchWhenNeeded(python, { app, runtime }, { parts, lazy }, arrived) {
  const once = (url, unpack) => {
    if (arrived.get(url) === null) return;
    const bytes = arrived.get(url) ?? fetchNow(url);
    arrived.set(url, null);
    postMessage({ stage: "Nearly there…" });
    unpack(bytes);
    free(bytes);
  };
  const hooks = python.pyimport("cardlab.hosts.pyodide");
  const inflate = ([path, deflated]) => {
    const bytes = hooks.inflated(deflated);
    const entry = [path, bytes.toJs()];
    bytes.destroy();
    return entry;
  };
  const unzippedNow = (zip) => entriesOf(new Uint8Array(zip)).map(inflate);
  const unpackPart = (part) => writeAll(python.FS, entriesOf(unzippedNow(part)[0][1]));
  const unpackPackage = (zip) => writeAll(python.FS, unzippedNow(zip), `${LIBRARY}/site-packages`);
  const partOf = new Map(Object.entries(parts).flatMap(([name, paths]) => paths.map((path) => [`${LIBRARY}/${path}`, name])));
  hooks.fetch_on_open((path) => partOf.has(path) && once(app + partOf.get(path), unpackPart));
  hooks.fetch_on_import(python.toPy(lazy), (name) => once(runtime + name, unpackPackage));
}
